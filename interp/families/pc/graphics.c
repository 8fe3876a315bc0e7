#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "interp/families/pc/state.h"

BasicError pc_round(double value, int *integer) {
    double rounded = round(value);
    if (!(rounded >= G_MININT16 && rounded <= G_MAXINT16))
        return ERR_OVERFLOW;
    *integer = (int)rounded;
    return ERR_NONE;
}

// One axis of the map from world to physical coordinates.
typedef struct {
    double zero, scale;
} Map;

static Map map_of(const PcVideo *video, PcWorldAxis axis, int pixels) {
    return video->has_world ? (Map){axis.zero, pixels / (axis.far - axis.zero)} : (Map){0, 1};
}

static Map map_x(const PcVideo *video) {
    return map_of(video, video->world_x, video->drawing.viewport.right - video->drawing.viewport.left);
}

static Map map_y(const PcVideo *video) {
    return map_of(video, video->world_y, video->drawing.viewport.bottom - video->drawing.viewport.top);
}

static BasicError to_physical(Map map, double world, int *physical) {
    return pc_round((world - map.zero) * map.scale, physical);
}

static double to_world(Map map, int physical) {
    return map.zero + physical / map.scale;
}

double pc_scale_x(const PcVideo *video) {
    return fabs(map_x(video).scale);
}

double pc_scale_y(const PcVideo *video) {
    return fabs(map_y(video).scale);
}

static BasicError world_to_physical(const PcVideo *video, double x, double y, Pixel *physical) {
    BasicError error = to_physical(map_x(video), x, &physical->x);
    return error ? error : to_physical(map_y(video), y, &physical->y);
}

Pixel pc_on_screen(const PcVideo *video, Pixel physical) {
    return (Pixel){physical.x + video->drawing.origin.x, physical.y + video->drawing.origin.y};
}

// Without a window a step is rounded before it is added, so fractions of a pixel don't add up.
static PcPoint absolute(const PcVideo *video, PcPoint point) {
    if (!point.step)
        return point;
    if (video->has_world)
        return (PcPoint){video->world_x.last + point.x, video->world_y.last + point.y};
    return (PcPoint){video->drawing.last.x + round(point.x), video->drawing.last.y + round(point.y)};
}

BasicError pc_visit(PcVideo *video, PcPoint point, Pixel *place) {
    if (pc_mode_is_text(video->mode))
        return ERR_ILLEGAL_FUNCTION_CALL;
    point = absolute(video, point);
    Pixel physical;
    BasicError error = world_to_physical(video, point.x, point.y, &physical);
    if (error)
        return error;
    video->drawing.last = physical;
    video->world_x.last = point.x;
    video->world_y.last = point.y;
    *place = pc_on_screen(video, physical);
    return ERR_NONE;
}

static void place_last_point_in_world(PcVideo *video) {
    video->world_x.last = to_world(map_x(video), video->drawing.last.x);
    video->world_y.last = to_world(map_y(video), video->drawing.last.y);
}

void pc_centre_last_point(PcVideo *video) {
    PcDrawingState *drawing = &video->drawing;
    drawing->last.x = (drawing->viewport.left + drawing->viewport.right) / 2 + 1 - drawing->origin.x;
    drawing->last.y = (drawing->viewport.top + drawing->viewport.bottom) / 2 + 1 - drawing->origin.y;
    place_last_point_in_world(video);
}

BasicError pc_choose_colour(PcVideo *video, OptionalInt argument, int usual, int *colour) {
    if (!omitted_or_within(argument, 0, 255))
        return ERR_ILLEGAL_FUNCTION_CALL;
    *colour = video->drawing.pen = pc_raster_colour(video, optional_or(argument, usual));
    return ERR_NONE;
}

BasicError pc_point(const PcVideo *video, double x, double y, int *colour) {
    if (pc_mode_is_text(video->mode))
        return ERR_ILLEGAL_FUNCTION_CALL;
    Pixel physical;
    BasicError error = world_to_physical(video, x, y, &physical);
    if (!error)
        *colour = pc_raster_read(video, pc_on_screen(video, physical));
    return error;
}

void pc_pixel_of(const PcVideo *video, double x, double y, int *screen_x, int *screen_y) {
    Pixel physical = {0};
    world_to_physical(video, x, y, &physical);
    Pixel place = pc_on_screen(video, physical);
    *screen_x = place.x;
    *screen_y = place.y;
}

void pc_last_pixel(const PcVideo *video, int *screen_x, int *screen_y) {
    Pixel place = pc_on_screen(video, video->drawing.last);
    *screen_x = place.x;
    *screen_y = place.y;
}

// DRAW moves the last pixel alone.
static PcPoint last_in_world(const PcVideo *video) {
    Pixel last = video->drawing.last;
    Pixel named = {0};
    world_to_physical(video, video->world_x.last, video->world_y.last, &named);
    if (named.x == last.x && named.y == last.y)
        return (PcPoint){video->world_x.last, video->world_y.last};
    return (PcPoint){to_world(map_x(video), last.x), to_world(map_y(video), last.y)};
}

BasicError pc_last_point(const PcVideo *video, int which, double *result) {
    if (!within(which, 0, 3))
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (pc_mode_is_text(video->mode))
        *result = 0;
    else if (which >= 2 && video->has_world)
        *result = which == 2 ? last_in_world(video).x : last_in_world(video).y;
    else
        *result = which % 2 == 0 ? video->drawing.last.x : video->drawing.last.y;
    return ERR_NONE;
}

BasicError pc_pmap(const PcVideo *video, double coordinate, int which, double *result) {
    if (!within(which, 0, 3))
        return ERR_ILLEGAL_FUNCTION_CALL;
    Map map = which % 2 == 0 ? map_x(video) : map_y(video);
    bool from_world = which < 2;
    int physical = 0;
    BasicError error = ERR_NONE;
    if (!from_world)
        error = pc_round(coordinate, &physical);
    else if (!pc_mode_is_text(video->mode))
        error = to_physical(map, coordinate, &physical);
    if (pc_mode_is_text(video->mode))
        *result = 0;
    else
        *result = from_world ? physical : to_world(map, physical);
    return error;
}

static Rectangle whole_screen(const PcVideo *video) {
    return (Rectangle){0, 0, video->mode->width - 1, video->mode->height - 1};
}

static void unset_viewport(PcVideo *video) {
    video->drawing.viewport = whole_screen(video);
    video->drawing.origin = (Pixel){0, 0};
    video->drawing.has_viewport = false;
}

static bool is_valid_view(const PcVideo *video, const PcView *view) {
    return rectangle_holds(whole_screen(video), (Pixel){view->x1, view->y1}) &&
           rectangle_holds(whole_screen(video), (Pixel){view->x2, view->y2}) && view->x1 != view->x2 &&
           view->y1 != view->y2 && omitted_or_within(view->fill, 0, 255) &&
           omitted_or_within(view->border, 0, 255);
}

static void set_viewport(PcVideo *video, const PcView *view) {
    Rectangle area = rectangle_between((Pixel){view->x1, view->y1}, (Pixel){view->x2, view->y2});
    if (view->fill.given)
        pc_raster_fill(video, area, pc_raster_colour(video, view->fill.value));
    if (view->border.given) {
        Stroke stroke = solid_stroke(pc_raster_colour(video, view->border.value));
        pc_raster_box(video, (Pixel){area.left - 1, area.top - 1}, (Pixel){area.right + 1, area.bottom + 1},
                      &stroke);
    }
    video->drawing.viewport = area;
    video->drawing.has_viewport = true;
    if (!view->screen)
        video->drawing.origin = (Pixel){area.left, area.top};
}

BasicError pc_view(PcVideo *video, const PcView *view) {
    if (pc_mode_is_text(video->mode) || (view && !is_valid_view(video, view)))
        return ERR_ILLEGAL_FUNCTION_CALL;
    unset_viewport(video);
    if (view)
        set_viewport(video, view);
    pc_centre_last_point(video);
    return ERR_NONE;
}

// The limits are those of a single, and keep a map's scale finite and not zero.
static bool is_extent(double from, double to) {
    return fabs(to - from) > 1e-39 && fabs(to - from) < 1e39;
}

BasicError pc_window(PcVideo *video, const PcWindow *window) {
    if (pc_mode_is_text(video->mode))
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (window && !(is_extent(window->x1, window->x2) && is_extent(window->y1, window->y2)))
        return ERR_ILLEGAL_FUNCTION_CALL;
    video->has_world = window != NULL;
    if (window) {
        double low = MIN(window->y1, window->y2), high = MAX(window->y1, window->y2);
        video->world_x = (PcWorldAxis){MIN(window->x1, window->x2), MAX(window->x1, window->x2)};
        video->world_y = window->screen ? (PcWorldAxis){low, high} : (PcWorldAxis){high, low};
    }
    place_last_point_in_world(video);
    return ERR_NONE;
}

void pc_graphics_reset(PcVideo *video) {
    video->drawing.pen = video->text.attribute;
    video->drawing.scale = 4;
    video->drawing.angle = 0;
    pc_centre_last_point(video);
}

void pc_graphics_enter_mode(PcVideo *video) {
    video->has_world = false;
    unset_viewport(video);
    pc_graphics_reset(video);
}

int pc_raster_read(const PcVideo *video, Pixel pixel) {
    if (!rectangle_holds(video->drawing.viewport, pixel))
        return -1;
    return pc_page_read(pc_active_page(video), video->mode, pixel.y * video->mode->width + pixel.x);
}

void pc_raster_plot(PcVideo *video, Pixel pixel, int colour) {
    video->pixel_count++;
    if (rectangle_holds(video->drawing.viewport, pixel))
        pc_active_bytes(video)[pixel.y * video->mode->width + pixel.x] = colour;
}

static bool turn_style(Stroke *stroke) {
    stroke->style = stroke->style << 1 | stroke->style >> 15;
    return stroke->style & 1;
}

// Bresenham's line, always drawn downwards. A level one starts at `to`, which shows in its style.
void pc_raster_line(PcVideo *video, Pixel from, Pixel to, Stroke *stroke) {
    Pixel at = from.y < to.y ? from : to, end = from.y < to.y ? to : from;
    int width = abs(end.x - at.x), height = end.y - at.y;
    Pixel sideways = {end.x < at.x ? -1 : 1, 0}, down = {0, 1};
    Pixel major = width > height ? sideways : down, minor = width > height ? down : sideways;
    int length = MAX(width, height), slack = length / 2;
    guint8 *pixels = pc_active_bytes(video);
    for (int i = 0; i <= length; i++) {
        if (turn_style(stroke) && rectangle_holds(video->drawing.viewport, at))
            pixels[at.y * video->mode->width + at.x] = stroke->colour;
        at = (Pixel){at.x + major.x, at.y + major.y};
        slack -= MIN(width, height);
        if (slack < 0) {
            at = (Pixel){at.x + minor.x, at.y + minor.y};
            slack += length;
        }
    }
    video->pixel_count += length + 1;
}

void pc_raster_box(PcVideo *video, Pixel from, Pixel to, Stroke *stroke) {
    pc_raster_line(video, (Pixel){from.x, to.y}, to, stroke);
    pc_raster_line(video, from, (Pixel){to.x, from.y}, stroke);
    pc_raster_line(video, (Pixel){to.x, from.y}, to, stroke);
    pc_raster_line(video, from, (Pixel){from.x, to.y}, stroke);
}

void pc_raster_fill(PcVideo *video, Rectangle area, int colour) {
    Rectangle clip = video->drawing.viewport;
    int left = MAX(area.left, clip.left), width = MIN(area.right, clip.right) - left + 1;
    guint8 *pixels = pc_active_bytes(video);
    for (int y = MAX(area.top, clip.top); width > 0 && y <= MIN(area.bottom, clip.bottom); y++) {
        memset(pixels + y * video->mode->width + left, colour, width);
        video->pixel_count += width;
    }
}

guint64 pc_take_pixel_count(PcVideo *video) {
    guint64 count = video->pixel_count;
    video->pixel_count = 0;
    return count;
}

// PSET, PRESET and LINE.

static BasicError set_point(PcVideo *video, PcPoint point, OptionalInt argument, int usual) {
    Pixel place;
    int colour;
    BasicError error = pc_visit(video, point, &place);
    if (!error)
        error = pc_choose_colour(video, argument, usual, &colour);
    if (!error)
        pc_raster_plot(video, place, colour);
    return error;
}

BasicError pc_pset(PcVideo *video, PcPoint point, OptionalInt colour) {
    return set_point(video, point, colour, video->text.attribute);
}

BasicError pc_preset(PcVideo *video, PcPoint point, OptionalInt colour) {
    return set_point(video, point, colour, 0);
}

BasicError pc_line(PcVideo *video, PcLine line) {
    Pixel from, to;
    Stroke stroke = {.style = optional_or(line.style, 0xFFFF)};
    BasicError error = pc_visit(video, line.from, &from);
    if (!error)
        error = pc_visit(video, line.to, &to);
    if (!error)
        error = pc_choose_colour(video, line.colour, video->text.attribute, &stroke.colour);
    if (error)
        return error;
    switch (line.shape) {
    case PC_LINE_PLAIN: pc_raster_line(video, from, to, &stroke); break;
    case PC_LINE_BOX: pc_raster_box(video, from, to, &stroke); break;
    case PC_LINE_FILLED_BOX: pc_raster_fill(video, rectangle_between(from, to), stroke.colour); break;
    }
    return ERR_NONE;
}
