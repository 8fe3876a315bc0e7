// Numbers as they lie in memory: for MKS$, CVS and their kin, and for PEEK and POKE of a variable.
#pragma once

#include "grammars/number/number.h"

enum {
    NUMBER_MAX_BYTES = 8
};

// 2, 4 or 8; 5 on the MC-10.
size_t number_stored_size(NumberSystem system, ValueType type);

// Returns the number of bytes written.
size_t number_to_bytes(NumberSystem system, Number number, guint8 bytes[NUMBER_MAX_BYTES]);

// Reads number_stored_size() bytes.
Number number_from_bytes(NumberSystem system, ValueType type, const guint8 *bytes);
