// The video adapter and the bytes of the BIOS that listings look at.
#include "interp/devices/pc/video.h"
#include "interp/memory/maps.h"

enum {
    EQUIPMENT = 0x410,
    MEMORY_KILOBYTES = 0x413,
    KEY_BUFFER_HEAD = 0x41A,
    KEY_BUFFER_TAIL = 0x41C,
    TICKS = 0x46C,
    ROM_START = 0xC0000,
    MODEL = 0xFFFFE,

    KEY_BUFFER_START = 0x1E,
    COLOUR_AND_TWO_DISKS = 0x6D,
};

guint8 pc_map_initial(const Machine *machine, int address) {
    switch (address) {
    case EQUIPMENT: return COLOUR_AND_TWO_DISKS;
    case MEMORY_KILOBYTES: return 640 % 256;
    case MEMORY_KILOBYTES + 1: return 640 / 256;
    case MODEL: return machine->dialect->hardware == HARDWARE_PCJR ? 0xFD : 0xFF;
    default: return 0;
    }
}

bool pc_map_peek(Machine *machine, int address, guint8 *byte) {
    if (address == KEY_BUFFER_HEAD)
        *byte = KEY_BUFFER_START;
    else if (address == KEY_BUFFER_TAIL)
        *byte = KEY_BUFFER_START + (keyboard_upcoming(&machine->keyboard) == KEY_NONE ? 0 : 2);
    else if (within(address, TICKS, TICKS + 3))
        *byte = machine_time_of_day(machine) / MICROSECONDS_PER_TICK >> 8 * (address - TICKS);
    else
        return pc_peek(console_pc(machine->console), address, byte);
    return true;
}

// Listings set the buffer's head to its tail to throw away what was typed ahead.
bool pc_map_poke(Machine *machine, int address, guint8 byte) {
    if (address == KEY_BUFFER_HEAD || address == KEY_BUFFER_TAIL) {
        machine->keyboard.typed_count = 0;
        return true;
    }
    return pc_poke(console_pc(machine->console), address, byte) || address >= ROM_START;
}
