// The TRS-80 MC-10's screen: 32x16 bytes, each a character or a block of 2x2 pixels in one colour.
//
// A byte below $80 is one of 64 glyphs, inverse unless $40 is set. From $80 up, bits 4 to 6 hold the colour
// and bits 3 to 0 the pixels: top left, top right, bottom left, bottom right.
#pragma once

#include "grammars/dialect/errors.h"
#include "interp/devices/optional.h"
#include "interp/devices/transcript.h"

enum {
    MC10_COLUMNS = 32,
    MC10_ROWS = 16,
    MC10_CELLS = MC10_COLUMNS * MC10_ROWS,
    MC10_BLOCK_WIDTH = 4, // in the pixels of its picture
    MC10_BLOCK_HEIGHT = 6,
    MC10_SCREEN_ADDRESS = 16384,
    MC10_CURSOR_ADDRESS = 17024, // high byte, then low
    MC10_CONTROL_ADDRESS = 49151,
};

typedef struct Mc10Screen {
    guint8 cells[MC10_CELLS];
    guint16 cursor; // an address, which a POKE can point outside the screen
    bool orange;    // the second colour set for text
    Transcript transcript;
    guint64 scroll_count;
} Mc10Screen;

Mc10Screen *mc10_screen_new(void);
Mc10Screen *mc10_screen_copy(const Mc10Screen *screen);
void mc10_screen_free(Mc10Screen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mc10Screen, mc10_screen_free)
bool mc10_screen_equal(const Mc10Screen *left, const Mc10Screen *right);

void mc10_write(Mc10Screen *screen, const char *bytes, size_t length);

// The cursor's cell, 0 to 511.
int mc10_position(const Mc10Screen *screen);

BasicError mc10_print_at(Mc10Screen *screen, int position);
BasicError mc10_cls(Mc10Screen *screen, OptionalInt colour);
BasicError mc10_set(Mc10Screen *screen, int x, int y, int colour);
BasicError mc10_reset(Mc10Screen *screen, int x, int y);
BasicError mc10_point(const Mc10Screen *screen, int x, int y, int *colour);

// False for an address that is not the screen's: its cells, its cursor and, for POKE, the video control.
bool mc10_peek(const Mc10Screen *screen, int address, guint8 *byte);
bool mc10_poke(Mc10Screen *screen, int address, guint8 byte);
