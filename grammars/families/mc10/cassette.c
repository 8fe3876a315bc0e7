// The .C10 format: a tape whose file is the program as it was in memory.
#include "grammars/listing/cassette.h"
#include "grammars/families/mc10/mc10.h"
#include "grammars/listing/image.h"

static bool read_cassette(Listing *listing, const guint8 *bytes, size_t size, GError **error) {
    g_autoptr(GByteArray) memory = cassette_read(bytes, size, CASSETTE_BASIC, error);
    return memory && program_image_list(listing, &dialect_mc10, memory, NULL, error);
}

static GBytes *write_cassette(const Listing *listing, const Dialect *dialect, const char *name) {
    g_autoptr(GString) label = g_string_new(NULL);
    for (; *name; name++) {
        if (g_ascii_isprint(*name) && *name != '"')
            g_string_append_c(label, g_ascii_toupper(*name));
    }
    ProgramImage *image = program_image_new(listing, dialect, MC10_PROGRAM_START);
    GByteArray *tape = cassette_write(label->str, CASSETTE_BASIC, image->bytes->data, image->bytes->len);
    program_image_unref(image);
    return g_byte_array_free_to_bytes(tape);
}

static GBytes *patch_cassette(const Listing *listing, const GArray *patches) {
    g_autoptr(GByteArray) memory = cassette_read(g_bytes_get_data(listing->file, NULL),
                                                 g_bytes_get_size(listing->file), CASSETTE_BASIC, NULL);
    g_autoptr(GByteArray) patched = listing_patch_memory(listing, memory, patches, write_reference_digits);
    return g_byte_array_free_to_bytes(cassette_refill(listing->file, patched));
}

const Format format_cassette = {
    .name = "cassette",
    .title = "MC-10 cassette (.C10)",
    .description = "an MC-10 cassette",
    .evidence = "the file is an MC-10 cassette",
    .extension = ".c10",
    .dialects = (const Dialect *const[]){&dialect_mc10, NULL},
    .largest_program = G_MAXINT16,
    .too_large = "the program is over 32K, which no MC-10 could load",
    .recognise = cassette_recognise,
    .read = read_cassette,
    .write = write_cassette,
    .patch = patch_cassette,
};
