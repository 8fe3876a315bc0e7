// The proofreaders of COMPUTE!'s magazines, which saw a line as it was typed, and Ahoy!'s Bug Repellent,
// which saw it as it was stored.
#include "grammars/families/commodore/commodore.h"
#include "grammars/listing/checksums.h"

// Whether a byte counts, where blanks do only inside quotes.
static bool counts(guint8 byte, bool *is_quoted) {
    *is_quoted ^= byte == '"';
    return byte != ' ' || *is_quoted;
}

static guint8 compute_1983(const TypedLine *line) {
    g_autoptr(GString) codes = typed_line_codes(line);
    guint8 sum = 0;
    for (gsize i = 0; i < codes->len; i++)
        sum += codes->str[i] == ' ' ? 0 : codes->str[i];
    return sum;
}

// It shows the low half first.
static guint8 compute_1986(const TypedLine *line) {
    g_autoptr(GString) codes = typed_line_codes(line);
    guint16 sum = line->number;
    bool is_quoted = false;
    for (gsize i = 0, position = 1; i < codes->len; i++) {
        if (counts(codes->str[i], &is_quoted))
            sum += position++ * (guint8)codes->str[i];
    }
    guint8 folded = sum ^ sum >> 8;
    return folded << 4 | folded >> 4;
}

static guint8 ahoy_april_1984(const TypedLine *line) {
    g_autoptr(GByteArray) bytes = typed_line_stored(line);
    guint8 sum = 0;
    for (guint i = 0; i < bytes->len; i++)
        sum = bytes->data[i] == ' ' ? sum : 2 * (sum + bytes->data[i]);
    return sum;
}

// The 1 is a carry that is left by the test for a quote.
static guint8 ahoy_1984(const TypedLine *line) {
    g_autoptr(GByteArray) bytes = typed_line_stored(line);
    guint8 sum = 0, position = 1;
    bool is_quoted = false;
    for (guint i = 0; i < bytes->len; i++) {
        if (counts(bytes->data[i], &is_quoted))
            sum = (sum + bytes->data[i] + (bytes->data[i] >= '"')) ^ position++;
    }
    return sum;
}

static guint8 ahoy_1987(const TypedLine *line) {
    g_autoptr(GByteArray) bytes = typed_line_stored(line);
    guint8 sum = (line->number + (line->number >> 8)) ^ 1, position = 2;
    bool is_quoted = false;
    for (guint i = 0; i < bytes->len; i++) {
        if (counts(bytes->data[i], &is_quoted))
            sum = (sum + bytes->data[i]) ^ position++;
    }
    return sum;
}

#define AHOY_LETTERS "ABCDEFGHIJKLMNOP"

const Proofreader commodore_proofreaders[] = {
    {"compute", "COMPUTE!'s Automatic Proofreader of 1986", "ABCDEFGHJKMPQRSX", compute_1986},
    {"compute-1983", "COMPUTE!'s Automatic Proofreader of 1983", NULL, compute_1983},
    {"ahoy", "Ahoy!'s Bug Repellent of 1984 to 1987", AHOY_LETTERS, ahoy_1984},
    {"ahoy-1987", "Ahoy!'s Bug Repellent from May 1987", AHOY_LETTERS, ahoy_1987},
    {"ahoy-1984", "Ahoy!'s Bug Repellent of April and May 1984", AHOY_LETTERS, ahoy_april_1984},
    {0},
};
