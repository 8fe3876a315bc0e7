// Whether an expression is a number or a string.
#pragma once

#include "analyzer/analysis.h"

// PARAMETER_NUMBER or PARAMETER_STRING; PARAMETER_ANY where DEFSTR leaves it open.
ParameterKind expression_kind(const Variables *variables, StatementId id, const Expr *expr);

// The name in statement `id` that a type mismatch is blamed on, or NULL. Other rules leave that name alone.
const Expr *mistyped_name(Analysis *analysis, StatementId id);
