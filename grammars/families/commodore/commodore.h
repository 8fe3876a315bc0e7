// Commodore BASIC: version 2 on the C64 and the unexpanded VIC-20, and version 4 on a PET with 32 KB.
#pragma once

#include "grammars/dialect/lexicon.h"
#include "grammars/listing/checksums.h"
#include "grammars/listing/format.h"

extern const Dialect dialect_c64, dialect_vic20, dialect_pet;
extern const NamedAddress c64_addresses[], vic20_addresses[], pet_addresses[];
extern const MemoryRegion c64_regions[], vic20_regions[], pet_regions[];
extern const Format format_prg;

// Whether a listing shows signs of one of these machines.
DialectGuess commodore_guess(const Listing *listing);

// The listing as it lies in memory from `start`, without the load address: a .prg's own bytes, with whatever
// follows its last line, or else its text tokenised.
GBytes *commodore_stored_program(const Listing *listing, const Dialect *dialect, guint16 start);

// 0 unless the listing came from a .prg.
guint16 prg_load_address(const Listing *listing);

extern const Manual commodore_manual;
extern const Proofreader commodore_proofreaders[];
