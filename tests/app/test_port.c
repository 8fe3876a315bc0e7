// `typein list --structured` and `typein port`, as a user meets them.
#include "tests/app/shell.h"

#define LISTING(text) "printf '" text "' >a.bas;"
#define NOTES(text) "printf '[typein notes]\\nversion=1\\n" text "' >a.bas.notes;"
#define COUNTS                                                                                               \
    LISTING("10 C=1:GOSUB 100:PRINT C\\n20 D=C+1:IF D<3 THEN C=D:GOTO 20\\n30 END\\n100 C=C*2:RETURN\\n")

static void test_structured_page(void) {
    g_auto(Outcome) page =
        run("printf '10 GOSUB 30:PRINT \"<b>&\":REM </pre><script>\\n20 END\\n30 RETURN\\n' >'<i>.bas';"
            "typein list --html '<i>.bas'");
    assert_holds(page.out, "<h1>&lt;i&gt;.bas</h1>");
    assert_holds(page.out, "&quot;&lt;b&gt;&amp;&quot;");
    assert_holds(page.out, "REM &lt;/pre&gt;&lt;script&gt;");
    assert_holds(page.out, "<a href=\"#row6\" class=\"routine\">sub_30</a>");
    assert_holds(page.out,
                 "id=\"row6\"><span class=\"line\">   30  </span><span class=\"structure\">subroutine");
    assert_says(COUNTS "typein list --html a.bas a.bas", 2, "takes one listing");
    assert_says(COUNTS "typein list --structured --expand a.bas", 2, "not both");
}

static void test_names_and_comments(void) {
    const char *notes = COUNTS NOTES("[variable C]\\nname=class\\n[variable D]\\nname=class\\n[line "
                                     "100]\\ncomment=Double it, \"\"\" and more\\n");
    g_autofree char *view = g_strconcat(notes, "typein list --structured a.bas", NULL);
    assert_says(
        view, 0,
        "       // Double it, \"\"\" and more\n  100  subroutine double_it\n         inputs: class\n");
    assert_says(view, 0, "class_D = class + 1");
    g_autofree char *port =
        g_strconcat(notes, "typein port -o a.py a.bas && " PYTHON " a.py && cat a.py", NULL);
    assert_says(port, 0, " 2 \n#!/usr/bin/env python3");
    assert_says(port, 0, "# Double it, \"\"\" and more\ndef double_it(class_):");
}

static void test_text_stays_text(void) {
    assert_says("name=$(printf 'coding: utf-7\\nraise SystemExit(3)\\n.bas'); printf '10 REM \\\\\\n20 PRINT "
                "\"\\\\\"\\n' >\"$name\";"
                "typein port -d ms8k \"$name\" >a.py && " PYTHON " a.py",
                0, "\\\n");
}

static void test_refusals(void) {
    g_auto(Outcome) outcome =
        run(LISTING("10 LOCATE 1,1\\n20 POKE 1,PEEK(2)\\n30 A$=INKEY$:PSET(1,1)\\n40 END\\n50 OUT "
                    "1,1\\n") "typein port -d gw -o a.py a.bas; echo $?; ls");
    g_assert_cmpstr(outcome.out, ==, "1\na.bas\n");
    assert_holds(outcome.err, "it needs its machine's screen (LOCATE, PSET) on lines 10, 30\n");
    assert_holds(outcome.err, "it needs its machine's memory (POKE, PEEK) on line 20\n");
    assert_holds(outcome.err, "it reads single keys or a joystick (INKEY$) on line 30\n");
    assert_says(LISTING("10 PRINT CHR$(4);\"CATALOG\"\\n") "typein port -d applesoft a.bas 2>&1", 1,
                "(printed disk commands) on line 10");
    assert_says(LISTING("10 PRINT \"{clr}\"\\n20 PRINT \"{home}\"\\n") "typein port -d c64 a.bas 2>&1", 1,
                "(cursor moves) on line 20");
    assert_says(COUNTS "typein port --to rust a.bas", 2, "--to takes python");
}

static void test_nothing_is_replaced_unasked(void) {
    assert_says(COUNTS "echo mine >a.py; typein port -o a.py a.bas 2>&1; cat a.py", 0,
                "--force replaces it\nmine\n");
    assert_says(COUNTS "echo mine >a.py; typein port --force -o a.py a.bas; cat a.py", 0, "def main():");
    assert_says(COUNTS "ln -s a.bas link; typein port --force -o link a.bas", 2,
                "is the listing or its notes");
}

static void test_endless_wait_ends(void) {
    assert_says(LISTING("10 PRINT \"DONE\";\\n20 GOTO 20\\n") "typein port a.bas | " PYTHON, 0, "DONE");
}

static void test_rounding_everywhere(void) {
    const char *sum =
        LISTING("10 FOR I=1 TO 1000:S=S+.1:NEXT:PRINT S\\n") "typein run -d ms8k a.bas >wanted;";
    g_autofree char *plain = g_strconcat(sum, "typein port -d ms8k a.bas | " PYTHON " | cmp - wanted", NULL);
    g_autofree char *rounded =
        g_strconcat(sum, "typein port -d ms8k --round a.bas | " PYTHON " | cmp - wanted", NULL);
    assert_says(plain, 1, "differ");
    assert_says(rounded, 0, "");
}

int main(int argc, char **argv) {
    shell_test_init(&argc, &argv);
    g_test_add_func("/list/structured-page", test_structured_page);
    g_test_add_func("/port/names-and-comments", test_names_and_comments);
    g_test_add_func("/port/text-stays-text", test_text_stays_text);
    g_test_add_func("/port/refusals", test_refusals);
    g_test_add_func("/port/nothing-is-replaced-unasked", test_nothing_is_replaced_unasked);
    g_test_add_func("/port/endless-wait-ends", test_endless_wait_ends);
    g_test_add_func("/port/rounding-everywhere", test_rounding_everywhere);
    return g_test_run();
}
