// The rules for code that never runs, and loops that never end.
#include "analyzer/flow/graph.h"
#include "analyzer/rules/checks.h"

// unreachable

// These do their work, if any, without being run.
static bool is_inert(const Stmt *statement) {
    return statement->kind == STMT_REMARK || statement->kind == STMT_DATA || statement->kind == STMT_ELSE ||
           statement->kind == STMT_COMMON;
}

// A closing word kept for form's sake. GW-BASIC even needs the NEXT or WEND of a loop that is always left by
// GOTO. What does not parse has a finding of its own.
static bool is_closing_word(const Stmt *statement) {
    switch (statement->kind) {
    case STMT_END:
    case STMT_STOP:
    case STMT_RETURN:
    case STMT_RESUME:
    case STMT_INVALID:
    case STMT_WEND: return true;
    default: return stmt_is_command(statement, COMMAND_SYSTEM);
    }
}

// Authors keep a line such as `9999 SAVE "GAME"` to reach with GOTO from the prompt.
static bool is_editing_command(const Stmt *statement) {
    if (statement->kind != STMT_COMMAND)
        return false;
    Command id = statement->command.id;
    return id == COMMAND_SAVE || id == COMMAND_SAVE_DEVICE || id == COMMAND_CSAVE ||
           id == COMMAND_CSAVE_ARRAY || id == COMMAND_EDITING;
}

typedef struct {
    StatementId first, last;
    guint count; // of those that are not closing words
    bool has_editing_command;
} DeadRun;

static StatementId previous_live(const Graph *graph, StatementId id) {
    while (id > 0 && !graph_reaches(graph, id))
        id--;
    return id;
}

// The fault lies with the statement before the run, and another rule reports it there.
static bool is_cut_off_by_fault(const Analysis *analysis, const Stmt *blocker) {
    if (blocker->kind == STMT_GOSUB)
        return true;
    return blocker->kind == STMT_GOTO && blocker->targets.items[0].statement == NO_STATEMENT &&
           statement_at(analysis, blocker - analysis->program->statements + 1)->line != blocker->line;
}

static bool is_jumped_to(const Graph *graph, DeadRun run, StatementId *from) {
    FOR_EACH_EDGE_TO(edge, graph, run.first) {
        *from = edge->from;
        if (edge->kind & (EDGE_JUMP | EDGE_CALL) && (edge->from < run.first || edge->from > run.last))
            return true;
    }
    return false;
}

static void explain_run(Analysis *analysis, DeadRun run, StatementId blocker, Finding *finding) {
    const Stmt *statement = statement_at(analysis, blocker);
    const char *quoted = phrase_quote(analysis, statement->span);
    const char *then = statement->kind == STMT_GOTO && !statement->keyword ? "THEN " : "";
    if (statement->line == statement_at(analysis, run.first)->line)
        finding_relate(finding, place_of(analysis, blocker), "It follows `%s%s` on the same line.", then,
                       quoted);
    else
        relate_line(analysis, finding, blocker, "Nothing jumps here, and line %u does not go on past `%s%s`.",
                    then, quoted);
}

static void report_run(Analysis *analysis, DeadRun run) {
    const Graph *graph = analysis_graph(analysis);
    StatementId blocker = previous_live(graph, run.first);
    StatementId caller = NO_STATEMENT;
    if (is_cut_off_by_fault(analysis, statement_at(analysis, blocker)))
        return;
    // Code that only dead code leads to has the same cause.
    bool is_consequence = is_jumped_to(graph, run, &caller) && caller < run.first;
    // What follows STOP on its line is there for CONT.
    bool awaits_cont = statement_at(analysis, blocker)->kind == STMT_STOP &&
                       statement_at(analysis, blocker)->line == statement_at(analysis, run.first)->line;
    bool is_harmless = run.count == 0 || run.has_editing_command || is_consequence || awaits_cont;
    Span span = statement_at(analysis, run.first)->span;
    LineNumber last_line = line_of(analysis, run.last);
    Finding *finding = last_line != line_of(analysis, run.first)
                           ? report(analysis, RULE_UNREACHABLE, SEVERITY_NOTE, run.first, span,
                                    "nothing from here to line %u can ever run", last_line)
                           : report(analysis, RULE_UNREACHABLE, SEVERITY_NOTE, run.first, span,
                                    run.first == run.last ? "this statement can never run"
                                                          : "these statements can never run");
    if (is_jumped_to(graph, run, &caller))
        relate_line(analysis, finding, caller, "Line %u jumps here, but can never run either.");
    else
        explain_run(analysis, run, blocker, finding);
    if (statement_at(analysis, blocker)->keyword == KW_ONERR) {
        finding_explain(
            finding,
            "ONERR skips the rest of its line. Move these statements before it, or to a line of their own.");
        finding->severity = SEVERITY_WARNING;
    } else if (!is_harmless && explain_dead_code_as_slip(analysis, blocker, run.last, finding))
        finding->severity = SEVERITY_WARNING;
}

// What follows an ON is dead if its choice never misses the list. A single statement there is a precaution.
static void check_after_list(Analysis *analysis, StatementId id) {
    const Graph *graph = analysis_graph(analysis);
    Ranges *ranges = analysis_ranges(analysis);
    if (!ranges_reach(ranges, id) || ranges_allow_edge(ranges, graph_edge_from(graph, id, EDGE_ONWARD)))
        return;
    DeadRun run = {NO_STATEMENT};
    for (StatementId at = id + 1;
         at < analysis->program->statement_count && graph_reaches(graph, at) && !ranges_reach(ranges, at);
         at++) {
        FOR_EACH_EDGE_TO(edge, graph, at) {
            if (edge->from < id || edge->from > at)
                return;
        }
        if (!is_inert(statement_at(analysis, at)))
            run = (DeadRun){MIN(run.first, at), at, run.count + !is_closing_word(statement_at(analysis, at))};
    }
    if (run.count < 2)
        return;
    const Expr *selector = statement_at(analysis, id)->selector;
    Range choice = ranges_evaluate_whole(ranges, id, selector);
    Finding *finding =
        report_statement(analysis, RULE_UNREACHABLE,
                         range_high(choice) - range_low(choice) > 0 && choice.ends[LOW].guard == NO_STATEMENT
                             ? SEVERITY_WARNING
                             : SEVERITY_NOTE,
                         run.first, "nothing from here to line %u can ever run", line_of(analysis, run.last));
    relate_line(analysis, finding, id, "The ON on line %u always jumps, since `%s` is between %g and %g.",
                phrase_quote(analysis, selector->span), range_low(choice), range_high(choice));
}

void check_unreachable(Analysis *analysis) {
    const Graph *graph = analysis_graph(analysis);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (statement_at(analysis, id)->kind == STMT_ON_GOTO && ranges_known(analysis_ranges(analysis)))
            check_after_list(analysis, id);
    }
    if (graph->variables->is_partial)
        return;
    DeadRun run = {NO_STATEMENT};
    for (StatementId id = 0; id <= analysis->program->statement_count; id++) {
        if (id == analysis->program->statement_count || graph_reaches(graph, id)) {
            if (run.first != NO_STATEMENT)
                report_run(analysis, run);
            run = (DeadRun){NO_STATEMENT};
        } else if (!is_inert(statement_at(analysis, id))) {
            const Stmt *statement = statement_at(analysis, id);
            run.first = MIN(run.first, id);
            run.last = id;
            run.count += !is_closing_word(statement);
            run.has_editing_command |= is_editing_command(statement);
        }
    }
}

// no-exit

typedef struct {
    StatementId first, last;
    bool has_cycle, has_exit;
} Component;

static bool *find_ways_out(const Graph *graph) {
    bool *leaves = g_new0(bool, graph->node_count);
    for (StatementId id = 0; id < graph->node_count; id++) {
        const Stmt *statement = id < graph->program->statement_count ? &graph->program->statements[id] : NULL;
        leaves[id] = !statement || statement->kind == STMT_RUN || may_go_anywhere(statement);
    }
    graph_spread(graph, leaves, EDGES_SAME_FRAME | EDGE_CALL, true);
    return leaves;
}

static void note_statement(const Graph *graph, const guint *numbers, StatementId id, Component *component) {
    if (!component->has_cycle && component->first == component->last)
        component->first = id;
    FOR_EACH_EDGE_FROM(edge, graph, id) {
        bool stays = numbers[edge->to] == numbers[id];
        if (edge->kind & EDGES_SAME_FRAME && stays) {
            component->has_cycle = true;
            component->last = edge->kind != EDGE_REPEAT && edge->to <= id ? id : component->last;
        }
        component->has_exit |= edge->kind & EDGES_SAME_FRAME
                                   ? !stays
                                   : edge->kind == EDGE_CALL && !graph->nodes[edge->to].can_return;
    }
}

void check_endless_loops(Analysis *analysis) {
    const Graph *graph = analysis_graph(analysis);
    if (graph->has_traps) // a key or an error may be the way out
        return;
    g_autofree bool *leaves = find_ways_out(graph);
    g_autofree guint *numbers = graph_components(graph, EDGES_SAME_FRAME);
    g_autofree Component *components = g_new0(Component, graph->node_count);
    g_autofree bool *may_rewind = NULL;
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (!graph_reaches(graph, id) || leaves[id] || graph->nodes[id].can_return)
            continue;
        note_statement(graph, numbers, id, &components[numbers[id]]);
        // The end of the DATA stops it.
        if (statement_at(analysis, id)->kind == STMT_READ && !graph->variables->moves_data_pointer) {
            may_rewind = may_rewind ?: find_rewinders(graph);
            components[numbers[id]].has_exit |= !may_rewind[id];
        }
    }
    for (const Component *component = components; component < components + graph->node_count; component++) {
        if (!component->has_cycle || component->has_exit)
            continue;
        Finding *finding = report_statement(analysis, RULE_NO_EXIT, SEVERITY_NOTE, component->last,
                                            "this loop has no way out");
        relate_line(analysis, finding, component->first,
                    "Once the program gets to line %u, only BREAK stops it.");
    }
}
