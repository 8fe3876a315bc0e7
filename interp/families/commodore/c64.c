// The C64: its banks of ROM and chips, and the registers of its VIC-II, SID and two CIAs. It is a PAL
// machine.
#include "interp/families/commodore/state.h"

enum {
    PORT = 1,
    BASIC_ROM = 0xA000,
    FREE_RAM = 0xC000,
    VIC = 0xD000,
    SID = 0xD400,
    COLOURS = 0xD800,
    CIA_1 = 0xDC00,
    CIA_2 = 0xDD00,
    EXPANSION = 0xDE00,
    KERNAL_ROM = 0xE000,

    VIC_CONTROL = VIC + 17,
    VIC_RASTER = VIC + 18,
    VIC_SPRITES_SHOWN = VIC + 21,
    VIC_MODE = VIC + 22,
    VIC_ADDRESSES = VIC + 24,
    VIC_INTERRUPTS = VIC + 25,
    VIC_INTERRUPT_MASK = VIC + 26,
    VIC_SPRITE_HITS = VIC + 30,
    VIC_BACKGROUND_HITS = VIC + 31,
    VIC_BORDER = VIC + 32,
    VIC_BACKGROUND = VIC + 33,
    VIC_END = VIC + 47,

    RASTER_LINES = 312,
    LINE_CYCLES = 63,
    FRAME_CYCLES = RASTER_LINES * LINE_CYCLES,
    JIFFY_CYCLES = 16421,
    RASTER_FLAG = 1,
    TEXT_READER = 0x73,
};

const WorkArea version_2_work_area = {
    .channel = 19,
    .program = 43,
    .variables = 45,
    .arrays = 47,
    .arrays_end = 49,
    .strings = 51,
    .top = 55,
    .line = 57,
    .data_line = 63,
    .seed = 139,
    .status = 144,
    .file_count = 152,
    .clock = 160,
    .key_held = 197,
    .key_held_now = 203,
    .shift_keys = 653,
    .key_count = 198,
    .key_buffer = 631,
    .line_address = 209,
    .column = 211,
    .row = 214,
    .last_column = 213,
    .links = 217,
    .input_row = 201,
    .input_column = 202,
    .reverse = 199,
    .quote = 212,
    .inserts = 216,
    .colour = 646,
    .screen_page = 648,
    .colour_address = 243,
    .case_lock = 657,
    .registers = 780,
    .file_number = 184,
    .unit = 186,
    .secondary = 185,
    .name = 187,
    .name_length = 183,
    .load_end = 174,
    .interrupt_vector = 788,
};

static const ColdByte cold[] = {
    {0, 47},
    {1, 55},
    {204, 1},
    {642, 8},
    {644, 160},
    {646, 14},
    {648, 4},
    {649, 10},
    {651, 4},
    {652, 10},
    {678, 1},
    {3, 170},
    {4, 177},
    {5, 145},
    {6, 179},
    {768, 139},
    {769, 227},
    {770, 131},
    {771, 164},
    {772, 124},
    {773, 165},
    {774, 26},
    {775, 167},
    {776, 228},
    {777, 167},
    {778, 134},
    {779, 174},
    {784, 76},
    {785, 72},
    {786, 178},
    {788, 49},
    {789, 234},
    {790, 102},
    {791, 254},
    {792, 71},
    {793, 254},
    {806, 202},
    {807, 241},
    {808, 237},
    {809, 246},
    {816, 165},
    {817, 244},
    {818, 237},
    {819, 245},
    {VIC_CONTROL, 27},
    {VIC_MODE, 8},
    {VIC_ADDRESSES, 20},
    {VIC_BORDER, 14},
    {VIC_BACKGROUND, 6},
    {53282, 1},
    {53283, 2},
    {53284, 3},
    {53285, 4},
    {53287, 1},
    {53288, 2},
    {53289, 3},
    {53290, 4},
    {53291, 5},
    {53292, 6},
    {53293, 7},
    {53294, 12},
    {CIA_1, 127},
    {CIA_1 + 2, 255},

    {CIA_2, 151},
    {CIA_2 + 1, 255},
    {CIA_2 + 2, 63},
    {0},
};

static const Rgb palette[16] = {0x000000, 0xFFFFFF, 0x883932, 0x67B6BD, 0x8B3F96, 0x55A049,
                                0x40318D, 0xBFCE72, 0x8B5429, 0x574200, 0xB86962, 0x505050,
                                0x787878, 0x94E089, 0x7869C4, 0x9F9F9F};

// In the first and third of its four banks, the VIC sees the font's ROM from 4096.
static bool is_font_rom(guint16 address) {
    return (address & 0x7000) == 0x1000;
}

static guint8 fetch(const Commodore *cbm, guint16 address) {
    return is_font_rom(address) ? commodore_font_byte(address & 0xFFF) : cbm_load(cbm, address);
}

static Display display(const Commodore *cbm) {
    guint8 addresses = cbm_chip(cbm, VIC_ADDRESSES);
    guint8 control = cbm_chip(cbm, VIC_CONTROL);
    guint8 mode = cbm_chip(cbm, VIC_MODE);
    guint16 bank = (~cbm_chip(cbm, CIA_2) & cbm_chip(cbm, CIA_2 + 2) & 3) << 14;
    guint16 shapes = bank | (addresses & (control & 32 ? 8 : 14)) << 10;
    Display shown = {
        .screen = bank | (addresses >> 4) << 10,
        .shapes = shapes,
        .columns = 40,
        .rows = 25,
        .glyph_height = 8,
        .shift_x = (gint8)(mode & 7),
        .shift_y = (gint8)((control & 7) - 3),
        .border = cbm_chip(cbm, VIC_BORDER) & 15,
        .is_lower_case = is_font_rom(shapes) && addresses & 2,
        .is_built_in = is_font_rom(shapes),
        .is_bitmap = control & 32,
        .is_multicolour = mode & 16,
        .is_extended = control & 64,
        .is_blank = !(control & 16),
        .is_narrow = !(mode & 8),
        .is_short = !(control & 8),
        .has_sprites = cbm_chip(cbm, VIC_SPRITES_SHOWN),
    };
    for (guint i = 0; i < G_N_ELEMENTS(shown.backgrounds); i++)
        shown.backgrounds[i] = cbm_chip(cbm, VIC_BACKGROUND + i) & 15;
    return shown;
}

// Each chip's registers repeat through its part of memory.
static guint16 first_image(guint16 address) {
    if (address < COLOURS)
        return address < SID ? VIC + address % 64 : SID + address % 32;
    return address < CIA_1 ? address : address & 0xFF0F;
}

static gint64 cycles_at(gint64 clock) {
    return clock / G_USEC_PER_SEC * C64_HERTZ + clock % G_USEC_PER_SEC * C64_HERTZ / G_USEC_PER_SEC;
}

// The first time on the clock at which the cycle has come.
static gint64 clock_at(gint64 cycles) {
    return cycles / C64_HERTZ * G_USEC_PER_SEC +
           (cycles % C64_HERTZ * G_USEC_PER_SEC + C64_HERTZ - 1) / C64_HERTZ;
}

void c64_reset_timers(Commodore *cbm, gint64 clock) {
    CiaTimer idle = {.latch = G_MAXUINT16, .count = G_MAXUINT16, .control = 8};
    CiaTimer jiffy = {cycles_at(clock) + JIFFY_CYCLES, JIFFY_CYCLES, .control = 1};
    cbm->chips.cias[0] = (Cia){{jiffy, idle}, .tenths = 36000, .mask = 1};
    cbm->chips.cias[1] = (Cia){{idle, idle}, .tenths = 36000};
}

static gint64 next_raster_match(const Commodore *cbm, gint64 now) {
    int line = cbm_chip(cbm, VIC_RASTER) | (cbm_chip(cbm, VIC_CONTROL) & 0x80) << 1;
    if (line >= RASTER_LINES)
        return G_MAXINT64;
    return now + FRAME_CYCLES - (now + FRAME_CYCLES - line * LINE_CYCLES) % FRAME_CYCLES;
}

static guint8 video_flags(const Machine *machine) {
    const Chips *chips = &commodore_of(machine)->chips;
    return chips->video_flags | (cycles_at(machine->clock) >= chips->raster_due ? RASTER_FLAG : 0);
}

// With those of the frames that have been drawn since the last look.
static guint8 hits_by_now(const Machine *machine, HitKind kind) {
    Commodore *cbm = commodore_of(machine);
    gint64 frame = 1 + cycles_at(machine->clock) / FRAME_CYCLES;
    guint8 hits =
        cbm->chips.hits[kind] | (frame != cbm->chips.hit_frames[kind] ? sprites_hits(cbm, kind) : 0);
    if (!machine->is_inspecting) {
        cbm->chips.video_flags |= hits && !cbm->chips.hits[kind] ? 4 >> kind : 0;
        cbm->chips.hit_frames[kind] = frame;
        cbm->chips.hits[kind] = hits;
    }
    return hits;
}

static guint8 take_hits(const Machine *machine, HitKind kind) {
    guint8 hits = hits_by_now(machine, kind);
    if (!machine->is_inspecting)
        commodore_of(machine)->chips.hits[kind] = 0;
    return hits;
}

static guint8 peek_video(const Machine *machine, guint16 address) {
    guint8 byte = cbm_chip(commodore_of(machine), address);
    int raster = cycles_at(machine->clock) / LINE_CYCLES % RASTER_LINES;
    switch (address) {
    case VIC_CONTROL: return (byte & 0x7F) | (raster >> 8) << 7;
    case VIC_RASTER: return raster;
    case VIC_MODE: return byte | 0xC0;
    case VIC_ADDRESSES: return byte | 1;
    case VIC_INTERRUPTS:
        return video_flags(machine) |
               (video_flags(machine) & cbm_chip(commodore_of(machine), VIC_INTERRUPT_MASK) ? 0xF0 : 0x70);
    case VIC_INTERRUPT_MASK: return byte | 0xF0;
    case VIC_SPRITE_HITS: return take_hits(machine, HIT_SPRITE);
    case VIC_BACKGROUND_HITS: return take_hits(machine, HIT_FOREGROUND);
    default: return address >= VIC_END ? 0xFF : address >= VIC_BORDER ? byte | 0xF0 : byte;
    }
}

// One joystick is in both ports. The first shares its lines with the keyboard.
static guint8 peek_chip(Machine *machine, guint16 address) {
    if (address < SID)
        return peek_video(machine, address);
    if (address >= CIA_1 && address < EXPANSION && address % 16 >= CIA_FIRST_TIMER) {
        Cia *cia = &commodore_of(machine)->chips.cias[address >= CIA_2];
        Cia copy = *cia;
        return cia_read(machine->is_inspecting ? &copy : cia, cycles_at(machine->clock), address % 16);
    }
    const Commodore *cbm = commodore_of(machine);
    if (address < COLOURS)
        return sid_read(&cbm->chips.sid, machine->clock, address - SID, commodore_noise(machine));
    guint8 selected = cbm_chip(cbm, CIA_1) | ~cbm_chip(cbm, CIA_1 + 2);
    if (address == CIA_1)
        return selected & ~keys_joystick(machine);
    if (address == CIA_1 + 1)
        return keys_scan(machine, selected) & (selected % 128 == 127 ? ~keys_joystick(machine) : 0xFF);
    return cbm_chip(cbm, address) & (address < CIA_1 ? 15 : 0xFF);
}

static bool is_chip(guint8 port, guint16 address) {
    return within(address, VIC, KERNAL_ROM - 1) && port & 3 && port & 4;
}

// We have no ROM. It reads as zeros, but for the font and the bytes by which programs know the machine.
static guint8 peek_rom(guint16 address) {
    switch (address) {
    case 65408: return 3;
    case 65530: return 67;
    case 65531: return 254;
    case 65532: return 226;
    case 65533: return 252;
    case 65534: return 72;
    case 65535: return 255;
    default: return within(address, VIC, KERNAL_ROM - 1) ? commodore_font_byte(address - VIC) : 0;
    }
}

static bool peek(Machine *machine, guint16 address, guint8 *byte) {
    if (address < BASIC_ROM || within(address, FREE_RAM, VIC - 1))
        return false;
    guint8 port = cbm_load(commodore_of(machine), PORT);
    *byte = is_chip(port, address) ? peek_chip(machine, first_image(address)) : peek_rom(address);
    return address < FREE_RAM ? (port & 3) == 3 : address < KERNAL_ROM ? port & 3 : port & 2;
}

// A copy of the ROM in the RAM beneath it has the same zeros, and so the same entry points.
static bool is_rom(const Machine *machine, guint16 address) {
    if (address < BASIC_ROM || within(address, FREE_RAM, KERNAL_ROM - 1))
        return commodore_is_text_reader(address, TEXT_READER);
    const Commodore *cbm = commodore_of(machine);
    guint8 port = cbm_load(cbm, PORT);
    return (address < FREE_RAM ? (port & 3) == 3 : port & 2) || cbm_load(cbm, address) == 0;
}

// Whether the interrupt would reach the program's own code, directly or by the ROM's vector.
static bool is_diverted(const Machine *machine, guint16 hardware_vector, guint16 vector) {
    const Commodore *cbm = commodore_of(machine);
    return (!(cbm_load(cbm, PORT) & 2) && !is_rom(machine, cbm_load_word(cbm, hardware_vector))) ||
           !is_rom(machine, cbm_load_word(cbm, vector));
}

// In cycles.
static gint64 next_irq(Machine *machine) {
    Commodore *cbm = commodore_of(machine);
    gint64 now = cycles_at(machine->clock);
    guint8 mask = cbm_chip(cbm, VIC_INTERRUPT_MASK);
    if (!is_diverted(machine, 0xFFFE, version_2_work_area.interrupt_vector))
        return G_MAXINT64;
    gint64 video = video_flags(machine) & mask ? now
                   : mask & RASTER_FLAG        ? cbm->chips.raster_due
                                               : G_MAXINT64;
    gint64 timer = cia_next_interrupt(&cbm->chips.cias[0], now);
    return MIN(video, timer);
}

static gint64 next_nmi(Machine *machine) {
    if (!is_diverted(machine, 0xFFFA, version_2_work_area.interrupt_vector + 4))
        return G_MAXINT64;
    return cia_next_interrupt(&commodore_of(machine)->chips.cias[1], cycles_at(machine->clock));
}

static void schedule(Machine *machine) {
    gint64 irq = next_irq(machine), nmi = next_nmi(machine);
    machine->processor.interrupt_due = MIN(irq, nmi) == G_MAXINT64 ? NO_INTERRUPT : clock_at(MIN(irq, nmi));
}

// The NMI comes only as its line goes down.
static void poll(Machine *machine) {
    Chips *chips = &commodore_of(machine)->chips;
    gint64 now = cycles_at(machine->clock);
    bool was_held = chips->is_nmi_held;
    chips->is_nmi_held = next_nmi(machine) <= now;
    if (chips->is_nmi_held && !was_held)
        processor_interrupt(machine, CPU_NMI);
    else if (next_irq(machine) <= now)
        processor_interrupt(machine, CPU_IRQ);
    schedule(machine);
}

static void poke_video(Machine *machine, guint16 address, guint8 byte) {
    Commodore *cbm = commodore_of(machine);
    for (HitKind kind = HIT_SPRITE; kind <= HIT_FOREGROUND && address < VIC_SPRITE_HITS; kind++) {
        if (cbm->chips.hit_frames[kind])
            hits_by_now(machine, kind);
    }
    cbm->chips.video_flags = video_flags(machine) & ~(address == VIC_INTERRUPTS ? byte : 0);
    cbm_store(cbm, CHIP_BANK + address, byte);
    cbm->chips.raster_due = next_raster_match(cbm, cycles_at(machine->clock));
    if (within(address, VIC_CONTROL, VIC_INTERRUPT_MASK))
        schedule(machine);
}

static void poke_chip(Machine *machine, guint16 address, guint8 byte) {
    Commodore *cbm = commodore_of(machine);
    if (address < SID) {
        poke_video(machine, address, byte);
    } else if (address < COLOURS) {
        sid_write(&cbm->chips.sid, machine->sound, machine->clock, address - SID, byte);
    } else if (address >= CIA_1 && address < EXPANSION && address % 16 >= CIA_FIRST_TIMER) {
        cia_write(&cbm->chips.cias[address >= CIA_2], cycles_at(machine->clock), address % 16, byte);
        schedule(machine);
    } else {
        cbm_store(cbm, CHIP_BANK + address, byte);
    }
}

static bool poke(Machine *machine, guint16 address, guint8 byte) {
    Commodore *cbm = commodore_of(machine);
    guint16 vectors = version_2_work_area.interrupt_vector;
    if (is_chip(cbm_load(cbm, PORT), address)) {
        poke_chip(machine, first_image(address), byte);
        return true;
    }
    cbm_store(cbm, address, byte);
    if (address == PORT || within(address, vectors, vectors + 5) || address >= 0xFFFA)
        schedule(machine);
    return true;
}

const Model c64_model = {
    .work = &version_2_work_area,
    .columns = 40,
    .rows = 25,
    .rows_per_line = 2,
    .screen = 1024,
    .top = BASIC_ROM,
    .colours = COLOURS,
    .colour_count = 16,
    .font_switch = VIC_ADDRESSES,
    .palette = palette,
    .pixel_aspect = 0.9365,
    .cold = cold,
    .key_matrix = "\024\r\035\210\205\206\207\021"
                  "3WA4ZSE\1"
                  "5RD6CFTX"
                  "7YG8BHUV"
                  "9IJ0MKON"
                  "+PL-.:@,"
                  "\\*;\023\1=^/"
                  "1_\0012 \1Q\3",
    .no_key = 64,
    .processor = {CPU_6502, C64_HERTZ, 0xF8, 0xE147, c64_routines, is_rom, poll, &c64_basic,
                  c64_basic_routines},
    .usr_jump = 784,
    .acknowledge = CIA_1 + 13,
    .video_chip = {VIC, VIC_END},
    .display = display,
    .fetch = fetch,
    .peek = peek,
    .poke = poke,
};
