// unused-variable and dead-store: values that go nowhere.
#include "analyzer/core/constants.h"
#include "analyzer/rules/checks.h"

// These are called for what they do, and BASIC wants somewhere to put the result.
static bool has_effect(Function function) {
    return function == FUNCTION_USR || function == FUNCTION_FRE || function == FUNCTION_INKEY ||
           function == FUNCTION_INPUT || function == FUNCTION_INP;
}

static bool is_dummy_assignment(const Stmt *statement) {
    if (statement->kind != STMT_LET)
        return statement->kind == STMT_INPUT && statement->keyword == KW_GET && statement->input.file;
    const Expr *value = statement->let.value;
    bool is_bare_call = value->kind == EXPR_FUNCTION &&
                        (function_is_random(value->call.function) || value->call.function == FUNCTION_PEEK);
    return is_bare_call || expr_calls(value, has_effect);
}

// The variable that all of a statement's reads flow into and nothing more, or NO_VARIABLE.
static VariableId sole_destination(const Variables *variables, const Stmt *statement) {
    if (statement->kind == STMT_DEF_FN)
        return variable_of(variables, statement->def_fn.head);
    return statement->kind == STMT_LET && !is_dummy_assignment(statement)
               ? variable_of(variables, statement->let.target)
               : NO_VARIABLE;
}

static void mark_reads(const Variables *variables, StatementId id, bool *useful, GArray *pending) {
    FOR_EACH_ACCESS(access, variables, id) {
        if (access_reads(access) && !useful[access->variable]) {
            useful[access->variable] = true;
            g_array_append_val(pending, access->variable);
        }
    }
}

// A variable is useful if something other than an assignment reads it, or if it flows into a useful one.
static bool *find_useful(const Variables *variables) {
    const Program *program = variables->program;
    bool *useful = g_new0(bool, variables->count + 1);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(VariableId));
    for (VariableId id = 0; id < variables->count; id++) {
        useful[id] = variables->items[id].read_unseen;
        if (useful[id])
            g_array_append_val(pending, id);
    }
    for (StatementId id = 0; id < program->statement_count; id++) {
        if (sole_destination(variables, &program->statements[id]) == NO_VARIABLE)
            mark_reads(variables, id, useful, pending);
    }
    for (guint i = 0; i < pending->len; i++) {
        const Variable *variable = &variables->items[g_array_index(pending, VariableId, i)];
        for (guint k = 0; k < variable->access_count; k++) {
            if (access_writes(variable->accesses[k]))
                mark_reads(variables, variable->accesses[k]->statement, useful, pending);
        }
    }
    return useful;
}

// Whether it flows into another variable, which then gets the finding in its place.
static bool feeds_another(const Variables *variables, VariableId id) {
    const Variable *variable = &variables->items[id];
    for (guint i = 0; i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        VariableId destination =
            sole_destination(variables, &variables->program->statements[access->statement]);
        if (access_reads(access) && destination != id && destination != NO_VARIABLE &&
            variables->items[destination].read_count == 0)
            return true;
    }
    return false;
}

static bool is_zero_or_empty(const Expr *value) {
    return (value->kind == EXPR_NUMBER && number_to_double(value->number.value) == 0) ||
           (value->kind == EXPR_STRING && value->string.length == 0);
}

// The write that says most about a mistake: an assignment before any other, and a computed one before a
// reset.
static const Access *telling_write(Analysis *analysis, const Variable *variable) {
    const Access *best = NULL;
    int best_rank = 0;
    for (guint i = 0; i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        const Stmt *statement = statement_at(analysis, access->statement);
        if (statement->kind == STMT_FOR && access->use == USE_WRITE)
            return NULL;
        if (access->use != USE_WRITE || is_dummy_assignment(statement) ||
            !graph_reaches(analysis_graph(analysis), access->statement) ||
            mistyped_name(analysis, access->statement) == access->expr)
            continue;
        int rank = statement->kind != STMT_LET ? 1 : is_zero_or_empty(statement->let.value) ? 2 : 3;
        if (rank > best_rank) {
            best = access;
            best_rank = rank;
        }
    }
    return best;
}

// An INPUT whose answer is ignored is a pause, unless the next statement tests the same name with the other
// type.
static bool is_followed_by_test_of_twin(Analysis *analysis, const Access *write) {
    const Variables *variables = analysis_variables(analysis);
    StatementId next = write->statement + 1;
    if (statement_at(analysis, write->statement)->kind != STMT_INPUT ||
        next == analysis->program->statement_count || statement_at(analysis, next)->kind != STMT_IF)
        return false;
    bool is_string = variables->items[write->variable].type == TYPE_STRING;
    VariableId twin = variable_twin(variables, write->variable, VARIABLE_SCALAR, !is_string);
    return twin != NO_VARIABLE &&
           expr_mentions(variables, statement_at(analysis, next)->branch.condition, twin);
}

static void report_unused(Analysis *analysis, const Access *write) {
    const Variable *variable = &analysis_variables(analysis)->items[write->variable];
    const Stmt *statement = statement_at(analysis, write->statement);
    const char *name = phrase_variable(analysis, write->variable);
    const char *format = statement->kind == STMT_DEF_FN ? "%s is never called"
                         : variable->read_count         ? "%s is read only to work out values that go nowhere"
                         : statement->kind == STMT_INPUT ? "the answer in %s is never read"
                                                         : "%s is given a value that is never read";
    Finding *finding = report(analysis, RULE_UNUSED_VARIABLE, SEVERITY_NOTE, write->statement,
                              write->expr->span, format, name);
    if (is_followed_by_test_of_twin(analysis, write) ||
        (statement->kind != STMT_DEF_FN && explain_unused_as_slip(analysis, write, finding)))
        finding->severity = SEVERITY_WARNING;
    allow_for_machine_code(analysis, finding, "read");
}

static void check_unused_variable(Analysis *analysis, VariableId id) {
    const Variables *variables = analysis_variables(analysis);
    const Variable *variable = &variables->items[id];
    const Access *first = variable->accesses[0];
    if (is_misread_variable(analysis, id) || feeds_another(variables, id))
        return;
    const Access *write = telling_write(analysis, variable);
    if (write)
        report_unused(analysis, write);
    else if (variable->kind == VARIABLE_ARRAY && variable->access_count == 1 && first->use == USE_DECLARE)
        report(analysis, RULE_UNUSED_VARIABLE, SEVERITY_NOTE, first->statement, first->expr->span,
               "%s is dimensioned but never used", phrase_variable(analysis, id));
}

// A statement a little further on that writes the variable again, or NO_STATEMENT.
static StatementId find_overwrite(Analysis *analysis, StatementId store, VariableId variable) {
    enum {
        MOST_STEPS = 200
    };
    const Graph *graph = analysis_graph(analysis);
    const Edge *edge = graph_edge_from(graph, store, EDGES_PLAIN);
    for (guint steps = 0; edge && edge->to < analysis->program->statement_count && steps < MOST_STEPS;
         steps++) {
        if (statement_writes(graph->variables, edge->to, variable))
            return edge->to;
        const Edge *onward = graph_edge_from(graph, edge->to, EDGE_OTHERWISE);
        edge = onward ? onward : graph_edge_from(graph, edge->to, EDGES_PLAIN & ~EDGE_REPEAT);
    }
    return NO_STATEMENT;
}

// N=N+1 keeps N alive for the data flow, even where nothing else will read it.
static bool only_feeds_itself(Analysis *analysis, StatementId step, VariableId variable) {
    enum {
        LONGEST_SEARCH = 300
    };
    const Graph *graph = analysis_graph(analysis);
    StatementId seen[LONGEST_SEARCH] = {step};
    for (guint i = 0, count = 1; i < count; i++) {
        FOR_EACH_ACCESS(access, graph->variables, seen[i]) {
            if (access->variable == variable && access_reads(access) && seen[i] != step)
                return false;
        }
        StmtKind kind = statement_at(analysis, seen[i])->kind;
        if (kind == STMT_RETURN || kind == STMT_NEXT || kind == STMT_GOSUB || kind == STMT_ON_GOSUB ||
            !graph_edge_from(graph, seen[i], EDGES_PLAIN))
            return false;
        FOR_EACH_EDGE_FROM(edge, graph, seen[i]) {
            guint at = 0;
            while (at < count && seen[at] != edge->to)
                at++;
            if (at < count || edge->to == analysis->program->statement_count ||
                !value_may_be_read(analysis_dataflow(analysis), edge->to, variable))
                continue;
            if (count == LONGEST_SEARCH)
                return false;
            seen[count++] = edge->to;
        }
    }
    return !graph->has_traps;
}

// Two spellings of one name have a finding of their own.
static bool is_other_value(const Analysis *analysis, const Stmt *first, const Stmt *second) {
    g_autofree char *name = program_spelling(analysis->program, first->let.target->named.span);
    g_autofree char *other = program_spelling(analysis->program, second->let.target->named.span);
    return g_str_equal(name, other) && !same_expression(first->let.value, second->let.value) &&
           (first->let.target->kind == EXPR_ELEMENT || is_constant(analysis->dialect, second->let.value));
}

// A(2)=5:A(2)=6 in a list of assignments. A scalar may be cleared first, or keep an older formula.
static StatementId find_second_store(Analysis *analysis, StatementId id) {
    enum {
        NEARBY = 2
    };
    const Variables *variables = analysis_variables(analysis);
    const Stmt *first = statement_at(analysis, id);
    VariableId variable = variable_of(variables, first->let.target);
    if (is_zero_or_empty(first->let.value) ||
        (first->let.target->kind == EXPR_VARIABLE && !is_constant(analysis->dialect, first->let.value)))
        return NO_STATEMENT;
    for (StatementId at = id + 1; at < MIN(id + 1 + NEARBY, analysis->program->lines[first->line].end);
         at++) {
        const Stmt *second = statement_at(analysis, at);
        if (second->kind != STMT_LET || expr_mentions(variables, second->let.value, variable))
            break;
        if (same_expression(first->let.target, second->let.target))
            return is_other_value(analysis, first, second) ? at : NO_STATEMENT;
        if (second->let.target->kind == EXPR_VARIABLE
                ? expr_mentions(variables, first->let.target, variable_of(variables, second->let.target))
                : first->let.target->kind == EXPR_VARIABLE)
            break;
    }
    return NO_STATEMENT;
}

static bool check_double_store(Analysis *analysis, StatementId id) {
    StatementId second = find_second_store(analysis, id);
    if (second == NO_STATEMENT)
        return false;
    Finding *finding =
        report_statement(analysis, RULE_DEAD_STORE, SEVERITY_WARNING, id, "this value of %s is never read",
                         phrase_quote(analysis, statement_at(analysis, id)->let.target->span));
    finding_relate(finding, place_of(analysis, second),
                   "The same line sets it again: `%s`. Was one meant for another variable?",
                   phrase_quote(analysis, statement_at(analysis, second)->span));
    return true;
}

static void check_store(Analysis *analysis, StatementId id, const bool *useful) {
    const Variables *variables = analysis_variables(analysis);
    const Stmt *statement = statement_at(analysis, id);
    VariableId variable =
        statement->kind == STMT_LET ? variable_of(variables, statement->let.target) : NO_VARIABLE;
    if (variable == NO_VARIABLE || is_dummy_assignment(statement) || !useful[variable] ||
        variables->items[variable].read_unseen || !graph_reaches(analysis_graph(analysis), id) ||
        check_double_store(analysis, id) || statement->let.target->kind != EXPR_VARIABLE)
        return;
    double step = 0;
    if (value_may_be_read(analysis_dataflow(analysis), id + 1, variable) &&
        !(statement_steps(variables, statement, &step) && only_feeds_itself(analysis, id, variable)))
        return;
    Finding *finding = report(analysis, RULE_DEAD_STORE, SEVERITY_NOTE, id, statement->span,
                              "this value of %s is never read", phrase_variable(analysis, variable));
    StatementId overwrite = find_overwrite(analysis, id, variable);
    if (overwrite != NO_STATEMENT && overwrite != id)
        relate_line(analysis, finding, overwrite, "Line %u sets it again first.");
}

void check_unused(Analysis *analysis) {
    const Variables *variables = analysis_variables(analysis);
    g_autofree bool *useful = find_useful(variables);
    for (VariableId id = 0; id < variables->count; id++) {
        if (!useful[id])
            check_unused_variable(analysis, id);
    }
    for (StatementId id = 0; id < analysis->program->statement_count; id++)
        check_store(analysis, id, useful);
}
