// The rules for GOTO, ON, GOSUB and RETURN. They read the flow graph, and report a fault on some paths only
// if the path search shows that it can be reached.
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/flow/graph.h"
#include "analyzer/rules/checks.h"
#include "analyzer/rules/introspection.h"

// undefined-line

enum {
    MOST_LISTED = 8,
};

static void explain_nearest_lines(const Program *program, const Target *target, Finding *finding) {
    guint following = program_line_from(program, target->number);
    if (target->number && following > 0 && following < program->line_count)
        finding_explain(finding, "The nearest lines are %u and %u.", program->lines[following - 1].number,
                        program->lines[following].number);
}

static Finding *report_missing(Analysis *analysis, StatementId id, const Target *target, bool may_be_merged) {
    const Stmt *statement = statement_at(analysis, id);
    bool in_list = statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB;
    Finding *finding = NULL;
    if (span_length(target->span))
        finding = report(analysis, RULE_UNDEFINED_LINE,
                         in_list || may_be_merged ? SEVERITY_WARNING : SEVERITY_ERROR, id, target->span,
                         "there is no line %u", target->number);
    else
        finding = report(analysis, RULE_UNDEFINED_LINE, in_list ? SEVERITY_NOTE : SEVERITY_ERROR, id,
                         target->span, "a missing line number means line 0, and there is none");

    const char *error = phrase_error(analysis, ERR_UNDEFINED_LINE);
    if (in_list)
        finding_explain(finding, "When `%s` is %u, %s stops with %s.",
                        phrase_quote(analysis, statement->selector->span),
                        (guint)(target - statement->targets.items) + 1, analysis->dialect->machine, error);
    else
        finding_explain(finding, "%s stops here with %s%s.", analysis->dialect->machine, error,
                        may_be_merged ? ", unless a MERGE has added the line" : "");
    return finding;
}

static bool is_repeated_target(TargetList targets, guint index) {
    for (guint i = 0; i < index; i++) {
        if (targets.items[i].number == targets.items[index].number)
            return true;
    }
    return false;
}

static const char *phrase_lines(Analysis *analysis, const GArray *numbers) {
    guint shown = MIN(numbers->len, MOST_LISTED);
    GString *list = g_string_new(numbers->len > 1 ? "lines " : "line ");
    for (guint i = 0; i < shown; i++)
        g_string_append_printf(list, "%s%u",
                               i == 0                 ? ""
                               : i + 1 < numbers->len ? ", "
                                                      : " and ",
                               g_array_index(numbers, LineNumber, i));
    if (shown < numbers->len)
        g_string_append_printf(list, " and %u more", numbers->len - shown);
    return phrase_take(analysis, g_string_free(list, FALSE));
}

// All the jumps into another part have one cause, which is reported at the first of them.
static void report_absent_part(Analysis *analysis, StatementId id, const Target *target, bool may_be_merged) {
    const GArray *absent = analysis_variables(analysis)->absent_lines;
    bool is_library = g_array_index(absent, LineNumber, 0) < analysis->program->lines[0].number;
    Finding *finding = report(
        analysis, RULE_UNDEFINED_LINE, is_library || may_be_merged ? SEVERITY_WARNING : SEVERITY_ERROR, id,
        target->span, "this is only part of a program: it needs %s", phrase_lines(analysis, absent));
    finding_explain(finding, "%s, and without that %s stops with %s.",
                    may_be_merged ? "A MERGE may add the rest"
                    : is_library  ? "A library that is loaded first probably has the rest"
                                  : "The rest is lost or in another file",
                    analysis->dialect->machine, phrase_error(analysis, ERR_UNDEFINED_LINE));
    finding_explain(finding,
                    "Name that file with --library or the setting `library`. Until then, variables and "
                    "unreachable code are not checked.");
}

void check_undefined_lines(Analysis *analysis) {
    bool has_reported_part = false;
    bool may_be_merged = merges_lines(analysis->program);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);

        // A number with text stuck to it is reported once, as a syntax error.
        guint whole_count =
            statement->targets.count - (statement->targets.count && span_length(statement->skipped));
        for (guint i = 0; i < whole_count; i++) {
            const Target *target = &statement->targets.items[i];
            if (target->statement != NO_STATEMENT || stmt_turns_trap_off(statement) ||
                is_repeated_target(statement->targets, i))
                continue;
            if (absent_lines_include(analysis_variables(analysis)->absent_lines, target)) {
                if (!has_reported_part)
                    report_absent_part(analysis, id, target, may_be_merged);
                has_reported_part = true;
                continue;
            }
            explain_nearest_lines(analysis->program, target,
                                  report_missing(analysis, id, target, may_be_merged));
        }
    }
}

// goto-chain

enum {
    LONGEST_CHAIN = 32
};

// The target of the GOTO that a line starts with, or NULL.
static const Target *onward_jump(const Analysis *analysis, StatementId id) {
    const Stmt *statement = id == NO_STATEMENT ? NULL : statement_at(analysis, id);
    bool jumps =
        statement && statement->kind == STMT_GOTO && statement->targets.items[0].statement != NO_STATEMENT;
    return jumps ? &statement->targets.items[0] : NULL;
}

typedef struct {
    Analysis *analysis;
    bool is_scanned; // the two below are found for the first chain
    StatementId introspection, size_query;
} ChainCheck;

// A statement that may notice `number` in place of `target`, or NO_STATEMENT.
static StatementId find_observer(ChainCheck *check, const Target *target, const char *number) {
    if (!check->is_scanned)
        *check = (ChainCheck){check->analysis, true, find_introspection(check->analysis),
                              find_size_query(check->analysis->program)};
    return check->introspection == NO_STATEMENT && strlen(number) != span_length(target->span)
               ? check->size_query
               : check->introspection;
}

static void check_target(ChainCheck *check, StatementId id, const Target *target) {
    Analysis *analysis = check->analysis;
    const Target *last = target;
    for (guint length = 0; onward_jump(analysis, last->statement); length++) {
        if (length == LONGEST_CHAIN) // or a circle, which no-exit reports
            return;
        last = onward_jump(analysis, last->statement);
    }
    if (last == target)
        return;
    Finding *finding = report(analysis, RULE_GOTO_CHAIN, SEVERITY_NOTE, id, target->span,
                              "line %u only jumps on", target->number);
    finding_relate(finding, place_of(analysis, last->statement), "This could go straight to line %u.",
                   last->number);
    g_autofree char *number = g_strdup_printf("%u", last->number);
    StatementId observer = find_observer(check, target, number);
    if (observer != NO_STATEMENT)
        relate_line(analysis, finding, observer,
                    "No fix is offered, since line %u may depend on the lines as they are: `%s`.",
                    phrase_quote(analysis, statement_at(analysis, observer)->span));
    else
        finding_offer(finding, (Fix){target->span, g_steal_pointer(&number), true});
}

static bool is_middle_of_chain(const Graph *graph, StatementId id) {
    FOR_EACH_EDGE_TO(edge, graph, id) {
        StmtKind kind = graph->program->statements[edge->from].kind;
        if (edge->kind == EDGE_JUMP && graph_reaches(graph, edge->from) &&
            (kind == STMT_GOTO || kind == STMT_ON_GOTO))
            return graph->program->statements[id].kind == STMT_GOTO;
    }
    return false;
}

void check_goto_chains(Analysis *analysis) {
    const Graph *graph = analysis_graph(analysis);
    ChainCheck check = {analysis};
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        if ((statement->kind != STMT_GOTO && statement->kind != STMT_ON_GOTO) || !graph_reaches(graph, id) ||
            is_middle_of_chain(graph, id))
            continue;
        for (guint i = 0; i < statement->targets.count; i++)
            check_target(&check, id, &statement->targets.items[i]);
    }
}

// fall-through

// A list that runs off into one of its own cases has no case for "none of these".
static bool runs_into_own_case(const Analysis *analysis, StatementId id) {
    const Stmt *statement = statement_at(analysis, id);
    StatementId next = id + 1;
    for (; next < analysis->program->statement_count; next++) {
        for (guint i = 0; i < statement->targets.count; i++) {
            if (statement->targets.items[i].statement == next)
                return true;
        }
        if (statement_at(analysis, next)->kind != STMT_REMARK)
            break;
    }
    return false;
}

static bool runs_into_subroutine(Analysis *analysis, StatementId id) {
    const Graph *graph = analysis_graph(analysis);
    FOR_EACH_EDGE_TO(edge, graph, id + 1) {
        if (edge->kind == EDGE_CALL && graph->nodes[id].reach == REACHED_AT_TOP &&
            graph->nodes[id + 1].can_return)
            return true;
    }
    return false;
}

static void check_list(Analysis *analysis, StatementId id) {
    const Stmt *statement = statement_at(analysis, id);
    bool into_subroutine = runs_into_subroutine(analysis, id);
    if (statement->targets.count < 2 || (!into_subroutine && !runs_into_own_case(analysis, id)))
        return;
    RangeViolation violation =
        find_violation(ranges_evaluate_whole(analysis_ranges(analysis), id, statement->selector), 1,
                       statement->targets.count);
    Evidence evidence = violation.range.ends[violation.side].evidence;
    if (!violation.found || evidence == EVIDENCE_CONSTANT)
        return;
    // Without any check, the first case is the default. With a check that is slightly out, it is a slip.
    bool is_slip = violation.certain || into_subroutine || evidence == EVIDENCE_GUARD;
    Finding *finding = report(analysis, RULE_FALL_THROUGH, is_slip ? SEVERITY_WARNING : SEVERITY_NOTE, id,
                              statement->selector->span, "this choice %s, and the list has 1 to %u",
                              phrase_violation(analysis, violation), statement->targets.count);
    explain_violation(analysis, finding, violation, ERR_NONE);
    finding_relate(finding, place_of(analysis, id + 1), "The program then runs on into %s at line %u.",
                   into_subroutine ? "the subroutine" : "the case", line_of(analysis, id + 1));
}

void check_fall_through(Analysis *analysis) {
    for (StatementId id = 0; id + 1 < analysis->program->statement_count; id++) {
        if (statement_at(analysis, id)->kind == STMT_ON_GOTO && is_judged_by_ranges(analysis, id))
            check_list(analysis, id);
    }
}

// return-without-gosub

static bool is_surely_at_top(StatementId id, void *context) {
    const FlowNode *node = &((const Graph *)context)->nodes[id];
    return node->reach == REACHED_AT_TOP && node->sure_reach == REACHED_AT_TOP;
}

// All the RETURNs of a subroutine share one cause, so this reports the way in and not each of them.
static void check_ways_in(Analysis *analysis, const GArray *returns) {
    const Graph *graph = analysis_graph(analysis);
    PathSearchQuery query = {
        (StatementId *)returns->data, returns->len, NULL, is_surely_at_top, false, (void *)graph};
    g_autoptr(GArray) found = path_search_find_all(analysis_paths(analysis), &query);
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < found->len; i++) {
        FaultPath path = g_array_index(found, FaultPath, i);
        if (!g_hash_table_add(reported, GUINT_TO_POINTER(path.fault)))
            continue;
        const Stmt *origin = statement_at(analysis, path.origin);
        bool jumps = origin->kind == STMT_GOTO || origin->kind == STMT_ON_GOTO;
        Finding *finding = report_statement(analysis, RULE_RETURN_WITHOUT_GOSUB, SEVERITY_WARNING, path.fault,
                                            "this RETURN can be reached without a GOSUB");
        relate_line(analysis, finding, path.origin,
                    "Line %u %s into the subroutine, and %s then stops here with %s.",
                    jumps ? "jumps" : "runs on", analysis->dialect->machine,
                    phrase_error(analysis, ERR_RETURN_WITHOUT_GOSUB));
    }
}

// Machine code is taken to repair the stack, and CLEAR empties it.
static bool resets_stack(const Analysis *analysis, const Stmt *statement) {
    double address = 0;
    if (!stmt_is_command(statement, COMMAND_EXEC))
        return stmt_is_command(statement, COMMAND_CLEAR);
    const NamedAddress *named =
        constant_value(analysis->dialect, statement->command.arguments.items[0], &address)
            ? dialect_address(analysis->dialect, address)
            : NULL;
    const MemoryRegion *region = named ? dialect_region(analysis->dialect, address) : NULL;
    return !region || region->kind != REGION_ROM || strstr(named->name, "stack");
}

// The first RETURN, POP or NEXT that an ONERR's handler comes to with the error still on the stack. The
// search ends at a FOR, whose own NEXT works.
static StatementId find_blocked_return(Analysis *analysis, StatementId handler, bool *seen) {
    const Graph *graph = analysis_graph(analysis);
    g_autoptr(GArray) queue = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(StatementId)), handler);
    for (guint i = 0; i < queue->len; i++) {
        StatementId id = g_array_index(queue, StatementId, i);
        if (id == analysis->program->statement_count || seen[id])
            continue;
        seen[id] = true;
        const Stmt *statement = statement_at(analysis, id);
        if (statement->kind == STMT_RETURN || statement->kind == STMT_NEXT ||
            stmt_is_command(statement, COMMAND_POP))
            return id;
        FOR_EACH_EDGE_FROM(edge, graph, id) {
            if (edge->kind & EDGES_PLAIN && !edge->is_unlikely && statement->kind != STMT_FOR &&
                !resets_stack(analysis, statement))
                g_array_append_val(queue, edge->to);
        }
    }
    return NO_STATEMENT;
}

static void check_handlers(Analysis *analysis) {
    g_autofree bool *seen = g_new0(bool, analysis->program->statement_count + 1);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Edge *trap =
            statement_at(analysis, id)->keyword == KW_ONERR && graph_reaches(analysis_graph(analysis), id)
                ? graph_edge_from(analysis_graph(analysis), id, EDGE_TRAP)
                : NULL;
        StatementId blocked = trap ? find_blocked_return(analysis, trap->to, seen) : NO_STATEMENT;
        if (blocked == NO_STATEMENT)
            continue;
        bool is_next = statement_at(analysis, blocked)->kind == STMT_NEXT;
        Finding *finding = report_statement(
            analysis, is_next ? RULE_NEXT_WITHOUT_FOR : RULE_RETURN_WITHOUT_GOSUB, SEVERITY_WARNING, blocked,
            "after a trapped error, this can't find its %s", is_next ? "FOR" : "GOSUB");
        relate_line(analysis, finding, trap->to,
                    "The handler on line %u leads here, with what the error left still on the stack. Start "
                    "it with CALL -3288.");
    }
}

void check_returns(Analysis *analysis) {
    check_handlers(analysis);
    const Graph *graph = analysis_graph(analysis);
    g_autoptr(GArray) shared = g_array_new(FALSE, FALSE, sizeof(StatementId));
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const FlowNode *node = &graph->nodes[id];
        const Stmt *statement = statement_at(analysis, id);
        bool pops = stmt_is_command(statement, COMMAND_POP) && node->reach == REACHED_AT_TOP;
        if ((statement->kind != STMT_RETURN && !pops) || !(node->sure_reach & REACHED_AT_TOP))
            continue;
        if (node->reach != REACHED_AT_TOP) {
            g_array_append_val(shared, id);
            continue;
        }
        Finding *finding =
            report_statement(analysis, RULE_RETURN_WITHOUT_GOSUB, SEVERITY_ERROR, id,
                             "no GOSUB leads to this %s", keyword_spelling(statement->keyword));
        explain_stop(analysis, finding, ERR_RETURN_WITHOUT_GOSUB);
    }
    check_ways_in(analysis, shared);
}

// stack-leak

void explain_stack_size(Analysis *analysis, Finding *finding) {
    StackSize stack = analysis->dialect->runtime->stack;
    if (stack.room)
        finding_explain(finding, "Its stack holds only %u GOSUBs, or %u FOR loops.",
                        stack.room / stack.per_gosub, stack.room / stack.per_loop);
}

static void explain_leak(Analysis *analysis, Finding *finding) {
    finding_explain(finding, "Each time, a return address stays on the stack, until %s stops with %s.",
                    analysis->dialect->machine, phrase_error(analysis, ERR_OUT_OF_MEMORY));
    explain_stack_size(analysis, finding);
}

static void report_call(Analysis *analysis, const Edge *call, bool repeats) {
    Finding *finding =
        report_statement(analysis, RULE_STACK_LEAK, repeats ? SEVERITY_WARNING : SEVERITY_NOTE, call->from,
                         "the GOSUB to line %u never returns", line_of(analysis, call->to));
    relate_line(analysis, finding, call->to, "No RETURN can be reached from line %u.");
    if (repeats)
        explain_leak(analysis, finding);
}

// Going straight back into the main program leaks on every turn. Going by way of an ending leaks once a game.
static void report_escape(Analysis *analysis, const Edge *escape) {
    const Graph *graph = analysis_graph(analysis);
    bool rejoins = graph->nodes[escape->to].sure_reach & REACHED_AT_TOP;
    bool is_small = analysis->dialect->runtime->stack.room > 0;
    Finding *finding =
        report_statement(analysis, RULE_STACK_LEAK, rejoins && is_small ? SEVERITY_WARNING : SEVERITY_NOTE,
                         escape->from, "this leaves a subroutine without RETURN");
    relate_line(analysis, finding, escape->to,
                "Line %u %s the main program, which can call the subroutine again.",
                rejoins ? "is in" : "leads to");
    explain_leak(analysis, finding);
}

// The GOTO itself can't return, so the way out is the edge after the last statement that can.
static const Edge *escape_from(const Graph *graph, const guint *components, const Edge *edge) {
    const FlowNode *from = &graph->nodes[edge->from];
    if (!(edge->kind & EDGES_PLAIN) || edge->is_unlikely || !from->can_return ||
        graph->nodes[edge->to].can_return || !(from->sure_reach & REACHED_IN_SUBROUTINE) ||
        components[edge->from] != components[edge->to])
        return NULL;
    for (StatementId id = edge->to;
         graph->program->statements[id].line == graph->program->statements[edge->from].line; id++) {
        if (graph->program->statements[id].kind == STMT_GOTO)
            return graph_edge_from(graph, id, EDGE_JUMP);
        if (id + 1 == graph->program->statement_count)
            break;
    }
    return edge;
}

// CLEAR and RUN empty the stack, so a cycle through either leaks nothing.
void check_stack_leaks(Analysis *analysis) {
    const Graph *graph = analysis_graph(analysis);
    g_autofree guint *components =
        graph_components_avoiding(graph, EDGES_PLAIN | EDGE_CALL, statement_clears);
    g_autofree bool *reported = g_new0(bool, graph->node_count);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (!graph_reaches(graph, id))
            continue;
        FOR_EACH_EDGE_FROM(edge, graph, id) {
            const Edge *escape = escape_from(graph, components, edge);
            // A 0 in the list of an ON is a place that is never chosen.
            bool is_filler = edge->kind == EDGE_CALL && statement_at(analysis, id)->kind == STMT_ON_GOSUB &&
                             line_of(analysis, edge->to) == 0;
            bool never_returns = edge->kind == EDGE_CALL && !is_filler &&
                                 !graph->nodes[edge->to].can_return && !graph->calls_always_return;
            if (never_returns && !reported[edge->to]) {
                reported[edge->to] = true;
                report_call(analysis, edge, components[id] == components[edge->to]);
            } else if (escape && !reported[escape->to]) {
                reported[escape->to] = true;
                report_escape(analysis, escape);
            }
        }
    }
}
