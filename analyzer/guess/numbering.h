// Line numbers: where a jump is likely to go, whether it is likely to be a call, and which number a line is
// likely to have.
#pragma once

#include "analyzer/flow/graph.h"
#include "analyzer/guess/corrections.h"

typedef struct Numbering Numbering;

// `graph` is that of `own` with its library. Both must outlast the result.
Numbering *numbering_new(const Program *own, const Graph *graph);
void numbering_free(Numbering *numbering);

// The ways into a statement, counting those into the remarks before it.
typedef struct {
    guint calls, jumps;
    bool is_run_into;
} WaysIn;

WaysIn ways_into(const Numbering *numbering, StatementId id);

// How much the code around a GOTO, a GOSUB or an ON speaks for the other word.
double odds_of_other_word(const Numbering *numbering, StatementId id);

// These add to an array of Correction. A cost allows for how well the new number or word fits.

// GOSUB for a GOTO, or the other way round.
void correct_call(const Numbering *numbering, StatementId id, GArray *corrections);

// The lines that a target of statement `id` may have been meant to name.
void correct_target(const Numbering *numbering, StatementId id, const Target *target, GArray *corrections);

// The targets that may have been meant to name the line of statement `id`, or a remark just before it.
void correct_targets_to(const Numbering *numbering, StatementId id, GArray *corrections);

// The numbers that would put the row at `offset` between its neighbours.
void correct_line_number(const Numbering *numbering, guint32 offset, GArray *corrections);

// The rows that may have been meant to have this number.
void correct_line_numbers_to(const Numbering *numbering, LineNumber number, GArray *corrections);
