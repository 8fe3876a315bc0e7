// One scalar: its name, its value, a plot of its past, and a menu. Editing the value activates "win.assign".
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

#define TYPEIN_TYPE_VARIABLE_ROW (typein_variable_row_get_type())
G_DECLARE_FINAL_TYPE(TypeinVariableRow, typein_variable_row, TYPEIN, VARIABLE_ROW, GtkBox)

// Takes `samples`, which may be NULL.
void typein_variable_row_show(TypeinVariableRow *self, const char *name, const char *value, bool is_changed,
                              GArray *samples);
void typein_variable_row_edit(TypeinVariableRow *self);

// What can be asked about a scalar or a cell, by its name.
GMenuModel *variable_menu_new(const char *name);
