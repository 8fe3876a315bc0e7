#include "app/lsp/guard.h"

#include <stdbool.h>
#include <string.h>

enum {
    DEEPEST_NESTING = 40
};

typedef struct {
    guint depth;
    bool in_string, escaped;
    guint32 last_bytes;
} Scan;

G_DECLARE_FINAL_TYPE(Guard, guard, LSP, GUARD, GObject)

struct _Guard {
    GObject parent;
    Scan scan;
};

static void converter_init(GConverterIface *converter);
G_DEFINE_FINAL_TYPE_WITH_CODE(Guard, guard, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_CONVERTER, converter_init))

static char screen_byte(Scan *scan, char byte) {
    scan->last_bytes = scan->last_bytes << 8 | (guint8)byte;
    if (scan->last_bytes == 0x0D0A0D0A) // the end of a header
        *scan = (Scan){0};
    else if (scan->escaped)
        scan->escaped = false;
    else if (byte == '"')
        scan->in_string = !scan->in_string;
    else if (scan->in_string)
        scan->escaped = byte == '\\';
    else if (byte == ']' || byte == '}')
        scan->depth -= scan->depth > 0;
    else if ((byte == '[' || byte == '{') && ++scan->depth > DEEPEST_NESTING)
        return '!';
    return byte;
}

typedef struct {
    const char *pattern; // what follows the backslash; a capital stands for a class of digits
    const char *instead; // NULL to keep it
} Escape;

static bool fits_pattern(char pattern, char byte) {
    int digit = g_ascii_xdigit_value(byte);
    switch (pattern) {
    case 'X': return digit >= 0;
    case 'S': return digit >= 8; // a surrogate, either high or low
    case 'H': return digit >= 8 && digit < 12;
    case 'L': return digit >= 12;
    case 'O': return digit >= 0 && digit < 8;
    default: return g_ascii_tolower(byte) == pattern;
    }
}

// The first that fits, as far as the text goes.
static const Escape *escape_at(const char *text, gsize size) {
    static const Escape escapes[] = {{"u0000", "u2400"}, {"udHXX\\udLXX"}, {"udSXX", "ufffd"}, {"O", "?"}};
    for (const Escape *escape = escapes; escape < escapes + G_N_ELEMENTS(escapes); escape++) {
        gsize at = 0;
        while (at < size && escape->pattern[at] && fits_pattern(escape->pattern[at], text[at]))
            at++;
        if (at == size || !escape->pattern[at])
            return escape;
    }
    return NULL;
}

// Stops short of an escape that is not all there yet. Returns how far it got.
static gsize screen(Scan *scan, const char *in, char *out, gsize size) {
    gsize at = 0;
    while (at < size) {
        const Escape *escape = scan->escaped ? escape_at(in + at, size - at) : NULL;
        const char *bytes = escape && escape->instead ? escape->instead : in + at;
        gsize length = escape ? strlen(escape->pattern) : 1;
        if (length > size - at)
            break;
        for (gsize i = 0; i < length; i++)
            out[at++] = screen_byte(scan, bytes[i]);
    }
    return at;
}

static GConverterResult convert(GConverter *converter, const void *in, gsize in_size, void *out,
                                gsize out_size, GConverterFlags flags, gsize *read, gsize *written,
                                GError **error) {
    *read = *written = screen(&LSP_GUARD(converter)->scan, in, out, MIN(in_size, out_size));
    if (*read == in_size && flags & G_CONVERTER_INPUT_AT_END)
        return G_CONVERTER_FINISHED;
    if (*read > 0)
        return G_CONVERTER_CONVERTED;
    g_set_error_literal(error, G_IO_ERROR,
                        in_size <= out_size ? G_IO_ERROR_PARTIAL_INPUT : G_IO_ERROR_NO_SPACE,
                        "a message is cut short");
    return G_CONVERTER_ERROR;
}

static void reset(GConverter *converter) {
    LSP_GUARD(converter)->scan = (Scan){0};
}

static void converter_init(GConverterIface *converter) {
    converter->convert = convert;
    converter->reset = reset;
}

static void guard_class_init(G_GNUC_UNUSED GuardClass *class) {
}

static void guard_init(G_GNUC_UNUSED Guard *guard) {
}

GInputStream *guarded_stream_new(GInputStream *base) {
    g_autoptr(GConverter) guard = g_object_new(guard_get_type(), NULL);
    return g_converter_input_stream_new(base, guard);
}
