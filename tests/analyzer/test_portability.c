// Each difference between two machines, beside a listing that must not be troubled by it.
#include <string.h>

#include "analyzer/lint/lint.h"
#include "grammars/families/families.h"

typedef struct {
    const char *home, *target;
    const char *words; // in what the check adds for `reported`, and not for `quiet`
    const char *reported, *quiet;
} Case;

static const Case cases[] = {
    {"ms8k", "modern", "runs once even when N-1 is below 0", "10 READ N:FOR I=0 TO N-1:NEXT:DATA 0,3",
     "10 READ N:FOR I=0 TO N-1:NEXT:DATA 1,3"},
    {"ms8k", "modern", "runs once", "10 INPUT X:FOR I=X TO 1 STEP -1:NEXT",
     "10 INPUT X:FOR I=X-1 TO X+1:NEXT"},
    {"gw", "modern", "changed inside its loop", "10 FOR I=1 TO 9:I=I+1:NEXT", "10 FOR I=1 TO 9:J=I+1:NEXT"},
    {"gw", "modern", "worked out once", "10 N=3:FOR I=1 TO N:N=N-1:NEXT", "10 N=3:FOR I=1 TO N:NEXT:N=N-1"},
    {"gw", "modern", "one step past the limit", "10 FOR I=1 TO 3:NEXT:PRINT I",
     "10 FOR I=1 TO 3:PRINT I:NEXT"},
    {"gw", "modern", "fractional step", "10 FOR I=0 TO 1 STEP .1:NEXT", "10 FOR I=0 TO 9 STEP 3:NEXT"},
    {"ms8k", "modern", "fraction, which is cut off", "10 PRINT A(RND(1)*9)", "10 PRINT A(INT(RND(1)*9))"},
    {"gw", "modern", "fraction, which is rounded", "10 A%=RND*9", "10 A%=INT(RND*9)"},
    {"ms8k", "modern", "true is -1", "10 INPUT A:B=B-(A>3)", "10 INPUT A:IF A>3 THEN B=1"},
    {"ms8k", "modern", "on the bits", "10 INPUT A:IF A AND 4 THEN END", "10 INPUT A:IF A>1 AND A<4 THEN END"},
    {"ms8k", "modern", "both sides", "10 INPUT A:IF A>1 AND RND(1)<.5 THEN END",
     "10 INPUT A:IF RND(1)<.5 AND A>1 THEN END"},
    {"ms8k", "modern", "INT rounds down", "10 PRINT INT(RND(1)*5-2)", "10 PRINT INT(RND(1)*5)"},
    {"ms8k", "modern", "is 0 or above 2", "10 INPUT A:ON A GOTO 10,10", "10 ON INT(RND(1)*2)+1 GOTO 10,10"},
    {"ms8k", "modern", "before it is set", "10 N=N+1", "10 N=0:N=N+1"},
    {"ms8k", "modern", "the subscripts 0 to 10", "10 A(1)=1", "10 DIM A(3):A(1)=1"},
    {"ms8k", "modern", "a space after", "10 PRINT 1", "10 PRINT \"1\""},
    {"gw", "mc10", "`SUM2` and `SUM1` are the same", "10 SUM1=1:SUM2=2", "10 SUM=1:SUM$=\"\":SUM(1)=2"},
    {"ms8k", "gw", "1:8 GW-BASIC needs a space", "10 PRINTA", "10 PRINT\"A\";FNA(1):FOR I=1TO 2:NEXT"},
    {"mc10", "gw", "1:22 on GW-BASIC, this `LOC` is read as a keyword", "10 FORI=1TO2:NEXTI:A=LOC(1)",
     "10 A=LOG(1)"},
    {"c64", "applesoft", "comparison is 1", "10 X=X-(A>1)", "10 IF A>1 THEN X=X+1"},
    {"applesoft", "c64", "work on the bits", "10 IF NOT B THEN END", "10 IF NOT (A>1 OR B=2) THEN END"},
    {"c64", "applesoft", "worked out first", "10 Y=-X^2", "10 Y=-(X^2)+(-X)^2"},
    {"applesoft", "c64", "worked out last", "10 Y=-X^2", "10 Y=-(X^2)+(-X)^2"},
    {"applesoft", "c64", "with spaces around", "10 PRINT 1", "10 PRINT \"1\""},
    {"applesoft", "c64", "does not wait", "10 GET A$", "10 INPUT A$"},
    {"applesoft", "gw", "no DOS obeys", "10 PRINT CHR$(4)\"CATALOG\"", "10 PRINT \"CATALOG\""},
    {"gw", "mc10", "no line number above 63999", "64000 END", "63999 END"},
    {"gw", "mc10", "has no LOCATE The same goes for lines 20, 30.", "10 LOCATE 1\n20 LOCATE 2\n30 LOCATE 3",
     "10 CLS"},
    {"ms8k", "gw", "on GW-BASIC, ", "10 FOR I=1 TO 2:GOTO 30\n20 END\n30 PRINT I", "10 GOTO 5"},
    {"mc10", "gw", "read the old value", "10 FOR A=1 TO A:NEXT", "10 FOR A=A TO A+1:NEXT"},
    {"ms8k", "gw", "is skipped It starts", "10 FOR I=1 TO 0:NEXT", "10 FOR I=1 TO 0 STEP -1:NEXT"},
    {"gw", "ms8k", "runs once if it starts past", "10 FOR I=1 TO N:NEXT", "10 FOR I=1 TO 5:NEXT"},
    {"ms8k", "gw", "this delay", "10 FOR I=1 TO 500:NEXT", "10 FOR I=1 TO 500:PRINT:NEXT"},
    {"ms8k", "gw", "is rounded", "10 X=N/2:PRINT A(X)", "10 X=N/2:X=INT(X):PRINT A(X)"},
    {"gw", "mc10", "is cut off", "10 ON RND(1)*3 GOTO 10", "10 X%=RND(1)*3:ON X% GOTO 10"},
    {"ms8k", "mc10", "RND(1) is always 1", "10 PRINT RND(1)", "10 PRINT RND(-1)"},
    {"ms8k", "gw", "different sequence", "10 PRINT RND(1)", "10 PRINT 1"},
    {"ms8k", "mc10", "last digits", "10 PRINT 1/3", "10 PRINT 6/3"},
    {"gw", "ms8k", "dividing by zero", "10 INPUT N:PRINT 1/N", "10 INPUT N:PRINT N/2"},
    {"ms8k", "gw", "restarts RND", "10 RUN", "10 CLEAR 100"},
    {"ms8k", "gw", "does not see its caller's", "10 DEF FNA(X)=FNB(1):DEF FNB(Y)=X+Y",
     "10 DEF FNA(X)=FNB(1):DEF FNB(X)=X"},
    {"gw", "ms8k", "a length of 0", "10 PRINT LEFT$(A$,N)", "10 PRINT LEFT$(A$,1)"},
    {"mc10", "gw", "above 127", "10 PRINT \"\x8f\"", "10 PRINT CHR$(65)"},
    {"ms8k", "gw", "loses its trailing spaces", "10 DATA A ,B", "10 DATA \"A \",1 ,B"},
    {"ms8k", "mc10", "a comma in PRINT", "10 PRINT 1,2", "10 PRINT 1;2"},
    {"ms8k", "gw", "TAB counts from 1", "10 PRINT TAB(5)", "10 PRINT SPC(5)"},
    {"gw", "ms8k", "leaves the variable as it was", "10 INPUT A", "10 READ A"},
    {"ms8k", "gw", "typed on one line", "10 INPUT A,B", "10 INPUT A"},
    {"mc10", "gw", "reads other hardware", "10 PRINT PEEK(2)", "10 PRINT ABS(2)"},
    {"mc10", "gw", "goes to other hardware", "10 POKE 16384,1", "10 PRINT"},
    {"mc10", "gw", "arguments mean something else", "10 SOUND 100,1", "10 CLS"},
    {"c64", "gw", "a control code", "10 PRINT \"{clr}\"", "10 PRINT \"A\""},
    {"c64", "vic20", "a control code", "10 PRINT \"{lblu}\"", "10 PRINT \"{clr}{red}\""},
    {"vic20", "pet", "a control code", "10 PRINT CHR$(28)", "10 PRINT CHR$(147)"},
    {"gw", "c64", "a control code", "10 PRINT CHR$(12)", "10 PRINT CHR$(13)"},
    {"c64", "vic20", "does not fit on a row", "10 PRINT TAB(20);\"ABC\"", "10 PRINT TAB(20);\"{red}AB\""},
    {"c64", "vic20", "the VIC-20 has at 7680", "10 POKE 1024,1", "10 POKE 198,0"},
    {"c64", "vic20", "goes to other hardware", "10 SYS 58640", "10 POKE 198,0:SYS 65490"},
    {"c64", "gw", "A$=INKEY$ for GET", "10 GET A$", "10 INPUT A$"},
    {"mc10", "c64", "Write GET A$", "10 A$=INKEY$", "10 INPUT A$"},
    {"c64", "gw", "RND(0) repeats the last", "10 PRINT RND(0)", "10 PRINT RND(1)"},
    {"c64", "pet", "different sequence", "10 PRINT RND(1)", "10 PRINT 1"},
    {"c64", "pet", "an empty answer ends", "10 INPUT A", "10 GET A"},
    {"mc10", "coco", "1:8 the Color Computer needs a space", "10 IFA=BTHEN10",
     "10 IFA$=B$THENPRINTA:FORI=1TO2:NEXTI"},
    {"mc10", "coco", "the Color Computer has at 1024", "10 POKE 16384,1",
     "10 SOUND 100,1:CLS 3:SET(1,1,1):PRINT RND(6)/7"},
    {"coco", "mc10", "holds the keyword OR", "10 SCORE=1", "10 SC=1:SOUND 9,9:CLS 0"},
    {"coco", "mc10", "has no PMODE", "10 PMODE 4,1", "10 CLS"},
    {"coco", "mc10", "has no PPOINT", "10 A=PPOINT(1,2)", "10 A=POINT(1,2)"},
    {"coco", "mc10", "has no ELSE", "10 IF A THEN END ELSE STOP", "10 IF A THEN END"},
    {"coco", "mc10", "the MC-10 has at 17023", "10 PRINT PEEK(135)", "10 PRINT INKEY$"},
    {"coco", "gw", "arguments mean something else", "10 CIRCLE(9,9),5,1,.5", "10 PRINT 1"},
    {"gw", "coco", "TIMER counts sixtieths", "10 PRINT TIMER", "10 PRINT 1"},
    {"coco", "gw", "this constant is negative", "10 PRINT &HFF00", "10 PRINT &H7F00"},
    {"pcjr", "gw", "lacks this screen mode", "10 SCREEN 5", "10 SCREEN 1"},
};

// A row for each finding that the check adds.
static char *describe_port(const char *text, const char *home, const char *target) {
    g_autoptr(Program) program = program_parse_text(text, dialect_named(home));
    g_autoptr(GPtrArray) findings = lint_program(program, EVERY_FINDING);
    g_autoptr(GPtrArray) own = g_ptr_array_copy(findings, NULL, NULL);
    g_ptr_array_set_free_func(own, NULL);
    portability_check(program, portability_target_named(target), EVERY_FINDING, findings, &(Skipped){0});
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (g_ptr_array_find(own, finding, NULL))
            continue;
        Position position = listing_position(program->listing, finding->place.span.start);
        g_string_append_printf(out, "%u:%u %s", position.row, position.column, finding->message);
        // The last detail is the advice, or the list of other lines.
        if (finding->details->len > 0)
            g_string_append_printf(out, " %s",
                                   g_array_index(finding->details, Detail, finding->details->len - 1).text);
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}

static void check_case(Case test) {
    g_autofree char *reported = describe_port(test.reported, test.home, test.target);
    g_autofree char *quiet = describe_port(test.quiet, test.home, test.target);
    g_autofree char *at_home = describe_port(test.reported, test.home, test.home);
    if (!strstr(reported, test.words) || strstr(quiet, test.words) || *at_home) {
        g_test_message("`%s` belongs in the first of these only:\n%s--\n%s--\n%s", test.words, reported,
                       quiet, at_home);
        g_test_fail();
    }
}

static void test_cases(void) {
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
        check_case(cases[i]);
}

static void test_catalog(void) {
    const RuleInfo *info = rule_info(RULE_PORTABILITY);
    check_case((Case){info->dialect, strchr(info->option, ' ') + 1, "different variables", info->example,
                      info->fixed});
}

static void test_remarks_silence(void) {
    check_case(
        (Case){"ms8k", "mc10", "RND", "10 PRINT RND(1)", "10 PRINT RND(1):REM TYPEIN IGNORE PORTABILITY"});
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/portability/cases", test_cases);
    g_test_add_func("/portability/catalog", test_catalog);
    g_test_add_func("/portability/remarks-silence", test_remarks_silence);
    return g_test_run();
}
