// What the devices' tests share: short ways to drive a device and to read it back as text.
#pragma once

#include "grammars/families/families.h"
#include "interp/families/mc10/hardware.h"
#include "interp/families/pc/graphics.h"
#include "interp/families/pc/sound.h"
#include "interp/families/pc/state.h"
#include "interp/families/pc/video.h"
#include "interp/run/run.h"
#include "interp/state/hardware.h"

#define ADD_TEST(function) g_test_add_func("/" #function, function)

#define assert_ok(call) g_assert_cmpint((call), ==, ERR_NONE)
#define assert_illegal(call) g_assert_cmpint((call), ==, ERR_ILLEGAL_FUNCTION_CALL)

// Compares a string that the expression allocates.
#define assert_text(expression, wanted)                                                                      \
    do {                                                                                                     \
        g_autofree char *text_ = (expression);                                                               \
        g_assert_cmpstr(text_, ==, (wanted));                                                                \
    } while (0)

#define AT(x, y) ((PcPoint){(x), (y), false})
#define STEP(x, y) ((PcPoint){(x), (y), true})

void print(Hardware *hardware, const char *text);
void print_repeated(Hardware *hardware, char byte, int count);
char *take_transcript(Hardware *hardware);

// A row of the screen, counted from 1, in UTF-8 and without trailing blanks.
char *row_text(const Hardware *hardware, int row);

// A PC in SCREEN `mode`, on whichever adapter has it.
Hardware *hardware_in_mode(int mode);
BasicError set_mode(PcVideo *video, int mode);
BasicError locate(PcVideo *video, int row, int column);
void draw_box(PcVideo *video, PcPoint from, PcPoint to, int colour, PcLineShape shape);

int pixel(const PcVideo *video, double x, double y);
int peek(const PcVideo *video, int address);
void assert_last_point(const PcVideo *video, int x, int y);

// Rows of hex digits with a space after all but the last; colour 0 is a dot.
char *picture(const PcVideo *video, int left, int top, int width, int height);

// Its variables: N is 3, SIDE$ is "R2", TUNE$ is "CD", SELF$ runs itself, and FAN$ runs 160,000 empty
// strings. Any pointer is to N or to SIDE$, by its type.
extern const MacroHost test_variables;

Hardware *hardware_for(const char *dialect);

// NULL for hardware of another family.
PcVideo *as_pc(const Hardware *hardware);
Mc6847Console *as_mc10(const Hardware *hardware);
