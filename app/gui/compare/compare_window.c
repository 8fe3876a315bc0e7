#include "app/gui/compare/compare_window.h"

#include "app/gui/compare/aligned_view.h"
#include "app/gui/compare/duet_pane.h"
#include "app/gui/compare/wording.h"
#include "app/gui/template.h"

struct _TypeinCompareWindow {
    AdwApplicationWindow parent;
    AdwToastOverlay *toasts;
    GtkStack *pages;
    AdwStatusPage *trouble;
    GtkLabel *left_name, *right_name, *position, *summary, *search_report;
    TypeinAlignedView *left, *right;
    TypeinDuetPane *pane;
    GtkButton *play;
    GtkSpinButton *seed;
    GtkSpinner *searching;

    GCancellable *cancellable; // cancelled when the window closes
    Comparison *comparison;    // NULL until it is ready, as is the run
    TypeinDuetRun *run;
    guint change;
};

G_DEFINE_FINAL_TYPE(TypeinCompareWindow, typein_compare_window, ADW_TYPE_APPLICATION_WINDOW)

static TypeinAlignedView *view_of(TypeinCompareWindow *self, Side side) {
    return side == LEFT ? self->left : self->right;
}

// Changes

static void select_change(TypeinCompareWindow *self, guint index) {
    const Change *change = &g_array_index(self->comparison->changes, Change, index);
    self->change = index;
    FOR_EACH_SIDE(side) {
        Side from = change->lines[side] != NO_LINE_INDEX ? side : !side;
        typein_aligned_view_select(view_of(self, side),
                                   typein_aligned_view_row_of(view_of(self, from), change->lines[from]));
    }
    guint marks = 0;
    if (change->lines[RIGHT] != NO_LINE_INDEX)
        comparison_marks(self->comparison, RIGHT, change->lines[RIGHT], &marks);
    typein_aligned_view_scroll_to_selection(marks > 0 ? self->right : self->left);
    g_autofree char *text = change_describe(self->comparison, index);
    gtk_label_set_text(self->position, text);
}

static void go_to_change(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter) {
    TypeinCompareWindow *self = TYPEIN_COMPARE_WINDOW(widget);
    guint count = self->comparison->changes->len;
    select_change(self,
                  (self->change + (g_str_equal(action, "compare.next-change") ? 1 : count - 1)) % count);
}

// Running

static void show_motion(TypeinCompareWindow *self) {
    bool is_paused = typein_duet_run_get_motion(self->run) == DUET_PAUSED;
    gtk_button_set_icon_name(self->play,
                             is_paused ? "media-playback-start-symbolic" : "media-playback-pause-symbolic");
    FOR_EACH_SIDE(side) {
        if (typein_duet_run_is_busy(self->run))
            typein_aligned_view_set_current(view_of(self, side), NO_STATEMENT);
    }
}

// At the very beat of a difference it is the statement that made it, and otherwise the one that is next.
static StatementId statement_of_note(const Duet *duet, Side side) {
    if (duet->beats == 0)
        return NO_STATEMENT;
    if (duet->beats == duet->sighting.beat)
        return duet->sighting.statements[side];
    return duet->beats == duet->parting.beat ? duet->parting.statements[side]
                                             : machine_location(duet->machines[side]).statement;
}

static void show_stop(TypeinCompareWindow *self) {
    const Duet *duet = typein_duet_run_get_duet(self->run);
    FOR_EACH_SIDE(side) {
        typein_aligned_view_set_current(view_of(self, side), statement_of_note(duet, side));
    }
    if (duet->beats > 0 && typein_duet_run_get_motion(self->run) == DUET_PAUSED)
        typein_aligned_view_scroll_to_current(duet->moved[LEFT] ? self->left : self->right);
}

static void move(TypeinCompareWindow *self, DuetMotion motion) {
    typein_duet_run_move(self->run, motion);
    typein_duet_pane_focus(self->pane);
}

static void play(GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter) {
    TypeinCompareWindow *self = TYPEIN_COMPARE_WINDOW(widget);
    move(self, typein_duet_run_get_motion(self->run) == DUET_PAUSED ? DUET_PLAYING : DUET_PAUSED);
}

static void run_to(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter) {
    move(TYPEIN_COMPARE_WINDOW(widget),
         g_str_equal(action, "compare.run-to-parting") ? DUET_TO_PARTING : DUET_TO_SIGHTING);
}

static void step(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter) {
    TypeinCompareWindow *self = TYPEIN_COMPARE_WINDOW(widget);
    if (g_str_equal(action, "compare.step"))
        typein_duet_run_step(self->run);
    else
        typein_duet_run_step_back(self->run);
}

static void use_seed(TypeinCompareWindow *self) {
    g_autoptr(Witness) script = witness_new((guint32)gtk_spin_button_get_value(self->seed));
    typein_duet_run_restart(self->run, script);
}

static void restart(GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter) {
    use_seed(TYPEIN_COMPARE_WINDOW(widget));
}

// Searching

// A cancelled task gives nothing, and then its window may be gone.
static void finish_search(G_GNUC_UNUSED GObject *source, GAsyncResult *task, gpointer data) {
    g_autoptr(SearchResult) result = g_task_propagate_pointer(G_TASK(task), NULL);
    if (!result)
        return;
    TypeinCompareWindow *self = data;
    g_autofree char *report = search_describe(self->comparison, result);
    gtk_label_set_text(self->search_report, report);
    gtk_spinner_stop(self->searching);
    gtk_widget_action_set_enabled(data, "compare.search", TRUE);
    if (result->difference) {
        gtk_spin_button_set_value(self->seed, result->difference->seed);
        typein_duet_run_restart(self->run, result->difference);
        move(self, DUET_TO_SIGHTING);
    } else {
        adw_toast_overlay_add_toast(self->toasts,
                                    adw_toast_new("The search found no input on which they look different"));
    }
}

static void search(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter) {
    TypeinCompareWindow *self = TYPEIN_COMPARE_WINDOW(widget);
    gtk_widget_action_set_enabled(widget, action, FALSE);
    gtk_spinner_start(self->searching);
    gtk_label_set_text(self->search_report, "Searching…");
    gtk_widget_set_visible(GTK_WIDGET(self->search_report), TRUE);
    study_start_search(self->comparison, self->cancellable, finish_search, self);
}

// The object

static const struct {
    const char *name;
    GtkWidgetActionActivateFunc activate;
    guint keyval;
    GdkModifierType modifiers;
} actions[] = {
    {"compare.next-change", go_to_change, GDK_KEY_F8},
    {"compare.previous-change", go_to_change, GDK_KEY_F8, GDK_SHIFT_MASK},
    {"compare.play", play, GDK_KEY_F5},
    {"compare.restart", restart, GDK_KEY_r, GDK_CONTROL_MASK},
    {"compare.step", step, GDK_KEY_F11},
    {"compare.step-back", step, GDK_KEY_F7},
    {"compare.run-to-sighting", run_to, GDK_KEY_F6},
    {"compare.run-to-parting", run_to, GDK_KEY_F6, GDK_SHIFT_MASK},
    {"compare.search", search, GDK_KEY_F6, GDK_CONTROL_MASK},
};

static void enable_actions(TypeinCompareWindow *self) {
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        bool is_usable =
            self->comparison && (actions[i].activate != go_to_change || self->comparison->changes->len > 0);
        gtk_widget_action_set_enabled(GTK_WIDGET(self), actions[i].name, is_usable);
    }
}

static void show_study(TypeinCompareWindow *self, const Study *study) {
    self->comparison = comparison_ref(study->comparison);
    self->run = typein_duet_run_new(self->comparison);
    FOR_EACH_SIDE(side) {
        GtkLabel *label = side == LEFT ? self->left_name : self->right_name;
        g_autofree char *name = g_strdup_printf("%s (%s)", gtk_label_get_text(label),
                                                self->comparison->programs[side]->dialect->name);
        gtk_label_set_text(label, name);
        typein_aligned_view_show(view_of(self, side), self->comparison, side);
    }
    g_autofree char *summary = comparison_describe(self->comparison, &study->findings);
    gtk_label_set_text(self->summary, summary);
    typein_duet_pane_set_run(self->pane, self->run);
    g_signal_connect_object(self->run, "changed", G_CALLBACK(show_motion), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->run, "stopped", G_CALLBACK(show_stop), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->seed, "value-changed", G_CALLBACK(use_seed), self, G_CONNECT_SWAPPED);
    use_seed(self);
    gtk_stack_set_visible_child_name(self->pages, "comparison");
    enable_actions(self);
    typein_duet_pane_focus(self->pane);
    if (self->comparison->changes->len > 0)
        select_change(self, 0);
}

static void finish_study(G_GNUC_UNUSED GObject *source, GAsyncResult *task, gpointer data) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Study) study = g_task_propagate_pointer(G_TASK(task), &error);
    TypeinCompareWindow *self = data;
    if (study) {
        show_study(self, study);
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_autofree char *markup = g_markup_escape_text(error->message, -1);
        adw_status_page_set_description(self->trouble, markup);
        gtk_stack_set_visible_child_name(self->pages, "trouble");
    }
}

static void dispose(GObject *object) {
    TypeinCompareWindow *self = TYPEIN_COMPARE_WINDOW(object);
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    g_clear_object(&self->run);
    g_clear_pointer(&self->comparison, comparison_unref);
    G_OBJECT_CLASS(typein_compare_window_parent_class)->dispose(object);
}

static void typein_compare_window_class_init(TypeinCompareWindowClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(TYPEIN_TYPE_ALIGNED_VIEW);
    g_type_ensure(TYPEIN_TYPE_DUET_PANE);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE("compare/compare_window.ui"));
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, trouble);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, left_name);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, right_name);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, position);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, summary);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, search_report);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, left);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, right);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, pane);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, play);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, seed);
    gtk_widget_class_bind_template_child(widget_class, TypeinCompareWindow, searching);
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_widget_class_install_action(widget_class, actions[i].name, NULL, actions[i].activate);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);
}

// They come before the panes' own uses of F6 and F8.
static void add_shortcuts(TypeinCompareWindow *self) {
    GtkEventController *shortcuts = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(shortcuts, GTK_PHASE_CAPTURE);
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(shortcuts),
            gtk_shortcut_new(gtk_keyval_trigger_new(actions[i].keyval, actions[i].modifiers),
                             gtk_named_action_new(actions[i].name)));
    gtk_widget_add_controller(GTK_WIDGET(self), shortcuts);
}

// Each view keeps its own adjustments, whose ranges it sets, and only their values are tied.
static void typein_compare_window_init(TypeinCompareWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->cancellable = g_cancellable_new();
    GtkScrollable *left = GTK_SCROLLABLE(self->left);
    GtkScrollable *right = GTK_SCROLLABLE(self->right);
    g_object_bind_property(gtk_scrollable_get_vadjustment(left), "value",
                           gtk_scrollable_get_vadjustment(right), "value", G_BINDING_BIDIRECTIONAL);
    g_object_bind_property(gtk_scrollable_get_hadjustment(left), "value",
                           gtk_scrollable_get_hadjustment(right), "value", G_BINDING_BIDIRECTIONAL);
    add_shortcuts(self);
    enable_actions(self);
}

TypeinCompareWindow *typein_compare_window_new(GtkApplication *application, CompareSource left,
                                               CompareSource right) {
    g_autofree char *left_name = compare_source_name(left);
    g_autofree char *right_name = compare_source_name(right);
    g_autofree char *left_base = g_path_get_basename(left_name);
    g_autofree char *right_base = g_path_get_basename(right_name);
    g_autofree char *title = g_strdup_printf("%s → %s", left_base, right_base);
    TypeinCompareWindow *self =
        g_object_new(TYPEIN_TYPE_COMPARE_WINDOW, "application", application, "title", title, NULL);
    gtk_label_set_text(self->left_name, left_name);
    gtk_label_set_text(self->right_name, right_name);
    study_start((CompareSource[]){left, right}, self->cancellable, finish_study, self);
    return self;
}

void typein_compare_window_set_seed(TypeinCompareWindow *self, guint32 seed) {
    gtk_spin_button_set_value(self->seed, seed);
}
