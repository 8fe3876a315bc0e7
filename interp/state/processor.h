// The processor, while it runs a program's own machine code: in a call from BASIC, or in an interrupt.
//
// The code runs in slices of SLICE_CYCLES. A full slice is a step, and the last part belongs to the step of
// the BASIC statement. So budgets, keys, copies and replay work inside a routine as they do between
// statements. An interrupt that comes while BASIC runs is taken before the next statement, as part of it.
//
// We have no ROM. Our C stands behind its known entry points, and any other address in it stops the run.
#pragma once

#include "interp/cpu/cpu.h"
#include "interp/state/machine.h"

enum {
    SLICE_CYCLES = 500
};

#define NO_INTERRUPT G_MAXINT64

typedef struct Call Call;
typedef struct Basic6502 Basic6502;

// It returns to its caller unless it moves `pc`. After call_wait() it runs again from its start.
typedef struct {
    guint16 address;
    const char *name;
    BasicError (*run)(Call *call, Cpu *cpu);
} RomRoutine;

struct ProcessorClass {
    CpuType type;
    guint32 hertz;
    guint16 stack;          // the stack pointer, as BASIC leaves it
    guint16 return_address; // in BASIC's ROM
    const RomRoutine *rom;  // ends at one without `run`
    bool (*is_rom)(const Machine *machine, guint16 address);

    // Called once the clock reaches `interrupt_due`. It calls processor_interrupt() for each line that is
    // held, and sets `interrupt_due` again. May be NULL.
    void (*poll)(Machine *machine);

    // For a 6502: where its BASIC keeps things (see builtins/basic6502.h), and that BASIC's entry points.
    const Basic6502 *basic;
    const RomRoutine *basic_rom;
};

typedef enum {
    PROCESSOR_IN_BASIC,
    PROCESSOR_IN_CALL,
    PROCESSOR_IN_INTERRUPT, // of BASIC; one that interrupts a call is part of the call
} ProcessorActivity;

// It has no padding, and is compared as bytes.
typedef struct {
    gint64 interrupt_due; // on the clock; NO_INTERRUPT while none would reach the program's own code
    Cpu cpu;
    guint32 activity;     // a ProcessorActivity
    guint32 slice_cycles; // used so far
    guint32 instructions; // done in this slice
    guint32 fraction;     // of a microsecond, over `hertz`
    guint32 argument;     // of the call: the next that its code will read...
    guint32 past_comma;   // ...and whether the comma before that has been read
    guint32 unused;
} Processor;

// NULL for a machine that can't run machine code.
const ProcessorClass *processor_class(const Machine *machine);

Processor processor_new(const Hardware *hardware);
CpuBus processor_bus(Machine *machine);
void processor_spend(Machine *machine, int cycles);

// False if it is masked.
bool processor_interrupt(Machine *machine, CpuInterrupt interrupt);

// For a debugger. None of these changes anything that machine_equal() compares.

// The registers, which keep their last values while BASIC runs. NULL if there is no processor.
const Cpu *machine_cpu(const Machine *machine);

// Whether the next thing to run is an instruction. The machine's location is then the statement that made the
// call, or the one that the interrupt came before.
bool machine_in_machine_code(const Machine *machine);

// NULL unless the address is an entry point of ours.
const RomRoutine *machine_rom_routine(const Machine *machine, guint16 address);
CpuInstruction machine_disassemble(Machine *machine, guint16 address);
