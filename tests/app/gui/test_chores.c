// Renumbering, converting, the cross-reference and notes, in the real window.
#include "app/gui/listing/listing_view.h"
#include "tests/app/gui/driver.h"

static TypeinListingView *listing(void) {
    return TYPEIN_LISTING_VIEW(widget_named("listing"));
}

static bool file_has(const char *path, const char *part) {
    g_autofree char *contents = NULL;
    return g_file_get_contents(path, &contents, NULL, NULL) && strstr(contents, part);
}

static bool listing_is(const char *expected) {
    g_autofree char *text = text_of_view("listing");
    return g_str_equal(text, expected);
}

static void answer(Bench *bench, const char *keys, const char *heading, const char *text) {
    press(bench, keys);
    WAIT_UNTIL(label_with(heading));
    type(bench, text);
    WAIT_UNTIL(!label_with(heading));
}

static void hover(Bench *bench, int offset) {
    // GTK asks for a tooltip only when the pointer moves, and there is none until an edit has been linted.
    WAIT_UNTIL(typein_document_get_reading(typein_window_get_document(bench->window)));
    GtkTextView *view = GTK_TEXT_VIEW(listing());
    GtkTextIter at;
    GdkRectangle place;
    gtk_text_buffer_get_iter_at_offset(gtk_text_view_get_buffer(view), &at, offset);
    gtk_text_view_get_iter_location(view, &at, &place);
    gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, place.x, place.y, &place.x, &place.y);
    point_at(GTK_WIDGET(view), place.x + 2, place.y + place.height / 2);
}

static void test_renumber(void) {
    const char *text = "1 GOSUB 3\n2 GOTO 7\n3 RETURN\n";
    g_autoptr(Bench) bench = bench_open(text, -1);
    press(bench, "ctrl+shift+r");
    WAIT_UNTIL(label_with("Line 2 refers to line 7, which doesn't exist."));
    click(label_with("Keep references"), -1, -1, 1);
    WAIT_UNTIL(label_with("This changes 3 lines and 1 reference."));
    press(bench, "alt+l");
    type(bench, "2-\t1");
    WAIT_UNTIL(label_with("Line 2 would become 1, which is not after line 1."));
    type(bench, "00\n");
    WAIT_UNTIL(listing_is("1 GOSUB 110\n100 GOTO 7\n110 RETURN\n"));
    WAIT_UNTIL(!label_with("First number"));
    press(bench, "ctrl+z");
    WAIT_UNTIL(listing_is(text));
}

static void test_notes(void) {
    const char *text = "1 S=S+1\n2 GOTO 1\n";
    g_autoptr(Bench) bench = bench_open(text, -1);
    g_autofree char *notes = notes_path(bench->path);
    answer(bench, "Right Right F2", "A Name for S", "<b>score\n");
    answer(bench, "Down shift+F2", "Comment on Line 2", "again\n");
    g_assert_true(file_has(notes, "[variable S]\nname=<b>score\n\n[line 2]\ncomment=again\n"));
    g_assert_true(file_has(bench->path, text));
    g_assert_false(typein_document_is_modified(typein_window_get_document(bench->window)));
    hover(bench, 4);
    WAIT_UNTIL(label_with("<b>score"));

    answer(bench, "ctrl+shift+r", "First number", "\n");
    press(bench, "ctrl+s");
    WAIT_UNTIL(file_has(notes, "[line 20]\ncomment=again\n"));
    hover(bench, 14);
    WAIT_UNTIL(label_with("Line 20: again"));

    g_assert_true(g_file_set_contents(notes, "[typein notes]\nversion=2\n", -1, NULL));
    press(bench, "shift+F2");
    WAIT_UNTIL(label_with("needs a newer typein"));
}

static void test_xref(void) {
    const char *text = "10 GOSUB 30\n20 END\n30 Q=1:RETURN\n";
    g_autoptr(Bench) bench = bench_open(text, -1);
    press(bench, "ctrl+shift+x");
    WAIT_UNTIL(label_with("set in"));
    click(gtk_widget_get_next_sibling(label_with("set in")), 6, -1, 1);
    WAIT_UNTIL(typein_listing_view_get_cursor(listing()) == strstr(text, "30 Q") - text);

    type(bench, "25 PRINT Q\n");
    WAIT_UNTIL(label_with("read in"));
    click(label_with("Subroutines"), -1, -1, 1);
    WAIT_UNTIL(label_with("called from"));

    g_autofree char *dot = g_find_program_in_path("dot");
    click(label_with("Calls"), -1, -1, 1);
    WAIT_UNTIL(dot ? widget_named("picture") : label_with("Drawing Needs Graphviz"));
    press(bench, "ctrl+s ctrl+w");
    WAIT_UNTIL(!label_with("Subroutines"));
}

static void test_convert(void) {
    g_autoptr(Bench) bench = bench_open("10 PRINT@0,\"A\":DIM A(700)\n", -1);
    gtk_widget_activate_action(GTK_WIDGET(bench->window), "win.convert", NULL);
    WAIT_UNTIL(label_with("It loads in a 4K MC-10, but"));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_named("format")), FORMAT_TOKENISED);
    WAIT_UNTIL(label_with("line 10 is a syntax error"));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_named("format")), FORMAT_CASSETTE);
    check_leaks_now();
    press(bench, "alt+s");
    WAIT_UNTIL(label_with("Other Locations"));
    press(bench, "Return");
    WAIT_UNTIL(label_with("Wrote “listing.c10” as an MC-10 cassette"));

    g_autofree char *folder = g_path_get_dirname(bench->path);
    g_autofree char *path = g_build_filename(folder, "listing.c10", NULL);
    g_autoptr(SourceFile) file = source_file_load(path, NULL, NULL);
    g_assert_cmpint(file->format, ==, FORMAT_CASSETTE);
    g_assert_nonnull(strstr(file->program->text, "10 PRINT@0,\"A\":DIM A(700)"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/window/renumber", test_renumber);
    g_test_add_func("/window/notes", test_notes);
    g_test_add_func("/window/xref", test_xref);
    g_test_add_func("/window/convert", test_convert);
    return driver_run_tests();
}
