// Checking a port, in any language, against the listing that it was made from: `typein compare --command`.
//
// The port is a command that reads answers on its standard input and RND's values from the file that
// TYPEIN_RANDOM names. It is run once for each recorded game, and only what it prints is judged.
#pragma once

#include "analyzer/search/games.h"
#include "app/cli/run/session.h"

// port_match.c: what a port has to print

// A game's transcript as UTF-8, with or without the answers that the machine echoed.
GString *game_transcript(const Game *game, const Dialect *dialect, bool has_echo);

typedef struct Expectation Expectation;

// Blanks at the ends of rows never count. If it `is_loose`, neither do other blanks, line ends or case.
Expectation *expectation_new(const Game *game, const Dialect *dialect, bool is_loose);
void expectation_free(Expectation *expectation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expectation, expectation_free)

typedef enum {
    MATCH_SO_FAR, // but the port has more to print, or has yet to end
    MATCH_WHOLE,
    MATCH_DIFFERS,
} MatchState;

// With or without echo, whichever fits for longer.
MatchState expectation_match(const Expectation *expectation, const GString *printed, bool has_ended);

// The texts are safe to print.
typedef struct {
    StatementId statement; // that printed the original's part, or at which the original ended
    guint row, column;     // in the original's output, from 1
    char *before;          // the last rows that both printed
    char *rows[2];         // the original's and the port's; NULL if its output has ended
} Mismatch;

Mismatch expectation_locate(const Expectation *expectation, const GString *printed);
void mismatch_clear(Mismatch *mismatch);

// port_process.c: running the command

typedef struct PortCommand PortCommand;

// Splits the command as a shell would. If it can't, it says why and returns NULL.
PortCommand *port_command_new(const char *text, double seconds);
void port_command_free(PortCommand *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PortCommand, port_command_free)

typedef struct {
    GString *printed;
    MatchState match; // MATCH_SO_FAR if its time ran out
    char *errors;     // the last rows of its standard error, safe to print
} PortRun;

// Ends the port, and whatever it has started, as soon as the match is decided. If it can't be run, or at
// Ctrl-C, this says why and returns false.
bool port_command_run(PortCommand *command, const Game *game, const Expectation *expectation, PortRun *run);
void port_run_clear(PortRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PortRun, port_run_clear)

// One a line, as a port reads them.
char *game_answers(const Game *game);

// port_tests.c: the games as a test suite. Each says why if it returns false.

bool port_tests_check_folder(const char *folder);
bool port_tests_write(const char *folder, const GameSet *games, const Program *program);

// Adds the counts of branches, and the lines whose branches were missed.
void game_set_describe_coverage(const GameSet *games, JsonObject *object);

// port.c

typedef struct {
    char *command, *tests; // either may be NULL
    gboolean is_loose;
    double seconds;
    int game_limit;
    bool is_json, names_dialect;
    guint64 budget;
} PortOptions;

enum {
    PORT_DEFAULT_GAMES = 200,
    PORT_DEFAULT_SECONDS = 10,
};

// If it `is_given`, plays the one game of those options; otherwise searches. Returns the exit status.
int port_check(const char *path, LoadOptions load, const PortOptions *options, RunOptions *run,
               bool is_given);
