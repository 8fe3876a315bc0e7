// The lists under a listing: its findings, which can be filtered, and the uses of what is at the cursor.
// Choosing an entry moves the view's cursor there.
#pragma once

#include "app/gui/listing/listing_view.h"

#define TYPEIN_TYPE_PLACES_PANE (typein_places_pane_get_type())
G_DECLARE_FINAL_TYPE(TypeinPlacesPane, typein_places_pane, TYPEIN, PLACES_PANE, GtkBox)

void typein_places_pane_set_view(TypeinPlacesPane *self, TypeinListingView *view);

// Shows what the analyzer says of the view's document.
void typein_places_pane_refresh(TypeinPlacesPane *self);

// Selects the next finding, or the one before, and wraps round.
void typein_places_pane_move(TypeinPlacesPane *self, bool forwards);

// The selected one, or NULL.
const Finding *typein_places_pane_get_finding(TypeinPlacesPane *self);

// `page` is "findings" or "uses".
void typein_places_pane_focus(TypeinPlacesPane *self, const char *page);
