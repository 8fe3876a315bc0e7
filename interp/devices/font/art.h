// The three sources of glyphs. Each returns false for a byte of code page 437 that is another's.
#pragma once

#include <stdbool.h>

#include "interp/devices/font/font.h"

enum {
    ART_ROWS = 8
};

// Letters and signs in strokes one pixel wide, in columns 1 to 5.
bool art_letter(guint8 byte, Glyph *glyph);

// Pictures that use the cell's whole width.
bool art_picture(guint8 byte, Glyph *glyph);

// Shades, box lines and blocks, which reach the edges of a cell of any height.
bool art_box(guint8 byte, int height, Glyph *glyph);
