// Runs a machine. The fast loop takes it most of the way; this file takes it a statement at a time, through
// the routines alone, when someone is watching and for the last few steps of a budget.
#include "interp/builtins/call.h"
#include "interp/machine/failure.h"
#include "interp/machine/loop.h"

void machine_note_access(Machine *machine, ValuePlace place, AccessKind access) {
    if (machine->memory.alias_count > 0)
        memory_note_access(machine, place, access);
    const Observer *observer = machine->observer;
    if (observer && observer->accessed)
        observer->accessed(observer->context, machine, place, access);
}

void machine_note_touch(const Machine *machine, ScreenTouch touch) {
    const Observer *observer = machine->observer;
    if (observer && observer->touched)
        observer->touched(observer->context, touch);
}

Value machine_fetch(Machine *machine, ValuePlace place) {
    if (machine_notes_accesses(machine))
        machine_note_access(machine, place, ACCESS_READ);
    return workspace_get(&machine->workspace, place);
}

void machine_store(Machine *machine, ValuePlace place, Value value) {
    workspace_set(&machine->workspace, place, value);
    if (machine_notes_accesses(machine))
        machine_note_access(machine, place, ACCESS_WRITE);
}

// Routines note the cells and places that they use; scalar operands are noted here.
static void note_operand(Machine *machine, Operand operand, AccessKind access) {
    ValuePlace place = {operand.slot, NO_CELL};
    if (workspace_holds(&machine->workspace, place))
        machine_note_access(machine, place, access);
}

static BasicError call_noting_accesses(Machine *machine, const Instruction *instruction) {
    const CallSite *site = instruction->site;
    for (guint i = 0; i < site->count; i++)
        note_operand(machine, site->arguments[i], ACCESS_READ);
    Call call = {machine, instruction, site};
    BasicError outcome = site->routine(&call);
    if (call.has_result)
        note_operand(machine, site->result, ACCESS_WRITE);
    return outcome;
}

BasicError machine_run_routines(Machine *machine, const Instruction **instruction) {
    for (;; ++*instruction) {
        const Instruction *at = *instruction;
        TRY(machine_notes_accesses(machine) ? call_noting_accesses(machine, at) : call_routine(machine, at));
        if (at[1].mark != at->mark)
            return ERR_NONE;
    }
}

// TRON shows a line's number as it starts.
static void trace(Machine *machine) {
    const Line *line = program_line_of(machine_program(machine), machine->statement);
    if (line->first == machine->statement) {
        g_autofree char *number = g_strdup_printf("[%u]", line->number);
        machine_write(machine, text_of(number));
    }
}

static void start_statement(Machine *machine) {
    if (machine->observer && machine->observer->counts && !machine_program(machine)->origin)
        machine->observer->counts[machine->statement]++;
    if (machine->is_tracing)
        trace(machine);
}

static void run_carefully(Machine *machine) {
    const Instruction *instruction = g_steal_pointer(&machine->resume);
    if (!instruction) {
        instruction = machine->code->entries[machine->statement];
        if (instruction->site->statement)
            start_statement(machine);
    }
    BasicError outcome = machine_run_routines(machine, &instruction);
    if (outcome == ERR_NONE)
        machine_finish_statement(machine, instruction, machine->statement + 1);
    else if (outcome != ERR_DIVERTED)
        machine_raise(machine, instruction, outcome);
}

static void run_quickly(Machine *machine, guint64 steps) {
    switch (machine->dialect->numbers) {
    case NUMBERS_8K: loop_8k(machine, steps); break;
    case NUMBERS_9DIGIT: loop_9digit(machine, steps); break;
    case NUMBERS_PC: loop_pc(machine, steps); break;
    }
}

static bool is_at_end(const Machine *machine) {
    return machine->statement == machine_program(machine)->statement_count;
}

static bool observer_pauses(Machine *machine) {
    const Observer *observer = machine->observer;
    return observer && observer->arrived && machine->status == MACHINE_READY && !machine->resume &&
           !is_at_end(machine) && observer->arrived(observer->context, machine, machine->statement);
}

static MachineStatus run(Machine *machine, guint64 min_steps, guint64 max_steps) {
    guint64 start = machine->steps;
    while (machine->status == MACHINE_READY) {
        guint64 done = machine->steps - start;
        guint64 left = max_steps - done;
        if ((left == 0 || (done >= min_steps && !machine->resume)) && !is_at_end(machine))
            break;
        if (left > machine->code->longest_run && !machine->observer && !machine_must_be_careful(machine))
            run_quickly(machine, MIN(left - machine->code->longest_run, min_steps - MIN(done, min_steps)));
        else
            run_carefully(machine);
        if (!machine->resume && !type_table_equal(&machine->types, &machine->code->types))
            machine_select_code(machine);
        if (machine->events.is_armed && machine->status == MACHINE_READY && !machine->resume)
            events_attend(machine);
        if (observer_pauses(machine))
            return MACHINE_PAUSED;
    }
    return machine->status;
}

MachineStatus machine_run(Machine *machine, guint64 max_steps, const Observer *observer) {
    return machine_run_between(machine, max_steps, max_steps, observer);
}

MachineStatus machine_run_between(Machine *machine, guint64 min_steps, guint64 max_steps,
                                  const Observer *observer) {
    machine->observer = observer;
    MachineStatus status = run(machine, min_steps, max_steps);
    machine->observer = NULL;
    return status;
}

void machine_go_to(Machine *machine, StatementId statement) {
    g_return_if_fail(statement <= machine_program(machine)->statement_count);
    failure_clear(&machine->failure);
    machine->status = MACHINE_READY;
    machine->statement = statement;
    machine->resume = NULL;
    machine->calls.depth = 0;
    machine->answer.is_fresh = false;
    machine->gathered.length = 0;
    machine_select_code(machine);
}

void machine_break(Machine *machine) {
    if (machine->status < MACHINE_ENDED) {
        machine_go_to(machine, machine->statement);
        machine_halt(machine, machine->statement);
    }
}

void machine_continue(Machine *machine) {
    g_return_if_fail(machine->status == MACHINE_STOPPED);
    machine_go_to(machine, machine->continuation);
}
