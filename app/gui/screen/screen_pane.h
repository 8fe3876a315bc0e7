// A run's screen and its paper, with their tools. Keys typed on either go to the machine.
#pragma once

#include <gtk/gtk.h>

#include "app/gui/run/run.h"

#define TYPEIN_TYPE_SCREEN_PANE (typein_screen_pane_get_type())
G_DECLARE_FINAL_TYPE(TypeinScreenPane, typein_screen_pane, TYPEIN, SCREEN_PANE, GtkBox)

void typein_screen_pane_set_run(TypeinScreenPane *self, TypeinRun *run);
void typein_screen_pane_focus(TypeinScreenPane *self);
void typein_screen_pane_zoom_by(TypeinScreenPane *self, double factor);

// The screen at its native resolution.
GBytes *typein_screen_pane_make_png(TypeinScreenPane *self);
