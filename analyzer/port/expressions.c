// BASIC's expressions as Python's. Each quirk is kept unless the types or the ranges show that it can't
// matter.
#include "analyzer/core/constants.h"
#include "analyzer/port/porter.h"
#include "grammars/number/single.h"

// Up to this, a random number is too seldom near a whole one for its rounding to matter.
enum {
    LARGEST_DIE = 1000
};

static Code atom(const char *text) {
    return (Code){text, BINDS_ATOM};
}

const char *bracketed(Porter *porter, Code code, Binding binding) {
    return code.binding < binding ? formatted(porter, "(%s)", code.text) : code.text;
}

Code infix(Porter *porter, Code left, const char *symbol, Code right, Binding binding) {
    Binding left_binding = binding + (binding == BINDS_COMPARISON || binding == BINDS_POWER);
    Binding right_binding = binding == BINDS_POWER ? BINDS_SIGN : binding + (binding > BINDS_AND);
    if (binding == BINDS_OR) { // for the reader
        left_binding = left.binding == BINDS_AND ? BINDS_NOT : BINDS_OR;
        right_binding = right.binding == BINDS_AND ? BINDS_NOT : BINDS_OR;
    }
    return (Code){formatted(porter, "%s %s %s", bracketed(porter, left, left_binding), symbol,
                            bracketed(porter, right, right_binding)),
                  binding};
}

static Code prefix(Porter *porter, const char *symbol, Code code, Binding binding) {
    return (Code){formatted(porter, "%s%s", symbol, bracketed(porter, code, binding)), binding};
}

static Code call(Porter *porter, const char *name, const char *arguments) {
    if (g_str_has_prefix(name, "math."))
        want(porter, "math");
    return atom(formatted(porter, "%s(%s)", name, arguments));
}

static Code call_helper(Porter *porter, const char *name, const char *arguments) {
    return call(porter, want(porter, name), arguments);
}

// Facts about expressions

static StatementId definition_called(const Porter *porter, const Expr *call) {
    StatementId id = definition_of(&porter->variables->items[variable_of(porter->variables, call)]);
    return id != NO_STATEMENT && porter->structure->is_placed[id] ? id : NO_STATEMENT;
}

static bool calls_function(const Expr *expr) {
    bool found = expr && expr->kind == EXPR_USER_FUNCTION;
    for (guint i = 0; expr && !found && i < expr->operands.count; i++)
        found = calls_function(operand(expr, i));
    return found;
}

// A function that calls another is presumed to.
bool uses_chance(const Porter *porter, const Expr *expr) {
    if (!expr)
        return false;
    StatementId definition =
        expr->kind == EXPR_USER_FUNCTION ? definition_called(porter, expr) : NO_STATEMENT;
    const Expr *body = definition == NO_STATEMENT ? NULL : stmt_at(porter, definition)->def_fn.body;
    bool found = (expr->kind == EXPR_FUNCTION && function_is_random(expr->call.function)) ||
                 expr_calls(body, function_is_random) || calls_function(body);
    for (guint i = 0; !found && i < expr->operands.count; i++)
        found = uses_chance(porter, operand(expr, i));
    return found;
}

bool is_double(const Porter *porter, const Expr *expr) {
    if (expr_is_named(expr))
        return porter->variables->items[variable_of(porter->variables, expr)].type == TYPE_DOUBLE;
    if (expr->kind == EXPR_FUNCTION && function_result(expr->call.function) != RESULT_AS_ARGUMENT)
        return expr->call.function == FUNCTION_CDBL;
    if (expr->kind == EXPR_BINARY)
        return expr->op <= OP_DIVIDE &&
               (is_double(porter, operand(expr, 0)) || is_double(porter, operand(expr, 1)));
    if (expr->kind == EXPR_NUMBER)
        return expr->number.value.type == TYPE_DOUBLE;
    return expr->kind != EXPR_NOT && expr->operands.count && is_double(porter, operand(expr, 0));
}

static bool is_at_least(Porter *porter, const Expr *expr, double least) {
    return range_low(range_of(porter, expr)) >= least;
}

static bool is_whole_constant(const Porter *porter, const Expr *expr, double *value) {
    return constant_value(porter->dialect, expr, value) && *value == floor(*value) && fabs(*value) < 1e9;
}

const Expr *split_offset(const Porter *porter, const Expr *expr, double *offset) {
    if (expr->kind != EXPR_BINARY || expr->op > OP_SUBTRACT ||
        !is_whole_constant(porter, operand(expr, 1), offset)) {
        *offset = 0;
        return expr;
    }
    *offset = expr->op == OP_ADD ? *offset : -*offset;
    return operand(expr, 0);
}

// Numbers

// The fewest digits that the machine reads as the same number.
static Code literal_code(Porter *porter, double value, bool is_single) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.0f", value);
    double tolerance = is_single ? ldexp(fabs(value), 1 - single_mantissa_bits(porter->dialect->numbers)) : 0;
    for (int digits = 1; (value != floor(value) || fabs(value) >= 1e15) && digits <= 17; digits++) {
        g_ascii_formatd(text, sizeof text, formatted(porter, "%%.%dg", digits), value);
        if (fabs(g_ascii_strtod(text, NULL) - value) <= tolerance && strpbrk(text, ".e"))
            break;
    }
    return (Code){formatted(porter, "%s", text), value < 0 ? BINDS_SIGN : BINDS_ATOM};
}

Code number_code(Porter *porter, double value, bool is_single) {
    return literal_code(porter, value, is_single && !porter->rounds);
}

static Code rounded(Porter *porter, const Expr *expr, Code code) {
    if (!porter->rounds || is_double(porter, expr) || type_of(porter, expr) == PY_TEXT)
        return code;
    bool is_exact =
        type_of(porter, expr) == PY_INT &&
        (!porter->options.rounds_everywhere || range_high(range_abs(range_of(porter, expr))) <= 0x1p24);
    return is_exact ? code : call_helper(porter, "single", code.text);
}

Code to_whole(Porter *porter, Code code, bool may_be_negative) {
    if (porter->dialect->numbers & NUMBERS_ROUND_TO_WHOLE)
        return call_helper(porter, "nearest", code.text);
    return call(porter, may_be_negative ? "math.floor" : "int", code.text);
}

static Code integer_code(Porter *porter, const Expr *expr) {
    Code code = value_code(porter, expr);
    return is_int(porter, expr) ? code : to_whole(porter, code, !is_at_least(porter, expr, 0));
}

Code whole_code(Porter *porter, const Expr *expr, int offset) {
    double added = 0;
    if (constant_value(porter->dialect, expr, &added) && fabs(added) < 1e9)
        return literal_code(porter, whole_value(porter->dialect, added) + offset, false);
    added = 0;
    bool is_whole = is_int(porter, expr);
    Code code = value_code(porter, is_whole && offset ? split_offset(porter, expr, &added) : expr);
    bool may_be_just_short =
        expr->kind == EXPR_BINARY && (expr->op == OP_MULTIPLY || expr->op == OP_DIVIDE) && !porter->rounds &&
        !uses_chance(porter, expr) && !(porter->dialect->numbers & NUMBERS_ROUND_TO_WHOLE);
    code = is_whole            ? code
           : may_be_just_short ? call_helper(porter, "whole", code.text)
                               : to_whole(porter, code, false);
    added += offset;
    return added == 0 ? code
                      : infix(porter, code, added > 0 ? "+" : "-", literal_code(porter, fabs(added), false),
                              BINDS_SUM);
}

Code stored_code(Porter *porter, const Expr *target, const Expr *value) {
    ValueType type = porter->variables->items[variable_of(porter->variables, target)].type;
    return type == TYPE_INTEGER ? integer_code(porter, value) : value_code(porter, value);
}

// Tests

static bool has_boolean_logic(const Porter *porter, const Expr *expr) {
    return porter->dialect->has_boolean_logic &&
           (expr->kind == EXPR_NOT ||
            (expr->kind == EXPR_BINARY && (expr->op == OP_AND || expr->op == OP_OR)));
}

static bool is_test(const Porter *porter, const Expr *expr) {
    return expr_is_truth_value(expr) || has_boolean_logic(porter, expr);
}

// True or False, where test_code() may give any value.
static Code truth_code(Porter *porter, const Expr *expr, bool negated) {
    if (is_test(porter, expr))
        return test_code(porter, expr, negated);
    return infix(porter, value_code(porter, expr), negated ? "==" : "!=", atom("0"), BINDS_COMPARISON);
}

Code test_code(Porter *porter, const Expr *expr, bool negated) {
    static const char *const symbols[] = {
        [OP_EQUAL] = "==",      [OP_NOT_EQUAL] = "!=", [OP_LESS] = "<",
        [OP_LESS_EQUAL] = "<=", [OP_GREATER] = ">",    [OP_GREATER_EQUAL] = ">="};
    if (!is_test(porter, expr))
        return negated ? prefix(porter, "not ", value_code(porter, expr), BINDS_NOT)
                       : value_code(porter, expr);
    if (expr->kind == EXPR_NOT)
        return truth_code(porter, operand(expr, 0), !negated);
    if (operator_compares(expr->op)) {
        Code left = value_code(porter, operand(expr, 0));
        return infix(porter, left, symbols[negated ? operator_opposite(expr->op) : expr->op],
                     value_code(porter, operand(expr, 1)), BINDS_COMPARISON);
    }
    bool is_and = (expr->op == OP_AND) != negated;
    Code left = truth_code(porter, operand(expr, 0), negated);
    Code right = truth_code(porter, operand(expr, 1), negated);
    if (!uses_chance(porter, operand(expr, 1)))
        return infix(porter, left, is_and ? "and" : "or", right, is_and ? BINDS_AND : BINDS_OR);
    porter->quirk = "both sides are always worked out";
    return infix(porter, left, is_and ? "&" : "|", right, is_and ? BINDS_BIT_AND : BINDS_BIT_OR);
}

static Code truth_value_code(Porter *porter, Code test) {
    if (porter->dialect->has_boolean_logic)
        return call(porter, "int", test.text);
    porter->quirk = "true is -1";
    return prefix(porter, "-", test, BINDS_SIGN);
}

// Operators

static Code quotient_code(Porter *porter, const Expr *expr) {
    Code left = value_code(porter, operand(expr, 0));
    Code right = value_code(porter, operand(expr, 1));
    if (porter->dialect->runtime->survives_overflow && range_contains(range_of(porter, operand(expr, 1)), 0))
        return call_helper(porter, "divide", formatted(porter, "%s, %s", left.text, right.text));
    return infix(porter, left, "/", right, BINDS_PRODUCT);
}

static Code integer_operation_code(Porter *porter, const Expr *expr) {
    Code left = integer_code(porter, operand(expr, 0));
    Code right = integer_code(porter, operand(expr, 1));
    switch (expr->op) {
    case OP_AND: return infix(porter, left, "&", right, BINDS_BIT_AND);
    case OP_OR: return infix(porter, left, "|", right, BINDS_BIT_OR);
    case OP_XOR: return infix(porter, left, "^", right, BINDS_BIT_XOR);
    case OP_EQV: return prefix(porter, "~", infix(porter, left, "^", right, BINDS_BIT_XOR), BINDS_SIGN);
    case OP_IMP: return infix(porter, prefix(porter, "~", left, BINDS_SIGN), "|", right, BINDS_BIT_OR);
    default: break;
    }
    if (is_at_least(porter, operand(expr, 0), 0) && is_at_least(porter, operand(expr, 1), 0))
        return infix(porter, left, expr->op == OP_MOD ? "%" : "//", right, BINDS_PRODUCT);
    porter->quirk = "division goes towards zero";
    Code exact = expr->op == OP_MOD
                     ? call(porter, "math.fmod", formatted(porter, "%s, %s", left.text, right.text))
                     : infix(porter, left, "/", right, BINDS_PRODUCT);
    return call(porter, "int", exact.text);
}

static Code operation_code(Porter *porter, const Expr *expr) {
    static const char *const symbols[] = {
        [OP_ADD] = "+", [OP_SUBTRACT] = "-", [OP_MULTIPLY] = "*", [OP_POWER] = "**"};
    if (expr->op == OP_ANY_ORDER)
        return truth_value_code(porter, atom("True"));
    if (expr->op > OP_POWER)
        return integer_operation_code(porter, expr);
    if (expr->op == OP_DIVIDE)
        return rounded(porter, expr, quotient_code(porter, expr));
    Binding binding = expr->op == OP_POWER      ? BINDS_POWER
                      : expr->op == OP_MULTIPLY ? BINDS_PRODUCT
                                                : BINDS_SUM;
    Code left = value_code(porter, operand(expr, 0));
    return rounded(porter, expr,
                   infix(porter, left, symbols[expr->op], value_code(porter, operand(expr, 1)), binding));
}

// Functions

static Code floor_code(Porter *porter, const Expr *argument) {
    if (is_int(porter, argument))
        return value_code(porter, argument);
    if (argument->kind == EXPR_BINARY && argument->op == OP_DIVIDE && !porter->options.rounds_everywhere &&
        is_int(porter, operand(argument, 0)) && is_int(porter, operand(argument, 1)) &&
        !(porter->dialect->runtime->survives_overflow &&
          range_contains(range_of(porter, operand(argument, 1)), 0))) {
        Code left = value_code(porter, operand(argument, 0));
        return infix(porter, left, "//", value_code(porter, operand(argument, 1)), BINDS_PRODUCT);
    }
    Range range = range_of(porter, argument);
    const char *text = value_code(porter, argument).text;
    bool is_die = uses_chance(porter, argument) && range_high(range_abs(range)) <= LARGEST_DIE;
    if (is_die || porter->rounds || is_double(porter, argument) ||
        type_of(porter, argument) == PY_INT_IF_WHOLE)
        return call(porter, range_low(range) >= 0 ? "int" : "math.floor", text);
    return call_helper(porter, "whole", text);
}

static bool reads_clock(Function function) {
    return function == FUNCTION_TICKS || function == FUNCTION_TIMER;
}

static Code random_code(Porter *porter, const Expr *expr) {
    const Expr *argument = expr_list_at(expr->operands, 0);
    if (!argument)
        return call_helper(porter, "rnd", "");
    Range range = range_of(porter, argument);
    bool is_dice = expr->call.function == FUNCTION_RND_WHOLE;
    if (is_dice && range_low(range) >= 1)
        return call_helper(porter, "roll", whole_code(porter, argument, 0).text);
    bool zero_repeats = zero_repeats_random(porter->dialect);
    bool may_repeat = zero_repeats && range_contains(range, 0);
    bool may_roll = is_dice && range_high(range) > 0;
    if (range_low(range) >= 0 && !may_repeat && !may_roll && !uses_chance(porter, argument))
        return call_helper(porter, "rnd", "");
    want(porter, "seeds_random");
    want(porter, is_dice ? "dice" : may_repeat ? "repeats_random" : "rnd");
    if (expr_calls(argument, reads_clock) && !is_dice)
        return call_helper(porter, "rnd", "");
    return call_helper(porter, "rnd", value_code(porter, argument).text);
}

static Code character_code(Porter *porter, const Expr *code) {
    double value = 0;
    if (is_whole_constant(porter, code, &value) && value >= 0 && value < 256)
        return atom(python_string(porter, (Text){&(char){(char)(int)value}, 1}));
    const char *number = whole_code(porter, code, 0).text;
    Range range = range_of(porter, code);
    if (!console_needs_table(porter) || (range_low(range) >= ' ' && range_high(range) <= '~'))
        return call(porter, "chr", number);
    return atom(formatted(porter, "%s[%s]", want(porter, "CHARACTERS"), number));
}

static Code first_character(Porter *porter, const Expr *text) {
    Code code = value_code(porter, text);
    return range_high(range_of(porter, text)) <= 1
               ? code
               : atom(formatted(porter, "%s[0]", bracketed(porter, code, BINDS_ATOM)));
}

static Code middle_code(Porter *porter, const Expr *expr) {
    Code text = value_code(porter, operand(expr, 0));
    const Expr *start = operand(expr, 1);
    const Expr *length = expr_list_at(expr->operands, 2);
    double count = 0;
    double offset = 0;
    bool is_brief = is_constant(porter->dialect, start) ||
                    (split_offset(porter, start, &offset)->kind == EXPR_VARIABLE && is_int(porter, start));
    if (!length || (is_brief && is_whole_constant(porter, length, &count)))
        return atom(formatted(porter, "%s[%s:%s]", bracketed(porter, text, BINDS_ATOM),
                              whole_code(porter, start, -1).text,
                              length ? whole_code(porter, start, (int)count - 1).text : ""));
    return call_helper(porter, "mid",
                       formatted(porter, "%s, %s, %s", text.text, whole_code(porter, start, 0).text,
                                 whole_code(porter, length, 0).text));
}

static Code right_code(Porter *porter, const Expr *expr) {
    Code text = value_code(porter, operand(expr, 0));
    Code length = whole_code(porter, operand(expr, 1), 0);
    if (is_at_least(porter, operand(expr, 1), 1))
        return atom(formatted(porter, "%s[-%s:]", bracketed(porter, text, BINDS_ATOM),
                              bracketed(porter, length, BINDS_SIGN)));
    return call_helper(porter, "right", formatted(porter, "%s, %s", text.text, length.text));
}

static Code text_function_code(Porter *porter, const Expr *expr) {
    if (expr->operands.count == 0) {
        bool is_date = expr->call.function == FUNCTION_DATE;
        want(porter, "time");
        return call(porter, "time.strftime",
                    is_date                           ? "\"%m-%d-%Y\""
                    : porter->dialect->reserved_names ? "\"%H%M%S\""
                                                      : "\"%H:%M:%S\"");
    }
    const Expr *first = operand(expr, 0);
    const Expr *second = operand(expr, expr->operands.count - 1);
    switch (expr->call.function) {
    case FUNCTION_CHR: return character_code(porter, first);
    case FUNCTION_MID: return middle_code(porter, expr);
    case FUNCTION_RIGHT: return right_code(porter, expr);
    case FUNCTION_LEFT:
        return atom(formatted(porter, "%s[:%s]", bracketed(porter, value_code(porter, first), BINDS_ATOM),
                              whole_code(porter, second, 0).text));
    case FUNCTION_SPACE:
        return infix(porter, atom("\" \""), "*", whole_code(porter, first, 0), BINDS_PRODUCT);
    case FUNCTION_STRING:
        return infix(porter,
                     type_of(porter, second) == PY_TEXT ? first_character(porter, second)
                                                        : character_code(porter, second),
                     "*", whole_code(porter, first, 0), BINDS_PRODUCT);
    case FUNCTION_STR: return number_text_code(porter, first);

    default:
        return call(porter, "format",
                    formatted(porter, "%s & 0xFFFF, \"%c\"",
                              bracketed(porter, integer_code(porter, first), BINDS_BIT_AND),
                              expr->call.function == FUNCTION_HEX ? 'X' : 'o'));
    }
}

Code number_text_code(Porter *porter, const Expr *expr) {
    const char *number = value_code(porter, expr).text;
    if (!is_double(porter, expr))
        return call_helper(porter, "number_text", number);
    want(porter, "doubles");
    return call_helper(porter, "number_text", formatted(porter, "%s, 16", number));
}

static Code function_code(Porter *porter, const Expr *expr) {
    static const char *const maths[] = {
        [FUNCTION_ATN] = "math.atan", [FUNCTION_COS] = "math.cos", [FUNCTION_EXP] = "math.exp",
        [FUNCTION_LOG] = "math.log",  [FUNCTION_SIN] = "math.sin", [FUNCTION_SQR] = "math.sqrt",
        [FUNCTION_TAN] = "math.tan"};
    Function function = expr->call.function;
    if (function_result(function) == RESULT_STRING)
        return text_function_code(porter, expr);
    if (function_is_random(function))
        return random_code(porter, expr);
    if (function == FUNCTION_TICKS || function == FUNCTION_TIMER)
        return call_helper(porter, function == FUNCTION_TICKS ? "ticks" : "timer", "");
    const Expr *first = operand(expr, 0);
    switch (function) {
    case FUNCTION_ABS: return call(porter, "abs", value_code(porter, first).text);
    case FUNCTION_ASC:
        return call(porter,
                    console_needs_table(porter) ? formatted(porter, "%s.index", want(porter, "CHARACTERS"))
                                                : "ord",
                    first_character(porter, first).text);
    case FUNCTION_CDBL:
    case FUNCTION_CSNG: return value_code(porter, first);
    case FUNCTION_CINT: return integer_code(porter, first);
    case FUNCTION_FIX: return call(porter, "int", value_code(porter, first).text);
    case FUNCTION_INSTR:
        return call_helper(porter, "instr",
                           formatted(porter, "%s, %s%s%s", value_code(porter, operand(expr, 1)).text,
                                     value_code(porter, operand(expr, 2)).text, first ? ", " : "",
                                     first ? whole_code(porter, first, 0).text : ""));
    case FUNCTION_INT: return floor_code(porter, first);
    case FUNCTION_LEN: return call(porter, "len", value_code(porter, first).text);
    case FUNCTION_POS:
        return porter->dialect->runtime->tab_wraps
                   ? infix(porter, atom(want(porter, "column")), "+", atom("1"), BINDS_SUM)
                   : atom(want(porter, "column"));
    case FUNCTION_SGN: return call_helper(porter, "sign", value_code(porter, first).text);

    case FUNCTION_VAL: return call_helper(porter, "value", value_code(porter, first).text);
    default: return rounded(porter, expr, call(porter, maths[function], value_code(porter, first).text));
    }
}

static Code user_call_code(Porter *porter, const Expr *expr) {
    StatementId definition = definition_called(porter, expr);
    if (definition == NO_STATEMENT)
        return atom(failure_code(porter, ERR_UNDEFINED_FUNCTION));
    const Expr *head = stmt_at(porter, definition)->def_fn.head;
    if (head->operands.count != expr->operands.count)
        return atom(failure_code(porter, ERR_SYNTAX));
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    for (guint i = 0; i < expr->operands.count; i++)
        g_ptr_array_add(arguments, (char *)stored_code(porter, operand(head, i), operand(expr, i)).text);
    add_free_variables(porter, definition, arguments);
    return call(porter, porter->symbols[symbol_in(porter, expr)].name, joined(porter, arguments));
}

static Code variable_code(Porter *porter, const Expr *expr) {
    const char *text = porter->symbols[symbol_in(porter, expr)].name;
    for (guint i = 0; i < expr->operands.count; i++) {
        text = formatted(porter, "%s[%s]", text, whole_code(porter, operand(expr, i), 0).text);
        if (!porter->has_marked_subscript && !porter->quirk && !is_int(porter, operand(expr, i))) {
            porter->quirk = porter->dialect->numbers & NUMBERS_ROUND_TO_WHOLE ? "a subscript is rounded"
                                                                              : "a subscript is truncated";
            porter->has_marked_subscript = true;
        }
    }
    return atom(text);
}

Code value_code(Porter *porter, const Expr *expr) {
    if (is_test(porter, expr))
        return truth_value_code(porter, test_code(porter, expr, false));
    switch (expr->kind) {
    case EXPR_NUMBER:
        return number_code(porter, number_to_double(expr->number.value), !is_double(porter, expr));
    case EXPR_STRING:
        return atom(python_string(porter, (Text){expr->string.bytes ?: "", expr->string.length}));
    case EXPR_USER_FUNCTION: return user_call_code(porter, expr);
    case EXPR_FUNCTION: return function_code(porter, expr);
    case EXPR_NEGATE: return prefix(porter, "-", value_code(porter, operand(expr, 0)), BINDS_SIGN);
    case EXPR_NOT: return prefix(porter, "~", integer_code(porter, operand(expr, 0)), BINDS_SIGN);
    case EXPR_BINARY: return operation_code(porter, expr);
    default: return variable_code(porter, expr);
    }
}
