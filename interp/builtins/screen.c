// Text screens and their modes. Only a dialect with the device has the word, so the device is always there.
#include "interp/builtins/call.h"
#include "interp/devices/mc10_screen.h"
#include "interp/devices/pc/text.h"

static PcVideo *video_of(const Call *call) {
    return console_pc(call->machine->console);
}

static Mc10Screen *mc10_of(const Call *call) {
    return console_mc10(call->machine->console);
}

static BasicError clear_screen(Call *call) {
    OptionalInt what = take_optional(call, 0);
    return call->error ?: mc10_of(call) ? mc10_cls(mc10_of(call), what) : pc_cls(video_of(call), what);
}

static int take_block_x(Call *call) {
    return take_ranged(call, 0, 0, 2 * MC10_COLUMNS - 1);
}

static int take_block_y(Call *call) {
    return take_ranged(call, 1, 0, 2 * MC10_ROWS - 1);
}

static BasicError set_block(Call *call) {
    int x = take_block_x(call);
    int y = take_block_y(call);
    int colour = take_ranged(call, 2, 0, 8);
    return call->error ?: mc10_set(mc10_of(call), x, y, colour);
}

static BasicError reset_block(Call *call) {
    int x = take_block_x(call);
    int y = take_block_y(call);
    return call->error ?: mc10_reset(mc10_of(call), x, y);
}

static BasicError block_colour(Call *call) {
    int x = take_block_x(call);
    int y = take_block_y(call);
    int colour = 0;
    TRY(mc10_point(mc10_of(call), x, y, &colour));
    machine_note_touch(call->machine, (ScreenTouch){false, x * MC10_BLOCK_WIDTH + MC10_BLOCK_WIDTH / 2,
                                                    y * MC10_BLOCK_HEIGHT + MC10_BLOCK_HEIGHT / 2, colour});
    return give_integer(call, colour);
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
                     PC_ROWS, console_width(call->machine->console))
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
    int from = take_integer(call, 0);
    int to = take_integer(call, 1);
    return call->error ?: pc_pcopy(video_of(call), from, to);
}

static BasicError palette(Call *call) {
    if (call->site->count == 0) {
        pc_palette_reset(video_of(call));
        return ERR_NONE;
    }
    int entry = take_integer(call, 0);
    int hue = take_integer(call, 1);
    return call->error ?: pc_palette(video_of(call), entry, hue);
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

const Builtin screen_builtins[] = {
    {COMMAND(CLS) = clear_screen, .work = 40},
    {COMMAND(COLOR) = colour},
    {FUNCTION(CSRLIN) = cursor_row},
    {COMMAND(LOCATE) = locate, .work = 3},
    {COMMAND(PALETTE) = palette},
    {COMMAND(PALETTE_USING) = palette_using},
    {COMMAND(PCOPY) = copy_page, .work = 100},
    {FUNCTION(POINT_BLOCK) = block_colour, .work = 3},
    {COMMAND(RESET_BLOCK) = reset_block, .work = 4},
    {COMMAND(SCREEN) = screen, .work = 100},
    {FUNCTION(SCREEN) = character_at},
    {COMMAND(SET_BLOCK) = set_block, .work = 4},
    {COMMAND(VIEW_PRINT) = view_print},
    {0},
};
