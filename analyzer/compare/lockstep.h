// Two versions of a program running in step. Like a machine, a lockstep is a value.
//
// In each step both machines run a pair of corresponding statements, or one of them runs a statement that the
// other lacks. Whenever they are level again, what they have written is compared. Once they have diverged,
// the one that is ahead in its output waits for the other, so the first thing that a player could tell apart
// is caught at the statements that show it. After that they run freely.
//
// In a program that a listing loads, as by CHAIN, paths and output are compared, and what differs is put down
// to the statement that loaded it.
#pragma once

#include "analyzer/compare/comparison.h"
#include "analyzer/core/cost.h"
#include "analyzer/search/output_diff.h"
#include "analyzer/search/search.h"
#include "interp/state/inspect.h"

// A scalar or a cell that both machines have, paired as the comparison pairs their names.
typedef struct {
    ValuePlace places[2];
} VariablePair;

// Numbers of different precisions are equal if they agree to five digits.
bool variable_pairs_differ(Machine *const machines[2], VariablePair pair);

// "B(3) = 4"
char *variable_pairs_describe(Machine *const machines[2], VariablePair pair, Side side);

// VariablePair: every scalar, and of each array the first `cell_limit` cells that differ.
GArray *variable_pairs_list(const Comparison *comparison, Machine *const machines[2], guint cell_limit);

// VariablePair: the first cell of each array that both have.
GArray *variable_pairs_list_arrays(const Comparison *comparison, Machine *const machines[2]);

// The other side's cell with the same subscripts, or NO_CELL.
gint32 variable_pairs_match_cell(Machine *const machines[2], VariablePair arrays, Side side, gint32 cell);

// For a run that the user has set no limit to. Only heavy work, such as drawing, comes near it.
enum {
    LOCKSTEP_COST_LIMIT = 150 * 1000 * 1000
};

typedef enum {
    DIVERGENCE_NONE,
    DIVERGENCE_PATH,
    DIVERGENCE_STATE,
    DIVERGENCE_OUTPUT, // nothing differed before something that was printed or drawn
} DivergenceKind;

// Where they first stopped doing the same.
typedef struct {
    DivergenceKind kind;
    guint64 step;
    StatementId statements[2];
    StatementId next[2]; // where each went on, or NO_STATEMENT if its run was over
    char *values[2];     // the variable that differs, or those that the statement reads; may be empty
} Divergence;

// The first difference that a player would see.
typedef struct {
    DifferenceKind kind;
    guint64 step;
    StatementId statements[2];
} VisibleDifference;

typedef struct {
    StatementId last;             // that it ran
    bool has_jumped;              // from there
    StatementId output_statement; // the one that made the output which the other has not matched
    Hardware *settled;            // as it was when the two last looked alike
    bool has_drawn;               // since then
    GArray *variables;            // VariableId + 1, by slot; 0 until it has been looked up
    GString *paper;               // the last pages that a teletype has printed
    size_t printed;               // how much of the hardware's transcript is on it
} LockstepSide;

typedef struct {
    Comparison *comparison;
    Machine *machines[2];
    guint64 steps;
    guint64 cost; // of running and comparing so far, as in cost.h
    Divergence divergence;
    VisibleDifference visible_difference;

    LockstepSide sides[2];
    bool moved[2]; // in the last step
    OutputDiff diff;
    GArray *writes; // that have not been compared yet
} Lockstep;

// With the script's seed and keys. The answers are the caller's to give.
Lockstep *lockstep_new(Comparison *comparison, const Witness *script);
Lockstep *lockstep_copy(const Lockstep *lockstep);
void lockstep_free(Lockstep *lockstep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lockstep, lockstep_free)

// False, and nothing happens, if neither machine is ready.
bool lockstep_step(Lockstep *lockstep);

// For cost_run_statement(), as that side is now.
const guint *lockstep_costs(const Lockstep *lockstep, Side side);

// Whether neither is ready, and one of them has this status.
bool lockstep_awaits(const Lockstep *lockstep, MachineStatus status);

// A lockstep that can go back as well as forward: it records the input, and replays from snapshots.
//
// Going forward from the past repeats the input that was given then. New input forgets that future.

typedef struct LockstepHistory LockstepHistory;

// The script's answers are given as they are asked for, until the host gives some input of its own.
LockstepHistory *lockstep_history_new(Comparison *comparison, const Witness *script);
void lockstep_history_free(LockstepHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LockstepHistory, lockstep_history_free)

// Good until the history next changes.
const Lockstep *lockstep_history_now(const LockstepHistory *history);

// All the input so far, as a script for one side. A key that was held down is pressed only once in it.
Witness *lockstep_history_script(const LockstepHistory *history, Side side);

// Whether there is no future to repeat.
bool lockstep_history_is_live(const LockstepHistory *history);

// One step. False if the machines are over, or wait for input that has not been given.
bool lockstep_history_advance(LockstepHistory *history);

// To a step at or before an earlier one. In a long run the rest of the way is long too, so the caller
// advances over it at its own pace.
void lockstep_history_rewind(LockstepHistory *history, guint64 goal);

// Both machines get each of these.
void lockstep_history_answer(LockstepHistory *history, Text answer);
void lockstep_history_press_key(LockstepHistory *history, Key key);
void lockstep_history_release_key(LockstepHistory *history);
