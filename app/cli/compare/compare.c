// `typein compare LEFT RIGHT`
#include <errno.h>
#include <unistd.h>

#include "analyzer/compare/comparison.h"
#include "app/cli/compare/port.h"
#include "app/cli/compare/report.h"
#include "app/common/host_folder.h"

enum {
    STATUS_SAME = 0,
    STATUS_DIFFERENT = 1,
    DEFAULT_STEPS = 5 * 1000 * 1000, // many listings never end
    GAME_LIMIT = 100000,
    SECONDS_LIMIT = 3600,
};

typedef struct {
    char *format, *colour, *right_dialect;
    char **labels;
    gboolean runs, searches, compares_remarks, lists_all;
    gint64 budget;
    LoadOptions load;
    RunOptions run;
    PortOptions port;
} Options;

static void options_clear(Options *options) {
    g_free(options->format);
    g_free(options->colour);
    g_free(options->right_dialect);
    g_strfreev(options->labels);
    g_free(options->port.command);
    g_free(options->port.tests);
    run_options_clear(&options->run);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool is_one_of(const char *value, const char *const *choices) {
    return !value || g_strv_contains(choices, value);
}

static bool checks_port(const Options *options) {
    return options->port.command || options->port.tests;
}

static const char *find_port_misuse(const Options *options, int argc, bool keeps_records) {
    const PortOptions *port = &options->port;
    if (argc != 2)
        return "--command and --save-tests take one listing; quote a command that has several words";
    if (keeps_records || options->run.text.keys || options->right_dialect || options->labels)
        return "a port is only given answers, and only what it prints is compared";
    if (port->tests && options->runs)
        return "--save-tests saves the games of a search, so it doesn't go with --run";
    if (port->game_limit < 0 || port->game_limit > GAME_LIMIT)
        return "--games takes a number from 0 to 100000";
    return port->seconds > 0 && port->seconds <= SECONDS_LIMIT ? NULL
                                                               : "--time-limit takes seconds, up to 3600";
}

// NULL if all is well.
static const char *find_misuse(const Options *options, int argc, char **argv) {
    const RunOptions *run = &options->run;
    bool gives_input = run->input || run->text.keys || run->text.seed || run->text.max_steps;
    bool keeps_records = run->screenshot || run->video_memory || run->report || run->wav || run->printer;
    bool searches = options->searches || (checks_port(options) && !options->runs);
    const char *misuse = checks_port(options) ? find_port_misuse(options, argc, keeps_records) : NULL;
    if (misuse)
        return misuse;
    if (argc != 3 && !checks_port(options))
        return "compare takes two listings; `typein compare --help` lists the options";
    if (options->port.is_loose && !options->port.command)
        return "--loose goes with --command";
    if (argc == 3 && strcmp(argv[1], "-") == 0 && strcmp(argv[2], "-") == 0)
        return "only one of the listings can come from standard input";
    if (!is_one_of(options->format, (const char *[]){"text", "json", NULL}))
        return "--format takes text or json";
    if (!is_one_of(options->colour, (const char *[]){"auto", "always", "never", NULL}))
        return "--color takes auto, always or never";
    if (options->right_dialect && !dialect_named(options->right_dialect))
        return "--right-dialect takes the same names as --dialect";
    if (options->runs && options->searches)
        return "--run is given its input and --search finds its own, so choose one of them";
    if (gives_input && !options->runs)
        return "--input, --keys, --seed and --max-steps go with --run";
    if (keeps_records && !options->runs && !options->searches)
        return "there is nothing to save without --run or --search";
    return options->budget < 0 || (options->budget > 0 && !searches)
               ? "--budget takes a number of steps, and goes with --search"
               : NULL;
}

static bool parse_options(Options *options, int *argc, char ***argv) {
    const GOptionEntry own[] = {
        {"format", 'f', 0, G_OPTION_ARG_STRING, &options->format, "text (the default) or json", "FORMAT"},
        {"remarks", 0, 0, G_OPTION_ARG_NONE, &options->compares_remarks, "Compare the remarks too"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &options->lists_all,
         "List the differences even of unrelated programs"},
        {"color", 0, 0, G_OPTION_ARG_STRING, &options->colour, "auto (the default), always or never", "WHEN"},
        {"label", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->labels,
         "Call the left by this name; again for the right", "NAME"},
        {"right-dialect", 0, 0, G_OPTION_ARG_STRING, &options->right_dialect,
         "The right's, where it is not the left's", "NAME"},
        {"search", 0, 0, G_OPTION_ARG_NONE, &options->searches,
         "Look for input on which they look different"},
        {"budget", 0, 0, G_OPTION_ARG_INT64, &options->budget,
         "How many steps the search may take; default 60000000", "N"},
        {"command", 0, 0, G_OPTION_ARG_FILENAME, &options->port.command,
         "Compare one listing with its port, which this runs", "COMMAND"},
        {"loose", 0, 0, G_OPTION_ARG_NONE, &options->port.is_loose, "Ignore the port's spacing and case"},
        {"games", 0, 0, G_OPTION_ARG_INT, &options->port.game_limit,
         "Games for the port, beyond those that cover the branches; default 200", "N"},
        {"time-limit", 0, 0, G_OPTION_ARG_DOUBLE, &options->port.seconds,
         "For each run of the port; default 10", "SECONDS"},
        {"save-tests", 0, 0, G_OPTION_ARG_FILENAME, &options->port.tests,
         "Save games that cover one listing's branches, as tests for a port", "DIR"},
        {"run", 0, 0, G_OPTION_ARG_NONE, &options->runs,
         "Run both in step on one input, given by these options:"},
    };
    g_autoptr(GArray) entries = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(entries, own, G_N_ELEMENTS(own));
    g_autofree GOptionEntry *of_run = run_option_entries(&options->run);
    for (const GOptionEntry *entry = of_run; entry->long_name; entry++) {
        if (entry->arg_data != &options->run.text.memory)
            g_array_append_vals(entries, entry, 1);
    }
    const char *summary = "Compare two listings, whatever their numbering, layout, names and dialects;\n"
                          "or, with --command, one listing and its port to any language.\n"
                          "Status 0: the same. 1: different. 2: an unreadable file.";
    if (!command_parse((CommandSyntax){"LEFT RIGHT", summary, (GOptionEntry *)entries->data, &options->load},
                       argc, argv))
        return false;
    const char *misuse = find_misuse(options, *argc, *argv);
    if (misuse)
        command_fail("%s", misuse);
    if (misuse || !run_options_check(&options->run))
        return false;
    if (checks_port(options))
        return true;
    FOR_EACH_SIDE(side) {
        run_options_add_input(&options->run, (*argv)[1 + side]);
    }
    return run_options_find_library(&options->run, (*argv)[1 + RIGHT], &options->load) &&
           trial_check_outputs(&options->run);
}

static Program *load_side(const char *path, LoadOptions options) {
    g_autoptr(GError) error = NULL;
    Program *program = program_load_version(path, options, &error);
    if (!program)
        command_fail("%s: %s", path, error->message);
    else
        command_warn_of_breaks(path, program);
    return program;
}

static Comparison *compare_files(const Options *options, char *const paths[2]) {
    LoadOptions right = options->load;
    right.dialect = options->right_dialect ? dialect_named(options->right_dialect) : right.dialect;
    Program *programs[] = {load_side(paths[LEFT], options->load), load_side(paths[RIGHT], right)};
    Comparison *comparison = NULL;
    if (programs[LEFT] && programs[RIGHT]) {
        programs_agree_on_dialect(programs);
        // Otherwise the library would only make any two programs look alike.
        if (options->runs || options->searches)
            programs_link(programs, options->load.library);
        g_autoptr(DiskSource) disk =
            options->run.disk ? disk_source_in(options->run.disk) : disk_source_beside(paths[RIGHT]);
        comparison = comparison_new(programs[LEFT], programs[RIGHT],
                                    (CompareOptions){options->compares_remarks, disk});
    }
    FOR_EACH_SIDE(side) {
        g_clear_pointer(&programs[side], program_unref);
    }
    return comparison;
}

// NULL, with a message, if the answers can't be read.
static ComparedRun *run_given_input(Comparison *comparison, const RunOptions *options) {
    bool has_file = options->input && strcmp(options->input, "-") != 0;
    bool is_folder = has_file && g_file_test(options->input, G_FILE_TEST_IS_DIR);
    // The prompts are not shown, so nobody at a terminal could answer them.
    FILE *answers = has_file && !is_folder             ? fopen(options->input, "rb")
                    : has_file || isatty(STDIN_FILENO) ? NULL
                                                       : stdin;
    if (has_file && !answers) {
        command_fail("%s: %s", options->input, g_strerror(is_folder ? EISDIR : errno));
        return NULL;
    }
    g_autoptr(Witness) script = witness_new(options->seed);
    g_array_append_vals(script->keys, options->keys->data, options->keys->len);
    ComparedRun *trial = options->text.max_steps
                             ? trial_run(comparison, script, answers, options->max_steps, G_MAXUINT64)
                             : trial_run(comparison, script, answers, DEFAULT_STEPS, LOCKSTEP_COST_LIMIT);
    if (has_file)
        fclose(answers);
    return trial;
}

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
    if (report->library) {
        g_ptr_array_add(words, "--library");
        g_ptr_array_add(words, (char *)report->library);
    }
    if (report->paths[LEFT][0] == '-' || report->paths[RIGHT][0] == '-')
        g_ptr_array_add(words, "--");
    FOR_EACH_SIDE(side) {
        g_ptr_array_add(words, (char *)report->paths[side]);
    }
    g_ptr_array_add(words, NULL);
    g_autofree char *command =
        witness_command(report->search->difference, "compare --run", (const char **)words->pdata);
    return utf8_printable(command);
}

static bool wants_colour(const char *when) {
    if (when && strcmp(when, "auto") != 0)
        return strcmp(when, "always") == 0;
    return isatty(STDOUT_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0 &&
           !*(g_getenv("NO_COLOR") ?: "");
}

static void print_report(Report *report, const Options *options, char *const paths[2]) {
    guint label_count = options->labels ? g_strv_length(options->labels) : 0;
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_SIDE(side) {
        g_ptr_array_add(labels, utf8_printable(side < label_count ? options->labels[side] : paths[side]));
        report->labels[side] = labels->pdata[side];
        report->paths[side] = paths[side];
    }
    bool is_json = g_strcmp0(options->format, "json") == 0;
    report->lists_changes = is_json || options->lists_all || !comparison_is_unrelated(report->comparison);
    g_auto(FindingChanges) findings = report->findings =
        report->lists_changes ? finding_changes(report->comparison) : (FindingChanges){0};
    report->disk = options->run.disk;
    report->library = options->run.library;
    report->has_colour = wants_colour(options->colour);
    report->names_dialects = options->load.dialect || options->right_dialect;
    if (is_json)
        report_print_json(report);
    else
        report_print_text(report);
}

int command_compare(int argc, char **argv) {
    g_auto(Options) options = {.port = {.seconds = PORT_DEFAULT_SECONDS, .game_limit = PORT_DEFAULT_GAMES}};
    if (!parse_options(&options, &argc, &argv))
        return STATUS_TROUBLE;
    if (checks_port(&options)) {
        options.port.is_json = g_strcmp0(options.format, "json") == 0;
        options.port.names_dialect = options.load.dialect != NULL;
        options.port.budget = options.budget;
        return port_check(argv[1], options.load, &options.port, &options.run, options.runs);
    }
    g_autoptr(Comparison) comparison = compare_files(&options, argv + 1);
    if (!comparison)
        return STATUS_TROUBLE;
    g_autoptr(ComparedRun) trial = options.runs ? run_given_input(comparison, &options.run) : NULL;
    if (options.runs && !trial)
        return STATUS_TROUBLE;
    g_autoptr(SearchResult) search =
        options.searches ? comparison_search(comparison, (SearchOptions){options.budget}) : NULL;
    if (search && search->difference)
        trial = trial_run(comparison, search->difference, NULL, search->steps + DEFAULT_STEPS, G_MAXUINT64);

    print_report(&(Report){.comparison = comparison, .trial = trial, .search = search}, &options, argv + 1);
    g_autofree char *folder = g_strdup(options.run.disk) ?: listing_folder(argv[1 + RIGHT]);
    if (trial && !trial_save(trial, &options.run, folder))
        return STATUS_TROUBLE;
    return comparison->changes->len > 0 || (trial && trial->lockstep->divergence.kind) ? STATUS_DIFFERENT
                                                                                       : STATUS_SAME;
}
