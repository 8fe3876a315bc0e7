// Annotating, renumbering, converting, and opening the cross-reference. A dialog says what would happen while
// its fields are changed, and can't be accepted while the analyzer refuses it.
#include "analyzer/edit/convert.h"
#include "analyzer/edit/footprint.h"
#include "analyzer/edit/renumber.h"
#include "analyzer/rules/analysis.h"
#include "app/gui/model/wording.h"
#include "app/gui/tools/xref_window.h"
#include "app/gui/window/private.h"
#include "grammars/families/families.h"

enum {
    MOST_SENTENCES = 4
};

// Naming a variable and commenting a line. Neither touches the listing.

static AnnotationStore *annotations_of(TypeinWindow *self) {
    return typein_document_get_annotations(self->document);
}

static const Line *line_at_cursor(TypeinWindow *self) {
    return locate_line(program_of(self), typein_listing_view_get_cursor(self->listing));
}

static const Expr *name_at_cursor(TypeinWindow *self) {
    return locate_name(program_of(self), typein_listing_view_get_cursor(self->listing));
}

static void report_annotation(TypeinWindow *self, const GError *error) {
    g_signal_emit_by_name(self->document, "annotations-changed");
    window_check_fit(self);
    g_signal_emit_by_name(self->run, "settled");
    if (error)
        window_alert(self, "Can’t Save the Annotations", error->message);
    else if (annotations_of(self)->is_modified)
        window_toast(self, "The annotation depends on unsaved edits, so it will be saved with the listing");
}

bool window_report_unreadable_annotations(TypeinWindow *self) {
    const GError *error = annotations_of(self)->load_error;
    if (error)
        window_toast_printf(self, "Can’t read the annotations in %s", error->message);
    return error != NULL;
}

// It is said before the user has typed an annotation, not after.
static bool can_annotate(TypeinWindow *self) {
    if (window_front_listing(self) != self->listing) {
        window_toast(self, "The run loaded this program. Open its file to annotate it");
        return false;
    }
    if (!file_of(self)->path) {
        window_toast(self, "Save the listing first: annotations are kept beside its file");
        return false;
    }
    annotation_store_follow(annotations_of(self), program_of(self));
    if (window_report_unreadable_annotations(self))
        return false;
    g_autoptr(GError) error = NULL;
    if (!annotation_store_check_writable(annotations_of(self), &error))
        report_annotation(self, error);
    return !error;
}

static void set_comment(TypeinWindow *self, const char *text) {
    const Line *line = self->document ? line_at_cursor(self) : NULL;
    g_autoptr(GError) error = NULL;
    if (!line)
        return;
    annotation_store_set_line(annotations_of(self), program_of(self), file_of(self)->program, line->number,
                              text, &error);
    report_annotation(self, error);
}

WINDOW_ACTION(comment_line) {
    const Line *line = line_at_cursor(self);
    if (!line) {
        window_toast(self, "The cursor is not in a numbered line");
    } else if (can_annotate(self)) {
        g_autofree char *heading = g_strdup_printf("Comment on Line %u", line->number);
        window_ask_text(self, heading, "It is kept beside the listing, which stays as it is.",
                        notes_line(annotations_of(self)->notes, line->number) ?: "", set_comment);
    }
}

// The variable at the cursor, and its use there.
typedef struct {
    Analysis analysis;
    LiveRanges *ranges;
    VariableId variable; // or NO_VARIABLE
    guint range;
} CursorUse;

static CursorUse use_at_cursor(TypeinWindow *self) {
    CursorUse use = {analysis_start(program_of(self))};
    use.ranges = live_ranges_new(analysis_graph(&use.analysis), analysis_dataflow(&use.analysis));
    use.variable = variable_of(use.analysis.variables, name_at_cursor(self));
    if (use.variable != NO_VARIABLE)
        use.range =
            live_range_in(use.ranges, use.variable,
                          locate_statement(program_of(self), typein_listing_view_get_cursor(self->listing)));
    return use;
}

static void cursor_use_clear(CursorUse *use) {
    live_ranges_free(use->ranges);
    analysis_clear(&use->analysis);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CursorUse, cursor_use_clear)

// A name for the variable takes the place of any that this use has.
static void store_name(TypeinWindow *self, const char *text, bool is_for_use) {
    if (!self->document)
        return;
    g_auto(CursorUse) use = use_at_cursor(self);
    const Variables *variables = use.analysis.variables;
    g_autoptr(GError) error = NULL;
    if (use.variable == NO_VARIABLE)
        return;
    if (is_for_use ||
        notes_live_range(annotations_of(self)->notes, use.ranges, variables, use.variable, use.range))
        annotation_store_set_use(annotations_of(self), variables, use.ranges, file_of(self)->program,
                                 use.variable, use.range, is_for_use ? text : "", &error);
    if (!is_for_use && !error)
        annotation_store_set_variable(annotations_of(self), variables, use.variable, text, &error);
    report_annotation(self, error);
}

static void name_all_uses(TypeinWindow *self, const char *text) {
    store_name(self, text, false);
}

static void name_this_use(TypeinWindow *self, const char *text) {
    store_name(self, text, true);
}

static void on_all_uses_chosen(AdwMessageDialog *dialog, G_GNUC_UNUSED const char *response,
                               TypeinWindow *self) {
    name_all_uses(self, gtk_editable_get_text(GTK_EDITABLE(adw_message_dialog_get_extra_child(dialog))));
}

static void ask_for_name(TypeinWindow *self, CursorUse *use) {
    const Notes *notes = annotations_of(self)->notes;
    const char *spelling = phrase_variable(&use->analysis, use->variable);
    const char *name = notes_live_range(notes, use->ranges, use->analysis.variables, use->variable, use->range)
                           ?: notes_variable(notes, use->analysis.variables, use->variable) ?: "";
    guint count = live_range_count(use->ranges, use->variable);
    g_autofree char *heading = g_strconcat("A Name for ", spelling, NULL);
    if (count == 1) {
        window_ask_text(self, heading, "It is kept beside the listing, which stays as it is.", name,
                        name_all_uses);
        return;
    }
    g_autofree char *body = live_range_describe(use->ranges, spelling, use->variable, use->range);
    AdwMessageDialog *dialog = window_ask_text(self, heading, body, name, name_this_use);
    adw_message_dialog_set_response_label(dialog, "accept", "Name _This Use");
    adw_message_dialog_add_response(dialog, "all", "Name _All Uses");
    g_signal_connect_object(dialog, "response::all", G_CALLBACK(on_all_uses_chosen), self, 0);
}

WINDOW_ACTION(name_variable) {
    g_auto(CursorUse) use = use_at_cursor(self);
    if (use.variable == NO_VARIABLE)
        window_toast(self, "The cursor is not on a variable");
    else if (can_annotate(self))
        ask_for_name(self, &use);
}

// The dialogs

typedef struct {
    TypeinWindow *window;
    AdwMessageDialog *dialog;
    GtkBuilder *fields;
} Form;

static void form_free(gpointer data) {
    g_object_unref(((Form *)data)->fields);
    g_free(data);
}

static gpointer field(const Form *form, const char *id) {
    return gtk_builder_get_object(form->fields, id);
}

static Form *form_new(TypeinWindow *self, const char *heading, const char *resource, const char *verb,
                      void (*accept)(Form *form)) {
    Form *form = g_new(Form, 1);
    AdwMessageDialog *dialog =
        WINDOW_DIALOG(self, heading, NULL, {"close", "_Cancel"}, {"accept", verb, ADW_RESPONSE_SUGGESTED});
    *form = (Form){self, dialog, gtk_builder_new_from_resource(resource)};
    g_object_set_data_full(G_OBJECT(form->dialog), "form", form, form_free);
    adw_message_dialog_set_extra_child(form->dialog, field(form, "form"));
    g_signal_connect_swapped(form->dialog, "response::accept", G_CALLBACK(accept), form);
    return form;
}

// `outcome` is NULL if it can't be done.
static void form_report(const Form *form, const char *outcome, const Problems *problems) {
    const GPtrArray *sentences = problems_stand(problems) ? problems->refusals : problems->cautions;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(sentences->len, (guint)MOST_SENTENCES); i++) {
        g_autofree char *sentence = sentence_capitalise(sentences->pdata[i]);
        g_string_append_printf(text, "%s%s.", i ? "\n" : "", sentence);
    }
    if (sentences->len > MOST_SENTENCES)
        g_string_append_printf(text, "\nAnd %u more.", sentences->len - MOST_SENTENCES);
    g_object_set(field(form, "outcome"), "label", outcome ?: "", "visible", outcome != NULL, NULL);
    label_set_prose(field(form, "problems"), text->str);
    gtk_widget_set_visible(field(form, "problems"), text->len > 0);
    widget_set_class(field(form, "problems"), "error", !outcome);
    widget_set_class(field(form, "problems"), "warning", outcome != NULL);
    adw_message_dialog_set_response_enabled(form->dialog, "accept", outcome != NULL);
}

// Renumbering

static bool read_number(const Form *form, const char *id, guint least, guint *number, Problems *mistakes) {
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(field(form, id))));
    guint64 value = *number;
    if (*text && !g_ascii_string_to_unsigned(text, 10, least, G_MAXUINT16, &value, NULL))
        return problems_refuse(mistakes, "“%s” is not a whole number from %u to %u", text, least,
                               G_MAXUINT16);
    *number = value;
    return true;
}

// NULL if a field makes no sense.
static Renumbering *plan_renumbering(const Form *form) {
    RenumberOptions options = RENUMBER_ALL;
    options.library = file_of(form->window)->settings.load.library;
    options.keeps_dangling = gtk_check_button_get_active(field(form, "keeps_dangling"));
    options.allows_long_lines = gtk_check_button_get_active(field(form, "allows_long_lines"));
    Problems mistakes = problems_new();
    const char *lines = gtk_editable_get_text(field(form, "lines"));
    if (!line_range_parse(lines, &options.lines))
        problems_refuse(&mistakes, "“%s” " LINE_RANGE_ADVICE, lines);
    read_number(form, "start", 0, &options.start, &mistakes);
    read_number(form, "step", 1, &options.step, &mistakes);
    bool is_sound = !problems_stand(&mistakes);
    if (!is_sound)
        form_report(form, NULL, &mistakes);
    problems_clear(&mistakes);
    return is_sound ? renumbering_new(program_of(form->window), options) : NULL;
}

static char *describe_renumbering(const Renumbering *renumbering) {
    const GArray *changes = renumbering->changes;
    if (changes->len == 0)
        return g_strdup("The lines have these numbers already.");
    NumberChange first = g_array_index(changes, NumberChange, 0);
    NumberChange last = g_array_index(changes, NumberChange, changes->len - 1);
    g_autofree char *what = renumbering_describe(renumbering);
    g_autofree char *rest = g_strdup_printf(", and %u becomes %u", last.old, last.new);
    return g_strdup_printf("This changes %s.\nLine %u becomes %u%s.", what, first.old, first.new,
                           changes->len > 1 ? rest : "");
}

static void check_annotations(TypeinWindow *self, Problems *problems) {
    const AnnotationStore *annotations = typein_document_get_annotations(self->document);
    g_autoptr(GError) error = NULL;
    if ((annotations->load_error || !notes_are_empty(annotations->notes)) &&
        !annotation_store_check_writable(annotations, &error))
        problems_caution(
            problems, "the annotations can’t follow, so the listing may need saving under another name (%s)",
            error->message);
}

// A way round a refusal is offered only once it is needed.
static void preview_renumbering(Form *form) {
    g_autoptr(Renumbering) renumbering = plan_renumbering(form);
    if (!renumbering)
        return;
    g_autofree char *outcome = renumbering->edits ? describe_renumbering(renumbering) : NULL;
    check_annotations(form->window, &renumbering->problems);
    form_report(form, outcome, &renumbering->problems);
    if (renumbering->needs_dangling)
        gtk_widget_show(field(form, "keeps_dangling"));
    if (renumbering->needs_long_lines)
        gtk_widget_show(field(form, "allows_long_lines"));
}

static void accept_renumbering(Form *form) {
    TypeinWindow *self = form->window;
    g_autoptr(Renumbering) renumbering = plan_renumbering(form);
    if (!renumbering || !renumbering->edits || renumbering->edits->len == 0)
        return;
    const Line *line = locate_line(program_of(self), typein_listing_view_get_cursor(self->listing));
    guint32 cursor = line ? renumbering->program->lines[line - program_of(self)->lines].span.start : 0;
    g_autofree char *what = renumbering_describe(renumbering);
    g_autofree char *summary = g_strconcat("Renumbered ", what, NULL);
    g_object_set(self->listing, "expanded", FALSE, NULL); // or it is laid out again for every number
    g_autoptr(Program) before = program_ref(program_of(self));
    window_make_edits(self, renumbering->edits, summary);
    typein_document_record_renumbering(self->document, before, renumbering);
    typein_listing_view_go_to(self->listing, cursor);
}

// The selection's first and last lines, if it has several.
static char *selected_lines(TypeinWindow *self) {
    GtkTextIter start;
    GtkTextIter end;
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(typein_document_get_buffer(self->document));
    bool is_selected = buffer == gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->listing)) &&
                       gtk_text_buffer_get_selection_bounds(buffer, &start, &end);
    if (!is_selected)
        return g_strdup("");
    const Program *program = program_of(self);
    LineRange range = {EVERY_LINE.last, 0};
    for (const Line *line = program->lines; line < program->lines + program->line_count; line++) {
        if ((int)line->span.end > gtk_text_iter_get_offset(&start) &&
            (int)line->span.start < gtk_text_iter_get_offset(&end))
            range = (LineRange){MIN(range.first, line->number), line->number};
    }
    return range.first < range.last ? g_strdup_printf("%u-%u", range.first, range.last) : g_strdup("");
}

WINDOW_ACTION(renumber) {
    window_show_own_listing(self);
    Form *form = form_new(self, "Renumber", RESOURCE("tools/renumber.ui"), "_Renumber", accept_renumbering);
    g_autofree char *lines = selected_lines(self);
    gtk_editable_set_text(field(form, "lines"), lines);
    static const char *const changes[][2] = {{"lines", "changed"},
                                             {"start", "changed"},
                                             {"step", "changed"},
                                             {"keeps_dangling", "toggled"},
                                             {"allows_long_lines", "toggled"}};
    for (guint i = 0; i < G_N_ELEMENTS(changes); i++)
        g_signal_connect_swapped(field(form, changes[i][0]), changes[i][1], G_CALLBACK(preview_renumbering),
                                 form);
    preview_renumbering(form);
    gtk_window_present(GTK_WINDOW(form->dialog));
    gtk_widget_grab_focus(field(form, "lines"));
}

// Converting

static Conversion *plan_conversion(TypeinWindow *self, const char *path) {
    return conversion_new(program_of(self), typein_document_get_dialect_reason(self->document) != NULL,
                          self->conversion_format, path);
}

static void preview_conversion(Form *form) {
    form->window->conversion_format = format_at(gtk_drop_down_get_selected(field(form, "format")));
    g_autoptr(Conversion) conversion = plan_conversion(form->window, "");
    g_autofree char *size = conversion->program ? footprint_describe(conversion->program) : NULL;
    form_report(form, size, &conversion->problems);
}

static void convert_to(TypeinWindow *self, const char *path) {
    g_autoptr(Conversion) conversion = self->document ? plan_conversion(self, path) : NULL;
    if (!conversion || !conversion->file)
        return;
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *summary =
        g_strdup_printf("Wrote “%s” as %s", name, self->conversion_format->description);
    window_export_listing(self, path, conversion->file, summary);
}

static void accept_conversion(Form *form) {
    const Format *format = form->window->conversion_format;
    g_autofree char *suffix = format->extension && !format->shares_extension
                                  ? g_strdup(format->extension)
                                  : g_strdup_printf("-%s.bas", format->name);
    g_autofree char *name = window_suggest_name(form->window, suffix);
    window_ask_path(form->window, "Save the Converted Listing", name, convert_to);
}

WINDOW_ACTION(convert) {
    window_show_own_listing(self);
    Form *form = form_new(self, "Convert", RESOURCE("tools/convert.ui"), "_Save As…", accept_conversion);
    const Program *program = program_of(self);
    bool is_text = file_of(self)->format == &format_text;
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
    guint likely = 0;
    for (guint i = 0; format_at(i); i++) {
        gtk_string_list_append(titles, format_at(i)->title);
        if (is_text && !likely && format_suits_dialect(format_at(i), program->dialect))
            likely = i;
    }
    gtk_drop_down_set_model(field(form, "format"), G_LIST_MODEL(titles));
    gtk_drop_down_set_selected(field(form, "format"), likely);
    g_signal_connect_swapped(field(form, "format"), "notify::selected", G_CALLBACK(preview_conversion), form);
    preview_conversion(form);
    gtk_window_present(GTK_WINDOW(form->dialog));
}

// The cross-reference

WINDOW_ACTION(show_xref) {
    if (!self->xref)
        g_set_weak_pointer(&self->xref, GTK_WINDOW(typein_xref_window_new(GTK_WINDOW(self), self->document)));
    typein_xref_window_show_page(TYPEIN_XREF_WINDOW(self->xref), g_variant_get_string(parameter, NULL));
    gtk_window_present(self->xref);
}

WINDOW_ACTION(show_line) {
    window_show_own_listing(self);
    const Line *line = program_find_line(program_of(self), g_variant_get_uint32(parameter));
    if (line)
        typein_listing_view_go_to(self->listing, line->span.start);
}

static void save_graph_to(TypeinWindow *self, const char *path) {
    const char *dot = self->xref ? typein_xref_window_get_dot(TYPEIN_XREF_WINDOW(self->xref)) : NULL;
    g_autoptr(GBytes) contents = dot ? g_bytes_new(dot, strlen(dot)) : NULL;
    if (contents)
        window_export(self, path, contents, NULL);
}

WINDOW_ACTION(save_graph) {
    g_autofree char *name = window_suggest_name(self, ".dot");
    window_ask_path(self, "Save the Graph", name, save_graph_to);
}

const GActionEntry window_tool_actions[] = {
    {"renumber", renumber},           {"convert", convert},
    {"xref", show_xref, "s"},         {"show-line", show_line, "u"},
    {"save-graph", save_graph},       {"comment-line", comment_line},
    {"name-variable", name_variable}, {NULL},
};

void window_close_xref(TypeinWindow *self) {
    if (self->xref)
        gtk_window_destroy(self->xref);
    g_clear_weak_pointer(&self->xref);
}
