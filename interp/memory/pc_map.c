// The video adapter, and the bytes of the BIOS and of BASIC itself that listings look at.
#include "interp/devices/font/font.h"
#include "interp/devices/pc/text.h"
#include "interp/memory/maps.h"

enum {
    PRINTER_PORT = 0x408,
    EQUIPMENT = 0x410,
    MEMORY_KILOBYTES = 0x413,
    SHIFT_STATE = 0x417,
    KEY_BUFFER_HEAD = 0x41A,
    KEY_BUFFER_TAIL = 0x41C,
    KEY_BUFFER = 0x41E,
    VIDEO_PORT = 0x463,
    TICKS = 0x46C,
    BASIC_SEGMENT_POINTER = 0x510,
    CURRENT_LINE = BASIC_SEGMENT * 16 + 0x2E,
    TEXT_COLOUR = BASIC_SEGMENT * 16 + 0x4E, // in a graphics mode
    ROM_START = 0xC0000,
    ROM_FONT = 0xFFA6E, // the first 128 characters
    MODEL = 0xFFFFE,

    CAPS_LOCK = 0x40,
    COLOUR_DISKS_JOYSTICK_AND_PRINTER = 0x506D,
    FONT_HEIGHT = 8,
};

guint8 pc_map_initial(const Machine *machine, int address) {
    static const struct {
        int address, value;
    } words[] = {
        {PRINTER_PORT, 0x378}, {EQUIPMENT, COLOUR_DISKS_JOYSTICK_AND_PRINTER}, {MEMORY_KILOBYTES, 640},
        {VIDEO_PORT, 0x3D4},   {BASIC_SEGMENT_POINTER, BASIC_SEGMENT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (within(address, words[i].address, words[i].address + 1))
            return words[i].value >> 8 * (address - words[i].address);
    }
    if (within(address, ROM_FONT, ROM_FONT + 128 * FONT_HEIGHT - 1))
        return font_pc_glyph((address - ROM_FONT) / FONT_HEIGHT, FONT_HEIGHT)
            .rows[(address - ROM_FONT) % FONT_HEIGHT];
    if (address == MODEL)
        return machine->dialect->hardware == HARDWARE_PCJR ? 0xFD : 0xFF;
    return 0;
}

// The buffer shows only the next key, always at its start. Looking at an empty one is a poll.
static guint8 peek_key_buffer(Machine *machine, int address) {
    Key key = keyboard_upcoming(&machine->keyboard);
    if (address == KEY_BUFFER)
        return key < KEY_SPECIAL ? key : 0;
    if (address == KEY_BUFFER + 1)
        return key_stroke(key).scan_code;
    if (address == KEY_BUFFER_TAIL && key == KEY_NONE)
        keyboard_take(&machine->keyboard);
    return KEY_BUFFER % 256 + (address == KEY_BUFFER_TAIL && key != KEY_NONE ? 2 : 0);
}

static guint32 ticks_today(const Machine *machine) {
    return machine_time_of_day(machine) / MICROSECONDS_PER_TICK;
}

bool pc_map_peek(Machine *machine, int address, guint8 *byte) {
    if (address == KEY_BUFFER_HEAD || address == KEY_BUFFER_TAIL ||
        within(address, KEY_BUFFER, KEY_BUFFER + 1))
        *byte = peek_key_buffer(machine, address);
    else if (within(address, TICKS, TICKS + 3))
        *byte = ticks_today(machine) >> 8 * (address - TICKS);
    else if (within(address, CURRENT_LINE, CURRENT_LINE + 1))
        *byte = machine_line(machine) >> 8 * (address - CURRENT_LINE);
    else
        return pc_peek(console_pc(machine->console), address, byte);
    return true;
}

static void poke_ticks(Machine *machine, int shift, guint8 byte) {
    gint64 ticks = (ticks_today(machine) & ~(0xFFU << shift)) | (guint32)byte << shift;
    machine->calendar += ticks * MICROSECONDS_PER_TICK % G_TIME_SPAN_DAY - machine_time_of_day(machine);
}

// Listings set the buffer's head to its tail to throw away what was typed ahead. The shift state and the
// text's colour are also kept as RAM.
bool pc_map_poke(Machine *machine, int address, guint8 byte) {
    PcVideo *video = console_pc(machine->console);
    if (address == KEY_BUFFER_HEAD || address == KEY_BUFFER_TAIL)
        machine->keyboard.typed_count = 0;
    else if (within(address, TICKS, TICKS + 3))
        poke_ticks(machine, 8 * (address - TICKS), byte);
    else if (address == SHIFT_STATE)
        machine->keyboard.locks_capitals = byte & CAPS_LOCK;
    else if (address == TEXT_COLOUR)
        pc_set_graphics_text_colour(video, byte);
    return pc_poke(video, address, byte) || address >= ROM_START;
}
