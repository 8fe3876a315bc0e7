// Runs machine code for a family's SYS, CALL, EXEC or USR; see state/processor.h.
#pragma once

#include "interp/builtins/call.h"

enum {
    ROM_ROUTINE_CYCLES = 40 // beyond the time that it counts itself
};

// What a kind of call does round the code. Either may be NULL.
typedef struct {
    // Once `pc` and the return address are in place: sets the other registers, and passes the argument.
    BasicError (*enter)(Call *call, Cpu *cpu);
    BasicError (*leave)(Call *call, Cpu *cpu); // gives the result
} CallingConvention;

// The whole of a routine that calls `address`. The routine is called again for each slice, and `address` then
// plays no part.
BasicError machine_code_call(Call *call, guint16 address, const CallingConvention *convention);

// Before a statement: takes an interrupt that is due, and runs its handler, or goes on with one. ERR_NONE
// means that the statement can start.
BasicError machine_code_attend(Machine *machine);

// For a ROM routine: stops the run as unsupported.
BasicError machine_code_refuse(Call *call, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A ROM routine that goes back to BASIC, whatever is on the stack.
BasicError machine_code_return(Call *call, Cpu *cpu);

// Code may read arguments of its own from the rest of its statement. The compiler has worked them out, so the
// ROM routines that read them take them in turn, counting in the Processor, and no text pointer plays a part.
bool machine_code_has_argument(const Call *call);

// The comma or semicolon before the next argument or after the last, unless it has been read; or 0, as before
// the string of SYS 57812"NAME",8.
char machine_code_separator(const Call *call);

// The digit of USRn or DEF USRn. In direct mode, whose text is not at hand, it is 0.
int machine_code_usr_number(const Call *call);
