// The command that replays a witness, which the text and the JSON both give.
#include "app/cli/compare/report.h"

char *report_replay_command(const Report *report) {
    Program *const *programs = report->comparison->programs;
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    FOR_EACH_SIDE(side) {
        if (report->names_dialects && (side == LEFT || programs[LEFT]->dialect != programs[RIGHT]->dialect)) {
            g_ptr_array_add(words, side == LEFT ? "--dialect" : "--right-dialect");
            g_ptr_array_add(words, (char *)programs[side]->dialect->name);
        }
    }
    if (report->disk) {
        g_ptr_array_add(words, "--disk");
        g_ptr_array_add(words, (char *)report->disk);
    }
    if (report->paths[LEFT][0] == '-' || report->paths[RIGHT][0] == '-')
        g_ptr_array_add(words, "--");
    FOR_EACH_SIDE(side) {
        g_ptr_array_add(words, (char *)report->paths[side]);
    }
    g_ptr_array_add(words, NULL);
    g_autofree char *command =
        witness_command(report->search->difference, "compare --run", (const char **)words->pdata);
    return command_printable(command);
}
