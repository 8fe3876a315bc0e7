// Lints many files on every core, and prints the results in the order of the inputs.
#pragma once

#include "app/cli/lint/formats.h"
#include "grammars/parse/parse.h"

typedef struct {
    LoadOptions load;
    Selection selection;
    const Format *format;
    bool colour;
    bool shows_progress; // on stderr
} BatchOptions;

// `inputs` is an array of Input.
Totals batch_lint(const GArray *inputs, const BatchOptions *options);
