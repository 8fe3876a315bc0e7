#include "analyzer/core/failures.h"

#include "analyzer/core/constants.h"
#include "grammars/ast/walk.h"

Rule error_rule(BasicError error) {
    switch (error) {
    case ERR_SYNTAX:
    case ERR_MISSING_OPERAND: return RULE_SYNTAX_ERROR;
    case ERR_TYPE_MISMATCH: return RULE_TYPE_MISMATCH;
    case ERR_UNDEFINED_LINE: return RULE_UNDEFINED_LINE;
    case ERR_UNDEFINED_FUNCTION: return RULE_UNINITIALIZED;
    case ERR_NEXT_WITHOUT_FOR:
    case ERR_WEND_WITHOUT_WHILE: return RULE_NEXT_WITHOUT_FOR;
    case ERR_FOR_WITHOUT_NEXT:
    case ERR_WHILE_WITHOUT_WEND: return RULE_FOR_WITHOUT_NEXT;
    case ERR_RETURN_WITHOUT_GOSUB: return RULE_RETURN_WITHOUT_GOSUB;
    case ERR_DUPLICATE_DEFINITION: return RULE_REDIM;
    case ERR_SUBSCRIPT: return RULE_SUBSCRIPT;
    case ERR_ILLEGAL_FUNCTION_CALL: return RULE_ILLEGAL_ARGUMENT;
    case ERR_DIVISION_BY_ZERO: return RULE_DIVISION_BY_ZERO;
    case ERR_OUT_OF_STRING_SPACE: return RULE_STRING_SPACE;
    case ERR_OUT_OF_DATA: return RULE_OUT_OF_DATA;
    default: return RULE_RUN_TIME_ERROR;
    }
}

static RuleSet fitting_rules(BasicError error) {
    RuleSet usual = rule_bit(error_rule(error));
    switch (error) {
    case ERR_SYNTAX:
    case ERR_MISSING_OPERAND:
    case ERR_TYPE_MISMATCH:
    case ERR_UNDEFINED_FUNCTION:
        return usual | RULE_BIT(SYNTAX_ERROR) | RULE_BIT(TYPE_MISMATCH) | RULE_BIT(FOREIGN_KEYWORD) |
               RULE_BIT(NAME_CLASH) | RULE_BIT(HIDDEN_KEYWORD) | RULE_BIT(LATER_MODEL);
    case ERR_SUBSCRIPT: return usual | RULE_BIT(FOREIGN_KEYWORD) | RULE_BIT(LATER_MODEL);
    case ERR_ILLEGAL_FUNCTION_CALL:
    case ERR_OVERFLOW:
        return usual | RULE_BIT(ILLEGAL_ARGUMENT) | RULE_BIT(SUBSCRIPT) | RULE_BIT(SPRITE_SIZE) |
               RULE_BIT(OFF_SCREEN);
    case ERR_OUT_OF_MEMORY: return usual | RULE_BIT(STACK_LEAK);
    default: return usual;
    }
}

RuleSet crashing_rules(void) {
    RuleSet rules = 0;
#define X(name, number, code, message) rules |= fitting_rules(ERR_##name);
    BASIC_ERRORS(X)
#undef X
    // Most of its findings are of variables, which read as 0.
    return rules & ~RULE_BIT(UNINITIALIZED);
}

static bool spans_meet(Span one, Span other) {
    return one.start <= other.end && other.start <= one.end;
}

typedef struct {
    Span span;
    const Expr *expr;
    bool may_vary; // evaluating it again need not give the same value
} Culprit;

static void note_culprit(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                         void *context) {
    Culprit *culprit = context;
    if (expr->span.start < culprit->span.start || expr->span.end > culprit->span.end)
        return;
    if (span_length(expr->span) == span_length(culprit->span))
        culprit->expr = expr;
    culprit->may_vary |= expr->kind == EXPR_USER_FUNCTION ||
                         (expr->kind == EXPR_FUNCTION && function_varies(expr->call.function));
}

// One error may come from either end of a range, and from any of several subscripts or arguments. So the
// finding's own expression is evaluated where the machine failed. False if that can't tell.
static bool has_other_cause(const Machine *machine, const Finding *finding) {
    Location at = machine_location(machine);
    Culprit culprit = {finding->place.span};
    if (finding->passes_limit && at.statement == finding->statement &&
        at.statement < at.program->statement_count)
        stmt_visit_all(&at.program->statements[at.statement], note_culprit, &culprit);
    if (!culprit.expr || culprit.may_vary)
        return false;
    g_autoptr(Machine) copy = machine_copy(machine);
    g_auto(Failure) failure = {0};
    Value value;
    return machine_evaluate(copy, at.program, culprit.expr, &value, &failure) && !value.is_text &&
           (number_to_double(value.number) - finding->limit) * finding->passes_limit <= 0;
}

bool failure_proves(const Machine *machine, const Finding *finding) {
    const Failure *failure = machine_failure(machine);
    StatementId statement = machine_location(machine).statement;
    // A statement may have several subscripts, calls or divisions, of which one has failed.
    const RuleSet of_expressions = RULE_BIT(SUBSCRIPT) | RULE_BIT(UNINITIALIZED) |
                                   RULE_BIT(ILLEGAL_ARGUMENT) | RULE_BIT(DIVISION_BY_ZERO);
    RuleSet rule = rule_bit(finding->rule);
    return failure->line == finding->place.line && rule & fitting_rules(failure->error) &&
           (spans_meet(failure->span, finding->place.span) ||
            (statement == finding->statement && !(rule & of_expressions))) &&
           !has_other_cause(machine, finding);
}

typedef struct {
    Span span;
    bool is_element;
} FailedExpr;

static void note_failed_element(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                                void *context) {
    FailedExpr *failed = context;
    failed->is_element |= expr->kind == EXPR_ELEMENT && expr->span.start == failed->span.start &&
                          expr->span.end == failed->span.end;
}

// A negative subscript is an illegal function call to the machines.
static bool is_bad_subscript(const Stmt *statement, const Failure *failure) {
    FailedExpr failed = {failure->span};
    if (failure->error == ERR_ILLEGAL_FUNCTION_CALL)
        stmt_visit_all(statement, note_failed_element, &failed);
    return failed.is_element;
}

static bool is_host_error(BasicError error) {
    return error >= ERR_INTERNAL || error == ERR_DEVICE_TIMEOUT || error == ERR_DEVICE_FAULT ||
           error == ERR_OUT_OF_PAPER;
}

Rule failure_rule(const Program *program, const Failure *failure, StatementId statement) {
    if (is_host_error(failure->error))
        return RULE_COUNT;
    if (statement >= program->statement_count)
        return error_rule(failure->error);
    const Stmt *failed = &program->statements[statement];
    if (stmt_is_command(failed, COMMAND_ERROR))
        return RULE_COUNT;
    if (failure->error == ERR_OUT_OF_MEMORY &&
        (failed->kind == STMT_GOSUB || failed->kind == STMT_ON_GOSUB ||
         (failed->kind == STMT_FOR && program->dialect->runtime->stack.room)))
        return RULE_STACK_LEAK;
    return is_bad_subscript(failed, failure) ? RULE_SUBSCRIPT : error_rule(failure->error);
}
