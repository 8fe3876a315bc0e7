// The margin of a TypeinListingView: how often each row ran, its worst finding, its breakpoint, and an arrow
// at the current statement. A click sets or clears a breakpoint.
#pragma once

#include <gtksourceview/gtksource.h>

#define TYPEIN_TYPE_GUTTER (typein_gutter_get_type())
G_DECLARE_FINAL_TYPE(TypeinGutter, typein_gutter, TYPEIN, GUTTER, GtkSourceGutterRenderer)
