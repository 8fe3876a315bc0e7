#include "analyzer/fixes/diff.h"

#include <string.h>

enum {
    CONTEXT_ROWS = 3
};

// Whole rows, and the edits in them. Both ranges are half open.
typedef struct {
    guint first_row, end_row;
    guint first_edit, end_edit;
} Change;

typedef struct {
    const GString *text;
    const GArray *edits;
    const Charset *charset;
    GArray *row_starts; // guint32, and then the end of the text
    GArray *changes;
    int rows_gained; // by the hunks so far
} Diff;

static gsize row_length(const Diff *diff, const char *bytes, gsize size) {
    for (gsize i = 0; i < size; i++) {
        if (bytes[i] == '\n' || (diff->charset && bytes[i] == '\r' && bytes[i + 1] != '\n'))
            return i + 1;
    }
    return size;
}

static guint32 row_start(const Diff *diff, guint row) {
    return g_array_index(diff->row_starts, guint32, row);
}

static guint row_count(const Diff *diff) {
    return diff->row_starts->len - 1;
}

static void find_rows(Diff *diff) {
    guint32 at = 0;
    g_array_append_val(diff->row_starts, at);
    while (at < diff->text->len) {
        at += row_length(diff, diff->text->str + at, diff->text->len - at);
        g_array_append_val(diff->row_starts, at);
    }
}

static guint row_holding(const Diff *diff, guint32 offset, guint row) {
    while (row + 1 < row_count(diff) && row_start(diff, row + 1) <= offset)
        row++;
    return row;
}

static void find_changes(Diff *diff) {
    for (guint i = 0, row = 0; i < diff->edits->len; i++) {
        Span span = g_array_index(diff->edits, Fix, i).span;
        row = row_holding(diff, span.start, row);
        Change change = {row, row_holding(diff, span.end, row) + 1, i, i + 1};
        Change *last = i > 0 ? &g_array_index(diff->changes, Change, diff->changes->len - 1) : NULL;
        if (last && last->end_row > row)
            *last = (Change){last->first_row, change.end_row, last->first_edit, change.end_edit};
        else
            g_array_append_val(diff->changes, change);
    }
}

static void append_row(const Diff *diff, GString *out, const char *bytes, gsize length) {
    if (!diff->charset) {
        g_string_append_len(out, bytes, (gssize)length);
        g_string_append(out, bytes[length - 1] == '\n' ? "" : "\n\\ No newline at end of file\n");
        return;
    }
    while (length > 0 && (bytes[length - 1] == '\n' || bytes[length - 1] == '\r'))
        length--;
    charset_append_glyphs(diff->charset, out, bytes, length);
    g_string_append_c(out, '\n');
}

// Returns how many rows there were.
static guint append_rows(const Diff *diff, GString *out, char mark, const char *bytes, gsize size) {
    guint count = 0;
    for (gsize at = 0, length = 0; at < size; at += length, count++) {
        length = row_length(diff, bytes + at, size - at);
        g_string_append_c(out, mark);
        append_row(diff, out, bytes + at, length);
    }
    return count;
}

static guint append_old_rows(const Diff *diff, GString *out, char mark, guint first, guint end) {
    return append_rows(diff, out, mark, diff->text->str + row_start(diff, first),
                       row_start(diff, end) - row_start(diff, first));
}

static guint append_new_rows(const Diff *diff, GString *out, Change change) {
    g_autoptr(GString) rows = g_string_new(NULL);
    guint32 copied = row_start(diff, change.first_row);
    for (guint i = change.first_edit; i < change.end_edit; i++) {
        const Fix *edit = &g_array_index(diff->edits, Fix, i);
        g_string_append_len(rows, diff->text->str + copied, edit->span.start - copied);
        g_string_append(rows, edit->text);
        copied = edit->span.end;
    }
    g_string_append_len(rows, diff->text->str + copied, row_start(diff, change.end_row) - copied);
    return append_rows(diff, out, '+', rows->str, rows->len);
}

static void append_hunk(Diff *diff, GString *out, const Change *changes, guint count) {
    guint first = changes[0].first_row - MIN(changes[0].first_row, CONTEXT_ROWS);
    guint end = MIN(changes[count - 1].end_row + CONTEXT_ROWS, row_count(diff));
    g_autoptr(GString) body = g_string_new(NULL);
    guint new_count = 0;
    guint row = first;
    for (guint i = 0; i < count; row = changes[i++].end_row) {
        new_count += append_old_rows(diff, body, ' ', row, changes[i].first_row);
        append_old_rows(diff, body, '-', changes[i].first_row, changes[i].end_row);
        new_count += append_new_rows(diff, body, changes[i]);
    }
    new_count += append_old_rows(diff, body, ' ', row, end);
    g_string_append_printf(out, "@@ -%u,%u +%u,%u @@\n", first + 1, end - first,
                           first + 1 + diff->rows_gained, new_count);
    g_string_append_len(out, body->str, (gssize)body->len);
    diff->rows_gained += (int)new_count - (int)(end - first);
}

void diff_append(GString *out, const GString *text, const GArray *edits, const Charset *charset) {
    g_autoptr(GArray) row_starts = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    Diff diff = {text, edits, charset, row_starts, changes};
    find_rows(&diff);
    find_changes(&diff);
    const Change *all = (const Change *)changes->data;
    for (guint first = 0, end = 1; first < changes->len; first = end++) {
        while (end < changes->len && all[end].first_row <= all[end - 1].end_row + 2 * CONTEXT_ROWS)
            end++;
        append_hunk(&diff, out, all + first, end - first);
    }
}
