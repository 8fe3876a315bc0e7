// An open document, with the map of its positions and what its editor understands.
#pragma once

#include "analyzer/lint/settings.h"
#include "analyzer/rules/analysis.h"
#include "analyzer/views/notes.h"
#include "app/common/reader_facts.h"
#include "grammars/dialect/charset.h"

// The way between an editor's positions and offsets in the listing's text.
//
// The protocol counts rows, which end at CR LF, LF or CR, and units of an encoding.

// In the server's order of preference.
typedef enum {
    POSITION_UTF16,
    POSITION_UTF32,
    POSITION_UTF8,
} PositionEncoding;

typedef struct {
    guint row, unit; // both from 0
} TextPosition;

typedef struct {
    const char *text;         // the editor's
    const TextSource *source; // the listing's
    GArray *row_starts;       // guint32
    GArray *units;            // guint32: for each byte and for the end, the units before it in its row
} TextMap;

TextPosition text_map_position(const TextMap *map, guint32 offset);
TextPosition text_map_start(const TextMap *map, Span span); // see listing_span_position()
guint32 text_map_offset(const TextMap *map, TextPosition position);

// Just before the row's line end.
guint32 text_map_row_end(const TextMap *map, guint row);

// What the editor said in `initialize` that it understands. The server sends nothing beyond that.

typedef enum {
    HOVER_MARKED_STRING, // the protocol's oldest form, which is Markdown too
    HOVER_PLAIN_TEXT,
    HOVER_MARKDOWN,
} HoverFormat;

typedef struct {
    PositionEncoding encoding;
    HoverFormat hover_format;
    bool related_information, diagnostic_tags, diagnostic_versions;
    bool action_literals, preferred_actions;
    bool apply_edit, document_changes, prepare_rename;
    bool hierarchical_symbols, all_symbol_kinds;
} Client;

// The command that makes an edit, for an editor that takes code actions only as commands.
#define APPLY_EDIT_COMMAND "typein.applyEdit"

Client client_read(GVariant *initialize_params);

// The server's capabilities, as this editor can take them. Floating.
GVariant *client_offer(const Client *client);

// A listing that is open in the editor. It is parsed, and linted, only when something asks.

typedef struct {
    char *uri;
    char *path; // NULL unless it is a local file
    char *text;
    gint64 version;
    Settings given;
    const Client *client;
    bool is_published; // the editor has the findings of this text

    // Set by document_parse()
    Settings settings;
    char *problem;   // with the file as a whole, or with its settings; usually NULL
    bool is_foreign; // in a dialect that typein lacks, so it has a problem and no findings
    TextMap *map;
    Program *program;
    Analysis analysis;
    ReaderFacts *facts;  // NULL until a hover asks
    GPtrArray *findings; // see document_findings()
    Skipped skipped;     // with them
} OpenDocument;

OpenDocument *document_new(const char *uri, Settings given, const Client *client);
void document_free(OpenDocument *document);

// Takes `text`.
void document_set_text(OpenDocument *document, char *text, gint64 version);

// Drops all that was worked out, so that the settings are read again too.
void document_forget(OpenDocument *document);

void document_parse(OpenDocument *document);

// What `typein lint` would report for this text in this file's place.
const GPtrArray *document_findings(OpenDocument *document);

// The same for an edited program. Its type suits FixOptions.
GPtrArray *document_lint(const Program *program, void *document);

// The notes beside its file, read afresh; NULL if it has no file.
Notes *document_notes(const OpenDocument *document, GError **error);
