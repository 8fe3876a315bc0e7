#include "app/gui/model/screen_facts.h"

#include "interp/devices/mc10_screen.h"
#include "interp/devices/pc/video.h"
#include "interp/devices/render/cells.h"

// The size of one of SET's blocks, in the framebuffer's pixels.
enum {
    BLOCK_WIDTH = 4,
    BLOCK_HEIGHT = 6,
};

static bool is_graphics(const Console *console) {
    return console_pc(console) && !pc_mode_is_text(pc_video_mode(console_pc(console)));
}

Spot screen_spot_at(const Console *console, const Framebuffer *frame, int x, int y) {
    if (is_graphics(console))
        return spot_of_pixel(x, y);
    g_autofree CellGrid *grid = cell_grid_render(console);
    return spot_of_character(x * grid->columns / frame->width, y * grid->rows / frame->height);
}

char *screen_describe_pixel(const Console *console, const Framebuffer *frame, int x, int y) {
    int colour = frame->pixels[y * frame->width + x];
    if (is_graphics(console))
        return g_strdup_printf("(%d,%d) colour %d", x, y, colour);
    g_autofree CellGrid *grid = cell_grid_render(console);
    int column = x * grid->columns / frame->width, row = y * grid->rows / frame->height;
    int position = row * grid->columns + column;
    guint8 byte = grid->cells[position].byte;
    if (console_pc(console))
        return g_strdup_printf("row %d, column %d: CHR$(%d), colour %d", row + 1, column + 1, byte, colour);
    if (!console_mc10(console))
        return g_strdup_printf("row %d, column %d: CHR$(%d)", row + 1, column + 1, byte);
    mc10_point(console_mc10(console), x / BLOCK_WIDTH, y / BLOCK_HEIGHT, &colour);
    return g_strdup_printf("@%d holds %d; POINT(%d,%d) = %d", position, byte, x / BLOCK_WIDTH,
                           y / BLOCK_HEIGHT, colour);
}

char *screen_describe_marks(const Console *console, const ScreenMark *marks, guint count) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        const ScreenMark *mark = &marks[i];
        if (mark->step != marks[count - 1].step)
            continue;
        if (text->len == 0)
            g_string_printf(text, "Line %u: %s", location_line(mark->location),
                            mark->kind == MARK_SEED ? "PAINT" : "POINT");
        else
            g_string_append(text, "  ");
        bool has_blocks = console_mc10(console) != NULL;
        g_string_append_printf(text, "(%d,%d)", has_blocks ? mark->x / BLOCK_WIDTH : mark->x,
                               has_blocks ? mark->y / BLOCK_HEIGHT : mark->y);
        if (mark->kind == MARK_PROBE)
            g_string_append_printf(text, "=%d", mark->colour);
    }
    return g_string_free(text, FALSE);
}
