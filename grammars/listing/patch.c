// Changes line numbers inside a stored program. Listing it and crunching it again would not give back its
// other bytes: LIST adds blanks, and rounds constants.
#include <stdio.h>

#include "grammars/listing/cassette.h"
#include "grammars/listing/readers.h"
#include "grammars/listing/tokenised.h"
#include "grammars/listing/writers.h"

typedef struct {
    const Listing *traced;
    const GByteArray *old;
    GByteArray *new;
    guint32 copied; // of `old`
    const NumberPatch *next, *end;
} Patcher;

static bool is_cassette(const Patcher *patcher) {
    return patcher->traced->format == FORMAT_CASSETTE;
}

static guint32 origin_of(const Patcher *patcher, guint32 offset) {
    return g_array_index(patcher->traced->origins, guint32, offset);
}

static void copy_to(Patcher *patcher, guint32 end) {
    g_byte_array_append(patcher->new, patcher->old->data + patcher->copied, end - patcher->copied);
    patcher->copied = end;
}

static guint16 word_in(const Patcher *patcher, guint32 at) {
    const guint8 *bytes = patcher->new->data + at;
    return bytes[!is_cassette(patcher)] << 8 | bytes[is_cassette(patcher)];
}

static void set_word(Patcher *patcher, guint32 at, guint16 word) {
    patcher->new->data[at + !is_cassette(patcher)] = word >> 8;
    patcher->new->data[at + is_cassette(patcher)] = word;
}

static void patch_reference(Patcher *patcher, const NumberPatch *patch) {
    copy_to(patcher, origin_of(patcher, patch->span.start));
    guint8 code = patcher->old->data[patcher->copied];
    char digits[NUMBER_TEXT_SIZE];
    if (is_cassette(patcher))
        g_byte_array_append(patcher->new, (guint8 *)digits, sprintf(digits, "%u", patch->number));
    else if (span_length(patch->span) == 0 || code == CODE_LINE_NUMBER || code == CODE_LINE_POINTER)
        tokenised_append_line_number(patcher->new, patch->number);
    else if (patch->number <= G_MAXINT16) // the plain constant of `100=ERL`
        tokenised_append_constant(patcher->new, number_of_integer((int)patch->number));
    else
        tokenised_append_constant(patcher->new, number_of_single(patch->number));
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

static GByteArray *patch_memory(const Listing *listing, const GByteArray *memory, const GArray *patches) {
    g_autoptr(Listing) traced = listing_trace(listing);
    const NumberPatch *first = (const NumberPatch *)patches->data;
    Patcher patcher = {traced, memory, g_byte_array_new(), 0, first, first ? first + patches->len : NULL};
    for (guint i = 0; i < traced->lines->len; i++)
        patch_line(&patcher, g_array_index(traced->lines, SourceLine, i));
    copy_to(&patcher, memory->len);
    return patcher.new;
}

static GByteArray *patch_cassette(const Listing *listing, const GArray *patches) {
    g_autoptr(GByteArray) memory = cassette_read(g_bytes_get_data(listing->file, NULL),
                                                 g_bytes_get_size(listing->file), CASSETTE_BASIC, NULL);
    g_autoptr(GByteArray) patched = patch_memory(listing, memory, patches);
    return cassette_refill(listing->file, patched);
}

static GByteArray *patch_tokenised(const Listing *listing, const GArray *patches) {
    g_autoptr(GByteArray) plain = g_bytes_unref_to_array(g_bytes_ref(listing->file));
    if (listing->format == FORMAT_PROTECTED)
        tokenised_unprotect(plain->data, plain->len);
    GByteArray *patched = patch_memory(listing, plain, patches);
    if (listing->format == FORMAT_PROTECTED)
        tokenised_protect(patched->data, patched->len);
    return patched;
}

GBytes *listing_patch(const Listing *listing, const GArray *patches) {
    return g_byte_array_free_to_bytes(listing->format == FORMAT_CASSETTE ? patch_cassette(listing, patches)
                                                                         : patch_tokenised(listing, patches));
}
