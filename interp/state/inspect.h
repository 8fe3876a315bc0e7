// Looks inside a machine that is not running.
#pragma once

#include "interp/state/machine.h"

// Variables

typedef struct {
    char *name; // as the program would now spell it; a string always has its $
    ValueType type;
    bool is_array;
    SlotId slot;
} NamedVariable;

// The NamedVariables that exist, by name: the scalars that the program mentions or that hold something, and
// the arrays that have been dimensioned or used.
GArray *machine_variables(const Machine *machine);

// What a Name of any program now means, or NO_SLOT if the machine has never met it.
SlotId machine_find_variable(const Machine *machine, const Name *name, bool is_array);

// NULL unless the slot is an array that exists.
const ArrayShape *machine_array_shape(const Machine *machine, SlotId slot);

// Of all its arrays together: a measure of what a copy of the machine costs.
guint64 machine_cell_count(const Machine *machine);

// A numeric array that exists, as it lies in the original's memory.
GBytes *machine_array_bytes(const Machine *machine, SlotId slot);

// False if the place is a whole array, or a cell that does not exist now.
bool machine_get(const Machine *machine, ValuePlace place, Value *value);

// Both give UTF-8 that is safe to print: A$ or B(2,3); 1.5 or "TEXT".
char *machine_describe_place(const Machine *machine, ValuePlace place);
char *machine_describe_value(const Machine *machine, Value value);

// The stack, which GOSUB and the loops share

typedef enum {
    FRAME_GOSUB,
    FRAME_FOR,
    FRAME_WHILE,
    FRAME_ERROR, // what an error that ONERR trapped has left; it hides every frame under it
} FrameKind;

// How the end of a loop finds its frame: by its own statement, or by the slot of the variable that it names.
typedef guint32 FrameKey;

typedef struct {
    FrameKind kind;
    StatementId opener;
    FrameKey key;
    guint8 event;    // not 0 for the GOSUB of an event trap, whose opener is the statement that it put off
    guint8 bytes;    // that a FRAME_ERROR takes
    bool is_integer; // this and the rest are for FRAME_FOR
    SlotId variable;
    double limit, step; // as FOR captured them
} Frame;

// Outermost first.
const Frame *machine_frames(const Machine *machine, guint *count);

// DATA

typedef struct {
    StatementId statement; // `statement_count` when no item is left
    guint item;
} DataPointer;

// The item that the next READ takes.
DataPointer machine_data_pointer(const Machine *machine);
