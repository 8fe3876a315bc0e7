// Judges branches from the text around them: which the player or chance decides, and which edges are
// doubtful.
#include "analyzer/flow/graph.h"

// How far before a test its variable may have been asked for, in statements.
enum {
    FRESH_DISTANCE = 12
};

static bool is_unpredictable(Function function) {
    return function == FUNCTION_RND || function == FUNCTION_RND_OPTIONAL || function == FUNCTION_RND_WHOLE ||
           function == FUNCTION_INKEY || function == FUNCTION_INPUT;
}

static const Expr *tested_by(const Stmt *statement) {
    if (statement->kind == STMT_IF)
        return statement->branch.condition;
    return statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB ? statement->selector : NULL;
}

static bool takes_answer(const Stmt *statement) {
    return statement->kind == STMT_INPUT ||
           (statement->kind == STMT_LET && expr_calls(statement->let.value, is_unpredictable));
}

// A short subroutine that asks a question or waits for a key.
static bool asks_for(const Graph *graph, const Stmt *call, VariableId variable) {
    StatementId entry = call->kind == STMT_GOSUB ? call->targets.items[0].statement : NO_STATEMENT;
    for (StatementId id = entry; id < graph->program->statement_count && id - entry <= FRESH_DISTANCE &&
                                 graph->program->statements[id].kind != STMT_RETURN;
         id++) {
        if (statement_writes(graph->variables, id, variable))
            return takes_answer(&graph->program->statements[id]);
    }
    return false;
}

static bool is_fresh(const Graph *graph, StatementId test, VariableId variable) {
    for (StatementId id = test; id-- > 0 && test - id <= FRESH_DISTANCE;) {
        const Stmt *statement = &graph->program->statements[id];
        if (statement_writes(graph->variables, id, variable))
            return takes_answer(statement);
        if (asks_for(graph, statement, variable))
            return true;
    }
    return false;
}

// The subscripts of an answer that is kept in an array don't count.
static bool reads_only_fresh(const Graph *graph, StatementId test, const Expr *expr, bool *any_fresh) {
    if (expr && (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_ELEMENT)) {
        *any_fresh = true;
        return is_fresh(graph, test, variable_of(graph->variables, expr));
    }
    for (guint i = 0; expr && i < expr->operands.count; i++) {
        if (!reads_only_fresh(graph, test, expr->operands.items[i], any_fresh))
            return false;
    }
    return true;
}

static bool is_choice(const Graph *graph, StatementId id) {
    const Expr *tested = tested_by(&graph->program->statements[id]);
    if (!tested)
        return false;
    bool any_fresh = expr_calls(tested, is_unpredictable);
    return reads_only_fresh(graph, id, tested, &any_fresh) && any_fresh;
}

// Where an IF's THEN part ends up jumping, or NO_STATEMENT.
static StatementId jump_of(const Program *program, StatementId branch) {
    const Stmt *last = &program->statements[program->statements[branch].branch.otherwise - 1];
    return last->kind == STMT_GOTO ? last->targets.items[0].statement : NO_STATEMENT;
}

static bool share_variable(const Graph *graph, StatementId earlier, StatementId later) {
    FOR_EACH_ACCESS(access, graph->variables, earlier) {
        if (expr_mentions(graph->variables, tested_by(&graph->program->statements[later]), access->variable))
            return true;
    }
    return false;
}

// The test of the same variable that leads straight to `id` when it fails, or NO_STATEMENT.
static StatementId previous_case(const Graph *graph, StatementId id) {
    FOR_EACH_EDGE_TO(edge, graph, id) {
        const Stmt *earlier = &graph->program->statements[edge->from];
        if (edge->kind == EDGE_OTHERWISE && earlier->kind == STMT_IF && share_variable(graph, edge->from, id))
            return edge->from;
    }
    return NO_STATEMENT;
}

// The last of a run of IFs on one variable, which together may cover every value. Tests that jump back, or to
// one place, are checks on an answer instead, and the way past them is the main road.
static bool is_last_case(const Graph *graph, StatementId id) {
    const Program *program = graph->program;
    StatementId previous = previous_case(graph, id);
    StatementId next = program->statements[id].branch.otherwise;
    if (previous == NO_STATEMENT)
        return false;
    if (next < program->statement_count && program->statements[next].kind == STMT_IF &&
        share_variable(graph, id, next))
        return false;
    bool checks_range = program->statements[id].branch.condition->kind == EXPR_BINARY &&
                        program->statements[id].branch.condition->op != OP_EQUAL;
    StatementId jump = jump_of(program, id);
    bool rejects = jump != NO_STATEMENT &&
                   (jump == jump_of(program, previous) || (jump <= id && jump_of(program, previous) <= id));
    return !(checks_range && rejects);
}

static bool is_doubtful(const Graph *graph, const Edge *edge) {
    const Stmt *statement = &graph->program->statements[edge->from];
    switch (statement->kind) {
    case STMT_INVALID: return edge->kind != EDGE_OTHERWISE;
    case STMT_IF: return edge->kind == EDGE_OTHERWISE && is_last_case(graph, edge->from);
    case STMT_ON_GOTO:
    case STMT_ON_GOSUB: return edge->kind == EDGE_ONWARD && statement->targets.count > 1;
    case STMT_FOR: return edge->kind == EDGE_OTHERWISE;
    default: return edge->kind == EDGE_GUESS;
    }
}

void graph_judge_branches(Graph *graph) {
    for (StatementId id = 0; id < graph->program->statement_count; id++)
        graph->nodes[id].is_choice = is_choice(graph, id);
    for (guint i = 0; i < graph->edges->len; i++) {
        Edge *edge = &g_array_index(graph->edges, Edge, i);
        edge->doubtful = is_doubtful(graph, edge);
    }
}
