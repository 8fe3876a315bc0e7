// The structured view beside the listing, and saving it. The view exists only while it is shown.
#include "analyzer/structure/rows.h"
#include "app/gui/window/private.h"

static GtkPaned *split_of(TypeinWindow *self) {
    return GTK_PANED(gtk_widget_get_ancestor(GTK_WIDGET(self->listing), GTK_TYPE_PANED));
}

// Two listings need more room than one, and the structured one is the wider.
static void make_room(TypeinWindow *self) {
    self->narrow_listing_width = gtk_paned_get_position(self->listing_split);
    int width = MAX(self->narrow_listing_width, gtk_widget_get_width(GTK_WIDGET(self)) * 3 / 5);
    gtk_paned_set_position(self->listing_split, width);
    gtk_paned_set_position(split_of(self), width * 2 / 5);
}

static void set_structured(GSimpleAction *action, GVariant *is_wanted, gpointer window) {
    TypeinWindow *self = window;
    g_simple_action_set_state(action, is_wanted);
    if (!g_variant_get_boolean(is_wanted)) {
        gtk_widget_grab_focus(GTK_WIDGET(self->listing));
        gtk_paned_set_end_child(split_of(self), NULL);
        gtk_paned_set_position(self->listing_split, self->narrow_listing_width);
        return;
    }
    TypeinListingView *view = typein_listing_view_new_structured(self->listing);
    gtk_text_view_set_extra_menu(GTK_TEXT_VIEW(view),
                                 G_MENU_MODEL(gtk_builder_get_object(self->menus, "structure")));
    gtk_paned_set_end_child(split_of(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, NULL));
    window_show_own_listing(self);
    make_room(self);
}

static void save_structure_to(TypeinWindow *self, const char *path) {
    if (!self->document)
        return;
    g_autoptr(StructuredView) view =
        structured_view_new(program_of(self), typein_document_get_annotations(self->document)->notes);
    g_autofree char *lower = g_ascii_strdown(path, -1);
    bool is_html = g_str_has_suffix(lower, ".html") || g_str_has_suffix(lower, ".htm");
    g_autoptr(GBytes) contents = g_string_free_to_bytes(
        is_html ? structured_view_html(view, file_of(self)->name) : structured_view_text(view));
    window_export(self, path, contents, NULL);
}

// The parameter is the suffix to suggest.
WINDOW_ACTION(save_structure) {
    g_autofree char *name = window_suggest_name(self, g_variant_get_string(parameter, NULL));
    window_ask_path(self, "Save the Structured View", name, save_structure_to);
}

const GActionEntry window_structure_actions[] = {
    {"structured", NULL, NULL, "false", set_structured},
    {"save-structure", save_structure, "s"},
    {NULL},
};
