// Visiting a statement's expressions, with what the statement does to each.
#pragma once

#include "grammars/ast/ast.h"

typedef enum {
    USE_READ,
    USE_WRITE,
    USE_UPDATE,  // read and then changed in place, or handed to something that may do either
    USE_DECLARE, // DIM: a bound is given, but no value
    USE_MENTION, // named, with no value read or written: COMMON, ERASE, the head of a DEF FN
} Use;

// `wanted` is PARAMETER_NUMBER, PARAMETER_STRING or PARAMETER_ANY.
typedef void (*ExprVisitor)(const Expr *expr, Use use, ParameterKind wanted, void *context);

// Visits the outermost expressions, in the order in which they take effect: an assignment's value comes
// before its target. Nothing in an invalid statement is visited.
void stmt_visit_roots(const Stmt *statement, ExprVisitor visit, void *context);

// Visits every expression, operands before what they belong to.
void stmt_visit_all(const Stmt *statement, ExprVisitor visit, void *context);
void expr_visit_all(const Expr *expr, ExprVisitor visit, void *context);

// The kind of a command's parameter. It differs from the signature's only for FIELD, whose parameters
// alternate.
ParameterKind command_parameter(Command command, guint position);

// Whether it compares with a sum or a join that has no brackets round it.
bool expr_compares_with_sum(const Expr *expr);
