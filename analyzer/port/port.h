// A listing that only prints and asks, as a Python program to start a port from.
//
// It prints what the listing prints, for as long as the machine would not stop with an error. Its arithmetic
// is Python's, unless `rounds_everywhere` is set. Text from the listing, its notes and its name only ever
// becomes a string, a comment or a checked identifier.
#pragma once

#include "analyzer/views/notes.h"

typedef struct {
    const char *name;   // of the listing's file
    const Notes *notes; // may be NULL
    bool rounds_everywhere;
} PortOptions;

// The program's text. Or NULL, and a sentence in `refusals` for each cause, which names its lines.
GString *port_to_python(const Program *program, PortOptions options, GPtrArray *refusals);
