// How the strings of DRAW and PLAY reach the program's variables.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "base/errors.h"
#include "interp/devices/optional.h"

typedef struct {
    // If set, `bytes` are the three of a VARPTR$: the type's size, then the address, low byte first.
    // Otherwise they are a name as written before its semicolon, such as `N` or `A%(I,2)`, in upper case and
    // without blanks.
    bool is_pointer;
    const char *bytes;
    size_t length;
} MacroVariable;

typedef struct {
    char bytes[255];
    size_t length;
} MacroString;

// A variable of the other type is ERR_TYPE_MISMATCH. Any error ends the statement.
typedef struct {
    BasicError (*read_number)(void *context, MacroVariable variable, double *number);
    BasicError (*read_string)(void *context, MacroVariable variable, MacroString *string);
    void *context;
} MacroHost;

// Reads the macro languages of DRAW and PLAY, which share their numbers, variables and X command.
//
// Blanks mean nothing and case is folded. A command never runs on from an included string into the one that
// included it. The first error sticks: from then on the reader is at its end, so a command can read all its
// arguments and check once.

// Past either, X is ERR_OUT_OF_MEMORY, as it is when the original's stack runs out.
enum {
    MACRO_MAX_DEPTH = 32,
    MACRO_MAX_INCLUDED_BYTES = 1 << 16, // in one statement
};

enum {
    MACRO_END = -1
};

typedef struct {
    MacroString string;
    size_t position;
} MacroFrame;

typedef struct {
    const MacroHost *host;
    MacroFrame frames[MACRO_MAX_DEPTH];
    int depth; // the index of the frame being read
    size_t included_bytes;
    BasicError error;
} MacroReader;

void macro_open(MacroReader *reader, const char *bytes, size_t length, const MacroHost *host);
void macro_fail(MacroReader *reader, BasicError error);

// Fails with ERR_ILLEGAL_FUNCTION_CALL unless `condition` holds. True if there has been no error at all.
bool macro_require(MacroReader *reader, bool condition);

// The first letter of the next command, after at most one semicolon, or MACRO_END. It obeys X itself.
int macro_next_command(MacroReader *reader);

// These stay within the current string.
int macro_peek(MacroReader *reader);
int macro_take(MacroReader *reader);
bool macro_accept(MacroReader *reader, char wanted);

// Whether not even a blank is left of it.
bool macro_is_used_up(MacroReader *reader);

// What follows X, and what follows `=`.
void macro_include(MacroReader *reader);
double macro_variable(MacroReader *reader);

// digits
OptionalInt macro_digits(MacroReader *reader);

// [+ | -] (digits | = variable)
OptionalInt macro_optional_number(MacroReader *reader);

// The same, required and in a range. After an error it gives `low`.
int macro_number(MacroReader *reader, int low, int high);
