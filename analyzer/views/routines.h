// A program's routines: the main program, each target of a GOSUB, and each trap's handler.
//
// BASIC has no bodies, only flow. A routine is what can run from its first statement without a further call,
// so two may share lines. A jump back into the main program ends a subroutine.
#pragma once

#include "analyzer/flow/graph.h"

typedef enum {
    ROUTINE_MAIN,
    ROUTINE_SUBROUTINE,
    ROUTINE_HANDLER,
} RoutineKind;

// Lines that follow each other, as indexes into the Program's.
typedef struct {
    guint first, last;
} LineRun;

// Arrays of VariableId, in order of first use in the program.
typedef struct {
    GArray *reads, *changes;
} Effects;

typedef struct {
    RoutineKind kind;
    StatementId entry;
    char *title;      // the remark on its first line or just above it, safe to print; or NULL
    GArray *callers;  // StatementId
    bool is_followed; // false once the budget is spent, which leaves the arrays below empty
    GArray *runs;     // LineRun, in order
    GArray *calls;    // guint, indexes of the routines that it calls or sets as handlers
    GArray *leaves;   // StatementId: where it goes back into the main program without RETURN
    Effects own;      // of its own statements, and of the FN functions that they use
    Effects further;  // what the subroutines that it calls add to those
} ProgramRoutine;

// An array of Routine: the main program, and then the others by line.
GArray *routines_of(const Graph *graph);

// The remark on this statement's line or just above it, safe to print; or NULL.
char *title_of_line(const Program *program, StatementId entry);

// "main", "subroutine" or "handler".
const char *routine_kind_name(RoutineKind kind);
