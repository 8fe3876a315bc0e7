#include "interp/builtins/call.h"

#include "grammars/number/convert.h"

static void note_error(Call *call, BasicError error) {
    call->error = call->error ?: error;
}

static Slot slot_at(const Call *call, guint position) {
    return call->machine->workspace.slots[call->site->arguments[position].slot];
}

// In a bad statement, a call is tried with the arguments that come before the fault.
static BasicError error_for_omission(const Call *call) {
    const Stmt *statement = call->site->statement;
    if (statement && statement->kind == STMT_INVALID)
        return statement->invalid.error;
    return call->machine->dialect->has_missing_operand_error ? ERR_MISSING_OPERAND : ERR_SYNTAX;
}

Value take_value(Call *call, guint position) {
    if (!is_given(call, position)) {
        note_error(call, error_for_omission(call));
        return value_initial(TYPE_SINGLE);
    }
    Operand operand = call->site->arguments[position];
    Slot slot = slot_at(call, position);
    if (operand.may_be_narrow)
        return value_of_number(slot_any_number(slot));
    bool is_integer = operand.may_be_integer && slot.number >= G_MININT16 && slot.number <= G_MAXINT16;
    return slot_value(slot, is_integer ? TYPE_INTEGER : operand.type);
}

Number take_number(Call *call, guint position) {
    Value value = take_value(call, position);
    if (!value.is_text)
        return value.number;
    note_error(call, ERR_TYPE_MISMATCH);
    return number_of_single(0);
}

Text take_text(Call *call, guint position) {
    Value value = take_value(call, position);
    if (value.is_text)
        return value.text;
    note_error(call, ERR_TYPE_MISMATCH);
    return text_of("");
}

static bool is_narrow_argument(const Call *call, guint position) {
    return is_given(call, position) && call->site->arguments[position].type <= TYPE_SINGLE;
}

double take_single(Call *call, guint position) {
    if (is_narrow_argument(call, position))
        return slot_at(call, position).number;
    Number single;
    note_error(call, call_survive(call, number_convert(take_number(call, position), TYPE_SINGLE, &single)));
    return single.value;
}

int take_integer(Call *call, guint position) {
    int whole = 0;
    if (is_narrow_argument(call, position))
        note_error(call, single_to_integer(call_system(call), slot_at(call, position).number, &whole));
    else
        note_error(call, number_to_integer(call_system(call), take_number(call, position), &whole));
    return whole;
}

guint16 take_word(Call *call, guint position) {
    guint16 word = 0;
    note_error(call, number_to_word(call_system(call), take_number(call, position), &word));
    return word;
}

// A direct statement may have erased the array while the statement waited for a key.
ValuePlace take_place(Call *call, guint position) {
    ValuePlace place =
        is_given(call, position) ? slot_at(call, position).place : (ValuePlace){NO_SLOT, NO_CELL};
    if (place.slot == NO_SLOT)
        note_error(call, ERR_SYNTAX);
    else if (place.cell != NO_CELL && !workspace_holds(&call->machine->workspace, place))
        note_error(call, ERR_SUBSCRIPT);
    return place;
}

int take_ranged(Call *call, guint position, int lowest, int highest) {
    int whole = take_integer(call, position);
    if (within(whole, lowest, highest))
        return whole;
    if (!call->error)
        call->error =
            call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "%d is outside %d to %d", whole, lowest, highest);
    return lowest;
}

int take_listed(Call *call, guint position) {
    const ArgumentRange *range = is_given(call, position) ? call->site->arguments[position].range : NULL;
    return range ? take_ranged(call, position, range->low, range->high) : take_integer(call, position);
}

int take_byte(Call *call, guint position) {
    return take_ranged(call, position, 0, G_MAXUINT8);
}

OptionalInt take_optional(Call *call, guint position) {
    return is_given(call, position) ? GIVEN(take_integer(call, position)) : OMITTED;
}

OptionalReal take_optional_real(Call *call, guint position) {
    return is_given(call, position) ? GIVEN_REAL(take_single(call, position)) : OMITTED_REAL;
}

static Slot *claim_result(Call *call) {
    call->has_result = true;
    return &call->machine->workspace.slots[call->site->result.slot];
}

BasicError give_number(Call *call, Number number) {
    TRY(call->error);
    ValueType type = call->site->result.type;
    if (call->site->result.may_be_narrow) {
        *claim_result(call) = slot_of_any_number(number);
        return ERR_NONE;
    }
    if (type == TYPE_INTEGER && !(call_system(call) & NUMBERS_ROUND_TO_WHOLE)) {
        int whole = 0;
        TRY(number_to_integer(call_system(call), number, &whole));
        number = number_of_integer(whole);
    } else if (number.type != type && (number.type != TYPE_INTEGER || type != TYPE_SINGLE)) {
        BasicError error = number_convert(number, type, &number);
        TRY(type == TYPE_INTEGER ? error : call_survive(call, error));
    }
    *claim_result(call) = slot_of_number(number);
    return ERR_NONE;
}

BasicError give_integer(Call *call, int value) {
    return give_number(call, number_of_integer(value));
}

BasicError give_single(Call *call, double value) {
    return give_number(call, number_of_single(value));
}

BasicError give_text(Call *call, Text text) {
    TRY(call->error);
    string_set(claim_result(call)->string, text);
    return ERR_NONE;
}

BasicError give_value(Call *call, Value value) {
    return value.is_text ? give_text(call, value.text) : give_number(call, value.number);
}

BasicError call_survive(Call *call, BasicError error) {
    Machine *machine = call->machine;
    if ((error != ERR_OVERFLOW && error != ERR_DIVISION_BY_ZERO) || !call_traits(call)->survives_overflow ||
        machine->trap.handler != NO_STATEMENT || machine->is_direct)
        return error;
    machine_write_line(machine, text_of(basic_error_message(error)));
    return ERR_NONE;
}

BasicError call_jump(Call *call, StatementId target) {
    machine_finish_statement(call->machine, call->instruction, target);
    return ERR_DIVERTED;
}

BasicError call_wait(Call *call, MachineStatus wanted) {
    call->machine->resume = call->instruction;
    call->machine->status = wanted;
    return ERR_DIVERTED;
}

BasicError call_end(Call *call) {
    machine_close_files(call->machine);
    call->machine->status = MACHINE_ENDED;
    return call_jump(call, call->machine->statement);
}

// Shows a failed call with the values that it was given, as in `A(11,71)`, `5 / 0` and `LOCATE 26,1`.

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
    return operand.is_place
               ? machine_describe_place(call->machine, slot.place)
               : machine_describe_value(call->machine, operand.may_be_narrow
                                                           ? value_of_number(slot_any_number(slot))
                                                           : slot_value(slot, operand.type));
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

BasicError run_unsupported(Call *call) {
    static const char *const descriptions[] = {
#define X(name, word, description) [UNSUPPORTED_##name] = (description),
        UNSUPPORTED_CAUSES(X)
#undef X
    };
    call->machine->failure.unsupported = call->site->detail;
    return call_fail(call, ERR_ADVANCED_FEATURE, "typein does not support %s",
                     descriptions[call->site->detail]);
}

#define BECAUSE(cause) run_unsupported, .detail = UNSUPPORTED_##cause

static const Builtin unsupported_builtins[] = {
    {FUNCTION(USR) = BECAUSE(MACHINE_CODE)},
    {COMMAND(CALL) = BECAUSE(MACHINE_CODE)},
    {COMMAND(EXEC) = BECAUSE(MACHINE_CODE)},

    {COMMAND(CLOAD) = BECAUSE(CASSETTE)},
    {COMMAND(CSAVE) = BECAUSE(CASSETTE)},
    {COMMAND(SKIPF) = BECAUSE(CASSETTE)},
    {COMMAND(EDITING) = BECAUSE(EDITING)},
    {COMMAND(SHELL) = BECAUSE(SYSTEM)},
    {COMMAND(TERM) = BECAUSE(SYSTEM)},
    {0},
};

static const Builtin *find_in(const Builtin *const *tables, Function function, Command command) {
    for (; tables && *tables; tables++) {
        for (const Builtin *row = *tables; row->routine; row++) {
            if (row->function == function && row->command == command)
                return row;
        }
    }
    return NULL;
}

const Builtin *builtin_find(const HardwareClass *hardware, Function function, Command command) {
    static const Builtin *const shared[] = {
        string_builtins,  numeric_builtins, system_builtins,      key_builtins,
        storage_builtins, print_builtins,   clock_builtins,       error_builtins,
        event_builtins,   file_builtins,    folder_builtins,      cassette_builtins,
        program_builtins, record_builtins,  unsupported_builtins, NULL,
    };
    static const Builtin all_the_rest = {.routine = BECAUSE(SYSTEM)};
    return find_in(hardware->builtins, function, command) ?: find_in(shared, function, command) ?: &all_the_rest;
}
