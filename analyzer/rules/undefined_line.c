// undefined-line
#include "analyzer/flow/guesses.h"
#include "analyzer/rules/checks.h"

enum {
    MOST_SUGGESTIONS = 100
};

static void suggest_line(Analysis *analysis, StatementId id, const Target *target, Finding *finding) {
    const Program *program = analysis->program;
    StatementId guess = guess_intended_line(analysis_graph(analysis), id, target);
    guint following = program_line_from(program, target->number);
    if (guess != NO_STATEMENT) {
        finding_relate(finding, place_of(analysis, guess), "Did you mean line %u?", line_of(analysis, guess));
        finding_offer(finding, (Fix){target->span, g_strdup_printf("%u", line_of(analysis, guess))});
    } else if (following > 0 && following < program->line_count) {
        finding_explain(finding, "The nearest lines are %u and %u.", program->lines[following - 1].number,
                        program->lines[following].number);
    }
}

static Finding *report_missing(Analysis *analysis, StatementId id, const Target *target, bool may_be_merged) {
    const Stmt *statement = statement_at(analysis, id);
    bool in_list = statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB;
    Finding *finding = NULL;
    if (span_length(target->span))
        finding = report(analysis, RULE_UNDEFINED_LINE,
                         in_list || may_be_merged ? SEVERITY_WARNING : SEVERITY_ERROR, id, target->span,
                         "there is no line %u", target->number);
    else
        finding = report(analysis, RULE_UNDEFINED_LINE, in_list ? SEVERITY_NOTE : SEVERITY_ERROR, id,
                         target->span, "a missing line number means line 0, and there is none");

    const char *error = phrase_error(analysis, ERR_UNDEFINED_LINE);
    if (in_list)
        finding_explain(finding, "When `%s` is %u, %s stops with %s.",
                        phrase_quote(analysis, statement->selector->span),
                        (guint)(target - statement->targets.items) + 1, analysis->dialect->machine, error);
    else
        finding_explain(finding, "%s stops here with %s%s.", analysis->dialect->machine, error,
                        may_be_merged ? ", unless a MERGE has added the line" : "");
    return finding;
}

static bool is_repeated(TargetList targets, guint index) {
    for (guint i = 0; i < index; i++) {
        if (targets.items[i].number == targets.items[index].number)
            return true;
    }
    return false;
}

void check_undefined_lines(Analysis *analysis) {
    bool may_be_merged = merges_lines(analysis->program);
    guint count = 0;
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        bool sets_trap = statement->kind == STMT_ON_ERROR || statement->kind == STMT_ON_EVENT;
        // A number with text stuck to it is reported once, as a syntax error.
        guint whole_count =
            statement->targets.count - (statement->targets.count && span_length(statement->skipped));
        for (guint i = 0; i < whole_count; i++) {
            const Target *target = &statement->targets.items[i];
            if (target->statement != NO_STATEMENT || (sets_trap && target->number == 0) ||
                is_repeated(statement->targets, i))
                continue;
            Finding *finding = report_missing(analysis, id, target, may_be_merged);
            if (target->number && count++ < MOST_SUGGESTIONS)
                suggest_line(analysis, id, target, finding);
        }
    }
}
