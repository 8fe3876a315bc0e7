// Tokenised programs: as Disk BASIC saves them, after a byte of $FF, and on tape (.cas), after a leader, a
// mark and a name of one letter. Both are the program as it was in memory.
#include <string.h>

#include "grammars/families/trs80/trs80.h"
#include "grammars/listing/image.h"

enum {
    FILE_MARK = 0xFF,
    LEADER_BYTES = 255,
    SHORTEST_LEADER = 8,
    SLOW_SYNC = 0xA5, // after zeros, at 500 baud
    FAST_LEADER = 0x55,
    FAST_SYNC = 0x7F, // a Model III's, at 1500
    BASIC_MARK = 0xD3,
    SYSTEM_MARK = 0x55,
    HEADER_BYTES = 4, // three marks and the name
    SAMPLED_LINES = 200,
};

enum {
    CODE_DATA = 0x88,
    CODE_GOTO = 0x8D,
    CODE_GOSUB = 0x91,
    CODE_REM = 0x93,
    CODE_PRINT = 0xB2,
    CODE_THEN = 0xCA,
    CODE_EQUALS = 0xD5,
};

typedef struct {
    const guint8 *at, *end;
} Bytes;

// Just past the line's zero; NULL at the end of the program, or if it is cut short.
static const guint8 *end_of_line(Bytes rest) {
    if (rest.end - rest.at < 5 || !(rest.at[0] | rest.at[1]))
        return NULL;
    const guint8 *zero = memchr(rest.at + 4, 0, rest.end - rest.at - 4);
    return zero ? zero + 1 : NULL;
}

// On disk

// GW-BASIC's files start with the same byte, but it stores numbers in binary, and has other tokens.
typedef struct {
    guint ours, others;
} Evidence;

static void weigh_line(Evidence *evidence, const guint8 *text) {
    bool is_quoted = false;
    guint8 last = ':';
    for (const guint8 *at = text; *at && (is_quoted || (*at != CODE_REM && *at != CODE_DATA)); at++) {
        is_quoted ^= *at == '"';
        if (is_quoted || *at == ' ')
            continue;
        evidence->others +=
            (*at > '\n' && *at < ' ') || *at == 0xFF || (last == CODE_GOSUB && !g_ascii_isdigit(*at));
        evidence->ours +=
            (*at == CODE_PRINT && last == ':') || (*at == CODE_EQUALS && last < 128 && last != ':') ||
            (g_ascii_isdigit(*at) && (last == CODE_GOTO || last == CODE_GOSUB || last == CODE_THEN));
        last = *at;
    }
}

static bool is_saved_program(const guint8 *bytes, size_t size) {
    Bytes rest = {bytes + 1, bytes + size};
    const guint8 *next = size > 0 && bytes[0] == FILE_MARK ? end_of_line(rest) : NULL;
    if (!next)
        return false;
    ptrdiff_t start = (bytes[1] | bytes[2] << 8) - (next - rest.at);
    Evidence evidence = {start == TRS80_PROGRAM_START || start == TRS80_DISK_PROGRAM_START};
    for (int i = 0; i < SAMPLED_LINES && next; i++, rest.at = next, next = end_of_line(rest))
        weigh_line(&evidence, rest.at + 4);
    return evidence.ours > 2 * evidence.others;
}

static GByteArray *copy_of(Bytes bytes) {
    return g_byte_array_append(g_byte_array_new(), bytes.at, bytes.end - bytes.at);
}

static bool list(Listing *listing, Bytes program, GError **error) {
    g_autoptr(GByteArray) memory = copy_of(program);
    return program_image_list(listing, &dialect_trs80, memory, NULL, error);
}

static GBytes *write_after(GByteArray *head, const Listing *listing, const Dialect *dialect) {
    ProgramImage *image = program_image_new(listing, dialect, (int)dialect->program_start);
    g_byte_array_append(head, image->bytes->data, image->bytes->len);
    program_image_unref(image);
    return g_byte_array_free_to_bytes(head);
}

static Bytes file_of(const Listing *listing) {
    const guint8 *bytes = g_bytes_get_data(listing->file, NULL);
    return (Bytes){bytes, bytes + g_bytes_get_size(listing->file)};
}

static GBytes *patch_from(const Listing *listing, const GArray *patches, const guint8 *program) {
    Bytes file = file_of(listing);
    g_autoptr(GByteArray) memory = copy_of((Bytes){program, file.end});
    g_autoptr(GByteArray) patched = listing_patch_memory(listing, memory, patches, write_reference_digits);
    return g_byte_array_free_to_bytes(
        g_byte_array_append(copy_of((Bytes){file.at, program}), patched->data, patched->len));
}

static bool read_saved(Listing *listing, const guint8 *bytes, size_t size, GError **error) {
    return list(listing, (Bytes){bytes + 1, bytes + size}, error);
}

static GBytes *write_saved(const Listing *listing, const Dialect *dialect, G_GNUC_UNUSED const char *name) {
    return write_after(g_byte_array_append(g_byte_array_new(), &(guint8){FILE_MARK}, 1), listing, dialect);
}

static GBytes *patch_saved(const Listing *listing, const GArray *patches) {
    return patch_from(listing, patches, file_of(listing).at + 1);
}

// On tape

// What follows the leader at the start of `rest` and its sync byte, or NULL.
static const guint8 *after_leader(Bytes rest) {
    const guint8 *at = rest.at;
    while (at < rest.end && *at == *rest.at)
        at++;
    if (rest.end - at <= HEADER_BYTES || (*rest.at != 0 && *rest.at != FAST_LEADER) ||
        *at != (*rest.at ? FAST_SYNC : SLOW_SYNC))
        return NULL;
    bool is_basic = at[1] == BASIC_MARK && at[2] == BASIC_MARK && at[3] == BASIC_MARK;
    return is_basic || (at[1] == SYSTEM_MARK && at - rest.at >= SHORTEST_LEADER) ? at + 1 : NULL;
}

static bool is_tape(const guint8 *bytes, size_t size) {
    return after_leader((Bytes){bytes, bytes + size}) != NULL;
}

static bool read_tape(Listing *listing, const guint8 *bytes, size_t size, GError **error) {
    const guint8 *header = after_leader((Bytes){bytes, bytes + size});
    if (header && *header == BASIC_MARK)
        return list(listing, (Bytes){header + HEADER_BYTES, bytes + size}, error);
    g_set_error_literal(error, LISTING_ERROR, LISTING_ERROR_NOT_A_PROGRAM,
                        "the file is a TRS-80 tape of machine code, for SYSTEM, and holds no BASIC");
    return false;
}

static GBytes *write_tape(const Listing *listing, const Dialect *dialect, const char *name) {
    guint8 head[LEADER_BYTES + 1 + HEADER_BYTES] = {[LEADER_BYTES] = SLOW_SYNC,
                                                    BASIC_MARK,
                                                    BASIC_MARK,
                                                    BASIC_MARK,
                                                    g_ascii_isalnum(*name) ? g_ascii_toupper(*name) : 'A'};
    return write_after(copy_of((Bytes){head, head + sizeof head}), listing, dialect);
}

static GBytes *patch_tape(const Listing *listing, const GArray *patches) {
    return patch_from(listing, patches, after_leader(file_of(listing)) + HEADER_BYTES);
}

// Where the leader of the file after this one starts, or the end of the tape.
static const guint8 *next_file(Bytes rest) {
    const guint8 *header = after_leader(rest);
    rest.at = header + HEADER_BYTES;
    for (const guint8 *next; *header == BASIC_MARK && (next = end_of_line(rest));)
        rest.at = next;
    for (rest.at += MIN(2, rest.end - rest.at); rest.at < rest.end && !after_leader(rest);) {
        for (guint8 first = *rest.at; rest.at < rest.end && *rest.at == first;)
            rest.at++;
    }
    return rest.at;
}

static bool has_several_files(const guint8 *bytes, size_t size) {
    return is_tape(bytes, size) && next_file((Bytes){bytes, bytes + size}) < bytes + size;
}

static bool unpack_tape(Unpacker *unpacker, G_GNUC_UNUSED const char *name, GBytes *file, GError **error) {
    const guint8 *start = g_bytes_get_data(file, NULL);
    for (Bytes rest = {start, start + g_bytes_get_size(file)}; rest.at < rest.end;) {
        const guint8 *header = after_leader(rest), *next = next_file(rest);
        char letter = (char)header[*header == BASIC_MARK ? HEADER_BYTES - 1 : 1];
        g_autofree char *member = g_strdup_printf("%c.CAS", g_ascii_isalnum(letter) ? letter : '_');
        if (!unpacker_add(unpacker, member, g_bytes_new_from_bytes(file, rest.at - start, next - rest.at),
                          NULL, error))
            return false;
        rest.at = next;
    }
    return true;
}

#define TRS80_FORMAT                                                                                         \
    .evidence = "the file is in the TRS-80's own format",                                                    \
    .largest_program = G_MAXUINT16 - TRS80_PROGRAM_START,                                                    \
    .too_large = "the program is over 47K, which no TRS-80 could load",                                      \
    .dialects = (const Dialect *const[]) {                                                                   \
        &dialect_trs80, &dialect_trs80disk, NULL                                                             \
    }

const Format format_trs80_tokenised = {
    .name = "trs80",
    .title = "Tokenised TRS-80 BASIC",
    .description = "a tokenised TRS-80 file",
    .extension = ".bas",
    .shares_extension = true,
    .recognise = is_saved_program,
    .read = read_saved,
    .write = write_saved,
    .patch = patch_saved,
    TRS80_FORMAT,
};

const Format format_trs80_cassette = {
    .name = "trs80-cas",
    .title = "TRS-80 cassette (.cas)",
    .description = "a TRS-80 cassette",
    .extension = ".cas",
    .recognise = is_tape,
    .read = read_tape,
    .write = write_tape,
    .patch = patch_tape,
    TRS80_FORMAT,
};

const ContainerFormat container_trs80_tape = {"a TRS-80 cassette with several files", false,
                                              has_several_files, unpack_tape};
