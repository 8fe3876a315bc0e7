// What there is to say about a place on a machine's screen, in the coordinates that its BASIC uses.
#pragma once

#include "interp/debug/recent.h"
#include "interp/devices/render/framebuffer.h"

// A pixel in a graphics mode; otherwise the character that the pixel is part of.
Spot screen_spot_at(const Console *console, const Framebuffer *frame, int x, int y);

char *screen_describe_pixel(const Console *console, const Framebuffer *frame, int x, int y);

// "Line 370: POINT(58,36) = 6, …" for the last statement that probed or painted; empty if there is none.
char *screen_describe_marks(const Console *console, const ScreenMark *marks, guint count);
