// Builds the graph in passes: each statement's own edges, guesses for missing lines, what can return, what is
// reached, loops, and basic blocks. The edges are indexed again after each pass that adds some.
#include "analyzer/flow/graph.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/core/likeness.h"
#include "analyzer/flow/loops.h"
#include "analyzer/flow/printed_commands.h"

// The edges that each statement has by itself. Those that depend on the stack come later.

static void add_targets(Graph *graph, StatementId id, EdgeKind kind) {
    TargetList targets = graph->program->statements[id].targets;
    for (guint i = 0; i < targets.count; i++) {
        if (targets.items[i].statement != NO_STATEMENT &&
            !stmt_turns_trap_off(&graph->program->statements[id]))
            graph_add_edge(graph, id, targets.items[i].statement, kind);
    }
}

static bool command_ends_run(const Dialect *dialect, const Stmt *statement) {
    switch (statement->command.id) {
    case COMMAND_EDITING: return statement->keyword != KW_LIST || !dialect->runtime->list_goes_on;
    case COMMAND_CHAIN:
    case COMMAND_ERROR:
    case COMMAND_LOAD:
    case COMMAND_MERGE:
    case COMMAND_NEW:
    case COMMAND_RUN_FILE:
    case COMMAND_SYSTEM:
    case COMMAND_TERM: return true;
    default: return statement->keyword == KW_CLOAD || statement_reloads(statement);
    }
}

// CHAIN may name this very program, or merge into it, and go on at one of its lines.
static void add_chain_edge(Graph *graph, StatementId id) {
    const Stmt *statement = &graph->program->statements[id];
    const Expr *argument = expr_list_at(statement->command.arguments, 1);
    double number = 0;
    if (argument && constant_value(graph->program->dialect, argument, &number) && number >= 0 &&
        number <= G_MAXUINT16) {
        const Line *line = program_find_line(graph->program, (LineNumber)number);
        if (line)
            graph_add_edge(graph, id, line->first, EDGE_GUESS);
    }
}

static void add_command_edges(Graph *graph, StatementId id, bool resumes_next) {
    const Stmt *statement = &graph->program->statements[id];
    if (!command_ends_run(graph->program->dialect, statement)) {
        graph_add_edge(graph, id, id + 1, statement->command.id == COMMAND_POP ? EDGE_UNWIND : EDGE_ONWARD);
        return;
    }
    graph_add_edge(graph, id, graph->program->statement_count, EDGE_JUMP);
    if (resumes_next)
        graph_add_edge(graph, id, id + 1, EDGE_GUESS);
    if (statement->command.id == COMMAND_CHAIN)
        add_chain_edge(graph, id);
    if (statement_reloads(statement))
        graph_add_edge(graph, id, 0, EDGE_GUESS);
}

static bool surely_enters_loop(const Dialect *dialect, const Stmt *loop) {
    double start = 0;
    double limit = 0;
    double step = 1;
    return constant_value(dialect, loop->loop.start, &start) &&
           constant_value(dialect, loop->loop.limit, &limit) &&
           (!loop->loop.step || constant_value(dialect, loop->loop.step, &step)) &&
           (step == 0 ? limit != start : (limit - start) * step >= 0);
}

static void add_loop_edges(Graph *graph, StatementId id) {
    const Stmt *statement = &graph->program->statements[id];
    const Dialect *dialect = graph->program->dialect;
    graph_add_edge(graph, id, id + 1, EDGE_ONWARD);
    double value = 0;
    if (statement->kind == STMT_FOR) {
        if (dialect->for_skips_empty_loop && statement->loop.partner != NO_STATEMENT &&
            !surely_enters_loop(dialect, statement))
            graph_add_edge(graph, id, statement->loop.partner + 1, EDGE_OTHERWISE);
    } else if (statement->branch.otherwise != NO_STATEMENT &&
               !(constant_value(dialect, statement->branch.condition, &value) && value != 0)) {
        graph_add_edge(graph, id, statement->branch.otherwise + 1, EDGE_OTHERWISE);
    }
}

static void add_jump_edge(Graph *graph, StatementId id, StatementId to) {
    graph_add_edge(graph, id, to == NO_STATEMENT ? id + 1 : to, to == NO_STATEMENT ? EDGE_ONWARD : EDGE_JUMP);
}

// In `1F A THEN 100`, what is broken was an IF.
static bool precedes_then(const Program *program, StatementId id) {
    const Stmt *next = &program->statements[id + 1];
    return id + 1 < program_line_of(program, id)->end && next->kind == STMT_GOTO && next->keyword != KW_GOTO;
}

static void add_edges(Graph *graph, StatementId id, bool resumes_next) {
    const Program *program = graph->program;
    const Stmt *statement = &program->statements[id];
    switch (statement->kind) {
    case STMT_END:
    case STMT_STOP: add_jump_edge(graph, id, program->statement_count); return;
    case STMT_GOTO:
        add_targets(graph, id, EDGE_JUMP);
        // Another part may come back anywhere, and BASICODE's comes back to the next line.
        if (absent_lines_include(graph->variables->absent_lines, &statement->targets.items[0]))
            graph_add_edge(graph, id, id + 1, EDGE_GUESS);
        return;
    case STMT_ELSE: add_jump_edge(graph, id, program_line_of(program, id)->end); return;
    case STMT_WEND: add_jump_edge(graph, id, statement->branch.otherwise); return;
    case STMT_RETURN:
    case STMT_RESUME: add_targets(graph, id, EDGE_UNWIND); return;
    case STMT_FOR:
    case STMT_WHILE: add_loop_edges(graph, id); return;
    case STMT_COMMAND: add_command_edges(graph, id, resumes_next); return;
    case STMT_RUN:
        add_targets(graph, id, EDGE_RESTART);
        if (statement->targets.count == 0)
            graph_add_edge(graph, id, 0, EDGE_RESTART);
        return;
    case STMT_GOSUB:
        add_targets(graph, id, EDGE_CALL);
        if (statement->targets.items[0].statement != NO_STATEMENT)
            return;
        break;
    case STMT_ON_GOTO: add_targets(graph, id, EDGE_JUMP); break;
    case STMT_ON_GOSUB: add_targets(graph, id, EDGE_CALL); break;
    case STMT_ON_ERROR:
    case STMT_ON_EVENT:
        add_targets(graph, id, EDGE_TRAP);
        if (statement->keyword != KW_ONERR)
            break;
        add_jump_edge(graph, id, program_line_of(program, id)->end);
        return;
    case STMT_PRINT:
        if (!printed_command_may_end_run(printed_command(graph->variables, statement)))
            break;
        add_jump_edge(graph, id, program->statement_count);
        graph_add_edge(graph, id, id + 1, EDGE_GUESS); // if DOS does not see it, or code returns
        return;
    case STMT_IF: graph_add_edge(graph, id, statement->branch.otherwise, EDGE_OTHERWISE); break;
    case STMT_INVALID:
        add_targets(graph, id, EDGE_GUESS);
        if (statement->invalid.otherwise != NO_STATEMENT)
            graph_add_edge(graph, id, statement->invalid.otherwise, EDGE_OTHERWISE);
        else if (precedes_then(program, id))
            graph_add_edge(graph, id, program_line_of(program, id)->end, EDGE_GUESS);
        break;
    default: break;
    }
    graph_add_edge(graph, id, id + 1, EDGE_ONWARD);
}

static void graph_add_statement_edges(Graph *graph) {
    const Program *program = graph->program;
    bool resumes_next = false;
    for (StatementId id = 0; id < program->statement_count; id++)
        resumes_next |= program->statements[id].kind == STMT_RESUME && program->statements[id].resumes_next;
    for (StatementId id = 0; id < program->statement_count; id++)
        add_edges(graph, id, resumes_next);
}

// Which line a jump to a missing one was meant for.

// Each guess reads every line, and a listing with more missing lines than this is a fragment.
enum {
    MOST_GUESSES = 100,
    NEARBY_LINES = 12
};

static bool has_way_in(const Graph *graph, StatementId id) {
    FOR_EACH_EDGE_TO(edge, graph, id) {
        if (edge->kind != EDGE_GUESS)
            return true;
    }
    return id == 0 || graph->program->statements[id - 1].kind == STMT_GOSUB;
}

static bool is_data(const Program *program, const Line *line) {
    return program->statements[line->first].kind == STMT_DATA;
}

static int likelihood(const Graph *graph, const Stmt *jump, const char *typed, guint following, guint index) {
    const Line *line = &graph->program->lines[index];
    char number[16];
    g_snprintf(number, sizeof number, "%u", line->number);
    Slip slip = slip_between(typed, number);
    if ((slip == SLIP_NONE && index != following) ||
        is_data(graph->program, line) != (jump->kind == STMT_RESTORE))
        return 0;
    bool orphan = jump->kind != STMT_RESTORE && !has_way_in(graph, line->first);
    bool nearby = abs((int)index - (int)jump->line) <= NEARBY_LINES;
    return 4 * orphan + 2 * (slip >= SLIP_DROPPED_OR_ADDED) + (nearby && slip != SLIP_NONE) +
           (index == following);
}

StatementId guess_intended_line(const Graph *graph, StatementId jump, const Target *missing) {
    const Program *program = graph->program;
    char typed[16];
    g_snprintf(typed, sizeof typed, "%u", missing->number);
    guint following = program_line_from(program, missing->number);
    StatementId guess = NO_STATEMENT;
    int best = 2;
    for (guint index = 0; index < program->line_count; index++) {
        int score = likelihood(graph, &program->statements[jump], typed, following, index);
        if (score >= best)
            guess = score > best ? program->lines[index].first : NO_STATEMENT;
        best = MAX(best, score);
    }
    return guess;
}

// The edges are gathered first, since adding one would move those that guessing reads.
static void graph_add_guesses(Graph *graph) {
    const Program *program = graph->program;
    Edge guesses[MOST_GUESSES];
    guint count = 0;
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        for (guint i = 0; i < statement->targets.count && count < MOST_GUESSES; i++) {
            const Target *target = &statement->targets.items[i];
            if (target->statement == NO_STATEMENT && target->number != 0 && statement->kind != STMT_RESTORE &&
                !absent_lines_include(graph->variables->absent_lines, target))
                guesses[count++] = (Edge){id, guess_intended_line(graph, id, target)};
        }
    }
    for (guint i = 0; i < count; i++) {
        if (guesses[i].to != NO_STATEMENT && !has_way_in(graph, guesses[i].to))
            graph_add_edge(graph, guesses[i].from, guesses[i].to, EDGE_GUESS);
    }
}

// Judges branches from the text around them: which the player or chance decides, and which edges are
// unlikely.

// How far before a test its variable may have been asked for, in statements.
enum {
    FRESH_DISTANCE = 12
};

static const Expr *tested_by(const Stmt *statement) {
    if (statement->kind == STMT_IF)
        return statement->branch.condition;
    return statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB ? statement->selector : NULL;
}

static bool takes_answer(const Stmt *statement) {
    return statement->kind == STMT_INPUT ||
           (statement->kind == STMT_LET && expr_calls(statement->let.value, function_varies));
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
    bool any_fresh = expr_calls(tested, function_varies);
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

// SYS or EXEC just above a subroutine is the end of the main program, such as a reset.
static bool is_final_machine_code(const Graph *graph, const Edge *edge) {
    if (edge->kind != EDGE_ONWARD || !stmt_is_command(&graph->program->statements[edge->from], COMMAND_EXEC))
        return false;
    FOR_EACH_EDGE_TO(other, graph, edge->to) {
        if (other->kind == EDGE_CALL)
            return true;
    }
    return false;
}

static bool is_unlikely(const Graph *graph, const Edge *edge) {
    const Stmt *statement = &graph->program->statements[edge->from];
    switch (statement->kind) {
    case STMT_INVALID: return edge->kind != EDGE_OTHERWISE;
    case STMT_IF: return edge->kind == EDGE_OTHERWISE && is_last_case(graph, edge->from);
    case STMT_ON_GOTO:
    case STMT_ON_GOSUB: return edge->kind == EDGE_ONWARD && statement->targets.count > 1;
    case STMT_FOR: return edge->kind == EDGE_OTHERWISE;
    default: return edge->kind == EDGE_GUESS || is_final_machine_code(graph, edge);
    }
}

static void graph_judge_branches(Graph *graph) {
    for (StatementId id = 0; id < graph->program->statement_count; id++)
        graph->nodes[id].is_choice = is_choice(graph, id);
    for (guint i = 0; i < graph->edges->len; i++) {
        Edge *edge = &g_array_index(graph->edges, Edge, i);
        edge->is_unlikely = is_unlikely(graph, edge);
    }
}

// Edges and their indexes

void graph_add_edge(Graph *graph, StatementId from, StatementId to, EdgeKind kind) {
    Edge edge = {from, to, kind};
    g_array_append_val(graph->edges, edge);
    graph->has_traps |= kind == EDGE_TRAP;
    graph->traps_errors |= kind == EDGE_TRAP && graph->program->statements[from].kind == STMT_ON_ERROR;
}

// A counting sort, which also yields where each node's edges start.
static void sort_edges(const Edge *edges, guint count, bool by_destination, Edge *sorted, guint *first,
                       guint node_count) {
    g_autofree guint *next = g_new0(guint, node_count + 1);
    for (guint i = 0; i < count; i++)
        next[(by_destination ? edges[i].to : edges[i].from) + 1]++;
    first[0] = 0;
    for (guint node = 1; node <= node_count; node++)
        first[node] = next[node] += next[node - 1];
    for (guint i = 0; i < count; i++)
        sorted[next[by_destination ? edges[i].to : edges[i].from]++] = edges[i];
}

static void index_edges(Graph *graph) {
    Edge *edges = (Edge *)graph->edges->data;
    guint count = graph->edges->len;
    graph->edges_in = g_renew(Edge, graph->edges_in, count + 1);
    sort_edges(edges, count, true, graph->edges_in, graph->first_in, graph->node_count);
    sort_edges(graph->edges_in, count, false, edges, graph->first_out, graph->node_count);
}

const Edge *graph_edge_from(const Graph *graph, StatementId id, EdgeKinds kinds) {
    FOR_EACH_EDGE_FROM(edge, graph, id) {
        if (edge->kind & kinds)
            return edge;
    }
    return NULL;
}

void graph_spread(const Graph *graph, bool *marks, EdgeKinds kinds, bool backwards) {
    g_autofree StatementId *stack = g_new(StatementId, graph->node_count);
    guint depth = 0;
    for (StatementId id = 0; id < graph->node_count; id++) {
        if (marks[id])
            stack[depth++] = id;
    }
    const Edge *edges = backwards ? graph->edges_in : (const Edge *)graph->edges->data;
    const guint *first = backwards ? graph->first_in : graph->first_out;
    while (depth) {
        StatementId id = stack[--depth];
        for (const Edge *edge = edges + first[id]; edge < edges + first[id + 1]; edge++) {
            StatementId other = backwards ? edge->from : edge->to;
            if (edge->kind & kinds && !marks[other]) {
                marks[other] = true;
                stack[depth++] = other;
            }
        }
    }
}

// Returning

static bool is_call(const Stmt *statement) {
    return statement->kind == STMT_GOSUB || statement->kind == STMT_ON_GOSUB;
}

static bool callee_returns(const Graph *graph, StatementId call) {
    FOR_EACH_EDGE_FROM(edge, graph, call) {
        if (edge->kind == EDGE_CALL && graph->nodes[edge->to].can_return)
            return true;
    }
    return false;
}

static bool leads_to_return(const Graph *graph, StatementId id) {
    const Stmt *statement = &graph->program->statements[id];
    FOR_EACH_EDGE_FROM(edge, graph, id) {
        if (edge->kind & EDGES_SAME_FRAME && graph->nodes[edge->to].can_return)
            return true;
    }
    return (statement->kind == STMT_RETURN && statement->targets.count == 0) || may_go_anywhere(statement) ||
           (is_call(statement) && graph->nodes[id + 1].can_return && callee_returns(graph, id));
}

static void find_returning_nodes(Graph *graph) {
    guint count = graph->program->statement_count;
    g_auto(Worklist) work = worklist_new(count, true);
    for (StatementId id = 0; id < count; id++)
        worklist_add(&work, id);
    for (StatementId id = 0; worklist_take(&work, &id);) {
        if (graph->nodes[id].can_return || !leads_to_return(graph, id))
            continue;
        graph->nodes[id].can_return = true;
        FOR_EACH_EDGE_TO(edge, graph, id) {
            worklist_add(&work, edge->from);
        }
        if (id > 0)
            worklist_add(&work, id - 1);
    }
}

// An error can strike anywhere, so if its handler can reach a RETURN then any subroutine may return. So it
// may if a RETURN follows a POP, and goes back to an outer caller.
static bool any_call_may_return(const Graph *graph) {
    for (guint i = 0; i < graph->edges->len; i++) {
        const Edge *edge = &g_array_index(graph->edges, Edge, i);
        const Stmt *from = &graph->program->statements[edge->from];
        if (((edge->kind == EDGE_TRAP && from->kind == STMT_ON_ERROR) ||
             stmt_is_command(from, COMMAND_POP)) &&
            graph->nodes[edge->to].can_return)
            return true;
    }
    return false;
}

static void add_edges_after_calls(Graph *graph) {
    graph->calls_always_return = any_call_may_return(graph);
    for (StatementId id = 0; id < graph->program->statement_count; id++) {
        if (graph_edge_from(graph, id, EDGE_CALL) &&
            (graph->calls_always_return || callee_returns(graph, id)))
            graph_add_edge(graph, id, id + 1, EDGE_AFTER_CALL);
    }
}

// Reaching

static guint8 reach_along(const Edge *edge, guint8 before) {
    if (!before || edge->kind & EDGES_PLAIN)
        return before;
    return edge->kind == EDGE_CALL      ? REACHED_IN_SUBROUTINE
           : edge->kind == EDGE_RESTART ? REACHED_AT_TOP
                                        : REACHED_OTHERWISE;
}

static void find_reach(Graph *graph) {
    g_auto(Worklist) work = worklist_new(graph->node_count, false);
    graph->nodes[0].reach = graph->nodes[0].sure_reach = REACHED_AT_TOP;
    worklist_add(&work, 0);
    for (StatementId id = 0; worklist_take(&work, &id);) {
        FOR_EACH_EDGE_FROM(edge, graph, id) {
            FlowNode *next = &graph->nodes[edge->to];
            guint8 reach = next->reach | reach_along(edge, graph->nodes[id].reach);
            guint8 sure_reach =
                next->sure_reach | (edge->is_unlikely ? 0 : reach_along(edge, graph->nodes[id].sure_reach));
            if (reach != next->reach || sure_reach != next->sure_reach)
                worklist_add(&work, edge->to);
            next->reach = reach;
            next->sure_reach = sure_reach;
        }
    }
}

static void find_handlers(Graph *graph) {
    g_autofree bool *marks = g_new0(bool, graph->node_count);
    for (guint i = 0; i < graph->edges->len; i++) {
        const Edge *edge = &g_array_index(graph->edges, Edge, i);
        marks[edge->to] |= edge->kind == EDGE_TRAP && graph_reaches(graph, edge->from);
    }
    graph_spread(graph, marks, EDGES_PLAIN | EDGE_CALL, false);
    for (StatementId id = 0; id < graph->node_count; id++)
        graph->nodes[id].in_handler = marks[id];
}

// Basic blocks

static bool goes_straight_on(const Graph *graph, StatementId id) {
    StmtKind kind = graph->program->statements[id].kind;
    bool branches = kind == STMT_FOR || kind == STMT_NEXT || kind == STMT_WHILE || kind == STMT_INVALID ||
                    kind == STMT_ON_GOTO || kind == STMT_ON_GOSUB;
    return !branches && graph->first_out[id + 1] - graph->first_out[id] == 1 &&
           graph_edge_from(graph, id, EDGE_ONWARD);
}

static void find_blocks(Graph *graph) {
    for (StatementId id = 1; id < graph->node_count; id++) {
        bool continues = id < graph->node_count - 1 && goes_straight_on(graph, id - 1) &&
                         graph->first_in[id + 1] - graph->first_in[id] == 1;
        graph->nodes[id].block = continues ? graph->nodes[id - 1].block : id;
    }
}

// An edge from NEXT leads only to statements that its FOR already leads to in the same frame. So what can
// return, and what is reached, is settled first, and the loops are then found from that.
Graph *graph_new(const Variables *variables) {
    Graph *graph = g_new0(Graph, 1);
    graph->program = variables->program;
    graph->variables = variables;
    graph->node_count = graph->program->statement_count + 1;
    graph->nodes = g_new0(FlowNode, graph->node_count);
    graph->edges = g_array_sized_new(FALSE, FALSE, sizeof(Edge), 2 * graph->node_count);
    graph->first_out = g_new(guint, graph->node_count + 1);
    graph->first_in = g_new(guint, graph->node_count + 1);

    graph_add_statement_edges(graph);
    index_edges(graph);
    graph_add_guesses(graph);
    index_edges(graph);
    find_returning_nodes(graph);
    add_edges_after_calls(graph);
    index_edges(graph);
    graph_judge_branches(graph);
    find_reach(graph);

    graph->loops = loop_stacks_new(graph);
    index_edges(graph);
    find_returning_nodes(graph);
    find_handlers(graph);
    find_blocks(graph);
    return graph;
}

void graph_free(Graph *graph) {
    loop_stacks_free(graph->loops);
    g_free(graph->nodes);
    g_array_unref(graph->edges);
    g_free(graph->edges_in);
    g_free(graph->first_out);
    g_free(graph->first_in);
    g_free(graph);
}
