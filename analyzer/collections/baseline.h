// A file of known findings, which lint leaves out, so that an original listing can stay untouched.
//
// A finding is known by its listing's path from the baseline's folder, its rule, its line number and the text
// that it points at. So it stays known when the folder moves, when other lines are edited and when a message
// is reworded. docs/collections.md has the format. Error messages name the cause but not the file.
#pragma once

#include "analyzer/finding.h"

typedef struct Baseline Baseline;

// An empty one, which baseline_save() will put at `path`.
Baseline *baseline_new(const char *path);
Baseline *baseline_open(const char *path, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

// Threads may call both of these at once.

// Removes the known findings, and returns how many there were.
guint baseline_silence(Baseline *baseline, const char *path, const Program *program, GPtrArray *findings);

// Makes these the known findings of one listing. Those of other listings stay.
void baseline_record(Baseline *baseline, const char *path, const Program *program, const GPtrArray *findings);

// Replaces the file atomically.
bool baseline_save(Baseline *baseline, GError **error);
