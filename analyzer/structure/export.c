// The structured view as plain text, and as a web page.
#include "analyzer/structure/rows.h"

enum {
    NUMBER_WIDTH = 5
};

static void append_number(GString *out, const StructuredRow *row) {
    if (row->line)
        g_string_append_printf(out, "%*u  ", NUMBER_WIDTH, row->line->number);
    else if (*row->text)
        g_string_append_printf(out, "%*s  ", NUMBER_WIDTH, "");
}

GString *structured_view_text(const StructuredView *view) {
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < view->rows->len; i++) {
        append_number(out, structured_row(view, i));
        g_string_append_printf(out, "%s\n", structured_row(view, i)->text);
    }
    return out;
}

static const char STYLE[] =
    ":root { color-scheme: light dark; --faint: #6b6b6b; --word: #1a4fb4; --text: #1c6b30; --jump: #b3261e "
    "}\n"
    "@media (prefers-color-scheme: dark) {\n"
    "  :root { --faint: #a0a0a0; --word: #8ab4f8; --text: #81c995; --jump: #f28b82 }\n"
    "}\n"
    "body { margin: 2em; font-family: sans-serif }\n"
    "pre { line-height: 1.4 }\n"
    "a { color: inherit }\n"
    ":target { background: #fc04 }\n"
    ".line { color: var(--faint); user-select: none }\n"
    ".remark, .note { color: var(--faint); font-style: italic }\n"
    ".structure { color: var(--word); font-weight: bold }\n"
    ".keyword { color: var(--word) }\n"
    ".string { color: var(--text) }\n"
    ".routine { font-weight: bold }\n"
    ".jump { color: var(--jump); font-weight: bold }\n";

// Appends characters `start` to `end` of a text, of which `*rest` is the part from `start` on.
static void append_escaped(GString *out, const char **rest, guint start, guint end) {
    const char *stop = g_utf8_offset_to_pointer(*rest, end - start);
    g_autofree char *escaped = g_markup_escape_text(*rest, stop - *rest);
    g_string_append(out, escaped);
    *rest = stop;
}

// A routine's name leads to its heading.
static guint row_linked(const StructuredView *view, const RowPiece *piece) {
    for (guint i = 0; piece->kind == PIECE_ROUTINE && i < view->rows->len; i++) {
        const StructuredRow *row = structured_row(view, i);
        if (row->is_heading &&
            g_array_index(row->pieces, RowPiece, row->pieces->len - 1).statement == piece->statement)
            return i;
    }
    return view->first_row[piece->statement];
}

static void append_row(GString *out, const StructuredView *view, const StructuredRow *row) {
    static const char *const classes[] = {[PIECE_STRUCTURE] = "structure",
                                          [PIECE_JUMP] = "jump",
                                          [PIECE_ROUTINE] = "routine",
                                          [PIECE_KEYWORD] = "keyword",
                                          [PIECE_STRING] = "string",
                                          [PIECE_REMARK] = "remark",
                                          [PIECE_NOTE] = "note"};
    const char *rest = row->text;
    guint column = 0;
    for (guint i = 0; i < row->pieces->len; i++) {
        const RowPiece *piece = &g_array_index(row->pieces, RowPiece, i);
        if (!classes[piece->kind])
            continue;
        bool is_link = (piece->kind == PIECE_JUMP || piece->kind == PIECE_ROUTINE) &&
                       piece->statement != NO_STATEMENT && !row->is_heading;
        append_escaped(out, &rest, column, piece->start);
        if (is_link)
            g_string_append_printf(out, "<a href=\"#row%u\"", row_linked(view, piece));
        g_string_append_printf(out, "%s class=\"%s\">", is_link ? "" : "<span", classes[piece->kind]);
        append_escaped(out, &rest, piece->start, column = piece->end);
        g_string_append(out, is_link ? "</a>" : "</span>");
    }
    append_escaped(out, &rest, 0, g_utf8_strlen(rest, -1));
}

GString *structured_view_html(const StructuredView *view, const char *title) {
    g_autofree char *heading = g_markup_escape_text(title, -1);
    GString *out = g_string_new(NULL);
    g_string_printf(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>%s</title>\n"
        "<style>\n%s</style>\n</head>\n<body>\n<h1>%s</h1>\n<pre>\n",
        heading, STYLE, heading);
    for (guint i = 0; i < view->rows->len; i++) {
        g_string_append_printf(out, "<span id=\"row%u\"><span class=\"line\">", i);
        append_number(out, structured_row(view, i));
        g_string_append(out, "</span>");
        append_row(out, view, structured_row(view, i));
        g_string_append(out, "</span>\n");
    }
    g_string_append(out, "</pre>\n</body>\n</html>\n");
    return out;
}
