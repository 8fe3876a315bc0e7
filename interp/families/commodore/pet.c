// A PET with 32 KB, 40 columns and BASIC 4.0.
#include "interp/families/commodore/state.h"

enum {
    SCREEN = 0x8000,
    ROM = 0xB000,
    ROM_VERSION = 50003,
    CHIPS = 0xE800,
    CHIPS_END = 0xE900,
    KEY_COLUMNS = 59410,
    RETRACE_CONTROL = 59411,
    RETRACE = 59456,
    TIMER = 59460,
    SHIFT_PERIOD = 59464,
    SHIFTER = 59466,
    SHIFT_MODE = 59467,
    FONT_SWITCH = 59468,
    TEXT_READER = 0x70,
};

static const WorkArea work = {
    .channel = 16,
    .program = 40,
    .variables = 42,
    .arrays = 44,
    .arrays_end = 46,
    .strings = 48,
    .top = 52,
    .line = 54,
    .data_line = 60,
    .seed = 136,
    .status = 150,
    .file_count = 174,
    .clock = 141,
    .key_held = 151,
    .key_held_now = 166,
    .shift_keys = 152,
    .key_count = 158,
    .key_buffer = 623,
    .line_address = 196,
    .column = 198,
    .row = 216,
    .last_column = 213,
    .links = 224,
    .input_row = 163,
    .input_column = 164,
    .reverse = 159,
    .quote = 205,
    .inserts = 220,
    .file_number = 210,
    .unit = 212,
    .secondary = 211,
    .name = 218,
    .name_length = 209,
    .load_end = 201,
    .interrupt_vector = 144,
};

static const ColdByte cold[] = {{0, 76},           {1, 115},   {2, 195},
                                {144, 85},         {145, 228}, {146, 120},
                                {147, 212},        {167, 1},   {RETRACE_CONTROL, 61},
                                {FONT_SWITCH, 12}, {0}};

static const Rgb palette[16] = {0x000000, 0x41FF60};

static guint8 fetch(G_GNUC_UNUSED const Commodore *cbm, guint16 address) {
    return commodore_font_byte(address);
}

static Display display(const Commodore *cbm) {
    bool is_lower_case = cbm_chip(cbm, FONT_SWITCH) & 2;
    return (Display){
        SCREEN, is_lower_case ? 2048 : 0, 40, 25, 8, .is_lower_case = is_lower_case, .is_built_in = true};
}

// The VIA shifts a byte out to the speaker, over and over. Each run of ones in it is a cycle of the tone.
static void play(Machine *machine) {
    const Commodore *cbm = commodore_of(machine);
    guint8 pattern = cbm_chip(cbm, SHIFTER);
    int cycles = __builtin_popcount(pattern & ~(pattern << 1 | pattern >> 7));
    int period = cbm_chip(cbm, SHIFT_PERIOD);
    Tone tone = {
        machine->clock,   SOUND_HELD_LENGTH, G_USEC_PER_SEC / 16.0 * cycles / (period + 2), WAVE_SQUARE, 0,
        SOUND_FULL_VOLUME};
    sound_replace(machine->sound, 0, machine->clock, &tone,
                  (cbm_chip(cbm, SHIFT_MODE) & 28) == 16 && cycles > 0 && period > 0);
}

// We have no ROM. It reads as zeros, but for the bytes by which programs know the machine.
static bool peek(Machine *machine, guint16 address, guint8 *byte) {
    switch (address) {
    case ROM_VERSION: *byte = 160; break;
    case 65534: *byte = 66; break;
    case 65535: *byte = 228; break;
    case 65532: *byte = 22; break;
    case 65533: *byte = 253; break;
    case KEY_COLUMNS: *byte = 255; break;
    case RETRACE: *byte = machine->clock % FRAME_MICROSECONDS < FRAME_MICROSECONDS / 4 ? 0xDF : 0xFF; break;
    case TIMER:
    case TIMER + 1: *byte = commodore_noise(machine); break;
    default: *byte = cbm_load(commodore_of(machine), CHIP_BANK + address);
    }
    return address >= ROM;
}

static bool is_rom(G_GNUC_UNUSED const Machine *machine, guint16 address) {
    return address >= ROM || commodore_is_text_reader(address, TEXT_READER);
}

static bool poke(Machine *machine, guint16 address, guint8 byte) {
    Commodore *cbm = commodore_of(machine);
    bool is_vector = within(address, work.interrupt_vector, work.interrupt_vector + 1);
    if (address == RETRACE_CONTROL)
        cbm->chips.is_tick_masked = !(byte & 1);
    if (is_vector)
        cbm_store(cbm, address, byte);
    if (is_vector || address == RETRACE_CONTROL)
        commodore_schedule_tick(machine);
    if (within(address, CHIPS, CHIPS_END - 1))
        cbm_store(commodore_of(machine), CHIP_BANK + address, byte);
    if (within(address, SHIFT_PERIOD, SHIFT_MODE))
        play(machine);
    return address >= ROM;
}

const Model pet_model = {
    .work = &work,
    .columns = 40,
    .rows = 25,
    .rows_per_line = 2,
    .screen = SCREEN,
    .top = SCREEN,
    .font_switch = FONT_SWITCH,
    .palette = palette,
    .pixel_aspect = 0.8333,
    .cold = cold,
    .no_key = 255,
    .string_overhead = 2,
    .folds_small_letters = true,
    .ends_on_empty_answer = true,
    .processor = {CPU_6502, G_USEC_PER_SEC, 0xF8, 0xB77F, pet_routines, is_rom, commodore_poll_tick,
                  &pet_basic, pet_basic_routines},
    .display = display,
    .fetch = fetch,
    .peek = peek,
    .poke = poke,
};
