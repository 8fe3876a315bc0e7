// The routines that instructions call, which are the meaning of the language.
//
// The compiler names those below. A built-in function or command is found in a table instead, so adding one
// is a routine and a row in the file for its topic. What has no row stops the run as unsupported.
#pragma once

#include "interp/devices/macro.h"
#include "interp/state/state.h"

struct Builtin {
    Function function; // one of these two; a row with neither ends its table
    Command command;
    Routine *routine;
    Opcode opcode;
    guint work; // beyond that of any call
    guint32 detail;
    bool reads_own_arguments; // so only the first is compiled
};

// The parts of PRINT and INPUT, as print.c and input.c have them, for hardware that does them its own way.
struct Console {
    Routine *select_file, *release_file; // round a statement that names a file; the second may be NULL
    Routine *print_value, *print_tab, *print_spaces, *print_comma, *print_newline;
    Routine *input_prompt, *input_item, *file_item, *input_finish;
    Routine *get_item;               // needed with COMMAND_GET_CHARACTER
    void (*trace)(Machine *machine); // before each statement after TRON; may be NULL
};

// For hardware that traps and reports errors its own way.
struct ErrorHandling {
    Routine *on_error, *resume;
    // The statement that handles the error, or NO_STATEMENT. It may turn the error into another.
    StatementId (*trap)(Machine *machine, BasicError *error, LineNumber line);
    void (*report)(Machine *machine, BasicError error, LineNumber line);
};

#define FUNCTION(name) .function = FUNCTION_##name, .routine
#define COMMAND(name) .command = COMMAND_##name, .routine

// One of `function` and `command` is none.
const Builtin *builtin_find(const HardwareClass *hardware, Function function, Command command);

extern const Builtin clock_builtins[], error_builtins[], event_builtins[], key_builtins[], numeric_builtins[],
    print_builtins[], storage_builtins[], string_builtins[], system_builtins[];

// operators.c
Routine run_nothing, run_move, run_arithmetic, run_power, run_integer_division, run_compare, run_logic,
    run_negate, run_not, run_join, run_drop_guard, run_compared;

// numeric.c
Routine run_random;

// string_space.c. An assignment's detail says what its value is.
typedef enum {
    STRING_TEMPORARY, // which has its room already
    STRING_LITERAL,
    STRING_VARIABLE,
    STRING_FETCHED, // by READ or INPUT
} StringSource;
Routine run_reserve_string, run_assign_string;

// operators.c. The detail is where a false test goes.
Routine run_if, run_if_related;

// flow.c. Where there is one target, it is the detail.
Routine run_goto, run_gosub, run_on, run_return, run_restart, run_end, run_stop, run_past_end;

// ERR_UNDEFINED_LINE if there is no such line.
BasicError check_target(Call *call, const Target *target);
BasicError push_frame(Call *call, Frame frame);

// loops.c. NEXT's detail is the FrameKey that it looks for.
Routine run_for, run_next, run_while, run_wend;

// functions.c. The detail is the function's slot.
Routine run_define_function, run_call_function, run_return_from_function;

// errors.c. A failure's detail is its BasicError.
Routine run_failure, run_type_mismatch, run_on_error, run_resume;

// events.c
Routine run_on_event, run_switch_event;

// KEY 15 to KEY 20.
BasicError define_trapped_key(Call *call, int number, Text text);

// call.c. The detail is the Unsupported cause.
Routine run_unsupported;

// storage.c. The arguments start with an array and its subscripts; for a whole, the detail is the slot.
Routine run_load_element, run_store_element, run_place_element, run_place_whole, run_dim, run_deftype,
    run_clear;

// Makes room for a scalar or a function, unless it has some. The detail is its SYMBOL_PRESENCE.
Routine run_allocate;

// Fails for a scalar that has never been assigned, where that matters. Asking `creates` it, or does not.
BasicError check_presence(Call *call, ValuePlace place, bool creates);

// print.c and using.c. A value's detail is its position among the items.
Routine run_print_value, run_write_value, run_write_comma, run_print_at, run_print_tab, run_print_spaces,
    run_print_comma, run_print_newline, run_start_format, run_seek_field, run_print_formatted,
    run_finish_format;

// Writes where the statement prints: on the screen, the printer or a file. A failure goes to `call->error`.
void print_text(Call *call, Text text);

// input.c and data.c. An item's detail is its position among the targets.
Routine run_input_prompt, run_input_item, run_input_line, run_input_finish, run_read, run_restore,
    run_randomize;

// The next item of the machine's Answer, with convert_item()'s errors.
BasicError answer_take_item(Machine *machine, ValueType type, Value *value);

// What GET makes of a character, or of 0 for none.
BasicError give_character(Call *call, guint8 character);

// An item of DATA or of an answer, as a value of `type`. ERR_SYNTAX if it is no number where one is needed.
BasicError convert_item(const Dialect *dialect, DataItem item, ValueType type, Value *value);

// files/. The detail of run_select_file is the FileMode that the statement needs.
extern const Builtin file_builtins[], folder_builtins[], cassette_builtins[], program_builtins[],
    record_builtins[];
Routine run_select_file, run_file_item, run_file_line;

// keys.c. The next key, or KEY_NONE.
Key machine_next_key(Machine *machine);

// macros.c
MacroHost macro_host(Call *call);
