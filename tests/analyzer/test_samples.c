// Each sample has its one bug and its fix has none; and damaged copies of them never upset the analyzer.
#include <string.h>

#include "analyzer/lint/lint.h"
#include "grammars/families/families.h"

static const struct {
    const char *name, *dialect;
    Rule rule;
    LineNumber line;
} samples[] = {
    {"balloon", "c64", RULE_WRONG_ADDRESS, 20}, {"draughts", "mc10", RULE_FOR_SELF_BOUND, 240},
    {"caves", "trs80", RULE_STRING_SPACE, 110}, {"kalah", "gw", RULE_UNINITIALIZED, 580},
    {"life", "ms8k", RULE_REDIM, 40},           {"lander", "applesoft", RULE_NAME_CLASH, 200},
    {"meteors", "pcjr", RULE_STACK_LEAK, 190},  {"cannon", "coco", RULE_HIDDEN_KEYWORD, 360},
};

static Program *load_sample(const char *name, const char *suffix) {
    g_autofree char *path = g_strdup_printf("%s/samples/%s%s.bas", SOURCE_ROOT, name, suffix);
    Program *program = program_load(path, (LoadOptions){0}, NULL);
    g_assert_nonnull(program);
    return program;
}

static void test_bug_and_fix(void) {
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(Program) buggy = load_sample(samples[i].name, "");
        g_autoptr(GPtrArray) findings = lint_program(buggy, EVERY_FINDING);
        g_assert_cmpstr(buggy->dialect->name, ==, samples[i].dialect);
        g_assert_cmpuint(findings->len, ==, 1);
        g_assert_cmpint(((const Finding *)findings->pdata[0])->rule, ==, samples[i].rule);
        g_assert_cmpuint(((const Finding *)findings->pdata[0])->place.line, ==, samples[i].line);

        g_autoptr(Program) fixed = load_sample(samples[i].name, "-fixed");
        g_autoptr(GPtrArray) none = lint_program(fixed, EVERY_FINDING);
        g_assert_cmpuint(none->len, ==, 0);
    }
}

static void assert_printable(const char *text) {
    g_assert_true(g_utf8_validate(text, -1, NULL));
    for (; *text; text = g_utf8_next_char(text))
        g_assert_false(g_unichar_iscntrl(g_utf8_get_char(text)));
}

static void damage(GString *text, GRand *random) {
    for (guint edits = 0; edits < 25; edits++) {
        gsize at = g_rand_int_range(random, 0, (gint32)text->len - 8);
        gsize from = g_rand_int_range(random, 0, (gint32)text->len - 8);
        switch (g_rand_int_range(random, 0, 3)) {
        case 0: text->str[at] = (char)g_rand_int_range(random, 27, 256); break;
        case 1: g_string_erase(text, (gssize)at, g_rand_int_range(random, 1, 8)); break;
        default: g_string_insert_len(text, (gssize)at, text->str + from, 8); break;
        }
    }
}

static void test_damaged_copies(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1983);
    for (guint round = 0; round < 60; round++) {
        g_autoptr(Program) sample = load_sample(samples[round % G_N_ELEMENTS(samples)].name, "");
        g_autoptr(GString) text = g_string_new(sample->text);
        damage(text, random);
        g_autoptr(Listing) listing = listing_from_text(text->str, text->len);
        g_autoptr(Program) program =
            program_parse(listing, round % 3 ? sample->dialect : dialect_at(round / 3 % DIALECT_COUNT));
        g_autoptr(GPtrArray) findings = lint_program(program, EVERY_FINDING);
        g_assert_cmpuint(findings->len, >, 0);
        for (guint i = 0; i < findings->len; i++) {
            const Finding *finding = findings->pdata[i];
            g_assert_cmpuint(finding->place.span.start, <=, finding->place.span.end);
            g_assert_cmpuint(finding->place.span.end, <=, text->len);
            assert_printable(finding->message);
            for (guint k = 0; k < finding->details->len; k++)
                assert_printable(g_array_index(finding->details, Detail, k).text);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/samples/bug-and-fix", test_bug_and_fix);
    g_test_add_func("/samples/damaged-copies", test_damaged_copies);
    return g_test_run();
}
