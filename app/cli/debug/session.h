// One `typein debug`: the debugger, and the state of its command line.
//
// Replies go to stdout, in turn with the program's own output. Only errors in what was typed go to stderr.
#pragma once

#include "analyzer/views/user_names.h"
#include "app/cli/run/session.h"
#include "app/cli/run/terminal.h"
#include "app/common/run_words.h"
#include "interp/debug/breakpoints.h"

typedef struct {
    Debugger *debugger;
    Debugger *previous;   // the run that `replay` replaced, or NULL
    char *path;           // of the listing or the saved run
    const char *library;  // its text, or NULL
    const char *encoding; // of --encoding, or NULL
    RunSession *run;      // the options, the file of answers, and what is kept for the end
    GHashTable *own_runs; // a set of the files that this run was opened from or saved to

    LineEditor *command_editor, *answer_editor; // NULL off a terminal
    GPtrArray *displays;                        // the expressions that each stop shows
    char *repeatable;                           // the command that an empty line gives again, or NULL
    guint next_listed; // the index of the line that `list` goes on with; 0 after a stop
    bool is_repaired;  // the user has made a change since the last motion
    bool is_in_code;   // the last stop was in machine code
    bool is_over;

    // The listing's annotations, as they fit `annotated`; any may be NULL. See debug_session_follow_notes().
    Notes *notes;
    UserNames *names;
    Program *annotated;

    // Edits
    Listing *opened, *written; // the texts that `write` may replace; `written` may be NULL
    Listing *pending_edit;     // that waits for `apply`, or NULL
    Program *edited;           // what the last edit made of the listing, or NULL
    bool has_unwritten_edits;

    // The program's output
    guint64 printed;        // how much of the transcript has been dealt with
    GString *open_line;     // what stands on stdout after its last line end
    Hardware *shown_screen; // as it was last printed, or NULL
} DebugSession;

static inline const Machine *debug_session_machine(const DebugSession *session) {
    return debugger_machine(session->debugger);
}

static inline Location debug_session_location(const DebugSession *session) {
    return machine_location(debug_session_machine(session));
}

static inline bool debug_session_has_terminal(const DebugSession *session) {
    return session->command_editor != NULL;
}

// Whether the program's output is shown as its screen instead of as a transcript.
bool debug_session_shows_screens(const DebugSession *session);

// The next line of stdin, or NULL at its end and for Ctrl-C. `editor` is NULL off a terminal.
char *debug_session_read(LineEditor *editor, const char *prompt);

// Each prints one line, in which control characters are made harmless. An error returns false.
void say(const char *format, ...) G_GNUC_PRINTF(1, 2);
bool print_error(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Of an error in what was typed.
bool print_error_in(const char *typed, const GError *error);

// commands.c

void debug_session_execute(DebugSession *session, const char *line);

// The commands' names, ending with NULL.
extern const char *const debug_command_words[];

// motion.c

// For a motion that shows nothing on its way: a search or a seek.
void run_search(DebugSession *session);

// changes.c

// After a change by hand. `furthest` is the furthest step from before it.
void note_change(DebugSession *session, guint64 furthest);

// editing.c

void edit_line(DebugSession *session, const char *line);

// Makes the edits again that a change has forgotten along with their steps.
void keep_forgotten_edits(DebugSession *session);

// debug.c

// Forgets the run. `listing` may be NULL. The new run starts from the files as they now are, unless changes
// are discarded.
void restart(DebugSession *session, Listing *listing, guint32 seed);

// Reads the annotations, or moves them over to an edited listing.
void debug_session_follow_notes(DebugSession *session);

// Each is NULL if there is none, as in a program that the listing has loaded.
const char *debug_session_comment(const DebugSession *session, const Program *program, LineNumber line);
const char *debug_session_name(const DebugSession *session, const NamedVariable *variable);

// output.c

// What the program has printed since `printed`.
void output_print(DebugSession *session);
void output_skip(DebugSession *session);
void output_end_line(DebugSession *session);

// Unless it has not changed since the last time.
void output_print_screen(DebugSession *session);

// Makes `open_line` the transcript's last line, and prints it if it is not there already.
void output_reopen_line(DebugSession *session);

void stop_print(DebugSession *session);
void stop_print_place(DebugSession *session, const char *lead);

// "line 30:1", or "the instruction at $C003, in line 30:1".
char *stop_writer_name(const Stop *stop);

// ", from 0 to 1", or nothing where a change has no values.
char *stop_values_clause(const Stop *stop);

// memory.c

// The next instruction, and the registers.
void instruction_print(const DebugSession *session);

// values.c

void displays_print(DebugSession *session);

// Says so if the run does not fit in the size that was chosen.
void note_if_too_large(const DebugSession *session);

// Says so if a target is a scalar that the program lacks, which is mostly a typing mistake.
void note_if_unused(const DebugSession *session, const WatchTarget *watched);
