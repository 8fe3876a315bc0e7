// `typein run FILE`, in one of three ways. Off a terminal it runs as fast as it goes, with the transcript on
// stdout. On one it is paced: a teletype's output scrolls and its answers are typed with libedit, and any
// other machine has its own screen, live. Answers from --input always come first.
#include <unistd.h>

#include "app/cli/run/screen.h"
#include "app/cli/run/session.h"
#include "app/cli/run/terminal.h"
#include "app/common/live_run.h"

enum {
    STATUS_BASIC_ERROR = 1,
    STATUS_UNFINISHED = 3,
    STATUS_INTERRUPTED = 130,
    IDLE_MICROSECONDS = 250000,
};

// If the machine wants an answer and the file has one left, gives it.
static bool answer_from_file(RunSession *session) {
    bool is_wanted = machine_status(session->machine) == MACHINE_WANTS_ANSWER && session->answers;
    g_autofree char *line = is_wanted ? answer_read(session->answers) : NULL;
    if (line)
        answer_with_line(session->machine, line, strlen(line));
    return line != NULL;
}

// Prints what the hardware has shown since the last time, and returns it.
static GString *print_transcript(Machine *machine, TranscriptUse use) {
    g_autoptr(GBytes) transcript = hardware_take_transcript(machine_hardware(machine));
    GString *text = g_string_new(NULL);
    append_transcript(text, machine_location(machine).program->dialect, transcript, use);
    fwrite(text->str, 1, text->len, stdout);
    fflush(stdout);
    return text;
}

static void break_if_interrupted(Machine *machine) {
    if (terminal_was_interrupted())
        machine_break(machine);
}

// Off a terminal

// `*is_mid_line` follows the last byte written.
static void print_batch(Machine *machine, TranscriptUse use, bool *is_mid_line) {
    g_autoptr(GString) text = print_transcript(machine, use);
    if (text->len > 0)
        *is_mid_line = text->str[text->len - 1] != '\n';
}

// As on the original, a run that is over finishes its line, and one that waits leaves its prompt open. A
// teletype goes by its carriage, which a bell or a line feed does not move.
static bool needs_line_end(const Machine *machine, TranscriptUse use, bool is_mid_line) {
    const Hardware *hardware = machine_hardware(machine);
    if (use == TRANSCRIPT_FOR_TERMINAL)
        return is_mid_line;
    return machine_status(machine) >= MACHINE_ENDED &&
           (hardware_is_paper(hardware) ? hardware_screen(hardware).cursor_column > 0 : is_mid_line);
}

static void run_batch(RunSession *session) {
    Machine *machine = session->machine;
    TranscriptUse use = isatty(STDOUT_FILENO) ? TRANSCRIPT_FOR_TERMINAL : TRANSCRIPT_FOR_FILE;
    bool is_mid_line = false;
    MachineStatus status;
    do {
        status = run_session_run(session, SLICE_STEPS);
        print_batch(machine, use, &is_mid_line);
    } while (run_session_can_go_on(session) && !ferror(stdout) &&
             (status == MACHINE_READY || answer_from_file(session)));
    break_if_interrupted(machine);
    print_batch(machine, use, &is_mid_line);
    if (needs_line_end(machine, use, is_mid_line))
        putchar('\n');
}

// Pacing

static Pacer start_pacer(const RunSession *session) {
    return pacer_start((Pace){session->options->speed}, g_get_monotonic_time(), session->machine);
}

// Runs the statements that are due, for a frame at most. Returns how long the machine should then rest.
static gint64 run_frame(RunSession *session, Pacer *pacer) {
    gint64 end = g_get_monotonic_time() + FRAME_MICROSECONDS;
    for (gint64 now; (now = g_get_monotonic_time()) < end;) {
        if (!pacer_limit(pacer, now, session->machine, &(Slice){0}))
            return end - now;
        if (run_session_run(session, pacer->pace.rate > 0 ? 1 : SLICE_STEPS) != MACHINE_READY ||
            !run_session_can_go_on(session))
            break;
    }
    return 0;
}

// The machine's clock counts a wait for the user, unless --seed has fixed it.
static void end_wait(RunSession *session, Pacer *pacer) {
    if (!session->options->text.seed)
        machine_pass_time(session->machine, pacer_lag(pacer, g_get_monotonic_time(), session->machine));
    *pacer = start_pacer(session);
}

// A teletype

static void print_teletype(Machine *machine, GString *open_line) {
    g_autoptr(GString) text = print_transcript(machine, TRANSCRIPT_FOR_TERMINAL);
    follow_open_line(open_line, text);
}

// The editor redraws `open_line` as its prompt. The terminal has echoed the answer, so the machine's echo is
// dropped. False at the end of the input or at Ctrl-C.
static bool ask_user(Machine *machine, LineEditor *editor, GString *open_line) {
    g_autofree char *line = line_editor_read(editor, open_line->str);
    if (!line)
        return false;
    g_autofree char *capitals = g_ascii_strup(line, -1);
    answer_with_line(machine, capitals, strlen(capitals));
    g_bytes_unref(hardware_take_transcript(machine_hardware(machine)));
    g_string_truncate(open_line, 0);
    return true;
}

static void play_teletype(RunSession *session) {
    Machine *machine = session->machine;
    g_autoptr(GString) open_line = g_string_new(NULL);
    terminal_acquire(TERMINAL_SCROLLING);
    LineEditor *editor = line_editor_new(NULL);
    for (Pacer pacer = start_pacer(session); run_session_can_go_on(session);) {
        gint64 rest = run_frame(session, &pacer);
        print_teletype(machine, open_line);
        g_usleep(rest);
        if (machine_status(machine) == MACHINE_READY || answer_from_file(session))
            continue;
        if (machine_status(machine) != MACHINE_WANTS_ANSWER || !ask_user(machine, editor, open_line))
            break;
        end_wait(session, &pacer);
    }
    break_if_interrupted(machine);
    print_teletype(machine, open_line);
    if (open_line->len > 0)
        putchar('\n');
    line_editor_free(editor);
    terminal_release();
}

// A screen

static void draw(LiveScreen *screen, const Machine *machine) {
    Hardware *hardware = machine_hardware(machine);
    g_bytes_unref(hardware_take_transcript(hardware));
    CellGrid *cells = machine_status(machine) == MACHINE_WANTS_ANSWER
                          ? field_render(&screen->typed.field, hardware)
                          : hardware_cells(hardware);
    g_autofree CellGrid *grid = sketch_to_fit(hardware, cells);
    live_screen_draw(screen, grid);
}

static Key take_buffered_key(void *machine) {
    return machine_take_typed_key(machine);
}

static void type_answer(RunSession *session, Pacer *pacer, TypedInput *typed) {
    if (!typed_input_fill_answer(typed, take_buffered_key, session->machine))
        return;
    AnswerField answer = typed_input_take_answer(typed);
    end_wait(session, pacer);
    machine_answer(session->machine, (Text){answer.bytes, answer.length});
}

static void press_key(RunSession *session, Pacer *pacer, LiveScreen *screen) {
    bool is_released;
    Key key = live_screen_next_key(screen, &is_released);
    if (key != KEY_NONE && machine_status(session->machine) == MACHINE_WANTS_KEY)
        end_wait(session, pacer);
    if (key != KEY_NONE)
        machine_press_key(session->machine, key);
    else if (is_released)
        machine_release_key(session->machine);
}

static void play_screen(RunSession *session) {
    Machine *machine = session->machine;
    LiveScreen screen = {0};
    for (Pacer pacer = start_pacer(session); run_session_can_go_on(session);) {
        gint64 rest =
            machine_status(machine) == MACHINE_READY ? run_frame(session, &pacer) : IDLE_MICROSECONDS;
        draw(&screen, machine);
        if (answer_from_file(session))
            continue;
        if (!live_screen_read(&screen, machine_location(machine).program->dialect, rest))
            break;
        if (machine_status(machine) == MACHINE_WANTS_ANSWER)
            type_answer(session, &pacer, &screen.typed);
        else
            press_key(session, &pacer, &screen);
    }
    break_if_interrupted(machine);
    live_screen_hide(&screen);
    typed_input_clear(&screen.typed);
    const Hardware *hardware = machine_hardware(machine);
    g_autofree CellGrid *grid = sketch_to_fit(hardware, hardware_cells(hardware));
    screen_print(grid);
}

// The command

static int exit_status(MachineStatus status) {
    switch (status) {
    case MACHINE_ENDED: return 0;
    case MACHINE_STOPPED: return terminal_was_interrupted() ? STATUS_INTERRUPTED : 0;
    case MACHINE_FAILED: return STATUS_BASIC_ERROR;
    default: return STATUS_UNFINISHED;
    }
}

// The user gets a new game each time, and the true date and time.
static guint32 seed_for_now(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(GDateTime) epoch = g_date_time_new_utc(1980, 1, 1, 0, 0, 0);
    return (g_date_time_difference(now, epoch) + g_date_time_get_utc_offset(now)) / G_TIME_SPAN_SECOND;
}

static int run_program(const char *path, Program *program, RunOptions *options) {
    bool is_interactive = terminal_is_usable();
    if (is_interactive && !options->text.seed)
        options->seed = seed_for_now();
    g_auto(RunSession) session =
        run_session_start(options, program, options->answers || is_interactive ? options->answers : stdin);
    for (char **log = options->logs; log && *log; log++) {
        if (!trace_add_log_point(session.trace, *log))
            return STATUS_TROUBLE;
    }
    if (!run_session_choose_memory(&session, program->dialect) || !run_session_open_drive(&session, path))
        return STATUS_TROUBLE;
    machine_insert_disk(session.machine, drive_source(session.drive), DISK_FOR_EVERYTHING);
    if (options->profile)
        session.profile = profile_new(session.machine);
    terminal_catch_interrupts();
    if (!is_interactive)
        run_batch(&session);
    else if (hardware_is_paper(machine_hardware(session.machine)))
        play_teletype(&session);
    else
        play_screen(&session);
    fflush(stdout);
    if (session.profile) {
        profile_finish(session.profile, session.machine);
        profile_print(session.profile, stderr);
    }
    run_session_diagnose(&session, path);
    drive_flush(session.drive, session.machine);
    run_session_close_drive(&session);
    return run_session_save(&session) && !session.has_failed_to_write
               ? exit_status(machine_status(session.machine))
               : STATUS_TROUBLE;
}

static GOptionEntry *list_options(RunOptions *options) {
    const GOptionEntry own[] = {
        {"profile", 0, 0, G_OPTION_ARG_NONE, &options->profile,
         "Show counts by line and by subroutine, and the lines that never ran"},
        {"random-log", 0, 0, G_OPTION_ARG_FILENAME, &options->random_log,
         "Save each value that RND returns, one a line", "FILE"},
        {"log", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->logs,
         "For --trace: a line and values to note at each pass, as in '360 X,Y if X>3'", "POINT"},
        {"trace", 0, 0, G_OPTION_ARG_FILENAME, &options->trace, "Save the table of every --log, as CSV",
         "FILE"},
    };
    GArray *entries = g_array_new(TRUE, FALSE, sizeof *own);
    g_autofree GOptionEntry *shared = run_option_entries(options);
    for (const GOptionEntry *entry = shared; entry->long_name; entry++)
        g_array_append_vals(entries, entry, 1);
    g_array_append_vals(entries, own, G_N_ELEMENTS(own));
    return (GOptionEntry *)g_array_free(entries, FALSE);
}

int command_run(int argc, char **argv) {
    g_auto(RunOptions) options = {0};
    g_autofree GOptionEntry *entries = list_options(&options);
    LoadOptions load = {0};
    CommandSyntax syntax = {"FILE", "Run a listing exactly as its machine did.", entries, &load};
    if (!command_parse(syntax, &argc, &argv) || !run_options_check(&options))
        return STATUS_TROUBLE;
    if (!options.trace != !options.logs)
        return command_fail("--trace FILE and --log go together, as in --trace x.csv --log '360 X,Y'");
    if (argc != 2)
        return command_fail("run takes one listing; `typein run --help` lists the options");
    if (!run_options_find_library(&options, argv[1], &load))
        return STATUS_TROUBLE;
    g_autoptr(Program) program = command_load_runnable(argv[1], load);
    return program && run_options_prepare(&options, argv[1]) ? run_program(argv[1], program, &options)
                                                             : STATUS_TROUBLE;
}
