// Printed checksums as a user meets them. tests/grammars/test_checksums.c has the proofreaders.
#include "tests/app/shell.h"

#define GAME                                                                                                 \
    "printf '10 PRINT \"THE QUICK BROWN FOX JUMPS\":POKE 53280,0\\n20 FOR I=1 TO 10:PRINT I:NEXT\\n"         \
    "30 DATA 12,34,56\\n40 READ A,B,C:PRINT A+B+C\\n50 END\\n' >a.bas; "
#define LINT "typein lint --select checksum "

static void test_sums_beside_the_lines(void) {
    static const char *const names[] = {"compute", "compute-1983", "ahoy", "checkit", "rainbow"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *printed =
            g_strdup_printf(GAME "typein list --proofreader %s a.bas >b.bas; ", names[i]);
        g_autofree char *clean = g_strconcat(printed, LINT "b.bas", NULL);
        assert_says(clean, 0, "No findings in 1 listing of 5 lines");
        g_autofree char *slipped = g_strconcat(printed, "sed s/,34,/,84,/ b.bas | " LINT "-", NULL);
        assert_says(slipped, 1, "line 30: the printed checksum is");
    }
}

static void test_a_file_of_sums(void) {
#define SUMS GAME "typein list --proofreader ahoy a.bas | awk '{print $2, $1}' >a.bas.sums; "
    assert_says(SUMS "sed -i 's/TO 10/TO 70/' a.bas; " LINT ".", 1, "line 20: the printed checksum is");
    assert_says(SUMS "mv a.bas.sums s; sed /^30/d a.bas | " LINT "--checksums s -", 1,
                "line 30 has a printed checksum, but is not in the listing");
    assert_says(SUMS "sed -i 3,5d a.bas; " LINT "a.bas", 1, "lines 30 to 50 have printed checksums");
    assert_says(SUMS LINT "-d gw a.bas", 1, "so the dialect may be `c64`");
    assert_says(SUMS "typein list -c a.bas 2>&1", 0, "Bug Repellent of 1984 to 1987");
    assert_says(GAME "echo hello >a.bas.sums; " LINT "a.bas", 2, "a.bas.sums: it has no rows");
}

static void test_running_sums(void) {
#define TABLE                                                                                                \
    GAME "typein list --proofreader rainbow a.bas | grep -E '^ +[25]0 [.]' | sed s/50/END/ >a.bas.sums; "
    assert_says(TABLE "sed -i s/BROWN/BROWM/ a.bas; " LINT "-d coco a.bas", 1,
                "printed for lines 10 to 20 is");
    assert_says(TABLE "sed -i s/BROWN/BROWM/ a.bas; " LINT "-d coco a.bas", 1, "1 warning in");
    assert_says(TABLE "sed -i s/READ/REED/ a.bas; typein lint -d coco a.bas", 1,
                "line 40: the checksum printed for lines 30 to 50");
}

// Nothing but the sum shows these slips.
static void test_the_sum_finds_the_slip(void) {
    assert_says(GAME "typein list --proofreader compute a.bas >b.bas; sed s/53280/53230/ b.bas >c.bas; "
                     "typein lint --fix --guesses c.bas >log; cmp b.bas c.bas && echo same",
                0, "same");
    assert_says(SUMS "cp a.bas b.bas; sed -i s/BROWN/BR0WN/ a.bas; "
                     "typein lint --fix --guesses a.bas >log; cmp a.bas b.bas && echo same",
                0, "same");
}

static void test_nothing_is_tidied(void) {
#define CHAIN "printf '10 GOTO 30\\n20 END\\n30 GOTO 20\\n' | typein list --proofreader ahoy - >a.bas; "
    assert_says(CHAIN "typein lint --fix a.bas", 0, "No fix is offered while");
    assert_says(CHAIN "cut -c4- a.bas | typein lint --diff -", 1, "10 GOTO 20");
}

static void test_wrapped_rows_keep_their_sums(void) {
    assert_says(GAME "typein list --proofreader compute a.bas >b.bas; fold -w 22 b.bas >c.bas; "
                     "typein lint --fix --guesses c.bas >log; cmp b.bas c.bas && echo same",
                0, "same");
}

int main(int argc, char **argv) {
    shell_test_init(&argc, &argv);
    g_test_add_func("/checksums/beside-the-lines", test_sums_beside_the_lines);
    g_test_add_func("/checksums/a-file-of-sums", test_a_file_of_sums);
    g_test_add_func("/checksums/running-sums", test_running_sums);
    g_test_add_func("/checksums/the-sum-finds-the-slip", test_the_sum_finds_the_slip);
    g_test_add_func("/checksums/nothing-is-tidied", test_nothing_is_tidied);
    g_test_add_func("/checksums/wrapped-rows", test_wrapped_rows_keep_their_sums);
    return g_test_run();
}
