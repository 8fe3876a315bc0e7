#include "grammars/listing/format.h"

bool format_suits_dialect(const Format *format, const Dialect *dialect) {
    const Dialect *const *own = format->dialects;
    while (own && *own && *own != dialect)
        own++;
    return !own || *own;
}

void listing_squeeze_line(const Listing *listing, SourceLine line, GString *code) {
    g_string_truncate(code, 0);
    bool is_quoted = false;
    for (const char *at = listing->text->str + line.body; at < listing->text->str + line.span.end; at++) {
        char next = g_ascii_toupper(*at);
        if (!is_quoted && (next == '\'' || (next == 'R' && g_ascii_strncasecmp(at, "REM", 3) == 0) ||
                           (next == 'D' && g_ascii_strncasecmp(at, "DATA", 4) == 0)))
            return;
        is_quoted ^= next == '"';
        if (next == '"' || (!is_quoted && g_ascii_isgraph(next)))
            g_string_append_c(code, next);
    }
}

SourceLine listing_begin_line(Listing *listing, LineNumber number) {
    guint32 start = listing->text->len;
    g_string_append_printf(listing->text, "%u ", number);
    return (SourceLine){number, {start, start}, listing->text->len - 1};
}

void listing_end_line(Listing *listing, SourceLine line) {
    line.span.end = listing->text->len;
    g_array_append_val(listing->lines, line);
    g_string_append_c(listing->text, '\n');
}

bool listing_damaged(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(LISTING_ERROR, LISTING_ERROR_DAMAGED, format, arguments));
    va_end(arguments);
    return false;
}

bool listing_cut_short(const Listing *listing, GError **error) {
    if (listing->lines->len == 0)
        return listing_damaged(error, "the file is cut short before its first line ends");
    LineNumber last = g_array_index(listing->lines, SourceLine, listing->lines->len - 1).number;
    return listing_damaged(error, "the file is cut short after line %u", last);
}

// Changes line numbers inside a stored program. Listing it and crunching it again would not give back its
// other bytes: LIST adds blanks, and rounds constants.

typedef struct {
    ReferenceWriter *write_reference;
    bool high_first;
    const Listing *traced;
    const GByteArray *old;
    GByteArray *new;
    guint32 copied; // of `old`
    const NumberPatch *next, *end;
} Patcher;

static guint32 origin_of(const Patcher *patcher, guint32 offset) {
    return g_array_index(patcher->traced->origins, guint32, offset);
}

static void copy_to(Patcher *patcher, guint32 end) {
    g_byte_array_append(patcher->new, patcher->old->data + patcher->copied, end - patcher->copied);
    patcher->copied = end;
}

static guint16 word_in(const Patcher *patcher, guint32 at) {
    const guint8 *bytes = patcher->new->data + at;
    return bytes[!patcher->high_first] << 8 | bytes[patcher->high_first];
}

static void set_word(Patcher *patcher, guint32 at, guint16 word) {
    patcher->new->data[at + !patcher->high_first] = word >> 8;
    patcher->new->data[at + patcher->high_first] = word;
}

void write_reference_digits(GByteArray *memory, const NumberPatch *patch, G_GNUC_UNUSED guint8 old) {
    char digits[NUMBER_TEXT_SIZE];
    g_byte_array_append(memory, (guint8 *)digits, g_snprintf(digits, sizeof digits, "%u", patch->number));
}

static void patch_reference(Patcher *patcher, const NumberPatch *patch) {
    copy_to(patcher, origin_of(patcher, patch->span.start));
    patcher->write_reference(patcher->new, patch, patcher->old->data[patcher->copied]);
    patcher->copied = origin_of(patcher, patch->span.end);
}

static void patch_line(Patcher *patcher, SourceLine line) {
    copy_to(patcher, origin_of(patcher, line.span.start));
    guint32 link = patcher->new->len;
    copy_to(patcher, patcher->copied + 4);
    for (; patcher->next < patcher->end && patcher->next->span.start <= line.span.end; patcher->next++) {
        if (patcher->next->span.start == line.span.start)
            set_word(patcher, link + 2, patcher->next->number);
        else
            patch_reference(patcher, patcher->next);
    }
    guint16 next = word_in(patcher, link) + patcher->new->len - patcher->copied;
    set_word(patcher, link, next ?: 1); // a zero link would end the program
}

GByteArray *listing_patch_memory(const Listing *listing, const GByteArray *memory, const GArray *patches,
                                 ReferenceWriter *write_reference) {
    g_autoptr(Listing) traced = listing_trace(listing);
    const NumberPatch *first = (const NumberPatch *)patches->data;
    bool high_first = (*listing->format->dialects)->links_high_byte_first;
    Patcher patcher = {write_reference,    high_first, traced, memory,
                       g_byte_array_new(), 0,          first,  first ? first + patches->len : NULL};
    for (guint i = 0; i < traced->lines->len; i++)
        patch_line(&patcher, g_array_index(traced->lines, SourceLine, i));
    copy_to(&patcher, memory->len);
    return patcher.new;
}
