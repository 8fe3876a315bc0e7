// FOR and WHILE. Opening a loop that is already open drops it first, with all that it holds, so jumping out
// of a loop leaks nothing.
#include "grammars/number/convert.h"
#include "interp/builtins/call.h"

static void drop_loop(Machine *machine, FrameKey key) {
    Frame *open = stack_find_loop(&machine->stack, key);
    if (open)
        machine->stack.top = open - 1;
}

// The NEXT that the text pairs a FOR with must exist, and name its variable or none.
static BasicError check_partner(Call *call) {
    Machine *machine = call->machine;
    const Stmt *opener = call->site->statement;
    if (opener->loop.partner == NO_STATEMENT)
        return call_fail(call, ERR_FOR_WITHOUT_NEXT, "no NEXT follows for this loop");
    const Stmt *closer = opener + ((gint64)opener->loop.partner - machine->statement);
    if (closer->kind == STMT_INVALID && !machine->has_guest) {
        machine->failure.line = program_line_of(machine_program(machine), opener->loop.partner)->number;
        return call_fail(call, ERR_SYNTAX, "it can't read the NEXT that ends this loop");
    }
    const Expr *named = closer->kind == STMT_NEXT ? closer->loop.variable : NULL;
    if (!named || named->named.name == opener->loop.variable->named.name ||
        machine_find_variable(machine, named->named.name, false) == call->site->result.slot)
        return ERR_NONE;
    if (!machine->has_guest)
        machine->failure.line = program_line_of(machine_program(machine), opener->loop.partner)->number;
    return call_fail(call, ERR_NEXT_WITHOUT_FOR, "counting FORs and NEXTs, this loop ends at a NEXT %s",
                     named->named.name->stem);
}

// The arguments are the start, the limit and the step, and the result is the variable.
BasicError run_for(Call *call) {
    Machine *machine = call->machine;
    Operand variable = call->site->result;
    StatementId partner = call->site->statement->loop.partner;
    bool is_paired = machine->dialect->next_matched_by_text;
    double start = take_single(call, 0);
    Frame loop = {
        .kind = FRAME_FOR,
        .opener = machine->statement,
        .key = is_paired ? partner : variable.slot,
        .variable = variable.slot,
        .is_integer = variable.type == TYPE_INTEGER,
        .limit = take_single(call, 1),
        .step = take_single(call, 2),
    };
    if (is_paired)
        TRY(check_partner(call));
    drop_loop(machine, loop.key);
    TRY(give_number(call, (Number){.type = variable.type, .value = start}));
    if (machine->dialect->for_skips_empty_loop && loop_is_over(&loop, start))
        return call_jump(call, partner + 1);
    return push_frame(call, loop);
}

static BasicError fail_without_for(Call *call) {
    const char *reason = "no such loop is open";
    if (call->machine->dialect->next_matched_by_text)
        reason = "the FOR that the text pairs with this NEXT is not open";
    else if (stack_find_gosub(&call->machine->stack))
        reason = "no such loop has been opened since the last GOSUB";
    return call_fail(call, ERR_NEXT_WITHOUT_FOR, "%s", reason);
}

BasicError run_next(Call *call) {
    Machine *machine = call->machine;
    Frame *loop = stack_find_loop(&machine->stack, call->site->detail);
    SlotId named = call->instruction->b;
    if (!loop || (named != NO_SLOT && named != loop->variable))
        return fail_without_for(call);
    machine->stack.top = loop;
    ValuePlace variable = {loop->variable, NO_CELL};
    Value value = machine_fetch(machine, variable);
    double *number = &value.number.value;
    TRY(call_survive(call, single_add(call_system(call), *number, loop->step, number)));
    if (loop->is_integer && (*number < G_MININT16 || *number > G_MAXINT16))
        return call_fail(call, ERR_OVERFLOW, "the loop's integer variable would become %.0f", *number);
    machine_store(machine, variable, value);
    if (!loop_is_over(loop, *number))
        return call_jump(call, loop->opener + 1);
    machine->stack.top--;
    return ERR_NONE;
}

BasicError run_while(Call *call) {
    StatementId closer = call->site->statement->branch.otherwise;
    if (closer == NO_STATEMENT)
        return call_fail(call, ERR_WHILE_WITHOUT_WEND, "no WEND follows for this loop");
    drop_loop(call->machine, closer);
    if (number_sign(take_number(call, 0)) == 0)
        return call_jump(call, closer + 1);
    return push_frame(call, (Frame){FRAME_WHILE, call->machine->statement, closer});
}

// Goes back to the WHILE, which opens the loop afresh.
BasicError run_wend(Call *call) {
    Stack *stack = &call->machine->stack;
    Frame *loop = stack_find_loop(stack, call->machine->statement);
    if (!loop)
        return call_fail(call, ERR_WEND_WITHOUT_WHILE,
                         "the WHILE that the text pairs with this WEND is not open");
    stack->top = loop - 1;
    return call_jump(call, loop->opener);
}
