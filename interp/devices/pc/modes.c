#include "interp/devices/pc/modes.h"

static const struct {
    PcAdapter adapter;
    PcMode mode;
} modes[] = {
    // number, columns, width, height, bits, layout, COLOR, hues, page size, pages, BIOS number
    {PC_ADAPTER_EGA, {0, 40, 320, 200, 4, PC_LAYOUT_TEXT, PC_COLOR_TEXT, 64, 0x800, 8, 1}},
    {PC_ADAPTER_EGA, {0, 80, 640, 200, 4, PC_LAYOUT_TEXT, PC_COLOR_TEXT, 64, 0x1000, 4, 3}},
    {PC_ADAPTER_EGA, {1, 40, 320, 200, 2, PC_LAYOUT_PACKED, PC_COLOR_CGA, 16, 0x4000, 1, 4}},
    {PC_ADAPTER_EGA, {2, 80, 640, 200, 1, PC_LAYOUT_PACKED, PC_COLOR_ILLEGAL, 16, 0x4000, 1, 6}},
    {PC_ADAPTER_EGA, {7, 40, 320, 200, 4, PC_LAYOUT_PLANAR, PC_COLOR_FOREGROUND, 16, 0x2000, 8, 13}},
    {PC_ADAPTER_EGA, {8, 80, 640, 200, 4, PC_LAYOUT_PLANAR, PC_COLOR_FOREGROUND, 16, 0x4000, 4, 14}},
    {PC_ADAPTER_EGA, {9, 80, 640, 350, 4, PC_LAYOUT_PLANAR, PC_COLOR_FOREGROUND, 64, 0x8000, 2, 16}},
    {PC_ADAPTER_PCJR, {0, 40, 320, 200, 4, PC_LAYOUT_TEXT, PC_COLOR_TEXT, 16, 0x800, 8, 1}},
    {PC_ADAPTER_PCJR, {0, 80, 640, 200, 4, PC_LAYOUT_TEXT, PC_COLOR_TEXT, 16, 0x1000, 4, 3}},
    {PC_ADAPTER_PCJR, {1, 40, 320, 200, 2, PC_LAYOUT_PACKED, PC_COLOR_CGA, 16, 0x4000, 8, 4}},
    {PC_ADAPTER_PCJR, {2, 80, 640, 200, 1, PC_LAYOUT_PACKED, PC_COLOR_ILLEGAL, 16, 0x4000, 8, 6}},
    {PC_ADAPTER_PCJR, {3, 20, 160, 200, 4, PC_LAYOUT_PACKED, PC_COLOR_FOREGROUND, 16, 0x4000, 8, 8}},
    {PC_ADAPTER_PCJR, {4, 40, 320, 200, 2, PC_LAYOUT_PACKED, PC_COLOR_FOREGROUND, 16, 0x4000, 8, 4}},
    {PC_ADAPTER_PCJR, {5, 40, 320, 200, 4, PC_LAYOUT_PACKED, PC_COLOR_FOREGROUND, 16, 0x8000, 4, 9}},
    {PC_ADAPTER_PCJR, {6, 80, 640, 200, 2, PC_LAYOUT_PAIRED, PC_COLOR_FOREGROUND, 16, 0x8000, 4, 10}},
};

const PcMode *pc_mode_find(PcAdapter adapter, int number, int columns) {
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        const PcMode *mode = &modes[i].mode;
        bool right_width = !pc_mode_is_text(mode) || (mode->columns == 80) == (columns == 80);
        if (modes[i].adapter == adapter && mode->number == number && right_width)
            return mode;
    }
    return NULL;
}

const PcMode *pc_mode_with_columns(PcAdapter adapter, const PcMode *mode, int columns) {
    // By SCREEN number, the mode that 20, 40 and 80 columns lead to.
    static const int numbers[][3] = {{3, 0, 0}, {3, 1, 2}, {3, 1, 2}, {3, 1, 2}, {3, 4, 2},
                                     {3, 5, 6}, {3, 5, 6}, {3, 7, 8}, {3, 7, 8}, {3, 1, 9}};
    if (columns != 20 && columns != 40 && columns != 80)
        return NULL;
    return pc_mode_find(adapter, numbers[mode->number][columns / 40], columns);
}

size_t pc_mode_sprite_bytes(const PcMode *mode, int width, int height) {
    if (pc_mode_is_text(mode))
        return 0;
    size_t planes = pc_mode_planes(mode);
    size_t plane_bytes = ((size_t)MAX(width, 0) * mode->bits / planes + 7) / 8;
    return PC_SPRITE_HEADER_BYTES + plane_bytes * planes * MAX(height, 0);
}
