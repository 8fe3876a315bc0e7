#include "interp/devices/mc10_screen.h"

#include <string.h>

enum {
    BLANK = 0x60,
    GRAPHIC = 0x80,
    COLOUR_BITS = 0x70,
    ALL_PIXELS = 0x0F,
    COLOURS = 8,
    ORANGE_SET = 0x40, // in the video control byte
};

static void move_to(Mc10Screen *screen, int position) {
    screen->cursor = MC10_SCREEN_ADDRESS + position;
}

static void fill(Mc10Screen *screen, guint8 byte) {
    memset(screen->cells, byte, MC10_CELLS);
    move_to(screen, 0);
    transcript_leave_row(&screen->transcript);
}

Mc10Screen *mc10_screen_new(void) {
    Mc10Screen *screen = g_new0(Mc10Screen, 1);
    fill(screen, BLANK);
    return screen;
}

Mc10Screen *mc10_screen_copy(const Mc10Screen *screen) {
    Mc10Screen *copy = g_memdup2(screen, sizeof *screen);
    copy->transcript = transcript_copy(&screen->transcript);
    return copy;
}

void mc10_screen_free(Mc10Screen *screen) {
    transcript_clear(&screen->transcript);
    g_free(screen);
}

bool mc10_screen_equal(const Mc10Screen *left, const Mc10Screen *right) {
    return left->cursor == right->cursor && left->orange == right->orange &&
           memcmp(left->cells, right->cells, MC10_CELLS) == 0;
}

int mc10_position(const Mc10Screen *screen) {
    return screen->cursor % MC10_CELLS;
}

static int column(const Mc10Screen *screen) {
    return screen->cursor % MC10_COLUMNS;
}

static void scroll(guint8 cells[MC10_CELLS]) {
    memmove(cells, cells + MC10_COLUMNS, MC10_CELLS - MC10_COLUMNS);
    memset(cells + MC10_CELLS - MC10_COLUMNS, BLANK, MC10_COLUMNS);
}

static void store_and_advance(Mc10Screen *screen, guint8 byte) {
    int position = mc10_position(screen);
    screen->cells[position++] = byte;
    if (position == MC10_CELLS) {
        position -= MC10_COLUMNS;
        scroll(screen->cells);
        screen->scroll_count++;
    }
    move_to(screen, position);
    if (column(screen) == 0)
        transcript_newline(&screen->transcript);
}

static void finish_row(Mc10Screen *screen) {
    do
        store_and_advance(screen, BLANK);
    while (column(screen) != 0);
}

static void rub_out(Mc10Screen *screen) {
    if (mc10_position(screen) == 0)
        return;
    move_to(screen, mc10_position(screen) - 1);
    screen->cells[mc10_position(screen)] = BLANK;
    transcript_rub_out(&screen->transcript);
}

// Lower case has no glyphs of its own, and is stored as inverse capitals.
static guint8 stored_form(guint8 code) {
    if (code < 0x40)
        return code + 0x40;
    return within(code, 0x60, 0x7F) ? code - 0x60 : code;
}

void mc10_write(Mc10Screen *screen, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        guint8 code = bytes[i];
        if (code >= ' ') {
            transcript_print(&screen->transcript, column(screen), code);
            store_and_advance(screen, stored_form(code));
        } else if (code == '\r') {
            finish_row(screen);
        } else if (code == '\b') {
            rub_out(screen);
        }
    }
}

static void jump(Mc10Screen *screen, guint16 address) {
    if (address / MC10_COLUMNS != screen->cursor / MC10_COLUMNS)
        transcript_leave_row(&screen->transcript);
    screen->cursor = address;
}

BasicError mc10_print_at(Mc10Screen *screen, int position) {
    if (!within(position, 0, MC10_CELLS - 1))
        return ERR_ILLEGAL_FUNCTION_CALL;
    jump(screen, MC10_SCREEN_ADDRESS + position);
    return ERR_NONE;
}

static guint8 colour_bits(int colour) {
    return (colour - 1) << 4;
}

BasicError mc10_cls(Mc10Screen *screen, OptionalInt colour) {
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
        mc10_write(screen, signature, strlen(signature));
    }
    return ERR_NONE;
}

static bool is_pixel(int x, int y) {
    return within(x, 0, 2 * MC10_COLUMNS - 1) && within(y, 0, 2 * MC10_ROWS - 1);
}

static int cell_of(int x, int y) {
    return y / 2 * MC10_COLUMNS + x / 2;
}

static guint8 bit_of(int x, int y) {
    return 8 >> (y % 2 * 2 + x % 2);
}

static guint8 as_graphic(guint8 cell) {
    return cell & GRAPHIC ? cell : GRAPHIC;
}

BasicError mc10_set(Mc10Screen *screen, int x, int y, int colour) {
    if (!is_pixel(x, y) || !within(colour, 0, COLOURS))
        return ERR_ILLEGAL_FUNCTION_CALL;
    guint8 *cell = &screen->cells[cell_of(x, y)];
    *cell = as_graphic(*cell) | bit_of(x, y);
    if (colour != 0)
        *cell = (*cell & ~COLOUR_BITS) | colour_bits(colour);
    return ERR_NONE;
}

BasicError mc10_reset(Mc10Screen *screen, int x, int y) {
    if (!is_pixel(x, y))
        return ERR_ILLEGAL_FUNCTION_CALL;
    guint8 *cell = &screen->cells[cell_of(x, y)];
    *cell = as_graphic(*cell) & ~bit_of(x, y);
    return ERR_NONE;
}

BasicError mc10_point(const Mc10Screen *screen, int x, int y, int *colour) {
    if (!is_pixel(x, y))
        return ERR_ILLEGAL_FUNCTION_CALL;
    guint8 cell = screen->cells[cell_of(x, y)];
    if (cell & GRAPHIC)
        *colour = cell & bit_of(x, y) ? ((cell & COLOUR_BITS) >> 4) + 1 : 0;
    else
        *colour = -1;
    return ERR_NONE;
}

static bool is_cell_address(int address) {
    return within(address, MC10_SCREEN_ADDRESS, MC10_SCREEN_ADDRESS + MC10_CELLS - 1);
}

bool mc10_peek(const Mc10Screen *screen, int address, guint8 *byte) {
    if (is_cell_address(address))
        *byte = screen->cells[address - MC10_SCREEN_ADDRESS];
    else if (address == MC10_CURSOR_ADDRESS)
        *byte = screen->cursor >> 8;
    else if (address == MC10_CURSOR_ADDRESS + 1)
        *byte = screen->cursor & 0xFF;
    else
        return false;
    return true;
}

bool mc10_poke(Mc10Screen *screen, int address, guint8 byte) {
    if (is_cell_address(address))
        screen->cells[address - MC10_SCREEN_ADDRESS] = byte;
    else if (address == MC10_CURSOR_ADDRESS)
        jump(screen, byte << 8 | (screen->cursor & 0xFF));
    else if (address == MC10_CURSOR_ADDRESS + 1)
        jump(screen, (screen->cursor & 0xFF00) | byte);
    else if (address == MC10_CONTROL_ADDRESS)
        screen->orange = byte & ORANGE_SET;
    else
        return false;
    return true;
}
