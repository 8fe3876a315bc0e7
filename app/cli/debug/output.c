// Shows the run: what the program has printed and drawn, its listing, and each stop.
//
// The transcript belongs to the debugger and shrinks when it goes back, so the session keeps only how much of
// it has been printed.
#include "app/cli/debug/commands.h"
#include "app/cli/run/screen.h"
#include "app/cli/run/session.h"
#include "app/cli/run/terminal.h"

// The output

enum {
    USUAL_LINES = 20,
    PIXELS_ACROSS = 17,
    PIXELS_DOWN = 11,
};

static void print_text(DebugSession *session, Text text) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(text.bytes, text.length);
    g_autoptr(GString) printable = g_string_sized_new(text.length);
    append_transcript(printable, debug_session_location(session).program->dialect, bytes,
                      TRANSCRIPT_FOR_TERMINAL);
    fwrite(printable->str, 1, printable->len, stdout);
    fflush(stdout);
    follow_open_line(session->open_line, printable);
}

static Text tail(Text text, size_t length) {
    return (Text){text.bytes + text.length - length, length};
}

// A line end at the very end starts no line.
static Text last_lines(Text text, guint64 count) {
    size_t start = text.length > 0 ? text.length - 1 : 0;
    while (start > 0 && (text.bytes[start - 1] != '\n' || --count > 0))
        start--;
    return tail(text, text.length - start);
}

void output_skip(DebugSession *session) {
    guint64 start = 0;
    size_t length = debugger_transcript(session->debugger, &start).length;
    session->printed = start + length;
}

void output_print(DebugSession *session) {
    guint64 printed = session->printed;
    output_skip(session);
    Text transcript = debugger_transcript(session->debugger, NULL);
    if (session->printed > printed)
        print_text(session, tail(transcript, MIN(session->printed - printed, transcript.length)));
}

void output_end_line(DebugSession *session) {
    if (session->open_line->len > 0)
        putchar('\n');
    g_string_truncate(session->open_line, 0);
}

void output_reopen_line(DebugSession *session) {
    const Hardware *hardware = machine_hardware(debug_session_machine(session));
    Text line = last_lines(debugger_transcript(session->debugger, NULL), 1);
    if (session->open_line->len == 0)
        print_text(session, tail(line, MIN(line.length, (size_t)hardware_screen(hardware).cursor_column)));
}

void output_print_screen(DebugSession *session) {
    const Hardware *hardware = machine_hardware(debug_session_machine(session));
    if (session->shown_screen && hardware_looks_same(session->shown_screen, hardware))
        return;
    g_clear_pointer(&session->shown_screen, hardware_free);
    session->shown_screen = hardware_copy(hardware);
    g_autofree CellGrid *grid = sketch_by_cells(hardware, NULL);
    screen_print(grid);
}

// A script gets the text alone, since a sketch spreads its letters out.
void cmd_screen(DebugSession *session, G_GNUC_UNUSED const char *operands) {
    const Hardware *hardware = machine_hardware(debug_session_machine(session));
    bool is_coloured = debug_session_shows_screens(session);
    int stretch = 1;
    g_autofree CellGrid *text = hardware_cells(hardware);
    g_autofree CellGrid *sketch = is_coloured ? sketch_by_cells(hardware, &stretch) : NULL;
    screen_print_ruled(sketch ?: text, stretch, is_coloured);
    if (text->is_graphics)
        say("That is only %s. `pixels X,Y` looks closely, and `screenshot PNG` saves it.",
            sketch ? "a sketch" : "the text");
}

// `count` coordinates around `centre`, all below `size`.
static void choose_window(int centre, int count, int size, int *first, int *end) {
    *first = CLAMP(centre - count / 2, 0, size - count);
    *end = *first + count;
}

void cmd_pixels(DebugSession *session, const char *operands) {
    WatchTarget centre;
    if (!parse_pixel(operands, &centre) || !check_on_screen(session, &centre))
        return;
    g_autofree Framebuffer *frame = hardware_render(machine_hardware(debug_session_machine(session)));
    int left, right, top, bottom;
    choose_window(centre.screen.x, PIXELS_ACROSS, frame->width, &left, &right);
    choose_window(centre.screen.y, PIXELS_DOWN, frame->height, &top, &bottom);
    fputs("    ", stdout);
    for (int x = left; x < right; x++)
        printf("%4d", x);
    for (int y = top; y < bottom; y++) {
        printf("\n%3d|", y);
        for (int x = left; x < right; x++) {
            int colour = frame->pixels[y * frame->width + x];
            bool is_centre = x == centre.screen.x && y == centre.screen.y;
            printf("%*s%d", colour < 10 ? 3 : 2, is_centre ? ">" : "", colour);
        }
    }
    putchar('\n');
}

void cmd_output(DebugSession *session, const char *operands) {
    guint64 count = USUAL_LINES;
    Text transcript = debugger_transcript(session->debugger, NULL);
    if (!parse_count(operands, &count))
        return;
    if (transcript.length == 0)
        say("Nothing has been printed.");
    print_text(session, last_lines(transcript, count));
    output_end_line(session);
}

// The listing

enum {
    LISTED_LINES = 10
};

// An underline would miss its mark on a line that wraps, so a terminal gets inverse video.
static void source_print(const DebugSession *session, Location location) {
    if (location.statement >= location.program->statement_count)
        return;
    const Program *program = location.program;
    Span line = program_line_of(program, location.statement)->span;
    Span span = program->statements[location.statement].span;
    g_autofree char *before = quote_clipped(program, line.start, span.start);
    g_autofree char *text = quote_clipped(program, span.start, span.end);
    g_autofree char *after = quote_clipped(program, span.end, line.end);
    bool is_inverted = location_shares_line(location) && debug_session_has_terminal(session);
    printf("  %s%s%s%s%s\n", before, is_inverted ? "\033[7m" : "", text, is_inverted ? "\033[0m" : "", after);
    g_autofree char *underline = g_strnfill(MAX(g_utf8_strlen(text, -1), 1) - 1, '~');
    if (location_shares_line(location) && !is_inverted)
        printf("  %*s^%s\n", (int)g_utf8_strlen(before, -1), "", underline);
}

// "*" for a breakpoint among the statements, and ">" if the next is among them.
static void print_marks(const DebugSession *session, StatementId first, StatementId end) {
    Location here = debug_session_location(session);
    bool has_breakpoint = false;
    for (guint i = 0; i < debugger_breakpoint_count(session->debugger); i++) {
        Location at = debugger_breakpoint(session->debugger, i)->location;
        has_breakpoint |= at.program == here.program && at.statement >= first && at.statement < end;
    }
    printf("%c%c ", has_breakpoint ? '*' : ' ', here.statement >= first && here.statement < end ? '>' : ' ');
}

static void print_comment(const DebugSession *session, const Program *program, LineNumber line) {
    const char *comment = debug_session_comment(session, program, line);
    if (comment)
        say("   // %s", comment);
}

static void list_lines(DebugSession *session, guint first, guint end) {
    const Program *program = debug_session_location(session).program;
    end = MIN(end, program->line_count);
    if (first >= end)
        say(first < program->line_count ? "There are no lines in that range."
                                        : "That is past the last line.");
    for (const Line *line = program->lines + first; line < program->lines + end; line++) {
        g_autofree char *text = quote_clipped(program, line->span.start, line->span.end);
        print_comment(session, program, line->number);
        print_marks(session, line->first, line->end);
        puts(text);
    }
    session->next_listed = MAX(first, end);
    session->repeatable = g_strdup("list");
}

static void list_around(DebugSession *session, Location location) {
    guint index = program_line_from(location.program, location_line(location));
    guint first = index - MIN(index, LISTED_LINES / 2);
    list_lines(session, first, first + LISTED_LINES);
}

static void list_statements(const DebugSession *session, Location location) {
    const Line *line = program_line_of(location.program, location.statement);
    putchar('\n');
    for (location.statement = line->first; location.statement < line->end; location.statement++) {
        g_autofree char *name = location_short_name(location);
        g_autofree char *text = location_text(location);
        print_marks(session, location.statement, location.statement + 1);
        printf("%-8s %s\n", name, text);
    }
}

// As in BASIC, either end can be left out.
static void list_range(DebugSession *session, const char *range) {
    const Program *program = debug_session_location(session).program;
    g_auto(GStrv) ends = g_strsplit(range, "-", 2);
    guint64 numbers[] = {0, G_MAXINT32};
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (*g_strstrip(ends[i]) &&
            !g_ascii_string_to_unsigned(ends[i], 10, 0, G_MAXINT32, &numbers[i], NULL)) {
            print_error("`%s` is not a range of lines, such as 100-200.", range);
            return;
        }
    }
    list_lines(session, program_line_from(program, numbers[0]), program_line_from(program, numbers[1] + 1));
}

void cmd_list(DebugSession *session, const char *operands) {
    Location location = debug_session_location(session);
    if (strchr(operands, '-')) {
        list_range(session, operands);
    } else if (!*operands && session->next_listed > 0) {
        list_lines(session, session->next_listed, session->next_listed + LISTED_LINES);
    } else if (!*operands || parse_location(session, operands, &location)) {
        if (location.program != debug_session_location(session).program) {
            source_print(session, location);
            return;
        }
        list_around(session, location);
        if (*operands && location_shares_line(location))
            list_statements(session, location);
    }
}

// Stops

char *stop_values_clause(const Stop *stop) {
    g_autofree char *values = stop->before ? stop_describe_values(stop) : NULL;
    return g_strconcat(values ? ", " : "", values, NULL);
}

char *stop_writer_name(const Stop *stop) {
    g_autofree char *line = location_name(stop->writer);
    return stop->is_by_code ? g_strdup_printf("the instruction at $%04X, in line %s", stop->instruction, line)
                            : g_strconcat("line ", line, NULL);
}

static void print_heading(DebugSession *session, const char *lead) {
    guint64 step = debugger_step(session->debugger);
    guint64 furthest = debugger_furthest_step(session->debugger);
    g_autofree char *name = location_name(debug_session_location(session));
    output_end_line(session);
    printf("%s line %s, step %" G_GUINT64_FORMAT, lead, name, step);
    if (furthest > step)
        printf(" of %" G_GUINT64_FORMAT, furthest);
    putchar('\n');
}

void stop_print_place(DebugSession *session, const char *lead) {
    const Machine *machine = debug_session_machine(session);
    print_heading(session, stop_lead(machine_status(machine), lead));
    print_comment(session, machine_location(machine).program, location_line(machine_location(machine)));
    if (machine_failure(machine))
        diagnose_failure(stdout, machine, session->path);
    else
        source_print(session, machine_location(machine));
    session->is_in_code = machine_in_machine_code(machine);
    if (session->is_in_code)
        instruction_print(session);
    displays_print(session);
    session->next_listed = 0;
    session->is_repaired = false;
}

static void print_change(DebugSession *session, const Stop *stop) {
    const Breakpoint *watch = debugger_find_breakpoint(session->debugger, stop->breakpoint);
    g_autofree char *name = watch_target_describe(&watch->watched, debug_session_machine(session));
    g_autofree char *writer = stop_writer_name(stop);
    g_autofree char *values = stop_values_clause(stop);
    say("Watch %u: %s is changed by %s%s.", watch->id, name, writer, values);
}

static void print_cause_of_pause(const DebugSession *session) {
    MachineStatus status = machine_status(debug_session_machine(session));
    if (terminal_was_interrupted() || (debug_session_has_terminal(session) && status != MACHINE_READY))
        return;
    if (status == MACHINE_WANTS_ANSWER)
        say("The answers have run out. `answer TEXT` gives another.");
    else if (status == MACHINE_WANTS_KEY)
        say("The keys have run out. `keys TEXT` gives more.");
    else
        say("That is as many statements as --max-steps allows at a time.");
}

static void print_cause(DebugSession *session, const Stop *stop) {
    if (stop->trouble)
        say("The condition of breakpoint %u can't be tested: %s", stop->breakpoint, stop->trouble);
    if (stop->reason == STOP_CHANGE)
        print_change(session, stop);
    else if (stop->reason == STOP_PAUSED)
        print_cause_of_pause(session);
    else if (stop_problem(stop))
        say("%s.", stop_problem(stop));
}

void stop_print(DebugSession *session) {
    const Stop *stop = debugger_stop(session->debugger);
    g_autofree char *breakpoint = g_strdup_printf("Breakpoint %u at", stop->breakpoint);
    output_end_line(session);
    print_cause(session, stop);
    note_if_too_large(session);
    stop_print_place(session, stop->reason == STOP_BREAKPOINT ? breakpoint
                              : stop->reason == STOP_PAUSED   ? "Paused at"
                              : stop->reason == STOP_AT_START ? "At the start,"
                                                              : "At");
}

void cmd_where(DebugSession *session, G_GNUC_UNUSED const char *operands) {
    bool is_repaired = session->is_repaired;
    stop_print_place(session, "At");
    session->is_repaired = is_repaired;
}
