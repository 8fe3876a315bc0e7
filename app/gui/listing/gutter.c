#include "app/gui/listing/gutter.h"

#include "app/gui/listing/listing_view.h"
#include "app/gui/model/wording.h"
#include "app/gui/widgets/widgets.h"

// Pixels, from the left.
enum {
    COUNT_WIDTH = 34,
    FINDING_CENTRE = COUNT_WIDTH + 8,
    STOP_CENTRE = FINDING_CENTRE + 14,
    WIDTH = STOP_CENTRE + 9,
    COUNT_RGB = 0xFF7800,
    COUNT_POINTS = 10,
};

struct _TypeinGutter {
    GtkSourceGutterRenderer parent;
};

G_DEFINE_FINAL_TYPE(TypeinGutter, typein_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static TypeinListingView *view_of(GtkSourceGutterRenderer *renderer) {
    return TYPEIN_LISTING_VIEW(gtk_source_gutter_renderer_get_view(renderer));
}

static void draw_count(GtkWidget *widget, cairo_t *cr, guint64 count, double share, double height) {
    paint_set_rgb(cr, COUNT_RGB, 0.06 + 0.6 * share * share);
    cairo_rectangle(cr, 0, -height, COUNT_WIDTH, 2 * height); // clipped to the row
    cairo_fill(cr);
    g_autofree char *text = count_abbreviate(count);
    g_autoptr(PangoLayout) layout = paint_small_layout(widget);
    // The margin keeps its width when the text is zoomed.
    pango_attr_list_change(pango_layout_get_attributes(layout),
                           pango_attr_size_new(COUNT_POINTS * PANGO_SCALE));
    paint_set_foreground(cr, widget, 1);
    paint_text(cr, layout, text, COUNT_WIDTH - 3, 0, 1);
}

// The three differ in shape as well as in colour.
static void draw_finding(cairo_t *cr, Mark mark) {
    GdkRGBA colour = theme_mark_colour(mark);
    gdk_cairo_set_source_rgba(cr, &colour);
    if (mark == MARK_ERROR) {
        cairo_rectangle(cr, FINDING_CENTRE - 4.5, -4.5, 9, 9);
    } else if (mark == MARK_WARNING) {
        cairo_move_to(cr, FINDING_CENTRE, -5.5);
        cairo_rel_line_to(cr, 6, 10.5);
        cairo_rel_line_to(cr, -12, 0);
    } else {
        cairo_arc(cr, FINDING_CENTRE, 0, 2.5, 0, 2 * G_PI);
    }
    cairo_fill(cr);
}

// A disc; one with a bar if it is conditional, a ring if it is disabled, and a diamond for a log point.
static void draw_breakpoint(cairo_t *cr, Mark mark) {
    GdkRGBA colour = theme_mark_colour(mark);
    gdk_cairo_set_source_rgba(cr, &colour);
    if (mark == MARK_LOG_POINT) {
        cairo_move_to(cr, STOP_CENTRE, -7);
        cairo_rel_line_to(cr, 7, 7);
        cairo_rel_line_to(cr, -7, 7);
        cairo_rel_line_to(cr, -7, -7);
    } else {
        cairo_arc(cr, STOP_CENTRE, 0, mark == MARK_DISABLED ? 5 : 6, 0, 2 * G_PI);
    }
    (mark == MARK_DISABLED ? cairo_stroke : cairo_fill)(cr);
    if (mark == MARK_CONDITIONAL) {
        paint_set_rgb(cr, 0xFFFFFF, 1);
        cairo_rectangle(cr, STOP_CENTRE - 4, -1.25, 8, 2.5);
        cairo_fill(cr);
    }
}

static void draw_arrow(cairo_t *cr) {
    GdkRGBA colour = theme_mark_colour(MARK_CURRENT);
    cairo_move_to(cr, STOP_CENTRE - 3, -5.5);
    cairo_rel_line_to(cr, 10, 5.5);
    cairo_rel_line_to(cr, -10, 5.5);
    cairo_close_path(cr);
    gdk_cairo_set_source_rgba(cr, &colour);
    cairo_fill_preserve(cr);
    paint_set_rgb(cr, 0, 0.6);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void draw_signs(cairo_t *cr, TypeinBasicBuffer *buffer, int row) {
    for (int mark = MARK_ERROR; mark >= MARK_NOTE; mark--) {
        if (typein_basic_buffer_row_has_mark(buffer, row, mark)) {
            draw_finding(cr, mark);
            break;
        }
    }
    for (int mark = MARK_BREAKPOINT; mark >= MARK_DISABLED; mark--) {
        if (typein_basic_buffer_row_has_mark(buffer, row, mark)) {
            draw_breakpoint(cr, mark);
            break;
        }
    }
    if (typein_basic_buffer_row_has_mark(buffer, row, MARK_CURRENT))
        draw_arrow(cr);
}

// A row that wraps has its signs beside its line number.
static double first_line_middle(GtkSourceGutterLines *lines, guint row) {
    GtkTextIter start;
    GdkRectangle box;
    gtk_source_gutter_lines_get_iter_at_line(lines, &start, row);
    gtk_text_view_get_iter_location(gtk_source_gutter_lines_get_view(lines), &start, &box);
    return box.height / 2.0;
}

static void snapshot_line(GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                          GtkSourceGutterLines *lines, guint row) {
    GtkTextBuffer *buffer = gtk_source_gutter_lines_get_buffer(lines);
    if (!TYPEIN_IS_BASIC_BUFFER(buffer))
        return;
    int top = 0, height = 0;
    gtk_source_gutter_lines_get_line_yrange(lines, row, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL, &top,
                                            &height);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, top, WIDTH, height));
    cairo_translate(cr, 0, top + first_line_middle(lines, row));
    double share = 0;
    guint64 count = typein_listing_view_get_row_count(view_of(renderer), (int)row, &share);
    if (count)
        draw_count(GTK_WIDGET(view_of(renderer)), cr, count, share, height);
    draw_signs(cr, TYPEIN_BASIC_BUFFER(buffer), (int)row);
    cairo_destroy(cr);
}

static gboolean query_activatable(GtkSourceGutterRenderer *renderer, G_GNUC_UNUSED GtkTextIter *at,
                                  G_GNUC_UNUSED GdkRectangle *area) {
    return typein_listing_view_get_document(view_of(renderer)) != NULL;
}

static void activate(GtkSourceGutterRenderer *renderer, GtkTextIter *at, G_GNUC_UNUSED GdkRectangle *area,
                     guint button, G_GNUC_UNUSED GdkModifierType state, G_GNUC_UNUSED int presses) {
    if (button == GDK_BUTTON_PRIMARY)
        typein_listing_view_toggle_row_breakpoint(view_of(renderer), gtk_text_iter_get_line(at));
}

static void typein_gutter_class_init(TypeinGutterClass *class) {
    GtkSourceGutterRendererClass *renderer_class = GTK_SOURCE_GUTTER_RENDERER_CLASS(class);
    renderer_class->snapshot_line = snapshot_line;
    renderer_class->query_activatable = query_activatable;
    renderer_class->activate = activate;
}

static void typein_gutter_init(TypeinGutter *self) {
    gtk_widget_set_size_request(GTK_WIDGET(self), WIDTH, -1);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "pointer");
}
