// The sums come from the text alone, with no parse, so they keep up with each key. They are worked out when
// they are next drawn.
#include "app/gui/listing/checksum_gutter.h"

#include "app/gui/widgets/widgets.h"

struct _TypeinChecksumGutter {
    GtkSourceGutterRendererText parent;
    TypeinDocument *document; // NULL while it is hidden
    Proofreading proofreading;
    GHashTable *by_row; // LineSum; NULL when they are out of date
};

G_DEFINE_FINAL_TYPE(TypeinChecksumGutter, typein_checksum_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT)

static void sum_rows(TypeinChecksumGutter *self) {
    TypeinBasicBuffer *buffer = typein_document_get_buffer(self->document);
    g_autoptr(GString) bytes = typein_basic_buffer_get_bytes(buffer);
    g_autoptr(Listing) listing = listing_from_text(bytes->str, bytes->len);
    self->proofreading = proofread(listing, typein_document_get_dialect(self->document),
                                   typein_document_get_shown_proofreader(self->document),
                                   typein_document_get_file(self->document)->settings.sums);
    self->by_row = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < self->proofreading.lines->len; i++) {
        GtkTextIter start = iter_at_offset(buffer, g_array_index(listing->lines, SourceLine, i).span.start);
        g_hash_table_insert(self->by_row, GINT_TO_POINTER(gtk_text_iter_get_line(&start)),
                            &g_array_index(self->proofreading.lines, LineSum, i));
    }
}

static const LineSum *sum_of_row(TypeinChecksumGutter *self, int row) {
    if (self->document && !self->by_row)
        sum_rows(self);
    return self->document ? g_hash_table_lookup(self->by_row, GINT_TO_POINTER(row)) : NULL;
}

// A sign follows the sum, so that colour is not all that tells.
static void query_data(GtkSourceGutterRenderer *renderer, G_GNUC_UNUSED GtkSourceGutterLines *lines,
                       guint row) {
    TypeinChecksumGutter *self = TYPEIN_CHECKSUM_GUTTER(renderer);
    const LineSum *sum = sum_of_row(self, (int)row);
    char text[SUM_TEXT_SIZE] = "";
    if (sum)
        proofreader_spell(self->proofreading.proofreader, sum->shown, text);
    g_autofree char *markup = !sum || !sum->has_printed ? g_strdup_printf("%s ", text)
                              : sum->shortfall == 0
                                  ? g_strdup_printf("<span color='#26a269'>%s=</span>", text)
                                  : g_strdup_printf("<span color='#ed333b' weight='bold'>%s≠</span>", text);
    gtk_source_gutter_renderer_text_set_markup(GTK_SOURCE_GUTTER_RENDERER_TEXT(self), markup, -1);
}

char *typein_checksum_gutter_describe(TypeinChecksumGutter *self, int row) {
    const LineSum *sum = sum_of_row(self, row);
    if (!sum)
        return NULL;
    char shown[SUM_TEXT_SIZE], printed[SUM_TEXT_SIZE];
    proofreader_spell(self->proofreading.proofreader, sum->shown, shown);
    proofreader_spell(self->proofreading.proofreader, sum->printed, printed);
    return g_strdup_printf("%s shows %s%s%s", self->proofreading.proofreader->title, shown,
                           sum->has_printed ? "; the printed sum is " : "", sum->has_printed ? printed : "");
}

// The text can be zoomed, so the width is taken from the font each time.
static void measure(GtkWidget *widget, GtkOrientation orientation, G_GNUC_UNUSED int other_size, int *least,
                    int *natural, G_GNUC_UNUSED int *least_baseline, G_GNUC_UNUSED int *natural_baseline) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, "0000=");
    int width = 0;
    pango_layout_get_pixel_size(layout, &width, NULL);
    *least = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? width : 0;
}

void typein_checksum_gutter_update(TypeinChecksumGutter *self, TypeinDocument *document) {
    g_clear_pointer(&self->by_row, g_hash_table_unref);
    proofreading_clear(&self->proofreading);
    if (document && !typein_document_get_shown_proofreader(document))
        document = NULL;
    g_set_object(&self->document, document);
    gtk_widget_set_visible(GTK_WIDGET(self), self->document != NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void dispose(GObject *object) {
    TypeinChecksumGutter *self = TYPEIN_CHECKSUM_GUTTER(object);
    g_clear_pointer(&self->by_row, g_hash_table_unref);
    proofreading_clear(&self->proofreading);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(typein_checksum_gutter_parent_class)->dispose(object);
}

static void typein_checksum_gutter_class_init(TypeinChecksumGutterClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->measure = measure;
    GTK_SOURCE_GUTTER_RENDERER_CLASS(class)->query_data = query_data;
}

static void typein_checksum_gutter_init(TypeinChecksumGutter *self) {
    g_object_set(self, "visible", FALSE, "xalign", 1.0, "alignment-mode",
                 GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_FIRST, NULL);
}
