// The *Typing In* menu.
#include "app/gui/window/private.h"

#define PREFERENCES "preferences"

static void on_line_entered(TypeinWindow *self, const char *summary) {
    const guint undo_seconds = 5;
    window_toast_with_button(self, summary, "_Undo", "win.undo-fix", undo_seconds);
}

static void on_aids_switched(GObject *aids) {
    gboolean is_enabled = FALSE;
    g_object_get(aids, "enabled", &is_enabled, NULL);
    state_file_set(PREFERENCES, PREFERENCES, "typing-aids", is_enabled ? "true" : "false", NULL);
}

void window_set_up_typing(TypeinWindow *self) {
    TypeinTypingAids *aids = typein_listing_view_get_typing_aids(self->listing);
    g_autoptr(StateFile) file = state_file_open(PREFERENCES);
    g_autofree char *kept = g_key_file_get_string(state_file_values(file), PREFERENCES, "typing-aids", NULL);
    g_object_set(aids, "enabled", g_strcmp0(kept, "false") != 0, NULL);
    g_signal_connect(aids, "notify::enabled", G_CALLBACK(on_aids_switched), NULL);
    g_signal_connect_object(aids, "line-entered", G_CALLBACK(on_line_entered), self, G_CONNECT_SWAPPED);
    g_autoptr(GPropertyAction) action = g_property_action_new("typing-aids", aids, "enabled");
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}
