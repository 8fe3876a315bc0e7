#include "grammars/listing/listing.h"

#include <stdlib.h>
#include <string.h>

#include "grammars/listing/checksums.h"
#include "grammars/listing/format.h"
#include "grammars/listing/source.h"

G_DEFINE_QUARK(typein - listing - error, listing_error)

static Listing *listing_new(const Format *format) {
    Listing *listing = g_atomic_rc_box_new0(Listing);
    listing->format = format;
    listing->text = g_string_new(NULL);
    listing->lines = g_array_new(FALSE, FALSE, sizeof(SourceLine));
    listing->events = g_array_new(FALSE, FALSE, sizeof(LoadEvent));
    listing->constants = g_array_new(FALSE, FALSE, sizeof(StoredConstant));
    listing->sums = g_array_new(FALSE, FALSE, sizeof(PrintedSum));
    return listing;
}

static void listing_clear(gpointer data) {
    Listing *listing = data;
    g_string_free(listing->text, TRUE);
    g_array_unref(listing->lines);
    g_array_unref(listing->events);
    g_array_unref(listing->constants);
    g_array_unref(listing->sums);
    g_clear_pointer(&listing->file, g_bytes_unref);
    g_clear_pointer(&listing->row_starts, g_array_unref);
    g_clear_pointer(&listing->source, text_source_free);
    g_clear_pointer(&listing->origins, g_array_unref);
}

Listing *listing_ref(Listing *listing) {
    return g_atomic_rc_box_acquire(listing);
}

void listing_unref(Listing *listing) {
    g_atomic_rc_box_release_full(listing, listing_clear);
}

// Loading as if typed

static void add_event(Listing *listing, LoadEventKind kind, SourceLine line, SourceLine other) {
    LoadEvent event = {kind, line, other};
    g_array_append_val(listing->events, event);
}

static int compare_numbers(gconstpointer left, gconstpointer right) {
    return (int)((const SourceLine *)left)->number - (int)((const SourceLine *)right)->number;
}

static void note_disorder(Listing *listing) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const SourceLine *lines = (const SourceLine *)listing->lines->data;
    for (guint i = 0; i < listing->lines->len; i++) {
        bool is_new = g_hash_table_add(seen, GUINT_TO_POINTER(lines[i].number));
        if (is_new && i > 0 && lines[i].number < lines[i - 1].number)
            add_event(listing, LOAD_OUT_OF_ORDER, lines[i], lines[i - 1]);
    }
}

static bool is_bare_number(const Listing *listing, SourceLine line) {
    return listing->format == &format_text &&
           line.body + strspn(listing->text->str + line.body, " \t") >= line.span.end;
}

static void store_lines(Listing *listing) {
    note_disorder(listing);
    g_array_sort(listing->lines, compare_numbers); // stable, so the last of a number stays last
    SourceLine *lines = (SourceLine *)listing->lines->data;
    guint kept = 0;
    for (guint i = 0; i < listing->lines->len; i++) {
        SourceLine replaced =
            kept && lines[kept - 1].number == lines[i].number ? lines[--kept] : (SourceLine){0};
        if (is_bare_number(listing, lines[i])) {
            add_event(listing, LOAD_BARE_NUMBER, lines[i], replaced);
            continue;
        }
        if (span_length(replaced.span))
            add_event(listing, LOAD_REPLACED, lines[i], replaced);
        lines[kept++] = lines[i];
    }
    g_array_set_size(listing->lines, kept);
}

Span row_from(const GString *text, guint32 start) {
    guint32 end = start + strcspn(text->str + start, "\r\n");
    while (end < text->len && text->str[end] == '\0')
        end += 1 + strcspn(text->str + end + 1, "\r\n");
    return (Span){start, end};
}

Span row_after(const GString *text, Span row) {
    if (row.end == text->len)
        return (Span){row.end, row.end};
    const char *end = text->str + row.end;
    return row_from(text, row.end + 1 + (end[0] == '\r' ? end[1] == '\n' : end[1] == '\r' && end[2] != '\n'));
}

GArray *find_row_starts(const GString *text) {
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (Span row = row_from(text, 0);; row = row_after(text, row)) {
        g_array_append_val(starts, row.start);
        if (row.end == text->len)
            return starts;
    }
}

static Listing *finish(Listing *listing) {
    store_lines(listing);
    listing->row_starts = find_row_starts(listing->text);
    return listing;
}

Listing *listing_from_text(const char *text, size_t size) {
    Listing *listing = listing_new(&format_text);
    format_text.read(listing, (const guint8 *)text, size, NULL);
    return finish(listing);
}

// Merging

static const SourceLine *line_at(const Listing *listing, guint index) {
    return index < listing->lines->len ? &g_array_index(listing->lines, SourceLine, index) : NULL;
}

static void copy_line(Listing *to, const Listing *from, const SourceLine *line) {
    guint32 start = to->text->len;
    for (guint32 at = line->body; at < line->span.end; at++) {
        const Number *value = listing_constant_at(from, at);
        if (value)
            g_array_append_vals(to->constants, &(StoredConstant){start + at - line->span.start, *value}, 1);
    }
    g_string_append_len(to->text, from->text->str + line->span.start, span_length(line->span));
    listing_end_line(to, (SourceLine){line->number, {start, start}, start + line->body - line->span.start});
}

// A number that is typed alone deletes its line.
static GHashTable *bare_numbers(const Listing *listing) {
    GHashTable *numbers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < listing->events->len; i++) {
        const LoadEvent *event = &g_array_index(listing->events, LoadEvent, i);
        if (event->kind == LOAD_BARE_NUMBER)
            g_hash_table_add(numbers, GUINT_TO_POINTER(event->line.number));
    }
    return numbers;
}

Listing *listing_merge(const Listing *base, LineRange deleted, const Listing *addition) {
    Listing *merged = listing_new(&format_text);
    g_autoptr(GHashTable) erased = bare_numbers(addition);
    for (guint i = 0, k = 0; line_at(base, i) || line_at(addition, k);) {
        const SourceLine *old = line_at(base, i);
        const SourceLine *added = line_at(addition, k);
        if (added && (!old || added->number <= old->number)) {
            copy_line(merged, addition, added);
            i += old && old->number == added->number;
            k++;
        } else if (old) {
            if ((old->number < deleted.first || old->number > deleted.last) &&
                !g_hash_table_contains(erased, GUINT_TO_POINTER(old->number)))
                copy_line(merged, base, old);
            i++;
        }
    }
    merged->row_starts = find_row_starts(merged->text);
    return merged;
}

// Files

Listing *listing_trace(const Listing *listing) {
    Listing *traced = listing_new(listing->format);
    traced->origins = g_array_new(FALSE, FALSE, sizeof(guint32));
    listing->format->read(traced, g_bytes_get_data(listing->file, NULL), g_bytes_get_size(listing->file),
                          NULL);
    return traced;
}

static Listing *refuse(GError **error, ListingError code, const char *message) {
    g_set_error_literal(error, LISTING_ERROR, code, message);
    return NULL;
}

bool listing_has_lines(const Listing *listing, GError **error) {
    if (listing->lines->len == 0)
        refuse(error, LISTING_ERROR_NOT_A_PROGRAM,
               "the file has no numbered lines, and typein reads only line-numbered BASIC");
    return listing->lines->len > 0;
}

Listing *listing_read(const Format *format, const char *bytes, size_t size, GError **error) {
    if (size > LISTING_MAX_BYTES)
        return refuse(error, LISTING_ERROR_TOO_LARGE, "the file is over the limit of 4 MiB");
    if (size == 0)
        return refuse(error, LISTING_ERROR_NOT_A_PROGRAM, "the file is empty");
    g_autoptr(Listing) listing = listing_new(format);
    if (!format->read(listing, (const guint8 *)bytes, size, error))
        return NULL;
    if (!listing_has_lines(finish(listing), error))
        return NULL;
    if (format != &format_text)
        listing->file = g_bytes_new(bytes, size);
    return g_steal_pointer(&listing);
}

// Places

static guint row_index(const GArray *starts, guint32 offset) {
    guint low = 0;
    guint high = starts->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        if (g_array_index(starts, guint32, middle) <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

guint listing_row_index(const Listing *listing, guint32 offset) {
    return row_index(listing->row_starts, offset);
}

static Position file_position(const Listing *listing, guint32 offset) {
    const TextSource *source = listing->source;
    const GArray *starts = source ? source->row_starts : listing->row_starts;
    guint row = row_index(starts, offset);
    guint32 start = g_array_index(starts, guint32, row);
    guint column = offset - start + 1;
    for (guint32 at = start; source && source->encoding && at < offset; at++)
        column -= (source->text->str[at] & 0xC0) == 0x80;
    return (Position){row + 1, column};
}

Position listing_span_position(const Listing *listing, Span span) {
    return file_position(listing, text_source_span(listing->source, span).start);
}

Position listing_position(const Listing *listing, guint32 offset) {
    return listing_span_position(listing, (Span){offset, offset});
}

Span listing_row_span(const Listing *listing, guint32 offset) {
    guint row = listing_row_index(listing, offset);
    const GArray *starts = listing->row_starts;
    Span span = {g_array_index(starts, guint32, row),
                 row + 1 < starts->len ? g_array_index(starts, guint32, row + 1) : listing->text->len};
    const char *text = listing->text->str;
    while (span.end > span.start && (text[span.end - 1] == '\n' || text[span.end - 1] == '\r'))
        span.end--;
    return span;
}

static int compare_offsets(const void *left, const void *right) {
    return (int)((const StoredConstant *)left)->offset - (int)((const StoredConstant *)right)->offset;
}

const Number *listing_constant_at(const Listing *listing, guint32 offset) {
    if (listing->constants->len == 0)
        return NULL;
    const StoredConstant *found = bsearch(&(StoredConstant){offset}, listing->constants->data,
                                          listing->constants->len, sizeof(StoredConstant), compare_offsets);
    return found ? &found->value : NULL;
}

char *listing_spelling(const Listing *listing, Span span) {
    GString *spelling = g_string_new(NULL);
    for (guint32 at = span.start; at < span.end; at++) {
        if (g_ascii_isgraph(listing->text->str[at]))
            g_string_append_c(spelling, g_ascii_toupper(listing->text->str[at]));
    }
    return g_string_free(spelling, FALSE);
}

TextStyle listing_style(const Listing *listing, const Dialect *dialect) {
    if (!dialect->notation)
        return 0;
    if (listing->sums->len == 0)
        return dialect->notation->style_of(listing->text->str, listing->text->len);
    g_autoptr(GBytes) lines = format_text.write(listing, dialect, NULL); // without their printed sums
    return dialect->notation->style_of(g_bytes_get_data(lines, NULL), g_bytes_get_size(lines));
}
