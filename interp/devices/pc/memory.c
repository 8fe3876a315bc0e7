// Video memory and registers as PEEK, POKE and OUT see them.
//
// Graphics pages hold a byte a pixel, so an address is translated to the pixels that it covers. The EGA's
// planes run row after row. The other modes deal their rows out among banks of 8 KB. The few bytes after the
// last row of a bank read as zero and forget what is written.
#include "interp/devices/pc/state.h"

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
