// A text buffer that holds a listing's bytes, one character each (app/common/editor_text.h), and colours
// them.
//
// New line ends become those that the listing already has. Text with a character that the machine lacks is
// not inserted: the buffer emits "refused" (const char *reason) instead.
#pragma once

#include <gtksourceview/gtksource.h>

#include "app/common/layout.h"
#include "grammars/listing/listing.h"

#define TYPEIN_TYPE_BASIC_BUFFER (typein_basic_buffer_get_type())
G_DECLARE_FINAL_TYPE(TypeinBasicBuffer, typein_basic_buffer, TYPEIN, BASIC_BUFFER, GtkSourceBuffer)

// Later marks are drawn over earlier ones.
typedef enum {
    MARK_NOTE,
    MARK_WARNING,
    MARK_ERROR,
    MARK_COMMENTED, // the number of a line that has a comment in the annotations
    MARK_READ,
    MARK_WRITE,
    MARK_DISABLED,
    MARK_LOG_POINT,
    MARK_CONDITIONAL,
    MARK_BREAKPOINT,
    MARK_CURRENT,
    MARK_FAILED,
    MARK_BLOCK, // a graphics byte, which the view draws because no font has it
    MARK_COUNT,
} Mark;

TypeinBasicBuffer *typein_basic_buffer_new(const Dialect *dialect, const GString *bytes);
// For reading only: the text of a layout, in its colours.
TypeinBasicBuffer *typein_basic_buffer_new_for_layout(const Dialect *dialect, const Layout *layout);

GString *typein_basic_buffer_get_bytes(TypeinBasicBuffer *self);

// As one edit, which keeps every byte as it is given.
void typein_basic_buffer_set_bytes(TypeinBasicBuffer *self, const GString *bytes);

const Dialect *typein_basic_buffer_get_dialect(TypeinBasicBuffer *self);

// Keeps the bytes. If the new character set shows them differently, the undo history is lost.
void typein_basic_buffer_set_dialect(TypeinBasicBuffer *self, const Dialect *dialect);

// Marks move with the text as it is edited.
void typein_basic_buffer_mark(TypeinBasicBuffer *self, Mark mark, Span span);
void typein_basic_buffer_unmark(TypeinBasicBuffer *self, Mark mark);
bool typein_basic_buffer_row_has_mark(TypeinBasicBuffer *self, int row, Mark mark);
GtkTextTag *typein_basic_buffer_get_tag(TypeinBasicBuffer *self, Mark mark);

// The strong form of a mark's colour, for its underline and its sign in the gutter.
GdkRGBA theme_mark_colour(Mark mark);

// Draws graphics bytes over the text as the blocks that they print. `view` shows a TypeinBasicBuffer, and
// `snapshot` is in the buffer's coordinates.
void blocks_snapshot(GtkTextView *view, GtkSnapshot *snapshot);
