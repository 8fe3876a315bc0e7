#include "analyzer/collections/saved_text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LARGEST_MEBIBYTES = 64
};

G_DEFINE_QUARK(typein - collection - error, collection_error)

bool collection_refuse(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(COLLECTION_ERROR, COLLECTION_ERROR_INVALID, format, arguments));
    va_end(arguments);
    return false;
}

// These files come with downloaded folders, so one may be a link to a pipe or a device.
static bool is_readable(const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return collection_refuse(error, "%s", g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return collection_refuse(error, "it is not an ordinary file");
    if (status.st_size > LARGEST_MEBIBYTES << 20)
        return collection_refuse(error, "the file is over the limit of %d MiB", LARGEST_MEBIBYTES);
    return true;
}

static char *with_plain_line_ends(const char *text) {
    GString *plain = g_string_new(NULL);
    for (; *text; text++) {
        if (text[0] != '\r' || text[1] != '\n')
            g_string_append_c(plain, *text == '\r' ? '\n' : *text);
    }
    return g_string_free(plain, FALSE);
}

char *saved_text_read(const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!is_readable(path, error) || !g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    if (g_str_has_prefix(bytes, "\xff\xfe") || g_str_has_prefix(bytes, "\xfe\xff")) {
        g_autofree char *utf8 = g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
        if (utf8)
            return with_plain_line_ends(utf8);
    }
    if (strlen(bytes) < size) {
        collection_refuse(error, "the file is binary or UTF-16; save it as UTF-8");
        return NULL;
    }
    return with_plain_line_ends(bytes + (g_str_has_prefix(bytes, "\xef\xbb\xbf") ? 3 : 0));
}

bool saved_version_check(gint64 version, gint64 newest, GError **error) {
    if (version < 1)
        return collection_refuse(error, "its version is not a number from 1 up");
    if (version > newest)
        return collection_refuse(
            error, "it is in version %" G_GINT64_FORMAT " of the format, which needs a newer typein",
            version);
    return true;
}
