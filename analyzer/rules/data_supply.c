// out-of-data: a READ that comes round more often than the DATA allows. A start-up that reads too much is
// found by the start-up run.
#include "analyzer/rules/checks.h"

typedef struct {
    Analysis *analysis;
    const guint *components;
    StatementId read;
} Replay;

static bool rewinds(const Stmt *statement) {
    return statement->kind == STMT_RESTORE || statement_clears(statement);
}

// A subroutine may hold the RESTORE.
static bool *find_rewinders(const Graph *graph) {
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

static guint count_items(const Program *program) {
    guint count = 0;
    for (StatementId id = 0; id < program->statement_count; id++)
        count += program->statements[id].kind == STMT_DATA ? program->statements[id].data.count : 0;
    return count;
}

// The first READ that runs out stops the program, so there is one finding at most.
void check_data_supply(Analysis *analysis) {
    const Graph *graph = analysis_graph(analysis);
    if (graph->has_traps || graph->variables->moves_data_pointer)
        return;
    guint item_count = count_items(analysis->program);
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
        if (!may_rewind[id] && check_replay(analysis, components, id, item_count))
            return;
    }
}
