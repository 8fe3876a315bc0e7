// One analysis runs at a time, on another thread, shortly after the typing pauses. A result whose revision is
// out of date is dropped, and the next one starts.
#include "app/gui/listing/document.h"

#include "analyzer/edit/edits.h"
#include "analyzer/lint/baseline.h"
#include "app/common/lint_result.h"
#include "app/gui/widgets/widgets.h"
#include "base/file.h"
#include "grammars/families/families.h"
#include "grammars/families/library.h"

// The renumberings that the listing has been through, so that its baseline can follow when it is saved. The
// undo history knows nothing of them, so an undo or a redo is recognised as one by the text that it leaves.

typedef struct {
    Program *before, *after;
    GArray *edits;
} RenumberStep;

typedef struct {
    RenumberStep forwards, backwards;
} RenumberEntry;

typedef struct {
    GPtrArray *entries; // RenumberEntry: all there have been
    GPtrArray *done;    // those that can be undone, the latest last
    GPtrArray *undone;  // those that can be redone, the next last
    GPtrArray *unsaved; // RenumberStep: from the file to the present text
} RenumberLog;

static void entry_free(gpointer data) {
    RenumberEntry *entry = data;
    program_unref(entry->forwards.before);
    program_unref(entry->forwards.after);
    g_array_unref(entry->forwards.edits);
    g_array_unref(entry->backwards.edits);
    g_free(entry);
}

static void renumber_log_clear(RenumberLog *log) {
    g_ptr_array_unref(log->entries);
    g_ptr_array_unref(log->done);
    g_ptr_array_unref(log->undone);
    g_ptr_array_unref(log->unsaved);
}

static GArray *invert(const GArray *edits, const Program *before) {
    GArray *inverse = edits_new();
    guint32 shift = 0; // wraps round when the text shrinks
    for (guint i = 0; i < edits->len; i++) {
        const Fix *edit = &g_array_index(edits, Fix, i);
        guint32 start = edit->span.start + shift, length = strlen(edit->text);
        g_autofree char *old = g_strndup(before->text + edit->span.start, span_length(edit->span));
        edits_add(inverse, &(Fix){.span = {start, start + length}, .text = old});
        shift += length - span_length(edit->span);
    }
    return inverse;
}

static void renumber_log_add(RenumberLog *log, Program *before, const Renumbering *renumbering) {
    RenumberEntry *entry = g_new(RenumberEntry, 1);
    *entry = (RenumberEntry){
        {program_ref(before), program_ref(renumbering->program), g_array_ref(renumbering->edits)},
        {renumbering->program, before, invert(renumbering->edits, before)}};
    g_ptr_array_add(log->entries, entry);
    g_ptr_array_add(log->done, entry);
    g_ptr_array_set_size(log->undone, 0);
    g_ptr_array_add(log->unsaved, &entry->forwards);
}

static gpointer last_of(const GPtrArray *array) {
    return array->len > 0 ? array->pdata[array->len - 1] : NULL;
}

// For after an undo or a redo that left `text`. Returns the renumbering that it amounted to, or NULL.
static const RenumberStep *renumber_log_follow(RenumberLog *log, const GString *text, bool is_undo) {
    GPtrArray *from = is_undo ? log->done : log->undone, *to = is_undo ? log->undone : log->done;
    RenumberEntry *entry = last_of(from);
    if (!entry)
        return NULL;
    RenumberStep *step = is_undo ? &entry->backwards : &entry->forwards;
    if (!g_string_equal(text, step->after->listing->text))
        return NULL;
    g_ptr_array_add(to, g_ptr_array_steal_index(from, from->len - 1));
    if (last_of(log->unsaved) == (is_undo ? &entry->forwards : &entry->backwards))
        g_ptr_array_remove_index(log->unsaved, log->unsaved->len - 1);
    else
        g_ptr_array_add(log->unsaved, step);
    return step;
}

// For the listing at the path `from`, to be saved at `to`.
static bool renumber_log_carry_baseline(const RenumberLog *log, const char *from, const char *to,
                                        BaselineUpdate *update, GError **error) {
    for (guint i = 0; i < log->unsaved->len; i++) {
        const RenumberStep *step = log->unsaved->pdata[i];
        if (!baseline_renumber(i == 0 ? from : to, step->before, step->edits, to, step->after, update, error))
            return false;
    }
    return true;
}

// The document

enum {
    TYPING_PAUSE_MILLISECONDS = 200
};

typedef struct {
    GtkTextMark *mark;
    char *condition, *log;
    guint stop_on_hit;
    bool is_disabled;
} BreakpointAnchor;

struct _TypeinDocument {
    GObject parent;
    SourceFile *file;
    AnnotationStore *annotations;
    RenumberLog renumberings;
    TypeinBasicBuffer *buffer;
    char *dialect_reason;
    bool keeps_detecting;
    const Dialect *portable_to;
    const Proofreader *chosen_proofreader, *fitted_proofreader;
    guint revision;   // goes up with every edit
    Program *program; // this and `lint` are NULL until they are made for this revision
    LintResult *lint;
    ReaderFacts *facts; // of this or an earlier program; or NULL
    guint pause_timer;
    bool is_analysing;
    GArray *anchors; // BreakpointAnchor: the breakpoints
};

G_DEFINE_FINAL_TYPE(TypeinDocument, typein_document, G_TYPE_OBJECT)

enum {
    EDITED,
    ANALYSED,
    BREAKPOINTS_CHANGED,
    ANNOTATIONS_CHANGED,
    PROOFREADER_CHANGED,
    SAVED,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

// The file's own listing is better while it fits: a tokenised one has constants that its text only nears.
static Listing *present_listing(TypeinDocument *self) {
    g_autoptr(GString) bytes = typein_basic_buffer_get_bytes(self->buffer);
    Listing *saved = self->file->program->listing;
    if (g_string_equal(bytes, saved->text))
        return listing_ref(saved);
    Listing *listing = listing_from_text(bytes->str, bytes->len);
    // A ^Z ends the program, but saving must keep what was typed after it.
    g_string_append_len(listing->text, bytes->str + listing->text->len,
                        (gssize)(bytes->len - listing->text->len));
    return listing;
}

static const Proofreader *fit_proofreader(TypeinDocument *self, const Program *program) {
    if (program->listing->sums->len == 0 && !self->file->settings.sums)
        return NULL;
    g_auto(Proofreading) proofreading =
        proofread(program->listing, program->dialect, NULL, self->file->settings.sums);
    return proofreading.proofreader;
}

static void adopt_program(TypeinDocument *self, Program *program) {
    if (program->dialect_reason) {
        g_free(self->dialect_reason);
        self->dialect_reason = g_strdup(program->dialect_reason);
    }
    typein_basic_buffer_set_dialect(self->buffer, program->dialect);
    g_clear_pointer(&self->program, program_unref);
    self->program = program_ref(program);
    self->fitted_proofreader = fit_proofreader(self, program);
    annotation_store_follow(self->annotations, program);
}

static const Dialect *dialect_to_parse(TypeinDocument *self) {
    return self->keeps_detecting ? NULL : typein_document_get_dialect(self);
}

// Analysis

typedef struct {
    guint revision;
    Program *program; // if it is parsed already
    Listing *listing; // otherwise
    const Dialect *dialect;
    Selection selection;
    bool is_detected;
    const Dialect *portable_to;
} LintJob;

static void job_free(gpointer data) {
    LintJob *job = data;
    g_clear_pointer(&job->program, program_unref);
    g_clear_pointer(&job->listing, listing_unref);
    g_free(job);
}

static void do_job(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                   G_GNUC_UNUSED GCancellable *cancel) {
    LintJob *job = data;
    if (!job->program)
        job->program =
            program_suit_library(program_parse(job->listing, job->dialect), job->selection.library);
    LintResult *lint = job->is_detected ? lint_result_new_detected(job->program, job->selection)
                                        : lint_result_new(job->program, job->selection);
    if (job->portable_to && !lint->foreign)
        portability_check(lint->program, job->portable_to, job->selection, lint->findings, &lint->skipped);
    g_task_return_pointer(task, lint, (GDestroyNotify)lint_result_unref);
}

static void analyse(TypeinDocument *self);

// The task holds no reference, so that the document is never finalized on the task's thread.
static void finish_job(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data) {
    g_autoptr(TypeinDocument) self = data;
    g_autoptr(LintResult) lint = g_task_propagate_pointer(G_TASK(result), NULL);
    const LintJob *job = g_task_get_task_data(G_TASK(result));
    self->is_analysing = false;
    if (job->revision == self->revision) {
        adopt_program(self, lint->program);
        g_clear_pointer(&self->lint, lint_result_unref);
        self->lint = g_steal_pointer(&lint);
        g_signal_emit(self, signals[ANALYSED], 0);
    } else if (!self->pause_timer) {
        analyse(self);
    }
}

static void analyse(TypeinDocument *self) {
    if (self->is_analysing)
        return;
    self->is_analysing = true;
    LintJob *job = g_new(LintJob, 1);
    *job = (LintJob){self->revision,
                     self->program ? program_ref(self->program) : NULL,
                     self->program ? NULL : present_listing(self),
                     dialect_to_parse(self),
                     settings_selection(&self->file->settings),
                     self->dialect_reason != NULL,
                     self->portable_to};
    g_autoptr(GTask) task = g_task_new(NULL, NULL, finish_job, g_object_ref(self));
    g_task_set_task_data(task, job, job_free);
    g_task_run_in_thread(task, do_job);
}

static gboolean on_pause(gpointer data) {
    TypeinDocument *self = data;
    self->pause_timer = 0;
    analyse(self);
    return G_SOURCE_REMOVE;
}

static void on_edit(TypeinDocument *self) {
    self->revision++;
    g_clear_pointer(&self->program, program_unref);
    g_clear_pointer(&self->lint, lint_result_unref);
    g_clear_handle_id(&self->pause_timer, g_source_remove);
    self->pause_timer = g_timeout_add(TYPING_PAUSE_MILLISECONDS, on_pause, self);
    g_signal_emit(self, signals[EDITED], 0);
}

// Annotations are sure of their lines only if they see a renumbering apart from any other edit.
static void follow_renumbering(TypeinDocument *self, const Program *before, const Program *after) {
    annotation_store_follow(self->annotations, before);
    annotation_store_follow(self->annotations, after);
}

void typein_document_record_renumbering(TypeinDocument *self, Program *before,
                                        const Renumbering *renumbering) {
    renumber_log_add(&self->renumberings, before, renumbering);
    follow_renumbering(self, before, renumbering->program);
}

static void follow_history(TypeinDocument *self, bool is_undo) {
    g_autoptr(GString) text = typein_basic_buffer_get_bytes(self->buffer);
    const RenumberStep *step = renumber_log_follow(&self->renumberings, text, is_undo);
    if (step)
        follow_renumbering(self, step->before, step->after);
}

static void on_undo(TypeinDocument *self) {
    follow_history(self, true);
}

static void on_redo(TypeinDocument *self) {
    follow_history(self, false);
}

// The object

static void anchor_clear(gpointer data) {
    BreakpointAnchor *anchor = data;
    gtk_text_buffer_delete_mark(gtk_text_mark_get_buffer(anchor->mark), anchor->mark);
    g_free(anchor->condition);
    g_free(anchor->log);
}

static void finalize(GObject *object) {
    TypeinDocument *self = TYPEIN_DOCUMENT(object);
    g_clear_handle_id(&self->pause_timer, g_source_remove);
    g_array_unref(self->anchors);
    g_clear_pointer(&self->lint, lint_result_unref);
    g_clear_pointer(&self->program, program_unref);
    g_object_unref(self->buffer);
    annotation_store_free(self->annotations);
    g_clear_pointer(&self->facts, reader_facts_free);
    renumber_log_clear(&self->renumberings);
    source_file_free(self->file);
    g_free(self->dialect_reason);
    G_OBJECT_CLASS(typein_document_parent_class)->finalize(object);
}

static void typein_document_class_init(TypeinDocumentClass *class) {
    static const char *const names[SIGNAL_COUNT] = {
        "edited", "analysed", "breakpoints-changed", "annotations-changed", "proofreader-changed", "saved"};
    G_OBJECT_CLASS(class)->finalize = finalize;
    for (guint i = 0; i < SIGNAL_COUNT; i++)
        signals[i] = g_signal_new(names[i], G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void typein_document_init(TypeinDocument *self) {
    self->anchors = g_array_new(FALSE, FALSE, sizeof(BreakpointAnchor));
    g_array_set_clear_func(self->anchors, anchor_clear);
}

TypeinDocument *typein_document_new(SourceFile *file) {
    TypeinDocument *self = g_object_new(TYPEIN_TYPE_DOCUMENT, NULL);
    self->file = file;
    self->portable_to = file->settings.portable_to;
    self->annotations = annotation_store_new(file->path);
    self->renumberings = (RenumberLog){g_ptr_array_new_with_free_func(entry_free), g_ptr_array_new(),
                                       g_ptr_array_new(), g_ptr_array_new()};
    self->keeps_detecting = file->program->line_count == 0;
    self->buffer = typein_basic_buffer_new(file->program->dialect, file->program->listing->text);
    g_signal_connect_object(self->buffer, "changed", G_CALLBACK(on_edit), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->buffer, "undo", G_CALLBACK(on_undo), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(self->buffer, "redo", G_CALLBACK(on_redo), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    adopt_program(self, file->program);
    analyse(self);
    return self;
}

TypeinBasicBuffer *typein_document_get_buffer(TypeinDocument *self) {
    return self->buffer;
}

const SourceFile *typein_document_get_file(TypeinDocument *self) {
    return self->file;
}

bool typein_document_is_modified(TypeinDocument *self) {
    return gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(self->buffer)) || self->annotations->is_modified;
}

static bool check_saving(TypeinDocument *self, const char *path, guint flags, GError **error) {
    const SourceFile *file = self->file;
    if (!file->path || !file_is_same(path, file->path))
        return source_file_check_output(file, path, error);
    if (!(flags & SAVE_OVER_LISTING) && source_file_has_changed(file)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                    "Something else has changed “%s” since it was opened here.", file->name);
        return false;
    }
    g_autofree char *loss = flags & SAVE_PLAINLY ? NULL : source_file_describe_loss(file);
    if (loss) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    "“%s” has %s. Saving writes the listing as it is shown here; Save As keeps the original.",
                    file->name, loss);
        return false;
    }
    // Annotations that can't be read can't follow a renumbering.
    return self->renumberings.unsaved->len == 0 || !self->annotations->load_error ||
           annotation_store_check_writable(self->annotations, error);
}

bool typein_document_save(TypeinDocument *self, const char *path, guint flags, GError **error) {
    Program *program = typein_document_get_program(self);
    annotation_store_follow(self->annotations, program);
    g_autofree char *notes = NULL, *notes_file = notes_path(path);
    g_auto(BaselineUpdate) baseline = {0};
    if (!check_saving(self, path, flags, error) ||
        !annotation_store_render(self->annotations, path, flags & SAVE_OVER_ANNOTATIONS, &notes, error) ||
        (self->file->path &&
         !renumber_log_carry_baseline(&self->renumberings, self->file->path, path, &baseline, error)))
        return false;

    g_autoptr(GBytes) contents = source_file_render(self->file, program);
    FileContents files[3] = {{path, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents)}};
    guint count = 1;
    if (notes)
        files[count++] = (FileContents){notes_file, notes, strlen(notes)};
    if (baseline.text)
        files[count++] = (FileContents){baseline.path, baseline.text, strlen(baseline.text)};
    if (!files_write(files, count, error))
        return false;

    source_file_set_saved(self->file, program, path, contents);
    annotation_store_set_saved(self->annotations, self->file->path, program);
    g_ptr_array_set_size(self->renumberings.unsaved, 0);
    gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(self->buffer), FALSE);
    g_signal_emit(self, signals[ANNOTATIONS_CHANGED], 0);
    g_signal_emit(self, signals[SAVED], 0);
    return true;
}

bool typein_document_write_draft(TypeinDocument *self, Draft *draft, GError **error) {
    g_autoptr(GString) text = typein_basic_buffer_get_bytes(self->buffer);
    g_autofree char *etag = g_strdup(self->annotations->etag);
    DraftContents contents = {
        self->file->name, self->file->path, self->file->checksum, etag, dialect_to_parse(self), text};
    return draft_write(draft, &contents, annotation_store_unsaved_notes(self->annotations), error);
}

void typein_document_restore(TypeinDocument *self, const Draft *draft) {
    const DraftContents *contents = draft_contents(draft);
    if (contents->dialect &&
        (self->keeps_detecting || contents->dialect != typein_document_get_dialect(self)))
        typein_document_set_dialect(self, contents->dialect);
    typein_basic_buffer_set_bytes(self->buffer, contents->text);
    Notes *notes = self->file->path ? draft_load_notes(draft, typein_document_get_program(self)) : NULL;
    if (notes)
        annotation_store_restore(self->annotations, notes, contents->notes_etag);
    g_signal_emit(self, signals[ANNOTATIONS_CHANGED], 0);
}

Program *typein_document_get_program(TypeinDocument *self) {
    if (!self->program) {
        g_autoptr(Listing) listing = present_listing(self);
        g_autoptr(Program) program = program_parse(listing, dialect_to_parse(self));
        adopt_program(self, program);
    }
    return self->program;
}

LintResult *typein_document_get_lint_result(TypeinDocument *self) {
    return self->lint;
}

ReaderFacts *typein_document_get_facts(TypeinDocument *self) {
    Program *program = typein_document_get_program(self);
    if (self->facts && reader_facts_program(self->facts) != program)
        g_clear_pointer(&self->facts, reader_facts_free);
    self->facts = self->facts ?: reader_facts_new(program);
    return self->facts;
}

AnnotationStore *typein_document_get_annotations(TypeinDocument *self) {
    return self->annotations;
}

// The dialect

const Dialect *typein_document_get_dialect(TypeinDocument *self) {
    return typein_basic_buffer_get_dialect(self->buffer);
}

const char *typein_document_get_dialect_reason(TypeinDocument *self) {
    return self->dialect_reason;
}

static guint32 anchor_offset(const BreakpointAnchor *anchor) {
    GtkTextIter at = iter_at_mark(anchor->mark);
    return gtk_text_iter_get_offset(&at);
}

void typein_document_set_dialect(TypeinDocument *self, const Dialect *dialect) {
    g_autoptr(Listing) listing = present_listing(self);
    g_autoptr(Program) program =
        program_suit_library(program_parse(listing, dialect), self->file->settings.load.library);
    self->keeps_detecting = !dialect && !self->file->path;
    g_clear_pointer(&self->dialect_reason, g_free);

    // Another character set replaces the whole text, which would sweep the breakpoints to one end.
    g_autofree guint32 *offsets = g_new(guint32, self->anchors->len);
    guint count = self->anchors->len;
    for (guint i = 0; i < count; i++)
        offsets[i] = anchor_offset(&g_array_index(self->anchors, BreakpointAnchor, i));
    adopt_program(self, program);
    for (guint i = 0; i < count; i++) {
        GtkTextIter at = iter_at_offset(self->buffer, offsets[i]);
        gtk_text_buffer_move_mark(GTK_TEXT_BUFFER(self->buffer),
                                  g_array_index(self->anchors, BreakpointAnchor, i).mark, &at);
    }
    on_edit(self);
}

const Dialect *typein_document_get_portable_to(TypeinDocument *self) {
    return self->portable_to;
}

void typein_document_set_portable_to(TypeinDocument *self, const Dialect *target) {
    if (target == self->portable_to)
        return;
    self->portable_to = target;
    self->revision++;
    analyse(self);
}

const Proofreader *typein_document_get_proofreader(TypeinDocument *self) {
    const Proofreader *chosen = self->chosen_proofreader;
    return chosen ? proofreader_named(typein_document_get_dialect(self), chosen->name) : NULL;
}

void typein_document_set_proofreader(TypeinDocument *self, const Proofreader *proofreader) {
    self->chosen_proofreader = proofreader;
    g_signal_emit(self, signals[PROOFREADER_CHANGED], 0);
}

const Proofreader *typein_document_get_shown_proofreader(TypeinDocument *self) {
    return typein_document_get_proofreader(self) ?: self->fitted_proofreader;
}

// Breakpoints

static StatementId anchored_statement(TypeinDocument *self, guint index) {
    const Program *program = typein_document_get_program(self);
    return locate_statement(program, anchor_offset(&g_array_index(self->anchors, BreakpointAnchor, index)));
}

static int breakpoint_order(gconstpointer a, gconstpointer b) {
    return (int)((const ListedBreakpoint *)a)->statement - (int)((const ListedBreakpoint *)b)->statement;
}

char *listed_breakpoint_describe(ListedBreakpoint breakpoint) {
    GString *text = g_string_new(NULL);
    if (breakpoint.log)
        g_string_printf(text, "Logs %s", breakpoint.log);
    else if (breakpoint.stop_on_hit)
        g_string_printf(text, "Stops at hit %u", breakpoint.stop_on_hit);
    if (breakpoint.condition)
        g_string_append_printf(text, "%s if %s", text->len ? "" : "Stops", breakpoint.condition);
    return g_string_free(text, FALSE);
}

GArray *typein_document_list_breakpoints(TypeinDocument *self) {
    GArray *breakpoints = g_array_new(FALSE, FALSE, sizeof(ListedBreakpoint));
    for (guint i = 0; i < self->anchors->len; i++) {
        const BreakpointAnchor *anchor = &g_array_index(self->anchors, BreakpointAnchor, i);
        ListedBreakpoint listed = {anchored_statement(self, i), anchor->condition, anchor->log,
                                   anchor->stop_on_hit, anchor->is_disabled};
        if (listed.statement != NO_STATEMENT)
            g_array_append_val(breakpoints, listed);
    }
    g_array_sort(breakpoints, breakpoint_order);
    return breakpoints;
}

static bool remove_anchors(TypeinDocument *self, StatementId first, StatementId end) {
    guint before = self->anchors->len;
    for (guint i = before; i-- > 0;) {
        StatementId statement = anchored_statement(self, i);
        if (statement >= first && statement < end)
            g_array_remove_index(self->anchors, i);
    }
    return self->anchors->len < before;
}

void typein_document_set_breakpoint(TypeinDocument *self, ListedBreakpoint breakpoint) {
    StatementId statement = breakpoint.statement;
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
    GtkTextIter at =
        iter_at_offset(buffer, typein_document_get_program(self)->statements[statement].span.start);
    BreakpointAnchor anchor = {gtk_text_buffer_create_mark(buffer, NULL, &at, FALSE),
                               g_strdup(breakpoint.condition), g_strdup(breakpoint.log),
                               breakpoint.stop_on_hit, breakpoint.is_disabled};
    remove_anchors(self, statement, statement + 1);
    g_array_append_val(self->anchors, anchor);
    g_signal_emit(self, signals[BREAKPOINTS_CHANGED], 0);
}

bool typein_document_remove_breakpoints(TypeinDocument *self, StatementId first, StatementId end) {
    if (!remove_anchors(self, first, end))
        return false;
    g_signal_emit(self, signals[BREAKPOINTS_CHANGED], 0);
    return true;
}
