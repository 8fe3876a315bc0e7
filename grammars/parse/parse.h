// From a file or a listing to a Program.
#pragma once

#include "grammars/ast/program.h"

// Never fails: what can't be parsed becomes STMT_INVALID. With a NULL `dialect` the listing is read as the
// one that it fits best, and as the oldest of those that fit equally well.
Program *program_parse(Listing *listing, const Dialect *dialect);

// The same for program text in memory.
Program *program_parse_text(const char *text, const Dialect *dialect);

typedef struct {
    const Dialect *dialect; // NULL to detect it
    const char *encoding; // of a text file saved by a modern editor; NULL if it holds the machine's own bytes
} LoadOptions;

// `path` may be "-" for standard input. Error messages name the cause but not the file.
Program *program_load(const char *path, LoadOptions options, GError **error);
