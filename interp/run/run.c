// Runs a machine. The fast loop takes it most of the way; this file takes it a statement at a time, through
// the routines alone, when someone is watching and for the last few steps of a budget.
#include "interp/builtins/machine_code.h"
#include "interp/compiler/compiler.h"
#include "interp/run/internal.h"

enum {
    CACHED_CODE_LIMIT = 8,
    CACHED_INSTRUCTION_LIMIT = 1 << 20,
};

static void use_new_code(Machine *machine, Program *program) {
    machine->code =
        code_compile(program, machine->hardware->klass, machine->types, &machine->workspace.symbols);
    workspace_grow(&machine->workspace);
    size_t cached = machine->cache->len * (machine->code->end - machine->code->instructions);
    if (machine->cache->len == CACHED_CODE_LIMIT || cached > CACHED_INSTRUCTION_LIMIT)
        g_ptr_array_remove_index(machine->cache, 0);
    g_ptr_array_add(machine->cache, machine->code);
}

static void select_code(Machine *machine, Program *program) {
    for (guint i = 0; i < machine->cache->len; i++) {
        Code *code = g_ptr_array_index(machine->cache, i);
        if (code->program == program && type_table_equal(&code->types, &machine->types)) {
            machine->code = code;
            return;
        }
    }
    use_new_code(machine, program);
}

void machine_select_code(Machine *machine) {
    select_code(machine, machine_program(machine));
}

// Nothing records which of the inherited scalars had been assigned, so all count as existing.
static void assume_presence(Workspace *workspace) {
    for (SlotId slot = 0; slot < workspace->count; slot++) {
        if (workspace_symbol(workspace, slot)->kind == SYMBOL_PRESENCE)
            workspace->slots[slot].number = 1;
    }
}

static void load_into_memory(Machine *machine, const Program *program) {
    if (machine->hardware->klass->load)
        machine->hardware->klass->load(machine, program);
}

static void start_next_program(Machine *machine) {
    load_into_memory(machine, machine->next_program);
    select_code(machine, g_steal_pointer(&machine->next_program));
    if (machine->next_inherits)
        assume_presence(&machine->workspace);
    machine->next_inherits = false;
}

void machine_replace_program(Machine *machine, Program *program) {
    if (machine->hardware->klass->edit)
        machine->hardware->klass->edit(machine, program);
    machine_swap_program(machine, program);
    select_code(machine, g_steal_pointer(&machine->next_program));
}

Machine *machine_new(Program *program, guint32 seed) {
    Machine *machine = machine_allocate(program->dialect, hardware_class_of(program->dialect), seed);
    use_new_code(machine, program);
    load_into_memory(machine, program);
    return machine;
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
        const char *brackets = machine->dialect->runtime->trace_brackets ?: "[]";
        g_autofree char *number = g_strdup_printf("%c%u%c", brackets[0], line->number, brackets[1]);
        machine_write(machine, text_of(number));
    }
}

static void start_statement(Machine *machine) {
    if (machine->observer && machine->observer->counts && !machine_program(machine)->origin)
        machine->observer->counts[machine->statement]++;
    const Console *console = machine->hardware->klass->console;
    if (machine->is_tracing)
        (console && console->trace ? console->trace : trace)(machine);
}

// False if the statement has to wait for a handler in machine code.
static bool attend_interrupts(Machine *machine) {
    const Processor *processor = &machine->processor;
    const Stmt *statement = machine->code->entries[machine->statement]->site->statement;
    if (!statement || (machine->clock < processor->interrupt_due && !machine_in_machine_code(machine)))
        return true;
    BasicError outcome = machine_code_attend(machine);
    if (outcome && outcome != ERR_DIVERTED) {
        machine->failure.span = statement->span;
        machine->steps++;
        machine_raise(machine, machine->code->end, outcome);
    }
    return outcome == ERR_NONE;
}

static void run_one_statement(Machine *machine) {
    if (!machine->resume && !attend_interrupts(machine))
        return;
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

static bool is_at_end(const Machine *machine) {
    return machine->statement == machine_program(machine)->statement_count;
}

static bool observer_pauses(Machine *machine) {
    const Observer *observer = machine->observer;
    return observer && observer->arrived && machine->status == MACHINE_READY && !machine->resume &&
           !machine_in_machine_code(machine) && !is_at_end(machine) &&
           observer->arrived(observer->context, machine, machine->statement);
}

static inline void attend(Machine *machine) {
    if (machine->next_program)
        start_next_program(machine);
    if (!machine->resume && !type_table_equal(&machine->types, &machine->code->types))
        machine_select_code(machine);
    if (machine->events.is_armed && machine->status == MACHINE_READY && !machine->resume)
        events_attend(machine);
}

void machine_attend(Machine *machine) {
    attend(machine);
}

// False if the observer has paused the run.
static bool advance(Machine *machine, Probes *probes, guint64 wanted, guint64 left) {
    guint reserve = machine->code->longest_run;
    bool is_fast = left > reserve && !machine_needs_routines(machine);
    if (is_fast && !machine->observer) {
        run_fast(machine, MIN(left - reserve, wanted));
        return true;
    }
    ObservedRun outcome =
        is_fast && probes ? probes_run_fast(probes, machine, left - reserve) : OBSERVED_NOTHING;
    if (outcome == OBSERVED_NOTHING)
        run_one_statement(machine);
    return outcome != OBSERVED_TO_PAUSE;
}

static MachineStatus run(Machine *machine, guint64 min_steps, guint64 max_steps, Probes *probes) {
    guint64 start = machine->steps;
    while (machine->status == MACHINE_READY) {
        guint64 done = machine->steps - start;
        guint64 left = max_steps - done;

        if ((left == 0 || (done >= min_steps && machine_may_stop(machine, done))) && !is_at_end(machine))
            break;
        if (!advance(machine, probes, min_steps - MIN(done, min_steps), left))
            return MACHINE_PAUSED;
        attend(machine);
        if (observer_pauses(machine))
            return MACHINE_PAUSED;
    }
    return machine->status;
}

static MachineStatus run_observed(Machine *machine, guint64 min_steps, guint64 max_steps,
                                  const Observer *observer, Probes *probes) {
    machine->observer = observer;
    MachineStatus status = run(machine, min_steps, max_steps, probes);
    machine->observer = NULL;
    if (machine->status == MACHINE_PAUSED) // in machine code
        machine->status = MACHINE_READY;
    return status;
}

MachineStatus machine_run(Machine *machine, guint64 max_steps, const Observer *observer) {
    return run_observed(machine, max_steps, max_steps, observer, NULL);
}

MachineStatus machine_run_between(Machine *machine, guint64 min_steps, guint64 max_steps,
                                  const Observer *observer) {
    return run_observed(machine, min_steps, max_steps, observer, NULL);
}

MachineStatus machine_run_probed(Machine *machine, guint64 max_steps, const Observer *observer,
                                 Probes *probes) {
    return run_observed(machine, max_steps, max_steps, observer, probes);
}

void machine_go_to(Machine *machine, StatementId statement) {
    g_return_if_fail(statement <= machine_program(machine)->statement_count);
    failure_clear(&machine->failure);
    machine->status = MACHINE_READY;
    machine->statement = statement;
    machine->resume = NULL;
    machine->calls.depth = 0;
    machine->processor.activity = PROCESSOR_IN_BASIC;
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

// How a run ends badly: the machine's own message on its screen, and our explanation for the host.

enum {
    VALUES_SHOWN = 8
};

static const char *usual_reason(BasicError error) {
    switch (error) {
    case ERR_ILLEGAL_FUNCTION_CALL: return "an argument is out of range, or can't be used in this mode";
    case ERR_OVERFLOW: return "a number is too large for its type";
    case ERR_DIVISION_BY_ZERO: return "division by zero";
    case ERR_STRING_TOO_LONG: return "a string can hold 255 characters at most";
    case ERR_TYPE_MISMATCH: return "a string stands where a number must, or the reverse";
    case ERR_ILLEGAL_DIRECT: return "only a program can do this";
    default: return basic_error_message(error);
    }
}

// Each scalar that the statement reads, once.
static char *describe_values(const Machine *machine, const Instruction *culprit) {
    const Instruction *first = culprit - culprit->site->position;
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    for (const Instruction *at = first; at <= culprit; at++) {
        for (guint i = 0; i < at->site->count && values->len < VALUES_SHOWN; i++) {
            ValuePlace place = {at->site->arguments[i].slot, NO_CELL};
            Value value;
            if (!machine_get(machine, place, &value))
                continue;
            g_autofree char *name = machine_describe_place(machine, place);
            g_autofree char *shown = machine_describe_value(machine, value);
            g_autofree char *pair = g_strdup_printf("%s = %s", name, shown);
            if (!g_ptr_array_find_with_equal_func(values, pair, g_str_equal, NULL))
                g_ptr_array_add(values, g_steal_pointer(&pair));
        }
    }
    g_ptr_array_add(values, NULL);
    return g_strjoinv(", ", (char **)values->pdata);
}

void machine_describe_failure(Machine *machine, const Instruction *instruction, BasicError error) {
    Failure *failure = &machine->failure;
    const CallSite *site = instruction->site;
    failure->error = failure->unsupported ? ERR_NONE : error;
    if (!failure->explanation)
        call_fail(&(Call){machine, instruction, site}, error, "%s", usual_reason(error));
    if (span_length(failure->span) == 0 && (site->expression || site->statement))
        failure->span = site->expression ? site->expression->span : site->statement->span;
    failure->values = describe_values(machine, instruction);
}

static void print_message(Machine *machine, BasicError error, LineNumber line) {
    const Messages *messages = &machine->dialect->messages;
    const char *name = messages->error_name(error) ?: messages->error_name(ERR_ILLEGAL_FUNCTION_CALL);
    g_autofree char *wording =
        g_strconcat(messages->before_error, name, messages->error_gap ?: "", messages->after_error, NULL);
    if (machine->dialect->runtime->skips_line_before_error)
        hardware_newline(machine->hardware);
    else
        machine_finish_line(machine);
    if (machine->failure.omits_line)
        machine_write(machine, text_of(wording));
    else
        machine_write_message(machine, wording, line);
}

static bool is_trapped(const Machine *machine) {
    return machine->trap.handler != NO_STATEMENT && machine->trap.culprit == NO_STATEMENT &&
           !machine->failure.unsupported;
}

void machine_raise(Machine *machine, const Instruction *instruction, BasicError error) {
    LineNumber line = machine->failure.line ?: machine_line(machine);
    const ErrorHandling *own = machine->hardware->klass->errors;
    StatementId handler =
        own && !machine->failure.unsupported ? own->trap(machine, &error, line) : NO_STATEMENT;
    if (!own && is_trapped(machine)) {
        handler = machine->trap.handler;
        machine->trap = (ErrorTrap){machine->trap.handler, machine->statement, error, line};
    }
    if (handler != NO_STATEMENT) {
        failure_clear(&machine->failure);
        machine_finish_statement(machine, instruction, handler);
        return;
    }
    machine_describe_failure(machine, instruction, error);
    machine->failure.line = line;
    if (!machine->failure.unsupported)
        (own ? own->report : print_message)(machine, error, line);
    if (instruction->site->statement)
        machine_finish_statement(machine, instruction, machine->statement);
    machine->status = MACHINE_FAILED;
}
