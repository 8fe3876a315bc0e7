// compare --command and --save-tests, with ports that are shell scripts.
#include <string.h>

#include "tests/app/shell.h"

#define STARS                                                                                                \
    "printf '10 INPUT N\\n20 IF N<0 OR N>5 OR N<>INT(N) THEN END\\n30 FOR I=1 TO N:PRINT \"*\";:NEXT\\n"     \
    "40 PRINT \"GO\"\\n' >a.bas; "

// `stars` prints them, for an $n from 0 to 5.
#define PORT(echo, stars, last)                                                                              \
    STARS "echo 'printf \"? \"; read n; " echo "; case $n in [0-5]|-0) " stars "; echo " last ";; esac' "    \
          ">p; "
#define AT_LEAST_ONE "printf \"*\"; while [ $((n-=1)) -gt 0 ]; do printf \"*\"; done"
#define EXACTLY "while [ $((n-=1)) -ge 0 ]; do printf \"*\"; done"
#define FAITHFUL PORT("echo \"$n\"", AT_LEAST_ONE, "GO")
#define CARELESS PORT("echo \"$n\"", EXACTLY, "GO")
#define CHECK "typein compare --budget 200000 --games 30 --command 'sh p' "

static void test_faithful_port(void) {
    assert_says(FAITHFUL CHECK "a.bas", 0, "They take 4 of the listing's 4 branches.");
    assert_says(PORT(":", AT_LEAST_ONE, "GO") CHECK "a.bas", 0, "prints what the original does");
    assert_says(PORT("echo \"$n\"", AT_LEAST_ONE, "\"GO  \\r\"") CHECK "a.bas", 0,
                "prints what the original does");
}

static void test_loop_that_runs_once(void) {
    g_auto(Outcome) outcome = run(CARELESS CHECK "a.bas");
    g_assert_cmpint(outcome.status, ==, 1);
    g_assert_cmpstr(outcome.out, ==,
                    "With 1 answer, they print different text at line 30.\n"
                    "  30 FOR I=1 TO N:PRINT \"*\";:NEXT\n\n"
                    "           | ? 0\n"
                    "  original | *GO\n"
                    "  port     | GO\n"
                    "             ^\n\n"
                    "To see it again:\n"
                    "  printf '%s\\n' 0 | typein compare --run --seed 0 --command 'sh p' a.bas\n");
    assert_says(CARELESS CHECK "a.bas | tail -1 >again; . ./again", 1, "different text at line 30");
    assert_says(CARELESS "echo 2 | typein compare --run --command 'sh p' a.bas", 0, "1 game, with 1 answer");
    assert_says(CARELESS CHECK "-f json a.bas", 1, "\"kind\":\"output\",\"left\":30,\"row\":2");
}

static void test_loose(void) {
    assert_says(PORT("echo \"$n\"", AT_LEAST_ONE, "\"  go\"") CHECK "a.bas", 1, "at line 40");
    assert_says(PORT("echo \"$n\"", AT_LEAST_ONE, "\"  go\"") CHECK "--loose a.bas", 0, "prints what");
    assert_says(PORT("echo \"$n\"", EXACTLY, "\"  go\"") CHECK "--loose a.bas", 1, "at line 30");
}

static void test_answers_are_shortened(void) {
    assert_says("printf '10 INPUT A\\n20 IF A=77 THEN PRINT \"HIT\"\\n30 GOTO 10\\n' >a.bas; "
                "echo 'while printf \"? \"; read a; do echo \"$a\"; done' >p; " CHECK "a.bas",
                1, "printf '%s\\n' 77 | typein");
}

#define DICE "echo '10 IF RND(1)<.5 THEN PRINT \"LOW\":END' >a.bas; echo '20 PRINT \"HIGH\"' >>a.bas; "

static void test_random_values(void) {
    assert_says(DICE "echo 'grep -q \"^0.[5-9]\" $TYPEIN_RANDOM && echo HIGH || echo LOW' >p; " CHECK "a.bas",
                0, "2 of the listing's 2");
    assert_says(DICE "echo 'echo LOW' >p; " CHECK "a.bas", 1, "at line 20");
}

#define TWO_ROWS "printf '10 PRINT \"A\"\\n20 PRINT \"B\"\\n30 END\\n' >a.bas; "

static void test_endings(void) {
    assert_says(TWO_ROWS "echo 'echo A; printf \"oh\\033[2J\\n\" >&2' >p; " CHECK "a.bas", 1,
                "the port ends where the original goes on, at line 20.\n  20 PRINT \"B\"\n\n"
                "           | A\n  original | B\n\nThe port's standard error ends with:\n  oh\uFFFD[2J\n");
    assert_says(
        TWO_ROWS "echo 'echo A; echo B; yes C' >p; " CHECK "a.bas", 1,
        "the original ends, at line 30.\n  30 END\n\n           | A\n           | B\n  port     | C\n");
    assert_says(TWO_ROWS "echo 'exec sleep 100' >p; " CHECK "--time-limit 0.05 -f json a.bas", 1,
                "\"timeout\"");
}

// What follows an error, or the last answer, is the port's own business.
static void test_games_that_are_cut(void) {
    assert_says("echo '10 PRINT \"A\":PRINT 1/0' >a.bas; echo 'echo A; yes' >p; " CHECK "a.bas", 0,
                "prints what");
    assert_says("echo '10 PRINT \"A\":K$=INKEY$:PRINT \"B\"' >a.bas; echo 'echo A' >p; " CHECK "-d gw a.bas",
                0, "reads the keyboard");
}

static void test_saved_tests(void) {
    const char *save = "typein compare --budget 200000 --save-tests t a.bas";
    g_autofree char *good = g_strconcat(FAITHFUL, save, " && sh t/run.sh sh p && cat t/index.json", NULL);
    g_autofree char *bad =
        g_strconcat(PORT("echo \"$n\"", AT_LEAST_ONE, "NO"), save, " && sh t/run.sh sh p", NULL);
    g_autofree char *used = g_strconcat(STARS "mkdir t; touch t/mine; ", save, NULL);
    assert_says(good, 0, "\"taken\" : 4");
    assert_says(bad, 1, "*NO");
    assert_says(used, 2, "new or empty");
}

static void test_bad_usage(void) {
    assert_says(STARS "typein compare --budget 1000 --command ./absent a.bas", 2, "./absent");
    assert_says(STARS "typein compare --command \"sh 'p\" a.bas", 2, "--command: ");
    assert_says(STARS "typein compare --command sh p a.bas", 2, "quote a command");
    assert_says(STARS "typein compare --loose a.bas a.bas", 2, "goes with --command");
    assert_says(STARS "typein compare --command true --time-limit 0 a.bas", 2, "--time-limit");
}

int main(int argc, char **argv) {
    shell_test_init(&argc, &argv);
    g_test_add_func("/port-check/faithful-port", test_faithful_port);
    g_test_add_func("/port-check/loop-that-runs-once", test_loop_that_runs_once);
    g_test_add_func("/port-check/loose", test_loose);
    g_test_add_func("/port-check/answers-are-shortened", test_answers_are_shortened);
    g_test_add_func("/port-check/random-values", test_random_values);
    g_test_add_func("/port-check/endings", test_endings);
    g_test_add_func("/port-check/games-that-are-cut", test_games_that_are_cut);
    g_test_add_func("/port-check/saved-tests", test_saved_tests);
    g_test_add_func("/port-check/bad-usage", test_bad_usage);
    return g_test_run();
}
