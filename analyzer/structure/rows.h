// The structured view of a listing, as rows of text that know where they came from.
//
// The listing's own words are in capitals, and those of the structure in small letters. All text is UTF-8
// that is safe to print, and never markup.
#pragma once

#include "analyzer/views/notes.h"

typedef enum {
    PIECE_STRUCTURE, // while, if, break
    PIECE_JUMP,      // a labelled jump, or its label
    PIECE_ROUTINE,   // a routine's name
    PIECE_KEYWORD,
    PIECE_VARIABLE,
    PIECE_NUMBER,
    PIECE_STRING, // and DATA
    PIECE_SYMBOL,
    PIECE_REMARK,
    PIECE_NOTE, // the user's comment, or the view's own
} PieceKind;

typedef struct {
    PieceKind kind;
    guint start, end;      // in the row's text, in characters; `end` is exclusive
    Span source;           // in the listing's text; empty if it shows none
    StatementId statement; // that it is part of; for a jump or a routine, where it leads; or NO_STATEMENT
    VariableId variable;   // as any variables_new() of this program numbers them; or NO_VARIABLE
} RowPiece;

typedef struct {
    char *text; // with its indentation, but not the line's number; empty between routines
    guint depth;
    const Line *line;   // NULL for a row such as `else`, which shows nothing of any line
    GArray *statements; // StatementId: those that run here; the first is on `line`
    GArray *pieces;     // RowPiece, from left to right
    bool is_heading;    // of a routine
} StructuredRow;

typedef struct {
    GArray *rows; // StructuredRow
    // For each statement the first row that holds it. Every statement has one, and a few have more. A jump
    // that the structure has made needless goes with the statement before it on its line, or else with its
    // target.
    guint *first_row;
    guint jump_count, labelled_count; // in the listing, and left in the view
    bool is_flat;                     // the listing is too large or too tangled, and is shown as it stands
} StructuredView;

// `notes` may be NULL. The program must outlive the view.
StructuredView *structured_view_new(const Program *program, const Notes *notes);
void structured_view_free(StructuredView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StructuredView, structured_view_free)

static inline const StructuredRow *structured_row(const StructuredView *view, guint index) {
    return &g_array_index(view->rows, StructuredRow, index);
}

bool row_holds(const StructuredRow *row, StatementId statement);

// NULL if there is none at that character.
const RowPiece *row_piece_at(const StructuredRow *row, guint column);

// export.c. Each row has its line's number before it.
GString *structured_view_text(const StructuredView *view);

// A page that needs no other file, in which jumps and calls are links. `title` is any UTF-8.
GString *structured_view_html(const StructuredView *view, const char *title);
