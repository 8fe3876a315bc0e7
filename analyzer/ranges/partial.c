#include "analyzer/ranges/partial.h"

#include <math.h>
#include <string.h>

#include "analyzer/core/constants.h"
#include "interp/value/value.h"

static const PartialValue UNKNOWN = {0};

PartialValue partial_text(const char *bytes, guint length) {
    if (length > LONGEST_PARTIAL_TEXT)
        return UNKNOWN;
    PartialValue value = {.is_known = true, .is_text = true, .length = length};
    if (length)
        memcpy(value.text, bytes, length);
    return value;
}

static guint find_assumption(const Assumptions *assumptions, VariableId scalar) {
    guint at = 0;
    while (at < assumptions->count && assumptions->ids[at] != scalar)
        at++;
    return at;
}

bool assume(Assumptions *assumptions, VariableId scalar, PartialValue value) {
    guint at = find_assumption(assumptions, scalar);
    if (at == MOST_ASSUMPTIONS)
        return false;
    const Variables *variables = assumptions->variables;
    ValueType type = variables->items[scalar].type;
    if (type == TYPE_INTEGER)
        value.number = whole_value(variables->program->dialect, value.number);
    assumptions->count = MAX(assumptions->count, at + 1);
    assumptions->ids[at] = scalar;
    assumptions->values[at] = value.is_text == (type == TYPE_STRING) ? value : UNKNOWN;
    return true;
}

int partial_compare(PartialValue left, PartialValue right) {
    return left.is_text ? text_compare((Text){left.text, left.length}, (Text){right.text, right.length})
                        : (left.number > right.number) - (left.number < right.number);
}

bool order_satisfies(int order, Operator op) {
    switch (op) {
    case OP_EQUAL: return order == 0;
    case OP_NOT_EQUAL: return order != 0;
    case OP_LESS: return order < 0;
    case OP_LESS_EQUAL: return order <= 0;
    case OP_GREATER: return order > 0;
    case OP_GREATER_EQUAL: return order >= 0;
    default: return true;
    }
}

// A result that the machine can't hold stops it.
static PartialValue result(double number) {
    return fabs(number) < 1e37 ? partial_number((float)number) : UNKNOWN;
}

static bool is_word(PartialValue value) {
    return value.is_known && !value.is_text && value.number == floor(value.number) &&
           fabs(value.number) <= G_MAXINT16;
}

static PartialValue truth(const Dialect *dialect, bool holds) {
    return partial_number(!holds ? 0 : dialect->has_boolean_logic ? 1 : -1);
}

// One side may settle it.
static PartialValue logic(const Dialect *dialect, Operator op, PartialValue left, PartialValue right) {
    PartialValue sides[] = {left, right};
    PartialValue settles = truth(dialect, op == OP_OR);
    for (guint i = 0; i < 2; i++) {
        if (dialect->has_boolean_logic && sides[i].is_known)
            sides[i] = truth(dialect, sides[i].number != 0);
        if (is_word(sides[i]) && sides[i].number == settles.number)
            return settles;
    }
    if (!is_word(sides[0]) || !is_word(sides[1]))
        return UNKNOWN;
    int bits[] = {(int)sides[0].number, (int)sides[1].number};
    return partial_number(op == OP_AND ? bits[0] & bits[1] : bits[0] | bits[1]);
}

static PartialValue join(PartialValue left, PartialValue right) {
    char both[2 * LONGEST_PARTIAL_TEXT];
    memcpy(both, left.text, left.length);
    memcpy(both + left.length, right.text, right.length);
    return partial_text(both, left.length + right.length);
}

static PartialValue apply_operator(const Dialect *dialect, Operator op, PartialValue left,
                                   PartialValue right) {
    if (op == OP_AND || op == OP_OR)
        return logic(dialect, op, left, right);
    if (!left.is_known || !right.is_known || left.is_text != right.is_text)
        return UNKNOWN;
    if (operator_compares(op))
        return truth(dialect, order_satisfies(partial_compare(left, right), op));
    if (left.is_text)
        return op == OP_ADD ? join(left, right) : UNKNOWN;
    bool are_words = is_word(left) && is_word(right);
    switch (op) {
    case OP_ADD: return result(left.number + right.number);
    case OP_SUBTRACT: return result(left.number - right.number);
    case OP_MULTIPLY: return result(left.number * right.number);
    case OP_DIVIDE: return right.number != 0 ? result(left.number / right.number) : UNKNOWN;
    case OP_POWER: return result(pow(left.number, right.number));
    case OP_INTEGER_DIVIDE:
        return are_words && right.number != 0 ? result(trunc(left.number / right.number)) : UNKNOWN;
    case OP_MOD: return are_words ? result(fmod(left.number, right.number)) : UNKNOWN;
    default: return UNKNOWN;
    }
}

static PartialValue substring(PartialValue text, double start, double count) {
    if (start < 0 || count < 0)
        return UNKNOWN;
    start = MIN(start, text.length);
    return partial_text(text.text + (int)start, (guint)MIN(count, text.length - floor(start)));
}

static PartialValue apply_to_text(const Dialect *dialect, Function function, const PartialValue *arguments,
                                  guint count) {
    PartialValue text = arguments[0];
    switch (function) {
    case FUNCTION_LEN: return partial_number(text.length);
    case FUNCTION_ASC: return text.length ? partial_number((guint8)text.text[0]) : UNKNOWN;
    case FUNCTION_VAL: return result(data_item_number(dialect, &(DataItem){text.text, text.length}));
    case FUNCTION_LEFT: return substring(text, 0, arguments[1].number);
    case FUNCTION_RIGHT:
        return substring(text, MAX(text.length - floor(arguments[1].number), 0), arguments[1].number);
    case FUNCTION_MID:
        return substring(text, arguments[1].number - 1, count > 2 ? arguments[2].number : text.length);
    default: return UNKNOWN;
    }
}

static PartialValue apply_to_number(Function function, double number) {
    switch (function) {
    case FUNCTION_ABS: return result(fabs(number));
    case FUNCTION_INT: return result(floor(number));
    case FUNCTION_FIX: return result(trunc(number));
    case FUNCTION_SGN: return result((number > 0) - (number < 0));
    case FUNCTION_SQR: return result(sqrt(number));
    case FUNCTION_CHR:
        return number >= 0 && number <= G_MAXUINT8 ? partial_text(&(char){(char)(int)number}, 1) : UNKNOWN;
    default: return UNKNOWN;
    }
}

// The body of a function with one parameter and one definition, or NULL.
static const Stmt *definition_of(const Variables *variables, const Expr *call) {
    const Variable *function = &variables->items[variable_of(variables, call)];
    const Stmt *definition =
        function->write_count == 1 ? &variables->program->statements[function->last_write] : NULL;
    return definition && definition->kind == STMT_DEF_FN && definition->def_fn.head->operands.count == 1 &&
                   call->operands.count == 1
               ? definition
               : NULL;
}

static PartialValue evaluate(Assumptions *assumptions, const Expr *expr, VariableId parameter,
                             PartialValue argument);

// One level deep, since a function's body may call others without end.
static PartialValue call_function(Assumptions *assumptions, const Expr *call, PartialValue argument) {
    const Stmt *definition = definition_of(assumptions->variables, call);
    return definition
               ? evaluate(assumptions, definition->def_fn.body,
                          variable_of(assumptions->variables, definition->def_fn.head->operands.items[0]),
                          argument)
               : UNKNOWN;
}

static PartialValue value_of_scalar(Assumptions *assumptions, const Expr *scalar) {
    guint at = find_assumption(assumptions, variable_of(assumptions->variables, scalar));
    return at < assumptions->count ? assumptions->values[at]
           : assumptions->look_up  ? assumptions->look_up(assumptions, scalar)
                                   : UNKNOWN;
}

static PartialValue evaluate(Assumptions *assumptions, const Expr *expr, VariableId parameter,
                             PartialValue argument) {
    const Dialect *dialect = assumptions->variables->program->dialect;
    switch (expr->kind) {
    case EXPR_NUMBER: return result(number_to_double(expr->number.value));
    case EXPR_STRING: return partial_text(expr->string.bytes, expr->string.length);
    case EXPR_VARIABLE:
        return variable_of(assumptions->variables, expr) == parameter ? argument
                                                                      : value_of_scalar(assumptions, expr);
    case EXPR_ELEMENT:
    case EXPR_ARRAY: return UNKNOWN;
    default: break;
    }
    PartialValue operands[3] = {0};
    bool are_known = expr->operands.count > 0 && expr->operands.count <= G_N_ELEMENTS(operands);
    bool is_derived = false;
    for (guint i = 0; i < MIN(expr->operands.count, G_N_ELEMENTS(operands)); i++) {
        operands[i] = expr->operands.items[i]
                          ? evaluate(assumptions, expr->operands.items[i], parameter, argument)
                          : UNKNOWN;
        are_known &= operands[i].is_known;
        is_derived |= operands[i].is_derived;
    }
    PartialValue value = UNKNOWN;
    if (expr->kind == EXPR_BINARY)
        value = apply_operator(dialect, expr->op, operands[0], operands[1]);
    else if (expr->kind == EXPR_USER_FUNCTION && parameter == NO_VARIABLE)
        value = call_function(assumptions, expr, operands[0]);
    else if (expr->kind == EXPR_FUNCTION && are_known)
        value = operands[0].is_text
                    ? apply_to_text(dialect, expr->call.function, operands, expr->operands.count)
                    : apply_to_number(expr->call.function, operands[0].number);
    else if (expr->kind == EXPR_NEGATE && are_known)
        value = result(-operands[0].number);
    else if (expr->kind == EXPR_NOT && is_word(operands[0]))
        value = dialect->has_boolean_logic ? truth(dialect, operands[0].number == 0)
                                           : result(-1 - operands[0].number);
    value.is_derived |= is_derived;
    return value;
}

PartialValue partial_evaluate(Assumptions *assumptions, const Expr *expr) {
    return evaluate(assumptions, expr, NO_VARIABLE, UNKNOWN);
}
