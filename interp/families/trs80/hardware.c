#include "interp/families/trs80/state.h"

static void init(Hardware *hardware) {
    Devices *devices = &((Trs80 *)hardware)->devices;
    memset(devices->cells, ' ', CELLS);
    devices->cursor = TRS80_SCREEN;
    devices->string_floor = G_MAXUINT16 - hardware->dialect->string_space;
}

static bool equal(const Hardware *left, const Hardware *right) {
    return memcmp(devices_in(left), devices_in(right), sizeof(Devices)) == 0;
}

static bool looks_same(const Hardware *left, const Hardware *right) {
    const Devices *one = devices_in(left), *other = devices_in(right);
    return !((one->port ^ other->port) & WIDE_MODE) && memcmp(one->cells, other->cells, CELLS) == 0;
}

static void newline(Hardware *hardware) {
    trs80_write(hardware, text_of("\r"));
}

static ScreenInfo screen_info(const Hardware *hardware) {
    int cursor = devices_in(hardware)->cursor % CELLS;
    return (ScreenInfo){COLUMNS,          ROWS, LIGHT_GLYPH_HEIGHT, 0.5,          cursor % COLUMNS,
                        cursor / COLUMNS, 0,    ROWS - 1,           BLOCK_PIXELS, BLOCK_PIXELS};
}

static guint32 sample_cell(const Hardware *hardware, int column, int row) {
    return devices_in(hardware)->cells[row * COLUMNS + column];
}

static GBytes *video_memory(const Hardware *hardware) {
    return g_bytes_new(devices_in(hardware)->cells, CELLS);
}

static void print_at(Hardware *hardware, int position) {
    trs80_move_cursor(hardware, TRS80_SCREEN + position);
    ((Trs80 *)hardware)->devices.column = position % COLUMNS;
}

static int point(const Hardware *hardware, int x, int y) {
    if (sample_cell(hardware, x / GLYPH_WIDTH, y / LIGHT_GLYPH_HEIGHT) < FIRST_BLOCK)
        return -1;
    return trs80_block_is_on(devices_in(hardware), x / BLOCK_PIXELS, y / BLOCK_PIXELS);
}

// Home stands for CLEAR.
static const char *key_text(G_GNUC_UNUSED const Hardware *hardware, Key key) {
    return key == KEY_UP ? "[" : key == KEY_HOME ? "\x1F" : "";
}

const HardwareClass trs80_hardware = {
    .struct_size = sizeof(Trs80),
    .type_ahead = 1,
    .init = init,
    .equal = equal,
    .write = trs80_write,
    .newline = newline,
    .screen = screen_info,
    .cells = trs80_cells,
    .render = trs80_render,
    .looks_same = looks_same,
    .sample_cell = sample_cell,
    .video_memory = video_memory,
    .builtins = (const Builtin *const[]){trs80_builtins, trs80_file_builtins, NULL},
    .console = &trs80_console,
    .load = trs80_load,
    .edit = trs80_load,
    .dos_name = trs80_dos_name,
    .print_at = print_at,
    .key_text = key_text,
    .point = point,
    .peek = trs80_peek,
    .poke = trs80_poke,
    .initial_byte = trs80_initial_byte,
    .variable_layout = trs80_variable_layout,
    .heap = trs80_heap,
    .read_port = trs80_read_port,
    .write_port = trs80_write_port,
    .processor = trs80_processor,
};
