// A listing: the text of a program and the numbered lines in it, whatever kind of file it came from.
//
// For a text file of the machine's own bytes `text` is the file itself; any other has a `source` that leads
// back to the file. A tokenised file or a cassette is turned into the text that LIST would print. A listing
// is immutable and counted by reference.
#pragma once

#include "grammars/dialect/dialect.h"

enum {
    LISTING_MAX_BYTES = 4 << 20,
    LINE_MAX_BYTES = 512, // twice what any of the machines accepts; longer lines are not parsed
};

// Offsets into a listing's text; `end` is exclusive.
typedef struct {
    guint32 start, end;
} Span;

typedef struct Format Format;
typedef struct TextSource TextSource;

typedef struct {
    LineNumber number;
    Span span;    // from the number to the end of the line
    guint32 body; // offset just after the number
} SourceLine;

// What typing the file in would silently have done.
typedef enum {
    LOAD_STRAY_TEXT,   // a run of rows without a number, set aside
    LOAD_REPLACED,     // this line took the place of `other`, which had the same number
    LOAD_OUT_OF_ORDER, // this line came after `other`, which has a higher number
    LOAD_BARE_NUMBER,  // a number alone, which stores nothing; `other` is the line that it deleted, if any
    LOAD_HUGE_NUMBER,  // a row whose number no machine accepts, set aside
} LoadEventKind;

typedef struct {
    LoadEventKind kind;
    SourceLine line, other; // `other.span` is empty when there is none
} LoadEvent;

// A floating-point constant of a tokenised file, whose bits don't always survive being printed and read
// again.
typedef struct {
    guint32 offset;
    Number value;
} StoredConstant;

typedef struct {
    const Format *format;
    GBytes *file; // what `text` was made from; NULL for a text file
    GString *text;
    TextSource *source; // NULL unless it is from a text file that differs from `text`
    GArray *lines;      // SourceLine, by number, each number once
    GArray *events;     // LoadEvent
    GArray *constants;  // StoredConstant, by offset
    GArray *sums;       // PrintedSum; see checksums.h
    GArray *row_starts; // guint32
    GArray *origins;    // guint32; NULL outside listing_trace()
} Listing;

#define LISTING_ERROR listing_error_quark()
GQuark listing_error_quark(void);

typedef enum {
    LISTING_ERROR_TOO_LARGE,
    LISTING_ERROR_ENCODING,
    LISTING_ERROR_DAMAGED,
    LISTING_ERROR_NOT_A_PROGRAM,
} ListingError;

extern const Format format_text;

// Error messages name the cause but not the file.
Listing *listing_read(const Format *format, const char *bytes, size_t size, GError **error);

// False comes with an error.
bool listing_has_lines(const Listing *listing, GError **error);

// Never fails, so the result may have no lines. For text that is being edited, and for single statements.
Listing *listing_from_text(const char *text, size_t size);

// Both ends are included.
typedef struct {
    LineNumber first, last;
} LineRange;

#define NO_LINES ((LineRange){1, 0})

// What is left of `base` once a range is deleted and the lines of `addition` are typed in.
Listing *listing_merge(const Listing *base, LineRange deleted, const Listing *addition);

Listing *listing_ref(Listing *listing);
void listing_unref(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_unref)

// A place in the file. Both count from 1, and the column counts characters.
typedef struct {
    guint row, column;
} Position;

Position listing_position(const Listing *listing, guint32 offset);

// Where a span starts. One over the whole text takes in the markup before the first line.
Position listing_span_position(const Listing *listing, Span span);

// Among `row_starts`.
guint listing_row_index(const Listing *listing, guint32 offset);

// The row that holds `offset`, without its line end.
Span listing_row_span(const Listing *listing, guint32 offset);

// The text at `span` in upper case, without blanks.
char *listing_spelling(const Listing *listing, Span span);

// 0 where the dialect has no Notation. It reads the whole text.
TextStyle listing_style(const Listing *listing, const Dialect *dialect);

// NULL unless a stored constant starts at `offset`.
const Number *listing_constant_at(const Listing *listing, guint32 offset);

static inline guint32 span_length(Span span) {
    return span.end - span.start;
}

// Rows of any text. CR LF, LF CR, LF and CR each end one.

// The rest of the row that `start` is in, and the next row. Past the last, both ends are the text's.
Span row_from(const GString *text, guint32 start);
Span row_after(const GString *text, Span row);

#define FOR_EACH_ROW(row, text)                                                                              \
    for (Span row = row_from(text, 0); (row).start < (text)->len; (row) = row_after(text, row)) /* NOLINT */

// An array of guint32.
GArray *find_row_starts(const GString *text);
