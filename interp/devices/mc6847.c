#include "interp/devices/mc6847.h"

enum {
    BLACK,
    GREEN,
    BUFF = 5,
    DARK_GREEN = 9,
    DARK_ORANGE,
    LIGHT_ORANGE,
};

static const Rgb palette[] = {
    0x000000, 0x1CD510, 0xE8E83C, 0x2A22C8, 0xB4141E, 0xF0F0E6, // black, green, yellow, blue, red, buff
    0x14C896, 0xE632DC, 0xF07814, 0x003400, 0x3C1400, 0xFFB43C, // cyan, magenta, orange
};

static Inks inks_of(guint8 byte, bool orange) {
    if (byte & 0x80)
        return (Inks){(byte >> 4 & 7) + 1, BLACK};
    int dark = orange ? DARK_ORANGE : DARK_GREEN, light = orange ? LIGHT_ORANGE : GREEN;
    return byte & 0x40 ? (Inks){dark, light} : (Inks){light, dark};
}

// The 64 glyphs are ASCII's @ to _, then space to ?, with arrows in place of ^ and _.
static guint8 letter_of(guint8 byte) {
    int glyph = byte & 0x3F;
    int letter = glyph < 0x20 ? glyph + 0x40 : glyph;
    if (letter == '^')
        return 0x18;
    return letter == '_' ? 0x1B : letter;
}

static guint8 block_row(int pair) {
    return (pair & 2 ? 0xF0 : 0) | (pair & 1 ? 0x0F : 0);
}

static Glyph glyph_of(guint8 byte) {
    if (!(byte & 0x80))
        return font_light_glyph(letter_of(byte));
    Glyph glyph = {0};
    for (int y = 0; y < LIGHT_GLYPH_HEIGHT; y++)
        glyph.rows[y] = block_row(y < LIGHT_GLYPH_HEIGHT / 2 ? byte >> 2 : byte);
    return glyph;
}

static gunichar character_of(guint8 byte) {
    static const gunichar quadrants[] = U" ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█";
    return byte & 0x80 ? quadrants[byte & 0x0F] : font_character(letter_of(byte));
}

Mc6847Layout mc6847_layout(Mc6847Mode mode) {
    static const struct {
        int row_bytes, row_lines;
    } bitmaps[] = {{16, 3}, {16, 3}, {32, 3}, {16, 2}, {32, 2}, {16, 1}, {32, 1}, {32, 1}};
    if (!mode.is_bitmap) {
        int lines = mode.row_lines ?: LIGHT_GLYPH_HEIGHT;
        int block_height = mode.is_external ? LIGHT_GLYPH_HEIGHT / 3 : MC6847_BLOCK_HEIGHT;
        return (Mc6847Layout){MC6847_COLUMNS, MC6847_HEIGHT / lines, 0, MC6847_BLOCK_WIDTH,
                              MIN(lines, block_height)};
    }
    int row_bytes = bitmaps[mode.bitmap % 8].row_bytes, bits = mode.bitmap % 2 ? 1 : 2;
    int lines = mode.row_lines ?: bitmaps[mode.bitmap % 8].row_lines;
    return (Mc6847Layout){row_bytes, MC6847_HEIGHT / lines, bits, MC6847_WIDTH / row_bytes * bits / 8, lines};
}

bool mc6847_shows_text(Mc6847Mode mode) {
    return !mode.is_bitmap && !mode.is_external && mc6847_layout(mode).rows == MC6847_ROWS;
}

static int offset_in(const Mc6847Layout *layout, int x, int y) {
    return y * layout->rows / MC6847_HEIGHT * layout->row_bytes + x * layout->row_bytes / MC6847_WIDTH;
}

int mc6847_offset(Mc6847Mode mode, int x, int y) {
    Mc6847Layout layout = mc6847_layout(mode);
    return offset_in(&layout, x, y);
}

static int pixel_in(const Mc6847Layout *layout, guint8 byte, int x) {
    int bits = layout->pixel_bits;
    return (guint8)(byte << x / layout->pixel_width * bits % 8) >> (8 - bits);
}

int mc6847_bitmap_pixel(Mc6847Mode mode, guint8 byte, int x) {
    Mc6847Layout layout = mc6847_layout(mode);
    return pixel_in(&layout, byte, x);
}

void mc6847_cells(const guint8 *bytes, Mc6847Mode mode, Cell *cells) {
    bool shows_text = mc6847_shows_text(mode);
    for (int i = 0; i < MC6847_CELLS; i++) {
        guint8 byte = shows_text ? bytes[i] : 0x80;
        Inks inks = inks_of(byte, mode.second_set);
        cells[i] = (Cell){byte, character_of(byte), palette[inks.foreground], palette[inks.background]};
    }
}

static void render_bitmap(const guint8 *bytes, Mc6847Mode mode, Framebuffer *frame) {
    Mc6847Layout layout = mc6847_layout(mode);
    int first = mode.second_set ? BUFF : GREEN, dark = mode.second_set ? BLACK : DARK_GREEN;
    for (int y = 0; y < MC6847_HEIGHT; y++) {
        for (int x = 0; x < MC6847_WIDTH; x++) {
            int pixel = pixel_in(&layout, bytes[offset_in(&layout, x, y)], x);
            frame->pixels[y * MC6847_WIDTH + x] = layout.pixel_bits == 2 ? first + pixel
                                                  : pixel                ? first
                                                                         : dark;
        }
    }
}

// With no font attached, the chip reads the byte itself as every line of a character.
static Glyph external_glyph_of(guint8 byte) {
    Glyph glyph = {0};
    for (int y = 0; y < LIGHT_GLYPH_HEIGHT; y++)
        glyph.rows[y] = byte & 0x80 ? block_row(byte >> (4 - y / 4 * 2)) : byte;
    return glyph;
}

static void render_text(const guint8 *bytes, Mc6847Mode mode, Framebuffer *frame) {
    int lines = MC6847_HEIGHT / mc6847_layout(mode).rows;
    for (int i = 0; i < MC6847_HEIGHT / lines * MC6847_COLUMNS; i++) {
        Glyph glyph = mode.is_external ? external_glyph_of(bytes[i]) : glyph_of(bytes[i]);
        Inks inks = inks_of(bytes[i], mode.second_set);
        if (mode.is_external && bytes[i] & 0x80)
            inks.foreground = (mode.second_set ? BUFF : GREEN) + (bytes[i] >> 6);
        memmove(glyph.rows, glyph.rows + i / MC6847_COLUMNS * lines % LIGHT_GLYPH_HEIGHT, lines);
        framebuffer_stamp(frame, i, lines, glyph, inks);
    }
}

void mc6847_render(const guint8 *bytes, Mc6847Mode mode, Framebuffer *frame) {
    memcpy(frame->palette, palette, sizeof palette);
    (mode.is_bitmap ? render_bitmap : render_text)(bytes, mode, frame);
}

bool mc6847_block(guint8 byte, Rgb quarters[4]) {
    Inks inks = inks_of(byte, false);
    for (int i = 0; i < 4; i++)
        quarters[i] = palette[byte & 8 >> i ? inks.foreground : inks.background];
    return byte & 0x80;
}
