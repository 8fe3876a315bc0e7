#include "app/gui/inspect/fact_list.h"

struct _TypeinFactList {
    GtkBox parent;
    GtkWidget *last_added; // in this showing
};

G_DEFINE_FINAL_TYPE(TypeinFactList, typein_fact_list, GTK_TYPE_BOX)

static void typein_fact_list_class_init(G_GNUC_UNUSED TypeinFactListClass *class) {
}

static void typein_fact_list_init(TypeinFactList *self) {
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}

static GtkWidget *next_row(TypeinFactList *self) {
    return self->last_added ? gtk_widget_get_next_sibling(self->last_added)
                            : gtk_widget_get_first_child(GTK_WIDGET(self));
}

static GtkWidget *append_row(TypeinFactList *self) {
    GtkBox *row =
        g_object_new(GTK_TYPE_BOX, "spacing", 8, "css-classes", (const char *[]){"fact", NULL}, NULL);
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                                     (const char *[]){"monospace", "name", NULL}, NULL));
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, "wrap", TRUE,
                                     "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
    gtk_box_append(row, g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(row));
    return GTK_WIDGET(row);
}

void typein_fact_list_add(TypeinFactList *self, Fact fact) {
    GtkWidget *row = next_row(self) ?: append_row(self);
    GtkWidget *title = gtk_widget_get_first_child(row), *button = gtk_widget_get_last_child(row);
    self->last_added = row;
    gtk_label_set_text(GTK_LABEL(title), fact.title);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(title)), fact.detail);
    if (fact.link)
        gtk_button_set_label(GTK_BUTTON(button), fact.link);
    else
        gtk_button_set_icon_name(GTK_BUTTON(button), "window-close-symbolic");
    gtk_widget_set_tooltip_text(button, fact.link ? "Show in the Listing" : "Remove");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", fact.target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), fact.action);
}

void typein_fact_list_finish(TypeinFactList *self) {
    for (GtkWidget *spare; (spare = next_row(self));)
        gtk_box_remove(GTK_BOX(self), spare);
    gtk_widget_set_visible(GTK_WIDGET(self), self->last_added != NULL);
    self->last_added = NULL;
}
