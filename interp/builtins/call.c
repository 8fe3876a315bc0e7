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

// A guest may have erased the array while the statement waited for a key.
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
    if (number.type != type && (number.type != TYPE_INTEGER || type != TYPE_SINGLE)) {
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
    if ((error != ERR_OVERFLOW && error != ERR_DIVISION_BY_ZERO) || !call_habits(call)->survives_overflow ||
        machine->trap.handler != NO_STATEMENT || machine->has_guest)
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
