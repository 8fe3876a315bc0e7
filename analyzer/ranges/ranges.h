// The range of every number, and of every string's length, at each statement.
//
// Scalars are followed through the flow graph, refined by tests and widened at the heads of loops. An array
// has one range for all its cells, all the time. A subroutine is analysed once for all its callers, and after
// a call only the variables that it may change are taken from it. In a very large program only
// the scalars that matter most to the rules are followed, starting with subscripts.
#pragma once

#include "analyzer/core/finding.h"
#include "analyzer/flow/dataflow.h"
#include "analyzer/ranges/range.h"

typedef struct Ranges Ranges;

Ranges *ranges_new(const Graph *graph, const Dataflow *dataflow);
Ranges *ranges_unknown(const Graph *graph, const Dataflow *dataflow); // as for a program that is too large
void ranges_free(Ranges *ranges);

// False for a program that is too large to follow, that changes its variables' types as it goes, or that
// resumes after errors, when any assignment may have been passed over. Every variable is then unknown, and
// every statement may run.
bool ranges_known(const Ranges *ranges);

// Why some or all of the variables were not followed, or SKIP_COUNT.
SkipKind ranges_skip(const Ranges *ranges);

bool ranges_reach(const Ranges *ranges, StatementId id);

// Only where the ranges are known, and for an edge as FOR_EACH_EDGE_FROM gives it.
bool ranges_allow_edge(const Ranges *ranges, const Edge *edge);

// The range of an expression of statement `id`, which must be reached, as that statement starts. Asking in
// the order of the statements is quickest.
Range ranges_evaluate(Ranges *ranges, StatementId id, const Expr *expr);

// The same, as the dialect takes a subscript or an argument that must be whole.
Range ranges_evaluate_whole(Ranges *ranges, StatementId id, const Expr *expr);
