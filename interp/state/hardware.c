#include "interp/state/hardware.h"

enum {
    CHARACTER_TAG = 1 << 30 // keeps a character's sample apart from a colour
};

Hardware *hardware_new(const HardwareClass *klass, const Dialect *dialect) {
    Hardware *hardware = g_malloc0(klass->struct_size);
    *hardware = (Hardware){klass, dialect};
    klass->init(hardware);
    return hardware;
}

Hardware *hardware_copy(const Hardware *hardware) {
    Hardware *copy = g_memdup2(hardware, hardware->klass->struct_size);
    copy->ram = ram_copy(&hardware->ram);
    copy->transcript = transcript_copy(&hardware->transcript);
    if (copy->klass->share)
        copy->klass->share(copy);
    return copy;
}

void hardware_free(Hardware *hardware) {
    if (!hardware)
        return;
    if (hardware->klass->release)
        hardware->klass->release(hardware);
    ram_clear(&hardware->ram);
    transcript_clear(&hardware->transcript);
    g_free(hardware);
}

bool hardware_equal(const Hardware *left, const Hardware *right) {
    return left->dialect == right->dialect && left->klass->equal(left, right) &&
           ram_equal(&left->ram, &right->ram);
}

size_t hardware_size(const Hardware *hardware) {
    const HardwareClass *klass = hardware->klass;
    return klass->struct_size + ram_size(&hardware->ram) + (klass->size ? klass->size(hardware) : 0);
}

Framebuffer *hardware_render(const Hardware *hardware) {
    ScreenInfo screen = hardware_screen(hardware);
    Framebuffer *frame = framebuffer_new(screen.columns * screen_cell_width(&screen),
                                         screen.rows * screen.cell_height, screen.pixel_aspect);
    hardware->klass->render(hardware, frame);
    return frame;
}

CellGrid *hardware_cells(const Hardware *hardware) {
    ScreenInfo screen = hardware_screen(hardware);
    CellGrid *grid = g_malloc0(sizeof *grid + sizeof(Cell) * screen.columns * screen.rows);
    *grid = (CellGrid){screen.columns,    screen.rows,         MIN(screen.cursor_column, screen.columns - 1),
                       screen.cursor_row, screen.cursor_shown, screen.is_graphics};
    hardware->klass->cells(hardware, grid->cells);
    return grid;
}

Framebuffer *hardware_render_sprite(const Hardware *hardware, const guint8 *array, size_t size) {
    return hardware->klass->render_sprite ? hardware->klass->render_sprite(hardware, array, size) : NULL;
}

bool hardware_looks_same(const Hardware *left, const Hardware *right) {
    return left->klass == right->klass && left->klass->looks_same(left, right);
}

guint32 hardware_sample_cell(const Hardware *hardware, int column, int row) {
    ScreenInfo screen = hardware_screen(hardware);
    if (!within(column, 0, screen.columns - 1) || !within(row, 0, screen.rows - 1))
        return SAMPLE_OFF_SCREEN;
    return CHARACTER_TAG | hardware->klass->sample_cell(hardware, column, row);
}

guint32 hardware_sample_pixel(const Hardware *hardware, int x, int y) {
    ScreenInfo screen = hardware_screen(hardware);
    if (!within(x, 0, screen.columns * screen_cell_width(&screen) - 1) ||
        !within(y, 0, screen.rows * screen.cell_height - 1))
        return SAMPLE_OFF_SCREEN;
    int colour = hardware->klass->point ? hardware->klass->point(hardware, x, y) : -1;
    return colour >= 0
               ? (guint32)colour
               : hardware_sample_cell(hardware, x / screen_cell_width(&screen), y / screen.cell_height);
}
