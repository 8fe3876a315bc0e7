// The pane shows either the screen or the paper, and updates only the one in front: the output on every
// change of the run, and the overlay once it has settled. Positions are given as the machine's BASIC has
// them.
#include "app/gui/screen/screen_pane.h"

#include "app/gui/screen/paper_view.h"
#include "app/gui/screen/screen_view.h"
#include "app/gui/widgets/widgets.h"
#include "grammars/ast/walk.h"
#include "grammars/dialect/manual.h"
#include "interp/debug/recent.h"
#include "interp/run/run.h"
#include "interp/state/hardware.h"

// Describing pixels and probes

// A pixel in a graphics mode; otherwise the character that the pixel is part of.
static WatchTarget screen_watch_target_at(const Hardware *hardware, const Framebuffer *frame, int x, int y) {
    if (hardware_screen(hardware).is_graphics)
        return watch_target_of_pixel(x, y);
    g_autofree CellGrid *grid = hardware_cells(hardware);
    return watch_target_of_character(x * grid->columns / frame->width, y * grid->rows / frame->height);
}

// Where blocks have no colour, POINT is true or false.
static int point_value(const Hardware *hardware, int x, int y) {
    int colour = hardware->klass->point(hardware, x, y);
    return dialect_argument_range(hardware->dialect, FUNCTION_NONE, COMMAND_SET_PLAIN_BLOCK, 0)
               ? -(colour > 0)
               : colour;
}

static char *screen_describe_pixel(const Hardware *hardware, const Framebuffer *frame, int x, int y) {
    int colour = frame->pixels[y * frame->width + x];
    if (hardware_screen(hardware).is_graphics)
        return g_strdup_printf("(%d,%d) colour %d", x, y, colour);
    g_autofree CellGrid *grid = hardware_cells(hardware);
    int column = x * grid->columns / frame->width, row = y * grid->rows / frame->height;
    int position = row * grid->columns + column;
    guint8 byte = grid->cells[position].byte;
    ScreenInfo screen = hardware_screen(hardware);
    if (hardware->dialect->print_positions)
        return g_strdup_printf("@%d holds %d; POINT(%d,%d) = %d", position, byte, x / screen.point_width,
                               y / screen.point_height, point_value(hardware, x, y));
    if (hardware_is_paper(hardware))
        return g_strdup_printf("row %d, column %d: CHR$(%d)", row + 1, column + 1, byte);
    return g_strdup_printf("row %d, column %d: CHR$(%d), colour %d", row + 1, column + 1, byte, colour);
}

static void collect_probe(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                          void *calls) {
    if (expr->kind == EXPR_FUNCTION && expr->operands.count == 2 &&
        (expr->call.function == FUNCTION_POINT || expr->call.function == FUNCTION_POINT_BLOCK ||
         expr->call.function == FUNCTION_PPOINT))
        g_ptr_array_add(calls, (gpointer)expr);
}

// BASIC evaluates every operand, from the left, so the probes match the calls unless an FN made some.
static void name_probes(NamedMark *probes, guint count) {
    Location location = probes->mark.location;
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    stmt_visit_all(&location.program->statements[location.statement], collect_probe, calls);
    for (guint i = 0; i < count; i++)
        probes[i].name = calls->len == count
                             ? program_quote(location.program, ((const Expr *)calls->pdata[i])->span)
                             : g_strdup("POINT");
}

static void named_mark_clear(gpointer named) {
    g_free(((NamedMark *)named)->name);
}

// A new array of NamedMarks.
static GArray *screen_name_marks(const ScreenMark *marks, guint count) {
    GArray *named = g_array_sized_new(FALSE, FALSE, sizeof(NamedMark), count);
    g_array_set_clear_func(named, named_mark_clear);
    for (guint i = 0; i < count; i++)
        g_array_append_vals(named, &(NamedMark){marks[i]}, 1);
    guint end = count;
    while (end > 0 && marks[end - 1].kind != MARK_PROBE)
        end--;
    guint first = end;
    while (first > 0 && marks[first - 1].kind == MARK_PROBE && marks[first - 1].step == marks[end - 1].step)
        first--;
    if (first < end)
        name_probes(&g_array_index(named, NamedMark, first), end - first);
    return named;
}

// "Line 370: 1 of 3 POINTs found a colour", of the named ones; NULL if there are none.
static char *screen_sum_up_probes(const GArray *marks) {
    guint probes = 0, hits = 0;
    const NamedMark *last = NULL;
    for (guint i = 0; i < marks->len; i++) {
        const NamedMark *named = &g_array_index(marks, NamedMark, i);
        last = named->name ? named : last;
        probes += named->name != NULL;
        hits += named->name && named->mark.colour > 0;
    }
    if (!last)
        return NULL;
    LineNumber line = location_line(last->mark.location);
    return probes == 1 ? g_strdup_printf("Line %u: %s was %d", line, last->name, last->mark.colour)
                       : g_strdup_printf("Line %u: %u of %u POINTs found a colour", line, hits, probes);
}

// A row for each of those, such as "POINT(X+9,Y) at (58,36) was 6".
static char *screen_list_probes(const Hardware *hardware, const GArray *marks) {
    GString *text = g_string_new(NULL);
    ScreenInfo screen = hardware_screen(hardware);
    for (guint i = 0; i < marks->len; i++) {
        const NamedMark *named = &g_array_index(marks, NamedMark, i);
        if (named->name)
            g_string_append_printf(text, "%s%s at (%d,%d) was %d", text->len ? "\n" : "", named->name,
                                   named->mark.x / screen.point_width, named->mark.y / screen.point_height,
                                   named->mark.colour);
    }
    return g_string_free(text, FALSE);
}

// The host's keyboard as a machine's

static const struct {
    guint keyval, keypad;
    Key key;
} named_keys[] = {
    {GDK_KEY_Return, GDK_KEY_KP_Enter, KEY_ENTER},
    {GDK_KEY_BackSpace, GDK_KEY_BackSpace, KEY_BACKSPACE},
    {GDK_KEY_Escape, GDK_KEY_Escape, KEY_ESCAPE},
    {GDK_KEY_Up, GDK_KEY_KP_Up, KEY_UP},
    {GDK_KEY_Down, GDK_KEY_KP_Down, KEY_DOWN},
    {GDK_KEY_Left, GDK_KEY_KP_Left, KEY_LEFT},
    {GDK_KEY_Right, GDK_KEY_KP_Right, KEY_RIGHT},
    {GDK_KEY_Home, GDK_KEY_KP_Home, KEY_HOME},
    {GDK_KEY_End, GDK_KEY_KP_End, KEY_END},
    {GDK_KEY_Page_Up, GDK_KEY_KP_Page_Up, KEY_PAGE_UP},
    {GDK_KEY_Page_Down, GDK_KEY_KP_Page_Down, KEY_PAGE_DOWN},
    {GDK_KEY_Insert, GDK_KEY_KP_Insert, KEY_INSERT},
    {GDK_KEY_Delete, GDK_KEY_KP_Delete, KEY_DELETE},
};

// A machine from before the PC types capitals.
static Key key_of_character(const Dialect *dialect, gunichar character) {
    guint8 byte = 0;
    if (character == '\n')
        return KEY_ENTER;
    if (character < ' ' || !charset_from_unicode(dialect->charset, character, &byte))
        return KEY_NONE;
    return dialect->types_capitals ? (guint8)g_ascii_toupper(byte) : byte;
}

// Alt stands for the maker's own modifier key. Caps Lock is not Shift.
static Key key_of_chord(const Keycaps *keycaps, guint keyval, GdkModifierType state) {
    gunichar character = gdk_keyval_to_unicode(gdk_keyval_to_upper(keyval));
    if (state & GDK_ALT_MASK)
        return character < 128 ? keycaps->chord(MODIFIER_LOGO, (char)character) : KEY_NONE;
    if (!(state & GDK_SHIFT_MASK))
        return KEY_NONE;
    if (keyval == GDK_KEY_Home)
        return keycaps->shifted_home;
    return character >= 'A' && character <= 'Z' ? keycaps->chord(MODIFIER_SHIFT, (char)character) : KEY_NONE;
}

Key key_of_event(const Dialect *dialect, guint keyval, GdkModifierType state) {
    if (state & GDK_CONTROL_MASK)
        return KEY_NONE;
    const Keycaps *keycaps = dialect_keycaps(dialect);
    if (state & GDK_ALT_MASK && keyval >= GDK_KEY_0 && keyval <= GDK_KEY_9)
        return keycaps || hardware_class_of(dialect)->key_text ? KEY_F1 + (keyval - GDK_KEY_0 + 9) % 10
                                                               : KEY_NONE;
    Key chord = keycaps ? key_of_chord(keycaps, keyval, state) : KEY_NONE;
    if (chord != KEY_NONE || state & GDK_ALT_MASK)
        return chord;
    for (guint i = 0; i < G_N_ELEMENTS(named_keys); i++) {
        if (keyval == named_keys[i].keyval || keyval == named_keys[i].keypad)
            return named_keys[i].key;
    }
    return key_of_character(dialect, gdk_keyval_to_unicode(keyval));
}

// The pane

struct _TypeinScreenPane {
    GtkBox parent;
    GtkStack *pages;
    TypeinScreenView *screen;
    TypeinPaperView *paper;
    GtkToggleButton *overlay;
    GtkLabel *readout;
    GtkPopover *pixel_menu;
    TypeinRun *run;
    const Dialect *dialect;
    char *pointed, *probed; // what the readout says of the pixel under the pointer, and of the last probes
    WatchTarget picked;
    guint held_keycode;
    guint arrow_keycode; // of an arrow that is down, even under a later key; or 0
    Key arrow;
};

G_DEFINE_FINAL_TYPE(TypeinScreenPane, typein_screen_pane, GTK_TYPE_BOX)

static const Hardware *hardware_of(TypeinScreenPane *self) {
    return machine_hardware(typein_run_get_machine(self->run));
}

static bool shows_paper(TypeinScreenPane *self) {
    return g_strcmp0(gtk_stack_get_visible_child_name(self->pages), "paper") == 0;
}

// Showing

static void show_readout(TypeinScreenPane *self) {
    gtk_label_set_text(self->readout, shows_paper(self) ? "" : self->pointed ?: self->probed ?: "");
}

static void show_output(TypeinScreenPane *self) {
    if (shows_paper(self))
        typein_paper_view_show(
            self->paper, typein_run_get_debugger(self->run), typein_run_get_answer(self->run),
            typein_run_is_racing(self->run) && typein_run_get_speed(self->run) > SPEED_PERIOD);
    else
        typein_screen_view_show_hardware(self->screen, hardware_of(self), typein_run_get_answer(self->run));
}

static void show_overlay(TypeinScreenPane *self) {
    bool is_wanted =
        gtk_toggle_button_get_active(self->overlay) && !typein_run_is_racing(self->run) && !shows_paper(self);
    const Recent *recent = is_wanted ? typein_run_get_recent(self->run) : NULL;
    guint count = 0;
    const ScreenMark *marks = recent ? recent_marks(recent, &count) : NULL;
    g_autoptr(GArray) named = screen_name_marks(marks, count);
    typein_screen_view_set_marks(self->screen, named);
    // A prompt is not worth a box.
    bool shows_drawing =
        recent && typein_run_get_state(self->run) != RUN_WAITING && !typein_run_is_over(self->run);
    typein_screen_view_set_drawing(self->screen, shows_drawing ? recent_drawing(recent) : NULL);
    g_free(self->probed);
    self->probed = screen_sum_up_probes(named);
    g_autofree char *probes = screen_list_probes(hardware_of(self), named);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->readout), probes);
    show_readout(self);
}

static void show_all(TypeinScreenPane *self) {
    if (!self->run)
        return;
    show_output(self);
    show_overlay(self);
}

static void on_loaded(TypeinScreenPane *self) {
    const Dialect *dialect = debugger_program(typein_run_get_debugger(self->run))->dialect;
    if (dialect != self->dialect)
        gtk_stack_set_visible_child_name(self->pages, dialect->prints_on_paper ? "paper" : "screen");
    self->dialect = dialect;
}

// Pixels

static void on_pointed(TypeinScreenPane *self, int x, int y) {
    g_free(self->pointed);
    self->pointed =
        x < 0 ? NULL
              : screen_describe_pixel(hardware_of(self), typein_screen_view_get_frame(self->screen), x, y);
    show_readout(self);
}

static void on_picked(TypeinScreenPane *self, int x, int y) {
    if (typein_run_get_state(self->run) == RUN_MOVING)
        return;
    self->picked =
        screen_watch_target_at(hardware_of(self), typein_screen_view_get_frame(self->screen), x, y);
    GdkRectangle pixel = typein_screen_view_locate(self->screen, x, y);
    graphene_point_t corner = {0};
    if (gtk_widget_compute_point(GTK_WIDGET(self->screen), GTK_WIDGET(self),
                                 &GRAPHENE_POINT_INIT(pixel.x, pixel.y), &corner))
        gtk_popover_set_pointing_to(self->pixel_menu,
                                    &(GdkRectangle){(int)corner.x, (int)corner.y, pixel.width, pixel.height});
    gtk_popover_popup(self->pixel_menu);
}

static void who_drew(GtkWidget *widget, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GVariant *parameter) {
    TypeinScreenPane *self = TYPEIN_SCREEN_PANE(widget);
    WatchTarget watched = shows_paper(self) ? typein_paper_view_get_watch_target(self->paper) : self->picked;
    typein_run_who_wrote(self->run, &watched);
}

static void break_on_change(GtkWidget *widget, G_GNUC_UNUSED const char *name,
                            G_GNUC_UNUSED GVariant *parameter) {
    TypeinScreenPane *self = TYPEIN_SCREEN_PANE(widget);
    typein_run_break_on_change(self->run, &self->picked);
}

// Keys

static void finish_paste(GObject *clipboard, GAsyncResult *result, gpointer data) {
    g_autoptr(TypeinScreenPane) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!text || !self->run)
        return;
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(Key));
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        Key key = key_of_character(self->dialect, g_utf8_get_char(at));
        if (key != KEY_NONE)
            g_array_append_val(keys, key);
    }
    typein_run_type_answers(self->run, (const Key *)keys->data, keys->len);
}

static gboolean on_key_pressed(TypeinScreenPane *self, guint keyval, guint keycode, GdkModifierType state) {
    if (state & GDK_CONTROL_MASK && gdk_keyval_to_lower(keyval) == GDK_KEY_v) {
        gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, finish_paste,
                                      g_object_ref(self));
        return TRUE;
    }
    Key key = key_of_event(self->dialect, keyval, state);
    // With the machine stopped, the arrows are for reading the paper.
    bool scrolls_paper =
        shows_paper(self) && key >= KEY_SPECIAL && typein_run_get_state(self->run) == RUN_STOPPED;
    if (key == KEY_NONE || scrolls_paper)
        return FALSE;
    if (key == KEY_ESCAPE && dialect_keycaps(self->dialect) && !typein_run_get_answer(self->run)) {
        typein_run_pause(self->run); // the machine's stop key
        return TRUE;
    }
    if (key == KEY_UP || key == KEY_DOWN || key == KEY_LEFT || key == KEY_RIGHT) {
        self->arrow_keycode = keycode;
        self->arrow = key;
    }
    self->held_keycode = keycode;
    typein_run_press_key(self->run, key);
    return TRUE;
}

static void release_key(TypeinScreenPane *self) {
    if (self->held_keycode && self->run)
        typein_run_release_key(self->run);
    self->held_keycode = self->arrow_keycode = 0;
}

// A machine knows of one key at a time. So that a player can fire while moving, a held arrow comes back.
static void on_key_released(TypeinScreenPane *self, G_GNUC_UNUSED guint keyval, guint keycode) {
    if (keycode == self->arrow_keycode)
        self->arrow_keycode = 0;
    if (keycode != self->held_keycode)
        return;
    if (self->arrow_keycode && typein_run_get_state(self->run) == RUN_MOVING &&
        dialect_keycaps(self->dialect)) {
        self->held_keycode = self->arrow_keycode;
        typein_run_press_key(self->run, self->arrow);
    } else {
        release_key(self);
    }
}

// The object

static void dispose(GObject *object) {
    TypeinScreenPane *self = TYPEIN_SCREEN_PANE(object);
    g_clear_object(&self->run);
    g_clear_pointer(&self->pointed, g_free);
    g_clear_pointer(&self->probed, g_free);
    G_OBJECT_CLASS(typein_screen_pane_parent_class)->dispose(object);
}

static void typein_screen_pane_class_init(TypeinScreenPaneClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(TYPEIN_TYPE_SCREEN_VIEW);
    g_type_ensure(TYPEIN_TYPE_PAPER_VIEW);
    BIND_TEMPLATE(class, TypeinScreenPane, "screen/screen_pane.ui", CHILD(pages), CHILD(screen), CHILD(paper),
                  CHILD(overlay), CHILD(readout), CHILD(pixel_menu), HANDLER(show_all), HANDLER(on_pointed),
                  HANDLER(on_picked), HANDLER(on_key_pressed), HANDLER(on_key_released),
                  HANDLER(release_key));
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "screen.who-drew", NULL, who_drew);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "screen.break-on-change", NULL, break_on_change);
}

static void typein_screen_pane_init(TypeinScreenPane *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

void typein_screen_pane_set_run(TypeinScreenPane *self, TypeinRun *run) {
    self->run = g_object_ref(run);
    g_signal_connect_object(run, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(run, "changed", G_CALLBACK(show_output), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(run, "settled", G_CALLBACK(show_overlay), self, G_CONNECT_SWAPPED);
    on_loaded(self);
}

void typein_screen_pane_focus(TypeinScreenPane *self) {
    gtk_widget_grab_focus(shows_paper(self) ? GTK_WIDGET(self->paper) : GTK_WIDGET(self->screen));
}

void typein_screen_pane_zoom_by(TypeinScreenPane *self, double factor) {
    gtk_stack_set_visible_child_name(self->pages, "screen");
    typein_screen_view_zoom_by(self->screen, factor);
}

static cairo_status_t append_png(void *png, const unsigned char *bytes, unsigned int length) {
    g_byte_array_append(png, bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

GBytes *typein_screen_pane_make_png(TypeinScreenPane *self) {
    g_autofree Framebuffer *frame = hardware_render(hardware_of(self));
    cairo_surface_t *surface = paint_surface_of(frame, 1);
    GByteArray *png = g_byte_array_new();
    cairo_surface_write_to_png_stream(surface, append_png, png);
    cairo_surface_destroy(surface);
    return g_byte_array_free_to_bytes(png);
}
