// Expressions whose value depends on what kind of logic a dialect has, or on how tightly a prefix binds.
#pragma once

#include "analyzer/flow/variables.h"

// A comparison, or logic on comparisons.
bool is_truth_value(const Expr *expr);

// AND, OR or NOT of something that may be neither true nor false.
bool is_logic_on_numbers(const Expr *expr);

// -X^2 or NOT A=B, without brackets, whichever way the program's dialect has read it.
bool depends_on_prefix_order(const Program *program, const Expr *expr);
