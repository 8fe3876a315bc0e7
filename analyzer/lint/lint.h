// Runs rules over a program.
#pragma once

#include "analyzer/core/finding.h"

typedef struct {
    RuleSet rules;
    Severity least;
    const char *library; // that programs are analysed with (see library.h); may be NULL
    const char *sums;    // the text of a file of printed checksums; may be NULL
} Selection;

#define EVERY_FINDING ((Selection){ALL_RULES, SEVERITY_NOTE})

// Returns an array of Finding in the order of the text, less those that remarks suppress. Only the analyses
// that the selected rules need are run. It shares no state, so threads may lint at once.
GPtrArray *lint_program(const Program *program, Selection selection);

// The same, and adds to `skipped` what was left unchecked. Whatever may say "no findings" must use this.
GPtrArray *lint_program_full(const Program *program, Selection selection, Skipped *skipped);

// A target that is no BASIC, and has only its names. Its findings are the traps for a porter.
extern const Dialect modern_language;

// That or a dialect; NULL if there is no such target.
const Dialect *portability_target_named(const char *name);

// Adds what would fail or differ in `target` to `findings`, which are those of `program` under `selection`,
// and keeps them in order. Adds to `skipped` what was left unchecked as the other dialect.
void portability_check(const Program *program, const Dialect *target, Selection selection,
                       GPtrArray *findings, Skipped *skipped);

// Takes each of `candidates`, and adds those that are selected and not suppressed to `findings`, in order.
void lint_admit(const Program *program, Selection selection, const GPtrArray *candidates,
                GPtrArray *findings);

void findings_sort(GPtrArray *findings);
