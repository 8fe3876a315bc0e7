// DEF FN and its calls. A call is a jump inside the statement, so a body can wait for a key or fail like any
// other expression. With no conditional in an expression, recursion never ends, so a function needs only one
// set of slots.
#include "grammars/number/convert.h"
#include "interp/builtins/call.h"

BasicError run_define_function(Call *call) {
    Machine *machine = call->machine;
    machine->workspace.slots[call->site->detail].definition = machine->statement + 1;
    return call_jump(call, machine->statement + 1);
}

static BasicError pass_argument(Call *call, guint position, Operand parameter) {
    Value value = take_value(call, position);
    if (value.is_text != (parameter.type == TYPE_STRING))
        return ERR_TYPE_MISMATCH;
    Slot *slot = &call->machine->workspace.slots[parameter.slot];
    if (value.is_text) {
        string_set(slot->string, value.text);
        return ERR_NONE;
    }
    TRY(number_convert(value.number, parameter.type, &value.number));
    *slot = slot_of_number(value.number);
    return ERR_NONE;
}

static BasicError enter(Call *call, const Instruction *body) {
    Machine *machine = call->machine;
    FunctionCalls *calls = &machine->calls;
    if (calls->in_step != machine->steps)
        calls->made = 0;
    calls->in_step = machine->steps;
    if (calls->depth == FUNCTION_DEPTH_LIMIT)
        return call_fail(call, ERR_OUT_OF_MEMORY, "functions call one another %d deep", FUNCTION_DEPTH_LIMIT);
    if (++calls->made > FUNCTION_CALL_LIMIT)
        return call_fail(call, ERR_OUT_OF_MEMORY, "one statement makes over %d calls", FUNCTION_CALL_LIMIT);
    calls->callers[calls->depth++] = call->instruction;
    machine->resume = body;
    return ERR_DIVERTED;
}

BasicError run_call_function(Call *call) {
    Machine *machine = call->machine;
    guint32 definition = machine->workspace.slots[call->site->detail].definition;
    if (definition == 0)
        return call_fail(call, ERR_UNDEFINED_FUNCTION, "no DEF for this function has run");
    const Instruction *head = machine->code->entries[definition - 1];
    const CallSite *parameters = head->site;
    if (parameters->count != call->site->count)
        return call_fail(call, ERR_SYNTAX, "its DEF on line %u has %u parameters",
                         program_line_of(machine_program(machine), definition - 1)->number,
                         parameters->count);
    for (guint i = 0; i < parameters->count; i++)
        TRY(pass_argument(call, i, parameters->arguments[i]));
    return enter(call, head + 1);
}

// A DEFINT since the DEF may have given the body another type than the caller's.
BasicError run_return_from_function(Call *call) {
    Machine *machine = call->machine;
    const Instruction *caller = machine->calls.callers[--machine->calls.depth];
    Value value = take_value(call, 0);
    if (value.is_text != (caller->site->result.type == TYPE_STRING))
        return ERR_TYPE_MISMATCH;
    TRY(give_value(&(Call){machine, caller, caller->site}, value));
    machine->resume = caller + 1;
    return ERR_DIVERTED;
}
