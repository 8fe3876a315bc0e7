// Rows are coloured again between two marks that every edit widens. The first slice runs before the next
// frame, so typing never shows stale colours, and the rest of a long listing follows when the window is idle.
#include "app/gui/listing/basic_buffer.h"

#include <adwaita.h>
#include <gtk/gtk.h>

#include "app/common/editor_text.h"
#include "app/gui/widgets/widgets.h"
#include "interp/run/run.h"

static const struct {
    const char *light, *dark;
    bool is_bold;
} colour_looks[COLOUR_COUNT] = {
    [COLOUR_LINE_NUMBER] = {"#6b6a70", "#a5a4a0", true},
    [COLOUR_JUMP_TARGET] = {"#a34d00", "#ffb066"},
    [COLOUR_CONTROL] = {"#813d9c", "#dc8add", true},
    [COLOUR_KEYWORD] = {"#1a5fb4", "#78aeed", true},
    [COLOUR_FUNCTION] = {"#0b7285", "#5bc8af"},
    [COLOUR_NUMBER] = {"#b0245a", "#f5a3b5"},
    [COLOUR_STRING] = {"#1b7a43", "#8ff0a4"},
    [COLOUR_REMARK] = {"#77767b", "#9a9996"},
};

static const struct {
    const char *colour;
    float tint; // how strongly it fills the background; 0 for an underline
} mark_looks[MARK_COUNT] = {
    [MARK_NOTE] = {"#62a0ea"},
    [MARK_WARNING] = {"#e08a00"},
    [MARK_ERROR] = {"#ed333b"},
    [MARK_READ] = {"#3584e4", 0.18F},
    [MARK_WRITE] = {"#ff7800", 0.25F},
    [MARK_DISABLED] = {"#77767b", 0.12F},
    [MARK_LOG_POINT] = {"#9141ac", 0.15F},
    [MARK_CONDITIONAL] = {"#e01b24", 0.15F},
    [MARK_BREAKPOINT] = {"#e01b24", 0.15F},
    [MARK_CURRENT] = {"#f5c211", 0.42F},
    [MARK_FAILED] = {"#ed333b", 0.38F},
    [MARK_COMMENTED] = {"#2ec27e", 0.3F},
    [MARK_BLOCK] = {"transparent"},
};

GdkRGBA theme_mark_colour(Mark mark) {
    GdkRGBA colour;
    gdk_rgba_parse(&colour, mark_looks[mark].colour);
    return colour;
}

static void style_mark(GtkTextTag *tag, Mark mark, bool is_dark) {
    GdkRGBA colour = theme_mark_colour(mark);
    if (mark == MARK_BLOCK) {
        g_object_set(tag, "foreground-rgba", &colour, "scale", 0.75, NULL);
    } else if (mark_looks[mark].tint == 0) {
        g_object_set(tag, "underline", mark == MARK_NOTE ? PANGO_UNDERLINE_SINGLE : PANGO_UNDERLINE_ERROR,
                     "underline-rgba", &colour, NULL);
    } else {
        const float dark_yellow_tint = 0.22F; // any brighter, and pale text is lost on it
        colour.alpha = is_dark && mark == MARK_CURRENT ? dark_yellow_tint : mark_looks[mark].tint;
        g_object_set(tag, "background-rgba", &colour, NULL);
    }
}

static void theme_style_tags(GtkTextTag *const colours[COLOUR_COUNT], GtkTextTag *const marks[MARK_COUNT],
                             bool is_dark) {
    for (Colour colour = COLOUR_PLAIN + 1; colour < COLOUR_COUNT; colour++)
        g_object_set(colours[colour], "foreground",
                     is_dark ? colour_looks[colour].dark : colour_looks[colour].light, "weight",
                     colour_looks[colour].is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL, "insert-hyphens",
                     FALSE, NULL);
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        style_mark(marks[mark], mark, is_dark);
}

// The buffer

enum {
    SLICE_MICROSECONDS = 10000,
    SHORTEST_WRAP = 20, // characters
};

struct _TypeinBasicBuffer {
    GtkSourceBuffer parent;
    const Dialect *dialect;
    const char *line_end;
    bool is_verbatim;  // while loading, undoing or redoing
    GString *stand_in; // of a layout, which is coloured in place of the text; or NULL
    SyntaxParser *parser;
    GtkTextTag *colours[COLOUR_COUNT], *marks[MARK_COUNT], *wrap_point, *control_code;
    GtkTextMark *stale_start, *stale_end;
    guint colouring; // the source that colours the stale rows, or 0 if there are none
};

G_DEFINE_FINAL_TYPE(TypeinBasicBuffer, typein_basic_buffer, GTK_SOURCE_TYPE_BUFFER)

static guint refused_signal;

static GString *bytes_between(TypeinBasicBuffer *self, const GtkTextIter *start, const GtkTextIter *end) {
    if (self->stand_in)
        return g_string_new_len(self->stand_in->str + gtk_text_iter_get_offset(start),
                                gtk_text_iter_get_offset(end) - gtk_text_iter_get_offset(start));
    g_autofree char *text = gtk_text_iter_get_slice(start, end);
    return editor_text_to_bytes(self->dialect, text, strlen(text), NULL);
}

static void apply_tag(TypeinBasicBuffer *self, GtkTextTag *tag, const GtkTextIter *origin, Span span) {
    GtkTextIter start = *origin;
    gtk_text_iter_forward_chars(&start, (int)span.start);
    GtkTextIter end = start;
    gtk_text_iter_forward_chars(&end, (int)span_length(span));
    gtk_text_buffer_apply_tag(GTK_TEXT_BUFFER(self), tag, &start, &end);
}

// Crunched code has no spaces to wrap at, and inside a word Pango would add a hyphen that reads as a minus.
static void allow_wrapping(TypeinBasicBuffer *self, const GtkTextIter *start, const GString *row) {
    for (guint32 at = SHORTEST_WRAP; at < row->len; at++) {
        if (row->str[at] == ':' || row->str[at] == ')')
            apply_tag(self, self->wrap_point, start, (Span){at, at + 1});
    }
}

// An escape that the dialect knows, or a control code that stands in the text as its own byte.
static void mark_control_codes(TypeinBasicBuffer *self, const GtkTextIter *start, const GString *row,
                               Span span) {
    g_autoptr(GString) codes = g_string_new(NULL);
    for (guint32 at = span.start, length; at < span.end; at += length) {
        bool is_known = false;
        length = self->dialect->notation->read(0, (Text){row->str + at, span.end - at}, codes, &is_known);
        if (is_known && (length > 1 || (row->str[at] & 0x7F) < ' '))
            apply_tag(self, self->control_code, start, (Span){at, at + length});
    }
}

static void colour_buffer_row(TypeinBasicBuffer *self, const GtkTextIter *start) {
    GtkTextIter end = *start;
    if (!gtk_text_iter_ends_line(&end))
        gtk_text_iter_forward_to_line_end(&end);
    for (Colour colour = 0; colour < COLOUR_COUNT; colour++)
        gtk_text_buffer_remove_tag(GTK_TEXT_BUFFER(self), self->colours[colour], start, &end);
    gtk_text_buffer_remove_tag(GTK_TEXT_BUFFER(self), self->marks[MARK_BLOCK], start, &end);
    gtk_text_buffer_remove_tag(GTK_TEXT_BUFFER(self), self->wrap_point, start, &end);
    gtk_text_buffer_remove_tag(GTK_TEXT_BUFFER(self), self->control_code, start, &end);

    g_autoptr(GString) row = bytes_between(self, start, &end);
    g_autoptr(GArray) spans = colour_row(self->parser, self->dialect, row);
    for (guint i = 0; i < spans->len; i++) {
        ColouredSpan coloured = g_array_index(spans, ColouredSpan, i);
        apply_tag(self, self->colours[coloured.colour], start, coloured.span);
        if (self->dialect->notation && coloured.colour == COLOUR_STRING)
            mark_control_codes(self, start, row, coloured.span);
    }
    allow_wrapping(self, start, row);
    for (guint32 at = 0; hardware_class_of(self->dialect)->block && at < row->len; at++) {
        if (row->str[at] & 0x80)
            apply_tag(self, self->marks[MARK_BLOCK], start, (Span){at, at + 1});
    }
}

static gboolean colour_slice(gpointer data) {
    TypeinBasicBuffer *self = data;
    GtkTextBuffer *buffer = data;
    GtkTextIter row = iter_at_mark(self->stale_start), end = iter_at_mark(self->stale_end);
    gtk_text_iter_set_line_offset(&row, 0);
    gint64 deadline = g_get_monotonic_time() + SLICE_MICROSECONDS;
    bool has_more = true;
    while (has_more && g_get_monotonic_time() < deadline) {
        colour_buffer_row(self, &row);
        has_more = gtk_text_iter_forward_line(&row) && gtk_text_iter_compare(&row, &end) <= 0;
    }
    gtk_text_buffer_move_mark(buffer, self->stale_start, &row);
    self->colouring = has_more ? g_idle_add(colour_slice, self) : 0;
    return G_SOURCE_REMOVE;
}

static void make_stale(TypeinBasicBuffer *self, const GtkTextIter *start, const GtkTextIter *end) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self);
    GtkTextIter old_start = iter_at_mark(self->stale_start), old_end = iter_at_mark(self->stale_end);
    if (!self->colouring || gtk_text_iter_compare(start, &old_start) < 0)
        gtk_text_buffer_move_mark(buffer, self->stale_start, start);
    if (!self->colouring || gtk_text_iter_compare(end, &old_end) > 0)
        gtk_text_buffer_move_mark(buffer, self->stale_end, end);
    if (!self->colouring)
        self->colouring = g_idle_add_full(G_PRIORITY_HIGH_IDLE, colour_slice, self, NULL);
}

static char *admit(TypeinBasicBuffer *self, const char *text, int length) {
    if (self->is_verbatim)
        return g_strndup(text, length);
    g_autoptr(GError) error = NULL;
    g_autofree char *composed = g_utf8_normalize(text, length, G_NORMALIZE_NFC);
    g_autoptr(GString) bytes = editor_text_to_bytes(self->dialect, composed, strlen(composed), &error);
    if (!bytes) {
        g_signal_emit(self, refused_signal, 0, error->message);
        return NULL;
    }
    line_ends_replace(bytes, self->line_end);
    return editor_text_from_bytes(self->dialect, bytes->str, bytes->len);
}

static void insert_text(GtkTextBuffer *buffer, GtkTextIter *at, const char *text, int length) {
    TypeinBasicBuffer *self = TYPEIN_BASIC_BUFFER(buffer);
    g_autofree char *admitted = admit(self, text, length);
    if (!admitted)
        return;
    int offset = gtk_text_iter_get_offset(at);
    GTK_TEXT_BUFFER_CLASS(typein_basic_buffer_parent_class)
        ->insert_text(buffer, at, admitted, (int)strlen(admitted));
    GtkTextIter start = iter_at_offset(buffer, offset);
    make_stale(self, &start, at);
}

static void delete_range(GtkTextBuffer *buffer, GtkTextIter *start, GtkTextIter *end) {
    GTK_TEXT_BUFFER_CLASS(typein_basic_buffer_parent_class)->delete_range(buffer, start, end);
    make_stale(TYPEIN_BASIC_BUFFER(buffer), start, end);
}

static void run_verbatim(GtkTextBuffer *buffer, void (*edit)(GtkTextBuffer *buffer)) {
    TYPEIN_BASIC_BUFFER(buffer)->is_verbatim = true;
    edit(buffer);
    TYPEIN_BASIC_BUFFER(buffer)->is_verbatim = false;
}

static void undo(GtkTextBuffer *buffer) {
    run_verbatim(buffer, GTK_TEXT_BUFFER_CLASS(typein_basic_buffer_parent_class)->undo);
}

static void redo(GtkTextBuffer *buffer) {
    run_verbatim(buffer, GTK_TEXT_BUFFER_CLASS(typein_basic_buffer_parent_class)->redo);
}

static void load(TypeinBasicBuffer *self, const char *text) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self);
    gboolean was_modified = gtk_text_buffer_get_modified(buffer);
    self->is_verbatim = true;
    gtk_text_buffer_set_text(buffer, text, -1);
    self->is_verbatim = false;
    gtk_text_buffer_set_modified(buffer, was_modified);
    GtkTextIter start = iter_at_offset(buffer, 0);
    gtk_text_buffer_place_cursor(buffer, &start);
}

static void follow_style(TypeinBasicBuffer *self) {
    bool is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    GtkSourceStyleScheme *scheme = gtk_source_style_scheme_manager_get_scheme(
        gtk_source_style_scheme_manager_get_default(), is_dark ? "Adwaita-dark" : "Adwaita");
    gtk_source_buffer_set_style_scheme(GTK_SOURCE_BUFFER(self), scheme);
    theme_style_tags(self->colours, self->marks, is_dark);
    g_object_set(self->control_code, "foreground", is_dark ? "#f8e45c" : "#865e00", "background-rgba",
                 &(GdkRGBA){0.5F, 0.5F, 0.5F, 0.14F}, NULL);
}

static void constructed(GObject *object) {
    G_OBJECT_CLASS(typein_basic_buffer_parent_class)->constructed(object);
    TypeinBasicBuffer *self = TYPEIN_BASIC_BUFFER(object);
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(object);
    for (Colour colour = 0; colour < COLOUR_COUNT; colour++)
        self->colours[colour] = gtk_text_buffer_create_tag(buffer, NULL, NULL);
    self->control_code = gtk_text_buffer_create_tag(buffer, NULL, NULL);
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        self->marks[mark] = gtk_text_buffer_create_tag(buffer, NULL, NULL);
    self->wrap_point = gtk_text_buffer_create_tag(buffer, NULL, "word", TRUE, NULL);
    GtkTextIter start = iter_at_offset(buffer, 0);
    self->stale_start = gtk_text_buffer_create_mark(buffer, NULL, &start, TRUE);
    self->stale_end = gtk_text_buffer_create_mark(buffer, NULL, &start, FALSE);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(follow_style), self,
                            G_CONNECT_SWAPPED);
    follow_style(self);
}

static void finalize(GObject *object) {
    TypeinBasicBuffer *self = TYPEIN_BASIC_BUFFER(object);
    g_clear_handle_id(&self->colouring, g_source_remove);
    syntax_parser_free(self->parser);
    if (self->stand_in)
        g_string_free(self->stand_in, TRUE);
    G_OBJECT_CLASS(typein_basic_buffer_parent_class)->finalize(object);
}

static void typein_basic_buffer_class_init(TypeinBasicBufferClass *class) {
    G_OBJECT_CLASS(class)->constructed = constructed;
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_TEXT_BUFFER_CLASS(class)->insert_text = insert_text;
    GTK_TEXT_BUFFER_CLASS(class)->delete_range = delete_range;
    GTK_TEXT_BUFFER_CLASS(class)->undo = undo;
    GTK_TEXT_BUFFER_CLASS(class)->redo = redo;
    refused_signal = g_signal_new("refused", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void typein_basic_buffer_init(TypeinBasicBuffer *self) {
    self->parser = syntax_parser_new();
}

TypeinBasicBuffer *typein_basic_buffer_new(const Dialect *dialect, const GString *bytes) {
    TypeinBasicBuffer *self = g_object_new(TYPEIN_TYPE_BASIC_BUFFER, "highlight-syntax", FALSE, NULL);
    self->dialect = dialect;
    self->line_end = line_end_of(bytes);
    g_autofree char *text = editor_text_from_bytes(dialect, bytes->str, bytes->len);
    load(self, text);
    return self;
}

TypeinBasicBuffer *typein_basic_buffer_new_for_layout(const Dialect *dialect, const Layout *layout) {
    TypeinBasicBuffer *self = g_object_new(TYPEIN_TYPE_BASIC_BUFFER, "highlight-syntax", FALSE, NULL);
    self->dialect = dialect;
    load(self, layout->text->str);
    if (layout->stand_in) {
        self->stand_in = g_string_new_len(layout->stand_in->str, (gssize)layout->stand_in->len);
        return self;
    }
    g_clear_handle_id(&self->colouring, g_source_remove);
    for (guint i = 0; i < layout->colours->len; i++) {
        ColouredSpan coloured = g_array_index(layout->colours, ColouredSpan, i);
        GtkTextIter start = iter_at_offset(self, coloured.span.start);
        apply_tag(self, self->colours[coloured.colour], &start, (Span){0, span_length(coloured.span)});
    }
    return self;
}

GString *typein_basic_buffer_get_bytes(TypeinBasicBuffer *self) {
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(self), &start, &end);
    return bytes_between(self, &start, &end);
}

void typein_basic_buffer_set_bytes(TypeinBasicBuffer *self, const GString *bytes) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self);
    g_autofree char *text = editor_text_from_bytes(self->dialect, bytes->str, bytes->len);
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    self->line_end = line_end_of(bytes);
    self->is_verbatim = true;
    gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, text, -1);
    gtk_text_buffer_end_user_action(buffer);
    self->is_verbatim = false;
    gtk_text_buffer_get_start_iter(buffer, &start);
    gtk_text_buffer_place_cursor(buffer, &start);
}

const Dialect *typein_basic_buffer_get_dialect(TypeinBasicBuffer *self) {
    return self->dialect;
}

void typein_basic_buffer_set_dialect(TypeinBasicBuffer *self, const Dialect *dialect) {
    if (dialect == self->dialect)
        return;
    g_autoptr(GString) bytes = typein_basic_buffer_get_bytes(self);
    g_autofree char *before = editor_text_from_bytes(self->dialect, bytes->str, bytes->len);
    g_autofree char *after = editor_text_from_bytes(dialect, bytes->str, bytes->len);
    self->dialect = dialect;
    if (strcmp(before, after) != 0)
        load(self, after);
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(self), &start, &end);
    make_stale(self, &start, &end);
}

void typein_basic_buffer_mark(TypeinBasicBuffer *self, Mark mark, Span span) {
    GtkTextIter origin = iter_at_offset(self, span.start);
    apply_tag(self, self->marks[mark], &origin, (Span){0, span_length(span)});
}

void typein_basic_buffer_unmark(TypeinBasicBuffer *self, Mark mark) {
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(self), &start, &end);
    gtk_text_buffer_remove_tag(GTK_TEXT_BUFFER(self), self->marks[mark], &start, &end);
}

bool typein_basic_buffer_row_has_mark(TypeinBasicBuffer *self, int row, Mark mark) {
    GtkTextIter at;
    gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(self), &at, row);
    return gtk_text_iter_has_tag(&at, self->marks[mark]) ||
           (gtk_text_iter_forward_to_tag_toggle(&at, self->marks[mark]) &&
            gtk_text_iter_get_line(&at) == row);
}

GtkTextTag *typein_basic_buffer_get_tag(TypeinBasicBuffer *self, Mark mark) {
    return self->marks[mark];
}

// Graphics bytes

static void snapshot_block(GtkSnapshot *snapshot, GdkRectangle cell, const Rgb quarters[4]) {
    float width = (float)cell.width / 2, height = (float)cell.height / 2;
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++) {
            GdkRGBA colour = rgba_of(quarters[2 * row + column], 1);
            gtk_snapshot_append_color(
                snapshot, &colour,
                &GRAPHENE_RECT_INIT(cell.x + column * width, cell.y + row * height, width, height));
        }
    }
}

void blocks_snapshot(GtkTextView *view, GtkSnapshot *snapshot) {
    TypeinBasicBuffer *buffer = TYPEIN_BASIC_BUFFER(gtk_text_view_get_buffer(view));
    GtkTextTag *tag = buffer->marks[MARK_BLOCK];
    const Dialect *dialect = buffer->dialect;
    GdkRectangle visible;
    GtkTextIter at, end;
    gtk_text_view_get_visible_rect(view, &visible);
    gtk_text_view_get_line_at_y(view, &at, visible.y, NULL);
    gtk_text_view_get_line_at_y(view, &end, visible.y + visible.height, NULL);
    gtk_text_iter_forward_line(&end);
    while (gtk_text_iter_compare(&at, &end) < 0) {
        guint8 byte = 0;
        if (!gtk_text_iter_has_tag(&at, tag)) {
            gtk_text_iter_forward_to_tag_toggle(&at, tag);
            continue;
        }
        GdkRectangle cell;
        gtk_text_view_get_iter_location(view, &at, &cell);
        Rgb quarters[4];
        if (charset_from_unicode(dialect->charset, gtk_text_iter_get_char(&at), &byte) &&
            hardware_class_of(dialect)->block(byte, quarters))
            snapshot_block(snapshot, cell, quarters);
        gtk_text_iter_forward_char(&at);
    }
}
