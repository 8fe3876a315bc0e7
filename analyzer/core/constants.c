#include "analyzer/core/constants.h"

#include <math.h>
#include <string.h>

// As an operand, a literal keeps its guard byte.
static bool fold(NumberSystem system, const Expr *expr, Number *result) {
    if (expr->kind == EXPR_NUMBER) {
        *result = literal_value(expr);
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
    *value = number_to_double(expr->kind == EXPR_NUMBER ? expr->number.value : number);
    return true;
}

bool is_constant(const Dialect *dialect, const Expr *expr) {
    double value = 0;
    return expr->kind == EXPR_STRING || constant_value(dialect, expr, &value);
}

double whole_value(const Dialect *dialect, double value) {
    return dialect->numbers & NUMBERS_ROUND_TO_WHOLE ? round(value) : floor(value);
}

double data_item_number(const Dialect *dialect, const DataItem *item) {
    Number number;
    number_read(dialect->numbers, item->bytes, item->length, &number, NULL);
    return number_to_double(number);
}

static bool is_repeatable(Function function) {
    switch (function) {
    case FUNCTION_ABS:
    case FUNCTION_ASC:
    case FUNCTION_CHR:
    case FUNCTION_INT:
    case FUNCTION_LEFT:
    case FUNCTION_LEN:
    case FUNCTION_MID:
    case FUNCTION_POINT:
    case FUNCTION_POINT_BLOCK:
    case FUNCTION_RIGHT:
    case FUNCTION_SGN:
    case FUNCTION_STR:
    case FUNCTION_VAL: return true;
    default: return false;
    }
}

static bool same_node(const Expr *one, const Expr *other) {
    switch (one->kind) {
    case EXPR_NUMBER: return number_to_double(one->number.value) == number_to_double(other->number.value);
    case EXPR_STRING:
        return one->string.length == other->string.length &&
               memcmp(one->string.bytes, other->string.bytes, one->string.length) == 0;
    case EXPR_FUNCTION:
        return one->call.function == other->call.function && is_repeatable(one->call.function);
    case EXPR_BINARY: return one->op == other->op;
    case EXPR_NEGATE:
    case EXPR_NOT: return true;
    default: return one->kind != EXPR_USER_FUNCTION && one->named.name == other->named.name;
    }
}

bool same_expression(const Expr *one, const Expr *other) {
    if (!one || !other)
        return one == other;
    bool same =
        one->kind == other->kind && one->operands.count == other->operands.count && same_node(one, other);
    for (guint i = 0; same && i < one->operands.count; i++)
        same = same_expression(one->operands.items[i], other->operands.items[i]);
    return same;
}

bool zero_repeats_random(const Dialect *dialect) {
    return dialect->random == RANDOM_SHUFFLED || dialect->random == RANDOM_24_BITS ||
           dialect->random == RANDOM_ENDS_SWAPPED;
}

bool function_is_random(Function function) {
    return function == FUNCTION_RND || function == FUNCTION_RND_OPTIONAL || function == FUNCTION_RND_WHOLE;
}

bool function_varies(Function function) {
    return function_is_random(function) || function == FUNCTION_INKEY || function == FUNCTION_INPUT;
}
