// A kind of file that holds a listing, and what the readers and writers of binary ones share. Text is the
// only format that every dialect has; each family defines its own.
#pragma once

#include "grammars/listing/listing.h"

// A new number in place of the one at `span` in a listing's text: a line's own, or one that refers to a line.
typedef struct {
    Span span;
    LineNumber number;
} NumberPatch;

struct Format {
    const char *name;        // on the command line
    const char *title;       // in a menu
    const char *description; // inside a sentence
    const char *evidence;    // why a file of it is for one of `dialects`
    const char *extension;   // that asks for it, in lower case; may be NULL
    bool shares_extension;   // with text, so that it asks only when the source is text for one of `dialects`
    const Dialect *const *dialects; // that could have saved it, oldest first and then NULL; NULL for any
    gsize largest_program;          // in stored bytes; 0 for no limit
    const char *too_large;
    bool is_for_later_dos; // which takes the dialect's `command_code` from the start of any PRINT

    bool (*recognise)(const guint8 *bytes, size_t size); // NULL with `wrap`
    // Fills in the text, and adds the lines in the order of the file.
    bool (*read)(Listing *listing, const guint8 *bytes, size_t size, GError **error);
    // The lines in order, and nothing else of the listing. It stores whatever it is given, so text that the
    // format can't hold, such as a graphics byte outside quotes, reads back as something else. Only some hold
    // `name`.
    GBytes *(*write)(const Listing *listing, const Dialect *dialect, const char *name);
    // The binary file that `listing` came from, with nothing changed but these numbers and the links, lengths
    // and checksums that depend on them. `patches` are NumberPatches, in the order of the text.
    // NULL if the lines would grow into machine code that follows them.
    GBytes *(*patch)(const Listing *listing, const GArray *patches);
    // For a disk or tape image: puts what `write` made into a new one, which is read back as a container.
    GBytes *(*wrap)(GBytes *file, const char *name, GError **error);
    // What the lines take in memory; NULL where ProgramImage lays them out.
    gsize (*stored_size)(const Listing *listing, const Dialect *dialect);
};

// What a family makes of a listing before it is parsed.
typedef struct {
    const Dialect *dialect; // NULL if nothing points to the family
    guint weight;           // as so many statements that fail in every other dialect
    char *reason;
    guint handicap; // so many statements count against it, for a guess that rests on no sign
} DialectGuess;

// For a guess: leaves in `code` the line in upper case, without blanks, remarks, DATA or the insides of
// strings.
void listing_squeeze_line(const Listing *listing, SourceLine line, GString *code);

bool format_suits_dialect(const Format *format, const Dialect *dialect);

// Appends the stored form of a reference to a line. `old` is the first byte of the one that it replaces.
typedef void ReferenceWriter(GByteArray *memory, const NumberPatch *patch, guint8 old);

// For the BASICs that store a reference as its digits.
ReferenceWriter write_reference_digits;

// For Format.patch: the same for the stored program inside the file.
GByteArray *listing_patch_memory(const Listing *listing, const GByteArray *memory, const GArray *patches,
                                 ReferenceWriter *write_reference);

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
