// A tokenised program: the lines as they lay in memory, often with machine code or shapes after them. DOS 3.3
// puts the length first, and ProDOS keeps it in the directory. There is no mark, so a file is known by its
// links, which may count from any address.
#include <string.h>

#include "grammars/families/apple/apple.h"
#include "grammars/listing/image.h"

enum {
    LENGTH_BYTES = 2,
    LINE_HEAD_BYTES = 4,
    SECTOR_BYTES = 256,
    FIRST_START = 0x400,
    EQUALS_TOKEN = 0xD0,
};

static guint word_at(const guint8 *at) {
    return at[0] | at[1] << 8;
}

// The machine mends the links after loading, and stops at one whose high byte is zero.
static bool has_line(const guint8 *at, const guint8 *end) {
    return end - at >= 2 && at[1];
}

// The zero that ends the line at `at`, or NULL if the file ends first.
static const guint8 *end_of_line(const guint8 *at, const guint8 *end) {
    return end - at > LINE_HEAD_BYTES ? memchr(at + LINE_HEAD_BYTES, 0, end - at - LINE_HEAD_BYTES) : NULL;
}

// The address that the first link gives the first line, or 0 unless the second link agrees. A lone line must
// start one byte into a page.
static guint start_of(const guint8 *memory, const guint8 *end) {
    const guint8 *first = has_line(memory, end) ? end_of_line(memory, end) : NULL;
    int start = first ? (int)word_at(memory) - (int)(first + 1 - memory) : 0;
    if (start < FIRST_START)
        return 0;
    if (!has_line(first + 1, end))
        return start % SECTOR_BYTES == 1 ? start : 0;
    const guint8 *second = end_of_line(first + 1, end);
    bool agrees = second ? word_at(first + 1) == start + (guint)(second + 1 - memory)
                         : start == (int)dialect_applesoft.program_start;
    return agrees ? start : 0;
}

// A Commodore's program has its address where this has its length, and no token for `=` as high as ours.
static bool is_dos33(const guint8 *bytes, size_t size) {
    guint start = size > LENGTH_BYTES ? start_of(bytes + LENGTH_BYTES, bytes + size) : 0;
    if (!start)
        return false;
    size_t length = word_at(bytes);
    if (bytes[0] == 1)
        return within(size, length + 1, length + LENGTH_BYTES + 1) &&
               (start != length || memchr(bytes, EQUALS_TOKEN, size));
    return size < length + LENGTH_BYTES + SECTOR_BYTES &&
           (size > length || start == dialect_applesoft.program_start);
}

static bool is_prodos(const guint8 *bytes, size_t size) {
    return start_of(bytes, bytes + size) != 0;
}

static size_t header_of(const Listing *listing) {
    return listing->format == &format_dos33 ? LENGTH_BYTES : 0;
}

// LIST puts a blank on each side of every token. This keeps only those that part words.
static void list_token(GString *text, const char *spelling, const guint8 *next) {
    char last = spelling[strlen(spelling) - 1];
    char before = text->str[text->len - 1];
    if (g_ascii_isalpha(*spelling) && (g_ascii_isalnum(before) || strchr("$%)\".", before)))
        g_string_append_c(text, ' ');
    g_string_append(text, spelling);
    const Word *word = lexicon_find(dialect_lexicon(&dialect_applesoft), spelling);
    bool keeps_text = word && (word->keyword == KW_REM || word->keyword == KW_DATA);
    if (g_ascii_isalnum(last) && word && !word->function && !keeps_text && *next && !strchr(": ", *next))
        g_string_append_c(text, ' ');
}

// `end` is the zero that ends the line.
static void list_line(Listing *listing, const guint8 *memory, const guint8 *at, const guint8 *end) {
    const Lexicon *lexicon = dialect_lexicon(&dialect_applesoft);
    bool is_quoted = false;
    bool in_remark = false;
    bool in_data = false;
    for (; at < end; at++) {
        listing_note_origin(listing, at - memory);
        char symbol[2];
        bool is_token = *at >= 128 && !is_quoted && !in_remark && !in_data;
        const char *spelling = is_token ? lexicon_spell_code(lexicon, *at, symbol) : NULL;
        if (spelling) {
            list_token(listing->text, spelling, at + 1);
            in_remark = *at == lexicon->by_keyword[KW_REM]->code;
            in_data = *at == lexicon->by_keyword[KW_DATA]->code;
        } else {
            g_string_append_c(listing->text, (char)*at);
            is_quoted ^= *at == '"';
            in_data = in_data && (is_quoted || *at != ':');
        }
    }
    listing_note_origin(listing, at - memory);
}

static bool read_program(Listing *listing, const guint8 *bytes, size_t size, GError **error) {
    const guint8 *memory = bytes + MIN(header_of(listing), size);
    for (const guint8 *at = memory; has_line(at, bytes + size);) {
        const guint8 *end = end_of_line(at, bytes + size);
        if (!end)
            return listing_cut_short(listing, error);
        listing_note_origin(listing, at - memory);
        SourceLine line = listing_begin_line(listing, word_at(at + 2));
        list_line(listing, memory, at + LINE_HEAD_BYTES, end);
        listing_end_line(listing, line);
        at = end + 1;
    }
    return true;
}

// Sets each link as LOAD would, and returns the size of the lines with the zero link after them.
static guint relink(GByteArray *memory, guint16 start) {
    const guint8 *end = memory->data + memory->len;
    guint at = 0;
    while (has_line(memory->data + at, end) && end_of_line(memory->data + at, end)) {
        guint next = end_of_line(memory->data + at, end) + 1 - memory->data;
        memory->data[at] = start + next;
        memory->data[at + 1] = CLAMP((start + next) >> 8, 1, G_MAXUINT8);
        at = next;
    }
    return MIN(at + 2, memory->len);
}

static bool is_tokenised(const Listing *listing) {
    return listing->format == &format_dos33 || listing->format == &format_prodos;
}

// Without the padding of its last sector.
static GByteArray *memory_of(const Listing *listing) {
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(listing->file, &size);
    size_t header = header_of(listing);
    GByteArray *memory = g_byte_array_append(g_byte_array_new(), bytes + header, size - header);
    guint start = start_of(memory->data, memory->data + memory->len);
    guint lines = relink(memory, start);
    guint length = header ? MAX(word_at(bytes), lines) : memory->len;
    while (memory->len < length)
        g_byte_array_append(memory, (guint8[]){0}, 1);
    return g_byte_array_set_size(memory, length);
}

static GByteArray *tokenise(const Listing *listing, guint16 start) {
    ProgramImage *image = program_image_new(listing, &dialect_applesoft, start);
    GByteArray *memory = g_byte_array_append(g_byte_array_new(), image->bytes->data, image->bytes->len);
    program_image_unref(image);
    return memory;
}

GBytes *apple_stored_program(const Listing *listing, guint16 start) {
    GByteArray *memory = is_tokenised(listing) ? memory_of(listing) : tokenise(listing, start);
    relink(memory, start);
    return g_byte_array_free_to_bytes(memory);
}

static GBytes *with_length(GByteArray *memory) {
    return g_byte_array_free_to_bytes(
        g_byte_array_prepend(memory, (guint8[]){memory->len, memory->len >> 8}, LENGTH_BYTES));
}

static GBytes *write_prodos(const Listing *listing, const Dialect *dialect, G_GNUC_UNUSED const char *name) {
    return apple_stored_program(listing, dialect->program_start);
}

static GBytes *write_dos33(const Listing *listing, const Dialect *dialect, const char *name) {
    return with_length(g_bytes_unref_to_array(write_prodos(listing, dialect, name)));
}

// What follows the lines may work only at its own address, so the gap before it takes up a change in their
// size. A few spare bytes are no code.
static bool keep_tail_in_place(GByteArray *patched, GByteArray *old, guint16 start) {
    guint from = relink(old, start);
    guint lines = relink(patched, start);
    if (old->len - from <= LINE_HEAD_BYTES)
        return true;
    while (from < MIN(lines, old->len) && old->data[from] == 0)
        from++;
    g_byte_array_set_size(patched, lines);
    while (patched->len < from)
        g_byte_array_append(patched, (guint8[]){0}, 1);
    g_byte_array_append(patched, old->data + from, old->len - from);
    return lines <= from;
}

static GBytes *patch(const Listing *listing, const GArray *patches) {
    g_autoptr(GByteArray) old = memory_of(listing);
    g_autoptr(GByteArray) patched = listing_patch_memory(listing, old, patches, write_reference_digits);
    if (!keep_tail_in_place(patched, old, start_of(old->data, old->data + old->len)))
        return NULL;
    return (header_of(listing) ? with_length : g_byte_array_free_to_bytes)(g_steal_pointer(&patched));
}

static gsize stored_size(const Listing *listing, const Dialect *dialect) {
    g_autoptr(GBytes) memory = apple_stored_program(listing, dialect->program_start);
    return g_bytes_get_size(memory);
}

static const Dialect *const dialects[] = {&dialect_applesoft, NULL};

#define HOLDS_APPLESOFT                                                                                      \
    .dialects = dialects, .largest_program = 0xC000 - 0x0801,                                                \
    .too_large = "the program is over 46K, which no Apple II could load"

#define TOKENISED                                                                                            \
    HOLDS_APPLESOFT, .evidence = "the file is a tokenised Applesoft program", .read = read_program,          \
                     .patch = patch, .stored_size = stored_size

const Format format_dos33 = {
    .name = "dos33",
    .title = "Applesoft program for DOS 3.3",
    .description = "an Applesoft program file of DOS 3.3",
    .extension = ".bas",
    .shares_extension = true,
    TOKENISED,
    .recognise = is_dos33,
    .write = write_dos33,
};

const Format format_prodos = {
    .name = "prodos",
    .title = "Applesoft program for ProDOS",
    .description = "an Applesoft program file of ProDOS",
    TOKENISED,
    .is_for_later_dos = true,
    .recognise = is_prodos,
    .write = write_prodos,
};

const Format format_apple_disk = {
    .name = "do",
    .title = "Apple DOS 3.3 disk image (.do)",
    .description = "an Apple disk image",
    .extension = ".do",
    HOLDS_APPLESOFT,
    .write = write_dos33,
    .wrap = apple_disk_write,
};
