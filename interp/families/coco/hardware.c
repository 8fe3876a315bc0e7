// The screen. The 6847 takes its mode from a port, and its addresses from another chip, the SAM.
#include "interp/families/coco/state.h"

enum {
    SAM_ROW_BITS = 7,
    SAM_ADDRESS_SHIFT = 3, // to seven bits, which count in 512s
};

void coco_update_video(Coco *coco) {
    static const guint8 row_lines[] = {LIGHT_GLYPH_HEIGHT, 3, 3, 2, 2, 1, 1, 1};
    guint8 port = coco->state.video_port;
    guint8 lines = row_lines[coco->state.sam & SAM_ROW_BITS];
    bool is_bitmap = port & 0x80;
    coco->console.mode = (Mc6847Mode){
        .is_bitmap = is_bitmap,
        .bitmap = is_bitmap ? port >> 4 & 7 : 0,
        .is_external = !is_bitmap && port & 0x10,
        .second_set = port & SECOND_SET,
        .row_lines = !is_bitmap && lines == LIGHT_GLYPH_HEIGHT ? 0 : lines,
    };
    coco->console.shown_address = (coco->state.sam & SAM_VIDEO_BITS) >> SAM_ADDRESS_SHIFT << 9;
}

void coco_show_text(Coco *coco) {
    coco->state.video_port &= 7;
    coco->state.sam = (coco->state.sam & ~SAM_VIDEO_BITS) | COCO_SCREEN >> 9 << SAM_ADDRESS_SHIFT;
    coco_update_video(coco);
}

static void init(Hardware *hardware) {
    static const Mc6847Wiring wiring = {COCO_SCREEN, 136, 1 << 16};
    Coco *coco = (Coco *)hardware;
    mc6847_init(&coco->console, &wiring);
    coco_power_on(coco);
    coco_show_text(coco);
}

static bool equal(const Hardware *left, const Hardware *right) {
    return mc6847_equal(left, right) &&
           memcmp(&((const Coco *)left)->state, &((const Coco *)right)->state, sizeof(CocoState)) == 0;
}

// Extended BASIC hooks every character, to bring back the green text. Listings take the hook out.
static void run_output_hook(Hardware *hardware) {
    if (((Coco *)hardware)->state.settings[OUTPUT_HOOK] != RETURN_OPCODE)
        coco_show_text((Coco *)hardware);
}

static void write_text(Hardware *hardware, Text text) {
    if (text.length > 0)
        run_output_hook(hardware);
    mc6847_write(hardware, text);
}

static void newline(Hardware *hardware) {
    run_output_hook(hardware);
    mc6847_newline(hardware);
}

// The text screen, and then the graphics if they are showing.
static GBytes *video_memory(const Hardware *hardware) {
    const Mc6847Console *console = (const Mc6847Console *)hardware;
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), console->cells, MC6847_CELLS);
    g_autoptr(GBytes) shown = console->mode.is_bitmap ? mc6847_video_memory(hardware) : NULL;
    if (shown)
        g_byte_array_append(bytes, g_bytes_get_data(shown, NULL), g_bytes_get_size(shown));
    return g_byte_array_free_to_bytes(bytes);
}

// As PPOINT numbers the colours.
static int colour_at(const Hardware *hardware, int x, int y) {
    Mc6847Mode mode = ((const Mc6847Console *)hardware)->mode;
    int pixel = mc6847_colour_at(hardware, x, y);
    if (!mode.is_bitmap || (mode.bitmap % 2 && pixel == 0))
        return pixel;
    return pixel + !(mode.bitmap % 2) + 4 * mode.second_set;
}

static const ProcessorClass *processor(G_GNUC_UNUSED const Hardware *hardware) {
    return &coco_basic.processor;
}

const HardwareClass coco_hardware = {
    .struct_size = sizeof(Coco),
    .type_ahead = 1,
    .init = init,
    .equal = equal,
    .write = write_text,
    .newline = newline,
    .screen = mc6847_screen,
    .cells = mc6847_get_cells,
    .render = mc6847_get_pixels,
    .looks_same = mc6847_looks_same,
    .sample_cell = mc6847_sample_cell,
    .video_memory = video_memory,
    .builtins = (const Builtin *const[]){coco_graphics_builtins, coco_shape_builtins, coco_macro_builtins,
                                         coco_key_builtins, coco_memory_builtins, coco_file_builtins,
                                         coco_rom_builtins, mc6847_builtins, NULL},
    .console = &coco_console,
    .load = coco_load,
    .edit = coco_edit,
    .clear = coco_clear,
    .print_at = mc6847_print_at,
    .dos_name = coco_dos_name,
    .key_text = coco_key_text,
    .point = colour_at,
    .block = mc6847_block,
    .peek = coco_peek,
    .poke = coco_poke,
    .variable_layout = coco_variable_layout,
    .heap = coco_heap,
    .processor = processor,
};
