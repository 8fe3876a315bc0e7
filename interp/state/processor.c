#include "interp/state/state.h"

G_STATIC_ASSERT(sizeof(Processor) == sizeof(gint64) + sizeof(Cpu) + 7 * sizeof(guint32));

static const ProcessorClass *class_of(const Hardware *hardware) {
    return hardware->klass->processor ? hardware->klass->processor(hardware) : NULL;
}

const ProcessorClass *processor_class(const Machine *machine) {
    return class_of(machine->hardware);
}

// BASIC runs with interrupts on.
Processor processor_new(const Hardware *hardware) {
    Processor processor = {NO_INTERRUPT};
    if (class_of(hardware))
        processor.cpu = cpu_new(class_of(hardware)->type);
    processor.cpu.flags = 0;
    return processor;
}

static guint8 read_memory(void *machine, guint16 address) {
    return memory_peek(machine, address);
}

static guint8 inspect_memory(void *machine, guint16 address) {
    return memory_inspect(machine, address);
}

static void write_memory(void *machine, guint16 address, guint8 byte) {
    memory_poke(machine, address, byte);
}

static guint8 read_port(void *context, guint16 port) {
    Machine *machine = context;
    const HardwareClass *klass = machine->hardware->klass;
    return klass->read_port ? klass->read_port(machine, port) : 0;
}

static void write_port(void *context, guint16 port, guint8 byte) {
    Machine *machine = context;
    if (machine->hardware->klass->write_port)
        machine->hardware->klass->write_port(machine, port, byte);
}

CpuBus processor_bus(Machine *machine) {
    return (CpuBus){machine, read_memory, write_memory, read_port, write_port};
}

void processor_spend(Machine *machine, int cycles) {
    Processor *processor = &machine->processor;
    guint32 hertz = processor_class(machine)->hertz;
    guint64 time = (guint64)cycles * G_USEC_PER_SEC + processor->fraction;
    machine->clock += (gint64)(time / hertz);
    processor->fraction = time % hertz;
    processor->slice_cycles += cycles;
}

bool processor_interrupt(Machine *machine, CpuInterrupt interrupt) {
    Processor *processor = &machine->processor;
    CpuBus bus = processor_bus(machine);
    if (processor->activity == PROCESSOR_IN_BASIC) {
        processor->cpu.pc = processor_class(machine)->return_address;
        processor->cpu.sp = processor_class(machine)->stack;
        processor->slice_cycles = processor->instructions = 0;
    }
    int cycles = cpu_interrupt(&processor->cpu, &bus, interrupt);
    if (cycles > 0 && processor->activity == PROCESSOR_IN_BASIC)
        processor->activity = PROCESSOR_IN_INTERRUPT;
    processor_spend(machine, cycles);
    return cycles > 0;
}

const Cpu *machine_cpu(const Machine *machine) {
    return processor_class(machine) ? &machine->processor.cpu : NULL;
}

bool machine_in_machine_code(const Machine *machine) {
    return machine->processor.activity != PROCESSOR_IN_BASIC;
}

static const RomRoutine *find_routine(const RomRoutine *table, guint16 address) {
    for (const RomRoutine *routine = table; routine && routine->run; routine++) {
        if (routine->address == address)
            return routine;
    }
    return NULL;
}

const RomRoutine *machine_rom_routine(const Machine *machine, guint16 address) {
    const ProcessorClass *klass = processor_class(machine);
    if (!klass || !klass->is_rom(machine, address))
        return NULL;
    return find_routine(klass->rom, address) ?: find_routine(klass->basic_rom, address);
}

CpuInstruction machine_disassemble(Machine *machine, guint16 address) {
    return cpu_disassemble(&machine->processor.cpu, &(CpuBus){machine, inspect_memory}, address);
}
