// The glyphs of every screen. They are drawn for this project, and are no machine's ROM font.
#pragma once

#include <glib.h>

enum {
    GLYPH_WIDTH = 8,
    GLYPH_MAX_HEIGHT = 14,
};

// A row's leftmost pixel is its top bit. Rows past the cell's height are zero.
typedef struct {
    guint8 rows[GLYPH_MAX_HEIGHT];
} Glyph;

// Code page 437 in a cell 8 or 14 rows high. No two glyphs are alike, apart from the blanks 0, 32 and 255, so
// text can be read back from pixels.
Glyph font_pc_glyph(guint8 byte, int height);

// Light strokes in a cell 12 rows high, for the teletype and the MC-10.
Glyph font_light_glyph(guint8 byte);

// What the byte looks like in code page 437, where even the control codes have pictures.
gunichar font_pc_character(guint8 byte);
