// How many items the READs want, as far as the text says; and out-of-data for a READ that comes round without
// end.
#include "analyzer/core/constants.h"
#include "analyzer/rules/checks.h"
#include "analyzer/rules/data.h"

// Counting from the text

enum {
    LONGEST_BODY = 40, // statements
    NEAR_READ = 12,
};

guint count_data_items(const Program *program) {
    guint count = 0;
    for (StatementId id = 0; id < program->statement_count; id++)
        count += program->statements[id].kind == STMT_DATA ? program->statements[id].data.count : 0;
    return count;
}

static double count_passes(Analysis *analysis, StatementId id) {
    const Stmt *loop = statement_at(analysis, id);
    Ranges *ranges = analysis_ranges(analysis);
    Range start = ranges_evaluate(ranges, id, loop->loop.start);
    Range limit = ranges_evaluate(ranges, id, loop->loop.limit);
    Range step = loop->loop.step ? ranges_evaluate(ranges, id, loop->loop.step) : range_single(1);
    if (!range_is_single(start) || !range_is_single(limit) || !range_is_single(step) || range_low(step) == 0)
        return NAN;
    return MAX(floor((range_low(limit) - range_low(start)) / range_low(step)) + 1,
               !analysis->dialect->for_skips_empty_loop);
}

// A jump may pass over statements, as long as it passes no READ and stays in the body.
static bool keeps_count(Analysis *analysis, StatementId id, StatementId loop) {
    const Graph *graph = analysis_graph(analysis);
    const Stmt *opener = statement_at(analysis, loop);
    const Stmt *statement = statement_at(analysis, id);
    if (statement->kind == STMT_RESTORE || statement->kind == STMT_INVALID ||
        !graph_edge_from(graph, id, EDGES_PLAIN) ||
        statement_writes(graph->variables, id, variable_of(graph->variables, opener->loop.variable)))
        return false;
    FOR_EACH_EDGE_FROM(edge, graph, id) {
        if (edge->kind == EDGE_REPEAT || statement->kind == STMT_FOR)
            continue;
        if (!(edge->kind & EDGES_PLAIN) || edge->to <= id || edge->to > opener->loop.partner)
            return false;
        for (StatementId passed = id + 1; passed < edge->to; passed++) {
            if (statement_at(analysis, passed)->kind == STMT_READ)
                return false;
        }
    }
    return true;
}

static double count_in_loop(Analysis *analysis, StatementId loop, bool is_exact) {
    StatementId next = statement_at(analysis, loop)->loop.partner;
    if (next == NO_STATEMENT || next - loop > LONGEST_BODY)
        return NAN;
    double items = 0;
    for (StatementId id = loop + 1; id < next; id++) {
        const Stmt *statement = statement_at(analysis, id);
        if (statement->kind == STMT_READ) {
            items += statement->variables.count;
        } else if (statement->kind == STMT_FOR) {
            items += count_in_loop(analysis, id, is_exact);
            id = MAX(id, MIN(statement->loop.partner, next));
        }
    }
    for (StatementId id = loop + 1; id < next && items > 0 && is_exact; id++)
        items = keeps_count(analysis, id, loop) ? items : NAN;
    return !(items > 0)                          ? items
           : is_judged_by_ranges(analysis, loop) ? items * count_passes(analysis, loop)
                                                 : NAN;
}

double count_loop_reads(Analysis *analysis, StatementId loop) {
    return count_in_loop(analysis, loop, true);
}

double count_most_loop_reads(Analysis *analysis, StatementId loop) {
    return count_in_loop(analysis, loop, false);
}

bool reads_to_end_mark(Analysis *analysis, StatementId read) {
    const Stmt *statement = statement_at(analysis, read);
    const Variables *variables = analysis_variables(analysis);
    return statement->variables.count == 1 && read + 1 < analysis->program->statement_count &&
           statement[1].kind == STMT_IF &&
           expr_mentions(variables, statement[1].branch.condition,
                         variable_of(variables, statement->variables.items[0]));
}

static bool pokes_what_it_reads(Analysis *analysis, StatementId read) {
    const Variables *variables = analysis_variables(analysis);
    for (StatementId id = read + 1; id < MIN(read + NEAR_READ, analysis->program->statement_count); id++) {
        const Stmt *poke = statement_at(analysis, id);
        FOR_EACH_ACCESS(access, variables, read) {
            if (stmt_is_command(poke, COMMAND_POKE) && access_writes(access) &&
                expr_mentions(variables, poke->command.arguments.items[1], access->variable))
                return true;
        }
    }
    return false;
}

// A subroutine with one caller, which the main program reaches outside any loop, runs once too.
static bool runs_once(const Graph *graph, const guint *components, const guint *sizes, StatementId id) {
    if (sizes[components[id]] > 1 || graph->nodes[id].reach != REACHED_IN_SUBROUTINE)
        return sizes[components[id]] == 1 && graph->nodes[id].reach == REACHED_AT_TOP;
    g_autofree bool *leads_here = g_new0(bool, graph->node_count);
    leads_here[id] = true;
    graph_spread(graph, leads_here, EDGES_PLAIN, true);
    guint calls = 0;
    for (const Edge *edge = graph->edges_in; edge < graph->edges_in + graph->edges->len; edge++) {
        if (edge->kind == EDGE_CALL && leads_here[edge->to])
            calls += sizes[components[edge->from]] == 1 && graph->nodes[edge->from].reach == REACHED_AT_TOP
                         ? 1
                         : 2;
    }
    return calls == 1;
}

// The outermost FOR around a READ, or the READ itself.
static StatementId outermost_loop(const Analysis *analysis, StatementId read) {
    StatementId outermost = read;
    for (StatementId loop = read; loop-- > 0 && read - loop <= LONGEST_BODY;) {
        const Stmt *statement = statement_at(analysis, loop);
        if (statement->kind == STMT_FOR && statement->loop.partner > read &&
            statement->loop.partner != NO_STATEMENT)
            outermost = loop;
    }
    return outermost;
}

ReadCount count_reads(Analysis *analysis) {
    enum {
        MOST_READS = 50
    };
    const Graph *graph = analysis_graph(analysis);
    g_autofree guint *components = graph_components(graph, EDGES_PLAIN);
    g_autofree guint *sizes = g_new0(guint, graph->node_count + 1);
    for (StatementId id = 0; id < graph->node_count; id++)
        sizes[components[id]]++;
    ReadCount count = {graph->variables->moves_data_pointer ? NAN : 0, NO_STATEMENT};
    StatementId counted = NO_STATEMENT;
    for (StatementId id = 0, reads = 0; id < analysis->program->statement_count && !isnan(count.wanted);
         id++) {
        const Stmt *statement = statement_at(analysis, id);
        if (statement->kind == STMT_RESTORE || statement->kind == STMT_INVALID)
            count.wanted = NAN;
        if (statement->kind != STMT_READ)
            continue;
        StatementId loop = outermost_loop(analysis, id);
        if (loop != counted)
            count.wanted += reads++ >= MOST_READS || !runs_once(graph, components, sizes, loop) ? NAN
                            : loop == id ? statement->variables.count
                                         : count_loop_reads(analysis, loop);
        counted = loop;
        if (loop != id && pokes_what_it_reads(analysis, id))
            count.pokes = loop;
    }
    return count;
}

// A READ that comes round again

typedef struct {
    Analysis *analysis;
    const guint *components;
    StatementId read;
} Replay;

static bool rewinds(const Stmt *statement) {
    return statement->kind == STMT_RESTORE || statement_clears(statement);
}

bool *find_rewinders(const Graph *graph) {
    bool *marks = g_new0(bool, graph->node_count);
    for (StatementId id = 0; id < graph->program->statement_count; id++)
        marks[id] =
            rewinds(&graph->program->statements[id]) || graph->program->statements[id].kind == STMT_INVALID;
    graph_spread(graph, marks, EDGES_SAME_FRAME | EDGE_CALL, true);
    return marks;
}

// The player's own "again": a jump back, straight after a test of an answer, in a cycle with the READ.
static bool is_replay(StatementId id, void *context) {
    const Replay *replay = context;
    const Graph *graph = analysis_graph(replay->analysis);
    const Stmt *statement = statement_at(replay->analysis, id);
    if (statement->kind != STMT_GOTO || statement->targets.items[0].statement > replay->read ||
        id < replay->read || replay->components[id] != replay->components[replay->read] ||
        !graph->nodes[id - 1].is_choice)
        return false;
    FOR_EACH_ACCESS(access, graph->variables, id - 1) {
        if (graph->variables->items[access->variable].type == TYPE_STRING)
            return true;
    }
    return false;
}

static bool check_replay(Analysis *analysis, const guint *components, StatementId read, guint item_count) {
    Replay context = {analysis, components, read};
    PathSearchQuery query = {&read, 1, NULL, is_replay, true, &context};
    StatementId jump = path_search_find(analysis_paths(analysis), &query).origin;
    if (jump == NO_STATEMENT)
        return false;
    Finding *finding = report_statement(analysis, RULE_OUT_OF_DATA, SEVERITY_WARNING, read,
                                        "playing on can use up the DATA");
    relate_line(analysis, finding, jump,
                "Line %u comes back here as often as the player likes, with no RESTORE on the way.");
    finding_explain(finding, "After %u items, %s stops with %s.", item_count, analysis->dialect->machine,
                    phrase_error(analysis, ERR_OUT_OF_DATA));
    return true;
}

static bool is_statement(StatementId id, void *wanted) {
    return id == *(const StatementId *)wanted;
}

// Whether every way on from the READ comes back to it, so that only the end of the DATA stops the program.
static bool is_endless(const Graph *graph, StatementId read) {
    g_autofree bool *is_ahead = g_new0(bool, graph->node_count);
    g_autofree bool *leads_back = g_new0(bool, graph->node_count);
    is_ahead[read] = leads_back[read] = true;
    graph_spread(graph, is_ahead, EDGES_SAME_FRAME, false);
    graph_spread(graph, leads_back, EDGES_PLAIN & ~EDGE_REPEAT, true);
    bool comes_back = false;
    for (StatementId id = 0; id < graph->node_count; id++) {
        if (is_ahead[id] && !leads_back[id])
            return false;
        FOR_EACH_EDGE_FROM(edge, graph, id) {
            if (is_ahead[id] && edge->kind == EDGE_CALL && !graph->nodes[edge->to].can_return)
                return false;
            comes_back |= is_ahead[id] && edge->to == read;
        }
    }
    return comes_back;
}

static bool check_endless(Analysis *analysis, const guint *components, StatementId read, guint item_count) {
    const Graph *graph = analysis_graph(analysis);
    StatementId jump = NO_STATEMENT;
    for (StatementId id = read; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        if (statement->kind == STMT_GOTO && statement->targets.items[0].statement <= read &&
            components[id] == components[read])
            jump = id;
    }
    // The READ may lie on a branch that the loop need not take.
    PathSearchQuery query = {&read, 1, NULL, is_statement, false, &jump};
    if (jump == NO_STATEMENT || !is_endless(graph, read) ||
        path_search_find(analysis_paths(analysis), &query).origin == NO_STATEMENT)
        return false;
    Finding *finding =
        report_statement(analysis, RULE_OUT_OF_DATA, SEVERITY_WARNING, read,
                         "the loop reads for ever, and DATA has %u item%s", item_count, plural(item_count));
    relate_line(analysis, finding, jump, "Line %u comes back here, with no way out and no RESTORE.");
    finding_explain(finding, "%s then stops with %s.", analysis->dialect->machine,
                    phrase_error(analysis, ERR_OUT_OF_DATA));
    return true;
}

// IF L>9 THEN L=1, where L counts the levels that are read one after another.
static bool wraps_count(const Variables *variables, StatementId id) {
    const Dialect *dialect = variables->program->dialect;
    const Stmt *reset = &variables->program->statements[id];
    const Expr *test = id > 0 && reset[-1].kind == STMT_IF ? reset[-1].branch.condition : NULL;
    double start = 0;
    double limit = 0;
    return reset->kind == STMT_LET && test && test->kind == EXPR_BINARY &&
           (test->op == OP_GREATER || test->op == OP_GREATER_EQUAL || test->op == OP_EQUAL) &&
           reset->let.target->kind == EXPR_VARIABLE &&
           same_expression(test->operands.items[0], reset->let.target) &&
           constant_value(dialect, reset->let.value, &start) &&
           constant_value(dialect, test->operands.items[1], &limit) && start <= 1 && limit > start + 1;
}

static bool only_assigns_or_prints(const Program *program, StatementId test) {
    for (StatementId id = test + 1; id < program_line_of(program, test)->end; id++) {
        if (program->statements[id].kind != STMT_LET && program->statements[id].kind != STMT_PRINT)
            return false;
    }
    return true;
}

// The READ that the statements after `id` come to with no choice, and without moving the DATA pointer.
// NO_STATEMENT if they return first, and the end of the program if they do neither.
static StatementId find_next_read(const Graph *graph, StatementId id, guint depth) {
    enum {
        FURTHEST = 60,
        DEEPEST = 2
    };
    for (guint steps = 0; id < graph->program->statement_count && steps < FURTHEST; steps++) {
        const Stmt *statement = &graph->program->statements[id];
        if (statement->kind == STMT_READ)
            return id;
        if (rewinds(statement) ||
            (statement->kind == STMT_IF && !only_assigns_or_prints(graph->program, id)) ||
            statement->kind == STMT_ON_GOTO || statement->kind == STMT_INVALID ||
            (graph->variables->moves_data_pointer && stmt_is_command(statement, COMMAND_POKE)))
            return graph->program->statement_count;
        StatementId read = statement->kind == STMT_GOSUB
                               ? depth < DEEPEST
                                     ? find_next_read(graph, statement->targets.items[0].statement, depth + 1)
                                     : graph->program->statement_count
                               : NO_STATEMENT;
        if (read != NO_STATEMENT || statement->kind == STMT_RETURN)
            return read;
        const Edge *edge = graph_edge_from(graph, id, EDGE_ONWARD | EDGE_JUMP | EDGE_AFTER_CALL);
        id = edge ? edge->to : NO_STATEMENT;
    }
    return graph->program->statement_count;
}

// Whether the reset can come round again with no RESTORE between.
static bool check_wrap(Analysis *analysis, StatementId reset) {
    const Graph *graph = analysis_graph(analysis);
    StatementId read = find_next_read(graph, reset + 1, 0);
    if (!is_counted_up(graph->variables,
                       variable_of(graph->variables, statement_at(analysis, reset)->let.target)) ||
        reads_to_end_mark(analysis, read))
        return false;
    g_autofree guint *components = graph_components_avoiding(graph, EDGES_PLAIN, rewinds);
    g_autofree bool *may_rewind = find_rewinders(graph);
    if (components[reset] != components[reset - 1] || (graph->nodes[read].can_return && may_rewind[read]))
        return false;
    Finding *finding = report_statement(
        analysis, RULE_OUT_OF_DATA, SEVERITY_WARNING, reset, "%s starts again here, and the DATA does not",
        phrase_variable(analysis, variable_of(graph->variables, statement_at(analysis, reset)->let.target)));
    relate_line(analysis, finding, read, "Line %u reads on from where it was. A RESTORE may be missing.");
    return true;
}

// The first READ that runs out stops the program, so there is one finding at most.
void check_data_supply(Analysis *analysis) {
    enum {
        MOST_TRIES = 200
    };
    guint tries = 0;
    const Graph *graph = analysis_graph(analysis);
    for (StatementId id = 0; id < analysis->program->statement_count && !graph->has_traps; id++) {
        if (graph_reaches(graph, id) && wraps_count(graph->variables, id) &&
            find_next_read(graph, id + 1, 0) < analysis->program->statement_count &&
            analysis_may_try(analysis, SKIP_PATHS, &tries, MOST_TRIES) && check_wrap(analysis, id))
            return;
    }
    if (graph->has_traps || graph->variables->moves_data_pointer)
        return;
    guint item_count = count_data_items(analysis->program);
    g_autofree bool *may_rewind = find_rewinders(graph);
    g_autofree guint *components = graph_components(graph, EDGES_PLAIN | EDGE_CALL);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (statement_at(analysis, id)->kind != STMT_READ || !graph_reaches(graph, id))
            continue;
        if (item_count == 0) {
            Finding *finding =
                report_statement(analysis, RULE_OUT_OF_DATA, SEVERITY_ERROR, id, "there is no DATA to read");
            explain_stop(analysis, finding, ERR_OUT_OF_DATA);
            return;
        }
        if (!may_rewind[id] && analysis_may_try(analysis, SKIP_PATHS, &tries, MOST_TRIES) &&
            (check_endless(analysis, components, id, item_count) ||
             check_replay(analysis, components, id, item_count)))
            return;
    }
}
