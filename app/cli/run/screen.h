// A machine's screen on the terminal, in its colours: printed among other lines, or live with the keyboard.
#pragma once

#include "app/common/live_run.h"

// As ordinary lines, down to the last that is not blank, so that the end of a run stays in the scrollback.
void screen_print(const CellGrid *grid);

// The same, with the columns and rows numbered from 0. A numbered column is `stretch` of the grid's.
void screen_print_ruled(const CellGrid *grid, int stretch, bool is_coloured);

// As hardware_cells(), but a graphics mode comes as up to 80 columns of blocks, with its text among them.
// `stretch`, which may be NULL, gets the number of those columns in one of the machine's.
CellGrid *sketch_by_cells(const Hardware *hardware, int *stretch);

// Takes the hardware's cells, and gives them back, or for a graphics mode the largest sketch that fits the
// terminal.
CellGrid *sketch_to_fit(const Hardware *hardware, CellGrid *cells);

// It holds the whole terminal from its first frame until it is hidden. All zeros is a hidden one.
typedef struct {
    GPtrArray *rows; // the codes last sent for each, so that only those that change are sent again
    int first_row;   // of the machine's, where the terminal has too few for them all
    TypedInput typed;
    gint64 release_time; // of the key that is held
} LiveScreen;

void live_screen_draw(LiveScreen *screen, const CellGrid *grid);
void live_screen_hide(LiveScreen *screen);

// Waits up to `microseconds` for keys, and adds them to the keyboard. False once the terminal has gone.
bool live_screen_read(LiveScreen *screen, const Dialect *dialect, gint64 microseconds);

// The key to press in this frame, or KEY_NONE: one a frame, so that a program can see each of a burst. A
// terminal never says that a key is let go, so `*is_released` is set once none has come for a moment.
Key live_screen_next_key(LiveScreen *screen, bool *is_released);
