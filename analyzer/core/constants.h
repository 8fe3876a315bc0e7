// Expressions whose value is known without running anything.
#pragma once

#include "grammars/ast/program.h"

// Folds numbers, signs and the four operations, with the machine's own rounding.
bool constant_value(const Dialect *dialect, const Expr *expr, double *value);

// A constant number or a literal string.
bool is_constant(const Dialect *dialect, const Expr *expr);

// As the dialect takes a subscript or an argument that must be whole.
double whole_value(const Dialect *dialect, double value);

// What READ makes of an item as a number.
double data_item_number(const Dialect *dialect, const DataItem *item);

// Whether two expressions are the same tree, and neither depends on chance, the player or the clock.
bool same_expression(const Expr *one, const Expr *other);

// Whether RND(0) gives the last number again.
bool zero_repeats_random(const Dialect *dialect);

// RND, in any of its forms.
bool function_is_random(Function function);

// That, or a function that reads the keyboard.
bool function_varies(Function function);

static inline bool expr_is_comparison(const Expr *expr) {
    return expr->kind == EXPR_BINARY && operator_compares(expr->op);
}

// NOT, AND, OR and their kin.
static inline bool expr_is_logic(const Expr *expr) {
    return expr->kind == EXPR_NOT || (expr->kind == EXPR_BINARY && expr->op >= OP_AND);
}
