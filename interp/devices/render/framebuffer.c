#include "interp/devices/render/framebuffer.h"

#include "interp/devices/font/font.h"
#include "interp/devices/pc/characters.h"
#include "interp/devices/pc/graphics.h"
#include "interp/devices/render/looks.h"
#include "interp/devices/teletype.h"

enum {
    LIGHT_CELL_HEIGHT = 12
};

static Framebuffer *framebuffer_new(int width, int height, double pixel_aspect) {
    Framebuffer *frame = g_malloc0(sizeof *frame + width * height);
    frame->width = width;
    frame->height = height;
    frame->pixel_aspect = pixel_aspect;
    return frame;
}

// Cells count along each row in turn.
static void stamp(Framebuffer *frame, int cell, int height, Glyph glyph, Inks inks) {
    int columns = frame->width / GLYPH_WIDTH;
    guint8 *corner = frame->pixels + cell / columns * height * frame->width + cell % columns * GLYPH_WIDTH;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < GLYPH_WIDTH; x++)
            corner[y * frame->width + x] = glyph.rows[y] & 0x80 >> x ? inks.foreground : inks.background;
}

static Framebuffer *render_teletype(const Teletype *teletype) {
    // Ten characters and six lines to the inch.
    double pixel_aspect = (6.0 * LIGHT_CELL_HEIGHT) / (10.0 * GLYPH_WIDTH);
    Framebuffer *frame =
        framebuffer_new(TELETYPE_COLUMNS * GLYPH_WIDTH, TELETYPE_ROWS * LIGHT_CELL_HEIGHT, pixel_aspect);
    frame->palette[0] = TELETYPE_PAPER;
    frame->palette[1] = TELETYPE_INK;
    for (int i = 0; i < TELETYPE_COLUMNS * TELETYPE_ROWS; i++) {
        guint8 byte = teletype->page[i / TELETYPE_COLUMNS][i % TELETYPE_COLUMNS];
        stamp(frame, i, LIGHT_CELL_HEIGHT, font_light_glyph(byte), (Inks){1, 0});
    }
    return frame;
}

static Glyph mc10_glyph(guint8 byte) {
    if (!(byte & 0x80))
        return font_light_glyph(mc10_letter(byte));
    Glyph glyph = {0};
    for (int y = 0; y < LIGHT_CELL_HEIGHT; y++) {
        int pair = y < LIGHT_CELL_HEIGHT / 2 ? byte >> 2 : byte;
        glyph.rows[y] = (pair & 2 ? 0xF0 : 0) | (pair & 1 ? 0x0F : 0);
    }
    return glyph;
}

static Framebuffer *render_mc10(const Mc10Screen *screen) {
    Framebuffer *frame = framebuffer_new(MC10_COLUMNS * GLYPH_WIDTH, MC10_ROWS * LIGHT_CELL_HEIGHT, 1);
    for (int colour = 0; colour < MC10_COLOURS; colour++)
        frame->palette[colour] = mc10_rgb(colour);
    for (int i = 0; i < MC10_CELLS; i++)
        stamp(frame, i, LIGHT_CELL_HEIGHT, mc10_glyph(screen->cells[i]), mc10_inks(screen, screen->cells[i]));
    return frame;
}

static void stamp_pc_text(Framebuffer *frame, const PcVideo *video) {
    const PcMode *mode = video->mode;
    int height = pc_mode_cell_height(mode);
    PcCharacter characters[PC_MAX_CELLS];
    pc_get_characters(pc_visible_page(video), mode, characters);
    for (int i = 0; i < mode->columns * PC_ROWS; i++) {
        PcCharacter character = characters[i];
        stamp(frame, i, height, font_pc_glyph(character.byte, height), pc_inks(video, character.attribute));
    }
}

static Framebuffer *render_pc(const PcVideo *video) {
    const PcMode *mode = video->mode;
    Framebuffer *frame = framebuffer_new(mode->width, mode->height, pc_mode_pixel_aspect(mode));
    for (int colour = 0; colour < pc_mode_colours(mode); colour++)
        frame->palette[colour] = pc_colour_rgb(video, colour);
    if (pc_mode_is_text(mode))
        stamp_pc_text(frame, video);
    else
        for (int i = 0; i < mode->width * mode->height; i++)
            frame->pixels[i] = pc_page_read(pc_visible_page(video), mode, i);
    return frame;
}

Framebuffer *framebuffer_render(const Console *console) {
    if (console_teletype(console))
        return render_teletype(console_teletype(console));
    return console_mc10(console) ? render_mc10(console_mc10(console)) : render_pc(console_pc(console));
}

Framebuffer *framebuffer_render_sprite(const Console *console, const guint8 *array, size_t size) {
    const PcVideo *video = console_pc(console);
    int width = 0, height = 0;
    if (!video || !pc_sprite_size(video->mode, array, size, &width, &height))
        return NULL;
    Framebuffer *frame = framebuffer_new(width, height, pc_mode_pixel_aspect(video->mode));
    for (int colour = 0; colour < pc_mode_colours(video->mode); colour++)
        frame->palette[colour] = pc_colour_rgb(video, colour);
    for (int i = 0; i < width * height; i++)
        frame->pixels[i] = pc_sprite_pixel(video->mode, array, size, i % width, i / width);
    return frame;
}

static bool pc_sources_equal(const PcVideo *left, const PcVideo *right) {
    bool equal = left->mode == right->mode && left->registers.blink == right->registers.blink;
    for (int colour = 0; equal && colour < pc_mode_colours(left->mode); colour++)
        equal = pc_colour_rgb(left, colour) == pc_colour_rgb(right, colour);
    return equal && pc_page_equal(pc_visible_page(left), pc_visible_page(right), left->mode);
}

bool framebuffer_sources_equal(const Console *left, const Console *right) {
    const Teletype *paper[] = {console_teletype(left), console_teletype(right)};
    const Mc10Screen *screens[] = {console_mc10(left), console_mc10(right)};
    if (paper[0] && paper[1])
        return memcmp(paper[0]->page, paper[1]->page, sizeof paper[0]->page) == 0;
    if (screens[0] && screens[1])
        return screens[0]->orange == screens[1]->orange &&
               memcmp(screens[0]->cells, screens[1]->cells, MC10_CELLS) == 0;
    return console_pc(left) && console_pc(right) && pc_sources_equal(console_pc(left), console_pc(right));
}
