// Drives the real window on a private Xvfb, with real key presses and clicks from xdotool, and reads back
// what it shows. Nothing sleeps: each wait runs the main loop until its condition holds.
#pragma once

#include "app/gui/window/window.h"

// Returns the exit status, which says "skipped" if Xvfb or xdotool is missing.
int driver_run_tests(void);

typedef struct {
    TypeinWindow *window; // NULL once it has closed
    char *path;           // of the listing, in a folder of its own
} Bench;

// Opens a window on a file with these contents, and waits for its findings.
Bench *bench_open(const char *contents, gssize length);

// The same without waiting, for a file that won't open.
Bench *bench_try(const char *contents, gssize length);
void bench_free(Bench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

// Fails the test if it has waited far longer than any machine needs.
void driver_turn(gint64 since, const char *condition, int line);

#define WAIT_UNTIL(condition)                                                                                \
    for (gint64 since = g_get_monotonic_time(); !(condition);)                                               \
    driver_turn(since, #condition, __LINE__)

// Instead of at exit: GTK 4.8's file chooser leaks what it lists.
void check_leaks_now(void);

// Keys go to the dialog or the comparison, if one is open. `keys` are xdotool's names, separated by spaces.
void press(Bench *bench, const char *keys);
void type(Bench *bench, const char *text);

// At a point of the widget, or at its middle with negative coordinates.
void point_at(GtkWidget *widget, int x, int y);
void click(GtkWidget *widget, int x, int y, int button);

// Among the visible widgets of every window: by the id that a template gives, or a label by part of its text.
GtkWidget *widget_named(const char *id);
GtkWidget *label_with(const char *text);

char *text_of_view(const char *id);
