// The inside of a TRS-80, for the family's own files.
//
// The screen is driven as the ROM drives it, from the same few variables, which PEEK and POKE reach at their
// own addresses. The rest of the ROM's work area is plain RAM.
#pragma once

#include "grammars/families/trs80/trs80.h"
#include "interp/builtins/call.h"
#include "interp/builtins/files/files.h"
#include "interp/builtins/routines.h"
#include "interp/families/trs80/hardware.h"

enum {
    COLUMNS = 64,
    ROWS = 16,
    CELLS = COLUMNS * ROWS,
    BLOCK_PIXELS = 4, // a block is a square of this many, in the picture
    WIDE_MODE = 8,    // in `mode` and `port`
    CASSETTE_PORT = 255,
    USR_COUNT = 10,
    TAPE_CHANNEL = CHANNEL_LIMIT, // stands for the cassette
    SCREEN_DRIVER = 0x0458,
    PRINTER_DRIVER = 0x058D,
    ILLEGAL_CALL_ROUTINE = 0x1E4A, // where USR points until it is set
};

enum {
    CODE_RUB_OUT = 8,
    CODE_NEWLINE = 13,
    CODE_CURSOR_ON = 14,
    CODE_CURSOR_OFF = 15,
    CODE_WIDE = 23,
    CODE_LEFT = 24,
    CODE_RIGHT = 25,
    CODE_DOWN = 26,
    CODE_UP = 27,
    CODE_HOME = 28,
    CODE_ROW_START = 29,
    CODE_ERASE_ROW = 30,
    CODE_ERASE_SCREEN = 31,
    FIRST_BLOCK = 128,
    FIRST_SPACES = 192,
};

// It has no padding, and is compared as bytes.
typedef struct {
    guint8 cells[CELLS];
    guint16 cursor;         // an address, which a POKE can point outside the screen
    guint16 string_floor;   // the address under string space, where the stack starts
    guint16 usr[USR_COUNT]; // by DEFUSR; 0 until then
    guint8 under_cursor;    // 0 while the cursor is off
    guint8 column;          // as BASIC counts it
    guint8 mode;            // the ROM's copy of `port`, by which it prints
    guint8 port;            // by which the screen is shown
    guint8 printed_lines;
    guint8 sent; // of the text that LPRINT is giving to a program's own driver
} Devices;

typedef struct {
    Hardware hardware;
    Devices devices;
} Trs80;

static inline Devices *devices_of(const Machine *machine) {
    return &((Trs80 *)machine->hardware)->devices;
}

static inline const Devices *devices_in(const Hardware *hardware) {
    return &((const Trs80 *)hardware)->devices;
}

static inline bool has_disk(const Machine *machine) {
    return !machine->dialect->stub_keywords;
}

// video.c
void trs80_store_cell(Devices *devices, int cell, guint8 byte);
void trs80_move_cursor(Hardware *hardware, guint16 address);
void trs80_display(Hardware *hardware, guint8 code); // the driver, which leaves `column` as it is
void trs80_write(Hardware *hardware, Text text);
void trs80_set_block(Devices *devices, int x, int y, bool is_on);
bool trs80_block_is_on(const Devices *devices, int x, int y);
void trs80_cells(const Hardware *hardware, Cell *cells);
void trs80_render(const Hardware *hardware, Framebuffer *frame);

// memory.c
bool trs80_peek(Machine *machine, int address, guint8 *byte);
bool trs80_poke(Machine *machine, int address, guint8 byte);
guint8 trs80_initial_byte(Machine *machine, int address);
guint16 trs80_peek_word(Machine *machine, guint16 address);
void trs80_load(Machine *machine, const Program *program);
Heap trs80_heap(const Machine *machine);
VariableLayout trs80_variable_layout(Machine *machine);
guint8 trs80_read_port(Machine *machine, guint16 port);
void trs80_write_port(Machine *machine, guint16 port, guint8 byte);

// console.c
extern const Console trs80_console;

// builtins.c and files.c
extern const Builtin trs80_builtins[], trs80_file_builtins[];
void trs80_reseed(Machine *machine);
char *trs80_dos_name(Text spelling);
Routine trs80_select_file;

// rom.c
const ProcessorClass *trs80_processor(const Hardware *hardware);
// A program may point the printer's driver at code of its own, which LPRINT then calls for each character.
// Some do so only to call that code. The routine that prints is run again for each slice.
bool trs80_has_own_printer_driver(Machine *machine);
BasicError trs80_call_printer_driver(Call *call, Text text);
Routine trs80_call_usr, trs80_define_usr;
