// Plants slips in a small listing, and checks what the search makes of each.
#include <string.h>

#include "analyzer/edit/fixes.h"
#include "analyzer/lint/lint.h"
#include "grammars/families/families.h"

static const char GAME[] = "10 DIM T(9),N$(9)\n"
                           "20 FOR I=1 TO 9:T(I)=INT(RND(1)*6)+1:N$(I)=CHR$(64+I):NEXT I\n"
                           "30 SUM=0:GOSUB 200\n"
                           "40 INPUT \"WHICH\";W:IF W<1 OR W>9 THEN 40\n"
                           "50 SUM=SUM+T(W):T(W)=0\n"
                           "60 PRINT N$(W);\" MAKES\";SUM\n"
                           "70 IF SUM>20 THEN 120\n"
                           "80 INPUT \"MORE\";A$:IF A$=\"N\" THEN 130\n"
                           "90 GOSUB 200\n"
                           "100 PRINT \"SO FAR\";SUM\n"
                           "110 GOTO 40\n"
                           "120 PRINT \"TOO MANY\"\n"
                           "130 FOR K=1 TO 10:PRINT:NEXT K:END\n"
                           "200 FOR I=1 TO 9:PRINT T(I);:NEXT I\n"
                           "210 PRINT:RETURN\n";

static char *replace_once(const char *text, const char *old, const char *new) {
    GString *result = g_string_new(text);
    g_assert_cmpuint(g_string_replace(result, old, new, 1), ==, 1);
    return g_string_free(result, FALSE);
}

static GPtrArray *lint_warnings(const Program *program, G_GNUC_UNUSED void *context) {
    return lint_program(program, (Selection){ALL_RULES, SEVERITY_WARNING});
}

static char *with_guesses(const char *text, const char *dialect) {
    g_autoptr(Program) program = program_parse_text(text, dialect_named(dialect));
    g_auto(AppliedFixes) fixed = apply_fixes(program, (FixOptions){lint_warnings, NULL, true});
    return g_strdup(fixed.program->text);
}

static void assert_guesses(const char *dialect, const char *text, const char *expected) {
    g_autofree char *fixed = with_guesses(text, dialect);
    g_assert_cmpstr(fixed, ==, expected);
}

// The one warning or error of a listing.
static const Finding *only_finding(const GPtrArray *findings) {
    g_assert_cmpuint(findings->len, ==, 1);
    return findings->pdata[0];
}

static bool points_at(const Finding *finding, LineNumber line) {
    for (guint i = 0; i < finding->details->len; i++) {
        const Detail *detail = &g_array_index(finding->details, Detail, i);
        if (detail->has_place && detail->place.line == line)
            return true;
    }
    return false;
}

static void test_one_slip(void) {
    static const char *const slips[][2] = {
        {"TO 10", "TO 1O"},
        {"TO 10", "T0 10"},
        {"CHR$", "CHRS"},
        {"PRINT T(I)", "PRINT T(1I)"},
        {"PRINT T(I)", "PRINT T(1)"},
        {"IF A$", "IF A"},
        {"50 SUM", "50 5UM"},
        {"PRINT N$(W)", "PRINT M$(W)"},
        {"RETURN", "RTURN"},
        {"INT(RND", "IT(RND"},
        {"T(W):", "T(W:"},
        {"N$(W);", "N$(W));"},
        {"\"MORE\"", "\"MORE"},
        {"0:GOSUB", "0;GOSUB"},
        {"T(9),", "T(9)."},
        {"T(W)=0", "T(W)-0"},
        {"6)+1", "6)=1"},
        {"90 GOSUB", "90 GOTO"},
        {"110 GOTO", "110 GOSUB"},
        {"THEN 120", "THEN 102"},
        {"100 PRINT", "700 PRINT"},
        {"100 PRINT", "10 PRINT"},
    };
    static const char *const dialects[] = {"ms8k", "gw"};
    for (guint k = 0; k < G_N_ELEMENTS(dialects); k++) {
        assert_guesses(dialects[k], GAME, GAME);
        for (guint i = 0; i < G_N_ELEMENTS(slips); i++) {
            g_autofree char *typed = replace_once(GAME, slips[i][0], slips[i][1]);
            g_autofree char *fixed = with_guesses(typed, dialects[k]);
            if (!g_str_equal(fixed, GAME))
                g_test_message("%s in %s is not repaired", slips[i][1], dialects[k]);
            g_assert_cmpstr(fixed, ==, GAME);
        }
    }
}

static void test_several_slips(void) {
    g_autofree char *one = replace_once(GAME, "CHR$", "CHRS");
    g_autofree char *two = replace_once(one, "100 PRINT", "700 PRINT");
    g_autofree char *three = replace_once(two, "RETURN", "RTURN");
    assert_guesses("ms8k", three, GAME);
    assert_guesses("ms8k", "10 FOR I=1 TO 1OO:PRINT I:NEXT\n", "10 FOR I=1 TO 100:PRINT I:NEXT\n");
}

static void test_case_is_kept(void) {
    assert_guesses("gw", "10 for i=1 to 3:pint i:next\n", "10 for i=1 to 3:print i:next\n");
}

static void test_close_guesses_are_only_offered(void) {
    const char *text = "10 INPUT X\n20 PRINT AN(X)\n";
    assert_guesses("ms8k", text, text);
    g_autoptr(Program) program = program_parse_text(text, dialect_named("ms8k"));
    g_autoptr(GPtrArray) findings = lint_program(program, (Selection){RULE_BIT(UNINITIALIZED)});
    const GArray *alternatives = only_finding(findings)->alternatives;
    g_assert_cmpuint(alternatives->len, ==, 2);
    g_autofree char *first = fix_describe_alternative(program, &g_array_index(alternatives, Fix, 0));
    g_autofree char *second = fix_describe_alternative(program, &g_array_index(alternatives, Fix, 1));
    g_autofree char *both = g_strconcat(first, second, NULL);
    g_assert_nonnull(strstr(both, "Perhaps `20 PRINT ATN(X)`"));
    g_assert_nonnull(strstr(both, "Perhaps `20 PRINT TAN(X)`"));
}

static void test_far_slip_is_pointed_at(void) {
    g_autofree char *typed = replace_once(GAME, "THEN 120", "THEN 130");
    g_autoptr(Program) program = program_parse_text(typed, dialect_named("ms8k"));
    g_autoptr(GPtrArray) findings = lint_warnings(program, NULL);
    const Finding *dead = only_finding(findings);
    g_assert_cmpuint(dead->place.line, ==, 120);
    g_assert_true(points_at(dead, 70));
}

static char *numbered_without(guint missing) {
    GString *text = g_string_new(NULL);
    for (guint line = 10; line <= 400; line += 10) {
        if (line != missing)
            g_string_append_printf(text, "%u PRINT %u\n", line, line);
    }
    return g_string_free(text, FALSE);
}

static void test_left_out_line(void) {
    g_autofree char *text = numbered_without(250);
    g_autoptr(Program) program = program_parse_text(text, dialect_named("ms8k"));
    g_autoptr(GPtrArray) findings = lint_warnings(program, NULL);
    g_assert_nonnull(strstr(only_finding(findings)->message, "line 250 may have been left out"));

    g_autofree char *revised = replace_once(text, "\n50 ", "\n45 ");
    g_autoptr(Program) uneven = program_parse_text(revised, dialect_named("ms8k"));
    g_autoptr(GPtrArray) none = lint_warnings(uneven, NULL);
    g_assert_cmpuint(none->len, ==, 0);
}

// The trials run out long before the last line.
static void test_many_broken_lines(void) {
    g_autoptr(GString) typed = g_string_new(NULL);
    g_autoptr(GString) meant = g_string_new(NULL);
    for (guint line = 1; line <= 40; line++) {
        g_string_append_printf(typed, "%u PRNT %u\n", line, line);
        g_string_append_printf(meant, "%u PRINT %u\n", line, line);
    }
    assert_guesses("ms8k", typed->str, meant->str);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/guesses/one-slip", test_one_slip);
    g_test_add_func("/guesses/several-slips", test_several_slips);
    g_test_add_func("/guesses/case-is-kept", test_case_is_kept);
    g_test_add_func("/guesses/close-ones-are-only-offered", test_close_guesses_are_only_offered);
    g_test_add_func("/guesses/far-slip-is-pointed-at", test_far_slip_is_pointed_at);
    g_test_add_func("/guesses/left-out-line", test_left_out_line);
    g_test_add_func("/guesses/many-broken-lines", test_many_broken_lines);
    return g_test_run();
}
