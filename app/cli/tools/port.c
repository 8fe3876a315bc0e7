// typein port
#include "analyzer/port/port.h"

#include <stdio.h>

#include "app/cli/tools/tool.h"
#include "base/file.h"

// A port is edited by hand, so no file is replaced unasked.
static int write_port(const char *listing, const char *path, const GString *text, bool overwrites) {
    if (!path || g_str_equal(path, "-")) {
        fwrite(text->str, 1, text->len, stdout);
        return 0;
    }
    g_autofree char *notes = notes_path(listing);
    if (file_is_same(path, listing) || file_is_same(path, notes))
        return command_fail("%s is the listing or its notes; name another file for the port", path);
    if (!overwrites && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return command_fail("%s is there already; --force replaces it", path);
    g_autoptr(GError) error = NULL;
    return file_write(path, text->str, text->len, &error) ? 0 : command_fail("%s: %s", path, error->message);
}

int command_port(int argc, char **argv) {
    g_autofree char *language = NULL;
    g_autofree char *output = NULL;
    gboolean rounds = FALSE;
    gboolean overwrites = FALSE;
    LoadOptions load = {0};
    const GOptionEntry options[] = {
        {"to", 0, 0, G_OPTION_ARG_STRING, &language, "python (the default, and so far the only one)",
         "LANGUAGE"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the port to this file", "FILE"},
        {"force", 0, 0, G_OPTION_ARG_NONE, &overwrites, "Replace that file if it is there"},
        {"round", 0, 0, G_OPTION_ARG_NONE, &rounds, "Round every inexact step to the machine's precision"},
        {0},
    };
    const char *summary =
        "Write a listing that only prints and asks as a Python program, to start a port from.\n"
        "The status is 1 if the listing needs more of its machine, and those lines are named.";
    if (!command_parse((CommandSyntax){"FILE", summary, options, &load}, &argc, &argv))
        return STATUS_TROUBLE;
    if (argc != 2)
        return command_fail("port takes one file, or - for standard input");
    if (language && g_ascii_strcasecmp(language, "python") != 0)
        return command_fail("there is no port to `%s`; --to takes python", language);
    g_autoptr(Program) program = command_load(argv[1], load);
    if (!program)
        return STATUS_TROUBLE;
    warn_of_syntax_errors(argv[1], program);
    g_autoptr(Notes) notes = load_notes(argv[1], program);
    g_autofree char *name = g_str_equal(argv[1], "-") ? g_strdup("A listing") : g_path_get_basename(argv[1]);
    g_autoptr(GPtrArray) refusals = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = port_to_python(program, (PortOptions){name, notes, rounds}, refusals);
    for (guint i = 0; i < refusals->len; i++)
        command_fail("%s: can't be ported: %s", argv[1], (char *)refusals->pdata[i]);
    return text ? write_port(argv[1], output, text, overwrites) : STATUS_REFUSED;
}
