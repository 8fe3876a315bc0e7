// What the parts of the Color Computer share.
//
// BASIC keeps its settings in the first two pages of memory, and listings POKE them: the colours, the
// graphics screen's address, PLAY's tempo. So those bytes are the settings here too, and there is no other
// copy.
#pragma once

#include "grammars/families/coco/coco.h"
#include "interp/builtins/m68_rom.h"
#include "interp/builtins/mc6847_console.h"
#include "interp/families/coco/hardware.h"

// Addresses among the settings. A word is stored high byte first.
enum {
    STRING_SPACE_WORD = 33,
    MEMORY_LIMIT_WORD = 39,
    TOP_OF_RAM_WORD = 116,
    PENDING_KEY = 135,
    PITCH = 140,
    PRINTER_COLUMNS = 155,
    EXEC_WORD = 157,
    USR_TABLE_WORD = 176,
    FOREGROUND = 178,
    BACKGROUND = 179,
    PMODE = 182,
    GRAPHICS_END_WORD = 183,
    ROW_BYTES = 185,
    GRAPHICS_START_WORD = 186,
    FIRST_PAGE_HIGH = 188,
    COLOUR_SET = 193,
    LAST_X_WORD = 199,
    LAST_Y_WORD = 201,
    OCTAVE = 222, // from 0
    VOLUME_HIGH = 223,
    VOLUME_LOW = 224,
    NOTE_LENGTH = 225,
    TEMPO = 226,
    DOTS = 229,
    ANGLE = 232,
    SCALE = 233,
    INTERRUPT_JUMP = 268,
    CAPITALS_LOCK = 282,
    ROLLOVER_TABLE = 338,
    STICK_READINGS = 346,
    OUTPUT_HOOK = 359,
    SETTINGS_SIZE = 512,
};

enum {
    COCO_HERTZ = 894886,
    TOP_OF_RAM = 32766,
    STACK_MARGIN = 58,
    SECOND_SET = 8, // in COLOUR_SET, and in the video chip's port
    CLOCK_INTERRUPT = 0x894C,
    ILLEGAL_CALL_ROUTINE = 0xB44A,
    // Nothing is there on the original, so the stack of machine code is clear of all that a listing loads.
    SPARE_RAM = 0xF800,
    PORTS = 0xFF00,
    JUMP_OPCODE = 0x7E,
    RETURN_OPCODE = 0x39,
    SAM_VIDEO_BITS = 0x3FF, // three for the height of a row, and seven for the address in 512s
};

// It has no padding, and is compared as bytes.
typedef struct {
    guint16 timer_start; // the frame in which TIMER was 0
    guint16 frame_seen;  // when the port for the interrupt was last read
    guint16 sam;         // the address multiplexer's bits: the height of a row, and the address shown
    guint16 program_start;
    guint8 video_port, strobe, converter;
    bool has_dragon_keys; // which are wired to other rows
    guint8 settings[SETTINGS_SIZE];
} CocoState;

typedef struct {
    Mc6847Console console;
    CocoState state;
} Coco;

static inline Coco *coco_of(const Machine *machine) {
    return (Coco *)machine->hardware;
}

static inline guint8 *settings_of(const Machine *machine) {
    return coco_of(machine)->state.settings;
}

static inline guint16 setting_word(const Machine *machine, int address) {
    return settings_of(machine)[address] << 8 | settings_of(machine)[address + 1];
}

static inline void set_setting_word(Machine *machine, int address, guint16 word) {
    settings_of(machine)[address] = word >> 8;
    settings_of(machine)[address + 1] = word;
}

static inline void coco_spend(Machine *machine, gint64 cycles) {
    machine->clock += cycles * G_USEC_PER_SEC / COCO_HERTZ;
}

// hardware.c

// After a change to `video_port` or `sam`.
void coco_update_video(Coco *coco);
void coco_show_text(Coco *coco);

// memory.c

void coco_power_on(Coco *coco);
void coco_load(Machine *machine, const Program *program);
void coco_edit(Machine *machine, const Program *program);
void coco_clear(Machine *machine);
bool coco_peek(Machine *machine, int address, guint8 *byte);
bool coco_poke(Machine *machine, int address, guint8 byte);

// PCLEAR, once its checks have passed.
void coco_move_program(Machine *machine, guint16 start);
extern const Builtin coco_memory_builtins[];

// variables.c

Heap coco_heap(const Machine *machine);
VariableLayout coco_variable_layout(Machine *machine);
bool coco_peek_variables(Machine *machine, int address, guint8 *byte);
Routine coco_free_memory;

// keys.c

void coco_choose_keyboard(Coco *coco, const Program *program);
bool coco_peek_keys(Machine *machine, int address, guint8 *byte);
bool coco_poke_keys(Machine *machine, int address, guint8 byte);
void coco_read_sticks(Machine *machine);
const char *coco_key_text(const Hardware *hardware, Key key);
extern const Builtin coco_key_builtins[];

// graphics.c. A Point is in the pixels of the present PMODE, once it has been through coco_scale().

typedef struct {
    int x, y;
} Point;

// Where a pixel's bits are.
typedef struct {
    guint16 address;
    guint8 mask;
} Pixel;

static inline bool has_four_colours(const Machine *machine) {
    return settings_of(machine)[PMODE] & 1;
}

// Where LINE and DRAW last ended, before scaling.
static inline Point coco_last_point(const Machine *machine) {
    return (Point){MIN(setting_word(machine, LAST_X_WORD), MC6847_WIDTH - 1),
                   MIN(setting_word(machine, LAST_Y_WORD), MC6847_HEIGHT - 1)};
}

static inline void coco_set_last_point(Machine *machine, Point point) {
    set_setting_word(machine, LAST_X_WORD, point.x);
    set_setting_word(machine, LAST_Y_WORD, point.y);
}

// The point whose coordinates start at an argument, held to the screen.
Point coco_take_point(Call *call, guint position);
Point coco_scale(const Machine *machine, Point point);
Pixel coco_pixel(const Machine *machine, Point point);
guint8 coco_read(Machine *machine, guint16 address);
void coco_write(Machine *machine, guint16 address, guint8 byte);

// What is stored for one of BASIC's colours, 0 to 8.
guint8 coco_colour_code(const Machine *machine, int colour);

// A pattern is a byte with the colour in every pixel. That of an argument, or else of a setting.
guint8 coco_take_pattern(Call *call, guint position, int setting);

static inline guint8 coco_pattern(guint8 code) {
    return code * 0x55;
}

// Returns whether that changed it.
bool coco_plot(Machine *machine, Point point, guint8 pattern);
void coco_draw_line(Machine *machine, Point from, Point to, guint8 pattern);
void coco_clear_graphics(Machine *machine, guint8 pattern);
void coco_show_graphics(Machine *machine);
extern const Builtin coco_graphics_builtins[];

// shapes.c

extern const Builtin coco_shape_builtins[];

// macros.c

void coco_tone(Machine *machine, int duration);
extern const Builtin coco_macro_builtins[];

// files.c

char *coco_dos_name(Text spelling);
extern const Console coco_console;
extern const Builtin coco_file_builtins[];

// rom.c

extern const M68Basic coco_basic;
extern const Builtin coco_rom_builtins[];

// After a change to the jump that the interrupt takes.
void coco_plan_interrupt(Machine *machine);
