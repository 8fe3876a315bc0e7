// Keys as a terminal sends them.
#pragma once

#include "interp/machine/machine.h"

// Waits up to `microseconds` for keys, and appends them to an array of Key. False once the terminal has gone.
bool typing_read(GArray *keys, const Dialect *dialect, gint64 microseconds);
