// Shows a failed call with the values that it was given, as in `A(11,71)`, `5 / 0` and `LOCATE 26,1`.
#include "interp/builtins/call.h"

static const char *const operator_spellings[] = {
    [OP_ADD] = "+",
    [OP_SUBTRACT] = "-",
    [OP_MULTIPLY] = "*",
    [OP_DIVIDE] = "/",
    [OP_POWER] = "^",
    [OP_INTEGER_DIVIDE] = "\\",
    [OP_MOD] = "MOD",
    [OP_EQUAL] = "=",
    [OP_NOT_EQUAL] = "<>",
    [OP_LESS] = "<",
    [OP_LESS_EQUAL] = "<=",
    [OP_GREATER] = ">",
    [OP_GREATER_EQUAL] = ">=",
    [OP_ANY_ORDER] = "<=>",
    [OP_AND] = "AND",
    [OP_OR] = "OR",
    [OP_XOR] = "XOR",
    [OP_EQV] = "EQV",
    [OP_IMP] = "IMP",
};

static char *describe_argument(const Call *call, guint position) {
    if (!is_given(call, position))
        return g_strdup("");
    Operand operand = call->site->arguments[position];
    Slot slot = call->machine->workspace.slots[operand.slot];
    return operand.is_place ? machine_describe_place(call->machine, slot.place)
                            : machine_describe_value(call->machine, slot_value(slot, operand.type));
}

static char *join_arguments(const Call *call, guint first, guint count, const char *separator) {
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        g_autofree char *shown = describe_argument(call, first + i);
        g_string_append_printf(joined, "%s%s", i > 0 ? separator : "", shown);
    }
    return g_string_free(joined, FALSE);
}

static char *describe_named(const Call *call, const char *prefix, guint first) {
    const Expr *expression = call->site->expression;
    const Name *name = expression->named.name;
    g_autofree char *arguments = join_arguments(call, first, expression->operands.count, ",");
    return g_strdup_printf(*arguments ? "%s%s%.1s(%s)" : "%s%s%.1s%s", prefix, name->stem, &name->suffix,
                           arguments);
}

static char *describe_expression(const Call *call) {
    const Expr *expression = call->site->expression;
    guint count = call->site->count;
    if (expression->kind == EXPR_ELEMENT && count > expression->operands.count)
        return describe_named(call, "", 1);
    if (expression->kind == EXPR_USER_FUNCTION)
        return describe_named(call, "FN", 0);
    if (expression->kind == EXPR_BINARY && count == 2) {
        g_autofree char *separator = g_strdup_printf(" %s ", operator_spellings[expression->op]);
        return join_arguments(call, 0, count, separator);
    }
    g_autofree char *arguments = join_arguments(call, 0, count, ",");
    if (expression->kind == EXPR_FUNCTION && count > 0)
        return g_strdup_printf("%s(%s)", keyword_spelling(expression->call.keyword), arguments);
    return g_steal_pointer(&arguments);
}

// May be empty.
static char *describe_call(const Call *call) {
    const CallSite *site = call->site;
    if (site->routine == run_type_mismatch || site->routine == run_failure ||
        site->routine == run_print_formatted)
        return g_strdup("");
    if (site->expression)
        return describe_expression(call);
    if (site->routine == run_move)
        return describe_argument(call, 0);
    if (!site->statement || site->statement->kind != STMT_COMMAND)
        return g_strdup("");
    g_autofree char *arguments = join_arguments(call, 0, site->count, ",");
    return g_strchomp(g_strdup_printf("%s %s", keyword_spelling(site->statement->keyword), arguments));
}

BasicError call_fail(Call *call, BasicError error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *reason = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *subject = describe_call(call);
    Failure *failure = &call->machine->failure;
    g_free(failure->explanation);
    failure->explanation = g_strconcat(subject, *subject ? ": " : "", reason, NULL);
    return error;
}
