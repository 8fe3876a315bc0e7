// The look of an array's grid: where its cells lie, and how they are drawn.
#pragma once

#include <gtk/gtk.h>

#include "app/gui/model/array_plane.h"

enum {
    GRID_WIDEST_VALUE = 24 // characters; longer strings are cut short
};

typedef struct {
    Machine *machine; // a copy
    SlotId array;
    ArrayPlane plane;
    ColourScale scale;
    GArray *accesses; // CellAccess
    guint widest;     // of the values, in characters
    bool is_map;
    int selected_row, selected_column;
} GridContent;

// In pixels.
typedef struct {
    int left, top; // the room that the subscripts take
    int cell_width, cell_height;
    int scroll_x, scroll_y;
} GridLayout;

// A map's cells are square, and as large as lets them all be seen. The scroll is left at 0.
GridLayout grid_layout_of(GtkWidget *widget, const GridContent *content, int width, int height);
void grid_draw(cairo_t *cr, GtkWidget *widget, const GridContent *content, GridLayout layout);
