#include "interp/builtins/mc6847_console.h"

#include <string.h>

enum {
    BLANK = 0x60,
    GRAPHIC = 0x80,
    COLOUR_BITS = 0x70,
    ALL_PIXELS = 0x0F,
    COLOURS = 8,
};

static void move_to(Mc6847Console *screen, int position) {
    screen->cursor = screen->wiring->text_address + position;
}

static void fill(Mc6847Console *screen, guint8 byte) {
    memset(screen->cells, byte, MC6847_CELLS);
    move_to(screen, 0);
    transcript_leave_row(&screen->hardware.transcript);
}

int mc6847_position(const Mc6847Console *screen) {
    return screen->cursor % MC6847_CELLS;
}

static int column(const Mc6847Console *screen) {
    return screen->cursor % MC6847_COLUMNS;
}

static void scroll(guint8 cells[MC6847_CELLS]) {
    memmove(cells, cells + MC6847_COLUMNS, MC6847_CELLS - MC6847_COLUMNS);
    memset(cells + MC6847_CELLS - MC6847_COLUMNS, BLANK, MC6847_COLUMNS);
}

static void store_and_advance(Mc6847Console *screen, guint8 byte) {
    int position = mc6847_position(screen);
    screen->cells[position++] = byte;
    if (position == MC6847_CELLS) {
        position -= MC6847_COLUMNS;
        scroll(screen->cells);
        screen->hardware.scroll_count++;
    }
    move_to(screen, position);
    if (column(screen) == 0)
        transcript_newline(&screen->hardware.transcript);
}

static void finish_row(Mc6847Console *screen) {
    do
        store_and_advance(screen, BLANK);
    while (column(screen) != 0);
}

static void rub_out(Mc6847Console *screen) {
    if (mc6847_position(screen) == 0)
        return;
    move_to(screen, mc6847_position(screen) - 1);
    screen->cells[mc6847_position(screen)] = BLANK;
    transcript_rub_out(&screen->hardware.transcript);
}

// Lower case has no glyphs of its own, and is stored as inverse capitals.
static guint8 stored_form(guint8 code) {
    if (code < 0x40)
        return code + 0x40;
    return within(code, 0x60, 0x7F) ? code - 0x60 : code;
}

void mc6847_write(Hardware *hardware, Text text) {
    Mc6847Console *screen = (Mc6847Console *)hardware;
    for (size_t i = 0; i < text.length; i++) {
        guint8 code = text.bytes[i];
        if (code >= ' ') {
            transcript_print(&screen->hardware.transcript, column(screen), code);
            store_and_advance(screen, stored_form(code));
        } else if (code == '\r') {
            finish_row(screen);
        } else if (code == '\b') {
            rub_out(screen);
        }
    }
}

static void jump(Mc6847Console *screen, guint16 address) {
    if (address / MC6847_COLUMNS != screen->cursor / MC6847_COLUMNS)
        transcript_leave_row(&screen->hardware.transcript);
    screen->cursor = address;
}

void mc6847_newline(Hardware *hardware) {
    finish_row((Mc6847Console *)hardware);
}

void mc6847_print_at(Hardware *hardware, int position) {
    Mc6847Console *screen = (Mc6847Console *)hardware;
    jump(screen, screen->wiring->text_address + position);
}

void mc6847_init(Mc6847Console *screen, const Mc6847Wiring *wiring) {
    screen->wiring = wiring;
    screen->shown_address = wiring->text_address;
    fill(screen, BLANK);
}

static guint8 colour_bits(int colour) {
    return (colour - 1) << 4;
}

BasicError mc6847_cls(Mc6847Console *screen, OptionalInt colour) {
    static const char signature[] = "MICROSOFT\r";
    if (!omitted_or_within(colour, 0, 255))
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (!colour.given) {
        fill(screen, BLANK);
    } else if (colour.value == 0) {
        fill(screen, GRAPHIC);
    } else if (colour.value <= COLOURS) {
        fill(screen, GRAPHIC | colour_bits(colour.value) | ALL_PIXELS);
    } else {
        fill(screen, BLANK);
        mc6847_write(&screen->hardware, text_of(signature));
    }
    return ERR_NONE;
}

static bool is_pixel(int x, int y) {
    return within(x, 0, 2 * MC6847_COLUMNS - 1) && within(y, 0, 2 * MC6847_ROWS - 1);
}

static int cell_of(int x, int y) {
    return y / 2 * MC6847_COLUMNS + x / 2;
}

static guint8 bit_of(int x, int y) {
    return 8 >> (y % 2 * 2 + x % 2);
}

static guint8 as_graphic(guint8 cell) {
    return cell & GRAPHIC ? cell : GRAPHIC;
}

BasicError mc6847_set(Mc6847Console *screen, int x, int y, int colour) {
    if (!is_pixel(x, y) || !within(colour, 0, COLOURS))
        return ERR_ILLEGAL_FUNCTION_CALL;
    guint8 *cell = &screen->cells[cell_of(x, y)];
    *cell = as_graphic(*cell) | bit_of(x, y);
    if (colour != 0)
        *cell = (*cell & ~COLOUR_BITS) | colour_bits(colour);
    return ERR_NONE;
}

BasicError mc6847_reset(Mc6847Console *screen, int x, int y) {
    if (!is_pixel(x, y))
        return ERR_ILLEGAL_FUNCTION_CALL;
    guint8 *cell = &screen->cells[cell_of(x, y)];
    *cell = as_graphic(*cell) & ~bit_of(x, y);
    return ERR_NONE;
}

BasicError mc6847_point(const Mc6847Console *screen, int x, int y, int *colour) {
    if (!is_pixel(x, y))
        return ERR_ILLEGAL_FUNCTION_CALL;
    guint8 cell = screen->cells[cell_of(x, y)];
    if (cell & GRAPHIC)
        *colour = cell & bit_of(x, y) ? ((cell & COLOUR_BITS) >> 4) + 1 : 0;
    else
        *colour = -1;
    return ERR_NONE;
}

static bool is_cell_address(const Mc6847Console *screen, int address) {
    return within(address, screen->wiring->text_address, screen->wiring->text_address + MC6847_CELLS - 1);
}

bool mc6847_peek(const Mc6847Console *screen, int address, guint8 *byte) {
    if (is_cell_address(screen, address))
        *byte = screen->cells[address - screen->wiring->text_address];
    else if (address == screen->wiring->cursor_address)
        *byte = screen->cursor >> 8;
    else if (address == screen->wiring->cursor_address + 1)
        *byte = screen->cursor & 0xFF;
    else
        return false;
    return true;
}

bool mc6847_poke(Mc6847Console *screen, int address, guint8 byte) {
    if (is_cell_address(screen, address))
        screen->cells[address - screen->wiring->text_address] = byte;
    else if (address == screen->wiring->cursor_address)
        jump(screen, byte << 8 | (screen->cursor & 0xFF));
    else if (address == screen->wiring->cursor_address + 1)
        jump(screen, (screen->cursor & 0xFF00) | byte);
    else
        return false;
    return true;
}

// The built-ins

static Mc6847Console *console_of(const Call *call) {
    return (Mc6847Console *)call->machine->hardware;
}

static BasicError clear_screen(Call *call) {
    OptionalInt colour = take_optional(call, 0);
    return call->error ?: mc6847_cls(console_of(call), colour);
}

static BasicError set_block(Call *call) {
    int x = take_listed(call, 0);
    int y = take_listed(call, 1);
    int colour = take_listed(call, 2);
    return call->error ?: mc6847_set(console_of(call), x, y, colour);
}

static BasicError reset_block(Call *call) {
    int x = take_listed(call, 0);
    int y = take_listed(call, 1);
    return call->error ?: mc6847_reset(console_of(call), x, y);
}

static BasicError block_colour(Call *call) {
    int x = take_listed(call, 0);
    int y = take_listed(call, 1);
    int colour = 0;
    TRY(mc6847_point(console_of(call), x, y, &colour));
    machine_note_touch(call->machine,
                       (ScreenTouch){false, x * MC6847_BLOCK_WIDTH + MC6847_BLOCK_WIDTH / 2,
                                     y * MC6847_BLOCK_HEIGHT + MC6847_BLOCK_HEIGHT / 2, colour});
    return give_integer(call, colour);
}

const Builtin mc6847_builtins[] = {
    {COMMAND(CLS) = clear_screen, .work = 40},
    {FUNCTION(POINT_BLOCK) = block_colour, .work = 3},
    {COMMAND(RESET_BLOCK) = reset_block, .work = 4},
    {COMMAND(SET_BLOCK) = set_block, .work = 4},
    {0},
};

// What the chip shows

static const Mc6847Console *screen_of(const Hardware *hardware) {
    return (const Mc6847Console *)hardware;
}

static guint8 shown_byte(const Mc6847Console *screen, int offset) {
    guint16 address = screen->shown_address + offset % screen->wiring->video_size;
    if (is_cell_address(screen, address))
        return screen->cells[address - screen->wiring->text_address];
    const guint8 *page = ram_page(&screen->hardware.ram, address);
    return page ? page[address % RAM_PAGE_BYTES] : 0;
}

// Returns their count.
static int get_shown_bytes(const Mc6847Console *screen, guint8 bytes[MC6847_MEMORY_LIMIT]) {
    Mc6847Layout layout = mc6847_layout(screen->mode);
    for (int i = 0; i < layout.rows * layout.row_bytes; i++)
        bytes[i] = shown_byte(screen, i);
    return layout.rows * layout.row_bytes;
}

static bool shows_console(const Mc6847Console *screen) {
    return mc6847_shows_text(screen->mode) && screen->shown_address == screen->wiring->text_address;
}

static bool same_mode(const Mc6847Console *left, const Mc6847Console *right) {
    return memcmp(&left->mode, &right->mode, sizeof left->mode) == 0;
}

bool mc6847_equal(const Hardware *left, const Hardware *right) {
    const Mc6847Console *a = screen_of(left), *b = screen_of(right);
    return a->cursor == b->cursor && a->shown_address == b->shown_address && same_mode(a, b) &&
           memcmp(a->cells, b->cells, MC6847_CELLS) == 0;
}

bool mc6847_looks_same(const Hardware *left, const Hardware *right) {
    const Mc6847Console *a = screen_of(left), *b = screen_of(right);
    if (!same_mode(a, b))
        return false;
    if (shows_console(a) && shows_console(b))
        return memcmp(a->cells, b->cells, MC6847_CELLS) == 0;
    guint8 left_bytes[MC6847_MEMORY_LIMIT], right_bytes[MC6847_MEMORY_LIMIT];
    get_shown_bytes(a, left_bytes);
    return memcmp(left_bytes, right_bytes, get_shown_bytes(b, right_bytes)) == 0;
}

ScreenInfo mc6847_screen(const Hardware *hardware) {
    const Mc6847Console *screen = screen_of(hardware);
    Mc6847Layout layout = mc6847_layout(screen->mode);
    return (ScreenInfo){
        .columns = MC6847_COLUMNS,
        .rows = MC6847_ROWS,
        .cell_height = LIGHT_GLYPH_HEIGHT,
        .pixel_aspect = 1,
        .cursor_column = column(screen),
        .cursor_row = mc6847_position(screen) / MC6847_COLUMNS,
        .scroll_bottom = MC6847_ROWS - 1,
        .point_width = layout.pixel_width,
        .point_height = layout.pixel_height,
        .is_graphics = !mc6847_shows_text(screen->mode),
    };
}

void mc6847_get_cells(const Hardware *hardware, Cell *cells) {
    guint8 bytes[MC6847_MEMORY_LIMIT];
    get_shown_bytes(screen_of(hardware), bytes);
    mc6847_cells(bytes, screen_of(hardware)->mode, cells);
}

void mc6847_get_pixels(const Hardware *hardware, Framebuffer *frame) {
    guint8 bytes[MC6847_MEMORY_LIMIT];
    get_shown_bytes(screen_of(hardware), bytes);
    mc6847_render(bytes, screen_of(hardware)->mode, frame);
}

guint32 mc6847_sample_cell(const Hardware *hardware, int x, int y) {
    const Mc6847Console *screen = screen_of(hardware);
    if (mc6847_shows_text(screen->mode))
        return shown_byte(screen, y * MC6847_COLUMNS + x);
    guint32 sample = 0;
    for (int line = y * LIGHT_GLYPH_HEIGHT; line < (y + 1) * LIGHT_GLYPH_HEIGHT; line++)
        sample = sample * 257 + shown_byte(screen, mc6847_offset(screen->mode, x * GLYPH_WIDTH, line));
    return sample;
}

GBytes *mc6847_video_memory(const Hardware *hardware) {
    guint8 bytes[MC6847_MEMORY_LIMIT];
    return g_bytes_new(bytes, get_shown_bytes(screen_of(hardware), bytes));
}

int mc6847_colour_at(const Hardware *hardware, int x, int y) {
    const Mc6847Console *screen = screen_of(hardware);
    if (screen->mode.is_bitmap)
        return mc6847_bitmap_pixel(screen->mode, shown_byte(screen, mc6847_offset(screen->mode, x, y)), x);
    int colour = -1;
    if (shows_console(screen))
        mc6847_point(screen, x / MC6847_BLOCK_WIDTH, y / MC6847_BLOCK_HEIGHT, &colour);
    return colour;
}
