// Reproducing a finding, and applying fixes. One such job runs at a time, on another thread, and any edit
// cancels it. A fix is one step of the editor's undo history.
#include "analyzer/edit/fixes.h"
#include "analyzer/lint/lint.h"
#include "analyzer/search/confirm.h"
#include "app/common/editor_text.h"
#include "app/gui/quickfix/reproduction.h"
#include "app/gui/window/private.h"
#include "base/text.h"

static LintResult *lint_result_of(TypeinWindow *self) {
    return typein_document_get_lint_result(self->document);
}

static const Finding *selected_finding(TypeinWindow *self) {
    const Finding *finding = typein_findings_pane_get_finding(self->findings);
    if (!finding)
        window_toast(self, "No finding is selected; F8 goes to the next");
    return finding;
}

// Work on another thread, and a toast's Undo, both belong to the text as it was.
void window_cancel_quickfix(TypeinWindow *self) {
    g_cancellable_cancel(self->quickfix_job);
    g_clear_object(&self->quickfix_job);
    const char *action = self->toast ? adw_toast_get_action_name(self->toast) : NULL;
    if (g_strcmp0(action, "win.cancel-quickfix") == 0 || g_strcmp0(action, "win.undo-fix") == 0)
        adw_toast_dismiss(self->toast);
}

static GCancellable *begin_work(TypeinWindow *self) {
    window_cancel_quickfix(self);
    return self->quickfix_job = g_cancellable_new();
}

WINDOW_ACTION(cancel_quickfix) {
    g_cancellable_cancel(self->quickfix_job);
}

// Show Me

// If it was cancelled, the window may be gone.
static void on_reproduced(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer window) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Reproduction) reproduction = reproduction_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    TypeinWindow *self = window;
    if (!reproduction) {
        window_toast(self, error->message);
        return;
    }
    guint32 fault = machine_failure(debugger_machine(reproduction->debugger))->span.start;
    g_autofree char *summary = g_strdup_printf("%s. Step back to see why.", reproduction->summary);
    window_replace_run(self, g_steal_pointer(&reproduction->debugger), summary);
    typein_listing_view_go_to(self->listing, fault);
}

WINDOW_ACTION(show_me) {
    const Finding *finding = selected_finding(self);
    if (!finding)
        return;
    if (!finding_may_crash(finding)) {
        window_toast(self, "This finding is no crash, so there is none to show; F9 stops the run at it");
        return;
    }
    g_autoptr(DiskSource) disk = window_disk_new(self);
    reproduction_start(lint_result_of(self), finding, disk, begin_work(self), on_reproduced, self);
    g_autofree char *text =
        g_strdup_printf("Searching for input that makes line %u fail…", finding->place.line);
    window_toast_with_button(self, text, "_Cancel", "win.cancel-quickfix", 0);
}

// Fixes

void window_make_edits(TypeinWindow *self, const GArray *edits, const char *summary) {
    const guint undo_seconds = 8;
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(typein_document_get_buffer(self->document));
    const Dialect *dialect = typein_document_get_dialect(self->document);
    gtk_text_buffer_begin_user_action(buffer);
    for (guint i = edits->len; i-- > 0;) {
        const Fix *edit = &g_array_index(edits, Fix, i);
        g_autofree char *text = editor_text_from_bytes(dialect, edit->text, strlen(edit->text));
        GtkTextIter start = iter_at_offset(buffer, edit->span.start),
                    end = iter_at_offset(buffer, edit->span.end);
        gtk_text_buffer_delete(buffer, &start, &end);
        gtk_text_buffer_insert(buffer, &start, text, -1);
    }
    gtk_text_buffer_end_user_action(buffer);
    typein_listing_view_go_to(self->listing, g_array_index(edits, Fix, 0).span.start);
    gtk_widget_grab_focus(GTK_WIDGET(self->listing));
    window_toast_with_button(self, summary, "_Undo", "win.undo-fix", undo_seconds);
}

// A guess may be far from its finding.
static char *describe_change(const Program *program, const Fix *fix) {
    for (const Line *line = program->lines; line < program->lines + program->line_count; line++) {
        if (fix->span.start >= line->span.start && fix->span.end <= line->span.end)
            return g_strdup_printf("Changed line %u", line->number);
    }
    return g_strdup("Changed the listing");
}

static void make_fix(TypeinWindow *self, const Fix *fix) {
    const Program *program = lint_result_of(self)->program;
    if (!fix_is_sound(program, fix)) {
        window_toast(self, "That edit would break the line, so it was not made");
        return;
    }
    g_autoptr(GArray) edits = edits_new();
    edits_add(edits, fix);
    g_autofree char *summary = describe_change(program, fix);
    window_make_edits(self, edits, summary);
}

WINDOW_ACTION(apply_fix) {
    const Finding *finding = selected_finding(self);
    if (finding && finding->fix.text)
        make_fix(self, &finding->fix);
    else if (finding)
        window_toast(self, finding->alternatives->len
                               ? "No guess is clearly the best; choose one under the finding"
                               : "This finding has no fix to offer");
}

WINDOW_ACTION(apply_alternative) {
    const Finding *finding = selected_finding(self);
    guint index = g_variant_get_uint32(parameter);
    if (finding && index < finding->alternatives->len)
        make_fix(self, &g_array_index(finding->alternatives, Fix, index));
}

typedef struct {
    Program *program;
    Selection selection;
} FixJob;

static void fix_job_free(gpointer job) {
    program_unref(((FixJob *)job)->program);
    g_free(job);
}

static GPtrArray *lint_selected(const Program *program, void *job) {
    return lint_program(program, ((FixJob *)job)->selection);
}

static void choose_safe_edits(GTask *task, G_GNUC_UNUSED gpointer source, gpointer job,
                              G_GNUC_UNUSED GCancellable *cancellable) {
    g_auto(AppliedFixes) applied = apply_fixes(((FixJob *)job)->program, (FixOptions){lint_selected, job});
    g_task_return_pointer(task, g_steal_pointer(&applied.edits), (GDestroyNotify)g_array_unref);
}

static void on_edits_chosen(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer window) {
    g_autoptr(GArray) edits = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!edits) // cancelled
        return;
    g_autofree char *summary = g_strdup_printf("Made %u change%s that %s behaviour", edits->len,
                                               plural(edits->len), edits->len == 1 ? "keeps" : "keep");
    if (edits->len > 0)
        window_make_edits(window, edits, summary);
    else
        window_toast(window, "No finding has a fix that keeps behaviour");
}

WINDOW_ACTION(fix_all) {
    g_autoptr(GTask) task = g_task_new(NULL, begin_work(self), on_edits_chosen, self);
    FixJob job = {program_ref(program_of(self)), settings_selection(&file_of(self)->settings)};
    g_task_set_task_data(task, g_memdup2(&job, sizeof job), fix_job_free);
    g_task_run_in_thread(task, choose_safe_edits);
}

WINDOW_ACTION(undo_fix) {
    gtk_text_buffer_undo(GTK_TEXT_BUFFER(typein_document_get_buffer(self->document)));
}

const GActionEntry window_quickfix_actions[] = {
    {"show-me", show_me},
    {"apply-fix", apply_fix},
    {"apply-alternative", apply_alternative, "u"},
    {"fix-all", fix_all},
    {"undo-fix", undo_fix},
    {"cancel-quickfix", cancel_quickfix},
    {NULL},
};
