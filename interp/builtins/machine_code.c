#include "interp/builtins/machine_code.h"

#include "grammars/ast/walk.h"

enum {

    DIRECT_SLICE_LIMIT = 20000
};

BasicError machine_code_refuse(Call *call, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *reason = g_strdup_vprintf(format, values);
    va_end(values);
    bool is_interrupt = call->machine->processor.activity == PROCESSOR_IN_INTERRUPT;
    call->machine->failure.unsupported = UNSUPPORTED_MACHINE_CODE;
    return call_fail(call, ERR_ADVANCED_FEATURE, "%s%s", is_interrupt ? "in an interrupt, " : "", reason);
}

BasicError machine_code_return(Call *call, Cpu *cpu) {
    cpu->pc = processor_class(call->machine)->return_address;
    return ERR_NONE;
}

bool machine_code_has_argument(const Call *call) {
    return call->machine->processor.argument < call->site->count;
}

char machine_code_separator(const Call *call) {
    const Processor *processor = &call->machine->processor;
    const Stmt *statement = call->site->statement;
    if (processor->past_comma || !stmt_is_command(statement, COMMAND_EXEC) ||
        processor->argument > call->site->count)
        return 0;
    const Expr *const *next = (const Expr *const *)statement->command.arguments.items + processor->argument;
    if (!next[-1] || (machine_code_has_argument(call) && !*next))
        return ',';
    const char *text = machine_program(call->machine)->text;
    for (guint32 at = next[-1]->span.end;
         at < (machine_code_has_argument(call) ? (*next)->span.start : statement->span.end); at++) {
        if (text[at] == ',' || text[at] == ';')
            return text[at];
    }
    return 0;
}

static BasicError run_rom_routine(Call *call, const CpuBus *bus) {
    Machine *machine = call->machine;
    Cpu *cpu = &machine->processor.cpu;
    const RomRoutine *routine = machine_rom_routine(machine, cpu->pc);
    if (!routine)
        return machine_code_refuse(call, "typein does not support the ROM's routine at $%04X (%u)", cpu->pc,
                                   cpu->pc);
    TRY(routine->run(call, cpu) ?: call->error);
    if (cpu->pc == routine->address)
        cpu_return(cpu, bus);
    processor_spend(machine, ROM_ROUTINE_CYCLES);
    return ERR_NONE;
}

static BasicError run_instruction(Call *call, const CpuBus *bus) {
    Cpu *cpu = &call->machine->processor.cpu;
    int cycles = cpu_step(cpu, bus);
    if (cycles < 0)
        return machine_code_refuse(
            call, "the byte $%02X at $%04X (%u) %s", memory_inspect(call->machine, cpu->pc), cpu->pc, cpu->pc,
            cycles == CPU_JAMMED ? "locks up the processor" : "is no reliable instruction");
    processor_spend(call->machine, cycles);
    return ERR_NONE;
}

static bool observer_pauses(Machine *machine) {
    const Observer *observer = machine->observer;
    if (observer && observer->executing && observer->executing(observer->context, machine))
        machine->status = MACHINE_PAUSED;
    return machine->status == MACHINE_PAUSED;
}

// Ends when the code has returned, the slice is full or the observer pauses.
static BasicError run_slice(Call *call) {
    Machine *machine = call->machine;
    Processor *processor = &machine->processor;
    const ProcessorClass *klass = processor_class(machine);
    CpuBus bus = processor_bus(machine);
    while (processor->cpu.pc != klass->return_address) {
        TRY(klass->is_rom(machine, processor->cpu.pc) ? run_rom_routine(call, &bus)
                                                      : run_instruction(call, &bus));
        if (processor->cpu.pc == klass->return_address)
            break;
        if (machine->clock >= processor->interrupt_due)
            klass->poll(machine);
        bool is_full = processor->slice_cycles >= SLICE_CYCLES;
        processor->instructions++;
        if (is_full) {
            processor->slice_cycles = processor->instructions = 0;
            machine->steps++;
        }
        if (observer_pauses(machine) || is_full)
            return ERR_NONE;
    }
    processor->activity = PROCESSOR_IN_BASIC;
    return ERR_NONE;
}

// Direct mode takes no steps, so it can't stop halfway.
static BasicError run_to_return(Call *call) {
    for (int i = 0; i < DIRECT_SLICE_LIMIT; i++) {
        TRY(run_slice(call));
        if (!machine_in_machine_code(call->machine))
            return ERR_NONE;
    }
    return call_fail(call, ERR_ILLEGAL_DIRECT, "the machine code has not returned after %d cycles",
                     DIRECT_SLICE_LIMIT * SLICE_CYCLES);
}

// A ROM routine that fails, jumps or ends the run leaves the code for good. One that waits does not.
static BasicError run_code(Call *call) {
    Machine *machine = call->machine;
    BasicError outcome = machine->is_direct ? run_to_return(call) : run_slice(call);
    bool waits = machine->status == MACHINE_WANTS_ANSWER || machine->status == MACHINE_WANTS_KEY;
    if (outcome && (!waits || machine->is_direct))
        machine->processor.activity = PROCESSOR_IN_BASIC;
    return outcome;
}

static BasicError enter(Call *call, guint16 address, const CallingConvention *convention) {
    Machine *machine = call->machine;
    Processor *processor = &machine->processor;
    const ProcessorClass *klass = processor_class(machine);
    CpuBus bus = processor_bus(machine);
    processor->slice_cycles = processor->instructions = 0;
    processor->argument = 1;
    processor->past_comma = false;
    processor->cpu.sp = klass->stack;
    cpu_call(&processor->cpu, &bus, address, klass->return_address);
    TRY(convention->enter ? convention->enter(call, &processor->cpu) : ERR_NONE);
    processor->activity = PROCESSOR_IN_CALL;
    return ERR_NONE;
}

// The fast loop takes no interrupts, so the machine has to leave it.
static BasicError divert(Call *call) {
    const Instruction *next = call->instruction + 1;
    if (next->mark != call->instruction->mark)
        return call_jump(call, call->machine->statement + 1);
    call->machine->resume = next;
    return ERR_DIVERTED;
}

BasicError machine_code_call(Call *call, guint16 address, const CallingConvention *convention) {
    Machine *machine = call->machine;
    TRY(call->error);
    if (machine->is_inspecting || (machine->is_direct && machine_in_machine_code(machine)))
        return call_fail(call, ERR_ILLEGAL_DIRECT, "machine code can't be called from here");
    bool needed_routines = machine_needs_routines(machine);
    if (!machine_in_machine_code(machine)) {
        TRY(enter(call, address, convention));
        if (observer_pauses(machine))
            return call_wait(call, MACHINE_PAUSED);
    }
    TRY(run_code(call));
    if (machine_in_machine_code(machine))
        return call_wait(call, machine->status);
    TRY(convention->leave ? convention->leave(call, &machine->processor.cpu) : ERR_NONE);
    return machine_needs_routines(machine) && !needed_routines ? divert(call) : ERR_NONE;
}

BasicError machine_code_attend(Machine *machine) {
    if (!machine_in_machine_code(machine)) {
        processor_class(machine)->poll(machine);
        if (!machine_in_machine_code(machine))
            return ERR_NONE;
        if (observer_pauses(machine))
            return ERR_DIVERTED;
    }
    const Instruction *end = machine->code->end; // which has no arguments for a ROM routine to read
    BasicError outcome = run_code(&(Call){machine, end, end->site});
    machine->resume = NULL;
    return outcome ?: machine_in_machine_code(machine) ? ERR_DIVERTED : ERR_NONE;
}

int machine_code_usr_number(const Call *call) {
    Span span = call->site->expression ? call->site->expression->span : call->site->statement->span;
    const char *at = call->machine->is_direct ? "" : machine_program(call->machine)->text + span.start;
    at += strcspn(at, "Rr");
    at += *at ? 1 + strspn(at + 1, " ") : 0;
    return MAX(g_ascii_digit_value(*at), 0);
}
