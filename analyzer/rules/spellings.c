// name-clash, where two spellings are one variable because only the first letters count.
#include <string.h>

#include "analyzer/rules/checks.h"
#include "analyzer/rules/foreign_names.h"

static char *letters_of(const Analysis *analysis, const Access *access) {
    char *spelling = program_spelling(analysis->program, access->expr->named.span);
    spelling[strcspn(spelling, "$%!#")] = '\0';
    return spelling;
}

// SC, SCR and SCRN are plainly one name, and so are PLAYER and PLYR.
static bool abbreviates(const char *shorter, const char *longer) {
    for (; *shorter && *longer; longer++)
        shorter += *shorter == *longer;
    return !*shorter;
}

// A1 and A10 look like two of a series.
static bool is_alias(const char *one, const char *other) {
    const char *longer = strlen(one) > strlen(other) ? one : other;
    const char *shorter = longer == one ? other : one;
    bool numbered = g_ascii_isdigit(longer[strlen(longer) - 1]);
    return abbreviates(shorter, longer) && !numbered;
}

static void report_clash(Analysis *analysis, const Access *first, const Access *second, bool alias) {
    const char *one = phrase_quote(analysis, first->expr->named.span);
    const char *other = phrase_quote(analysis, second->expr->named.span);
    Finding *finding =
        report(analysis, RULE_NAME_CLASH, alias ? SEVERITY_NOTE : SEVERITY_WARNING, second->statement,
               second->expr->named.span, "`%s` and `%s` are the same variable", other, one);
    finding_relate(finding, (Place){line_of(analysis, first->statement), first->expr->named.span},
                   "%s reads only %u characters of a name, and line %u uses `%s`.",
                   analysis->dialect->machine, analysis->dialect->significant_letters,
                   line_of(analysis, first->statement), one);
}

static bool has_long_spelling(const Analysis *analysis, const Variable *variable) {
    for (guint i = 0; i < variable->access_count; i++) {
        const Expr *expr = variable->accesses[i]->expr;
        if (span_length(expr->named.span) - (expr->named.name->suffix != 0) >
            analysis->dialect->significant_letters)
            return true;
    }
    return false;
}

// Compares each spelling with the longest so far, and reports the worst pair.
static void check_variable(Analysis *analysis, const Variable *variable) {
    const Access *longest = NULL;
    g_autofree char *longest_letters = NULL;
    const Access *alias[2] = {NULL};
    for (guint i = 0; i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        if (access->vague || misread_keyword(analysis, access))
            continue;
        g_autofree char *letters = letters_of(analysis, access);
        if (longest && strcmp(letters, longest_letters) != 0) {
            if (!is_alias(letters, longest_letters)) {
                report_clash(analysis, longest, access, false);
                return;
            }
            alias[0] = alias[0] ? alias[0] : longest;
            alias[1] = alias[1] ? alias[1] : access;
        }
        if (!longest || strlen(letters) > strlen(longest_letters)) {
            longest = access;
            g_free(longest_letters);
            longest_letters = g_steal_pointer(&letters);
        }
    }
    if (alias[0] && alias[1])
        report_clash(analysis, alias[0], alias[1], true);
}

void check_spellings(Analysis *analysis) {
    const Variables *variables = analysis_variables(analysis);
    for (VariableId id = 0; id < variables->count; id++) {
        if (has_long_spelling(analysis, &variables->items[id]))
            check_variable(analysis, &variables->items[id]);
    }
}
