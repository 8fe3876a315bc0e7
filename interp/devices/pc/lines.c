// PSET, PRESET and LINE.
#include "interp/devices/pc/coordinates.h"
#include "interp/devices/pc/raster.h"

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
