// The structured view beside the listing, and the user's names and the facts for a reader in the real window.
#include "app/gui/listing/listing_view.h"
#include "tests/app/gui/driver.h"

#define COUNTING "10 N=N+1:PRINT N\n20 IF N<3 THEN 10\n30 N=7:DIM B(2)\n40 PRINT N:B(1)=N\n"

static TypeinListingView *listing(void) {
    return TYPEIN_LISTING_VIEW(widget_named("listing"));
}

// NULL while it is not shown.
static TypeinListingView *structure(void) {
    GtkWidget *scroller =
        gtk_paned_get_end_child(GTK_PANED(gtk_widget_get_ancestor(GTK_WIDGET(listing()), GTK_TYPE_PANED)));
    return scroller ? TYPEIN_LISTING_VIEW(gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(scroller)))
                    : NULL;
}

static bool find(TypeinListingView *view, const char *text, GtkTextIter *at) {
    if (!view)
        return false;
    gtk_text_buffer_get_start_iter(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), at);
    return gtk_text_iter_forward_search(at, text, 0, at, NULL, NULL);
}

static bool shows(TypeinListingView *view, const char *text) {
    return find(view, text, &(GtkTextIter){0});
}

static bool row_has_mark(const char *text, Mark mark) {
    GtkTextIter at;
    return find(structure(), text, &at) &&
           typein_basic_buffer_row_has_mark(TYPEIN_BASIC_BUFFER(gtk_text_iter_get_buffer(&at)),
                                            gtk_text_iter_get_line(&at), mark);
}

static GdkRectangle place_of(const char *text) {
    GtkTextIter at;
    GdkRectangle place;
    g_assert_true(find(structure(), text, &at));
    gtk_text_view_get_iter_location(GTK_TEXT_VIEW(structure()), &at, &place);
    gtk_text_view_buffer_to_window_coords(GTK_TEXT_VIEW(structure()), GTK_TEXT_WINDOW_WIDGET, place.x,
                                          place.y, &place.x, &place.y);
    return (GdkRectangle){place.x + 2, place.y + place.height / 2};
}

static bool tooltip_has(const char *text, const char *part) {
    GdkRectangle place = place_of(text);
    g_autofree char *tip = typein_listing_view_get_tooltip(structure(), place.x, place.y, false);
    return tip && strstr(tip, part);
}

static void show_structure(Fixture *fixture) {
    press(fixture, "ctrl+shift+e");
    WAIT_UNTIL(shows(structure(), "until") && gtk_widget_get_width(GTK_WIDGET(structure())) > 0);
}

static void test_debugging(void) {
    g_autoptr(Fixture) fixture = fixture_open(COUNTING, -1);
    show_structure(fixture);
    WAIT_UNTIL(tooltip_has("N = 7", "N has 2 unrelated uses"));
    GdkRectangle place = place_of("PRINT N");
    click(GTK_WIDGET(structure()), place.x, place.y, GDK_BUTTON_PRIMARY);
    WAIT_UNTIL(typein_listing_view_get_cursor(listing()) == strlen("10 N=N+1:"));
    press(fixture, "F9");
    WAIT_UNTIL(row_has_mark("PRINT N", MARK_BREAKPOINT));
    g_assert_false(row_has_mark("N = N + 1", MARK_BREAKPOINT));
    press(fixture, "F5");
    WAIT_UNTIL(row_has_mark("PRINT N", MARK_CURRENT));
    press(fixture, "F11");
    WAIT_UNTIL(row_has_mark("until", MARK_CURRENT));
    press(fixture, "ctrl+shift+e");
    WAIT_UNTIL(!structure());
}

static void test_it_follows_edits(void) {
    g_autoptr(Fixture) fixture = fixture_open(COUNTING, -1);
    show_structure(fixture);
    press(fixture, "ctrl+End");
    type(fixture, "50 GOTO 99");
    WAIT_UNTIL(row_has_mark("99", MARK_ERROR));
    choose_next("view.html");
    gtk_widget_activate_action(GTK_WIDGET(fixture->window), "win.save-structure", "s", ".html");
    g_autofree char *path = fixture_path(fixture, "view.html");
    WAIT_UNTIL(file_has(path, ">until</span>"));
}

static void name(Fixture *fixture, const char *keys, const char *heading, const char *text) {
    press(fixture, keys);
    WAIT_UNTIL(label_with(heading));
    type(fixture, text);
    WAIT_UNTIL(!label_with(heading));
}

static void test_names_show_everywhere(void) {
    g_autoptr(Fixture) fixture = fixture_open(COUNTING, -1);
    show_structure(fixture);
    name(fixture, "Right Right Right F2", "from line 10 to 20", "turn\n");
    name(fixture, "Down Down F2", "from line 30 to 40", "<i>prize\n");
    name(fixture, "End Left Left Left Left F2", "A Name for B()", "board\n");
    WAIT_UNTIL(shows(structure(), "turn = turn + 1") && shows(structure(), "board(1) = i_prize"));
    press(fixture, "ctrl+e");
    WAIT_UNTIL(shows(listing(), "IF turn < 3") && shows(listing(), "PRINT i_prize"));
    press(fixture, "Down F9 F5");
    WAIT_UNTIL(label_with("<i>prize") && label_with("B(2) board"));
    gtk_widget_activate_action(GTK_WIDGET(fixture->window), "win.watch", "s", "board(0)+i_prize*111");
    WAIT_UNTIL(label_with("777"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/structure/debugging", test_debugging);
    g_test_add_func("/structure/it-follows-edits", test_it_follows_edits);
    g_test_add_func("/structure/names-show-everywhere", test_names_show_everywhere);
    return driver_run_tests();
}
