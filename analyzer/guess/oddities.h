// Code that is valid, but that working programs seldom have and one slip easily makes.
#pragma once

#include "analyzer/guess/numbering.h"
#include "analyzer/rules/analysis.h"

// X(name, weight of the first in a listing, what to say of it). Those without words only tell between
// guesses.
#define ODDITIES(X)                                                                                          \
    X(BARE_COMPARISON, 10, NULL)                                                                             \
    X(COMPARED_SUM, 11, "`%s` is a comparison, whose value is only true or false")                           \
    X(BRACKETED_COMPARISON, 9, "`%s` is a comparison, whose value is only true or false")                    \
    X(DIFFERENCE_AS_TEST, 10, "`%s` is tested, but compares nothing")                                        \
    X(SUM_AS_TEST, 4, NULL)                                                                                  \
    X(CONSTANT_CHOICE, 9, "`%s` decides where the program goes, but never changes")                          \
    X(CONSTANT_FIRST, 4, "a test starts with the constant `%s`, unlike the listing's other tests")           \
    X(DOTTED_NAME, 9, "`%s` is read as one name, which the listing has nowhere else")                        \
    X(CONSTANT_SUM, 5, "`%s` has no variable in it")                                                         \
    X(IDLE_OPERATION, 4, "the operator in `%s` changes nothing")                                             \
    X(FRACTION, 9, "`%s` has a fraction, where only a whole number counts")                                  \
    X(RUN_TOGETHER, 7, "`%s` is printed as two items, with nothing between them")                            \
    X(NEEDLESS_BRACKETS, 3, NULL)                                                                            \
    X(SCALED_SEED, 6, NULL)                                                                                  \
    X(IDLE_COUNTER, 9, "`%s` is the same each time round, and nothing in the loop uses its counter")         \
    X(COUNTER_OUTSIDE, 6, "`%s` only counts loops, and this is outside them all")                            \
    X(CALL_RUN_INTO, 3, "`%s` calls a line that is not set apart as a subroutine")                           \
    X(JUMP_TO_SUBROUTINE, 1.5, NULL)

typedef enum {
#define X(name, weight, words) ODD_##name,
    ODDITIES(X)
#undef X
    ODD_COUNT
} OddityKind;

typedef struct {
    OddityKind kind;
    StatementId statement;
    Span span;
} Oddity;

// Both add to an array of Oddity. The first finds those that one statement shows, and needs no analysis.
void find_odd_expressions(const Program *program, GArray *oddities);
void find_odd_flow(Analysis *analysis, const Numbering *numbering, GArray *oddities);

// A=0:B=0:C=0, where names that look alike are to be expected.
bool is_among_starting_values(const Program *program, StatementId id);

double oddity_weight(OddityKind kind);

bool oddity_is_reported(OddityKind kind);
char *oddity_describe(Analysis *analysis, const Oddity *oddity);
