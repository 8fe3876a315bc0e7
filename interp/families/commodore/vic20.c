// The VIC-20: its VIC and two VIAs, and the memory that can be added to it.
#include "interp/families/commodore/state.h"

enum {
    FONT_ROM = 0x8000,
    VIC = 0x9000,
    VIC_COLUMNS = VIC + 2,
    VIC_ROWS = VIC + 3,
    VIC_RASTER = VIC + 4,
    VIC_ADDRESSES = VIC + 5,
    VIC_VOICES = VIC + 10,
    VIC_VOLUME = VIC + 14,
    VIC_COLOURS = VIC + 15,
    JOYSTICK = 37137,
    JOYSTICK_DIRECT = 37151,
    KEY_COLUMNS = 37152,
    KEY_ROWS = 37153,
    KEY_DIRECTIONS = 37154,
    TIMER = 37156,
    INTERRUPT_MASK = 37166,
    TIMER_FLAG = 64,
    TEXT_READER = 0x73,
    HERTZ = 1108405,
    COLOURS = 0x9400,
    CHIPS_END = 0x9800,
    ROM = 0xC000,

    SCREEN = 0x1E00,
    LOW_SCREEN = 0x1000, // with 8K or more added
    START = 0x1001,
    START_WITH_3K = 0x0401,
    START_WITH_8K = 0x1201,
    MEMORY_TOP_PAGE = 644,
    RASTER_PAIRS = 156,
    PAIR_MICROSECONDS = 128,
};

static const ColdByte cold[] = {
    {0, 76},
    {1, 72},
    {3, 170},
    {4, 209},
    {5, 145},
    {6, 211},
    {2, 210},
    {204, 1},
    {642, 16},
    {644, 30},
    {646, 6},
    {648, 30},
    {649, 10},
    {651, 4},
    {652, 10},
    {768, 58},
    {769, 196},
    {770, 131},
    {771, 196},
    {788, 191},
    {789, 234},
    {790, 210},
    {791, 254},
    {792, 173},
    {793, 254},
    {808, 112},
    {809, 247},
    {VIC, 12},
    {VIC + 1, 38},
    {VIC_COLUMNS, 150},
    {VIC + 3, 46},
    {VIC_ADDRESSES, 240},
    {VIC + 8, 255},
    {VIC + 9, 255},
    {VIC_COLOURS, 27},
    {37139, 128},
    {KEY_COLUMNS, 247},
    {KEY_DIRECTIONS, 255},
    {0},
};

static const Rgb palette[16] = {0x000000, 0xFFFFFF, 0x782922, 0x87D6DD, 0xAA5FB6, 0x55A049,
                                0x40318D, 0xBFCE72, 0xAA7449, 0xEAB489, 0xB86962, 0xC7FFFF,
                                0xEA9FF6, 0x94E089, 0x8071CC, 0xFFFFB2};

void vic20_expand(Commodore *cbm, guint16 load_address, size_t size) {
    const WorkArea *work = cbm->model->work;
    if (load_address == START_WITH_8K || START_WITH_3K + size > SCREEN) {
        cbm_store_word(cbm, work->program, START_WITH_8K);
        cbm_store_word(cbm, work->top, FONT_ROM);
        cbm_store(cbm, MEMORY_TOP_PAGE, FONT_ROM >> 8);
        cbm_store(cbm, work->screen_page, LOW_SCREEN >> 8);
        cbm_store(cbm, CHIP_BANK + VIC_COLUMNS, 22);
        cbm_store(cbm, CHIP_BANK + VIC_ADDRESSES, 192);
        cbm->colours = COLOURS;
        editor_clear(cbm);
    } else if (load_address == START_WITH_3K || START + size > SCREEN) {
        cbm_store_word(cbm, work->program, START_WITH_3K);
    }
}

guint16 vic20_address(guint16 address) {
    return (address & 0x1FFF) | (address & 0x2000 ? 0 : FONT_ROM);
}

static guint8 fetch(const Commodore *cbm, guint16 address) {
    address = vic20_address(address);
    return within(address, FONT_ROM, VIC - 1) ? commodore_font_byte(address - FONT_ROM)
                                              : cbm_load(cbm, address);
}

// A picture of another size is centred in the usual one, wherever its registers put it.
static Display display(const Commodore *cbm) {
    guint8 addresses = cbm_chip(cbm, VIC_ADDRESSES);
    guint8 colours = cbm_chip(cbm, VIC_COLOURS);
    int columns = MIN(cbm_chip(cbm, VIC_COLUMNS) & 0x7F, 32);
    int height = cbm_chip(cbm, VIC_ROWS) & 1 ? 16 : 8;
    int rows = MIN(cbm_chip(cbm, VIC_ROWS) >> 1 & 0x3F, 304 / height);
    return (Display){
        .screen = (addresses & 0x70) << 6 | (cbm_chip(cbm, VIC_COLUMNS) & 0x80) << 2,
        .shapes = (addresses & 15) << 10,
        .columns = columns,
        .rows = rows,
        .glyph_height = height,
        .shift_x = (gint8)((cbm->model->columns - columns) * GLYPH_WIDTH / 2),
        .shift_y = (gint8)((cbm->model->rows * 8 - rows * height) / 2),
        .backgrounds = {colours >> 4, cbm_chip(cbm, VIC_VOLUME) >> 4},
        .border = colours & 7,
        .is_lower_case = (addresses & 14) == 2,
        .is_built_in = (addresses & 15) < 4,
        .is_multicolour = true,
        .is_inverted = !(colours & 8),
    };
}

// Three voices an octave apart, and noise.
static void play(Machine *machine, int voice) {
    guint8 pitch = cbm_chip(commodore_of(machine), VIC_VOICES + voice);
    int volume = cbm_chip(commodore_of(machine), VIC_VOLUME) & 15;
    bool is_noise = voice == SOUND_NOISE_VOICE;
    Tone tone = {machine->clock,
                 SOUND_HELD_LENGTH,
                 (double)(HERTZ << voice) / 256 / (255 - pitch ?: 128),
                 is_noise ? WAVE_WHITE_NOISE : WAVE_PULSE,
                 voice,
                 SOUND_FULL_VOLUME,
                 .damping = 1 - volume / 15.0,
                 .duty = 0.5};
    sound_replace(machine->sound, voice, machine->clock, &tone, pitch >= 128 && volume > 0);
}

static guint8 peek_joystick(Machine *machine) {
    Stick stick = keys_joystick(machine);
    return 126 & ~((stick & (STICK_UP | STICK_DOWN | STICK_LEFT)) << 2 | (stick & STICK_FIRE) << 1);
}

// We have no ROM. It reads as zeros, but for the font and the bytes by which programs know the machine.
static bool peek(Machine *machine, guint16 address, guint8 *byte) {
    switch (address) {
    case VIC_RASTER: *byte = machine->clock / PAIR_MICROSECONDS % RASTER_PAIRS; break;
    case JOYSTICK:
    case JOYSTICK_DIRECT: *byte = peek_joystick(machine); break;
    case KEY_COLUMNS: *byte = keys_joystick(machine) & STICK_RIGHT ? 119 : 247; break;
    case KEY_ROWS: *byte = keys_scan(machine, cbm_chip(commodore_of(machine), KEY_COLUMNS)); break;
    case TIMER:
    case TIMER + 1: *byte = commodore_noise(machine); break;
    case 65534: *byte = 114; break;
    case 65535: *byte = 255; break;
    case 65532: *byte = 34; break;
    case 65533: *byte = 253; break;
    default:
        *byte = within(address, FONT_ROM, VIC - 1) ? commodore_font_byte(address - FONT_ROM)
                                                   : cbm_load(commodore_of(machine), CHIP_BANK + address);
    }
    return within(address, FONT_ROM, CHIPS_END - 1) || address >= ROM;
}

static bool is_rom(G_GNUC_UNUSED const Machine *machine, guint16 address) {
    return address >= ROM || commodore_is_text_reader(address, TEXT_READER);
}

static bool poke(Machine *machine, guint16 address, guint8 byte) {
    Commodore *cbm = commodore_of(machine);
    guint16 vector = cbm->model->work->interrupt_vector;
    if (address == INTERRUPT_MASK && byte & TIMER_FLAG)
        cbm->chips.is_tick_masked = byte < 128;
    if (address == vector || address == vector + 1)
        cbm_store(cbm, address, byte);
    if (address == vector || address == vector + 1 || address == INTERRUPT_MASK)
        commodore_schedule_tick(machine);
    if (within(address, VIC, CHIPS_END - 1))
        cbm_store(commodore_of(machine), CHIP_BANK + address, address >= COLOURS ? byte & 15 : byte);
    for (int voice = 0; voice < SOUND_CHANNELS; voice++) {
        if (address == VIC_VOLUME || address == VIC_VOICES + voice)
            play(machine, voice);
    }
    return within(address, FONT_ROM, CHIPS_END - 1) || address >= ROM;
}

const Model vic20_model = {
    .work = &version_2_work_area,
    .columns = 22,
    .rows = 23,
    .rows_per_line = 4,
    .screen = SCREEN,
    .top = SCREEN,
    .colours = COLOURS + 512,
    .colour_count = 8,
    .font_switch = VIC_ADDRESSES,
    .palette = palette,
    .pixel_aspect = 1.66,
    .cold = cold,
    .key_matrix = "13579+\\\024"
                  "_WRYIP*\r"
                  "\1ADGJL;\035"
                  "\3\1XVN,/\021"
                  " ZCBM.\1\205"
                  "\1SFHK:=\206"
                  "QETUO@^\207"
                  "24680-\023\210",
    .no_key = 64,
    .clears_to_white = true,
    .forgets_wrapped_prompt = true,
    .processor = {CPU_6502, HERTZ, 0xF8, 0xE144, vic20_routines, is_rom, commodore_poll_tick, &c64_basic,
                  vic20_basic_routines},
    .video_chip = {VIC, VIC + 16},
    .display = display,
    .fetch = fetch,
    .peek = peek,
    .poke = poke,
};
