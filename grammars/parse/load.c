// From a file on disk to a Program.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "grammars/parse/parse.h"

// Reads one byte past the limit at most, so that an endless pipe or a huge file is refused quickly.
static char *read_file(const char *path, size_t *size, GError **error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    char *bytes = file ? g_malloc(LISTING_MAX_BYTES + 1) : NULL;
    if (file)
        *size = fread(bytes, 1, LISTING_MAX_BYTES + 1, file);
    if (!file || ferror(file)) {
        g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(errno), g_strerror(errno));
        g_clear_pointer(&bytes, g_free);
    }
    if (file && file != stdin)
        fclose(file);
    return bytes;
}

static Program *parse_bytes(const char *bytes, size_t size, const Dialect *dialect, GError **error) {
    g_autoptr(Listing) listing = listing_from_bytes(bytes, size, error);
    return listing ? program_parse(listing, dialect) : NULL;
}

static GString *to_machine_bytes(const char *utf8, size_t size, const Dialect *dialect, GError **error) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    guint row = 1;
    for (const char *at = utf8; at < utf8 + size; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        guint8 byte = 0;
        if (charset_from_unicode(dialect->charset, character, &byte)) {
            g_string_append_c(bytes, byte);
        } else if (character != 0xFEFF) {
            g_autofree char *name = character_describe(character);
            g_set_error(error, LISTING_ERROR, LISTING_ERROR_ENCODING, "row %u has %s, which %s lacks", row,
                        name, dialect->machine);
            return NULL;
        }
        row += character == '\n';
    }
    return g_steal_pointer(&bytes);
}

static Program *parse_encoded(const char *bytes, size_t size, LoadOptions options, GError **error) {
    gsize utf8_size = 0;
    g_autofree char *utf8 =
        g_convert(bytes, (gssize)size, "UTF-8", options.encoding, NULL, &utf8_size, error);
    if (!utf8) {
        g_prefix_error(error, "can't be read as %s: ", options.encoding);
        return NULL;
    }
    // The dialect decides the character set, and its keywords are the same in all of them.
    g_autoptr(Program) draft = parse_bytes(utf8, utf8_size, options.dialect, error);
    g_autoptr(GString) text = draft ? to_machine_bytes(utf8, utf8_size, draft->dialect, error) : NULL;
    Program *program = text ? parse_bytes(text->str, text->len, draft->dialect, error) : NULL;
    if (program)
        program->dialect_reason = g_strdup(draft->dialect_reason);
    return program;
}

Program *program_load(const char *path, LoadOptions options, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = read_file(path, &size, error);
    if (!bytes)
        return NULL;
    if (options.encoding && size <= LISTING_MAX_BYTES && listing_format_of(bytes, size) == FORMAT_TEXT)
        return parse_encoded(bytes, size, options, error);
    return parse_bytes(bytes, size, options.dialect, error);
}
