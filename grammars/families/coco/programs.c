// Saved programs: a disk's tokenised file, and a cassette (.cas). Both hold the lines as they were in memory.
//
// A Dragon has the same words under other tokens, and its programs are read too. An MC-10's cassette has the
// same blocks, so only the program inside tells whose it is.
#include <string.h>

#include "grammars/families/coco/coco.h"
#include "grammars/listing/cassette.h"
#include "grammars/listing/image.h"

enum {
    MARK = 0xFF, // and then the length
    HEAD_BYTES = 3,
    DRAGON_HEAD_BYTES = 9, // $55, 1, an address, the length, an address and $AA
    DISK_PROGRAM_START = 0x2601,
    LINE_HEAD_BYTES = 4,
    FUNCTION_PREFIX = 0xFF,
    GO = 0x81,
};

static guint word_in(const guint8 *bytes) {
    return bytes[0] << 8 | bytes[1];
}

// The Dragon

static guint16 translate_dragon(guint16 code) {
    static const guint8 statements[] = {
        0x80, 0x81, 0x82, 0x83, 0x84, 0x85, 0x86, 0x87, 0x88, 0x89, 0x8A, 0x8B, 0x8C, 0x8D, 0xBA, 0x8E,
        0x8F, 0x90, 0x91, 0x92, 0x93, 0x94, 0x95, 0x96, 0xB9, 0x97, 0x98, 0x99, 0x9A, 0x9B, 0x9C, 0x9D,
        0x9E, 0x9F, 0xA0, 0xA1, 0xA2, 0xA3, 0xB5, 0xB6, 0xB7, 0xB8, 0xBB, 0xBC, 0xBD, 0xBE, 0xBF, 0xC0,
        0xC1, 0xC2, 0xC3, 0xC4, 0xC5, 0xC6, 0xC7, 0xC8, 0xC9, 0xCA, 0xCB, 0xA4, 0xA5, 0xA6, 0xCC, 0xA7,
        0xA8, 0xA9, 0xAA, 0xAB, 0xAC, 0xAD, 0xAE, 0xAF, 0xB0, 0xB1, 0xB2, 0xB3, 0xB4, 0xCD,
    };
    static const guint8 functions[] = {
        0x80, 0x81, 0x82, 0x9A, 0x84, 0x9B, 0x99, 0x97, 0x85, 0x95, 0x96, 0x94, 0x86, 0x87, 0x88, 0x89, 0x8A,
        0x8B, 0x8C, 0x8D, 0x98, 0x9C, 0x8E, 0x8F, 0x90, 0x91, 0x92, 0x93, 0x9D, 0x9E, 0x9F, 0xA0, 0xA1, 0x83,
    };
    guint index = code & 0x7F;
    if (code <= G_MAXUINT8)
        return index < sizeof statements ? statements[index] : 1;
    return code & 0x80 && index < sizeof functions ? FUNCTION_PREFIX << 8 | functions[index] : 1;
}

// Pairs of bytes that are common in one machine's programs and make no sense in the others'.
typedef struct {
    guint coco, dragon;
} Votes;

static void count_pair(Votes *votes, guint8 first, guint8 second) {
    bool ends_variable = g_ascii_isalnum(first) || first == '$' || first == ')';
    votes->coco += (first == GO && (second == 0xA5 || second == 0xA6)) || (ends_variable && second == 0xB3);
    votes->dragon += (first == GO && (second == 0xBC || second == 0xBD)) || (ends_variable && second == 0xCB);
}

static Votes count_votes(const GByteArray *memory) {
    Votes votes = {0};
    for (guint at = 0; at + LINE_HEAD_BYTES < memory->len && word_in(memory->data + at); at++) {
        bool is_quoted = false;
        guint8 last = 0;
        for (at += LINE_HEAD_BYTES; at < memory->len && memory->data[at]; at++) {
            guint8 byte = memory->data[at];
            is_quoted ^= byte == '"';
            if (!is_quoted)
                count_pair(&votes, last, byte);
            last = byte == ' ' ? last : byte;
        }
    }
    return votes;
}

static bool list_program(Listing *listing, const GByteArray *memory, bool is_dragon, GError **error) {
    Votes votes = count_votes(memory);
    return program_image_list(listing, &dialect_coco, memory,
                              is_dragon || votes.dragon > votes.coco ? translate_dragon : NULL, error);
}

// Whether the first line's link shows that the program lay just after the start of a page of memory.
static bool starts_on_page(const guint8 *lines, size_t size) {
    const guint8 *end =
        size > LINE_HEAD_BYTES ? memchr(lines + LINE_HEAD_BYTES, 0, size - LINE_HEAD_BYTES) : NULL;
    guint start = end ? word_in(lines) - (end + 1 - lines) : 0;
    return start % 256 == 1 && start > COCO_SCREEN && start < COCO_ROM_START;
}

// Files from a disk

static bool is_dragon_file(const guint8 *bytes, size_t size) {
    return size > DRAGON_HEAD_BYTES && bytes[0] == 0x55 && bytes[1] == 1 &&
           bytes[DRAGON_HEAD_BYTES - 1] == 0xAA;
}

static size_t head_size(const guint8 *bytes) {
    return bytes[0] == MARK ? HEAD_BYTES : DRAGON_HEAD_BYTES;
}

static size_t length_offset(const guint8 *bytes) {
    return bytes[0] == MARK ? 1 : 4;
}

// Other BASICs start with the same mark. A file may be padded to whole sectors, or be cut short.
static bool is_program_file(const guint8 *bytes, size_t size) {
    if (size < HEAD_BYTES + 2 || bytes[0] != MARK)
        return is_dragon_file(bytes, size);
    size_t length = word_in(bytes + 1);
    bool is_whole = size == HEAD_BYTES + length && word_in(bytes + size - 2) == 0;
    const guint8 *lines = bytes + HEAD_BYTES;
    if (is_whole || !starts_on_page(lines, size - HEAD_BYTES))
        return is_whole;
    size_t first = strlen((const char *)lines + LINE_HEAD_BYTES) + LINE_HEAD_BYTES + 1;
    if (HEAD_BYTES + first + 2 > size || length < first + 2)
        return false;
    guint next = word_in(lines + first);
    return length == first + 2 ? next == 0 : next > word_in(lines) && next - word_in(lines) < 256;
}

static GByteArray *memory_in_file(const guint8 *bytes, size_t size) {
    return g_byte_array_append(g_byte_array_new(), bytes + head_size(bytes), size - head_size(bytes));
}

static bool read_file(Listing *listing, const guint8 *bytes, size_t size, GError **error) {
    g_autoptr(GByteArray) memory = memory_in_file(bytes, size);
    return list_program(listing, memory, is_dragon_file(bytes, size), error);
}

static GBytes *file_of(const guint8 *head, size_t length, const GByteArray *memory) {
    GByteArray *file = g_byte_array_append(g_byte_array_new(), head, head_size(head));
    file->data[length_offset(head)] = length >> 8;
    file->data[length_offset(head) + 1] = length;
    return g_byte_array_free_to_bytes(g_byte_array_append(file, memory->data, memory->len));
}

static GBytes *write_file(const Listing *listing, const Dialect *dialect, G_GNUC_UNUSED const char *name) {
    ProgramImage *image = program_image_new(listing, dialect, DISK_PROGRAM_START);
    GBytes *file = file_of((const guint8[DRAGON_HEAD_BYTES]){MARK}, image->bytes->len, image->bytes);
    program_image_unref(image);
    return file;
}

static GBytes *patch_file(const Listing *listing, const GArray *patches) {
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(listing->file, &size);
    g_autoptr(GByteArray) memory = memory_in_file(bytes, size);
    g_autoptr(GByteArray) patched = listing_patch_memory(listing, memory, patches, write_reference_digits);
    return file_of(bytes, word_in(bytes + length_offset(bytes)) + patched->len - memory->len, patched);
}

// Cassettes

static bool is_cassette(const guint8 *bytes, size_t size) {
    g_autoptr(GByteArray) memory =
        cassette_recognise(bytes, size) ? cassette_read(bytes, size, CASSETTE_BASIC, NULL) : NULL;
    if (!memory)
        return false;
    Votes votes = count_votes(memory);
    return starts_on_page(memory->data, memory->len) || MAX(votes.coco, votes.dragon) * 100 > memory->len;
}

static bool read_cassette(Listing *listing, const guint8 *bytes, size_t size, GError **error) {
    g_autoptr(GByteArray) memory = cassette_read(bytes, size, CASSETTE_BASIC, error);
    return memory && list_program(listing, memory, false, error);
}

// A program that was saved as text, or a data file. It is unpacked, so as to be read as any text is.
static bool is_text_cassette(const guint8 *bytes, size_t size) {
    CassetteLabel label;
    return cassette_recognise(bytes, size) && cassette_label(bytes, size, &label) && label.is_text;
}

static bool unpack_text(Unpacker *unpacker, G_GNUC_UNUSED const char *own_name, GBytes *file,
                        GError **error) {
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(file, &size);
    CassetteLabel label;
    cassette_label(bytes, size, &label);
    GByteArray *text = cassette_read(bytes, size, label.kind, error);
    return text && unpacker_add(unpacker, label.name, g_byte_array_free_to_bytes(text), NULL, error);
}

const ContainerFormat container_coco_text_cassette = {"a Color Computer cassette", false, is_text_cassette,
                                                      unpack_text};

#define HOLDS_A_PROGRAM                                                                                      \
    .dialects = (const Dialect *const[]){&dialect_coco, NULL},                                               \
    .largest_program = G_MAXINT16 - COCO_FIRST_PAGE,                                                         \
    .too_large = "the program is over 30K, which no Color Computer could load"

const Format format_coco = {
    .name = "coco",
    .title = "Tokenised Color Computer",
    .description = "a tokenised Color Computer program",
    .evidence = "the file is a tokenised program of a Color Computer or a Dragon",
    .extension = ".bas",
    .shares_extension = true,
    HOLDS_A_PROGRAM,
    .recognise = is_program_file,
    .read = read_file,
    .write = write_file,
    .patch = patch_file,
};

const Format format_coco_cassette = {
    .name = "coco-cas",
    .title = "Color Computer cassette (.cas)",
    .description = "a Color Computer cassette",
    .evidence = "the file is a cassette of a Color Computer or a Dragon",
    .extension = ".cas",
    HOLDS_A_PROGRAM,
    .recognise = is_cassette,
    .read = read_cassette,
    .write = cassette_write_program,
    .patch = cassette_patch_program,
};

const Format format_coco_disk = {
    .name = "coco-dsk",
    .title = "Color Computer disk image (.dsk)",
    .description = "a Color Computer disk image",
    .extension = ".dsk",
    HOLDS_A_PROGRAM,
    .write = write_file,
    .wrap = coco_disk_wrap,
};
