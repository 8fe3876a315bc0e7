// Moves through the run. A motion goes a slice at a time, so that Ctrl-C is always heard, and a machine with
// a screen shows it live on the terminal and takes keys.
//
// Unless --speed says otherwise, a motion has no speed limit, but drops to period speed while the program
// polls the keyboard. So a game can be played, and a wait for a key does not bury the history in idle steps.
#include "app/cli/debug/commands.h"
#include "app/cli/run/screen.h"
#include "app/cli/run/session.h"
#include "app/cli/run/terminal.h"
#include "app/common/live_run.h"

enum {
    PROGRESS_MICROSECONDS = 100000,
    SILENT_SLICES = 5,
    STEPPED_BACK_LIMIT = 1000,
    SHOW_AFTER_MICROSECONDS = 200000, // a motion that is over sooner never takes the terminal
    POLLING_MICROSECONDS = G_USEC_PER_SEC,
    SCREEN_SLICE_STEPS = 1024, // few, so that a poll is noticed before a game is over
};

// A motion while it goes forwards.
typedef struct {
    DebugSession *session;
    Pacer pacer;
    LiveScreen screen;
    gint64 hidden_since, frame_time;
    guint64 polls;       // machine_keys_missed() at the last look
    gint64 period_until; // on the machine's clock
} ForwardMotion;

// As a multiple of the original's; 0 for no limit. A replay has its keys already, so its polls don't count.
static double choose_speed(ForwardMotion *motion) {
    const DebugSession *session = motion->session;
    const RunOptions *options = session->run->options;
    const Machine *machine = debug_session_machine(session);
    if (machine_keys_missed(machine) != motion->polls && debugger_is_live(session->debugger))
        motion->period_until = machine_clock(machine) + POLLING_MICROSECONDS;
    motion->polls = machine_keys_missed(machine);
    if (!debug_session_has_terminal(session))
        return 0;
    return options->text.speed ? options->speed : machine_clock(machine) < motion->period_until;
}

static Slice next_slice(ForwardMotion *motion, bool has_waited) {
    const Machine *machine = debug_session_machine(motion->session);
    gint64 now = g_get_monotonic_time();
    double speed = choose_speed(motion);
    if (has_waited || speed != motion->pacer.pace.rate)
        motion->pacer = pacer_start((Pace){speed}, now, machine);
    Slice slice = {FRAME_MICROSECONDS,
                   debug_session_shows_screens(motion->session) ? SCREEN_SLICE_STEPS : SLICE_STEPS};
    pacer_limit(&motion->pacer, now, machine, &slice);
    return slice;
}

static bool show_frame(ForwardMotion *motion, gint64 rest) {
    Debugger *debugger = motion->session->debugger;
    const Machine *machine = debugger_machine(debugger);
    const Hardware *hardware = machine_hardware(machine);
    g_autofree CellGrid *grid = sketch_to_fit(hardware, hardware_cells(hardware));
    live_screen_draw(&motion->screen, grid);
    bool has_terminal = live_screen_read(&motion->screen, machine_location(machine).program->dialect, rest);
    bool is_released;
    Key key = live_screen_next_key(&motion->screen, &is_released);
    if (key != KEY_NONE)
        debugger_press_key(debugger, key);
    else if (is_released)
        debugger_release_key(debugger);
    return has_terminal;
}

// Once a frame, and for the rest of the frame if nothing more is due. False once the terminal has gone.
static bool end_frame(ForwardMotion *motion, Slice slice) {
    const Machine *machine = debug_session_machine(motion->session);
    gint64 now = g_get_monotonic_time();
    gint64 rest = MAX(motion->frame_time + FRAME_MICROSECONDS - now, 0);
    bool is_ahead = machine_status(machine) == MACHINE_WANTS_KEY ||
                    (slice.until_clock > 0 && machine_clock(machine) >= slice.until_clock);
    if (!is_ahead && rest > 0)
        return true;
    motion->frame_time = now + rest;
    if (debug_session_shows_screens(motion->session) &&
        (motion->screen.rows || is_ahead || now - motion->hidden_since > SHOW_AFTER_MICROSECONDS))
        return show_frame(motion, rest);
    g_usleep(rest);
    return true;
}

static void keep_sound_and_printout(DebugSession *session) {
    g_autoptr(GArray) tones = debugger_take_sound(session->debugger);
    g_autoptr(GBytes) printed = debugger_take_printout(session->debugger);
    run_session_keep(session->run, tones, printed);
}

static void give_answer(DebugSession *session, const char *line, void (*give)(Debugger *, Text)) {
    g_autoptr(GString) answer =
        answer_encode(debug_session_location(session).program->dialect, line, strlen(line));
    give(session->debugger, (Text){answer->str, answer->len});
}

// The terminal has echoed the answer, so the machine's echo is skipped.
static bool ask_user(DebugSession *session) {
    if (debug_session_shows_screens(session)) {
        output_print_screen(session);
        output_skip(session);
    }
    output_reopen_line(session);
    g_autofree char *line = debug_session_read(session->answer_editor, session->open_line->str);
    if (!line)
        return false;
    g_autofree char *capitals = g_ascii_strup(line, -1);
    give_answer(session,
                machine_hardware(debug_session_machine(session))->dialect->types_capitals ? capitals : line,
                debugger_answer);
    g_string_truncate(session->open_line, 0);
    output_skip(session);
    return true;
}

// With --input, a script's next line is a command and never an answer.
static bool fetch_answer(ForwardMotion *motion) {
    DebugSession *session = motion->session;
    FILE *file = session->run->answers;
    g_autofree char *line = file ? answer_read(file) : NULL;
    if (!line && debug_session_has_terminal(session)) {
        live_screen_hide(&motion->screen);
        motion->hidden_since = g_get_monotonic_time();
        return ask_user(session);
    }
    if (!file)
        line = debug_session_read(NULL, "");
    if (line)
        give_answer(session, line, file ? debugger_script_answer : debugger_answer);
    return line != NULL;
}

// False if the motion can't go on.
static bool after_slice(ForwardMotion *motion, Slice slice, Progress progress) {
    const DebugSession *session = motion->session;
    if (terminal_was_interrupted() || ferror(stdout))
        return false;
    if (progress == PROGRESS_WAITING &&
        machine_status(debug_session_machine(session)) == MACHINE_WANTS_ANSWER)
        return fetch_answer(motion);
    if (!debug_session_has_terminal(session))
        return progress == PROGRESS_MOVING;
    return end_frame(motion, slice);
}

// Carries out the motion that has been started, showing the output and fetching the answers. Ctrl-C,
// --max-steps and a lack of input pause it.
static void run_forwards(DebugSession *session) {
    Debugger *debugger = session->debugger;
    RunSession *run = session->run;
    gint64 now = g_get_monotonic_time();
    ForwardMotion motion = {session, .hidden_since = now, now,
                            machine_keys_missed(debugger_machine(debugger))};
    guint64 start = debugger_step(debugger);
    Progress progress = PROGRESS_MOVING;
    for (guint64 left; (left = run->options->max_steps - (debugger_step(debugger) - start)) > 0;) {
        Slice slice = next_slice(&motion, progress == PROGRESS_WAITING);
        slice.steps = MIN(MIN(slice.steps, left), run_session_step_limit(run));
        progress = debugger_advance(debugger, slice);
        keep_sound_and_printout(session);
        drive_follow(run->drive, debugger);
        if (!debug_session_shows_screens(session))
            output_print(session);
        if (progress == PROGRESS_STOPPED || !after_slice(&motion, slice, progress))
            break;
    }
    debugger_pause(debugger);
    drive_follow(run->drive, debugger);
    live_screen_hide(&motion.screen);
    typed_input_clear(&motion.screen.typed);
}

void run_search(DebugSession *session) {
    Debugger *debugger = session->debugger;
    guint slices = 0;
    while (debugger_advance(debugger, (Slice){PROGRESS_MICROSECONDS}) == PROGRESS_MOVING) {
        if (terminal_was_interrupted())
            debugger_pause(debugger);
        if (debug_session_has_terminal(session) && ++slices > SILENT_SLICES) {
            printf("\rReplaying step %" G_GUINT64_FORMAT "; Ctrl-C gives up\033[K",
                   debugger_search_step(debugger));
            fflush(stdout);
        }
    }
    if (slices > SILENT_SLICES)
        fputs("\r\033[K", stdout);
    output_skip(session);
}

// The commands that move through the run.

// False, having said why, if the program can't go on. After an error, a change is taken for its repair.
static bool prepare_to_go_on(DebugSession *session) {
    MachineStatus status = machine_status(debug_session_machine(session));
    if (!debugger_is_live(session->debugger) || (status != MACHINE_ENDED && status != MACHINE_FAILED))
        return true;
    g_autofree char *name = location_name(debug_session_location(session));
    if (status == MACHINE_ENDED)
        say("The program has ended at line %s. `back` steps back, and `run` starts again.", name);
    else if (!session->is_repaired)
        say("Line %s has failed. Go `back`, or `set` a variable and try it again.", name);
    if (status == MACHINE_ENDED || !session->is_repaired)
        return false;
    say("Trying line %s again.", name);
    debugger_jump(session->debugger, debug_session_location(session).statement);
    return true;
}

// One statement's printing is clearer by itself than on a whole screen.
static void end_forward_motion(DebugSession *session, guint64 start) {
    if (terminal_was_interrupted() && debug_session_has_terminal(session) && session->open_line->len == 0)
        fputs("\r\033[K", stdout); // the terminal's ^C
    if (debug_session_shows_screens(session) && debugger_step(session->debugger) > start + 1) {
        output_end_line(session);
        output_print_screen(session);
        output_skip(session);
    }
    output_print(session);
    stop_print(session);
}

static bool has_arrived(const DebugSession *session) {
    return debugger_stop(session->debugger)->reason == STOP_ARRIVED && !terminal_was_interrupted();
}

static void go_forwards(DebugSession *session, Motion motion, guint64 count) {
    if (count == 0 || !prepare_to_go_on(session))
        return;
    guint64 start = debugger_step(session->debugger);
    do {
        debugger_start(session->debugger, motion);
        run_forwards(session);
    } while (--count > 0 && has_arrived(session));
    end_forward_motion(session, start);
}

static void go_backwards(DebugSession *session, Motion motion, guint64 count) {
    if (count == 0)
        return;
    do {
        debugger_start(session->debugger, motion);
        run_search(session);
    } while (--count > 0 && has_arrived(session));
    stop_print(session);
}

static void seek(DebugSession *session, guint64 step) {
    debugger_start_seek(session->debugger, step);
    run_search(session);
    stop_print(session);
}

// Reads the count of a command that an empty line repeats. 0 if it is no count.
static guint64 take_count(DebugSession *session, const char *word, const char *operands) {
    guint64 count = 1;
    if (!parse_count(operands, &count))
        return 0;
    session->repeatable = g_strjoin(" ", word, operands, NULL);
    return count;
}

static bool is_in_subroutine(const DebugSession *session) {
    guint count = 0;
    const Frame *frames = machine_frames(debug_session_machine(session), &count);
    while (count > 0 && frames[count - 1].kind != FRAME_GOSUB)
        count--;
    return count > 0 || machine_in_machine_code(debug_session_machine(session)) ||
           print_error("No GOSUB is open here.");
}

// What was set or queued before the first statement is meant for this run.
void cmd_run(DebugSession *session, G_GNUC_UNUSED const char *operands) {
    if (debugger_furthest_step(session->debugger) > 0)
        restart(session, NULL, debugger_seed(session->debugger));
    go_forwards(session, MOTION_CONTINUE, 1);
}

void cmd_continue(DebugSession *session, const char *operands) {
    go_forwards(session, MOTION_CONTINUE, take_count(session, "continue", operands));
}

void cmd_step(DebugSession *session, const char *operands) {
    go_forwards(session, MOTION_STEP, take_count(session, "step", operands));
}

void cmd_next(DebugSession *session, const char *operands) {
    go_forwards(session, MOTION_OVER, take_count(session, "next", operands));
}

void cmd_stepi(DebugSession *session, const char *operands) {
    if (check_processor(session))
        go_forwards(session, MOTION_INSTRUCTION, take_count(session, "stepi", operands));
}

void cmd_nexti(DebugSession *session, const char *operands) {
    if (check_processor(session))
        go_forwards(session, MOTION_INSTRUCTION_OVER, take_count(session, "nexti", operands));
}

void cmd_backi(DebugSession *session, const char *operands) {
    if (check_processor(session))
        go_backwards(session, MOTION_INSTRUCTION_BACK, take_count(session, "backi", operands));
}

void cmd_finish(DebugSession *session, G_GNUC_UNUSED const char *operands) {
    if (is_in_subroutine(session))
        go_forwards(session, MOTION_OUT, 1);
}

void cmd_until(DebugSession *session, const char *operands) {
    Location location;
    if (!parse_location(session, operands, &location) || !prepare_to_go_on(session))
        return;
    guint64 start = debugger_step(session->debugger);
    debugger_start_run_to(session->debugger, location);
    run_forwards(session);
    end_forward_motion(session, start);
}

void cmd_back(DebugSession *session, const char *operands) {
    guint64 count = take_count(session, "back", operands);
    guint64 step = debugger_step(session->debugger);
    // In machine code a statement may be many steps.
    if (count == 1 || (count <= STEPPED_BACK_LIMIT && machine_cpu(debug_session_machine(session))))
        go_backwards(session, MOTION_STEP_BACK, count);
    else if (count > 1)
        seek(session, step - MIN(step, count));
}

void cmd_reverse_next(DebugSession *session, const char *operands) {
    go_backwards(session, MOTION_OVER_BACK, take_count(session, "reverse-next", operands));
}

void cmd_reverse_finish(DebugSession *session, G_GNUC_UNUSED const char *operands) {
    if (is_in_subroutine(session))
        go_backwards(session, MOTION_OUT_BACK, 1);
}

void cmd_reverse_continue(DebugSession *session, const char *operands) {
    go_backwards(session, MOTION_CONTINUE_BACK, take_count(session, "reverse-continue", operands));
}

void cmd_seek(DebugSession *session, const char *operands) {
    guint64 furthest = debugger_furthest_step(session->debugger);
    guint64 step = g_ascii_strcasecmp(operands, "end") == 0 ? furthest : 0;
    if (g_ascii_strcasecmp(operands, "end") != 0 && g_ascii_strcasecmp(operands, "start") != 0 &&
        !g_ascii_string_to_unsigned(operands, 10, 0, furthest, &step, NULL))
        print_error("`%s` is not a step from 0 to %" G_GUINT64_FORMAT ", `start` or `end`.", operands,
                    furthest);
    else
        seek(session, step);
}

static void print_writer(DebugSession *session, const WatchTarget *watched, const char *name,
                         guint64 origin) {
    const Stop *stop = debugger_stop(session->debugger);
    g_autofree char *writer = stop_writer_name(stop);
    g_autofree char *values = stop_values_clause(stop);
    say("%s was last %s by %s%s%s.", name,
        watched->kind == WATCH_VARIABLE || watched->kind == WATCH_MEMORY ? "written" : "changed",
        stop->is_edit ? "you, at " : "", writer, values);
    if (debug_session_has_terminal(session))
        say("`seek %" G_GUINT64_FORMAT "` goes back to where you were.", origin);
    stop_print_place(session, "At");
}

void cmd_who(DebugSession *session, const char *operands) {
    WatchTarget watched;
    if (!parse_watch_target(session, operands, &watched) || !check_on_screen(session, &watched))
        return;
    guint64 origin = debugger_step(session->debugger);
    g_autofree char *name = watch_target_describe(&watched, debug_session_machine(session));
    name[0] = g_ascii_toupper(name[0]);
    debugger_start_who_wrote(session->debugger, &watched);
    run_search(session);
    StopReason reason = debugger_stop(session->debugger)->reason;
    if (reason == STOP_WRITER) {
        print_writer(session, &watched, name, origin);
    } else if (reason == STOP_NEVER_WRITTEN) {
        say("%s has not been written up to here.", name);
        note_if_unused(session, &watched);
    } else {
        stop_print(session);
    }
}
