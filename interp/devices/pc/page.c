#include "interp/devices/pc/page.h"

#include <string.h>

struct PcPage {
    gatomicrefcount references;
    guint8 bytes[];
};

static int size_for(const PcMode *mode) {
    return pc_mode_is_text(mode) ? mode->page_size : mode->width * mode->height;
}

PcPage *pc_page_ref(PcPage *page) {
    if (page)
        g_atomic_ref_count_inc(&page->references);
    return page;
}

void pc_page_unref(PcPage *page) {
    if (page && g_atomic_ref_count_dec(&page->references))
        g_free(page);
}

size_t pc_page_size(const PcPage *page, const PcMode *mode) {
    return page ? sizeof *page + size_for(mode) : 0;
}

guint8 pc_page_read(const PcPage *page, const PcMode *mode, int index) {
    static const guint8 blank_cell[] = {' ', 7};
    if (page)
        return page->bytes[index];
    return pc_mode_is_text(mode) ? blank_cell[index % 2] : 0;
}

bool pc_page_equal(const PcPage *left, const PcPage *right, const PcMode *mode) {
    if (left == right)
        return true;
    if (left && right)
        return memcmp(left->bytes, right->bytes, size_for(mode)) == 0;
    for (int i = 0; i < size_for(mode); i++)
        if (pc_page_read(left, mode, i) != pc_page_read(right, mode, i))
            return false;
    return true;
}

static PcPage *duplicate(const PcPage *page, const PcMode *mode) {
    PcPage *copy = g_malloc0(sizeof *copy + size_for(mode));
    g_atomic_ref_count_init(&copy->references);
    if (page)
        memcpy(copy->bytes, page->bytes, size_for(mode));
    else if (pc_mode_is_text(mode))
        for (int i = 0; i < size_for(mode); i++)
            copy->bytes[i] = pc_page_read(NULL, mode, i);
    return copy;
}

guint8 *pc_page_write(PcPage **page, const PcMode *mode) {
    if (!*page || !g_atomic_ref_count_compare(&(*page)->references, 1)) {
        PcPage *own = duplicate(*page, mode);
        pc_page_unref(*page);
        *page = own;
    }
    return (*page)->bytes;
}
