// The SCREEN modes of each PC video adapter, as a table.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    PC_ADAPTER_EGA,
    PC_ADAPTER_PCJR,
} PcAdapter;

// How pixels lie in video memory.
typedef enum {
    PC_LAYOUT_TEXT,   // a character, then its attribute
    PC_LAYOUT_PACKED, // a pixel's bits side by side
    PC_LAYOUT_PLANAR, // a plane for each bit
    PC_LAYOUT_PAIRED, // eight low bits, then eight high bits
} PcLayout;

// What COLOR's arguments mean.
typedef enum {
    PC_COLOR_TEXT,       // foreground, background, border
    PC_COLOR_CGA,        // background, palette
    PC_COLOR_FOREGROUND, // foreground, background
    PC_COLOR_ILLEGAL,
} PcColorForm;

enum {
    PC_ROWS = 25,
    PC_MAX_CELLS = 80 * PC_ROWS,
    PC_MAX_PAGES = 8,
    PC_SPRITE_HEADER_BYTES = 4,
};

typedef struct {
    int number;  // as in SCREEN
    int columns; // of text
    int width, height;
    int bits; // a pixel; 4 in text modes, which have 16 colours too
    PcLayout layout;
    PcColorForm color_form;
    int hues;      // the colours that PALETTE chooses from: 16 or 64
    int page_size; // in bytes of address space
    int pages;     // at most; the PCjr has only those that CLEAR made room for
    int bios_number;
} PcMode;

// NULL if the adapter has no such mode. `columns` chooses between the two widths of SCREEN 0.
const PcMode *pc_mode_find(PcAdapter adapter, int number, int columns);

// Where WIDTH leads from `mode`; NULL if nowhere.
const PcMode *pc_mode_with_columns(PcAdapter adapter, const PcMode *mode, int columns);

// The size of the array that GET needs for a rectangle of so many pixels, header included. 0 in a text mode.
size_t pc_mode_sprite_bytes(const PcMode *mode, int width, int height);

static inline bool pc_mode_is_text(const PcMode *mode) {
    return mode->layout == PC_LAYOUT_TEXT;
}

static inline int pc_mode_colours(const PcMode *mode) {
    return 1 << mode->bits;
}

// In a GET array or a PAINT tile.
static inline int pc_mode_planes(const PcMode *mode) {
    return mode->layout == PC_LAYOUT_PACKED ? 1 : mode->bits;
}

static inline int pc_mode_cell_height(const PcMode *mode) {
    return mode->height / PC_ROWS;
}

// A pixel's width over its height, on a 4:3 display. It is also CIRCLE's default aspect.
static inline double pc_mode_pixel_aspect(const PcMode *mode) {
    return 4.0 * mode->height / (3.0 * mode->width);
}
