#include "app/gui/application.h"

int main(int argc, char **argv) {
    g_autoptr(TypeinApplication) application = typein_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
