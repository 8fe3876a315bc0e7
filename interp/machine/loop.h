// The fast loop, compiled once for each number system so that the system's rounding is inline.
#pragma once

#include "interp/machine/state.h"

// Each runs until a routine diverts the machine or fails, or until a jump finds about `steps` statements
// done. It may do the Code's `longest_run` more.
void loop_8k(Machine *machine, guint64 steps);
void loop_9digit(Machine *machine, guint64 steps);
void loop_pc(Machine *machine, guint64 steps);

// Whether the program has asked for something that the loop skips. A routine that makes it so must divert.
static inline bool machine_must_be_careful(const Machine *machine) {
    return machine->is_tracing || machine->events.is_armed || machine->memory.alias_count > 0;
}
