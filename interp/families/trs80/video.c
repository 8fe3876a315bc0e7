// The screen: the ROM's driver, the blocks, and the picture.
//
// A cell holds a character, or 128 and a bit for each of six blocks. With 32 columns only the even cells
// show, at twice the width.
#include "interp/families/trs80/state.h"

enum {
    LETTER_BIT = 0x40, // not stored: it reads as 1 when the bits on both sides of it are 0
    CURSOR_CHARACTER = '_',
    FIRST_ARROW = '[',
    BLOCK_BITS = 63,
};

static const Rgb PHOSPHOR = 0xDCE6FF;

void trs80_store_cell(Devices *devices, int cell, guint8 byte) {
    devices->cells[cell] = (byte & ~LETTER_BIT) | (byte & 0xA0 ? 0 : LETTER_BIT);
}

// The driver

// One character in progress. `at` may leave the screen, and is brought back at the end.
typedef struct {
    Hardware *hardware;
    Devices *devices;
    int at;
} Driver;

static int cell_width(const Driver *driver) {
    return driver->devices->mode & WIDE_MODE ? 2 : 1;
}

static int row_start(int cell) {
    return cell & -COLUMNS;
}

static void erase(Driver *driver, int from, int end) {
    memset(driver->devices->cells + from, ' ', end - from);
}

static void scroll(Driver *driver) {
    memmove(driver->devices->cells, driver->devices->cells + COLUMNS, CELLS - COLUMNS);
    erase(driver, CELLS - COLUMNS, CELLS);
    driver->at -= COLUMNS;
    driver->hardware->scroll_count++;
}

static void put(Driver *driver, guint8 code) {
    int start = row_start(driver->at);
    transcript_print(&driver->hardware->transcript, (driver->at - start) / cell_width(driver), code);
    trs80_store_cell(driver->devices, driver->at, code >= '`' && code < FIRST_BLOCK ? code - ' ' : code);
    driver->at += cell_width(driver);
    if (row_start(driver->at) != start)
        transcript_newline(&driver->hardware->transcript);
    if (driver->at >= CELLS)
        scroll(driver);
}

static void start_next_row(Driver *driver) {
    transcript_newline(&driver->hardware->transcript);
    driver->at = row_start(driver->at) + COLUMNS;
    if (driver->at == CELLS)
        scroll(driver);
    erase(driver, driver->at, driver->at + COLUMNS);
}

static void rub_out(Driver *driver) {
    driver->at -= cell_width(driver);
    if (driver->at >= 0)
        erase(driver, driver->at, driver->at + 1);
    transcript_rub_out(&driver->hardware->transcript);
}

static void move_in_row(Driver *driver, int distance) {
    driver->at = row_start(driver->at) + ((driver->at + distance) & (COLUMNS - 1));
}

static void change_row(Driver *driver, int cell) {
    driver->at = cell;
    transcript_leave_row(&driver->hardware->transcript);
}

static void set_mode(Devices *devices, bool is_wide) {
    devices->port = devices->mode = (devices->mode & ~WIDE_MODE) | (is_wide ? WIDE_MODE : 0);
}

static void obey(Driver *driver, guint8 code) {
    Devices *devices = driver->devices;
    switch (code) {
    case CODE_RUB_OUT: rub_out(driver); break;
    case '\n':
    case '\v':
    case '\f':
    case CODE_NEWLINE: start_next_row(driver); break;
    case CODE_CURSOR_ON: devices->under_cursor = devices->cells[driver->at]; break;
    case CODE_CURSOR_OFF: devices->under_cursor = 0; break;
    case CODE_WIDE:
        set_mode(devices, true);
        driver->at = (driver->at + 1) & -2;
        break;
    case CODE_LEFT: move_in_row(driver, -cell_width(driver)); break;
    case CODE_RIGHT: move_in_row(driver, 1); break;
    case CODE_DOWN: change_row(driver, driver->at + COLUMNS); break;
    case CODE_UP: change_row(driver, driver->at - COLUMNS); break;
    case CODE_HOME:
        set_mode(devices, false);
        change_row(driver, 0);
        break;
    case CODE_ROW_START: driver->at = row_start(driver->at); break;
    case CODE_ERASE_ROW: erase(driver, driver->at, row_start(driver->at) + COLUMNS); break;
    case CODE_ERASE_SCREEN: erase(driver, driver->at, CELLS); break;
    default: break;
    }
}

void trs80_display(Hardware *hardware, guint8 code) {
    Devices *devices = &((Trs80 *)hardware)->devices;
    Driver driver = {hardware, devices, devices->cursor % CELLS};
    if (devices->under_cursor)
        trs80_store_cell(devices, driver.at, devices->under_cursor);
    if (code < ' ')
        obey(&driver, code);
    else if (code < FIRST_SPACES)
        put(&driver, code);
    for (int i = FIRST_SPACES; i < code; i++)
        put(&driver, ' ');
    driver.at &= CELLS - 1;
    if (devices->under_cursor) {
        devices->under_cursor = devices->cells[driver.at];
        devices->cells[driver.at] = CURSOR_CHARACTER;
    }
    devices->cursor = TRS80_SCREEN + driver.at;
}

void trs80_write(Hardware *hardware, Text text) {
    Devices *devices = &((Trs80 *)hardware)->devices;
    for (size_t i = 0; i < text.length; i++) {
        trs80_display(hardware, text.bytes[i]);
        devices->column = devices->cursor % COLUMNS >> (devices->mode & WIDE_MODE ? 1 : 0);
    }
}

void trs80_move_cursor(Hardware *hardware, guint16 address) {
    Devices *devices = &((Trs80 *)hardware)->devices;
    if (address / COLUMNS != devices->cursor / COLUMNS)
        transcript_leave_row(&hardware->transcript);
    devices->cursor = address;
}

// Blocks

static int cell_of(int x, int y) {
    return y / 3 * COLUMNS + x / 2;
}

static guint8 bit_of(int x, int y) {
    return 1 << (y % 3 * 2 + x % 2);
}

void trs80_set_block(Devices *devices, int x, int y, bool is_on) {
    guint8 *cell = &devices->cells[cell_of(x, y)];
    guint8 blocks = *cell >= FIRST_BLOCK ? *cell : FIRST_BLOCK;
    *cell = is_on ? blocks | bit_of(x, y) : blocks & ~bit_of(x, y);
}

bool trs80_block_is_on(const Devices *devices, int x, int y) {
    guint8 cell = devices->cells[cell_of(x, y)];
    return cell >= FIRST_BLOCK && cell & bit_of(x, y);
}

// The picture

// The four characters after Z are arrows.
static guint8 in_code_page_437(guint8 cell) {
    return within(cell, FIRST_ARROW, FIRST_ARROW + 3) ? "\x18\x19\x1B\x1A"[cell - FIRST_ARROW] : cell;
}

// Unicode's sextants leave out the four patterns that it already had.
static gunichar character_of(guint8 cell) {
    enum {
        LEFT_HALF = 21,
        RIGHT_HALF = 42
    };
    int blocks = cell & BLOCK_BITS;
    if (cell < FIRST_BLOCK)
        return font_character(in_code_page_437(cell));
    if (blocks % LEFT_HALF == 0)
        return u" ▌▐█"[blocks / LEFT_HALF];
    return 0x1FB00 + blocks - 1 - (blocks > LEFT_HALF) - (blocks > RIGHT_HALF);
}

// Half of a cell's blocks, made twice as wide.
static guint8 stretched_blocks(guint8 cell, int half) {
    return FIRST_BLOCK | (cell >> half & 0x15) * 3;
}

void trs80_cells(const Hardware *hardware, Cell *cells) {
    const Devices *devices = devices_in(hardware);
    for (int i = 0; i < CELLS; i++) {
        guint8 shown = devices->cells[devices->port & WIDE_MODE ? i & -2 : i];
        if (devices->port & WIDE_MODE)
            shown = shown >= FIRST_BLOCK ? stretched_blocks(shown, i % 2) : i % 2 ? ' ' : shown;
        cells[i] = (Cell){devices->cells[i], character_of(shown), PHOSPHOR, 0};
    }
}

static Glyph glyph_of(guint8 cell) {
    if (cell < FIRST_BLOCK)
        return font_light_glyph(in_code_page_437(cell));
    Glyph glyph = {{0}};
    for (int row = 0; row < LIGHT_GLYPH_HEIGHT; row++) {
        int pair = cell >> (row / BLOCK_PIXELS * 2);
        glyph.rows[row] = (pair & 1 ? 0xF0 : 0) | (pair & 2 ? 0x0F : 0);
    }
    return glyph;
}

static Glyph stretched_glyph(Glyph glyph, int half) {
    Glyph wide = {{0}};
    for (int row = 0; row < LIGHT_GLYPH_HEIGHT; row++) {
        for (int x = 0; x < GLYPH_WIDTH; x++)
            wide.rows[row] |= (glyph.rows[row] << (half * GLYPH_WIDTH + x) / 2 & 0x80) >> x;
    }
    return wide;
}

void trs80_render(const Hardware *hardware, Framebuffer *frame) {
    const Devices *devices = devices_in(hardware);
    frame->palette[0] = 0;
    frame->palette[1] = PHOSPHOR;
    for (int i = 0; i < CELLS; i++) {
        Glyph glyph = devices->port & WIDE_MODE ? stretched_glyph(glyph_of(devices->cells[i & -2]), i % 2)
                                                : glyph_of(devices->cells[i]);
        framebuffer_stamp(frame, i, LIGHT_GLYPH_HEIGHT, glyph, (Inks){1, 0});
    }
}
