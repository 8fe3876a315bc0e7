// type-mismatch
#include "analyzer/rules/types.h"

#include "analyzer/rules/checks.h"
#include "analyzer/rules/foreign_names.h"
#include "grammars/dialect/lexicon.h"

typedef struct {
    const Variables *variables;
    StatementId id;
    const Expr *culprit;  // the first expression of the wrong kind
    ParameterKind wanted; // in its place
    const Expr *other;    // what it disagrees with, if that is another expression
} TypeCheck;

static bool require(TypeCheck *check, const Expr *expr, ParameterKind wanted) {
    ParameterKind kind =
        wanted == PARAMETER_ANY ? wanted : expression_kind(check->variables, check->id, expr);
    if (check->culprit || kind == wanted || kind == PARAMETER_ANY)
        return false;
    check->culprit = expr;
    check->wanted = wanted;
    return true;
}

// How sure it is that an expression's kind was intended: a literal or a function is surer than a name, and a
// name with a dollar is surer than one without.
static int confidence(const TypeCheck *check, const Expr *expr) {
    if (!expr_is_named(expr))
        return 2;
    return expression_kind(check->variables, check->id, expr) == PARAMETER_STRING;
}

static void require_alike(TypeCheck *check, const Expr *left, const Expr *right) {
    const Expr *suspect = confidence(check, left) < confidence(check, right) ? left : right;
    const Expr *other = suspect == left ? right : left;
    if (require(check, suspect, expression_kind(check->variables, check->id, other)))
        check->other = other;
}

static void check_user_call(TypeCheck *check, const Expr *call) {
    const Variable *function = &check->variables->items[variable_of(check->variables, call)];
    const Access *definition = function->accesses[0];
    if (function->write_count != 1 || definition->use != USE_WRITE)
        return;
    ExprList parameters = definition->expr->operands;
    for (guint i = 0; i < MIN(call->operands.count, parameters.count); i++)
        require(check, call->operands.items[i],
                expression_kind(check->variables, check->id, parameters.items[i]));
}

static void check_expression(const Expr *expr, Use use, ParameterKind wanted, void *context) {
    TypeCheck *check = context;
    if (expr->kind == EXPR_BINARY && (expr->op == OP_ADD || operator_compares(expr->op)))
        require_alike(check, expr->operands.items[0], expr->operands.items[1]);
    else if (expr->kind == EXPR_USER_FUNCTION && use == USE_READ)
        check_user_call(check, expr);
    require(check, expr, wanted);
}

static TypeCheck check_statement(Analysis *analysis, StatementId id) {
    const Stmt *statement = statement_at(analysis, id);
    TypeCheck check = {analysis_variables(analysis), id};
    stmt_visit_all(statement, check_expression, &check);
    if (statement->kind == STMT_LET)
        require_alike(&check, statement->let.target, statement->let.value);
    else if (statement->kind == STMT_DEF_FN)
        require_alike(&check, statement->def_fn.head, statement->def_fn.body);
    else if (stmt_is_command(statement, COMMAND_SWAP))
        require_alike(&check, statement->command.arguments.items[0], statement->command.arguments.items[1]);
    return check;
}

// LEFT(A$,1) is an array with a string for a subscript. Returns the element whose name lacks only a dollar.
static const Expr *function_without_dollar(Analysis *analysis, StatementId id) {
    FOR_EACH_ACCESS(access, analysis_variables(analysis), id) {
        g_autofree char *spelling = program_spelling(analysis->program, access->expr->named.span);
        g_autofree char *with_dollar = g_strconcat(spelling, "$", NULL);
        if (access->use == USE_READ && lexicon_find(dialect_lexicon(analysis->dialect), with_dollar))
            return access->expr;
    }
    return NULL;
}

const Expr *mistyped_name(Analysis *analysis, StatementId id) {
    const Expr *culprit = check_statement(analysis, id).culprit;
    const Expr *function = culprit ? function_without_dollar(analysis, id) : NULL;
    return function ? function : culprit && expr_is_named(culprit) ? culprit : NULL;
}

static const char *kind_name(ParameterKind kind) {
    return kind == PARAMETER_STRING ? "a string" : "a number";
}

static void suggest_name(Analysis *analysis, const TypeCheck *check, Finding *finding) {
    const Expr *function = function_without_dollar(analysis, check->id);
    VariableId variable = variable_of(check->variables, check->culprit);
    if (function) {
        const char *spelling = phrase_quote(analysis, function->named.span);
        finding_explain(finding, "`%s` is read as a variable. The function is %s$.", spelling, spelling);
        finding_offer(finding, (Fix){function->named.span, g_strconcat(spelling, "$", NULL)});
    } else if (variable != NO_VARIABLE) {
        VariableKind kind = check->variables->items[variable].kind;
        VariableId twin = variable_twin(check->variables, variable, kind, check->wanted == PARAMETER_STRING);
        if (twin == NO_VARIABLE)
            return;
        Span spelt = check->variables->items[twin].accesses[0]->expr->named.span;
        finding_offer(finding, (Fix){check->culprit->named.span, program_spelling(analysis->program, spelt)});
        finding_relate(finding, place_of(analysis, check->variables->items[twin].accesses[0]->statement),
                       "Did you mean %s, as on line %u?", phrase_variable(analysis, twin),
                       line_of(analysis, check->variables->items[twin].accesses[0]->statement));
    }
}

static Finding *explain_stop(Analysis *analysis, Finding *finding) {
    finding_explain(finding, "%s stops here with %s.", analysis->dialect->machine,
                    phrase_error(analysis, ERR_TYPE_MISMATCH));
    return finding;
}

static void report_mismatch(Analysis *analysis, const TypeCheck *check) {
    const char *culprit = phrase_quote(analysis, check->culprit->span);
    const char *kind = kind_name(check->wanted == PARAMETER_STRING ? PARAMETER_NUMBER : PARAMETER_STRING);
    g_autofree char *need = check->other
                                ? g_strdup_printf("`%s` is %s", phrase_quote(analysis, check->other->span),
                                                  kind_name(check->wanted))
                                : g_strdup_printf("%s is needed", kind_name(check->wanted));
    Finding *finding =
        report(analysis, RULE_TYPE_MISMATCH,
               statement_at(analysis, check->id)->kind == STMT_DEF_FN ? SEVERITY_WARNING : SEVERITY_ERROR,
               check->id, check->culprit->span, "`%s` is %s, but %s", culprit, kind, need);
    suggest_name(analysis, check, explain_stop(analysis, finding));
}

static void check_loop_variable(Analysis *analysis, StatementId id) {
    const Expr *variable = statement_at(analysis, id)->loop.variable;
    if (variable->named.name->suffix == '#')
        explain_stop(analysis, report(analysis, RULE_TYPE_MISMATCH, SEVERITY_ERROR, id, variable->span,
                                      "a loop can't count in double precision"));
}

void check_types(Analysis *analysis) {
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        TypeCheck check = check_statement(analysis, id);
        if (check.culprit && !statement_misreads_keyword(analysis, id))
            report_mismatch(analysis, &check);
        else if (statement_at(analysis, id)->kind == STMT_FOR)
            check_loop_variable(analysis, id);
    }
}

bool has_type_mismatch(Analysis *analysis, StatementId id) {
    return check_statement(analysis, id).culprit != NULL;
}
