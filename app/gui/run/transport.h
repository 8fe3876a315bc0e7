// The bar that moves a run through time: its status, its buttons, its timeline and its speed. The buttons
// activate the window's actions.
#pragma once

#include <gtk/gtk.h>

#include "app/gui/run/run.h"

#define TYPEIN_TYPE_TRANSPORT (typein_transport_get_type())
G_DECLARE_FINAL_TYPE(TypeinTransport, typein_transport, TYPEIN, TRANSPORT, GtkBox)

void typein_transport_set_run(TypeinTransport *self, TypeinRun *run);
