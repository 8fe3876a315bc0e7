// The inside of a machine, for the machine's own files and the built-ins.
//
// Whatever a run can change is here, and machine.c copies and compares it: a new member goes into both.
#pragma once

#include "interp/compiler/code.h"
#include "interp/devices/transcript.h"
#include "interp/machine/channels.h"
#include "interp/machine/events.h"
#include "interp/machine/keyboard.h"
#include "interp/machine/stack.h"
#include "interp/maths/random.h"
#include "interp/memory/memory.h"

// Not an error: the routine has moved or stopped the machine, so the next instruction is not the one to run.
#define ERR_DIVERTED ((BasicError)0x100)

#define TRY(attempt)                                                                                         \
    do {                                                                                                     \
        BasicError failed = (attempt);                                                                       \
        if (failed)                                                                                          \
            return failed;                                                                                   \
    } while (0)

enum {
    FUNCTION_DEPTH_LIMIT = 32,
    FUNCTION_CALL_LIMIT = 10000, // in one statement: functions that call others twice take exponential time
    ENVIRONMENT_SIZE = 256,
    MICROSECONDS_PER_TICK = 54925, // of the PC's clock
};

// The FN calls in progress. There are none between statements.
typedef struct {
    const Instruction *callers[FUNCTION_DEPTH_LIMIT];
    guint depth;
    guint made;      // so far...
    guint64 in_step; // ...in this step
} FunctionCalls;

typedef struct {
    bool is_fresh; // given, and not yet begun on
    guint length, position;
    char bytes[STRING_LIMIT];
} Answer;

// What INPUT$ has so far.
typedef struct {
    guint length;
    char bytes[STRING_LIMIT];
} GatheredKeys;

// ON ERROR.
typedef struct {
    StatementId handler; // or NO_STATEMENT
    StatementId culprit; // NO_STATEMENT outside the handler
    BasicError error;    // ERR
    LineNumber line;     // ERL
} ErrorTrap;

typedef struct {
    Transcript paper;
    int column, width;
} Printer;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the members are grouped by topic
struct Machine {
    Workspace workspace;
    Stack stack;
    const Dialect *dialect;
    guint32 seed;

    Code *code;       // one of...
    GPtrArray *cache; // ...the Code for recent programs and type tables
    TypeTable types;

    MachineStatus status;
    StatementId statement;
    const Instruction *resume; // inside `statement`, or NULL at its start
    StatementId continuation;  // of MACHINE_STOPPED
    FunctionCalls calls;
    guint64 steps;
    gint64 clock;
    gint64 calendar; // what the date and time were when the clock read 0, in microseconds from 1980
    ErrorTrap trap;
    Events events;
    Failure failure;
    bool is_tracing; // TRON

    DataPointer data;
    Random random;
    Answer answer;
    GatheredKeys gathered;
    guint format_position; // of PRINT USING

    Console *console;
    Sound *sound;
    Keyboard keyboard;
    Printer printer;
    Memory memory;
    char environment[ENVIRONMENT_SIZE]; // strings of NAME=value, and then zeros
    Disk disk;
    DiskUse disk_use;
    Channels channels;

    // Only while it runs
    const Observer *observer;
    bool has_guest; // `statement` is then the guest's
};

static inline Program *machine_program(const Machine *machine) {
    return machine->code->program;
}

static inline LineNumber machine_line(const Machine *machine) {
    return location_line(machine_location(machine));
}

// In microseconds.
static inline gint64 machine_time_of_day(const Machine *machine) {
    return (machine->calendar + machine->clock) % G_TIME_SPAN_DAY;
}

// CLEAR, which RUN does too.
void machine_clear(Machine *machine);

// Changes to the Code for `machine->types`. Only between statements.
void machine_select_code(Machine *machine);

// Changes to another program, whose statement `machine->statement` already names. Only between statements,
// and after machine_clear().
void machine_swap_program(Machine *machine, Program *program);

// Counts statements and their work.
static inline void machine_advance(Machine *machine, Mark used) {
    machine->steps += used >> MARK_STEP_SHIFT;
    machine->clock += (gint64)(guint32)used * machine->dialect->habits->work_microseconds;
}

// Counts the statement of `instruction` as done, and makes `next` the one to run.
static inline void machine_finish_statement(Machine *machine, const Instruction *instruction,
                                            StatementId next) {
    machine_advance(machine, ((Mark)1 << MARK_STEP_SHIFT) + instruction->work);
    machine->statement = next;
    machine->resume = NULL;
    machine->calls.depth = 0;
}

// Whether every access to a variable has to be noted, which rules out shortcuts.
static inline bool machine_notes_accesses(const Machine *machine) {
    return machine->memory.alias_count > 0 || (machine->observer && machine->observer->accessed);
}

void machine_note_access(Machine *machine, ValuePlace place, AccessKind access);
void machine_note_touch(const Machine *machine, ScreenTouch touch);

// Both note the access. The place is held, and the value has its type.
Value machine_fetch(Machine *machine, ValuePlace place);
void machine_store(Machine *machine, ValuePlace place, Value value);

// Runs routines, without shortcuts, from `*instruction` to the end of its statement or to the first that
// returns anything. It leaves `*instruction` at the last that ran.
BasicError machine_run_routines(Machine *machine, const Instruction **instruction);

// Text on the screen, and the time that it takes.
void machine_write(Machine *machine, Text text);
void machine_write_line(Machine *machine, Text text);
void machine_finish_line(Machine *machine);
