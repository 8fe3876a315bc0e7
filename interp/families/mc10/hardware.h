// The TRS-80 MC-10, with 20 KB. A word is stored high byte first.
#pragma once

#include "interp/builtins/m68_rom.h"
#include "interp/builtins/mc6847_console.h"

enum {
    MC10_SCREEN_ADDRESS = 16384,
    MC10_VIDEO_SIZE = 4096,
    MC10_CURSOR_ADDRESS = 17024,
    MC10_CONTROL_ADDRESS = 49151,
    MC10_USR_JUMP = 16917,
    MC10_EXEC_POINTER = 16927, // the address that a bare EXEC calls
    MC10_ROM_START = 0xC000,   // it appears twice
    MC10_STATEMENT_LOOP = 0xE519,
    MC10_HERTZ = 895000,
};

// The 6803's own timer, which counts cycles. Each of its flags is set from the cycle at which it is due. It
// has no padding, and is compared as bytes.
typedef struct {
    gint64 match_due, overflow_due;
    guint16 match;
    guint8 control;
    guint8 seen; // the flags that were set when the control register was last read
    guint32 unused;
} Mc10Timer;

typedef struct {
    Mc6847Console console;
    Mc10Timer timer;
    guint8 strobe; // the keyboard's columns that machine code has selected, as 0 bits
    bool speaker_is_high;
} Mc10;

extern const HardwareClass mc10_hardware;

static inline Mc10 *mc10_of(const Machine *machine) {
    return (Mc10 *)machine->hardware;
}

void mc10_tone(Machine *machine, int pitch, int duration);

// memory.c: the memory map, as HardwareClass has it
bool mc10_map_peek(Machine *machine, int address, guint8 *byte);
bool mc10_map_poke(Machine *machine, int address, guint8 byte);
guint8 mc10_map_initial(Machine *machine, int address);
VariableLayout mc10_variable_layout(Machine *machine);

// timer.c: these return false for an address that is not the timer's
bool mc10_timer_peek(Machine *machine, int address, guint8 *byte);
bool mc10_timer_poke(Machine *machine, int address, guint8 byte);
void mc10_timer_poll(Machine *machine);

// rom.c
extern const M68Basic mc10_basic;
extern const Builtin mc10_rom_builtins[];
