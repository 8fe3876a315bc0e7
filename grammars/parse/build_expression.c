// From syntax nodes to expressions.
#include <math.h>
#include <string.h>

#include "grammars/parse/builder.h"

// One unit low in its last place.
#define ROM_PI (0xC90FDAA1 * 0x1p-30)

static Expr *new_expression(Builder *builder, ExprKind kind, Span span) {
    Expr *expr = arena_new(&builder->program->arena, Expr, 1);
    expr->kind = kind;
    expr->span = span;
    return expr;
}

static const Name *intern_name(Builder *builder, Span span) {
    Program *program = builder->program;
    char key[LINE_MAX_BYTES + 1];
    guint length = 0;
    char last = program->text[span.end - 1];
    char suffix = strchr("$%!#", last) ? last : '\0';
    for (guint32 at = span.start; at < span.end && length < program->dialect->significant_letters; at++) {
        if (g_ascii_isalnum(program->text[at]) || program->text[at] == '.')
            key[length++] = g_ascii_toupper(program->text[at]);
    }
    key[length] = suffix;
    key[length + 1] = '\0';

    Name *name = g_hash_table_lookup(builder->names_by_text, key);
    if (!name) {
        name = arena_new(&program->arena, Name, 1);
        g_hash_table_insert(builder->names_by_text, arena_copy(&program->arena, key, length + 2), name);
        key[length] = '\0';
        *name = (Name){arena_copy(&program->arena, key, length + 1), suffix, builder->names->len};
        g_ptr_array_add(builder->names, name);
    }
    return name;
}

Expr *build_named(Builder *builder, ExprKind kind, Span name) {
    Expr *expr = new_expression(builder, kind, name);
    expr->named.name = intern_name(builder, name);
    expr->named.span = name;
    return expr;
}

static gint16 guard_of(const Program *program, Span span, double value) {
    Number unrounded;
    int exponent = 0;
    number_read_unrounded(program->dialect->numbers, program->text + span.start, span_length(span),
                          &unrounded);
    frexp(value, &exponent);
    return (gint16)ldexp(unrounded.value - value, 41 - exponent);
}

static Expr *build_number(Builder *builder, Span span) {
    const Program *program = builder->program;
    Expr *expr = new_expression(builder, EXPR_NUMBER, span);
    builder_check_stub(builder, KW_NONE, span);
    const Number *stored = listing_constant_at(program->listing, span.start);
    if (stored && program->dialect->numbers & NUMBERS_DOUBLES)
        expr->number.value = *stored;
    else if (strchr("~{\xff", program->text[span.start]))
        expr->number.value = number_of_single(ROM_PI);
    else
        expr->number.overflows = number_read(program->dialect->numbers, program->text + span.start,
                                             span_length(span), &expr->number.value, NULL) != ERR_NONE;
    if (program->dialect->numbers & NUMBERS_GUARD_BYTE && !expr->number.overflows &&
        !strchr("~{\xff", program->text[span.start]))
        expr->number.guard = guard_of(program, span, expr->number.value.value);
    return expr;
}

static Expr *build_string(Builder *builder, Span span) {
    const char *text = builder->program->text;
    Expr *expr = new_expression(builder, EXPR_STRING, span);
    expr->string.unclosed = span_length(span) < 2 || text[span.end - 1] != '"';
    Text bytes = builder_decode(builder, (Span){span.start + 1, span.end - !expr->string.unclosed});
    expr->string.bytes = bytes.bytes;
    expr->string.length = bytes.length;
    return expr;
}

// name arguments?
static Expr *build_subscripted(Builder *builder, ExprKind kind, const Node *name, Span whole) {
    Expr *expr = build_named(builder, kind, name->span);
    expr->span = whole;
    if (name->next)
        expr->operands = build_expression_list(builder, name->next->child);
    return expr;
}

// FN name arguments?
static Expr *build_user_call(Builder *builder, const Node *node) {
    builder_check_stub(builder, KW_FN, node->span);
    Expr *expr = build_subscripted(builder, EXPR_USER_FUNCTION, node->child->next, node->span);
    if (expr->operands.count != 1 || expr->named.name->suffix)
        builder_require_extended(builder, node, KW_FN);
    return expr;
}

const Expr *build_argument(Builder *builder, const Node *node, ParameterKind kind) {
    if (node->rule == RULE_FILE_NUMBER) {
        if (kind != PARAMETER_FILE)
            builder_reject(builder, node);
        return build_expression(builder, node->child->next);
    }
    bool is_array =
        kind == PARAMETER_ARRAY_READ || kind == PARAMETER_ARRAY_WRITTEN || kind == PARAMETER_ARRAY_NAME;
    if (is_array && node->rule == RULE_NAME)
        return build_named(builder, EXPR_ARRAY, node->span);
    bool is_variable =
        node->rule == RULE_NAME || (node->rule == RULE_ELEMENT && kind != PARAMETER_ARRAY_NAME);
    if (!is_variable && (is_array || kind == PARAMETER_VARIABLE || kind == PARAMETER_STRING_TARGET))
        builder_reject(builder, node);
    return build_expression(builder, node);
}

void check_argument_count(Builder *builder, const Node *call, Keyword subject, Signature signature,
                          ExprList arguments) {
    bool fits = arguments.count <= signature_allowed_count(signature);
    for (guint i = 0; i < signature_required_count(signature); i++)
        fits = fits && expr_list_at(arguments, i);
    if (!fits)
        builder_fault(builder, (Fault){FAULT_ARGUMENT_COUNT, call->span.start, subject, signature});
}

bool expr_is_string(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_STRING: return true;
    case EXPR_VARIABLE:
    case EXPR_ELEMENT:
    case EXPR_USER_FUNCTION: return expr->named.name->suffix == '$';
    case EXPR_FUNCTION: return function_result(expr->call.function) == RESULT_STRING;
    default:
        return expr->kind == EXPR_BINARY && expr->op == OP_ADD && expr_is_string(expr->operands.items[0]);
    }
}

Expr *build_call(Builder *builder, Function function, Keyword keyword, ExprList arguments, Span span) {
    Expr *expr = new_expression(builder, EXPR_FUNCTION, span);
    expr->call.keyword = keyword;
    expr->call.function = function;
    expr->operands = arguments;
    return expr;
}

const Node *stray_arguments(const Builder *builder, const Node *node) {
    bool takes_none =
        node->rule == RULE_FUNCTION_CALL &&
        signature_allowed_count(function_signature(builder_word(builder, node->child)->function)) == 0;
    return takes_none ? node->child->next : NULL;
}

// The originals that negate a string also let one through ABS and INT.
static bool passes_string(const Builder *builder, const Expr *call) {
    return builder->program->dialect->runtime->negates_strings && !builder->faulted &&
           (call->call.function == FUNCTION_ABS || call->call.function == FUNCTION_INT) &&
           expr_is_string(call->operands.items[0]);
}

// Square brackets serve only for subscripts.
static void check_round(Builder *builder, const Node *bracket) {
    if (bracket && builder->program->text[bracket->span.end - 1] == '[')
        builder_reject(builder, bracket);
}

// function_keyword arguments?
static Expr *build_function_call(Builder *builder, const Node *node) {
    const Word *word = builder_word(builder, node->child);
    const Node *first = node->child->next ? node->child->next->child->next : NULL;
    check_round(builder, first ? node->child->next->child : NULL);
    builder_check_stub(builder, word->keyword, node->span);
    Expr *expr = build_call(builder, word->function, word->keyword, (ExprList){0}, node->span);
    if (word->function == FUNCTION_VARPTR && first && first->rule == RULE_FILE_NUMBER)
        expr->call.function = FUNCTION_VARPTR_FILE;

    Signature signature = function_signature(expr->call.function);
    const Expr *items[MAX_ITEMS / 2 + 1] = {NULL};
    const Expr **arguments = items + 1;
    guint count = 0;
    for (const Node *argument = first; argument; argument = argument->next->next, count++)
        arguments[count] = build_argument(builder, argument, signature_parameter(signature, count));

    if (word->function == FUNCTION_INSTR && count == 2 && arguments[0]->kind != EXPR_NUMBER) {
        expr->operands = builder_list(builder, items, 3);
    } else {
        expr->operands = builder_list(builder, arguments, count);
        check_argument_count(builder, node, word->keyword, signature, expr->operands);
    }
    if (word->function == FUNCTION_INSTR && count == 3 && expr_is_string(arguments[0]))
        builder_reject(builder, first->next->next->next);
    if (passes_string(builder, expr)) {
        *expr = *arguments[0];
        expr->span = node->span;
    }
    return expr;
}

static Operator comparison_operator(const char *text, Span span) {
    static const Operator by_signs[] = {
        [1] = OP_LESS,      [2] = OP_EQUAL,         [3] = OP_LESS_EQUAL, [4] = OP_GREATER,
        [5] = OP_NOT_EQUAL, [6] = OP_GREATER_EQUAL, [7] = OP_ANY_ORDER,
    };
    guint signs = 0;
    for (guint32 at = span.start; at < span.end; at++)
        signs |= (text[at] == '<') | (text[at] == '=') << 1 | (text[at] == '>') << 2;
    return by_signs[signs];
}

static Operator binary_operator(const Builder *builder, const Node *node) {
    switch (node->token) {
    case TOKEN_PLUS: return OP_ADD;
    case TOKEN_MINUS: return OP_SUBTRACT;
    case TOKEN_TIMES: return OP_MULTIPLY;
    case TOKEN_SLASH: return OP_DIVIDE;
    case TOKEN_CARET: return OP_POWER;
    case TOKEN_BACKSLASH: return OP_INTEGER_DIVIDE;
    case TOKEN_MOD: return OP_MOD;
    case TOKEN_AND: return OP_AND;
    case TOKEN_OR: return OP_OR;
    case TOKEN_XOR: return OP_XOR;
    case TOKEN_EQV: return OP_EQV;
    case TOKEN_IMP: return OP_IMP;
    default: return comparison_operator(builder->program->text, node->span);
    }
}

// expression operator expression
static Expr *build_binary(Builder *builder, const Node *node) {
    Expr *expr = new_expression(builder, EXPR_BINARY, node->span);
    const Expr *left = build_expression(builder, node->child);
    const Expr *right = build_expression(builder, node->child->next->next);
    expr->op = binary_operator(builder, node->child->next);
    expr->operands = builder_list(builder, (const Expr *[]){left, right}, 2);
    return expr;
}

// '(' expression ')', or a sign or NOT before an expression
static Expr *build_prefixed(Builder *builder, const Node *node) {
    Token prefix = node->child->token;
    check_round(builder, node->child);
    if (prefix == TOKEN_TIGHT_PREFIX) {
        char first = builder->program->text[node->span.start];
        prefix = first == '-' ? TOKEN_MINUS : first == '+' ? TOKEN_PLUS : TOKEN_NOT;
    }
    Expr *operand = build_expression(builder, node->child->next);
    bool negates = prefix == TOKEN_MINUS &&
                   !(builder->program->dialect->runtime->negates_strings && expr_is_string(operand));
    if (!negates && prefix != TOKEN_NOT) {
        operand->span = node->span;
        return operand;
    }
    Expr *expr = new_expression(builder, prefix == TOKEN_NOT ? EXPR_NOT : EXPR_NEGATE, node->span);
    expr->operands = builder_list(builder, (const Expr *[]){operand}, 1);
    return expr;
}

bool node_is_expression(const Node *node) {
    switch (node->rule) {
    case RULE_BINARY:
    case RULE_BRACKETED:
    case RULE_ELEMENT:
    case RULE_FUNCTION_CALL:
    case RULE_NAME:
    case RULE_UNARY:
    case RULE_USER_FUNCTION_CALL: return true;
    default: return node->token == TOKEN_NUMBER || node->token == TOKEN_STRING;
    }
}

const ReservedName *reserved_name_at(Builder *builder, const Node *node) {
    const Program *program = builder->program;
    const ReservedName *reserved = program->dialect->reserved_names;
    if (!reserved || node->rule != RULE_NAME)
        return NULL;
    g_autofree char *name = program_spelling(program, node->span);
    char last = name[strlen(name) - 1];
    char suffix = dialect_is_suffix(program->dialect, last) ? last : '\0';
    for (; reserved->keyword; reserved++) {
        const char *spelling = keyword_spelling(reserved->keyword);
        guint letters = program->dialect->significant_letters;
        if (strncmp(name, spelling, letters) == 0 && spelling[letters] == suffix)
            return reserved;
    }
    return NULL;
}

static Expr *build_name(Builder *builder, const Node *node) {
    const ReservedName *reserved = reserved_name_at(builder, node);
    return reserved ? build_call(builder, reserved->function, reserved->keyword, (ExprList){0}, node->span)
                    : build_named(builder, EXPR_VARIABLE, node->span);
}

const Expr *build_variable(Builder *builder, const Node *node) {
    const ReservedName *reserved = reserved_name_at(builder, node);
    if ((reserved && !reserved->command) || (node->rule != RULE_NAME && node->rule != RULE_ELEMENT))
        builder_reject(builder, node);
    return node->rule == RULE_NAME ? build_named(builder, EXPR_VARIABLE, node->span)
                                   : build_expression(builder, node);
}

ExprList build_variable_list(Builder *builder, const Node *first) {
    const Expr *items[MAX_ITEMS];
    guint count = 0;
    for (const Node *node = first; node; node = node->next) {
        if (node_is_expression(node))
            items[count++] = build_variable(builder, node);
        else if (node->rule == RULE_FILE_NUMBER)
            builder_reject(builder, node);
    }
    return builder_list(builder, items, count);
}

Expr *build_expression(Builder *builder, const Node *node) {
    switch (node->rule) {
    case RULE_BINARY: return build_binary(builder, node);
    case RULE_BRACKETED:
    case RULE_UNARY: return build_prefixed(builder, node);
    case RULE_ELEMENT: return build_subscripted(builder, EXPR_ELEMENT, node->child, node->span);
    case RULE_FUNCTION_CALL: return build_function_call(builder, node);
    case RULE_NAME: return build_name(builder, node);
    case RULE_USER_FUNCTION_CALL: return build_user_call(builder, node);
    default:
        if (node->token == TOKEN_NUMBER && is_bad_line_number(builder, node->span))
            builder_reject(builder, node);
        return node->token == TOKEN_STRING ? build_string(builder, node->span)
                                           : build_number(builder, node->span);
    }
}

ExprList build_expression_list(Builder *builder, const Node *first) {
    guint count = 0;
    for (const Node *node = first; node; node = node->next)
        count += node_is_expression(node);
    const Expr **items = arena_new(&builder->program->arena, const Expr *, count);
    count = 0;
    for (const Node *node = first; node; node = node->next) {
        if (node_is_expression(node))
            items[count++] = build_expression(builder, node);
        else if (node->rule == RULE_FILE_NUMBER)
            builder_reject(builder, node);
    }
    return (ExprList){items, count};
}
