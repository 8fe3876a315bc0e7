// COMPUTE!'s and Nibble's proofreaders. Both saw a line as it was typed, where every code has its top bit
// set.
#include "grammars/families/apple/apple.h"

enum {
    TOP_BIT = 0x80,
    CRC_POLYNOMIAL = 0x1021,
};

static guint8 compute(const TypedLine *line) {
    g_autoptr(GString) codes = typed_line_codes(line);
    guint sum = 0;
    for (gsize i = codes->len; i-- > 0;) {
        if (codes->str[i] == ' ')
            continue;
        sum = (guint8)(sum << 1 | sum >> 7) + ((guint8)codes->str[i] | TOP_BIT);
        sum = (sum & 0xFF) + (sum >> 8);
    }
    return sum;
}

static guint16 shift_in(guint16 crc, Text codes) {
    for (size_t i = 0; i < codes.length; i++) {
        for (int bit = 7; bit >= 0; bit--)
            crc = (crc << 1 | (((guint8)codes.bytes[i] | TOP_BIT) >> bit & 1)) ^
                  (crc >> 15 ? CRC_POLYNOMIAL : 0);
    }
    return crc;
}

// It stops after REM.
static guint8 checkit(const TypedLine *line) {
    g_autoptr(GString) codes = typed_line_codes(line);
    guint16 crc = 0;
    guint32 last_three = 0;
    bool is_quoted = false;
    for (gsize i = 0; i < codes->len && last_three != ('R' << 16 | 'E' << 8 | 'M'); i++) {
        char code = codes->str[i];
        is_quoted ^= code == '"';
        if (code == ' ' && !is_quoted)
            continue;
        crc = shift_in(crc, code == '?' && !is_quoted ? text_of("PRINT") : (Text){&code, 1});
        last_three = is_quoted ? 0 : (last_three << 8 | (guint8)code) & 0xFFFFFF;
    }
    return crc - (crc >> 8);
}

#define HEXADECIMAL "0123456789ABCDEF"

const Proofreader apple_proofreaders[] = {
    {"compute-apple", "COMPUTE!'s Apple Automatic Proofreader", HEXADECIMAL, compute},
    {"checkit", "Nibble's Checkit", HEXADECIMAL, checkit},
    {0},
};
