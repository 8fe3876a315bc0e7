// What helps with typing a listing in: its next number, capitals, keywords, and the place of a retyped line.
// `row` is a row's text up to the cursor.
#pragma once

#include "grammars/dialect/lexicon.h"
#include "grammars/listing/listing.h"

// The number for a new line at `offset`, which is on an empty row. False unless the row follows a line or the
// text is empty, and there is room for one.
bool typing_next_number(const Listing *listing, const Dialect *dialect, guint32 offset, LineNumber *number);

// Whether a small letter that is typed next should be a capital. It should outside strings, remarks and DATA,
// if the machine types capitals and the lines of `nearby` are written in them.
bool typing_needs_capital(const Listing *nearby, const Dialect *dialect, const GString *row);

// The Words that the last letters of the row begin, and how many letters that is.
GPtrArray *typing_completions(const Dialect *dialect, const GString *row, guint least_letters,
                              guint *letters);

typedef enum {
    ENTRY_STAYS,
    ENTRY_MOVES,
    ENTRY_REPLACES,
    ENTRY_DELETES, // it is a number alone
} EntryKind;

// What the machine would do with a row when Enter is pressed.
typedef struct {
    EntryKind kind;
    LineNumber number;
    Span from, to; // the row's text `from` takes the place of `to`; if it moves, as a new row before or after
    bool goes_after;
} LineEntry;

LineEntry typing_enter_row(const Listing *listing, Span row);
