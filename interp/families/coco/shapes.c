// CIRCLE and PAINT.
#include <math.h>

#include "interp/families/coco/state.h"

// A circle is a polygon of 64 sides, whose corners are held to the screen.

enum {
    CORNERS = 64,
    QUARTER = CORNERS / 4,
    CORNER_CYCLES = 1100,
};

typedef struct {
    Point centre, limit;
    guint32 radius;
    guint32 ratio; // in 256ths
} Circle;

// The radius times a sine of sixteen bits, for a corner of the first quarter.
static guint32 part_of_radius(const Circle *circle, int corner) {
    return (guint64)circle->radius * lround(0x10000 * sin(corner * G_PI / 2 / QUARTER)) >> 16;
}

// False if the height overflows.
static bool find_corner(const Circle *circle, int corner, Point *point) {
    int from_level = MIN(corner % (2 * QUARTER), 2 * QUARTER - corner % (2 * QUARTER));
    int across = (int)part_of_radius(circle, QUARTER - from_level);
    guint32 down = part_of_radius(circle, from_level) * circle->ratio >> 8;
    int x = circle->centre.x + (within(corner, QUARTER, 3 * QUARTER - 1) ? -across : across);
    int y = circle->centre.y + (corner >= 2 * QUARTER ? -(int)down : (int)down);
    *point = (Point){CLAMP(x, 0, circle->limit.x), CLAMP(y, 0, circle->limit.y)};
    return down <= G_MAXUINT16;
}

// An argument in units of 1/`unit`, from 0 to `highest` of them.
static int take_fraction(Call *call, guint position, int unit, int highest, int usual) {
    double value = is_given(call, position) ? floor(take_single(call, position) * unit) : usual;
    if (call->error || (value >= 0 && value <= highest))
        return call->error ? usual : (int)value;
    call->error = call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "%s must be from 0 to under %d",
                            position == 4 ? "the ratio" : "an end of the arc", (highest + 1) / unit);
    return usual;
}

static BasicError draw_circle(Call *call) {
    Machine *machine = call->machine;
    Circle circle = {coco_scale(machine, coco_take_point(call, 0)),
                     coco_scale(machine, (Point){MC6847_WIDTH - 1, MC6847_HEIGHT - 1})};
    circle.radius = coco_scale(machine, (Point){take_listed(call, 2)}).x;
    guint8 pattern = coco_take_pattern(call, 3, FOREGROUND);
    circle.ratio =
        (guint16)(take_fraction(call, 4, 256, G_MAXUINT16, 256) << (settings_of(machine)[PMODE] & 2 ? 1 : 0));
    int corner = take_fraction(call, 5, CORNERS, G_MAXUINT8, 0) % CORNERS;
    int last = take_fraction(call, 6, CORNERS, G_MAXUINT8, 0) % CORNERS;
    TRY(call->error);
    Point from, to;
    bool fits = find_corner(&circle, corner, &from);
    while (fits && (fits = find_corner(&circle, corner = (corner + 1) % CORNERS, &to))) {
        coco_draw_line(machine, from, to, pattern);
        coco_spend(machine, CORNER_CYCLES);
        if (corner == last)
            return ERR_NONE;
        from = to;
    }
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the radius times the ratio is too large");
}

// PAINT fills a row as far as the border each way, and stacks the stretches above and below that it has still
// to look at. A row that was painted already stacks nothing, so paint does not spread across its own colour.

enum {
    STRETCH_LIMIT = 4096, // about what the original has room for
    PAINT_CYCLES = 230,
};

// The row after `y`, in the direction of `step`, for `length` pixels after `x`.
typedef struct {
    gint16 x, y, length, step;
} Stretch;

typedef struct {
    Machine *machine;
    guint8 pattern, border;
    Point limit, at;
    bool has_changed;
    gint64 pixels;
    guint depth;
    Stretch stack[STRETCH_LIMIT];
} Painter;

static bool is_at_border(Painter *painter) {
    Pixel pixel = coco_pixel(painter->machine, painter->at);
    painter->pixels++;
    return !((coco_read(painter->machine, pixel.address) ^ painter->border) & pixel.mask);
}

// Stops on the first pixel that it can't paint, and returns how many it could.
static int paint_along(Painter *painter, int step) {
    int count = 0;
    for (; within(painter->at.x, 0, painter->limit.x) && !is_at_border(painter);
         painter->at.x += step, count++)
        painter->has_changed |= coco_plot(painter->machine, painter->at, painter->pattern);
    return count;
}

static int paint_right_of(Painter *painter, int x) {
    painter->at.x = x + 1;
    return paint_along(painter, 1);
}

static void push(Painter *painter, int x, int length, int step) {
    if (painter->depth < STRETCH_LIMIT)
        painter->stack[painter->depth++] = (Stretch){x, painter->at.y, length, step};
}

// Where the row reaches past either end of the stretch, the paint may also turn back.
static void paint_stretch(Painter *painter, Stretch stretch) {
    painter->at = (Point){stretch.x + 1, stretch.y + stretch.step};
    if (!within(painter->at.y, 0, painter->limit.y))
        return;
    int remaining = stretch.length - 1;
    int leftwards = paint_along(painter, -1);
    if (leftwards > 0) {
        int edge = painter->at.x;
        if (leftwards >= 3)
            push(painter, edge, leftwards - 2, -stretch.step);
        int rightwards = paint_right_of(painter, stretch.x + 1);
        push(painter, edge, leftwards + rightwards, stretch.step);
        remaining -= rightwards + 1;
    }
    for (; remaining > 0; remaining--) {
        int edge = painter->at.x++;
        if (is_at_border(painter))
            continue;
        int rightwards = paint_right_of(painter, edge);
        push(painter, edge, rightwards, stretch.step);
        remaining -= rightwards;
    }
    if (-remaining - 2 > 0)
        push(painter, painter->at.x + 1 + remaining, -remaining - 2, -stretch.step);
}

static BasicError paint(Call *call) {
    Machine *machine = call->machine;
    Point start = coco_scale(machine, coco_take_point(call, 0));
    guint8 pattern = coco_take_pattern(call, 2, FOREGROUND);
    guint8 border = is_given(call, 3) ? coco_take_pattern(call, 3, FOREGROUND) : pattern;
    TRY(call->error);
    g_autofree Painter *painter = g_new(Painter, 1);
    *painter = (Painter){machine, pattern, border,
                         coco_scale(machine, (Point){MC6847_WIDTH - 1, MC6847_HEIGHT - 1}), start};
    int length = paint_along(painter, -1), edge = painter->at.x;
    if (length > 0) {
        length += paint_right_of(painter, start.x);
        push(painter, edge, length, 1);
        push(painter, edge, length, -1);
    }
    while (painter->depth > 0 && painter->depth < STRETCH_LIMIT) {
        guint kept = --painter->depth;
        painter->has_changed = false;
        paint_stretch(painter, painter->stack[kept]);
        painter->depth = painter->has_changed ? painter->depth : kept;
    }
    coco_spend(machine, painter->pixels * PAINT_CYCLES);
    return painter->depth ? call_fail(call, ERR_OUT_OF_MEMORY, "the area is too intricate") : ERR_NONE;
}

const Builtin coco_shape_builtins[] = {
    {COMMAND(CIRCLE_TURNS) = draw_circle, .work = 8},
    {COMMAND(PAINT_PLAIN) = paint, .work = 8},
    {0},
};
