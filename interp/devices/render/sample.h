// One place on a console's screen, cheaply enough to look at after every statement.
//
// A sample is a number that changes when what is stored for that place does. The palette plays no part.
#pragma once

#include "interp/devices/console.h"

enum {
    SAMPLE_COLOUR_LIMIT = 256, // a pixel's sample below this is the colour that POINT would give
    SAMPLE_OFF_SCREEN = SAMPLE_COLOUR_LIMIT,
};

// In the coordinates of cell_grid_render() and framebuffer_render(). A pixel of text is its whole character.
guint32 sample_character(const Console *console, int column, int row);
guint32 sample_pixel(const Console *console, int x, int y);

typedef struct {
    guint64 count;   // of times that the rows have moved up by one
    int top, bottom; // the rows that would move now, from 0
    int row_height;  // in pixels
} Scrolling;

Scrolling sample_scrolling(const Console *console);
