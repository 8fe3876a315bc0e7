#include "interp/devices/pc/raster.h"

#include <stdlib.h>
#include <string.h>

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
