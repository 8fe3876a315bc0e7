// The monitor's screen routines. The cursor's row counts only when its address is next worked out, and
// nothing checks the window's edges, so a bad window writes outside the screen as it does on the machine.
#include "interp/families/apple/state.h"

enum {
    CHARACTER_MICROSECONDS = 90,
    CELL_MICROSECONDS = 15, // to clear or to move
};

guint16 text_row_address(guint8 row) {
    return TEXT_PAGE + row % 8 * 128 + row / 8 % 4 * COLUMNS;
}

static bool is_wide(const Apple *apple) {
    return apple->state.switches & SHOWS_80_COLUMNS;
}

static guint32 cell_address(const Apple *apple, guint16 row, guint8 column) {
    return is_wide(apple) ? (guint16)(row + column / 2) + (column % 2 ? 0 : CARD_MEMORY)
                          : (guint16)(row + column);
}

guint32 text_cursor_address(const Apple *apple) {
    return cell_address(apple, apple_load_word(apple, ROW_ADDRESS), apple_load(apple, CURSOR_COLUMN));
}

void text_find_row(Apple *apple, guint8 row) {
    guint16 address = text_row_address(row);
    guint8 low = address + (apple_load(apple, WINDOW_LEFT) >> is_wide(apple));
    apple_store_word(apple, ROW_ADDRESS, (address & 0xFF00) | low);
}

void text_move_to_row(Apple *apple, guint8 row) {
    if (row != apple_load(apple, CURSOR_ROW))
        transcript_leave_row(&apple->hardware.transcript);
    apple_store(apple, CURSOR_ROW, row);
    text_find_row(apple, row);
}

void text_reset_window(Apple *apple, guint8 top) {
    apple_store(apple, WINDOW_TOP, top);
    apple_store(apple, WINDOW_LEFT, 0);
    apple_store(apple, WINDOW_WIDTH, COLUMNS << is_wide(apple));
    apple_store(apple, WINDOW_BOTTOM, ROWS);
    text_move_to_row(apple, ROWS - 1);
}

// The first cell is cleared even if it lies outside the window.
void text_clear_row(Apple *apple, guint8 column) {
    guint16 row = apple_load_word(apple, ROW_ADDRESS);
    guint end = apple_load(apple, WINDOW_WIDTH);
    for (guint at = column; at == column || at < end; at++, apple->busy += CELL_MICROSECONDS)
        apple_store(apple, cell_address(apple, row, at), CODE_BLANK);
}

void text_clear_rest(Apple *apple) {
    guint first = apple_load(apple, CURSOR_ROW);
    guint bottom = apple_load(apple, WINDOW_BOTTOM);
    for (guint row = first; row == first || row < bottom; row++) {
        text_find_row(apple, row);
        text_clear_row(apple, row == first ? apple_load(apple, CURSOR_COLUMN) : 0);
    }
    text_find_row(apple, first);
}

void text_home(Apple *apple) {
    transcript_leave_row(&apple->hardware.transcript);
    apple_store(apple, CURSOR_ROW, apple_load(apple, WINDOW_TOP));
    apple_store(apple, CURSOR_COLUMN, 0);
    text_clear_rest(apple);
}

static void copy_row(Apple *apple, guint16 to, guint16 from) {
    guint8 last = apple_load(apple, WINDOW_WIDTH) - 1;
    for (int column = last; column >= (last > HIGH_BIT ? last : 0);
         column--, apple->busy += CELL_MICROSECONDS)
        apple_store(apple, cell_address(apple, to, column),
                    apple_load(apple, cell_address(apple, from, column)));
}

void text_scroll(Apple *apple) {
    guint row = apple_load(apple, WINDOW_TOP);
    guint bottom = apple_load(apple, WINDOW_BOTTOM);
    for (text_find_row(apple, row); ++row < bottom;) {
        guint16 above = apple_load_word(apple, ROW_ADDRESS);
        text_find_row(apple, row);
        copy_row(apple, above, apple_load_word(apple, ROW_ADDRESS));
    }
    text_clear_row(apple, 0);
    text_find_row(apple, apple_load(apple, CURSOR_ROW));
    apple->hardware.scroll_count++;
}

void text_up(Apple *apple) {
    guint8 row = apple_load(apple, CURSOR_ROW);
    if (row > apple_load(apple, WINDOW_TOP))
        text_move_to_row(apple, row - 1);
}

static void feed(Apple *apple) {
    guint8 row = apple_load(apple, CURSOR_ROW) + 1;
    if (row >= apple_load(apple, WINDOW_BOTTOM)) {
        text_scroll(apple);
        return;
    }
    apple_store(apple, CURSOR_ROW, row);
    text_find_row(apple, row);
}

void text_down(Apple *apple) {
    transcript_leave_row(&apple->hardware.transcript);
    feed(apple);
}

void text_return(Apple *apple) {
    transcript_newline(&apple->hardware.transcript);
    apple_store(apple, CURSOR_COLUMN, 0);
    feed(apple);
}

void text_left(Apple *apple) {
    guint8 column = apple_load(apple, CURSOR_COLUMN) - 1;
    apple_store(apple, CURSOR_COLUMN, column & HIGH_BIT ? apple_load(apple, WINDOW_WIDTH) - 1 : column);
    if (column & HIGH_BIT)
        text_up(apple);
}

void text_right(Apple *apple) {
    guint8 column = apple_load(apple, CURSOR_COLUMN) + 1;
    apple_store(apple, CURSOR_COLUMN, column);
    if (column >= apple_load(apple, WINDOW_WIDTH))
        text_return(apple);
}

// Small letters are shown as such, as with the usual replacement for the character generator.
char text_character(guint8 code) {
    guint8 plain = code >= CODE_BLANK ? code & ~HIGH_BIT : code % 64;
    return (char)(plain < ' ' ? plain + '@' : plain == 127 ? '#' : plain);
}

void text_put(Apple *apple, guint8 code) {
    apple->busy += CHARACTER_MICROSECONDS;
    if (code >= CODE_BLANK || code < HIGH_BIT) {
        transcript_print(&apple->hardware.transcript,
                         apple_load(apple, WINDOW_LEFT) + apple_load(apple, CURSOR_COLUMN),
                         text_character(code));
        apple_store(apple, text_cursor_address(apple), code);
        text_right(apple);
        return;
    }
    switch (code - HIGH_BIT) {
    case '\r': text_return(apple); break;
    case '\n': text_down(apple); break;
    case '\b': text_left(apple); break;
    case '\a': apple->hardware.bells++; break;
    default: break;
    }
}

void text_print(Apple *apple, guint8 code) {
    text_put(apple, code >= CODE_BLANK ? code & apple_load(apple, INVERSE_MASK) : code);
}

// The 80-column card, with the control codes of the IIe's.

static void set_width(Apple *apple, bool wide) {
    if (wide == is_wide(apple))
        return;
    apple->state.switches ^= SHOWS_80_COLUMNS;
    text_reset_window(apple, 0);
    text_home(apple);
}

void text_start_card(Apple *apple) {
    set_width(apple, true);
    text_home(apple);
}

void text_print_on_card(Apple *apple, guint8 code) {
    switch (code - HIGH_BIT) {
    case 11: text_clear_rest(apple); break;
    case 12: text_home(apple); break;
    case 14: apple_store(apple, INVERSE_MASK, 0xFF); break;
    case 15: apple_store(apple, INVERSE_MASK, 0x3F); break;
    case 17:
    case 21: set_width(apple, false); break;
    case 18: set_width(apple, true); break;
    case 23: text_scroll(apple); break;
    case 25:
        apple_store(apple, CURSOR_COLUMN, 0);
        text_move_to_row(apple, apple_load(apple, WINDOW_TOP));
        break;
    case 26: text_clear_row(apple, 0); break;
    case 28: text_right(apple); break;
    case 29: text_clear_row(apple, apple_load(apple, CURSOR_COLUMN)); break;
    case 31: text_up(apple); break;
    default: text_print(apple, code >= 0xE0 && apple_load(apple, INVERSE_MASK) != 0xFF ? code - ' ' : code);
    }
}
