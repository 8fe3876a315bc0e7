// Which findings to look at first.
#pragma once

#include "analyzer/core/finding.h"

// Higher for a likelier real bug, and never negative. A worse severity always ranks higher.
int finding_rank(const Finding *finding);

// For g_ptr_array_sort(), which is stable: the likeliest first.
int compare_by_rank(gconstpointer left, gconstpointer right);
