// CIRCLE, by Microsoft's algorithm.
//
// It steps along one octant of a circle of twice the radius, reflects every other point eight ways, and
// shrinks one axis by the aspect in 256ths. Angles are not measured but counted: each octant is taken to hold
// radius/sqrt(2) points, so an arc's ends are a little off except at multiples of 45 degrees.
#include <math.h>

#include "grammars/number/single.h"
#include "interp/families/pc/state.h"

typedef struct {
    int count;  // of points from three o'clock, anticlockwise
    bool spoke; // a negative angle asks for a line to the centre
} ArcEnd;

typedef struct {
    Pixel centre;
    int radius, colour;
    int octant_points;
    int shrink; // in 256ths
    bool shrinks_x;
    ArcEnd start, end;
} Ellipse;

static bool is_on_arc(const Ellipse *ellipse, int count) {
    if (ellipse->start.count <= ellipse->end.count)
        return within(count, ellipse->start.count, ellipse->end.count);
    return count >= ellipse->start.count || count <= ellipse->end.count;
}

static bool has_spoke(const Ellipse *ellipse, int count) {
    if (count == ellipse->start.count)
        return ellipse->start.spoke;
    return count == ellipse->end.count && ellipse->end.spoke;
}

static int shrunk(const Ellipse *ellipse, int length) {
    return (length * ellipse->shrink + 128) / 256;
}

// `far` is the distance along the nearest axis, and `near` the distance from it.
static Pixel reflect(const Ellipse *ellipse, int octant, int far, int near) {
    bool is_upright = (octant + 1) / 2 % 2 == 1;
    int x = is_upright ? near : far, y = is_upright ? far : near;
    if (ellipse->shrinks_x)
        x = shrunk(ellipse, x);
    else
        y = shrunk(ellipse, y);
    return (Pixel){ellipse->centre.x + (within(octant, 2, 5) ? -x : x),
                   ellipse->centre.y + (octant < 4 ? -y : y)};
}

static void plot_reflections(PcVideo *video, const Ellipse *ellipse, int far, int near) {
    for (int octant = 0; octant < 8; octant++) {
        int count = octant * ellipse->octant_points + (octant % 2 ? ellipse->octant_points - near : near);
        Pixel point = reflect(ellipse, octant, far, near);
        Stroke stroke = solid_stroke(ellipse->colour);
        if (has_spoke(ellipse, count))
            pc_raster_line(video, point, ellipse->centre, &stroke);
        else if (is_on_arc(ellipse, count))
            pc_raster_plot(video, point, ellipse->colour);
    }
}

static void trace(PcVideo *video, const Ellipse *ellipse) {
    int x = 2 * ellipse->radius, sum = 0;
    for (int y = 0;; y++) {
        if (y % 2 == 0) {
            plot_reflections(video, ellipse, (x + 1) / 2, y / 2);
            if (y >= x)
                return;
        }
        sum += 2 * y + 1;
        if (sum >= 0) {
            sum -= 2 * x - 1;
            x--;
        }
    }
}

static BasicError count_to(const Ellipse *ellipse, OptionalReal angle, ArcEnd *end) {
    if (!angle.given)
        return ERR_NONE;
    // In Microsoft's rounding 2*3.141593 is just one turn, and listings rely on it.
    double turns;
    single_multiply(NUMBERS_EXTENDED, (float)fabs(angle.value), (float)(1 / (2 * G_PI)), &turns);
    if (!(turns <= 1))
        return ERR_ILLEGAL_FUNCTION_CALL;
    *end = (ArcEnd){(int)roundf((float)turns * 8 * ellipse->octant_points), angle.value < 0};
    return ERR_NONE;
}

// Only the low byte of a negative aspect counts, as in the original.
static BasicError set_shape(const PcVideo *video, PcCircle circle, Ellipse *ellipse) {
    double aspect = circle.aspect.given ? circle.aspect.value : pc_mode_pixel_aspect(video->mode);
    ellipse->shrinks_x = aspect > 1;
    BasicError error = pc_round(256 * (ellipse->shrinks_x ? 1 / aspect : aspect), &ellipse->shrink);
    if (ellipse->shrink < 0)
        ellipse->shrink = ellipse->shrink & 0xFF ? ellipse->shrink & 0xFF : 256;
    double scale = ellipse->shrinks_x ? pc_scale_y(video) : pc_scale_x(video);
    if (!error)
        error = pc_round(circle.radius * scale, &ellipse->radius);
    ellipse->octant_points = (int)round(ellipse->radius * G_SQRT2 / 2);
    return circle.radius < 0 ? ERR_ILLEGAL_FUNCTION_CALL : error;
}

BasicError pc_circle(PcVideo *video, PcCircle circle) {
    Ellipse ellipse = {.end = {G_MAXINT}};
    BasicError error = pc_visit(video, circle.centre, &ellipse.centre);
    if (!error)
        error = set_shape(video, circle, &ellipse);
    if (!error)
        error = pc_choose_colour(video, circle.colour, video->text.attribute, &ellipse.colour);
    if (!error)
        error = count_to(&ellipse, circle.start, &ellipse.start);
    if (!error)
        error = count_to(&ellipse, circle.end, &ellipse.end);
    if (!error)
        trace(video, &ellipse);
    return error;
}
