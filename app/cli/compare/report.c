// What the text and the JSON both say.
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

GArray *report_unreached_lines(const Report *report, Side side) {
    const Program *program = report->comparison->programs[side];
    g_autoptr(GArray) changed = comparison_changed_statements(report->comparison, side);
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(LineNumber));
    for (guint i = 0; i < changed->len; i++) {
        StatementId id = g_array_index(changed, StatementId, i);
        LineNumber number = program_line_of(program, id)->number;
        StmtKind kind = program->statements[id].kind;
        if (!report->search->reached[side][id] && kind != STMT_DATA && kind != STMT_REMARK &&
            (lines->len == 0 || g_array_index(lines, LineNumber, lines->len - 1) != number))
            g_array_append_val(lines, number);
    }
    return lines;
}

guint report_count_reached(const Report *report, Side side) {
    guint count = 0;
    for (StatementId id = 0; id < report->comparison->programs[side]->statement_count; id++)
        count += report->search->reached[side][id];
    return count;
}
