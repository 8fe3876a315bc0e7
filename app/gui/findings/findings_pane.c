// Both lists hold TypeinEntry objects, and share one kind of row. An entry holds the LintResult that it came
// from, so a list stays valid between an edit and the next analysis; only its fixes are then withheld.
#include "app/gui/findings/findings_pane.h"

#include "analyzer/core/ranking.h"
#include "analyzer/edit/edits.h"
#include "analyzer/search/confirm.h"
#include "app/gui/model/wording.h"
#include "app/gui/widgets/widgets.h"
#include "base/text.h"

// An entry of a list: a finding, a jump, or a use of a variable.

#define TYPEIN_TYPE_ENTRY (typein_entry_get_type())
G_DECLARE_FINAL_TYPE(TypeinEntry, typein_entry, TYPEIN, ENTRY, GObject)

struct _TypeinEntry {
    GObject parent;
    LintResult *lint;
    Place place;
    const Finding *finding; // NULL for a reference
    char *text;
    const char *label; // the rule, or the reference's role
};

G_DEFINE_FINAL_TYPE(TypeinEntry, typein_entry, G_TYPE_OBJECT)

static void finalize(GObject *object) {
    lint_result_unref(TYPEIN_ENTRY(object)->lint);
    g_free(TYPEIN_ENTRY(object)->text);
    G_OBJECT_CLASS(typein_entry_parent_class)->finalize(object);
}

static void typein_entry_class_init(TypeinEntryClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void typein_entry_init(G_GNUC_UNUSED TypeinEntry *self) {
}

static TypeinEntry *entry_new(LintResult *lint, Place place, char *text, const char *label) {
    TypeinEntry *self = g_object_new(TYPEIN_TYPE_ENTRY, NULL);
    self->lint = lint_result_ref(lint);
    self->place = place;
    self->text = text;
    self->label = label;
    return self;
}

static TypeinEntry *typein_entry_of_finding(LintResult *lint, const Finding *finding) {
    TypeinEntry *self = entry_new(lint, finding->place, sentence_capitalise(finding->message),
                                  rule_info(finding->rule)->name);
    self->finding = finding;
    return self;
}

// `THEN 100` is a GOTO of its own, which says little without its IF.
static Span context_of(const Program *program, StatementId id) {
    const Stmt *statement = &program->statements[id];
    bool follows_if = id > program_line_of(program, id)->first && statement[-1].kind == STMT_IF;
    return (Span){(follows_if ? statement - 1 : statement)->span.start, statement->span.end};
}

static TypeinEntry *typein_entry_of_reference(LintResult *lint, const Reference *reference) {
    const Program *program = lint->program;
    Place place = {program_line_of(program, reference->statement)->number, reference->span};
    return entry_new(lint, place, program_quote(program, context_of(program, reference->statement)),
                     reference->role);
}

// The buttons under the selected finding: "Show Me", its fix or its guess, and the guesses that came close.

static GtkWidget *button_new(const char *text, const char *tooltip, const char *action) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    label_set_prose(GTK_LABEL(label), text);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", label, "tooltip-text", tooltip, "action-name", action, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   gtk_label_get_text(GTK_LABEL(label)), -1);
    return button;
}

static GtkWidget *fix_button_new(const Program *program, const Fix *fix) {
    g_autofree char *offer = fix_describe_offer(program, fix);
    return button_new(offer,
                      fix->keeps_behaviour
                          ? "Make this edit (Alt+Enter). The program behaves as before."
                          : "Make this edit (Alt+Enter). It is a guess, and changes what the program does.",
                      "win.apply-fix");
}

static GtkWidget *alternative_button_new(const Program *program, const Finding *finding, guint index) {
    g_autofree char *offer =
        fix_describe_alternative(program, &g_array_index(finding->alternatives, Fix, index));
    GtkWidget *button = button_new(
        offer, "Make this edit. It is one of several guesses, and changes what the program does.", NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", index);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.apply-alternative");
    gtk_widget_set_halign(button, GTK_ALIGN_START);
    gtk_widget_set_margin_bottom(button, 3);
    return button;
}

static GtkWidget *quickfix_buttons_new(const Program *program, const Finding *finding) {
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-top", 3, "margin-bottom", 3, NULL);
    if (finding_may_crash(finding))
        gtk_box_append(box, button_new("Show Me",
                                       "Search for input that makes this fail, and stop the run there (F4)",
                                       "win.show-me"));
    if (finding->fix.text)
        gtk_box_append(box, fix_button_new(program, &finding->fix));
    return GTK_WIDGET(box);
}

// An entry's row. A finding's explanation unfolds when it is selected, and a related location in it
// activates "findings.show" with its offset.

#define TYPEIN_TYPE_ENTRY_ROW (typein_entry_row_get_type())
G_DECLARE_FINAL_TYPE(TypeinEntryRow, typein_entry_row, TYPEIN, ENTRY_ROW, GtkBox)

struct _TypeinEntryRow {
    GtkBox parent;
    GtkImage *icon;
    GtkLabel *line, *text, *label;
    GtkBox *details;
};

G_DEFINE_FINAL_TYPE(TypeinEntryRow, typein_entry_row, GTK_TYPE_BOX)

static void typein_entry_row_class_init(TypeinEntryRowClass *class) {
    BIND_TEMPLATE(class, TypeinEntryRow, "findings/entry_row.ui", CHILD(icon), CHILD(line), CHILD(text),
                  CHILD(label), CHILD(details));
}

static void typein_entry_row_init(TypeinEntryRow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static GtkWidget *detail_new(const Detail *detail) {
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
    label_set_prose(GTK_LABEL(label), detail->text);
    if (!detail->has_place)
        return label;
    GtkWidget *link =
        g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "action-name", "findings.show",
                     "action-target", g_variant_new_uint32(detail->place.span.start), NULL);
    gtk_widget_add_css_class(link, "related");
    return link;
}

static void show_details(TypeinEntryRow *self, const Finding *finding, const Program *program) {
    box_remove_all(self->details);
    for (guint i = 0; finding && finding->details && i < finding->details->len; i++)
        gtk_box_append(self->details, detail_new(&g_array_index(finding->details, Detail, i)));
    if (finding && (finding_may_crash(finding) || finding->fix.text))
        gtk_box_append(self->details, quickfix_buttons_new(program, finding));
    for (guint i = 0; finding && i < finding->alternatives->len; i++)
        gtk_box_append(self->details, alternative_button_new(program, finding, i));
    gtk_widget_set_visible(GTK_WIDGET(self->details),
                           gtk_widget_get_first_child(GTK_WIDGET(self->details)) != NULL);
}

static const char *const icons[] = {
    [SEVERITY_NOTE] = "dialog-information-symbolic",
    [SEVERITY_WARNING] = "dialog-warning-symbolic",
    [SEVERITY_ERROR] = "dialog-error-symbolic",
};

static void show_severity(TypeinEntryRow *self, Severity severity) {
    gtk_image_set_from_icon_name(self->icon, icons[severity]);
    gtk_widget_set_css_classes(GTK_WIDGET(self->icon), (const char *[]){severity_name(severity), NULL});
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   severity_name(severity), -1);
}

static void typein_entry_row_show(TypeinEntryRow *self, const TypeinEntry *entry, bool is_selected) {
    g_autofree char *line =
        entry->place.line == NO_LINE
            ? g_strdup_printf("row %u",
                              listing_position(entry->lint->program->listing, entry->place.span.start).row)
            : g_strdup_printf("%u", entry->place.line);
    gtk_label_set_text(self->line, line);
    (entry->finding ? label_set_prose : gtk_label_set_text)(self->text, entry->text);
    gtk_label_set_wrap(self->text, is_selected);
    gtk_label_set_ellipsize(self->text, is_selected ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
    widget_set_class(self->text, "monospace", !entry->finding);
    gtk_label_set_text(self->label, entry->label);
    gtk_widget_set_visible(GTK_WIDGET(self->icon), entry->finding != NULL);
    if (entry->finding)
        show_severity(self, entry->finding->severity);
    show_details(self, is_selected ? entry->finding : NULL, entry->lint->program);
}

// The pane

struct _TypeinFindingsPane {
    GtkBox parent;
    GtkStack *pages, *tools;
    GtkListView *findings_list, *uses_list;
    GtkSingleSelection *findings_selection, *uses_selection;
    GListStore *findings, *uses;
    GtkToggleButton *errors, *warnings, *notes;
    GtkEditable *filter;
    GtkLabel *no_findings, *skipped, *settings, *uses_summary;
    TypeinListingView *view;
    bool is_navigating; // the cursor is moving because a list was clicked, so the lists stay as they are
};

G_DEFINE_FINAL_TYPE(TypeinFindingsPane, typein_findings_pane, GTK_TYPE_BOX)

static LintResult *present_lint_result(TypeinFindingsPane *self) {
    TypeinDocument *document = self->view ? typein_listing_view_get_document(self->view) : NULL;
    return document ? typein_document_get_lint_result(document) : NULL;
}

static void replace_items(GListStore *store, GPtrArray *entries) {
    g_list_store_splice(store, 0, g_list_model_get_n_items(G_LIST_MODEL(store)), entries->pdata,
                        entries->len);
}

static GtkToggleButton *severity_toggle(TypeinFindingsPane *self, Severity severity) {
    return (GtkToggleButton *[]){self->notes, self->warnings, self->errors}[severity];
}

static bool passes_filter(TypeinFindingsPane *self, const TypeinEntry *entry) {
    g_autofree char *words = g_strdup_printf("%u %s %s", entry->place.line, entry->label, entry->text);
    return gtk_toggle_button_get_active(severity_toggle(self, entry->finding->severity)) &&
           g_str_match_string(gtk_editable_get_text(self->filter), words, FALSE);
}

static void show_counts(TypeinFindingsPane *self, const LintResult *lint) {
    for (Severity severity = SEVERITY_NOTE; severity <= SEVERITY_ERROR; severity++) {
        guint count = lint_result_count(lint, severity);
        g_autofree char *label = g_strdup_printf("%u %s%s", count, severity_name(severity), plural(count));
        g_autofree char *number = count_group(count);
        GtkButton *toggle = GTK_BUTTON(severity_toggle(self, severity));
        g_object_set(gtk_button_get_child(toggle), "icon-name", icons[severity], "label", number, NULL);
        gtk_accessible_update_property(GTK_ACCESSIBLE(toggle), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
        widget_set_class(toggle, severity_name(severity), count > 0);
    }
}

static int compare_likeliest_first(gconstpointer left, gconstpointer right) {
    return compare_by_rank(&(*(TypeinEntry *const *)left)->finding, &(*(TypeinEntry *const *)right)->finding);
}

static void show_settings(TypeinFindingsPane *self) {
    const char *path = typein_document_get_file(typein_listing_view_get_document(self->view))->settings_path;
    g_autofree char *name = g_filename_display_name(path ?: "");
    g_autofree char *text = g_strconcat("Settings: ", name, NULL);
    g_object_set(self->settings, "label", text, "visible", path != NULL, NULL);
}

static void show_findings(TypeinFindingsPane *self) {
    LintResult *lint = present_lint_result(self);
    if (!lint)
        return;
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < lint->findings->len; i++) {
        g_autoptr(TypeinEntry) entry = typein_entry_of_finding(lint, lint->findings->pdata[i]);
        if (passes_filter(self, entry))
            g_ptr_array_add(entries, g_steal_pointer(&entry));
    }
    g_ptr_array_sort(entries, compare_likeliest_first); // it is stable
    replace_items(self->findings, entries);
    show_counts(self, lint);
    show_settings(self);
    g_autofree char *skipped = lint_result_describe_skipped(lint);
    g_object_set(self->skipped, "label", skipped ?: "", "tooltip-text", skipped, "visible", skipped != NULL,
                 NULL);
    gtk_label_set_text(self->no_findings, lint->foreign         ? lint->foreign
                                          : lint->findings->len ? "The filter hides every finding"
                                          : skipped             ? "Nothing found in what was checked"
                                                                : "No findings");
    gtk_widget_set_visible(GTK_WIDGET(self->no_findings), entries->len == 0);
}

static void show_uses(TypeinFindingsPane *self) {
    LintResult *lint = present_lint_result(self);
    if (!lint || self->is_navigating || strcmp(gtk_stack_get_visible_child_name(self->pages), "uses") != 0)
        return;
    g_auto(Uses) uses = lint_result_uses(lint, typein_listing_view_get_cursor(self->view));
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < uses.references->len; i++)
        g_ptr_array_add(entries,
                        typein_entry_of_reference(lint, &g_array_index(uses.references, Reference, i)));
    replace_items(self->uses, entries);
    gtk_label_set_text(self->uses_summary, uses.summary);
}

static void navigate_to(TypeinFindingsPane *self, guint32 offset) {
    self->is_navigating = true;
    typein_listing_view_go_to(self->view, offset);
    self->is_navigating = false;
}

// After the next layout, when its row has unfolded.
static gboolean reveal_finding(GtkWidget *list, G_GNUC_UNUSED GdkFrameClock *clock, gpointer frames_left) {
    if (--*(int *)frames_left > 0)
        return G_SOURCE_CONTINUE;
    guint selected =
        gtk_single_selection_get_selected(GTK_SINGLE_SELECTION(gtk_list_view_get_model(GTK_LIST_VIEW(list))));
    if (selected != GTK_INVALID_LIST_POSITION)
        gtk_widget_activate_action(list, "list.scroll-to-item", "u", selected);
    return G_SOURCE_REMOVE;
}

static void on_selected(TypeinFindingsPane *self, G_GNUC_UNUSED GParamSpec *spec,
                        GtkSingleSelection *selection) {
    const TypeinEntry *entry = gtk_single_selection_get_selected_item(selection);
    if (!entry)
        return;
    navigate_to(self, entry->place.span.start);
    if (entry->finding)
        gtk_widget_add_tick_callback(GTK_WIDGET(self->findings_list), reveal_finding,
                                     g_memdup2(&(int){2}, sizeof(int)), g_free);
}

static void on_activated(TypeinFindingsPane *self, guint position, GtkListView *list) {
    g_autoptr(TypeinEntry) entry =
        g_list_model_get_item(G_LIST_MODEL(gtk_list_view_get_model(list)), position);
    navigate_to(self, entry->place.span.start);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void show_related(GtkWidget *widget, G_GNUC_UNUSED const char *name, GVariant *offset) {
    navigate_to(TYPEIN_FINDINGS_PANE(widget), g_variant_get_uint32(offset));
}

static void update_row(GtkListItem *item) {
    if (gtk_list_item_get_item(item) && gtk_list_item_get_child(item))
        typein_entry_row_show(TYPEIN_ENTRY_ROW(gtk_list_item_get_child(item)), gtk_list_item_get_item(item),
                              gtk_list_item_get_selected(item));
}

static void on_setup_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item) {
    gtk_list_item_set_child(item, g_object_new(TYPEIN_TYPE_ENTRY_ROW, NULL));
    g_signal_connect(item, "notify::selected", G_CALLBACK(update_row), NULL);
}

static void on_bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item) {
    update_row(item);
}

static void dispose(GObject *object) {
    TYPEIN_FINDINGS_PANE(object)->view = NULL;
    G_OBJECT_CLASS(typein_findings_pane_parent_class)->dispose(object);
}

static void typein_findings_pane_class_init(TypeinFindingsPaneClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(TYPEIN_TYPE_ENTRY);
    BIND_TEMPLATE(class, TypeinFindingsPane, "findings/findings_pane.ui", CHILD(pages), CHILD(tools),
                  CHILD(findings_list), CHILD(uses_list), CHILD(findings_selection), CHILD(uses_selection),
                  CHILD(findings), CHILD(uses), CHILD(errors), CHILD(warnings), CHILD(notes), CHILD(filter),
                  CHILD(no_findings), CHILD(skipped), CHILD(settings), CHILD(uses_summary),
                  HANDLER(show_findings), HANDLER(show_uses), HANDLER(on_selected), HANDLER(on_activated),
                  HANDLER(on_setup_row), HANDLER(on_bind_row));
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "findings.show", "u", show_related);
}

static void typein_findings_pane_init(TypeinFindingsPane *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

void typein_findings_pane_set_view(TypeinFindingsPane *self, TypeinListingView *view) {
    self->view = view;
    g_signal_connect_object(view, "cursor-moved", G_CALLBACK(show_uses), self, G_CONNECT_SWAPPED);
}

void typein_findings_pane_add_page(TypeinFindingsPane *self, const char *name, const char *title,
                                   GtkWidget *page, GtkWidget *tools) {
    gtk_stack_add_named(self->tools, tools ?: gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), name);
    gtk_stack_add_titled(self->pages, page, name, title);
}

void typein_findings_pane_refresh(TypeinFindingsPane *self) {
    show_findings(self);
    show_uses(self);
}

void typein_findings_pane_move(TypeinFindingsPane *self, bool forwards) {
    guint count = g_list_model_get_n_items(G_LIST_MODEL(self->findings));
    guint selected = gtk_single_selection_get_selected(self->findings_selection);
    if (count == 0)
        return;
    if (selected == GTK_INVALID_LIST_POSITION)
        selected = forwards ? count - 1 : 0;
    selected = (selected + (forwards ? 1 : count - 1)) % count;
    gtk_stack_set_visible_child_name(self->pages, "findings");
    gtk_single_selection_set_selected(self->findings_selection, selected);
    on_selected(self, NULL, self->findings_selection);
}

const Finding *typein_findings_pane_get_finding(TypeinFindingsPane *self) {
    const TypeinEntry *entry = gtk_single_selection_get_selected_item(self->findings_selection);
    return entry && entry->lint == present_lint_result(self) ? entry->finding : NULL;
}

void typein_findings_pane_focus(TypeinFindingsPane *self, const char *page) {
    gtk_stack_set_visible_child_name(self->pages, page);
    gtk_widget_child_focus(gtk_stack_get_visible_child(self->pages), GTK_DIR_TAB_FORWARD);
}
