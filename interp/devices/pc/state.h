// What a PcVideo holds, for the files that implement it and those that render it.
//
// The parts that hold only ints have no padding, so that they compare as bytes and a new field can't be
// forgotten by pc_video_equal().
#pragma once

#include "interp/devices/pc/graphics.h"
#include "interp/devices/pc/page.h"
#include "interp/devices/pc/text.h"
#include "interp/devices/transcript.h"

typedef struct {
    int x, y;
} Pixel;

// Includes its edges.
typedef struct {
    int left, top, right, bottom;
} Rectangle;

typedef struct {
    int burst;
    int active_page, visible_page;
    int reserved_bytes; // the memory that the pages must fit in
    guint8 palette[16]; // a hue for each colour
    gboolean blink;     // else an attribute's top bit brightens the background
    int sequencer_index, graphics_index, write_planes, read_plane;
} PcRegisters;

typedef struct {
    int row, column; // from 1; the column is one past the width while a full line waits to wrap
    int top, bottom; // the rows that scroll
    gboolean has_window, cursor_shown, key_line_shown;
    int attribute; // in a graphics mode, the foreground colour
    char keys[PC_FUNCTION_KEYS][PC_KEY_TEXT_LIMIT + 1];
} PcTextState;

typedef struct {
    Rectangle viewport;
    gboolean has_viewport;
    Pixel origin;          // what VIEW adds to a physical coordinate
    Pixel last;            // physical
    int pen, scale, angle; // DRAW's colour, quarters and degrees
} PcDrawingState;

// One axis of WINDOW.
typedef struct {
    double zero, far; // the world coordinates of the viewport's first and last pixel
    double last;      // of the last point; DRAW does not move it
} PcWorldAxis;

struct PcVideo {
    PcAdapter adapter;
    const PcMode *mode;
    PcPage *pages[PC_MAX_PAGES];
    PcRegisters registers;
    PcTextState text;
    PcDrawingState drawing;
    bool has_world;
    PcWorldAxis world_x, world_y;

    // Output, which the machine takes.
    Transcript transcript;
    int bells;
    guint64 pixel_count;

    guint64 scroll_count; // of the visible page
};

static inline guint8 *pc_active_bytes(PcVideo *video) {
    return pc_page_write(&video->pages[video->registers.active_page], video->mode);
}

static inline const PcPage *pc_active_page(const PcVideo *video) {
    return video->pages[video->registers.active_page];
}

static inline const PcPage *pc_visible_page(const PcVideo *video) {
    return video->pages[video->registers.visible_page];
}

int pc_page_count(const PcVideo *video, const PcMode *mode);

// Each puts its own part as it is after a change of mode.
void pc_colours_enter_mode(PcVideo *video);
void pc_text_enter_mode(PcVideo *video);
void pc_graphics_enter_mode(PcVideo *video);

// What a colour looks like, as 0xRRGGBB.
guint32 pc_colour_rgb(const PcVideo *video, int colour);

// The CGA's colour select register, which is also what COLOR sets in SCREEN 1.
void pc_select_cga_colours(PcVideo *video, guint8 bits);

void pc_keys_init(PcVideo *video);
void pc_key_line_draw(PcVideo *video);

GBytes *pc_visible_memory(const PcVideo *video);
