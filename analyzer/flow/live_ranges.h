// The unrelated uses of one variable.
//
// A live range is a set of writes and of the reads that they reach. No value passes from one to another, so
// each could have a variable of its own. A statement that reads and writes the variable joins the two, and a
// write that nothing reads goes with the next range in the text. Ranges are numbered from 0, in the order of
// the text.
//
// Only scalars are split, and only those whose every use is in sight: not one that a DEF FN, a trap's handler
// or machine code uses. Each variable is worked out when it is first asked for.
#pragma once

#include "analyzer/flow/dataflow.h"

typedef struct LiveRanges LiveRanges;

enum {
    NO_LIVE_RANGE = G_MAXUINT16
};

LiveRanges *live_ranges_new(const Graph *graph, const Dataflow *dataflow);
void live_ranges_free(LiveRanges *ranges);

// At least 1.
guint live_range_count(LiveRanges *ranges, VariableId variable);

// For a statement that names the variable.
guint live_range_in(LiveRanges *ranges, VariableId variable, StatementId id);

// The range whose value it holds as any statement starts. NO_LIVE_RANGE if it has several, and this
// statement's routine won't read that value.
guint live_range_before(LiveRanges *ranges, VariableId variable, StatementId id);

// The first and the last line that name the variable in this range.
LineRange live_range_lines(LiveRanges *ranges, VariableId variable, guint range);

// "C has 2 unrelated uses; this one lies from line 20 to 140."
char *live_range_describe(LiveRanges *ranges, const char *spelling, VariableId variable, guint range);
