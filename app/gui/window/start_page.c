// The recent files are read again each time that the page is shown.
#include "app/gui/window/start_page.h"

#include "app/gui/widgets/widgets.h"

#define RECENT_APPLICATION "typein"

enum {
    RECENT_SHOWN = 4
};

struct _TypeinStartPage {
    AdwBin parent;
    GtkListBox *samples, *recent;
    GtkWidget *recent_group;
};

G_DEFINE_FINAL_TYPE(TypeinStartPage, typein_start_page, ADW_TYPE_BIN)

static const struct {
    const char *name, *title, *subtitle;
} samples[] = {
    {"draughts.bas", "Draughts", "TRS-80 MC-10. The machine misses some double jumps."},
    {"life.bas", "Life on a Torus", "8K BASIC on a teletype. A second pattern crashes it."},
    {"kalah.bas", "Kalah", "GW-BASIC. Captured seeds vanish."},
    {"meteors.bas", "Meteors", "PCjr graphics and sound. A good player fills the stack."},
    {"balloon.bas", "Balloon", "Commodore 64 colour, sprite and sound. The balloon never appears."},
    {"lander.bas", "Lander", "Apple II hi-res shapes and sound. A line that looks right is a syntax error."},
    {"cannon.bas", "Cannon", "Color Computer graphics and sound. The shell passes through walls."},
    {"caves.bas", "Caves", "TRS-80 blocks and held keys. It runs out of string space."},
};

void recent_files_add(const char *path) {
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    GtkRecentData data = {
        .mime_type = "text/plain", .app_name = RECENT_APPLICATION, .app_exec = "typein-gui %f"};
    if (uri)
        gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
}

char *recent_files_describe_folder(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    const char *home = g_get_home_dir();
    bool is_at_home =
        g_str_has_prefix(folder, home) && (folder[strlen(home)] == '/' || !folder[strlen(home)]);
    g_autofree char *shortened =
        is_at_home ? g_strconcat("~", folder + strlen(home), NULL) : g_strdup(folder);
    return g_filename_display_name(shortened);
}

static void add_row(GtkListBox *list, const char *title, const char *subtitle, const char *action,
                    GVariant *target) {
    GtkWidget *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, "title-lines", 1,
                     "subtitle-lines", 1, "action-target", target, "action-name", action, NULL);
    g_object_set(row, "title", title, "subtitle", subtitle, NULL);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), gtk_image_new_from_icon_name("go-next-symbolic"));
    gtk_list_box_append(list, row);
}

static int compare_newest_first(gconstpointer left, gconstpointer right) {
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)right),
                               gtk_recent_info_get_modified((GtkRecentInfo *)left));
}

static void show_recent(TypeinStartPage *self) {
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->recent, 0));)
        gtk_list_box_remove(self->recent, GTK_WIDGET(row));
    GList *items =
        g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()), compare_newest_first);
    guint shown = 0;
    for (GList *item = items; item && shown < RECENT_SHOWN; item = item->next) {
        g_autofree char *path = g_filename_from_uri(gtk_recent_info_get_uri(item->data), NULL, NULL);
        if (!path || !gtk_recent_info_has_application(item->data, RECENT_APPLICATION) ||
            !gtk_recent_info_exists(item->data))
            continue;
        g_autofree char *name = g_filename_display_basename(path);
        g_autofree char *folder = recent_files_describe_folder(path);
        add_row(self->recent, name, folder, "win.open-path", g_variant_new_bytestring(path));
        shown++;
    }
    g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
    gtk_widget_set_visible(self->recent_group, shown > 0);
}

static void typein_start_page_class_init(TypeinStartPageClass *class) {
    BIND_TEMPLATE(class, TypeinStartPage, "window/start_page.ui", CHILD(samples), CHILD(recent),
                  CHILD(recent_group));
}

static void typein_start_page_init(TypeinStartPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++)
        add_row(self->samples, samples[i].title, samples[i].subtitle, "win.open-sample",
                g_variant_new_string(samples[i].name));
    g_signal_connect(self, "map", G_CALLBACK(show_recent), NULL);
}
