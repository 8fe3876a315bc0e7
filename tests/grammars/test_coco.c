// Color Computer listings: their detection, their tokens and the Dragon's, and the .cas and .dsk files.
#include "grammars/families/coco/coco.h"
#include "grammars/families/families.h"

static Listing *read_bytes(GBytes *file, GError **error) {
    return listing_from_bytes(g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}

static void test_detection(void) {
    static const char *const cases[][2] = {
        {"10 PMODE 4,1:PCLS", "coco"},
        {"10 CLS:POKE 65495,0", "coco"},
        {"10 IF PEEK(343)=247 THEN 10", "coco"},
        {"10 CLS 3:IF A THEN SOUND 1,1 ELSE PRINT@5,STRING$(3,191)", "coco"},
        {"10 CLS 3:PRINT@5,\"PMODE 4,1\":SOUND 1,1", "mc10"},
        {"10 CLS:POKE 16384,PEEK(2) AND PEEK(17023):POKE 1024,0", "mc10"},
        {"10 SCREEN 1:LINE(0,0)-(9,9),1,BF", "gw"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Program) program = program_parse_text(cases[i][0], NULL);
        g_assert_cmpstr(program->dialect->name, ==, cases[i][1]);
    }
}

static void test_tokens(void) {
    static const char text[] = "10 SCORE=RND(2):IF A GOTO10ELSE DIR'TO\n";
    static const char file[] = "\xff\x00\x22\x26\x21\x00\x0a"
                               "SCORE\xb3\xff\x84(2):\x85 A \x81\xa5"
                               "10:\x84 \xce:\x83TO\x00\x00\x00";
    g_autoptr(Program) program = program_parse_text(text, &dialect_coco);
    g_autoptr(GBytes) written = format_coco.write(program->listing, &dialect_coco, "");
    const char *bytes = g_bytes_get_data(written, NULL);
    g_assert_cmpmem(bytes + 5, g_bytes_get_size(written) - 5, file + 5, sizeof file - 6);
    g_autoptr(Listing) listing = read_bytes(written, NULL);
    g_assert_cmpstr(listing->text->str, ==, text);
}

static void test_dragon(void) {
    static const char file[] = "\x55\x01\x24\x01\x00\x13\x8b\x8d\xaa\x24\x12\x00\x0a"
                               "A\xcb\xff\x8c(1):\x81\xbc"
                               "10\x00\x00\x00";
    g_autoptr(Listing) listing = listing_from_bytes(file, sizeof file - 1, NULL);
    g_assert_cmpstr(listing->text->str, ==, "10 A=PEEK(1):GOTO10\n");
}

static void test_files_are_read_and_renumbered(void) {
    static const char text[] = "10 A=1:GOTO 10\n";
    g_autoptr(Program) program = program_parse_text(text, &dialect_coco);
    const Format *const *formats = (const Format *const[]){&format_coco, &format_coco_cassette, NULL};
    for (; *formats; formats++) {
        g_autoptr(GBytes) file = (*formats)->write(program->listing, &dialect_coco, "GAME");
        g_autoptr(Listing) listing = read_bytes(file, NULL);
        g_assert_true(listing->format == *formats);
        g_assert_cmpstr(listing->text->str, ==, text);

        g_autoptr(GArray) patches = g_array_new(FALSE, FALSE, sizeof(NumberPatch));
        g_array_append_vals(patches, (NumberPatch[]){{{0, 2}, 500}, {{12, 14}, 500}}, 2);
        g_autoptr(GBytes) patched = (*formats)->patch(listing, patches);
        g_autoptr(Listing) renumbered = read_bytes(patched, NULL);
        g_assert_cmpstr(renumbered->text->str, ==, "500 A=1:GOTO 500\n");
    }
}

static void test_disk(void) {
    enum {
        TABLE = 17 * 4608 + 256
    };
    g_autoptr(GBytes) file = g_bytes_new_take(g_malloc0(2304 + 257), 2304 + 257);
    g_autoptr(GBytes) image = coco_disk_wrap(file, "game", NULL);
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(image, &size);
    g_assert_cmpuint(size, ==, 161280);
    g_assert_cmpmem(bytes + TABLE, 3, "\x01\xc2\xff", 3);
    g_assert_cmpmem(bytes + TABLE + 256, 16, "GAME    BAS\0\0\0\0\1", 16);
    g_assert_true(container_coco_disk.recognise(bytes, size));
    g_assert_false(container_coco_disk.recognise(bytes, TABLE));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/coco/detection", test_detection);
    g_test_add_func("/coco/tokens", test_tokens);
    g_test_add_func("/coco/dragon", test_dragon);
    g_test_add_func("/coco/files", test_files_are_read_and_renumbered);
    g_test_add_func("/coco/disk", test_disk);
    return g_test_run();
}
