// Whether a scalar can have one particular value at a statement. An interval has no holes and knows nothing
// of a string's characters, so this walks back from the statement and tries the value in each test on the
// way.
#pragma once

#include "analyzer/flow/dataflow.h"
#include "analyzer/ranges/partial.h"

typedef struct {
    StatementId statement; // the nearest test that keeps the value out, or else an assignment of another
    VariableId variable;
} Filter;

// Its statement is NO_STATEMENT if the value may get to statement `id`, or if the walk is too long.
Filter find_filter(const Graph *graph, const Dataflow *dataflow, StatementId id, const Expr *scalar,
                   PartialValue value);

// The count of LEFT$, RIGHT$ or MID$, or NULL.
const Expr *substring_count(const Expr *expr);
