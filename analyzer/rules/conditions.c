// constant-condition: tests that always go one way.
#include "analyzer/core/constants.h"
#include "analyzer/rules/checks.h"
#include "interp/value/value.h"

// Tests that contradict themselves

// `subject` against a constant, written either way round.
typedef struct {
    const Expr *subject, *constant;
    Operator op;
} ConstantTest;

static ConstantTest as_comparison(const Dialect *dialect, const Expr *expr) {
    static const Operator mirrored[] = {
        [OP_EQUAL] = OP_EQUAL,         [OP_NOT_EQUAL] = OP_NOT_EQUAL,
        [OP_LESS] = OP_GREATER,        [OP_LESS_EQUAL] = OP_GREATER_EQUAL,
        [OP_GREATER] = OP_LESS,        [OP_GREATER_EQUAL] = OP_LESS_EQUAL,
        [OP_ANY_ORDER] = OP_ANY_ORDER,
    };
    if (expr->kind != EXPR_BINARY || !operator_compares(expr->op))
        return (ConstantTest){0};
    const Expr *const *sides = expr->operands.items;
    if (is_constant(dialect, sides[1]))
        return (ConstantTest){sides[0], sides[1], expr->op};
    return is_constant(dialect, sides[0]) ? (ConstantTest){sides[1], sides[0], mirrored[expr->op]}
                                          : (ConstantTest){0};
}

static bool accepts(Operator op, int order) {
    switch (op) {
    case OP_EQUAL: return order == 0;
    case OP_NOT_EQUAL: return order != 0;
    case OP_LESS: return order < 0;
    case OP_LESS_EQUAL: return order <= 0;
    case OP_GREATER: return order > 0;
    case OP_GREATER_EQUAL: return order >= 0;
    default: return true;
    }
}

static int order_of_constants(const Dialect *dialect, const Expr *one, const Expr *other) {
    double left = 0;
    double right = 0;
    if (one->kind == EXPR_STRING && other->kind == EXPR_STRING)
        return text_compare((Text){one->string.bytes, one->string.length},
                            (Text){other->string.bytes, other->string.length});
    constant_value(dialect, one, &left);
    constant_value(dialect, other, &right);
    return (left > right) - (left < right);
}

// Whether any value gives both comparisons this truth. Two constants cut the values into five stretches at
// most.
static bool can_agree(const Dialect *dialect, ConstantTest one, ConstantTest other, bool truth) {
    int other_place = -2 * order_of_constants(dialect, one.constant, other.constant);
    for (int value = -3; value <= 3; value++) {
        if (accepts(one.op, value) == truth && accepts(other.op, value - other_place) == truth)
            return true;
    }
    return false;
}

static guint gather(const Expr *expr, Operator op, const Expr **parts, guint count, guint most) {
    if (expr->kind == EXPR_BINARY && expr->op == op)
        return gather(expr->operands.items[1], op, parts,
                      gather(expr->operands.items[0], op, parts, count, most), most);
    if (count < most)
        parts[count++] = expr;
    return count;
}

static void report_clash(Analysis *analysis, StatementId id, const Expr *one, const Expr *other,
                         bool is_and) {
    Finding *finding = report(
        analysis, RULE_CONSTANT_CONDITION, SEVERITY_WARNING, id, (Span){one->span.start, other->span.end},
        is_and ? "`%s` and `%s` are never both true" : "one of `%s` and `%s` is always true",
        phrase_quote(analysis, one->span), phrase_quote(analysis, other->span));
    finding_explain(finding, "Was %s meant, or another variable?", is_and ? "OR" : "AND");
}

static bool check_clashes(Analysis *analysis, StatementId id, const Expr *expr) {
    if (expr->kind != EXPR_BINARY || (expr->op != OP_AND && expr->op != OP_OR))
        return false;
    const Expr *parts[16];
    guint count = gather(expr, expr->op, parts, 0, G_N_ELEMENTS(parts));
    for (guint i = 0; i < count; i++) {
        ConstantTest one = as_comparison(analysis->dialect, parts[i]);
        for (guint k = i + 1; k < count && one.subject; k++) {
            ConstantTest other = as_comparison(analysis->dialect, parts[k]);
            if (other.subject && same_expression(one.subject, other.subject) &&
                !can_agree(analysis->dialect, one, other, expr->op == OP_AND)) {
                report_clash(analysis, id, parts[i], parts[k], expr->op == OP_AND);
                return true;
            }
        }
        if (check_clashes(analysis, id, parts[i]))
            return true;
    }
    return false;
}

// Tests that the ranges decide

// The assignment on the test's own line, with no way round it, that settles a variable of the test.
static StatementId settling_assignment(Analysis *analysis, StatementId id) {
    const Graph *graph = analysis_graph(analysis);
    const Expr *condition = statement_at(analysis, id)->branch.condition;
    for (StatementId at = id; at > program_line_of(analysis->program, id)->first &&
                              graph->first_in[at + 1] - graph->first_in[at] == 1;
         at--) {
        const Stmt *earlier = statement_at(analysis, at - 1);
        if (earlier->kind != STMT_LET || earlier->let.target->kind != EXPR_VARIABLE)
            continue;
        VariableId variable = variable_of(graph->variables, earlier->let.target);
        const Expr *value = earlier->let.value;
        // A variable that is set nowhere else is a switch for the reader to edit.
        bool settles = graph->variables->items[variable].write_count > 1 &&
                       (is_constant(analysis->dialect, value) ||
                        (value->kind == EXPR_BINARY && operator_compares(value->op)));
        if (expr_mentions(graph->variables, condition, variable))
            return settles ? at - 1 : NO_STATEMENT;
    }
    return NO_STATEMENT;
}

static void explain_values(Analysis *analysis, StatementId id, Finding *finding) {
    FOR_EACH_ACCESS(access, analysis_variables(analysis), id) {
        Range range = ranges_evaluate(analysis_ranges(analysis), id, access->expr);
        const char *name = phrase_variable(analysis, access->variable);
        if (analysis_variables(analysis)->items[access->variable].type == TYPE_STRING ||
            (isinf(range_low(range)) && isinf(range_high(range))))
            continue;
        if (range_is_single(range))
            finding_explain(finding, "%s is always %g here.", name, range_low(range));
        else if (isinf(range_low(range)) || isinf(range_high(range)))
            finding_explain(finding, "%s is never %s %g here.", name,
                            isinf(range_low(range)) ? "above" : "below",
                            isinf(range_low(range)) ? range_high(range) : range_low(range));
        else
            finding_explain(finding, "%s is between %g and %g here.", name, range_low(range),
                            range_high(range));
        return;
    }
}

static bool follows_other_test(const Graph *graph, StatementId id) {
    FOR_EACH_EDGE_TO(edge, graph, id) {
        if (edge->kind == EDGE_OTHERWISE)
            return true;
    }
    return false;
}

static void check_outcome(Analysis *analysis, StatementId id) {
    const Graph *graph = analysis_graph(analysis);
    const Ranges *ranges = analysis_ranges(analysis);
    bool can_hold = ranges_allow_edge(ranges, graph_edge_from(graph, id, EDGE_ONWARD));
    if (can_hold == ranges_allow_edge(ranges, graph_edge_from(graph, id, EDGE_OTHERWISE)))
        return;
    StatementId assignment = settling_assignment(analysis, id);
    // The last of a series of cases is always true, and is written out for the reader.
    if (assignment == NO_STATEMENT && can_hold && follows_other_test(graph, id))
        return;
    Finding *finding = report(analysis, RULE_CONSTANT_CONDITION,
                              assignment != NO_STATEMENT ? SEVERITY_WARNING : SEVERITY_NOTE, id,
                              statement_at(analysis, id)->branch.condition->span, "this test is always %s",
                              can_hold ? "true" : "false");
    if (assignment != NO_STATEMENT)
        finding_relate(finding, place_of(analysis, assignment), "It comes straight after `%s`.",
                       phrase_quote(analysis, statement_at(analysis, assignment)->span));
    explain_values(analysis, id, finding);
}

void check_conditions(Analysis *analysis) {
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        if ((statement->kind != STMT_IF && statement->kind != STMT_WHILE) ||
            !is_judged_by_ranges(analysis, id))
            continue;
        if (!check_clashes(analysis, id, statement->branch.condition) && statement->kind == STMT_IF &&
            ranges_known(analysis_ranges(analysis)))
            check_outcome(analysis, id);
    }
}
