// Character cells on a page: bytes in a text mode, pixels in a graphics mode. Rows and columns count from 1.
#pragma once

#include "interp/devices/pc/state.h"

typedef struct {
    guint8 byte;
    guint8 attribute; // in a graphics mode, the colour of its ink
} PcCharacter;

// These three work on the active page. What they clear takes the current attribute.
void pc_put_character(PcVideo *video, int row, int column, PcCharacter character);
void pc_clear_rows(PcVideo *video, int top, int bottom);
void pc_scroll_rows(PcVideo *video, int top, int bottom);

// As the BIOS does, this recognises a glyph among pixels. Anything else there is a space.
PcCharacter pc_get_character(const PcPage *page, const PcMode *mode, int row, int column);

// The whole page, row after row.
void pc_get_characters(const PcPage *page, const PcMode *mode, PcCharacter characters[PC_MAX_CELLS]);
