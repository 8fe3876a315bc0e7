#include "analyzer/constants.h"

#include <math.h>

static bool fold(NumberSystem system, const Expr *expr, Number *result) {
    if (expr->kind == EXPR_NUMBER) {
        *result = expr->number.value;
        return !expr->number.overflows;
    }
    Number left;
    if ((expr->kind != EXPR_NEGATE && expr->kind != EXPR_BINARY) ||
        !fold(system, expr->operands.items[0], &left))
        return false;
    if (expr->kind == EXPR_NEGATE) {
        *result = number_negate(left);
        return true;
    }
    Number right;
    if (!fold(system, expr->operands.items[1], &right))
        return false;
    switch (expr->op) {
    case OP_ADD: return number_add(system, left, right, result) == ERR_NONE;
    case OP_SUBTRACT: return number_subtract(system, left, right, result) == ERR_NONE;
    case OP_MULTIPLY: return number_multiply(system, left, right, result) == ERR_NONE;
    case OP_DIVIDE: return number_divide(system, left, right, result) == ERR_NONE;
    default: return false;
    }
}

bool constant_value(const Dialect *dialect, const Expr *expr, double *value) {
    Number number;
    if (!fold(dialect->numbers, expr, &number))
        return false;
    *value = number_to_double(number);
    return true;
}

bool is_constant(const Dialect *dialect, const Expr *expr) {
    double value = 0;
    return expr->kind == EXPR_STRING || constant_value(dialect, expr, &value);
}

double whole_value(const Dialect *dialect, double value) {
    return dialect->rounds_to_integer ? round(value) : floor(value);
}
