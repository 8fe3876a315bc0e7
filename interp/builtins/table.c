#include "interp/builtins/call.h"

BasicError run_unsupported(Call *call) {
    static const char *const descriptions[] = {
#define X(name, word, description) [UNSUPPORTED_##name] = (description),
        UNSUPPORTED_CAUSES(X)
#undef X
    };
    call->machine->failure.unsupported = call->site->detail;
    return call_fail(call, ERR_ADVANCED_FEATURE, "typein does not support %s",
                     descriptions[call->site->detail]);
}

#define BECAUSE(cause) run_unsupported, .detail = UNSUPPORTED_##cause

static const Builtin unsupported_builtins[] = {
    {FUNCTION(USR) = BECAUSE(MACHINE_CODE)},
    {COMMAND(CALL) = BECAUSE(MACHINE_CODE)},
    {COMMAND(EXEC) = BECAUSE(MACHINE_CODE)},

    {COMMAND(CLOAD) = BECAUSE(CASSETTE)},
    {COMMAND(CSAVE) = BECAUSE(CASSETTE)},
    {COMMAND(SKIPF) = BECAUSE(CASSETTE)},
    {COMMAND(EDITING) = BECAUSE(EDITING)},
    {COMMAND(SHELL) = BECAUSE(SYSTEM)},
    {COMMAND(TERM) = BECAUSE(SYSTEM)},
    {0},
};

static const Builtin *find(Function function, Command command) {
    static const Builtin *const tables[] = {
        string_builtins,   numeric_builtins,     screen_builtins,  system_builtins,      key_builtins,
        graphics_builtins, sound_builtins,       storage_builtins, print_builtins,       clock_builtins,
        error_builtins,    environment_builtins, event_builtins,   file_builtins,        folder_builtins,
        image_builtins,    program_builtins,     record_builtins,  unsupported_builtins,
    };
    static const Builtin all_the_rest = {.routine = BECAUSE(SYSTEM)};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const Builtin *row = tables[i]; row->routine; row++) {
            if (row->function == function && row->command == command)
                return row;
        }
    }
    return &all_the_rest;
}

const Builtin *builtin_for_function(Function function) {
    return find(function, COMMAND_NONE);
}

const Builtin *builtin_for_command(Command command) {
    return find(FUNCTION_NONE, command);
}
