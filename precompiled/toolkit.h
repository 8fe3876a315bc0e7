// Precompiled for the window, where reading GTK is most of the work.
#include <adwaita.h>
#include <gtksourceview/gtksource.h>
