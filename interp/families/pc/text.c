#include <stdio.h>
#include <string.h>

#include "interp/devices/picture.h"
#include "interp/families/pc/state.h"
#include "interp/families/pc/video.h"

static int row_size(const PcMode *mode) {
    return pc_mode_is_text(mode) ? 2 * mode->columns : mode->width * pc_mode_cell_height(mode);
}

static int index_of(const PcMode *mode, int row, int column) {
    return (row - 1) * row_size(mode) + (column - 1) * (pc_mode_is_text(mode) ? 2 : GLYPH_WIDTH);
}

void pc_put_character(PcVideo *video, int row, int column, PcCharacter character) {
    const PcMode *mode = video->mode;
    guint8 *cell = pc_active_bytes(video) + index_of(mode, row, column);
    if (pc_mode_is_text(mode)) {
        cell[0] = character.byte;
        cell[1] = character.attribute;
        return;
    }
    Glyph glyph = font_bold_glyph(character.byte, pc_mode_cell_height(mode));
    for (int y = 0; y < pc_mode_cell_height(mode); y++)
        for (int x = 0; x < GLYPH_WIDTH; x++)
            cell[y * mode->width + x] = glyph.rows[y] & 0x80 >> x ? character.attribute : 0;
}

void pc_clear_rows(PcVideo *video, int top, int bottom) {
    guint8 *bytes = pc_active_bytes(video) + index_of(video->mode, top, 1);
    int size = (bottom - top + 1) * row_size(video->mode);
    if (!pc_mode_is_text(video->mode)) {
        memset(bytes, 0, size);
        return;
    }
    for (int i = 0; i < size; i += 2) {
        bytes[i] = ' ';
        bytes[i + 1] = video->text.attribute;
    }
}

void pc_scroll_rows(PcVideo *video, int top, int bottom) {
    guint8 *bytes = pc_active_bytes(video) + index_of(video->mode, top, 1);
    memmove(bytes, bytes + row_size(video->mode), (bottom - top) * row_size(video->mode));
    pc_clear_rows(video, bottom, bottom);
    video->hardware.scroll_count += video->registers.active_page == video->registers.visible_page;
}

typedef struct {
    Glyph glyphs[256];
} Font;

// A text mode needs none.
static void load_font(const PcMode *mode, Font *font) {
    for (int byte = 0; !pc_mode_is_text(mode) && byte < 256; byte++)
        font->glyphs[byte] = font_bold_glyph(byte, pc_mode_cell_height(mode));
}

static guint8 recognise(const Font *font, const Glyph *pixels) {
    for (int byte = 1; byte < 256; byte++)
        if (memcmp(&font->glyphs[byte], pixels, sizeof *pixels) == 0)
            return byte;
    return ' ';
}

static PcCharacter read_cell(const PcPage *page, const PcMode *mode, const Font *font, int row, int column) {
    int index = index_of(mode, row, column);
    if (pc_mode_is_text(mode))
        return (PcCharacter){pc_page_read(page, mode, index), pc_page_read(page, mode, index + 1)};
    Glyph pixels = {0};
    guint8 ink = 0;
    for (int y = 0; y < pc_mode_cell_height(mode); y++) {
        for (int x = 0; x < GLYPH_WIDTH; x++) {
            guint8 colour = pc_page_read(page, mode, index + y * mode->width + x);
            pixels.rows[y] = pixels.rows[y] << 1 | (colour != 0);
            ink = MAX(ink, colour);
        }
    }
    return (PcCharacter){recognise(font, &pixels), ink};
}

PcCharacter pc_get_character(const PcPage *page, const PcMode *mode, int row, int column) {
    Font font;
    load_font(mode, &font);
    return read_cell(page, mode, &font, row, column);
}

void pc_get_characters(const PcPage *page, const PcMode *mode, PcCharacter characters[PC_MAX_CELLS]) {
    Font font;
    load_font(mode, &font);
    for (int row = 1; row <= PC_ROWS; row++)
        for (int column = 1; column <= mode->columns; column++)
            *characters++ = read_cell(page, mode, &font, row, column);
}

// The text cursor. Rows 1 to 24 scroll unless VIEW PRINT says otherwise; only LOCATE reaches row 25.
//
// A full line wraps when the next character comes, so that the last cell can be written without scrolling.
// Meanwhile POS and CSRLIN already tell where that character will go.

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
        transcript_leave_row(&video->hardware.transcript);
    video->text.row = row;
    video->text.column = column;
}

static void go_home(PcVideo *video) {
    transcript_leave_row(&video->hardware.transcript);
    move_to(video, video->text.top, 1);
}

static void next_row(PcVideo *video) {
    PcTextState *text = &video->text;
    if (text->row >= text->bottom)
        pc_scroll_rows(video, text->top, text->bottom);
    text->row = MIN(text->row + 1, text->bottom);
    text->column = 1;
    transcript_newline(&video->hardware.transcript);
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
    transcript_print(&video->hardware.transcript, text->column - 1, byte);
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
    case '\a': video->hardware.bells += video->hardware.bells < G_MAXINT; break;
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

// The row or the column may be 0, which is the first.
BasicError pc_screen_at(const PcVideo *video, int row, int column, OptionalInt attribute, int *result) {
    const PcTextState *text = &video->text;
    bool is_in_view = within(MAX(row, 1), text->top, text->has_window ? text->bottom : last_free_row(video));
    if (row < 0 || !is_in_view || !within(column, row == 0, video->mode->columns) ||
        !omitted_or_within(attribute, 0, 255))
        return ERR_ILLEGAL_FUNCTION_CALL;
    PcCharacter character = pc_get_character(pc_active_page(video), video->mode, MAX(row, 1), MAX(column, 1));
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
    if (area == TEXT_WINDOW)
        clear_text_window(video);
    else if (area == VIEWPORT && video->drawing.has_viewport)
        pc_raster_fill(video, video->drawing.viewport, 0);
    else if (area == EVERYTHING || !pc_mode_is_text(video->mode))
        clear_screen(video);
    if (optional_or(what, EVERYTHING) != TEXT_WINDOW)
        pc_graphics_reset(video);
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

// The function keys' texts, and the line that shows them on row 25.

enum {
    FIELD_WIDTH = 8, // the key's digit, its text, and a blank
    SHOWN_LETTERS = 6,
    LEFT_ARROW = 0x1B,
};

void pc_keys_init(PcVideo *video) {
    static const char *const texts[PC_FUNCTION_KEYS] = {
        "LIST ",        "RUN\r",  "LOAD\"",  "SAVE\"", "CONT\r",
        ",\"LPT1:\"\r", "TRON\r", "TROFF\r", "KEY ",   "SCREEN 0,0,0\r",
    };
    for (int key = 0; key < PC_FUNCTION_KEYS; key++)
        pc_key_define(video, key + 1, texts[key], strlen(texts[key]));
}

static guint8 shown_form(guint8 byte) {
    if (byte == '\r')
        return LEFT_ARROW;
    return byte ? byte : ' ';
}

static guint8 label_attribute(const PcVideo *video) {
    if (!pc_mode_is_text(video->mode))
        return video->text.attribute;
    return video->text.attribute & 0x70 ? 0x07 : 0x70;
}

void pc_key_line_draw(PcVideo *video) {
    pc_clear_rows(video, PC_ROWS, PC_ROWS);
    for (int key = 0; key < video->mode->columns / FIELD_WIDTH; key++) {
        int column = key * FIELD_WIDTH + 1;
        pc_put_character(video, PC_ROWS, column, (PcCharacter){'0' + (key + 1) % 10, video->text.attribute});
        for (int i = 0; i < SHOWN_LETTERS; i++)
            pc_put_character(video, PC_ROWS, column + 1 + i,
                             (PcCharacter){shown_form(video->text.keys[key][i]), label_attribute(video)});
    }
}

BasicError pc_key_line(PcVideo *video, bool shown) {
    if (shown && video->text.bottom == PC_ROWS)
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (shown)
        pc_key_line_draw(video);
    else
        pc_clear_rows(video, PC_ROWS, PC_ROWS);
    video->text.key_line_shown = shown;
    return ERR_NONE;
}

BasicError pc_key_define(PcVideo *video, int key, const char *bytes, size_t length) {
    if (!within(key, 1, PC_FUNCTION_KEYS))
        return ERR_ILLEGAL_FUNCTION_CALL;
    char *text = video->text.keys[key - 1];
    memset(text, 0, sizeof video->text.keys[0]);
    for (size_t i = 0; i < MIN(length, PC_KEY_TEXT_LIMIT) && bytes[i]; i++)
        text[i] = bytes[i];
    if (video->text.key_line_shown)
        pc_key_line_draw(video);
    return ERR_NONE;
}

const char *pc_key_text(const PcVideo *video, int key) {
    return within(key, 1, PC_FUNCTION_KEYS) ? video->text.keys[key - 1] : "";
}

void pc_key_list(PcVideo *video) {
    for (int key = 1; key <= PC_FUNCTION_KEYS; key++) {
        char line[32];
        int length = snprintf(line, sizeof line, "F%d %s", key, pc_key_text(video, key));
        for (int i = 0; i < length; i++)
            line[i] = shown_form(line[i]);
        pc_write(video, line, length);
        pc_newline(video);
    }
}
