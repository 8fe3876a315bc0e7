// Edit and continue, replaying a run on the new text, and keeping a run that another has replaced.
//
// Typing changes only the document. Its text reaches the run, as one edit, when the run next goes forwards,
// so the user may first step back to a better moment. Until then two maps relate the two texts.
#include "analyzer/edit/edits.h"
#include "app/gui/window/private.h"
#include "base/text.h"

enum {
    WORTHY_INPUTS = 5, // a run with fewer answers, keys and changes is quickly played again
    UNDO_SECONDS = 10,
};

// The document against the run

void window_forget_fit(TypeinWindow *self) {
    self->run_fits = false;
    self->fitted = NULL;
    g_clear_pointer(&self->to_listing, program_map_free);
    g_clear_pointer(&self->to_run, program_map_free);
}

void window_check_fit(TypeinWindow *self) {
    window_forget_fit(self);
    if (!self->document)
        return;
    Program *running = debugger_program(debugger_of(self)), *listed = program_of(self);
    self->fitted = running;
    g_autoptr(Program) linked = window_linked_program(self);
    self->run_fits = programs_match(running, linked);
    if (self->run_fits)
        typein_run_take_names(self->run, typein_document_get_annotations(self->document)->notes);
    if (!self->run_fits && window_run_has_begun(self)) {
        self->to_listing = program_map_new(running, listed);
        self->to_run = program_map_new(listed, running);
    }
    window_copy_breakpoints(self);
}

static StatementId follow(const ProgramMap *map, StatementId statement) {
    bool is_kept = map && statement < map->from->statement_count && map->keeps_place[statement];
    return is_kept && map->places[statement] < map->to->statement_count ? map->places[statement]
                                                                        : NO_STATEMENT;
}

StatementId window_statement_in_listing(TypeinWindow *self, Location location) {
    if (location.program->origin || location.statement >= location.program->statement_count)
        return NO_STATEMENT;
    StatementId statement =
        debugger_map_location(debugger_of(self), location, debugger_program(debugger_of(self)));
    if (!self->run_fits || statement >= self->fitted->statement_count)
        return follow(self->to_listing, statement);
    return program_counterpart(self->fitted, statement, program_of(self));
}

Location window_location_in_run(TypeinWindow *self, TypeinDocument *document, StatementId statement) {
    if (document != self->document || self->run_fits) {
        Program *program = window_program_in_run(self, document);
        return (Location){
            program, program ? program_counterpart(typein_document_get_program(document), statement, program)
                             : NO_STATEMENT};
    }
    statement = follow(self->to_run, statement);
    return (Location){statement != NO_STATEMENT ? self->to_run->to : NULL, statement};
}

static bool has_other_dialect(TypeinWindow *self) {
    return debugger_program(debugger_of(self))->dialect != typein_document_get_dialect(self->document);
}

static bool is_in_loaded_program(TypeinWindow *self) {
    return machine_location(typein_run_get_machine(self->run)).program->origin != NULL;
}

void window_show_edit_notice(TypeinWindow *self) {
    bool is_pending = !self->run_fits && window_run_has_begun(self);
    bool has_ended = machine_status(typein_run_get_machine(self->run)) == MACHINE_ENDED;
    gtk_revealer_set_reveal_child(self->stale_notice, is_pending);
    if (is_pending)
        gtk_label_set_text(self->stale_text, has_other_dialect(self) ? "Another dialect: F5 starts a new run"
                                             : is_in_loaded_program(self)
                                                 ? "Edited: it counts from the next run"
                                             : has_ended ? "Edited: F5 starts a new run"
                                                         : "Edited: F5 goes on with the new text");
    window_enable(self, "previous-run", self->previous_run != NULL);
}

// Giving the run the new text

static bool apply_edit(TypeinWindow *self, EditChoice choice) {
    g_autoptr(Program) linked = window_linked_program(self);
    Listing *listing = linked->listing;
    g_autoptr(GArray) problems = debugger_check_edit(debugger_of(self), listing);
    g_autoptr(GString) notes = g_string_new(NULL);
    for (guint i = 0; i < problems->len; i++) {
        if (!g_array_index(problems, EditProblem, i).needs_choice)
            g_string_append_printf(notes, "%s%s.", notes->len ? " " : "",
                                   g_array_index(problems, EditProblem, i).message);
    }
    g_autoptr(GError) error = NULL;
    bool is_done = typein_run_edit(self->run, listing, choice, &error);
    if (!is_done || notes->len > 0)
        window_toast(self, is_done ? notes->str : error->message);
    return is_done;
}

static void apply_and_resume(TypeinWindow *self, EditChoice choice) {
    if (self->document && apply_edit(self, choice) && self->edit_action)
        g_action_group_activate_action(G_ACTION_GROUP(self), self->edit_action, NULL);
}

static void go_on_nearby(TypeinWindow *self) {
    apply_and_resume(self, EDIT_NEAREST);
}

static void close_frames(TypeinWindow *self) {
    apply_and_resume(self, EDIT_DROP);
}

static void start_replay(TypeinWindow *self);

// A sentence for each frame or trap that the new text has no place for.
static char *describe_unmapped(TypeinWindow *self) {
    g_autoptr(Program) linked = window_linked_program(self);
    g_autoptr(GArray) problems = debugger_check_edit(debugger_of(self), linked->listing);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < problems->len; i++) {
        if (g_array_index(problems, EditProblem, i).needs_choice)
            g_string_append_printf(text, "%s.\n", g_array_index(problems, EditProblem, i).message);
    }
    return g_string_free(text, text->len == 0);
}

// `action`, which is static or NULL, is activated if a question puts the edit off and it is made after all.
static bool offer_edit(TypeinWindow *self, const char *action) {
    g_autofree char *unmapped = describe_unmapped(self);
    guint lost = debugger_input_count(debugger_of(self), true);
    if (!unmapped && lost == 0)
        return apply_edit(self, EDIT_REFUSE);
    g_autoptr(GString) body = g_string_new(unmapped);
    if (unmapped)
        g_string_append(body, "The run can go on from whatever now stands in its place, or close it. ");
    if (lost > 0)
        g_string_append_printf(
            body,
            "Editing here forgets the %u answer%s, key%s or change%s after this moment. A replay keeps them.",
            lost, plural(lost), plural(lost), plural(lost));
    self->edit_action = action;
    gtk_window_present(GTK_WINDOW(
        unmapped ? WINDOW_DIALOG(self, "The Run Doesn’t Fit the New Text", body->str, {"close", "_Cancel"},
                                 {"replay", "_Replay from the Start", .handle = start_replay},
                                 {"drop", "C_lose It", .handle = close_frames},
                                 {"nearest", "_Go On in Its Place", ADW_RESPONSE_SUGGESTED, go_on_nearby})
                 : WINDOW_DIALOG(self, "Edit in the Past?", body->str, {"close", "_Cancel"},
                                 {"replay", "_Replay from the Start", .handle = start_replay},
                                 {"here", "_Go On from Here", ADW_RESPONSE_SUGGESTED, go_on_nearby})));
    return false;
}

bool window_take_edits(TypeinWindow *self, const char *action) {
    if (!self->fitted)
        window_check_fit(self);
    if (self->run_fits)
        return true;
    if (!window_run_has_begun(self) || has_other_dialect(self)) {
        window_restart(self);
        return true;
    }
    return is_in_loaded_program(self) || offer_edit(self, g_intern_string(action));
}

// In another dialect the run stays as it is, so it can still be answered.
bool window_guard_input(void *window) {
    TypeinWindow *self = window;
    return !self->document || has_other_dialect(self) || window_take_edits(self, NULL);
}

WINDOW_ACTION(edit_here) {
    if (!is_in_loaded_program(self) && !has_other_dialect(self))
        offer_edit(self, NULL);
}

// As the one edit that turns the document's text into `listing`'s. It never splits a CR LF.
static void change_text(TypeinWindow *self, const Listing *listing, const char *summary) {
    const GString *old = program_of(self)->listing->text, *new = listing->text;
    size_t head = 0, tail = 0;
    while (head < MIN(old->len, new->len) && old->str[head] == new->str[head])
        head++;
    head -= head > 0 && old->str[head - 1] == '\r';
    while (head + tail < MIN(old->len, new->len) &&
           old->str[old->len - 1 - tail] == new->str[new->len - 1 - tail])
        tail++;
    tail -= tail > 0 && old->str[old->len - tail] == '\n';
    g_autofree char *text = g_strndup(new->str + head, new->len - head - tail);
    g_autoptr(GArray) edits = edits_new();
    edits_add(edits, &(Fix){.span = {head, old->len - tail}, .text = text});
    window_make_edits(self, edits, summary);
}

bool window_enter_line(TypeinWindow *self, const char *line, GError **error) {
    g_autoptr(Listing) listing = listing_with_line(program_of(self), line, error);
    if (!listing)
        return false;
    guint before = program_of(self)->listing->lines->len, after = listing->lines->len;
    g_autofree char *summary = g_strdup_printf("%s line %u",
                                               after > before   ? "Added"
                                               : after < before ? "Deleted"
                                                                : "Changed",
                                               (guint)g_ascii_strtoull(line, NULL, 10));
    bool was_running = typein_run_get_state(self->run) == RUN_MOVING;
    change_text(self, listing, summary);
    if (was_running)
        g_action_group_activate_action(G_ACTION_GROUP(self), "continue", NULL);
    else
        typein_immediate_pane_focus(self->immediate);
    return true;
}

// The previous run

guint window_unsaved_inputs(TypeinWindow *self) {
    guint count = debugger_input_count(debugger_of(self), false);
    return MAX(count, self->saved_inputs) - MIN(count, self->saved_inputs) >= WORTHY_INPUTS ? count : 0;
}

void window_mark_run_saved(TypeinWindow *self) {
    self->saved_inputs = debugger_input_count(debugger_of(self), false);
}

// A run that took no effort never displaces one that did.
void window_replace_run(TypeinWindow *self, Debugger *debugger, const char *summary) {
    bool is_worthy = window_unsaved_inputs(self) > 0;
    bool is_kept =
        window_run_has_begun(self) &&
        (is_worthy || !self->previous_run || debugger_input_count(self->previous_run, false) < WORTHY_INPUTS);
    window_cancel_replay(self);
    self->saved_inputs = 0;
    Debugger *old = typein_run_exchange(self->run, debugger);
    if (is_kept) {
        g_clear_pointer(&self->previous_run, debugger_free);
        self->previous_run = old;
    } else {
        debugger_free(old);
    }
    window_show_edit_notice(self);
    if (is_worthy)
        window_toast_with_button(self, summary ?: "Started a new run", "_Previous Run", "win.previous-run",
                                 UNDO_SECONDS);
    else if (summary)
        window_toast(self, summary);
}

WINDOW_ACTION(previous_run) {
    Debugger *previous = g_steal_pointer(&self->previous_run);
    if (!previous)
        return;
    const Dialect *dialect = debugger_program(previous)->dialect;
    if (dialect != typein_document_get_dialect(self->document))
        typein_document_set_dialect(self->document, dialect);
    window_replace_run(self, previous, "Back in the previous run");
}

static void use_seed(TypeinWindow *self, const char *text) {
    guint64 seed = 0;
    g_autofree char *digits = g_strstrip(g_strdup(text));
    if (*digits && !g_ascii_string_to_unsigned(digits, 10, 0, G_MAXUINT32, &seed, NULL)) {
        window_toast_printf(self, "A seed is a whole number from 0 to %u", G_MAXUINT32);
        return;
    }
    self->options.has_seed = *digits != '\0';
    self->options.seed = seed;
    if (self->document && (!*digits || seed != debugger_seed(debugger_of(self))))
        window_restart(self);
}

WINDOW_ACTION(set_seed) {
    g_autofree char *seed = g_strdup_printf("%u", debugger_seed(debugger_of(self)));
    window_ask_text(self, "Seed",
                    "Every run from now on starts with this seed, and a new one restarts. Leave it empty for "
                    "the time of day.",
                    seed, use_seed);
}

void typein_window_show_game(TypeinWindow *self, const char *name, Debugger *debugger) {
    g_autoptr(Program) linked = self->document ? window_linked_program(self) : NULL;
    if (linked && programs_match(linked, debugger_program(debugger))) {
        window_replace_run(self, debugger, "This is the game from the comparison");
    } else {
        if (self->document)
            self = typein_window_new(gtk_window_get_application(GTK_WINDOW(self)), self->options);
        g_autoptr(GError) error = NULL;
        SourceFile *file = source_file_of_program(name, debugger_program(debugger), &error);
        if (file) {
            window_show_file(self, file, debugger);
        } else {
            window_toast(self, error->message);
            debugger_free(debugger);
        }
    }
    gtk_window_present(GTK_WINDOW(self));
}

// Replaying. The old run must stay as it is meanwhile, so any change to it or to the text cancels the replay.

void window_cancel_replay(TypeinWindow *self) {
    g_clear_handle_id(&self->replaying, g_source_remove);
    g_clear_pointer(&self->replay, replay_free);
    if (self->toast && g_strcmp0(adw_toast_get_action_name(self->toast), "win.cancel-replay") == 0)
        adw_toast_dismiss(self->toast);
}

static gboolean replay_on(gpointer window) {
    TypeinWindow *self = window;
    if (!replay_advance(self->replay, DRIVER_SLICE_MICROSECONDS))
        return G_SOURCE_CONTINUE;
    const ReplayDifference *difference = replay_difference(self->replay);
    g_autofree char *summary = difference
                                   ? g_strdup_printf("The replay first differs at line %u. %s",
                                                     location_line(difference->location), difference->message)
                                   : g_strdup("The replay went just as before");
    self->replaying = 0;
    typein_immediate_pane_answer(self->immediate, summary, false); // it outlasts the toast
    window_replace_run(self, replay_take_debugger(self->replay), summary);
    return G_SOURCE_REMOVE;
}

static void start_replay(TypeinWindow *self) {
    if (!self->document)
        return;
    if (!window_run_has_begun(self) || has_other_dialect(self)) {
        window_toast(self, has_other_dialect(self) ? "A run can be replayed only in its own dialect"
                                                   : "There is no run to replay yet");
        return;
    }
    typein_run_pause(self->run);
    window_cancel_replay(self);
    g_autoptr(Program) linked = window_linked_program(self);
    self->replay = replay_new(debugger_of(self), linked->listing);
    self->replaying = g_idle_add(replay_on, self);
    window_toast_with_button(self, "Replaying your game on the new text…", "_Cancel", "win.cancel-replay", 0);
}

WINDOW_ACTION(replay) {
    start_replay(self);
}

WINDOW_ACTION(cancel_replay) {
    window_cancel_replay(self);
}

const GActionEntry window_live_edit_actions[] = {
    {"edit-here", edit_here}, {"previous-run", previous_run},   {"set-seed", set_seed},
    {"replay", replay},       {"cancel-replay", cancel_replay}, {NULL},
};
