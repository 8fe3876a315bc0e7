// The rules for expressions that parse, and can't mean what they seem to: a comparison where a sum belongs,
// and a random number that is always the same.
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/rules/checks.h"

typedef struct {
    Analysis *analysis;
    StatementId id;
    bool has_reported;
    guint dice; // statements so far with RND(1), where that is a die with one side
    Finding *first_die;
} ExpressionCheck;

// stray-comparison. Brackets show that a truth value is meant, as in X=X-(K=2).

static bool is_bracketed(const Expr *binary) {
    return binary->span.start < binary->operands.items[0]->span.start;
}

static bool is_bare_comparison(const ExpressionCheck *check, const Expr *expr) {
    return expr && expr->kind == EXPR_BINARY && operator_compares(expr->op) && !is_bracketed(expr) &&
           expression_kind(analysis_variables(check->analysis), check->id, expr->operands.items[0]) ==
               PARAMETER_NUMBER;
}

static bool is_bare_equation(const ExpressionCheck *check, const Expr *expr) {
    return is_bare_comparison(check, expr) && expr->op == OP_EQUAL;
}

// The `=` between the operands.
static Span operator_span(const Program *program, const Expr *binary) {
    Span span = {binary->operands.items[0]->span.end, binary->operands.items[1]->span.start};
    while (span_length(span) > 1 && program->text[span.start] == ' ')
        span.start++;
    while (span_length(span) > 1 && program->text[span.end - 1] == ' ')
        span.end--;
    return span;
}

static bool is_truth_constant(const Dialect *dialect, const Expr *expr) {
    double value = 0;
    return constant_value(dialect, expr, &value) && (value == 0 || fabs(value) == 1);
}

static bool has_comparison(const Expr *expr) {
    bool compares = expr && expr->kind == EXPR_BINARY && operator_compares(expr->op);
    for (guint i = 0; expr && i < expr->operands.count && !compares; i++)
        compares = has_comparison(expr->operands.items[i]);
    return compares;
}

// As in IF F, IF NOT F and IF F AND G.
static bool is_taken_as_truth(const Expr *expr, const Expr *read) {
    bool is_taken = expr == read;
    bool joins = expr->kind == EXPR_NOT || (expr->kind == EXPR_BINARY && expr->op >= OP_AND);
    for (guint i = 0; i < expr->operands.count && joins && !is_taken; i++)
        is_taken = is_taken_as_truth(expr->operands.items[i], read);
    return is_taken;
}

// It is tested for its truth, is given another comparison, or is given nothing else and is tested.
static bool is_flag(const ExpressionCheck *check, const Variable *variable) {
    bool holds_only_truth = true;
    bool is_tested = false;
    for (guint i = 0; i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        const Stmt *statement = statement_at(check->analysis, access->statement);
        bool branches = statement->kind == STMT_IF || statement->kind == STMT_WHILE;
        bool assigns = access_writes(access) && statement->kind == STMT_LET;
        if (access->statement == check->id)
            continue;
        if ((branches && is_taken_as_truth(statement->branch.condition, access->expr)) ||
            (assigns && has_comparison(statement->let.value)))
            return true;
        holds_only_truth &= !access_writes(access) ||
                            (assigns && is_truth_constant(check->analysis->dialect, statement->let.value));
        is_tested |= branches || statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB;
    }
    return holds_only_truth && is_tested;
}

// T=T=0 turns a flag over, and B=PEEK(A)=7 asks a question.
static bool stores_truth_on_purpose(const ExpressionCheck *check, const Stmt *assignment, VariableId target) {
    const Variable *variable = &analysis_variables(check->analysis)->items[target];
    const Expr *const *sides = assignment->let.value->operands.items;
    Range right = ranges_evaluate(analysis_ranges(check->analysis), check->id, sides[1]);
    if (!same_expression(sides[0], assignment->let.target))
        return is_flag(check, variable) ||
               (sides[0]->kind == EXPR_FUNCTION && sides[0]->call.function == FUNCTION_PEEK);
    if (range_is_single(right))
        return range_low(right) == 0;
    return sides[1]->kind == EXPR_VARIABLE && is_flag(check, variable);
}

static Finding *report_equation(ExpressionCheck *check, const Expr *equation, const char *role) {
    Analysis *analysis = check->analysis;
    check->has_reported = true;
    return report(analysis, RULE_STRAY_COMPARISON, SEVERITY_WARNING, check->id,
                  operator_span(analysis->program, equation),
                  "this `=` compares, so %s is only true or false", role);
}

static void check_stored(ExpressionCheck *check, const Stmt *assignment) {
    Analysis *analysis = check->analysis;
    const Expr *value = assignment->let.value;
    VariableId target = variable_of(analysis_variables(analysis), assignment->let.target);
    // X=Y=Z only makes the variables, early, so that the machine finds them sooner.
    if (!is_bare_equation(check, value) || target == NO_VARIABLE ||
        stores_truth_on_purpose(check, assignment, target) ||
        (assignment->let.target->kind == EXPR_VARIABLE &&
         !value_may_be_read(analysis_dataflow(analysis), check->id + 1, target)))
        return;
    Finding *finding = report_equation(check, value, phrase_quote(analysis, assignment->let.target->span));
    const Expr *left = value->operands.items[0];
    if (expr_is_named(left) && !same_expression(left, assignment->let.target))
        finding_explain(finding, "It does not set %s. Was `+` or `-` meant, or two assignments?",
                        phrase_quote(analysis, left->span));
    else
        finding_explain(finding, "Was `+` or `-` meant?");
}

static void check_quantity(ExpressionCheck *check, const Expr *expr, const char *role) {
    if (!check->has_reported && is_bare_equation(check, expr))
        finding_explain(report_equation(check, expr, role), "Was `+` or `-` meant?");
}

static void check_operands(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                           void *context) {
    ExpressionCheck *check = context;
    Analysis *analysis = check->analysis;
    // ABS(A=B) is the usual way to make 1 of true.
    bool takes_quantities =
        expr->kind == EXPR_ELEMENT || (expr->kind == EXPR_FUNCTION && expr->call.function != FUNCTION_ABS);
    for (guint i = 0; i < expr->operands.count && takes_quantities; i++)
        check_quantity(check, expr->operands.items[i],
                       expr->kind == EXPR_ELEMENT ? "the subscript" : "the argument");
    if (check->has_reported || expr->kind != EXPR_BINARY || !operator_compares(expr->op) ||
        !is_bare_comparison(check, expr->operands.items[0]) ||
        (expr->op <= OP_NOT_EQUAL && expr->operands.items[0]->op != OP_EQUAL &&
         (is_truth_constant(analysis->dialect, expr->operands.items[1]) ||
          expr->operands.items[1]->kind == EXPR_USER_FUNCTION)))
        return;
    check->has_reported = true;
    Finding *finding = report(analysis, RULE_STRAY_COMPARISON, SEVERITY_WARNING, check->id, expr->span,
                              "this compares `%s`, which is only true or false, with `%s`",
                              phrase_quote(analysis, expr->operands.items[0]->span),
                              phrase_quote(analysis, expr->operands.items[1]->span));
    finding_explain(finding, "Two comparisons need AND between them. Or was `+` or `-` meant for one?");
}

static void check_statement(ExpressionCheck *check, const Stmt *statement) {
    if (statement->kind == STMT_LET) {
        check_stored(check, statement);
        if (is_bare_equation(check, statement->let.value))
            return;
    } else if (statement->kind == STMT_FOR) {
        check_quantity(check, statement->loop.start, "the start");
        check_quantity(check, statement->loop.limit, "the limit");
    } else if (statement->kind == STMT_PRINT) {
        check_quantity(check, statement->print.at, "the position");
        for (guint i = 0; i < statement->print.item_count; i++) {
            if (statement->print.items[i].kind == PRINT_TAB || statement->print.items[i].kind == PRINT_SPC)
                check_quantity(check, statement->print.items[i].value, "the argument");
        }
    }
    for (guint i = 0; statement->kind == STMT_COMMAND && i < statement->command.arguments.count; i++)
        check_quantity(check, statement->command.arguments.items[i], "the argument");
    stmt_visit_all(statement, check_operands, check);
}

void check_stray_comparisons(Analysis *analysis) {
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (graph_reaches(analysis_graph(analysis), id) && !has_type_mismatch(analysis, id) &&
            !statement_misreads_keyword(analysis, id))
            check_statement(&(ExpressionCheck){analysis, id}, statement_at(analysis, id));
    }
}

// fixed-random

static bool is_random_call(const Expr *expr) {
    return expr->kind == EXPR_FUNCTION && function_is_random(expr->call.function);
}

static bool has_argument(const Dialect *dialect, const Expr *call, double wanted) {
    double value = 0;
    return expr_list_at(call->operands, 0) && constant_value(dialect, call->operands.items[0], &value) &&
           value == wanted;
}

static bool is_one_sided(const Dialect *dialect, const Expr *expr) {
    return is_random_call(expr) && expr->call.function == FUNCTION_RND_WHOLE &&
           has_argument(dialect, expr, 1);
}

// The one RND in a formula of constants, or NULL. A variable may be a setting that happens to be 1.
static const Expr *find_only_random(const Dialect *dialect, const Expr *expr) {
    if (is_random_call(expr))
        return expr->call.function != FUNCTION_RND_WHOLE || is_constant(dialect, expr->operands.items[0])
                   ? expr
                   : NULL;
    for (guint side = 0; side < 2 && expr->kind == EXPR_BINARY && expr->op <= OP_DIVIDE; side++) {
        if (is_constant(dialect, expr->operands.items[1 - side]))
            return find_only_random(dialect, expr->operands.items[side]);
    }
    return NULL;
}

static void explain_random(Analysis *analysis, Finding *finding, const Expr *formula, const Expr *random) {
    double sides = 0;
    bool has_sides = random->operands.count && random->operands.items[0] &&
                     constant_value(analysis->dialect, random->operands.items[0], &sides);
    if (random->call.function == FUNCTION_RND_WHOLE && sides > 0) {
        finding_explain(finding, "On %s, RND(N) is a whole number from 1 to N, and RND(0) is a fraction.",
                        analysis->dialect->machine);

        return;
    }
    finding_explain(finding,
                    "On %s, RND gives a fraction below 1%s, which must be multiplied before it is cut down.",
                    analysis->dialect->machine, has_sides && sides > 1 ? " whatever its argument" : "");
    // RND(1)+6 for RND(1)*6, which share a key on some machines.
    double added = 0;
    const Expr *sum = formula;
    while (sum->kind == EXPR_BINARY && sum->operands.items[0] != random && sum->operands.items[1] != random)
        sum = sum->operands.items[0];
    if (sum->kind == EXPR_BINARY && sum->op == OP_ADD && !(has_sides && sides > 1) &&
        constant_value(analysis->dialect, sum->operands.items[sum->operands.items[0] == random], &added) &&
        added > 1)
        finding_offer(finding, (Fix){operator_span(analysis->program, sum), g_strdup("*")});
}

// `whole` is the formula, or the INT of it.
static void check_random(ExpressionCheck *check, const Expr *whole, const Expr *formula) {
    Analysis *analysis = check->analysis;
    const Expr *random =
        formula && !check->has_reported ? find_only_random(analysis->dialect, formula) : NULL;
    if (!random)
        return;
    Range range = ranges_evaluate_whole(analysis_ranges(analysis), check->id, whole);
    if (!range_is_single(range))
        return;
    check->has_reported = true;
    bool is_die = is_one_sided(analysis->dialect, random);
    if (is_die && check->dice++)
        return;
    Finding *finding = report(analysis, RULE_FIXED_RANDOM, SEVERITY_WARNING, check->id, whole->span,
                              "this random number is always %g", range_low(range));
    explain_random(analysis, finding, formula, random);
    check->first_die = is_die ? finding : check->first_die;
}

static void check_wholes(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                         void *check) {
    if (expr->kind == EXPR_FUNCTION &&
        (expr->call.function == FUNCTION_INT || expr->call.function == FUNCTION_FIX))
        check_random(check, expr, expr->operands.items[0]);
    for (guint i = 0; i < expr->operands.count && expr->kind == EXPR_ELEMENT; i++)
        check_random(check, expr->operands.items[i], expr->operands.items[i]);
    // RND(1)*6 is 6 where RND(1) is a die with one side.
    for (guint i = 0;
         i < 2 && expr->kind == EXPR_BINARY && (expr->op == OP_MULTIPLY || operator_compares(expr->op));
         i++) {
        const Expr *factor = expr->operands.items[i];
        if (is_one_sided(((ExpressionCheck *)check)->analysis->dialect, factor))
            check_random(check, factor, factor);
    }
}

typedef struct {
    const Dialect *dialect;
    StatementId id, first;
    const Expr *zero; // the first RND(0)
    bool moves_on;    // some other RND, or RANDOMIZE, gives it a new number
} RepeatSearch;

static void note_random(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                        void *context) {
    RepeatSearch *search = context;
    if (!is_random_call(expr))
        return;
    const Expr *argument = expr_list_at(expr->operands, 0);
    bool is_zero = has_argument(search->dialect, expr, 0);
    search->moves_on |= !is_zero && !(argument && argument->kind == EXPR_NEGATE);
    if (is_zero && !search->zero) {
        search->zero = expr;
        search->first = search->id;
    }
}

// RND(0) is a new number on other machines.
static void check_repeats(Analysis *analysis) {
    RepeatSearch search = {analysis->dialect};
    for (; search.id < analysis->program->statement_count && !search.moves_on; search.id++) {
        const Stmt *statement = statement_at(analysis, search.id);
        search.moves_on |= statement->kind == STMT_INVALID || statement->keyword == KW_RANDOMIZE;
        stmt_visit_all(statement, note_random, &search);
    }
    if (!search.zero || search.moves_on)
        return;
    Finding *finding = report(analysis, RULE_FIXED_RANDOM, SEVERITY_WARNING, search.first, search.zero->span,
                              "this random number never changes");
    finding_explain(finding,
                    "On %s, RND(0) repeats the last number, and no RND here asks for a new one. RND(1) does.",
                    analysis->dialect->machine);
}

void check_fixed_randoms(Analysis *analysis) {
    ExpressionCheck check = {analysis};
    for (; check.id < analysis->program->statement_count; check.id++) {
        const Stmt *statement = statement_at(analysis, check.id);
        check.has_reported = !ranges_reach(analysis_ranges(analysis), check.id);
        stmt_visit_all(statement, check_wholes, &check);
        if (statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB)
            check_random(&check, statement->selector, statement->selector);
    }
    if (check.dice > 1)
        finding_explain(check.first_die, "The same goes for %u more statement%s.", check.dice - 1,
                        plural(check.dice - 1));
    if (zero_repeats_random(analysis->dialect))
        check_repeats(analysis);
}
