// The disk as a sandbox. Each test has a folder `disk`, with the listing in it, and beside it a file `SECRET`
// and a folder `outside`, which must stay unread and unchanged.
#include "tests/app/shell.h"

#define PLACES "mkdir disk outside; echo 42 >SECRET; echo 42 >outside/F; "
#define STATE(places) "$(find " places " -printf '%p %y %s %T@\\n' | sort)"

// `setup` runs first. Each error's number is printed, and the listing goes on.
static void assert_run(const char *setup, const char *lines, const char *command, const char *expected) {
    g_autofree char *script = g_strconcat(
        PLACES, setup, "\ncat >disk/a.bas <<'END'\n1 ON ERROR GOTO 999\n", lines,
        "\n998 PRINT \"DONE\":END\n999 PRINT ERR;:RESUME NEXT\nEND\n", "before=" STATE("SECRET outside") "; ",
        command,
        "; [ \"$before\" = \"" STATE(
            "SECRET outside") "\" ] && [ \"$(ls | xargs)\" = 'SECRET disk outside' ] && echo safe",
        NULL);
    g_auto(Outcome) outcome = run(script);
    g_autofree char *whole = g_strconcat(expected, "safe\n", NULL);
    g_assert_cmpstr(outcome.out, ==, whole);
}

#define RUN "typein run -d gw disk/a.bas "
#define RUN_THROUGH RUN "--disk disk "

static void test_dots(void) {
    assert_run("mkdir disk/sub",
               "10 OPEN \"I\",1,\"../SECRET\":OPEN \"O\",1,\"..\\NEW\":OPEN \"O\",1,\"SUB/../../NEW\"\n"
               "20 CHDIR \"..\":KILL \"..\\*.*\":FILES \"..\\\":MKDIR \"..\\X\":RMDIR \"..\\OUTSIDE\"\n"
               "30 NAME \"A.BAS\" AS \"../B\":BSAVE \"../B\",0,1:SAVE \"../B\":CHAIN \"../SECRET.\"",
               RUN_THROUGH, " 76  76  76  76  53  53  76  76  76  76  76  76 DONE\n");
}

static void test_absolute_paths_and_drives(void) {
    assert_run("echo \"$PWD/SECRET\" >disk/where",
               "10 OPEN \"I\",1,\"WHERE\":LINE INPUT#1,P$:CLOSE:OPEN \"I\",1,P$:OPEN \"O\",1,P$\n"
               "20 OPEN \"O\",1,\"/TOP\":OPEN \"O\",2,\"Z:\\DRIVE\":OPEN \"I\",3,\"D:SECRET\"",
               RUN_THROUGH "; ls disk | xargs", " 76  76  53 DONE\nDRIVE TOP a.bas where\n");
}

static void test_links(void) {
    assert_run(
        "ln -s ../SECRET disk/file; ln -s ../outside disk/dir; ln -s ../NEW disk/loose; mkfifo disk/pipe",
        "10 OPEN \"I\",1,\"FILE\":OPEN \"O\",1,\"FILE\":OPEN \"O\",1,\"LOOSE\":OPEN \"I\",1,\"PIPE\"\n"
        "20 OPEN \"I\",1,\"DIR\\F\":OPEN \"O\",1,\"DIR\\G\":CHDIR \"DIR\":KILL \"DIR\\*.*\":KILL \"FILE\"\n"
        "30 NAME \"A.BAS\" AS \"LOOSE\":FILES \"DIR\\\"",
        RUN_THROUGH, " 70  70  70  70  70  70  70  70  70  70  70 DONE\n");
}

static void test_a_hard_link_is_kept(void) {
    assert_run("echo 1 >disk/one; ln disk/one disk/twin", "10 OPEN \"O\",1,\"TWIN\":PRINT#1,7",
               RUN_THROUGH "; head -c 3 disk/one", "DONE\n 7 ");
}

static void test_devices_and_hidden_names(void) {
    assert_run(
        "echo 1 >disk/.hidden",
        "10 OPEN \"O\",1,\"NUL.TXT\":OPEN \"O\",2,\"PRN\":OPEN \"O\",3,\"COM1:\":OPEN \"O\",3,\"AUX\"\n"
        "20 MKDIR \"CON\":OPEN \"I\",3,\".HIDDEN\":OPEN \"O\",3,\"A\"+CHR$(0):KILL \"*.*\"",
        RUN_THROUGH "; ls -A disk", " 68  68  64  64  64 DONE\n.hidden\n");
}

static void test_shell(void) {
    assert_run("", "10 SHELL \"echo >NEW\"", RUN_THROUGH "2>&1 | grep -c 'does not support'; ls disk",
               "1\na.bas\n");
}

static void test_nothing_is_written_unasked(void) {
    const char *lines =
        "10 OPEN \"A\",1,\"OLD\":PRINT#1,2:CLOSE:OPEN \"I\",1,\"OLD\":INPUT#1,A,B:PRINT A;B:CLOSE\n"
        "20 MKDIR \"D\":SAVE \"D\\COPY\":KILL \"A.BAS\"";
    assert_run("printf '1\\r\\n' >disk/old", lines,
               "disk=" STATE("disk") "; " RUN "; echo run | typein debug -d gw disk/a.bas >/dev/null; "
                                     "[ \"$disk\" = \"" STATE("disk") "\" ] && echo same",
               " 1  2 \nDONE\nsame\n");
    assert_run("printf '1\\r\\n' >disk/old", lines, RUN_THROUGH "; find disk -type f | sort; wc -c <disk/old",
               " 1  2 \nDONE\ndisk/D/COPY.BAS\ndisk/old\n9\n");
}

static void test_disk_full(void) {
    assert_run("", "10 ON ERROR GOTO 0:OPEN \"O\",1,\"LOG\":A$=SPACE$(254)\n20 PRINT#1,A$:GOTO 20",
               RUN_THROUGH "; echo; wc -c <disk/LOG", "Disk full in 20\n\n8388608\n");
}

static void test_error_names_the_chained_file(void) {
    assert_says(
        "echo '10 CHAIN \"B\"' >a.bas; printf '10 REM\\n20 NEXT\\n' >b.bas; typein run -d gw a.bas 2>&1", 1,
        "B.BAS:2:4: error: line 20: NEXT without FOR");
}

// Going back leaves the folder as the live end has it. A new future replaces what the old one wrote.
static void test_debugger_writes_from_the_live_end(void) {
    const char *lines = "10 F$=\"ONE\"\n20 OPEN \"O\",1,F$";
    assert_run("", lines,
               "printf 'run\\nback 3\\n' | typein debug -d gw disk/a.bas --disk disk >/dev/null; ls disk/O*",
               "disk/ONE\n");
    assert_run("", lines,
               "printf 'run\\nback 3\\nset F$=\"OTHER\"\\ncontinue\\n' | "
               "typein debug -d gw disk/a.bas --disk disk >/dev/null; ls disk/O*",
               "disk/OTHER\n");
}

#define WRITE(name) "OPEN \"O\",1,\"" name "\":PRINT#1,\"NEW\";:CLOSE"
#define SHOW "; echo $?; (cd disk; rm -f a.bas; grep -r '' . | tr -d '\\032' | sort)"

static void test_says_what_it_did(void) {
    const char *lines = "10 " WRITE("A") ":KILL \"OLD\"";
    assert_run("echo 1 >disk/old", lines, RUN_THROUGH "2>&1",
               "DONE\ntypein: the program wrote A and removed old in disk\n");
    assert_run("echo 1 >disk/old", lines, RUN "2>&1",
               "DONE\ntypein: the program wrote A and removed OLD, which was discarded; "
               "`--disk DIR` keeps a program's files\n");
}

static void test_long_names_are_only_read(void) {
    assert_run(
        "echo 1 >disk/thesis-final.docx; echo 2 >disk/highscores-backup.data",
        "10 OPEN \"I\",1,\"THESIS-FINAL.DOCX\":INPUT#1,A:PRINT A;:CLOSE:KILL \"*.*\":" WRITE("HIGHSCOR.DAT"),
        RUN_THROUGH SHOW,
        " 1 DONE\n0\n./HIGHSCOR.DAT:NEW\n./highscores-backup.data:2\n./thesis-final.docx:1\n");
    assert_run("mkdir disk/my-documents; echo 1 >disk/my-documents/a; echo 2 >disk/my-documents/b",
               "10 CHDIR \"MY-DOCUM\":KILL \"B\":" WRITE("A"), RUN_THROUGH SHOW,
               "DONE\n2\n./A.typein.1:NEW\n./my-documents/a:1\n./my-documents/b:2\n");
}

// Gives `before`, makes the edit once the program has printed WAIT, and then gives `after`.
#define MEANWHILE(before, edit, after, command)                                                              \
    ": >.said; { printf '" before "'; until grep -q WAIT .said; do sleep 0.01; done; " edit                  \
    "; printf '" after "'; } | " command ">.said"
#define DEBUG_THROUGH "typein debug -d gw disk/a.bas --disk disk "

static void test_changes_from_outside(void) {
    assert_run("echo 1 >disk/a; echo 1 >disk/b; echo 1 >disk/d",
               "10 OPEN \"I\",1,\"A\":OPEN \"I\",2,\"B\":OPEN \"I\",3,\"D\":CLOSE:INPUT \"WAIT\";A\n"
               "20 " WRITE("A") ":KILL \"B\":" WRITE("C") ":NAME \"D\" AS \"E\"",
               MEANWHILE("", "for f in a b c d; do echo mine >disk/$f; done", "1\\n", RUN_THROUGH) SHOW,
               "2\n./A.typein.1:NEW\n./C.typein.1:NEW\n./E:1\n./a:mine\n./b:mine\n./c:mine\n./d:mine\n");
    assert_run("", "10 " WRITE("A") ":" WRITE("B") ":INPUT \"WAIT\";A",
               MEANWHILE("run\\n", "echo mine >disk/A", "1\\nseek 0\\nset A=1\\n", DEBUG_THROUGH) SHOW,
               "0\n./A:mine\n");
}

// The breakpoint's line is echoed before the run, so it must not be the one that says WAIT.
static void test_a_second_run_starts_from_the_folder(void) {
    assert_run("printf '10 X=1\\n20 INPUT \"WAIT\";A\\n' >disk/b.bas",
               "10 OPEN \"A\",1,\"A\":PRINT#1,\"NEW\";:CLOSE:CHAIN \"B\"",
               MEANWHILE("break 10 of B.BAS\\nrun\\ncontinue\\n", "printf mine >disk/A", "1\\nrun\\n",
                         DEBUG_THROUGH) "; grep -c 'line 10 of B.BAS, step 5' .said; rm disk/b.bas" SHOW,
               "2\n0\n./A:mineNEW\n");
}

static void test_permissions(void) {
    assert_run("echo 1 >disk/a; echo 2 >disk/b; chmod 444 disk/a disk/b", "10 " WRITE("A") ":KILL \"B\"",
               RUN_THROUGH SHOW, "DONE\n2\n./A.typein.1:NEW\n./a:1\n./b:2\n");
    assert_run("echo 1 >disk/a; echo 2 >disk/b; chmod 640 disk/a disk/b",
               "10 NAME \"A\" AS \"C\":NAME \"B\" AS \"D\":" WRITE("B"),
               RUN_THROUGH "; stat -c %a disk/b disk/C disk/D", "DONE\n640\n640\n600\n");
}

static void test_failure_half_way(void) {
    assert_run("echo 1 >disk/a; echo 2 >disk/b",
               "10 OPEN \"O\",1,\"A\":FOR I=1 TO 999:PRINT#1,I:NEXT:CLOSE:KILL \"B\"",
               "(ulimit -f 1; " RUN_THROUGH ")" SHOW, "DONE\n2\n./a:1\n./b:2\n");
}

static void test_confirm_and_compare_read_the_disk(void) {
    assert_says("echo 11 >n; echo '10 OPEN \"I\",1,\"N\":INPUT#1,N:A(N)=1:PRINT A(1)' >a.bas; "
                "typein lint -d gw --confirm a.bas",
                1, "A(11)");
    assert_says(
        "echo 7 >n; echo '10 OPEN \"I\",1,\"N\":INPUT#1,N:CLOSE:KILL \"N\":PRINT N*3' >a.bas; "
        "sed 's/*3/*5/' a.bas >b.bas; typein compare -d gw --run --disk . a.bas b.bas | grep 35 && cat n",
        0, "|\n7");
}

#define ON_C64(lines) "printf '%s\\n' " lines " >a.bas; typein run -d c64 a.bas "
#define SHOW_FILE "'90 OPEN 2,8,2,N$:INPUT#2,A$:CLOSE 2:PRINT A$;ST:RETURN'"

static void test_commodore_names_in_a_folder(void) {
    assert_says("printf 'ONE\\r' >'LEVEL ONE.seq'; printf 'TEN\\r' >'level one.5.seq'; "
                "printf '\\0\\300\\7' >'sprite data.prg'; " ON_C64(
                    "'10 IF L=0 THEN L=1:LOAD \"SPRITE DATA\",8,1' '20 IF L=1 THEN L=2:PRINT "
                    "PEEK(49152):LOAD \"*\",8,1' "
                    "'30 N$=\"LEVEL ONE.5\":GOSUB 90:N$=\"0:LEVEL ?NE,S,R\":GOSUB 90:N$=\"LEVEL ONES\":GOSUB "
                    "90:END' " SHOW_FILE) "| xargs",
                0, "7 TEN 64 ONE 64 ONE 66\n");
}

static void test_commodore_names_between_runs(void) {
    assert_says("printf 'OLD\\r' >'high scores.seq'; " ON_C64(
                    "'10 OPEN 2,8,2,\"HIGH SCORES,A\":PRINT#2,\"X\":CLOSE 2:OPEN 2,8,2,\"HIGH*\"' "
                    "'20 INPUT#2,A$:PRINT A$;:IF ST=0 THEN 20' '30 PRINT'") "--disk . >out; typein run -d "
                                                                            "c64 a.bas | grep -x OLDXX && "
                                                                            "cat 'high scores.seq'",
                0, "OLDXX\nOLD\r");
}

static void test_commodore_names_in_a_saved_run(void) {
    assert_says("printf 'ONE\\r' >'level one.seq'; echo '10 OPEN 2,8,2,\"LEVEL ONE\":INPUT#2,A$' >a.bas; "
                "printf 'continue\\nsave r.typein-run\\n' | typein debug -d c64 a.bas 2>&1 | grep -x '  "
                "level one.seq' && "
                "rm level* && echo 'print A$' | typein debug r.typein-run",
                0, "A$ = \"ONE\"");
}

// A tape with the files ZZ FIRST/1.0.0, LONG NAME ONE and LONG NAME TWO, and then the program BOOT.
static void test_commodore_names_in_an_image(void) {
    assert_says("printf '%s\\n' '10 L=L+1:PRINT PEEK(49152)*-(L>1):IF L=1 THEN LOAD \"*\",8,1' "
                "'20 IF L=2 THEN LOAD \"LONG NAME TWO\",8,1' '30 IF L=3 THEN LOAD \"LONG*\",8,1' "
                "'40 IF L=4 THEN LOAD \"ZZ FIRST/1.0.0\",8,1' >a.bas; typein convert -d c64 a.bas a.prg; "
                "slot() { printf \"\\1\\202$1\\0\\0\\0\\0$2\\0\\0\\0\\0\\0\\0\\0%-16s\" \"$3\"; }; "
                "{ printf '%-32s\\1\\1\\4\\0\\4\\0\\0\\0%24s' 'C64S tape image file' ''; "
                "slot '\\0\\300' '\\300' 'ZZ FIRST/1.0.0'; slot '\\0\\300' '\\301' 'LONG NAME ONE'; "
                "slot '\\0\\300' '\\302' 'LONG NAME TWO'; slot '\\1\\10' '\\303' BOOT; "
                "printf '\\11\\1\\2'; tail -c +3 a.prg; } >game.t64; typein run game.t64/BOOT | xargs",
                0, "0 9 2 1 9\n");
}

int main(int argc, char **argv) {
    shell_test_init(&argc, &argv);
    g_test_set_nonfatal_assertions();
    g_setenv("LC_ALL", "C", TRUE);
    g_test_add_func("/disk/dots", test_dots);
    g_test_add_func("/disk/absolute-paths-and-drives", test_absolute_paths_and_drives);
    g_test_add_func("/disk/links", test_links);
    g_test_add_func("/disk/a-hard-link-is-kept", test_a_hard_link_is_kept);
    g_test_add_func("/disk/devices-and-hidden-names", test_devices_and_hidden_names);
    g_test_add_func("/disk/shell", test_shell);
    g_test_add_func("/disk/nothing-is-written-unasked", test_nothing_is_written_unasked);
    g_test_add_func("/disk/disk-full", test_disk_full);
    g_test_add_func("/disk/error-names-the-chained-file", test_error_names_the_chained_file);
    g_test_add_func("/disk/debugger-writes-from-the-live-end", test_debugger_writes_from_the_live_end);
    g_test_add_func("/disk/says-what-it-did", test_says_what_it_did);
    g_test_add_func("/disk/long-names-are-only-read", test_long_names_are_only_read);
    g_test_add_func("/disk/changes-from-outside", test_changes_from_outside);
    g_test_add_func("/disk/a-second-run-starts-from-the-folder", test_a_second_run_starts_from_the_folder);
    g_test_add_func("/disk/permissions", test_permissions);
    g_test_add_func("/disk/failure-half-way", test_failure_half_way);
    g_test_add_func("/disk/confirm-and-compare-read-the-disk", test_confirm_and_compare_read_the_disk);
    g_test_add_func("/disk/commodore-names-in-a-folder", test_commodore_names_in_a_folder);
    g_test_add_func("/disk/commodore-names-between-runs", test_commodore_names_between_runs);
    g_test_add_func("/disk/commodore-names-in-an-image", test_commodore_names_in_an_image);
    g_test_add_func("/disk/commodore-names-in-a-saved-run", test_commodore_names_in_a_saved_run);
    return g_test_run();
}
