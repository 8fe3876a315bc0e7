#include "interp/families/mc10/hardware.h"

// The ROM counts from the pitch up to 256 in each half wave. The figures put middle C at 89 and the C above
// it at 176.
void mc10_tone(Machine *machine, int pitch, int duration) {
    double period = 21.97 * (256 - pitch) + 153.5;
    sound_whole_tone(machine->sound, &machine->clock, G_USEC_PER_SEC / period, (gint64)duration * 75000);
    // It works the speaker through the video control, and leaves that 0.
    mc10_map_poke(machine, MC10_CONTROL_ADDRESS, 0);
}

static BasicError tone(Call *call) {
    int pitch = take_listed(call, 0);
    int duration = take_listed(call, 1);
    if (!call->error)
        mc10_tone(call->machine, pitch, duration);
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

// Unlike the other BASICs, this one runs with interrupts masked.
static void load(Machine *machine, G_GNUC_UNUSED const Program *program) {
    machine->processor.cpu.flags |= M68_I;
}

static bool equal(const Hardware *left, const Hardware *right) {
    const Mc10 *a = (const Mc10 *)left, *b = (const Mc10 *)right;
    return mc6847_equal(left, right) && memcmp(&a->timer, &b->timer, sizeof a->timer) == 0 &&
           a->strobe == b->strobe && a->speaker_is_high == b->speaker_is_high;
}

static const ProcessorClass *processor(G_GNUC_UNUSED const Hardware *hardware) {
    return &mc10_basic.processor;
}

const HardwareClass mc10_hardware = {
    .struct_size = sizeof(Mc10),
    .type_ahead = 1,
    .init = init,
    .equal = equal,
    .write = mc6847_write,
    .newline = mc6847_newline,
    .screen = mc6847_screen,
    .cells = mc6847_get_cells,
    .render = mc6847_get_pixels,
    .looks_same = mc6847_looks_same,
    .sample_cell = mc6847_sample_cell,
    .video_memory = mc6847_video_memory,
    .builtins = (const Builtin *const[]){builtins, mc10_rom_builtins, mc6847_builtins, NULL},
    .load = load,
    .print_at = mc6847_print_at,
    .point = mc6847_colour_at,
    .block = mc6847_block,
    .peek = mc10_map_peek,
    .poke = mc10_map_poke,
    .initial_byte = mc10_map_initial,
    .variable_layout = mc10_variable_layout,
    .processor = processor,
};
