#include "interp/devices/console.h"

#include "interp/devices/mc10_screen.h"
#include "interp/devices/pc/state.h"
#include "interp/devices/teletype.h"

// Exactly one is set.
struct Console {
    Teletype *teletype;
    Mc10Screen *mc10;
    PcVideo *pc;
};

Console *console_new(ConsoleKind kind) {
    Console *console = g_new0(Console, 1);
    switch (kind) {
    case CONSOLE_TELETYPE: console->teletype = teletype_new(); break;
    case CONSOLE_MC10: console->mc10 = mc10_screen_new(); break;
    case CONSOLE_EGA: console->pc = pc_video_new(PC_ADAPTER_EGA); break;
    case CONSOLE_PCJR: console->pc = pc_video_new(PC_ADAPTER_PCJR); break;
    }
    return console;
}

Console *console_copy(const Console *console) {
    Console *copy = g_new(Console, 1);
    copy->teletype = console->teletype ? teletype_copy(console->teletype) : NULL;
    copy->mc10 = console->mc10 ? mc10_screen_copy(console->mc10) : NULL;
    copy->pc = console->pc ? pc_video_copy(console->pc) : NULL;
    return copy;
}

void console_free(Console *console) {
    if (!console)
        return;
    g_clear_pointer(&console->teletype, teletype_free);
    g_clear_pointer(&console->mc10, mc10_screen_free);
    g_clear_pointer(&console->pc, pc_video_free);
    g_free(console);
}

size_t console_size(const Console *console) {
    if (!console->pc)
        return console->teletype ? sizeof(Teletype) : sizeof(Mc10Screen);
    size_t size = sizeof(PcVideo);
    for (int i = 0; i < PC_MAX_PAGES; i++)
        size += pc_page_size(console->pc->pages[i], console->pc->mode);
    return size;
}

bool console_equal(const Console *left, const Console *right) {
    if (left->teletype)
        return right->teletype && teletype_equal(left->teletype, right->teletype);
    if (left->mc10)
        return right->mc10 && mc10_screen_equal(left->mc10, right->mc10);
    return right->pc && pc_video_equal(left->pc, right->pc);
}

Teletype *console_teletype(const Console *console) {
    return console->teletype;
}

Mc10Screen *console_mc10(const Console *console) {
    return console->mc10;
}

PcVideo *console_pc(const Console *console) {
    return console->pc;
}

void console_write(Console *console, const char *bytes, size_t length) {
    if (console->teletype)
        teletype_write(console->teletype, bytes, length);
    else if (console->mc10)
        mc10_write(console->mc10, bytes, length);
    else
        pc_write(console->pc, bytes, length);
}

void console_newline(Console *console) {
    if (console->teletype)
        teletype_newline(console->teletype);
    else if (console->mc10)
        mc10_write(console->mc10, "\r", 1);
    else
        pc_newline(console->pc);
}

int console_column(const Console *console) {
    if (console->teletype)
        return console->teletype->column;
    return console->mc10 ? mc10_position(console->mc10) % MC10_COLUMNS : pc_pos(console->pc) - 1;
}

int console_width(const Console *console) {
    if (console->teletype)
        return TELETYPE_COLUMNS;
    return console->mc10 ? MC10_COLUMNS : console->pc->mode->columns;
}

static Transcript *transcript_of(const Console *console) {
    if (console->teletype)
        return &console->teletype->transcript;
    return console->mc10 ? &console->mc10->transcript : &console->pc->transcript;
}

GBytes *console_take_transcript(Console *console) {
    return transcript_take(transcript_of(console));
}

size_t console_transcript_size(const Console *console) {
    return transcript_size(transcript_of(console));
}

GBytes *console_video_memory(const Console *console) {
    if (console->teletype)
        return g_bytes_new(console->teletype->page, sizeof console->teletype->page);
    return console->mc10 ? g_bytes_new(console->mc10->cells, MC10_CELLS) : pc_visible_memory(console->pc);
}
