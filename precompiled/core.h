// Precompiled for the large libraries, where reading GLib is a third of the work.
#include <glib.h>
