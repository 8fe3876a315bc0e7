// A program as an 8-bit Microsoft BASIC stores it, which gives its lines and DATA items their true addresses.
// Immutable and counted by reference.
#pragma once

#include "grammars/listing/listing.h"

typedef struct {
    int start;
    GByteArray *bytes; // for each line a link, its number, its tokens and a zero; then a zero link
    int *addresses;    // by offset in the program's text, for those inside a line and at its end
} ProgramImage;

ProgramImage *program_image_new(const Listing *listing, const Dialect *dialect, int start);
ProgramImage *program_image_ref(ProgramImage *image);
void program_image_unref(ProgramImage *image);

// The stored form of part of a line, from the start of a statement.
GByteArray *crunch_statements(const Dialect *dialect, TextStyle style, Text text);

// The dialect's own code for a token of a machine that numbers the same words differently.
typedef guint16 TokenTranslator(guint16 code);

// For Format.read: lists the lines that `memory` holds. `translate` may be NULL.
bool program_image_list(Listing *listing, const Dialect *dialect, const GByteArray *memory,
                        TokenTranslator *translate, GError **error);
