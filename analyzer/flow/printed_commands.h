// Commands that a program gives its DOS by printing them after a control code, as in PRINT D$;"RUN GAME".
// For a dialect that has a `command_code`.
#pragma once

#include "analyzer/flow/variables.h"

typedef enum {
    LEAD_NONE,         // the statement is no command
    LEAD_CODE,         // which counts only at the start of a line...
    LEAD_RETURN_FIRST, // ...and so this always does
    LEAD_EMPTY,        // a variable that is never anything but empty stands where the code should
} CommandLead;

typedef enum {
    PRINTED_OTHER,
    PRINTED_ENDS_RUN,
    PRINTED_LOADS_MEMORY,
    PRINTED_RUNS_CODE,
    PRINTED_READS_FILE,
    PRINTED_SETS_PREFIX, // these two are ProDOS's, which takes a command from the start of any PRINT
    PRINTED_RUNS_ANY,
} CommandEffect;

typedef struct {
    CommandLead lead;
    CommandEffect effect;
    const Expr *code; // the item that holds the control code, or should
} PrintedCommand;

PrintedCommand printed_command(const Variables *variables, const Stmt *statement);

static inline bool printed_command_may_end_run(PrintedCommand command) {
    return command.lead && (command.effect == PRINTED_ENDS_RUN || command.effect == PRINTED_RUNS_CODE ||
                            command.effect == PRINTED_RUNS_ANY);
}

// The first statement with that effect, or NO_STATEMENT.
StatementId find_printed_command(const Variables *variables, CommandEffect effect);

// Whether the command before an INPUT or a GET, in the text and not far off, turns it to a file.
bool input_comes_from_file(const Variables *variables, StatementId id);
