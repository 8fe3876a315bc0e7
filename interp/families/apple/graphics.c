// Lo-res blocks and hi-res dots, and their statements.
#include "interp/families/apple/state.h"

enum {
    BLOCK_MICROSECONDS = 40,
    DOT_MICROSECONDS = 75,
    FILL_MICROSECONDS = 265000,
    LAST_MIXED_ROW = 39,
};

// Lo-res. Two blocks share a character's byte, the upper in its low half.

static guint16 block_address(Apple *apple, guint8 column, guint8 row) {
    apple_store_word(apple, PEN_ROW_ADDRESS, text_row_address(row / 2));
    return text_row_address(row / 2) + column;
}

// The first block is plotted even if the ends are the wrong way round.
void lores_fill(Apple *apple, guint8 left, guint8 right, guint8 top, guint8 bottom) {
    for (guint row = top; row <= MAX(top, bottom); row++) {
        guint8 mask = row % 2 ? 0xF0 : 0x0F;
        for (guint column = left; column <= MAX(left, right); column++, apple->busy += BLOCK_MICROSECONDS) {
            guint16 address = block_address(apple, column, row);
            apple_store(apple, address,
                        (apple_load(apple, address) & ~mask) | (apple_load(apple, BLOCK_COLOUR) & mask));
        }
    }
}

void lores_set_colour(Apple *apple, guint8 colour) {
    apple_store(apple, BLOCK_COLOUR, colour % 16 * 0x11);
}

void lores_clear(Apple *apple, guint8 last_row) {
    lores_set_colour(apple, 0);
    apple_store(apple, LINE_END_ROW, last_row);
    lores_fill(apple, 0, COLUMNS - 1, 0, last_row);
}

void lores_start(Apple *apple) {
    apple->state.switches |= SHOWS_GRAPHICS | SHOWS_MIXED;
    lores_clear(apple, LAST_MIXED_ROW);
    text_reset_window(apple, MIXED_ROWS);
}

guint8 lores_colour_at(Apple *apple, guint8 column, guint8 row) {
    return apple_load(apple, block_address(apple, column, row)) >> row % 2 * 4 & 15;
}

// Hi-res. The pen is a byte's place and a bit in it, and carries the colour's pattern for that byte. It is
// kept in RAM between statements, apart from the x and y that HPLOT TO measures from, which DRAW leaves
// alone.

typedef struct {
    Apple *apple;
    guint16 page;
    guint8 y, column, mask, colour;
} Pen;

guint16 hires_row_offset(guint8 y) {
    return y % 8 * 1024 + y / 8 % 8 * 128 + y / 64 * COLUMNS;
}

// For the next byte along: a pattern of every other dot is shifted by one.
static guint8 shifted(guint8 colour) {
    return (colour >> 5 ^ colour >> 6) & 1 ? colour ^ 0x7F : colour;
}

static Pen take_pen(Apple *apple) {
    guint16 row = apple_load_word(apple, PEN_ROW_ADDRESS);
    guint offset = row % HIRES_PAGE_BYTES;
    return (Pen){apple,
                 row - offset,
                 offset / 1024 + offset / 128 % 8 * 8 + MIN(offset % 128 / COLUMNS, 2) * 64,
                 apple_load(apple, PEN_COLUMN),
                 apple_load(apple, PEN_MASK),
                 apple_load(apple, PEN_COLOUR)};
}

static void put_pen(const Pen *pen) {
    apple_store_word(pen->apple, PEN_ROW_ADDRESS, pen->page + hires_row_offset(pen->y));
    apple_store(pen->apple, PEN_COLUMN, pen->column);
    apple_store(pen->apple, PEN_MASK, pen->mask);
    apple_store(pen->apple, PEN_COLOUR, pen->colour);
}

static void cross_byte(Pen *pen, guint8 column, guint8 mask) {
    pen->column = column;
    pen->mask = mask;
    pen->colour = shifted(pen->colour);
}

// It wraps at every edge.
static void step_pen(Pen *pen, Step step) {
    pen->apple->busy += DOT_MICROSECONDS;
    if (step == STEP_UP || step == STEP_DOWN)
        pen->y = (pen->y + (step == STEP_UP ? HIRES_HEIGHT - 1 : 1)) % HIRES_HEIGHT;
    else if (step == STEP_LEFT && pen->mask & 1)
        cross_byte(pen, pen->column ? pen->column - 1 : COLUMNS - 1, 0xC0);
    else if (step == STEP_LEFT)
        pen->mask = pen->mask >> 1 ^ 0xC0;
    else if (pen->mask & 0x40)
        cross_byte(pen, pen->column + 1 < COLUMNS ? pen->column + 1 : 0, 0x81);
    else
        pen->mask = pen->mask << 1 ^ HIGH_BIT;
}

static guint16 pen_address(const Pen *pen) {
    return pen->page + hires_row_offset(pen->y) + pen->column;
}

// Returns whether it changed anything.
static bool plot_dot(const Pen *pen) {
    guint8 byte = apple_load(pen->apple, pen_address(pen));
    guint8 changes = (byte ^ pen->colour) & pen->mask;
    apple_store(pen->apple, pen_address(pen), byte ^ changes);
    return changes;
}

// Returns whether it was lit.
static bool invert_dot(const Pen *pen) {
    guint8 byte = apple_load(pen->apple, pen_address(pen));
    apple_store(pen->apple, pen_address(pen), byte ^ (pen->mask & ~HIGH_BIT));
    return byte & pen->mask & ~HIGH_BIT;
}

// Whatever variables lie there go too.
void hires_fill(Machine *machine, guint8 colour) {
    Apple *apple = apple_of(machine);
    int start = apple_load(apple, HIRES_PAGE) << 8;
    int end = (start | (HIRES_PAGE_BYTES - 1)) + 1;
    for (int address = start; address < end; address++, colour = shifted(colour))
        apple_store(apple, address, colour);
    apple_store(apple, PEN_COLOUR, colour);
    heap_erase(machine, (AddressRange){start, end});
    apple->busy += FILL_MICROSECONDS;
}

void hires_start(Machine *machine, int page) {
    Apple *apple = apple_of(machine);
    apple->state.switches &= ~(SHOWS_MIXED | SHOWS_PAGE_2);
    apple->state.switches |= SHOWS_GRAPHICS | SHOWS_HIRES | (page == 2 ? SHOWS_PAGE_2 : SHOWS_MIXED);
    apple_store(apple, HIRES_PAGE, page * HIRES_PAGE_BYTES >> 8);
    hires_fill(machine, 0);
}

void hires_set_colour(Apple *apple, guint8 number) {
    static const guint8 patterns[] = {0, 0x2A, 0x55, 0x7F};
    apple_store(apple, HIRES_COLOUR, patterns[number % 4] | (number & 4 ? HIGH_BIT : 0));
}

void hires_move(Apple *apple, guint16 x, guint8 y) {
    guint8 column = x / DOTS_IN_BYTE;
    guint8 colour = apple_load(apple, HIRES_COLOUR);
    apple_store_word(apple, PEN_X, x);
    apple_store(apple, PEN_Y, y);
    put_pen(
        &(Pen){apple, 0, y, column, HIGH_BIT | 1 << x % DOTS_IN_BYTE, column % 2 ? shifted(colour) : colour});
    apple_store(apple, PEN_ROW_ADDRESS + 1,
                apple_load(apple, PEN_ROW_ADDRESS + 1) | apple_load(apple, HIRES_PAGE));
    apple->busy += 4 * DOT_MICROSECONDS;
}

void hires_plot(Apple *apple) {
    Pen pen = take_pen(apple);
    plot_dot(&pen);
}

void hires_step(Apple *apple, Step step) {
    Pen pen = take_pen(apple);
    step_pen(&pen, step);
    put_pen(&pen);
}

// It never steps diagonally.
void hires_line(Apple *apple, guint16 x, guint8 y) {
    int across = x - apple_load_word(apple, PEN_X);
    int down = y - apple_load(apple, PEN_Y);
    int balance = ABS(across) - ABS(down);
    Pen pen = take_pen(apple);
    plot_dot(&pen);
    for (int left = ABS(across) + ABS(down); left > 0; left--) {
        step_pen(&pen, balance >= 0 ? (across < 0 ? STEP_LEFT : STEP_RIGHT) : down > 0 ? STEP_DOWN : STEP_UP);
        balance += balance >= 0 ? -ABS(down) : ABS(across);
        plot_dot(&pen);
    }
    put_pen(&pen);
    apple_store_word(apple, PEN_X, x);
    apple_store(apple, PEN_Y, y);
}

void hires_find_pen(Apple *apple) {
    Pen pen = take_pen(apple);
    apple_store_word(apple, PEN_X,
                     pen.column * DOTS_IN_BYTE + MAX(g_bit_nth_msf(pen.mask & ~HIGH_BIT, -1), 0));
    apple_store(apple, PEN_Y, pen.y);
}

typedef struct {
    Pen pen;
    bool (*mark)(const Pen *pen);
    guint8 collisions;
} Drawing;

static void draw_step(void *context, Step step, bool plots) {
    Drawing *drawing = context;
    drawing->collisions += plots && !drawing->mark(&drawing->pen);
    step_pen(&drawing->pen, step);
}

void hires_draw(Apple *apple, guint16 shape, guint8 rotation, bool inverts) {
    Drawing drawing = {take_pen(apple), inverts ? invert_dot : plot_dot};
    shape_walk(apple, shape, rotation, apple_load(apple, SHAPE_SCALE), draw_step, &drawing);
    put_pen(&drawing.pen);
    apple_store(apple, COLLISIONS, drawing.collisions);
}

// Statements

APPLE_COMMAND(show_lores) {
    apple->state.switches &= ~SHOWS_HIRES;
    lores_start(apple);
    return ERR_NONE;
}

APPLE_COMMAND(set_block_colour) {
    guint8 colour = take_listed(call, 0);
    TRY(call->error);
    lores_set_colour(apple, colour);
    return ERR_NONE;
}

APPLE_COMMAND(plot_block) {
    guint8 column = take_listed(call, 0);
    guint8 row = take_listed(call, 1);
    TRY(call->error);
    lores_fill(apple, column, column, row, row);
    return ERR_NONE;
}

APPLE_COMMAND(plot_blocks) {
    guint8 first = take_listed(call, 0);
    guint8 last = take_listed(call, 1);
    guint8 at = take_listed(call, 2);
    TRY(call->error);
    if (call->site->detail == COMMAND_HLIN)
        lores_fill(apple, MIN(first, last), MAX(first, last), at, at);
    else
        lores_fill(apple, at, at, MIN(first, last), MAX(first, last));
    return ERR_NONE;
}

APPLE_COMMAND(read_block) {
    guint8 column = take_listed(call, 0);
    guint8 row = take_listed(call, 1);
    TRY(call->error);
    guint16 address = text_row_address(row / 2) + column;
    return give_integer(call, apple_load(apple, address) >> row % 2 * 4 & 15);
}

APPLE_COMMAND(show_hires) {
    hires_start(call->machine, call->site->statement->keyword == KW_HGR2 ? 2 : 1);
    return ERR_NONE;
}

APPLE_COMMAND(set_dot_colour) {
    guint8 number = take_listed(call, 0);
    TRY(call->error);
    hires_set_colour(apple, number);
    return ERR_NONE;
}

// x is read as an address is, so -65535 is 1.
static int take_x(Call *call, guint position) {
    bool wraps = take_single(call, position) < HIRES_WIDTH - 0x10000;
    return wraps ? take_word(call, position) : take_listed(call, position);
}

APPLE_COMMAND(plot_dots) {
    for (guint i = is_given(call, 0) ? 0 : 2; i < call->site->count; i += 2) {
        guint16 x = take_x(call, i);
        guint8 y = take_listed(call, i + 1);
        TRY(call->error);
        if (i > 0) {
            hires_line(apple, x, y);
        } else {
            hires_move(apple, x, y);
            hires_plot(apple);
        }
    }
    return ERR_NONE;
}

APPLE_COMMAND(draw_shape) {
    guint8 number = take_listed(call, 0);
    TRY(call->error);
    guint16 table = apple_load_word(apple, SHAPE_TABLE);
    if (number > apple_load(apple, table))
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the shape table at %u has %u shapes", table,
                         apple_load(apple, table));
    if (is_given(call, 1)) {
        guint16 x = take_x(call, 1);
        guint8 y = take_listed(call, 2);
        TRY(call->error);
        hires_move(apple, x, y);
    }
    hires_draw(apple, shape_address(apple, number), apple_load(apple, SHAPE_ROTATION),
               call->site->statement->keyword == KW_XDRAW);
    return ERR_NONE;
}

// The detail is the address.
APPLE_COMMAND(store_setting) {
    guint8 byte = take_listed(call, 0);
    TRY(call->error);
    apple_store(apple, call->site->detail, byte);
    return ERR_NONE;
}

const Builtin apple_graphics_builtins[] = {
    {COMMAND(DRAW_SHAPE) = draw_shape, .work = 4},
    {COMMAND(GR) = show_lores},
    {COMMAND(HGR) = show_hires},
    {COMMAND(HLIN) = plot_blocks, .work = 6, .detail = COMMAND_HLIN},
    {COMMAND(HPLOT) = plot_dots, .work = 4},
    {COMMAND(HPLOT_COLOR) = set_dot_colour, .work = 2},
    {COMMAND(PLOT) = plot_block, .work = 4},
    {COMMAND(PLOT_COLOR) = set_block_colour, .work = 2},
    {COMMAND(ROT) = store_setting, .work = 2, .detail = SHAPE_ROTATION},
    {COMMAND(SCALE) = store_setting, .work = 2, .detail = SHAPE_SCALE},
    {COMMAND(VLIN) = plot_blocks, .work = 6, .detail = COMMAND_VLIN},
    {FUNCTION(SCRN) = read_block, .work = 4},
    {0},
};
