// Text on a PC's screen, in any mode. Rows and columns count from 1, as in BASIC.
#pragma once

#include "interp/devices/pc/video.h"

// CHR$(7) shows nothing; pc_take_bells() tells the machine to BEEP.
void pc_write(PcVideo *video, const char *bytes, size_t length);
void pc_newline(PcVideo *video);

// How many bells were written since the last call.
int pc_take_bells(PcVideo *video);

typedef struct {
    OptionalInt row, column, cursor, start, stop;
} PcLocateArguments;

BasicError pc_locate(PcVideo *video, PcLocateArguments arguments);
int pc_csrlin(const PcVideo *video);
int pc_pos(const PcVideo *video);

// The function SCREEN(row, column, attribute).
BasicError pc_screen_at(const PcVideo *video, int row, int column, OptionalInt attribute, int *result);

// Does nothing in a text mode.
void pc_set_graphics_text_colour(PcVideo *video, int colour);

BasicError pc_cls(PcVideo *video, OptionalInt what);
BasicError pc_view_print(PcVideo *video, int top, int bottom);
void pc_view_print_reset(PcVideo *video);

enum {
    PC_FUNCTION_KEYS = 10,
    PC_KEY_TEXT_LIMIT = 15,
};

// KEY ON and KEY OFF.
BasicError pc_key_line(PcVideo *video, bool shown);

// `KEY n, text`, for n from 1 to PC_FUNCTION_KEYS.
BasicError pc_key_define(PcVideo *video, int key, const char *bytes, size_t length);

// What the key types; "" if there is no such key.
const char *pc_key_text(const PcVideo *video, int key);
void pc_key_list(PcVideo *video);
