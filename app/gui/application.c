// Each start is its own process, so that its options are its own and a script can wait for it.
#include <glib-unix.h>

#include "app/gui/application.h"
#include "app/gui/compare/compare_window.h"
#include "app/gui/model/state_file.h"
#include "app/gui/tools/manual_window.h"
#include "app/gui/widgets/widgets.h"
#include "app/gui/window/window.h"

enum {
    STATUS_GO_ON = -1,
    STATUS_BAD_USAGE = 2,
};

// Points
enum {
    SMALLEST_FONT = 6,
    USUAL_FONT = 10,
    LARGEST_FONT = 32,
};

#define PREFERENCES "preferences"

struct _TypeinApplication {
    AdwApplication parent;
    WindowOptions options;
    GtkCssProvider *font_style;
    int font_size; // points
};

G_DEFINE_FINAL_TYPE(TypeinApplication, typein_application, ADW_TYPE_APPLICATION)

static const struct {
    const char *action, *keys[3];
} accelerators[] = {
    {"app.quit", {"<Control>q"}},
    {"win.new", {"<Control>n"}},
    {"win.open", {"<Control>o"}},
    {"win.save", {"<Control>s"}},
    {"win.save-as", {"<Control><Shift>s"}},
    {"win.compare-saved", {"<Control>d"}},
    {"win.close-listing", {"<Control>w"}},
    {"win.find", {"<Control>f"}},
    {"win.replace", {"<Control>h"}},
    {"win.find-next", {"<Control>g"}},
    {"win.find-previous", {"<Control><Shift>g"}},
    {"win.go-to-line", {"<Control>l"}},
    {"win.expand", {"<Control>e"}},
    {"win.structured", {"<Control><Shift>e"}},
    {"win.name-variable", {"F2"}},
    {"win.comment-line", {"<Shift>F2"}},
    {"win.xref::variables", {"<Control><Shift>x"}},
    {"win.renumber", {"<Control><Shift>r"}},
    {"win.follow-jump", {"F12"}},
    {"win.go-back", {"<Alt>Left"}},
    {"win.show-uses", {"<Shift>F12"}},
    {"win.next-finding", {"F8"}},
    {"win.previous-finding", {"<Shift>F8"}},
    {"win.show-me", {"F4"}},
    {"win.apply-fix", {"<Alt>Return"}},
    {"win.toggle-breakpoint", {"F9"}},
    {"win.break-if", {"<Shift>F9"}},
    {"win.log-here", {"<Control>F9"}},
    {"win.run", {"F5"}},
    {"win.replay", {"<Control>F5"}},
    {"win.run-back", {"<Shift>F5"}},
    {"win.restart", {"<Control>r"}},
    {"win.step", {"F11"}},
    {"win.step-over", {"F10"}},
    {"win.step-out", {"<Shift>F11"}},
    {"win.run-to-cursor", {"<Control>F10"}},
    {"win.step-back", {"F7"}},
    {"win.step-over-back", {"<Control>F7"}},
    {"win.step-out-back", {"<Shift>F7"}},
    {"win.instruction", {"<Control>F11"}},
    {"win.instruction-back", {"<Control><Shift>F11"}},
    {"win.viewers", {"<Control>9"}},
    {"win.at-cursor::who-wrote", {"F6"}},
    {"win.mute", {"<Control>m"}},
    {"win.zoom(1)", {"<Control>plus", "<Control>equal"}},
    {"win.zoom(-1)", {"<Control>minus"}},
    {"app.zoom-text(0)", {"<Control>0"}},
    {"win.large-screen", {"<Control><Shift>f"}},
    {"win.focus::listing", {"<Control>1"}},
    {"win.focus::findings", {"<Control>2"}},
    {"win.focus::screen", {"<Control>3"}},
    {"win.focus::variables", {"<Control>4"}},
    {"win.focus::arrays", {"<Control>5"}},
    {"win.focus::immediate", {"<Control>6"}},
    {"win.focus::breakpoints", {"<Control>7"}},
    {"win.focus::log", {"<Control>8"}},
};

// Each window asks about its own unsaved edits.
static void quit(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter,
                 gpointer application) {
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
    for (GList *window = windows; window; window = window->next)
        gtk_window_close(window->data);
}

static void show_about(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter,
                       gpointer application) {
    adw_show_about_window(gtk_application_get_active_window(application), "application-name", "typein",
                          "version", TYPEIN_VERSION, "comments", "A workbench for line-numbered BASIC",
                          "application-icon", APPLICATION_ID, "license-type", GTK_LICENSE_MIT_X11, NULL);
}

static void show_help(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter,
                      gpointer application) {
    gtk_window_present(manual_window_new(gtk_application_get_active_window(application)));
}

// Preferences

static void set_style(TypeinApplication *self, const char *name) {
    AdwColorScheme scheme = strcmp(name, "dark") == 0    ? ADW_COLOR_SCHEME_FORCE_DARK
                            : strcmp(name, "light") == 0 ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                         : ADW_COLOR_SCHEME_DEFAULT;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "style")),
                              g_variant_new_string(scheme == ADW_COLOR_SCHEME_DEFAULT ? "system" : name));
}

static void choose_style(G_GNUC_UNUSED GSimpleAction *action, GVariant *style, gpointer application) {
    set_style(application, g_variant_get_string(style, NULL));
    state_file_set(PREFERENCES, PREFERENCES, "style", g_variant_get_string(style, NULL), NULL);
}

static void set_font_size(TypeinApplication *self, int size) {
    self->font_size = CLAMP(size, SMALLEST_FONT, LARGEST_FONT);
    g_autofree char *css =
        g_strdup_printf("textview.listing, .immediate textview { font-size: %dpt; }", self->font_size);
    gtk_css_provider_load_from_data(self->font_style, css, -1);
}

// By so many points, or with 0 back to the usual size.
static void zoom_text(G_GNUC_UNUSED GSimpleAction *action, GVariant *step, gpointer application) {
    TypeinApplication *self = application;
    set_font_size(self, g_variant_get_int32(step) ? self->font_size + g_variant_get_int32(step) : USUAL_FONT);
    g_autofree char *size = g_strdup_printf("%d", self->font_size);
    state_file_set(PREFERENCES, PREFERENCES, "font-size", size, NULL);
}

static void restore_preferences(TypeinApplication *self) {
    g_autoptr(StateFile) file = state_file_open(PREFERENCES);
    g_autofree char *style = g_key_file_get_string(state_file_values(file), PREFERENCES, "style", NULL);
    self->font_style = gtk_css_provider_new();
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(self->font_style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    set_font_size(self, g_key_file_get_integer(state_file_values(file), PREFERENCES, "font-size", NULL)
                            ?: USUAL_FONT);
    set_style(self, style ?: "system");
}

// There is no one to ask at a logout, so unsaved edits are left as drafts, and the signal then takes its
// course.
static gboolean on_signal(gpointer number) {
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    for (GList *window = gtk_application_get_windows(application); window; window = window->next) {
        if (TYPEIN_IS_WINDOW(window->data))
            typein_window_prepare_to_end(window->data);
    }
    signal(GPOINTER_TO_INT(number), SIG_DFL);
    raise(GPOINTER_TO_INT(number));
    return G_SOURCE_REMOVE;
}

static void catch_signals(void) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) // as under nohup
            g_unix_signal_add(numbers[i], on_signal, GINT_TO_POINTER(numbers[i]));
    }
}

static void startup(GApplication *application) {
    static const GActionEntry entries[] = {{"quit", quit},
                                           {"about", show_about},
                                           {"help", show_help},
                                           {"zoom-text", zoom_text, "i"},
                                           {"style", NULL, "s", "'system'", choose_style}};
    G_APPLICATION_CLASS(typein_application_parent_class)->startup(application);
    gtk_source_init();
    catch_signals();
    gtk_window_set_default_icon_name(APPLICATION_ID);
    g_action_map_add_action_entries(G_ACTION_MAP(application), entries, G_N_ELEMENTS(entries), application);
    restore_preferences(TYPEIN_APPLICATION(application));
    for (guint i = 0; i < G_N_ELEMENTS(accelerators); i++)
        gtk_application_set_accels_for_action(GTK_APPLICATION(application), accelerators[i].action,
                                              accelerators[i].keys);
}

static TypeinWindow *present_window(GApplication *application) {
    TypeinWindow *window =
        typein_window_new(GTK_APPLICATION(application), TYPEIN_APPLICATION(application)->options);
    gtk_window_present(GTK_WINDOW(window));
    typein_window_offer_drafts(window);
    return window;
}

static void activate(GApplication *application) {
    present_window(application);
}

static void present_game(TypeinApplication *self, const char *name, Debugger *debugger) {
    typein_window_show_game(typein_window_new(GTK_APPLICATION(self), self->options), name, debugger);
}

static void present_comparison(GApplication *application, GFile *left, GFile *right) {
    WindowOptions options = TYPEIN_APPLICATION(application)->options;
    g_autofree char *left_path = g_file_get_path(left) ?: g_file_get_uri(left);
    g_autofree char *right_path = g_file_get_path(right) ?: g_file_get_uri(right);
    TypeinCompareWindow *window = typein_compare_window_new(
        GTK_APPLICATION(application), (CompareSource){.path = left_path, .dialect = options.dialect},
        (CompareSource){.path = right_path, .dialect = options.dialect});
    g_signal_connect_swapped(window, "debug", G_CALLBACK(present_game), application);
    typein_compare_window_set_seed(window, options.seed);
    gtk_window_present(GTK_WINDOW(window));
}

static void open_files(GApplication *application, GFile **files, int count, G_GNUC_UNUSED const char *hint) {
    if (count == 2) {
        present_comparison(application, files[0], files[1]);
        return;
    }
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_file_get_path(files[i]) ?: g_file_get_uri(files[i]);
        typein_window_open(present_window(application), name);
    }
}

static int handle_options(GApplication *application, GVariantDict *given) {
    WindowOptions *options = &TYPEIN_APPLICATION(application)->options;
    const char *dialect = NULL, *seed = NULL;
    guint64 number = 0;
    if (g_variant_dict_contains(given, "version")) {
        g_print("typein-gui %s\n", TYPEIN_VERSION);
        return EXIT_SUCCESS;
    }
    options->is_muted = g_variant_dict_contains(given, "mute");
    options->has_seed = g_variant_dict_lookup(given, "seed", "&s", &seed);
    if (seed && !g_ascii_string_to_unsigned(seed, 10, 0, G_MAXUINT32, &number, NULL)) {
        g_printerr("typein-gui: --seed takes a number from 0 to %u\n", G_MAXUINT32);
        return STATUS_BAD_USAGE;
    }
    options->seed = number;
    options->dialect =
        g_variant_dict_lookup(given, "dialect", "&s", &dialect) ? dialect_named(dialect) : NULL;
    if (dialect && !options->dialect) {
        g_autofree char *names = dialect_list_names();
        g_printerr("typein-gui: there is no dialect %s; choose from %s\n", dialect, names);
        return STATUS_BAD_USAGE;
    }
    return STATUS_GO_ON;
}

static void finalize(GObject *object) {
    g_clear_object(&TYPEIN_APPLICATION(object)->font_style);
    G_OBJECT_CLASS(typein_application_parent_class)->finalize(object);
}

static void typein_application_class_init(TypeinApplicationClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
    G_APPLICATION_CLASS(class)->startup = startup;
    G_APPLICATION_CLASS(class)->activate = activate;
    G_APPLICATION_CLASS(class)->open = open_files;
    G_APPLICATION_CLASS(class)->handle_local_options = handle_options;
}

static void typein_application_init(TypeinApplication *self) {
    static const GOptionEntry options[] = {
        {"dialect", 0, 0, G_OPTION_ARG_STRING, NULL, "Read listings as this dialect instead of detecting it",
         "NAME"},
        // As text, because GApplication takes a number that is 0 for one that was not given.
        {"seed", 0, 0, G_OPTION_ARG_STRING, NULL, "Fix RND and the clock; 0 is a cold start at midnight",
         "N"},
        {"mute", 0, 0, G_OPTION_ARG_NONE, NULL, "Start with the sound off", NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, NULL, "Print the version", NULL},
        {NULL},
    };
    g_application_add_main_option_entries(G_APPLICATION(self), options);
    g_application_set_option_context_parameter_string(G_APPLICATION(self), "[FILE | LEFT RIGHT]");
    g_application_set_option_context_summary(
        G_APPLICATION(self),
        "Lint, run and debug a BASIC listing, open a saved run, or compare two listings.");
}

TypeinApplication *typein_application_new(void) {
    return g_object_new(TYPEIN_TYPE_APPLICATION, "application-id", APPLICATION_ID, "flags",
                        G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}
