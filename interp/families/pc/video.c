#include "interp/families/pc/video.h"

#include <string.h>

#include "interp/families/pc/state.h"

static const struct {
    PcAdapter adapter;
    PcMode mode;
} modes[] = {
    // number, columns, width, height, bits, layout, COLOR, hues, page size, pages, BIOS number
    {PC_ADAPTER_EGA, {0, 40, 320, 200, 4, PC_LAYOUT_TEXT, PC_COLOR_TEXT, 64, 0x800, 8, 1}},
    {PC_ADAPTER_EGA, {0, 80, 640, 200, 4, PC_LAYOUT_TEXT, PC_COLOR_TEXT, 64, 0x1000, 4, 3}},
    {PC_ADAPTER_EGA, {1, 40, 320, 200, 2, PC_LAYOUT_PACKED, PC_COLOR_CGA, 16, 0x4000, 1, 4}},
    {PC_ADAPTER_EGA, {2, 80, 640, 200, 1, PC_LAYOUT_PACKED, PC_COLOR_ILLEGAL, 16, 0x4000, 1, 6}},
    {PC_ADAPTER_EGA, {7, 40, 320, 200, 4, PC_LAYOUT_PLANAR, PC_COLOR_FOREGROUND, 16, 0x2000, 8, 13}},
    {PC_ADAPTER_EGA, {8, 80, 640, 200, 4, PC_LAYOUT_PLANAR, PC_COLOR_FOREGROUND, 16, 0x4000, 4, 14}},
    {PC_ADAPTER_EGA, {9, 80, 640, 350, 4, PC_LAYOUT_PLANAR, PC_COLOR_FOREGROUND, 64, 0x8000, 2, 16}},
    {PC_ADAPTER_PCJR, {0, 40, 320, 200, 4, PC_LAYOUT_TEXT, PC_COLOR_TEXT, 16, 0x800, 8, 1}},
    {PC_ADAPTER_PCJR, {0, 80, 640, 200, 4, PC_LAYOUT_TEXT, PC_COLOR_TEXT, 16, 0x1000, 4, 3}},
    {PC_ADAPTER_PCJR, {1, 40, 320, 200, 2, PC_LAYOUT_PACKED, PC_COLOR_CGA, 16, 0x4000, 8, 4}},
    {PC_ADAPTER_PCJR, {2, 80, 640, 200, 1, PC_LAYOUT_PACKED, PC_COLOR_ILLEGAL, 16, 0x4000, 8, 6}},
    {PC_ADAPTER_PCJR, {3, 20, 160, 200, 4, PC_LAYOUT_PACKED, PC_COLOR_FOREGROUND, 16, 0x4000, 8, 8}},
    {PC_ADAPTER_PCJR, {4, 40, 320, 200, 2, PC_LAYOUT_PACKED, PC_COLOR_FOREGROUND, 16, 0x4000, 8, 4}},
    {PC_ADAPTER_PCJR, {5, 40, 320, 200, 4, PC_LAYOUT_PACKED, PC_COLOR_FOREGROUND, 16, 0x8000, 4, 9}},
    {PC_ADAPTER_PCJR, {6, 80, 640, 200, 2, PC_LAYOUT_PAIRED, PC_COLOR_FOREGROUND, 16, 0x8000, 4, 10}},
};

const PcMode *pc_mode_find(PcAdapter adapter, int number, int columns) {
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        const PcMode *mode = &modes[i].mode;
        bool right_width = !pc_mode_is_text(mode) || (mode->columns == 80) == (columns == 80);
        if (modes[i].adapter == adapter && mode->number == number && right_width)
            return mode;
    }
    return NULL;
}

const PcMode *pc_mode_with_columns(PcAdapter adapter, const PcMode *mode, int columns) {
    // By SCREEN number, the mode that 20, 40 and 80 columns lead to.
    static const int numbers[][3] = {{3, 0, 0}, {3, 1, 2}, {3, 1, 2}, {3, 1, 2}, {3, 4, 2},
                                     {3, 5, 6}, {3, 5, 6}, {3, 7, 8}, {3, 7, 8}, {3, 1, 9}};
    if (columns != 20 && columns != 40 && columns != 80)
        return NULL;
    return pc_mode_find(adapter, numbers[mode->number][columns / 40], columns);
}

size_t pc_mode_sprite_bytes(const PcMode *mode, int width, int height) {
    if (pc_mode_is_text(mode))
        return 0;
    size_t planes = pc_mode_planes(mode);
    size_t plane_bytes = ((size_t)MAX(width, 0) * mode->bits / planes + 7) / 8;
    return PC_SPRITE_HEADER_BYTES + plane_bytes * planes * MAX(height, 0);
}

struct PcPage {
    gatomicrefcount references;
    guint8 bytes[];
};

static int size_for(const PcMode *mode) {
    return pc_mode_is_text(mode) ? mode->page_size : mode->width * mode->height;
}

PcPage *pc_page_ref(PcPage *page) {
    if (page)
        g_atomic_ref_count_inc(&page->references);
    return page;
}

void pc_page_unref(PcPage *page) {
    if (page && g_atomic_ref_count_dec(&page->references))
        g_free(page);
}

size_t pc_page_size(const PcPage *page, const PcMode *mode) {
    return page ? sizeof *page + size_for(mode) : 0;
}

guint8 pc_page_read(const PcPage *page, const PcMode *mode, int index) {
    static const guint8 blank_cell[] = {' ', 7};
    if (page)
        return page->bytes[index];
    return pc_mode_is_text(mode) ? blank_cell[index % 2] : 0;
}

bool pc_page_equal(const PcPage *left, const PcPage *right, const PcMode *mode) {
    if (left == right)
        return true;
    if (left && right)
        return memcmp(left->bytes, right->bytes, size_for(mode)) == 0;
    for (int i = 0; i < size_for(mode); i++)
        if (pc_page_read(left, mode, i) != pc_page_read(right, mode, i))
            return false;
    return true;
}

static PcPage *duplicate(const PcPage *page, const PcMode *mode) {
    PcPage *copy = g_malloc0(sizeof *copy + size_for(mode));
    g_atomic_ref_count_init(&copy->references);
    if (page)
        memcpy(copy->bytes, page->bytes, size_for(mode));
    else if (pc_mode_is_text(mode))
        for (int i = 0; i < size_for(mode); i++)
            copy->bytes[i] = pc_page_read(NULL, mode, i);
    return copy;
}

guint8 *pc_page_write(PcPage **page, const PcMode *mode) {
    if (!*page || !g_atomic_ref_count_compare(&(*page)->references, 1)) {
        PcPage *own = duplicate(*page, mode);
        pc_page_unref(*page);
        *page = own;
    }
    return (*page)->bytes;
}

// The adapter's life, and the statements that choose a mode and its pages.

static const struct {
    int columns;
    int memory;
    bool shares_main_memory; // so CLEAR sizes it, and SCREEN can say whether to erase it
} adapters[] = {
    [PC_ADAPTER_EGA] = {80, 0x10000, false},
    [PC_ADAPTER_PCJR] = {40, 0x4000, true},
};

void pc_drop_pages(PcVideo *video) {
    for (int page = 0; page < PC_MAX_PAGES; page++)
        g_clear_pointer(&video->pages[page], pc_page_unref);
}

int pc_page_count(const PcVideo *video, const PcMode *mode) {
    return MIN(mode->pages, video->registers.reserved_bytes / mode->page_size);
}

static void enter_mode(PcVideo *video, const PcMode *mode) {
    pc_drop_pages(video);
    video->mode = mode;
    video->registers.write_planes = 0x0F;
    video->registers.read_plane = 0;
    pc_colours_enter_mode(video);
    pc_text_enter_mode(video);
    pc_graphics_enter_mode(video);
}

static void enter_mode_at_first_page(PcVideo *video, const PcMode *mode) {
    video->registers.active_page = video->registers.visible_page = 0;
    enter_mode(video, mode);
}

void pc_video_init(PcVideo *video, PcAdapter adapter) {
    video->adapter = adapter;
    video->registers.reserved_bytes = adapters[adapter].memory;
    video->registers.burst = 1;
    pc_keys_init(video);
    enter_mode(video, pc_mode_find(adapter, 0, adapters[adapter].columns));
}

static bool axis_equal(PcWorldAxis left, PcWorldAxis right) {
    return left.zero == right.zero && left.far == right.far && left.last == right.last;
}

static bool world_equal(const PcVideo *left, const PcVideo *right) {
    if (!left->has_world || !right->has_world)
        return left->has_world == right->has_world;
    return axis_equal(left->world_x, right->world_x) && axis_equal(left->world_y, right->world_y);
}

bool pc_video_equal(const PcVideo *left, const PcVideo *right) {
    bool equal = left->mode == right->mode && world_equal(left, right) &&
                 memcmp(&left->registers, &right->registers, sizeof left->registers) == 0 &&
                 memcmp(&left->text, &right->text, sizeof left->text) == 0 &&
                 memcmp(&left->drawing, &right->drawing, sizeof left->drawing) == 0;
    for (int page = 0; equal && page < PC_MAX_PAGES; page++)
        equal = pc_page_equal(left->pages[page], right->pages[page], left->mode);
    return equal;
}

BasicError pc_screen(PcVideo *video, PcScreenArguments arguments) {
    enum {
        ALWAYS_ERASE = 2
    };
    PcRegisters *registers = &video->registers;
    int number = optional_or(arguments.mode, video->mode->number);
    const PcMode *mode = pc_mode_find(video->adapter, number, video->mode->columns);
    int pages = mode ? pc_page_count(video, mode) : 0;
    int last_erase = adapters[video->adapter].shares_main_memory ? ALWAYS_ERASE : -1;
    if (pages == 0 || !omitted_or_within(arguments.burst, 0, 255) ||
        !omitted_or_within(arguments.active_page, 0, pages - 1) ||
        !omitted_or_within(arguments.visible_page, 0, pages - 1) ||
        !omitted_or_within(arguments.erase, 0, last_erase))
        return ERR_ILLEGAL_FUNCTION_CALL;

    int active = optional_or(arguments.active_page, registers->active_page);
    int visible =
        optional_or(arguments.visible_page, optional_or(arguments.active_page, registers->visible_page));
    int burst = optional_or(arguments.burst, registers->burst) != 0;
    bool erases =
        mode != video->mode || burst != registers->burst || optional_or(arguments.erase, 0) == ALWAYS_ERASE;
    registers->active_page = active < pages ? active : 0;
    registers->visible_page = visible < pages ? visible : 0;
    registers->burst = burst;
    if (erases)
        enter_mode(video, mode);
    return ERR_NONE;
}

BasicError pc_width(PcVideo *video, int columns) {
    const PcMode *mode = pc_mode_with_columns(video->adapter, video->mode, columns);
    if (!mode || pc_page_count(video, mode) == 0)
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (mode != video->mode)
        enter_mode_at_first_page(video, mode);
    return ERR_NONE;
}

BasicError pc_pcopy(PcVideo *video, int from, int to) {
    int last = pc_page_count(video, video->mode) - 1;
    if (!within(from, 0, last) || !within(to, 0, last))
        return ERR_ILLEGAL_FUNCTION_CALL;
    PcPage *page = pc_page_ref(video->pages[from]);
    pc_page_unref(video->pages[to]);
    video->pages[to] = page;
    return ERR_NONE;
}

BasicError pc_reserve_memory(PcVideo *video, int bytes) {
    if (!adapters[video->adapter].shares_main_memory)
        return ERR_NONE;
    const PcMode *smallest = pc_mode_find(video->adapter, 0, 40);
    if (bytes < smallest->page_size)
        return ERR_ILLEGAL_FUNCTION_CALL;
    video->registers.reserved_bytes =
        (MIN(bytes, 1 << 20) + 1023) / 1024 * 1024; // 65535 is two pages of 32 KB
    int last_page_in_use = MAX(video->registers.active_page, video->registers.visible_page);
    if (last_page_in_use >= pc_page_count(video, video->mode))
        enter_mode_at_first_page(video, smallest);
    return ERR_NONE;
}

// COLOR and PALETTE. A pixel or an attribute holds a colour; the palette gives each colour a hue.

enum {
    WHITE = 15,
    CGA_BRIGHT = 0x10,
    CGA_COOL = 0x20, // cyan, magenta and white, not green, red and brown
};

// The 16 hues of the CGA among the EGA's 64, whose bits are rgbRGB.
static const guint8 standard_hues[16] = {0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63};

guint32 pc_colour_rgb(const PcVideo *video, int colour) {
    int hue = video->registers.palette[colour];
    if (video->mode->hues == 16)
        hue = standard_hues[hue];
    guint32 rgb = 0;
    for (int gun = 2; gun >= 0; gun--)
        rgb = rgb << 8 | ((hue >> gun & 1) * 0xAA + (hue >> (gun + 3) & 1) * 0x55);
    return rgb;
}

void pc_select_cga_colours(PcVideo *video, guint8 bits) {
    guint8 *palette = video->registers.palette;
    if (video->mode->bits == 1)
        palette[1] = bits & 0x0F;
    if (video->mode->bits != 2)
        return;
    palette[0] = bits & 0x0F;
    for (int colour = 1; colour < 4; colour++)
        palette[colour] = 2 * colour + (bits & CGA_COOL ? 1 : 0) + (bits & CGA_BRIGHT ? 8 : 0);
}

void pc_palette_reset(PcVideo *video) {
    for (int colour = 0; colour < 16; colour++)
        video->registers.palette[colour] = video->mode->hues == 16 ? colour : standard_hues[colour];
    pc_select_cga_colours(video, video->mode->bits == 1 ? WHITE : CGA_BRIGHT | CGA_COOL);
}

void pc_colours_enter_mode(PcVideo *video) {
    pc_palette_reset(video);
    video->registers.blink = true;
    video->text.attribute = pc_mode_is_text(video->mode) ? 7 : pc_mode_colours(video->mode) - 1;
}

// An attribute's bits are blink, three of background, and four of foreground.
static BasicError color_text(PcVideo *video, OptionalInt foreground, OptionalInt background,
                             OptionalInt border) {
    if (!omitted_or_within(foreground, 0, 31) || !omitted_or_within(background, 0, 15) ||
        !omitted_or_within(border, 0, 15))
        return ERR_ILLEGAL_FUNCTION_CALL;
    int *attribute = &video->text.attribute;
    if (foreground.given)
        *attribute = (*attribute & 0x70) | (foreground.value & 0x0F) | (foreground.value & 0x10) << 3;
    if (background.given)
        *attribute = (*attribute & 0x8F) | (background.value & 7) << 4;
    return ERR_NONE;
}

static BasicError color_cga(PcVideo *video, OptionalInt background, OptionalInt palette) {
    if (!omitted_or_within(background, 0, 255) || !omitted_or_within(palette, 0, 255))
        return ERR_ILLEGAL_FUNCTION_CALL;
    int hue = optional_or(background, video->registers.palette[0]) & 0x0F;
    if (palette.given)
        pc_select_cga_colours(video, CGA_BRIGHT | (palette.value & 1 ? CGA_COOL : 0));
    video->registers.palette[0] = hue;
    return ERR_NONE;
}

static BasicError color_foreground(PcVideo *video, OptionalInt foreground, OptionalInt background) {
    if (!omitted_or_within(foreground, 1, 15) || !omitted_or_within(background, 0, video->mode->hues - 1))
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (foreground.given)
        video->text.attribute = video->drawing.pen = MIN(foreground.value, pc_mode_colours(video->mode) - 1);
    if (background.given)
        video->registers.palette[0] = background.value;
    return ERR_NONE;
}

BasicError pc_color(PcVideo *video, OptionalInt first, OptionalInt second, OptionalInt third) {
    if (!(first.given || second.given || third.given) || !omitted_or_within(third, 0, 255))
        return ERR_ILLEGAL_FUNCTION_CALL;
    switch (video->mode->color_form) {
    case PC_COLOR_TEXT: return color_text(video, first, second, third);
    case PC_COLOR_CGA: return color_cga(video, first, third.given ? third : second);
    case PC_COLOR_FOREGROUND: return color_foreground(video, first, second);
    default: return ERR_ILLEGAL_FUNCTION_CALL;
    }
}

static bool is_hue(const PcVideo *video, int hue) {
    return within(hue, -1, video->mode->hues - 1);
}

BasicError pc_palette(PcVideo *video, int colour, int hue) {
    if (!within(colour, 0, pc_mode_colours(video->mode) - 1) || !is_hue(video, hue))
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (hue >= 0)
        video->registers.palette[colour] = hue;
    return ERR_NONE;
}

BasicError pc_palette_using(PcVideo *video, const gint16 *hues, size_t count) {
    int colours = pc_mode_colours(video->mode);
    if (count < (size_t)colours)
        return ERR_ILLEGAL_FUNCTION_CALL;
    for (int colour = 0; colour < colours; colour++)
        if (!is_hue(video, hues[colour]))
            return ERR_ILLEGAL_FUNCTION_CALL;
    for (int colour = 0; colour < colours; colour++)
        pc_palette(video, colour, hues[colour]);
    return ERR_NONE;
}
