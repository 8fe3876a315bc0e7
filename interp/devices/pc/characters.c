#include "interp/devices/pc/characters.h"

#include <string.h>

#include "interp/devices/font/font.h"

static int row_size(const PcMode *mode) {
    return pc_mode_is_text(mode) ? 2 * mode->columns : mode->width * pc_mode_cell_height(mode);
}

static int index_of(const PcMode *mode, int row, int column) {
    return (row - 1) * row_size(mode) + (column - 1) * (pc_mode_is_text(mode) ? 2 : GLYPH_WIDTH);
}

void pc_put_character(PcVideo *video, int row, int column, PcCharacter character) {
    const PcMode *mode = video->mode;
    guint8 *cell = pc_active_bytes(video) + index_of(mode, row, column);
    if (pc_mode_is_text(mode)) {
        cell[0] = character.byte;
        cell[1] = character.attribute;
        return;
    }
    Glyph glyph = font_pc_glyph(character.byte, pc_mode_cell_height(mode));
    for (int y = 0; y < pc_mode_cell_height(mode); y++)
        for (int x = 0; x < GLYPH_WIDTH; x++)
            cell[y * mode->width + x] = glyph.rows[y] & 0x80 >> x ? character.attribute : 0;
}

void pc_clear_rows(PcVideo *video, int top, int bottom) {
    guint8 *bytes = pc_active_bytes(video) + index_of(video->mode, top, 1);
    int size = (bottom - top + 1) * row_size(video->mode);
    if (!pc_mode_is_text(video->mode)) {
        memset(bytes, 0, size);
        return;
    }
    for (int i = 0; i < size; i += 2) {
        bytes[i] = ' ';
        bytes[i + 1] = video->text.attribute;
    }
}

void pc_scroll_rows(PcVideo *video, int top, int bottom) {
    guint8 *bytes = pc_active_bytes(video) + index_of(video->mode, top, 1);
    memmove(bytes, bytes + row_size(video->mode), (bottom - top) * row_size(video->mode));
    pc_clear_rows(video, bottom, bottom);
    video->scroll_count += video->registers.active_page == video->registers.visible_page;
}

typedef struct {
    Glyph glyphs[256];
} Font;

// A text mode needs none.
static void load_font(const PcMode *mode, Font *font) {
    for (int byte = 0; !pc_mode_is_text(mode) && byte < 256; byte++)
        font->glyphs[byte] = font_pc_glyph(byte, pc_mode_cell_height(mode));
}

static guint8 recognise(const Font *font, const Glyph *pixels) {
    for (int byte = 1; byte < 256; byte++)
        if (memcmp(&font->glyphs[byte], pixels, sizeof *pixels) == 0)
            return byte;
    return ' ';
}

static PcCharacter read_cell(const PcPage *page, const PcMode *mode, const Font *font, int row, int column) {
    int index = index_of(mode, row, column);
    if (pc_mode_is_text(mode))
        return (PcCharacter){pc_page_read(page, mode, index), pc_page_read(page, mode, index + 1)};
    Glyph pixels = {0};
    guint8 ink = 0;
    for (int y = 0; y < pc_mode_cell_height(mode); y++) {
        for (int x = 0; x < GLYPH_WIDTH; x++) {
            guint8 colour = pc_page_read(page, mode, index + y * mode->width + x);
            pixels.rows[y] = pixels.rows[y] << 1 | (colour != 0);
            ink = MAX(ink, colour);
        }
    }
    return (PcCharacter){recognise(font, &pixels), ink};
}

PcCharacter pc_get_character(const PcPage *page, const PcMode *mode, int row, int column) {
    Font font;
    load_font(mode, &font);
    return read_cell(page, mode, &font, row, column);
}

void pc_get_characters(const PcPage *page, const PcMode *mode, PcCharacter characters[PC_MAX_CELLS]) {
    Font font;
    load_font(mode, &font);
    for (int row = 1; row <= PC_ROWS; row++)
        for (int column = 1; column <= mode->columns; column++)
            *characters++ = read_cell(page, mode, &font, row, column);
}
