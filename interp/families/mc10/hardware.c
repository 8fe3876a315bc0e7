#include "interp/families/mc10/hardware.h"

// The ROM counts from the pitch up to 256 in each half wave. The figures put middle C at 89 and the C above
// it at 176.
static BasicError tone(Call *call) {
    double period = 21.97 * (256 - take_listed(call, 0)) + 153.5;
    int duration = take_listed(call, 1);
    if (!call->error)
        sound_whole_tone(call->machine->sound, &call->machine->clock, G_USEC_PER_SEC / period,
                         duration * 75000);
    return call->error;
}

static const Builtin builtins[] = {
    {COMMAND(SOUND) = tone},
    {0},
};

static void init(Hardware *hardware) {
    static const Mc6847Wiring wiring = {MC10_SCREEN_ADDRESS, MC10_CURSOR_ADDRESS, MC10_VIDEO_SIZE};
    mc6847_init((Mc6847Console *)hardware, &wiring);
}

const HardwareClass mc10_hardware = {
    .struct_size = sizeof(Mc6847Console),
    .type_ahead = 1,
    .init = init,
    .equal = mc6847_equal,
    .write = mc6847_write,
    .newline = mc6847_newline,
    .screen = mc6847_screen,
    .cells = mc6847_get_cells,
    .render = mc6847_get_pixels,
    .looks_same = mc6847_looks_same,
    .sample_cell = mc6847_sample_cell,
    .video_memory = mc6847_video_memory,
    .builtins = (const Builtin *const[]){builtins, mc6847_builtins, NULL},
    .print_at = mc6847_print_at,
    .point = mc6847_colour_at,
    .block = mc6847_block,
    .peek = mc10_map_peek,
    .poke = mc10_map_poke,
    .initial_byte = mc10_map_initial,
    .variable_layout = mc10_variable_layout,
};
