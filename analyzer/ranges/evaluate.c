// The range of an expression. For a string that is the range of its length.
#include "analyzer/ranges/solver.h"

enum {
    LONGEST_STRING = 255,
    MOST_PARAMETERS = 8
};

static Range operand(const Scope *scope, const Expr *expr, guint position) {
    return evaluate(scope, expr->operands.items[position]);
}

Range as_whole(const Ranges *ranges, Range range) {
    return ranges->program->dialect->numbers & NUMBERS_ROUND_TO_WHOLE ? range_round(range)
                                                                      : range_floor(range);
}

Range as_stored(const Ranges *ranges, Range range, ValueType type) {
    if (type == TYPE_INTEGER)
        return as_whole(ranges, range);
    // Adding nothing leaves room for a double that is rounded to a single.
    return type == TYPE_SINGLE && !range.whole ? range_add(range, range_single(0)) : range;
}

Range *scope_cell(const Scope *scope, const Expr *expr) {
    if (expr->kind != EXPR_VARIABLE || !scope->state)
        return NULL;
    guint cell = scope->ranges->facts[variable_of(scope->ranges->variables, expr)].cell;
    return cell == NO_CELL_INDEX ? NULL : &scope->state[cell];
}

static Range variable_range(const Scope *scope, const Expr *expr) {
    const Ranges *ranges = scope->ranges;
    VariableId variable = variable_of(ranges->variables, expr);
    for (guint i = 0; scope->head && i < scope->head->operands.count; i++) {
        if (variable_of(ranges->variables, scope->head->operands.items[i]) == variable)
            return scope->arguments[i];
    }
    const Range *cell = scope_cell(scope, expr);
    Range range = cell ? *cell
                  : expr->kind == EXPR_ELEMENT && scope->state
                      ? ranges->facts[variable].contents
                      : range_unknown(ranges->variables->items[variable].type);
    range.sources = range_is_constant(range) ? 0 : range.sources | source_bit(variable);
    return range;
}

// One level deep, since a function's body may call others without end.
static Range user_call_range(const Scope *scope, const Expr *call) {
    const Variables *variables = scope->ranges->variables;
    const Variable *function = &variables->items[variable_of(variables, call)];
    const Stmt *definition = NULL;
    for (guint i = 0; i < function->access_count && function->write_count == 1 && !definition; i++) {
        if (function->accesses[i]->use == USE_WRITE)
            definition = &variables->program->statements[function->accesses[i]->statement];
    }
    ExprList parameters = definition ? definition->def_fn.head->operands : (ExprList){0};
    if (!definition || scope->head || parameters.count != call->operands.count ||
        parameters.count > MOST_PARAMETERS)
        return range_unknown(function->type);
    Range arguments[MOST_PARAMETERS];
    for (guint i = 0; i < parameters.count; i++)
        arguments[i] = as_stored(scope->ranges, operand(scope, call, i),
                                 variables->items[variable_of(variables, parameters.items[i])].type);
    Scope inner = {scope->ranges, scope->state, scope->statement, definition->def_fn.head, arguments};
    return as_stored(scope->ranges, evaluate(&inner, definition->def_fn.body), function->type);
}

static Range fraction_by_chance(const Scope *scope) {
    Range range = range_between(0, 1, false);
    range.ends[HIGH].open = range.ends[HIGH].by_chance = true;
    return range_with_evidence(range, EVIDENCE_CHANCE, scope->statement);
}

// RND(6) is 1 to 6, but an argument of zero or less gives a fraction.
static Range die_range(const Scope *scope, Range sides) {
    if (range_high(sides) <= 0)
        return fraction_by_chance(scope);
    if (range_low(sides) <= 0)
        return range_between(0, MAX(range_high(sides), 1), false);
    Range die = range_with_evidence(range_between(1, MAX(floor(range_high(sides)), 1), true), EVIDENCE_CHANCE,
                                    scope->statement);
    if (!range_is_single(sides) && range_high(sides) >= 1) {
        die.ends[HIGH] = range_floor(sides).ends[HIGH];
        die.sources = sides.sources;
    }
    return die;
}

// What the player types can be any number too.
static Range value_of_text(Range length) {
    Range value = range_high(length) <= 1 ? range_between(0, 9, true) : range_unknown(TYPE_SINGLE);
    Bound longest = length.ends[HIGH];
    if (longest.evidence == EVIDENCE_INPUT && !longest.fragile && longest.value == LONGEST_STRING)
        value = range_with_evidence(value, EVIDENCE_INPUT, longest.origin);
    value.sources = length.sources;
    return value;
}

static Range substring_length(const Scope *scope, const Expr *call, guint count_position, bool may_be_empty) {
    Range length = operand(scope, call, 0);
    const Expr *count = expr_list_at(call->operands, count_position);
    if (count)
        length = range_minimum(
            length, range_clamp(as_whole(scope->ranges, evaluate(scope, count)), 0, LONGEST_STRING));
    if (may_be_empty)
        length.ends[LOW] = range_single(0).ends[LOW];
    return length;
}

static Range string_function_range(const Scope *scope, const Expr *call) {
    switch (call->call.function) {
    case FUNCTION_CHR: return range_single(1);
    case FUNCTION_STR:
        return range_between(scope->ranges->program->dialect->runtime->prints_bare_numbers ? 1 : 2, 25, true);
    case FUNCTION_LEFT:
    case FUNCTION_RIGHT: return substring_length(scope, call, 1, false);
    case FUNCTION_MID: return substring_length(scope, call, 2, true);
    case FUNCTION_INPUT:
    case FUNCTION_SPACE:
    case FUNCTION_STRING:
        return range_clamp(as_whole(scope->ranges, operand(scope, call, 0)), 0, LONGEST_STRING);
    case FUNCTION_INKEY: {
        Range length = range_with_evidence(range_between(0, 2, true), EVIDENCE_INPUT, scope->statement);
        length.ends[HIGH].evidence = EVIDENCE_NONE;
        return length;
    }
    default: return range_unknown(TYPE_STRING);
    }
}

static Range function_range(const Scope *scope, const Expr *call) {
    switch (call->call.function) {
    case FUNCTION_LEN: return operand(scope, call, 0);
    case FUNCTION_ABS: return range_abs(operand(scope, call, 0));
    case FUNCTION_INT: return range_floor(operand(scope, call, 0));
    case FUNCTION_FIX: return range_truncate(operand(scope, call, 0));
    case FUNCTION_CINT: return range_round(operand(scope, call, 0));
    case FUNCTION_VAL: return value_of_text(operand(scope, call, 0));
    case FUNCTION_SGN: return range_between(-1, 1, true);
    case FUNCTION_SIN:
    case FUNCTION_COS: return range_between(-1.00001, 1.00001, false);
    case FUNCTION_SQR:
    case FUNCTION_EXP: return range_between(0, INFINITY, false);
    case FUNCTION_ASC:
    case FUNCTION_INSTR:
    case FUNCTION_PDL:
    case FUNCTION_PEEK: return range_between(0, 255, true);
    case FUNCTION_SCRN: return range_between(0, 15, true);
    case FUNCTION_STATUS: return range_between(G_MININT8, G_MAXUINT8, true);
    case FUNCTION_TICKS: return range_between(0, INFINITY, true);
    case FUNCTION_POINT_BLOCK: return range_between(-1, 8, true);
    case FUNCTION_RND:
    case FUNCTION_RND_OPTIONAL: return fraction_by_chance(scope);
    case FUNCTION_RND_WHOLE: return die_range(scope, operand(scope, call, 0));
    default:
        return function_result(call->call.function) == RESULT_STRING ? string_function_range(scope, call)
                                                                     : range_unknown(TYPE_SINGLE);
    }
}

static bool is_truth_value(Range range) {
    return range_low(range) >= -1 && range_high(range) <= 0;
}

static Range bitwise_range(Operator op, Range left, Range right) {
    if (is_truth_value(left) && is_truth_value(right))
        return range_between(-1, 0, true);
    bool left_natural = range_low(left) >= 0;
    bool right_natural = range_low(right) >= 0;
    if (op == OP_AND && (left_natural || right_natural))
        return range_between(
            0, MIN(left_natural ? range_high(left) : INFINITY, right_natural ? range_high(right) : INFINITY),
            true);
    if ((op == OP_OR || op == OP_XOR) && left_natural && right_natural)
        return range_between(0, range_high(left) + range_high(right), true);
    return range_unknown(TYPE_INTEGER);
}

static Range remainder_range(Range left, Range right) {
    double most = range_high(range_abs(right)) - 1;
    if (range_contains(right, 0) || isinf(most))
        return range_unknown(TYPE_SINGLE);
    return range_between(range_low(left) < 0 ? -most : 0, range_high(left) > 0 ? most : 0, true);
}

// With a guard byte, a factor of more than three bytes may lose half of its last one: 1*16777217 is not
// whole.
static Range product_range(const Scope *scope, Range left, Range right) {
    Range product = range_multiply(left, right);
    double largest = range_high(range_abs(right));
    if (scope->ranges->program->dialect->numbers & NUMBERS_GUARD_BYTE && isfinite(largest) &&
        largest > 0x1p24) {
        product.whole = false;
        return range_add(product, range_multiply(product, range_between(-0x1p-24, 0x1p-24, false)));
    }
    return product;
}

// Arithmetic leaves room for rounding only around a value that looks inexact, and .75 with a guard byte does
// not.
static Range literal_range(const Expr *literal) {
    double stored = number_to_double(literal->number.value);
    double guarded = number_to_double(literal_value(literal));
    return guarded != stored && (float)stored == stored
               ? range_between(MIN(stored, guarded), MAX(stored, guarded), false)
               : range_single(stored);
}

static bool has_boolean_logic(const Scope *scope) {
    return scope->ranges->program->dialect->has_boolean_logic;
}

static Range binary_range(const Scope *scope, const Expr *expr) {
    if (expr->op >= OP_EQUAL && has_boolean_logic(scope))
        return range_between(0, 1, true);
    if (operator_compares(expr->op))
        return range_between(-1, 0, true);
    Range left = operand(scope, expr, 0);
    Range right = operand(scope, expr, 1);
    switch (expr->op) {
    case OP_ADD: return range_add(left, right);
    case OP_SUBTRACT: return range_add(left, range_negate(right));
    case OP_MULTIPLY: return product_range(scope, left, right);
    case OP_DIVIDE: return range_divide(left, right);
    case OP_INTEGER_DIVIDE: return range_truncate(range_divide(range_round(left), range_round(right)));
    case OP_MOD: return remainder_range(range_round(left), range_round(right));
    case OP_POWER: return range_between(range_low(left) >= 0 ? 0 : -INFINITY, INFINITY, false);
    default: return bitwise_range(expr->op, as_whole(scope->ranges, left), as_whole(scope->ranges, right));
    }
}

Range evaluate(const Scope *scope, const Expr *expr) {
    scope->ranges->work += 4;
    switch (expr->kind) {
    case EXPR_NUMBER: return range_with_evidence(literal_range(expr), EVIDENCE_CONSTANT, scope->statement);
    case EXPR_STRING:
        return range_with_evidence(range_single(expr->string.length), EVIDENCE_CONSTANT, scope->statement);
    case EXPR_USER_FUNCTION: return user_call_range(scope, expr);
    case EXPR_FUNCTION: return function_range(scope, expr);
    case EXPR_NEGATE: return range_negate(operand(scope, expr, 0));
    case EXPR_NOT:
        if (has_boolean_logic(scope))
            return range_between(0, 1, true);
        return range_add(range_negate(as_whole(scope->ranges, operand(scope, expr, 0))), range_single(-1));
    case EXPR_BINARY: return binary_range(scope, expr);
    default: return variable_range(scope, expr);
    }
}
