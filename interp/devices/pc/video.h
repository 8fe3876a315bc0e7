// A PC's video adapter as GW-BASIC drives it: modes, pages, colours and memory.
//
// text.h writes on it and graphics.h draws on it. Each function is the statement of its name, checks its own
// arguments. Pages are allocated when first written and are shared
// between copies until one of them writes.
#pragma once

#include "grammars/dialect/errors.h"
#include "interp/devices/optional.h"
#include "interp/devices/pc/modes.h"

typedef struct PcVideo PcVideo;

// Starts in SCREEN 0 with the key line off.
PcVideo *pc_video_new(PcAdapter adapter);
PcVideo *pc_video_copy(const PcVideo *video);
void pc_video_free(PcVideo *video);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PcVideo, pc_video_free)
bool pc_video_equal(const PcVideo *left, const PcVideo *right);

const PcMode *pc_video_mode(const PcVideo *video);

typedef struct {
    OptionalInt mode, burst, active_page, visible_page;
    OptionalInt erase; // the PCjr's
} PcScreenArguments;

BasicError pc_screen(PcVideo *video, PcScreenArguments arguments);
BasicError pc_width(PcVideo *video, int columns);
BasicError pc_pcopy(PcVideo *video, int from, int to);

// The PCjr's `CLEAR ,,,bytes`.
BasicError pc_reserve_memory(PcVideo *video, int bytes);

// The mode's PcColorForm says what the three mean.
BasicError pc_color(PcVideo *video, OptionalInt first, OptionalInt second, OptionalInt third);

// A hue of -1 leaves its entry alone. pc_palette_reset is PALETTE with no arguments.
BasicError pc_palette(PcVideo *video, int colour, int hue);
void pc_palette_reset(PcVideo *video);

// `hues` runs from the named element to the end of the array.
BasicError pc_palette_using(PcVideo *video, const gint16 *hues, size_t count);

// `address` is segment * 16 + offset. False for one that is not the adapter's: A0000 to BFFFF and, for PEEK,
// the BIOS's bytes for mode, width, cursor and page.
bool pc_peek(const PcVideo *video, int address, guint8 *byte);
bool pc_poke(PcVideo *video, int address, guint8 byte);

// OUT to the colour, blink and plane registers. False for any other port.
bool pc_out(PcVideo *video, int port, guint8 byte);
