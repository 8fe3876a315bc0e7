// A listing laid out for reading, expanded or structured, with the way between its offsets and the
// original's. It lets every mark, click and hover work in those views too.
//
// Offsets into a layout count characters. It keeps no pointer to its program.
#pragma once

#include "analyzer/views/notes.h"
#include "app/common/editor_text.h"

// One of the user's names or comments in the expanded text.
typedef struct {
    Span replaced; // in the plain text; empty for a comment's row
    char *text;    // UTF-8
} Insertion;

// The names and comments for the result of program_expand(), in order. `notes` may be NULL.
GArray *expansion_insertions(const Program *program, const Notes *notes);

typedef struct {
    GString *text; // UTF-8, in which the listing's own bytes are as editor_text.h has them

    // One of these gives the colours
    GString *stand_in; // BASIC with a byte for each character, and in place of each name a plain one
    GArray *colours;   // ColouredSpan

    GArray *pairs, *pairs_by_source; // the stretches that correspond
    GArray *row_sources;             // Span: the statements of each row; NULL if a row's ends tell that
} Layout;

Layout *layout_expanded(const Program *program, const Notes *notes);
Layout *layout_structured(const Program *program, const Notes *notes);
void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)

// An array of Span: where it shows that text, in order, with one for each row.
GArray *layout_spans(const Layout *layout, Span source);

// Where it first shows that offset, or else the next that it shows.
guint32 layout_from_source(const Layout *layout, guint32 offset);

// A blank counts as what follows it, and the end of a row as the end of its statement.
guint32 layout_to_source(const Layout *layout, guint32 offset);
