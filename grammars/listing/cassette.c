// A tape is blocks of `3C type length data checksum` between runs of 55.
// The data blocks, joined, are the program as it was in memory.
#include "grammars/listing/cassette.h"

#include <string.h>

#include "grammars/listing/container.h"
#include "grammars/listing/image.h"

enum {
    SYNC = 0x3C,
    LEADER = 0x55,
    LEADER_LENGTH = 128,
    NAME_LENGTH = 8,
    NAME_BLOCK_LENGTH = 15,
};

typedef enum {
    BLOCK_NAME = 0x00,
    BLOCK_DATA = 0x01,
    BLOCK_END = 0xFF
} BlockType;

// What a tape holds, and where its blocks lie: from the first SYNC to the last checksum.
typedef struct {
    GByteArray *memory;
    Span name, data;
} Tape;

bool cassette_recognise(const guint8 *bytes, size_t size) {
    size_t leader = 0;
    while (leader < size && bytes[leader] == LEADER)
        leader++;
    return leader >= 8 || (leader > 0 && leader < size && bytes[leader] == SYNC);
}

static const char *describe_kind(CassetteKind kind) {
    switch (kind) {
    case CASSETTE_BASIC: return "a BASIC program";
    case CASSETTE_MACHINE_CODE: return "machine code";
    case CASSETTE_ARRAY: return "an array";
    default: return "data";
    }
}

static bool check_kind(CassetteKind kind, CassetteKind wanted, GError **error) {
    if (kind != wanted)
        g_set_error(error, LISTING_ERROR, LISTING_ERROR_NOT_A_PROGRAM, "the cassette holds %s, not %s",
                    describe_kind(kind), describe_kind(wanted));
    return kind == wanted;
}

static guint8 block_checksum(BlockType type, const guint8 *data, guint length) {
    guint8 sum = type + length;
    for (guint i = 0; i < length; i++)
        sum += data[i];
    return sum;
}

static bool join_blocks(const guint8 *bytes, size_t size, CassetteKind kind, Tape *tape, GError **error) {
    size_t at = 0;
    for (guint block = 1;; block++) {
        while (at < size && bytes[at] != SYNC)
            at++;
        if (at + 3 >= size || at + 3 + bytes[at + 2] >= size)
            return listing_damaged(error, "the cassette is cut short in block %u", block);
        BlockType type = bytes[at + 1];
        guint length = bytes[at + 2];
        const guint8 *data = bytes + at + 3;
        if (block_checksum(type, data, length) != data[length])
            return listing_damaged(error, "block %u of the cassette has a bad checksum", block);
        if (type == BLOCK_END)
            return true;
        if (type == BLOCK_NAME && length > NAME_LENGTH && !check_kind(data[NAME_LENGTH], kind, error))
            return false;
        if (type == BLOCK_NAME && !tape->data.end)
            tape->name = (Span){at, at + length + 4};
        if (type == BLOCK_DATA) {
            tape->data = (Span){tape->data.end ? tape->data.start : at, at + length + 4};
            g_byte_array_append(tape->memory, data, length);
        }
        at += length + 4;
    }
}

GByteArray *cassette_read(const guint8 *bytes, size_t size, CassetteKind kind, GError **error) {
    g_autoptr(GByteArray) memory = g_byte_array_sized_new(size);
    return join_blocks(bytes, size, kind, &(Tape){memory}, error) ? g_steal_pointer(&memory) : NULL;
}

static void write_leader(GByteArray *tape) {
    for (guint i = 0; i < LEADER_LENGTH; i++)
        g_byte_array_append(tape, &(guint8){LEADER}, 1);
}

static void write_block(GByteArray *tape, BlockType type, const guint8 *data, guint8 length) {
    guint8 head[] = {LEADER, SYNC, type, length};
    guint8 tail[] = {block_checksum(type, data, length), LEADER};
    g_byte_array_append(tape, head, sizeof head);
    g_byte_array_append(tape, data, length);
    g_byte_array_append(tape, tail, sizeof tail);
}

// A program's label ends in its size.
static void write_label(GByteArray *tape, char *label, size_t size) {
    if (label[NAME_LENGTH] == CASSETTE_BASIC) {
        label[NAME_BLOCK_LENGTH - 2] = (char)(size >> 8);
        label[NAME_BLOCK_LENGTH - 1] = (char)size;
    }
    write_block(tape, BLOCK_NAME, (const guint8 *)label, NAME_BLOCK_LENGTH);
}

static void write_data(GByteArray *tape, const guint8 *data, size_t size) {
    for (size_t at = 0; at < size; at += G_MAXUINT8)
        write_block(tape, BLOCK_DATA, data + at, MIN(size - at, G_MAXUINT8));
}

GByteArray *cassette_write(const char *name, CassetteKind kind, const guint8 *data, size_t size) {
    GByteArray *tape = g_byte_array_new();
    char label[NAME_BLOCK_LENGTH] = {0};
    g_snprintf(label, sizeof label, "%-*.*s%c", NAME_LENGTH, NAME_LENGTH, name, kind);
    write_leader(tape);
    write_label(tape, label, size);
    write_leader(tape);
    write_data(tape, data, size);
    write_block(tape, BLOCK_END, data, 0);
    return tape;
}

// write_block() brings its own LEADER at each end, which replaces the one that was there.
static void copy_around(GByteArray *tape, GBytes *file, Span kept) {
    const guint8 *old = g_bytes_get_data(file, NULL);
    kept.start += kept.start > 0 && kept.start < kept.end && old[kept.start] == LEADER;
    kept.end -= kept.end < g_bytes_get_size(file) && kept.start < kept.end && old[kept.end - 1] == LEADER;
    g_byte_array_append(tape, old + kept.start, span_length(kept));
}

// The same tape with another program in place of its own.
static GByteArray *cassette_refill(GBytes *file, const GByteArray *memory) {
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(file, &size);
    g_autoptr(GByteArray) old_memory = g_byte_array_new();
    Tape old = {old_memory};
    join_blocks(bytes, size, CASSETTE_BASIC, &old, NULL);
    GByteArray *tape = g_byte_array_new();
    guint32 copied = 0;
    if (span_length(old.name) == NAME_BLOCK_LENGTH + 4 && memory->len != old_memory->len) {
        char label[NAME_BLOCK_LENGTH];
        memcpy(label, bytes + old.name.start + 3, sizeof label);
        copy_around(tape, file, (Span){0, old.name.start});
        write_label(tape, label, memory->len);
        copied = old.name.end;
    }
    copy_around(tape, file, (Span){copied, old.data.start});
    write_data(tape, memory->data, memory->len);
    copy_around(tape, file, (Span){old.data.end, size});
    return tape;
}

GBytes *cassette_write_program(const Listing *listing, const Dialect *dialect, const char *name) {
    g_autoptr(GString) label = g_string_new(NULL);
    for (; *name; name++) {
        if (g_ascii_isprint(*name) && *name != '"')
            g_string_append_c(label, g_ascii_toupper(*name));
    }
    ProgramImage *image = program_image_new(listing, dialect, dialect->program_start);
    GByteArray *tape = cassette_write(label->str, CASSETTE_BASIC, image->bytes->data, image->bytes->len);
    program_image_unref(image);
    return g_byte_array_free_to_bytes(tape);
}

GBytes *cassette_patch_program(const Listing *listing, const GArray *patches) {
    g_autoptr(GByteArray) memory = cassette_read(g_bytes_get_data(listing->file, NULL),
                                                 g_bytes_get_size(listing->file), CASSETTE_BASIC, NULL);
    g_autoptr(GByteArray) patched = listing_patch_memory(listing, memory, patches, write_reference_digits);
    return g_byte_array_free_to_bytes(cassette_refill(listing->file, patched));
}

// A tape with several files. Each member is a tape with one.

// Where the next sound name block from `at` starts, or `size`. Sound blocks are stepped over whole, so that
// none is seen inside a program, and damage to one file hides no other.
static size_t find_name_block(const guint8 *bytes, size_t size, size_t at) {
    for (; at + 3 < size; at++) {
        if (bytes[at] != SYNC || at == 0 || bytes[at - 1] != LEADER || at + 3 + bytes[at + 2] >= size)
            continue;
        guint length = bytes[at + 2];
        if (block_checksum(bytes[at + 1], bytes + at + 3, length) != bytes[at + 3 + length])
            continue;
        if (bytes[at + 1] == BLOCK_NAME && length > NAME_LENGTH)
            return at;
        at += length + 3;
    }
    return size;
}

static size_t find_next_file(const guint8 *bytes, size_t size, size_t block) {
    return block < size ? find_name_block(bytes, size, block + bytes[block + 2] + 4) : size;
}

// The first file counts even if its name block is damaged or missing.
static size_t find_first_file(const guint8 *bytes, size_t size) {
    const guint8 *sync = memchr(bytes, SYNC, size);
    return sync && (size_t)(sync - bytes) + 3 + NAME_LENGTH < size ? (size_t)(sync - bytes) : size;
}

bool cassette_label(const guint8 *bytes, size_t size, CassetteLabel *label) {
    size_t block = find_first_file(bytes, size);
    if (block + 3 + NAME_BLOCK_LENGTH > size || bytes[block + 1] != BLOCK_NAME)
        return false;
    const guint8 *after = bytes + block + 3 + NAME_LENGTH;
    *label = (CassetteLabel){.kind = after[0],
                             .is_text = after[1] == G_MAXUINT8,
                             .entry = after[3] << 8 | after[4],
                             .address = after[5] << 8 | after[6]};
    memcpy(label->name, after - NAME_LENGTH, NAME_LENGTH);
    g_strchomp(label->name);
    return true;
}

static bool has_several_files(const guint8 *bytes, size_t size) {
    return cassette_recognise(bytes, size) &&
           find_next_file(bytes, size, find_first_file(bytes, size)) < size;
}

static bool unpack(Unpacker *unpacker, G_GNUC_UNUSED const char *own_name, GBytes *file, GError **error) {
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(file, &size);
    for (size_t start = 0, block = find_first_file(bytes, size); block < size;) {
        g_autofree char *name =
            g_strndup((const char *)bytes + block + 3, bytes[block + 1] == BLOCK_NAME ? NAME_LENGTH : 0);
        block = find_next_file(bytes, size, block);
        size_t end = block < size ? block - 1 : size;
        if (!unpacker_add(unpacker, g_strstrip(name), g_bytes_new_from_bytes(file, start, end - start), NULL,
                          error))
            return false;
        start = end;
    }
    return true;
}

const ContainerFormat container_cassette = {"a cassette with several files", false, has_several_files,
                                            unpack};
