// The parts of the memory map. A part's functions return false for an address that is not its own. On a PC an
// address is 20 bits wide.
#pragma once

#include "interp/machine/state.h"

bool mc10_map_peek(Machine *machine, int address, guint8 *byte);
bool mc10_map_poke(Machine *machine, int address, guint8 byte);

// What RAM holds before anything is POKEd there.
guint8 mc10_map_initial(Machine *machine, int address);

// The first address after the program.
int mc10_map_free_address(Machine *machine);

bool pc_map_peek(Machine *machine, int address, guint8 *byte);
bool pc_map_poke(Machine *machine, int address, guint8 byte);
guint8 pc_map_initial(const Machine *machine, int address);

// A variable that has an address, or the characters of a string that has.
typedef struct {
    ValuePlace place;  // for a variable, a scalar or a whole array
    bool is_text;      // rather than a number or a string's descriptor
    bool is_alias;     // the text is whatever lies at `address`, and takes no room of its own
    int address, size; // the address is in BASIC's own segment
} Exposure;

bool exposure_peek(Machine *machine, int address, guint8 *byte);
bool exposure_poke(Machine *machine, int address, guint8 byte);

// Leaves out the variables.
guint8 memory_peek_hardware(Machine *machine, int address);

// The address that BASIC's own segment starts at.
static inline int memory_origin(const Machine *machine) {
    return console_pc(machine->console) ? BASIC_SEGMENT << 4 : 0;
}
