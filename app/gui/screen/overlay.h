// What a debugger draws over a machine's picture.
#pragma once

#include <gtk/gtk.h>

#include "app/gui/model/screen_facts.h"

// A pixel's corner in the widget is the origin plus its coordinates times the scales.
typedef struct {
    double left, top;
    double scale_x, scale_y;
} Placement;

void overlay_draw_drawing(cairo_t *cr, Placement placement, const Drawing *drawing);

// Rings the changed pixels and leaves their colours alone.
void overlay_draw_outline(cairo_t *cr, Placement placement, const Drawing *drawing);

// `marks` are NamedMarks. The named ones are ringed, and labelled if they found a colour.
void overlay_draw_marks(cairo_t *cr, GtkWidget *widget, Placement placement, const GArray *marks);
void overlay_draw_pointer(cairo_t *cr, Placement placement, int x, int y);
