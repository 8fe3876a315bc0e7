// typein lint: its command line, and its exit status.
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/cli/common/command.h"
#include "app/cli/lint/batch.h"
#include "app/cli/lint/inputs.h"
#include "app/cli/lint/progress.h"
#include "base/file.h"
#include "grammars/families/paths.h"

typedef struct {
    BatchOptions batch;
    Settings settings;
    bool skips_settings_files;
    const char *baseline_to_write; // interned, or NULL
} LintOptions;

#define LARGEST_EFFORT 10000

// The options as they are typed.
typedef struct {
    char *format, *severity, *portable_to, *library, *checksums, *baseline, *write_baseline;
    char **select, **ignore;
    double effort; // NaN unless it is given
    gboolean no_settings, confirm, fix, diff, guesses;
} Typed;

static void typed_clear(Typed *typed) {
    g_free(typed->format);
    g_free(typed->severity);
    g_free(typed->portable_to);
    g_free(typed->library);
    g_free(typed->checksums);
    g_free(typed->baseline);
    g_free(typed->write_baseline);
    g_strfreev(typed->select);
    g_strfreev(typed->ignore);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Typed, typed_clear)

static bool read_options(Typed *typed, LoadOptions *load, int *argc, char ***argv) {
    const GOptionEntry options[] = {
        {"format", 'f', 0, G_OPTION_ARG_STRING, &typed->format,
         "text (the default), table, csv, json, sarif or html", "FORMAT"},
        {"select", 0, 0, G_OPTION_ARG_STRING_ARRAY, &typed->select, "Run only these rules", "RULE,..."},
        {"ignore", 0, 0, G_OPTION_ARG_STRING_ARRAY, &typed->ignore, "Leave these rules out", "RULE,..."},
        {"severity", 's', 0, G_OPTION_ARG_STRING, &typed->severity,
         "The least to report: note (the default), warning or error", "LEVEL"},
        {"portable-to", 0, 0, G_OPTION_ARG_STRING, &typed->portable_to,
         "Add what would fail or differ in this dialect, or in a `modern` language", "NAME"},
        {"library", 0, 0, G_OPTION_ARG_FILENAME, &typed->library,
         "Analyse each listing with this one's lines", "FILE"},
        {"checksums", 0, 0, G_OPTION_ARG_FILENAME, &typed->checksums,
         "The magazine's sums for one listing; default PATH" SUMS_SUFFIX, "FILE"},
        {"confirm", 0, 0, G_OPTION_ARG_NONE, &typed->confirm,
         "Search for input that crashes each listing, for a few seconds"},
        {"effort", 0, 0, G_OPTION_ARG_DOUBLE, &typed->effort, "The same, searching N times as long", "N"},
        {"fix", 0, 0, G_OPTION_ARG_NONE, &typed->fix, "Write the fixes that keep behaviour into the files"},
        {"diff", 0, 0, G_OPTION_ARG_NONE, &typed->diff, "Print those fixes as a patch, and change nothing"},
        {"guesses", 0, 0, G_OPTION_ARG_NONE, &typed->guesses, "With --fix or --diff, take the guesses too"},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &typed->baseline,
         "Leave out the findings that this file holds", "FILE"},
        {"write-baseline", 0, 0, G_OPTION_ARG_FILENAME, &typed->write_baseline,
         "Put the findings in this file", "FILE"},
        {"no-settings", 0, 0, G_OPTION_ARG_NONE, &typed->no_settings,
         "Don't read " SETTINGS_FILE_NAME " files"},
        {0},
    };
    const char *summary =
        "Find the bugs in listings. A PATH is a file, a folder, an archive or image, or - for stdin.\n"
        "Status 0: nothing above a note. 1: a warning or an error. 2: an unreadable file.";
    return command_parse((CommandSyntax){"PATH...", summary, options, load}, argc, argv);
}

static bool refuse(const char *message) {
    command_fail("%s", message);
    return false;
}

static bool set(Settings *settings, const char *key, const char *value) {
    g_autoptr(GError) error = NULL;
    return !value || settings_set(settings, key, value, &error) || refuse(error->message);
}

static bool set_each(Settings *settings, const char *key, char *const *values) {
    for (; values && *values; values++) {
        if (!set(settings, key, *values))
            return false;
    }
    return true;
}

static bool read_sums(Settings *settings, const char *path) {
    g_autoptr(GError) error = NULL;
    return !path || settings_read_sums(settings, path, &error) || refuse(error->message);
}

static bool store_settings(const Typed *typed, Settings *settings) {
    return read_sums(settings, typed->checksums) && set_each(settings, "select", typed->select) &&
           set_each(settings, "ignore", typed->ignore) && set(settings, "severity", typed->severity) &&
           set(settings, "portable-to", typed->portable_to) && set(settings, "library", typed->library) &&
           set(settings, "baseline", typed->baseline) &&
           (!typed->select || settings->selected ||
            refuse("--select needs a rule; `typein explain` lists them"));
}

static bool store_format(const Typed *typed, const OutputFormat **format) {
    static const OutputFormat *const formats[] = {&output_text, &output_table, &output_csv,
                                                  &output_json, &output_sarif, &output_html};
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        *format = typed->diff ? &output_diff : formats[i];
        if (!typed->format || g_str_equal(typed->format, formats[i]->name))
            return true;
    }
    command_fail("there is no format `%s`; the formats are text, table, csv, json, sarif and html",
                 typed->format);
    return false;
}

static bool are_compatible(const Typed *typed, char *const *paths) {
    if (!*paths)
        return refuse("lint needs a file, a folder, or - for standard input");
    if (typed->diff && (typed->fix || typed->confirm || typed->format || typed->write_baseline))
        return refuse(
            "--diff only prints a patch, so it can't go with --fix, --confirm, --format or --write-baseline");
    if (typed->checksums && (paths[1] || operand_is_folder(*paths)))
        return refuse("--checksums goes with one listing; for several, name each file after its listing, "
                      "with " SUMS_SUFFIX " added");
    if (typed->effort <= 0 || typed->effort > LARGEST_EFFORT)
        return refuse("--effort takes a number above 0, up to " G_STRINGIFY(LARGEST_EFFORT));
    if (typed->guesses && !typed->fix && !typed->diff)
        return refuse("--guesses goes with --diff or --fix");
    if (typed->fix && g_strv_contains((const char *const *)paths, "-"))
        return refuse("--fix can't write to standard input; --diff prints the fixes");
    return true;
}

static void choose_style(BatchOptions *batch) {
    const char *no_colour = g_getenv("NO_COLOR");
    batch->style.is_terminal = isatty(STDOUT_FILENO);
    batch->style.colour = is_capable_terminal(STDOUT_FILENO) && !(no_colour && *no_colour);
    // The other formats leave the cursor in the middle of a row.
    batch->shows_progress =
        batch->format == &output_text || !batch->format->append_file || !batch->style.is_terminal;
}

// Leaves the paths in `argv`. On bad usage it says why and returns false.
static bool lint_options_parse(LintOptions *options, int *argc, char ***argv) {
    g_auto(Typed) typed = {.effort = NAN};
    *options = (LintOptions){0};
    if (!read_options(&typed, &options->settings.load, argc, argv) ||
        !store_settings(&typed, &options->settings) || !store_format(&typed, &options->batch.format) ||
        !are_compatible(&typed, *argv + 1))
        return false;
    options->skips_settings_files = typed.no_settings;
    options->baseline_to_write = g_intern_string(typed.write_baseline);
    options->batch.file.fixing = typed.fix               ? FIXING_WRITE
                                 : !typed.diff           ? FIXING_NONE
                                 : isatty(STDOUT_FILENO) ? FIXING_SHOW
                                                         : FIXING_PATCH;
    options->batch.file.takes_guesses = typed.guesses;
    options->batch.file.effort = isnan(typed.effort) ? typed.confirm : typed.effort;
    choose_style(&options->batch);
    return true;
}

enum {
    STATUS_CLEAN = 0,
    STATUS_FINDINGS = 1
};

static int status_of(const Totals *totals, const LintOptions *options) {
    if (totals->unreadable || totals->unfixed)
        return STATUS_TROUBLE;
    bool has_news = options->batch.format == &output_diff
                        ? totals->edits > 0
                        : totals_count(totals, SEVERITY_WARNING) + totals_count(totals, SEVERITY_ERROR) > 0;
    return has_news ? STATUS_FINDINGS : STATUS_CLEAN;
}

// A file that holds something must be a baseline already, so that `--write-baseline *.bas` destroys nothing.
static Baseline *baseline_to_update(const char *path, GError **error) {
    struct stat status;
    bool has_contents = stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    if (!file_check_writable(path, error))
        return NULL;
    return has_contents ? baseline_open(path, error) : baseline_new(path);
}

static int lint_into_baseline(const GArray *inputs, LintOptions *options) {
    const char *path = options->baseline_to_write;
    for (guint i = 0; i < inputs->len; i++) {
        const LintInput *input = &g_array_index(inputs, LintInput, i);
        if ((!input->is_found || name_claims_listing(input->path)) && file_is_same(path, input->path))
            return command_fail("%s: not replaced: it is one of the listings", path);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Baseline) baseline = baseline_to_update(path, &error);
    if (!baseline)
        return command_fail("%s: not replaced: %s", path, error->message);
    options->batch.file.recording = baseline;
    Totals totals = batch_lint(inputs, &options->batch);
    fflush(stdout); // the baseline may go to the same place
    if (!baseline_save(baseline, &error))
        return command_fail("%s: not written: %s", path, error->message);
    return status_of(&totals, options);
}

int command_lint(int argc, char **argv) {
    LintOptions options;
    if (!lint_options_parse(&options, &argc, &argv))
        return STATUS_TROUBLE;
    g_autoptr(GArray) inputs = inputs_from_paths(argv + 1, argc - 1);
    g_auto(Folders) folders = {options.settings, !options.skips_settings_files, !options.baseline_to_write};
    if (!folders_configure(&folders, inputs))
        return STATUS_TROUBLE;
    if (options.baseline_to_write)
        return lint_into_baseline(inputs, &options);
    Totals totals = batch_lint(inputs, &options.batch);
    return status_of(&totals, &options);
}
