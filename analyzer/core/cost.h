// What a statement costs the host, for the budgets of whatever runs a listing without a user to stop it.
//
// The unit is the step: about the time of a simple assignment. A cost depends on the run alone, never on the
// host's clock, so a budget always ends at the same place.
#pragma once

#include "interp/run/run.h"

// The least that each statement costs, with the functions that it calls. One more entry stands for the end.
guint *statement_costs(const Program *program);

// Of one pass over the screen in a graphics mode, as to scroll or compare it. Other screens are free.
guint screen_cost(const Machine *machine);

// A machine as it was just before a statement.
typedef struct {
    const Stmt *statement; // NULL at the end of the program
    gint64 clock;
    guint64 cells;
} CostMeter;

CostMeter cost_meter_start(const Machine *machine, const Program *program, StatementId statement);

// What that statement has cost beyond the least, as a large PAINT or DIM does. It is usually 0.
guint64 cost_meter_read(const CostMeter *meter, const Machine *machine);

// False if cost_meter_read() is sure to be 0 for that statement.
bool cost_meter_is_needed(const CostMeter *meter, const Machine *machine);

// Runs one statement of a machine that is ready, and returns its whole cost. `costs` are its program's;
// with NULL its expressions are not counted.
guint64 cost_run_statement(Machine *machine, const guint *costs, const Observer *observer);
