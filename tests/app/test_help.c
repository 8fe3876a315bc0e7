// Help in place: keywords, macro strings and addresses.
#include "app/common/help.h"
#include "app/common/lint_result.h"
#include "grammars/dialect/lexicon.h"
#include "grammars/families/families.h"
#include "tests/app/shell.h"

static void assert_has_help(const Dialect *dialect, const char *spelling) {
    g_autofree char *help = help_for_spelling(dialect, spelling);
    if (!help)
        g_test_fail_printf("%s has no help for %s", dialect->name, spelling);
}

static void test_every_keyword(void) {
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        const Dialect *dialect = dialect_at(i);
        const Lexicon *lexicon = dialect_lexicon(dialect);
        for (guint word = 0; word < lexicon->count; word++)
            assert_has_help(dialect, lexicon->words[word].spelling);
        for (const ReservedName *name = dialect->reserved_names; name && name->keyword != KW_NONE; name++)
            assert_has_help(dialect, keyword_spelling(name->keyword));
    }
}

static void test_hover(void) {
    static const struct {
        const char *dialect, *listing, *place;
        const char *expected; // NULL for no help
    } cases[] = {
        {"ms8k", "10 A$=LEFT$(B$,1)", "EFT", "Limits: length 1 to 255."},
        {"gw", "10 a$=left$(b$,1)", "eft", "Limits: length 0 to 255."},
        {"mc10", "10 FORI=1TO(", "OR", "at least once"},
        {"gw", "10 FOR I=1 TO 2:NEXT", "FOR", "is skipped"},
        {"mc10", "10 SET(1,2,3)", "SET", "column 0 to 63, row 0 to 31"},
        {"c64", "10 PRINT TI$", "TI$", "six digits"},
        {"gw", "10 PRINT \"GOTO\":REM GOSUB", "GOTO", NULL},
        {"gw", "10 PRINT \"GOTO\":REM GOSUB", "GOSUB", NULL},
        {"gw", "10 DRAW \"bm+3,=Y; u l5\"", "u l", "M+3,=Y;: move by +3,Y\nU: up 1\nL5: left 5"},
        {"gw", "10 T$=\"MBC#8.Z\"\n20 PLAY T$", "MB", "C#8.: C sharp, length 1/8, dotted\nZ: no command"},
        {"gw", "10 S$=\"R2\"\n20 DRAW \"XS$;\"", "R2", "right 2"},
        {"gw", "10 S$=\"R2\"\n20 PRINT S$", "R2", NULL},
        {"gw", "10 DRAW \"UUUUUUUUUUUUUUUUUUUUUUUUR7\"", "R7", "(9 before)"},
        {"mc10", "10 K=PEEK(17023)", "17023", "Address 17023 is the key"},
        {"c64", "10 V=53248:POKE V+32,0", "V+", "border"},
        {"gw", "10 DEF SEG=&H40:POKE &H17,64", "POKE", "DEF SEG on line 10, is the shift state"},
        {"gw", "10 DEF SEG=0:DEF SEG:X=PEEK(47)", "47", "byte 2 of the current line"},
        {"gw", "10 INPUT S:DEF SEG=S:X=PEEK(47)", "47", NULL},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Program) program = program_parse_text(cases[i].listing, dialect_named(cases[i].dialect));
        g_autoptr(LintResult) lint = lint_result_new(program, (Selection){0});
        guint32 offset = strstr(cases[i].listing, cases[i].place) - cases[i].listing;
        g_autofree char *help = help_at(lint->variables, offset, &(Span){0});
        if (cases[i].expected)
            assert_holds(help ?: cases[i].listing, cases[i].expected);
        else
            g_assert_cmpstr(help, ==, NULL);
    }
}

static void test_explain(void) {
    assert_says("typein explain rnd", 0, "In mc10, coco:\n");
    assert_says("typein explain -d gw 'mid$'", 0, "start 1 to 255");
    assert_says("typein explain -d ms8k DRAW", 2, "8K BASIC has no keyword");
}

int main(int argc, char **argv) {
    shell_test_init(&argc, &argv);
    g_test_add_func("/help/every-keyword", test_every_keyword);
    g_test_add_func("/help/hover", test_hover);
    g_test_add_func("/help/explain", test_explain);
    return g_test_run();
}
