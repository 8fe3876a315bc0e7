// Breakpoints and log points: setting them, their list and their log.
//
// Those on statements belong to documents, where they follow the text. The debugger gets a fresh copy of them
// whenever they or the text change. Stops on a change belong to the debugger alone.
#include "interp/debug/breakpoints.h"

#include "app/common/log_text.h"
#include "app/gui/window/private.h"

typedef struct {
    TypeinDocument *document; // NULL for a stop on a change
    ListedBreakpoint listed;
    guint id; // in the debugger, or 0
} BreakpointEntry;

static GArray *list_entries(TypeinWindow *self) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(BreakpointEntry));
    for (guint i = 0; i <= self->loaded->len; i++) {
        TypeinDocument *document = i == 0 ? self->document : self->loaded->pdata[i - 1];
        g_autoptr(GArray) listed = typein_document_list_breakpoints(document);
        for (guint n = 0; n < listed->len; n++) {
            const GArray *ids = self->breakpoint_ids;
            BreakpointEntry entry = {document, g_array_index(listed, ListedBreakpoint, n),
                                     entries->len < ids->len ? g_array_index(ids, guint, entries->len) : 0};
            g_array_append_val(entries, entry);
        }
    }
    for (guint i = 0; i < debugger_breakpoint_count(debugger_of(self)); i++) {
        const Breakpoint *breakpoint = debugger_breakpoint(debugger_of(self), i);
        BreakpointEntry entry = {NULL, {.is_disabled = breakpoint->is_disabled}, breakpoint->id};
        if (breakpoint->kind != BREAK_AT_STATEMENT)
            g_array_append_val(entries, entry);
    }
    return entries;
}

// Into the debugger

// Returns its id, or 0.
static guint add_to(Debugger *debugger, Location location, ListedBreakpoint listed, GError **error) {
    g_auto(GStrv) log = listed.log ? parse_list(listed.log) : NULL;
    guint id = log ? debugger_log_at(debugger, location, (const char *const *)log, listed.condition, error)
                   : debugger_break_at(debugger, location, listed.condition, error);
    debugger_stop_on_hit(debugger, id, listed.stop_on_hit);
    debugger_enable_breakpoint(debugger, id, !listed.is_disabled);
    return id;
}

void window_copy_breakpoints(TypeinWindow *self) {
    Debugger *debugger = debugger_of(self);
    for (guint i = debugger_breakpoint_count(debugger); i-- > 0;) {
        if (debugger_breakpoint(debugger, i)->kind == BREAK_AT_STATEMENT)
            debugger_delete_breakpoint(debugger, debugger_breakpoint(debugger, i)->id);
    }
    g_autoptr(GArray) entries = list_entries(self);
    g_array_set_size(self->breakpoint_ids, 0);
    for (guint i = 0; i < entries->len && g_array_index(entries, BreakpointEntry, i).document; i++) {
        BreakpointEntry entry = g_array_index(entries, BreakpointEntry, i);
        Location location = window_location_in_run(self, entry.document, entry.listed.statement);
        guint id = location.program ? add_to(debugger, location, entry.listed, NULL) : 0;
        g_array_append_val(self->breakpoint_ids, id);
    }
    typein_log_view_reset(self->log);
    typein_run_recount(self->run);
    window_show_breakpoints(self);
}

void window_mirror_breakpoints(TypeinWindow *self, TypeinDocument *from, TypeinDocument *to) {
    if (self->is_mirroring)
        return;
    Program *source = typein_document_get_program(from), *target = typein_document_get_program(to);
    g_autoptr(ProgramMap) forwards = program_map_new(source, target),
                          backwards = program_map_new(target, source);
    g_autoptr(GArray) old = typein_document_list_breakpoints(to),
                      new = typein_document_list_breakpoints(from);
    self->is_mirroring = true;
    for (guint i = 0; i < old->len; i++) {
        StatementId id = g_array_index(old, ListedBreakpoint, i).statement;
        if (backwards->counterparts[id] != NO_STATEMENT)
            typein_document_remove_breakpoints(to, id, id + 1);
    }
    for (guint i = 0; i < new->len; i++) {
        ListedBreakpoint listed = g_array_index(new, ListedBreakpoint, i);
        listed.statement = forwards->counterparts[listed.statement];
        if (listed.statement != NO_STATEMENT)
            typein_document_set_breakpoint(to, listed);
    }
    self->is_mirroring = false;
}

// The list

static char *describe_statement(TypeinDocument *document, StatementId statement) {
    const Program *program = typein_document_get_program(document);
    g_autofree char *quote = program_quote(program, program->statements[statement].span);
    return g_strdup_printf("%s%s%u %s", program->origin ?: "", program->origin ? " " : "",
                           program_line_of(program, statement)->number, quote);
}

// Not between an edit and its analysis, or each keystroke would parse the listing.
void window_show_breakpoints(TypeinWindow *self) {
    if (!self->document || !self->fitted || !gtk_widget_get_mapped(GTK_WIDGET(self->breakpoints)))
        return;
    g_autoptr(GArray) entries = list_entries(self);
    for (guint i = 0; i < entries->len; i++) {
        BreakpointEntry entry = g_array_index(entries, BreakpointEntry, i);
        const Breakpoint *breakpoint = debugger_find_breakpoint(debugger_of(self), entry.id);
        bool is_in_code = !entry.document && breakpoint->kind == BREAK_AT_ADDRESS;
        g_autofree char *place =
            entry.document ? describe_statement(entry.document, entry.listed.statement)
            : is_in_code   ? g_strdup_printf("The instruction at $%04X", breakpoint->address)
                           : watch_target_describe(&breakpoint->watched, typein_run_get_machine(self->run));
        g_autofree char *detail =
            entry.document ? listed_breakpoint_describe(entry.listed)
                           : g_strdup(is_in_code ? "Its hits are not counted" : "Stops when it changes");
        typein_breakpoint_list_set_row(
            self->breakpoints, i,
            (BreakpointRow){place, detail, breakpoint ? debugger_hits(debugger_of(self), entry.id) : 0,
                            !entry.listed.is_disabled, entry.document != NULL});
    }
    typein_breakpoint_list_truncate(self->breakpoints, entries->len);
}

static bool find_entry(TypeinWindow *self, GVariant *index, BreakpointEntry *entry) {
    g_autoptr(GArray) entries = list_entries(self);
    if (g_variant_get_uint32(index) >= entries->len)
        return false;
    *entry = g_array_index(entries, BreakpointEntry, g_variant_get_uint32(index));
    return true;
}

WINDOW_ACTION(show_breakpoint) {
    BreakpointEntry entry;
    if (find_entry(self, parameter, &entry) && entry.document)
        typein_listing_view_go_to(
            window_show_document(self, entry.document),
            typein_document_get_program(entry.document)->statements[entry.listed.statement].span.start);
}

WINDOW_ACTION(flip_breakpoint) {
    BreakpointEntry entry;
    if (!find_entry(self, parameter, &entry))
        return;
    entry.listed.is_disabled = !entry.listed.is_disabled;
    if (entry.document) {
        typein_document_set_breakpoint(entry.document, entry.listed);
    } else {
        debugger_enable_breakpoint(debugger_of(self), entry.id, !entry.listed.is_disabled);
        typein_run_recount(self->run);
    }
}

WINDOW_ACTION(delete_breakpoint) {
    BreakpointEntry entry;
    if (!find_entry(self, parameter, &entry))
        return;
    if (entry.document)
        typein_document_remove_breakpoints(entry.document, entry.listed.statement,
                                           entry.listed.statement + 1);
    else
        typein_run_delete_breakpoint(self->run, entry.id);
}

// The dialog

typedef struct {
    TypeinWindow *window;
    AdwMessageDialog *dialog;
    TypeinDocument *document;
    StatementId statement;
    GtkBuilder *fields;
    char *condition, *log; // as last read, with the listing's spellings in place of the user's names
} BreakpointForm;

static void form_free(gpointer data) {
    BreakpointForm *form = data;
    g_object_unref(form->document);
    g_object_unref(form->fields);
    g_free(form->condition);
    g_free(form->log);
    g_free(form);
}

static GtkEditable *field(const BreakpointForm *form, const char *name) {
    return GTK_EDITABLE(gtk_builder_get_object(form->fields, name));
}

// NULL if it is blank.
static const char *field_text(const BreakpointForm *form, const char *name) {
    const char *text = gtk_editable_get_text(field(form, name));
    return text[strspn(text, " ,;")] ? text : NULL;
}

static const char *resolve_field(const BreakpointForm *form, const char *name, char **resolved) {
    g_free(*resolved);
    *resolved = field_text(form, name) ? typein_run_resolve(form->window->run, field_text(form, name)) : NULL;
    return *resolved;
}

static bool read_form(BreakpointForm *form, ListedBreakpoint *listed, GError **error) {
    *listed = (ListedBreakpoint){form->statement, resolve_field(form, "condition", &form->condition),
                                 resolve_field(form, "log", &form->log)};
    const char *hit = listed->log ? NULL : field_text(form, "hit");
    guint64 number = 0;
    if (hit && !g_ascii_string_to_unsigned(hit, 10, 1, HIT_LIMIT, &number, NULL)) {
        g_set_error(error, DEBUGGER_ERROR, DEBUGGER_ERROR_SYNTAX, "The hit is a number from 1 to %d",
                    HIT_LIMIT);
        return false;
    }
    listed->stop_on_hit = number;
    Program *program = typein_document_get_program(form->document);
    g_autoptr(Debugger) trial = debugger_new(program, 0);
    return form->statement < program->statement_count &&
           add_to(trial, (Location){program, form->statement}, *listed, error);
}

static void check_form(BreakpointForm *form) {
    g_autoptr(GError) error = NULL;
    adw_message_dialog_set_response_enabled(form->dialog, "accept",
                                            read_form(form, &(ListedBreakpoint){0}, &error));
    g_object_set(gtk_builder_get_object(form->fields, "problem"), "label", error ? error->message : "",
                 "visible", error != NULL, NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(field(form, "hit")), !field_text(form, "log"));
}

static void accept_form(BreakpointForm *form) {
    ListedBreakpoint listed;
    if (!read_form(form, &listed, NULL))
        return;
    typein_document_set_breakpoint(form->document, listed);
    if (listed.log)
        typein_findings_pane_focus(form->window->findings, "log");
}

static void ask_for_details(TypeinWindow *self, TypeinDocument *document, StatementId statement,
                            const char *first_field) {
    if (statement == NO_STATEMENT)
        return;
    ListedBreakpoint old = {0};
    g_autoptr(GArray) all = typein_document_list_breakpoints(document);
    for (guint i = 0; i < all->len; i++) {
        if (g_array_index(all, ListedBreakpoint, i).statement == statement)
            old = g_array_index(all, ListedBreakpoint, i);
    }
    g_autofree char *place = describe_statement(document, statement),
                    *body = g_strconcat("Before ", place, NULL);
    g_autofree char *hit = old.stop_on_hit ? g_strdup_printf("%u", old.stop_on_hit) : NULL;
    BreakpointForm *form = g_new(BreakpointForm, 1);
    *form = (BreakpointForm){self,
                             WINDOW_DIALOG(self, "Breakpoint or Log Point", body, {"close", "_Cancel"},
                                           {"accept", "_OK", ADW_RESPONSE_SUGGESTED}),
                             g_object_ref(document), statement,
                             gtk_builder_new_from_resource(RESOURCE("window/breakpoint_form.ui"))};
    g_object_set_data_full(G_OBJECT(form->dialog), "form", form, form_free);
    const char *const fields[][2] = {{"condition", old.condition}, {"hit", hit}, {"log", old.log}};
    for (guint i = 0; i < G_N_ELEMENTS(fields); i++) {
        gtk_editable_set_text(field(form, fields[i][0]), fields[i][1] ?: "");
        g_signal_connect_swapped(field(form, fields[i][0]), "changed", G_CALLBACK(check_form), form);
    }
    check_form(form);
    adw_message_dialog_set_extra_child(form->dialog,
                                       GTK_WIDGET(gtk_builder_get_object(form->fields, "form")));
    g_signal_connect_swapped(form->dialog, "response::accept", G_CALLBACK(accept_form), form);
    gtk_window_present(GTK_WINDOW(form->dialog));
    gtk_widget_grab_focus(GTK_WIDGET(field(form, first_field)));
}

WINDOW_ACTION(edit_breakpoint) {
    BreakpointEntry entry;
    if (find_entry(self, parameter, &entry) && entry.document)
        ask_for_details(self, entry.document, entry.listed.statement, entry.listed.log ? "log" : "condition");
}

// At the cursor

static TypeinDocument *front_document(TypeinWindow *self) {
    return typein_listing_view_get_document(window_front_listing(self));
}

WINDOW_ACTION(toggle_breakpoint) {
    StatementId id = window_cursor_statement(self);
    if (id != NO_STATEMENT && !typein_document_remove_breakpoints(front_document(self), id, id + 1))
        typein_document_set_breakpoint(front_document(self), (ListedBreakpoint){id});
}

WINDOW_ACTION(break_if) {
    ask_for_details(self, front_document(self), window_cursor_statement(self), "condition");
}

WINDOW_ACTION(log_here) {
    ask_for_details(self, front_document(self), window_cursor_statement(self), "log");
}

WINDOW_ACTION(clear_breakpoints) {
    typein_document_remove_breakpoints(front_document(self), 0, NO_STATEMENT);
}

// The log

static void save_log_to(TypeinWindow *self, const char *path) {
    g_autofree char *csv = self->document ? typein_log_view_to_csv(self->log) : NULL;
    g_autoptr(GBytes) contents = csv ? g_bytes_new(csv, strlen(csv)) : NULL;
    if (contents)
        window_export(self, path, contents, NULL);
}

WINDOW_ACTION(save_log) {
    g_autofree char *csv = typein_log_view_to_csv(self->log), *name = window_suggest_name(self, "-log.csv");
    if (csv)
        window_ask_path(self, "Save the Log", name, save_log_to);
    else
        window_toast(self, "The log has no rows yet");
}

void window_add_breakpoint_pages(TypeinWindow *self) {
    self->breakpoint_ids = g_array_new(FALSE, FALSE, sizeof(guint));
    self->breakpoints = g_object_new(TYPEIN_TYPE_BREAKPOINT_LIST, NULL);
    self->log = typein_log_view_new(self->run);
    g_signal_connect_swapped(self->breakpoints, "map", G_CALLBACK(window_show_breakpoints), self);
    typein_findings_pane_add_page(self->findings, "breakpoints", "Breakpoints", GTK_WIDGET(self->breakpoints),
                                  NULL);
    typein_findings_pane_add_page(self->findings, "log", "Log", GTK_WIDGET(self->log),
                                  g_object_new(GTK_TYPE_BUTTON, "label", "Save as CSV…", "action-name",
                                               "win.save-log", "halign", GTK_ALIGN_END, NULL));
}

const GActionEntry window_breakpoint_actions[] = {
    {"toggle-breakpoint", toggle_breakpoint},
    {"break-if", break_if},
    {"log-here", log_here},
    {"clear-breakpoints", clear_breakpoints},
    {"show-breakpoint", show_breakpoint, "u"},
    {"flip-breakpoint", flip_breakpoint, "u"},
    {"edit-breakpoint", edit_breakpoint, "u"},
    {"delete-breakpoint", delete_breakpoint, "u"},
    {"save-log", save_log},
    {NULL},
};
