// What acts on the listing and its cursor, and on the window's layout.
#include "app/gui/window/private.h"

static TypeinDocument *front_document(TypeinWindow *self) {
    return typein_listing_view_get_document(window_front_listing(self));
}

static const Program *front_program(TypeinWindow *self) {
    return typein_document_get_program(front_document(self));
}

static guint32 cursor_of(TypeinWindow *self) {
    return typein_listing_view_get_cursor(window_front_listing(self));
}

StatementId window_cursor_statement(TypeinWindow *self) {
    return locate_statement(front_program(self), cursor_of(self));
}

static void focus_listing(TypeinWindow *self) {
    gtk_widget_grab_focus(GTK_WIDGET(window_front_listing(self)));
}

// Finding the way

WINDOW_ACTION(find) {
    typein_search_bar_open(self->search);
}

WINDOW_ACTION(find_next) {
    typein_search_bar_move(self->search, true);
}

WINDOW_ACTION(find_previous) {
    typein_search_bar_move(self->search, false);
}

static void go_to_line_numbered(TypeinWindow *self, const char *text) {
    const Program *program = front_program(self);
    guint64 number = 0;
    const GArray *rows = program->listing->row_starts;
    bool is_row = g_ascii_strncasecmp(text, "row", strlen("row")) == 0;
    g_autofree char *digits = g_strstrip(g_strdup(is_row ? text + strlen("row") : text));
    if (!g_ascii_string_to_unsigned(digits, 10, 0, G_MAXUINT32, &number, NULL))
        window_toast(self, "That is not a line number");
    else if (is_row && rows->len > 0)
        typein_listing_view_go_to(window_front_listing(self),
                                  g_array_index(rows, guint32, CLAMP(number, 1, rows->len) - 1));
    else if (program->line_count > 0)
        typein_listing_view_go_to(
            window_front_listing(self),
            program->lines[MIN(program_line_from(program, number), program->line_count - 1)].span.start);
    focus_listing(self);
}

WINDOW_ACTION(go_to_line) {
    window_ask_text(self, "Go to Line", "A line number, or a row of the file, such as “row 12”.", "",
                    go_to_line_numbered);
}

WINDOW_ACTION(follow_jump) {
    if (!typein_listing_view_follow_jump(window_front_listing(self), cursor_of(self)))
        window_toast(self, "The cursor is not on a jump to a line that exists");
}

WINDOW_ACTION(go_back) {
    typein_listing_view_go_back(window_front_listing(self));
}

WINDOW_ACTION(show_offset) {
    TypeinListingView *view = window_show_running_program(self);
    if (view)
        typein_listing_view_go_to(view, g_variant_get_uint32(parameter));
}

WINDOW_ACTION(show_uses) {
    window_show_own_listing(self);
    typein_findings_pane_focus(self->findings, "uses");
}

WINDOW_ACTION(next_finding) {
    typein_findings_pane_move(self->findings, true);
}

WINDOW_ACTION(previous_finding) {
    typein_findings_pane_move(self->findings, false);
}

WINDOW_ACTION(focus_pane) {
    const char *pane = g_variant_get_string(parameter, NULL);
    if (g_strv_contains((const char *[]){"variables", "arrays", "immediate", NULL}, pane))
        gtk_widget_set_visible(self->inspection, TRUE);
    if (strcmp(pane, "arrays") == 0)
        g_action_group_change_action_state(G_ACTION_GROUP(self), "viewers", g_variant_new_boolean(FALSE));
    if (g_strv_contains((const char *[]){"findings", "breakpoints", "log", NULL}, pane))
        typein_findings_pane_focus(self->findings, pane);
    else if (strcmp(pane, "screen") == 0)
        typein_screen_pane_focus(self->screen);
    else if (strcmp(pane, "variables") == 0)
        gtk_widget_child_focus(GTK_WIDGET(self->variables), GTK_DIR_TAB_FORWARD);
    else if (strcmp(pane, "arrays") == 0)
        typein_arrays_pane_focus(self->arrays);
    else if (strcmp(pane, "immediate") == 0)
        typein_immediate_pane_focus(self->immediate);
    else
        focus_listing(self);
}

WINDOW_ACTION(zoom_in) {
    typein_screen_pane_zoom_by(self->screen, 2);
}

WINDOW_ACTION(zoom_out) {
    typein_screen_pane_zoom_by(self->screen, 0.5);
}

// The dialect

WINDOW_ACTION(choose_dialect) {
    typein_document_set_dialect(self->document, dialect_named(g_variant_get_string(parameter, NULL)));
    window_show_dialect(self);
}

WINDOW_ACTION(detect_dialect) {
    typein_document_set_dialect(self->document, NULL);
    window_show_dialect(self);
}

WINDOW_ACTION(choose_target) {
    typein_document_set_portable_to(self->document,
                                    portability_target_named(g_variant_get_string(parameter, NULL)));
    window_show_dialect(self);
}

static GMenuModel *dialect_menu_new(const char *reason) {
    g_autoptr(GMenu) dialects = g_menu_new();
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        g_autofree char *action = g_strconcat("win.dialect::", dialect_at(i)->name, NULL);
        g_menu_append(dialects, dialect_at(i)->title, action);
    }
    g_autoptr(GMenu) detection = g_menu_new();
    g_menu_append(detection, "_Detect Again", "win.detect-dialect");
    GMenu *menu = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(dialects));
    g_menu_append_section(menu, reason, G_MENU_MODEL(detection));
    return G_MENU_MODEL(menu);
}

void window_show_dialect(TypeinWindow *self) {
    const Dialect *dialect = typein_document_get_dialect(self->document);
    const char *reason = typein_document_get_dialect_reason(self->document);
    bool is_set = dialect == file_of(self)->settings.load.dialect;
    g_autofree char *why = reason ? g_strconcat("Detected: ", reason, NULL)
                                  : g_strdup(is_set                          ? "Set by " SETTINGS_FILE_NAME
                                             : dialect == self->kept_dialect ? "Kept from last time"
                                                                             : "Chosen by you");
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "dialect")),
                              g_variant_new_string(dialect->name));
    gtk_menu_button_set_label(self->dialect, dialect->title);
    window_show_palette(self);
    window_show_proofreader(self);
    const Dialect *target = typein_document_get_portable_to(self->document);
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "portable-to")),
                              g_variant_new_string(target ? target->name : ""));
    if (g_strcmp0(why, g_object_get_data(G_OBJECT(self->dialect), "why")) == 0)
        return;
    g_autoptr(GMenuModel) menu = dialect_menu_new(why);
    gtk_menu_button_set_menu_model(self->dialect, menu);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->dialect), why);
    g_object_set_data_full(G_OBJECT(self->dialect), "why", g_steal_pointer(&why), g_free);
}

const GActionEntry window_listing_actions[] = {

    {"find", find},
    {"find-next", find_next},
    {"find-previous", find_previous},
    {"go-to-line", go_to_line},
    {"follow-jump", follow_jump},
    {"go-back", go_back},
    {"show-offset", show_offset, "u"},
    {"show-uses", show_uses},
    {"next-finding", next_finding},
    {"previous-finding", previous_finding},
    {"focus", focus_pane, "s"},
    {"zoom-in", zoom_in},
    {"zoom-out", zoom_out},
    {"dialect", choose_dialect, "s", "''"},
    {"detect-dialect", detect_dialect},
    {"portable-to", choose_target, "s", "''"},
    {NULL},
};
