// The places where a listing uses an address, and the address itself where the text fixes it. Listings name
// a chip once and count from there, as in V=53248:POKE V+21,1, so a variable with one assignment is followed.
#pragma once

#include "analyzer/flow/variables.h"

typedef enum {
    MEMORY_READ, // PEEK and WAIT
    MEMORY_WRITE,
    MEMORY_CALL,
} MemoryAccessKind;

typedef struct {
    StatementId statement;
    MemoryAccessKind use;
    const Expr *address;
    bool is_fixed;
    double value; // if it is fixed
    // The largest literal that the address is counted from, here or in an assignment; or NULL.
    const Expr *base;
    StatementId base_statement;
} MemoryAccess;

// An array of MemoryAccess, in the order of the text, without those that DEF SEG sends to another segment.
GArray *memory_accesses_of(const Variables *variables);

#define FOR_EACH_MEMORY_ACCESS(access, accesses)                                                             \
    for (const MemoryAccess *access = (const MemoryAccess *)(accesses)->data; /* NOLINT */                   \
         (access) < (const MemoryAccess *)(accesses)->data + (accesses)->len; (access)++)

// What the dialect knows to be at the address, or else at its base; or NULL.
const NamedAddress *memory_access_name(const Dialect *dialect, const MemoryAccess *access);

// A call of anything but one of the ROM's known routines.
bool calls_own_code(const Dialect *dialect, const MemoryAccess *access);
