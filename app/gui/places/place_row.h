// Shows a TypeinPlace in a list. A finding's explanation unfolds when its row is selected, and a related
// place in it activates "places.show" with its offset.
#pragma once

#include <gtk/gtk.h>

#include "app/gui/places/place.h"

#define TYPEIN_TYPE_PLACE_ROW (typein_place_row_get_type())
G_DECLARE_FINAL_TYPE(TypeinPlaceRow, typein_place_row, TYPEIN, PLACE_ROW, GtkBox)

void typein_place_row_show(TypeinPlaceRow *self, const TypeinPlace *place, bool is_selected);
