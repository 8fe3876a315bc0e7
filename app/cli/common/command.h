// What the commands of `typein` have in common.
#pragma once

#include "analyzer/lint/settings.h"
#include "analyzer/views/notes.h"
#include "base/json.h"
#include "base/text.h"
#include "grammars/families/families.h"

// Every command's status for bad usage or an unreadable file.
enum {
    STATUS_TROUBLE = 2
};

// X(name, what it does). Each is a function `int command_NAME(int argc, char **argv)`, where argv[0] is its
// name.
#define CLI_COMMANDS(X)                                                                                      \
    X(lint, "Find the bugs in listings")                                                                     \
    X(run, "Run a listing exactly as its machine did")                                                       \
    X(debug, "Step through a run, forwards and backwards")                                                   \
    X(files, "Show, export or delete the files that a listing has written")                                  \
    X(compare, "Compare a listing with its fix, in text and in behaviour")                                   \
    X(related, "Rank a collection by what it shares with a listing")                                         \
    X(lsp, "Serve findings, fixes and navigation to an editor")                                              \
    X(xref, "List where each variable, line and subroutine is used")                                         \
    X(graph, "Draw a listing's calls or flow, for Graphviz")                                                 \
    X(port, "Write a listing as a Python program")                                                           \
    X(renumber, "Renumber a listing and every reference in it")                                              \
    X(convert, "Convert between text, tokenised and cassette files, and check the size")                     \
    X(explain, "Explain a keyword or one of lint's rules")                                                   \
    X(list, "Print a listing as text, whatever its file format")

#define X(name, summary) int command_##name(int argc, char **argv);
CLI_COMMANDS(X)
#undef X

typedef struct {
    const char *operands; // "FILE", for the help text
    const char *summary;
    const GOptionEntry *options; // may be NULL
    LoadOptions *load;           // if not NULL, --dialect and --encoding are taken and stored here
} CommandSyntax;

// Takes the options out of `argv`, leaving the operands from argv[1]. On bad usage it says why and returns
// false.
bool command_parse(CommandSyntax syntax, int *argc, char ***argv);

// Prints "typein: " and the message on stderr, and returns STATUS_TROUBLE.
int command_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

// The same, for what is no failure.
#define command_note(...) ((void)command_fail(__VA_ARGS__))

// On one row of stdout.
void command_print_json(JsonObject *root);

// Loads a listing. If it can't, it names the file and the cause on stderr and returns NULL.
Program *command_load(const char *path, LoadOptions options);

// If they can't be read, which stops no command, it says why and returns NULL.
Notes *load_notes(const char *path, const Program *program);

// Says so on stderr if the listing's rows are wrapped or joined, and returns whether they are.
bool command_warn_of_breaks(const char *path, const Program *program);

// Sets the library of the listing at `path` in `settings`: the file `given`, or if that is NULL the one in
// the listing's settings. Or says why it can't.
bool command_find_library(const char *given, const char *path, Settings *settings);

#define LIBRARY_OPTION(name)                                                                                 \
    {                                                                                                        \
        "library", 0, 0, G_OPTION_ARG_FILENAME, name,                                                        \
            "Load this listing's lines first; default the one in .typein", "FILE"                            \
    }

// list.c: prints the listing as a terminal can safely show it.
void command_print_glyphs(const Program *program);
