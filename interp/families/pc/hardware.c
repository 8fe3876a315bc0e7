#include "interp/families/pc/hardware.h"

#include "grammars/families/pc/pc.h"

static const PcVideo *video_in(const Hardware *hardware) {
    return (const PcVideo *)hardware;
}

static PcAdapter adapter_of(const Dialect *dialect) {
    return dialect == &dialect_pcjr ? PC_ADAPTER_PCJR : PC_ADAPTER_EGA;
}

static void init(Hardware *hardware) {
    pc_video_init((PcVideo *)hardware, adapter_of(hardware->dialect));
    g_strlcpy(((Pc *)hardware)->environment, "COMSPEC=C:\\COMMAND.COM", ENVIRONMENT_SIZE);
}

static void share(Hardware *copy) {
    for (int i = 0; i < PC_MAX_PAGES; i++)
        pc_page_ref(video_in(copy)->pages[i]);
}

static void release(Hardware *hardware) {
    pc_drop_pages((PcVideo *)hardware);
}

static size_t pages_size(const Hardware *hardware) {
    size_t size = 0;
    for (int i = 0; i < PC_MAX_PAGES; i++)
        size += pc_page_size(video_in(hardware)->pages[i], video_in(hardware)->mode);
    return size;
}

static bool equal(const Hardware *left, const Hardware *right) {
    return pc_video_equal(video_in(left), video_in(right)) &&
           memcmp(((const Pc *)left)->environment, ((const Pc *)right)->environment, ENVIRONMENT_SIZE) == 0;
}

static void clear(Machine *machine) {
    pc_graphics_reset((PcVideo *)machine->hardware);
    sound_reset(machine->sound, machine->clock);
}

static void write_text(Hardware *hardware, Text text) {
    pc_write((PcVideo *)hardware, text.bytes, text.length);
}

static void newline(Hardware *hardware) {
    pc_newline((PcVideo *)hardware);
}

static const char *key_text(const Hardware *hardware, Key key) {
    return pc_key_text(video_in(hardware), key - KEY_F1 + 1);
}

static ScreenInfo screen(const Hardware *hardware) {
    const PcVideo *video = video_in(hardware);
    const PcMode *mode = video->mode;
    bool shows_cursor =
        video->text.cursor_shown && video->registers.active_page == video->registers.visible_page;
    return (ScreenInfo){mode->columns,
                        PC_ROWS,
                        pc_mode_cell_height(mode),
                        pc_mode_pixel_aspect(mode),
                        pc_pos(video) - 1,
                        pc_csrlin(video) - 1,
                        video->text.top - 1,
                        video->text.bottom - 1,
                        1,
                        1,
                        shows_cursor,
                        !pc_mode_is_text(mode)};
}

static Inks pc_inks(const PcVideo *video, guint8 attribute) {
    if (video->registers.blink)
        return (Inks){attribute & 0x0F, attribute >> 4 & 7, attribute & 0x80};
    return (Inks){attribute & 0x0F, attribute >> 4};
}

static void get_cells(const Hardware *hardware, Cell *cells) {
    const PcVideo *video = video_in(hardware);
    PcCharacter characters[PC_MAX_CELLS];
    pc_get_characters(pc_visible_page(video), video->mode, characters);
    for (int i = 0; i < video->mode->columns * PC_ROWS; i++) {
        Inks inks = pc_inks(video, characters[i].attribute);
        cells[i] =
            (Cell){characters[i].byte, font_character(characters[i].byte),
                   pc_colour_rgb(video, inks.foreground), pc_colour_rgb(video, inks.background), inks.blinks};
    }
}

static void render_text(Framebuffer *frame, const PcVideo *video) {
    const PcMode *mode = video->mode;
    int height = pc_mode_cell_height(mode);
    PcCharacter characters[PC_MAX_CELLS];
    pc_get_characters(pc_visible_page(video), mode, characters);
    for (int i = 0; i < mode->columns * PC_ROWS; i++) {
        PcCharacter character = characters[i];
        framebuffer_stamp(frame, i, height, font_bold_glyph(character.byte, height),
                          pc_inks(video, character.attribute));
    }
}

static void fill_palette(Framebuffer *frame, const PcVideo *video) {
    for (int colour = 0; colour < pc_mode_colours(video->mode); colour++)
        frame->palette[colour] = pc_colour_rgb(video, colour);
}

static void render(const Hardware *hardware, Framebuffer *frame) {
    const PcVideo *video = video_in(hardware);
    fill_palette(frame, video);
    if (pc_mode_is_text(video->mode))
        render_text(frame, video);
    else
        for (int i = 0; i < frame->width * frame->height; i++)
            frame->pixels[i] = pc_page_read(pc_visible_page(video), video->mode, i);
}

static Framebuffer *render_sprite(const Hardware *hardware, const guint8 *array, size_t size) {
    const PcMode *mode = video_in(hardware)->mode;
    int width = 0, height = 0;
    if (!pc_sprite_size(mode, array, size, &width, &height))
        return NULL;
    Framebuffer *frame = framebuffer_new(width, height, pc_mode_pixel_aspect(mode));
    fill_palette(frame, video_in(hardware));
    for (int i = 0; i < width * height; i++)
        frame->pixels[i] = pc_sprite_pixel(mode, array, size, i % width, i / width);
    return frame;
}

static bool looks_same(const Hardware *a, const Hardware *b) {
    const PcVideo *left = video_in(a), *right = video_in(b);
    bool is_same = left->mode == right->mode && left->registers.blink == right->registers.blink;
    for (int colour = 0; is_same && colour < pc_mode_colours(left->mode); colour++)
        is_same = pc_colour_rgb(left, colour) == pc_colour_rgb(right, colour);
    return is_same && pc_page_equal(pc_visible_page(left), pc_visible_page(right), left->mode);
}

// In a graphics mode, a hash of the cell's pixels.
static guint32 sample_cell(const Hardware *hardware, int column, int row) {
    const PcVideo *video = video_in(hardware);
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

static int point(const Hardware *hardware, int x, int y) {
    const PcMode *mode = video_in(hardware)->mode;
    return pc_mode_is_text(mode)
               ? -1
               : pc_page_read(pc_visible_page(video_in(hardware)), mode, y * mode->width + x);
}

static GBytes *video_memory(const Hardware *hardware) {
    return pc_visible_memory(video_in(hardware));
}

static GraphicsMode graphics_mode(const Dialect *dialect, int number) {
    const PcMode *mode = pc_mode_find(adapter_of(dialect), number, 40);
    return mode ? (GraphicsMode){number, mode->width, mode->height} : (GraphicsMode){0};
}

static size_t sprite_bytes(const Dialect *dialect, int number, int width, int height) {
    return pc_mode_sprite_bytes(pc_mode_find(adapter_of(dialect), number, 40), width, height);
}

static VariableLayout variable_layout(G_GNUC_UNUSED Machine *machine) {
    return (VariableLayout){{0x1400, 0xE000}, {0xE000, 0x10000}, 2, 1};
}

const HardwareClass pc_hardware = {
    .struct_size = sizeof(Pc),
    .type_ahead = TYPE_AHEAD_LIMIT,
    .init = init,
    .equal = equal,
    .write = write_text,
    .newline = newline,
    .screen = screen,
    .cells = get_cells,
    .render = render,
    .looks_same = looks_same,
    .sample_cell = sample_cell,
    .video_memory = video_memory,
    .share = share,
    .release = release,
    .size = pages_size,
    .builtins = (const Builtin *const[]){pc_editing_builtins, pc_graphics_builtins, pc_screen_builtins,
                                         pc_shell_builtins, pc_sound_builtins, pc_system_builtins, NULL},
    .clear = clear,
    .key_text = key_text,
    .point = point,
    .graphics_mode = graphics_mode,
    .sprite_bytes = sprite_bytes,
    .render_sprite = render_sprite,
    .data_origin = BASIC_SEGMENT << 4,
    .peek = pc_map_peek,
    .poke = pc_map_poke,
    .initial_byte = pc_map_initial,
    .variable_layout = variable_layout,
    .read_port = pc_read_port,
    .write_port = pc_write_port,
};
