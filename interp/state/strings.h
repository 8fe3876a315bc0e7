// String space, for a dialect that has `limits_strings`.
//
// Our strings own their bytes, so this only counts what the original would have put there. A string whose
// `home` is set lies elsewhere, as a literal or a DATA item lies in the program, and takes no room. As on the
// machine, garbage is counted until room runs out, and only then is every string looked at.
#pragma once

#include "interp/state/state.h"

// What the variables' strings take, without garbage.
guint strings_collect(Machine *machine);

// Takes room for a new string, while temporaries of `held` bytes are in use. False if there is none.
bool strings_reserve(Machine *machine, guint length, guint held);

// Of a string variable or cell.
guint16 strings_home(const Machine *machine, ValuePlace place);
void strings_set_home(Machine *machine, ValuePlace place, guint16 home);

// A byte of the program has been POKEd, which changes the strings that lie over it.
void strings_note_poke(Machine *machine, guint16 address, guint8 byte);
