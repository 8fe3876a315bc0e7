// A new line's number is only shown until the line's first character is typed, so an empty row never leaves a
// bare number behind, and typing a digit is all it takes to use another.
#include "app/gui/listing/typing_aids.h"

#include "app/common/editor_text.h"
#include "app/gui/model/typing.h"
#include "app/gui/widgets/widgets.h"
#include "grammars/dialect/lexicon.h"
#include "grammars/dialect/manual.h"

enum {
    NEARBY_ROWS = 8,
    LEAST_LETTERS = 2, // that are completed unasked
};

struct _TypeinTypingAids {
    GObject parent;
    GtkTextView *view; // weak
    GSignalGroup *buffer_signals;
    bool is_enabled;
    bool is_key_pending; // the next character that is inserted was typed
    int edited_row;
    GListModel *offered; // the keywords that are on show, until the user starts to choose among them; or NULL
};

static void provider_init(GtkSourceCompletionProviderInterface *provider);

G_DEFINE_FINAL_TYPE_WITH_CODE(TypeinTypingAids, typein_typing_aids, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROVIDER, provider_init))

static guint line_entered_signal;

static const Dialect *dialect_at_iter(const GtkTextIter *at) {
    return typein_basic_buffer_get_dialect(TYPEIN_BASIC_BUFFER(gtk_text_iter_get_buffer(at)));
}

static GtkTextIter cursor_of(TypeinTypingAids *self) {
    return iter_at_mark(gtk_text_buffer_get_insert(gtk_text_view_get_buffer(self->view)));
}

static GString *bytes_between(const GtkTextIter *start, const GtkTextIter *end) {
    g_autofree char *text = gtk_text_iter_get_slice(start, end);
    return editor_text_to_bytes(dialect_at_iter(start), text, strlen(text), NULL);
}

static GString *row_before(const GtkTextIter *at) {
    GtkTextIter start = *at;
    gtk_text_iter_set_line_offset(&start, 0);
    return bytes_between(&start, at);
}

// The rows round a place, and its offset in them. A key must not cost as much as the whole listing.
static Listing *nearby_listing(const GtkTextIter *at, guint32 *offset) {
    GtkTextIter start = *at, end = *at;
    gtk_text_iter_set_line(&start, MAX(gtk_text_iter_get_line(at) - NEARBY_ROWS, 0));
    gtk_text_iter_forward_lines(&end, NEARBY_ROWS);
    *offset = gtk_text_iter_get_offset(at) - gtk_text_iter_get_offset(&start);
    g_autoptr(GString) bytes = bytes_between(&start, &end);
    return listing_from_text(bytes->str, bytes->len);
}

// Numbers and capitals

// With a space after it. NULL unless the row is empty and gets one.
static char *number_for_row(const GtkTextIter *at) {
    if (!gtk_text_iter_starts_line(at) || !gtk_text_iter_ends_line(at))
        return NULL;
    guint32 offset = 0;
    LineNumber number = 0;
    g_autoptr(Listing) nearby = nearby_listing(at, &offset);
    return typing_next_number(nearby, dialect_at_iter(at), offset, &number) ? g_strdup_printf("%u ", number)
                                                                            : NULL;
}

void typein_typing_aids_snapshot(TypeinTypingAids *self, GtkSnapshot *snapshot) {
    if (!self->is_enabled || !gtk_text_view_get_editable(self->view) ||
        !gtk_widget_is_focus(GTK_WIDGET(self->view)))
        return;
    GtkTextIter cursor = cursor_of(self);
    g_autofree char *number = number_for_row(&cursor);
    if (!number)
        return;
    GdkRectangle box;
    gtk_text_view_get_iter_location(self->view, &cursor, &box);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self->view), number);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(box.x, box.y));
    gtk_snapshot_append_layout(snapshot, layout, &(GdkRGBA){0.5F, 0.5F, 0.5F, 0.7F});
    gtk_snapshot_restore(snapshot);
}

static void type_character(GtkTextBuffer *buffer, GtkTextIter *at, char character) {
    bool starts_statement = g_ascii_isalpha(character) || strchr("?':&", character);
    g_autofree char *number = starts_statement ? number_for_row(at) : NULL;
    if (number)
        gtk_text_buffer_insert(buffer, at, number, -1);
    if (g_ascii_islower(character)) {
        g_autoptr(Listing) nearby = nearby_listing(at, &(guint32){0});
        g_autoptr(GString) row = row_before(at);
        if (typing_needs_capital(nearby, dialect_at_iter(at), row))
            character = g_ascii_toupper(character);
    }
    gtk_text_buffer_insert(buffer, at, &character, 1);
}

// Enter

static void replace_span(GtkTextBuffer *buffer, Span span, const char *text) {
    GtkTextIter start = iter_at_offset(buffer, span.start), end = iter_at_offset(buffer, span.end);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, text, -1);
}

// The row is left empty, with the cursor on it, as the machine would leave it for the next line.
static bool enter_row(TypeinTypingAids *self, GtkTextBuffer *buffer, GtkTextIter *at) {
    if (!gtk_text_iter_ends_line(at) || gtk_text_iter_get_line(at) != self->edited_row)
        return false;
    g_autoptr(GString) bytes = typein_basic_buffer_get_bytes(TYPEIN_BASIC_BUFFER(buffer));
    g_autoptr(Listing) listing = listing_from_text(bytes->str, bytes->len);
    Span row = {gtk_text_iter_get_offset(at) - gtk_text_iter_get_line_offset(at),
                gtk_text_iter_get_offset(at)};
    LineEntry entry =
        row.end <= listing->text->len ? typing_enter_row(listing, row) : (LineEntry){ENTRY_STAYS};
    if (entry.kind == ENTRY_STAYS)
        return false;
    g_autofree char *line =
        editor_text_from_bytes(dialect_at_iter(at), bytes->str + entry.from.start, span_length(entry.from));
    bool is_new_row = entry.kind == ENTRY_MOVES;
    g_autofree char *text = g_strconcat(is_new_row && entry.goes_after ? "\n" : "", line,
                                        is_new_row && !entry.goes_after ? "\n" : "", NULL);
    bool is_above = entry.to.start < row.start; // the later edit goes first, so that both spans hold
    replace_span(buffer, is_above ? row : entry.to, is_above ? "" : text);
    replace_span(buffer, is_above ? entry.to : row, is_above ? text : "");
    *at = cursor_of(self);
    static const char *const summaries[] = {[ENTRY_MOVES] = "Put line %u in its place",
                                            [ENTRY_REPLACES] = "Replaced line %u",
                                            [ENTRY_DELETES] = "Deleted line %u"};
    g_autofree char *summary = g_strdup_printf(summaries[entry.kind], entry.number);
    g_signal_emit(self, line_entered_signal, 0, summary);
    return true;
}

static void on_insert(GtkTextBuffer *buffer, GtkTextIter *at, const char *text, int length,
                      TypeinTypingAids *self) {
    bool is_typed = self->is_key_pending && length == 1;
    self->is_key_pending = false;
    if (is_typed && *text != '\n')
        type_character(buffer, at, *text);
    if (is_typed && (*text != '\n' || enter_row(self, buffer, at)))
        g_signal_stop_emission_by_name(buffer, "insert-text");
}

static void on_changed(TypeinTypingAids *self) {
    GtkTextIter cursor = cursor_of(self);
    self->edited_row = gtk_text_iter_get_line(&cursor);
}

// Completion

#define TYPEIN_TYPE_KEYWORD_PROPOSAL (typein_keyword_proposal_get_type())
G_DECLARE_FINAL_TYPE(TypeinKeywordProposal, typein_keyword_proposal, TYPEIN, KEYWORD_PROPOSAL, GObject)

struct _TypeinKeywordProposal {
    GObject parent;
    const Dialect *dialect;
    const Word *word;
    guint letters; // that are typed already
};

G_DEFINE_FINAL_TYPE_WITH_CODE(TypeinKeywordProposal, typein_keyword_proposal, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

static void typein_keyword_proposal_class_init(G_GNUC_UNUSED TypeinKeywordProposalClass *class) {
}

static void typein_keyword_proposal_init(G_GNUC_UNUSED TypeinKeywordProposal *self) {
}

static void refilter(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                     GListModel *model) {
    TypeinTypingAids *self = TYPEIN_TYPING_AIDS(provider);
    g_list_store_remove_all(G_LIST_STORE(model));
    g_set_object(&self->offered, model);
    bool is_asked = gtk_source_completion_context_get_activation(context) ==
                    GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED;
    if (!self->view || !gtk_text_view_get_editable(self->view) || (!self->is_enabled && !is_asked))
        return;
    GtkTextIter cursor = cursor_of(self);
    g_autoptr(GString) row = row_before(&cursor);
    guint letters = 0;
    g_autoptr(GPtrArray) words =
        typing_completions(dialect_at_iter(&cursor), row, is_asked ? 1 : LEAST_LETTERS, &letters);
    for (guint i = 0; i < words->len; i++) {
        g_autoptr(TypeinKeywordProposal) proposal = g_object_new(TYPEIN_TYPE_KEYWORD_PROPOSAL, NULL);
        proposal->dialect = dialect_at_iter(&cursor);
        proposal->word = words->pdata[i];
        proposal->letters = letters;
        g_list_store_append(G_LIST_STORE(model), proposal);
    }
}

static GListModel *populate(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                            G_GNUC_UNUSED GError **error) {
    GListModel *model = G_LIST_MODEL(g_list_store_new(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL));
    refilter(provider, context, model);
    return model;
}

// Beside the keyword is its first form, from the help.
static void display(G_GNUC_UNUSED GtkSourceCompletionProvider *provider,
                    G_GNUC_UNUSED GtkSourceCompletionContext *context, GtkSourceCompletionProposal *item,
                    GtkSourceCompletionCell *cell) {
    const TypeinKeywordProposal *proposal = TYPEIN_KEYWORD_PROPOSAL(item);
    GtkSourceCompletionColumn column = gtk_source_completion_cell_get_column(cell);
    g_autofree char *help = column == GTK_SOURCE_COMPLETION_COLUMN_AFTER
                                ? manual_describe(proposal->dialect, proposal->word->keyword)
                                : NULL;
    if (help)
        help[strcspn(help, "\n")] = '\0';
    if (help && g_str_equal(help, proposal->word->spelling))
        *help = '\0';
    gtk_source_completion_cell_set_text(
        cell, column == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT ? proposal->word->spelling : help);
}

// The rest follows the case of what is typed.
static void complete(GtkSourceCompletionProvider *provider, G_GNUC_UNUSED GtkSourceCompletionContext *context,
                     GtkSourceCompletionProposal *item) {
    TypeinTypingAids *self = TYPEIN_TYPING_AIDS(provider);
    const TypeinKeywordProposal *proposal = TYPEIN_KEYWORD_PROPOSAL(item);
    GtkTextIter last = cursor_of(self);
    gtk_text_iter_backward_char(&last);
    const char *rest = proposal->word->spelling + proposal->letters;
    g_autofree char *text =
        g_unichar_islower(gtk_text_iter_get_char(&last)) ? g_ascii_strdown(rest, -1) : g_strdup(rest);
    self->is_key_pending = false;
    gtk_text_buffer_insert_interactive_at_cursor(gtk_text_view_get_buffer(self->view), text, -1, TRUE);
}

static void on_completion_hidden(TypeinTypingAids *self) {
    g_clear_object(&self->offered);
}

// Nothing is selected at first, so that Enter still ends the line. Tab takes the first keyword all the same.
static bool complete_first(TypeinTypingAids *self) {
    g_autoptr(GtkSourceCompletionProposal) first =
        self->offered ? g_list_model_get_item(self->offered, 0) : NULL;
    if (!first)
        return false;
    gtk_source_completion_hide(gtk_source_view_get_completion(GTK_SOURCE_VIEW(self->view)));
    complete(GTK_SOURCE_COMPLETION_PROVIDER(self), NULL, first);
    return true;
}

static void provider_init(GtkSourceCompletionProviderInterface *provider) {
    provider->populate = populate;
    provider->refilter = refilter;
    provider->display = display;
    provider->activate = complete;
}

// The object

static gboolean on_key_pressed(TypeinTypingAids *self, guint keyval, G_GNUC_UNUSED guint keycode,
                               GdkModifierType state) {
    self->is_key_pending = self->is_enabled && !(state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) &&
                           (g_unichar_isprint(gdk_keyval_to_unicode(keyval)) || keyval == GDK_KEY_Return ||
                            keyval == GDK_KEY_KP_Enter);
    if (keyval == GDK_KEY_Down || keyval == GDK_KEY_Up)
        g_clear_object(&self->offered);
    return keyval == GDK_KEY_Tab && complete_first(self);
}

// The list of keywords captures the view's keys, so these are taken from its parent.
static void listen_to_keys(TypeinTypingAids *self) {
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_object(keys, "key-pressed", G_CALLBACK(on_key_pressed), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(gtk_widget_get_parent(GTK_WIDGET(self->view)), keys);
    g_signal_handlers_disconnect_by_func(self->view, listen_to_keys, self);
}

static void get_property(GObject *object, G_GNUC_UNUSED guint id, GValue *value,
                         G_GNUC_UNUSED GParamSpec *spec) {
    g_value_set_boolean(value, TYPEIN_TYPING_AIDS(object)->is_enabled);
}

static void set_property(GObject *object, G_GNUC_UNUSED guint id, const GValue *value,
                         G_GNUC_UNUSED GParamSpec *spec) {
    TYPEIN_TYPING_AIDS(object)->is_enabled = g_value_get_boolean(value);
}

static void dispose(GObject *object) {
    TypeinTypingAids *self = TYPEIN_TYPING_AIDS(object);
    g_clear_object(&self->buffer_signals);
    g_clear_object(&self->offered);
    g_clear_weak_pointer(&self->view);
    G_OBJECT_CLASS(typein_typing_aids_parent_class)->dispose(object);
}

static void typein_typing_aids_class_init(TypeinTypingAidsClass *class) {
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->dispose = dispose;
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    g_object_class_install_property(object_class, 1,
                                    g_param_spec_boolean("enabled", NULL, NULL, TRUE, G_PARAM_READWRITE));
    line_entered_signal = g_signal_new("line-entered", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void typein_typing_aids_init(TypeinTypingAids *self) {
    self->is_enabled = true;
    self->buffer_signals = g_signal_group_new(TYPEIN_TYPE_BASIC_BUFFER);
    g_signal_group_connect(self->buffer_signals, "insert-text", G_CALLBACK(on_insert), self);
    g_signal_group_connect_swapped(self->buffer_signals, "changed", G_CALLBACK(on_changed), self);
}

void typein_typing_aids_follow_buffer(TypeinTypingAids *self) {
    g_signal_group_set_target(self->buffer_signals, gtk_text_view_get_buffer(self->view));
    self->edited_row = -1;
}

TypeinTypingAids *typein_typing_aids_new(GtkSourceView *view) {
    TypeinTypingAids *self = g_object_new(TYPEIN_TYPE_TYPING_AIDS, NULL);
    g_set_weak_pointer(&self->view, GTK_TEXT_VIEW(view));
    g_signal_connect_object(view, "realize", G_CALLBACK(listen_to_keys), self, G_CONNECT_SWAPPED);
    GtkSourceCompletion *completion = gtk_source_view_get_completion(view);
    g_object_set(completion, "show-icons", FALSE, NULL);
    g_signal_connect_object(completion, "hide", G_CALLBACK(on_completion_hidden), self, G_CONNECT_SWAPPED);
    gtk_source_completion_add_provider(completion, GTK_SOURCE_COMPLETION_PROVIDER(self));
    return self;
}
