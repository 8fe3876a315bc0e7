// compare and related as a user calls them.
#include <json-glib/json-glib.h>
#include <string.h>

#include "tests/app/shell.h"

#define GUARDS                                                                                               \
    "printf '10 INPUT A\\n20 IF A>77 THEN PRINT \"BIG\"\\n' >a.bas; "                                        \
    "printf '1 INPUT B:IF B>=77 THEN ?\"BIG\"\\n' >b.bas; "

static void test_text(void) {
    g_auto(Outcome) outcome = run(GUARDS "typein compare a.bas b.bas");
    g_assert_cmpint(outcome.status, ==, 1);
    g_assert_cmpstr(outcome.out, ==,
                    "--- a.bas (ms8k, 2 lines)\n"
                    "+++ b.bas (ms8k, 1 line)\n\n"
                    "changed 20 -> 1\n"
                    "- 20 IF A>77 THEN PRINT \"BIG\"\n"
                    "         ^\n"
                    "+ 1 INPUT B:IF B>=77 THEN ?\"BIG\"\n"
                    "                ^^\n\n"
                    "renamed A -> B\n\n"
                    "1 line changed; 88% is shared.\n");
}

static void test_verdicts(void) {
    assert_says(GUARDS "typein compare a.bas - <a.bas", 0, "The same statements");
    assert_says("echo '1 REM A' >a; echo '1 REM B' >b; typein compare a b", 0, "--remarks");
    assert_says("echo '1 REM A' >a; echo '1 REM B' >b; typein compare --remarks a b", 1, "changed 1");
    assert_says("cd $ROOT/samples; typein compare life.bas kalah.bas", 1, "unrelated programs");
    assert_says("cd $ROOT/samples; typein compare --all life.bas kalah.bas", 1, "removed");
    assert_says("cd $ROOT/samples; typein compare draughts.bas draughts-fixed.bas", 1, "[for-self-bound]");
    assert_says(GUARDS "typein compare --label old --label new /dev/null a.bas", 1,
                "+++ new (ms8k, 2 lines)\n\nadded 10-20");
}

static void test_bad_usage(void) {
    assert_says(GUARDS "typein compare a.bas", 2, "two listings");
    assert_says(GUARDS "typein compare a.bas missing.bas", 2, "missing.bas: No such file");
    assert_says(GUARDS "echo hello >c; typein compare c a.bas", 2, "c: ");
    assert_says(GUARDS "typein compare --run --search a.bas b.bas", 2, "choose one");
    assert_says(GUARDS "typein compare --seed 1 a.bas b.bas", 2, "with --run");
    assert_says(GUARDS "typein compare --run --input nowhere a.bas b.bas", 2, "nowhere: No such file");
    assert_says(GUARDS "typein related a.bas nowhere", 2, "nowhere: No such file");
}

static void test_run(void) {
    assert_says(GUARDS "echo 5 | typein compare --run a.bas b.bas", 1, "the two keep in step");
    assert_says(GUARDS "typein compare --run a.bas a.bas </dev/null", 0, "until the answers ran out");
    assert_says("echo '1 GOTO 1' >a; typein compare --run --max-steps 50 a a </dev/null", 0, "for 50 steps");
    assert_says(GUARDS "echo 77 | typein compare --run a.bas b.bas", 1, "! |          | BIG      |");
    assert_says(GUARDS
                "echo 77 | typein compare --run --report r.json --screenshot s.png a.bas b.bas >/dev/null; "
                "test -s s.left.png -a -s s.right.png && cat r.right.json",
                0, "77");
}

static void test_search(void) {
    assert_says(GUARDS "eval \"$(typein compare --search a.bas b.bas | grep 'compare --run')\"", 1,
                "they print different text");
    assert_says("printf '1 INPUT A:END\\n2 A=1' >a; printf '1 INPUT A:END\\n2 A=2' >b; typein compare "
                "--search --budget 50000 a b",
                1, "ran 2 of 3 statements, but never the changes in line 2");
}

static void test_disk(void) {
    assert_says("echo '1 COMMON N:N=1:CHAIN \"C\"' >a; sed 's/N=1/N=1:M=2/' a >b; echo '1 PRINT N;M' >c.bas; "
                "typein compare -d gw --run a b </dev/null",
                1, "until both stopped");
    assert_says("echo '1 COMMON N:N=1:CHAIN \"C\"' >a; sed 's/N:/M:/' a >b; echo '7 INPUT A:IF A=N+70 THEN "
                "PRINT 1' >c.bas; "
                "typein compare -d gw --search --budget 2000000 a b",
                1, "in C.BAS, at line 7");
    assert_says("echo '1 OPEN \"O\",1,\"F\":PRINT#1,1' >a; sed 's/1$/2/' a >b; "
                "typein compare -d gw --run --disk . a b </dev/null | grep 'different files' && ls",
                0, "on the disk.\na\nb\n");
    assert_says(
        "mkdir d; echo 7 >d/n; echo '1 OPEN \"I\",1,\"N\":INPUT#1,N:PRINT N*3' >a; sed 's/3$/5/' a >b; "
        "eval \"$(typein compare -d gw --search --disk d a b | grep 'compare --run')\" </dev/null",
        1, " 35 ");
}

static void test_json(void) {
    g_auto(Outcome) outcome = run(GUARDS "typein compare --search --format json a.bas b.bas");
    g_autoptr(JsonNode) root = json_from_string(outcome.out, NULL);
    g_assert_nonnull(root);
    assert_holds(outcome.out,
                 "\"renamed\":{\"A\":\"B\"},\"changes\":[{\"kind\":\"changed\",\"left\":20,\"right\":1,");
    assert_holds(outcome.out, "\"divergence\":{\"kind\":\"path\",\"left\":20,\"right\":1,");
    assert_holds(outcome.out, "\"witness\":{\"seed\":0,\"keys\":\"\",\"input\":[\"77\"]}");
}

static void test_no_escape_codes(void) {
    g_auto(Outcome) outcome = run(
        "printf '1 A$=\"\\033[2J\":PRINT A$' >a; printf '1 A$=\"\\033[3J\":PRINT A$' >\"$(printf "
        "'b\\033')\"; "
        "typein compare --search a b?; cp a a.bas; cp a \"$(printf '\\033.bas')\"; typein related a.bas .");
    assert_holds(outcome.out, "different text");
    assert_holds(outcome.out, "100%");
    g_assert_null(strchr(outcome.out, '\033'));
}

static void test_related(void) {
    assert_says("cd $ROOT; typein related samples/kalah.bas samples | sed -n 2p", 0,
                "samples/kalah-fixed.bas");
    assert_says("cd $ROOT; typein related -f json samples/life.bas samples", 0,
                "\"related\":[{\"path\":\"samples/life-fixed.bas\"");
    assert_says("echo '1 END' | typein related - $ROOT/samples", 1, "0 of ");
}

static void test_drawing_counts(void) {
    assert_says("printf '10 SCREEN 9\\n20 A$=INKEY$:LINE(0,0)-(639,349),1,BF:GOTO 20\\n' >a.bas; "
                "typein compare --run a.bas a.bas | grep -E ' [0-9]{4} steps'",
                0, "the steps ran out");
}

int main(int argc, char **argv) {
    shell_test_init(&argc, &argv);
    g_test_add_func("/compare/text", test_text);
    g_test_add_func("/compare/verdicts", test_verdicts);
    g_test_add_func("/compare/bad-usage", test_bad_usage);
    g_test_add_func("/compare/run", test_run);
    g_test_add_func("/compare/search", test_search);
    g_test_add_func("/compare/disk", test_disk);
    g_test_add_func("/compare/json", test_json);
    g_test_add_func("/compare/no-escape-codes", test_no_escape_codes);
    g_test_add_func("/compare/related", test_related);
    g_test_add_func("/compare/drawing-counts", test_drawing_counts);
    return g_test_run();
}
