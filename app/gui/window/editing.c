// What surrounds the editor: its context menu, its zoom, the cursor's row, and why typing may be refused.
#include "app/gui/screen/screen_view.h"
#include "app/gui/window/private.h"
#include "grammars/families/families.h"

// The context menu takes the place of GTK's, which is too tall for a small screen with our items added. It
// opens beside the point, where it can slide up to fit.
static void show_menu_at(TypeinWindow *self, double x, double y) {
    TypeinListingView *view = window_front_listing(self);
    GtkWidget *menu = GTK_WIDGET(self->listing_menu);
    graphene_point_t at = GRAPHENE_POINT_INIT(x, y);
    if (!gtk_widget_compute_point(GTK_WIDGET(view), gtk_widget_get_parent(menu), &at, &at))
        return;
    gtk_popover_menu_set_menu_model(self->listing_menu,
                                    G_MENU_MODEL(gtk_builder_get_object(
                                        self->menus, view == self->listing ? "listing" : "loaded-listing")));
    gtk_popover_set_pointing_to(GTK_POPOVER(menu), &(GdkRectangle){(int)at.x, (int)at.y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(menu));
}

// The menu acts on the cursor.
static void on_secondary_click(GtkGesture *click, G_GNUC_UNUSED int count, double x, double y,
                               TypeinWindow *self) {
    GtkTextView *view = GTK_TEXT_VIEW(window_front_listing(self));
    GtkTextIter at;
    iter_at_point(view, x, y, &at);
    if (!gtk_text_buffer_get_has_selection(gtk_text_view_get_buffer(view)))
        gtk_text_buffer_place_cursor(gtk_text_view_get_buffer(view), &at);
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(view));
    show_menu_at(self, x, y);
}

static void show_menu_at_cursor(TypeinWindow *self, GtkTextView *view) {
    GdkRectangle box;
    gtk_text_view_get_cursor_locations(view, NULL, &box, NULL);
    gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, box.x, box.y + box.height, &box.x,
                                          &box.y);
    show_menu_at(self, box.x, CLAMP(box.y, 0, gtk_widget_get_height(GTK_WIDGET(view))));
}

// The parameter is one of GtkTextView's own actions.
WINDOW_ACTION(edit_text) {
    gtk_widget_activate_action(GTK_WIDGET(window_front_listing(self)), g_variant_get_string(parameter, NULL),
                               NULL);
}

WINDOW_ACTION(explain_read_only) {
    if (window_front_listing(self) == self->listing)
        window_toast_with_button(self, "The expanded view is read-only", "_Edit (Ctrl+E)",
                                 "win.stop-expanding", 8);
    else
        window_toast(self, "The run loaded this program. Open its file to edit it");
}

WINDOW_ACTION(stop_expanding) {
    g_object_set(self->listing, "expanded", FALSE, NULL);
    gtk_widget_grab_focus(GTK_WIDGET(self->listing));
}

static bool is_editing_key(guint keyval, GdkModifierType state) {
    if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return state & GDK_CONTROL_MASK &&
               (keyval == GDK_KEY_v || keyval == GDK_KEY_x || keyval == GDK_KEY_z);
    return g_unichar_isprint(gdk_keyval_to_unicode(keyval)) || keyval == GDK_KEY_BackSpace ||
           keyval == GDK_KEY_Delete || keyval == GDK_KEY_Return;
}

static gboolean on_key_pressed(TypeinWindow *self, guint keyval, G_GNUC_UNUSED guint keycode,
                               GdkModifierType state) {
    GtkTextView *view = GTK_TEXT_VIEW(window_front_listing(self));
    if (keyval == GDK_KEY_Menu || (keyval == GDK_KEY_F10 && state & GDK_SHIFT_MASK))
        show_menu_at_cursor(self, view);
    else if (!gtk_text_view_get_editable(view) && is_editing_key(keyval, state))
        gtk_widget_activate_action(GTK_WIDGET(self), "win.explain-read-only", NULL);
    else
        return FALSE;
    return TRUE;
}

static void zoom_text(TypeinWindow *self, int step) {
    gtk_widget_activate_action(GTK_WIDGET(self), "app.zoom-text", "i", step);
}

// The screen if that has the focus, and otherwise the text.
WINDOW_ACTION(zoom) {
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(self));
    if (focus && TYPEIN_IS_SCREEN_VIEW(focus))
        typein_screen_pane_zoom_by(self->screen, g_variant_get_int32(parameter) > 0 ? 2 : 0.5);
    else
        zoom_text(self, g_variant_get_int32(parameter));
}

static gboolean on_scrolled(GtkEventController *wheel, G_GNUC_UNUSED double across, double down,
                            TypeinWindow *self) {
    if (!(gtk_event_controller_get_current_event_state(wheel) & GDK_CONTROL_MASK))
        return FALSE;
    if (down != 0)
        zoom_text(self, down < 0 ? 1 : -1);
    return TRUE;
}

// Messages name a row of the file where there is no line number to go by.
static void show_cursor_row(TypeinWindow *self, TypeinListingView *view) {
    TypeinDocument *document = typein_listing_view_get_document(view);
    GtkTextIter at =
        iter_at_offset(typein_document_get_buffer(document), typein_listing_view_get_cursor(view));
    g_autofree char *text = g_strdup_printf("Row %d", gtk_text_iter_get_line(&at) + 1);
    gtk_label_set_text(self->cursor_row, text);
}

static void capture(gpointer widget, gpointer controller) {
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(widget, controller);
}

static void listen_to(TypeinWindow *self, TypeinListingView *view) {
    GtkGesture *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
    g_signal_connect(click, "pressed", G_CALLBACK(on_secondary_click), self);
    capture(view, click);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    capture(view, keys);
    g_signal_connect_object(view, "cursor-moved", G_CALLBACK(show_cursor_row), self, G_CONNECT_SWAPPED);
}

void window_set_up_editing(TypeinWindow *self) {
    listen_to(self, self->listing);
    listen_to(self, self->loaded_listing);
    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL |
                                                                GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
    g_signal_connect(wheel, "scroll", G_CALLBACK(on_scrolled), self);
    capture(self->listings, wheel);
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        g_autofree char *action = g_strconcat("win.portable-to::", dialect_at(i)->name, NULL);
        g_menu_append(G_MENU(gtk_builder_get_object(self->menus, "targets")), dialect_at(i)->title, action);
    }
    g_menu_append(G_MENU(gtk_builder_get_object(self->menus, "targets")), modern_language.title,
                  "win.portable-to::modern");
}

WINDOW_ACTION(replace) {
    window_show_own_listing(self);
    g_object_set(self->listing, "expanded", FALSE, NULL);
    typein_search_bar_open_replace(self->search);
}

WINDOW_ACTION(reset_layout) {
    window_reset_layout(self);
}

const GActionEntry window_editing_actions[] = {
    {"edit-text", edit_text, "s"},
    {"explain-read-only", explain_read_only},
    {"stop-expanding", stop_expanding},
    {"zoom", zoom, "i"},
    {"replace", replace},
    {"reset-layout", reset_layout},
    {NULL},
};
