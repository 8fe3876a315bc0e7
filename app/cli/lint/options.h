// lint's command line.
#pragma once

#include "app/cli/lint/batch.h"

typedef struct {
    BatchOptions batch;
    Settings settings;
    bool skips_settings_files;
    const char *baseline_to_write; // interned, or NULL
} LintOptions;

// Leaves the paths in `argv`. On bad usage it says why and returns false.
bool lint_options_parse(LintOptions *options, int *argc, char ***argv);
