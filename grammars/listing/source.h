// The file behind a listing's text, where the two differ: a modern editor saved it, or it was copied along
// with markup.
//
// The listing's text is made from the file's in passes, and each byte remembers where it came from. So
// positions and edits carry over to the file, and the rest of typein sees only a machine's own bytes.
#pragma once

#include "base/text.h"
#include "grammars/listing/listing.h"

// Text that was made from other text.
typedef struct {
    GString *text;
    GArray *offsets; // guint32, in the file's text: for each byte, and then for the end
} MappedText;

// A pass starts an empty result, copies from its input or puts something in place of what is at `at`, and
// then finishes, which replaces the input.
MappedText mapped_start(void);
void mapped_copy(MappedText *to, const MappedText *from, Span span);
void mapped_put(MappedText *to, const MappedText *from, guint32 at, const char *bytes, size_t length);
void mapped_finish(MappedText *to, MappedText *from);

typedef enum {
    MARKUP_COLOUR_CODES,
    MARKUP_HTML,
    MARKUP_CODE_TAGS,
    MARKUP_QUOTING,
    MARKUP_ROW_NUMBERS,
    MARKUP_BULLETS,
    MARKUP_TITLE, // that starts with a number; it is put in brackets, so that it is no line
    MARKUP_COUNT,
} Markup;

// A character that the machine lacks, and what stands for it in the listing's text.
typedef struct {
    gunichar character;
    Span span;
    bool is_plain; // otherwise it has no plain form, and a question mark stands for it
} Substitution;

struct TextSource {
    GBytes *file;
    const char *encoding; // static or interned; NULL if the file holds the machine's own bytes
    GString *text;        // the whole file, as UTF-8 if it has an encoding
    Span body;            // of `text`: after a byte-order mark, and before a ^Z
    GArray *row_starts;   // guint32, in `text`
    MappedText read;      // the listing's text
    guint markup;         // a bit for each Markup that was taken out
    GArray *substitutions;
    bool is_beyond_ascii;
    bool has_pictures; // the file spells control characters as the machine shows them
};

// The encoding that a byte-order mark of UTF-16 or UTF-32 names, or NULL.
const char *encoding_of_mark(const char *bytes, size_t size);

// With a NULL `encoding`, the file is UTF-8 if it is valid as that. `read` starts as the body.
TextSource *text_source_new(const char *bytes, size_t size, const char *encoding, GError **error);
void text_source_free(TextSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextSource, text_source_free)

// From Unicode to a machine's bytes. With a NULL `charset`, it replaces only what stands in for ASCII.
void text_source_narrow(TextSource *source, const Charset *charset);

// The listing of what has been read. It takes the source, and keeps it unless the file is that very text.
Listing *text_source_to_listing(TextSource *source);

// Where a span of the listing's text is in the file's. All of the one is all of the other, with its markup.
// `source` may be NULL.
Span text_source_span(const TextSource *source, Span span);

// `text`, which is to replace `span` of the listing's text, as UTF-8. Characters that were read as question
// marks are put back where their surroundings are still there. `source` may be NULL.
GString *text_source_widen(const TextSource *source, const Charset *charset, Span span, Text text);

// A new version of the file's text, in the file's encoding.
GString *text_source_encode(const TextSource *source, const GString *text, GError **error);
