// Jumps, subroutines, and the ways in which a run ends.
#include "grammars/number/convert.h"
#include "interp/builtins/call.h"

#define HIDDEN_BY_ERROR "a trapped error hides any %s that was open, until RESUME or CALL -3288"

static bool stack_has_residue(const Stack *stack) {
    const Frame *frame = stack->top;
    while (frame > stack->bottom && frame->kind != FRAME_ERROR)
        frame--;
    return frame > stack->bottom;
}

BasicError check_target(Call *call, const Target *target) {
    if (target->statement != NO_STATEMENT)
        return ERR_NONE;
    if (span_length(target->span) == 0 && call->machine->dialect->extended_statements)
        return call_fail(call, ERR_SYNTAX, "the line number is missing");
    call->machine->failure.span = target->span;
    return call_fail(call, ERR_UNDEFINED_LINE, "there is no line %u", target->number);
}

static BasicError go_to(Call *call, const Target *target) {
    return check_target(call, target) ?: call_jump(call, target->statement);
}

static BasicError check_stack_room(Call *call, FrameKind kind) {
    StackSize size = call_traits(call)->stack;
    const Stack *stack = &call->machine->stack;
    guint gosubs = kind == FRAME_GOSUB, loops = !gosubs, residue = 0;
    for (const Frame *frame = stack->top; frame > stack->bottom; frame--) {
        gosubs += frame->kind == FRAME_GOSUB;
        loops += frame->kind == FRAME_FOR || frame->kind == FRAME_WHILE;
        residue += frame->bytes;
    }
    if (gosubs * size.per_gosub + loops * size.per_loop + residue <= size.room)
        return ERR_NONE;
    return call_fail(call, ERR_OUT_OF_MEMORY,
                     "the stack has no room for %u GOSUBs and %u loops; a GOTO may be leaving one open",
                     gosubs, loops);
}

BasicError push_frame(Call *call, Frame frame) {
    if (call_traits(call)->stack.room)
        TRY(check_stack_room(call, frame.kind));
    if (stack_push(&call->machine->stack, frame))
        return ERR_NONE;
    return call_fail(call, ERR_OUT_OF_MEMORY, "%d GOSUBs and loops are open; some subroutine never returns",
                     STACK_LIMIT);
}

static BasicError go_sub(Call *call, const Target *target) {
    TRY(check_target(call, target));
    TRY(push_frame(call, gosub_frame(call->machine->statement)));
    return call_jump(call, target->statement);
}

BasicError run_goto(Call *call) {
    if (call->site->detail == NO_STATEMENT)
        return check_target(call, call->site->statement->targets.items);
    return call_jump(call, call->site->detail);
}

BasicError run_gosub(Call *call) {
    return go_sub(call, call->site->statement->targets.items);
}

BasicError run_on(Call *call) {
    const Stmt *statement = call->site->statement;
    guint choice = take_byte(call, 0);
    TRY(call->error);
    if (choice > 0 && choice <= statement->targets.count)
        return (statement->kind == STMT_ON_GOSUB ? go_sub : go_to)(call,
                                                                   &statement->targets.items[choice - 1]);
    if (span_length(statement->skipped) == 0)
        return ERR_NONE;
    call->machine->failure.span = statement->skipped;
    return call_fail(call, ERR_SYNTAX, "ON found no line for %u, and so came to this text", choice);
}

BasicError run_return(Call *call) {
    Stack *stack = &call->machine->stack;
    Frame *frame = stack_find_gosub(stack);
    if (!frame && stack_has_residue(stack))
        return call_fail(call, ERR_RETURN_WITHOUT_GOSUB, HIDDEN_BY_ERROR, "GOSUB");
    if (!frame)
        return call_fail(call, ERR_RETURN_WITHOUT_GOSUB,
                         "no GOSUB is open; the program ran or jumped into this subroutine");
    stack->top = frame - 1;
    if (frame->event)
        events_return(call->machine, frame->event);
    const TargetList *targets = &call->site->statement->targets;
    return targets->count ? go_to(call, targets->items) : call_jump(call, frame->opener + !frame->event);
}

BasicError run_restart(Call *call) {
    const TargetList *targets = &call->site->statement->targets;
    machine_close_files(call->machine);
    machine_clear(call->machine);
    return targets->count ? go_to(call, targets->items) : call_jump(call, 0);
}

BasicError run_end(Call *call) {
    return call_end(call);
}

BasicError run_stop(Call *call) {
    machine_halt(call->machine, call->machine->statement + 1);
    return call_jump(call, call->machine->statement);
}

BasicError run_past_end(Call *call) {
    if (call->machine->trap.culprit != NO_STATEMENT && !call->machine->hardware->klass->errors)
        return call_fail(call, ERR_NO_RESUME, "the error handler ran off the end of the program");
    machine_close_files(call->machine);
    call->machine->status = MACHINE_ENDED;
    return ERR_DIVERTED;
}

// FOR and WHILE. Opening a loop that is already open drops it first, with all that it holds, so jumping out
// of a loop leaks nothing.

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
    if (closer->kind == STMT_INVALID && !machine->is_direct) {
        machine->failure.line = program_line_of(machine_program(machine), opener->loop.partner)->number;
        return call_fail(call, ERR_SYNTAX, "it can't read the NEXT that ends this loop");
    }
    const Expr *named = closer->kind == STMT_NEXT ? closer->loop.variable : NULL;
    if (!named || named->named.name == opener->loop.variable->named.name ||
        machine_find_variable(machine, named->named.name, false) == call->site->result.slot)
        return ERR_NONE;
    if (!machine->is_direct)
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
    if (stack_has_residue(&call->machine->stack))
        return call_fail(call, ERR_NEXT_WITHOUT_FOR, HIDDEN_BY_ERROR, "loop");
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

// DEF FN and its calls. A call is a jump inside the statement, so a body can wait for a key or fail like any
// other expression. With no conditional in an expression, recursion never ends, so a function needs only one
// set of slots.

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
    if (parameter.type == TYPE_INTEGER && !(call_system(call) & NUMBERS_ROUND_TO_WHOLE))
        value.number = number_floor(value.number);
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
    while (head->site->routine == run_allocate)
        head++;
    const CallSite *parameters = head->site;
    for (guint i = 0; i < MIN(parameters->count, call->site->count); i++)
        TRY(pass_argument(call, i, parameters->arguments[i]));
    if (parameters->count != call->site->count)
        return call_fail(call, ERR_SYNTAX, "its DEF on line %u has %u parameters",
                         program_line_of(machine_program(machine), definition - 1)->number,
                         parameters->count);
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
