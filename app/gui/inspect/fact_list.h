// A short list of facts, each a title, a detail and a button. It keeps its rows from one showing to the next,
// so that the focus stays put while a program runs.
#pragma once

#include <gtk/gtk.h>

#define TYPEIN_TYPE_FACT_LIST (typein_fact_list_get_type())
G_DECLARE_FINAL_TYPE(TypeinFactList, typein_fact_list, TYPEIN, FACT_LIST, GtkBox)

typedef struct {
    const char *title, *detail;
    const char *link;   // the button's label, or NULL for a button that removes the fact
    const char *action; // which the button activates with `target`
    guint32 target;
} Fact;

// Call _add() for each fact, then _finish().
void typein_fact_list_add(TypeinFactList *self, Fact fact);
void typein_fact_list_finish(TypeinFactList *self);
