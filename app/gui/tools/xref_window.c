// Only the page on show is computed, again after each analysis. Graphviz's `dot` draws a graph in a process
// of its own, so that a slow layout can be ended.
#include "app/gui/tools/xref_window.h"

#include "analyzer/views/dot.h"
#include "analyzer/views/xref.h"
#include "app/gui/widgets/widgets.h"
#include "grammars/families/library.h"

// The pages of cards come first, as XrefPart has them.
enum {
    PAGE_CALLS = XREF_PART_COUNT,
    PAGE_FLOW,
    PAGE_COUNT
};

static const char *const page_names[PAGE_COUNT] = {"variables", "lines", "subroutines", "addresses",
                                                   "facts",     "calls", "flow"};

enum {
    HEADING_CHARS = 8,
    LABEL_CHARS = 14,
};

struct _TypeinXrefWindow {
    AdwWindow parent;
    GtkEditable *filter, *range;
    GtkWidget *save;
    GtkStack *views, *graph_states;
    GListStore *shown; // objects whose "card" is one of `cards`
    GtkPicture *picture;
    GtkToggleButton *fit;
    AdwStatusPage *graph_error;

    TypeinDocument *document;
    GSimpleAction *page_action;
    guint page;
    GArray *cards;
    char *dot;           // NULL if there is no graph
    GSubprocess *drawer; // these two while it draws
    GCancellable *drawing;
};

G_DEFINE_FINAL_TYPE(TypeinXrefWindow, typein_xref_window, ADW_TYPE_WINDOW)

static GtkWidget *parent_of(TypeinXrefWindow *self) {
    return GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(self)));
}

// Cards

static gboolean on_link(TypeinXrefWindow *self, const char *line) {
    gtk_widget_activate_action(parent_of(self), "win.show-line", "u",
                               (guint32)g_ascii_strtoull(line, NULL, 10));
    return TRUE;
}

static GtkWidget *items_label_new(TypeinXrefWindow *self, const XrefItem *items, guint count) {
    g_autoptr(GString) markup = g_string_new(NULL);
    for (const XrefItem *item = items; item < items + count; item++) {
        g_autofree char *text = g_markup_escape_text(item->text, -1);
        if (item->line == NO_LINE)
            g_string_append_printf(markup, "%s ", text);
        else
            g_string_append_printf(markup, "<a href=\"%u\">%s</a> ", item->line, text);
    }
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup->str, "wrap", TRUE,
                                    "xalign", 0.0, "yalign", 0.0, NULL);
    gtk_widget_add_css_class(label, "monospace");
    g_signal_connect_swapped(label, "activate-link", G_CALLBACK(on_link), self);
    return label;
}

static GtkWidget *plain_label_new(const char *text, const char *css_class) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "yalign", 0.0, NULL);
    gtk_widget_add_css_class(label, css_class);
    return label;
}

static void attach_row(TypeinXrefWindow *self, GtkGrid *grid, const XrefRow *row, int top) {
    GtkWidget *label = plain_label_new(row->label, "dim-label");
    GtkWidget *items = items_label_new(self, (const XrefItem *)row->items->data, row->items->len);
    gtk_label_set_width_chars(GTK_LABEL(label), LABEL_CHARS);
    gtk_widget_set_hexpand(items, TRUE);
    gtk_grid_attach(grid, label, 1, top, 1, 1);
    gtk_grid_attach(grid, items, 2, top, 1, 1);
}

static void bind_card(TypeinXrefWindow *self, GtkListItem *item) {
    const XrefEntry *card = g_object_get_data(gtk_list_item_get_item(item), "card");
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 2, NULL);
    GtkWidget *heading = items_label_new(self, &card->heading, 1);
    gtk_label_set_width_chars(GTK_LABEL(heading), HEADING_CHARS);
    gtk_widget_add_css_class(heading, "name");
    gtk_grid_attach(grid, heading, 0, 0, 1, 1);
    if (card->remark)
        gtk_grid_attach(grid, plain_label_new(card->remark, "remark"), 1, 0, 2, 1);
    for (guint i = 0; i < card->rows->len; i++)
        attach_row(self, grid, &g_array_index(card->rows, XrefRow, i), (int)i + (card->remark != NULL));
    gtk_list_item_set_activatable(item, FALSE);
    gtk_list_item_set_child(item, GTK_WIDGET(grid));
}

static bool mentions(const char *text, const char *folded) {
    g_autofree char *own = g_utf8_casefold(text ?: "", -1);
    return strstr(own, folded) != NULL;
}

static void show_cards(TypeinXrefWindow *self) {
    g_autofree char *wanted = g_strstrip(g_utf8_casefold(gtk_editable_get_text(self->filter), -1));
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < self->cards->len; i++) {
        XrefEntry *card = &g_array_index(self->cards, XrefEntry, i);
        if (mentions(card->heading.text, wanted) || mentions(card->remark, wanted)) {
            GObject *item = g_object_new(G_TYPE_OBJECT, NULL);
            g_object_set_data(item, "card", card);
            g_ptr_array_add(items, item);
        }
    }
    g_list_store_splice(self->shown, 0, g_list_model_get_n_items(G_LIST_MODEL(self->shown)), items->pdata,
                        items->len);
    gtk_stack_set_visible_child_name(self->views, items->len ? "cards" : "none");
}

// Graphs

// In inches of 96 pixels. Graphviz shrinks a larger drawing, whose picture could take gigabytes.
#define LARGEST_DRAWING "-Gsize=50,80"

static void stop_drawing(TypeinXrefWindow *self) {
    g_cancellable_cancel(self->drawing);
    if (self->drawer)
        g_subprocess_force_exit(self->drawer);
    g_clear_object(&self->drawing);
    g_clear_object(&self->drawer);
}

static void show_graph_error(TypeinXrefWindow *self, const char *title, const char *reason) {
    g_autofree char *markup = g_markup_escape_text(reason, -1);
    g_object_set(self->graph_error, "title", title, "description", markup, NULL);
    gtk_stack_set_visible_child_name(self->graph_states, "error");
}

static bool is_legible_whole(TypeinXrefWindow *self, GdkTexture *texture) {
    const double least_scale = 0.8;
    return gdk_texture_get_width(texture) * least_scale <= gtk_widget_get_width(GTK_WIDGET(self->views)) &&
           gdk_texture_get_height(texture) * least_scale <= gtk_widget_get_height(GTK_WIDGET(self->views));
}

// If it was cancelled, the window may be gone.
static void on_drawn(GObject *drawer, GAsyncResult *result, gpointer window) {
    g_autoptr(GBytes) png = NULL;
    g_autoptr(GError) error = NULL;
    bool is_drawn = g_subprocess_communicate_finish(G_SUBPROCESS(drawer), result, &png, NULL, &error) &&
                    g_spawn_check_wait_status(g_subprocess_get_status(G_SUBPROCESS(drawer)), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    TypeinXrefWindow *self = window;
    g_autoptr(GdkTexture) texture = is_drawn ? gdk_texture_new_from_bytes(png, &error) : NULL;
    stop_drawing(self);
    gtk_picture_set_paintable(self->picture, GDK_PAINTABLE(texture));
    if (!texture) {
        show_graph_error(self, "Graphviz Could Not Draw It", error->message);
        return;
    }
    gtk_toggle_button_set_active(self->fit, is_legible_whole(self, texture));
    gtk_stack_set_visible_child_name(self->graph_states, "drawn");
}

static void draw_graph(TypeinXrefWindow *self, const char *dot) {
    if (g_strcmp0(dot, self->dot) == 0)
        return;
    stop_drawing(self);
    g_free(self->dot);
    self->dot = g_strdup(dot);
    self->drawer = g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                        G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                                    NULL, "dot", "-Tpng", "-Gpad=0.2", LARGEST_DRAWING, NULL);
    if (!self->drawer) {
        show_graph_error(self, "Drawing Needs Graphviz",
                         "Install it, or save the graph and draw it elsewhere.");
        return;
    }
    g_autoptr(GBytes) text = g_bytes_new(dot, strlen(dot));
    self->drawing = g_cancellable_new();
    g_subprocess_communicate_async(self->drawer, text, self->drawing, on_drawn, self);
    gtk_stack_set_visible_child_name(self->graph_states, "drawing");
}

// Says why there is no graph. The reason is not markup.
static void refuse_graph(TypeinXrefWindow *self, const char *reason) {
    stop_drawing(self);
    g_clear_pointer(&self->dot, g_free);
    show_graph_error(self, "Nothing to Draw", reason);
}

static void show_graph(TypeinXrefWindow *self, const Xref *xref) {
    LineRange range = EVERY_LINE;
    gtk_stack_set_visible_child_name(self->views, "graph");
    if (self->page == PAGE_FLOW && !line_range_parse(gtk_editable_get_text(self->range), &range)) {
        refuse_graph(self, "That " LINE_RANGE_ADVICE ".");
    } else if (program_line_from(xref->program, range.first) ==
               program_line_from(xref->program, range.last + 1)) {
        refuse_graph(self, "There are no such lines.");
    } else {
        g_autoptr(GString) dot = self->page == PAGE_FLOW ? dot_of_flow(xref, range) : dot_of_calls(xref);
        draw_graph(self, dot->str);
    }
    gtk_widget_set_sensitive(self->save, self->dot != NULL);
}

static void save_graph(TypeinXrefWindow *self) {
    gtk_widget_activate_action(parent_of(self), "win.save-graph", NULL);
}

// Pages

static void refresh(TypeinXrefWindow *self) {
    if (!self->document)
        return;
    g_autoptr(Program) program =
        program_link(typein_document_get_program(self->document),
                     typein_document_get_file(self->document)->settings.load.library);
    g_autoptr(Xref) xref = xref_new(program, typein_document_get_annotations(self->document)->notes);
    g_autofree char *title =
        g_strconcat("Cross-Reference of ", typein_document_get_file(self->document)->name, NULL);
    gtk_window_set_title(GTK_WINDOW(self), title);
    if (self->page >= PAGE_CALLS) {
        show_graph(self, xref);
        return;
    }
    g_autoptr(GArray) old = self->cards; // the list shows them until it has the new ones
    self->cards = xref_entries(xref, self->page);
    show_cards(self);
}

static void on_page_chosen(TypeinXrefWindow *self, GVariant *name) {
    for (guint page = 0; page < PAGE_COUNT; page++)
        self->page = g_str_equal(page_names[page], g_variant_get_string(name, NULL)) ? page : self->page;
    g_simple_action_set_state(self->page_action, name);
    gtk_widget_set_visible(GTK_WIDGET(self->filter), self->page < PAGE_CALLS);
    gtk_widget_set_visible(GTK_WIDGET(self->range), self->page == PAGE_FLOW);
    gtk_widget_set_visible(self->save, self->page >= PAGE_CALLS);
    refresh(self);
}

void typein_xref_window_show_page(TypeinXrefWindow *self, const char *name) {
    g_action_change_state(G_ACTION(self->page_action), g_variant_new_string(name));
    if (self->page != PAGE_CALLS)
        gtk_widget_grab_focus(GTK_WIDGET(self->page == PAGE_FLOW ? self->range : self->filter));
}

const char *typein_xref_window_get_dot(TypeinXrefWindow *self) {
    return self->dot;
}

// The object

static void dispose(GObject *object) {
    TypeinXrefWindow *self = TYPEIN_XREF_WINDOW(object);
    stop_drawing(self);
    g_clear_pointer(&self->dot, g_free);
    g_clear_object(&self->document);
    g_clear_object(&self->page_action);
    G_OBJECT_CLASS(typein_xref_window_parent_class)->dispose(object);
    g_clear_pointer(&self->cards, g_array_unref);
}

static void typein_xref_window_class_init(TypeinXrefWindowClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    BIND_TEMPLATE(class, TypeinXrefWindow, "tools/xref_window.ui", CHILD(filter), CHILD(range), CHILD(save),
                  CHILD(views), CHILD(shown), CHILD(graph_states), CHILD(picture), CHILD(fit),
                  CHILD(graph_error), HANDLER(bind_card), HANDLER(refresh), HANDLER(save_graph),
                  HANDLER(gtk_window_close));
    gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close", NULL);
}

static void typein_xref_window_init(TypeinXrefWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->page_action =
        g_simple_action_new_stateful("page", G_VARIANT_TYPE_STRING, g_variant_new_string(page_names[0]));
    g_signal_connect_object(self->page_action, "change-state", G_CALLBACK(on_page_chosen), self,
                            G_CONNECT_SWAPPED);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(self->page_action));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "xref", G_ACTION_GROUP(actions));
}

TypeinXrefWindow *typein_xref_window_new(GtkWindow *parent, TypeinDocument *document) {
    TypeinXrefWindow *self = g_object_new(TYPEIN_TYPE_XREF_WINDOW, "transient-for", parent, NULL);
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "analysed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "annotations-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    return self;
}
