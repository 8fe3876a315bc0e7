#include "grammars/ast/walk.h"

typedef struct {
    ExprVisitor visit;
    void *context;
} Walk;

static void offer(const Walk *walk, const Expr *expr, Use use, ParameterKind wanted) {
    if (expr)
        walk->visit(expr, use, wanted, walk->context);
}

static void offer_number(const Walk *walk, const Expr *expr) {
    offer(walk, expr, USE_READ, PARAMETER_NUMBER);
}

static void offer_each(const Walk *walk, ExprList list, Use use, ParameterKind wanted) {
    for (guint i = 0; i < list.count; i++)
        offer(walk, list.items[i], use, wanted);
}

static void offer_argument(const Walk *walk, const Expr *argument, ParameterKind kind) {
    switch (kind) {
    case PARAMETER_NUMBER:
    case PARAMETER_FILE:
    case PARAMETER_ARRAY_READ: offer_number(walk, argument); break;
    case PARAMETER_STRING: offer(walk, argument, USE_READ, PARAMETER_STRING); break;
    case PARAMETER_VARIABLE: offer(walk, argument, USE_UPDATE, PARAMETER_ANY); break;
    case PARAMETER_STRING_TARGET: offer(walk, argument, USE_UPDATE, PARAMETER_STRING); break;
    case PARAMETER_ARRAY_WRITTEN: offer(walk, argument, USE_WRITE, PARAMETER_NUMBER); break;
    case PARAMETER_ARRAY_NAME: offer(walk, argument, USE_MENTION, PARAMETER_ANY); break;
    default: offer(walk, argument, USE_READ, PARAMETER_ANY); break;
    }
}

ParameterKind command_parameter(Command command, guint position) {
    if (command == COMMAND_FIELD && position > 0)
        return position % 2 ? PARAMETER_NUMBER : PARAMETER_STRING_TARGET;
    return signature_parameter(command_signature(command), position);
}

static void offer_print_items(const Walk *walk, const Stmt *statement) {
    offer_number(walk, statement->print.file);
    offer_number(walk, statement->print.at);
    for (guint i = 0; i < statement->print.item_count; i++) {
        PrintItem item = statement->print.items[i];
        ParameterKind wanted = item.kind == PRINT_USING ? PARAMETER_STRING : PARAMETER_NUMBER;
        offer(walk, item.value, USE_READ, item.kind == PRINT_VALUE ? PARAMETER_ANY : wanted);
    }
}

void stmt_visit_roots(const Stmt *statement, ExprVisitor visit, void *context) {
    const Walk *walk = &(Walk){visit, context};
    switch (statement->kind) {
    case STMT_LET:
        offer(walk, statement->let.value, USE_READ, PARAMETER_ANY);
        offer(walk, statement->let.target, USE_WRITE, PARAMETER_ANY);
        break;
    case STMT_PRINT: offer_print_items(walk, statement); break;
    case STMT_INPUT:
        offer_number(walk, statement->input.file);
        offer(walk, statement->input.prompt, USE_READ, PARAMETER_STRING);
        offer_each(walk, statement->input.targets, USE_WRITE,
                   statement->keyword == KW_LINE_INPUT ? PARAMETER_STRING : PARAMETER_ANY);
        break;
    case STMT_READ: offer_each(walk, statement->variables, USE_WRITE, PARAMETER_ANY); break;
    case STMT_DIM: offer_each(walk, statement->variables, USE_DECLARE, PARAMETER_ANY); break;
    case STMT_COMMON: offer_each(walk, statement->variables, USE_MENTION, PARAMETER_ANY); break;
    case STMT_DEF_FN:
        offer(walk, statement->def_fn.body, USE_READ, PARAMETER_ANY);
        offer(walk, statement->def_fn.head, USE_MENTION, PARAMETER_ANY);
        break;
    case STMT_IF:
    case STMT_WHILE: offer_number(walk, statement->branch.condition); break;
    case STMT_FOR:
        offer_number(walk, statement->loop.start);
        offer_number(walk, statement->loop.limit);
        offer_number(walk, statement->loop.step);
        offer(walk, statement->loop.variable, USE_WRITE, PARAMETER_NUMBER);
        break;
    case STMT_NEXT: offer(walk, statement->loop.variable, USE_MENTION, PARAMETER_ANY); break;
    case STMT_ON_GOTO:
    case STMT_ON_GOSUB: offer_number(walk, statement->selector); break;
    case STMT_ON_EVENT: offer_number(walk, statement->event.argument); break;
    case STMT_COMMAND:
        for (guint i = 0; i < statement->command.arguments.count; i++)
            offer_argument(walk, statement->command.arguments.items[i],
                           command_parameter(statement->command.id, i));
        break;
    default: break;
    }
}

static void descend(const Expr *expr, Use use, ParameterKind wanted, void *context) {
    const Walk *outer = context;
    const Walk *walk = &(Walk){descend, context};
    if (expr->kind == EXPR_FUNCTION) {
        for (guint i = 0; i < expr->operands.count; i++)
            offer_argument(walk, expr->operands.items[i],
                           signature_parameter(function_signature(expr->call.function), i));
    } else if (expr->kind == EXPR_USER_FUNCTION) {
        offer_each(walk, expr->operands, use, PARAMETER_ANY);
    } else {
        bool takes_strings = expr->kind == EXPR_BINARY && (expr->op == OP_ADD || operator_compares(expr->op));
        offer_each(walk, expr->operands, USE_READ, takes_strings ? PARAMETER_ANY : PARAMETER_NUMBER);
    }
    offer(outer, expr, use, wanted);
}

void stmt_visit_all(const Stmt *statement, ExprVisitor visit, void *context) {
    stmt_visit_roots(statement, descend, &(Walk){visit, context});
}

void expr_visit_all(const Expr *expr, ExprVisitor visit, void *context) {
    descend(expr, USE_READ, PARAMETER_ANY, &(Walk){visit, context});
}

bool expr_compares_with_sum(const Expr *expr) {
    const Expr *right =
        expr->kind == EXPR_BINARY && operator_compares(expr->op) ? expr->operands.items[1] : NULL;
    return right && right->kind == EXPR_BINARY && right->op == OP_ADD &&
           right->span.start == right->operands.items[0]->span.start;
}
