// A picture of any console, at its native resolution, with no border and no cursor.
#pragma once

#include "interp/devices/console.h"

// 0xRRGGBB
typedef guint32 Rgb;

typedef struct {
    int width, height;
    double pixel_aspect; // a pixel's width over its height on the machine's own display
    Rgb palette[16];
    guint8 pixels[]; // indices into the palette, row after row
} Framebuffer;

// Free it with g_free().
Framebuffer *framebuffer_render(const Console *console);

// What GET left in an array, in the console's present mode and colours; NULL if it holds no such picture.
Framebuffer *framebuffer_render_sprite(const Console *console, const guint8 *array, size_t size);

// A quick test that needs no rendering: true only if the pictures are the same, wherever the cursors are.
// Different bytes can still give one picture.
bool framebuffer_sources_equal(const Console *left, const Console *right);
