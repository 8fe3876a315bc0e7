// Gives a fuzz target every file in the folder named on the command line: its seeds, and what fuzzing has
// found.
#include <glib.h>

#include "tests/fuzz/target.h"

static void replay_folder(gconstpointer folder) {
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(dir);
    guint count = 0;
    for (const char *name = NULL; (name = g_dir_read_name(dir)); count++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = NULL;
        gsize size = 0;
        g_test_message("%s", name);
        g_assert_true(g_file_get_contents(path, &text, &size, NULL));
        // Without the terminator, so that the sanitizers see a read past the end.
        g_autofree uint8_t *bytes = g_memdup2(text, size);
        LLVMFuzzerTestOneInput(bytes, size);
    }
    g_assert_cmpuint(count, >, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 2);
    g_test_add_data_func("/replay", argv[1], replay_folder);
    return g_test_run();
}
