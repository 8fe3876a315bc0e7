// uninitialized: variables that are read before they are set. It follows flow/dataflow.h, and leaves alone
// the idioms that rely on a default of zero.
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/rules/checks.h"

typedef struct {
    Analysis *analysis;
    const Variables *variables;
    const Graph *graph;
    const Dataflow *flow;
    VariableId id;
    const Variable *variable;
} VariableCheck;

void allow_for_machine_code(Analysis *analysis, Finding *finding, const char *verb) {
    StatementId call = analysis_variables(analysis)->machine_code;
    if (call == NO_STATEMENT || finding->severity != SEVERITY_WARNING)
        return;
    finding->severity = SEVERITY_NOTE;
    relate_line(analysis, finding, call, "The machine code that line %u calls may %s it.", verb);
}

static bool ignores_argument(Function function) {
    return function == FUNCTION_FRE || function == FUNCTION_POS || function == FUNCTION_LPOS ||
           function == FUNCTION_USR || function == FUNCTION_PLAY;
}

// 8K BASIC's functions must have a parameter, whether they want one or not.
static bool ignores_parameter(const Variables *variables, const Expr *call) {
    const Variable *function = &variables->items[variable_of(variables, call)];
    for (guint i = 0; i < function->access_count; i++) {
        const Stmt *definition = &variables->program->statements[function->accesses[i]->statement];
        if (function->accesses[i]->use == USE_WRITE)
            return !expr_mentions(variables, definition->def_fn.body,
                                  variable_of(variables, expr_list_at(definition->def_fn.head->operands, 0)));
    }
    return false;
}

typedef struct {
    const Variables *variables;
    const Expr *argument;
    bool is_dummy;
} DummySearch;

static void find_dummy(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                       void *context) {
    DummySearch *search = context;
    if (expr_list_at(expr->operands, 0) != search->argument)
        return;
    if (expr->kind == EXPR_FUNCTION)
        search->is_dummy = ignores_argument(expr->call.function) ||
                           (expr->call.function == FUNCTION_RND &&
                            !zero_repeats_random(search->variables->program->dialect));
    else if (expr->kind == EXPR_USER_FUNCTION)
        search->is_dummy = ignores_parameter(search->variables, expr);
}

// A read that can happen, whose value matters, and which no other rule explains better.
static bool is_real_read(const VariableCheck *check, const Access *access) {
    if (access->use != USE_READ || !graph_reaches(check->graph, access->statement))
        return false;
    DummySearch search = {check->variables, access->expr};
    stmt_visit_all(statement_at(check->analysis, access->statement), find_dummy, &search);
    return !search.is_dummy && mistyped_name(check->analysis, access->statement) != access->expr &&
           !statement_misreads_keyword(check->analysis, access->statement);
}

static const char *default_value(const VariableCheck *check) {
    return check->variable->type == TYPE_STRING ? "empty" : "0";
}

// Never assigned

static void relate_other_reads(const VariableCheck *check, guint first, Finding *finding) {
    LineNumber line = finding->place.line;
    const Access *second = NULL;
    guint more = 0;
    for (guint i = first; i < check->variable->access_count; i++) {
        const Access *access = check->variable->accesses[i];
        if (access->use == USE_READ && line_of(check->analysis, access->statement) != line) {
            line = line_of(check->analysis, access->statement);
            more += second != NULL;
            second = second ? second : access;
        }
    }
    if (!second)
        return;
    Place place = {line_of(check->analysis, second->statement), second->expr->span};
    if (more)
        finding_relate(finding, place, "Line %u and %u more read it too.", place.line, more);
    else
        finding_relate(finding, place, "Line %u reads it too.", place.line);
}

// GET A$ sets it on other machines, and has a finding of its own here.
static bool is_meant_for_key(const VariableCheck *check) {
    for (guint i = 0; i < check->variable->access_count && check->variable->type == TYPE_STRING; i++) {
        const Access *access = check->variable->accesses[i];
        if (statement_at(check->analysis, access->statement)->keyword == KW_GET &&
            mistyped_name(check->analysis, access->statement) == access->expr)
            return true;
    }
    return false;
}

typedef struct {
    const Expr *operand, *found;
} OperatorSearch;

static void find_logic(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                       void *context) {
    OperatorSearch *search = context;
    if (expr->kind == EXPR_BINARY && (expr->op == OP_AND || expr->op == OP_OR) &&
        (expr->operands.items[0] == search->operand || expr->operands.items[1] == search->operand))
        search->found = expr;
}

// SCORE parses, as SC OR E. Where a statement has blanks, and neither half is ever set, it was one name.
// Returns whether it was, and reports it at its first half.
static bool report_split_name(const VariableCheck *check, const Access *read) {
    Analysis *analysis = check->analysis;
    const Stmt *statement = statement_at(analysis, read->statement);
    OperatorSearch search = {read->expr};
    stmt_visit_all(statement, find_logic, &search);
    if (!search.found ||
        !memchr(analysis->program->text + statement->span.start, ' ', span_length(statement->span)))
        return false;
    const Expr *word = search.found;
    for (guint32 at = word->span.start; at < word->span.end; at++) {
        if (!g_ascii_isalpha(analysis->program->text[at]))
            return false;
    }
    for (guint i = 0; i < 2; i++) {
        VariableId half = variable_of(check->variables, word->operands.items[i]);
        if (half == NO_VARIABLE || !variable_is_never_set(&check->variables->items[half]))
            return false;
    }
    if (word->operands.items[0] == read->expr)
        finding_explain(report(analysis, RULE_NAME_CLASH, SEVERITY_WARNING, read->statement, word->span,
                               "`%s` holds the keyword %s", phrase_quote(analysis, word->span),
                               word->op == OP_OR ? "OR" : "AND"),
                        "It is read as `%s` %s `%s`, which is always 0. Choose another name.",
                        phrase_quote(analysis, read->expr->span), word->op == OP_OR ? "OR" : "AND",
                        phrase_quote(analysis, word->operands.items[1]->span));
    return true;
}

// A string that is never set may have lost its $ where it should have been: in an INPUT or a READ, which
// take either type. The last before the read is the likeliest.
static void relate_numeric_twin(const VariableCheck *check, const Access *read, Finding *finding) {
    VariableId twin = check->variable->type == TYPE_STRING
                          ? variable_twin(check->variables, check->id, check->variable->kind, false)
                          : NO_VARIABLE;
    const Access *likeliest = NULL;
    for (guint i = 0; twin != NO_VARIABLE && i < check->variables->items[twin].access_count; i++) {
        const Access *access = check->variables->items[twin].accesses[i];
        StmtKind kind = statement_at(check->analysis, access->statement)->kind;
        if (access_writes(access) && (kind == STMT_INPUT || kind == STMT_READ) &&
            (!likeliest || access->statement < read->statement))
            likeliest = access;
    }
    if (likeliest)
        relate_line(check->analysis, finding, likeliest->statement, "Line %u reads into %s, which has no $.",
                    phrase_variable(check->analysis, twin));
}

static void report_never_assigned(const VariableCheck *check, bool is_fragment) {
    Analysis *analysis = check->analysis;
    guint first = 0;
    while (first < check->variable->access_count && !is_real_read(check, check->variable->accesses[first]))
        first++;
    if (first == check->variable->access_count || is_meant_for_key(check))
        return;
    const Access *read = check->variable->accesses[first];
    if (report_split_name(check, read))
        return;
    const char *name = phrase_variable(analysis, check->id);
    Finding *finding = NULL;
    if (check->variable->kind == VARIABLE_FUNCTION) {
        finding = report(analysis, RULE_UNINITIALIZED, read->deferred ? SEVERITY_WARNING : SEVERITY_ERROR,
                         read->statement, read->expr->span, "%s is never defined", name);
        explain_stop(analysis, finding, ERR_UNDEFINED_FUNCTION);
    } else {
        // PUT of an empty array rubs a picture out.
        bool erases = read->expr->kind == EXPR_ARRAY &&
                      statement_at(analysis, read->statement)->keyword == KW_PUT &&
                      check->variable->accesses[0]->use == USE_DECLARE;
        finding =
            report(analysis, RULE_UNINITIALIZED, is_fragment || erases ? SEVERITY_NOTE : SEVERITY_WARNING,
                   read->statement, read->expr->span, "%s is never given a value, so it is always %s", name,
                   default_value(check));
    }
    if (is_fragment)
        finding_explain(finding, "Many variables here are like that, so another program probably sets them "
                                 "and chains to this one.");
    relate_other_reads(check, first, finding);
    relate_numeric_twin(check, read, finding);
    allow_for_machine_code(analysis, finding, "set");
}

// Assigned, but not on every path

// N=N+1 and T=1-T build on the default; N=N*2 gets nowhere from it.
static bool builds_on_itself(const VariableCheck *check, const Expr *value) {
    if (value->kind == EXPR_BINARY && (value->op == OP_MULTIPLY || value->op == OP_DIVIDE))
        return builds_on_itself(check, value->operands.items[0]) ||
               builds_on_itself(check, value->operands.items[1]);
    return value->kind != EXPR_VARIABLE && expr_mentions(check->variables, value, check->id);
}

// As it stands, and not inside a sum.
static bool is_compared(const VariableCheck *check, const Expr *expr) {
    if (expr->kind != EXPR_BINARY ||
        (!operator_compares(expr->op) && expr->op != OP_AND && expr->op != OP_OR))
        return variable_of(check->variables, expr) == check->id;
    return is_compared(check, expr->operands.items[0]) || is_compared(check, expr->operands.items[1]);
}

// IF S>HI THEN HI=S
static bool is_guarded_by_itself(const VariableCheck *check, StatementId write) {
    const Program *program = check->analysis->program;
    enum {
        NEARBY = 4
    };
    for (StatementId id = write > NEARBY ? write - NEARBY : 0; id < write; id++) {
        const Expr *test =
            program->statements[id].kind == STMT_IF ? program->statements[id].branch.condition : NULL;
        if (test && is_compared(check, test))
            return true;
    }
    return false;
}

static bool is_counter_or_flag(const VariableCheck *check) {
    bool only_constants = true;
    bool is_tested = false;
    for (guint i = 0; i < check->variable->access_count; i++) {
        const Access *access = check->variable->accesses[i];
        const Stmt *statement = statement_at(check->analysis, access->statement);
        if (access->use == USE_READ)
            is_tested |= statement->kind == STMT_IF || statement->kind == STMT_WHILE ||
                         statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB;
        if (!access_writes(access))
            continue;
        if (statement->kind == STMT_LET && builds_on_itself(check, statement->let.value))
            return true;
        bool constant =
            statement->kind == STMT_LET && is_constant(check->analysis->dialect, statement->let.value);
        if (!constant && statement->kind == STMT_LET && is_guarded_by_itself(check, access->statement))
            return true;
        only_constants &= constant;
    }
    return only_constants && is_tested;
}

static bool may_assign(StatementId id, void *context) {
    const VariableCheck *check = context;
    return fact_may_change(check->flow, id, check->id, FACT_ASSIGNED, true);
}

static bool is_surely_unset(StatementId id, void *context) {
    const VariableCheck *check = context;
    return id == 0 || (!fact_may_hold(check->flow, id, check->id, FACT_ASSIGNED) &&
                       fact_may_fail(check->flow, id, check->id, FACT_ASSIGNED));
}

static const Access *read_in(const VariableCheck *check, StatementId id) {
    FOR_EACH_ACCESS(access, check->variables, id) {
        if (access->variable == check->id)
            return access->use == USE_READ && !access->deferred ? access : NULL;
    }
    return NULL;
}

static void relate_assignment(const VariableCheck *check, Finding *finding) {
    const Access *write = NULL;
    for (guint i = 0; i < check->variable->access_count; i++) {
        const Access *access = check->variable->accesses[i];
        if (access_writes(access) && (!write || access->statement < finding->statement))
            write = access;
    }
    if (write)
        finding_relate(finding, place_of(check->analysis, write->statement),
                       "Line %u sets it, but need not have run yet.",
                       line_of(check->analysis, write->statement));
}

// PRINT@P," "; and IF N<>LAST are harmless the first time round a loop, and are written that way on purpose.
static bool is_first_time_round(const VariableCheck *check, FaultPath path) {
    const Variable *variable = check->variable;
    for (guint i = 0; i < variable->access_count; i++) {
        const Stmt *statement = statement_at(check->analysis, variable->accesses[i]->statement);
        bool copies = statement->kind == STMT_LET && statement->let.value->kind == EXPR_VARIABLE;
        if (access_writes(variable->accesses[i]) && copies &&
            fact_may_hold(check->flow, path.fault, check->id, FACT_ASSIGNED))
            return true;
    }
    return false;
}

// Saving the default, showing it, or asking whether it is still there, is what a program does with state that
// starts at zero.
static bool expects_default(const VariableCheck *check, StatementId id) {
    const Stmt *reader = statement_at(check->analysis, id);
    if (reader->kind == STMT_LET)
        return reader->let.value->kind == EXPR_VARIABLE;
    for (guint i = 0;
         reader->kind == STMT_PRINT && check->variable->type != TYPE_STRING && i < reader->print.item_count;
         i++) {
        if (reader->print.items[i].kind == PRINT_VALUE &&
            variable_of(check->variables, reader->print.items[i].value) == check->id)
            return true;
    }
    for (guint i = 0; reader->kind == STMT_IF && i < check->variable->access_count; i++) {
        const Access *access = check->variable->accesses[i];
        const Stmt *writer = statement_at(check->analysis, access->statement);
        if (access->use == USE_WRITE && writer->kind == STMT_LET &&
            is_constant(check->analysis->dialect, writer->let.value))
            return true;
    }
    return false;
}

// A variable that is started at something else, and then calculated with, was not meant to start from zero.
static bool misses_its_start(const VariableCheck *check, StatementId id) {
    const Program *program = check->analysis->program;
    const Stmt *reader = &program->statements[id];
    const Expr *read = reader->kind == STMT_IF    ? reader->branch.condition
                       : reader->kind == STMT_LET ? reader->let.value
                                                  : NULL;
    for (guint i = 0; read && !is_compared(check, read) && i < check->variable->access_count; i++) {
        const Access *access = check->variable->accesses[i];
        const Stmt *writer = &program->statements[access->statement];
        double start = 0;
        if (access->use == USE_WRITE && writer->kind == STMT_LET &&
            constant_value(program->dialect, writer->let.value, &start) && start != 0 &&
            program->statements[program->lines[writer->line].first].kind != STMT_IF)
            return true;
    }
    return false;
}

// Zero or an empty string does nothing here, or another test decides: in a POKE or a DRAW, an ON, a delay, a
// text, or one half of an AND.
static bool is_idle_by_default(const VariableCheck *check, StatementId id) {
    const Stmt *reader = statement_at(check->analysis, id);
    switch (reader->kind) {
    case STMT_COMMAND:
    case STMT_ON_GOTO:
    case STMT_ON_GOSUB: return true;
    case STMT_FOR: return reader->loop.partner == id + 1;
    case STMT_IF:
        if (reader->branch.condition->kind == EXPR_BINARY && reader->branch.condition->op == OP_AND)
            return true;
        break;
    default: break;
    }
    return check->variable->type == TYPE_STRING && reader->kind != STMT_PRINT;
}

static void report_default(const VariableCheck *check, StatementId id) {
    const Access *read = read_in(check, id);
    if (read)
        report(check->analysis, RULE_UNINITIALIZED, SEVERITY_NOTE, id, read->expr->span,
               "%s relies on being %s at the start", phrase_variable(check->analysis, check->id),
               default_value(check));
}

static void report_unset(const VariableCheck *check, FaultPath path) {
    Analysis *analysis = check->analysis;
    const Access *read = read_in(check, path.fault);
    const char *name = phrase_variable(analysis, check->id);
    if (!read)
        return;
    bool always = !fact_may_hold(check->flow, path.fault, check->id, FACT_ASSIGNED);
    bool is_deliberate =
        is_first_time_round(check, path) ||
        (!always && (expects_default(check, path.fault) || is_idle_by_default(check, path.fault)));
    if (is_deliberate && !misses_its_start(check, path.fault)) {
        report_default(check, path.fault);

        return;
    }

    Finding *finding = report(analysis, RULE_UNINITIALIZED, SEVERITY_WARNING, path.fault, read->expr->span,
                              always ? "%s has no value yet, so it is %s here"
                                     : "%s can be read before it is set, and is then %s",
                              name, default_value(check));
    if (line_of(analysis, path.origin) != line_of(analysis, path.fault))
        relate_line(analysis, finding, path.origin, "The way from line %u gets here without setting it.");
    relate_assignment(check, finding);
}

// X=Y=Z only makes the variables, early, so that the machine finds them sooner.
static bool goes_nowhere(const VariableCheck *check, StatementId id) {
    const Stmt *statement = statement_at(check->analysis, id);
    return statement->kind == STMT_LET && statement->let.target->kind == EXPR_VARIABLE &&
           !value_may_be_read(check->flow, id + 1, variable_of(check->variables, statement->let.target));
}

// One of the player's choices leaves out what the others set. The choice may come round again, so the
// variable is not surely unset there; but it is the first time, if every write lies beyond it.

typedef struct {
    VariableCheck check; // first, for may_assign()
    GArray *writes;
    guint tries;
} FirstChoice;

static bool is_before_every_write(StatementId id, void *context) {
    enum {
        MOST_TRIES = 8
    };
    FirstChoice *first = context;
    return first->check.graph->nodes[id].is_choice && id < g_array_index(first->writes, StatementId, 0) &&
           first->tries++ < MOST_TRIES &&
           path_search_must_pass(analysis_paths(first->check.analysis), id,
                                 (StatementId *)first->writes->data, first->writes->len);
}

static FaultPath find_choice_without_write(const VariableCheck *check, const GArray *reads) {
    g_autoptr(GArray) writes = g_array_new(FALSE, FALSE, sizeof(StatementId));
    for (guint i = 0; i < check->variable->access_count; i++) {
        if (access_writes(check->variable->accesses[i]))
            g_array_append_val(writes, check->variable->accesses[i]->statement);
    }
    FirstChoice first = {*check, writes};
    PathSearchQuery query = {(StatementId *)reads->data, reads->len, may_assign,
                             is_before_every_write,      true,       &first};
    return writes->len > 1 ? path_search_find(analysis_paths(check->analysis), &query)
                           : (FaultPath){NO_STATEMENT};
}

static const Expr *test_before(const Program *program, StatementId id) {
    for (StatementId first = program_line_of(program, id)->first; id-- > first;) {
        if (program->statements[id].kind == STMT_IF)
            return program->statements[id].branch.condition;
    }
    return NULL;
}

// IF A>1 THEN B=2, and later IF A>1 THEN PRINT B.
static bool shares_test_with_write(const VariableCheck *check, StatementId read) {
    const Expr *test = test_before(check->analysis->program, read);
    for (guint i = 0;
         test && i < check->variable->access_count && check->variable->accesses[i]->statement < read; i++) {
        const Access *access = check->variable->accesses[i];
        if (access_writes(access) &&
            same_expression(test_before(check->analysis->program, access->statement), test))
            return true;
    }
    return false;
}

static void check_paths(VariableCheck *check) {
    g_autoptr(GArray) reads = g_array_new(FALSE, FALSE, sizeof(StatementId));
    for (guint i = 0; i < check->variable->access_count; i++) {
        const Access *access = check->variable->accesses[i];
        if (fact_may_fail(check->flow, access->statement, check->id, FACT_ASSIGNED) &&
            read_in(check, access->statement) == access && is_real_read(check, access) &&
            !goes_nowhere(check, access->statement) && !shares_test_with_write(check, access->statement))
            g_array_append_val(reads, access->statement);
    }
    if (reads->len == 0)
        return;
    if (is_counter_or_flag(check)) {
        report_default(check, g_array_index(reads, StatementId, 0));
        return;
    }
    PathSearchQuery query = {
        (StatementId *)reads->data, reads->len, may_assign, is_surely_unset, true, check};
    FaultPath path = path_search_find(analysis_paths(check->analysis), &query);
    if (path.origin == NO_STATEMENT)
        path = find_choice_without_write(check, reads);
    if (path.origin != NO_STATEMENT)
        report_unset(check, path);
}

void check_uninitialized(Analysis *analysis) {
    VariableCheck check = {analysis, analysis_variables(analysis), analysis_graph(analysis),
                           analysis_dataflow(analysis)};
    bool fragment = check.variables->is_fragment;
    for (; check.id < check.variables->count; check.id++) {
        check.variable = &check.variables->items[check.id];
        if (variable_is_never_set(check.variable))
            report_never_assigned(&check, fragment);
        else if (check.variable->kind == VARIABLE_SCALAR && !check.variable->written_unseen &&
                 !written_by_handler(check.flow, check.id) && !fragment)
            check_paths(&check);
    }
}
