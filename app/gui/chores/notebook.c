// The notes in memory have followed every edit, so they know their lines better than the file does. It is
// read again only if it has changed.
#include "app/gui/chores/notebook.h"

#include <gio/gio.h>

struct Notebook {
    char *listing_path;
    char *etag; // of the notes' file as it was last read or written; NULL if there was none
    Notes *notes;
    GError *trouble;
};

static char *present_etag(const Notebook *notebook) {
    g_autofree char *path = notes_path(notebook->listing_path);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL);
    return info ? g_strdup(g_file_info_get_etag(info)) : NULL;
}

static void remember_etag(Notebook *notebook) {
    g_free(notebook->etag);
    notebook->etag = present_etag(notebook);
}

static void load(Notebook *notebook, const Program *program) {
    g_clear_pointer(&notebook->notes, notes_free);
    g_clear_error(&notebook->trouble);
    remember_etag(notebook);
    notebook->notes = notes_load(notebook->listing_path, program, &notebook->trouble);
}

Notebook *notebook_new(const char *listing_path) {
    Notebook *notebook = g_new(Notebook, 1);
    *notebook = (Notebook){g_strdup(listing_path)};
    return notebook;
}

void notebook_free(Notebook *notebook) {
    g_free(notebook->listing_path);
    g_free(notebook->etag);
    g_clear_pointer(&notebook->notes, notes_free);
    g_clear_error(&notebook->trouble);
    g_free(notebook);
}

const Notes *notebook_notes(const Notebook *notebook) {
    return notebook->notes;
}

const GError *notebook_trouble(const Notebook *notebook) {
    return notebook->trouble;
}

void notebook_follow(Notebook *notebook, const Program *program) {
    if (!notebook->listing_path)
        return;
    g_autofree char *etag = present_etag(notebook);
    if (notebook->notes && g_strcmp0(etag, notebook->etag) == 0)
        notes_follow(notebook->notes, program);
    else
        load(notebook, program);
}

static bool begin_change(Notebook *notebook, const Program *program, GError **error) {
    g_return_val_if_fail(notebook->listing_path, false);
    notebook_follow(notebook, program);
    if (notebook->trouble)
        g_propagate_error(error, g_error_copy(notebook->trouble));
    return !notebook->trouble;
}

// A note that can't be written must not look as if it were kept.
static bool finish_change(Notebook *notebook, const Program *program, GError **error) {
    bool is_saved = notes_save(notebook->notes, notebook->listing_path, error);
    if (is_saved)
        remember_etag(notebook);
    else
        load(notebook, program);
    return is_saved;
}

bool notebook_set_line(Notebook *notebook, const Program *program, LineNumber line, const char *text,
                       GError **error) {
    if (!begin_change(notebook, program, error))
        return false;
    notes_set_line(notebook->notes, program, line, text);
    return finish_change(notebook, program, error);
}

bool notebook_set_variable(Notebook *notebook, const Variables *variables, VariableId variable,
                           const char *text, GError **error) {
    if (!begin_change(notebook, variables->program, error))
        return false;
    notes_set_variable(notebook->notes, variables, variable, text);
    return finish_change(notebook, variables->program, error);
}

bool notebook_save(Notebook *notebook, const char *listing_path, const Program *program, GError **error) {
    notebook_follow(notebook, program);
    if (g_strcmp0(listing_path, notebook->listing_path) == 0)
        return notes_are_empty(notebook->notes) || finish_change(notebook, program, error);
    bool is_copied = notes_are_empty(notebook->notes) || notes_copy(notebook->notes, listing_path, error);
    g_free(notebook->listing_path);
    notebook->listing_path = g_strdup(listing_path);
    load(notebook, program);
    return is_copied;
}
