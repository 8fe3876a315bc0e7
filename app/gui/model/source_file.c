#include "app/gui/model/source_file.h"

#include <string.h>

#include "analyzer/views/notes.h"
#include "base/file.h"
#include "grammars/families/families.h"
#include "grammars/families/library.h"
#include "grammars/families/paths.h"
#include "grammars/listing/markup.h"

enum {
    ROW_MAX_BYTES = 16384 // a text view lays a row out in one go, and would hang on a huge one
};

static bool rows_fit_editor(const Listing *listing, GError **error) {
    for (guint row = 0; row < listing->row_starts->len; row++) {
        guint32 length =
            span_length(listing_row_span(listing, g_array_index(listing->row_starts, guint32, row)));
        if (length > ROW_MAX_BYTES) {
            g_set_error(error, LISTING_ERROR, LISTING_ERROR_TOO_LARGE,
                        "row %u is %u bytes long, and the editor takes rows of up to %d", row + 1, length,
                        ROW_MAX_BYTES);
            return false;
        }
    }
    return true;
}

SourceFile *source_file_from_bytes(const char *name, GBytes *bytes, const Dialect *dialect, GError **error) {
    Text contents = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    g_autoptr(Program) program = program_from_file(contents, (LoadOptions){.dialect = dialect}, error);
    SourceFile *file = program ? source_file_of_program(name, program, error) : NULL;
    if (!file)
        return NULL;
    const Listing *listing = file->opened;
    file->format = listing->format;
    if (listing->source)
        contents = (Text){listing->source->text->str, listing->source->text->len};
    gsize end = listing->source                   ? listing->source->body.end
                : listing->format == &format_text ? listing->text->len
                                                  : contents.length;
    g_string_append_len(file->tail, contents.bytes + end, (gssize)(contents.length - end));
    return file;
}

static char *checksum_of(GBytes *bytes) {
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
}

static bool read_settings(const char *path, Settings *settings, GError **error) {
    if (!path || settings_read(path, settings, error))
        return true;
    g_autofree char *name = g_filename_display_name(path);
    g_prefix_error(error, "its settings, in %s, are wrong: ", name);
    return false;
}

SourceFile *source_file_load(const char *path, const Dialect *dialect, GError **error) {
    Settings settings = {0};
    g_autofree char *folder = g_path_get_dirname(path), *settings_path = settings_find(folder);
    if (!read_settings(settings_path, &settings, error))
        return NULL;
    dialect = dialect ?: settings.load.dialect;
    g_autofree char *chosen = path_choose_program(path, error);
    if (!chosen)
        return NULL;
    path = chosen;
    if (!settings_find_sums(&settings, path, error))
        return NULL;
    g_autoptr(GBytes) bytes = path_read(path, LISTING_MAX_BYTES, error);
    if (bytes && !check_not_binary(bytes, false, error))
        return NULL;
    g_autofree char *name = g_filename_display_basename(path);
    SourceFile *file = bytes ? source_file_from_bytes(name, bytes, dialect, error) : NULL;
    if (file) {
        file->path = g_canonicalize_filename(path, NULL);
        file->is_packed = !g_file_test(path, G_FILE_TEST_EXISTS);
        file->program = program_suit_library(file->program, settings.load.library);
        file->settings = settings;
        file->settings_path = g_steal_pointer(&settings_path);
        file->checksum = checksum_of(bytes);
    }
    return file;
}

SourceFile *source_file_of_program(const char *name, Program *program, GError **error) {
    if (!rows_fit_editor(program->listing, error))
        return NULL;
    SourceFile *file = g_new(SourceFile, 1);
    *file = (SourceFile){.name = g_strdup(name),
                         .opened = listing_ref(program->listing),
                         .tail = g_string_new(NULL),
                         .program = program_ref(program)};
    return file;
}

SourceFile *source_file_new_blank(void) {
    g_autoptr(Program) program = program_parse_text("", NULL);
    return source_file_of_program("untitled.bas", program, NULL);
}

void source_file_free(SourceFile *file) {
    g_free(file->name);
    g_free(file->path);
    g_free(file->checksum);
    g_free(file->settings_path);
    listing_unref(file->opened);
    g_string_free(file->tail, TRUE);
    program_unref(file->program);
    g_free(file);
}

bool source_file_saves_in_place(const SourceFile *file) {
    return file->path && !file->is_packed && file->format == &format_text;
}

GBytes *source_file_render(const SourceFile *file, const Program *program) {
    const TextSource *source = file->opened->source;
    Text text = {program->text, program->listing->text->len};
    GString *contents =
        source && source->encoding
            ? text_source_widen(source, program->dialect->charset, (Span){0, source->read.text->len}, text)
            : g_string_new_len(text.bytes, (gssize)text.length);
    g_string_append_len(contents, file->tail->str, (gssize)file->tail->len);
    if (!source)
        return g_string_free_to_bytes(contents);
    g_autoptr(GString) marked = g_string_prepend_len(contents, source->text->str, source->body.start);
    return g_string_free_to_bytes(text_source_encode(source, marked, NULL)); // Unicode has every character
}

char *source_file_describe_loss(const SourceFile *file) {
    const TextSource *source = file->is_rendered ? NULL : file->opened->source;
    if (source && source->markup & ~(1U << MARKUP_TITLE))
        return g_strdup(markup_describe(g_bit_nth_lsf(source->markup, -1)));
    for (guint i = 0; source && i < source->substitutions->len; i++) {
        const Substitution *substitution = &g_array_index(source->substitutions, Substitution, i);
        if (substitution->is_plain) {
            g_autofree char *name = character_describe(substitution->character);
            return g_strdup_printf("%s, which %s lacks", name, file->program->dialect->machine);
        }
    }
    return NULL;
}

bool source_file_has_changed(const SourceFile *file) {
    if (!file->path || !g_file_test(file->path, G_FILE_TEST_EXISTS))
        return false;
    // Typing can take a listing past the limit for opening one.
    g_autoptr(GBytes) bytes = file_read_regular(file->path, (gsize)LISTING_MAX_BYTES * 4, NULL);
    g_autofree char *checksum = bytes ? checksum_of(bytes) : NULL;
    return !checksum || g_strcmp0(checksum, file->checksum) != 0;
}

void source_file_set_saved(SourceFile *file, Program *program, const char *path, GBytes *contents) {
    SourceFile old = *file;
    file->name = g_filename_display_basename(path);
    file->path = g_strdup(path);
    file->is_packed = false;
    file->is_rendered = true;
    file->checksum = checksum_of(contents);
    file->format = &format_text;
    file->program = program_ref(program);
    g_free(old.name);
    g_free(old.path);
    g_free(old.checksum);
    program_unref(old.program);
}

bool source_file_check_output(const SourceFile *file, const char *path, GError **error) {
    if (!path_check_not_container(path, error))
        return false;
    if (!file->path)
        return true;
    g_autofree char *notes = notes_path(file->path);
    const char *const inputs[][2] = {{file->path, "is the open listing"},
                                     {notes, "holds the listing’s annotations"},
                                     {file->settings_path, "holds the listing’s settings"},
                                     {file->settings.library_path, "is the listing’s library"},
                                     {file->settings.baseline, "is the listing’s baseline"}};
    for (guint i = 0; i < G_N_ELEMENTS(inputs); i++) {
        if (inputs[i][0] && file_is_same(inputs[i][0], path)) {
            g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST, "that file %s. Choose another name",
                        inputs[i][1]);
            return false;
        }
    }
    return true;
}
