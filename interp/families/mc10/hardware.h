// The TRS-80 MC-10, with 20 KB.
#pragma once

#include "interp/builtins/mc6847_console.h"

enum {
    MC10_SCREEN_ADDRESS = 16384,
    MC10_VIDEO_SIZE = 4096,
    MC10_CURSOR_ADDRESS = 17024,
    MC10_CONTROL_ADDRESS = 49151,
};

extern const HardwareClass mc10_hardware;

// The memory map, as HardwareClass has it.
bool mc10_map_peek(Machine *machine, int address, guint8 *byte);
bool mc10_map_poke(Machine *machine, int address, guint8 byte);
guint8 mc10_map_initial(Machine *machine, int address);
VariableLayout mc10_variable_layout(Machine *machine);
