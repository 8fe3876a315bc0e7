// The graphics pages: PMODE and SCREEN, points and lines, and GET and PUT.
//
// Statements give coordinates in 256x192, and each mode halves them as it needs. Drawing goes to the screen
// that PMODE chose, whether or not it is showing.
#include "interp/families/coco/state.h"

enum {
    PAGE_HIGH = COCO_PAGE_BYTES / 256,
    LAST_MODE = 4,
    PIXEL_CYCLES = 85,
    SLOPED_PIXEL_CYCLES = 200,
    BYTE_CYCLES = 15,
};

// Memory

static bool is_in_pages(const Machine *machine, guint16 address) {
    return address >= COCO_FIRST_PAGE && address < coco_of(machine)->state.program_start;
}

guint8 coco_read(Machine *machine, guint16 address) {
    if (!is_in_pages(machine, address))
        return memory_inspect(machine, address);
    const guint8 *page = ram_page(&machine->hardware->ram, address);
    return page ? page[address % RAM_PAGE_BYTES] : 0;
}

// A POKE to the settings can aim the drawing anywhere, and it is kept from the ports and from itself.
void coco_write(Machine *machine, guint16 address, guint8 byte) {
    if (is_in_pages(machine, address))
        ram_own_page(&machine->hardware->ram, address)[address % RAM_PAGE_BYTES] = byte;
    else if (address >= SETTINGS_SIZE && address < COCO_ROM_START)
        memory_poke(machine, address, byte);
}

// Points and lines

Point coco_take_point(Call *call, guint position) {
    int x = take_listed(call, position);
    int y = take_listed(call, position + 1);
    return (Point){MIN(x, MC6847_WIDTH - 1), MIN(y, MC6847_HEIGHT - 1)};
}

Point coco_scale(const Machine *machine, Point point) {
    int mode = settings_of(machine)[PMODE];
    return (Point){point.x >> (mode < LAST_MODE), point.y >> (mode < 2)};
}

Pixel coco_pixel(const Machine *machine, Point point) {
    guint8 x = point.x, y = point.y;
    int row = setting_word(machine, GRAPHICS_START_WORD) + y * settings_of(machine)[ROW_BYTES];
    return has_four_colours(machine) ? (Pixel){row + x / 4, 0xC0 >> x % 4 * 2}
                                     : (Pixel){row + x / 8, 0x80 >> x % 8};
}

guint8 coco_colour_code(const Machine *machine, int colour) {
    return has_four_colours(machine) ? (colour + 3) % 4 : colour % 2 * 3;
}

guint8 coco_take_pattern(Call *call, guint position, int setting) {
    return coco_pattern(is_given(call, position)
                            ? coco_colour_code(call->machine, take_listed(call, position))
                            : settings_of(call->machine)[setting]);
}

bool coco_plot(Machine *machine, Point point, guint8 pattern) {
    Pixel pixel = coco_pixel(machine, point);
    guint8 old = coco_read(machine, pixel.address);
    guint8 change = (old ^ pattern) & pixel.mask;
    if (change)
        coco_write(machine, pixel.address, old ^ change);
    return change && coco_read(machine, pixel.address) != old;
}

static int sign_of(int value) {
    return (value > 0) - (value < 0);
}

// Bresenham's, with the halves so rounded that a line is the same from either end.
void coco_draw_line(Machine *machine, Point from, Point to, guint8 pattern) {
    Point step = {sign_of(to.x - from.x), sign_of(to.y - from.y)};
    int width = ABS(to.x - from.x), height = ABS(to.y - from.y);
    bool is_steep = height > width;
    int major = MAX(width, height), minor = MIN(width, height);
    int error = major / 2 - (major % 2 == 0 && (is_steep ? step.y : step.x) < 0);
    for (int i = 0; i <= major; i++) {
        coco_plot(machine, from, pattern);
        error += minor;
        bool turns = error >= major;
        error -= turns ? major : 0;
        from.x += turns || !is_steep ? step.x : 0;
        from.y += turns || is_steep ? step.y : 0;
    }
    coco_spend(machine, (gint64)(major + 1) * (minor ? SLOPED_PIXEL_CYCLES : PIXEL_CYCLES));
}

static BasicError set_point(Call *call) {
    Point point = coco_take_point(call, 0);
    guint8 pattern = coco_take_pattern(call, 2, (int)call->site->detail);
    if (!call->error)
        coco_plot(call->machine, coco_scale(call->machine, point), pattern);
    return call->error;
}

static BasicError point_colour(Call *call) {
    Machine *machine = call->machine;
    Point point = coco_take_point(call, 0);
    TRY(call->error);
    Pixel pixel = coco_pixel(machine, coco_scale(machine, point));
    int code = (coco_read(machine, pixel.address) & pixel.mask) >> __builtin_ctz(pixel.mask);
    int colour = code + has_four_colours(machine);
    colour = colour ? (guint8)(2 * colour + settings_of(machine)[COLOUR_SET]) / 2 : 0;
    machine_note_touch(machine, (ScreenTouch){false, point.x, point.y, colour});
    return give_integer(call, colour);
}

static void draw_box(Machine *machine, Point from, Point to, guint8 pattern, bool is_filled) {
    for (int y = MIN(from.y, to.y); y <= MAX(from.y, to.y); y++) {
        if (is_filled || y == from.y || y == to.y)
            coco_draw_line(machine, (Point){from.x, y}, (Point){to.x, y}, pattern);
    }
    if (!is_filled) {
        coco_draw_line(machine, from, (Point){from.x, to.y}, pattern);
        coco_draw_line(machine, (Point){to.x, from.y}, to, pattern);
    }
}

static BasicError line(Call *call) {
    Machine *machine = call->machine;
    const Stmt *statement = call->site->statement;
    Point from = is_given(call, 0) ? coco_take_point(call, 0) : coco_last_point(machine);
    Point to = coco_take_point(call, 2);
    TRY(call->error);
    coco_set_last_point(machine, to);
    from = coco_scale(machine, from);
    to = coco_scale(machine, to);
    guint8 pattern =
        coco_pattern(settings_of(machine)[statement->command.word == KW_PSET ? FOREGROUND : BACKGROUND]);
    if (statement->command.second_word)
        draw_box(machine, from, to, pattern, statement->command.second_word == KW_BF);
    else
        coco_draw_line(machine, from, to, pattern);
    return ERR_NONE;
}

// Modes and pages

void coco_clear_graphics(Machine *machine, guint8 pattern) {
    int start = setting_word(machine, GRAPHICS_START_WORD), end = setting_word(machine, GRAPHICS_END_WORD);
    for (int address = start; address < end; address++)
        coco_write(machine, address, pattern);
    coco_spend(machine, (gint64)MAX(end - start, 0) * BYTE_CYCLES);
}

static BasicError clear_graphics(Call *call) {
    guint8 pattern = coco_take_pattern(call, 0, BACKGROUND);
    if (!call->error)
        coco_clear_graphics(call->machine, pattern);
    return call->error;
}

static BasicError set_colours(Call *call) {
    for (guint i = 0; i < 2 && !call->error; i++) {
        int colour = is_given(call, i) ? take_listed(call, i) : 0;
        if (is_given(call, i) && !call->error)
            settings_of(call->machine)[FOREGROUND + i] = coco_colour_code(call->machine, colour);
    }
    return call->error;
}

// Addresses are their high bytes.
static BasicError place_screen(Call *call, guint8 start, guint8 size) {
    guint8 *settings = settings_of(call->machine);
    int reserved = (settings[COCO_PROGRAM_START_POINTER] - settings[FIRST_PAGE_HIGH]) / PAGE_HIGH;
    if ((guint8)(start + size) > settings[COCO_PROGRAM_START_POINTER])
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL,
                         "this screen needs PCLEAR %d, and %d pages are set aside",
                         (start + size - settings[FIRST_PAGE_HIGH]) / PAGE_HIGH, reserved);
    settings[GRAPHICS_START_WORD] = start;
    settings[GRAPHICS_END_WORD] = start + size;
    return ERR_NONE;
}

static guint8 page_high(const Machine *machine, int page) {
    return settings_of(machine)[FIRST_PAGE_HIGH] + (page - 1) * PAGE_HIGH;
}

static BasicError set_mode(Call *call) {
    static const guint8 pages[] = {1, 2, 2, 4, 4}, row_bytes[] = {16, 32, 16, 32, 32};
    guint8 *settings = settings_of(call->machine);
    if (is_given(call, 0)) {
        int mode = take_listed(call, 0);
        TRY(call->error ?: place_screen(call, settings[FIRST_PAGE_HIGH], pages[mode] * PAGE_HIGH));
        settings[ROW_BYTES] = row_bytes[mode];
        settings[PMODE] = mode;
        settings[FOREGROUND] = 3;
        settings[BACKGROUND] = 0;
    }
    if (!is_given(call, 1))
        return ERR_NONE;
    int page = take_listed(call, 1);
    return call->error
               ?: place_screen(call, page_high(call->machine, page),
                               settings[GRAPHICS_END_WORD] - settings[GRAPHICS_START_WORD]);
}

void coco_show_graphics(Machine *machine) {
    CocoState *state = &coco_of(machine)->state;
    guint8 bitmap = state->settings[PMODE] + 3;
    state->video_port = (state->video_port & 7) | 0x80 | bitmap << 4 | state->settings[COLOUR_SET];
    state->sam = (state->sam & ~SAM_VIDEO_BITS) | state->settings[GRAPHICS_START_WORD] / 2 << 3 |
                 ((bitmap == 7 ? 6 : bitmap) & 7);
    coco_update_video(coco_of(machine));
}

static BasicError set_screen(Call *call) {
    Coco *coco = coco_of(call->machine);
    int type = is_given(call, 0) ? take_listed(call, 0) : -1;
    TRY(call->error);
    if (type > 0)
        coco_show_graphics(call->machine);
    else if (type == 0)
        coco_show_text(coco);
    int set = is_given(call, 1) ? take_listed(call, 1) : -1;
    if (set < 0 || call->error)
        return call->error;
    coco->state.settings[COLOUR_SET] = set ? SECOND_SET : 0;
    coco->state.video_port = (coco->state.video_port & ~SECOND_SET) | coco->state.settings[COLOUR_SET];
    coco_update_video(coco);
    return ERR_NONE;
}

// The ROM compares the page's number with the high byte of the program's address, so it lets nearly any
// through.
static BasicError copy_page(Call *call) {
    Machine *machine = call->machine;
    int from = take_listed(call, 0);
    int to = take_listed(call, 1);
    TRY(call->error);
    if (MAX(from, to) > settings_of(machine)[COCO_PROGRAM_START_POINTER])
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "there is no such page");
    for (int i = 0; i < COCO_PAGE_BYTES; i++)
        coco_write(machine, (page_high(machine, to) << 8) + i,
                   coco_read(machine, (page_high(machine, from) << 8) + i));
    coco_spend(machine, (gint64)COCO_PAGE_BYTES * 12);
    return ERR_NONE;
}

static BasicError reserve_pages(Call *call) {
    Machine *machine = call->machine;
    int pages = take_listed(call, 0);
    TRY(call->error);
    int start = (page_high(machine, pages + 1) << 8) + 1;
    int size = setting_word(machine, COCO_PROGRAM_END_POINTER) - coco_of(machine)->state.program_start;
    if (start < setting_word(machine, GRAPHICS_END_WORD))
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL,
                         "the screen that PMODE chose lies in the pages to be freed");
    if (start + size + 256 >= setting_word(machine, STRING_SPACE_WORD))
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the program would not fit after so many pages");
    coco_move_program(machine, start);
    machine_clear(machine);
    return call_jump(call, machine->statement + 1);
}

// GET and PUT. The array holds bare bits, row after row. With G or an action they are those of the very
// pixels, packed. Without, they are the whole bytes that the rows lie in.

typedef struct {
    Machine *machine;
    Keyword action; // KW_GET to fill the array
    guint8 *bytes;
    size_t size, bits_used;
} Transfer;

// False at the end of the array.
static bool transfer_byte(Transfer *transfer, guint16 address) {
    size_t index = transfer->bits_used / 8;
    if (index >= transfer->size)
        return false;
    if (transfer->action == KW_GET)
        transfer->bytes[index] = coco_read(transfer->machine, address);
    else
        coco_write(transfer->machine, address, transfer->bytes[index]);
    transfer->bits_used += 8;
    return true;
}

static bool combine(Keyword action, bool screen, bool stored) {
    switch (action) {
    case KW_PRESET: return !stored;
    case KW_AND: return screen && stored;
    case KW_OR: return screen || stored;
    case KW_NOT: return !screen;
    default: return stored;
    }
}

static bool transfer_bit(Transfer *transfer, guint16 address, guint8 mask) {
    size_t index = transfer->bits_used / 8;
    guint8 bit = 0x80 >> transfer->bits_used % 8;
    if (index >= transfer->size)
        return false;
    guint8 shown = coco_read(transfer->machine, address);
    if (transfer->action == KW_GET)
        transfer->bytes[index] |= shown & mask ? bit : 0;
    else
        coco_write(transfer->machine, address,
                   combine(transfer->action, shown & mask, transfer->bytes[index] & bit) ? shown | mask
                                                                                         : shown & ~mask);
    transfer->bits_used++;
    return true;
}

// In four colours the ROM doubles the width before it halves it, so an odd width moves half a pixel more.
static bool transfer_rectangle(Transfer *transfer, Point from, Point to, bool is_exact) {
    Machine *machine = transfer->machine;
    if (!is_exact) {
        from.x &= has_four_colours(machine) ? ~3 : ~7;
        to.x &= has_four_colours(machine) ? ~3 : ~7;
    }
    Point extent =
        coco_scale(machine, (Point){ABS(to.x - from.x) << has_four_colours(machine), ABS(to.y - from.y)});
    Pixel corner = coco_pixel(machine, coco_scale(machine, (Point){MIN(from.x, to.x), MIN(from.y, to.y)}));
    int first_bit = __builtin_clz(corner.mask) % 8;
    for (int y = 0; y <= extent.y; y++) {
        int row = corner.address + y * settings_of(machine)[ROW_BYTES];
        for (int x = 0; x <= extent.x; x += is_exact ? 1 : 8) {
            if (!(is_exact ? transfer_bit(transfer, row + (first_bit + x) / 8, 0x80 >> (first_bit + x) % 8)
                           : transfer_byte(transfer, row + x / 8)))
                return false;
        }
    }
    return true;
}

static BasicError move_rectangle(Call *call) {
    Machine *machine = call->machine;
    const Stmt *statement = call->site->statement;
    Point from = coco_take_point(call, 0);
    Point to = coco_take_point(call, 2);
    ValuePlace place = take_place(call, 4);
    TRY(call->error);
    if (!machine_array_shape(machine, place.slot) || place.cell != NO_CELL ||
        call->site->arguments[4].type == TYPE_STRING)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL,
                         "this needs the bare name of a numeric array that has had a DIM");
    Array *array = machine->workspace.slots[place.slot].array;
    bool gets = statement->keyword == KW_GET, is_exact = statement->command.word != KW_NONE;
    Transfer transfer = {machine, gets ? KW_GET : statement->command.word, array_image(array),
                         array_stored_size(array)};
    if (gets && is_exact)
        memset(transfer.bytes, 0, transfer.size);
    bool fits = transfer_rectangle(&transfer, from, to, is_exact);
    size_t used = gets && is_exact ? transfer.size : (transfer.bits_used + 7) / 8;
    if (gets)
        array_image_changed(array, 0, used);
    for (size_t cell = 0;
         machine_notes_accesses(machine) && cell * number_stored_size(array->system, array->type) < used;
         cell++)
        machine_note_access(machine, (ValuePlace){place.slot, (gint32)cell},
                            gets ? ACCESS_WRITE : ACCESS_READ);
    coco_spend(machine, (gint64)transfer.bits_used * (is_exact ? PIXEL_CYCLES : 7));
    return fits ? ERR_NONE
                : call_fail(call, ERR_ILLEGAL_FUNCTION_CALL,
                            "the rectangle needs more than the array's %zu bytes", transfer.size);
}

const Builtin coco_graphics_builtins[] = {
    {COMMAND(COLOR_PEN) = set_colours, .work = 2},
    {COMMAND(GET_RECTANGLE) = move_rectangle, .work = 8},
    {COMMAND(LINE_PEN) = line, .work = 8},
    {COMMAND(PCLEAR) = reserve_pages},
    {COMMAND(PCLS) = clear_graphics},
    {COMMAND(PCOPY) = copy_page},
    {COMMAND(PMODE) = set_mode, .work = 2},
    {FUNCTION(PPOINT) = point_colour, .work = 4},
    {COMMAND(PRESET_POINT) = set_point, .work = 5, .detail = BACKGROUND},
    {COMMAND(PSET_POINT) = set_point, .work = 5, .detail = FOREGROUND},
    {COMMAND(PUT_RECTANGLE) = move_rectangle, .work = 8},
    {COMMAND(SCREEN_SET) = set_screen, .work = 3},
    {0},
};
