// A view keeps its array for as long as that exists. When the run stops and the array in use is not on show,
// it takes the place of the one that has been idle longest, unless the user has pinned that.
#include "app/gui/inspect/arrays_pane.h"
#include "app/gui/inspect/array_view.h"
#include "app/gui/widgets/widgets.h"
#include "grammars/ast/walk.h"

enum {
    FIRST_VIEW_COUNT = 2,
    VIEW_LIMIT = 8,
    NO_ARRAY = -1,
};

struct _TypeinArraysPane {
    GtkBox parent;
    GtkWidget *scroller, *placeholder;
    GtkBox *box;
    GPtrArray *views; // TypeinArrayView: the box's children
    TypeinRun *run;
};

G_DEFINE_FINAL_TYPE(TypeinArraysPane, typein_arrays_pane, GTK_TYPE_BOX)

typedef struct {
    SlotId slot;
    guint64 last_use; // a step, plus 1; the most possible if the next statement names it
    guint cell_count;
    bool is_shown;
} Candidate;

static char *title_of(TypeinRun *run, const NamedVariable *array) {
    const ArrayShape *shape = machine_array_shape(typein_run_get_machine(run), array->slot);
    const char *name = typein_run_get_name(run, array);
    GString *title = g_string_new(array->name);
    for (guint i = 0; i < shape->rank; i++)
        g_string_append_printf(title, "%c%d", i ? ',' : '(', shape->base + (int)shape->extents[i] - 1);
    g_string_append_printf(title, ")%s%s", name ? " " : "", name ?: "");
    return g_string_free(title, FALSE);
}

typedef struct {
    const Machine *machine;
    Candidate *candidate;
} MentionSearch;

static void note_mention(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                         void *context) {
    const MentionSearch *search = context;
    if ((expr->kind == EXPR_ELEMENT || expr->kind == EXPR_ARRAY) &&
        machine_find_variable(search->machine, expr->named.name, true) == search->candidate->slot)
        search->candidate->last_use = G_MAXUINT64;
}

static Candidate candidate_of(TypeinRun *run, SlotId slot) {
    const Machine *machine = typein_run_get_machine(run);
    g_autoptr(GArray) accesses = recent_accesses(typein_run_get_recent(run), slot);
    Candidate candidate = {
        slot, accesses->len ? g_array_index(accesses, CellAccess, accesses->len - 1).step + 1 : 0,
        machine_array_shape(machine, slot)->cell_count};
    Location next = machine_location(machine);
    if (next.statement < next.program->statement_count)
        stmt_visit_all(&next.program->statements[next.statement], note_mention,
                       &(MentionSearch){machine, &candidate});
    return candidate;
}

static bool is_better(const Candidate *a, const Candidate *b) {
    return a->last_use != b->last_use ? a->last_use > b->last_use : a->cell_count > b->cell_count;
}

static int best_hidden(const Candidate *candidates, guint count) {
    int best = NO_ARRAY;
    for (guint i = 0; i < count; i++) {
        if (!candidates[i].is_shown && (best == NO_ARRAY || is_better(&candidates[i], &candidates[best])))
            best = (int)i;
    }
    return best;
}

static void show_array_in_use(TypeinArraysPane *self, const Candidate *candidates, guint count,
                              int *choices) {
    int best = best_hidden(candidates, count), *idlest = NULL;
    for (guint i = 0; best != NO_ARRAY && i < self->views->len; i++) {
        if (choices[i] == NO_ARRAY || candidates[choices[i]].last_use >= candidates[best].last_use)
            return;
        if (!typein_array_view_is_pinned(self->views->pdata[i]) &&
            (!idlest || is_better(&candidates[*idlest], &candidates[choices[i]])))
            idlest = &choices[i];
    }
    if (idlest)
        *idlest = best;
}

// For each view, an index into both `titles` and `candidates`.
static void choose_arrays(TypeinArraysPane *self, GPtrArray *titles, Candidate *candidates, int *choices) {
    for (guint i = 0; i < self->views->len; i++) {
        const char *title = typein_array_view_get_title(self->views->pdata[i]);
        guint found = 0;
        choices[i] = title && g_ptr_array_find_with_equal_func(titles, title, g_str_equal, &found)
                         ? (int)found
                         : NO_ARRAY;
        if (choices[i] != NO_ARRAY)
            candidates[found].is_shown = true;
    }
    for (guint i = 0; i < self->views->len; i++) {
        if (choices[i] != NO_ARRAY || typein_array_view_is_pinned(self->views->pdata[i]))
            continue;
        choices[i] = best_hidden(candidates, titles->len);
        if (choices[i] != NO_ARRAY)
            candidates[choices[i]].is_shown = true;
    }
    if (typein_run_get_state(self->run) != RUN_MOVING)
        show_array_in_use(self, candidates, titles->len, choices);
}

static void show_views(TypeinArraysPane *self, GPtrArray *titles, Candidate *candidates) {
    int choices[VIEW_LIMIT] = {0};
    guint shown = 0;
    choose_arrays(self, titles, candidates, choices);
    for (guint i = 0; i < self->views->len; i++) {
        gtk_widget_set_visible(self->views->pdata[i], choices[i] != NO_ARRAY);
        if (choices[i] != NO_ARRAY)
            typein_array_view_show(self->views->pdata[i], titles, choices[i], candidates[choices[i]].slot);
        shown += choices[i] != NO_ARRAY;
    }
    for (guint i = 0; i < self->views->len; i++)
        typein_array_view_set_closable(self->views->pdata[i], shown > 1);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "arrays.add",
                                  shown < titles->len && self->views->len < VIEW_LIMIT);
    gtk_widget_set_visible(self->scroller, shown > 0);
    gtk_widget_set_visible(self->placeholder, shown == 0);
}

static void refresh(TypeinArraysPane *self) {
    if (!self->run || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    const Machine *machine = typein_run_get_machine(self->run);
    g_autoptr(GArray) variables = machine_variables(machine);
    g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autofree Candidate *candidates = g_new0(Candidate, variables->len + 1);
    for (guint i = 0; i < variables->len; i++) {
        const NamedVariable *variable = &g_array_index(variables, NamedVariable, i);
        if (!variable->is_array)
            continue;
        candidates[titles->len] = candidate_of(self->run, variable->slot);
        g_ptr_array_add(titles, title_of(self->run, variable));
    }
    show_views(self, titles, candidates);
}

static void remove_view(TypeinArraysPane *self, GtkWidget *view) {
    g_ptr_array_remove(self->views, view);
    gtk_box_remove(self->box, view);
}

static void on_closed(TypeinArraysPane *self, GtkWidget *view) {
    remove_view(self, view);
    refresh(self);
}

static void append_view(TypeinArraysPane *self) {
    TypeinArrayView *view = typein_array_view_new(self->run);
    g_signal_connect_swapped(view, "changed", G_CALLBACK(refresh), self);
    g_signal_connect_swapped(view, "closed", G_CALLBACK(on_closed), self);
    g_ptr_array_add(self->views, view);
    gtk_box_append(self->box, GTK_WIDGET(view));
}

static void add_view(GtkWidget *widget, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GVariant *parameter) {
    append_view(TYPEIN_ARRAYS_PANE(widget));
    refresh(TYPEIN_ARRAYS_PANE(widget));
}

static void dispose(GObject *object) {
    g_clear_object(&TYPEIN_ARRAYS_PANE(object)->run);
    g_clear_pointer(&TYPEIN_ARRAYS_PANE(object)->views, g_ptr_array_unref);
    G_OBJECT_CLASS(typein_arrays_pane_parent_class)->dispose(object);
}

static void typein_arrays_pane_class_init(TypeinArraysPaneClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    BIND_TEMPLATE(class, TypeinArraysPane, "inspect/arrays_pane.ui", CHILD(scroller), CHILD(placeholder),
                  CHILD(box));
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "arrays.add", NULL, add_view);
}

static void typein_arrays_pane_init(TypeinArraysPane *self) {
    self->views = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
}

void typein_arrays_pane_set_run(TypeinArraysPane *self, TypeinRun *run) {
    self->run = g_object_ref(run);
    g_signal_connect_object(run, "settled", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
}

void typein_arrays_pane_reset(TypeinArraysPane *self) {
    while (self->views->len > 0)
        remove_view(self, self->views->pdata[0]);
    while (self->views->len < FIRST_VIEW_COUNT)
        append_view(self);
}

// Asked again, it goes on to the next view.
void typein_arrays_pane_focus(TypeinArraysPane *self) {
    guint current = self->views->len - 1;
    g_ptr_array_find(self->views, gtk_widget_get_focus_child(GTK_WIDGET(self->box)), &current);
    for (guint i = 1; i <= self->views->len; i++) {
        TypeinArrayView *view = self->views->pdata[(current + i) % self->views->len];
        if (gtk_widget_get_visible(GTK_WIDGET(view))) {
            typein_array_view_focus(view);
            return;
        }
    }
}
