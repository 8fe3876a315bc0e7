// The input that repeats a run, and cutting it down to the moves that matter.
#pragma once

#include <json-glib/json-glib.h>

#include "interp/run/run.h"

// A script for a run, as a command line can give it: the seed, the keys and the answers.
typedef struct {
    guint32 seed;
    GArray *keys;       // Key; after the last, every poll finds nothing
    GPtrArray *answers; // strings; a search gives only printable ASCII, which every machine reads alike
} Witness;

Witness *witness_new(guint32 seed);
Witness *witness_copy(const Witness *witness);
void witness_free(Witness *witness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Witness, witness_free)

// A machine with the seed and the keys. The answers are the caller's to give.
Machine *witness_start(const Witness *witness, Program *program, DiskSource *disk);

// {"seed": 0, "keys": "", "input": ["*", "*"]}
JsonNode *witness_to_json(const Witness *witness);

// A line for a POSIX shell that replays it: `printf '%s\n' 3 YES | typein run --seed 0 game.bas`. `command`
// is "run", say, and `operands` ends with NULL. They are quoted but not otherwise made safe to print.
char *witness_command(const Witness *witness, const char *command, const char *const *operands);

// What a shorter witness must still show.
typedef struct {
    // If the candidate shows it, returns the part of it that the run took. Otherwise NULL.
    Witness *(*attempt)(const Witness *candidate, void *context);
    bool (*has_budget)(const void *context);
    void *context;
} WitnessTest;

// Takes a witness that passes the test, and returns one with fewer and plainer moves that does too.
Witness *witness_shorten(Witness *witness, WitnessTest test);
