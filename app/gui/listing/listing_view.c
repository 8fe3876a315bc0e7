// The view shows either the document's own buffer or a read-only Layout of it. Offsets are the document's
// everywhere, and are mapped only on the way to and from the buffer. Marks are drawn afresh from the
// document, the last lint result and the current statement whenever one of them changes.
#include "app/gui/listing/listing_view.h"

#include <math.h>

#include "analyzer/views/user_names.h"
#include "app/common/help.h"
#include "app/common/lint_result.h"
#include "app/gui/listing/checksum_gutter.h"
#include "app/gui/listing/gutter.h"
#include "app/gui/model/wording.h"
#include "app/gui/widgets/widgets.h"
#include "base/text.h"

enum {
    WRAP_INDENT = 40, // pixels
    LIT_USES_LIMIT = 2000,
};

struct _TypeinListingView {
    GtkSourceView parent;
    TypeinDocument *document;
    GSignalGroup *document_signals, *buffer_signals;
    GtkWidget *gutter;
    TypeinChecksumGutter *checksums;
    TypeinTypingAids *typing_aids;
    GtkWidget *help; // the last popover, or NULL
    bool is_expanded, is_read_only;
    Layout *layout;                       // unless it shows the document's own buffer
    TypeinListingView *leader, *follower; // a structured view and the view that it follows; weak
    StatementId current;
    Span fault;
    guint64 *counts, highest_count;
    guint32 scroll_target; // the offset to scroll to
    guint scrolling;       // the source that will do it
    GArray *jump_history;  // guint32: where the cursor was before each jump that was followed
    ValueDescriber describe;
    void *describe_context;
};

G_DEFINE_FINAL_TYPE(TypeinListingView, typein_listing_view, GTK_SOURCE_TYPE_VIEW)

enum {
    PROP_EXPANDED = 1
};
static guint cursor_moved_signal, navigated_signal;

// Between the document and what is shown

static GtkTextBuffer *text_buffer(TypeinListingView *self) {
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(self));
}

static TypeinBasicBuffer *shown_buffer(TypeinListingView *self) {
    return TYPEIN_BASIC_BUFFER(text_buffer(self));
}

static GtkTextIter iter_at_source(TypeinListingView *self, guint32 offset) {
    return iter_at_offset(text_buffer(self),
                          self->layout ? layout_from_source(self->layout, offset) : offset);
}

static guint32 source_offset(TypeinListingView *self, const GtkTextIter *at) {
    guint32 offset = gtk_text_iter_get_offset(at);
    return self->layout ? layout_to_source(self->layout, offset) : offset;
}

static Span row_source_span(TypeinListingView *self, int row) {
    const GArray *sources = self->layout ? self->layout->row_sources : NULL;
    if (sources)
        return (guint)row < sources->len ? g_array_index(sources, Span, row) : (Span){0};
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(text_buffer(self), &start, row);
    GtkTextIter end = start;
    if (!gtk_text_iter_ends_line(&end))
        gtk_text_iter_forward_to_line_end(&end);
    while (gtk_text_iter_compare(&start, &end) < 0 && g_unichar_isspace(gtk_text_iter_get_char(&start)))
        gtk_text_iter_forward_char(&start);
    return (Span){source_offset(self, &start), source_offset(self, &end)};
}

// Marks

static void mark(TypeinListingView *self, Mark kind, Span source) {
    if (!self->layout) {
        typein_basic_buffer_mark(shown_buffer(self), kind, source);
        return;
    }
    g_autoptr(GArray) spans = layout_spans(self->layout, source);
    for (guint i = 0; i < spans->len; i++)
        typein_basic_buffer_mark(shown_buffer(self), kind, g_array_index(spans, Span, i));
}

static void unmark(TypeinListingView *self, Mark first, Mark last) {
    for (Mark kind = first; kind <= last; kind++)
        typein_basic_buffer_unmark(shown_buffer(self), kind);
    gtk_widget_queue_draw(self->gutter);
}

// A finding about many rows is marked on its first; one about a missing thing, on the character before.
static void mark_findings(TypeinListingView *self, const LintResult *lint) {
    unmark(self, MARK_NOTE, MARK_ERROR);
    for (guint i = 0; i < lint->findings->len; i++) {
        const Finding *finding = lint->findings->pdata[i];
        Span span = finding->place.span;
        Span row = listing_row_span(lint->program->listing, span.start);
        span.end = MAX(MIN(span.end, row.end), span.start);
        span.start -= span_length(span) == 0 && span.start > row.start;
        mark(self, MARK_NOTE + finding->severity, span);
    }
}

static const Notes *notes_of(TypeinListingView *self) {
    return typein_document_get_annotations(self->document)->notes;
}

static void mark_comments(TypeinListingView *self) {
    const Program *program = typein_document_get_program(self->document);
    unmark(self, MARK_COMMENTED, MARK_COMMENTED);
    for (const Line *line = program->lines; line < program->lines + program->line_count; line++) {
        if (notes_line(notes_of(self), line->number))
            mark(self, MARK_COMMENTED, line_number_span(program, line));
    }
}

static void mark_uses(TypeinListingView *self) {
    const LintResult *lint = typein_document_get_lint_result(self->document);
    unmark(self, MARK_READ, MARK_WRITE);
    if (!lint)
        return;
    g_auto(Uses) uses = lint_result_uses(lint, typein_listing_view_get_cursor(self));
    for (guint i = 0; i < MIN(uses.references->len, LIT_USES_LIMIT); i++) {
        const Reference *reference = &g_array_index(uses.references, Reference, i);
        mark(self, reference->is_write ? MARK_WRITE : MARK_READ, reference->span);
    }
}

static void mark_breakpoints(TypeinListingView *self) {
    unmark(self, MARK_DISABLED, MARK_BREAKPOINT);
    g_autoptr(GArray) breakpoints = typein_document_list_breakpoints(self->document);
    for (guint i = 0; i < breakpoints->len; i++) {
        ListedBreakpoint listed = g_array_index(breakpoints, ListedBreakpoint, i);
        Mark kind = listed.is_disabled                       ? MARK_DISABLED
                    : listed.log                             ? MARK_LOG_POINT
                    : listed.condition || listed.stop_on_hit ? MARK_CONDITIONAL
                                                             : MARK_BREAKPOINT;
        mark(self, kind, typein_document_get_program(self->document)->statements[listed.statement].span);
    }
}

static void mark_current(TypeinListingView *self) {
    unmark(self, MARK_CURRENT, MARK_FAILED);
    if (self->current == NO_STATEMENT)
        return;
    mark(self, MARK_CURRENT, typein_document_get_program(self->document)->statements[self->current].span);
    mark(self, MARK_FAILED, self->fault);
}

static void show_checksums(TypeinListingView *self) {
    typein_checksum_gutter_update(self->checksums, self->layout ? NULL : self->document);
}

static void mark_all(TypeinListingView *self) {
    show_checksums(self);
    const LintResult *lint = typein_document_get_lint_result(self->document);
    if (lint)
        mark_findings(self, lint);
    mark_comments(self);
    mark_uses(self);
    mark_breakpoints(self);
    mark_current(self);
}

// The layout

static void show_layout(TypeinListingView *self) {
    g_clear_pointer(&self->layout, layout_free);
    g_autoptr(TypeinBasicBuffer) buffer = NULL;
    if (self->is_expanded || self->leader) {
        const Program *program = typein_document_get_program(self->document);
        self->layout = (self->leader ? layout_structured : layout_expanded)(program, notes_of(self));
        buffer = typein_basic_buffer_new_for_layout(program->dialect, self->layout);
    } else {
        buffer = g_object_ref(typein_document_get_buffer(self->document));
    }
    gtk_text_view_set_buffer(GTK_TEXT_VIEW(self), GTK_TEXT_BUFFER(buffer));
    gtk_widget_queue_resize(GTK_WIDGET(self)); // or GTK scrolls in the middle of drawing, and warns
    gtk_text_view_set_editable(GTK_TEXT_VIEW(self), !self->is_expanded && !self->is_read_only);
    g_signal_group_set_target(self->buffer_signals, buffer);
    typein_typing_aids_follow_buffer(self->typing_aids);
    mark_all(self);
}

// What the eye is on: the current statement or the cursor if either is in view, or else any row that is.
static guint32 point_of_interest(TypeinListingView *self) {
    GdkRectangle visible;
    GtkTextIter top, middle, bottom;
    gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(self), &visible);
    gtk_text_view_get_line_at_y(GTK_TEXT_VIEW(self), &top, visible.y, NULL);
    gtk_text_view_get_line_at_y(GTK_TEXT_VIEW(self), &middle, visible.y + visible.height / 3, NULL);
    gtk_text_view_get_line_at_y(GTK_TEXT_VIEW(self), &bottom, visible.y + visible.height, NULL);
    gtk_text_iter_forward_to_line_end(&bottom);
    Span in_view = {source_offset(self, &top), source_offset(self, &bottom)};
    const Stmt *statements = typein_document_get_program(self->document)->statements;
    if (self->current != NO_STATEMENT && span_touches(in_view, statements[self->current].span.start))
        return statements[self->current].span.start;
    guint32 cursor = typein_listing_view_get_cursor(self);
    return span_touches(in_view, cursor) ? cursor : source_offset(self, &middle);
}

static void scroll_to(TypeinListingView *self, guint32 offset);

static void place_cursor(TypeinListingView *self, guint32 offset) {
    GtkTextIter at = iter_at_source(self, offset);
    gtk_text_buffer_place_cursor(text_buffer(self), &at);
}

// Keeps the user's place.
static void show_layout_again(TypeinListingView *self) {
    guint32 cursor = typein_listing_view_get_cursor(self->leader ?: self);
    guint32 interest = self->leader ? cursor : point_of_interest(self);
    show_layout(self);
    place_cursor(self, cursor);
    scroll_to(self, interest);
}

static void set_expanded(TypeinListingView *self, bool is_expanded) {
    if (is_expanded == self->is_expanded)
        return;
    self->is_expanded = is_expanded;
    if (self->document)
        show_layout_again(self);
}

// Structuring takes too long to do at each key, so it waits for the analysis.
static void on_analysed(TypeinListingView *self) {
    (self->leader ? show_layout_again : mark_all)(self);
}

static void on_annotated(TypeinListingView *self) {
    (self->layout ? show_layout_again : mark_comments)(self);
}

static void on_edited(TypeinListingView *self) {
    show_checksums(self);
    self->current = NO_STATEMENT;
    g_clear_pointer(&self->counts, g_free);
    if (self->is_expanded)
        show_layout(self);
}

static void on_cursor_moved(TypeinListingView *self) {
    if (typein_document_get_lint_result(self->document))
        mark_uses(self);
    g_signal_emit(self, cursor_moved_signal, 0);

    // Only the view that the user is in moves the other, or each would move to the other's nearest place.
    TypeinListingView *other = self->follower ?: self->leader;
    bool is_in_structure = other && gtk_widget_is_focus(GTK_WIDGET(self->follower ?: self));
    if (!other || (self->leader && !self->leader->follower) || is_in_structure != (self->leader != NULL) ||
        !typein_document_get_lint_result(self->document) || other->document != self->document)
        return;
    place_cursor(other, typein_listing_view_get_cursor(self));
    scroll_to(other, typein_listing_view_get_cursor(self));
}

static gboolean on_laid_out(gpointer view) {
    TypeinListingView *self = view;
    self->scrolling = 0;
    GtkTextIter at = iter_at_source(self, self->scroll_target);
    GdkRectangle visible, box;
    gtk_text_view_get_visible_rect(view, &visible);
    gtk_text_view_get_iter_location(view, &at, &box);
    bool is_far = box.y < visible.y || box.y > visible.y + visible.height;
    gtk_text_view_scroll_to_iter(view, &at, 0.1, is_far, 1, 0.35);
    return G_SOURCE_REMOVE;
}

// GTK measures rows in the background, and until it is done a row's position is only a guess.
static void scroll_to(TypeinListingView *self, guint32 offset) {
    self->scroll_target = offset;
    if (!self->scrolling)
        self->scrolling = g_idle_add_full(GTK_TEXT_VIEW_PRIORITY_VALIDATE + 1, on_laid_out, self, NULL);
}

// For the gutter

guint64 typein_listing_view_get_row_count(TypeinListingView *self, int row, double *share) {
    if (!self->counts)
        return 0;
    Span span = row_source_span(self, row);
    StatementId id = locate_statement(typein_document_get_program(self->document), span.start);
    guint64 count = id == NO_STATEMENT || span_length(span) == 0 ? 0 : self->counts[id];
    *share = log1p((double)count) / log1p((double)MAX(self->highest_count, 100));
    return count;
}

void typein_listing_view_toggle_row_breakpoint(TypeinListingView *self, int row) {
    const Program *program = typein_document_get_program(self->document);
    Span span = row_source_span(self, row);
    StatementId first = locate_statement(program, span.start), last = locate_statement(program, span.end);
    if (first == NO_STATEMENT ||
        (self->leader && (span_length(span) == 0 || !typein_document_get_lint_result(self->document))))
        return;
    if (!typein_document_remove_breakpoints(self->document, first, (last == NO_STATEMENT ? first : last) + 1))
        typein_document_set_breakpoint(self->document, (ListedBreakpoint){first});
}

// The pointer

static void on_pressed(GtkGestureClick *click, G_GNUC_UNUSED int count, double x, double y,
                       TypeinListingView *self) {
    GtkTextIter at;
    if (!self->document)
        return;
    bool is_on_text = iter_at_point(self, x, y, &at);
    if (is_on_text &&
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(click)) & GDK_CONTROL_MASK &&
        typein_listing_view_follow_jump(self, source_offset(self, &at))) {
        gtk_gesture_set_state(GTK_GESTURE(click), GTK_EVENT_SEQUENCE_CLAIMED);
    }
}

static void add_paragraph(GString *tip, char *paragraph) {
    if (paragraph)
        g_string_append_printf(tip, "%s%s", tip->len ? "\n\n" : "", paragraph);
    g_free(paragraph);
}

// What the annotations say of the variable there, of the line that a jump there names, or else of its own
// line.
static char *describe_annotation(TypeinListingView *self, const LintResult *lint, guint32 offset) {
    const Program *program = lint->program;
    g_autoptr(UserNames) names = user_names_new(program, notes_of(self));
    const char *name = user_name_in(names, locate_statement(program, offset), locate_name(program, offset));
    const Target *target = locate_target(program, offset);
    const Line *line = target ? program_find_line(program, target->number) : locate_line(program, offset);
    const char *comment = line ? notes_line(notes_of(self), line->number) : NULL;
    return name || !comment ? g_strdup(name) : g_strdup_printf("Line %u: %s", line->number, comment);
}

static void describe_offset(TypeinListingView *self, const LintResult *lint, guint32 offset, GString *tip) {
    const Program *program = lint->program;
    add_paragraph(tip, describe_annotation(self, lint, offset));
    const Target *target = locate_target(program, offset);
    if (target && target->statement != NO_STATEMENT)
        add_paragraph(tip, program_quote(program, program_line_of(program, target->statement)->span));
    const Expr *expression = locate_expression(program, offset);
    if (expression && self->describe)
        add_paragraph(tip, self->describe(expression, self->describe_context));
    add_paragraph(tip, reader_facts_at(typein_document_get_facts(self->document), offset));
    add_paragraph(tip, lint_result_explain(lint, (Span){offset, offset}));
    add_paragraph(tip, help_at(lint->variables, offset, &(Span){0}));
}

static void describe_row(TypeinListingView *self, const LintResult *lint, int row, GString *tip) {
    Span span = row_source_span(self, row);
    g_autoptr(GArray) breakpoints = typein_document_list_breakpoints(self->document);
    for (guint i = 0; i < breakpoints->len; i++) {
        ListedBreakpoint breakpoint = g_array_index(breakpoints, ListedBreakpoint, i);
        g_autofree char *text = listed_breakpoint_describe(breakpoint);
        if (span_touches(span, lint->program->statements[breakpoint.statement].span.start) &&
            (*text || breakpoint.is_disabled))
            add_paragraph(tip, breakpoint.is_disabled ? g_strconcat("Disabled", *text ? ". " : "", text, NULL)
                                                      : g_strdup(text));
    }
    guint64 count = typein_listing_view_get_row_count(self, row, &(double){0});
    if (count)
        add_paragraph(tip, g_strdup_printf("Ran %" G_GUINT64_FORMAT " time%s", count, plural(count)));
    add_paragraph(tip, typein_checksum_gutter_describe(self->checksums, row));
    add_paragraph(tip, lint_result_explain(lint, span));
}

static int margin_width(TypeinListingView *self) {
    return gtk_widget_get_width(gtk_widget_get_parent(self->gutter));
}

char *typein_listing_view_get_tooltip(TypeinListingView *self, int x, int y, bool by_keyboard) {
    const LintResult *lint = self->document ? typein_document_get_lint_result(self->document) : NULL;
    if (!lint)
        return NULL;
    GString *tip = g_string_new(NULL);
    GtkTextIter at;
    if (by_keyboard)
        describe_offset(self, lint, typein_listing_view_get_cursor(self), tip);
    else if (iter_at_point(self, x, y, &at) && x > margin_width(self))
        describe_offset(self, lint, source_offset(self, &at), tip);
    else if (x <= margin_width(self))
        describe_row(self, lint, gtk_text_iter_get_line(&at), tip);
    return g_string_free(tip, tip->len == 0);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip) {
    g_autofree char *text = typein_listing_view_get_tooltip(TYPEIN_LISTING_VIEW(widget), x, y, by_keyboard);
    g_autofree char *markup = prose_to_markup(text ?: "");
    gtk_tooltip_set_markup(tooltip, markup);
    return text != NULL;
}

// A cursor just after a word is on it too.
bool typein_listing_view_show_help(TypeinListingView *self) {
    const LintResult *lint = self->document ? typein_document_get_lint_result(self->document) : NULL;
    if (!lint)
        return false;
    guint32 offset = typein_listing_view_get_cursor(self);
    g_autofree char *help = help_at(lint->variables, offset, &(Span){0})
                                ?: help_at(lint->variables, offset - (offset > 0), &(Span){0});
    if (!help)
        return false;
    GtkTextView *view = GTK_TEXT_VIEW(self);
    GdkRectangle cursor;
    gtk_text_view_get_cursor_locations(view, NULL, &cursor, NULL);
    gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, cursor.x, cursor.y, &cursor.x,
                                          &cursor.y);
    g_autofree char *wrapped = text_wrap(help, HELP_WIDTH);
    g_clear_pointer(&self->help, gtk_widget_unparent);
    self->help =
        g_object_new(GTK_TYPE_POPOVER, "child", gtk_label_new(wrapped), "pointing-to", &cursor, NULL);
    gtk_widget_set_parent(self->help, GTK_WIDGET(self));
    gtk_popover_popup(GTK_POPOVER(self->help));
    return true;
}

static gboolean on_help_key(GtkWidget *widget, G_GNUC_UNUSED GVariant *arguments,
                            G_GNUC_UNUSED gpointer data) {
    return typein_listing_view_show_help(TYPEIN_LISTING_VIEW(widget));
}

// The object

static void snapshot_layer(GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot) {
    GTK_TEXT_VIEW_CLASS(typein_listing_view_parent_class)->snapshot_layer(view, layer, snapshot);
    if (layer == GTK_TEXT_VIEW_LAYER_ABOVE_TEXT && TYPEIN_LISTING_VIEW(view)->document) {
        blocks_snapshot(view, snapshot);
        typein_typing_aids_snapshot(TYPEIN_LISTING_VIEW(view)->typing_aids, snapshot);
    }
}

static void get_property(GObject *object, G_GNUC_UNUSED guint id, GValue *value,
                         G_GNUC_UNUSED GParamSpec *spec) {
    g_value_set_boolean(value, TYPEIN_LISTING_VIEW(object)->is_expanded);
}

static void set_property(GObject *object, G_GNUC_UNUSED guint id, const GValue *value,
                         G_GNUC_UNUSED GParamSpec *spec) {
    set_expanded(TYPEIN_LISTING_VIEW(object), g_value_get_boolean(value));
}

static void dispose(GObject *object) {
    TypeinListingView *self = TYPEIN_LISTING_VIEW(object);
    g_clear_pointer(&self->help, gtk_widget_unparent);
    g_clear_handle_id(&self->scrolling, g_source_remove);
    g_clear_object(&self->document_signals);
    g_clear_object(&self->buffer_signals);
    g_clear_object(&self->typing_aids);
    g_clear_object(&self->document);
    g_clear_pointer(&self->layout, layout_free);
    if (self->leader)
        self->leader->follower = NULL;
    if (self->follower)
        self->follower->leader = NULL;
    self->leader = self->follower = NULL;
    g_clear_pointer(&self->counts, g_free);
    g_clear_pointer(&self->jump_history, g_array_unref);
    G_OBJECT_CLASS(typein_listing_view_parent_class)->dispose(object);
}

static void typein_listing_view_class_init(TypeinListingViewClass *class) {
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->dispose = dispose;
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    GTK_WIDGET_CLASS(class)->query_tooltip = query_tooltip;
    gtk_widget_class_add_binding(GTK_WIDGET_CLASS(class), GDK_KEY_F1, 0, on_help_key, NULL);
    GTK_TEXT_VIEW_CLASS(class)->snapshot_layer = snapshot_layer;
    g_object_class_install_property(object_class, PROP_EXPANDED,
                                    g_param_spec_boolean("expanded", NULL, NULL, FALSE, G_PARAM_READWRITE));
    cursor_moved_signal = g_signal_new("cursor-moved", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 0);
    navigated_signal = g_signal_new("navigated", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
}

static void listen(TypeinListingView *self) {
    self->document_signals = g_signal_group_new(TYPEIN_TYPE_DOCUMENT);
    g_signal_group_connect_swapped(self->document_signals, "edited", G_CALLBACK(on_edited), self);
    g_signal_group_connect_swapped(self->document_signals, "analysed", G_CALLBACK(on_analysed), self);
    g_signal_group_connect_swapped(self->document_signals, "breakpoints-changed",
                                   G_CALLBACK(mark_breakpoints), self);
    g_signal_group_connect_swapped(self->document_signals, "annotations-changed", G_CALLBACK(on_annotated),
                                   self);
    g_signal_group_connect_swapped(self->document_signals, "proofreader-changed", G_CALLBACK(show_checksums),
                                   self);
    self->buffer_signals = g_signal_group_new(GTK_SOURCE_TYPE_BUFFER);
    g_signal_group_connect_swapped(self->buffer_signals, "cursor-moved", G_CALLBACK(on_cursor_moved), self);

    GtkGesture *click = gtk_gesture_click_new();

    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
}

static void typein_listing_view_init(TypeinListingView *self) {
    self->current = NO_STATEMENT;
    self->jump_history = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_object_set(self, "monospace", TRUE, "wrap-mode", GTK_WRAP_WORD_CHAR, "indent", -WRAP_INDENT,
                 "left-margin", 6, "right-margin", 6, "top-margin", 6, "bottom-margin", 24,
                 "pixels-below-lines", 2, "accepts-tab", FALSE, "highlight-current-line", TRUE, "has-tooltip",
                 TRUE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "listing");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, "Listing", -1);
    self->gutter = g_object_new(TYPEIN_TYPE_GUTTER, NULL);
    gtk_source_gutter_insert(gtk_source_view_get_gutter(GTK_SOURCE_VIEW(self), GTK_TEXT_WINDOW_LEFT),
                             GTK_SOURCE_GUTTER_RENDERER(self->gutter), 0);
    self->checksums = g_object_new(TYPEIN_TYPE_CHECKSUM_GUTTER, NULL);
    gtk_source_gutter_insert(gtk_source_view_get_gutter(GTK_SOURCE_VIEW(self), GTK_TEXT_WINDOW_LEFT),
                             GTK_SOURCE_GUTTER_RENDERER(self->checksums), 1);
    self->typing_aids = typein_typing_aids_new(GTK_SOURCE_VIEW(self));
    listen(self);
}

void typein_listing_view_set_document(TypeinListingView *self, TypeinDocument *document) {
    g_signal_group_set_target(self->buffer_signals, NULL);
    g_signal_group_set_target(self->document_signals, document);
    g_set_object(&self->document, document);
    self->current = NO_STATEMENT;
    g_clear_pointer(&self->counts, g_free);
    g_array_set_size(self->jump_history, 0);
    show_layout(self);
    if (self->follower)
        typein_listing_view_set_document(self->follower, document);
    typein_listing_view_go_to(self, 0);
}

TypeinListingView *typein_listing_view_new_structured(TypeinListingView *leader) {
    TypeinListingView *self =
        g_object_new(TYPEIN_TYPE_LISTING_VIEW, "wrap-mode", GTK_WRAP_NONE, "indent", 0, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, "Structured View",
                                   -1);
    self->leader = leader;
    self->is_read_only = true;
    typein_listing_view_set_describer(self, leader->describe, leader->describe_context);
    typein_listing_view_set_document(self, leader->document);
    typein_listing_view_set_counts(self, leader->counts);
    typein_listing_view_go_to(self, typein_listing_view_get_cursor(leader));
    typein_listing_view_set_current(self, leader->current, leader->fault, true);
    leader->follower = self;
    return self;
}

void typein_listing_view_make_read_only(TypeinListingView *self) {
    self->is_read_only = true;
}

TypeinDocument *typein_listing_view_get_document(TypeinListingView *self) {
    return self->document;
}

TypeinTypingAids *typein_listing_view_get_typing_aids(TypeinListingView *self) {
    return self->typing_aids;
}

guint32 typein_listing_view_get_cursor(TypeinListingView *self) {
    GtkTextIter at = iter_at_mark(gtk_text_buffer_get_insert(text_buffer(self)));
    return source_offset(self, &at);
}

void typein_listing_view_go_to(TypeinListingView *self, guint32 offset) {
    scroll_to(self, offset);
    place_cursor(self, offset);
    g_signal_emit(self, navigated_signal, 0);
}

bool typein_listing_view_follow_jump(TypeinListingView *self, guint32 offset) {
    const Program *program = typein_document_get_program(self->document);
    const Target *target = locate_target(program, offset);
    StatementId id = locate_statement(program, offset);
    if (!target && id != NO_STATEMENT && program->statements[id].targets.count == 1)
        target = program->statements[id].targets.items;
    if (!target || target->statement == NO_STATEMENT)
        return false;
    g_array_append_val(self->jump_history, offset);
    typein_listing_view_go_to(self, program_line_of(program, target->statement)->span.start);
    return true;
}

void typein_listing_view_go_back(TypeinListingView *self) {
    if (self->jump_history->len == 0)
        return;
    typein_listing_view_go_to(self, g_array_index(self->jump_history, guint32, self->jump_history->len - 1));
    g_array_set_size(self->jump_history, self->jump_history->len - 1);
}

void typein_listing_view_set_current(TypeinListingView *self, StatementId statement, Span fault,
                                     bool scrolls) {
    if (self->follower)
        typein_listing_view_set_current(self->follower, statement, fault, scrolls);
    if (statement == self->current && memcmp(&fault, &self->fault, sizeof fault) == 0)
        return;
    self->current = statement;
    self->fault = fault;
    mark_current(self);
    if (statement != NO_STATEMENT && scrolls)
        scroll_to(self, typein_document_get_program(self->document)->statements[statement].span.start);
}

void typein_listing_view_set_counts(TypeinListingView *self, const guint64 *counts) {
    if (self->follower)
        typein_listing_view_set_counts(self->follower, counts);
    guint size = counts ? typein_document_get_program(self->document)->statement_count : 0;
    g_free(self->counts);
    self->counts = g_memdup2(counts, size * sizeof *counts);
    self->highest_count = 1;
    for (guint i = 0; i < size; i++)
        self->highest_count = MAX(self->highest_count, counts[i]);
    gtk_widget_queue_draw(self->gutter);
}

void typein_listing_view_set_describer(TypeinListingView *self, ValueDescriber describe, void *context) {
    self->describe = describe;
    self->describe_context = context;
}
