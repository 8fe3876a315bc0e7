#include "app/cli/lint/inputs.h"

#include <errno.h>
#include <string.h>

#include "analyzer/views/notes.h"
#include "app/cli/common/command.h"
#include "app/cli/lint/progress.h"
#include "grammars/families/foreign.h"
#include "grammars/families/paths.h"

static void input_clear(gpointer data) {
    LintInput *input = data;
    g_free(input->path);
    g_free(input->problem);
}

// Finding the files

typedef struct {
    GArray *inputs;
    const char *root; // as the user gave it
    Progress progress;
} Search;

static void add_input(Search *search, const char *path, bool is_packed, const char *problem) {
    bool is_found = !g_str_equal(path, search->root);
    const char *name = is_found ? path + strlen(search->root) : strrchr(path, '/') ?: path;
    LintInput input = {g_strdup(path), name + strspn(name, "/") - path, is_found, is_packed,
                       g_strdup(problem)};
    g_array_append_val(search->inputs, input);
    progress_update(&search->progress, search->inputs->len, 0);
}

static char *path_below(const char *folder, const char *name) {
    return g_strconcat(folder, g_str_has_suffix(folder, "/") ? "" : "/", name, NULL);
}

// A container is itself an input only if something is wrong with it.
static void add_file(Search *search, const char *path) {
    g_autofree char *inner = NULL;
    g_autoptr(Container) container = path_container(path, &inner);
    g_autoptr(GPtrArray) members = container ? container_list(container, inner) : NULL;
    const Member *own = members ? g_hash_table_lookup(container->by_path, inner) : NULL;
    if (!members || (own && own->problem))
        add_input(search, path, container != NULL, own ? own->problem : NULL);
    for (guint i = 0; members && i < members->len; i++) {
        const Member *member = members->pdata[i];
        g_autofree char *whole = path_below(path, member_path_within(member, inner));
        if (!member->format || member->problem)
            add_input(search, whole, true, member->problem);
    }
}

static int compare_names(gconstpointer left, gconstpointer right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void add_folder(Search *search,
                       const char *folder) { // NOLINT(misc-no-recursion): links are not followed
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    if (!dir) {
        add_input(search, folder, false, g_strerror(errno));
        return;
    }
    g_autofree char *notes_suffix = notes_path("");
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; (name = g_dir_read_name(dir));) {
        if (name[0] != '.' && !g_str_has_suffix(name, notes_suffix) && !g_str_has_suffix(name, SUMS_SUFFIX))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = path_below(folder, names->pdata[i]);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            add_file(search, path);
        else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            add_folder(search, path);
    }
}

static bool holds_basic(const char *path) {
    g_autoptr(GBytes) file = path_read(path, LISTING_MAX_BYTES, NULL);
    return file && bytes_are_basic(file);
}

// A folder with only a README.txt has always passed.
static bool is_worth_reading(const LintInput *input) {
    g_autofree char *lower = g_ascii_strdown(input->path, -1);
    bool is_text = !input->is_packed && (g_str_has_suffix(lower, ".txt") || g_str_has_suffix(lower, ".asc"));
    return !input->is_found || input->problem || is_text || name_claims_listing(lower) ||
           holds_basic(input->path);
}

GArray *inputs_from_paths(char *const *paths, int count) {
    Search search = {g_array_new(FALSE, FALSE, sizeof(LintInput)), .progress = progress_start("Found")};
    g_array_set_clear_func(search.inputs, input_clear);
    for (int i = 0; i < count; i++) {
        guint next = search.inputs->len;
        bool is_folder = g_file_test(paths[i], G_FILE_TEST_IS_DIR);
        search.root = paths[i];
        (is_folder ? add_folder : add_file)(&search, paths[i]);
        while (next < search.inputs->len && !is_worth_reading(&g_array_index(search.inputs, LintInput, next)))
            next++;
        if (next == search.inputs->len)
            add_input(&search, paths[i], false,
                      is_folder ? "the folder has no listings" : "it holds no BASIC program");
    }
    progress_hide(&search.progress);
    return search.inputs;
}

// Reading them

const char *input_status_name(InputStatus status) {
    static const char *const names[] = {"read", "skipped", "another dialect", "damaged", "unreadable"};
    return names[status];
}

static InputStatus status_after(const LintInput *input, const GError *error) {
    bool is_damaged = g_error_matches(error, LISTING_ERROR, LISTING_ERROR_DAMAGED);
    bool is_unknown = error->domain == G_FILE_ERROR && error->code != G_FILE_ERROR_NOMEM;
    if (input->is_found && !name_claims_listing(input->path) && !is_unknown && !holds_basic(input->path))
        return INPUT_SKIPPED;
    if (foreign_error_dialect(error))
        return INPUT_FOREIGN;
    return is_damaged || g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_IO) ? INPUT_DAMAGED
                                                                               : INPUT_UNREADABLE;
}

static Program *pass_over(InputStatus *status, GError **error, const char *reason) {
    *status = INPUT_SKIPPED;
    g_set_error_literal(error, LISTING_ERROR, LISTING_ERROR_NOT_A_PROGRAM, reason);
    return NULL;
}

Program *input_load(const LintInput *input, LoadOptions load, InputStatus *status, GError **error) {
    if (input->problem) {
        *status = input->is_packed ? INPUT_DAMAGED : INPUT_UNREADABLE;
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, input->problem);
        return NULL;
    }
    if (input->is_found && !input->is_packed && !g_file_test(input->path, G_FILE_TEST_IS_REGULAR))
        return pass_over(status, error, "it is not an ordinary file");
    GError *failure = NULL;
    g_autoptr(Program) program = program_load(input->path, load, &failure);
    *status = program ? INPUT_READ : status_after(input, failure);
    if (!program)
        g_propagate_error(error, failure);
    else if (input->is_found && !name_claims_listing(input->path) && !listing_is_basic(program->listing))
        return pass_over(status, error, "most of it is not numbered BASIC statements");
    return g_steal_pointer(&program);
}

int inputs_for_each(const GArray *inputs, LoadOptions load, const char *verb, InputHandler *handle,
                    void *context) {
    Progress progress = progress_start(verb);
    int worst = 0;
    guint skipped = 0;
    for (guint i = 0; i < inputs->len; i++) {
        const LintInput *input = &g_array_index(inputs, LintInput, i);
        progress_update(&progress, i, inputs->len);
        InputStatus status = INPUT_READ;
        g_autoptr(GError) error = NULL;
        g_autoptr(Program) program = input_load(input, load, &status, &error);
        skipped += status == INPUT_SKIPPED;
        if (status == INPUT_SKIPPED)
            continue;
        progress_hide(&progress);
        int outcome =
            program ? handle(input, program, context) : command_fail("%s: %s", input->path, error->message);
        worst = MAX(worst, outcome);
    }
    progress_hide(&progress);
    if (skipped > 0)
        command_note("passed over %u file%s with no listing", skipped, plural(skipped));
    return worst;
}

// Settings

static const Settings *settings_of(Folders *folders, const char *listing) {
    g_autofree char *folder = g_path_get_dirname(listing);
    Settings *settings = g_hash_table_lookup(folders->settings, folder);
    if (settings)
        return settings;
    Settings found = {0};
    g_autoptr(GError) error = NULL;
    g_autofree char *path = folders->reads_settings ? settings_find(folder) : NULL;
    if (path && !settings_read(path, &found, &error)) {
        command_fail("%s: %s", path, error->message);
        return NULL;
    }
    settings = g_new(Settings, 1);
    *settings = settings_overlay(found, folders->given);
    g_hash_table_insert(folders->settings, g_steal_pointer(&folder), settings);
    return settings;
}

static Baseline *baseline_at(Folders *folders, const char *path) {
    g_autoptr(GError) error = NULL;
    Baseline *baseline = g_hash_table_lookup(folders->baselines, path);
    if (!baseline && (baseline = baseline_open(path, &error)))
        g_hash_table_insert(folders->baselines, (gpointer)path, baseline);
    if (!baseline)
        command_fail("%s: %s", path, error->message);
    return baseline;
}

bool folders_configure(Folders *folders, GArray *inputs) {
    folders->settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    folders->baselines = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)baseline_free);
    for (guint i = 0; i < inputs->len; i++) {
        LintInput *input = &g_array_index(inputs, LintInput, i);
        const Settings *settings = settings_of(folders, input->path);
        if (!settings)
            return false;
        input->settings = *settings;
        g_autoptr(GError) error = NULL;
        if (!settings->sums && !settings_find_sums(&input->settings, input->path, &error))
            return !command_fail("%s", error->message);
        if (!settings->baseline || !folders->reads_baselines)
            continue;
        input->baseline = baseline_at(folders, settings->baseline);
        if (!input->baseline)
            return false;
    }
    return true;
}

void folders_clear(Folders *folders) {
    g_clear_pointer(&folders->settings, g_hash_table_unref);
    g_clear_pointer(&folders->baselines, g_hash_table_unref);
}
