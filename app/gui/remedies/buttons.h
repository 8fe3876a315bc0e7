// The buttons under a finding: "Show Me", and its fix or its guess.
//
// They name the finding by its rule and offset, not by its address: a list may still show it after an edit.
#pragma once

#include <gtk/gtk.h>

#include "app/common/reading.h"

// NULL if the finding offers nothing.
GtkWidget *remedy_buttons_new(const Program *program, const Finding *finding);

// The finding that a button's action names, or NULL. `reading` may be NULL.
const Finding *remedy_finding(const Reading *reading, GVariant *target);
