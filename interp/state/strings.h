// String space, for a dialect that has `limits_strings`.
//
// Our strings own their bytes, so this only counts what the original would have put there. A string whose
// `home` is set lies elsewhere, as a literal or a DATA item lies in the program, and takes no room. As on the
// machine, garbage is counted until room runs out, and only then is every string looked at. The strings are
// written into RAM only when a program asks for an address.
#pragma once

#include "interp/state/state.h"

// What the variables' strings take, without garbage.
guint strings_collect(Machine *machine);

// Takes room for a new string, while temporaries of `held` bytes are in use. False if there is none.
bool strings_reserve(Machine *machine, guint length, guint held);

// Of a string variable or cell.
guint16 strings_home(const Machine *machine, ValuePlace place);
void strings_set_home(Machine *machine, ValuePlace place, guint16 home);

// The string has the room that was last reserved.
void strings_give_room(Machine *machine, ValuePlace place);

// Where a string's descriptor points.
guint16 strings_address(Machine *machine, ValuePlace place);

// If a POKE has given the string a home inside string space, it takes its room there, and this returns true.
bool strings_adopt(Machine *machine, ValuePlace place);

// A POKE into the program or string space changes the strings that lie over it.
void strings_note_poke(Machine *machine, guint16 address, guint8 byte);
