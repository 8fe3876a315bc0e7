// A BASIC machine running one program.
//
// A machine is a value. It has no globals, does no I/O and reads no clock, so a run is a pure function of the
// program, the seed and the inputs, with the step at which each was given. It can be copied and compared
// between any two statements and while it waits. Copies may run on different threads.
//
// inspect.h looks inside a stopped machine, and interp/run/run.h makes and runs one.
#pragma once

#include "grammars/ast/program.h"
#include "interp/devices/sound.h"
#include "interp/state/hardware.h"

Machine *machine_copy(const Machine *machine);
void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)

// The most memory that a copy keeps alive, near enough. The program and its code are not counted.
size_t machine_size(const Machine *machine);

// Whether two machines of one Program are in the same state. Output that waits to be taken is not compared.
bool machine_equal(const Machine *left, const Machine *right);

// Running

typedef enum {
    MACHINE_READY,        // at the start of a statement, or given what it waited for
    MACHINE_PAUSED,       // by the observer; machine_run() returns it, and the machine is READY
    MACHINE_WANTS_ANSWER, // see machine_answer()
    MACHINE_WANTS_KEY,
    MACHINE_ENDED,
    MACHINE_STOPPED, // by STOP or machine_break(); see machine_continue()
    MACHINE_FAILED,  // see machine_failure()
} MachineStatus;

typedef enum {
    ACCESS_READ,
    ACCESS_WRITE,
} AccessKind;

// A place on the screen that a statement started from, in the pixels of hardware_render().
typedef struct {
    bool is_seed; // of PAINT; otherwise a probe by POINT...
    int x, y;
    int colour; // ...which gave this
} ScreenTouch;

// All that a debugger or a profiler adds to a run. Any member may be NULL.
typedef struct {
    // Called once each time the machine comes to a statement, so not for the one that a run starts at. It may
    // inspect and evaluate. Returning true pauses the run.
    bool (*arrived)(void *context, Machine *machine, StatementId statement);

    // Called before a variable is read and after it is written. CLEAR and RUN report no writes.
    void (*accessed)(void *context, const Machine *machine, ValuePlace place, AccessKind access);
    void (*touched)(void *context, ScreenTouch touch);

    // The same as `arrived`, for each instruction of machine code; see processor.h.
    bool (*executing)(void *context, Machine *machine);

    // Called after each byte that POKE, machine code or the loading of a file writes.
    void (*poked)(void *context, const Machine *machine, guint16 address, guint8 byte);
    void *context;
    guint64 *counts;    // by statement of the first program; each goes up as its statement starts
    GArray *random_log; // gains each value that RND returns, as a double
} Observer;

MachineStatus machine_status(const Machine *machine);

// Where it is

// The statement that is next, or the one that waits, ended, stopped or failed. It is `statement_count` once
// the program has run off its end.
typedef struct {
    Program *program;
    StatementId statement;
} Location;

Location machine_location(const Machine *machine);

// The end of a program counts as its last line, and an empty program has only line 0.
LineNumber location_line(Location location);

guint64 machine_steps(const Machine *machine);

// Virtual microseconds since the start: about what the original would have taken.
gint64 machine_clock(const Machine *machine);

// Failures

// X(name, a word for reports, what is missing)
#define UNSUPPORTED_CAUSES(X)                                                                                \
    X(MACHINE_CODE, "machine-code", "machine code")                                                          \
    X(FILES, "files", "files without a disk")                                                                \
    X(CHAIN, "chain", "a change of program here")                                                            \
    X(CASSETTE, "cassette", "the cassette recorder")                                                         \
    X(DRIVE, "drive", "this command of the disk drive")                                                      \
    X(EDITING, "editing", "listing or editing a program from inside it")                                     \
    X(SYSTEM, "system", "running other software")

typedef enum {
    UNSUPPORTED_NONE,
#define X(name, word, description) UNSUPPORTED_##name,
    UNSUPPORTED_CAUSES(X)
#undef X
} Unsupported;

const char *unsupported_word(Unsupported cause);

// The texts are UTF-8 that is safe to print.
typedef struct {
    BasicError error; // ERR_NONE if the original could have done it but we can't
    Unsupported unsupported;
    LineNumber line;   // that the machine's own message names; for a bad DATA item, the DATA's
    Span span;         // the culprit, in the text of the program that failed
    char *explanation; // "A(11,71): the second subscript is past 70, set by DIM on line 10"
    char *values;      // of the statement's variables, "X = 11, Y = 71"; may be empty
    bool omits_line;   // from the machine's own message
} Failure;

void failure_clear(Failure *failure);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Failure, failure_clear)

// NULL unless the status is MACHINE_FAILED.
const Failure *machine_failure(const Machine *machine);

// Input

// Types a line and RETURN at a machine that wants an answer, which echoes them. Control characters and bytes
// past STRING_LIMIT are dropped.
void machine_answer(Machine *machine, Text line);

// Adds to the script of keys. INKEY$ takes one, and a PEEK of the keyboard sees one as held until its
// statement ends. KEY_NONE is a poll that finds nothing.
void machine_script_key(Machine *machine, Key key);

// How many keys of the script are still to be taken, and how many polls have found it used up. A script with
// a KEY_NONE for each of those polls gives the same run.
guint machine_keys_left(const Machine *machine);
guint64 machine_keys_missed(const Machine *machine);

// A live keyboard: the key is typed ahead, and held until it is released or another is pressed.
void machine_press_key(Machine *machine, Key key);
void machine_release_key(Machine *machine);

// Takes back a key that was typed ahead, or gives KEY_NONE. The host edits an answer, so it starts with
// these.
Key machine_take_typed_key(Machine *machine);

// Time that passes outside the program, such as while a player thinks.
void machine_pass_time(Machine *machine, gint64 microseconds);

// The disk: see interp/disk/

typedef struct Disk Disk;
typedef struct DiskSource DiskSource;

typedef enum {
    DISK_FOR_EVERYTHING,
    DISK_FOR_DATA, // for a host that follows one Program: CHAIN and its kin stop, as UNSUPPORTED_CHAIN
} DiskUse;

// Before the run starts. Without a source, a machine stops as UNSUPPORTED_FILES when it first needs a disk.
void machine_insert_disk(Machine *machine, DiskSource *source, DiskUse use);

// With what the run has changed, for a host that writes it out.
const Disk *machine_disk(const Machine *machine);

// What END and leaving BASIC do.
void machine_close_files(Machine *machine);

// Output. The devices belong to the machine; a host only renders them and takes their logs.

Hardware *machine_hardware(const Machine *machine);
Sound *machine_sound(const Machine *machine);

// What LPRINT has printed since the last call.
GBytes *machine_take_printout(Machine *machine);
