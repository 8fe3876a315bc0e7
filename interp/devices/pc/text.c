// The text cursor. Rows 1 to 24 scroll unless VIEW PRINT says otherwise; only LOCATE reaches row 25.
//
// A full line wraps when the next character comes, so that the last cell can be written without scrolling.
// Meanwhile POS and CSRLIN already tell where that character will go.
#include "interp/devices/pc/text.h"

#include "interp/devices/pc/characters.h"
#include "interp/devices/pc/coordinates.h"
#include "interp/devices/pc/raster.h"

enum {
    LAST_SCROLLING_ROW = PC_ROWS - 1,
    TAB_STOP = 8,
};

static bool waits_to_wrap(const PcVideo *video) {
    return video->text.column > video->mode->columns;
}

int pc_csrlin(const PcVideo *video) {
    return video->text.row + (waits_to_wrap(video) && video->text.row < video->text.bottom);
}

int pc_pos(const PcVideo *video) {
    return waits_to_wrap(video) ? 1 : video->text.column;
}

static void move_to(PcVideo *video, int row, int column) {
    if (row != video->text.row)
        transcript_leave_row(&video->transcript);
    video->text.row = row;
    video->text.column = column;
}

static void go_home(PcVideo *video) {
    transcript_leave_row(&video->transcript);
    move_to(video, video->text.top, 1);
}

static void next_row(PcVideo *video) {
    PcTextState *text = &video->text;
    if (text->row >= text->bottom)
        pc_scroll_rows(video, text->top, text->bottom);
    text->row = MIN(text->row + 1, text->bottom);
    text->column = 1;
    transcript_newline(&video->transcript);
}

void pc_newline(PcVideo *video) {
    if (waits_to_wrap(video))
        next_row(video);
    next_row(video);
}

static void print(PcVideo *video, guint8 byte) {
    PcTextState *text = &video->text;
    if (waits_to_wrap(video))
        next_row(video);
    transcript_print(&video->transcript, text->column - 1, byte);
    pc_put_character(video, text->row, text->column++, (PcCharacter){byte, text->attribute});
}

static void tab(PcVideo *video) {
    do
        print(video, ' ');
    while ((pc_pos(video) - 1) % TAB_STOP != 0);
}

// Runs on from one row to the next, and stops at the edges of the text window without scrolling.
static void move_by(PcVideo *video, int cells) {
    int width = video->mode->columns;
    int cell = (video->text.row - 1) * width + video->text.column - 1 + cells;
    int last_row = MAX(video->text.bottom, video->text.row);
    if (within(cell, (video->text.top - 1) * width, last_row * width - 1))
        move_to(video, cell / width + 1, cell % width + 1);
}

static void clear_text_window(PcVideo *video) {
    pc_clear_rows(video, video->text.top, video->text.bottom);
    go_home(video);
}

static void clear_screen(PcVideo *video) {
    pc_clear_rows(video, 1, PC_ROWS);
    if (video->text.key_line_shown)
        pc_key_line_draw(video);
    go_home(video);
}

static void clear_text(PcVideo *video) {
    if (video->text.has_window)
        clear_text_window(video);
    else
        clear_screen(video);
}

static void write_byte(PcVideo *video, guint8 byte) {
    switch (byte) {
    case '\a': video->bells += video->bells < G_MAXINT; break;
    case '\t': tab(video); break;
    case '\n':
    case '\r': next_row(video); break;
    case '\v': go_home(video); break;
    case '\f': clear_text(video); break;
    case 28: move_by(video, 1); break;
    case 29: move_by(video, -1); break;
    case 30: move_by(video, -video->mode->columns); break;
    case 31: move_by(video, video->mode->columns); break;
    default: print(video, byte);
    }
}

void pc_write(PcVideo *video, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        write_byte(video, bytes[i]);
}

int pc_take_bells(PcVideo *video) {
    int bells = video->bells;
    video->bells = 0;
    return bells;
}

static int last_free_row(const PcVideo *video) {
    return video->text.key_line_shown ? LAST_SCROLLING_ROW : PC_ROWS;
}

static bool is_cursor_shape(OptionalInt start, OptionalInt stop) {
    return omitted_or_within(start, 0, 31) && omitted_or_within(stop, 0, 31) && (start.given || !stop.given);
}

BasicError pc_locate(PcVideo *video, PcLocateArguments arguments) {
    PcTextState *text = &video->text;
    if (!omitted_or_within(arguments.row, text->top,
                           text->has_window ? text->bottom : last_free_row(video)) ||
        !omitted_or_within(arguments.column, 1, video->mode->columns) ||
        !omitted_or_within(arguments.cursor, 0, video->adapter == PC_ADAPTER_PCJR ? 255 : 1) ||
        !is_cursor_shape(arguments.start, arguments.stop))
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (arguments.row.given || arguments.column.given)
        move_to(video, optional_or(arguments.row, pc_csrlin(video)),
                optional_or(arguments.column, pc_pos(video)));
    text->cursor_shown = optional_or(arguments.cursor, text->cursor_shown) != 0;
    return ERR_NONE;
}

BasicError pc_screen_at(const PcVideo *video, int row, int column, OptionalInt attribute, int *result) {
    if (!within(row, 1, PC_ROWS) || !within(column, 1, video->mode->columns) ||
        !omitted_or_within(attribute, 0, 255))
        return ERR_ILLEGAL_FUNCTION_CALL;
    PcCharacter character = pc_get_character(pc_active_page(video), video->mode, row, column);
    if (optional_or(attribute, 0) == 0)
        *result = character.byte;
    else
        *result = pc_mode_is_text(video->mode) ? character.attribute : 0;
    return ERR_NONE;
}

void pc_set_graphics_text_colour(PcVideo *video, int colour) {
    if (!pc_mode_is_text(video->mode))
        video->text.attribute = colour % pc_mode_colours(video->mode);
}

BasicError pc_cls(PcVideo *video, OptionalInt what) {
    enum {
        EVERYTHING,
        VIEWPORT,
        TEXT_WINDOW
    };
    if (!omitted_or_within(what, EVERYTHING, TEXT_WINDOW))
        return ERR_ILLEGAL_FUNCTION_CALL;
    int usual = video->drawing.has_viewport ? VIEWPORT : video->text.has_window ? TEXT_WINDOW : EVERYTHING;
    int area = optional_or(what, usual);
    if (area == EVERYTHING)
        clear_screen(video);
    else if (area == TEXT_WINDOW)
        clear_text_window(video);
    else if (!pc_mode_is_text(video->mode))
        pc_raster_fill(video, video->drawing.viewport, 0);
    pc_centre_last_point(video);
    return ERR_NONE;
}

BasicError pc_view_print(PcVideo *video, int top, int bottom) {
    if (!within(top, 1, bottom) || bottom > last_free_row(video))
        return ERR_ILLEGAL_FUNCTION_CALL;
    video->text.has_window = true;
    video->text.top = top;
    video->text.bottom = bottom;
    go_home(video);
    return ERR_NONE;
}

void pc_view_print_reset(PcVideo *video) {
    video->text.has_window = false;
    video->text.top = 1;
    video->text.bottom = LAST_SCROLLING_ROW;
}

void pc_text_enter_mode(PcVideo *video) {
    pc_view_print_reset(video);
    go_home(video);
    if (video->text.key_line_shown)
        pc_key_line_draw(video);
}
