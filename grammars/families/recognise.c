// Tells a listing from other files by its contents. Nothing is parsed, so the answer is quick, and is the
// same for a dialect that typein lacks.
#include "base/text.h"
#include "grammars/families/families.h"
#include "grammars/families/foreign.h"
#include "grammars/families/paths.h"
#include "grammars/listing/cassette.h"

enum {
    SAMPLED_LINES = 60,
    SAMPLED_BYTES = 4096,
    SENTENCE_WORDS = 3,
    DISK_SECTOR = 256,
    NIBBLE_IMAGE_BYTES = 232960,
};

// Listings

// Of a name and its subscripts, followed by `=`.
static bool is_assignment(const char *text) {
    const char *at = text;
    while (g_ascii_isalnum(*at) || (*at && strchr("._$%!#", *at)))
        at++;
    at += strspn(at, " ");
    return g_ascii_isalpha(*text) && (*at == '=' || (*at == '(' && strchr(at, '=')));
}

// A single letter, such as the B of LINE, starts no statement.
static bool starts_with_keyword(const char *text) {
    for (Keyword keyword = KW_NONE + 1; keyword < KEYWORD_COUNT; keyword++) {
        const char *spelling = keyword_spelling(keyword);
        if (*spelling == g_ascii_toupper(*text) && spelling[1] &&
            g_ascii_strncasecmp(text, spelling, strlen(spelling)) == 0)
            return true;
    }
    return false;
}

// "Remove the cover" and "PRINT THE FORM AND SIGN IT" start with keywords too.
static bool is_sentence(const char *text) {
    guint words = 1;
    for (const char *at = text; *at; at++)
        words += at[0] == ' ' && g_ascii_isalpha(at[1]);
    bool is_capitalised = g_ascii_isupper(text[0]) && g_ascii_islower(text[1]);
    return is_capitalised ? !strpbrk(text, "\"=$")
                          : words >= SENTENCE_WORDS && !strpbrk(text, "\"=$:(0123456789");
}

static bool is_statement(const Listing *listing, SourceLine line) {
    g_autofree char *body =
        g_strndup(listing->text->str + line.body, MIN(line.span.end - line.body, (guint)LINE_MAX_BYTES));
    const char *text = body + strspn(body, " \t:");
    bool is_remark = *text == '\'' || (g_ascii_strncasecmp(text, "REM", 3) == 0 && !g_ascii_isalpha(text[3]));
    return is_remark || *text == '?' || (!*text && strchr(body, ':')) || g_str_has_prefix(text, "DATA") ||
           is_assignment(text) || (starts_with_keyword(text) && !is_sentence(text));
}

bool listing_is_basic(const Listing *listing) {
    const SourceLine *lines = (const SourceLine *)listing->lines->data;
    guint count = listing->lines->len, sampled = MIN(count, (guint)SAMPLED_LINES), statements = 0;
    gsize numbered = 0;
    for (guint i = 0; i < count; i++)
        numbered += span_length(lines[i].span);
    for (guint i = 0; i < listing->events->len; i++) {
        const LoadEvent *event = &g_array_index(listing->events, LoadEvent, i);
        numbered += event->kind == LOAD_REPLACED && is_statement(listing, event->other)
                        ? span_length(event->other.span)
                        : 0;
    }
    for (guint i = 0; i < sampled; i++)
        statements += is_statement(listing, lines[(gsize)i * count / sampled]);
    return 3 * numbered >= listing->text->len && 2 * statements >= MAX(sampled, 1);
}

bool bytes_are_basic(GBytes *file) {
    gsize size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Listing) listing = size > 0 && check_not_binary(file, true, NULL)
                                     ? listing_from_file((Text){bytes, size}, NULL, NULL, &error)
                                     : NULL;
    // Any file that starts with the right byte looks like a damaged tokenised one, but a tape is
    // unmistakable.
    bool is_damaged_tape = g_error_matches(error, LISTING_ERROR, LISTING_ERROR_DAMAGED) &&
                           cassette_recognise((const guint8 *)bytes, size);
    return listing ? listing_is_basic(listing) : is_damaged_tape || foreign_error_dialect(error);
}

// macOS leaves a `._GAME.BAS` of its own beside each file that it packs.
bool name_claims_listing(const char *path) {
    g_autofree char *name = g_path_get_basename(path), *lower = g_ascii_strdown(name, -1);
    return !g_str_has_prefix(lower, "._") &&
           (g_str_has_suffix(lower, ".bas") || g_str_has_suffix(lower, ".c10"));
}

// Other files

#define RAW_TRACKS "an Apple disk's raw tracks (.woz or .nib); turn it into a .dsk or .po image first"
#define UNPACK ", which typein can't open; unpack it first"

static const struct {
    guint offset;
    const char *mark, *description;
    bool is_weak; // text could start so
} signatures[] = {
    {0, "%PDF-", "a PDF document; copy the listing out of it as text"},
    {0, "WOZ1\xff", RAW_TRACKS},
    {0, "WOZ2\xff", RAW_TRACKS},
    {0, "%!PS", "a PostScript document"},
    {0, "{\\rtf", "an RTF document; save it as plain text"},
    {0, "\xd0\xcf\x11\xe0", "a Microsoft Office document; save it as plain text"},
    {0, "AT&TFORM", "a DjVu document"},
    {8, "WAVEfmt", "a WAV recording; turn it into a tape image first"},
    {0, "fLaC", "a FLAC recording"},
    {0, "OggS", "an Ogg recording"},
    {0, "ID3", "an MP3 recording", true},
    {4, "ftyp", "an MP4 recording", true},
    {0, "\x89PNG", "a PNG picture"},
    {0, "\xff\xd8\xff", "a JPEG picture"},
    {0, "GIF8", "a GIF picture"},
    {8, "WEBPVP8", "a WebP picture"},
    {0, "II*", "a TIFF picture", true},
    {0, "BM", "a BMP picture", true},
    {0, "\177ELF", "a Linux program"},
    {0, "MZ", "a DOS or Windows program", true},
    {0, "7z\xbc\xaf", "a 7-Zip archive" UNPACK},
    {0, "Rar!\x1a", "a RAR archive" UNPACK},
    {0, "\3757zXZ", "an xz archive" UNPACK},
    {0, "(\xb5/\xfd", "a Zstandard archive" UNPACK},
    {0, "BZh", "a bzip2 archive" UNPACK, true},
    {2, "-lh", "an LHA archive" UNPACK, true},
};

// Text has few control characters, whatever follows its ^Z.
static bool has_binary_bytes(const guint8 *bytes, size_t size) {
    size = MIN(size, (size_t)SAMPLED_BYTES);
    while (size > 0 && (bytes[size - 1] == 0 || bytes[size - 1] == '\x1a'))
        size--;
    size_t controls = 0;
    for (size_t i = 0; i < size; i++)
        controls += bytes[i] < ' ' && !within(bytes[i], '\a', '\r') && bytes[i] != '\033';
    return controls > 2 && controls * 25 > size;
}

// Even a listing that is mostly something else, or is badly damaged, has a few lines that a binary file would
// not.
static bool may_be_listing(const char *bytes, size_t size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Listing) listing = listing_from_bytes(bytes, size, &error);
    if (!listing)
        return error->domain == FOREIGN_ERROR || error->code == LISTING_ERROR_ENCODING;
    guint statements = 0;
    for (guint i = 0; i < listing->lines->len; i++)
        statements += is_statement(listing, g_array_index(listing->lines, SourceLine, i));
    return listing_is_basic(listing) || (statements >= 3 && 2 * statements > listing->lines->len);
}

// A floppy disk of any machine is whole sectors, more than its memory, and has one that is blank or only
// formatted. It may start like a tokenised file, or show the text of a listing that it holds.
static bool is_disk_image(const guint8 *bytes, size_t size) {
    if (size <= G_MAXUINT16 || size % DISK_SECTOR != 0)
        return false;
    size_t used = size;
    while (used > 0 && (bytes[used - 1] == 0 || bytes[used - 1] == '\x1a')) // a listing may be padded so
        used--;
    for (size_t at = 0; at + DISK_SECTOR <= used; at += DISK_SECTOR) {
        if ((bytes[at] == 0 || bytes[at] >= 0xE5) && memcmp(bytes + at, bytes + at + 1, DISK_SECTOR - 1) == 0)
            return true;
    }
    return false;
}

static bool is_foreign_file(const char *bytes, size_t size) {
    g_autoptr(GError) error = NULL;
    G_GNUC_UNUSED g_autoptr(Listing) listing = listing_from_bytes(bytes, size, &error);
    return foreign_error_dialect(error) != NULL;
}

static const char *binary_describe(GBytes *file, bool has_encoding) {
    gsize size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    bool is_binary = size > 0 && !has_encoding && has_binary_bytes((const guint8 *)bytes, size) &&
                     listing_format_of(bytes, size) == &format_text;
    for (guint i = 0; i < G_N_ELEMENTS(signatures); i++) {
        size_t length = strlen(signatures[i].mark);
        if (size >= signatures[i].offset + length &&
            memcmp(bytes + signatures[i].offset, signatures[i].mark, length) == 0 &&
            (!signatures[i].is_weak || (is_binary && !may_be_listing(bytes, size))))
            return signatures[i].description;
    }
    if (size == NIBBLE_IMAGE_BYTES && g_strstr_len(bytes, SAMPLED_BYTES, "\xd5\xaa"))
        return RAW_TRACKS;
    if (is_disk_image((const guint8 *)bytes, size) && !is_foreign_file(bytes, size))
        return "a disk image or other binary data, of a kind that typein can't open";
    return is_binary && !may_be_listing(bytes, size) ? "binary data of a kind that typein doesn't know"
                                                     : NULL;
}

bool check_not_binary(GBytes *file, bool has_encoding, GError **error) {
    const char *kind = binary_describe(file, has_encoding);
    if (kind)
        g_set_error(error, LISTING_ERROR, LISTING_ERROR_NOT_A_PROGRAM, "the file is not a listing but %s",
                    kind);
    return !kind;
}
