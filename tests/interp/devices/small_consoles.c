// The teletype and the MC-10's screen.
#include "interp/families/mc10/hardware.h"
#include "interp/state/hardware.h"
#include "tests/interp/devices/support.h"

static void teletype_wraps_late(void) {
    g_autoptr(Hardware) hardware = hardware_for("ms8k");
    print_repeated(hardware, 'A', 72);
    g_assert_cmpint(hardware_screen(hardware).cursor_column, ==, hardware_screen(hardware).columns);
    hardware_newline(hardware);
    print_repeated(hardware, 'B', 73);
    g_autofree char *transcript = take_transcript(hardware);
    g_assert_cmpstr(transcript + 71, ==,
                    "A\nBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB\nB");
}

static void teletype_controls_take_no_room(void) {
    g_autoptr(Hardware) hardware = hardware_for("ms8k");
    print(hardware, "AB\a\nC");
    g_assert_cmpint(hardware_screen(hardware).cursor_column, ==, 3);
    print(hardware, "\rX \r\nY");
    assert_text(take_transcript(hardware), "AB\a\nC\rX \nY");
    assert_text(row_text(hardware, 2), "X C");
}

static void teletype_keeps_its_last_page(void) {
    g_autoptr(Hardware) hardware = hardware_for("ms8k");
    print(hardware, "GONE\r\nTOP");
    for (int i = 1; i < 24; i++)
        hardware_newline(hardware);
    assert_text(row_text(hardware, 1), "TOP");
}

static void an_untaken_transcript_is_bounded(void) {
    g_auto(Transcript) transcript = {0};
    for (int i = 0; i <= TRANSCRIPT_LIMIT; i++)
        transcript_newline(&transcript);
    g_assert_cmpuint(transcript_size(&transcript), ==, TRANSCRIPT_LIMIT / 2 + 1);
}

static void mc10_stores_its_own_codes(void) {
    g_autoptr(Hardware) hardware = hardware_for("mc10");
    print(hardware, "1A\aa\x9F");
    g_autoptr(GBytes) memory = hardware->klass->video_memory(hardware);
    g_assert_cmpuint(g_bytes_get_size(memory), ==, 512);
    g_assert_cmpmem(g_bytes_get_data(memory, NULL), 5, "\x71\x41\x01\x9F\x60", 5);
}

static void mc10_newline_blanks_the_rest_of_the_row(void) {
    g_autoptr(Hardware) hardware = hardware_for("mc10");
    Mc6847Console *screen = as_mc10(hardware);
    assert_ok(mc6847_cls(screen, GIVEN(0)));
    print_repeated(hardware, 'A', 32);
    g_assert_cmpint(hardware_screen(hardware).cursor_column, ==, 0);
    hardware_newline(hardware);
    g_assert_cmpint(mc6847_position(screen), ==, 64);
    g_assert_cmpmem(screen->cells + 63, 2, "\x60\x80", 2);
}

static void mc10_scrolls_after_the_last_cell(void) {
    g_autoptr(Hardware) hardware = hardware_for("mc10");
    Mc6847Console *screen = as_mc10(hardware);
    mc6847_print_at(hardware, 511);
    print(hardware, "Z");
    g_assert_cmpint(screen->cells[479], ==, 'Z');
    g_assert_cmpint(mc6847_position(screen), ==, 480);
}

static void mc10_cls_takes_a_colour(void) {
    g_autoptr(Hardware) hardware = hardware_for("mc10");
    Mc6847Console *screen = as_mc10(hardware);
    assert_ok(mc6847_cls(screen, GIVEN(8)));
    g_assert_cmphex(screen->cells[511], ==, 0xFF);
    assert_ok(mc6847_cls(screen, GIVEN(9)));
    assert_text(row_text(hardware, 1), "MICROSOFT");
    g_assert_cmpint(mc6847_position(screen), ==, 32);
    assert_illegal(mc6847_cls(screen, GIVEN(256)));
}

static int point(const Mc6847Console *screen, int x, int y) {
    int colour;
    assert_ok(mc6847_point(screen, x, y, &colour));
    return colour;
}

static void mc10_pixels_share_their_cells_colour(void) {
    g_autoptr(Hardware) hardware = hardware_for("mc10");
    Mc6847Console *screen = as_mc10(hardware);
    g_assert_cmpint(point(screen, 2, 2), ==, -1);
    assert_ok(mc6847_set(screen, 2, 2, 3));
    assert_ok(mc6847_set(screen, 3, 3, 4));
    assert_ok(mc6847_set(screen, 3, 2, 0));
    assert_ok(mc6847_reset(screen, 3, 3));
    g_assert_cmphex(screen->cells[33], ==, 0xBC);
    g_assert_cmpint(point(screen, 2, 2), ==, 4);
    g_assert_cmpint(point(screen, 3, 3), ==, 0);
    assert_ok(mc6847_reset(screen, 0, 0));
    g_assert_cmphex(screen->cells[0], ==, 0x80);
    assert_illegal(mc6847_set(screen, 64, 0, 1));
    assert_illegal(mc6847_set(screen, 0, 0, 9));
    assert_illegal(mc6847_reset(screen, 0, 32));
}

static void mc10_cursor_is_in_memory(void) {
    g_autoptr(Hardware) hardware = hardware_for("mc10");
    Mc6847Console *screen = as_mc10(hardware);
    guint8 byte;
    g_assert_true(mc6847_poke(screen, 17024, 0x41) && mc6847_poke(screen, 17025, 4));
    print(hardware, "Q");
    g_assert_true(mc6847_peek(screen, 16384 + 260, &byte) && byte == 'Q');
    g_assert_true(mc6847_peek(screen, 17025, &byte) && byte == 5);
    g_assert_false(mc6847_peek(screen, 16896, &byte) || mc6847_poke(screen, 16383, 0));
}

static void mc10_bitmaps_show_the_ram(void) {
    g_autoptr(Hardware) hardware = hardware_for("mc10");
    as_mc10(hardware)->mode = (Mc6847Mode){.is_bitmap = true, .bitmap = 7};
    g_autoptr(Hardware) before = hardware_copy(hardware);
    ram_own_page(&hardware->ram, 16384 + 32 * 32)[1] = 0x40;
    g_assert_true(hardware_screen(hardware).is_graphics);
    g_assert_false(hardware_looks_same(before, hardware));
    g_assert_cmpuint(hardware_sample_pixel(hardware, 8, 32), ==, 0);
    g_assert_cmpuint(hardware_sample_pixel(hardware, 9, 32), ==, 1);
    g_assert_cmpuint(hardware_sample_pixel(hardware, 9, 32 + 128), ==, 1); // the chip reaches only 4 KB
}

static void print_at_becomes_layout(void) {
    g_autoptr(Hardware) hardware = hardware_for("mc10");
    static const int positions[] = {66, 72, 300, 33, 33};
    for (size_t i = 0; i < G_N_ELEMENTS(positions); i++) {
        mc6847_print_at(hardware, positions[i]);
        print(hardware, positions[i] == 300 ? "" : "HI");
    }
    assert_ok(mc6847_cls(as_mc10(hardware), OMITTED));
    assert_text(take_transcript(hardware), "  HI    HI\n HI\n HI");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    ADD_TEST(teletype_wraps_late);
    ADD_TEST(teletype_controls_take_no_room);
    ADD_TEST(teletype_keeps_its_last_page);
    ADD_TEST(an_untaken_transcript_is_bounded);
    ADD_TEST(mc10_stores_its_own_codes);
    ADD_TEST(mc10_newline_blanks_the_rest_of_the_row);
    ADD_TEST(mc10_scrolls_after_the_last_cell);
    ADD_TEST(mc10_cls_takes_a_colour);
    ADD_TEST(mc10_pixels_share_their_cells_colour);
    ADD_TEST(mc10_cursor_is_in_memory);
    ADD_TEST(mc10_bitmaps_show_the_ram);
    ADD_TEST(print_at_becomes_layout);
    return g_test_run();
}
