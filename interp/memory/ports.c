#include "interp/memory/ports.h"

#include "interp/devices/pc/video.h"
#include "interp/machine/state.h"

enum {
    PORT_TIMER = 0x40,
    PORT_KEYBOARD = 0x60,
    PORT_JOYSTICKS = 0x201,
    PORT_COM2_STATUS = 0x2FD,
    PORT_PRINTER_STATUS = 0x379,
    PORT_VIDEO_STATUS = 0x3DA,
    PORT_COM1_STATUS = 0x3FD,

    KEY_RELEASED = 0x80,
    PRINTER_READY = 0xDF,
    READY_TO_SEND = 0x60,
    RETRACE_BITS = 0x09,
};

// With no key down, the last thing that the keyboard sent is the release of the Enter after RUN.
static guint8 read_keyboard(Machine *machine) {
    guint8 scan_code = key_stroke(keyboard_sample(&machine->keyboard, machine->steps)).scan_code;
    return scan_code ?: key_stroke(KEY_ENTER).scan_code | KEY_RELEASED;
}

// A button that is down is a 0 among the high bits: the first stick's two, and then the second's.
static guint8 read_joysticks(Machine *machine) {
    static const guint8 bits[BUTTON_COUNT] = {0x10, 0x40, 0x20, 0x80};
    Key key = keyboard_sample(&machine->keyboard, machine->steps);
    return key >= KEY_BUTTON ? 0xF0 & ~bits[(key - KEY_BUTTON) % BUTTON_COUNT] : 0xF0;
}

guint8 port_read(Machine *machine, guint16 port) {
    if (!console_pc(machine->console))
        return 0;
    switch (port) {
    case PORT_TIMER: return -((machine->calendar + machine->clock) * 6 / 5); // it counts down at 1.2 MHz
    case PORT_KEYBOARD: return read_keyboard(machine);
    case PORT_JOYSTICKS: return read_joysticks(machine);
    case PORT_PRINTER_STATUS: return PRINTER_READY;
    case PORT_COM1_STATUS:
    case PORT_COM2_STATUS: return READY_TO_SEND;
    case PORT_VIDEO_STATUS:
        return machine->clock % FRAME_MICROSECONDS < FRAME_MICROSECONDS / 4 ? RETRACE_BITS : 0;
    default: return sound_in(machine->sound, port);
    }
}

void port_write(Machine *machine, guint16 port, guint8 byte) {
    PcVideo *video = console_pc(machine->console);
    if (video && !pc_out(video, port, byte))
        sound_out(machine->sound, machine->clock, port, byte);
}
