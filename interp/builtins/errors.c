// Errors that the compiler foresaw, and ON ERROR with its kin.
#include "interp/builtins/checks.h"

static const char *describe_fault(FaultKind kind) {
    switch (kind) {
    case FAULT_UNEXPECTED: return "this can't follow what is before it";
    case FAULT_INCOMPLETE: return "the statement ends too soon";
    case FAULT_ARGUMENT_COUNT: return "there are too few or too many arguments";
    case FAULT_NOT_IN_DIALECT: return "only other dialects have this form";
    case FAULT_NEEDS_ADD_ON: return "this needs Disk BASIC";
    case FAULT_LINE_TOO_LONG: return "the line is too long";
    }
    g_assert_not_reached();
}

BasicError run_failure(Call *call) {
    const Stmt *statement = call->site->statement;
    if (!statement || statement->kind != STMT_INVALID)
        return call->site->detail;

    Fault fault = statement->invalid.fault;
    if (fault.kind == FAULT_UNEXPECTED && fault.at < statement->span.end)
        call->machine->failure.span = (Span){fault.at, statement->span.end};
    return call_fail(call, call->site->detail, "%s; `typein lint` says more", describe_fault(fault.kind));
}

BasicError run_type_mismatch(Call *call) {

    Value value = take_value(call, 0);
    g_autofree char *shown = machine_describe_value(call->machine, value);
    return call_fail(call, ERR_TYPE_MISMATCH, "%s is a %s, and a %s is needed here", shown,
                     value.is_text ? "string" : "number", value.is_text ? "number" : "string");
}

// Turning the trap off inside the handler gives up on the error that it was handling.
BasicError run_on_error(Call *call) {
    Machine *machine = call->machine;
    const Target *target = call->site->statement->targets.items;
    if (target->number != 0)
        TRY(check_target(call, target));
    machine->trap.handler = target->number != 0 ? target->statement : NO_STATEMENT;
    if (target->number != 0 || machine->trap.culprit == NO_STATEMENT)
        return ERR_NONE;
    machine->failure.line = machine->trap.line;
    return call_fail(call, machine->trap.error, "the handler gave up on the error from line %u",
                     machine->trap.line);
}

// RESUME NEXT looks for a colon, so it also passes what follows the THEN of a bad statement.
static bool continues_statement(const Program *program, StatementId id) {
    const Stmt *statement = &program->statements[id];
    if (id >= program->statement_count || statement[-1].kind != STMT_INVALID)
        return program_follows_then(program, id);
    return statement->line == statement[-1].line && statement->kind != STMT_ELSE &&
           !memchr(program->text + statement[-1].span.end, ':',
                   statement->span.start - statement[-1].span.end);
}

static StatementId resumption(const Program *program, StatementId culprit, bool skips) {
    if (!skips) {
        while (program_follows_then(program, culprit))
            culprit--;
        return culprit;
    }
    while (culprit < program->statement_count && continues_statement(program, culprit + 1))
        culprit++;
    return MIN(culprit + 1, program->statement_count);
}

BasicError require_handler(Call *call) {
    ErrorTrap *trap = &call->machine->trap;
    if (trap->culprit != NO_STATEMENT)
        return ERR_NONE;
    trap->handler = NO_STATEMENT;
    return call_fail(call, ERR_RESUME_WITHOUT_ERROR, "no error is being handled");
}

BasicError run_resume(Call *call) {
    ErrorTrap *trap = &call->machine->trap;
    const Stmt *statement = call->site->statement;
    TRY(require_handler(call));
    StatementId target = resumption(machine_program(call->machine), trap->culprit, statement->resumes_next);
    if (statement->targets.count) {
        TRY(check_target(call, statement->targets.items));
        target = statement->targets.items->statement;
    }
    trap->culprit = NO_STATEMENT;
    trap->error = ERR_NONE;
    return call_jump(call, target);
}

static BasicError raise_error(Call *call) {
    int number = take_ranged(call, 0, 1, G_MAXUINT8);
    return call->error ?: call_fail(call, number, "the program raised this error itself");
}

static BasicError error_number(Call *call) {
    return give_integer(call, call->machine->trap.error);
}

static BasicError error_line(Call *call) {
    return give_single(call, call->machine->trap.line);
}

static BasicError cont(Call *call) {
    return call_fail(call, ERR_CANT_CONTINUE, "the program is already running");
}

const Builtin error_builtins[] = {
    {COMMAND(CONT) = cont},
    {COMMAND(ERROR) = raise_error},
    {FUNCTION(ERL) = error_line},
    {FUNCTION(ERR) = error_number},
    {0},
};
