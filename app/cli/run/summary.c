// What is said of a run when it is over: why it ended, and its profile. All of it goes after the program's
// own output, and quotes the listing only through program_quote().
#include "analyzer/lint/lint.h"
#include "app/cli/run/session.h"
#include "interp/state/hardware.h"

// Why a run ended, in the form of a lint finding: the place, the line with the cause marked, and the
// values.

static void print_marked_line(FILE *out, const Program *program, Span span) {
    Span row = listing_row_span(program->listing, span.start);
    row.end = MIN(row.end, row.start + LINE_MAX_BYTES);
    guint32 start = MIN(span.start, row.end);
    g_autofree char *text = program_quote(program, row);
    g_autofree char *underline =
        g_strnfill(CLAMP(span.end, start + 1, MAX(row.end, start + 1)) - start - 1, '~');
    fprintf(out, "  %s\n  %*s^%s\n", text, (int)(start - row.start), "", underline);
}

// The machine knows only that the statement is broken. Lint can often say by what, such as a pasted
// character.
static void print_lint_cause(FILE *out, Location location) {
    if (location.statement >= location.program->statement_count ||
        location.program->statements[location.statement].kind != STMT_INVALID)
        return;
    RuleSet rules = RULE_BIT(SYNTAX_ERROR) | RULE_BIT(FOREIGN_KEYWORD) | RULE_BIT(NAME_CLASH) |
                    RULE_BIT(HIDDEN_KEYWORD) | RULE_BIT(LATER_MODEL);
    g_autoptr(GPtrArray) findings = lint_program(location.program, (Selection){rules, SEVERITY_WARNING});
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (finding->statement == location.statement)
            fprintf(out, "  lint: %s\n", finding->message);
    }
}

void diagnose_failure(FILE *out, const Machine *machine, const char *path) {
    const Program *program = machine_location(machine).program;
    const Failure *failure = machine_failure(machine);
    g_autofree char *name = utf8_printable(program->origin ?: path);
    Position position = listing_position(program->listing, failure->span.start);
    fprintf(out, "%s:%u:%u: error: line %u: %s\n", name, position.row, position.column, failure->line,
            failure->unsupported ? "Unsupported" : basic_error_message(failure->error));
    if (span_length(failure->span) > 0)
        print_marked_line(out, program, failure->span);
    fprintf(out, "  %s\n", failure->explanation);
    print_lint_cause(out, machine_location(machine));
    if (*failure->values)
        fprintf(out, "  with %s\n", failure->values);
}

static void print_hints(const RunSession *session) {
    const RunOptions *options = session->options;
    const Program *program = session->program;
    g_autofree CellGrid *grid = hardware_cells(machine_hardware(session->machine));
    if (grid->is_graphics && !options->screenshot)
        fputs("typein: the screen is in a graphics mode; add `--screenshot FILE.png` to keep the picture\n",
              stderr);
    if (session->has_printed && !options->printer)
        fputs("typein: the program used the printer; add `--printer FILE` to keep what it prints\n", stderr);
    if (machine_failure(session->machine) && program->dialect_reason)
        fprintf(stderr, "typein: this ran as `--dialect %s --seed %u`\n", program->dialect->name,
                options->seed);
    else if (machine_failure(session->machine) && options->seed && !options->text.seed)
        fprintf(stderr, "typein: this ran as `--seed %u`\n", options->seed);
}

static void print_memory(const RunSession *session) {
    g_autofree char *fit =
        memory_fit_describe(session->peak, session->program->dialect, session->memory_size);
    if (session->first_misfit)
        fprintf(stderr, "typein: %s\n", session->first_misfit);
    fprintf(stderr, "typein: at its largest, the run %s\n", fit);
}

void run_session_diagnose(const RunSession *session, const char *path) {
    const Machine *machine = session->machine;
    LineNumber line = location_line(machine_location(machine));
    switch (machine_status(machine)) {
    case MACHINE_FAILED: diagnose_failure(stderr, machine, path); break;
    case MACHINE_WANTS_ANSWER:
        fprintf(stderr, "typein: line %u wants an answer, and the input has ended\n", line);
        break;
    case MACHINE_WANTS_KEY:
        fprintf(stderr, "typein: line %u waits for a key; give more with --keys\n", line);
        break;
    case MACHINE_READY:
        fprintf(stderr, "typein: stopped at line %u after %" G_GUINT64_FORMAT " steps\n", line,
                machine_steps(machine));
        break;
    default: break;
    }
    if (session->memory_size.name)
        print_memory(session);
    print_hints(session);
}

// A profile as text: every line that ran, and then what most readers came for, which stays on the screen.

enum {
    BUSIEST_LINES = 10,
    TEXT_BYTES = 44,
    LIST_WIDTH = 78,
};

typedef struct {
    FILE *stream;
    const ProgramProfile *profile;
    Cost total;
} ProfileTable;

static double seconds_of(Cost cost) {
    return (double)cost.microseconds / G_USEC_PER_SEC;
}

static double percent_of(const ProfileTable *table, Cost cost) {
    return 100.0 * cost.microseconds / MAX(table->total.microseconds, 1);
}

static void print_text_of(const ProfileTable *table, const Line *line) {
    Span span = {line->span.start, MIN(line->span.end, line->span.start + TEXT_BYTES)};
    g_autofree char *text = program_quote(table->profile->program, span);
    fprintf(table->stream, "  %s%s\n", g_strchug(text), span.end < line->span.end ? "..." : "");
}

static void print_line(const ProfileTable *table, const Line *line) {
    LineCost cost = profile_line(table->profile, line);
    fprintf(table->stream, "%10" G_GUINT64_FORMAT " %10" G_GUINT64_FORMAT " %5.1f%%", cost.runs,
            cost.cost.steps, percent_of(table, cost.cost));
    print_text_of(table, line);
}

static void print_lines(const ProfileTable *table, const char *heading, const GPtrArray *lines, guint count) {
    fprintf(table->stream, "\n%10s %10s %6s  %s\n", "Runs", "Steps", "Time", heading);
    for (guint i = 0; i < count; i++)
        print_line(table, lines->pdata[i]);
}

static int order_by_time(Cost left, Cost right) {
    return (left.microseconds < right.microseconds) - (left.microseconds > right.microseconds);
}

static int compare_lines(gconstpointer left, gconstpointer right, gpointer profile) {
    return order_by_time(profile_line(profile, *(const Line *const *)left).cost,
                         profile_line(profile, *(const Line *const *)right).cost);
}

static void print_lines_run(const ProfileTable *table) {
    const Program *program = table->profile->program;
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (guint i = 0; i < program->line_count; i++) {
        if (profile_line(table->profile, &program->lines[i]).cost.steps > 0)
            g_ptr_array_add(lines, &program->lines[i]);
    }
    print_lines(table, "Line", lines, lines->len);
    g_ptr_array_sort_with_data(lines, compare_lines, (gpointer)table->profile);
    if (lines->len > 2 * BUSIEST_LINES)
        print_lines(table, "Busiest lines", lines, BUSIEST_LINES);
}

static int compare_subroutines(gconstpointer left, gconstpointer right) {
    return order_by_time((*(const SubroutineCost *const *)left)->total,
                         (*(const SubroutineCost *const *)right)->total);
}

static void print_subroutine(const ProfileTable *table, const SubroutineCost *subroutine) {
    fprintf(table->stream, "%10" G_GUINT64_FORMAT " %10" G_GUINT64_FORMAT " %5.1f%% %5.1f%%",
            subroutine->calls, subroutine->total.steps, percent_of(table, subroutine->total),
            percent_of(table, subroutine->own));
    print_text_of(table, program_line_of(table->profile->program, subroutine - table->profile->subroutines));
}

static void print_subroutines(const ProfileTable *table) {
    g_autoptr(GPtrArray) called = g_ptr_array_new();
    for (StatementId id = 0; id < table->profile->program->statement_count; id++) {
        if (table->profile->subroutines[id].calls > 0)
            g_ptr_array_add(called, &table->profile->subroutines[id]);
    }
    if (called->len == 0)
        return;
    g_ptr_array_sort(called, compare_subroutines);
    fprintf(table->stream, "\n%10s %10s %6s %6s  %s\n", "Calls", "Steps", "Time", "Own", "Subroutine");
    for (guint i = 0; i < called->len; i++)
        print_subroutine(table, called->pdata[i]);
    fprintf(table->stream, "%28s %5.1f%%  outside any subroutine\n", "",
            percent_of(table, table->profile->main));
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

static void print_coverage(const ProfileTable *table, LineCoverage wanted, const char *words) {
    const Program *program = table->profile->program;
    g_autoptr(GString) list = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < program->line_count; i++) {
        if (profile_line(table->profile, &program->lines[i]).coverage != wanted)
            continue;
        guint last = range_end(table->profile, i, wanted, &count);
        append_range(list, program->lines[i].number, program->lines[last].number);
        i = last;
    }
    if (count > 0)
        fprintf(table->stream, "\n%u line%s %s:%s\n", count, plural(count), words, list->str);
    else if (wanted == LINE_NEVER_RAN)
        fputs("\nEvery line ran, leaving aside remarks and DATA.\n", table->stream);
}

void profile_print(const Profile *profile, FILE *stream) {
    const GPtrArray *programs = profile_programs(profile);
    ProfileTable table = {stream, .total = profile_total(profile)};
    for (guint i = 0; i < programs->len; i++) {
        table.profile = programs->pdata[i];
        if (programs->len > 1)
            fprintf(stream, "\nProgram %u of %u: %s\n", i + 1, programs->len,
                    table.profile->program->origin ?: "the listing");
        print_lines_run(&table);
        print_subroutines(&table);
        print_coverage(&table, LINE_NEVER_RAN, "never ran");
        print_coverage(&table, LINE_RAN_IN_PART, "ran only in part");
    }
    fprintf(stream, "\n%" G_GUINT64_FORMAT " steps, which would take %s about %.2f s.\n", table.total.steps,
            ((const ProgramProfile *)programs->pdata[0])->program->dialect->machine, seconds_of(table.total));
}
