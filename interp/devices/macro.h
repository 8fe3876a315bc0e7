// How the strings of DRAW and PLAY reach the program's variables.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "grammars/dialect/errors.h"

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
