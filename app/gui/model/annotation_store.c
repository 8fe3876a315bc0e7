// The annotations in memory have followed every edit, so they know their lines better than the file does. It
// is read again only if it has changed.
#include "app/gui/model/annotation_store.h"

#include <gio/gio.h>

#include "base/file.h"

static char *present_etag(const AnnotationStore *store) {
    g_autofree char *path = notes_path(store->listing_path);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL);
    return info ? g_strdup(g_file_info_get_etag(info)) : NULL;
}

static void agree_with_file(AnnotationStore *store) {
    g_free(store->etag);
    store->etag = present_etag(store);
    store->is_modified = store->has_moved = false;
}

static bool has_changed_outside(const AnnotationStore *store) {
    g_autofree char *etag = present_etag(store);
    return g_strcmp0(etag, store->etag) != 0;
}

static void load(AnnotationStore *store, const Program *program) {
    g_clear_pointer(&store->notes, notes_free);
    g_clear_error(&store->load_error);
    agree_with_file(store);
    store->notes = notes_load(store->listing_path, program, &store->load_error);
}

AnnotationStore *annotation_store_new(const char *listing_path) {
    AnnotationStore *store = g_new(AnnotationStore, 1);
    *store = (AnnotationStore){g_strdup(listing_path)};
    return store;
}

void annotation_store_free(AnnotationStore *store) {
    g_free(store->listing_path);
    g_free(store->etag);
    g_clear_pointer(&store->notes, notes_free);
    g_clear_error(&store->load_error);
    g_free(store);
}

bool annotation_store_check_writable(const AnnotationStore *store, GError **error) {
    if (store->load_error) {
        g_propagate_error(error, g_error_copy(store->load_error));
        return false;
    }
    g_autofree char *path = notes_path(store->listing_path), *name = g_filename_display_basename(path);
    if (file_check_writable(path, error))
        return true;
    g_prefix_error(error, "%s: ", name);
    return false;
}

void annotation_store_follow(AnnotationStore *store, const Program *program) {
    if (!store->listing_path)
        return;
    if (store->notes && (store->is_modified || !has_changed_outside(store)))
        store->has_moved |= notes_follow(store->notes, program);
    else
        load(store, program);
}

static bool begin_change(AnnotationStore *store, const Program *program, GError **error) {
    g_return_val_if_fail(store->listing_path, false);
    annotation_store_follow(store, program);
    if (store->load_error)
        g_propagate_error(error, g_error_copy(store->load_error));
    return !store->load_error;
}

static bool finish_change(AnnotationStore *store, bool suits_saved_listing, GError **error) {
    bool must_wait = annotation_store_unsaved_notes(store) || !suits_saved_listing;
    store->is_modified = true;
    if (must_wait)
        return true;
    if (!notes_save(store->notes, store->listing_path, error))
        return false;
    agree_with_file(store);
    return true;
}

static char *quote_line(const Program *program, LineNumber number) {
    const Line *line = program_find_line(program, number);
    return line ? program_quote(program, line->span) : NULL;
}

bool annotation_store_set_line(AnnotationStore *store, const Program *program, const Program *saved,
                               LineNumber line, const char *text, GError **error) {
    if (!begin_change(store, program, error))
        return false;
    notes_set_line(store->notes, program, line, text);
    g_autofree char *now = quote_line(program, line), *then = quote_line(saved, line);
    return finish_change(store, g_strcmp0(now, then) == 0, error);
}

bool annotation_store_set_variable(AnnotationStore *store, const Variables *variables, VariableId variable,
                                   const char *text, GError **error) {
    if (!begin_change(store, variables->program, error))
        return false;
    notes_set_variable(store->notes, variables, variable, text);
    return finish_change(store, true, error);
}

bool annotation_store_set_use(AnnotationStore *store, const Variables *variables, LiveRanges *ranges,
                              const Program *saved, VariableId variable, guint range, const char *text,
                              GError **error) {
    if (!begin_change(store, variables->program, error))
        return false;
    notes_set_live_range(store->notes, ranges, variables, variable, range, text);
    return finish_change(store, g_string_equal(variables->program->listing->text, saved->listing->text),
                         error);
}

bool annotation_store_render(const AnnotationStore *store, const char *listing_path, bool overwrite,
                             char **text, GError **error) {
    *text = NULL;
    if (!store->notes)
        return true;
    g_autofree char *path = notes_path(listing_path), *own_path = notes_path(store->listing_path);
    bool is_own = file_is_same(path, own_path);
    if (!is_own && notes_are_empty(store->notes))
        return true;
    // Annotations that would only be brought up to date must not keep the listing from being saved.
    if (is_own && !annotation_store_unsaved_notes(store) && !file_check_writable(path, NULL))
        return true;
    g_autoptr(GError) problem = NULL;
    g_autofree char *rendered = notes_render(store->notes, listing_path, &problem);
    if (rendered && !overwrite && g_file_test(path, G_FILE_TEST_EXISTS) &&
        (!is_own || has_changed_outside(store))) {
        g_autofree char *name = g_filename_display_basename(path);
        g_set_error(&problem, G_IO_ERROR, G_IO_ERROR_EXISTS, "“%s” holds other annotations than those here.",
                    name);
    }
    if (problem) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    *text = g_steal_pointer(&rendered);
    return true;
}

void annotation_store_set_saved(AnnotationStore *store, const char *listing_path, const Program *program) {
    g_free(store->listing_path);
    store->listing_path = g_strdup(listing_path);
    load(store, program);
}

const Notes *annotation_store_unsaved_notes(const AnnotationStore *store) {
    return store->is_modified || store->has_moved ? store->notes : NULL;
}

void annotation_store_restore(AnnotationStore *store, Notes *notes, const char *etag) {
    g_clear_pointer(&store->notes, notes_free);
    g_clear_error(&store->load_error);
    g_free(store->etag);
    *store = (AnnotationStore){store->listing_path, g_strdup(etag), notes, .is_modified = true};
}
