// How an 8-bit BASIC fills its memory: the program, then the scalars in the order of their first assignment,
// then the arrays, with the strings coming down from the top. For a dialect that has `limits_memory`.
//
// Our values are kept elsewhere, so this only counts. Strings are counted as if their garbage had just been
// collected, and one that is spelt in the program is taken to lie there. With `limits_strings` they have a
// space of their own, above the Heap's `top`.
#pragma once

#include "interp/state/machine.h"

enum {
    SCALAR_BYTES = 7 // two of them its name
};

// Addresses.
typedef struct {
    int arrays, arrays_end, strings;
} HeapUse;

HeapUse heap_measure(Machine *machine);
bool heap_overflows(Machine *machine);

// Of a scalar's value or an array's first cell; NO_ADDRESS until it is made.
int heap_address_of(Machine *machine, SlotId slot);

// The scalar whose name or value is at an address, and how far from its start; or NO_SLOT.
SlotId heap_scalar_at(Machine *machine, int address, int *offset);

// The rest is for a 6502 BASIC.

// What the scalars and arrays take at most, which is quick to find.
int heap_size_limit(const Machine *machine);

// False unless the address is in a scalar or an array.
bool heap_peek(Machine *machine, int address, guint8 *byte);

// Changes the number or the string's descriptor that lies there, if one does.
void heap_poke(Machine *machine, int address, guint8 byte);

// Empties the scalars and cells that start in the range.
void heap_erase(Machine *machine, AddressRange range);
