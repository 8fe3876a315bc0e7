// A small plot of the values that a number has taken.
#pragma once

#include <gtk/gtk.h>

#define TYPEIN_TYPE_SPARKLINE (typein_sparkline_get_type())
G_DECLARE_FINAL_TYPE(TypeinSparkline, typein_sparkline, TYPEIN, SPARKLINE, GtkWidget)

// Takes an array of NumberSample, or NULL.
void typein_sparkline_set_samples(TypeinSparkline *self, GArray *samples);
