// The screen of the machines that have a 6847: the 32x16 console as their BASIC drives it, with CLS, SET,
// RESET and POINT, and what the chip shows of memory in each mode.
//
// A family's struct starts with an Mc6847Console. The console's cells are kept here, and the rest of what the
// chip can show is in the hardware's RAM, where a page that was never written shows as zeros.
#pragma once

#include "interp/builtins/call.h"
#include "interp/devices/mc6847.h"

typedef struct {
    guint16 text_address;
    guint16 cursor_address; // high byte, then low
    int video_size;         // the bytes that the chip can reach; a larger picture repeats them
} Mc6847Wiring;

typedef struct {
    Hardware hardware;
    const Mc6847Wiring *wiring;
    guint8 cells[MC6847_CELLS];
    guint16 cursor; // an address, which a POKE can point outside the screen

    // The family sets these two.
    Mc6847Mode mode;
    guint16 shown_address;
} Mc6847Console;

// Starts with blank green text.
void mc6847_init(Mc6847Console *screen, const Mc6847Wiring *wiring);

// The cursor's cell, 0 to 511.
int mc6847_position(const Mc6847Console *screen);

extern const Builtin mc6847_builtins[];
BasicError mc6847_cls(Mc6847Console *screen, OptionalInt colour);
BasicError mc6847_set(Mc6847Console *screen, int x, int y, int colour);
BasicError mc6847_reset(Mc6847Console *screen, int x, int y);
BasicError mc6847_point(const Mc6847Console *screen, int x, int y, int *colour);

// False for an address that is not one of the console's cells or its cursor.
bool mc6847_peek(const Mc6847Console *screen, int address, guint8 *byte);
bool mc6847_poke(Mc6847Console *screen, int address, guint8 byte);

// For a HardwareClass, in the order of its members
bool mc6847_equal(const Hardware *left, const Hardware *right);
void mc6847_write(Hardware *hardware, Text text);
void mc6847_newline(Hardware *hardware);
ScreenInfo mc6847_screen(const Hardware *hardware);
void mc6847_get_cells(const Hardware *hardware, Cell *cells);
void mc6847_get_pixels(const Hardware *hardware, Framebuffer *frame);
bool mc6847_looks_same(const Hardware *left, const Hardware *right);
guint32 mc6847_sample_cell(const Hardware *hardware, int x, int y);
GBytes *mc6847_video_memory(const Hardware *hardware);
void mc6847_print_at(Hardware *hardware, int position);
int mc6847_colour_at(const Hardware *hardware, int x, int y);
