// Replays what a search has found on new machines, and cuts its moves down to those that matter.
#pragma once

#include "analyzer/search/party.h"

// A party that ends as `found` does: with the same error in the same statement, or with machines that differ.
// It spends about `budget` steps beyond the first replay. NULL if even that ends otherwise.
Party *shorten(const Party *found, guint64 budget);

// Whether two lone machines have failed in the same way.
bool parties_fail_alike(const Party *left, const Party *right);
