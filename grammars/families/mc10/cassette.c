// The .C10 format: a tape whose file is the program as it was in memory.
#include "grammars/listing/cassette.h"
#include "grammars/families/mc10/mc10.h"
#include "grammars/listing/image.h"

static bool read_cassette(Listing *listing, const guint8 *bytes, size_t size, GError **error) {
    g_autoptr(GByteArray) memory = cassette_read(bytes, size, CASSETTE_BASIC, error);
    return memory && program_image_list(listing, &dialect_mc10, memory, NULL, error);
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
    .write = cassette_write_program,
    .patch = cassette_patch_program,
};
