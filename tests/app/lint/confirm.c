// --confirm as a user meets it. tests/analyzer/test_confirm.c has the kinds of crash.
#include "tests/app/shell.h"

#define GAME                                                                                                 \
    "printf '10 DIM A(5)\\n20 INPUT A$,N:IF A$=\"IT\\047S\" THEN A(N)=1:PRINT A(1)\\n' >'my game.bas'; "
#define CONFIRM "typein lint --effort 0.002 "

static void test_replay(void) {
    g_auto(Outcome) outcome = run(GAME "eval \"$(" CONFIRM "*.bas | sed -n 's/^  Replay: //p' | head -1)\"");
    assert_holds(outcome.out, "ERROR IN 20");
    g_assert_cmpint(outcome.status, ==, 1);
}

static void test_formats(void) {
    assert_says(GAME CONFIRM ".", 1, "confirmed by a run");
    assert_says(GAME CONFIRM "-f json .", 1, "\"witness\":{\"seed\":0,\"keys\":\"\",\"input\":[\"IT'S,");
    assert_says(GAME CONFIRM "-f sarif .", 1, "\"witness\":{\"seed\":0");
    assert_says(GAME CONFIRM "-f html .", 1, "Replay: <code>printf &apos;");
    assert_says("echo '10 PRINT' | typein lint --confirm -", 0, "1 of 1 statements reached");
    assert_says("echo '10 EXEC 5' | typein lint --confirm -", 0, "typein can't run machine code");
}

static void test_repeatable(void) {
    assert_says(GAME CONFIRM ". >one; " CONFIRM ". | cmp - one && echo same", 0, "same");
}

static void test_silenced(void) {
    assert_says(GAME "echo '30 REM TYPEIN IGNORE-ALL' >>'my game.bas'; " CONFIRM ".", 0, "No findings");
    assert_says(GAME CONFIRM "--select redim .", 0, "No findings");
    assert_says(GAME CONFIRM "--write-baseline known . >/dev/null; " CONFIRM "--baseline known .", 0,
                "No findings");
}

static void test_crash_from_a_file_is_not_certain(void) {
    assert_says("echo 0 >n; echo '1 OPEN \"I\",1,\"N\":INPUT#1,N:PRINT LOG(N)' >a.bas; " CONFIRM
                "-d gw a.bas",
                1, "1 warning in 1 listing");
}

static void test_follows_chain(void) {
    assert_says("echo '10 CHAIN \"B\"' >a.bas; echo '20 INPUT A$:IF A$=\"GO\" THEN RETURN' >b.bas; "
                "typein lint --effort 0.02 -d gw a.bas",
                1, "leads to an error in line 20 of B.BAS");
    assert_says("printf '10 IF N THEN PRINT A(N)\\n20 COMMON N:CHAIN \"B\"\\n' >a.bas; echo '1 N=11:CHAIN "
                "\"A\",,ALL' >b.bas; "
                "typein lint --effort 0.02 -d gw a.bas",
                1, "stops here with");
}

static void test_rule_without_its_option(void) {
    assert_says(GAME "typein lint --select run-time-error .", 0, "that takes `typein lint --confirm`");
    assert_says(GAME "typein lint --select run-time-error .", 0, "1 not fully checked");
    assert_says(GAME "typein lint --select redim,portability .", 0, "--portable-to names none");
    assert_says(GAME "typein lint --select portability -f json .", 0, "\"analysis\":\"portability\"");
    assert_says(GAME "typein lint --select redim,portability --ignore portability .", 0, "No findings");
    assert_says("echo '10 END' | typein lint --select portability --portable-to gw -", 0, "No findings");
    assert_says("echo '10 END' | typein lint --select run-time-error --confirm -", 0, "No findings");
}

static void test_bad_usage(void) {
    assert_says("typein lint --effort 0 x", 2, "above 0");
    assert_says("typein lint --effort inf x", 2, "above 0");
    assert_says("typein lint --confirm --diff x", 2, "--diff only prints");
}

int main(int argc, char **argv) {
    shell_test_init(&argc, &argv);
    g_test_add_func("/confirm/replay", test_replay);
    g_test_add_func("/confirm/follows-chain", test_follows_chain);
    g_test_add_func("/confirm/formats", test_formats);
    g_test_add_func("/confirm/rule-without-its-option", test_rule_without_its_option);
    g_test_add_func("/confirm/repeatable", test_repeatable);
    g_test_add_func("/confirm/silenced", test_silenced);
    g_test_add_func("/confirm/bad-usage", test_bad_usage);
    g_test_add_func("/confirm/crash-from-a-file-is-not-certain", test_crash_from_a_file_is_not_certain);
    return g_test_run();
}
