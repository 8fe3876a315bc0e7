// typein-gui as a whole: its command line, its keys, and the actions that belong to no one window.
#pragma once

#include <adwaita.h>

#define TYPEIN_TYPE_APPLICATION (typein_application_get_type())
G_DECLARE_FINAL_TYPE(TypeinApplication, typein_application, TYPEIN, APPLICATION, AdwApplication)

TypeinApplication *typein_application_new(void);
