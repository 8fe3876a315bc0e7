// foreign-operator: an expression that was written for bitwise logic or a loose minus, in a dialect that has
// neither.
#include "analyzer/rules/operators.h"

#include <math.h>
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/rules/checks.h"

bool is_truth_value(const Expr *expr) {
    return expr_is_logic(expr) ? !is_logic_on_numbers(expr)
                               : expr->kind == EXPR_BINARY && expr->op >= OP_EQUAL;
}

bool is_logic_on_numbers(const Expr *expr) {
    for (guint i = 0; expr_is_logic(expr) && i < expr->operands.count; i++) {
        if (!is_truth_value(expr->operands.items[i]))
            return true;
    }
    return false;
}

static bool has_bracket(const Program *program, guint start, guint end, char bracket) {
    return start < end && memchr(program->text + start, bracket, end - start);
}

static bool competes(const Expr *prefix, const Expr *binary) {
    return binary->kind == EXPR_BINARY &&
           (prefix->kind == EXPR_NEGATE ? binary->op == OP_POWER
                                        : prefix->kind == EXPR_NOT && binary->op < OP_AND);
}

bool depends_on_prefix_order(const Program *program, const Expr *expr) {
    const Expr *first = expr_list_at(expr->operands, 0);
    if (!first)
        return false;
    if (competes(first, expr))
        return program->text[first->span.start] != '(' &&
               !has_bracket(program, first->span.end, expr->operands.items[1]->span.start, ')');
    return competes(expr, first) &&
           !has_bracket(program, expr->span.start + 1, first->operands.items[0]->span.start, '(');
}

typedef struct {
    Analysis *analysis;
    StatementId id;
} OperatorCheck;

// IF X AND 128 is a mask. IF X=1 OR 2 is another slip, and a constant condition.
static bool has_mask(const Dialect *dialect, const Expr *logic) {
    double mask = 0;
    for (guint side = 0; logic->kind == EXPR_BINARY && expr_is_logic(logic) && side < 2; side++) {
        if (constant_value(dialect, logic->operands.items[side], &mask) && mask > 1 &&
            !is_truth_value(logic->operands.items[1 - side]))
            return true;
    }
    return false;
}

static bool is_even_power(const Dialect *dialect, const Expr *expr) {
    double power = 1;
    return expr->kind == EXPR_BINARY && expr->op == OP_POWER &&
           constant_value(dialect, expr->operands.items[1], &power) && fmod(power, 2) == 0;
}

// X-(A>B) steps up where true is -1, but so many listings mean it to step down that only this is sure.
static bool expects_minus_one(const Dialect *dialect, const Expr *expr) {
    double value = 0;
    return expr->kind == EXPR_BINARY && (expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL) &&
           is_truth_value(expr->operands.items[0]) &&
           constant_value(dialect, expr->operands.items[1], &value) && value == -1;
}

static void warn(const OperatorCheck *check, const Expr *expr, const char *message, const char *reason) {
    Analysis *analysis = check->analysis;
    finding_explain(
        report(analysis, RULE_FOREIGN_OPERATOR, SEVERITY_WARNING, check->id, expr->span, "%s", message),
        "On %s, %s", analysis->dialect->machine, reason);
}

static void check_operator(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                           void *context) {
    const OperatorCheck *check = context;
    const Dialect *dialect = check->analysis->dialect;
    if (dialect->has_boolean_logic && has_mask(dialect, expr))
        warn(check, expr, "this gives only 0 or 1",
             "AND and OR ask whether each side is 0. They do not work on bits.");
    else if (dialect->has_boolean_logic && expects_minus_one(dialect, expr))
        warn(check, expr, "a comparison never gives -1", "true is 1.");
    else if (dialect->has_tight_prefixes && is_even_power(dialect, expr) &&
             depends_on_prefix_order(check->analysis->program, expr))
        warn(check, expr, "this is never negative",
             "a minus sign binds more tightly than ^. Write -(X^2) for -X^2.");
}

void check_operators(Analysis *analysis) {
    if (!analysis->dialect->has_boolean_logic && !analysis->dialect->has_tight_prefixes)
        return;
    for (OperatorCheck check = {analysis}; check.id < analysis->program->statement_count; check.id++)
        stmt_visit_all(statement_at(analysis, check.id), check_operator, &check);
}
