// The files of machines that typein lacks. Each is known by a fixed mark, or by a structure that is checked
// closely enough that no listing of ours has it by chance.
#include <string.h>

#include "grammars/families/foreign.h"

typedef struct {
    const guint8 *bytes;
    size_t size;
} File;

// Both read zero past the end.
static guint byte_at(File file, size_t at) {
    return at < file.size ? file.bytes[at] : 0;
}

static guint word_at(File file, size_t at) {
    return byte_at(file, at) | byte_at(file, at + 1) << 8;
}

static guint high_first_at(File file, size_t at) {
    return byte_at(file, at) << 8 | byte_at(file, at + 1);
}

// Disks round a file up to whole sectors.
static bool has_size(File file, size_t size) {
    return size > 8 && file.size >= size && file.size - size < 256;
}

// Microsoft's lines from `start`, each linked to the next as if the first lay at `address`.
static bool has_linked_lines(File file, size_t start, guint address) {
    size_t at = start;
    while (word_at(file, at)) {
        size_t next = start + word_at(file, at) - address;
        if (word_at(file, at) < address || next < at + 5 || next > at + 5 + G_MAXUINT8 || next > file.size ||
            byte_at(file, next - 1))
            return false;
        at = next;
    }
    return at > start;
}

// A header block: its length, a flag, a type, and a checksum at the end.
static bool is_spectrum_tape(File file) {
    guint sum = 0;
    for (size_t at = 2; at < 21; at++)
        sum ^= byte_at(file, at);
    return file.size > 21 && word_at(file, 0) == 19 && file.bytes[2] == 0 && file.bytes[3] < 4 && sum == 0;
}

// The registers end with the interrupt mode and the border's colour.
static bool is_spectrum_snapshot(File file) {
    return (file.size == 49179 || file.size == 131103) && file.bytes[25] <= 2 && file.bytes[26] <= 7 &&
           file.bytes[0] < 0xFE;
}

// Memory from 0x4009, where D_FILE points at the HALT that starts the display.
static bool is_zx81_program(File file) {
    guint display = word_at(file, 3);
    return byte_at(file, 0) == 0 && display >= 0x407D && word_at(file, 7) > display &&
           byte_at(file, display - 0x4009) == 0x76;
}

// Each line is CR, its number and its length.
static bool is_acorn_program(File file) {
    size_t at = 0;
    while (byte_at(file, at) == '\r' && byte_at(file, at + 1) < 0x80 && byte_at(file, at + 3) >= 4)
        at += byte_at(file, at + 3);
    return at > 0 && word_at(file, at) == 0xFF0D;
}

// On the Z80 and later, each line is its length, its number, and a CR at the end.
static bool is_later_bbc_program(File file) {
    size_t at = 0;
    while (byte_at(file, at) >= 4 && byte_at(file, at + byte_at(file, at) - 1) == '\r')
        at += byte_at(file, at);
    return at > 0 && byte_at(file, at) == 0 && word_at(file, at + 1) == 0xFFFF;
}

static bool is_msx_program(File file) {
    return byte_at(file, 0) == 0xFF && has_linked_lines(file, 1, 0x8001);
}

// Seven rising pointers, from zero, to the tables that follow them.
static bool is_atari_program(File file) {
    for (size_t at = 2; at < 12; at += 2) {
        if (word_at(file, at) > word_at(file, at + 2))
            return false;
    }
    return word_at(file, 0) == 0 && word_at(file, 2) >= 0x100 && word_at(file, 6) == word_at(file, 4) + 1 &&
           has_size(file, 14 + word_at(file, 12) - word_at(file, 2));
}

static bool is_atari_text(File file) {
    if (!g_ascii_isdigit(byte_at(file, 0)) || file.bytes[file.size - 1] != 0x9B)
        return false;
    guint ends = 0;
    for (size_t at = 0; at + 1 < file.size; at++) {
        if (file.bytes[at] == 0x9B && !g_ascii_isdigit(file.bytes[at + 1]))
            return false;
        ends += file.bytes[at] == 0x9B;
    }
    return ends >= 2;
}

// AMSDOS's header: a user number, a name, a type and a checksum.
static bool is_amstrad_program(File file) {
    guint sum = 0;
    for (size_t at = 0; at < 67; at++)
        sum += byte_at(file, at);
    return file.size > 128 && file.bytes[0] < 16 && file.bytes[18] <= 1 && sum && sum == word_at(file, 67);
}

// A check word, the two ends of the table of lines, and the top of memory.
static bool is_ti_program(File file) {
    guint check = high_first_at(file, 2) ^ high_first_at(file, 4);
    return check && (high_first_at(file, 0) == check || high_first_at(file, 0) == 0x10000 - check) &&
           (high_first_at(file, 2) - high_first_at(file, 4)) % 4 == 3 &&
           has_size(file, 9 + high_first_at(file, 6) - high_first_at(file, 4));
}

static bool is_oric_tape(File file) {
    size_t at = 0;
    while (byte_at(file, at) == 0x16)
        at++;
    return at >= 3 && byte_at(file, at) == 0x24;
}

// A header of 128 bytes: a type, a name that ends in CR, and the length.
// DOS 3.3 puts the length first. Each line starts with its own length, and ends in 1.
static bool is_integer_program(File file) {
    size_t at = 2, end = 2 + word_at(file, 0);
    while (at < end && byte_at(file, at) > 3 && byte_at(file, at + byte_at(file, at) - 1) == 1)
        at += byte_at(file, at);
    return at == end && has_size(file, end);
}

static bool is_sharp_tape(File file) {
    return (byte_at(file, 0) == 2 || byte_at(file, 0) == 5) && file.size == 128 + word_at(file, 18) &&
           memchr(file.bytes + 1, '\r', 17);
}

#define TOKENISED "a tokenised program"

static const struct {
    const char *dialect, *kind;
    const char *mark; // at the start, or else...
    bool (*recognise)(File file);
} kinds[] = {
    {"Spectrum", "a TAP tape", NULL, is_spectrum_tape},
    {"Spectrum", "a TZX tape (which the Amstrad CPC uses too)", "ZXTape!\x1a"},
    {"Spectrum", "a +3DOS file", "PLUS3DOS\x1a"},
    {"Spectrum", "an SZX snapshot", "ZXST\x01"},
    {"Spectrum", "an SNA snapshot", NULL, is_spectrum_snapshot},
    {"ZX81", "a P file", NULL, is_zx81_program},
    {"BBC", "a UEF tape", "UEF File!"},
    {"BBC", TOKENISED, NULL, is_acorn_program},
    {"BBC", TOKENISED, NULL, is_later_bbc_program},
    {"MSX", "a CAS tape", "\x1f\xa6\xde\xba\xcc\x13\x7d\x74"},
    {"MSX", TOKENISED, NULL, is_msx_program},
    {"Atari", "an ATR disk", "\x96\x02"},
    {"Atari", TOKENISED, NULL, is_atari_program},
    {"Atari", "a listing with ATASCII line ends", NULL, is_atari_text},
    {"Amstrad", "a CPC disk", "MV - CPC"},
    {"Amstrad", "a CPC disk", "EXTENDED CPC DSK"},
    {"Amstrad", "a CPC snapshot", "MV - SNA"},
    {"Amstrad", "an AMSDOS file", NULL, is_amstrad_program},
    {"TI", "a TIFILES file", "\x07TIFILES"},
    {"TI", TOKENISED, NULL, is_ti_program},
    {"Oric", "a TAP tape", NULL, is_oric_tape},
    {"Sharp", "an MZF tape", NULL, is_sharp_tape},
    {"Apple Integer", TOKENISED, NULL, is_integer_program},

};

bool foreign_check_file(const char *bytes, size_t size, GError **error) {
    File file = {(const guint8 *)bytes, size};
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
        const char *mark = kinds[i].mark;
        if (mark ? size < strlen(mark) || memcmp(bytes, mark, strlen(mark)) != 0 : !kinds[i].recognise(file))
            continue;
        g_set_error(error, FOREIGN_ERROR, (int)g_quark_from_static_string(kinds[i].dialect),
                    "the file is %s for %s BASIC, which typein lacks; --dialect can read a plain text copy "
                    "of the listing regardless",
                    kinds[i].kind, kinds[i].dialect);
        return false;
    }
    return true;
}
