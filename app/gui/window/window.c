// There is always a run. Until it has begun it silently follows the edits; after that they reach it
// when it next goes forwards (live_edit.c).
#include "app/gui/window/private.h"
#include "grammars/families/library.h"
#include "interp/debug/breakpoints.h"
#include "interp/disk/disk.h"

G_DEFINE_FINAL_TYPE(TypeinWindow, typein_window, ADW_TYPE_APPLICATION_WINDOW)

// These are enabled while there is a document.
static const GActionEntry *const document_actions[] = {
    window_file_actions,       window_listing_actions,   window_quickfix_actions, window_run_actions,
    window_tool_actions,       window_editing_actions,   window_export_actions,   window_structure_actions,
    window_breakpoint_actions, window_live_edit_actions, window_typing_actions};

void window_enable(TypeinWindow *self, const char *action, bool is_enabled) {
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), action)),
                                is_enabled);
}

bool window_run_has_begun(TypeinWindow *self) {
    return debugger_furthest_step(debugger_of(self)) > 0 ||
           machine_status(typein_run_get_machine(self->run)) != MACHINE_READY;
}

// The programs that a run loads from its disk, by CHAIN, MERGE or RUN. While the run is in one, a read-only
// view of it takes the listing's place. Each has a document for its breakpoints, which outlast a restart.

static bool has_breakpoints(TypeinDocument *document) {
    g_autoptr(GArray) breakpoints = typein_document_list_breakpoints(document);
    return breakpoints->len > 0;
}

// A library's lines follow the listing's own, which is no fault in their order.
static SourceFile *file_of_run(TypeinWindow *self, const char *name, Program *program) {
    SourceFile *file = source_file_of_program(name, program, NULL);
    if (file && !program->origin && file_of(self)->settings.load.library)
        file->settings.ignored = RULE_BIT(LINE_ORDER);
    return file;
}

// NULL if the editor can't show it. Those that are no longer of use are dropped.
static TypeinDocument *document_for(TypeinWindow *self, Program *program) {
    for (guint i = self->loaded->len; i-- > 0;) {
        TypeinDocument *document = self->loaded->pdata[i];
        if (programs_match(typein_document_get_program(document), program))
            return document;
        if (!has_breakpoints(document))
            g_ptr_array_remove_index(self->loaded, i);
    }
    SourceFile *file = file_of_run(self, program->origin ?: "the library", program);
    if (!file)
        return NULL;
    TypeinDocument *document = typein_document_new(file);
    g_signal_connect_object(document, "breakpoints-changed", G_CALLBACK(window_check_fit), self,
                            G_CONNECT_SWAPPED);
    g_ptr_array_add(self->loaded, document);
    return document;
}

static void on_earlier_breakpoints_changed(TypeinWindow *self, TypeinDocument *earlier) {
    if (earlier == self->earlier)
        window_mirror_breakpoints(self, earlier, self->document);
}

static void on_breakpoints_changed(TypeinWindow *self) {
    window_check_fit(self);
    if (self->earlier)
        window_mirror_breakpoints(self, self->document, self->earlier);
}

// The same view shows the listing as it was, at a moment before an edit.
static TypeinDocument *earlier_document(TypeinWindow *self, Program *program) {
    if (self->earlier && programs_match(typein_document_get_program(self->earlier), program))
        return self->earlier;
    SourceFile *file = file_of_run(self, file_of(self)->name, program);
    g_clear_object(&self->earlier);
    if (!file)
        return NULL;
    self->earlier = typein_document_new(file);
    window_mirror_breakpoints(self, self->document, self->earlier);
    g_signal_connect_object(self->earlier, "breakpoints-changed", G_CALLBACK(on_earlier_breakpoints_changed),
                            self, G_CONNECT_SWAPPED);
    return self->earlier;
}

static void bring_forward(TypeinWindow *self, TypeinListingView *view) {
    if (view == window_front_listing(self))
        return;
    bool has_focus = gtk_widget_is_focus(GTK_WIDGET(window_front_listing(self)));
    gtk_stack_set_visible_child_name(self->listings, view == self->listing ? "own" : "loaded");
    typein_search_bar_set_view(self->search, view);
    if (has_focus)
        gtk_widget_grab_focus(GTK_WIDGET(view));
}

TypeinListingView *window_front_listing(TypeinWindow *self) {
    return g_strcmp0(gtk_stack_get_visible_child_name(self->listings), "loaded") == 0 ? self->loaded_listing
                                                                                      : self->listing;
}

void window_show_own_listing(TypeinWindow *self) {
    bring_forward(self, self->listing);
}

Program *window_linked_program(TypeinWindow *self) {
    return program_link(program_of(self), file_of(self)->settings.load.library);
}

static bool has_ended(TypeinWindow *self) {
    return machine_status(typein_run_get_machine(self->run)) == MACHINE_ENDED;
}

static bool is_in_library(TypeinWindow *self, Location location) {
    return self->run_fits && !has_ended(self) && location.program == debugger_program(debugger_of(self)) &&
           window_run_has_begun(self) && location.statement < location.program->statement_count &&
           program_counterpart(location.program, location.statement, program_of(self)) == NO_STATEMENT;
}

TypeinListingView *window_show_document(TypeinWindow *self, TypeinDocument *document) {
    if (document == self->document) {
        window_show_own_listing(self);
        return self->listing;
    }
    if (document != typein_listing_view_get_document(self->loaded_listing))
        typein_listing_view_set_document(self->loaded_listing, document);
    const char *name = typein_document_get_file(document)->name;
    bool is_running = programs_match(machine_location(typein_run_get_machine(self->run)).program,
                                     typein_document_get_program(document));
    g_autofree char *notice =
        document == self->earlier
            ? g_strdup("Before your edit, read-only")
            : g_strdup_printf("%s%s, shown read-only", is_running ? "The run is in " : "", name);
    gtk_label_set_text(self->loaded_notice, notice);
    gtk_widget_set_visible(self->edit_here, document == self->earlier);
    bring_forward(self, self->loaded_listing);
    return self->loaded_listing;
}

TypeinListingView *window_show_running_program(TypeinWindow *self) {
    Location location = machine_location(typein_run_get_machine(self->run));
    Program *program = location.program;
    bool shows_library = is_in_library(self, location);
    if (program == debugger_program(debugger_of(self)) && !shows_library) {
        window_show_own_listing(self);
        return self->run_fits ? self->listing : NULL;
    }
    TypeinDocument *document =
        program->origin || shows_library ? document_for(self, program) : earlier_document(self, program);
    return document ? window_show_document(self, document) : NULL;
}

Program *window_program_in_run(TypeinWindow *self, TypeinDocument *document) {
    Debugger *debugger = debugger_of(self);
    if (document == self->document)
        return self->run_fits ? debugger_program(debugger) : NULL;
    const Program *wanted = typein_document_get_program(document);
    Program *program = machine_location(debugger_machine(debugger)).program;
    if (!programs_match(program, wanted) && wanted->origin && !wanted->is_merged)
        program = debugger_find_program(debugger, wanted->origin, NULL);
    return program && programs_match(program, wanted) ? program : NULL;
}

// The run, in the listing

// The view changes only when the run has moved, so that the user can look at another in between.
static void follow_run(TypeinWindow *self) {
    Location location = machine_location(typein_run_get_machine(self->run));
    if (has_ended(self))
        location.statement = NO_STATEMENT;
    bool has_moved =
        location.program != self->followed.program || location.statement != self->followed.statement;
    if (typein_run_is_racing(self->run) || !has_moved)
        return;
    self->followed = location;
    window_show_running_program(self);
}

static void show_position_in(TypeinWindow *self, TypeinListingView *view) {
    const Machine *machine = typein_run_get_machine(self->run);
    TypeinDocument *document = typein_listing_view_get_document(view);
    if (!document)
        return;
    Location location = machine_location(machine);
    const Failure *failure = machine_failure(machine);
    bool is_shown = window_run_has_begun(self) && !typein_run_is_racing(self->run) &&
                    location.statement < location.program->statement_count;
    bool is_same_text = location.program == window_program_in_run(self, document);
    StatementId statement =
        is_shown && is_same_text
            ? program_counterpart(location.program, location.statement, typein_document_get_program(document))
        : document == self->document ? window_statement_in_listing(self, location)
                                     : NO_STATEMENT;
    is_shown &= statement != NO_STATEMENT;
    typein_listing_view_set_current(view, is_shown ? statement : NO_STATEMENT,
                                    is_shown && is_same_text && failure ? failure->span : (Span){0},
                                    !self->holds_scroll);
}

static void show_counts(TypeinWindow *self) {
    const guint64 *counts = self->run_fits ? typein_run_get_counts(self->run) : NULL;
    g_autofree guint64 *own = NULL;
    if (counts && file_of(self)->settings.load.library) {
        const Program *program = program_of(self), *linked = debugger_program(debugger_of(self));
        own = g_new0(guint64, program->statement_count + 1);
        for (StatementId id = 0; id < program->statement_count; id++) {
            StatementId twin = program_counterpart(program, id, linked);
            own[id] = twin == NO_STATEMENT ? 0 : counts[twin];
        }
    }
    typein_listing_view_set_counts(self->listing, own ?: counts);
}

static void show_position(TypeinWindow *self) {
    follow_run(self);
    show_position_in(self, self->listing);
    if (window_front_listing(self) == self->loaded_listing)
        show_position_in(self, self->loaded_listing);
    show_counts(self);
}

// The screen has the whole column unless there are arrays to show, or the viewers are wanted in their place.
static void window_show_arrays(TypeinWindow *self) {
    const Machine *machine = typein_run_get_machine(self->run);
    bool has_viewers = self->document && dialect_has_memory_map(machine_hardware(machine)->dialect);
    g_autoptr(GVariant) wants_viewers = g_action_group_get_action_state(G_ACTION_GROUP(self), "viewers");
    bool shows_viewers = has_viewers && g_variant_get_boolean(wants_viewers);
    window_enable(self, "viewers", has_viewers);
    gtk_widget_set_visible(GTK_WIDGET(self->viewers), shows_viewers);
    gtk_widget_set_visible(GTK_WIDGET(self->arrays), !shows_viewers);
    gtk_widget_set_visible(self->under_screen,
                           gtk_widget_get_visible(self->inspection) &&
                               (shows_viewers || self->has_arrays || machine_cell_count(machine) > 0));
}

static void set_viewers(GSimpleAction *action, GVariant *are_wanted, gpointer window) {
    TypeinWindow *self = window;
    g_simple_action_set_state(action, are_wanted);
    if (g_variant_get_boolean(are_wanted))
        gtk_widget_set_visible(self->inspection, TRUE);
    window_show_arrays(self);
}

// Viewers that are open already stay as the user has them.
static void on_stopped(TypeinWindow *self) {
    if (!machine_in_machine_code(typein_run_get_machine(self->run)) ||
        gtk_widget_get_visible(GTK_WIDGET(self->viewers)) ||
        debugger_stop(debugger_of(self))->reason == STOP_PAUSED)
        return;
    typein_viewers_pane_show_code(self->viewers);
    g_action_group_change_action_state(G_ACTION_GROUP(self), "viewers", g_variant_new_boolean(TRUE));
}

static void on_settled(TypeinWindow *self) {
    if (self->fitted && self->fitted != debugger_program(debugger_of(self)))
        window_check_fit(self);
    window_update_run_actions(self);
    if (!self->document)
        return;
    show_position(self);
    window_show_arrays(self);
    window_show_edit_notice(self);
    window_show_breakpoints(self);
    window_report_files(self);
    const char *trouble = speaker_trouble(self->speaker);
    if (trouble && !self->has_reported_silence)
        window_toast_printf(self, "No sound: %s", trouble);
    self->has_reported_silence = trouble != NULL;
}

static void on_waiting(TypeinWindow *self) {
    typein_screen_pane_focus(self->screen);
}

static char *describe_value(const Expr *expression, void *window) {
    TypeinWindow *self = window;
    if (!window_run_has_begun(self) || typein_run_is_racing(self->run))
        return NULL;
    TypeinDocument *document = typein_listing_view_get_document(window_front_listing(self));
    g_autofree char *text = program_quote(typein_document_get_program(document), expression->span);
    g_autoptr(GError) error = NULL;
    g_autofree char *value = debugger_evaluate(debugger_of(self), text, &error);
    if (g_strcmp0(value, text) == 0)
        return NULL;
    return value ? g_strdup_printf("%s = %s", text, value) : g_strdup(error->message);
}

// Seconds since the start of 1980, by the local clock.
static guint32 present_seed(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(GDateTime) epoch = g_date_time_new_utc(1980, 1, 1, 0, 0, 0);
    return (g_date_time_difference(now, epoch) + g_date_time_get_utc_offset(now)) / G_USEC_PER_SEC;
}

void window_restart(TypeinWindow *self) {
    guint32 seed = self->options.has_seed ? self->options.seed : present_seed();
    g_autoptr(Program) linked = window_linked_program(self);
    Debugger *debugger = debugger_new(linked, seed);
    window_leave_store(self);
    Drive *drive = window_enter_store(self);
    g_autoptr(DiskSource) disk = drive ? disk_source_ref(drive_source(drive)) : window_disk_new(self);
    debugger_insert_disk(debugger, disk);
    window_replace_run(self, debugger, NULL);
    typein_run_set_drive(self->run, drive);
}

// The document

static void show_title(TypeinWindow *self) {
    const SourceFile *file = self->document ? file_of(self) : NULL;
    g_autofree char *title =
        file ? g_strconcat(typein_document_is_modified(self->document) ? "• " : "", file->name, NULL)
             : g_strdup("typein");
    g_autofree char *folder = file && file->path ? recent_files_describe_folder(file->path) : NULL;
    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, folder ?: "");
    gtk_window_set_title(GTK_WINDOW(self), title);
}

// It may be in another folder now.
static void on_saved(TypeinWindow *self) {
    window_remember_saved(self);
    show_title(self);
    if (!window_run_has_begun(self))
        window_restart(self);
}

static void on_modified(TypeinWindow *self) {
    show_title(self);
    window_update_draft(self);
}

static void on_edited(TypeinWindow *self) {
    g_cancellable_cancel(self->opening); // or the file would take the place of these edits unasked
    window_update_draft(self);
    window_cancel_quickfix(self);
    window_cancel_replay(self);
    window_forget_fit(self);
    if (typein_run_get_state(self->run) == RUN_MOVING)
        typein_run_pause(self->run);
    on_settled(self);
}

static bool mentions_arrays(const Variables *variables) {
    for (VariableId id = 0; id < variables->count; id++) {
        if (variables->items[id].kind == VARIABLE_ARRAY)
            return true;
    }
    return false;
}

static void on_analysed(TypeinWindow *self) {
    window_check_fit(self);
    if (!self->run_fits && !window_run_has_begun(self))
        window_restart(self);
    self->has_arrays = mentions_arrays(typein_document_get_lint_result(self->document)->variables);
    typein_findings_pane_refresh(self->findings);
    window_show_dialect(self);
    self->holds_scroll = true; // the user may be typing pages away from the current statement
    on_settled(self);
    self->holds_scroll = false;
}

static void clear_debugging(TypeinWindow *self) {
    while (debugger_breakpoint_count(debugger_of(self)) > 0)
        debugger_delete_breakpoint(debugger_of(self), debugger_breakpoint(debugger_of(self), 0)->id);
    typein_variables_pane_clear_watches(self->variables);
    typein_arrays_pane_reset(self->arrays);
    typein_immediate_pane_clear(self->immediate);
    g_ptr_array_set_size(self->loaded, 0);
    g_clear_object(&self->earlier);
    window_cancel_replay(self);
    window_mark_run_saved(self);
}

static void keep_disk_of(TypeinWindow *self, const Debugger *saved_run) {
    DiskSource *source = saved_run ? machine_disk(debugger_machine(saved_run))->source : NULL;
    g_clear_pointer(&self->saved_disk, disk_source_unref);
    self->saved_disk = source ? disk_source_ref(source) : NULL;
}

void window_show_file(TypeinWindow *self, SourceFile *file, Debugger *debugger) {
    typein_run_pause(self->run);
    window_leave_state(self);
    window_leave_store(self);
    window_delete_draft(self);
    g_cancellable_cancel(self->opening);
    g_clear_object(&self->opening);
    clear_debugging(self);
    keep_disk_of(self, debugger);
    window_cancel_quickfix(self);
    g_clear_object(&self->document);
    self->document = file ? typein_document_new(file) : NULL;
    window_forget_fit(self);
    g_signal_group_set_target(self->document_signals, self->document);
    g_signal_group_set_target(self->buffer_signals, file ? typein_document_get_buffer(self->document) : NULL);
    gtk_stack_set_visible_child_name(self->pages, file ? "listing" : "start");
    gtk_widget_set_visible(self->listing_tools, file != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->dialect), file != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->memory), file != NULL);
    show_title(self);
    window_close_xref(self);
    for (guint i = 0; i < G_N_ELEMENTS(document_actions); i++) {
        for (const GActionEntry *entry = document_actions[i]; entry->name; entry++)
            window_enable(self, entry->name, file != NULL);
    }
    window_update_run_actions(self);
    if (!file)
        return;
    window_report_unreadable_annotations(self);
    g_object_set(self->listing, "expanded", FALSE, NULL);
    typein_listing_view_set_document(self->listing, self->document);
    window_restore_dividers(self);
    window_restore_dialects(self);
    window_show_dialect(self);
    if (debugger)
        typein_run_load(self->run, debugger);
    else
        window_restart(self);
    window_mark_run_saved(self);
    g_clear_pointer(&self->previous_run, debugger_free);
    window_show_edit_notice(self);
    window_restore_debugging(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->listing));
}

// The focus. GTK 4.8 leaves it on an item of a submenu that has closed, where no key reaches the window, and
// drops it with a row that is removed.

static gboolean check_focus(gpointer window) {
    TypeinWindow *self = window;
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(self));
    self->focus_check = 0;
    if (focus && gtk_widget_get_mapped(focus))
        return G_SOURCE_REMOVE;
    if (self->last_focus && gtk_widget_get_mapped(self->last_focus) &&
        gtk_widget_grab_focus(self->last_focus))
        return G_SOURCE_REMOVE;
    if (self->document)
        gtk_widget_grab_focus(GTK_WIDGET(window_front_listing(self)));
    else if (focus)
        gtk_root_set_focus(GTK_ROOT(self), NULL);
    return G_SOURCE_REMOVE;
}

static void check_focus_soon(TypeinWindow *self) {
    if (self->run && !self->focus_check)
        self->focus_check = g_idle_add(check_focus, self);
}

static void on_focus_moved(TypeinWindow *self) {
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(self));
    GtkWidget *menu = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) : NULL;
    if (menu) {
        g_signal_handlers_disconnect_by_func(menu, check_focus_soon, self);
        g_signal_connect_object(menu, "closed", G_CALLBACK(check_focus_soon), self, G_CONNECT_SWAPPED);
    } else if (focus && !gtk_widget_get_ancestor(focus, GTK_TYPE_MENU_BUTTON)) {
        g_set_weak_pointer(&self->last_focus, focus);
    }
    if (!focus || !gtk_widget_get_mapped(focus))
        check_focus_soon(self);
}

// The object

static void dispose(GObject *object) {
    TypeinWindow *self = TYPEIN_WINDOW(object);
    if (self->run) {
        g_signal_handlers_disconnect_by_data(self->run, self);
        typein_run_pause(self->run);
        typein_run_set_speaker(self->run, NULL);
        typein_run_guard_input(self->run, NULL, NULL);
        typein_window_prepare_to_end(self);
    }
    g_cancellable_cancel(self->closing);
    g_clear_object(&self->closing);
    g_cancellable_cancel(self->opening);
    g_clear_object(&self->opening);
    g_clear_object(&self->chooser);
    window_cancel_replay(self);
    window_forget_fit(self);
    g_clear_object(&self->earlier);
    g_clear_pointer(&self->previous_run, debugger_free);
    g_clear_pointer(&self->breakpoint_ids, g_array_unref);
    g_clear_weak_pointer(&self->toast);
    g_signal_handlers_disconnect_by_data(self, &self->last_focus);
    g_clear_weak_pointer(&self->last_focus);
    g_clear_handle_id(&self->focus_check, g_source_remove);
    g_clear_object(&self->menus);
    g_clear_pointer(&self->layout, state_file_free);
    window_close_xref(self);
    window_cancel_quickfix(self);
    g_clear_object(&self->document_signals);
    g_clear_object(&self->buffer_signals);
    g_clear_object(&self->document);
    g_clear_pointer(&self->loaded, g_ptr_array_unref);
    g_clear_pointer(&self->saved_disk, disk_source_unref);
    g_clear_object(&self->run);
    g_clear_pointer(&self->speaker, speaker_free);
    g_clear_pointer(&self->postponed, g_free);
    g_clear_pointer(&self->postponed_parameter, g_variant_unref);
    G_OBJECT_CLASS(typein_window_parent_class)->dispose(object);
}

static void typein_window_class_init(TypeinWindowClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WINDOW_CLASS(class)->close_request = window_on_close_request;
    const GType parts[] = {TYPEIN_TYPE_START_PAGE,    TYPEIN_TYPE_SEARCH_BAR,  TYPEIN_TYPE_LISTING_VIEW,
                           TYPEIN_TYPE_FINDINGS_PANE, TYPEIN_TYPE_SCREEN_PANE, TYPEIN_TYPE_VARIABLES_PANE,
                           TYPEIN_TYPE_ARRAYS_PANE,   TYPEIN_TYPE_TOOLBAR,     TYPEIN_TYPE_IMMEDIATE_PANE,
                           TYPEIN_TYPE_MEMORY_BUTTON, TYPEIN_TYPE_VIEWERS_PANE};
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        g_type_ensure(parts[i]);
    BIND_TEMPLATE(class, TypeinWindow, "window/window.ui", CHILD(title), CHILD(listing_tools),
                  CHILD(inspection), CHILD(main_menu), CHILD(dialect), CHILD(toasts), CHILD(pages),
                  CHILD(start_toasts), CHILD(memory), CHILD(cursor_row), CHILD(listing_menu),
                  CHILD(listing_split), CHILD(findings_split), CHILD(inspection_split), CHILD(screen_split),
                  CHILD(search), CHILD(stale_notice), CHILD(stale_text), CHILD(edit_here), CHILD(listing),
                  CHILD(listings), CHILD(loaded_listing), CHILD(loaded_notice), CHILD(findings),
                  CHILD(screen), CHILD(immediate), CHILD(variables), CHILD(arrays), CHILD(viewers),
                  CHILD(under_screen), CHILD(palette), CHILD(toolbar), HANDLER(window_run_immediate),
                  HANDLER(window_show_arrays), HANDLER(window_show_own_listing));
}

static void listen(TypeinWindow *self) {
    g_signal_connect_swapped(self->listing, "navigated", G_CALLBACK(window_show_own_listing), self);
    g_signal_connect(self, "notify::focus-widget", G_CALLBACK(on_focus_moved), &self->last_focus);
    g_signal_connect_swapped(self->search, "report", G_CALLBACK(window_toast), self);
    g_signal_connect_swapped(self->run, "changed", G_CALLBACK(window_remember_soon), self);
    g_signal_connect_swapped(self->run, "changed", G_CALLBACK(window_cancel_replay), self);
    typein_run_guard_input(self->run, window_guard_input, self);
    g_signal_connect_swapped(self->run, "loaded", G_CALLBACK(window_check_fit), self);
    g_signal_connect_swapped(self->run, "settled", G_CALLBACK(on_settled), self);
    g_signal_connect_swapped(self->run, "stopped", G_CALLBACK(on_stopped), self);
    g_signal_connect_swapped(self->run, "waiting", G_CALLBACK(on_waiting), self);
    self->document_signals = g_signal_group_new(TYPEIN_TYPE_DOCUMENT);
    g_signal_group_connect_swapped(self->document_signals, "edited", G_CALLBACK(on_edited), self);
    g_signal_group_connect_swapped(self->document_signals, "analysed", G_CALLBACK(on_analysed), self);
    g_signal_group_connect_swapped(self->document_signals, "breakpoints-changed",
                                   G_CALLBACK(on_breakpoints_changed), self);
    g_signal_group_connect_swapped(self->document_signals, "breakpoints-changed",
                                   G_CALLBACK(window_remember_soon), self);
    g_signal_group_connect_swapped(self->document_signals, "saved", G_CALLBACK(on_saved), self);
    g_signal_group_connect_swapped(self->document_signals, "annotations-changed", G_CALLBACK(on_modified),
                                   self);
    self->buffer_signals = g_signal_group_new(TYPEIN_TYPE_BASIC_BUFFER);
    g_signal_group_connect_swapped(self->buffer_signals, "modified-changed", G_CALLBACK(on_modified), self);
    g_signal_group_connect_swapped(self->buffer_signals, "refused", G_CALLBACK(window_toast), self);
    window_watch_pastes(self);

    // Before the listing can take a dropped file for text.
    GtkDropTarget *drop = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drop), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(window_on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
}

static void connect_panes(TypeinWindow *self) {
    self->menus = gtk_builder_new_from_resource(RESOURCE("window/menus.ui"));
    window_set_up_editing(self);
    window_set_up_typing(self);
    gtk_menu_button_set_menu_model(self->main_menu,
                                   G_MENU_MODEL(gtk_builder_get_object(self->menus, "main")));
    typein_listing_view_set_describer(self->listing, describe_value, self);

    typein_listing_view_set_describer(self->loaded_listing, describe_value, self);
    typein_listing_view_make_read_only(self->loaded_listing);
    typein_search_bar_set_view(self->search, self->listing);
    typein_findings_pane_set_view(self->findings, self->listing);
    typein_screen_pane_set_run(self->screen, self->run);
    typein_variables_pane_set_run(self->variables, self->run);
    typein_arrays_pane_set_run(self->arrays, self->run);
    typein_viewers_pane_set_run(self->viewers, self->run);
    window_add_breakpoint_pages(self);
    typein_toolbar_set_run(self->toolbar, self->run);
    typein_memory_button_set_run(self->memory, self->run);
}

static void add_actions(TypeinWindow *self) {
    GActionMap *map = G_ACTION_MAP(self);
    g_action_map_add_action_entries(map, window_start_actions, -1, self);
    for (guint i = 0; i < G_N_ELEMENTS(document_actions); i++)
        g_action_map_add_action_entries(map, document_actions[i], -1, self);
    window_add_run_actions(self);
    g_action_map_add_action_entries(map, &(GActionEntry){"viewers", NULL, NULL, "false", set_viewers}, 1,
                                    self);
    g_autoptr(GPropertyAction) expand = g_property_action_new("expand", self->listing, "expanded");
    g_action_map_add_action(map, G_ACTION(expand));
    g_autoptr(GAction) large =
        g_object_new(G_TYPE_PROPERTY_ACTION, "name", "large-screen", "object", self->inspection,
                     "property-name", "visible", "invert-boolean", TRUE, NULL);
    g_action_map_add_action(map, large);
}

static void typein_window_init(TypeinWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_window_set_handle_menubar_accel(GTK_WINDOW(self), FALSE); // F10 steps over
    self->run = typein_run_new();
    self->loaded = g_ptr_array_new_with_free_func(g_object_unref);
    self->speaker = speaker_new();
    self->closing = g_cancellable_new();
    window_restore_size(self);
    add_actions(self);
    connect_panes(self);
    listen(self);
    window_show_file(self, NULL, NULL);
}

TypeinWindow *typein_window_new(GtkApplication *application, WindowOptions options) {
    TypeinWindow *self = g_object_new(TYPEIN_TYPE_WINDOW, "application", application, NULL);
    self->options = options;
    g_action_group_change_action_state(G_ACTION_GROUP(self), "mute", g_variant_new_boolean(options.is_muted));
    return self;
}

void typein_window_prepare_to_end(TypeinWindow *self) {
    window_store_layout(self);
    window_leave_state(self);
    window_release_draft(self);
    window_leave_store(self);
}

TypeinDocument *typein_window_get_document(TypeinWindow *self) {
    return self->document;
}

TypeinRun *typein_window_get_run(TypeinWindow *self) {
    return self->run;
}
