// The PC's graphics statements: from their arguments to the adapter, and from its pixels to virtual time.
#include "interp/builtins/checks.h"
#include "interp/families/pc/hardware.h"

enum {
    PIXEL_MICROSECONDS = 20
};

static BasicError finish_drawing(Call *call, BasicError error) {
    call->machine->clock += (gint64)pc_take_pixel_count(video_of(call)) * PIXEL_MICROSECONDS;
    return error;
}

static OptionalInt take_optional_byte(Call *call, guint position) {
    return is_given(call, position) ? GIVEN(take_byte(call, position)) : OMITTED;
}

// A statement looks at the mode before it looks at its arguments.
static void start_drawing(Call *call) {
    if (pc_mode_is_text(video_of(call)->mode) && !call->error)
        call->error = require_graphics(call);
}

// `which` is 0 for the statement's first point and 1 for its second.
static PcPoint take_point(Call *call, guint which) {
    start_drawing(call);
    double x = take_single(call, 2 * which);
    return (PcPoint){x, take_single(call, 2 * which + 1), call->site->statement->command.relative[which]};
}

static BasicError plot(Call *call) {
    PcPoint point = take_point(call, 0);
    OptionalInt colour = take_optional(call, 2);
    bool is_set = call->site->statement->command.id == COMMAND_PSET;
    return call->error ?: finish_drawing(call, (is_set ? pc_pset : pc_preset)(video_of(call), point, colour));
}

static BasicError line(Call *call) {
    Keyword word = call->site->statement->command.word;
    PcLine shape = {
        .from = is_given(call, 0) ? take_point(call, 0) : PC_LAST_POINT,
        .to = take_point(call, 1),
        .colour = take_optional_byte(call, 4),
        .shape = word == KW_BF  ? PC_LINE_FILLED_BOX
                 : word == KW_B ? PC_LINE_BOX
                                : PC_LINE_PLAIN,
        .style = take_optional(call, 6),
    };
    return call->error ?: finish_drawing(call, pc_line(video_of(call), shape));
}

static BasicError circle(Call *call) {
    take_point(call, 0);
    if (take_single(call, 2) < 0 && !call->error)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the radius is negative");
    PcCircle shape = {take_point(call, 0),         take_single(call, 2),        take_optional(call, 3),
                      take_optional_real(call, 4), take_optional_real(call, 5), take_optional_real(call, 6)};
    return call->error ?: finish_drawing(call, pc_circle(video_of(call), shape));
}

static BasicError paint(Call *call) {
    Text tile = is_text(call, 2) ? take_text(call, 2) : (Text){0};
    Text background = is_given(call, 4) ? take_text(call, 4) : (Text){0};
    PcPaint fill = {take_point(call, 0),
                    tile.bytes ? OMITTED : take_optional_byte(call, 2),
                    take_optional(call, 3),
                    tile.bytes,
                    tile.length,
                    background.bytes,
                    background.length};
    TRY(call->error ?: finish_drawing(call, pc_paint(video_of(call), fill)));
    ScreenTouch seed = {.is_seed = true};
    pc_last_pixel(video_of(call), &seed.x, &seed.y);
    machine_note_touch(call->machine, seed);
    return ERR_NONE;
}

static BasicError draw(Call *call) {
    start_drawing(call);
    Text commands = take_text(call, 0);
    MacroHost host = macro_host(call);
    return call->error
               ?: finish_drawing(call, pc_draw(video_of(call), commands.bytes, commands.length, &host));
}

// The bytes of an array from one of its cells to its end.
typedef struct {
    Array *array;
    ValuePlace first;
    size_t offset, size;
} Sprite;

static BasicError take_sprite(Call *call, guint position, Sprite *sprite) {
    ValuePlace place = take_place(call, position);
    TRY(call->error);
    if (!machine_array_shape(call->machine, place.slot))
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "there is no such array");
    Array *array = call->machine->workspace.slots[place.slot].array;
    if (array->type == TYPE_STRING)
        return ERR_TYPE_MISMATCH;
    place.cell = MAX(place.cell, 0);
    size_t offset = place.cell * number_stored_size(array->system, array->type);
    *sprite = (Sprite){array, place, offset, array_stored_size(array) - offset};
    return ERR_NONE;
}

static guint8 *sprite_bytes(const Sprite *sprite) {
    return array_image(sprite->array) + sprite->offset;
}

// As much as its header says that it holds, or more.
static size_t sprite_extent(const Call *call, const Sprite *sprite) {
    const guint8 *header = sprite_bytes(sprite);
    const PcMode *mode = video_of(call)->mode;
    size_t row_bytes = ((header[0] | header[1] << 8) + 7) / 8 * pc_mode_planes(mode);
    return MIN(sprite->size, PC_SPRITE_HEADER_BYTES + row_bytes * (header[2] | header[3] << 8));
}

static void note_sprite(Call *call, const Sprite *sprite, AccessKind access) {
    size_t extent = machine_notes_accesses(call->machine) ? sprite_extent(call, sprite) : 0;
    size_t cell_size = number_stored_size(sprite->array->system, sprite->array->type);
    for (size_t i = 0; i * cell_size < extent; i++)
        machine_note_access(call->machine, (ValuePlace){sprite->first.slot, sprite->first.cell + i}, access);
}

static BasicError get_image(Call *call) {
    PcPoint from = take_point(call, 0);
    PcPoint to = take_point(call, 1);
    Sprite sprite = {0};
    TRY(take_sprite(call, 4, &sprite));
    BasicError error = pc_get(video_of(call), from, to, sprite_bytes(&sprite), sprite.size);
    if (error == ERR_ILLEGAL_FUNCTION_CALL)
        call_fail(call, error, "the box is off the screen, or needs more than the array's %zu bytes",
                  sprite.size);
    TRY(finish_drawing(call, error));
    array_image_changed(sprite.array, sprite.offset, sprite_extent(call, &sprite));
    note_sprite(call, &sprite, ACCESS_WRITE);
    return ERR_NONE;
}

static PcPutAction put_action(Keyword word) {
    switch (word) {
    case KW_PSET: return PC_PUT_PSET;
    case KW_PRESET: return PC_PUT_PRESET;
    case KW_AND: return PC_PUT_AND;
    case KW_OR: return PC_PUT_OR;
    default: return PC_PUT_XOR;
    }
}

static BasicError put_image(Call *call) {
    PcPoint corner = take_point(call, 0);
    PcPutAction action = put_action(call->site->statement->command.word);
    Sprite sprite = {0};
    TRY(take_sprite(call, 2, &sprite));
    BasicError error = pc_put(video_of(call), corner, sprite_bytes(&sprite), sprite.size, action);
    if (error == ERR_ILLEGAL_FUNCTION_CALL)
        call_fail(call, error, "the picture does not fit on the screen there, or the array holds none");
    TRY(finish_drawing(call, error));
    if (sprite.size >= PC_SPRITE_HEADER_BYTES)
        note_sprite(call, &sprite, ACCESS_READ);
    return ERR_NONE;
}

static BasicError point(Call *call) {
    if (!is_given(call, 1)) {
        int which = take_integer(call, 0);
        double coordinate = 0;
        return call->error ?: pc_last_point(video_of(call), which, &coordinate) ?: give_single(call, coordinate);
    }
    start_drawing(call);
    double x = take_single(call, 0);
    double y = take_single(call, 1);
    ScreenTouch probe = {0};
    TRY(call->error ?: finish_drawing(call, pc_point(video_of(call), x, y, &probe.colour)));
    if (call->machine->observer) {
        pc_pixel_of(video_of(call), x, y, &probe.x, &probe.y);
        machine_note_touch(call->machine, probe);
    }
    return give_integer(call, probe.colour);
}

static BasicError map_coordinate(Call *call) {
    double coordinate = take_single(call, 0);
    int which = take_integer(call, 1);
    return call->error ?: pc_pmap(video_of(call), coordinate, which, &coordinate) ?: give_single(call, coordinate);
}

static BasicError view(Call *call) {
    start_drawing(call);
    TRY(call->error);
    if (!is_given(call, 0))
        return finish_drawing(call, pc_view(video_of(call), NULL));
    PcView port = {call->site->statement->keyword == KW_VIEW_SCREEN,
                   take_integer(call, 0),
                   take_integer(call, 1),
                   take_integer(call, 2),
                   take_integer(call, 3),
                   take_optional(call, 4),
                   take_optional(call, 5)};
    return call->error ?: finish_drawing(call, pc_view(video_of(call), &port));
}

static BasicError window(Call *call) {
    start_drawing(call);
    TRY(call->error);
    if (!is_given(call, 0))
        return finish_drawing(call, pc_window(video_of(call), NULL));
    PcWindow world = {call->site->statement->keyword == KW_WINDOW_SCREEN, take_single(call, 0),
                      take_single(call, 1), take_single(call, 2), take_single(call, 3)};
    return call->error ?: finish_drawing(call, pc_window(video_of(call), &world));
}

const Builtin pc_graphics_builtins[] = {
    {COMMAND(CIRCLE) = circle, .work = 60},
    {COMMAND(DRAW) = draw, .work = 20},
    {COMMAND(GET_IMAGE) = get_image, .work = 10},
    {COMMAND(LINE) = line, .work = 8},
    {COMMAND(PAINT) = paint, .work = 10},
    {FUNCTION(PMAP) = map_coordinate},
    {FUNCTION(POINT) = point, .work = 2},
    {COMMAND(PRESET) = plot, .work = 3},
    {COMMAND(PSET) = plot, .work = 3},
    {COMMAND(PUT_IMAGE) = put_image, .work = 10},
    {COMMAND(VIEW) = view},
    {COMMAND(WINDOW) = window},
    {0},
};

// The statements for text, modes and colours.

static BasicError clear_screen(Call *call) {
    OptionalInt what = take_optional(call, 0);
    return call->error ?: pc_cls(video_of(call), what);
}

static BasicError locate(Call *call) {
    PcLocateArguments arguments = {take_optional(call, 0), take_optional(call, 1), take_optional(call, 2),
                                   take_optional(call, 3), take_optional(call, 4)};
    TRY(call->error);
    BasicError error = pc_locate(video_of(call), arguments);
    return error
               ? call_fail(
                     call, error,
                     "the screen has %d rows of %d columns, less the key line and what VIEW PRINT leaves out",
                     PC_ROWS, video_of(call)->mode->columns)
               : ERR_NONE;
}

static BasicError cursor_row(Call *call) {
    return give_integer(call, pc_csrlin(video_of(call)));
}

static BasicError character_at(Call *call) {
    int row = take_integer(call, 0);
    int column = take_integer(call, 1);
    OptionalInt attribute = take_optional(call, 2);
    int result = 0;
    return call->error ?: pc_screen_at(video_of(call), row, column, attribute, &result) ?: give_integer(call, result);
}

static BasicError view_print(Call *call) {
    if (!is_given(call, 0)) {
        pc_view_print_reset(video_of(call));
        return ERR_NONE;
    }
    int top = take_integer(call, 0);
    int bottom = take_integer(call, 1);
    return call->error ?: pc_view_print(video_of(call), top, bottom);
}

static BasicError screen(Call *call) {
    PcScreenArguments arguments = {take_optional(call, 0), take_optional(call, 1), take_optional(call, 2),
                                   take_optional(call, 3), take_optional(call, 4)};
    TRY(call->error);
    BasicError error = pc_screen(video_of(call), arguments);
    return error ? call_fail(call, error, "%s has no such mode or page, or no memory set aside for it",
                             call->machine->dialect->machine)
                 : ERR_NONE;
}

static BasicError colour(Call *call) {
    OptionalInt first = take_optional(call, 0);
    OptionalInt second = take_optional(call, 1);
    OptionalInt third = take_optional(call, 2);
    return call->error ?: pc_color(video_of(call), first, second, third);
}

static BasicError copy_page(Call *call) {
    int from = take_byte(call, 0);
    int to = take_integer(call, 1);
    return call->error ?: pc_pcopy(video_of(call), from, to);
}

// Only the low byte of a hue counts.
static BasicError palette(Call *call) {
    if (call->site->count == 0) {
        pc_palette_reset(video_of(call));
        return ERR_NONE;
    }
    int entry = take_integer(call, 0);
    int hue = take_integer(call, 1);
    return call->error ?: pc_palette(video_of(call), entry, (hue & 0xFF) == 0xFF ? -1 : hue & 0xFF);
}

static BasicError palette_using(Call *call) {
    ValuePlace first = take_place(call, 0);
    TRY(call->error);
    if (call->site->arguments[0].type != TYPE_INTEGER)
        return call_fail(call, ERR_TYPE_MISMATCH, "it takes an array of integers");
    gint16 hues[16];
    size_t count = 0;
    for (ValuePlace place = {first.slot, MAX(first.cell, 0)};
         count < G_N_ELEMENTS(hues) && workspace_holds(&call->machine->workspace, place); place.cell++)
        hues[count++] = machine_fetch(call->machine, place).number.value;
    return pc_palette_using(video_of(call), hues, count);
}

static BasicError set_printer_width(Call *call, guint position) {
    int width = take_byte(call, position);
    if (!call->error)
        call->machine->printer.width = width ?: UNLIMITED_WIDTH;
    return call->error;
}

static BasicError width_lprint(Call *call) {
    return set_printer_width(call, 0);
}

// Devices that are not connected take any width.
static BasicError device_width(Call *call) {
    Text name = take_text(call, 0);
    Device device = name.length > 0 && name.bytes[name.length - 1] == ':' ? device_named(name) : DEVICE_DISK;
    take_integer(call, 1);
    TRY(call->error);
    if (device == DEVICE_DISK)
        return call_fail(call, ERR_BAD_FILE_NAME, "no device has that name");
    if (device == DEVICE_PRINTER)
        return set_printer_width(call, 1);
    int columns = take_byte(call, 1);
    return call->error || device == DEVICE_ABSENT ? call->error : pc_width(video_of(call), columns);
}

// WIDTH columns [, rows], or WIDTH device, columns. The EGA's 43 rows are accepted, and change nothing.
static BasicError width(Call *call) {
    if (is_text(call, 0))
        return device_width(call);
    int columns = optional_or(take_optional(call, 0), video_of(call)->mode->columns);
    int rows = optional_or(take_optional(call, 1), PC_ROWS);
    TRY(call->error);
    if (video_of(call)->adapter == PC_ADAPTER_PCJR ? !within(rows, 0, PC_ROWS)
                                                   : rows != PC_ROWS && rows != 43)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the screen has %d rows", PC_ROWS);
    return pc_width(video_of(call), columns);
}

// Only the first printer is connected.
static BasicError printer_column(Call *call) {
    const Printer *printer = &call->machine->printer;
    bool is_at_start = take_ranged(call, 0, 0, 3) > 1 || printer->column == printer->width;
    return give_integer(call, is_at_start ? 1 : printer->column + 1);
}

static BasicError cursor_column(Call *call) {
    return give_integer(call, pc_pos(video_of(call)));
}

const Builtin pc_screen_builtins[] = {
    {COMMAND(CLS) = clear_screen, .work = 40}, {COMMAND(COLOR) = colour},
    {FUNCTION(CSRLIN) = cursor_row},           {COMMAND(LOCATE) = locate, .work = 3},
    {FUNCTION(LPOS) = printer_column},         {COMMAND(PALETTE) = palette},
    {COMMAND(PALETTE_USING) = palette_using},  {COMMAND(PCOPY) = copy_page, .work = 100},
    {FUNCTION(POS) = cursor_column},           {COMMAND(SCREEN) = screen, .work = 100},
    {FUNCTION(SCREEN) = character_at},

    {COMMAND(VIEW_PRINT) = view_print},        {COMMAND(WIDTH) = width},
    {COMMAND(WIDTH_LPRINT) = width_lprint},    {0},
};
