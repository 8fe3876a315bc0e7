// constant-condition: tests that always go one way.
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/ranges/filters.h"
#include "analyzer/ranges/partial.h"
#include "analyzer/rules/checks.h"
#include "grammars/dialect/keywords.h"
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
        if (order_satisfies(value, one.op) == truth &&
            order_satisfies(value - other_place, other.op) == truth)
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

// Parts of a test that are constant as they are written

typedef struct {
    Analysis *analysis;
    StatementId id;
    bool has_reported;
} PartCheck;

// IF A=1 OR 2
static bool check_bare_number(const PartCheck *check, const Expr *expr) {
    Analysis *analysis = check->analysis;
    const Expr *last = expr->operands.items[0];
    const Expr *number = expr->operands.items[1];
    while (last->kind == EXPR_BINARY && last->op >= OP_AND)
        last = last->operands.items[1];
    double value = 0;
    if (!expr_is_comparison(last) || number->kind != EXPR_NUMBER ||
        !constant_value(analysis->dialect, number, &value) || value == 0 ||
        (expr->op == OP_AND && value == 1))
        return false;
    const char *subject =
        phrase_quote(analysis, (Span){last->span.start, last->operands.items[1]->span.start});
    Finding *finding = report(analysis, RULE_CONSTANT_CONDITION, SEVERITY_WARNING, check->id, number->span,
                              "`%s` alone is always true", phrase_quote(analysis, number->span));
    finding_explain(finding, "Each side of %s needs its own comparison, as in `%s%s`.",
                    expr->op == OP_OR ? "OR" : "AND", subject + (*subject == '('),
                    phrase_quote(analysis, number->span));
    return true;
}

// IF PEEK(J) AND 16=0
static bool check_mask(const PartCheck *check, const Expr *expr) {
    Analysis *analysis = check->analysis;
    const Expr *test = expr->operands.items[1];
    if (!expr_is_comparison(test) || test->operands.items[0]->kind != EXPR_NUMBER ||
        test->operands.items[1]->kind != EXPR_NUMBER)
        return false;
    Finding *finding = report(analysis, RULE_CONSTANT_CONDITION, SEVERITY_WARNING, check->id, test->span,
                              "`%s` compares two numbers", phrase_quote(analysis, test->span));
    const Expr *left = expr->operands.items[0];
    Span masked = {left->span.start, test->operands.items[0]->span.end};
    if (expr->op == OP_AND && !expr_is_comparison(left) && left->kind != EXPR_BINARY &&
        test->span.start == test->operands.items[0]->span.start) {
        finding_explain(finding, "A comparison is worked out before AND, so the mask needs brackets.");
        finding_offer(finding, (Fix){masked, g_strdup_printf("(%.*s)", (int)span_length(masked),
                                                             analysis->program->text + masked.start)});
    }
    return true;
}

// IF LEFT$(A$,1)="YES"
static bool check_lengths(const PartCheck *check, const Expr *expr) {
    Analysis *analysis = check->analysis;
    ConstantTest test = as_comparison(analysis->dialect, expr);
    const Expr *count =
        test.subject && test.constant->kind == EXPR_STRING ? substring_count(test.subject) : NULL;
    double most = 0;
    if (!count || !constant_value(analysis->dialect, count, &most) || most >= test.constant->string.length)
        return false;
    // A second spelling, as in `="Y" OR ...="YES"`, does no harm.
    bool is_whole_test = statement_at(analysis, check->id)->branch.condition == expr;
    const Stmt *statement = statement_at(analysis, check->id);
    g_autofree char *start = g_strdup_printf("\"%.*s\"", (int)most, test.constant->string.bytes);
    bool is_spare = !is_whole_test && g_strstr_len(analysis->program->text + statement->span.start,
                                                   span_length(statement->span), start);
    Finding *finding =
        report(analysis, RULE_CONSTANT_CONDITION, is_spare ? SEVERITY_NOTE : SEVERITY_WARNING, check->id,
               expr->span, "`%s` is never `%s`", phrase_quote(analysis, test.subject->span),
               phrase_quote(analysis, test.constant->span));
    finding_explain(finding, "It has %g character%s at most.", most, most == 1 ? "" : "s");
    if (!is_spare)
        finding_offer(finding, (Fix){count->span, g_strdup_printf("%u", test.constant->string.length)});
    return true;
}

// A$="Y" OR A$="Y" is what is left when a listing is put into capitals.
static bool is_capitalised_twin(const Dialect *dialect, const Expr *part) {
    const Expr *text = as_comparison(dialect, part).constant;
    return text && text->kind == EXPR_STRING && text->string.length && g_ascii_isupper(text->string.bytes[0]);
}

// IF X<0 OR X<0, and IF A=A
static bool check_repetition(const PartCheck *check, const Expr *expr) {
    Analysis *analysis = check->analysis;
    const Expr *parts[16];
    guint count = expr_is_comparison(expr) ? 2 : gather(expr, expr->op, parts, 0, G_N_ELEMENTS(parts));
    const Expr *const *list = expr_is_comparison(expr) ? expr->operands.items : parts;
    const Expr *last = list[count - 1];
    for (guint i = 0; i + 1 < count && last->kind != EXPR_NUMBER; i++) {
        if (!same_expression(list[i], last))
            continue;
        Finding *finding = report(
            analysis, RULE_CONSTANT_CONDITION,
            is_capitalised_twin(analysis->dialect, last) ? SEVERITY_NOTE : SEVERITY_WARNING, check->id,
            last->span, expr_is_comparison(expr) ? "`%s` is compared with itself" : "`%s` is tested twice",
            phrase_quote(analysis, last->span));
        finding_explain(finding, "Was another variable or value meant?");
        return true;
    }
    return false;
}

static void check_part(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                       void *context) {
    PartCheck *check = context;
    if (check->has_reported || expr->kind != EXPR_BINARY)
        return;
    if (expr->op == OP_AND || expr->op == OP_OR)
        check->has_reported =
            check_bare_number(check, expr) || check_mask(check, expr) || check_repetition(check, expr);
    else if (operator_compares(expr->op))
        check->has_reported =
            (expr->op <= OP_NOT_EQUAL && check_lengths(check, expr)) || check_repetition(check, expr);
}

// Tests that earlier statements decide

// The assignment on the test's own line, with no way round it, that settles a variable of the test.
static StatementId settling_assignment(Analysis *analysis, StatementId id) {
    const Graph *graph = analysis_graph(analysis);
    const Expr *condition = statement_at(analysis, id)->branch.condition;
    for (StatementId at = id; at > program_line_of(analysis->program, id)->first &&
                              graph->first_in[at + 1] - graph->first_in[at] == 1;
         at--) {
        const Stmt *earlier = statement_at(analysis, at - 1);
        if (earlier->kind == STMT_ELSE)
            break;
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

// The earlier statement that keeps out the value which `IF V=C` or `IF V<>C` is there for, alone or with
// AND. The ranges must have decided any other comparison, for which one value stands.
static Filter find_deciding_filter(Analysis *analysis, StatementId id, const Expr *test, bool truth,
                                   bool is_decided) {
    if (test->kind == EXPR_BINARY && test->op == (truth ? OP_AND : OP_OR)) {
        Filter first = find_deciding_filter(analysis, id, test->operands.items[0], truth, false);
        return first.statement != NO_STATEMENT
                   ? first
                   : find_deciding_filter(analysis, id, test->operands.items[1], truth, false);
    }
    ConstantTest comparison = as_comparison(analysis->dialect, test);
    bool is_equation = comparison.op == (truth ? OP_EQUAL : OP_NOT_EQUAL);
    if (!comparison.subject || comparison.subject->kind != EXPR_VARIABLE || (!is_equation && !is_decided))
        return (Filter){NO_STATEMENT};
    PartialValue value = partial_evaluate(&(Assumptions){analysis_variables(analysis)}, comparison.constant);
    if (order_satisfies(0, comparison.op) != truth)
        value.number += order_satisfies(1, comparison.op) == truth ? 1 : -1;
    return find_filter(analysis_graph(analysis), analysis_dataflow(analysis), id, comparison.subject, value);
}

// A message that only this way out of the test leads to; or NO_STATEMENT.
static StatementId find_lost_message(Analysis *analysis, const Edge *never_taken) {
    enum {
        FURTHEST = 8
    };
    const Graph *graph = analysis_graph(analysis);
    const Edge *edge = never_taken;
    for (guint steps = 0; edge && edge->to < analysis->program->statement_count && steps < FURTHEST;
         steps++) {
        FOR_EACH_EDGE_TO(other, graph, edge->to) {
            if (other->from != edge->from && graph_reaches(graph, other->from))
                return NO_STATEMENT;
        }
        if (statement_message(statement_at(analysis, edge->to)) && !is_shown_elsewhere(analysis, edge->to))
            return edge->to;
        edge = graph_edge_from(graph, edge->to, EDGES_PLAIN);
    }
    return NO_STATEMENT;
}

// The same test twice with the same result is only a line too many.
static bool has_same_result(Analysis *analysis, StatementId one, StatementId other) {
    const Program *program = analysis->program;
    Span spans[] = {{program->statements[one + 1].span.start, program_line_of(program, one)->span.end},
                    {program->statements[other + 1].span.start, program_line_of(program, other)->span.end}};
    return spans[0].start < spans[0].end && span_length(spans[0]) == span_length(spans[1]) &&
           memcmp(program->text + spans[0].start, program->text + spans[1].start, span_length(spans[0])) == 0;
}

// A filter that shuts out a case of its own program is a slip. A second check of the same limits is not.
static bool explain_filter(Analysis *analysis, const Edge *never_taken, Filter filter, Finding *finding) {
    StatementId id = never_taken->from;
    const Stmt *cause = statement_at(analysis, filter.statement);
    const char *name = phrase_variable(analysis, filter.variable);
    if (cause->kind == STMT_IF)
        relate_line(analysis, finding, filter.statement,
                    "The test on line %u has already dealt with that value of %s: `%s`.", name,
                    phrase_quote(analysis, cause->branch.condition->span));
    else
        relate_line(analysis, finding, filter.statement,
                    "Line %u and every other that sets %s on the way give it another value.", name);
    StatementId lost = find_lost_message(analysis, never_taken);
    if (lost != NO_STATEMENT)
        relate_line(analysis, finding, lost, "So the player never sees the text on line %u.");
    const Expr *test = statement_at(analysis, id)->branch.condition;
    bool is_case = expr_is_comparison(test) && test->op == OP_EQUAL && never_taken->kind == EDGE_ONWARD;
    if (cause->kind == STMT_IF)
        return (is_case || lost != NO_STATEMENT) && id + 1 < analysis->program->statement_count &&
               !has_same_result(analysis, id, filter.statement);
    return lost != NO_STATEMENT && analysis_variables(analysis)->items[filter.variable].write_count > 1;
}

// RND(1)>5 has lost its point. A number that never changes is for fixed-random to report.
static bool is_left_to_chance(Analysis *analysis, StatementId id, const Expr *test) {
    ConstantTest comparison = as_comparison(analysis->dialect, test);
    return comparison.subject && comparison.subject->kind != EXPR_VARIABLE &&
           expr_calls(comparison.subject, function_is_random) &&
           !range_is_single(ranges_evaluate(analysis_ranges(analysis), id, comparison.subject));
}

static void check_outcome(Analysis *analysis, StatementId id) {
    const Graph *graph = analysis_graph(analysis);
    const Ranges *ranges = analysis_ranges(analysis);
    const Expr *test = statement_at(analysis, id)->branch.condition;
    const Edge *ways[] = {graph_edge_from(graph, id, EDGE_OTHERWISE),
                          graph_edge_from(graph, id, EDGE_ONWARD)};
    bool can_hold = ranges_allow_edge(ranges, ways[true]);
    bool is_decided = can_hold != ranges_allow_edge(ranges, ways[false]);
    if (!is_decided)
        can_hold = test->kind == EXPR_BINARY && (test->op == OP_NOT_EQUAL || test->op == OP_OR);
    Filter filter = find_deciding_filter(analysis, id, test, !can_hold, is_decided);
    if (!is_decided && filter.statement == NO_STATEMENT)
        return;
    StatementId assignment = settling_assignment(analysis, id);
    // The last of a series of cases is always true, and is written out for the reader.
    if (assignment == NO_STATEMENT && can_hold && follows_other_test(graph, id))
        return;
    Finding *finding = report(analysis, RULE_CONSTANT_CONDITION, SEVERITY_NOTE, id, test->span,
                              "this test is always %s", can_hold ? "true" : "false");
    bool is_slip = assignment != NO_STATEMENT || is_left_to_chance(analysis, id, test);
    if (assignment != NO_STATEMENT)
        finding_relate(finding, place_of(analysis, assignment), "It comes straight after `%s`.",
                       phrase_quote(analysis, statement_at(analysis, assignment)->span));
    else if (filter.statement != NO_STATEMENT)
        is_slip = explain_filter(analysis, ways[!can_hold], filter, finding);
    if (is_decided)
        explain_values(analysis, id, finding);
    finding->severity = is_slip ? SEVERITY_WARNING : SEVERITY_NOTE;
}

void check_conditions(Analysis *analysis) {
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        if ((statement->kind != STMT_IF && statement->kind != STMT_WHILE) ||
            !is_judged_by_ranges(analysis, id))
            continue;
        PartCheck parts = {analysis, id, check_clashes(analysis, id, statement->branch.condition)};
        expr_visit_all(statement->branch.condition, check_part, &parts);
        if (!parts.has_reported && statement->kind == STMT_IF && ranges_known(analysis_ranges(analysis)))
            check_outcome(analysis, id);
    }
}
