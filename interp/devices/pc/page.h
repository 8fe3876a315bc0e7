// A page of video memory, shared between copies of a machine until one of them writes. NULL is a page that
// has never been written, whose contents its mode implies.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "interp/devices/pc/modes.h"

// A text page holds the adapter's own bytes. A graphics page holds a byte for each pixel, row after row.
typedef struct PcPage PcPage;

PcPage *pc_page_ref(PcPage *page);
void pc_page_unref(PcPage *page);
bool pc_page_equal(const PcPage *left, const PcPage *right, const PcMode *mode);

size_t pc_page_size(const PcPage *page, const PcMode *mode);

guint8 pc_page_read(const PcPage *page, const PcMode *mode, int index);

// Makes the page exist and belong to the caller alone.
guint8 *pc_page_write(PcPage **page, const PcMode *mode);
