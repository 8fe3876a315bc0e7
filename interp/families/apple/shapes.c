// Shape tables: the steps of a shape, and its picture for the viewer.
//
// A table is a count, a spare byte and an offset for each shape. A shape's bytes end at 0, and each holds up
// to three vectors of three bits: a direction, and whether to plot before moving.
#include <math.h>

#include "interp/families/apple/state.h"

enum {
    SHAPE_BYTE_LIMIT = 0x2000, // a table that was never loaded may have no zero in reach
    PLOTS = 4,
    QUARTER_TURN = 16,
    WHITE = 15,
};

guint16 shape_address(const Apple *apple, guint8 number) {
    guint16 table = apple_load_word(apple, SHAPE_TABLE);
    return table + apple_load_word(apple, table + 2 * number);
}

// A turned vector is a mix of steps in its own direction and steps a quarter turn on. Each kind is taken when
// its sum, which grows by the cosine or the sine, carries.
guint shape_walk(const Apple *apple, guint16 address, guint8 rotation, guint8 scale, StepVisitor *visit,
                 void *context) {
    double angle = rotation % QUARTER_TURN * G_PI_2 / QUARTER_TURN;
    const guint shares[] = {lround(256 * cos(angle)), lround(256 * sin(angle))};
    guint size = 0;
    guint8 vectors = apple_load(apple, address);
    do {
        guint sums[] = {128, 128};
        for (guint i = 0; i < 2 * (scale ?: 256U); i++) {
            sums[i % 2] += shares[i % 2];
            if (sums[i % 2] >= 256)
                visit(context, (vectors + rotation / QUARTER_TURN + i % 2) % 4, vectors & PLOTS);
            sums[i % 2] %= 256;
        }
        vectors = vectors >> 3 ?: apple_load(apple, (guint16)(address + ++size));
    } while (vectors && size < SHAPE_BYTE_LIMIT);
    return size + 1;
}

// The viewer

int shapes_count(const Hardware *hardware) {
    const Apple *apple = (const Apple *)hardware;
    guint16 table = apple_load_word(apple, SHAPE_TABLE);
    return table ? apple_load(apple, table) : 0;
}

// In dots from where the shape starts, which is always inside. It is cut off at the screen's size.
typedef struct {
    int x, y;
    int left, top, right, bottom;
    Framebuffer *frame; // NULL while measuring
} Outline;

static void trace_step(void *context, Step step, bool plots) {
    Outline *outline = context;
    int x = outline->x, y = outline->y;
    if (plots && ABS(x) < HIRES_WIDTH && ABS(y) < HIRES_HEIGHT) {
        outline->left = MIN(outline->left, x);
        outline->right = MAX(outline->right, x);
        outline->top = MIN(outline->top, y);
        outline->bottom = MAX(outline->bottom, y);
        if (outline->frame)
            outline->frame->pixels[(y - outline->top) * outline->frame->width + x - outline->left] = WHITE;
    }
    outline->x += (step == STEP_RIGHT) - (step == STEP_LEFT);
    outline->y += (step == STEP_DOWN) - (step == STEP_UP);
}

SpriteInfo shapes_describe(const Hardware *hardware, int index) {
    const Apple *apple = (const Apple *)hardware;
    guint16 address = shape_address(apple, index + 1);
    Outline outline = {0};
    guint size = shape_walk(apple, address, 0, 1, trace_step, &outline);
    return (SpriteInfo){
        .is_shown = true,
        .is_shape = true,
        .x = -outline.left,
        .y = -outline.top,
        .width = outline.right - outline.left + 1,
        .height = outline.bottom - outline.top + 1,
        .colour = WHITE,
        .address = address,
        .size = (int)size,
    };
}

Framebuffer *shapes_draw_one(const Hardware *hardware, int index) {
    SpriteInfo shape = shapes_describe(hardware, index);
    Framebuffer *frame = framebuffer_new(shape.width, shape.height, 1);
    memcpy(frame->palette, apple_palette, sizeof frame->palette);
    shape_walk((const Apple *)hardware, shape.address, 0, 1, trace_step,
               &(Outline){.left = -shape.x, .top = -shape.y, .frame = frame});
    return frame;
}
