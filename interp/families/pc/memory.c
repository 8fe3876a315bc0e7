// Video memory and registers as PEEK, POKE and OUT see them.
//
// Graphics pages hold a byte a pixel, so an address is translated to the pixels that it covers. The EGA's
// planes run row after row. The other modes deal their rows out among banks of 8 KB. The few bytes after the
// last row of a bank read as zero and forget what is written.
#include "interp/builtins/files/files.h"
#include "interp/devices/picture.h"
#include "interp/families/pc/hardware.h"
#include "interp/families/pc/sound.h"
#include "interp/families/pc/state.h"
#include "interp/families/pc/video.h"

enum {
    EGA_BASE = 0xA0000,
    CGA_BASE = 0xB8000,
    VIDEO_END = 0xC0000,
    BANK_SIZE = 0x2000,
};

// The pixels behind one byte.
typedef struct {
    int index; // of the first in its page; -1 for none
    int bits;  // that each has in the byte
    int shift; // of those bits within its colour
} PixelRun;

static PixelRun pixels_at(const PcMode *mode, int offset, int plane) {
    if (mode->layout == PC_LAYOUT_PLANAR)
        return (PixelRun){offset * 8 < mode->width * mode->height ? offset * 8 : -1, 1, plane};
    int row_bytes = mode->width * mode->bits / 8;
    int y = offset % BANK_SIZE / row_bytes * (mode->page_size / BANK_SIZE) + offset / BANK_SIZE;
    int byte = offset % BANK_SIZE % row_bytes;
    if (y >= mode->height)
        return (PixelRun){-1};
    if (mode->layout == PC_LAYOUT_PAIRED)
        return (PixelRun){y * mode->width + byte / 2 * 8, 1, byte % 2};
    return (PixelRun){y * mode->width + byte * 8 / mode->bits, mode->bits, 0};
}

static guint8 read_byte(const PcPage *page, const PcMode *mode, int offset, int plane) {
    if (pc_mode_is_text(mode))
        return pc_page_read(page, mode, offset);
    PixelRun run = pixels_at(mode, offset, plane);
    guint8 byte = 0;
    for (int i = 0; run.index >= 0 && i < 8 / run.bits; i++)
        byte =
            byte << run.bits | (pc_page_read(page, mode, run.index + i) >> run.shift & ((1 << run.bits) - 1));
    return byte;
}

static void write_pixels(guint8 *pixels, PixelRun run, guint8 byte) {
    int mask = (1 << run.bits) - 1;
    for (int i = 0; run.index >= 0 && i < 8 / run.bits; i++) {
        guint8 *pixel = &pixels[run.index + i];
        *pixel = (*pixel & ~(mask << run.shift)) | (byte >> (8 - (i + 1) * run.bits) & mask) << run.shift;
    }
}

// False if no page lies there.
static bool find_page(const PcVideo *video, int address, int *page, int *offset) {
    int distance = address - (video->mode->layout == PC_LAYOUT_PLANAR ? EGA_BASE : CGA_BASE);
    *page = distance / video->mode->page_size;
    *offset = distance % video->mode->page_size;
    return distance >= 0 && *page < pc_page_count(video, video->mode);
}

static bool peek_bios(const PcVideo *video, int address, guint8 *byte) {
    int cursor = 0x450 + 2 * video->registers.active_page;
    if (address == cursor || address == cursor + 1) {
        *byte = (address == cursor ? pc_pos(video) : pc_csrlin(video)) - 1;
        return true;
    }
    switch (address) {
    case 0x449: *byte = video->mode->bios_number; return true;
    case 0x44A: *byte = video->mode->columns; return true;
    case 0x44C: *byte = video->mode->page_size & 0xFF; return true;
    case 0x44D: *byte = video->mode->page_size >> 8; return true;
    case 0x462: *byte = video->registers.visible_page; return true;
    default: return false;
    }
}

bool pc_peek(const PcVideo *video, int address, guint8 *byte) {
    if (!within(address, EGA_BASE, VIDEO_END - 1))
        return peek_bios(video, address, byte);
    int page, offset;
    bool found = find_page(video, address, &page, &offset);
    *byte = found ? read_byte(video->pages[page], video->mode, offset, video->registers.read_plane) : 0;
    return true;
}

bool pc_poke(PcVideo *video, int address, guint8 byte) {
    const PcMode *mode = video->mode;
    int page, offset;
    if (!within(address, EGA_BASE, VIDEO_END - 1))
        return false;
    if (!find_page(video, address, &page, &offset))
        return true;
    guint8 *bytes = pc_page_write(&video->pages[page], mode);
    if (pc_mode_is_text(mode)) {
        bytes[offset] = byte;
        return true;
    }
    int planes = mode->layout == PC_LAYOUT_PLANAR ? video->registers.write_planes : 1;
    for (int plane = 0; plane < mode->bits; plane++)
        if (planes >> plane & 1)
            write_pixels(bytes, pixels_at(mode, offset, plane), byte);
    return true;
}

bool pc_out(PcVideo *video, int port, guint8 byte) {
    enum {
        MAP_MASK = 2,
        READ_MAP = 4,
        BLINK_ENABLE = 0x20,
    };
    PcRegisters *registers = &video->registers;
    switch (port) {
    case 0x3C4: registers->sequencer_index = byte; return true;
    case 0x3C5:
        if (registers->sequencer_index == MAP_MASK)
            registers->write_planes = byte & 0x0F;
        return true;
    case 0x3CE: registers->graphics_index = byte; return true;
    case 0x3CF:
        if (registers->graphics_index == READ_MAP)
            registers->read_plane = byte & 3;
        return true;
    case 0x3D8: registers->blink = (byte & BLINK_ENABLE) != 0; return true;
    case 0x3D9: pc_select_cga_colours(video, byte); return true;
    default: return false;
    }
}

GBytes *pc_visible_memory(const PcVideo *video) {
    const PcMode *mode = video->mode;
    int size = mode->page_size * (mode->layout == PC_LAYOUT_PLANAR ? mode->bits : 1);
    guint8 *bytes = g_malloc(size);
    for (int i = 0; i < size; i++)
        bytes[i] = read_byte(pc_visible_page(video), mode, i % mode->page_size, i / mode->page_size);
    return g_bytes_new_take(bytes, size);
}

// The bytes of the BIOS and of BASIC itself that listings look at.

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
    BLOCK_RECORD = 188,
};

guint8 pc_map_initial(Machine *machine, int address) {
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
        return font_bold_glyph((address - ROM_FONT) / FONT_HEIGHT, FONT_HEIGHT)
            .rows[(address - ROM_FONT) % FONT_HEIGHT];
    if (address == MODEL)
        return ((PcVideo *)machine->hardware)->adapter == PC_ADAPTER_PCJR ? 0xFD : 0xFF;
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

// VARPTR(#n) points at the file's mode, and its record ends the block. NULL if the address is in no open one.
static Channel *file_block_at(Machine *machine, int address, int *offset) {
    int distance = address - (BASIC_SEGMENT * 16 + FILE_BLOCKS);
    *offset = distance % FILE_BLOCK_SIZE;
    return distance < 0 ? NULL : channels_find(&machine->channels, distance / FILE_BLOCK_SIZE);
}

static bool is_in_record(const Channel *channel, int offset) {
    return channel && offset >= BLOCK_RECORD && (size_t)(offset - BLOCK_RECORD) < channel->record->len;
}

static bool peek_file_block(Machine *machine, int address, guint8 *byte) {
    int offset = 0;
    const Channel *channel = file_block_at(machine, address, &offset);
    if (is_in_record(channel, offset))
        *byte = channel->record->str[offset - BLOCK_RECORD];
    else if (channel && offset == 0)
        *byte = channel->mode == MODE_RANDOM ? 4 : channel->mode == MODE_APPEND ? 16 : channel->mode;
    else
        return false;
    return true;
}

static bool poke_file_block(Machine *machine, int address, guint8 byte) {
    int offset = 0;
    Channel *channel = file_block_at(machine, address, &offset);
    if (!is_in_record(channel, offset))
        return false;
    record_write(machine, channel, offset - BLOCK_RECORD, (Text){(const char *)&byte, 1});
    return true;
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
        return pc_peek((PcVideo *)machine->hardware, address, byte) ||
               peek_file_block(machine, address, byte);
    return true;
}

static void poke_ticks(Machine *machine, int shift, guint8 byte) {
    gint64 ticks = (ticks_today(machine) & ~(0xFFU << shift)) | (guint32)byte << shift;
    machine->calendar += ticks * MICROSECONDS_PER_TICK % G_TIME_SPAN_DAY - machine_time_of_day(machine);
}

// Listings set the buffer's head to its tail to throw away what was typed ahead. The shift state and the
// text's colour are also kept as RAM.
bool pc_map_poke(Machine *machine, int address, guint8 byte) {
    PcVideo *video = (PcVideo *)machine->hardware;
    if (address == KEY_BUFFER_HEAD || address == KEY_BUFFER_TAIL)
        machine->keyboard.typed_count = 0;
    else if (within(address, TICKS, TICKS + 3))
        poke_ticks(machine, 8 * (address - TICKS), byte);
    else if (address == SHIFT_STATE)
        machine->keyboard.locks_capitals = byte & CAPS_LOCK;
    else if (address == TEXT_COLOUR)
        pc_set_graphics_text_colour(video, byte);
    return pc_poke(video, address, byte) || poke_file_block(machine, address, byte) || address >= ROM_START;
}

// INP and OUT. Any other port reads 0 and forgets what it is sent.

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

guint8 pc_read_port(Machine *machine, guint16 port) {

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

void pc_write_port(Machine *machine, guint16 port, guint8 byte) {
    PcVideo *video = (PcVideo *)machine->hardware;
    if (!pc_out(video, port, byte))
        sound_out(machine->sound, machine->clock, port, byte);
}
