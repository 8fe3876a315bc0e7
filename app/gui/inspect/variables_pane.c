// The model of the list of scalars holds only their names. GTK keeps about 200 rows alive, so while the run
// moves only those in view are brought up to date. The stack and the watches are short lists that keep their
// row widgets from one showing to the next, so that the focus stays put.
#include "app/gui/inspect/variables_pane.h"

#include "app/gui/model/stack_facts.h"
#include "app/gui/widgets/widgets.h"
#include "interp/debug/breakpoints.h"

enum {
    FRAME_LIMIT = 40,
    SHOWN_SAMPLES = 48,
    INSET = 3,
};

// A row, over any name of the user's: a name, a value, a plot of its past, and a menu. Editing the value
// activates "win.assign".

#define TYPEIN_TYPE_VARIABLE_ROW (typein_variable_row_get_type())
G_DECLARE_FINAL_TYPE(TypeinVariableRow, typein_variable_row, TYPEIN, VARIABLE_ROW, GtkBox)

struct _TypeinVariableRow {
    GtkBox parent;
    GtkLabel *name, *value, *users_name;
    GtkWidget *plot;
    GtkWidget *entry, *menu; // made when first wanted, since a list holds hundreds of rows
    GArray *samples;         // NumberSample, or NULL
    double lowest, highest;
};

G_DEFINE_FINAL_TYPE(TypeinVariableRow, typein_variable_row, GTK_TYPE_BOX)

// Changes are spaced evenly rather than by time, so that a burst of them stays readable.
static void draw_plot(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer row) {
    TypeinVariableRow *self = row;
    if (self->lowest == self->highest)
        return;
    double x = 0, y = 0;
    for (guint i = 0; i < self->samples->len; i++) {
        double share = (g_array_index(self->samples, NumberSample, i).value - self->lowest) /
                       (self->highest - self->lowest);
        x = INSET + (width - 2.0 * INSET) * i / (self->samples->len - 1);
        y = height - INSET - (height - 2 * INSET) * share;
        cairo_line_to(cr, x, y);
    }
    paint_set_foreground(cr, GTK_WIDGET(area), 0.75);
    cairo_set_line_width(cr, 1.2);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
    paint_set_foreground(cr, GTK_WIDGET(area), 1);
    cairo_arc(cr, x, y, 2, 0, 2 * G_PI);
    cairo_fill(cr);
}

static gboolean describe_plot(TypeinVariableRow *self, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                              G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip) {
    if (self->lowest == self->highest)
        return FALSE;
    g_autofree char *text =
        g_strdup_printf("Its last %u values, from %g to %g", self->samples->len, self->lowest, self->highest);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void set_samples(TypeinVariableRow *self, GArray *samples) {
    g_clear_pointer(&self->samples, g_array_unref);
    self->samples = samples;
    self->lowest = self->highest = 0;
    if (samples && samples->len > SHOWN_SAMPLES)
        g_array_remove_range(samples, 0, samples->len - SHOWN_SAMPLES);
    for (guint i = 0; samples && i < samples->len; i++) {
        double value = g_array_index(samples, NumberSample, i).value;
        self->lowest = i ? MIN(self->lowest, value) : value;
        self->highest = i ? MAX(self->highest, value) : value;
    }
    gtk_widget_queue_draw(self->plot);
}

static void set_editing(TypeinVariableRow *self, bool is_editing) {
    gtk_widget_set_visible(GTK_WIDGET(self->value), !is_editing);
    gtk_widget_set_visible(self->entry, is_editing);
}

static void on_focus_left(TypeinVariableRow *self) {
    set_editing(self, false);
}

static void end_edit(GtkWidget *widget, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GVariant *parameter) {
    if (!TYPEIN_VARIABLE_ROW(widget)->entry)
        return;
    gtk_root_set_focus(gtk_widget_get_root(widget), gtk_widget_get_parent(widget));
    set_editing(TYPEIN_VARIABLE_ROW(widget), false);
}

static void on_entered(TypeinVariableRow *self) {
    g_autofree char *expression = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
    end_edit(GTK_WIDGET(self), NULL, NULL);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.assign", "(ss)", gtk_label_get_text(self->name),
                               expression);
}

static void add_entry(TypeinVariableRow *self) {
    self->entry = g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 3, NULL);
    gtk_widget_add_css_class(self->entry, "monospace");
    gtk_accessible_update_relation(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                   self->name, NULL, -1);
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(on_entered), self);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_left), self);
    gtk_widget_add_controller(self->entry, focus);
    gtk_box_insert_child_after(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->value))), self->entry,
                               GTK_WIDGET(self->value));
}

static void ask_who_wrote(TypeinVariableRow *self) {
    g_autofree char *name = g_strdup(gtk_label_get_text(self->name));
    gtk_widget_activate_action(GTK_WIDGET(self), "win.who-wrote", "s", name);
}

static void show_menu(TypeinVariableRow *self, GtkWidget *button) {
    if (!self->menu) {
        self->menu = gtk_popover_menu_new_from_model(NULL);
        gtk_box_append(GTK_BOX(self), self->menu);
    }
    g_autoptr(GMenuModel) menu = variable_menu_new(gtk_label_get_text(self->name));
    gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(self->menu), menu);
    graphene_rect_t at;
    if (gtk_widget_compute_bounds(button, GTK_WIDGET(self), &at))
        gtk_popover_set_pointing_to(
            GTK_POPOVER(self->menu),
            &(GdkRectangle){(int)at.origin.x, (int)at.origin.y, (int)at.size.width, (int)at.size.height});
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void finalize_row(GObject *object) {
    g_clear_pointer(&TYPEIN_VARIABLE_ROW(object)->samples, g_array_unref);
    G_OBJECT_CLASS(typein_variable_row_parent_class)->finalize(object);
}

static void typein_variable_row_class_init(TypeinVariableRowClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize_row;
    BIND_TEMPLATE(class, TypeinVariableRow, "inspect/variable_row.ui", CHILD(name), CHILD(value),
                  CHILD(users_name), CHILD(plot), HANDLER(ask_who_wrote), HANDLER(show_menu));
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "row.end-edit", NULL, end_edit);
    gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "row.end-edit", NULL);
}

static void typein_variable_row_init(TypeinVariableRow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->plot), draw_plot, self, NULL);
    g_signal_connect_swapped(self->plot, "query-tooltip", G_CALLBACK(describe_plot), self);
}

static void append_item(GMenu *menu, const char *label, const char *action, const char *name) {
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, action, "s", name);
    g_menu_append_item(menu, item);
}

GMenuModel *variable_menu_new(const char *name) {
    GMenu *menu = g_menu_new();
    append_item(menu, "_Who Wrote This?", "win.who-wrote", name);
    append_item(menu, "_Stop When It Changes", "win.break-on-change", name);
    append_item(menu, "W_atch", "win.watch", name);
    return G_MENU_MODEL(menu);
}

// GTK lays a label out again even for the same text.
static void update_label(GtkLabel *label, const char *text) {
    if (strcmp(gtk_label_get_text(label), text) != 0)
        gtk_label_set_text(label, text);
}

// Takes `samples`, which may be NULL.
static void typein_variable_row_show(TypeinVariableRow *self, const char *name, const char *value,
                                     const char *users_name, bool is_changed, GArray *samples) {
    if (self->entry && strcmp(name, gtk_label_get_text(self->name)) != 0)
        set_editing(self, false);
    update_label(self->name, name);
    update_label(self->value, value);
    update_label(self->users_name, users_name ?: "");
    gtk_widget_set_visible(GTK_WIDGET(self->users_name), users_name != NULL);
    widget_set_class(self, "changed", is_changed);
    set_samples(self, samples);
}

static void typein_variable_row_edit(TypeinVariableRow *self) {
    if (!self->entry)
        add_entry(self);
    gtk_editable_set_text(GTK_EDITABLE(self->entry), gtk_label_get_text(self->value));
    set_editing(self, true);
    gtk_widget_grab_focus(self->entry);
}

// The scalars

typedef struct {
    ValuePlace place;
    char *value, *users_name;
    bool is_changed;
} Scalar;

struct _TypeinVariablesPane {
    GtkBox parent;
    GtkWidget *list, *placeholder, *stack_box, *watch_box, *watch_list, *no_frames;
    GtkPaned *split;
    GtkStringList *names;
    GArray *scalars;  // Scalar, for each name
    GPtrArray *items; // the GtkListItems that are bound
    TypeinRun *run;
    guint64 step;       // of the last showing
    GPtrArray *watches; // the expressions
};

G_DEFINE_FINAL_TYPE(TypeinVariablesPane, typein_variables_pane, GTK_TYPE_BOX)

static void show_item(TypeinVariablesPane *self, GtkListItem *item) {
    guint position = gtk_list_item_get_position(item);
    if (position >= self->scalars->len)
        return;
    const Scalar *scalar = &g_array_index(self->scalars, Scalar, position);
    typein_variable_row_show(TYPEIN_VARIABLE_ROW(gtk_list_item_get_child(item)),
                             gtk_string_list_get_string(self->names, position), scalar->value,
                             scalar->users_name, scalar->is_changed,
                             recent_values(typein_run_get_recent(self->run), scalar->place));
}

static bool is_in_view(TypeinVariablesPane *self, GtkListItem *item) {
    graphene_rect_t at;
    return gtk_widget_compute_bounds(gtk_list_item_get_child(item), self->list, &at) &&
           at.origin.y + at.size.height >= 0 && at.origin.y <= (float)gtk_widget_get_height(self->list);
}

static void on_setup(G_GNUC_UNUSED TypeinVariablesPane *self, GtkListItem *item) {
    gtk_list_item_set_child(item, g_object_new(TYPEIN_TYPE_VARIABLE_ROW, NULL));
}

static void on_bind(TypeinVariablesPane *self, GtkListItem *item) {
    g_ptr_array_add(self->items, item);
    show_item(self, item);
}

static void on_unbind(TypeinVariablesPane *self, GtkListItem *item) {
    g_ptr_array_remove_fast(self->items, item);
}

static void on_activated(TypeinVariablesPane *self, guint position) {
    for (guint i = 0; i < self->items->len; i++) {
        if (gtk_list_item_get_position(self->items->pdata[i]) == position)
            typein_variable_row_edit(TYPEIN_VARIABLE_ROW(gtk_list_item_get_child(self->items->pdata[i])));
    }
}

static void scalar_clear(gpointer scalar) {
    g_free(((Scalar *)scalar)->value);
    g_free(((Scalar *)scalar)->users_name);
}

// Says whether it has changed since the last showing.
static bool read_scalar(Scalar *scalar, const Machine *machine, const NamedVariable *variable,
                        bool has_moved) {
    scalar->place = (ValuePlace){variable->slot, NO_CELL};
    Value value = value_initial(variable->type);
    machine_get(machine, scalar->place, &value);
    g_autofree char *before = scalar->value;
    scalar->value = machine_describe_value(machine, value);
    bool is_changed = before && strcmp(before, scalar->value) != 0;
    if (is_changed || has_moved)
        scalar->is_changed = is_changed && machine_steps(machine) > 0;
    return is_changed;
}

static GArray *list_scalars(const Machine *machine) {
    GArray *variables = machine_variables(machine);
    for (guint i = variables->len; i-- > 0;) {
        if (g_array_index(variables, NamedVariable, i).is_array)
            g_array_remove_index(variables, i);
    }
    return variables;
}

static guint count_same_names(TypeinVariablesPane *self, const GArray *variables) {
    guint same = 0;
    while (same < MIN(variables->len, self->scalars->len) &&
           strcmp(g_array_index(variables, NamedVariable, same).name,
                  gtk_string_list_get_string(self->names, same)) == 0)
        same++;
    return same;
}

static void replace_names(TypeinVariablesPane *self, const GArray *variables, guint from) {
    guint stale = g_list_model_get_n_items(G_LIST_MODEL(self->names)) - from;
    g_autofree const char **names = g_new0(const char *, variables->len - from + 1);
    for (guint i = from; i < variables->len; i++)
        names[i - from] = g_array_index(variables, NamedVariable, i).name;
    if (stale > 0 || names[0])
        gtk_string_list_splice(self->names, from, stale, names);
}

// A value that differs from the last showing is marked until the run is at another step.
static void show_scalars(TypeinVariablesPane *self) {
    const Machine *machine = typein_run_get_machine(self->run);
    g_autoptr(GArray) variables = list_scalars(machine);
    guint same = count_same_names(self, variables), changes = 0, last_change = 0;
    g_array_set_size(g_array_set_size(self->scalars, same), variables->len);
    for (guint i = 0; i < variables->len; i++) {
        Scalar *scalar = &g_array_index(self->scalars, Scalar, i);
        const NamedVariable *variable = &g_array_index(variables, NamedVariable, i);
        g_free(scalar->users_name);
        scalar->users_name = g_strdup(typein_run_get_name(self->run, variable));
        if (read_scalar(scalar, machine, variable, machine_steps(machine) != self->step)) {
            changes++;
            last_change = i;
        }
    }
    self->step = machine_steps(machine);
    replace_names(self, variables, same);
    gtk_widget_set_visible(self->placeholder, variables->len == 0);
    RunState state = typein_run_get_state(self->run);
    for (guint i = 0; i < self->items->len; i++) {
        if (state != RUN_MOVING || is_in_view(self, self->items->pdata[i]))
            show_item(self, self->items->pdata[i]);
    }
    if (changes == 1 && state == RUN_STOPPED)
        gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", last_change);
}

// The stack and the watches

// A showing calls rows_add() for each row, then rows_finish().
typedef struct {
    GtkWidget *box;
    GtkWidget *last_added; // in this showing
} RowList;

typedef struct {
    const char *title, *detail;
    const char *link;   // the button's label, or NULL for a button that removes the row
    const char *action; // which the button activates with `target`
    guint32 target;
} InfoRow;

static GtkWidget *next_row(RowList *list) {
    return list->last_added ? gtk_widget_get_next_sibling(list->last_added)
                            : gtk_widget_get_first_child(list->box);
}

static GtkWidget *append_row(RowList *list) {
    GtkBox *row =
        g_object_new(GTK_TYPE_BOX, "spacing", 8, "css-classes", (const char *[]){"info", NULL}, NULL);
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                                     (const char *[]){"monospace", "name", NULL}, NULL));
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, "wrap", TRUE,
                                     "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
    gtk_box_append(row, g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL));
    gtk_box_append(GTK_BOX(list->box), GTK_WIDGET(row));
    return GTK_WIDGET(row);
}

static void rows_add(RowList *list, InfoRow info) {
    GtkWidget *row = next_row(list) ?: append_row(list);
    GtkWidget *title = gtk_widget_get_first_child(row), *button = gtk_widget_get_last_child(row);
    list->last_added = row;
    gtk_label_set_text(GTK_LABEL(title), info.title);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(title)), info.detail);
    if (info.link)
        gtk_button_set_label(GTK_BUTTON(button), info.link);
    else
        gtk_button_set_icon_name(GTK_BUTTON(button), "window-close-symbolic");
    gtk_widget_set_tooltip_text(button, info.link ? "Show in the Listing" : "Remove");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", info.target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), info.action);
}

static void rows_finish(RowList *list) {
    for (GtkWidget *spare; (spare = next_row(list));)
        gtk_box_remove(GTK_BOX(list->box), spare);
    gtk_widget_set_visible(list->box, list->last_added != NULL);
    list->last_added = NULL;
}

static void add_stack_row(RowList *rows, const StackFact *fact) {
    g_autofree char *line = g_strdup_printf("%u", fact->line);
    rows_add(rows, (InfoRow){fact->title, fact->detail, line, "win.show-offset", fact->offset});
}

static void show_stack(TypeinVariablesPane *self) {
    RowList rows = {self->stack_box};
    const Machine *machine = typein_run_get_machine(self->run);
    g_autoptr(GArray) facts = stack_facts_of(machine, FRAME_LIMIT);
    for (guint i = 0; i < facts->len; i++)
        add_stack_row(&rows, &g_array_index(facts, StackFact, i));
    gtk_widget_set_visible(self->no_frames, facts->len == 0);
    g_auto(StackFact) data = {0};
    if (data_fact_of(machine, &data))
        add_stack_row(&rows, &data);
    rows_finish(&rows);
}

// A variable or a cell has the user's name for it added.
static char *title_watch(TypeinVariablesPane *self, const char *typed) {
    Debugger *debugger = typein_run_get_debugger(self->run);
    g_autofree char *resolved = typein_run_resolve(self->run, typed);
    WatchTarget watched;
    const char *name = NULL;
    if (g_str_equal(resolved, typed) && debugger_parse_watch_target(debugger, typed, &watched, NULL))
        name = typein_run_get_name(self->run, &(NamedVariable){watched.variable.stem, watched.variable.type,
                                                               watched.variable.rank > 0});
    return g_strconcat(typed, name ? " " : NULL, name, NULL);
}

static void show_watches(TypeinVariablesPane *self) {
    RowList rows = {self->watch_box};
    Debugger *debugger = typein_run_get_debugger(self->run);
    for (guint i = 0; i < self->watches->len; i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *title = title_watch(self, self->watches->pdata[i]),
                        *resolved = typein_run_resolve(self->run, self->watches->pdata[i]);
        g_autofree char *value = debugger_evaluate(debugger, resolved, &error);
        rows_add(&rows, (InfoRow){title, value ?: error->message, NULL, "variables.unwatch", i});
    }
    for (guint i = 0; i < debugger_breakpoint_count(debugger); i++) {
        const Breakpoint *breakpoint = debugger_breakpoint(debugger, i);
        if (breakpoint->kind != BREAK_ON_CHANGE)
            continue;
        g_autofree char *name = watch_target_describe(&breakpoint->watched, debugger_machine(debugger));
        g_autofree char *title = title_watch(self, name);
        rows_add(&rows, (InfoRow){title, "stops on a change", NULL, "variables.unbreak", breakpoint->id});
    }
    gtk_widget_set_visible(self->watch_list, rows.last_added != NULL);
    rows_finish(&rows);
}

static void refresh(TypeinVariablesPane *self) {
    if (!self->run || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    show_scalars(self);
    show_stack(self);
    show_watches(self);
}

static void on_watch_entered(TypeinVariablesPane *self, GtkEditable *entry) {
    if (*gtk_editable_get_text(entry))
        typein_variables_pane_add_watch(self, gtk_editable_get_text(entry));
    gtk_editable_set_text(entry, "");
}

static void unwatch(GtkWidget *widget, G_GNUC_UNUSED const char *name, GVariant *index) {
    g_ptr_array_remove_index(TYPEIN_VARIABLES_PANE(widget)->watches, g_variant_get_uint32(index));
    refresh(TYPEIN_VARIABLES_PANE(widget));
}

static void unbreak(GtkWidget *widget, G_GNUC_UNUSED const char *name, GVariant *id) {
    typein_run_delete_breakpoint(TYPEIN_VARIABLES_PANE(widget)->run, g_variant_get_uint32(id));
}

static void dispose(GObject *object) {
    g_clear_object(&TYPEIN_VARIABLES_PANE(object)->run);
    G_OBJECT_CLASS(typein_variables_pane_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    TypeinVariablesPane *self = TYPEIN_VARIABLES_PANE(object);
    g_array_unref(self->scalars);
    g_ptr_array_unref(self->items);
    g_ptr_array_unref(self->watches);
    G_OBJECT_CLASS(typein_variables_pane_parent_class)->finalize(object);
}

static void typein_variables_pane_class_init(TypeinVariablesPaneClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    BIND_TEMPLATE(class, TypeinVariablesPane, "inspect/variables_pane.ui", CHILD(list), CHILD(placeholder),
                  CHILD(names), CHILD(stack_box), CHILD(watch_box), CHILD(watch_list), CHILD(split),
                  CHILD(no_frames), HANDLER(on_watch_entered), HANDLER(on_setup), HANDLER(on_bind),
                  HANDLER(on_unbind), HANDLER(on_activated));
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "variables.unwatch", "u", unwatch);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "variables.unbreak", "u", unbreak);
}

static void typein_variables_pane_init(TypeinVariablesPane *self) {
    self->scalars = g_array_new(FALSE, TRUE, sizeof(Scalar));
    g_array_set_clear_func(self->scalars, scalar_clear);
    self->items = g_ptr_array_new();
    self->watches = g_ptr_array_new_with_free_func(g_free);
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
}

void typein_variables_pane_set_run(TypeinVariablesPane *self, TypeinRun *run) {
    self->run = g_object_ref(run);
    g_signal_connect_object(run, "settled", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
}

void typein_variables_pane_add_watch(TypeinVariablesPane *self, const char *expression) {
    if (!g_ptr_array_find_with_equal_func(self->watches, expression, g_str_equal, NULL))
        g_ptr_array_add(self->watches, g_strdup(expression));
    refresh(self);
}

void typein_variables_pane_clear_watches(TypeinVariablesPane *self) {
    g_ptr_array_set_size(self->watches, 0);
    refresh(self);
}

const GPtrArray *typein_variables_pane_get_watches(TypeinVariablesPane *self) {
    return self->watches;
}

GtkPaned *typein_variables_pane_get_split(TypeinVariablesPane *self) {
    return self->split;
}
