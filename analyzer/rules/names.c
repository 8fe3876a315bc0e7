// The rules for names that don't mean what they seem to: another dialect's keyword, a second spelling of a
// variable, or the wrong type. Other rules ask this file, so that such a name gets one finding.
#include <string.h>

#include "analyzer/rules/checks.h"
#include "grammars/dialect/lexicon.h"
#include "grammars/families/families.h"

// foreign-keyword, where the word silently reads as a variable.

// The keyword that this access misreads as a name, or KW_NONE.
static Keyword misread_keyword(Analysis *analysis, const Access *access) {
    const Dialect *dialect = analysis->dialect;
    const Expr *expr = access->expr;
    if (access->vague || span_length(expr->named.span) < 3)
        return KW_NONE;
    if (!dialect->whole_words) {
        g_autofree char *spelling = program_spelling(analysis->program, expr->named.span);
        if (!dialect_has_keyword(dialect, KW_ELSE) && strstr(spelling, "ELSE"))
            return KW_ELSE;
        if (!dialect_has_keyword(dialect, KW_DEF) && g_str_has_prefix(spelling, "DEFFN"))
            return KW_DEF;
    }
    Keyword inside = foreign_word_in_name(analysis->program, expr, access->use == USE_WRITE);
    if (inside)
        return inside;
    // A program that assigns to the name has made it its own.
    bool is_assigned = analysis_variables(analysis)->items[access->variable].write_count > 0;
    return access->use == USE_READ && !is_assigned ? foreign_function_named(analysis->program, expr)
                                                   : KW_NONE;
}

bool statement_misreads_keyword(Analysis *analysis, StatementId id) {
    FOR_EACH_ACCESS(access, analysis_variables(analysis), id) {
        if (misread_keyword(analysis, access))
            return true;
    }
    return false;
}

bool is_misread_variable(Analysis *analysis, VariableId variable) {
    return statement_misreads_keyword(analysis,
                                      analysis_variables(analysis)->items[variable].accesses[0]->statement);
}

static void report_misread(Analysis *analysis, const Access *access, Keyword keyword) {
    const Variable *variable = &analysis_variables(analysis)->items[access->variable];
    g_autofree char *owners = dialects_with_keyword(keyword);
    Finding *finding =
        report(analysis, RULE_FOREIGN_KEYWORD, SEVERITY_WARNING, access->statement, access->expr->named.span,
               "%s has no %s", analysis->dialect->machine, keyword_spelling(keyword));
    const char *kind = variable->kind == VARIABLE_ARRAY ? "array" : "variable";
    const char *suffix = variable->type == TYPE_STRING ? "$" : "";
    const char *outcome = access->use != USE_READ || variable->write_count ? ""
                          : *suffix                                        ? ", which is empty"
                                                                           : ", which gives 0";
    finding_explain(finding, "It takes `%s` for the %s %s%s%s.",
                    phrase_quote(analysis, access->expr->named.span), kind, variable->name->stem, suffix,
                    outcome);
    finding_explain(finding, "%s is a keyword of %s.", keyword_spelling(keyword), owners);
}

// One finding for each missing function, at its first use; and one for each ELSE and DEF.
void check_foreign_names(Analysis *analysis) {
    const Variables *variables = analysis_variables(analysis);
    bool reported[KEYWORD_COUNT] = {false};
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        FOR_EACH_ACCESS(access, variables, id) {
            Keyword keyword = misread_keyword(analysis, access);
            if (keyword && !reported[keyword])
                report_misread(analysis, access, keyword);
            reported[keyword] = keyword != KW_ELSE && keyword != KW_DEF;
            reported[KW_FN] |= keyword == KW_DEF;
        }
    }
}

// name-clash, where two spellings are one variable because only the first letters count.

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

// type-mismatch

typedef struct {
    const Variables *variables;
    StatementId id;
    const Expr *wrong;    // the first expression of the wrong kind
    ParameterKind wanted; // in its place
    const Expr *other;    // what it disagrees with, if that is another expression
} TypeCheck;

static bool require(TypeCheck *check, const Expr *expr, ParameterKind wanted) {
    ParameterKind kind =
        wanted == PARAMETER_ANY ? wanted : expression_kind(check->variables, check->id, expr);
    if (check->wrong || kind == wanted || kind == PARAMETER_ANY)
        return false;
    check->wrong = expr;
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
    const Expr *wrong = check_statement(analysis, id).wrong;
    const Expr *function = wrong ? function_without_dollar(analysis, id) : NULL;
    return function ? function : wrong && expr_is_named(wrong) ? wrong : NULL;
}

static const char *kind_name(ParameterKind kind) {
    return kind == PARAMETER_STRING ? "a string" : "a number";
}

static void report_mismatch(Analysis *analysis, const TypeCheck *check) {
    const char *wrong = phrase_quote(analysis, check->wrong->span);
    const char *kind = kind_name(check->wanted == PARAMETER_STRING ? PARAMETER_NUMBER : PARAMETER_STRING);
    g_autofree char *need = check->other
                                ? g_strdup_printf("`%s` is %s", phrase_quote(analysis, check->other->span),
                                                  kind_name(check->wanted))
                                : g_strdup_printf("%s is needed", kind_name(check->wanted));
    Finding *finding =
        report(analysis, RULE_TYPE_MISMATCH,
               statement_at(analysis, check->id)->kind == STMT_DEF_FN ? SEVERITY_WARNING : SEVERITY_ERROR,
               check->id, check->wrong->span, "`%s` is %s, but %s", wrong, kind, need);
    explain_stop(analysis, finding, ERR_TYPE_MISMATCH);
    const Expr *function = function_without_dollar(analysis, check->id);
    if (function) {
        const char *spelling = phrase_quote(analysis, function->named.span);
        finding_explain(finding, "`%s` is read as a variable. The function is %s$.", spelling, spelling);
    }
}

static void check_loop_variable(Analysis *analysis, StatementId id) {
    const Expr *variable = statement_at(analysis, id)->loop.variable;
    if (variable->named.name->suffix == '#')
        explain_stop(analysis,
                     report(analysis, RULE_TYPE_MISMATCH, SEVERITY_ERROR, id, variable->span,
                            "a loop can't count in double precision"),
                     ERR_TYPE_MISMATCH);
}

void check_types(Analysis *analysis) {
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        TypeCheck check = check_statement(analysis, id);
        if (check.wrong && !statement_misreads_keyword(analysis, id))
            report_mismatch(analysis, &check);
        else if (statement_at(analysis, id)->kind == STMT_FOR)
            check_loop_variable(analysis, id);
    }
}

bool has_type_mismatch(Analysis *analysis, StatementId id) {
    return check_statement(analysis, id).wrong != NULL;
}
