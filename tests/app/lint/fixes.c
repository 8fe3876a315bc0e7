// --fix and --diff on real files.
#include "tests/app/shell.h"

// A listing with a chain of jumps, in the file `a.bas`, and what it should become in `want`.
#define CHAIN(before, target, after) "printf '" before "10 IF RND(1)>.5 THEN " target after "'"
#define FILES(before, after) CHAIN(before, "30", after) " >a.bas; " CHAIN(before, "100", after) " >want; "
#define REST "\\n30 GOTO 100\\n100 END\\n"
#define SAME " && cmp a.bas want && echo same"

static void test_other_bytes_stay(void) {
    assert_says(FILES("\\357\\273\\277TITLE\\r\\n", "\\r\\n20 PRINT \"\\217\\000\\377\" \\r30 GOTO 100\\n100 "
                                                    "END\\032\\000junk") "typein lint --fix a.bas" SAME,
                0, "same");
    assert_says(
        FILES("\\357\\273\\2775 PRINT \"é█\"\\n", REST) "typein lint -d gw --encoding UTF-8 --fix a.bas" SAME,
        0, "same");
    assert_says(FILES("", REST) "for f in a.bas want; do iconv -t UTF-16 $f >x; mv x $f; done; typein lint "
                                "--encoding UTF-16 --fix a.bas" SAME,
                0, "same");
}

static void test_mode_and_links_stay(void) {
    assert_says(FILES("", REST) "chmod 764 a.bas; ln -s a.bas link; umask 077; typein lint --fix link" SAME
                                " && stat -c '%a %F' a.bas link && ls -A | wc -l",
                0, "same\n764 regular file\n777 symbolic link\n3\n");
    assert_says(FILES("", REST) "chmod 444 a.bas; typein lint --fix a.bas", 2,
                "a.bas: not fixed: the file is read-only");
}

// 10 GOTO 20, 20 GOTO 30, 30 END
#define TOKENISED                                                                                            \
    "printf '\\377\\1\\1\\12\\0\\211 \\16\\24\\0\\0\\1\\1\\24\\0\\211 "                                      \
    "\\16\\36\\0\\0\\1\\1\\36\\0\\201\\0\\0\\0' >a.bas; "

static void test_tokenised_stays(void) {
    assert_says(TOKENISED "typein lint --fix a.bas", 2, "not fixed: it is tokenised");
    assert_says(TOKENISED "cp a.bas want; typein lint --fix a.bas; true" SAME, 0, "same");
    assert_says(TOKENISED "typein lint --diff a.bas", 1, "-10 GOTO 20\n+10 GOTO 30\n");
}

#define SLIP "printf '10 GOSUB 210:END\\n120 RETURN\\n' >a.bas; "

static void test_guesses_need_asking(void) {
    assert_says(SLIP "typein lint --fix a.bas", 1, "Guess: replace `210` with `120`.");
    assert_says(SLIP "typein lint --diff a.bas; echo status $?", 0, "status 0");
    assert_says(SLIP "typein lint --fix --guesses a.bas && cat a.bas", 0, "10 GOSUB 120:END");
}

static void test_only_what_is_reported(void) {
    assert_says(FILES("", REST) "typein lint a.bas", 0, "--fix mends 1 of them");
    assert_says(FILES("", REST) "cp a.bas want; typein lint --fix --ignore goto-chain a.bas" SAME, 0, "same");
    assert_says(FILES("", REST) "cp a.bas want; typein lint --write-baseline known a.bas; typein lint --fix "
                                "--baseline known a.bas" SAME,
                0, "same");
}

static void test_diff(void) {
    assert_says(
        FILES("", "\\r\\n20 PRINT \"\\217\"\\r\\n30 GOTO 100\\r\\n100 END") "mv a.bas 'a b'; typein lint "
                                                                            "--diff 'a b' | patch --binary "
                                                                            "-p0; mv 'a b' a.bas" SAME,
        0, "same");
    assert_says(FILES("", REST) "typein lint --diff - <a.bas", 1,
                "@@ -1,3 +1,3 @@\n-10 IF RND(1)>.5 THEN 30\n+10 IF RND(1)>.5 THEN 100\n 30");
    assert_says(FILES("5 PRINT \"\\033\"\\n",
                      REST) "NO_COLOR=1 script -qec '\"$TYPEIN\" lint -d gw --diff a.bas' /dev/null",
                1, " 5 PRINT \"←\"");
}

static void test_bad_usage(void) {
    assert_says("echo '10 END' | typein lint --fix -", 2, "standard input");
    assert_says("typein lint --fix --diff x", 2, "--diff only prints");
    assert_says("typein lint --guesses x", 2, "goes with");
}

int main(int argc, char **argv) {
    shell_test_init(&argc, &argv);
    g_test_add_func("/fix/other-bytes-stay", test_other_bytes_stay);
    g_test_add_func("/fix/mode-and-links-stay", test_mode_and_links_stay);
    g_test_add_func("/fix/tokenised-stays", test_tokenised_stays);
    g_test_add_func("/fix/guesses-need-asking", test_guesses_need_asking);
    g_test_add_func("/fix/only-what-is-reported", test_only_what_is_reported);
    g_test_add_func("/fix/diff", test_diff);
    g_test_add_func("/fix/bad-usage", test_bad_usage);
    return g_test_run();
}
