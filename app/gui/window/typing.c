// The *Typing In* menu.
#include "app/gui/window/private.h"
#include "grammars/families/families.h"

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

// A proofreader is for one family of machines, so choosing it may choose the dialect too.
WINDOW_ACTION(choose_proofreader) {
    const char *name = g_variant_get_string(parameter, NULL);
    const Dialect *dialect = typein_document_get_dialect(self->document);
    const Dialect *owner = proofreader_named(dialect, name) ? dialect : dialect_with_proofreader(name);
    if (owner && owner != dialect)
        window_toast_printf(self, "The listing is now read as %s", owner->title);
    if (owner && (owner != dialect || !file_of(self)->path)) // or a new listing would be detected again
        typein_document_set_dialect(self->document, owner);
    typein_document_set_proofreader(self->document, owner ? proofreader_named(owner, name) : NULL);
    window_show_dialect(self);
    window_remember_soon(self);
}

const GActionEntry window_typing_actions[] = {{"proofreader", choose_proofreader, "s", "''"}, {NULL}};

void window_show_proofreader(TypeinWindow *self) {
    const Proofreader *chosen = typein_document_get_proofreader(self->document);
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "proofreader")),
                              g_variant_new_string(chosen ? chosen->name : ""));
}

static void list_proofreaders(GMenu *menu) {
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        const Proofreader *each = dialect_proofreaders(dialect_at(i));
        if (!each || dialect_with_proofreader(each->name) != dialect_at(i))
            continue;
        g_autoptr(GMenu) section = g_menu_new();
        for (; each->name; each++) {
            g_autofree char *action = g_strconcat("win.proofreader::", each->name, NULL);
            g_menu_append(section, each->title, action);
        }
        g_autofree char *heading = g_strconcat("For ", dialect_at(i)->machine, NULL);
        g_menu_append_section(menu, heading, G_MENU_MODEL(section));
    }
}

void window_set_up_typing(TypeinWindow *self) {
    list_proofreaders(G_MENU(gtk_builder_get_object(self->menus, "typing")));
    TypeinTypingAids *aids = typein_listing_view_get_typing_aids(self->listing);
    g_autoptr(StateFile) file = state_file_open(PREFERENCES);
    g_autofree char *kept = g_key_file_get_string(state_file_values(file), PREFERENCES, "typing-aids", NULL);
    g_object_set(aids, "enabled", g_strcmp0(kept, "false") != 0, NULL);
    g_signal_connect(aids, "notify::enabled", G_CALLBACK(on_aids_switched), NULL);
    g_signal_connect_object(aids, "line-entered", G_CALLBACK(on_line_entered), self, G_CONNECT_SWAPPED);
    g_autoptr(GPropertyAction) action = g_property_action_new("typing-aids", aids, "enabled");
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}
