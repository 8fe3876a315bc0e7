// `typein debug`, driven by scripts. tests/app/run/terminal.c has it on a terminal.
#include <string.h>

#include "tests/app/shell.h"

#define SUMS                                                                                                 \
    "10 DIM A(3):T=0\n"                                                                                      \
    "20 FOR I=1 TO 3:GOSUB 100:NEXT I\n"                                                                     \
    "30 PRINT \"SUM\";T:END\n"                                                                               \
    "100 A(I)=I*I:T=T+A(I)\n"                                                                                \
    "110 RETURN\n"

#define ASKS "10 INPUT \"N\";N\n20 PRINT 10/N\n30 GOTO 10\n"
#define CALLS                                                                                                \
    "10 FOR I=0 TO 7:READ B:POKE 49152+I,B:NEXT\n20 SYS 49152\n30 END:DATA 169,65,141,32,208,76,210,255\n"
#define DRAWS "10 SCREEN 1\n20 LINE (0,9)-(20,9),2\n30 PSET (5,9),3\n40 LOCATE 3,2:PRINT \"HI\"\n"

typedef struct {
    const char *name, *options, *listing;
    const char *script;   // with | for a line end
    const char *expected; // the parts between |, in this order
} Case;

static const Case cases[] = {
    {"steps", "", SUMS, "step 3|step|finish|next 2|until 30|continue|continue",
     "At line 20:2, step 3\n|At line 100:1, step 4\n|At line 20:3, step 7\n|At line 20:3, step 12\n"
     "|At line 30:1, step 18\n|SUM 14 \nEnded at line 30:2|The program has ended"},
    {"steps-back", "", SUMS, "run|back 3|reverse-next|back 2|reverse-finish|seek 1|seek start|back|seek end",
     "At line 20:3, step 17 of 20|At line 20:2, step 13 of 20|At line 110, step 11 of 20"
     "|At line 20:2, step 8 of 20|At line 10:2, step 1 of 20|step 0 of 20|At the start|Ended at"},
    {"breakpoints", "", SUMS, "break 100:2 if I>1|run|print T,A(I)|c|print I|reverse-continue|print I|d 1|rc",
     "Breakpoint 1 at line 100:2|\n  100 A(I)=I*I:T=T+A(I)\n               ^~~~~~~~\n|T = 1\nA(I) = 4\n"
     "|I = 3\n|I = 2\n|At the start"},
    {"memory", "-d mc10 --memory 4K", "10 A=1\n20 DIM B(700)\n", "step|memory|step|memory 20K",
     "Variables: 7 bytes|The run fits in a 4K MC-10|too large for a 4K MC-10|Arrays: 3,512 bytes|fits in a "
     "20K"},
    {"untestable-condition", "", SUMS, "break 100 if A(I+3)|run",
     "can't be tested: Subscript out of range|Breakpoint 1 at line 100:1"},
    {"watches", "", SUMS, "watch A(2)|watch T if T>9|run|continue|rc|print T",
     "A(2) is changed by line 100:1, from 0 to 4|T is changed by line 100:2, from 5 to 14|T = 5\n"},
    {"displays", "", SUMS, "display T*2|until 110|undisplay t*2|where|display",
     "T*2 = 0\n|T*2 = 2\nAt line 110|RETURN\nNothing is on display"},
    {"who", "", SUMS, "run|who T|print I|who A(1)|who A(3)|who Z|who A",
     "T was last written by line 100:2, from 5 to 14|I = 3\n|A(1) was last written by line 100:1"
     "|A(3) has not been written|The listing has no Z.|A only as an array"},
    {"who-drew", "-d gw", DRAWS,
     "run|screen|who char 2,2|pixels 5,9|who pixel 5,9|who pixel 5,9|who pixel 320,0",
     " HI\nThat is only the text|changed by line 40:2|   2  >3   2|by line 30, from 2 to 3"
     "|by line 20, from 0 to 2|0,0 to 319,199"},
    {"machine-code", "-d c64", CALLS,
     "break *chrout|run|backi|disassemble|who PEEK(53280)|nexti|regs|delete 1|finish|dump border,2|dump zzz",
     "*> FFD2  ROM       CHROUT|   C000  A9 41     LDA #$41\n|STA $D020     ; the border colour\n > C005"
     "|Byte 53280 ($D020) was last written by the instruction at $C002, in line 20|A=41|At line 30"
     "|D020  F1 F6 |53281 ($D021) = 246, the background|no address"},
    {"bytes", "-d mc10", "10 POKE 17000,7\n20 POKE 17000,9\n", "watch 17000|run|c|who $4268",
     "byte 17000 ($4268) is changed by line 10|last written by line 20, from 7 to 9"},
    {"no-processor", "-d ms8k", "10 STOP\n20 END\n", "run|stepi", "does not run"},
    {"watch-pixel", "-d gw", DRAWS, "step|watch pixel 5,9|continue|continue",
     "by line 20, from 0 to 2|by line 30, from 2 to 3"},
    {"stack", "-d mc10", "10 A=2:FOR A=-2 TO A STEP 4:GOSUB 20\n20 READ X:STOP:DATA 1,2\n", "run|stack",
     "STOP at line 20:2|line 10:3     GOSUB 20|A = -2, limit -2, step 4|item 2 of line 20:3"},
    {"event-trap", "-d gw", "10 ON TIMER(1) GOSUB 30:TIMER ON\n20 GOTO 20\n30 RETURN\n",
     "break 30|run|stack|rf", "line 20       (put off by an event trap)|At line 20"},
    {"values", "", "10 DIM B(3,3):B(1,2)=-7:B(2,1)=5:N$=\"X\"\n", "run|variables|array B",
     "N$ = \"X\"\nDIM B(3,3)\n|  0 -7\n|  5  0\nEvery other cell is 0"},
    {"list", "", "10 FOR I=1 TO 2:FOR J=1 TO 2\n20 NEXT J,I:IF I THEN 30\n30 END\n", "break 30|list 20",
     " > 10 FOR|*  30 END|20:2     NEXT I\n|20:4     GOTO 30\n"},
    {"changes", "", SUMS,
     "until 30|set T=T+1|exec A(0)=T:PRINT A(0)*2|continue|who T|back|print T|set T=1|jump 30|c",
     "T is now 15|\n 30 \n|SUM 15|written by you|T = 14\n|steps up to 20 are forgotten|SUM 1 "},
    {"failed-exec-changes-nothing", "", SUMS, "until 30|exec T=0:A(9)=1|print T", "Subscript|T = 14\n"},
    {"repairs-an-error", "", ASKS, "run|0|continue|set N=4|continue",
     "Error at line 20|with N = 0|Line 20 has failed|Trying line 20 again.\n 2.5 \n|answers have run out"},
    {"edits", "", SUMS,
     "break 110 if I=2|run|100 T=T+100|5 REM|15|25 PRINT (|25|delete 1|exec CONT|run|list 5-5",
     "Changed line 100.|Added line 5.|no line 15 to delete|line 25 will fail|Deleted line 25.|SUM "
     "105|SUM 300|5 REM|not written"},
    {"edit-needs-a-choice", "", SUMS, "until 110|20 FOR I=1 TO 3:NEXT I|list 20-20|apply nearest|continue",
     "The GOSUB of line 20 is gone|Nothing has changed yet|GOSUB 100|Made the edit|SUM 1 "},
    {"edits-outlive-their-steps", "", SUMS, "until 30|30 PRINT -T:END|back 9|set Z=1|continue",
     "now apply from here|-14"},
    {"writes-the-listing", "", SUMS,
     "until 30|30 PRINT 7:END|write|30 PRINT 8:END|edit a.bas|continue|seed 5|seed",
     "Wrote the listing to a.bas| 7 \n|seed is 5"},
    {"breakpoint-list", "", SUMS,
     "break 100|break 110|hit 1 3|disable 2|run|print I|breakpoints|enable all|continue",
     "I = 3\n|only at hit 3|(3 hits)|(disabled)|Breakpoint 2 at line 110"},
    {"log-points", "", SUMS, "run|log 110 I,T|log 100:2 A(I),i if I>2|table|back 4|table 1|log 110 1+",
     "step   line  I   T  A(I)\n   6    110  1   1|  15  100:2  3         9\n  16    110  3  14|  15  "
     "100:2|`table 3`|as an expression"},
    {"replays-on-new-text", "", ASKS,
     "break 30 if N=9|run|5|2|9|20 PRINT 10/N+(N=2)|replay|continue|previous|print N",
     "differ after line 20, step 4. It prints \" 4 \", and printed \" 5 \"|N? 9\n|Breakpoint 1 at|N = 9"},
    {"replays-answers", "", ASKS, "break 30|run|5|seek 0|continue|seek 0|answer 2|continue",
     "N? 5\n 2 \n|N? 5\n 2 \n|N? 2\n 5 \n"},
    {"answers-from-file", "--input /dev/null", ASKS, "run|answer 5|continue|output 2",
     "answers have run out|Waiting for an answer at line 10| 2 \n| 2 \nN? \n"},
    {"keys", "-d gw --keys A", "10 PRINT INPUT$(1):GOTO 10\n", "run|keys B|continue",
     "A\nThe keys have run out|B\nThe keys have run out"},
    {"max-steps", "--max-steps 50", "10 GOTO 10\n", "run|continue",
     "Paused at line 10, step 50\n|step 100\n"},
    {"saves-and-opens", "", ASKS,
     "break 30|run|5|continue|2|back 3|save|seek 0|open a.typein-run|print N|seek end|print N",
     "Saved the run as a.typein-run|At line 30, step 2 of 5|N = 5\n|N = 2\n"},
    {"opens-only-saved-runs", "", SUMS, "open a.bas", "a.bas: the file is not a saved run"},
    {"errors-in-commands", "", SUMS,
     "brek|re|break 15|break 20:9|break 20 if|step x|print 1+|T=1|finish|delete 4|\033[2J|print T",
     "Did you mean `break`|could be reverse-next|The next is 20|no statement 9|needs a condition|not a count"
     "|as an expression|`set T=1`|No GOSUB|the number 4|There is no command|T = 0\n"},
    {"script-from-windows", "", SUMS, "\xEF\xBB\xBFSTEP\r|\r|# nothing\r|?t\r", "step 1\n|~\nt = 0\n"},
    {"help", "", SUMS, "help|help rc", "Going back|who TARGET|reverse-continue    (or `rc`)"},
};

static void test_case(gconstpointer data) {
    const Case *test = data;
    g_autofree char *script = g_strdelimit(g_strdup(test->script), "|", '\n');
    g_setenv("LISTING", test->listing, TRUE);
    g_setenv("SCRIPT", script, TRUE);
    g_autofree char *command = g_strdup_printf(
        "printf %%s \"$LISTING\" >a.bas; printf %%s \"$SCRIPT\" | typein debug %s a.bas 2>&1", test->options);
    g_auto(Outcome) outcome = run(command);
    g_assert_cmpint(outcome.status, ==, 0);
    g_assert_null(strchr(outcome.out, '\033'));
    g_auto(GStrv) parts = g_strsplit(test->expected, "|", -1);
    const char *rest = outcome.out;
    for (char **part = parts; *part; part++) {
        assert_holds(rest, *part);
        rest = strstr(rest, *part) + strlen(*part);
    }
}

static void test_opens_version_1(void) {
    assert_says("echo 'print N$' | typein debug \"$ROOT/tests/interp/debug/version-1.typein-run\"", 0,
                "N$ = \"ADA\"");
}

static void test_records_match_a_plain_run(void) {
    assert_says("echo '10 FOR I=1 TO 9:SET(I,I,2):NEXT:INPUT A' >a.bas;"
                "typein run --report 1.json --screenshot 1.png --video-memory 1.bin a.bas </dev/null;"
                "printf 'step 9\\nback 5\\ncontinue\\n' |"
                "typein debug --report 2.json --screenshot 2.png --video-memory 2.bin a.bas &&"
                "cmp 1.json 2.json && cmp 1.png 2.png && cmp 1.bin 2.bin && echo same",
                0, "same");
}

static void test_write_keeps_other_files(void) {
    assert_says(
        "echo '10 END' >a.bas; echo '10 STOP' >b.bas; printf '5 REM\\nwrite b.bas\\n' | typein debug a.bas;"
        "test $? = 2 && cat b.bas",
        0, "10 STOP");
}

static void test_trace(void) {
    assert_says(
        "echo '10 A$=\"=1,\":FOR I=1 TO 3:INPUT X:NEXT' >a.bas; seq 3 |"
        "typein run --report r.json --trace t.csv --log '10:3 A$,-X,1/X if I<3' a.bas >out; cat t.csv",
        0, "step,line,A$,'-X,1/X\n2,10:3,\"\"\"=1,\"\"\",0,?Division by zero\n4,10:3,\"\"\"=1,\"\"\",-1,1\n");
    assert_says("echo '10 END' >a.bas; typein run --trace a.bas --log '10 X' a.bas", 2, "can't replace it");
    assert_says("echo '10 END' >a.bas; typein run --trace u.csv --log '20 X' a.bas", 2, "no line 20");
}

static void test_users_names(void) {
    assert_says("printf '10 DIM B(3):A=3:B(1)=A\\n20 PRINT A\\n30 A=5\\n40 PRINT A\\n' >a.bas; "
                "printf '[typein notes]\\nversion=2\\n[variable B()]\\nname=board\\n[line 10 variable "
                "A]\\nname=the bet\\n"
                "[line 30 variable A]\\nname=lives\\n[line 20]\\ncomment=show it\\n' >a.bas.notes; "
                "printf 'break 20 if the bet>1\\nrun\\nvars\\nprint board(1)+the_bet\\nuntil 40\\nvars\\n' | "
                "typein debug a.bas",
                0,
                "   // show it\n  20 PRINT A\nA = 3    the bet\nDIM B(3)    board\nB(1)+A = 6\n 3 \n"
                "At line 40, step 5\n  40 PRINT A\nA = 5    lives\n");
}

static void test_bad_usage(void) {
    assert_says("typein debug", 2, "one listing or saved run");
    assert_says("typein debug absent.bas", 2, "absent.bas: No such file");
    assert_says("echo HELLO >a.bas; typein debug a.bas", 2, "no numbered lines");
    assert_says("echo '{\"format\": \"typein-run\"' >a.typein-run; typein debug a.typein-run", 2,
                "cut short");
    assert_says("typein debug --seed 1 \"$ROOT/tests/interp/debug/version-1.typein-run\"", 2, "has its own");
}

int main(int argc, char **argv) {
    shell_test_init(&argc, &argv);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/debug/", cases[i].name, NULL);
        g_test_add_data_func(name, &cases[i], test_case);
    }
    g_test_add_func("/debug/opens-version-1", test_opens_version_1);
    g_test_add_func("/debug/records-match-a-plain-run", test_records_match_a_plain_run);
    g_test_add_func("/debug/write-keeps-other-files", test_write_keeps_other_files);
    g_test_add_func("/debug/trace", test_trace);
    g_test_add_func("/debug/users-names", test_users_names);
    g_test_add_func("/debug/bad-usage", test_bad_usage);
    return g_test_run();
}
