// From a listing's coordinates to pixels.
//
// WINDOW maps world coordinates to physical ones, which count pixels from the origin that VIEW sets. Adding
// that origin gives a place on the screen, which is what raster.h takes.
#pragma once

#include "interp/devices/pc/state.h"

// Rounds as BASIC does, halves away from zero.
BasicError pc_round(double value, int *integer);

// Makes `point` the last point, and gives its place on the screen. Fails in a text mode.
BasicError pc_visit(PcVideo *video, PcPoint point, Pixel *place);

Pixel pc_on_screen(const PcVideo *video, Pixel physical);

// Pixels to a world unit, whichever way the axis runs.
double pc_scale_x(const PcVideo *video);
double pc_scale_y(const PcVideo *video);

void pc_centre_last_point(PcVideo *video);

// The colour that a statement draws in, which becomes DRAW's too.
BasicError pc_choose_colour(PcVideo *video, OptionalInt argument, int usual, int *colour);
