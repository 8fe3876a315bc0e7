// The files that run, debug and compare write for the user: none may cost a file that was there before.
#include "tests/app/shell.h"

#define LISTING "printf '10 LPRINT \"P\":SOUND 440,2:PRINT 1\\n' >a.bas; "
#define RUN "typein run -d gw a.bas "
#define DEBUG "typein debug -d gw a.bas "
#define LIMITED(blocks, command) "(ulimit -f " #blocks "; " command ") "

static const char *const options[] = {"--printer", "--report", "--wav", "--screenshot", "--video-memory"};

// The command must fail with these words, and leave `victim` as it was.
static void assert_spares(const char *setup, const char *command, const char *victim, const char *words) {
    g_autofree char *script = g_strdup_printf(
        LISTING "%s; cp %s kept; %s; status=$?; cmp %s kept && exit $status", setup, victim, command, victim);
    assert_says(script, 2, words);
}

static void test_inputs(void) {
    const char *spellings[] = {"a.bas", "./d/../a.bas", "soft", "hard", "\"$PWD/a.bas\" --force"};
    for (guint i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autofree char *command = g_strconcat(RUN, options[i], " ", spellings[i], NULL);
        assert_spares("mkdir d; ln -s a.bas soft; ln a.bas hard", command, "a.bas", "the run uses this file");
    }
    assert_spares(RUN "--printer in", RUN "--input in --printer in", "in", "the run uses this file");
    assert_spares(RUN "--printer in", RUN "--force --printer in <in", "in", "the run uses this file");
    assert_spares("echo save | " DEBUG, "typein debug --report a.typein-run a.typein-run </dev/null",
                  "a.typein-run", "the run uses this file");
    assert_spares("cp a.bas b.right.bas", "typein compare --run --report b.bas a.bas b.right.bas </dev/null",
                  "b.right.bas", "the run uses this file");
}

static void test_a_file_that_the_program_reads(void) {
    const char *setup = RUN "--printer data; echo '10 OPEN \"I\",1,\"DATA\":LPRINT 2' >a.bas";
    assert_spares(setup, RUN "--force --printer data", "data", "the run uses this file");
    assert_spares(setup, "echo run | " DEBUG "--printer data", "data", "the run uses this file");
}

static void test_other_files(void) {
    for (guint i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autofree char *command = g_strconcat(RUN, options[i], " other", NULL);
        g_autofree char *forced = g_strconcat(command, " --force", NULL);
        assert_spares("echo Dear Ada >other", command, "other", "--force");
        assert_spares("echo '10 END' >other", forced, "other", "it is a listing");
    }
    assert_spares("echo '{\"stop\":\"x\"}' >other", RUN "--report other", "other", "earlier report");
    assert_spares(RUN "--report other", RUN "--printer other", "other", "earlier printout");
    assert_spares(RUN "--printer other; echo note >>other", RUN "--printer other", "other",
                  "earlier printout");
    assert_spares(RUN "--wav w; { head -c 44 w; seq 999; } >tape", RUN "--wav tape", "tape", "earlier sound");
    assert_spares("echo save | " DEBUG, RUN "--force --report a.typein-run", "a.typein-run", "a saved run");
    assert_says(LISTING "echo Dear Ada >other; " RUN "--force --printer other && cat other", 0, "1 \nP\n");
}

static void test_refusal_comes_before_the_run(void) {
    g_auto(Outcome) outcome = run(LISTING RUN "--report x --wav ./x; ls");
    assert_holds(outcome.err, "would go to one file");
    g_assert_cmpstr(outcome.out, ==, "a.bas\n");
}

#define ALL "--printer p --report r --wav w --screenshot s --video-memory v "

static void test_earlier_outputs_are_replaced(void) {
    assert_says(LISTING ": >p; " RUN ALL "&& sed -i s/P\\\"/Q\\\"/ a.bas && " RUN ALL "&& cat p", 0, "Q\n");
    // A copy has no mark.
    assert_says(LISTING RUN ALL "; cat r >r2; cat w >w2; cat s >s2; " RUN
                                "--report r2 --wav w2 --screenshot s2 && echo done",
                0, "done");
}

static void test_links_and_streams(void) {
    assert_says(LISTING "ln -s new loose; " RUN "--printer loose && " RUN
                        "--printer loose && test -L loose && cat new",
                0, "P\n");
    assert_says(LISTING "mkfifo f; cat f >got & " RUN "--printer f; wait; test -p f && cat got", 0, "P\n");
    assert_says(LISTING "echo old >log; " RUN "--printer log >>log && cat log", 0, "old\n 1 \nP\n");
}

static void test_failure_half_way(void) {
    const char *setup = "echo '10 FOR I=1 TO 99:LPRINT I,I:PRINT I*I;:NEXT:SOUND 440,9:A$=SPACE$(255):B$=A$' "
                        ">a.bas; " RUN "%s out; sed -i s/99/98/ a.bas";
    for (guint i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autoptr(GString) first = g_string_new(setup);
        g_string_replace(first, "%s", options[i], 1);
        g_autofree char *command = g_strdup_printf(LIMITED(1, RUN "%s out"), options[i]);
        assert_spares(first->str, command, "out", "out: File too large");
    }
    assert_spares("seq -f '%g REM' 20 400 >>a.bas; echo save | " DEBUG,
                  "printf 'step\\nsave\\n' | " LIMITED(1, "typein debug a.typein-run"), "a.typein-run",
                  "File too large");
}

static void test_save_replaces_only_its_own(void) {
    const char *saved = "printf 'run\\nsave\\n' | " DEBUG;
    assert_spares(saved, "echo save | " DEBUG, "a.typein-run", "save --force a.typein-run");
    assert_spares("echo save | " DEBUG "; cp a.typein-run backup",
                  "printf 'run\\nsave backup\\n' | typein debug a.typein-run", "backup", "holds another run");
    assert_spares(":", "echo save --force a.bas | " DEBUG, "a.bas", "is not a saved run");
    assert_spares(":", "echo screenshot a.bas | " DEBUG, "a.bas", "the run uses this file");
    assert_says(LISTING "printf 'save\\nstep\\nsave\\n' | " DEBUG "&& printf 'step\\nsave\\n' | typein debug "
                        "a.typein-run && grep -o '\"step\":2' a.typein-run && echo save --force | " DEBUG
                        "&& grep -c '\"step\":0' a.typein-run",
                0, "a.typein-run.\n1\n");
    assert_says(LISTING "echo save absent/x | " DEBUG, 2, "No such file");
    assert_says(LISTING "ln -s new loose; echo save loose | " DEBUG "&& test -L loose && cat new", 0,
                "typein-run");
}

static void test_save_lists_the_files(void) {
    assert_says(
        "echo 1 >diary; echo '10 OPEN \"I\",1,\"DIARY\":FILES' >a.bas; printf 'run\\nsave\\n' | " DEBUG, 0,
        "it holds:\n  the names in the top folder\n  DIARY\n");
}

static void test_cut_outputs(void) {
    assert_says("echo '10 SOUND 32767,11000' >a.bas; " RUN "--wav w 2>&1", 0, "w: the sound was cut");
    assert_says(
        "echo '10 WIDTH \"LPT1:\",255:A$=SPACE$(255):FOR I=1 TO 9E4:LPRINT A$;A$;A$;A$:NEXT' >a.bas; " RUN
        "--printer p 2>&1",
        0, "p: the printout was cut");
}

// More is printed in one slice of the run than the machine's own log holds.
static void test_a_burst_is_kept_whole(void) {
    assert_says("echo '10 WIDTH \"LPT1:\",255:A$=SPACE$(255):FOR I=1 TO 12000:LPRINT A$;A$;A$;A$;A$;A$:NEXT' "
                ">a.bas; " RUN "--printer p; wc -l <p",
                0, "12000\n");
}

static void test_random_log(void) {
    assert_says("echo '10 A=RND(1):B=RND(0):PRINT A' >a.bas; typein run -d ms8k a.bas --random-log r; cat r",
                0, " .245121 \n0.24512144923210144\n0.24512144923210144\n");
}

static void test_json_with_a_control_character(void) {
    assert_says(LISTING "name=$(printf 'b\\037.bas'); cp a.bas \"$name\"; typein related -f json a.bas .", 0,
                "b\\u001f.bas");
}

int main(int argc, char **argv) {
    shell_test_init(&argc, &argv);
    g_setenv("LC_ALL", "C", TRUE);
    g_test_add_func("/outputs/inputs", test_inputs);
    g_test_add_func("/outputs/a-file-that-the-program-reads", test_a_file_that_the_program_reads);
    g_test_add_func("/outputs/other-files", test_other_files);
    g_test_add_func("/outputs/refusal-comes-before-the-run", test_refusal_comes_before_the_run);
    g_test_add_func("/outputs/earlier-outputs-are-replaced", test_earlier_outputs_are_replaced);
    g_test_add_func("/outputs/links-and-streams", test_links_and_streams);
    g_test_add_func("/outputs/failure-half-way", test_failure_half_way);
    g_test_add_func("/outputs/save-replaces-only-its-own", test_save_replaces_only_its_own);
    g_test_add_func("/outputs/save-lists-the-files", test_save_lists_the_files);
    g_test_add_func("/outputs/cut-outputs", test_cut_outputs);
    g_test_add_func("/outputs/a-burst-is-kept-whole", test_a_burst_is_kept_whole);
    g_test_add_func("/outputs/json-with-a-control-character", test_json_with_a_control_character);
    g_test_add_func("/outputs/random-log", test_random_log);
    return g_test_run();
}
