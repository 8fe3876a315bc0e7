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
}

static guint8 recognise(const Glyph *pixels, int height) {
    for (int byte = 1; byte < 255; byte++) {
        Glyph glyph = font_pc_glyph(byte, height);
        if (memcmp(&glyph, pixels, sizeof glyph) == 0)
            return byte;
    }
    return ' ';
}

PcCharacter pc_get_character(const PcPage *page, const PcMode *mode, int row, int column) {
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
    return (PcCharacter){ink ? recognise(&pixels, pc_mode_cell_height(mode)) : ' ', ink};
}
