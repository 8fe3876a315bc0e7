// The picture, as a colour television shows it with the switches as they are now.
#include "interp/families/apple/state.h"

enum {
    CELL_HEIGHT = 8,
    GLYPH_TOP = 3, // of the light font's letters
    FLASHING = 0x40,
    BLACK = 0,
    VIOLET = 3,
    BLUE = 6,
    ORANGE = 9,
    GREEN = 12,
    WHITE = 15,
};

const Rgb apple_palette[16] = {0x000000, 0xA70B40, 0x3A1CF0, 0xE632F8, 0x007440, 0x808080,
                               0x1990FF, 0xBF9CFF, 0x4A5C00, 0xF06A10, 0x808080, 0xFF8BBF,
                               0x1CD410, 0xBFDC1C, 0x58F4BF, 0xFFFFFF};

typedef enum {
    ROW_TEXT,
    ROW_LORES,
    ROW_HIRES,
} RowKind;

static RowKind kind_of_row(const Apple *apple, int row) {
    Switches switches = apple->state.switches;
    if (!(switches & SHOWS_GRAPHICS) || (switches & SHOWS_MIXED && row >= MIXED_ROWS))
        return ROW_TEXT;
    return switches & SHOWS_HIRES ? ROW_HIRES : ROW_LORES;
}

// Where 80 columns show, a dot of graphics is two pixels wide.
static int width_factor(const Apple *apple) {
    return apple->state.switches & SHOWS_80_COLUMNS && kind_of_row(apple, ROWS - 1) == ROW_TEXT ? 2 : 1;
}

static int shown_page(const Apple *apple) {
    return apple->state.switches & SHOWS_PAGE_2 ? 1 : 0;
}

static guint8 code_at(const Apple *apple, int column, int row) {
    int factor = width_factor(apple);
    bool is_on_card = factor == 2 && column % 2 == 0 && kind_of_row(apple, row) == ROW_TEXT;
    return apple_load(apple, text_row_address(row) + column / factor +
                                 (is_on_card ? CARD_MEMORY : shown_page(apple) * TEXT_PAGE));
}

static guint8 hires_byte(const Apple *apple, int column, int y) {
    return apple_load(apple, (1 + shown_page(apple)) * HIRES_PAGE_BYTES + hires_row_offset(y) + column);
}

ScreenInfo apple_screen(const Hardware *hardware) {
    const Apple *apple = (const Apple *)hardware;
    int factor = width_factor(apple);
    int top = MIN(apple_load(apple, WINDOW_TOP), ROWS - 1);
    bool is_lores = kind_of_row(apple, 0) == ROW_LORES;
    return (ScreenInfo){
        .columns = COLUMNS * factor,
        .rows = ROWS,
        .cell_width = DOTS_IN_BYTE,
        .cell_height = CELL_HEIGHT,
        .pixel_aspect = 0.92 / factor,
        .cursor_column =
            MIN(apple_load(apple, WINDOW_LEFT) + apple_load(apple, CURSOR_COLUMN), COLUMNS * factor - 1),
        .cursor_row = MIN(apple_load(apple, CURSOR_ROW), ROWS - 1),
        .scroll_top = top,
        .scroll_bottom = CLAMP(apple_load(apple, WINDOW_BOTTOM) - 1, top, ROWS - 1),
        .point_width = (is_lores ? DOTS_IN_BYTE : 1) * factor,
        .point_height = is_lores ? CELL_HEIGHT / 2 : 1,
        .is_graphics = kind_of_row(apple, 0) != ROW_TEXT,
    };
}

static Cell cell_at(const Apple *apple, int column, int row) {
    guint8 code = code_at(apple, column, row);
    Rgb white = apple_palette[WHITE], black = apple_palette[BLACK];
    switch (kind_of_row(apple, row)) {
    case ROW_HIRES: return (Cell){CODE_BLANK, ' ', white, black};
    case ROW_LORES:
        return (Cell){code, code / 16 == code % 16 ? ' ' : u'▀', apple_palette[code % 16],
                      apple_palette[code / 16]};
    default:
        return code & HIGH_BIT ? (Cell){code, text_character(code), white, black}
                               : (Cell){code, text_character(code), black, white, code & FLASHING};
    }
}

void apple_cells(const Hardware *hardware, Cell *cells) {
    const Apple *apple = (const Apple *)hardware;
    int columns = COLUMNS * width_factor(apple);
    for (int i = 0; i < columns * ROWS; i++)
        cells[i] = cell_at(apple, i % columns, i / columns);
}

// Two dots side by side are white. A dot alone has the colour of its place, and fills the gap to the next.
static void colour_hires_row(const Apple *apple, int y, guint8 colours[HIRES_WIDTH]) {
    guint8 own[HIRES_WIDTH + 2] = {0}; // from x = -1; black where no dot is lit
    for (int column = 0; column < COLUMNS; column++) {
        guint8 byte = hires_byte(apple, column, y);
        for (int bit = 0, x = column * DOTS_IN_BYTE; bit < DOTS_IN_BYTE; bit++, x++) {
            if (byte >> bit & 1)
                own[x + 1] = byte & HIGH_BIT ? (x % 2 ? ORANGE : BLUE) : x % 2 ? GREEN : VIOLET;
        }
    }
    for (int x = 0; x < HIRES_WIDTH; x++) {
        guint8 before = own[x], after = own[x + 2];
        colours[x] = own[x + 1] ? (before || after ? WHITE : own[x + 1]) : after ? before : BLACK;
    }
}

static void colour_graphics_row(const Apple *apple, int y, guint8 colours[HIRES_WIDTH]) {
    if (kind_of_row(apple, y / CELL_HEIGHT) == ROW_HIRES) {
        colour_hires_row(apple, y, colours);
        return;
    }
    for (int column = 0; column < COLUMNS; column++) {
        guint8 code = code_at(apple, column * width_factor(apple), y / CELL_HEIGHT);
        memset(colours + (size_t)column * DOTS_IN_BYTE, code >> (y & 4) & 15, DOTS_IN_BYTE);
    }
}

static void draw_text_row(const Apple *apple, int row, Framebuffer *frame) {
    for (int column = 0; column < frame->width / DOTS_IN_BYTE; column++) {
        guint8 code = code_at(apple, column, row);
        Glyph glyph = font_light_glyph(text_character(code));
        for (int y = 0; y < CELL_HEIGHT; y++) {
            guint8 bits = glyph.rows[GLYPH_TOP + y] ^ (code & HIGH_BIT ? 0 : 0xFF);
            guint8 *pixels = &frame->pixels[(row * CELL_HEIGHT + y) * frame->width + column * DOTS_IN_BYTE];
            for (int x = 0; x < DOTS_IN_BYTE; x++)
                pixels[x] = bits & 0x80 >> x ? WHITE : BLACK;
        }
    }
}

void apple_render(const Hardware *hardware, Framebuffer *frame) {
    const Apple *apple = (const Apple *)hardware;
    int factor = width_factor(apple);
    memcpy(frame->palette, apple_palette, sizeof frame->palette);
    int y = 0;
    for (; y < HIRES_HEIGHT && kind_of_row(apple, y / CELL_HEIGHT) != ROW_TEXT; y++) {
        guint8 colours[HIRES_WIDTH];
        colour_graphics_row(apple, y, colours);
        for (int x = 0; x < frame->width; x++)
            frame->pixels[y * frame->width + x] = colours[x / factor];
    }
    for (int row = y / CELL_HEIGHT; row < ROWS; row++)
        draw_text_row(apple, row, frame);
}

// A hi-res dot's colour depends on its neighbours, so this is only whether it is lit.
int apple_point(const Hardware *hardware, int x, int y) {
    const Apple *apple = (const Apple *)hardware;
    int dot = x / width_factor(apple);
    switch (kind_of_row(apple, y / CELL_HEIGHT)) {
    case ROW_HIRES: return hires_byte(apple, dot / DOTS_IN_BYTE, y) >> dot % DOTS_IN_BYTE & 1;
    case ROW_LORES: return code_at(apple, x / DOTS_IN_BYTE, y / CELL_HEIGHT) >> (y & 4) & 15;
    default: return -1;
    }
}

guint32 apple_sample_cell(const Hardware *hardware, int column, int row) {
    const Apple *apple = (const Apple *)hardware;
    if (kind_of_row(apple, row) != ROW_HIRES)
        return code_at(apple, column, row);
    guint32 sum = 0;
    for (int y = row * CELL_HEIGHT; y < (row + 1) * CELL_HEIGHT; y++)
        sum = sum * 257 + hires_byte(apple, column / width_factor(apple), y);
    return sum & 0xFFFFFF;
}

static bool pages_match(const Hardware *left, const Hardware *right, guint32 start, guint32 size) {
    for (guint32 address = start; address < start + size; address += RAM_PAGE_BYTES) {
        const guint8 *one = ram_page(&left->ram, address), *other = ram_page(&right->ram, address);
        if (one != other && (!one || !other || memcmp(one, other, RAM_PAGE_BYTES) != 0))
            return false;
    }
    return true;
}

bool apple_looks_same(const Hardware *left, const Hardware *right) {
    const Apple *apple = (const Apple *)left;
    guint32 page = 1 + shown_page(apple);
    return apple->state.switches == ((const Apple *)right)->state.switches &&
           pages_match(left, right, page * TEXT_PAGE, TEXT_PAGE) &&
           pages_match(left, right, CARD_MEMORY + TEXT_PAGE, TEXT_PAGE) &&
           (kind_of_row(apple, 0) != ROW_HIRES ||
            pages_match(left, right, page * HIRES_PAGE_BYTES, HIRES_PAGE_BYTES));
}

// Page 1 of text and lo-res, row by row, and then the hi-res page if one is shown.
GBytes *apple_video_memory(const Hardware *hardware) {
    const Apple *apple = (const Apple *)hardware;
    GString *bytes = g_string_new(NULL);
    for (int i = 0; i < COLUMNS * ROWS; i++)
        g_string_append_c(bytes, apple_load(apple, text_row_address(i / COLUMNS) + i % COLUMNS));
    for (int i = 0; kind_of_row(apple, 0) == ROW_HIRES && i < COLUMNS * HIRES_HEIGHT; i++)
        g_string_append_c(bytes, hires_byte(apple, i % COLUMNS, i / COLUMNS));
    return g_string_free_to_bytes(bytes);
}
