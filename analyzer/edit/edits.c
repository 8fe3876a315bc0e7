#include "analyzer/edit/edits.h"

#include <string.h>

#include "grammars/listing/source.h"

enum {
    LONGEST_QUOTE = 60,
    CONTEXT_BYTES = 12
};

static void fix_clear(gpointer fix) {
    g_free(((Fix *)fix)->text);
}

GArray *edits_new(void) {
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(Fix));
    g_array_set_clear_func(edits, fix_clear);
    return edits;
}

bool edits_add(GArray *edits, const Fix *fix) {
    guint at = edits->len;
    while (at > 0 && g_array_index(edits, Fix, at - 1).span.start > fix->span.end)
        at--;
    if (at > 0 && g_array_index(edits, Fix, at - 1).span.end >= fix->span.start)
        return false;
    Fix copy = *fix;
    copy.text = g_strdup(fix->text);
    g_array_insert_val(edits, at, copy);
    return true;
}

GString *edits_apply(const GArray *edits, const GString *text) {
    GString *edited = g_string_sized_new(text->len);
    guint32 copied = 0;
    for (guint i = 0; i < edits->len; i++) {
        const Fix *edit = &g_array_index(edits, Fix, i);
        g_string_append_len(edited, text->str + copied, edit->span.start - copied);
        g_string_append(edited, edit->text);
        copied = edit->span.end;
    }
    return g_string_append_len(edited, text->str + copied, (gssize)(text->len - copied));
}

bool edits_map_back(const GArray *edits, Span *span) {
    gint64 growth = 0;
    for (guint i = 0; i < edits->len; i++) {
        const Fix *edit = &g_array_index(edits, Fix, i);
        gint64 length = (gint64)strlen(edit->text);
        if (edit->span.start + growth > span->end)
            break;
        if (edit->span.start + growth + length >= span->start)
            return false;
        growth += length - span_length(edit->span);
    }
    *span = (Span){span->start - growth, span->end - growth};
    return true;
}

// A pasted character is several bytes of UTF-8, which the machine's own glyphs would garble.
static char *quote_bytes(const Program *program, const char *bytes, gsize length) {
    gunichar first = length > 1 ? g_utf8_get_char_validated(bytes, (gssize)length) : 0;
    if (first >= 128 && character_plain_form(first) && g_utf8_next_char(bytes) == bytes + length)
        return character_describe(first);
    if (length == 1 && bytes[0] == ' ')
        return g_strdup("a space");
    GString *quoted = g_string_new("`");
    charset_append_glyphs(program->dialect->charset, quoted, bytes, MIN(length, LONGEST_QUOTE));
    g_string_append(quoted, length > LONGEST_QUOTE ? "...`" : "`");
    return g_string_free(quoted, FALSE);
}

static char *quote_span(const Program *program, Span span) {
    return quote_bytes(program, program->text + span.start, span_length(span));
}

static char *describe_edit(const Program *program, const Fix *fix) {
    g_autofree char *new = quote_bytes(program, fix->text, strlen(fix->text));
    if (span_length(fix->span) == 0) {
        guint32 at = fix->span.start;
        guint32 row_start = listing_row_span(program->listing, at).start;
        g_autofree char *before = quote_span(program, (Span){at - MIN(at - row_start, CONTEXT_BYTES), at});
        return g_strdup_printf("insert %s after %s", new, before);
    }
    g_autofree char *old = quote_span(program, fix->span);
    return *fix->text ? g_strdup_printf("replace %s with %s", old, new) : g_strdup_printf("delete %s", old);
}

char *fix_describe_offer(const Program *program, const Fix *fix) {
    g_autofree char *edit = fix->title ? g_strdup(fix->title) : describe_edit(program, fix);
    return g_strdup_printf("%s: %s", fix->keeps_behaviour ? "Fix" : "Guess", edit);
}

// Up to the nearest blank or colon that is some way off.
static Span context_of(const Program *program, Span span) {
    Span row = listing_row_span(program->listing, span.start);
    Span context = {span.start - MIN(span.start - row.start, CONTEXT_BYTES),
                    MIN(span.end + CONTEXT_BYTES, row.end)};
    while (context.start > row.start && span.start - context.start < 2 * CONTEXT_BYTES &&
           !strchr(" :", program->text[context.start - 1]))
        context.start--;
    while (context.end < row.end && context.end - span.end < 2 * CONTEXT_BYTES &&
           !strchr(" :", program->text[context.end]))
        context.end++;
    return (Span){context.start, MAX(context.end, span.end)};
}

char *fix_describe_alternative(const Program *program, const Fix *fix) {
    Span context = context_of(program, fix->span);
    g_autoptr(GString) text =
        g_string_new_len(program->text + context.start, fix->span.start - context.start);
    g_string_append_len(g_string_append(text, fix->text), program->text + fix->span.end,
                        context.end - fix->span.end);
    g_autofree char *quoted = quote_bytes(program, text->str, text->len);
    return g_strdup_printf("Perhaps %s", quoted);
}

char *fix_unicode(const Program *program, const Fix *fix) {
    return g_string_free(
        text_source_widen(program->listing->source, program->dialect->charset, fix->span, text_of(fix->text)),
        FALSE);
}

guint typed_length(const Program *program, Span span) {
    const Notation *notation = program->dialect->notation;
    if (!notation)
        return span_length(span);
    Text rest = {program->text + span.start, span_length(span)};
    TextStyle style = notation->style_of(rest.bytes, rest.length);
    g_autoptr(GString) keys = g_string_new(NULL);
    for (bool is_known = false; rest.length > 0;) {
        size_t length = notation->read(style, rest, keys, &is_known);
        rest = (Text){rest.bytes + length, rest.length - length};
    }
    return keys->len;
}

guint line_length_limit(const Program *program, Span line) {
    guint longest = program->dialect->longest_typed_line;
    guint typed = typed_length(program, line);
    return span_length(line) + (typed <= longest ? longest : MAX(typed, LONGEST_TYPABLE_LINE)) - typed;
}

Problems problems_new(void) {
    return (Problems){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
}

void problems_clear(Problems *problems) {
    g_ptr_array_unref(problems->refusals);
    g_ptr_array_unref(problems->cautions);
}

bool problems_refuse(Problems *problems, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(problems->refusals, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return false;
}

void problems_caution(Problems *problems, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(problems->cautions, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}
