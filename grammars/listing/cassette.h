// The image of a tape, as Tandy's small computers recorded it. One with several files is a container of tapes
// with one.
#pragma once

#include "grammars/listing/format.h"

typedef enum {
    CASSETTE_BASIC = 0,
    CASSETTE_MACHINE_CODE = 2,
    CASSETTE_ARRAY = 4
} CassetteKind;

typedef struct {
    char name[9];
    CassetteKind kind;
    bool is_text;
    guint16 entry, address; // of machine code
} CassetteLabel;

bool cassette_recognise(const guint8 *bytes, size_t size);

// Of the first file. False if the tape does not start with one.
bool cassette_label(const guint8 *bytes, size_t size, CassetteLabel *label);

// The file's data. A file of another kind is LISTING_ERROR_NOT_A_PROGRAM.
GByteArray *cassette_read(const guint8 *bytes, size_t size, CassetteKind kind, GError **error);

GByteArray *cassette_write(const char *name, CassetteKind kind, const guint8 *data, size_t size);

// Format.write and Format.patch, for a program that ProgramImage lays out.
GBytes *cassette_write_program(const Listing *listing, const Dialect *dialect, const char *name);
GBytes *cassette_patch_program(const Listing *listing, const GArray *patches);
