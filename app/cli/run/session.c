#include "app/cli/run/session.h"

#include <errno.h>

#include "analyzer/lint/settings.h"
#include "analyzer/rules/line_breaks.h"
#include "app/cli/common/command.h"
#include "app/cli/run/terminal.h"
#include "app/common/file_store.h"
#include "app/common/host_folder.h"
#include "grammars/families/library.h"
#include "grammars/listing/source.h"

// Options

enum {
    SPEED_LIMIT = 10000
};

void run_options_clear(RunOptions *options) {
    char *texts[] = {options->text.keys, options->text.seed, options->text.max_steps, options->text.speed,
                     options->input,     options->disk,      options->screenshot,     options->video_memory,
                     options->report,    options->wav,       options->printer,        options->text.memory,
                     options->library};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(options->trace);
    g_free(options->random_log);
    g_strfreev(options->logs);
    g_clear_pointer(&options->keys, g_array_unref);
    g_clear_pointer(&options->inputs, g_ptr_array_unref);
    g_clear_pointer(&options->answers, fclose);
}

// Each is taken as a file name, which GLib passes on without converting it.
GOptionEntry *run_option_entries(RunOptions *options) {
    const GOptionArg bytes = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"input", 'i', 0, bytes, &options->input, "Answers to INPUT, one a line; default stdin", "FILE"},
        {"keys", 'k', 0, bytes, &options->text.keys, "Key presses, with \\r, \\xNN, <up>, <f1>, <none>",
         "TEXT"},
        {"seed", 0, 0, bytes, &options->text.seed, "Fix RND and the clock; 0 is a cold start at midnight",
         "N"},
        {"max-steps", 0, 0, bytes, &options->text.max_steps, "Stop after this many statements", "N"},
        {"speed", 0, 0, bytes, &options->text.speed, "On a terminal: period (default), max, or a multiple",
         "SPEED"},
        {"memory", 0, 0, bytes, &options->text.memory,
         "Say whether it would have fitted: 4K, 20K, or the bytes free", "SIZE"},
        LIBRARY_OPTION(&options->library),
        {"disk", 0, 0, bytes, &options->disk,
         "The program's disk, which run and debug write to; default the listing's folder", "DIR"},
        {"screenshot", 0, 0, bytes, &options->screenshot, "Save the final screen as a picture", "PNG"},
        {"video-memory", 0, 0, bytes, &options->video_memory, "Save the final screen's raw bytes", "FILE"},
        {"wav", 0, 0, bytes, &options->wav, "Save the sound", "FILE"},
        {"printer", 0, 0, bytes, &options->printer, "Save what LPRINT prints", "FILE"},
        {"report", 0, 0, bytes, &options->report,
         "Save how it ended, its variables and the lines run, as JSON", "FILE"},
        {"force", 0, 0, G_OPTION_ARG_NONE, &options->force,
         "Let those replace any file but an input, a listing or a saved run"},
        {0},
    };
    return g_memdup2(entries, sizeof entries);
}

// Leaves `*number` alone if the option was not given.
static bool parse_count(const char *option, const char *text, guint64 limit, guint64 *number) {
    if (!text || g_ascii_string_to_unsigned(text, 10, 0, limit, number, NULL))
        return true;
    command_fail("--%s takes a whole number from 0 to %" G_GUINT64_FORMAT ", not `%s`", option, limit, text);
    return false;
}

static bool parse_speed(const char *text, double *speed) {
    char *end = NULL;
    *speed = g_strcmp0(text, "max") == 0 ? 0 : 1;
    if (!text || *speed == 0 || strcmp(text, "period") == 0)
        return true;
    *speed = g_ascii_strtod(text, &end);
    if (!*end && *speed >= 1.0 / SPEED_LIMIT && *speed <= SPEED_LIMIT)
        return true;
    command_fail("--speed takes `period`, `max` or a multiple such as 2 or 0.5, not `%s`", text);
    return false;
}

void run_options_add_input(RunOptions *options, const char *path) {
    if (!options->inputs)
        options->inputs = g_ptr_array_new_with_free_func(g_free);
    if (path && strcmp(path, "-") != 0)
        g_ptr_array_add(options->inputs, g_strdup(path));
}

bool run_options_check(RunOptions *options) {
    g_autoptr(GError) error = NULL;
    options->keys = keys_parse(options->text.keys ?: "", &error);
    if (!options->keys) {
        command_fail("--keys: %s", error->message);
        return false;
    }
    if (options->disk && !g_file_test(options->disk, G_FILE_TEST_IS_DIR)) {
        command_fail("%s: not a folder", options->disk);
        return false;
    }
    run_options_add_input(options, options->input);
    guint64 seed = 0;
    options->max_steps = G_MAXUINT64;
    bool is_valid = parse_count("seed", options->text.seed, G_MAXUINT32, &seed) &&
                    parse_count("max-steps", options->text.max_steps, G_MAXUINT64, &options->max_steps) &&
                    parse_speed(options->text.speed, &options->speed);
    options->seed = seed;
    return is_valid;
}

bool run_options_prepare(RunOptions *options, const char *path) {
    run_options_add_input(options, path);
    if (!run_options_check_outputs((const RunOptions *[]){options}, 1))
        return false;
    if (!options->input || strcmp(options->input, "-") == 0)
        return true;
    bool is_folder = g_file_test(options->input, G_FILE_TEST_IS_DIR);
    options->answers = is_folder ? NULL : fopen(options->input, "rb");
    if (!options->answers)
        command_fail("%s: %s", options->input, g_strerror(is_folder ? EISDIR : errno));
    return options->answers != NULL;
}

bool run_options_find_library(RunOptions *options, const char *path, LoadOptions *load) {
    Settings settings = {0};
    if (!command_find_library(options->library, path, &settings))
        return false;
    load->library = settings.load.library;
    run_options_add_input(options, settings.library_path);
    return true;
}

// A run must not drop or change a part of the listing in silence.
static void warn_of_damage(const char *path, const Program *program) {
    const Listing *listing = program->listing;
    Span first = {0};
    guint count = command_warn_of_breaks(path, program) ? 0 : find_unnumbered_code(program, &first);
    if (count == 1)
        command_note("%s: warning: row %u looks like code but has no valid line number, so it is left out",
                     path, listing_position(listing, first.start).row);
    else if (count > 1)
        command_note("%s: warning: row %u and %u more look like code but have no valid line number, so they "
                     "are left out",
                     path, listing_position(listing, first.start).row, count - 1);
    for (guint i = 0; listing->source && i < listing->source->substitutions->len; i++) {
        const Substitution *lost = &g_array_index(listing->source->substitutions, Substitution, i);
        if (!lost->is_plain) {
            g_autofree char *name = character_describe(lost->character);
            command_note("%s: warning: row %u: %s lacks %s, which is read as `?`", path,
                         listing_position(listing, lost->span.start).row, program->dialect->machine, name);
            break;
        }
    }
}

Program *command_load_runnable(const char *path, LoadOptions load) {
    g_autoptr(Program) program = command_load(path, load);
    if (!program)
        return NULL;
    warn_of_damage(path, program);
    if (program->line_count > 0)
        return program_link(program, load.library);
    command_fail("%s: it has no numbered lines", path);
    return NULL;
}

// Answers

enum {
    LINE_LIMIT = 1 << 16 // so that a file with no line ends is still read in pieces
};

GString *answer_encode(const Dialect *dialect, const char *line, size_t length) {
    if (!g_utf8_validate_len(line, length, NULL))
        return g_string_new_len(line, length);
    GString *bytes = g_string_new(NULL);
    for (const char *at = line; at < line + length; at = g_utf8_next_char(at)) {
        guint8 byte;
        g_string_append_c(bytes,
                          charset_from_unicode(dialect->charset, g_utf8_get_char(at), &byte) ? byte : '?');
    }
    return bytes;
}

void answer_with_line(Machine *machine, const char *line, size_t length) {
    g_autoptr(GString) bytes = answer_encode(machine_location(machine).program->dialect, line, length);
    machine_answer(machine, (Text){bytes->str, bytes->len});
}

char *answer_read(FILE *file) {
    int next = getc(file);
    if (next == EOF)
        return NULL;
    GString *line = g_string_new(NULL);
    for (guint taken = 0; next != EOF && next != '\n' && taken < LINE_LIMIT; next = getc(file), taken++) {
        if (!g_ascii_iscntrl(next))
            g_string_append_c(line, next);
    }
    return g_string_free(line, FALSE);
}

// Transcripts

enum {
    OPEN_LINE_LIMIT = 256
};

// On a screen, a control character that is printed at all is a picture.
static bool is_control(const Dialect *dialect, char byte) {
    return dialect->prints_on_paper ? g_ascii_iscntrl(byte) : byte == '\n';
}

static bool is_kept(char control, TranscriptUse use) {
    return use == TRANSCRIPT_FOR_FILE ? control != KEY_ESCAPE : control && strchr("\a\b\t\n\r", control);
}

void append_transcript(GString *out, const Dialect *dialect, GBytes *transcript, TranscriptUse use) {
    gsize size;
    const char *bytes = g_bytes_get_data(transcript, &size);
    for (gsize i = 0; i < size; i++) {
        if (g_ascii_isprint(bytes[i]) || (is_control(dialect, bytes[i]) && is_kept(bytes[i], use)))
            g_string_append_c(out, bytes[i]);
        else if (!is_control(dialect, bytes[i]))
            charset_append_glyphs(dialect->charset, out, &bytes[i], 1);
    }
}

void follow_open_line(GString *open_line, const GString *printed) {
    const char *start = printed->str + printed->len;
    while (start > printed->str && start[-1] != '\n' && start[-1] != '\r')
        start--;
    if (start > printed->str)
        g_string_truncate(open_line, 0);
    for (const char *at = start; *at && open_line->len < OPEN_LINE_LIMIT; at = g_utf8_next_char(at)) {
        if (!g_ascii_iscntrl(*at))
            g_string_append_unichar(open_line, g_utf8_get_char(at));
    }
}

// The session

RunSession run_session_start(const RunOptions *options, Program *program, FILE *answers) {
    Machine *machine = machine_new(program, options->seed);
    for (guint i = 0; i < options->keys->len; i++)
        machine_script_key(machine, g_array_index(options->keys, Key, i));
    guint64 *counts = options->report ? g_new0(guint64, program->statement_count + 1) : NULL;
    return (RunSession){
        .options = options,
        .program = program,
        .machine = machine,
        .answers = answers,
        .meter = memory_meter_new(),
        .counts = counts,
        .trace = counts || options->trace ? trace_new(program, counts) : NULL,
        .tones = options->wav ? g_array_new(FALSE, FALSE, sizeof(Tone)) : NULL,
        .random_log = options->random_log ? g_array_new(FALSE, FALSE, sizeof(double)) : NULL,
        .printout = options->printer ? g_string_new(NULL) : NULL,
    };
}

void run_session_clear(RunSession *session) {
    machine_free(session->machine);
    g_clear_pointer(&session->drive, drive_free);
    g_free(session->folder);
    g_free(session->counts);
    g_clear_pointer(&session->trace, trace_free);
    memory_meter_free(session->meter);
    g_free(session->first_misfit);
    g_clear_pointer(&session->profile, profile_free);
    g_clear_pointer(&session->tones, g_array_unref);
    g_clear_pointer(&session->random_log, g_array_unref);
    if (session->printout)
        g_string_free(session->printout, TRUE);
}

bool run_session_choose_memory(RunSession *session, const Dialect *dialect) {
    g_autoptr(GError) error = NULL;
    const char *text = session->options->text.memory;
    if (text && !memory_size_parse(dialect, text, &session->memory_size, &error))
        command_fail("--memory: %s", error->message);
    return !error;
}

bool run_session_open_drive(RunSession *session, const char *listing_path) {
    g_autoptr(GError) error = NULL;
    g_autofree char *key = terminal_is_usable() ? file_store_key(listing_path) : NULL;
    g_free(session->folder);
    session->folder = g_strdup(session->options->disk) ?: listing_folder(listing_path);
    session->drive = session->options->disk ? drive_new_on_folder(session->options->disk)
                     : key                  ? drive_new_on_store(key, &error)
                                            : drive_new_temporary(listing_path);
    if (error)
        command_fail("%s; `typein files --empty %s` deletes it", error->message, listing_path);
    return session->drive != NULL;
}

void run_session_print_drive_warnings(RunSession *session) {
    g_auto(GStrv) warnings = session->drive ? drive_take_warnings(session->drive) : NULL;
    for (char **warning = warnings; warning && *warning; warning++)
        command_note("%s", *warning);
}

void run_session_close_drive(RunSession *session) {
    static const char *const advice[] = {
        [DRIVE_TEMPORARY] = "; `--disk DIR` keeps a program's files",
        [DRIVE_FOLDER] = "",
        [DRIVE_STORE] = "; see `typein files --help`",
    };
    run_session_print_drive_warnings(session);
    g_autoptr(Drive) drive = g_steal_pointer(&session->drive);
    g_autofree char *summary = drive ? drive_summarise(drive) : NULL;
    if (summary)
        command_note("%s%s", summary, advice[drive_kind(drive)]);
    session->has_failed_to_write |= drive && drive_has_failed(drive);
}

guint64 run_session_step_limit(const RunSession *session) {
    return session->tones || session->printout ? RECORDING_STEPS : G_MAXUINT64;
}

void run_session_keep(RunSession *session, const GArray *tones, GBytes *printed) {
    session->is_sound_cut |= session->tones && session->tones->len >= TONE_LIMIT && tones->len > 0;
    if (session->tones && !session->is_sound_cut)
        g_array_append_vals(session->tones, tones->data, tones->len);
    bool has_more = g_bytes_get_size(printed) > 0;
    session->has_printed |= has_more;
    session->is_printout_cut |= session->printout && session->printout->len >= PRINTOUT_LIMIT && has_more;
    if (session->printout && !session->is_printout_cut)
        append_transcript(session->printout, machine_location(session->machine).program->dialect, printed,
                          TRANSCRIPT_FOR_FILE);
}

static void gather(RunSession *session) {
    g_autoptr(GArray) tones = sound_take_log(machine_sound(session->machine));
    g_autoptr(GBytes) printed = machine_take_printout(session->machine);
    run_session_keep(session, tones, printed);
}

// `line` is that of the statement which has just run, or 0 before the first.
static void measure_memory(RunSession *session, LineNumber line) {
    const Machine *machine = session->machine;
    const Dialect *dialect = session->program->dialect;
    MemoryUse use = memory_meter_read(session->meter, machine);
    if (memory_use_total(use) > memory_use_total(session->peak))
        session->peak = use;
    if (session->first_misfit || memory_spare(use, dialect, session->memory_size) >= 0)
        return;
    session->first_misfit =
        machine_steps(machine) == 0
            ? g_strdup("the program itself is too large to load")
            : g_strdup_printf("memory would have run out on line %u, at step %" G_GUINT64_FORMAT, line,
                              machine_steps(machine));
}

static MachineStatus run_machine(RunSession *session, guint64 steps, const Observer *observer) {
    if (session->trace)
        return trace_run(session->trace, session->machine, steps, observer);
    return session->profile && !observer->random_log ? profile_run(session->profile, session->machine, steps)
                                                     : machine_run(session->machine, steps, observer);
}

// With --memory, that is one statement.
static MachineStatus run_part(RunSession *session, guint64 *steps, const Observer *observer) {
    if (!session->memory_size.name)
        return run_machine(session, *steps, observer);
    LineNumber line = location_line(machine_location(session->machine));
    if (machine_steps(session->machine) == 0)
        measure_memory(session, 0);
    *steps = MIN(*steps, 1);
    MachineStatus status = run_machine(session, *steps, observer);
    measure_memory(session, line);
    return status;
}

bool run_session_can_go_on(const RunSession *session) {
    return machine_status(session->machine) < MACHINE_ENDED &&
           machine_steps(session->machine) < session->options->max_steps && !terminal_was_interrupted();
}

MachineStatus run_session_run(RunSession *session, guint64 steps) {
    Observer counter = session->profile ? profile_observer(session->profile) : (Observer){0};
    counter.counts = session->counts;
    if (session->random_log && session->random_log->len < RANDOM_LOG_LIMIT)
        counter.random_log = session->random_log;

    guint64 left = MIN(steps, session->options->max_steps - machine_steps(session->machine));
    MachineStatus status;
    do {
        guint64 part = MIN(left, run_session_step_limit(session));
        status = run_part(session, &part, session->profile || counter.random_log ? &counter : NULL);
        gather(session);
        left -= part;
    } while (left > 0 && status == MACHINE_READY);
    if (session->drive)
        drive_keep_up(session->drive, session->machine);
    return status;
}
