// Glyphs, framebuffers and cell grids.
#include <string.h>

#include "interp/devices/picture.h"
#include "interp/families/mc10/hardware.h"
#include "interp/state/hardware.h"
#include "tests/interp/devices/support.h"

static Rgb rgb_at(const Framebuffer *frame, int x, int y) {
    return frame->palette[frame->pixels[y * frame->width + x]];
}

static void no_two_glyphs_are_alike(void) {
    for (int height = 8; height <= 14; height += 6) {
        for (int a = 1; a < 255; a++) {
            for (int b = 1; b < a; b++) {
                Glyph left = font_bold_glyph(a, height), right = font_bold_glyph(b, height);
                if (memcmp(&left, &right, sizeof left) == 0)
                    g_test_fail_printf("%d is like %d in %d rows", a, b, height);
            }
        }
    }
}

static void box_lines_join_up(void) {
    g_autoptr(Hardware) hardware = hardware_in_mode(2);
    print(hardware, "\xC9\xD1");
    assert_text(picture(as_pc(hardware), 0, 1, 16, 7),
                "................ .111111111111111 .11............. .11..11111111111 "
                ".11..11....11... .11..11....11... .11..11....11...");
}

static void characters_agree_with_iconv(void) {
    for (int byte = 0x80; byte < 0xFF; byte++) {
        g_autofree char *text = g_convert((char[]){(char)byte}, 1, "UTF-8", "CP437", NULL, NULL, NULL);
        if (!text) {
            g_test_skip("iconv has no CP437");
            return;
        }
        g_assert_cmphex(font_character(byte), ==, g_utf8_get_char(text));
    }
}

static void frames_have_their_native_size(void) {
    static const int sizes[][2] = {{640, 200}, {320, 200}, {640, 200}, {160, 200}, {320, 200},
                                   {320, 200}, {640, 200}, {320, 200}, {640, 200}, {640, 350}};
    for (int mode = 0; mode <= 9; mode++) {
        g_autoptr(Hardware) hardware = hardware_in_mode(mode);
        g_autofree Framebuffer *frame = hardware_render(hardware);
        g_assert_cmpint(frame->width, ==, sizes[mode][0]);
        g_assert_cmpint(frame->height, ==, sizes[mode][1]);
        g_assert_cmpfloat_with_epsilon(frame->width * frame->pixel_aspect / frame->height, 4.0 / 3, 1e-9);
    }
}

static void pc_text_shows_its_attributes(void) {
    g_autoptr(Hardware) hardware = hardware_in_mode(0);
    assert_ok(pc_color(as_pc(hardware), GIVEN(30), GIVEN(1), OMITTED));
    assert_ok(pc_locate(as_pc(hardware), (PcLocateArguments){.cursor = GIVEN(1)}));
    print(hardware, "\xDD");
    g_autofree Framebuffer *frame = hardware_render(hardware);
    g_assert_cmphex(rgb_at(frame, 3, 7), ==, 0xFFFF55);
    g_assert_cmphex(rgb_at(frame, 4, 7), ==, 0x0000AA);
    g_autofree CellGrid *grid = hardware_cells(hardware);
    g_assert_true(grid->cells[0].blinks && grid->cursor_shown && grid->cursor_column == 1);
    g_assert_cmphex(grid->cells[0].background, ==, 0x0000AA);
    pc_out(as_pc(hardware), 0x3D8, 0x09);
    g_autofree CellGrid *steady = hardware_cells(hardware);
    g_assert_cmphex(steady->cells[0].background, ==, 0x5555FF);
}

static void mc10_blocks_have_four_pixels(void) {
    g_autoptr(Hardware) hardware = hardware_for("mc10");
    assert_ok(mc6847_set(as_mc10(hardware), 1, 0, 4));
    g_autofree Framebuffer *frame = hardware_render(hardware);
    g_assert_cmpint(frame->pixels[5 * 256 + 4], ==, 4);
    g_assert_cmphex(rgb_at(frame, 3, 5) | rgb_at(frame, 4, 6), ==, 0);
    assert_text(row_text(hardware, 1), "▝");
}

static void mc10_text_has_inverse_and_two_colour_sets(void) {
    g_autoptr(Hardware) hardware = hardware_for("mc10");
    print(hardware, "Aa^");
    assert_text(row_text(hardware, 1), "AA↑");
    g_autofree CellGrid *green = hardware_cells(hardware);
    g_assert_cmphex(green->cells[0].foreground, ==, green->cells[1].background);
    as_mc10(hardware)->mode.second_set = true;
    g_autofree CellGrid *orange = hardware_cells(hardware);
    g_assert_cmphex(orange->cells[0].background, !=, green->cells[0].background);
}

// Each mode shows the byte $9C, which is 10 01 11 00, at the start of its second row of memory.
static void the_6847_has_bitmaps_and_semigraphics(void) {
    static const struct {
        Mc6847Mode mode;
        int offset, y;
        const char *pixels;
    } modes[] = {
        {{true, 0}, 16, 3, "3333222244441111"},
        {{true, 1}, 16, 5, "1199991111119999"},
        {{true, 4, false, true}, 32, 2, "7766885555555555"},
        {{true, 7, false, true}, 32, 1, "5005550000000000"},
        {{true, 7, .row_lines = 3}, 32, 5, "1991119999999999"},
        {{.is_external = true}, 32, 12, "0000333399999999"},
        {{.is_external = true, .second_set = true}, 32, 16, "77777777"},
        {{.row_lines = 3}, 32, 3, "22222222"},
        {{.row_lines = 3}, 64, 6, "00000000"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        guint8 bytes[MC6847_MEMORY_LIMIT] = {0};
        bytes[modes[i].offset] = 0x9C;
        g_autofree Framebuffer *frame = framebuffer_new(MC6847_WIDTH, MC6847_HEIGHT, 1);
        mc6847_render(bytes, modes[i].mode, frame);
        for (int x = 0; modes[i].pixels[x]; x++)
            g_assert_cmpint(frame->pixels[modes[i].y * MC6847_WIDTH + x], ==, modes[i].pixels[x] - '0');
        g_assert_false(mc6847_shows_text(modes[i].mode));
    }
}

static void the_teletype_is_ink_on_paper(void) {
    g_autoptr(Hardware) hardware = hardware_for("ms8k");
    print(hardware, "-");
    g_autofree Framebuffer *frame = hardware_render(hardware);
    g_assert_cmphex(rgb_at(frame, 3, 6), <, rgb_at(frame, 3, 5));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    ADD_TEST(no_two_glyphs_are_alike);
    ADD_TEST(box_lines_join_up);
    ADD_TEST(characters_agree_with_iconv);
    ADD_TEST(frames_have_their_native_size);
    ADD_TEST(pc_text_shows_its_attributes);
    ADD_TEST(mc10_blocks_have_four_pixels);
    ADD_TEST(mc10_text_has_inverse_and_two_colour_sets);
    ADD_TEST(the_6847_has_bitmaps_and_semigraphics);
    ADD_TEST(the_teletype_is_ink_on_paper);
    return g_test_run();
}
