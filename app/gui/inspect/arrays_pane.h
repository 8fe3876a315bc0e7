// One of a run's arrays as values, as a colour map or as its sprite, with an entry that changes the selected
// cell through "win.assign". It does no work while it is hidden.
#pragma once

#include <gtk/gtk.h>

#include "app/gui/run/run.h"

#define TYPEIN_TYPE_ARRAYS_PANE (typein_arrays_pane_get_type())
G_DECLARE_FINAL_TYPE(TypeinArraysPane, typein_arrays_pane, TYPEIN, ARRAYS_PANE, GtkBox)

void typein_arrays_pane_set_run(TypeinArraysPane *self, TypeinRun *run);
void typein_arrays_pane_focus(TypeinArraysPane *self);
