// How a run ends badly: the machine's own message on its screen, and our explanation for the host.
#pragma once

#include "interp/machine/state.h"

// Sends the error to the program's handler if it has one, and otherwise fails the machine.
void machine_raise(Machine *machine, const Instruction *instruction, BasicError error);

// Completes `machine->failure`, in which the routine may have left an explanation, a span and a line.
void machine_describe_failure(Machine *machine, const Instruction *instruction, BasicError error);

// Prints BREAK, and stops where CONT would go on at `continuation`.
void machine_halt(Machine *machine, StatementId continuation);
