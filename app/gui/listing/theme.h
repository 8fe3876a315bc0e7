// How a listing's colours and marks look, in the light and in the dark.
#pragma once

#include "app/common/colouring.h"
#include "app/gui/listing/basic_buffer.h"

void theme_style_tags(GtkTextTag *const colours[COLOUR_COUNT], GtkTextTag *const marks[MARK_COUNT],
                      bool is_dark);

// The strong form of a mark's colour, for its underline and its sign in the gutter.
GdkRGBA theme_mark_colour(Mark mark);
