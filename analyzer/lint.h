// Runs rules over a program.
#pragma once

#include "analyzer/finding.h"

typedef struct {
    RuleSet rules;
    Severity least;
} Selection;

#define EVERY_FINDING ((Selection){ALL_RULES, SEVERITY_NOTE})

// Returns an array of Finding in the order of the text. Only the analyses that the selected rules need are
// run. It shares no state, so threads may lint at once.
GPtrArray *lint_program(const Program *program, Selection selection);
