// Every line has a dark edge, so that it shows on whatever the program drew.
#include "app/gui/screen/overlay.h"

#include <math.h>

#include "app/gui/paint.h"

enum {
    DRAWING_RGB = 0xF8E45C,
    MISS_RGB = 0x57E3FF,
    HIT_RGB = 0xFF3B5C,
    SEED_RGB = 0xFFFFFF,
    RING_RADIUS = 5,
};

static void stroke_edged(cairo_t *cr, Rgb rgb, double width) {
    paint_set_rgb(cr, 0, 0.8);
    cairo_set_line_width(cr, width + 2);
    cairo_stroke_preserve(cr);
    paint_set_rgb(cr, rgb, 1);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void box_round(cairo_t *cr, Placement at, int left, int top, int right, int bottom) {
    cairo_rectangle(cr, round(at.left + left * at.scale_x) - 1.5, round(at.top + top * at.scale_y) - 1.5,
                    round((right - left + 1) * at.scale_x) + 3, round((bottom - top + 1) * at.scale_y) + 3);
}

void overlay_draw_drawing(cairo_t *cr, Placement placement, const Drawing *drawing) {
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, drawing->width, drawing->height);
    guint8 *alphas = cairo_image_surface_get_data(mask);
    int stride = cairo_image_surface_get_stride(mask);
    for (int i = 0; i < drawing->width * drawing->height; i++)
        alphas[i / drawing->width * stride + i % drawing->width] = drawing->is_changed[i] ? 255 : 0;
    cairo_surface_mark_dirty(mask);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(mask);
    cairo_pattern_set_filter(pattern, CAIRO_FILTER_NEAREST);
    cairo_save(cr);
    cairo_translate(cr, placement.left, placement.top);
    cairo_scale(cr, placement.scale_x, placement.scale_y);
    paint_set_rgb(cr, DRAWING_RGB, 0.4);
    cairo_mask(cr, pattern);
    cairo_restore(cr);
    cairo_pattern_destroy(pattern);
    cairo_surface_destroy(mask);
    box_round(cr, placement, drawing->left, drawing->top, drawing->right, drawing->bottom);
    stroke_edged(cr, DRAWING_RGB, 1);
}

static void draw_seed(cairo_t *cr, double x, double y) {
    cairo_move_to(cr, x - 3, y);
    cairo_rel_line_to(cr, 6, 0);
    cairo_move_to(cr, x, y - 3);
    cairo_rel_line_to(cr, 0, 6);
    stroke_edged(cr, SEED_RGB, 1);
}

static void draw_hit_label(cairo_t *cr, GtkWidget *widget, const ScreenMark *mark, double x, double y) {
    g_autoptr(PangoLayout) layout = paint_small_layout(widget);
    g_autofree char *text = g_strdup_printf("POINT = %d", mark->colour);
    int width = 0, height = 0;
    pango_layout_set_text(layout, text, -1);
    pango_layout_get_pixel_size(layout, &width, &height);
    double gap = RING_RADIUS + 8;
    double left = x + gap + width < gtk_widget_get_width(widget) ? x + gap : x - gap - width;
    paint_set_rgb(cr, 0, 0.8);
    cairo_rectangle(cr, left - 3, y - height / 2.0 - 1, width + 6, height + 2);
    cairo_fill(cr);
    paint_set_rgb(cr, 0xFFFFFF, 1);
    paint_text(cr, layout, text, left, y, 0);
}

void overlay_draw_marks(cairo_t *cr, GtkWidget *widget, Placement placement, const GArray *marks) {
    guint64 last_step = marks->len ? g_array_index(marks, ScreenMark, marks->len - 1).step : 0;
    for (guint i = 0; i < marks->len; i++) {
        const ScreenMark *mark = &g_array_index(marks, ScreenMark, i);
        double x = placement.left + (mark->x + 0.5) * placement.scale_x;
        double y = placement.top + (mark->y + 0.5) * placement.scale_y;
        Rgb rgb = mark->colour > 0 ? HIT_RGB : MISS_RGB;
        if (mark->kind == MARK_SEED) {
            draw_seed(cr, x, y);
        } else if (mark->step < last_step) {
            paint_set_rgb(cr, rgb, 0.2 + 0.5 * i / marks->len);
            cairo_arc(cr, x, y, 1.2, 0, 2 * G_PI);
            cairo_fill(cr);
        } else {
            cairo_arc(cr, x, y, MAX(RING_RADIUS, placement.scale_x), 0, 2 * G_PI);
            stroke_edged(cr, rgb, 2);
            if (mark->colour > 0)
                draw_hit_label(cr, widget, mark, x + MAX(placement.scale_x - RING_RADIUS, 0), y);
        }
    }
}

void overlay_draw_pointer(cairo_t *cr, Placement placement, int x, int y) {
    box_round(cr, placement, x, y, x, y);
    stroke_edged(cr, 0xFFFFFF, 1);
}
