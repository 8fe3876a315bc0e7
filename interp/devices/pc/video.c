// The adapter's life, and the statements that choose a mode and its pages.
#include <string.h>

#include "interp/devices/pc/state.h"

static const struct {
    int columns;
    int memory;
    bool shares_main_memory; // so CLEAR sizes it, and SCREEN can say whether to erase it
} adapters[] = {
    [PC_ADAPTER_EGA] = {80, 0x10000, false},
    [PC_ADAPTER_PCJR] = {40, 0x4000, true},
};

static void drop_pages(PcVideo *video) {
    for (int page = 0; page < PC_MAX_PAGES; page++)
        g_clear_pointer(&video->pages[page], pc_page_unref);
}

int pc_page_count(const PcVideo *video, const PcMode *mode) {
    return MIN(mode->pages, video->registers.reserved_bytes / mode->page_size);
}

static void enter_mode(PcVideo *video, const PcMode *mode) {
    drop_pages(video);
    video->mode = mode;
    video->registers.write_planes = 0x0F;
    video->registers.read_plane = 0;
    pc_colours_enter_mode(video);
    pc_text_enter_mode(video);
    pc_graphics_enter_mode(video);
}

static void enter_mode_at_first_page(PcVideo *video, const PcMode *mode) {
    video->registers.active_page = video->registers.visible_page = 0;
    enter_mode(video, mode);
}

PcVideo *pc_video_new(PcAdapter adapter) {
    PcVideo *video = g_new0(PcVideo, 1);
    video->adapter = adapter;
    video->registers.reserved_bytes = adapters[adapter].memory;
    video->registers.burst = 1;
    pc_keys_init(video);
    enter_mode(video, pc_mode_find(adapter, 0, adapters[adapter].columns));
    return video;
}

PcVideo *pc_video_copy(const PcVideo *video) {
    PcVideo *copy = g_memdup2(video, sizeof *video);
    for (int page = 0; page < PC_MAX_PAGES; page++)
        pc_page_ref(copy->pages[page]);
    copy->transcript = transcript_copy(&video->transcript);
    return copy;
}

void pc_video_free(PcVideo *video) {
    if (!video)
        return;
    drop_pages(video);
    transcript_clear(&video->transcript);
    g_free(video);
}

static bool axis_equal(PcWorldAxis left, PcWorldAxis right) {
    return left.zero == right.zero && left.far == right.far && left.last == right.last;
}

static bool world_equal(const PcVideo *left, const PcVideo *right) {
    if (!left->has_world || !right->has_world)
        return left->has_world == right->has_world;
    return axis_equal(left->world_x, right->world_x) && axis_equal(left->world_y, right->world_y);
}

bool pc_video_equal(const PcVideo *left, const PcVideo *right) {
    bool equal = left->mode == right->mode && world_equal(left, right) &&
                 memcmp(&left->registers, &right->registers, sizeof left->registers) == 0 &&
                 memcmp(&left->text, &right->text, sizeof left->text) == 0 &&
                 memcmp(&left->drawing, &right->drawing, sizeof left->drawing) == 0;
    for (int page = 0; equal && page < PC_MAX_PAGES; page++)
        equal = pc_page_equal(left->pages[page], right->pages[page], left->mode);
    return equal;
}

const PcMode *pc_video_mode(const PcVideo *video) {
    return video->mode;
}

BasicError pc_screen(PcVideo *video, PcScreenArguments arguments) {
    enum {
        ALWAYS_ERASE = 2
    };
    PcRegisters *registers = &video->registers;
    int number = optional_or(arguments.mode, video->mode->number);
    const PcMode *mode = pc_mode_find(video->adapter, number, video->mode->columns);
    int pages = mode ? pc_page_count(video, mode) : 0;
    int last_erase = adapters[video->adapter].shares_main_memory ? ALWAYS_ERASE : -1;
    if (pages == 0 || !omitted_or_within(arguments.burst, 0, 255) ||
        !omitted_or_within(arguments.active_page, 0, pages - 1) ||
        !omitted_or_within(arguments.visible_page, 0, pages - 1) ||
        !omitted_or_within(arguments.erase, 0, last_erase))
        return ERR_ILLEGAL_FUNCTION_CALL;

    int active = optional_or(arguments.active_page, registers->active_page);
    int visible =
        optional_or(arguments.visible_page, optional_or(arguments.active_page, registers->visible_page));
    int burst = optional_or(arguments.burst, registers->burst) != 0;
    bool erases =
        mode != video->mode || burst != registers->burst || optional_or(arguments.erase, 0) == ALWAYS_ERASE;
    registers->active_page = active < pages ? active : 0;
    registers->visible_page = visible < pages ? visible : 0;
    registers->burst = burst;
    if (erases)
        enter_mode(video, mode);
    return ERR_NONE;
}

BasicError pc_width(PcVideo *video, int columns) {
    const PcMode *mode = pc_mode_with_columns(video->adapter, video->mode, columns);
    if (!mode || pc_page_count(video, mode) == 0)
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (mode != video->mode)
        enter_mode_at_first_page(video, mode);
    return ERR_NONE;
}

BasicError pc_pcopy(PcVideo *video, int from, int to) {
    int last = pc_page_count(video, video->mode) - 1;
    if (!within(from, 0, last) || !within(to, 0, last))
        return ERR_ILLEGAL_FUNCTION_CALL;
    PcPage *page = pc_page_ref(video->pages[from]);
    pc_page_unref(video->pages[to]);
    video->pages[to] = page;
    return ERR_NONE;
}

BasicError pc_reserve_memory(PcVideo *video, int bytes) {
    if (!adapters[video->adapter].shares_main_memory)
        return ERR_NONE;
    const PcMode *smallest = pc_mode_find(video->adapter, 0, 40);
    if (bytes < smallest->page_size)
        return ERR_ILLEGAL_FUNCTION_CALL;
    video->registers.reserved_bytes =
        (MIN(bytes, 1 << 20) + 1023) / 1024 * 1024; // 65535 is two pages of 32 KB
    int last_page_in_use = MAX(video->registers.active_page, video->registers.visible_page);
    if (last_page_in_use >= pc_page_count(video, video->mode))
        enter_mode_at_first_page(video, smallest);
    return ERR_NONE;
}
