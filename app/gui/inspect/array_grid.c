#include "app/gui/inspect/array_grid.h"

#include "app/gui/inspect/grid_drawing.h"

enum {
    MEASURED_VALUES = 2000 // those that decide the width of a column
};

struct _TypeinArrayGrid {
    GtkWidget parent;
    GridContent content; // its machine is NULL until something is shown
    GtkAdjustment *adjustments[2];
};

G_DEFINE_FINAL_TYPE_WITH_CODE(TypeinArrayGrid, typein_array_grid, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum {
    PROP_HADJUSTMENT = 1,
    PROP_VADJUSTMENT,
    PROP_HSCROLL_POLICY,
    PROP_VSCROLL_POLICY,
};
static guint selected_signal, activated_signal;

static GridLayout layout_of(TypeinArrayGrid *self) {
    GtkWidget *widget = GTK_WIDGET(self);
    GridLayout layout =
        grid_layout_of(widget, &self->content, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    layout.scroll_x = (int)gtk_adjustment_get_value(self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
    layout.scroll_y = (int)gtk_adjustment_get_value(self->adjustments[GTK_ORIENTATION_VERTICAL]);
    return layout;
}

static void configure(GtkAdjustment *adjustment, int cell, guint count, int page) {
    double size = MAX((double)cell * count + 2, page);
    gtk_adjustment_configure(adjustment, MIN(gtk_adjustment_get_value(adjustment), size - page), 0, size,
                             cell, page, page);
}

static void size_allocate(GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline) {
    TypeinArrayGrid *self = TYPEIN_ARRAY_GRID(widget);
    if (!self->content.machine)
        return;
    GridLayout layout = grid_layout_of(widget, &self->content, width, height);
    configure(self->adjustments[GTK_ORIENTATION_HORIZONTAL], layout.cell_width,
              plane_columns(&self->content.plane), MAX(width - layout.left, 0));
    configure(self->adjustments[GTK_ORIENTATION_VERTICAL], layout.cell_height,
              plane_rows(&self->content.plane), MAX(height - layout.top, 0));
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    TypeinArrayGrid *self = TYPEIN_ARRAY_GRID(widget);
    if (!self->content.machine)
        return;
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)));
    grid_draw(cr, widget, &self->content, layout_of(self));
    cairo_destroy(cr);
}

// Selecting

static gint32 cell_at(TypeinArrayGrid *self, double x, double y) {
    if (!self->content.machine)
        return NO_CELL;
    GridLayout layout = layout_of(self);
    if (x < layout.left || y < layout.top)
        return NO_CELL;
    return plane_cell(&self->content.plane, ((int)y - layout.top + layout.scroll_y) / layout.cell_height,
                      ((int)x - layout.left + layout.scroll_x) / layout.cell_width);
}

static void on_pressed(TypeinArrayGrid *self, int count, double x, double y) {
    gtk_widget_grab_focus(GTK_WIDGET(self));
    gint32 cell = cell_at(self, x, y);
    typein_array_grid_select(self, cell);
    if (count == 2 && cell != NO_CELL)
        g_signal_emit(self, activated_signal, 0);
}

static gboolean move_selection(GtkWidget *widget, GVariant *arguments, G_GNUC_UNUSED gpointer data) {
    TypeinArrayGrid *self = TYPEIN_ARRAY_GRID(widget);
    const GridContent *content = &self->content;
    int down = 0, across = 0;
    g_variant_get(arguments, "(ii)", &down, &across);
    if (content->machine)
        typein_array_grid_select(
            self,
            plane_cell(&content->plane,
                       CLAMP(content->selected_row + down, 0, (int)plane_rows(&content->plane) - 1),
                       CLAMP(content->selected_column + across, 0, (int)plane_columns(&content->plane) - 1)));
    return TRUE;
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, G_GNUC_UNUSED gboolean by_keyboard,
                              GtkTooltip *tooltip) {
    TypeinArrayGrid *self = TYPEIN_ARRAY_GRID(widget);
    ValuePlace place = {self->content.array, cell_at(self, x, y)};
    Value value;
    if (place.cell == NO_CELL || !machine_get(self->content.machine, place, &value))
        return FALSE;
    g_autofree char *name = machine_describe_place(self->content.machine, place);
    g_autofree char *worth = machine_describe_value(self->content.machine, value);
    g_autofree char *text = g_strdup_printf("%s = %s", name, worth);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

// The object

static void get_property(GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec) {
    if (id <= PROP_VADJUSTMENT)
        g_value_set_object(value, TYPEIN_ARRAY_GRID(object)->adjustments[id - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void set_property(GObject *object, guint id, const GValue *value, G_GNUC_UNUSED GParamSpec *spec) {
    if (id > PROP_VADJUSTMENT)
        return;
    GtkAdjustment *adjustment =
        g_object_ref_sink(g_value_get_object(value) ?: gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    g_clear_object(&TYPEIN_ARRAY_GRID(object)->adjustments[id - PROP_HADJUSTMENT]);
    TYPEIN_ARRAY_GRID(object)->adjustments[id - PROP_HADJUSTMENT] = adjustment;
    g_signal_connect_object(adjustment, "value-changed", G_CALLBACK(gtk_widget_queue_draw), object,
                            G_CONNECT_SWAPPED);
}

static void clear_content(GridContent *content) {
    g_clear_pointer(&content->machine, machine_free);
    g_clear_pointer(&content->accesses, g_array_unref);
}

static void finalize(GObject *object) {
    TypeinArrayGrid *self = TYPEIN_ARRAY_GRID(object);
    clear_content(&self->content);
    g_clear_object(&self->adjustments[0]);
    g_clear_object(&self->adjustments[1]);
    G_OBJECT_CLASS(typein_array_grid_parent_class)->finalize(object);
}

static void bind_keys(GtkWidgetClass *class) {
    static const struct {
        guint keyval;
        int down, across;
    } moves[] = {
        {GDK_KEY_Up, -1, 0},
        {GDK_KEY_Down, 1, 0},
        {GDK_KEY_Left, 0, -1},
        {GDK_KEY_Right, 0, 1},
        {GDK_KEY_Page_Up, -10, 0},
        {GDK_KEY_Page_Down, 10, 0},
        {GDK_KEY_Home, 0, -G_MAXUINT16},
        {GDK_KEY_End, 0, G_MAXUINT16},
    };
    for (guint i = 0; i < G_N_ELEMENTS(moves); i++)
        gtk_widget_class_add_binding(class, moves[i].keyval, 0, move_selection, "(ii)", moves[i].down,
                                     moves[i].across);
    gtk_widget_class_add_binding_signal(class, GDK_KEY_Return, 0, "activated", NULL);
}

static void typein_array_grid_class_init(TypeinArrayGridClass *class) {
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->finalize = finalize;
    widget_class->snapshot = snapshot;
    widget_class->size_allocate = size_allocate;
    widget_class->query_tooltip = query_tooltip;
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
    selected_signal = g_signal_new("selected", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
    activated_signal = g_signal_new("activated", G_TYPE_FROM_CLASS(class),
                                    G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
    bind_keys(widget_class);
}

static void typein_array_grid_init(TypeinArrayGrid *self) {
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
}

static guint widest_value(const Machine *machine, SlotId array) {
    guint widest = 1, measured = 0;
    Value value;
    for (gint32 cell = 0;
         measured < MEASURED_VALUES && machine_get(machine, (ValuePlace){array, cell}, &value); cell++) {
        if (value_is_initial(value))
            continue;
        g_autofree char *text = machine_describe_value(machine, value);
        widest = MAX(widest, (guint)g_utf8_strlen(text, -1));
        measured++;
    }
    return MIN(widest, GRID_WIDEST_VALUE);
}

void typein_array_grid_show(TypeinArrayGrid *self, const Machine *machine, SlotId array,
                            const ArrayPlane *plane, GArray *accesses) {
    GridContent *content = &self->content;
    clear_content(content);
    content->machine = machine_copy(machine);
    content->array = array;
    content->plane = *plane;
    content->accesses = accesses;
    content->scale = colour_scale_of(machine, array);
    content->widest = widest_value(machine, array);
    if (typein_array_grid_get_selected(self) == NO_CELL)
        content->selected_row = content->selected_column = 0;
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void typein_array_grid_set_map(TypeinArrayGrid *self, bool is_map) {
    self->content.is_map = is_map;
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

gint32 typein_array_grid_get_selected(TypeinArrayGrid *self) {
    const GridContent *content = &self->content;
    return content->machine ? plane_cell(&content->plane, content->selected_row, content->selected_column)
                            : NO_CELL;
}

void typein_array_grid_select(TypeinArrayGrid *self, gint32 cell) {
    int row = 0, column = 0;
    if (cell == NO_CELL || !plane_find(&self->content.plane, cell, &row, &column))
        return;
    self->content.selected_row = row;
    self->content.selected_column = column;
    GridLayout layout = layout_of(self);
    gtk_adjustment_clamp_page(self->adjustments[GTK_ORIENTATION_HORIZONTAL], column * layout.cell_width,
                              (column + 1) * layout.cell_width + 2);
    gtk_adjustment_clamp_page(self->adjustments[GTK_ORIENTATION_VERTICAL], row * layout.cell_height,
                              (row + 1) * layout.cell_height + 2);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, selected_signal, 0);
}
