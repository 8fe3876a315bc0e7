#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "app/cli/run/screen.h"
#include "app/cli/run/terminal.h"

enum {
    MARGIN_COLUMNS = 3,
    HOLD_MICROSECONDS = 150000,
};

typedef enum {
    COLOURS_NONE,
    COLOURS_256,
    COLOURS_TRUE,
} ColourDepth;

static ColourDepth colour_depth(void) {
    if (*(g_getenv("NO_COLOR") ?: ""))
        return COLOURS_NONE;
    const char *claim = g_getenv("COLORTERM") ?: "";
    return strcmp(claim, "truecolor") == 0 || strcmp(claim, "24bit") == 0 ? COLOURS_TRUE : COLOURS_256;
}

// The nearest of the levels in xterm's colour cube: 0, then 95 to 255 in steps of 40.
static int cube_level(guint8 intensity) {
    return intensity < 48 ? 0 : MAX((intensity - 35) / 40, 1);
}

static void append_colour(GString *codes, ColourDepth depth, int layer, Rgb colour) {
    guint8 red = colour >> 16;
    guint8 green = colour >> 8;
    guint8 blue = colour;
    if (depth == COLOURS_TRUE)
        g_string_append_printf(codes, ";%d;2;%d;%d;%d", layer, red, green, blue);
    else if (depth == COLOURS_256)
        g_string_append_printf(codes, ";%d;5;%d", layer,
                               16 + 36 * cube_level(red) + 6 * cube_level(green) + cube_level(blue));
}

static bool styles_equal(const Cell *left, const Cell *right) {
    return left->foreground == right->foreground && left->background == right->background &&
           left->blinks == right->blinks;
}

static char *row_codes(const CellGrid *grid, int row, int columns) {
    ColourDepth depth = colour_depth();
    const Cell *cells = &grid->cells[row * grid->columns];
    GString *codes = g_string_new(NULL);
    for (int column = 0; column < MIN(grid->columns, columns); column++) {
        const Cell *cell = &cells[column];
        if (column == 0 || !styles_equal(cell, cell - 1)) {
            g_string_append(codes, cell->blinks ? "\033[0;5" : "\033[0");
            append_colour(codes, depth, 38, cell->foreground);
            append_colour(codes, depth, 48, cell->background);
            g_string_append_c(codes, 'm');
        }
        g_string_append_unichar(codes, cell->character);
    }
    return g_string_free(g_string_append(codes, "\033[0m"), FALSE);
}

void live_screen_hide(LiveScreen *screen) {
    if (screen->rows)
        terminal_release();
    g_clear_pointer(&screen->rows, g_ptr_array_unref);
}

// Takes `codes`.
static void update_row(LiveScreen *screen, int row, char *codes) {
    char **sent = (char **)&screen->rows->pdata[row];
    if (g_strcmp0(*sent, codes) != 0)
        printf("\033[%dH\033[K%s", row + 1, codes);
    g_free(*sent);
    *sent = codes;
}

static const char *notice_for(const CellGrid *grid, TerminalSize size) {
    return size.columns < grid->columns ? "\033[7m Widen the terminal to see it all. \033[0m" : NULL;
}

void live_screen_draw(LiveScreen *screen, const CellGrid *grid) {
    if (!screen->rows)
        terminal_acquire(TERMINAL_FULL_SCREEN);
    TerminalSize size = terminal_size();
    if (terminal_take_damage() || !screen->rows || (int)screen->rows->len != size.rows) {
        g_clear_pointer(&screen->rows, g_ptr_array_unref);
        screen->rows = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_set_size(screen->rows, size.rows);
    }
    const char *notice = size.rows > 1 ? notice_for(grid, size) : NULL;
    int shown = MIN(grid->rows, size.rows - (notice != NULL));
    screen->first_row =
        CLAMP(screen->first_row, grid->cursor_row - shown + 1, MIN(grid->cursor_row, grid->rows - shown));

    fputs("\033[?25l", stdout);
    for (int row = 0; row < shown; row++)
        update_row(screen, row, row_codes(grid, screen->first_row + row, size.columns));
    for (int row = shown; row < size.rows; row++)
        update_row(screen, row, g_strdup(row == shown && notice ? notice : ""));
    if (grid->cursor_shown)
        printf("\033[%d;%dH\033[?25h", grid->cursor_row - screen->first_row + 1, grid->cursor_column + 1);
    fflush(stdout);
}

static bool is_blank_row(const CellGrid *grid, int row) {
    const Cell *last = &grid->cells[grid->rows * grid->columns - 1];
    for (int column = 0; column < grid->columns; column++) {
        const Cell *cell = &grid->cells[row * grid->columns + column];
        if (cell->character != ' ' || cell->background != last->background)
            return false;
    }
    return true;
}

static int rows_in_use(const CellGrid *grid) {
    int rows = grid->rows;
    while (rows > 0 && is_blank_row(grid, rows - 1))
        rows--;
    return rows;
}

void screen_print(const CellGrid *grid) {
    for (int row = 0, rows = rows_in_use(grid); row < rows; row++) {
        g_autofree char *codes = row_codes(grid, row, terminal_size().columns);
        puts(codes);
    }
}

static char *row_text(const CellGrid *grid, int row) {
    GString *text = g_string_new(NULL);
    for (int column = 0; column < grid->columns; column++)
        g_string_append_unichar(text, grid->cells[row * grid->columns + column].character);
    return g_strchomp(g_string_free(text, FALSE));
}

// The rows' numbers are left out where they would make the rows wrap.
void screen_print_ruled(const CellGrid *grid, int stretch, bool is_coloured) {
    bool has_margin = !is_coloured || terminal_size().columns >= grid->columns + MARGIN_COLUMNS;
    printf("%*s0", has_margin ? MARGIN_COLUMNS : 0, "");
    for (int column = 10; column * stretch < grid->columns; column += 10)
        printf("%*d", 10 * stretch + (column == 10), column);
    putchar('\n');
    for (int row = 0, rows = rows_in_use(grid); row < rows; row++) {
        g_autofree char *text =
            is_coloured ? row_codes(grid, row, terminal_size().columns) : row_text(grid, row);
        if (has_margin)
            printf("%2d|", row);
        puts(text);
    }
}

// Keys, as a terminal sends them

// What follows ESC [ or ESC O.
static const struct {
    const char *tail;
    Key key;
} sequences[] = {
    {"A", KEY_UP},       {"B", KEY_DOWN},     {"C", KEY_RIGHT},    {"D", KEY_LEFT},
    {"H", KEY_HOME},     {"F", KEY_END},      {"1~", KEY_HOME},    {"2~", KEY_INSERT},
    {"3~", KEY_DELETE},  {"4~", KEY_END},     {"5~", KEY_PAGE_UP}, {"6~", KEY_PAGE_DOWN},
    {"P", KEY_F1},       {"Q", KEY_F1 + 1},   {"R", KEY_F1 + 2},   {"S", KEY_F1 + 3},
    {"15~", KEY_F1 + 4}, {"17~", KEY_F1 + 5}, {"18~", KEY_F1 + 6}, {"19~", KEY_F1 + 7},
    {"20~", KEY_F1 + 8}, {"21~", KEY_F10},    {"23~", KEY_BUTTON}, {"24~", KEY_BUTTON + 1},
};

static bool locks_capitals(const Dialect *dialect) {
    return dialect->types_capitals && !dialect->prints_on_paper;
}

static const char *decode_sequence(const char *tail, Key *key) {
    for (size_t i = 0; i < G_N_ELEMENTS(sequences); i++) {
        if (g_str_has_prefix(tail, sequences[i].tail))
            *key = sequences[i].key;
    }
    tail += strspn(tail, "0123456789;");
    return *tail ? tail + 1 : tail;
}

// Returns what follows the key, which stays KEY_NONE if the machine has no such key.
static const char *decode_key(const char *text, const Dialect *dialect, Key *key) {
    if (text[0] == KEY_ESCAPE && (text[1] == '[' || text[1] == 'O'))
        return decode_sequence(text + 2, key);
    gunichar character = g_utf8_get_char_validated(text, -1);
    if (!g_unichar_validate(character))
        return text + 1;
    guint8 byte;
    if (character == 0x7F)
        *key = KEY_BACKSPACE;
    else if (character == '\n')
        *key = KEY_ENTER;
    else if (charset_from_unicode(dialect->charset, character, &byte))
        *key = locks_capitals(dialect) ? (guint8)g_ascii_toupper(byte) : byte;
    return g_utf8_next_char(text);
}

bool live_screen_read(LiveScreen *screen, const Dialect *dialect, gint64 microseconds) {
    struct pollfd input = {STDIN_FILENO, POLLIN};
    if (poll(&input, 1, (MAX(microseconds, 0) + 999) / 1000) <= 0)
        return true;
    char text[1024] = {0};
    ssize_t length = read(STDIN_FILENO, text, sizeof text - 1);
    for (const char *at = text; *at;) {
        Key key = KEY_NONE;
        at = decode_key(at, dialect, &key);
        if (key != KEY_NONE)
            typed_input_push(&screen->typed, key);
    }
    return length > 0 || (length < 0 && errno == EINTR);
}

Key live_screen_next_key(LiveScreen *screen, bool *is_released) {
    gint64 now = g_get_monotonic_time();
    Key key = typed_input_pop(&screen->typed);
    *is_released = key == KEY_NONE && now > screen->release_time;
    if (key != KEY_NONE || *is_released)
        screen->release_time = *is_released ? G_MAXINT64 : now + HOLD_MICROSECONDS;
    return key;
}
