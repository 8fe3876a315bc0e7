// Shows a document, as it is, expanded or structured, with its findings, its breakpoints and a run's position
// in it.
//
// Every span and offset here is the document's, whichever way it is shown. It needs no window and no run.
// The "expanded" property switches the layout, and "cursor-moved" is emitted when the cursor has.
#pragma once

#include "app/gui/listing/document.h"
#include "app/gui/listing/typing_aids.h"

#define TYPEIN_TYPE_LISTING_VIEW (typein_listing_view_get_type())
G_DECLARE_FINAL_TYPE(TypeinListingView, typein_listing_view, TYPEIN, LISTING_VIEW, GtkSourceView)

// The structured view of whatever `leader` shows. It has the leader's document, current statement and counts,
// and the two cursors move together.
TypeinListingView *typein_listing_view_new_structured(TypeinListingView *leader);

// Before it has a document.
void typein_listing_view_make_read_only(TypeinListingView *self);

void typein_listing_view_set_document(TypeinListingView *self, TypeinDocument *document);
TypeinDocument *typein_listing_view_get_document(TypeinListingView *self);
TypeinTypingAids *typein_listing_view_get_typing_aids(TypeinListingView *self);

guint32 typein_listing_view_get_cursor(TypeinListingView *self);

// Puts the cursor there, scrolls to it, and emits "navigated".
void typein_listing_view_go_to(TypeinListingView *self, guint32 offset);

// Goes to the line that the jump at `offset` names; false if there is none. Going back undoes it.
bool typein_listing_view_follow_jump(TypeinListingView *self, guint32 offset);
void typein_listing_view_go_back(TypeinListingView *self);

// Marks the statement that is next, and the part of it that failed, if `fault` isn't empty. NO_STATEMENT
// removes the mark, as does any edit.
void typein_listing_view_set_current(TypeinListingView *self, StatementId statement, Span fault,
                                     bool scrolls);

// Copies a count for each of the document's statements, for the gutter. NULL removes them, as does any edit.
void typein_listing_view_set_counts(TypeinListingView *self, const guint64 *counts);

// For the gutter: how often the row's first statement ran, and that as a share of the highest count on a
// logarithmic scale.
guint64 typein_listing_view_get_row_count(TypeinListingView *self, int row, double *share);
void typein_listing_view_toggle_row_breakpoint(TypeinListingView *self, int row);

// Says what an expression of the document's program is worth, for a tooltip; or gives NULL.
typedef char *(*ValueDescriber)(const Expr *expression, void *context);
void typein_listing_view_set_describer(TypeinListingView *self, ValueDescriber describe, void *context);

// For a point of the widget, or else for the cursor. NULL if there is nothing to say.
char *typein_listing_view_get_tooltip(TypeinListingView *self, int x, int y, bool by_keyboard);

// Shows the help for what is at the cursor, as F1 does; false if there is none.
bool typein_listing_view_show_help(TypeinListingView *self);
