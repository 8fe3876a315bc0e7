// Opening, linting, editing and saving, in the real window.
#include "app/gui/listing/listing_view.h"
#include "tests/app/gui/driver.h"

static bool counts(const char *severity, const char *expected) {
    GtkWidget *content = gtk_button_get_child(GTK_BUTTON(widget_named(severity)));
    return g_str_equal(adw_button_content_get_label(ADW_BUTTON_CONTENT(content)), expected);
}

static TypeinListingView *listing(void) {
    return TYPEIN_LISTING_VIEW(widget_named("listing"));
}

static bool row_has(int row, Mark mark) {
    return typein_basic_buffer_row_has_mark(
        TYPEIN_BASIC_BUFFER(gtk_text_view_get_buffer(GTK_TEXT_VIEW(listing()))), row, mark);
}

static void test_lint_as_you_type(void) {
    const char *text = "10 PRINT \"<b>&\"\n20 GOTO 99\n30 END";
    g_autoptr(Fixture) fixture = fixture_open(text, -1);
    g_assert_true(row_has(1, MARK_ERROR));
    click_label("undefined-line");
    WAIT_UNTIL(typein_listing_view_get_cursor(listing()) == strstr(text, "99") - text);

    press(fixture, "ctrl+1 Delete Delete");
    type(fixture, "30");
    WAIT_UNTIL(counts("errors", "0"));
    g_assert_false(row_has(1, MARK_ERROR));

    press(fixture, "F12");
    WAIT_UNTIL(typein_listing_view_get_cursor(listing()) == strstr(text, "30 END") - text);
    press(fixture, "shift+F12");
    WAIT_UNTIL(label_with("Line 30 is named in 1 place"));

    press(fixture, "ctrl+f");
    type(fixture, "<b>");
    WAIT_UNTIL(label_with("1 of 1"));
    WAIT_UNTIL(typein_listing_view_get_cursor(listing()) == strstr(text, "<b>") - text);
}

static void test_fixes_and_their_undo(void) {
    const char *before = "10 GOSUB 50:GOSUB 50:GOTO 30\n20 END\n30 GOTO 20\n50 PRINT \"A\":RETURN\n";
    g_autoptr(Fixture) fixture = fixture_open(before, -1);
    activate(fixture, "win.fix-all");
    WAIT_UNTIL(label_with("behaviour"));
    g_autofree char *mended = text_of_view("listing");
    g_assert_true(g_str_has_prefix(mended, "10 GOSUB 50:GOSUB 50:GOTO 20\n"));
    click_label("Undo");
    WAIT_UNTIL(view_holds("listing", before));
    WAIT_UNTIL(!label_with("Undo"));
    g_assert_true(file_holds(fixture->path, before, strlen(before)));
}

static void test_a_guess_is_made_on_request(void) {
    const char *before = "10 FOR A=-2 TO A STEP 4:PRINT A:NEXT\n20 FOR A=-2 TO 2 STEP 4:PRINT A:NEXT\n";
    const char *after = "10 FOR A=-2 TO 2 STEP 4:PRINT A:NEXT\n20 FOR A=-2 TO 2 STEP 4:PRINT A:NEXT\n";
    g_autoptr(Fixture) fixture = fixture_open(before, -1);
    activate(fixture, "win.fix-all");
    WAIT_UNTIL(label_with("No finding has a fix that keeps behaviour"));
    press(fixture, "F8");
    click_label("Guess: replace A with 2");
    WAIT_UNTIL(counts("warnings", "0"));
    WAIT_UNTIL(view_holds("listing", after));

    press(fixture, "ctrl+z");
    WAIT_UNTIL(view_holds("listing", before));
    WAIT_UNTIL(counts("warnings", "1"));
    press(fixture, "ctrl+e F8 alt+Return ctrl+s");
    WAIT_UNTIL(file_holds(fixture->path, after, strlen(after)));
}

static void test_a_close_guess_can_be_chosen(void) {
    g_autoptr(Fixture) fixture = fixture_open("10 INPUT X\n20 PRINT AN(X)\n", -1);
    press(fixture, "F8 alt+Return");
    WAIT_UNTIL(label_with("No guess is clearly the best"));
    click_label("Perhaps 20 PRINT TAN(X)");
    WAIT_UNTIL(view_holds("listing", "10 INPUT X\n20 PRINT TAN(X)\n"));
}

static void test_paste_is_repaired(void) {
    static const char before[] = "\xef\xbb\xbf"
                                 "90 PRINT \"É✓\":CLS:LOCATE 1\n";
    static const char after[] =
        "\xef\xbb\xbf"
        "10 PRINT \"THE LAMP IS LIT AND THE GATE IS OPEN\"\n20 PRINT 2\n90 PRINT \"É✓\":CLS:LOCATE 1\n";
    g_autoptr(Fixture) fixture = fixture_open(before, sizeof before - 1);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(fixture->window)),
                           "> 10 PRINT \"THE LAMP IS LIT AND THE GATE\n> IS OPEN\"\n> 20 PRINT 2\n");
    press(fixture, "ctrl+v");
    WAIT_UNTIL(label_with("The paste has > quoting"));
    gtk_widget_activate_action(GTK_WIDGET(fixture->window), "win.repair-paste", NULL);
    press(fixture, "ctrl+s");
    WAIT_UNTIL(file_holds(fixture->path, after, sizeof after - 1));
}

static void test_saving_loses_nothing(void) {
    static const char before[] = "10 PRINT@0,\"\x8f\xbf\x01\0\"\r\n20 REM\n30 END\r\x1a stale";
    static const char after[] = "5 CLS\r\n10 PRINT@0,\"\x8f\xbf\x01\0\"\r\n20 REM\n30 END\r\x1a stale";
    g_autoptr(Fixture) fixture = fixture_open(before, sizeof before - 1);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(fixture->window)), "1 PRINT “A”\n");
    press(fixture, "ctrl+v");
    WAIT_UNTIL(label_with("a curly quote (U+201C), which the MC-10 lacks"));

    type(fixture, "5 CLS");
    press(fixture, "Return ctrl+s");
    WAIT_UNTIL(file_holds(fixture->path, after, sizeof after - 1));

    // Undo restores the very line ends that were deleted, and another character set keeps every byte.
    press(fixture, "ctrl+a Delete ctrl+z");
    gtk_widget_activate_action(GTK_WIDGET(fixture->window), "win.dialect", "s", "gw");
    WAIT_UNTIL(label_with("GW-BASIC"));
    g_assert_true(g_file_set_contents(fixture->path, "10 REM NEWER\n", -1, NULL));
    press(fixture, "ctrl+s");
    WAIT_UNTIL(label_with("Replace the Newer File?"));
    press(fixture, "alt+r");
    WAIT_UNTIL(file_holds(fixture->path, after, sizeof after - 1));
}

static void test_folder_settings(void) {
    g_autoptr(Fixture) fixture = fixture_open("10 GOTO 99\n", -1);
    WAIT_UNTIL(label_with("undefined-line"));
    g_autofree char *path = fixture_path(fixture, ".typein");
    g_assert_true(g_file_set_contents(path, "[typein]\ndialect=pcjr\nignore=undefined-line\n", -1, NULL));
    typein_window_open(fixture->window, fixture->path);
    WAIT_UNTIL(label_with("PCjr") && counts("errors", "0") && label_with(path));

    g_assert_true(g_file_set_contents(path, "[typein]\ndialect=cobol\n", -1, NULL));
    typein_window_open(fixture->window, fixture->path);
    WAIT_UNTIL(label_with(".typein, are wrong"));
    press(fixture, "Return");
    WAIT_UNTIL(!label_with(".typein, are wrong"));
}

static void test_what_was_skipped_is_said(void) {
    g_autoptr(Fixture) fixture = fixture_open("10 ON ERROR GOTO 30\n20 END\n30 RESUME NEXT\n", -1);
    WAIT_UNTIL(label_with("Not fully checked") && label_with("Nothing found in what was checked"));
    g_assert_null(label_with("No findings"));
    press(fixture, "ctrl+a");
    type(fixture, "10 END");
    WAIT_UNTIL(label_with("No findings") && !label_with("Not fully checked"));
}

static void test_closing_asks(void) {
    g_autoptr(Fixture) fixture = fixture_open("10 END\n", -1);
    type(fixture, "1");
    press(fixture, "ctrl+q");
    WAIT_UNTIL(label_with("Save Changes?"));
    press(fixture, "Escape");
    WAIT_UNTIL(!label_with("Save Changes?"));
    g_assert_nonnull(fixture->window);

    press(fixture, "ctrl+q");
    WAIT_UNTIL(label_with("Save Changes?"));
    press(fixture, "Return");
    WAIT_UNTIL(!fixture->window);
    g_assert_true(file_holds(fixture->path, "110 END\n", 8));
}

static void test_unreadable_file_and_samples(void) {
    g_autoptr(Fixture) fixture = fixture_try("Dear reader,\n", -1);
    WAIT_UNTIL(label_with("The file has no numbered lines"));
    press(fixture, "Return");
    WAIT_UNTIL(!label_with("no numbered lines"));

    click_label("Draughts");
    WAIT_UNTIL(label_with("for-self-bound"));
    WAIT_UNTIL(label_with("MC-10"));
    press(fixture, "F8 ctrl+e");
    g_autofree char *expanded = text_of_view("listing");
    g_assert_nonnull(strstr(expanded, " TO D STEP 4\n"));
    g_assert_false(typein_document_is_modified(typein_window_get_document(fixture->window)));
}

static void test_compare_with_saved(void) {
    static const char text[] = "10 INPUT A\n20 IF A>7 THEN PRINT \"<b>\"\n30 GOTO 10\n";
    g_autoptr(Fixture) fixture = fixture_open(text, -1);
    press(fixture, "Down Right Right Right Right Right Right Right Right");
    type(fixture, "=");
    press(fixture, "ctrl+d");
    WAIT_UNTIL(label_with("1 of 1: line 20 changed"));
    WAIT_UNTIL(label_with("20 > → >="));

    press(fixture, "F6");
    WAIT_UNTIL(label_with("Waiting for an answer"));
    type(fixture, "9\n7\n");
    WAIT_UNTIL(label_with("They diverge at line 20: they take different paths. The first visible"));
    WAIT_UNTIL(label_with("A = 7"));
    press(fixture, "shift+F6 F7 F7");
    WAIT_UNTIL(label_with("No divergence so far") && label_with("A = 9"));

    press(fixture, "ctrl+F6");
    WAIT_UNTIL(label_with("they differ with seed 0 and the answers “7”"));
    gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(widget_named("left_listing"))));
    g_assert_true(file_holds(fixture->path, text, sizeof text - 1));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/window/lint-as-you-type", test_lint_as_you_type);
    g_test_add_func("/window/fixes-and-their-undo", test_fixes_and_their_undo);
    g_test_add_func("/window/a-guess-is-made-on-request", test_a_guess_is_made_on_request);
    g_test_add_func("/window/a-close-guess-can-be-chosen", test_a_close_guess_can_be_chosen);
    g_test_add_func("/window/saving-loses-nothing", test_saving_loses_nothing);
    g_test_add_func("/window/paste-is-repaired", test_paste_is_repaired);
    g_test_add_func("/window/folder-settings", test_folder_settings);
    g_test_add_func("/window/what-was-skipped-is-said", test_what_was_skipped_is_said);
    g_test_add_func("/window/closing-asks", test_closing_asks);
    g_test_add_func("/window/unreadable-file-and-samples", test_unreadable_file_and_samples);
    g_test_add_func("/window/compare-with-saved", test_compare_with_saved);
    return driver_run_tests();
}
