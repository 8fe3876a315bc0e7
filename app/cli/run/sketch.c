// A graphics mode, as well as a terminal can show it. Each character stands for 2x2 parts of the picture, in
// two colours. Text that the hardware finds in the picture stays text.
#include "app/cli/run/screen.h"
#include "app/cli/run/terminal.h"

enum {
    USUAL_COLUMNS = 80,
    COLOUR_COUNT = 16,
    FIRST_BOX_CHARACTER = 0x2500, // from here on, a glyph is more likely a drawing than text
};

static const double SQUASH_LIMIT = 1.3; // how much too wide a picture may look, for the sake of more detail

typedef struct {
    int x, y, width, height;
} Area;

// `avoided` wins only if there is nothing else, so that a thin line or a star is not lost.
static int commonest_colour(const Framebuffer *frame, Area area, int avoided) {
    guint counts[COLOUR_COUNT] = {0};
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++)
            counts[frame->pixels[y * frame->width + x]]++;
    }
    int best = avoided;
    guint most = 0;
    for (int colour = 0; colour < COLOUR_COUNT; colour++) {
        if (colour != avoided && counts[colour] > most) {
            best = colour;
            most = counts[colour];
        }
    }
    return best;
}

// One of `across` by `down` parts of the picture. It has at least one pixel.
static Area part_of(const Framebuffer *frame, int column, int across, int row, int down) {
    int x = column * frame->width / across, y = row * frame->height / down;
    return (Area){x, y, MAX((column + 1) * frame->width / across - x, 1),
                  MAX((row + 1) * frame->height / down - y, 1)};
}

// `otherwise` if all four are to be passed over.
static int commonest_quarter(const int quarters[4], int passed_over, int otherwise) {
    int best = otherwise, most = 0;
    for (int i = 0; i < 4; i++) {
        int count = 0;
        for (int j = 0; j < 4; j++)
            count += quarters[j] == quarters[i];
        if (quarters[i] != passed_over && count > most) {
            best = quarters[i];
            most = count;
        }
    }
    return best;
}

// The block covers what is not background, so that the shapes show without colours too.
static Cell block_at(const Framebuffer *frame, const CellGrid *grid, int column, int row, int background) {
    static const gunichar blocks[] = U" ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█";
    int quarters[4];
    for (int i = 0; i < 4; i++) {
        Area area = part_of(frame, 2 * column + i % 2, 2 * grid->columns, 2 * row + i / 2, 2 * grid->rows);
        quarters[i] = commonest_colour(frame, area, background);
    }
    int ink = commonest_quarter(quarters, background, background);
    int paper = commonest_quarter(quarters, ink, background);
    int shape = 0;
    for (int i = 0; i < 4; i++)
        shape |= quarters[i] != paper && quarters[i] != background ? 8 >> i : 0;
    return (Cell){0, blocks[shape], frame->palette[ink], frame->palette[paper]};
}

static bool is_text(const Cell *cell) {
    return g_unichar_isgraph(cell->character) && cell->character < FIRST_BOX_CHARACTER;
}

static bool has_text(const CellGrid *text) {
    for (int i = 0; i < text->columns * text->rows; i++) {
        if (is_text(&text->cells[i]))
            return true;
    }
    return false;
}

// A letter is in the first of the rows and columns that stand for its cell.
static CellGrid *sketch(const Hardware *hardware, const CellGrid *text, int stretch, int rows) {
    g_autofree Framebuffer *frame = hardware_render(hardware);
    int background = commonest_colour(frame, (Area){0, 0, frame->width, frame->height}, -1);
    int columns = stretch * text->columns;
    CellGrid *grid = g_malloc(sizeof *grid + sizeof(Cell) * columns * rows);
    int cursor_row = MIN((text->cursor_row * rows + text->rows - 1) / text->rows, rows - 1);
    *grid = (CellGrid){columns, rows, text->cursor_column * stretch, cursor_row, text->cursor_shown, true};
    for (int row = 0; row < rows; row++) {
        int text_row = row * text->rows / rows;
        bool is_first_row = row == 0 || (row - 1) * text->rows / rows < text_row;
        for (int column = 0; column < columns; column++) {
            Cell cell = text->cells[text_row * text->columns + column / stretch];
            if (!is_text(&cell))
                cell = block_at(frame, grid, column, row, background);
            else if (column % stretch > 0 || !is_first_row)
                cell.character = ' ';
            grid->cells[row * columns + column] = cell;
        }
    }
    return grid;
}

CellGrid *sketch_by_cells(const Hardware *hardware, int *stretch) {
    g_autofree CellGrid *text = hardware_cells(hardware);
    int columns_each = text->is_graphics ? MAX(USUAL_COLUMNS / text->columns, 1) : 1;
    if (stretch)
        *stretch = columns_each;
    return text->is_graphics ? sketch(hardware, text, columns_each, text->rows) : g_steal_pointer(&text);
}

CellGrid *sketch_to_fit(const Hardware *hardware, CellGrid *cells) {
    if (!cells->is_graphics)
        return cells;
    g_autofree CellGrid *text = cells;
    ScreenInfo screen = hardware_screen(hardware);
    TerminalSize size = terminal_size();
    // A terminal's character is about twice as high as it is wide.
    double rows_per_stretch = screen.rows * screen.cell_height / (2 * GLYPH_WIDTH * screen.pixel_aspect);
    int stretch = MIN(size.columns / screen.columns, (int)(SQUASH_LIMIT * size.rows / rows_per_stretch));
    stretch = CLAMP(stretch, 1, GLYPH_WIDTH);
    int rows = MIN((int)(stretch * rows_per_stretch + 0.5), size.rows);
    return sketch(hardware, text, stretch, MAX(rows, has_text(text) ? text->rows : 1));
}
