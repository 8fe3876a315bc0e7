#include "analyzer/core/finding.h"

const char *severity_name(Severity severity) {
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

static void detail_clear(gpointer detail) {
    g_free(((Detail *)detail)->text);
}

static void fix_clear(gpointer fix) {
    g_free(((Fix *)fix)->text);
}

Finding *finding_new(Rule rule, Severity severity, Place place, char *message) {
    Finding *finding = g_new(Finding, 1);
    *finding =
        (Finding){rule, severity, place, NO_STATEMENT, NULL, g_array_new(FALSE, FALSE, sizeof(Detail))};
    finding->message = message;
    g_array_set_clear_func(finding->details, detail_clear);
    finding->alternatives = g_array_new(FALSE, FALSE, sizeof(Fix));
    g_array_set_clear_func(finding->alternatives, fix_clear);
    return finding;
}

void finding_free(Finding *finding) {
    g_free(finding->message);
    g_free(finding->fix.text);
    g_array_unref(finding->details);
    g_array_unref(finding->alternatives);
    g_free(finding);
}

static void add_detail(Finding *finding, Detail detail) {
    detail.text[0] = g_ascii_toupper(detail.text[0]);
    g_array_append_val(finding->details, detail);
}

void finding_explain(Finding *finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_detail(finding, (Detail){g_strdup_vprintf(format, arguments)});
    va_end(arguments);
}

void finding_relate(Finding *finding, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_detail(finding, (Detail){g_strdup_vprintf(format, arguments), true, place});
    va_end(arguments);
}

const Fix *findings_repair(const Program *program, const GPtrArray *findings) {
    for (guint i = 0; i < findings->len; i++) {
        const Fix *fix = &((const Finding *)findings->pdata[i])->fix;
        if (fix->title && span_length(fix->span) == program->listing->text->len &&
            !g_str_equal(fix->text, program->text))
            return fix;
    }
    return NULL;
}

void finding_offer(Finding *finding, Fix fix) {
    g_free(finding->fix.text);
    finding->fix = fix;
    g_array_set_size(finding->alternatives, 0);
}

void finding_offer_alternative(Finding *finding, Fix fix) {
    g_array_append_val(finding->alternatives, fix);
}

#define RANGE_RULES                                                                                          \
    (RULE_BIT(UNREACHABLE) | RULE_BIT(FALL_THROUGH) | RULE_BIT(SUBSCRIPT) | RULE_BIT(ILLEGAL_ARGUMENT) |     \
     RULE_BIT(DIVISION_BY_ZERO) | RULE_BIT(CONSTANT_CONDITION) | RULE_BIT(SPRITE_SIZE) |                     \
     RULE_BIT(OFF_SCREEN) | RULE_BIT(NEGATIVE_ANSWER))

static const char NO_RANGES[] = "the values of variables were not followed";
static const char TOO_LARGE[] = "the listing is too large";

static const SkipInfo SKIPS[SKIP_COUNT] = {
    [SKIP_RANGES_SIZE] = {"ranges", NO_RANGES, TOO_LARGE, RANGE_RULES},
    [SKIP_RANGES_SOME_VARIABLES] = {"ranges", "the values of some variables were not followed", TOO_LARGE,
                                    RANGE_RULES},
    [SKIP_RANGES_ERROR_HANDLER] = {"ranges", NO_RANGES,
                                   "an error handler or a POP may pass over any statement", RANGE_RULES},
    [SKIP_RANGES_TYPES] = {"ranges", NO_RANGES, "their types change as the program runs", RANGE_RULES},
    [SKIP_DATAFLOW] = {"dataflow", "the order of reads and writes was not followed", TOO_LARGE,
                       RULE_BIT(UNINITIALIZED) | RULE_BIT(DEAD_STORE) | RULE_BIT(REDIM) |
                           RULE_BIT(FOR_RANGE) | RANGE_RULES},
    [SKIP_LOOPS] = {"loops", "FOR and NEXT were paired by their text alone", TOO_LARGE,
                    RULE_BIT(NEXT_WITHOUT_FOR) | RULE_BIT(FOR_WITHOUT_NEXT)},
    [SKIP_PATHS] = {"paths", "some paths to a fault were not searched", TOO_LARGE,
                    RULE_BIT(UNINITIALIZED) | RULE_BIT(NEXT_WITHOUT_FOR) | RULE_BIT(RETURN_WITHOUT_GOSUB) |
                        RULE_BIT(REDIM) | RULE_BIT(SUBSCRIPT) | RULE_BIT(OUT_OF_DATA) | RULE_BIT(FOR_RANGE) |
                        RULE_BIT(REUSED_COUNTER)},
    [SKIP_DATA_ROWS] = {"data-rows", "the later DATA rows were not compared with their neighbours",
                        "there are too many", RULE_BIT(DATA_SHAPE)},
    [SKIP_MACROS] = {"macros", "some DRAW and PLAY strings were not tried", "there are too many",
                     RULE_BIT(ILLEGAL_ARGUMENT)},
    [SKIP_UNCLOSED_STRINGS] = {"unclosed-strings", "some unclosed strings were not searched for statements",
                               "there are too many", RULE_BIT(SYNTAX_ERROR)},
    [SKIP_SYNTAX_CAUSES] = {"syntax-causes", "some syntax errors were not traced to their cause",
                            "there are too many", RULE_BIT(FOREIGN_KEYWORD) | RULE_BIT(NAME_CLASH)},
    [SKIP_PORTABILITY] = {"portability", "the listing was not tried as another dialect",
                          "--portable-to names none", RULE_BIT(PORTABILITY)},
    [SKIP_SEARCH] = {"search", "no input was tried for a crash", "that takes `typein lint --confirm`",
                     RULE_BIT(RUN_TIME_ERROR)},
};

const SkipInfo *skip_info(SkipKind kind) {
    return &SKIPS[kind];
}

RuleSet skipped_rules(const Skipped *skipped) {
    RuleSet rules = 0;
    for (SkipKind kind = 0; kind < SKIP_COUNT; kind++)
        rules |= skipped->rules[kind];
    return rules;
}

char *skipped_describe(const Skipped *skipped, SkipKind kind) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Not fully checked: %s, because %s. Findings may be missing for", SKIPS[kind].what,
                    SKIPS[kind].reason);
    const char *separator = " ";
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if (skipped->rules[kind] & rule_bit(rule)) {
            g_string_append_printf(text, "%s%s", separator, rule_info(rule)->name);
            separator = ", ";
        }
    }
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}
