// Two screens fed by one keyboard, with the pixels and the variables that differ marked, and a line that says
// how the two runs stand.
#pragma once

#include <gtk/gtk.h>

#include "app/gui/compare/duet_run.h"

#define TYPEIN_TYPE_DUET_PANE (typein_duet_pane_get_type())
G_DECLARE_FINAL_TYPE(TypeinDuetPane, typein_duet_pane, TYPEIN, DUET_PANE, GtkBox)

void typein_duet_pane_set_run(TypeinDuetPane *self, TypeinDuetRun *run);
void typein_duet_pane_focus(TypeinDuetPane *self);
