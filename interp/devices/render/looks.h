// The colours and letters that a cell's bytes stand for, shared by the two ways of rendering.
#pragma once

#include "interp/devices/mc10_screen.h"
#include "interp/devices/render/framebuffer.h"

enum {
    TELETYPE_PAPER = 0xF5EEDC,
    TELETYPE_INK = 0x26221C,
    MC10_COLOURS = 12,
};

// Indices into the machine's palette.
typedef struct {
    int foreground, background;
    bool blinks;
} Inks;

Inks pc_inks(const PcVideo *video, guint8 attribute);
Inks mc10_inks(const Mc10Screen *screen, guint8 byte);

// 0 is black, 1 to 8 are BASIC's colours, and the rest are for text.
Rgb mc10_rgb(int colour);

// The glyph of a text cell, as a byte of code page 437.
guint8 mc10_letter(guint8 byte);
