// Applesoft, on an Apple II Plus with 48 KB and DOS 3.3.
#pragma once

#include "grammars/dialect/lexicon.h"
#include "grammars/listing/checksums.h"
#include "grammars/listing/container.h"
#include "grammars/listing/format.h"

extern const Dialect dialect_applesoft;
extern const NamedAddress apple_addresses[];
extern const MemoryRegion apple_regions[];
extern const Manual apple_manual;
extern const Proofreader apple_proofreaders[];

// A tokenised program as DOS 3.3 stores it, with its length first; as ProDOS does, without; and on a new
// disk.
extern const Format format_dos33, format_prodos, format_apple_disk;

// A binary file starts with its address and length, as DOS 3.3 stores it, even from a ProDOS disk. Text is
// changed to plain ASCII, with its CR line ends.
extern const ContainerFormat container_dos33, container_prodos;

// Whether a listing shows signs of this machine.
DialectGuess apple_guess(const Listing *listing);

// The listing as it lies in memory from `start`: a tokenised file's own bytes, with whatever follows its last
// line, or else its text tokenised.
GBytes *apple_stored_program(const Listing *listing, guint16 start);

// A DOS 3.3 disk that holds one program, which starts with its length.
GBytes *apple_disk_write(GBytes *program, const char *name, GError **error);
