// Typing a listing in, in the real window.
#include "app/gui/listing/listing_view.h"
#include "tests/app/gui/driver.h"

static void test_numbers_capitals_and_retyping(void) {
    g_autoptr(Fixture) fixture = fixture_open("100 CLS\r\n110 SET(1,1,1)\r\n", -1);
    press(fixture, "ctrl+1 ctrl+End");
    type(fixture, "print \"Hi\";a\n200 end\n");
    const char *typed = "100 CLS\r\n110 SET(1,1,1)\r\n120 PRINT \"Hi\";A\r\n200 END\r\n";
    WAIT_UNTIL(view_holds("listing", typed));

    type(fixture, "110 a=1\n");
    WAIT_UNTIL(label_with("Replaced line 110"));
    type(fixture, "105 rem Note\n100\n?a");
    WAIT_UNTIL(view_holds("listing", "105 REM Note\r\n110 A=1\r\n120 PRINT \"Hi\";A\r\n200 END\r\n210 ?A"));
}

static void test_undo_and_switching_off(void) {
    g_autoptr(Fixture) fixture = fixture_open("10 CLS\n20 END\n", -1);
    press(fixture, "ctrl+1 ctrl+End");
    type(fixture, "10\n");
    WAIT_UNTIL(view_holds("listing", "20 END\n"));
    click_label("Undo");
    WAIT_UNTIL(view_holds("listing", "10 CLS\n20 END\n10"));

    activate(fixture, "win.typing-aids");
    press(fixture, "ctrl+1 ctrl+End");
    type(fixture, " a\nb");
    WAIT_UNTIL(view_holds("listing", "10 CLS\n20 END\n10 a\nb"));
    activate(fixture, "win.typing-aids");
}

static void test_completion(void) {
    g_autoptr(Fixture) fixture = fixture_open("10 CLS\n", -1);
    press(fixture, "ctrl+1 ctrl+End");
    type(fixture, "ifathenrest");
    WAIT_UNTIL(label_with("RESTORE"));
    press(fixture, "Tab");
    WAIT_UNTIL(view_holds("listing", "10 CLS\n20 IFATHENRESTORE"));

    // Enter is still Enter while a keyword is on offer.
    type(fixture, ":a=pe");
    WAIT_UNTIL(label_with("PEEK"));
    type(fixture, "\nend");
    WAIT_UNTIL(view_holds("listing", "10 CLS\n20 IFATHENRESTORE:A=PE\n30 END"));
}

static bool margin_says(const char *expected) {
    GtkWidget *view = widget_named("listing");
    g_autofree char *tip = typein_listing_view_get_tooltip(TYPEIN_LISTING_VIEW(view), 2, 10, false);
    return tip && strstr(tip, expected);
}

static void test_checksums(void) {
    g_autoptr(Fixture) fixture = fixture_open("XX 10 PRINT \"HELLO WORLO\"\nDM 250 FOR I=1 TO 10:NEXT\n", -1);
    WAIT_UNTIL(margin_says("; the printed sum is XX") && label_with("printed checksum is XX"));
    press(fixture, "ctrl+1 ctrl+End");
    type(fixture, "10 print \"HELLO WORLD\"\n");
    WAIT_UNTIL(margin_says("shows XX; the printed sum is XX") && !label_with("printed checksum"));
    g_assert_true(view_holds("listing", "XX 10 PRINT \"HELLO WORLD\"\nDM 250 FOR I=1 TO 10:NEXT\n"));
}

static void test_choosing_a_proofreader(void) {
    g_autoptr(Fixture) fixture = fixture_open("10 PRINT \"HELLO\"\n", -1);
    gtk_widget_activate_action(GTK_WIDGET(fixture->window), "win.proofreader", "s", "rainbow");
    WAIT_UNTIL(margin_says("Rainbow Check Plus shows 105"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/typing/numbers-capitals-and-retyping", test_numbers_capitals_and_retyping);
    g_test_add_func("/typing/undo-and-switching-off", test_undo_and_switching_off);
    g_test_add_func("/typing/completion", test_completion);
    g_test_add_func("/typing/checksums", test_checksums);
    g_test_add_func("/typing/choosing-a-proofreader", test_choosing_a_proofreader);
    return driver_run_tests();
}
