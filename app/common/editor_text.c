#include "app/common/editor_text.h"

#include <string.h>

#include "grammars/listing/listing.h"

static bool is_layout(char byte) {
    return byte == '\n' || byte == '\r' || byte == '\t';
}

char *editor_text_from_bytes(const Dialect *dialect, const char *bytes, size_t length) {
    GString *text = g_string_sized_new(length);
    for (size_t i = 0; i < length; i++) {
        guint8 byte = bytes[i];
        g_string_append_unichar(text,
                                is_layout(bytes[i]) ? byte : charset_to_unicode(dialect->charset, byte));
    }
    return g_string_free(text, FALSE);
}

GString *editor_text_to_bytes(const Dialect *dialect, const char *text, size_t length, GError **error) {
    g_autoptr(GString) bytes = g_string_sized_new(length);
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        guint8 byte = 0;
        if (!charset_from_unicode(dialect->charset, character, &byte)) {
            g_autofree char *name = character_describe(character);
            g_set_error(error, LISTING_ERROR, LISTING_ERROR_ENCODING, "The text has %s, which %s lacks", name,
                        dialect->machine);
            return NULL;
        }
        g_string_append_c(bytes, byte);
    }
    return g_steal_pointer(&bytes);
}

const char *line_end_of(const GString *bytes) {
    for (size_t i = 0; i < bytes->len && bytes->str[i] != '\n'; i++) {
        if (bytes->str[i] == '\r')
            return bytes->str[i + 1] == '\n' ? "\r\n" : "\r";
    }
    return "\n";
}

void line_ends_replace(GString *bytes, const char *line_end) {
    g_autoptr(GString) original = g_string_new_len(bytes->str, (gssize)bytes->len);
    g_string_truncate(bytes, 0);
    for (size_t i = 0; i < original->len; i++) {
        char byte = original->str[i];
        if (byte == '\r' && original->str[i + 1] == '\n')
            continue;
        if (byte == '\r' || byte == '\n')
            g_string_append(bytes, line_end);
        else
            g_string_append_c(bytes, byte);
    }
}
