// A profile as text: every line that ran, and then what most readers came for, which stays on the screen.
#include "app/cli/run/profile.h"

enum {
    BUSIEST_LINES = 10,
    TEXT_BYTES = 44,
    LIST_WIDTH = 78,
};

typedef struct {
    FILE *stream;
    const ProgramProfile *profile;
    Cost total;
} Sheet;

static double seconds_of(Cost cost) {
    return (double)cost.microseconds / G_USEC_PER_SEC;
}

static double percent_of(const Sheet *sheet, Cost cost) {
    return 100.0 * cost.microseconds / MAX(sheet->total.microseconds, 1);
}

static void print_text_of(const Sheet *sheet, const Line *line) {
    Span span = {line->span.start, MIN(line->span.end, line->span.start + TEXT_BYTES)};
    g_autofree char *text = program_quote(sheet->profile->program, span);
    fprintf(sheet->stream, "  %s%s\n", g_strchug(text), span.end < line->span.end ? "..." : "");
}

static void print_line(const Sheet *sheet, const Line *line) {
    LineCost cost = profile_line(sheet->profile, line);
    fprintf(sheet->stream, "%10" G_GUINT64_FORMAT " %10" G_GUINT64_FORMAT " %5.1f%%", cost.runs,
            cost.cost.steps, percent_of(sheet, cost.cost));
    print_text_of(sheet, line);
}

static void print_lines(const Sheet *sheet, const char *heading, const GPtrArray *lines, guint count) {
    fprintf(sheet->stream, "\n%10s %10s %6s  %s\n", "Runs", "Steps", "Time", heading);
    for (guint i = 0; i < count; i++)
        print_line(sheet, lines->pdata[i]);
}

static int order_by_time(Cost left, Cost right) {
    return (left.microseconds < right.microseconds) - (left.microseconds > right.microseconds);
}

static int compare_lines(gconstpointer left, gconstpointer right, gpointer profile) {
    return order_by_time(profile_line(profile, *(const Line *const *)left).cost,
                         profile_line(profile, *(const Line *const *)right).cost);
}

static void print_lines_run(const Sheet *sheet) {
    const Program *program = sheet->profile->program;
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (guint i = 0; i < program->line_count; i++) {
        if (profile_line(sheet->profile, &program->lines[i]).cost.steps > 0)
            g_ptr_array_add(lines, &program->lines[i]);
    }
    print_lines(sheet, "Line", lines, lines->len);
    g_ptr_array_sort_with_data(lines, compare_lines, (gpointer)sheet->profile);
    if (lines->len > 2 * BUSIEST_LINES)
        print_lines(sheet, "Busiest lines", lines, BUSIEST_LINES);
}

static int compare_subroutines(gconstpointer left, gconstpointer right) {
    return order_by_time((*(const SubroutineCost *const *)left)->total,
                         (*(const SubroutineCost *const *)right)->total);
}

static void print_subroutine(const Sheet *sheet, const SubroutineCost *subroutine) {
    fprintf(sheet->stream, "%10" G_GUINT64_FORMAT " %10" G_GUINT64_FORMAT " %5.1f%% %5.1f%%",
            subroutine->calls, subroutine->total.steps, percent_of(sheet, subroutine->total),
            percent_of(sheet, subroutine->own));
    print_text_of(sheet, program_line_of(sheet->profile->program, subroutine - sheet->profile->subroutines));
}

static void print_subroutines(const Sheet *sheet) {
    g_autoptr(GPtrArray) called = g_ptr_array_new();
    for (StatementId id = 0; id < sheet->profile->program->statement_count; id++) {
        if (sheet->profile->subroutines[id].calls > 0)
            g_ptr_array_add(called, &sheet->profile->subroutines[id]);
    }
    if (called->len == 0)
        return;
    g_ptr_array_sort(called, compare_subroutines);
    fprintf(sheet->stream, "\n%10s %10s %6s %6s  %s\n", "Calls", "Steps", "Time", "Own", "Subroutine");
    for (guint i = 0; i < called->len; i++)
        print_subroutine(sheet, called->pdata[i]);
    fprintf(sheet->stream, "%28s %5.1f%%  outside any subroutine\n", "",
            percent_of(sheet, sheet->profile->main));
}

// The last line of the range that starts at `first`. Remarks and DATA don't break a range.
static guint range_end(const ProgramProfile *profile, guint first, LineCoverage wanted, guint *count) {
    guint last = first;
    for (guint i = first; i < profile->program->line_count; i++) {
        LineCoverage coverage = profile_line(profile, &profile->program->lines[i]).coverage;
        if (coverage != wanted && coverage != LINE_IS_PASSIVE)
            break;
        *count += coverage == wanted;
        last = coverage == wanted ? i : last;
    }
    return last;
}

static void append_range(GString *list, LineNumber first, LineNumber last) {
    g_autofree char *range =
        first == last ? g_strdup_printf("%u", first) : g_strdup_printf("%u-%u", first, last);
    const char *row = strrchr(list->str, '\n');
    bool fits = row && strlen(row) + strlen(range) + strlen(", ") <= LIST_WIDTH;
    g_string_append_printf(list, "%s%s%s", row ? "," : "", fits ? " " : "\n  ", range);
}

static void print_coverage(const Sheet *sheet, LineCoverage wanted, const char *words) {
    const Program *program = sheet->profile->program;
    g_autoptr(GString) list = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < program->line_count; i++) {
        if (profile_line(sheet->profile, &program->lines[i]).coverage != wanted)
            continue;
        guint last = range_end(sheet->profile, i, wanted, &count);
        append_range(list, program->lines[i].number, program->lines[last].number);
        i = last;
    }
    if (count > 0)
        fprintf(sheet->stream, "\n%u %s %s:%s\n", count, count == 1 ? "line" : "lines", words, list->str);
    else if (wanted == LINE_NEVER_RAN)
        fputs("\nEvery line ran, leaving aside remarks and DATA.\n", sheet->stream);
}

void profile_print(const Profile *profile, FILE *stream) {
    const GPtrArray *programs = profile_programs(profile);
    Sheet sheet = {stream, .total = profile_total(profile)};
    for (guint i = 0; i < programs->len; i++) {
        sheet.profile = programs->pdata[i];
        if (programs->len > 1)
            fprintf(stream, "\nProgram %u of %u: %s\n", i + 1, programs->len,
                    sheet.profile->program->origin ?: "the listing");
        print_lines_run(&sheet);
        print_subroutines(&sheet);
        print_coverage(&sheet, LINE_NEVER_RAN, "never ran");
        print_coverage(&sheet, LINE_RAN_IN_PART, "ran only in part");
    }
    fprintf(stream, "\n%" G_GUINT64_FORMAT " steps, which would take %s about %.2f s.\n", sheet.total.steps,
            ((const ProgramProfile *)programs->pdata[0])->program->dialect->machine, seconds_of(sheet.total));
}
