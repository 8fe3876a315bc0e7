// Any bytes open as each of our own formats, or are refused with a message. A saved run also replays.
#include <glib/gstdio.h>
#include <unistd.h>

#include "analyzer/collections/baseline.h"
#include "analyzer/collections/settings.h"
#include "interp/debug/run_file.h"
#include "tests/fuzz/target.h"

enum {
    REPLAY_MICROSECONDS = 20000
};

static void open_as_settings(const char *path) {
    g_autoptr(GError) error = NULL;
    Settings settings = {0};
    bool is_read = settings_read(path, &settings, &error);
    g_assert_true(is_read == !error);
}

static void open_as_baseline(const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Baseline) baseline = baseline_open(path, &error);
    g_assert_true(!baseline != !error);
}

static void open_as_run(const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Debugger) debugger = run_file_open(path, &error);
    g_assert_true(!debugger != !error);
    Slice slice = {.microseconds = REPLAY_MICROSECONDS};
    if (!debugger || debugger_advance(debugger, slice) != PROGRESS_STOPPED)
        return;
    debugger_start(debugger, MOTION_CONTINUE_BACK);
    debugger_advance(debugger, slice);
    debugger_start(debugger, MOTION_CONTINUE);
    debugger_advance(debugger, slice);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_autofree char *path = NULL;
    int file = g_file_open_tmp(NULL, &path, NULL);
    g_assert_true(write(file, bytes, size) == (ssize_t)size);
    close(file);
    open_as_settings(path);
    open_as_baseline(path);
    open_as_run(path);
    g_unlink(path);
    return 0;
}
