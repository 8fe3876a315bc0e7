// Motorola's 6847 video chip. Whatever its mode, the picture is 256x192 pixels.
//
// Text is 32x16 bytes. A byte below $80 is one of 64 glyphs, inverse unless $40 is set. From $80 up it is a
// block of 2x2 pixels: bits 4 to 6 hold the colour, and bits 3 to 0 the pixels, from top left to bottom
// right. In a bitmap a pixel has one bit or two, and the leftmost is in the high bits.
#pragma once

#include "interp/devices/picture.h"

enum {
    MC6847_COLUMNS = 32,
    MC6847_ROWS = 16,
    MC6847_CELLS = MC6847_COLUMNS * MC6847_ROWS,
    MC6847_WIDTH = 256,
    MC6847_HEIGHT = 192,
    MC6847_MEMORY_LIMIT = MC6847_COLUMNS * MC6847_HEIGHT,
    MC6847_BLOCK_WIDTH = 4, // of one of a block's four pixels
    MC6847_BLOCK_HEIGHT = 6,
};

// The chip's pins. All zeros is green text. It has no padding, and is compared as bytes.
typedef struct {
    bool is_bitmap;   // A/G
    guint8 bitmap;    // GM2 to GM0: from 0, which is 64x64 in four colours, to 7, which is 256x192 in two
    bool is_external; // INT/EXT: blocks have 2x3 pixels, and a character shows as the stripes of its bits
    bool second_set;  // CSS: orange text, and buff in place of green
    // The scan lines that show one row of memory, where another chip supplies the addresses; 0 for the
    // mode's own. Text with 3, 2 or 1 is semigraphics 8, 12 or 24.
    guint8 row_lines;
} Mc6847Mode;

// How a mode lays out its memory.
typedef struct {
    int row_bytes, rows;
    int pixel_bits;                // 0 unless it is a bitmap
    int pixel_width, pixel_height; // of one of its pixels, in the picture's
} Mc6847Layout;

Mc6847Layout mc6847_layout(Mc6847Mode mode);

// Whether the picture is 32x16 characters and 2x2 blocks.
bool mc6847_shows_text(Mc6847Mode mode);

// Where in the mode's memory the byte is that a pixel of the picture comes from.
int mc6847_offset(Mc6847Mode mode, int x, int y);

// A bitmap's pixel, 0 to 1 or 0 to 3, from the byte at its offset.
int mc6847_bitmap_pixel(Mc6847Mode mode, guint8 byte, int x);

// `bytes` is the mode's memory. Cells are blank unless the mode shows text.
void mc6847_cells(const guint8 *bytes, Mc6847Mode mode, Cell *cells);
void mc6847_render(const guint8 *bytes, Mc6847Mode mode, Framebuffer *frame);

// The colours of a block's four pixels. False for a character.
bool mc6847_block(guint8 byte, Rgb quarters[4]);
