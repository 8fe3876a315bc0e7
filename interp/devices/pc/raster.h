// Pixels on the active page of a graphics mode, in screen coordinates, clipped to the viewport.
#pragma once

#include "interp/devices/pc/state.h"

// A line's style turns by a bit for each pixel, drawn or not, and carries on into the next line.
typedef struct {
    int colour;
    guint16 style;
} Stroke;

static inline Stroke solid_stroke(int colour) {
    return (Stroke){colour, 0xFFFF};
}

static inline Rectangle rectangle_between(Pixel a, Pixel b) {
    return (Rectangle){MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y)};
}

static inline bool rectangle_holds(Rectangle area, Pixel pixel) {
    return within(pixel.x, area.left, area.right) && within(pixel.y, area.top, area.bottom);
}

// A colour past the mode's last means the last.
static inline int pc_raster_colour(const PcVideo *video, int colour) {
    return MIN(colour, pc_mode_colours(video->mode) - 1);
}

// -1 outside the viewport.
int pc_raster_read(const PcVideo *video, Pixel pixel);

void pc_raster_plot(PcVideo *video, Pixel pixel, int colour);
void pc_raster_line(PcVideo *video, Pixel from, Pixel to, Stroke *stroke);
void pc_raster_box(PcVideo *video, Pixel from, Pixel to, Stroke *stroke);
void pc_raster_fill(PcVideo *video, Rectangle area, int colour);

// PAINT in one colour.
void pc_raster_flood(PcVideo *video, Pixel seed, int colour, int border);
