// TRS-80 listings: their detection, their line feeds, and tokenised files, tapes and disks.
#include <string.h>

#include "grammars/families/families.h"
#include "grammars/families/paths.h"
#include "grammars/families/trs80/trs80.h"

#define PROGRAM "10 IF A THEN PRINT \"\xBF\";2[B ELSE 10 'END\n20 DATA TO:GOTO 10\n"

enum {
    SECTOR = 256,
    TRACKS = 35,
    TRACK_SECTORS = 10,
    DIRECTORY_TRACK = 17,
};

static Program *open_bytes(const void *bytes, size_t size) {
    return program_from_file((Text){bytes, size}, (LoadOptions){0}, NULL);
}

static GBytes *write_as(const Format *format, const char *text) {
    g_autoptr(Listing) listing = listing_from_text(text, strlen(text));
    return format->write(listing, &dialect_trs80, "game");
}

static void test_detection(void) {
    static const char *const cases[][2] = {
        {"10 SET(1,2):PRINT@960,\"A\"", "trs80"},
        {"10 POKE 15360,191", "trs80"},
        {"10 DEFINT A:DEFSTR B:PRINT@5,A:PRINT@9,B", "trs80"},
        {"10 DEFINT A:PRINT@5,A:PRINT@9,A", "mc10"},
        {"10 CLEAR 500:CMD\"T\":OPEN\"I\",1,\"A/TXT\"", "trs80disk"},
        {"10 IFA=1PRINT1\n20 IFA=2PRINT2\n30 IFA=3PRINT3\n40 IFA=4PRINT4", "trs80"},
        {"10 IF A=1 PRINT 1\n20 PRINT 2", "ms8k"},
        {"10 SET(1,2,3):PRINT@5,1", "mc10"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Program) program = program_parse_text(cases[i][0], NULL);
        g_assert_cmpstr(program->dialect->name, ==, cases[i][1]);
    }
}

static void test_line_feeds(void) {
    static const char *const cases[][2] = {
        {"10 A$=\"A\nB\":SET(1,1)\n20 END\n", "A\nB"},
        {"10 A$=\"A\n1\":SET(1,1)\r20 END\r30 END\r", "A\n 1"},
        {"10 A$=\"A\":\n  SET(1,1)\n# a note\n20 END\n", "A"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Program) program =
            program_from_file(text_of(cases[i][0]), (LoadOptions){&dialect_trs80}, NULL);
        const Expr *value = program->statements->let.value;
        g_assert_cmpmem(value->string.bytes, value->string.length, cases[i][1], strlen(cases[i][1]));
        g_assert_cmpint(program->statements[1].keyword, ==, KW_SET);
        g_assert_cmpuint(program->lines[0].end, ==, 2);
    }
}

static void test_tokens(void) {
    static const char expected[] = "\xFF\xF8\x42\x0A\x00\x8D 1:\x95"
                                   "2\xD1:\x93\xFB\x00\x00";
    g_autoptr(GBytes) file = write_as(&format_trs80_tokenised, "10 go to 1else2^'");
    g_assert_cmpmem(g_bytes_get_data(file, NULL), g_bytes_get_size(file), expected, sizeof expected);
}

static void test_round_trips(void) {
    const Format *formats[] = {&format_trs80_tokenised, &format_trs80_cassette};
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(GBytes) file = write_as(formats[i], PROGRAM);
        const char *bytes = g_bytes_get_data(file, NULL);
        g_autoptr(Program) program = open_bytes(bytes, g_bytes_get_size(file));
        g_assert_true(program->listing->format == formats[i] && program->dialect == &dialect_trs80);
        g_assert_cmpstr(program->text, ==, PROGRAM);
        g_assert_null(open_bytes(bytes, g_bytes_get_size(file) - 5));
    }
}

static void assert_member(const Container *container, const char *path, GBytes *expected) {
    const Member *member = g_hash_table_lookup(container->by_path, path);
    g_assert_nonnull(member);
    g_assert_true(g_bytes_equal(member->bytes, expected));
}

static void test_tape_of_two(void) {
    g_autoptr(GBytes) file = write_as(&format_trs80_cassette, PROGRAM);
    GByteArray *tape = g_byte_array_new();
    for (int i = 0; i < 2; i++)
        g_byte_array_append(tape, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    g_autoptr(GBytes) whole = g_byte_array_free_to_bytes(tape);
    g_autoptr(Container) container = container_new(container_formats, "two.cas", whole);
    g_assert_cmpuint(container->members->len, ==, 3);
    assert_member(container, "G.CAS", file);
}

// Disks. The one file has two extents, the second before the first.

static GBytes *make_jv1(GBytes *file) {
    guint8 *disk = g_malloc0((size_t)TRACKS * TRACK_SECTORS * SECTOR);
    const guint8 *bytes = g_bytes_get_data(file, NULL);
    size_t size = g_bytes_get_size(file), granule = (size_t)5 * SECTOR, track = 2 * granule;
    guint8 entry[32] = "\x10\0\0\0\0GAME    BAS\0\0\0\0\x06\0\x03\x20\x02\0\xFF\xFF";
    entry[3] = size % SECTOR;
    disk[2] = DIRECTORY_TRACK;
    memcpy(disk + DIRECTORY_TRACK * track + (size_t)4 * SECTOR + sizeof entry, entry, sizeof entry);
    memcpy(disk + 3 * track + granule, bytes, granule);
    memcpy(disk + 2 * track, bytes + granule, size - granule);
    return g_bytes_new_take(disk, TRACKS * track);
}

static GBytes *make_jv3(const guint8 *sectors) {
    GByteArray *disk = g_byte_array_new();
    for (int i = 0; i < 2901; i++)
        g_byte_array_append(disk,
                            i < TRACKS * TRACK_SECTORS ? (guint8[]){i / TRACK_SECTORS, i % TRACK_SECTORS, 0}
                                                       : (guint8[]){0xFF, 0xFF, 0xFC},
                            3);
    g_byte_array_append(disk, &(guint8){0xFF}, 1);
    return g_byte_array_free_to_bytes(g_byte_array_append(disk, sectors, TRACKS * TRACK_SECTORS * SECTOR));
}

// In single density, so with each byte twice.
static GBytes *make_dmk(const guint8 *sectors) {
    enum {
        HEADER = 16,
        TABLE = 128,
        FIELD = 300,
        LENGTH = TABLE + 2 * FIELD * TRACK_SECTORS
    };
    guint8 *disk = g_malloc0(HEADER + TRACKS * LENGTH);
    memcpy(disk, (guint8[]){0, TRACKS, LENGTH & 0xFF, LENGTH >> 8, 0x10}, 5);
    for (size_t i = 0; i < (size_t)TRACKS * TRACK_SECTORS; i++) {
        size_t number = i % TRACK_SECTORS, at = TABLE + number * 2 * FIELD;
        guint8 *track = disk + HEADER + i / TRACK_SECTORS * LENGTH;
        guint8 field[FIELD] = {0xFE, i / TRACK_SECTORS, 0, number, 1, [24] = 0xFB};
        memcpy(field + 25, sectors + i * SECTOR, SECTOR);
        track[2 * number] = at;
        track[2 * number + 1] = at >> 8;
        for (size_t k = 0; k < 2 * sizeof field; k++)
            track[at + k] = field[k / 2];
    }
    return g_bytes_new_take(disk, HEADER + TRACKS * LENGTH);
}

static void test_disks(void) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int line = 100; line < 200; line++)
        g_string_append_printf(text, "%d PRINT %d+%d\n", line, line, line);
    g_autoptr(GBytes) file = write_as(&format_trs80_tokenised, text->str);
    g_autoptr(GBytes) jv1 = make_jv1(file);
    g_autoptr(GBytes) jv3 = make_jv3(g_bytes_get_data(jv1, NULL));
    g_autoptr(GBytes) dmk = make_dmk(g_bytes_get_data(jv1, NULL));
    GBytes *images[] = {jv1, jv3, dmk};
    for (guint i = 0; i < G_N_ELEMENTS(images); i++) {
        g_autoptr(Container) container = container_new(container_formats, "a.dsk", images[i]);
        g_assert_nonnull(container);
        assert_member(container, "GAME.BAS", file);
    }
    g_autoptr(GBytes) blank = g_bytes_new_take(g_malloc0(g_bytes_get_size(jv1)), g_bytes_get_size(jv1));
    g_assert_false(container_trs80_disk.recognise(g_bytes_get_data(blank, NULL), g_bytes_get_size(blank)));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trs80/detection", test_detection);
    g_test_add_func("/trs80/line-feeds", test_line_feeds);
    g_test_add_func("/trs80/tokens", test_tokens);
    g_test_add_func("/trs80/round-trips", test_round_trips);
    g_test_add_func("/trs80/tape-of-two", test_tape_of_two);
    g_test_add_func("/trs80/disks", test_disks);
    return g_test_run();
}
