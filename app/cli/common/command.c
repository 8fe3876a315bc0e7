#include "app/cli/common/command.h"

#include <stdio.h>
#include <string.h>

#include "analyzer/rules/line_breaks.h"
#include "grammars/families/paths.h"

int command_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = utf8_printable(message);
    fflush(stdout);
    fprintf(stderr, "typein: %s\n", printable);
    return STATUS_TROUBLE;
}

void command_print_json(JsonObject *root) {
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), root);
    g_autofree char *text = json_write(node, JSON_ONE_ROW);
    puts(text);
}

static bool store_load_options(LoadOptions *load, const char *dialect, const char *encoding) {
    load->encoding = g_intern_string(encoding);
    load->dialect = dialect ? dialect_named(dialect) : NULL;
    if (dialect && !load->dialect) {
        g_autofree char *names = dialect_list_names();
        command_fail("there is no dialect `%s`; the dialects are %s", dialect, names);
        return false;
    }
    return true;
}

bool command_parse(CommandSyntax syntax, int *argc, char ***argv) {
    g_autofree char *dialect = NULL;
    g_autofree char *encoding = NULL;
    g_autofree char *names = dialect_list_names();
    g_autofree char *dialect_help = g_strdup_printf("One of %s; detected if not given", names);
    const GOptionEntry load_options[] = {
        {"dialect", 'd', 0, G_OPTION_ARG_STRING, &dialect, dialect_help, "NAME"},
        {"encoding", 0, 0, G_OPTION_ARG_STRING, &encoding, "Convert text from this encoding, such as UTF-8",
         "NAME"},
        {0},
    };
    g_autofree char *name = g_strdup_printf("typein %s", (*argv)[0]);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(syntax.operands);
    g_option_context_set_summary(context, syntax.summary);
    if (syntax.options)
        g_option_context_add_main_entries(context, syntax.options, NULL);
    if (syntax.load)
        g_option_context_add_main_entries(context, load_options, NULL);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, argc, argv, &error)) {
        command_fail("%s; `%s --help` lists the options", error->message, name);
        return false;
    }
    // GLib leaves `--` in place when an operand after it starts with a dash.
    for (int i = 1; i < *argc; i++) {
        if (strcmp((*argv)[i], "--") == 0) {
            memmove(*argv + i, *argv + i + 1, (--*argc - i + 1) * sizeof **argv);
            break;
        }
    }
    return !syntax.load || store_load_options(syntax.load, dialect, encoding);
}

static void offer_programs(const char *path, GStrv names) {
    command_fail("%s: it holds %u programs, so name one of them:", path, g_strv_length(names));
    for (; *names; names++) {
        g_autofree char *whole = g_build_filename(path, *names, NULL), *printable = utf8_printable(whole);
        fprintf(stderr, "  %s\n", printable);
    }
}

Program *command_load(const char *path, LoadOptions options) {
    g_autoptr(GError) error = NULL;
    Program *program = program_load(path, options, &error);
    g_auto(GStrv) names =
        g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_ISDIR) ? path_list_programs(path) : NULL;
    if (names)
        offer_programs(path, names);
    else if (!program)
        command_fail("%s: %s", path, error->message);
    return program;
}

bool command_find_library(const char *given, const char *path, Settings *settings) {
    g_autoptr(GError) error = NULL;
    if (given)
        return settings_set(settings, "library", given, &error) || !command_fail("%s", error->message);
    g_autofree char *folder = g_path_get_dirname(path), *settings_path = settings_find(folder);
    Settings found = {0};
    // The other settings are lint's, so a fault among them need not stop another command.
    if (settings_path && !settings_read(settings_path, &found, &error)) {
        command_note("%s is not used: %s", settings_path, error->message);
        return true;
    }
    settings->load.library = found.load.library;
    settings->library_path = found.library_path;
    return true;
}

bool command_warn_of_breaks(const char *path, const Program *program) {
    g_autoptr(BreakRepair) repair = break_repair_find(program);
    g_autofree char *breaks = repair ? break_repair_describe(repair) : NULL;
    if (repair)
        command_note("%s: warning: row %u: %s; `typein lint --fix --guesses` repairs that", path,
                     listing_position(program->listing, repair->first.start).row, breaks);
    return repair != NULL;
}

Notes *load_notes(const char *path, const Program *program) {
    g_autoptr(GError) error = NULL;
    Notes *notes = notes_load(path, program, &error);
    if (!notes)
        command_fail("%s; the notes are left as they are", error->message);
    return notes;
}
