// What PEEK and POKE see. It is a map, not the machine's real storage: some addresses are devices or the
// interpreter's own state, variables get addresses when VARPTR asks for them, and the rest is plain RAM.
#pragma once

#include "grammars/listing/image.h"
#include "interp/state/machine.h"

enum {
    NO_ADDRESS = -1
};

typedef struct {

    GArray *mapped;          // of variables that have an address
    guint alias_count;       // of strings that a POKE has pointed somewhere else
    int origin;              // that addresses count from, which DEF SEG moves
    int data_address;        // as last POKEd, until READ or RESTORE moves the pointer; else NO_ADDRESS
    guint string_bytes;      // taken from string space, garbage and all; it is no part of the state
    bool has_strings_in_ram; // as they now are
    ProgramImage *image;     // made on first use
} Memory;

Memory memory_new(int origin);
Memory memory_copy(const Memory *memory);
void memory_free(Memory *memory);
bool memory_equal(const Machine *left, const Machine *right);

// The program as it lies in memory, from the dialect's `program_start`.
const ProgramImage *memory_image(Machine *machine);

// The DATA pointer, which is just after the item that was last read. Setting it moves READ.
int memory_data_address(Machine *machine);
void memory_set_data_address(Machine *machine, int address);

guint8 memory_peek(Machine *machine, guint16 address);

// What PEEK would give, with no effect on the machine: no key is taken, and no register is cleared.
guint8 memory_inspect(Machine *machine, guint16 address);
void memory_poke(Machine *machine, guint16 address, guint8 byte);

// Under any device or variable, and unseen by an observer.
void memory_poke_ram(Machine *machine, int address, guint8 byte);

// VARPTR; NO_ADDRESS if there is no room or, where the dialect has `limits_memory`, no such variable yet.
int memory_address_of(Machine *machine, ValuePlace place);

// The variable or cell that starts at an address which VARPTR gave.
bool memory_place_at(const Machine *machine, guint16 address, ValuePlace *place);

// Keeps a string that points somewhere else in step with what is there.
void memory_note_access(Machine *machine, ValuePlace place, AccessKind access);

// After CLEAR, and after ERASE of one array.
void memory_forget_variables(Memory *memory);
void memory_forget_array(Memory *memory, SlotId slot);
