// Stores and restores what the window remembers: its layout, and how each listing was being debugged.
//
// The listing's state is gathered afresh shortly after anything may have changed it, and when the listing is
// left. It is written only if it differs.
#include "app/common/log_text.h"
#include "app/gui/model/listing_state.h"
#include "app/gui/window/private.h"
#include "interp/debug/breakpoints.h"

#define LAYOUT_GROUP "layout"

enum {
    REMEMBER_MILLISECONDS = 1000,
    LARGEST_WINDOW = 16384, // pixels
};

static const char *const speed_names[] = {
    [SPEED_CRAWL] = "crawl",   [SPEED_SLOW_MOTION] = "slow", [SPEED_QUARTER] = "quarter",
    [SPEED_PERIOD] = "period", [SPEED_TENFOLD] = "tenfold",  [SPEED_UNLIMITED] = "unlimited",
};

// Storing a listing's state

static void store_dialects(TypeinWindow *self, GKeyFile *values) {
    const SourceFile *file = file_of(self);
    const Dialect *dialect = typein_document_get_dialect(self->document);
    const Dialect *target = typein_document_get_portable_to(self->document);
    bool is_detected = typein_document_get_dialect_reason(self->document) != NULL;
    if (is_detected ? self->has_saved : dialect != file->settings.load.dialect)
        listing_state_set_dialect(values, dialect, is_detected ? file->checksum : NULL);
    if (target != file->settings.portable_to)
        g_key_file_set_string(values, LISTING_GROUP, "portable-to", target ? target->name : "");
    const Proofreader *proofreader = typein_document_get_proofreader(self->document);
    if (proofreader)
        g_key_file_set_string(values, LISTING_GROUP, "proofreader", proofreader->name);
}

static void store_breakpoints(TypeinWindow *self, GKeyFile *values) {
    g_autoptr(GArray) breakpoints = typein_document_list_breakpoints(self->document);
    for (guint i = 0; i < breakpoints->len; i++) {
        const ListedBreakpoint *listed = &g_array_index(breakpoints, ListedBreakpoint, i);
        g_auto(GStrv) log = listed->log ? parse_list(listed->log) : NULL;
        listing_state_add_breakpoint(values, program_of(self),
                                     &(SavedBreakpoint){listed->statement, 0, (char *)listed->condition,
                                                        listed->is_disabled, listed->stop_on_hit, log});
    }
}

static void store_watches(TypeinWindow *self, GKeyFile *values) {
    const GPtrArray *watches = typein_variables_pane_get_watches(self->variables);
    for (guint i = 0; i < watches->len; i++)
        listing_state_add_watch(values, SAVED_WATCH, watches->pdata[i]);
    for (guint i = 0; i < debugger_breakpoint_count(debugger_of(self)); i++) {
        const Breakpoint *breakpoint = debugger_breakpoint(debugger_of(self), i);
        if (breakpoint->kind != BREAK_ON_CHANGE || breakpoint->watched.kind != WATCH_VARIABLE)
            continue;
        g_autofree char *name =
            watch_target_describe(&breakpoint->watched, typein_run_get_machine(self->run));
        listing_state_add_watch(values, SAVED_STOP_ON_CHANGE, name);
    }
}

static bool store_listing(TypeinWindow *self, GError **error) {
    g_clear_handle_id(&self->state_timer, g_source_remove);
    if (!self->state)
        return true;
    g_autoptr(GKeyFile) values = g_key_file_new();
    store_dialects(self, values);
    if (typein_run_get_speed(self->run) != SPEED_PERIOD)
        g_key_file_set_string(values, LISTING_GROUP, "speed", speed_names[typein_run_get_speed(self->run)]);
    if (typein_memory_button_get_size(self->memory))
        g_key_file_set_string(values, LISTING_GROUP, "memory", typein_memory_button_get_size(self->memory));
    store_breakpoints(self, values);
    store_watches(self, values);
    return state_file_update(self->state, values, error);
}

static gboolean on_due(gpointer window) {
    TypeinWindow *self = window;
    g_autoptr(GError) error = NULL;
    bool is_stored = store_listing(self, &error);
    if (!is_stored && !self->has_reported_state)
        window_toast_printf(self, "Breakpoints and watches can’t be kept for next time: %s", error->message);
    self->has_reported_state = !is_stored;
    return G_SOURCE_REMOVE;
}

void window_remember_soon(TypeinWindow *self) {
    if (self->state && !self->state_timer)
        self->state_timer = g_timeout_add(REMEMBER_MILLISECONDS, on_due, self);
}

void window_leave_state(TypeinWindow *self) {
    store_listing(self, NULL);
    g_clear_pointer(&self->state, state_file_free);
    self->has_saved = false;
    self->kept_dialect = NULL;
}

// A new listing and a saved run's have nothing to be known by.
static void open_state(TypeinWindow *self) {
    const SourceFile *file = file_of(self);
    g_autofree char *sample = g_strconcat(RESOURCE("samples/"), file->name, NULL);
    g_clear_pointer(&self->state, state_file_free);
    if (file->path || g_resources_get_info(sample, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL, NULL, NULL))
        self->state = listing_state_open(file->path, file->name);
}

void window_remember_saved(TypeinWindow *self) {
    if (g_strcmp0(self->state_path, file_of(self)->path) != 0 || !self->state)
        open_state(self);
    self->state_path = g_intern_string(file_of(self)->path);
    self->has_saved = true;
    on_due(self);
}

// Restoring it

void window_restore_dialects(TypeinWindow *self) {
    const SourceFile *file = file_of(self);
    open_state(self);
    self->state_path = g_intern_string(file->path);
    if (!self->state)
        return;
    GKeyFile *values = state_file_values(self->state);
    if (!self->options.dialect)
        self->kept_dialect =
            listing_state_get_dialect(values, file->settings.load.dialect ? NULL : file->checksum);
    if (self->kept_dialect && self->kept_dialect != typein_document_get_dialect(self->document))
        typein_document_set_dialect(self->document, self->kept_dialect);
    g_autofree char *target = g_key_file_get_string(values, LISTING_GROUP, "portable-to", NULL);
    if (target)
        typein_document_set_portable_to(self->document, portability_target_named(target));
    g_autofree char *proofreader = g_key_file_get_string(values, LISTING_GROUP, "proofreader", NULL);
    if (proofreader)
        typein_document_set_proofreader(
            self->document, proofreader_named(typein_document_get_dialect(self->document), proofreader));
}

static void restore_breakpoints(TypeinWindow *self, GKeyFile *values) {
    g_autoptr(GArray) breakpoints = listing_state_get_breakpoints(values, program_of(self));
    g_autoptr(GString) lost = g_string_new(NULL);
    for (guint i = 0; i < breakpoints->len; i++) {
        const SavedBreakpoint *saved = &g_array_index(breakpoints, SavedBreakpoint, i);
        g_autofree char *log = saved->log && *saved->log ? g_strjoinv(", ", saved->log) : NULL;
        if (saved->statement == NO_STATEMENT)
            g_string_append_printf(lost, "%s%u", lost->len ? ", " : "", saved->line);
        else
            typein_document_set_breakpoint(
                self->document, (ListedBreakpoint){saved->statement, saved->condition, log,
                                                   MIN(saved->hit_count, HIT_LIMIT), saved->is_disabled});
    }
    if (lost->len > 0)
        window_toast_printf(self, "The listing has changed, and these breakpoints lost their lines: %s",
                            lost->str);
}

static void restore_watches(TypeinWindow *self, GKeyFile *values) {
    g_auto(GStrv) watches = listing_state_get_watches(values, SAVED_WATCH);
    for (char **watch = watches; *watch; watch++)
        typein_variables_pane_add_watch(self->variables, *watch);
    g_auto(GStrv) stops = listing_state_get_watches(values, SAVED_STOP_ON_CHANGE);
    for (char **name = stops; *name; name++) {
        WatchTarget watched;
        if (debugger_parse_watch_target(debugger_of(self), *name, &watched, NULL))
            typein_run_break_on_change(self->run, &watched);
    }
}

void window_restore_debugging(TypeinWindow *self) {
    g_autoptr(GKeyFile) values =
        self->state ? g_key_file_ref(state_file_values(self->state)) : g_key_file_new();
    g_autofree char *speed_name = g_key_file_get_string(values, LISTING_GROUP, "speed", NULL);
    g_autofree char *memory = g_key_file_get_string(values, LISTING_GROUP, "memory", NULL);
    Speed speed = SPEED_PERIOD;
    for (Speed named = 0; named < G_N_ELEMENTS(speed_names); named++)
        speed = g_strcmp0(speed_name, speed_names[named]) == 0 ? named : speed;
    typein_run_set_speed(self->run, speed);
    typein_memory_button_set_size(self->memory, memory);
    restore_breakpoints(self, values);
    restore_watches(self, values);
}

// The layout. Dividers are stored with the size that the window had, and scaled to the size that it has when
// it first shows a listing.

enum {
    DIVIDER_COUNT = 5
};

static GtkPaned *divider(TypeinWindow *self, guint index) {
    return (GtkPaned *[DIVIDER_COUNT]){self->listing_split, self->findings_split, self->inspection_split,
                                       self->screen_split,
                                       typein_variables_pane_get_split(self->variables)}[index];
}

// NULL unless there are just so many, and all are sane.
static int *read_pixels(const StateFile *file, const char *key, gsize count) {
    gsize length = 0;
    g_autofree int *pixels =
        g_key_file_get_integer_list(state_file_values(file), LAYOUT_GROUP, key, &length, NULL);
    for (gsize i = 0; i < length; i++) {
        if (pixels[i] <= 0 || pixels[i] > LARGEST_WINDOW)
            return NULL;
    }
    return length == count ? g_steal_pointer(&pixels) : NULL;
}

void window_restore_size(TypeinWindow *self) {
    self->layout = state_file_open("layout");
    g_autofree int *size = read_pixels(self->layout, "size", 2);
    if (size)
        gtk_window_set_default_size(GTK_WINDOW(self), size[0], size[1]);
    if (g_key_file_get_boolean(state_file_values(self->layout), LAYOUT_GROUP, "maximised", NULL))
        gtk_window_maximize(GTK_WINDOW(self));
}

// The window's width and height, then each divider's position.
static void place_dividers(TypeinWindow *self, const int *pixels) {
    for (guint i = 0; i < DIVIDER_COUNT; i++) {
        GtkOrientation way = gtk_orientable_get_orientation(GTK_ORIENTABLE(divider(self, i)));
        int size = gtk_widget_get_size(GTK_WIDGET(self), way) ?: pixels[way];
        gtk_paned_set_position(divider(self, i), (int)((gint64)pixels[2 + i] * size / pixels[way]));
    }
}

static const int usual_dividers[2 + DIVIDER_COUNT] = {1270, 710, 535, 420, 450, 325, 345};

void window_restore_dividers(TypeinWindow *self) {
    g_autofree int *pixels = read_pixels(self->layout, "dividers", 2 + DIVIDER_COUNT);
    if (!self->has_dividers)
        place_dividers(self, pixels ?: usual_dividers);
    self->has_dividers = true;
}

void window_reset_layout(TypeinWindow *self) {
    gtk_widget_set_visible(self->inspection, TRUE);
    place_dividers(self, usual_dividers);
}

void window_store_layout(TypeinWindow *self) {
    int size[2] = {0}, pixels[2 + DIVIDER_COUNT] = {gtk_widget_get_width(GTK_WIDGET(self)),
                                                    gtk_widget_get_height(GTK_WIDGET(self))};
    if (!self->has_dividers || pixels[0] == 0 || !gtk_widget_get_visible(self->inspection))
        return;
    for (guint i = 0; i < DIVIDER_COUNT; i++)
        pixels[2 + i] = gtk_paned_get_position(divider(self, i));
    // The log takes its room from the variables, and is empty next time.
    pixels[1 + DIVIDER_COUNT] += typein_immediate_pane_get_log_height(self->immediate);
    gtk_window_get_default_size(GTK_WINDOW(self), &size[0], &size[1]);
    g_autoptr(GKeyFile) values = g_key_file_new();
    g_key_file_set_integer_list(values, LAYOUT_GROUP, "size", size, G_N_ELEMENTS(size));
    g_key_file_set_boolean(values, LAYOUT_GROUP, "maximised", gtk_window_is_maximized(GTK_WINDOW(self)));
    g_key_file_set_integer_list(values, LAYOUT_GROUP, "dividers", pixels, G_N_ELEMENTS(pixels));
    state_file_update(self->layout, values, NULL);
}
