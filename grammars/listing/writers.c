#include "grammars/listing/writers.h"

#include "grammars/listing/cassette.h"
#include "grammars/listing/image.h"
#include "grammars/listing/tokenised.h"

const char *listing_format_name(ListingFormat format) {
    static const char *const names[] = {"text", "tokenised", "protected", "cassette"};
    return names[format];
}

bool format_suits_dialect(ListingFormat format, const Dialect *dialect) {
    if (format == FORMAT_CASSETTE)
        return dialect->hardware == HARDWARE_MC10;
    return format == FORMAT_TEXT || dialect->numbers == NUMBERS_PC;
}

// GW-BASIC loads only CR LF, and takes LF CR for a line feed inside a line.
static GBytes *write_text(const Program *program) {
    GString *text = g_string_new(NULL);
    for (const Line *line = program->lines; line < program->lines + program->line_count; line++) {
        for (const char *at = program->text + line->span.start; at < program->text + line->span.end; at++) {
            g_string_append_c(text, *at);
            if (at[0] == '\n' && at[1] != '\r')
                g_string_append_c(text, '\r');
        }
        g_string_append(text, "\r\n");
    }
    return g_string_free_to_bytes(text);
}

static GBytes *write_cassette(const Program *program, const char *name) {
    g_autoptr(GString) label = g_string_new(NULL);
    for (; *name; name++) {
        if (g_ascii_isprint(*name) && *name != '"')
            g_string_append_c(label, g_ascii_toupper(*name));
    }
    ProgramImage *image = program_image_new(program, MC10_PROGRAM_START);
    GByteArray *tape = cassette_write(label->str, CASSETTE_BASIC, image->bytes->data, image->bytes->len);
    program_image_unref(image);
    return g_byte_array_free_to_bytes(tape);
}

GBytes *program_write(const Program *program, ListingFormat format, const char *name) {
    if (format == FORMAT_TEXT)
        return write_text(program);
    if (format == FORMAT_CASSETTE)
        return write_cassette(program, name);
    GByteArray *file = tokenised_write(program);
    if (format == FORMAT_PROTECTED)
        tokenised_protect(file->data, file->len);
    return g_byte_array_free_to_bytes(g_byte_array_append(file, (const guint8 *)"\x1a", 1));
}

gsize program_stored_size(const Program *program) {
    if (format_suits_dialect(FORMAT_TOKENISED, program->dialect)) {
        g_autoptr(GByteArray) file = tokenised_write(program);
        return file->len - 1;
    }
    ProgramImage *image = program_image_new(program, 0);
    gsize size = image->bytes->len;
    program_image_unref(image);
    return size;
}
