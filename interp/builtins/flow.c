// Jumps, subroutines, and the ways in which a run ends.
#include "interp/builtins/call.h"
#include "interp/machine/failure.h"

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

BasicError push_frame(Call *call, Frame frame) {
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
    if (call->machine->trap.culprit != NO_STATEMENT)
        return call_fail(call, ERR_NO_RESUME, "the error handler ran off the end of the program");
    machine_close_files(call->machine);
    call->machine->status = MACHINE_ENDED;
    return ERR_DIVERTED;
}
