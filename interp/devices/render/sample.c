#include "interp/devices/render/sample.h"

#include "interp/devices/font/font.h"
#include "interp/devices/mc10_screen.h"
#include "interp/devices/pc/state.h"
#include "interp/devices/teletype.h"

enum {
    CHARACTER_TAG = 1 << 30, // keeps a character apart from a colour
    LIGHT_ROW_HEIGHT = 2 * MC10_BLOCK_HEIGHT,
};

static bool is_inside(int x, int y, int width, int height) {
    return x >= 0 && x < width && y >= 0 && y < height;
}

// In a graphics mode, a hash of the cell's pixels.
static guint32 pc_character(const PcVideo *video, int column, int row) {
    const PcMode *mode = video->mode;
    const PcPage *page = pc_visible_page(video);
    if (pc_mode_is_text(mode)) {
        int index = 2 * (row * mode->columns + column);
        return pc_page_read(page, mode, index) | pc_page_read(page, mode, index + 1) << 8;
    }
    int height = pc_mode_cell_height(mode);
    guint32 hash = 0;
    for (int y = row * height; y < (row + 1) * height; y++)
        for (int x = column * GLYPH_WIDTH; x < (column + 1) * GLYPH_WIDTH; x++)
            hash = (hash ^ pc_page_read(page, mode, y * mode->width + x)) * 16777619U;
    return hash;
}

guint32 sample_character(const Console *console, int column, int row) {
    const Teletype *teletype = console_teletype(console);
    const Mc10Screen *mc10 = console_mc10(console);
    int rows = teletype ? TELETYPE_ROWS : mc10 ? MC10_ROWS : PC_ROWS;
    if (!is_inside(column, row, console_width(console), rows))
        return SAMPLE_OFF_SCREEN;
    if (teletype)
        return CHARACTER_TAG | (guint8)teletype->page[row][column];
    return CHARACTER_TAG |
           (mc10 ? mc10->cells[row * MC10_COLUMNS + column] : pc_character(console_pc(console), column, row));
}

guint32 sample_pixel(const Console *console, int x, int y) {
    if (x < 0 || y < 0)
        return SAMPLE_OFF_SCREEN;
    const PcVideo *video = console_pc(console);
    if (video && !pc_mode_is_text(video->mode)) {
        const PcMode *mode = video->mode;
        return is_inside(x, y, mode->width, mode->height)
                   ? pc_page_read(pc_visible_page(video), mode, y * mode->width + x)
                   : SAMPLE_OFF_SCREEN;
    }
    int colour = -1;
    if (console_mc10(console))
        mc10_point(console_mc10(console), x / MC10_BLOCK_WIDTH, y / MC10_BLOCK_HEIGHT, &colour);
    return colour >= 0 ? (guint32)colour
                       : sample_character(console, x / GLYPH_WIDTH, y / sample_scrolling(console).row_height);
}

Scrolling sample_scrolling(const Console *console) {
    if (console_teletype(console))
        return (Scrolling){console_teletype(console)->scroll_count, 0, TELETYPE_ROWS - 1, LIGHT_ROW_HEIGHT};
    if (console_mc10(console))
        return (Scrolling){console_mc10(console)->scroll_count, 0, MC10_ROWS - 1, LIGHT_ROW_HEIGHT};
    const PcVideo *video = console_pc(console);
    return (Scrolling){video->scroll_count, video->text.top - 1, video->text.bottom - 1,
                       pc_mode_cell_height(video->mode)};
}
