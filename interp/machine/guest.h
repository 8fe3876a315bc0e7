// Runs a guest, a small Program of the same dialect, against a machine that is stopped, paused or waiting.
//
// A guest sees the machine's variables, functions, DATA and devices. It takes no steps and no time, ON ERROR
// does not see its errors, and the machine goes on afterwards from where it was. Each function returns false
// and fills `failure`, whose span is in the guest unless the fault is in one of the program's functions.
#pragma once

#include "interp/machine/machine.h"

enum {
    GUEST_STEP_LIMIT = 1000000
};

// Changes nothing that machine_equal() compares: RND and INKEY$ give what the program would get next, and an
// array that does not exist yet reads as empty.
bool machine_evaluate(Machine *machine, Program *guest, const Expr *expression, Value *value,
                      Failure *failure);

// Runs all of the guest. Loops and IF work. Statements that jump to a line, end the run, wait for input or
// define something are ERR_ILLEGAL_DIRECT; machine_go_to() is the way to jump.
bool machine_execute(Machine *machine, Program *guest, Failure *failure);
