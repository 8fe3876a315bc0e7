// `typein debug FILE`: opens a listing or a saved run, reads commands until the user leaves, and saves what
// the options ask for.
#include <stdlib.h>
#include <unistd.h>

#include "app/cli/debug/commands.h"
#include "app/cli/debug/session.h"
#include "app/cli/run/session.h"
#include "app/cli/run/terminal.h"

#include "base/file.h"
#include "interp/debug/run_file.h"

// Takes over the debugger.
static DebugSession debug_session_start(Debugger *debugger, const char *path, RunSession *run) {
    bool has_terminal = terminal_is_usable();
    return (DebugSession){
        .debugger = debugger,
        .path = g_strdup(path),
        .run = run,
        .own_runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .command_editor = has_terminal ? line_editor_new(debug_command_words) : NULL,
        .answer_editor = has_terminal ? line_editor_new(NULL) : NULL,
        .displays = g_ptr_array_new_with_free_func(g_free),
        .open_line = g_string_new(NULL),
    };
}

static void debug_session_clear(DebugSession *session) {
    debugger_free(session->debugger);
    g_clear_pointer(&session->previous, debugger_free);
    g_free(session->path);
    g_hash_table_unref(session->own_runs);
    g_clear_pointer(&session->command_editor, line_editor_free);
    g_clear_pointer(&session->answer_editor, line_editor_free);
    g_ptr_array_unref(session->displays);
    g_free(session->repeatable);
    g_clear_pointer(&session->names, user_names_free);
    g_clear_pointer(&session->notes, notes_free);
    g_clear_pointer(&session->annotated, program_unref);
    g_clear_pointer(&session->opened, listing_unref);
    g_clear_pointer(&session->written, listing_unref);
    g_clear_pointer(&session->pending_edit, listing_unref);
    g_string_free(session->open_line, TRUE);
    g_clear_pointer(&session->shown_screen, hardware_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DebugSession, debug_session_clear)

bool debug_session_shows_screens(const DebugSession *session) {
    return debug_session_has_terminal(session) &&
           !hardware_is_paper(machine_hardware(debug_session_machine(session)));
}

// Someone typing where libedit can't work, as in an editor's shell, still gets a prompt.
char *debug_session_read(LineEditor *editor, const char *prompt) {
    if (editor)
        return line_editor_read(editor, prompt);
    if (isatty(STDIN_FILENO))
        fputs(prompt, stdout);
    fflush(stdout);
    char *line = answer_read(stdin);
    if (terminal_was_interrupted())
        clearerr(stdin);
    return line;
}

// Annotations

void debug_session_follow_notes(DebugSession *session) {
    Program *program = debugger_program(session->debugger);
    if (program == session->annotated)
        return;
    if (!session->annotated)
        session->notes = load_notes(session->path, program);
    else if (session->notes)
        notes_follow(session->notes, program);
    g_clear_pointer(&session->names, user_names_free);
    g_clear_pointer(&session->annotated, program_unref);
    session->annotated = program_ref(program);
    session->names = user_names_new(program, session->notes);
}

const char *debug_session_comment(const DebugSession *session, const Program *program, LineNumber line) {
    return program == session->annotated ? notes_line(session->notes, line) : NULL;
}

const char *debug_session_name(const DebugSession *session, const NamedVariable *variable) {
    Location location = debug_session_location(session);
    return location.program == session->annotated
               ? user_name_at(session->names, location.statement, variable->name, variable->type,
                              variable->is_array)
               : NULL;
}

// Listings, saved runs and pictures

static Debugger *open_saved_run(const char *path) {
    g_autoptr(GError) error = NULL;
    Debugger *debugger = run_file_open(path, &error);
    if (!debugger)
        command_fail("%s: %s", path, error->message);
    return debugger;
}

static Debugger *open_listing(const char *path, LoadOptions load, const RunOptions *options) {
    g_autoptr(Program) program = command_load_runnable(path, load);
    if (!program)
        return NULL;
    Debugger *debugger = debugger_new(program, options->seed);
    for (guint i = 0; i < options->keys->len; i++)
        debugger_script_key(debugger, g_array_index(options->keys, Key, i));
    return debugger;
}

// A listing or a saved run. If it can't be opened, it says why and returns NULL.
static Debugger *open_debugger(const char *path, LoadOptions load, const RunOptions *options) {
    if (!run_file_is_one(path))
        return open_listing(path, load, options);
    if (!load.dialect && !load.encoding && !options->text.seed && !options->text.keys && !options->disk &&
        !options->library)
        return open_saved_run(path);
    command_fail("%s: a saved run has its own dialect, encoding, library, seed, keys and disk", path);
    return NULL;
}

void restart(DebugSession *session, Listing *listing, guint32 seed) {
    RunSession *run = session->run;
    say("Starting again.");
    debugger_restart_with(session->debugger, listing, seed);
    session->edited = NULL;
    g_clear_pointer(&session->previous, debugger_free); // it has the old disk
    g_clear_pointer(&session->pending_edit, listing_unref);
    output_skip(session);
    if (!run->drive || drive_kind(run->drive) == DRIVE_TEMPORARY)
        return;
    run_session_close_drive(run);
    if (run_session_open_drive(run, session->path))
        debugger_insert_disk(session->debugger, drive_source(run->drive));
    else
        run->has_failed_to_write = true;
}

// Where a file is and what it holds, so that one which another debugger has since replaced is not taken for
// it.
static char *identify(const char *path) {
    g_autoptr(GBytes) contents = file_read_regular(path, RUN_FILE_LIMIT, NULL);
    g_autofree char *real = contents ? realpath(path, NULL) : NULL;
    g_autofree char *checksum = real ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, contents) : NULL;
    return checksum ? g_strconcat(checksum, real, NULL) : NULL;
}

static void remember_run(DebugSession *session, const char *path) {
    char *identity = run_file_is_one(path) ? identify(path) : NULL;
    if (identity)
        g_hash_table_add(session->own_runs, identity);
}

// A saved run comes with a seek under way.
static void print_banner(DebugSession *session) {
    Debugger *debugger = session->debugger;
    const Program *program = debugger_program(debugger);
    g_hash_table_remove_all(session->own_runs);
    remember_run(session, session->path);
    g_clear_pointer(&session->opened, listing_unref);
    g_clear_pointer(&session->pending_edit, listing_unref);
    session->opened = listing_ref(program->listing);
    session->edited = NULL;
    say("%s: %u line%s of %s, seed %u. `help` lists the commands.", session->path, program->line_count,
        plural(program->line_count), program->dialect->name, debugger_seed(debugger));
    if (debugger_is_moving(debugger)) {
        run_search(session);
        stop_print(session);
    } else if (debug_session_has_terminal(session)) {
        stop_print(session);
    }
}

void cmd_open(DebugSession *session, const char *operands) {
    g_autofree char *path = parse_path(operands);
    Debugger *debugger = open_saved_run(path);
    if (!debugger)
        return;
    if (debugger_breakpoint_count(session->debugger) > 0)
        say("The breakpoints go with the old run.");
    debugger_free(session->debugger);
    g_clear_pointer(&session->previous, debugger_free);
    run_session_close_drive(session->run);
    g_clear_pointer(&session->run->folder, g_free);
    session->debugger = debugger;
    session->run->memory_size = (MemorySize){0}; // it may have been another machine's
    g_free(session->path);
    session->path = g_steal_pointer(&path);
    print_banner(session);
}

// In the current folder, named after the listing.
static char *default_run_path(const DebugSession *session) {
    if (g_str_has_suffix(session->path, RUN_FILE_SUFFIX))
        return g_strdup(session->path);
    g_autofree char *name = g_path_get_basename(session->path);
    char *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
    return g_strconcat(name, RUN_FILE_SUFFIX, NULL);
}

// In BASIC, SAVE "GAME.BAS" is a habit; here it would replace the listing.
static bool may_save_as(const DebugSession *session, const char *path, bool is_forced) {
    g_autoptr(GBytes) nothing = file_read_regular(path, 0, NULL);
    if (nothing || !g_file_test(path, G_FILE_TEST_IS_REGULAR) || file_is_same(path, "/dev/stdout"))
        return true;
    if (!run_file_is_one(path))
        return print_error("%s is there already, and is not a saved run. Choose another name.", path);
    g_autofree char *identity = identify(path);
    return is_forced || (identity && g_hash_table_contains(session->own_runs, identity)) ||
           print_error("%s holds another run. Choose another name, or type `save " FORCE " %s`.", path, path);
}

static bool save_run(DebugSession *session, const char *path) {
    g_autoptr(GError) error = NULL;
    if (!run_file_save(session->debugger, path, &error)) {
        command_fail("%s: %s", path, error->message);
        return false;
    }
    remember_run(session, path);
    session->has_unwritten_edits = false;
    say("Saved the run as %s.", path);
    g_auto(GStrv) contents = run_file_list_contents(session->debugger);
    if (*contents)
        say("Besides the listing and the input, it holds:");
    for (char **name = contents; *name; name++)
        say("  %s", *name);
    return true;
}

void cmd_save(DebugSession *session, const char *operands) {
    bool is_forced = parse_force(&operands);
    g_autofree char *path = *operands ? parse_path(operands) : default_run_path(session);
    session->run->has_failed_to_write |= !may_save_as(session, path, is_forced) || !save_run(session, path);
}

void cmd_screenshot(DebugSession *session, const char *operands) {
    g_autofree char *path = parse_path(operands);
    if (run_session_save_screenshot(session->run, debug_session_machine(session), path))
        say("Saved the screen as %s.", path);
    else
        session->run->has_failed_to_write = true;
}

// The command loop

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// Only someone who types gets the last step again for an empty line; in a script it is just a gap.
static void execute_line(DebugSession *session, char *line) {
    line = g_strstrip(line + (g_str_has_prefix(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
    g_autofree char *repeatable = g_steal_pointer(&session->repeatable);
    if (*line && *line != '#')
        debug_session_execute(session, line);
    else if (!*line && repeatable && isatty(STDIN_FILENO))
        debug_session_execute(session, repeatable);
    drive_follow(session->run->drive, session->debugger);
    run_session_print_drive_warnings(session->run);
    if (terminal_was_interrupted()) // it may have cut a write short
        clearerr(stdout);
}

static void read_commands(DebugSession *session) {
    print_banner(session);
    while (!session->is_over && !ferror(stdout)) {
        terminal_forget_interrupt();
        g_autofree char *line = debug_session_read(session->command_editor, "(typein) ");
        if (line)
            execute_line(session, line);
        else if (isatty(STDIN_FILENO))
            putchar('\n');
        if (!line && !(terminal_was_interrupted() && isatty(STDIN_FILENO)))
            cmd_quit(session, "");
    }
    fflush(stdout);
    if (session->has_unwritten_edits)
        command_note("the edits were not written to a file");
}

// A statement that waits has begun, though it is no step yet.
static void count_statements(DebugSession *session) {
    Debugger *debugger = session->debugger;
    guint64 *counts = session->run->counts;
    MachineStatus status = machine_status(debug_session_machine(session));
    debugger_forget_future(debugger);
    debugger_count(debugger, 0);
    guint count = debugger_program(debugger)->statement_count;
    session->run->counts = g_memdup2(debugger_counts(debugger), (count + 1) * sizeof *counts);
    g_free(counts);
    session->run->program = debugger_program(debugger);
    if ((status == MACHINE_WANTS_ANSWER || status == MACHINE_WANTS_KEY) &&
        debug_session_location(session).program == debugger_program(debugger))
        session->run->counts[debug_session_location(session).statement]++;
}

// The files that the options name are of the moment at which the user leaves.
static bool save_records(DebugSession *session, RunOptions *options) {
    RunSession *run = session->run;
    if (run->counts)
        count_statements(session);
    options->seed = debugger_seed(session->debugger);
    machine_free(run->machine);
    run->machine = machine_copy(debug_session_machine(session));
    fflush(stdout);
    return run_session_save(run);
}

static int debug_file(const char *path, LoadOptions load, RunOptions *options) {
    Debugger *debugger = open_debugger(path, load, options);
    if (!debugger)
        return STATUS_TROUBLE;
    g_auto(RunSession) run = run_session_start(options, debugger_program(debugger), options->answers);
    g_auto(DebugSession) session = debug_session_start(debugger, path, &run);
    if (!run_session_choose_memory(&run, debugger_program(debugger)->dialect))
        return STATUS_TROUBLE;
    session.encoding = load.encoding;
    session.library = load.library;
    if (!run_file_is_one(path)) {
        if (!run_session_open_drive(&run, path))
            return STATUS_TROUBLE;
        debugger_insert_disk(debugger, drive_source(run.drive));
    }
    terminal_catch_interrupts();
    read_commands(&session);
    run_session_close_drive(&run);
    return save_records(&session, options) && !run.has_failed_to_write ? 0 : STATUS_TROUBLE;
}

// Some of them mean something else here.
static GOptionEntry *list_options(RunOptions *options) {
    GOptionEntry *entries = run_option_entries(options);
    for (GOptionEntry *entry = entries; entry->long_name; entry++) {
        if (entry->arg_data == &options->text.max_steps)
            entry->description = "Pause a command after this many statements";
        if (entry->arg_data == &options->text.memory)
            entry->description = "Say at each stop if it does not fit: 4K, 20K, or the bytes free";
        if (entry->arg_data == &options->text.speed)
            entry->description = "period, max or a multiple; default max, but period while keys are polled";
    }
    return entries;
}

int command_debug(int argc, char **argv) {
    g_auto(RunOptions) options = {0};
    g_autofree GOptionEntry *entries = list_options(&options);
    LoadOptions load = {0};
    CommandSyntax syntax = {"FILE",
                            "Step through a listing or a saved run, forwards and backwards.\n"
                            "Commands come from stdin, and `help` lists them.",
                            entries, &load};
    if (!command_parse(syntax, &argc, &argv) || !run_options_check(&options))
        return STATUS_TROUBLE;
    if (argc != 2)
        return command_fail("debug takes one listing or saved run; `typein debug --help` lists the options");
    if (!run_file_is_one(argv[1]) && !run_options_find_library(&options, argv[1], &load))
        return STATUS_TROUBLE;
    return run_options_prepare(&options, argv[1]) ? debug_file(argv[1], load, &options) : STATUS_TROUBLE;
}
