// The reader for each file format. Each fills in the text, and adds the lines in the order of the file.
#pragma once

#include "grammars/listing/listing.h"

void read_text(Listing *listing, const char *text, size_t size);
bool read_tokenised(Listing *listing, const guint8 *bytes, size_t size, GError **error);
bool read_protected(Listing *listing, const guint8 *bytes, size_t size, GError **error);
bool read_cassette(Listing *listing, const guint8 *bytes, size_t size, GError **error);

// For the binary formats: starts a row with a line's number, and ends it once its text has been appended.
SourceLine listing_begin_line(Listing *listing, LineNumber number);
void listing_end_line(Listing *listing, SourceLine line);

// Reads a binary file again. The result has its lines in the order of the file, and `origins`: for each place
// in the text, the offset in the stored program of the first token that is listed there or later.
Listing *listing_trace(const Listing *listing);

// What is appended next comes from `offset`.
static inline void listing_note_origin(Listing *listing, guint32 offset) {
    while (listing->origins && listing->origins->len <= listing->text->len)
        g_array_append_val(listing->origins, offset);
}

// Sets a LISTING_ERROR_DAMAGED and returns false.
bool listing_damaged(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The same, saying how far a file that is cut short had come.
bool listing_cut_short(const Listing *listing, GError **error);
