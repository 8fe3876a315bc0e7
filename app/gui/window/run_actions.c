// What moves the run, changes it, or asks about it. Variables are named by their text, such as "B(2,3)".
#include "app/common/file_store.h"
#include "app/common/host_folder.h"
#include "app/gui/model/immediate.h"
#include "app/gui/window/private.h"

// Running from the end begins another run, and so does running from an error that nothing has been done
// about.
static bool prepare_to_run(TypeinWindow *self, const char *action) {
    if (!self->fitted)
        window_check_fit(self);
    bool has_ended = machine_status(typein_run_get_machine(self->run)) == MACHINE_ENDED;
    if (typein_run_is_over(self->run) && (has_ended || self->run_fits))
        window_restart(self);
    return window_take_edits(self, action);
}

WINDOW_ACTION(continue_run) {
    if (!window_take_edits(self, "continue"))
        return;
    typein_screen_pane_focus(self->screen);
    typein_run_start(self->run, MOTION_CONTINUE);
}

WINDOW_ACTION(run_or_pause) {
    RunState state = typein_run_get_state(self->run);
    if (state != RUN_STOPPED && (self->run_fits || state != RUN_WAITING))
        typein_run_pause(self->run);
    else if (prepare_to_run(self, "continue"))
        continue_run_body(self, NULL);
}

WINDOW_ACTION(restart) {
    window_restart(self);
}

static const struct {
    const char *name;
    Motion motion;
} motions[] = {
    {"step", MOTION_STEP},
    {"step-over", MOTION_OVER},
    {"step-out", MOTION_OUT},
    {"instruction", MOTION_INSTRUCTION},
    {"instruction-over", MOTION_INSTRUCTION_OVER},
    {"instruction-back", MOTION_INSTRUCTION_BACK},
    {"step-back", MOTION_STEP_BACK},
    {"step-over-back", MOTION_OVER_BACK},
    {"step-out-back", MOTION_OUT_BACK},
    {"run-back", MOTION_CONTINUE_BACK},
};

// Inside machine code, the usual steps are by instruction.
static Motion motion_here(TypeinWindow *self, Motion motion) {
    if (!machine_in_machine_code(typein_run_get_machine(self->run)))
        return motion;
    switch (motion) {
    case MOTION_STEP: return MOTION_INSTRUCTION;
    case MOTION_OVER: return MOTION_INSTRUCTION_OVER;
    case MOTION_STEP_BACK: return MOTION_INSTRUCTION_BACK;
    default: return motion;
    }
}

static void move(GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, TypeinWindow *self) {
    Motion motion = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(action), "motion"));
    if (motion >= MOTION_CONTINUE_BACK || window_take_edits(self, g_action_get_name(G_ACTION(action))))
        typein_run_start(self->run, motion_here(self, motion));
}

static StatementId statement_in_run(TypeinListingView *view, StatementId statement, const Program *running) {
    return program_counterpart(typein_document_get_program(typein_listing_view_get_document(view)), statement,
                               running);
}

WINDOW_ACTION(run_to_cursor) {
    TypeinListingView *view = window_front_listing(self);
    StatementId statement = window_cursor_statement(self);
    if (statement == NO_STATEMENT || !prepare_to_run(self, "run-to-cursor"))
        return;
    Program *program = window_program_in_run(self, typein_listing_view_get_document(view));
    if (!program)
        return;
    typein_screen_pane_focus(self->screen);
    typein_run_to(self->run, (Location){program, statement_in_run(view, statement, program)});
}

WINDOW_ACTION(jump_to_cursor) {
    TypeinListingView *view = window_front_listing(self);
    typein_run_pause(self->run);
    if (!window_take_edits(self, "jump-to-cursor"))
        return;
    const Program *running = machine_location(typein_run_get_machine(self->run)).program;
    if (window_program_in_run(self, typein_listing_view_get_document(view)) != running)
        window_toast(self, "The run is in another program");
    else if (window_cursor_statement(self) != NO_STATEMENT)
        typein_run_jump(self->run, statement_in_run(view, window_cursor_statement(self), running));
}

WINDOW_ACTION(forget_future) {
    typein_run_forget_future(self->run);
}

static void set_mute(GSimpleAction *action, GVariant *is_muted, gpointer window) {
    TypeinWindow *self = window;
    g_simple_action_set_state(action, is_muted);
    typein_run_set_speaker(self->run, g_variant_get_boolean(is_muted) ? NULL : self->speaker);
}

// Variables

static bool find_watch_target(TypeinWindow *self, const char *name, WatchTarget *watched) {
    g_autoptr(GError) error = NULL;
    if (!debugger_parse_watch_target(debugger_of(self), name, watched, &error))
        window_toast(self, error->message);
    return !error;
}

WINDOW_ACTION(who_wrote) {
    WatchTarget watched;
    if (find_watch_target(self, g_variant_get_string(parameter, NULL), &watched))
        typein_run_who_wrote(self->run, &watched);
}

WINDOW_ACTION(break_on_change) {
    WatchTarget watched;
    if (find_watch_target(self, g_variant_get_string(parameter, NULL), &watched))
        typein_run_break_on_change(self->run, &watched);
}

WINDOW_ACTION(watch) {
    gtk_widget_set_visible(self->inspection, TRUE);
    typein_variables_pane_add_watch(self->variables, g_variant_get_string(parameter, NULL));
}

WINDOW_ACTION(assign) {
    const char *name = NULL, *expression = NULL;
    g_variant_get(parameter, "(&s&s)", &name, &expression);
    WatchTarget watched;
    ValuePlace place;
    g_autoptr(GError) error = NULL;
    if (find_watch_target(self, name, &watched) &&
        watch_target_find(&watched, typein_run_get_machine(self->run), &place) &&
        !typein_run_assign(self->run, place, expression, &error))
        window_toast(self, error->message);
}

void window_run_immediate(TypeinWindow *self, const char *line) {
    g_autoptr(GError) error = NULL;
    g_auto(ImmediatePlan) plan = {0};
    g_autofree char *resolved = typein_run_resolve(self->run, line);
    if (g_ascii_isdigit(line[strspn(line, " ")]))
        window_enter_line(self, line, &error);
    else if (statements_are_cont(line) && typein_run_is_over(self->run) && self->run_fits)
        g_set_error_literal(&error, DEBUGGER_ERROR, DEBUGGER_ERROR_FAILED,
                            "The run is over. Edit the listing, step back, or restart");
    else if (statements_are_cont(line))
        continue_run_body(self, NULL);
    else if (immediate_plan(&plan, debugger_of(self), resolved, &error) && plan.changes)
        typein_run_execute(self->run, plan.changes, &error);
    if (error || plan.answer)
        typein_immediate_pane_answer(self->immediate, error ? error->message : plan.answer, error != NULL);
}

// Activates the action that the parameter names, for the variable at the cursor.
WINDOW_ACTION(at_cursor) {
    TypeinListingView *view = window_front_listing(self);
    const Program *program = typein_document_get_program(typein_listing_view_get_document(view));
    const Expr *name = locate_name(program, typein_listing_view_get_cursor(view));
    if (name)
        g_action_group_activate_action(G_ACTION_GROUP(self), g_variant_get_string(parameter, NULL),
                                       g_variant_new_take_string(program_quote(program, name->span)));
    else
        window_toast(self, "The cursor is not on a variable");
}

// The files that the listing's runs write: the store that keeps them, and showing, exporting and emptying it.
//
// A listing without a file has a store too, by its name. A run keeps the store that it began with, so after
// Save As the files are copied to the new listing's store only when that run is over.

static char *key_of(const SourceFile *file) {
    return (file->path ? file_store_key(file->path) : NULL) ?: g_strdup(file->name);
}

static bool has_files(const FileStore *store) {
    return store && file_store_files(store)->len > 0;
}

void window_leave_store(TypeinWindow *self) {
    typein_run_set_drive(self->run, NULL);
    g_autofree char *old = g_steal_pointer(&self->store_key);
    g_autofree char *key = old ? key_of(file_of(self)) : NULL;
    g_autoptr(GError) error = NULL;
    if (g_strcmp0(old, key) != 0 && !file_store_copy(old, key, &error))
        window_toast_printf(self, "The program’s files stay with the old name: %s", error->message);
    self->has_reported_files = false;
}

Drive *window_enter_store(TypeinWindow *self) {
    self->store_key = key_of(file_of(self));
    return self->saved_disk ? NULL : drive_new_on_store(self->store_key, NULL);
}

static const char *store_key(TypeinWindow *self) {
    if (!self->store_key)
        self->store_key = key_of(file_of(self));
    return self->store_key;
}

DiskSource *window_disk_new(TypeinWindow *self) {
    if (self->saved_disk)
        return disk_source_ref(self->saved_disk);
    g_autoptr(FileStore) store = file_store_open(store_key(self), NULL);
    return store ? file_store_source_new(store) : disk_source_beside(file_of(self)->path);
}

static void report_unkept_files(TypeinWindow *self) {
    g_autoptr(GError) error = NULL;
    G_GNUC_UNUSED g_autoptr(FileStore) store = file_store_open(store_key(self), &error);
    if (error)
        window_toast_with_button(self, "The program’s files are not kept: its store can’t be read", "_Show",
                                 "win.show-store", 0);
    else
        window_toast_with_button(self, "This run is a replay, so the files that it writes stay inside it",
                                 "Save the _Run", "win.save-run", 0);
}

void window_report_files(TypeinWindow *self) {
    const guint seconds = 8;
    Drive *drive = typein_run_get_drive(self->run);
    g_auto(GStrv) warnings = drive ? drive_take_warnings(drive) : NULL;
    g_autofree char *summary = drive && !self->has_reported_files ? drive_summarise(drive) : NULL;
    if (warnings && *warnings) {
        g_autofree char *text = g_strjoinv("; ", warnings);
        window_toast_with_button(self, text, "_Show", "win.show-store", 0);
    } else if (summary) {
        window_toast_with_button(self, summary, "_Show", "win.show-store", seconds);
    } else if (!drive && !self->has_reported_files &&
               disk_change_count(machine_disk(typein_run_get_machine(self->run))) > 0) {
        report_unkept_files(self);
    } else {
        return;
    }
    self->has_reported_files = true;
}

// The store's dialog

static void export_to(TypeinWindow *self, const char *folder) {
    if (!self->document)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(FileStore) store = file_store_open(store_key(self), &error);
    g_autofree char *name = g_filename_display_basename(folder);
    if (store && file_store_export(store, folder, &error))
        window_toast_printf(self, "Exported the files to “%s”", name);
    else
        window_report_failure(self, "Export to", folder, error);
}

static void ask_where_to_export(TypeinWindow *self) {
    window_ask_folder(self, "Export the Files to a Folder", export_to);
}

static void empty_store(TypeinWindow *self) {
    g_autoptr(GError) error = NULL;
    typein_run_set_drive(self->run, NULL);
    bool is_empty = file_store_empty(store_key(self), &error);
    window_restart(self);
    if (is_empty)
        window_toast(self, "Deleted the program’s files");
    else
        window_report_failure(self, "Delete the Files of", file_of(self)->name, error);
}

static void ask_to_empty(TypeinWindow *self) {
    const char *body =
        "Its saved games and scores go for good, and the run restarts. Your own files are not touched.";
    gtk_window_present(
        GTK_WINDOW(WINDOW_DIALOG(self, "Delete the Program’s Files?", body, {"close", "_Cancel"},
                                 {"delete", "_Delete", ADW_RESPONSE_DESTRUCTIVE, empty_store})));
}

static char *describe_file(const FileStore *store, const StoredFile *file) {
    const DiskEntry *entry = file->entry;
    g_autofree char *size = g_format_size(entry->bytes->len);
    const char *what = entry->kind == ENTRY_FILE     ? size
                       : entry->kind == ENTRY_FOLDER ? "a folder"
                                                     : "removed";
    return g_strdup_printf("%s  (%s%s)", file->name, what,
                           file_store_is_current(store, file) ? "" : ", set aside");
}

static GStrv describe_files(const FileStore *store) {
    g_autoptr(GStrvBuilder) rows = g_strv_builder_new();
    const GPtrArray *files = file_store_files(store);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *row = describe_file(store, files->pdata[i]);
        g_strv_builder_add(rows, row);
    }
    return g_strv_builder_end(rows);
}

WINDOW_ACTION(show_store) {
    typein_run_flush(self->run);
    g_autoptr(GError) error = NULL;
    g_autoptr(FileStore) store = file_store_open(store_key(self), &error);
    const char *body = error ? error->message
                       : has_files(store)
                           ? "They are kept apart from your own files, and its next run finds them."
                           : "It has written none.";
    AdwMessageDialog *dialog = WINDOW_DIALOG(self, "The Program’s Files", body, {"close", "_Close"},
                                             {"empty", "_Delete All…", .handle = ask_to_empty},
                                             {"export", "_Export…", .handle = ask_where_to_export});
    if (has_files(store)) {
        g_auto(GStrv) rows = describe_files(store);
        window_dialog_set_rows(dialog, rows);
    }

    adw_message_dialog_set_default_response(dialog, "close");
    adw_message_dialog_set_response_enabled(dialog, "export", has_files(store));
    adw_message_dialog_set_response_enabled(dialog, "empty", has_files(store) || error);
    gtk_window_present(GTK_WINDOW(dialog));
}

const GActionEntry window_run_actions[] = {
    {"run", run_or_pause},
    {"continue", continue_run},
    {"restart", restart},
    {"run-to-cursor", run_to_cursor},
    {"forget-future", forget_future},
    {"who-wrote", who_wrote, "s"},
    {"break-on-change", break_on_change, "s"},
    {"watch", watch, "s"},
    {"assign", assign, "(ss)"},
    {"at-cursor", at_cursor, "s"},
    {"show-store", show_store},
    {NULL},
};

void window_add_run_actions(TypeinWindow *self) {
    static const GActionEntry others[] = {{"jump-to-cursor", jump_to_cursor},
                                          {"mute", NULL, NULL, "true", set_mute}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), others, G_N_ELEMENTS(others), self);
    for (guint i = 0; i < G_N_ELEMENTS(motions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(motions[i].name, NULL);
        g_object_set_data(G_OBJECT(action), "motion", GINT_TO_POINTER(motions[i].motion));
        g_signal_connect(action, "activate", G_CALLBACK(move), self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
}

void window_update_run_actions(TypeinWindow *self) {
    bool has_future = !self->run_fits || !typein_run_is_over(self->run);
    bool has_past = debugger_step(debugger_of(self)) > 0 ||
                    machine_in_machine_code(typein_run_get_machine(self->run)) ||
                    machine_status(typein_run_get_machine(self->run)) == MACHINE_FAILED;
    for (guint i = 0; i < G_N_ELEMENTS(motions); i++)
        window_enable(self, motions[i].name,
                      self->document && (motions[i].motion < MOTION_CONTINUE_BACK ? has_future : has_past));
    window_enable(self, "jump-to-cursor", self->document != NULL);
}
