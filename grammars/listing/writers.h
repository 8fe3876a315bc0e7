// From a program to a file in each format. A writer stores whatever it is given, so text that a format can't
// hold, such as a graphics byte outside quotes, reads back as something else.
#pragma once

#include "grammars/ast/program.h"

// "text", "tokenised", "protected" or "cassette".
const char *listing_format_name(ListingFormat format);

bool format_suits_dialect(ListingFormat format, const Dialect *dialect);

// The program's lines in order, and nothing else of its listing. Only a cassette holds the `name`.
GBytes *program_write(const Program *program, ListingFormat format, const char *name);

// The bytes that the program takes in its machine's memory.
gsize program_stored_size(const Program *program);

// A new number in place of the one at `span` in a listing's text: a line's own, or one that refers to a line.
typedef struct {
    Span span;
    LineNumber number;
} NumberPatch;

// The binary file that `listing` came from, with nothing changed but these numbers and the links, lengths
// and checksums that depend on them. `patches` are in the order of the text.
GBytes *listing_patch(const Listing *listing, const GArray *patches);
