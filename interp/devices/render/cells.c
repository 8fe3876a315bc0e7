#include "interp/devices/render/cells.h"

#include "interp/devices/font/font.h"
#include "interp/devices/pc/characters.h"
#include "interp/devices/render/looks.h"
#include "interp/devices/teletype.h"

static CellGrid *grid_new(int columns, int rows, int cursor_column, int cursor_row) {
    CellGrid *grid = g_malloc0(sizeof *grid + sizeof(Cell) * columns * rows);
    grid->columns = columns;
    grid->rows = rows;
    grid->cursor_column = MIN(cursor_column, columns - 1);
    grid->cursor_row = cursor_row;
    return grid;
}

static CellGrid *teletype_grid(const Teletype *teletype) {
    CellGrid *grid = grid_new(TELETYPE_COLUMNS, TELETYPE_ROWS, teletype->column, teletype->row);
    for (int i = 0; i < TELETYPE_COLUMNS * TELETYPE_ROWS; i++) {
        guint8 byte = teletype->page[i / TELETYPE_COLUMNS][i % TELETYPE_COLUMNS];
        grid->cells[i] = (Cell){byte, font_pc_character(byte), TELETYPE_INK, TELETYPE_PAPER};
    }
    return grid;
}

static gunichar mc10_character(guint8 byte) {
    static const gunichar quadrants[] = U" ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█";
    return byte & 0x80 ? quadrants[byte & 0x0F] : font_pc_character(mc10_letter(byte));
}

static CellGrid *mc10_grid(const Mc10Screen *screen) {
    int cursor = mc10_position(screen);
    CellGrid *grid = grid_new(MC10_COLUMNS, MC10_ROWS, cursor % MC10_COLUMNS, cursor / MC10_COLUMNS);
    for (int i = 0; i < MC10_CELLS; i++) {
        guint8 byte = screen->cells[i];
        Inks inks = mc10_inks(screen, byte);
        grid->cells[i] =
            (Cell){byte, mc10_character(byte), mc10_rgb(inks.foreground), mc10_rgb(inks.background)};
    }
    return grid;
}

static CellGrid *pc_grid(const PcVideo *video) {
    const PcMode *mode = video->mode;
    CellGrid *grid = grid_new(mode->columns, PC_ROWS, pc_pos(video) - 1, pc_csrlin(video) - 1);
    grid->is_graphics = !pc_mode_is_text(mode);
    grid->cursor_shown =
        video->text.cursor_shown && video->registers.active_page == video->registers.visible_page;
    PcCharacter characters[PC_MAX_CELLS];
    pc_get_characters(pc_visible_page(video), mode, characters);
    for (int i = 0; i < mode->columns * PC_ROWS; i++) {
        PcCharacter character = characters[i];
        Inks inks = pc_inks(video, character.attribute);
        grid->cells[i] =
            (Cell){character.byte, font_pc_character(character.byte), pc_colour_rgb(video, inks.foreground),
                   pc_colour_rgb(video, inks.background), inks.blinks};
    }
    return grid;
}

CellGrid *cell_grid_render(const Console *console) {
    if (console_teletype(console))
        return teletype_grid(console_teletype(console));
    return console_mc10(console) ? mc10_grid(console_mc10(console)) : pc_grid(console_pc(console));
}
