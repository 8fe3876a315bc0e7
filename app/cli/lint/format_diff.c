// --diff: the fixes as a patch that `patch -p0` applies. On a terminal it shows glyphs instead of bytes.
#include <string.h>

#include "analyzer/fixes/diff.h"
#include "analyzer/fixes/rewrite.h"
#include "app/cli/lint/formats.h"

// `patch` reads an awkward name from C's quotes.
static char *name_in_patch(const char *path) {
    g_autofree char *escaped = g_strescape(path, NULL);
    return g_str_equal(escaped, path) && !strchr(path, ' ') ? g_strdup(path)
                                                            : g_strdup_printf("\"%s\"", escaped);
}

static void append_coloured(GString *out, const char *hunks) {
    g_auto(GStrv) rows = g_strsplit(hunks, "\n", 0);
    for (char **row = rows; *row && **row; row++) {
        const char *colour = **row == '-' ? "31" : **row == '+' ? "32" : **row == '@' ? "36" : "0";
        g_string_append_printf(out, "\033[%sm%s\033[0m\n", colour, *row);
    }
}

static void append_file(GString *out, const FileResult *result, Style style) {
    if (!result->edits)
        return;
    const Program *program = result->program;
    g_autofree char *name = name_in_patch(result->path);
    g_string_append_printf(out, "--- %s\n+++ %s\n", name, name);
    // Standard input and a tokenised file have no text on disk, and the patch is to what `list` prints.
    g_autoptr(Rewrite) rewrite =
        style.is_terminal || g_str_equal(result->path, "-")
            ? NULL
            : rewrite_new(result->path, result->load.encoding, program, result->edits, NULL);
    g_autoptr(GString) hunks = g_string_new(NULL);
    if (rewrite)
        diff_append(hunks, rewrite->text, rewrite->edits, NULL);
    else
        diff_append(hunks, program->listing->text, result->edits,
                    style.is_terminal ? program->dialect->charset : NULL);
    if (style.colour)
        append_coloured(out, hunks->str);
    else
        g_string_append_len(out, hunks->str, (gssize)hunks->len);
}

static void append_closing(GString *out, const Totals *totals, G_GNUC_UNUSED const char *aside, Style style) {
    if (style.is_terminal && totals->files && !totals->edits)
        g_string_append(out, "Nothing to fix.\n");
}

const Format format_diff = {"diff", "", "", append_file, NULL, append_closing};
