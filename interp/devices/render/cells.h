// A console as a grid of coloured characters, for a front end that draws text in a font of its own.
#pragma once

#include "interp/devices/render/framebuffer.h"

typedef struct {
    guint8 byte;        // as stored in video memory
    gunichar character; // the nearest in Unicode; always printable
    Rgb foreground, background;
    bool blinks;
} Cell;

typedef struct {
    int columns, rows;
    int cursor_column, cursor_row; // from 0
    bool cursor_shown;             // by LOCATE; a front end also shows it during INPUT
    bool is_graphics;              // the cells hold only the text that can be recognised among the pixels
    Cell cells[];                  // row after row
} CellGrid;

// Free it with g_free().
CellGrid *cell_grid_render(const Console *console);
