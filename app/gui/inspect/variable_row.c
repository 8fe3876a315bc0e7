#include "app/gui/inspect/variable_row.h"

#include "app/gui/inspect/sparkline.h"
#include "app/gui/template.h"

struct _TypeinVariableRow {
    GtkListBoxRow parent;
    GtkLabel *name, *value;
    GtkEditable *entry;
    TypeinSparkline *plot;
    GtkActionable *who;
    GtkMenuButton *menu;
    guint64 step;
};

G_DEFINE_FINAL_TYPE(TypeinVariableRow, typein_variable_row, GTK_TYPE_LIST_BOX_ROW)

static void set_editing(TypeinVariableRow *self, bool is_editing) {
    gtk_widget_set_visible(GTK_WIDGET(self->value), !is_editing);
    gtk_widget_set_visible(GTK_WIDGET(self->entry), is_editing);
}

static void on_focus_left(TypeinVariableRow *self) {
    set_editing(self, false);
}

static void end_edit(GtkWidget *widget, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GVariant *parameter) {
    gtk_widget_grab_focus(widget);
    set_editing(TYPEIN_VARIABLE_ROW(widget), false);
}

static void on_entered(TypeinVariableRow *self) {
    g_autofree char *expression = g_strdup(gtk_editable_get_text(self->entry));
    end_edit(GTK_WIDGET(self), NULL, NULL);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.assign", "(ss)", gtk_label_get_text(self->name),
                               expression);
}

static void typein_variable_row_class_init(TypeinVariableRowClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    g_type_ensure(TYPEIN_TYPE_SPARKLINE);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE("inspect/variable_row.ui"));
    gtk_widget_class_bind_template_child(widget_class, TypeinVariableRow, name);
    gtk_widget_class_bind_template_child(widget_class, TypeinVariableRow, value);
    gtk_widget_class_bind_template_child(widget_class, TypeinVariableRow, entry);
    gtk_widget_class_bind_template_child(widget_class, TypeinVariableRow, plot);
    gtk_widget_class_bind_template_child(widget_class, TypeinVariableRow, who);
    gtk_widget_class_bind_template_child(widget_class, TypeinVariableRow, menu);
    gtk_widget_class_bind_template_callback(widget_class, on_entered);
    gtk_widget_class_bind_template_callback(widget_class, on_focus_left);
    gtk_widget_class_install_action(widget_class, "row.end-edit", NULL, end_edit);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "row.end-edit", NULL);
}

static void typein_variable_row_init(TypeinVariableRow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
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

// A popover is costly, and a listing may have hundreds of variables.
static void make_menu(GtkMenuButton *button, gpointer data) {
    if (gtk_menu_button_get_menu_model(button))
        return;
    g_autoptr(GMenuModel) menu = variable_menu_new(typein_variable_row_get_name(data));
    gtk_menu_button_set_menu_model(button, menu);
}

TypeinVariableRow *typein_variable_row_new(const char *name) {
    TypeinVariableRow *self = g_object_new(TYPEIN_TYPE_VARIABLE_ROW, NULL);
    gtk_label_set_text(self->name, name);
    gtk_actionable_set_action_target(self->who, "s", name);
    gtk_actionable_set_action_name(self->who, "win.who-wrote");
    gtk_menu_button_set_create_popup_func(self->menu, make_menu, self, NULL);
    return self;
}

const char *typein_variable_row_get_name(TypeinVariableRow *self) {
    return gtk_label_get_text(self->name);
}

void typein_variable_row_show(TypeinVariableRow *self, const char *value, GArray *samples, guint64 step) {
    const char *before = gtk_label_get_text(self->value);
    bool is_changed = *before && strcmp(before, value) != 0;
    if (is_changed || step != self->step)
        widget_set_class(self, "changed", is_changed && step > 0);
    self->step = step;
    gtk_label_set_text(self->value, value);
    typein_sparkline_set_samples(self->plot, samples);
}

void typein_variable_row_edit(TypeinVariableRow *self) {
    gtk_editable_set_text(self->entry, gtk_label_get_text(self->value));
    set_editing(self, true);
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}
