// The Rainbow's proofreader, which added up the program as it was stored, without the links.
#include "grammars/families/coco/coco.h"

static guint8 rainbow_check_plus(const TypedLine *line) {
    g_autoptr(GByteArray) bytes = typed_line_stored(line);
    guint8 sum = line->number + (line->number >> 8);
    for (guint i = 0; i < bytes->len; i++)
        sum += bytes->data[i];
    return sum;
}

const Proofreader coco_proofreaders[] = {
    {"rainbow", "Rainbow Check Plus", NULL, rainbow_check_plus, .is_running = true},
    {0},
};
