// The edits that would undo one slip of a typist or a scanner.
//
// Here and in the rest of this folder, costs and weights are natural logarithms of odds: a slip that costs 6
// happens at about one in 400 of the places where it could.
#pragma once

#include "grammars/ast/program.h"

typedef enum {
    TYPO_LOOK_ALIKE, // a letter for a digit or a dollar, or the other way round
    TYPO_WRONG,
    TYPO_LOST,
    TYPO_EXTRA,
    TYPO_KEYWORD,
    TYPO_SPACING, // a keyword touches what follows it
    TYPO_CALL,    // GOTO for GOSUB, or the other way round
    TYPO_TARGET,
    TYPO_LINE_NUMBER,
} TypoKind;

// `text` in place of `span`.
typedef struct {
    TypoKind kind;
    Span span;
    char text[24];
    double cost;
} Correction;

void corrections_add(GArray *corrections, TypoKind kind, Span span, const char *text, double cost);

// Each of the next three adds to an array of Correction those that start in `region`, a part of `line`.

// The slips that can leave a statement valid: look-alikes, the wrong shift, a lost dollar, a misspelt name or
// keyword.
void correct_quiet_slips(const Program *program, const Line *line, Span region, GArray *corrections);

// Those, and any lost, extra or wrong punctuation.
void correct_broken_text(const Program *program, const Line *line, Span region, GArray *corrections);

// Any character that is wrong, lost, extra or swapped, in strings and remarks too.
void correct_any_character(const Program *program, const Line *line, Span region, GArray *corrections);

// The cost of the one slip that turns a name or a number into another; INFINITY if it takes more, or none.
double slip_cost(const char *typed, const char *meant);

// The same for only the commonest slips in a name: a look-alike, or a lost dollar.
double likely_slip_cost(const char *typed, const char *meant);

// Puts `text` in the case of the line's own code.
void match_case(const Program *program, const Line *line, char *text);

// The listing's text at `span`, which takes in the correction's, as corrected.
GString *correction_apply(const Program *program, const Correction *correction, Span span);
