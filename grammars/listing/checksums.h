// The checksums that magazines printed beside their listings, so that readers could proofread their typing.
//
// Printed sums stay in a listing's text, but outside its lines, as indentation does: before the line's
// number, after the line, or in a table of their own. So editing and saving keep them, and nothing else sees
// them. A family defines its proofreaders, and a dialect lists those that ran on it.
#pragma once

#include "grammars/dialect/manual.h"
#include "grammars/listing/listing.h"

enum {
    SUM_TEXT_SIZE = 5
};

// A line as it would be typed.
typedef struct {
    const Dialect *dialect;
    TextStyle style;
    LineNumber number;
    Text whole, body; // from its number on, and after its number
} TypedLine;

struct Proofreader {
    const char *name;   // on the command line
    const char *title;  // in a menu, and inside a sentence
    const char *digits; // the sixteen that spell a sum, high half first; NULL for decimal
    guint8 (*sum)(const TypedLine *line);
    bool is_running; // it shows the total of all the lines so far, which is printed only now and then
};

// For proofreaders: the codes of the keys, and the body as it is stored, with its final zero.
GString *typed_line_codes(const TypedLine *line);
GByteArray *typed_line_stored(const TypedLine *line);

// NULL if the dialect has none of that name.
const Proofreader *proofreader_named(const Dialect *dialect, const char *name);
void proofreader_spell(const Proofreader *proofreader, guint8 sum, char text[SUM_TEXT_SIZE]);

// Printed sums (printed_sums.c)

#define LAST_LINE ((LineNumber)G_MAXUINT32) // a table's END

typedef struct {
    LineNumber line;
    char text[SUM_TEXT_SIZE]; // in capitals
    Span span;                // in the listing's text; empty if it is from a file of sums
} PrintedSum;

// Where a text has sums beside its lines.
typedef enum {
    SUMS_NOWHERE,
    SUMS_BEFORE, // XK 10 PRINT
    SUMS_REMARK, // 10 PRINT :rem 123
    SUMS_AFTER,  // 10 PRINT   OI
} SumPlace;

SumPlace sum_place_of(const GString *text);

// Narrows a row to its line. Returns where its sum is, or an empty span.
Span row_cut_sum(const char *text, SumPlace place, Span *row);

// Whether a row of a listing is of a table such as `110 .... 45` or `LINE # 10:OI`. If so, adds its
// PrintedSums.
bool row_read_sum_table(const char *text, Span row, GArray *sums);

PrintedSum printed_sum_at(const char *text, Span span, LineNumber line);

// A file of sums is any text with pairs of a line's number and its sum, or the listing with its sums. Returns
// PrintedSums.
GArray *printed_sums_read(const char *text);

// Proofreading

typedef struct {
    guint8 own, shown; // the line's own sum, and what the proofreader shows for it
    bool has_printed;  // and then:
    guint8 printed;
    guint8 shortfall; // what the lines from `first` to this one lack in their sums; 0 if they agree
    guint first;      // an index; this line's own unless the proofreader is running
} LineSum;

typedef struct {
    const Proofreader *proofreader; // NULL if the dialect has none
    TextStyle style;
    GArray *lines;       // LineSum, for each of the listing's
    GArray *missing;     // PrintedSum, by line: those whose line is not in the listing
    guint printed_count; // of all the printed sums, even those that this proofreader could not have shown
    guint compared, agreed;
} Proofreading;

// With the listing's printed sums, and those of `sums_file`, which is a text or NULL. A NULL `proofreader` is
// whichever of the dialect's agrees with the most.
Proofreading proofread(const Listing *listing, const Dialect *dialect, const Proofreader *proofreader,
                       const char *sums_file);
void proofreading_clear(Proofreading *proofreading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Proofreading, proofreading_clear)

// Whether chance alone would not agree so often.
bool proofreading_fits(const Proofreading *proofreading);

// Whether the sums may be this proofreader's for this listing: they fit, or are too few to tell.
bool proofreading_is_plausible(const Proofreading *proofreading);

// `text` is a whole line, from its number on.
guint8 proofreader_sum(const Proofreader *proofreader, const Dialect *dialect, TextStyle style, Text text);
