// A document's text as a listing's bytes, and what is worked out from it on demand.
#include "app/lsp/document.h"

#include <string.h>

#include "analyzer/lint/baseline.h"
#include "analyzer/lint/lint.h"
#include "grammars/families/foreign.h"
#include "grammars/families/library.h"
#include "grammars/listing/source.h"

static guint unit_count(gunichar character, PositionEncoding encoding) {
    enum {
        NUL_PICTURE = 0x2400 // which json_read() puts for the editor's one byte
    };
    if (encoding == POSITION_UTF8)
        return character == NUL_PICTURE ? 1 : g_unichar_to_utf8(character, NULL);
    return encoding == POSITION_UTF16 && character > 0xFFFF ? 2 : 1;
}

// `text` is valid UTF-8. The bytes after a character's first count as lying at its end.
static TextMap *text_map_new(const char *text, const TextSource *source, PositionEncoding encoding) {
    TextMap *map = g_new(TextMap, 1);
    *map = (TextMap){text, source, g_array_new(FALSE, FALSE, sizeof(guint32)),
                     g_array_new(FALSE, FALSE, sizeof(guint32))};
    g_array_append_vals(map->row_starts, &(guint32){0}, 1);
    guint32 unit = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        g_array_append_val(map->units, unit);
        unit += unit_count(g_utf8_get_char(at), encoding);
        for (const char *rest = at + 1; rest < g_utf8_next_char(at); rest++)
            g_array_append_val(map->units, unit);
        if (at[0] == '\n' || (at[0] == '\r' && at[1] != '\n')) {
            g_array_append_vals(map->row_starts, &(guint32){at + 1 - text}, 1);
            unit = 0;
        }
    }
    g_array_append_val(map->units, unit);
    return map;
}

static void text_map_free(TextMap *map) {

    g_array_unref(map->row_starts);
    g_array_unref(map->units);
    g_free(map);
}

static guint32 row_start(const TextMap *map, guint row) {
    return g_array_index(map->row_starts, guint32, row);
}

static guint32 row_end(const TextMap *map, guint row) {
    return row_start(map, row) + strcspn(map->text + row_start(map, row), "\r\n");
}

// The first offset in the listing's text that comes from `at` in the editor's, or from later.
static guint32 listing_offset(const TextMap *map, guint32 at) {
    if (!map->source)
        return at;
    guint32 low = 0;
    for (guint32 high = map->source->read.text->len; low < high;) {
        guint32 middle = (low + high) / 2;
        if (g_array_index(map->source->read.offsets, guint32, middle) < at)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

guint32 text_map_row_end(const TextMap *map, guint row) {
    return listing_offset(map, row_end(map, row));
}

TextPosition text_map_start(const TextMap *map, Span span) {
    guint32 offset = MIN(text_source_span(map->source, span).start, map->units->len - 1);
    guint low = 0;
    for (guint high = map->row_starts->len; high - low > 1;) {
        guint middle = (low + high) / 2;
        if (row_start(map, middle) <= offset)
            low = middle;
        else
            high = middle;
    }
    return (TextPosition){low, g_array_index(map->units, guint32, offset)};
}

TextPosition text_map_position(const TextMap *map, guint32 offset) {
    return text_map_start(map, (Span){offset, offset});
}

guint32 text_map_offset(const TextMap *map, TextPosition position) {
    if (position.row >= map->row_starts->len)
        return listing_offset(map, map->units->len - 1);
    guint32 offset = row_start(map, position.row);
    guint32 end = row_end(map, position.row);
    while (offset < end && g_array_index(map->units, guint32, offset + 1) <= position.unit)
        offset++;
    return listing_offset(map, offset);
}

OpenDocument *document_new(const char *uri, Settings given, const Client *client) {
    OpenDocument *document = g_new(OpenDocument, 1);
    *document =
        (OpenDocument){g_strdup(uri), g_filename_from_uri(uri, NULL, NULL), .given = given, .client = client};
    return document;
}

void document_forget(OpenDocument *document) {
    if (document->program)
        analysis_clear(&document->analysis);
    g_clear_pointer(&document->facts, reader_facts_free);
    g_clear_pointer(&document->findings, g_ptr_array_unref);
    g_clear_pointer(&document->program, program_unref);
    g_clear_pointer(&document->map, text_map_free);
    g_clear_pointer(&document->problem, g_free);
    document->skipped = (Skipped){0};
    document->is_published = false;
}

void document_free(OpenDocument *document) {
    document_forget(document);
    g_free(document->uri);
    g_free(document->path);
    g_free(document->text);
    g_free(document);
}

void document_set_text(OpenDocument *document, char *text, gint64 version) {
    document_forget(document);
    g_free(document->text);
    document->text = text;
    document->version = version;
}

static void note_problem(OpenDocument *document, const char *path, const GError *error) {
    g_autofree char *message = g_strdup_printf("%s is not used: %s", path, error->message);
    g_free(document->problem);
    document->problem = g_utf8_make_valid(message, -1);
}

static void read_settings(OpenDocument *document) {
    g_autofree char *folder = document->path ? g_path_get_dirname(document->path) : NULL;
    g_autofree char *path = folder ? settings_find(folder) : NULL;
    g_autoptr(GError) error = NULL;
    Settings found = {0};
    if (path && !settings_read(path, &found, &error))
        note_problem(document, path, error);
    document->settings = settings_overlay(error ? (Settings){0} : found, document->given);
    g_autoptr(GError) sums_error = NULL;
    if (document->path && !settings_find_sums(&document->settings, document->path, &sums_error))
        note_problem(document, "A file", sums_error);
}

// An editor shows a tokenised file's first byte as Latin-1, or as the replacement character.
static const char *reason_to_refuse(const char *text) {
    size_t length = strlen(text);
    gunichar first = g_utf8_get_char(text);
    if (length > LISTING_MAX_BYTES)
        return "the listing is over the limit of 4 MiB, so it is not read";
    if (first == 0xFF || first == 0xFE || first == 0xFFFD || listing_format_of(text, length) != &format_text)
        return "this file is not text, and saving it from here may spoil it; `typein list` makes a text copy";
    return NULL;
}

static void parse_text(OpenDocument *document, const char *text) {
    LoadOptions load = document->settings.load;
    document->program = program_suit_library(program_from_utf8(text, load.dialect), load.library);
    g_autoptr(GError) error = NULL;
    document->is_foreign =
        !load.dialect &&
        !foreign_check_program(document->program,
                               "name a dialect in " SETTINGS_FILE_NAME " or with --dialect", &error);
    if (error && !document->problem)
        document->problem = g_strdup(error->message);
    document->map = text_map_new(text, document->program->listing->source, document->client->encoding);
    document->analysis = analysis_start(document->program);
}

void document_parse(OpenDocument *document) {
    if (document->program)
        return;
    const char *refusal = reason_to_refuse(document->text);
    read_settings(document);
    parse_text(document, refusal ? "" : document->text);
    if (refusal && !document->problem)
        document->problem = g_strdup(refusal);
}

static void leave_out_known(OpenDocument *document, const Program *program, GPtrArray *findings) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Baseline) baseline = baseline_open(document->settings.baseline, &error);
    if (baseline)
        baseline_silence(baseline, document->path, program, findings);
    else
        note_problem(document, document->settings.baseline, error);
}

static GPtrArray *lint(OpenDocument *document, const Program *program, Skipped *skipped) {
    if (document->is_foreign)
        return g_ptr_array_new();
    const Settings *settings = &document->settings;
    GPtrArray *findings = lint_program_full(program, settings_selection(settings), skipped);
    settings_note_skipped(settings, false, skipped);
    if (settings->portable_to)
        portability_check(program, settings->portable_to, settings_selection(settings), findings, skipped);
    if (settings->baseline)
        leave_out_known(document, program, findings);
    return findings;
}

GPtrArray *document_lint(const Program *program, void *document) {
    return lint(document, program, &(Skipped){0});
}

const GPtrArray *document_findings(OpenDocument *document) {
    document_parse(document);
    if (!document->findings)
        document->findings = lint(document, document->program, &document->skipped);
    return document->findings;
}

Notes *document_notes(const OpenDocument *document, GError **error) {
    return document->path ? notes_load(document->path, document->program, error) : NULL;
}
