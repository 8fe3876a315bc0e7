// Renumbering, converting, the cross-reference and annotations, in the real window.
#include <glib/gstdio.h>

#include "analyzer/lint/baseline.h"
#include "app/gui/listing/listing_view.h"
#include "grammars/families/families.h"
#include "tests/app/gui/driver.h"

static TypeinListingView *listing(void) {
    return TYPEIN_LISTING_VIEW(widget_named("listing"));
}

static void answer(Fixture *fixture, const char *keys, const char *heading, const char *text) {
    press(fixture, keys);
    WAIT_UNTIL(label_with(heading));
    type(fixture, text);
    WAIT_UNTIL(!label_with(heading));
}

static bool tooltip_has(int offset, const char *part) {
    GtkTextView *view = GTK_TEXT_VIEW(listing());
    GtkTextIter at;
    GdkRectangle place;
    gtk_text_buffer_get_iter_at_offset(gtk_text_view_get_buffer(view), &at, offset);
    gtk_text_view_get_iter_location(view, &at, &place);
    gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, place.x, place.y, &place.x, &place.y);
    g_autofree char *text =
        typein_listing_view_get_tooltip(listing(), place.x + 2, place.y + place.height / 2, false);
    return text && strstr(text, part);
}

static void test_renumber(void) {
    const char *text = "1 GOSUB 3\n2 GOTO 7\n3 RETURN\n";
    g_autoptr(Fixture) fixture = fixture_open(text, -1);
    press(fixture, "ctrl+shift+r");
    WAIT_UNTIL(label_with("Line 2 refers to line 7, which doesn't exist."));
    click_label("Keep references");
    WAIT_UNTIL(label_with("This changes 3 lines and 1 reference."));
    press(fixture, "alt+l");
    type(fixture, "2-\t1");
    WAIT_UNTIL(label_with("Line 2 would become 1, which is not after line 1."));
    type(fixture, "00\n");
    WAIT_UNTIL(view_holds("listing", "1 GOSUB 110\n100 GOTO 7\n110 RETURN\n"));
    WAIT_UNTIL(!label_with("First number"));
    press(fixture, "ctrl+z");
    WAIT_UNTIL(view_holds("listing", text));
}

static void test_annotations(void) {
    const char *text = "1 S=S+1\n2 GOTO 1\n";
    g_autoptr(Fixture) fixture = fixture_open(text, -1);
    g_autofree char *notes = notes_path(fixture->path);
    answer(fixture, "Right Right F2", "A Name for S", "<b>score\n");
    answer(fixture, "Down shift+F2", "Comment on Line 2", "again\n");
    g_assert_true(file_has(notes, "[variable S]\nname=<b>score\n\n[line 2]\ncomment=again\n"));
    g_assert_true(file_has(fixture->path, text));
    g_assert_false(typein_document_is_modified(typein_window_get_document(fixture->window)));
    WAIT_UNTIL(tooltip_has(4, "<b>score"));

    answer(fixture, "ctrl+shift+r", "First number", "\n");
    press(fixture, "ctrl+s");
    WAIT_UNTIL(file_has(notes, "[line 20]\ncomment=again\n"));
    WAIT_UNTIL(tooltip_has(14, "Line 20: again"));

    g_assert_true(g_file_set_contents(notes, "[typein notes]\nversion=3\n", -1, NULL));
    press(fixture, "shift+F2");
    WAIT_UNTIL(label_with("needs a newer typein"));
}

static void comment_on_second_line(Fixture *fixture) {
    answer(fixture, "ctrl+Home Down shift+F2", "Comment on Line", "second\n");
}

static void renumber_from(Fixture *fixture, const char *start) {
    press(fixture, "ctrl+shift+r");
    WAIT_UNTIL(label_with("First number"));
    type(fixture, "\t");
    type(fixture, start);
    answer_dialog("First number", "Renumber");
}

static void save(Fixture *fixture) {
    activate(fixture, "win.save");
    g_assert_false(fixture_is_modified(fixture));
}

static void test_annotations_keep_what_was_written_by_hand(void) {
    g_autoptr(Fixture) fixture = fixture_open("1 A=1\n2 B=2\n", -1);
    g_autofree char *notes = notes_path(fixture->path);
    g_assert_true(g_file_set_contents(
        notes, "# From the May issue\n[typein notes]\nversion=1\n[line 1]\ncomment=one\ncomment=more\n", -1,
        NULL));
    comment_on_second_line(fixture);
    renumber_from(fixture, "100");
    save(fixture);
    g_assert_true(file_has(notes, "# From the May issue\n"));
    g_assert_true(file_has(notes, "[line 100]\ncomment=one\ncomment=more\n"));
    g_assert_true(file_has(notes, "[line 110]\ncomment=second\n"));
}

// Line 20 of the file is another line than the one that is commented.
static void test_an_annotation_waits_for_its_listing(void) {
    g_autoptr(Fixture) fixture = fixture_open("1 PRINT\n2 PRINT\n20 PRINT 1\n", -1);
    g_autofree char *notes = notes_path(fixture->path);
    renumber_from(fixture, "10");
    comment_on_second_line(fixture);
    WAIT_UNTIL(label_with("it will be saved with the listing"));
    g_assert_false(g_file_test(notes, G_FILE_TEST_EXISTS));

    press(fixture, "ctrl+1 ctrl+z");
    WAIT_UNTIL(view_holds("listing", "1 PRINT\n2 PRINT\n20 PRINT 1\n"));
    g_assert_true(fixture_is_modified(fixture));
    save(fixture);
    g_assert_true(file_has(notes, "[line 2]\ncomment=second\n"));
}

static void test_listing_and_annotations_change_together(void) {
    const char *text = "1 A=1\n2 B=2\n";
    g_autoptr(Fixture) fixture = fixture_open(text, -1);
    g_autofree char *notes = notes_path(fixture->path);
    comment_on_second_line(fixture);
    renumber_from(fixture, "10");
    limit_file_size(30); // room for the listing alone
    activate(fixture, "win.save");
    limit_file_size(RLIM_INFINITY);
    answer_dialog("listing.bas.notes: File too large", "Close");

    g_assert_cmpint(g_chmod(notes, 0444), ==, 0);
    activate(fixture, "win.save");
    answer_dialog("listing.bas.notes: the file is read-only", "Close");
    g_assert_true(file_holds(fixture->path, text, -1) && file_has(notes, "[line 2]") &&
                  fixture_is_modified(fixture));
    press(fixture, "shift+F2");
    answer_dialog("listing.bas.notes: the file is read-only", "Close");
    press(fixture, "ctrl+shift+r");
    answer_dialog("The annotations can’t follow", "Cancel");

    g_autofree char *other = fixture_path(fixture, "other.bas.notes");
    g_assert_true(g_file_set_contents(other, "[typein notes]\nversion=1\n[line 7]\ncomment=old\n", -1, NULL));
    choose_next("other.bas");
    activate(fixture, "win.save-as");
    g_assert_true(file_has(other, "comment=old"));
    answer_dialog("Replace the Annotations Too?", "Replace");
    g_assert_true(file_has(other, "[line 20]\ncomment=second\n") && !fixture_is_modified(fixture));
}

static guint count_unknown_findings(const Fixture *fixture, const char *baseline_path) {
    g_autoptr(SourceFile) file = source_file_load(fixture->path, NULL, NULL);
    g_autoptr(GPtrArray) findings = lint_program(file->program, EVERY_FINDING);
    g_autoptr(Baseline) baseline = baseline_open(baseline_path, NULL);
    g_assert_cmpuint(findings->len, >, 0);
    baseline_silence(baseline, fixture->path, file->program, findings);
    return findings->len;
}

static void test_the_baseline_follows(void) {
    g_autoptr(Fixture) fixture = fixture_open("1 GOTO 3\n2 GOTO 1\n3 RETURN\n", -1);
    g_autofree char *settings = fixture_path(fixture, ".typein"), *path = fixture_path(fixture, "known.json");
    g_assert_true(g_file_set_contents(settings, "[typein]\nbaseline=known.json\n", -1, NULL));
    const LintResult *lint = typein_document_get_lint_result(typein_window_get_document(fixture->window));
    g_autoptr(Baseline) baseline = baseline_new(path);
    baseline_record(baseline, fixture->path, lint->program, lint->findings, (BaselineScope){ALL_RULES});
    g_assert_true(baseline_save(baseline, NULL));

    renumber_from(fixture, "10");
    renumber_from(fixture, "1000");
    save(fixture);
    g_assert_true(file_has(fixture->path, "1020 RETURN"));
    g_assert_cmpuint(count_unknown_findings(fixture, path), ==, 0);
    press(fixture, "ctrl+1 ctrl+z");
    WAIT_UNTIL(view_holds("listing", "10 GOTO 30\n20 GOTO 10\n30 RETURN\n"));
    save(fixture);
    g_assert_cmpuint(count_unknown_findings(fixture, path), ==, 0);
}

static void test_xref(void) {
    const char *text = "10 GOSUB 30\n20 END\n30 Q=1:RETURN\n";
    g_autoptr(Fixture) fixture = fixture_open(text, -1);
    press(fixture, "ctrl+shift+x");
    WAIT_UNTIL(label_with("set in"));
    click(gtk_widget_get_next_sibling(label_with("set in")), 6, -1, 1);
    WAIT_UNTIL(typein_listing_view_get_cursor(listing()) == strstr(text, "30 Q") - text);

    type(fixture, "25 PRINT Q\n");
    WAIT_UNTIL(label_with("read in"));
    click_label("Subroutines");
    WAIT_UNTIL(label_with("called from"));

    g_autofree char *dot = g_find_program_in_path("dot");
    click_label("Calls");
    WAIT_UNTIL(dot ? widget_named("picture") : label_with("Drawing Needs Graphviz"));
    press(fixture, "ctrl+s ctrl+w");
    WAIT_UNTIL(!label_with("Subroutines"));
}

static void choose_format(const char *name) {
    guint index = 0;
    while (!g_str_equal(format_at(index)->name, name))
        index++;
    gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_named("format")), index);
}

static void test_convert(void) {
    g_autoptr(Fixture) fixture = fixture_open("10 PRINT@0,\"A\":DIM A(700)\n", -1);
    activate(fixture, "win.convert");
    WAIT_UNTIL(label_with("It loads in a 4K MC-10, but"));
    choose_format("tokenised");
    WAIT_UNTIL(label_with("line 10 is a syntax error"));
    choose_format("cassette");
    answer_dialog("Convert", "Save As…");
    WAIT_UNTIL(label_with("Wrote “listing.c10” as an MC-10 cassette"));

    g_autofree char *path = fixture_path(fixture, "listing.c10");
    g_autoptr(SourceFile) file = source_file_load(path, NULL, NULL);
    g_assert_cmpstr(file->format->name, ==, "cassette");
    g_assert_nonnull(strstr(file->program->text, "10 PRINT@0,\"A\":DIM A(700)"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/window/renumber", test_renumber);
    g_test_add_func("/window/annotations", test_annotations);
    g_test_add_func("/window/annotations-keep-what-was-written-by-hand",
                    test_annotations_keep_what_was_written_by_hand);
    g_test_add_func("/window/an-annotation-waits-for-its-listing", test_an_annotation_waits_for_its_listing);
    g_test_add_func("/window/listing-and-annotations-change-together",
                    test_listing_and_annotations_change_together);
    g_test_add_func("/window/the-baseline-follows", test_the_baseline_follows);
    g_test_add_func("/window/xref", test_xref);
    g_test_add_func("/window/convert", test_convert);
    return driver_run_tests();
}
