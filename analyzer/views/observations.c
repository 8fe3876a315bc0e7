#include "analyzer/views/observations.h"

#include "analyzer/core/constants.h"
#include "analyzer/views/routines.h"

const char *observation_kind_name(ObservationKind kind) {
    static const char *const names[] = {[OBSERVATION_NO_CHANGE] = "no-change",
                                        [OBSERVATION_REPEATED] = "repeated",
                                        [OBSERVATION_ANSWERS] = "answers"};
    return names[kind];
}

typedef struct {
    Analysis *analysis;
    GArray *found;     // Observation
    GArray *available; // Available
    StatementId id;
} Observing;

// Takes `text`.
static void observe(Observing *observing, ObservationKind kind, Span span, char *text) {
    g_array_append_vals(observing->found, &(Observation){kind, observing->id, span, text}, 1);
}

// Assignments that change nothing

static bool holds_already(Analysis *analysis, StatementId id) {
    const Stmt *statement = statement_at(analysis, id);
    Ranges *ranges = analysis_ranges(analysis);
    ParameterKind kind = expression_kind(analysis->variables, id, statement->let.target);
    if (!ranges_known(ranges) || !ranges_reach(ranges, id) ||
        kind != expression_kind(analysis->variables, id, statement->let.value))
        return false;
    Range old = ranges_evaluate(ranges, id, statement->let.target),
          new = ranges_evaluate(ranges, id, statement->let.value);
    return range_is_constant(old) && range_is_constant(new) && range_low(old) == range_low(new) &&
           (kind == PARAMETER_NUMBER || range_low(old) == 0);
}

static void observe_assignment(Observing *observing, const Stmt *statement) {
    Analysis *analysis = observing->analysis;
    bool is_itself = same_expression(statement->let.target, statement->let.value);
    if (!is_itself && !holds_already(analysis, observing->id))
        return;
    const char *target = phrase_quote(analysis, statement->let.target->span);
    observe(observing, OBSERVATION_NO_CHANGE, statement->span,
            is_itself ? g_strdup_printf("setting %s to itself changes nothing", target)
                      : g_strdup_printf("%s is %s already, so this changes nothing", target,
                                        phrase_quote(analysis, statement->let.value->span)));
}

// Expressions that are worked out twice. One stays available while every path comes through it, and passes no
// statement that could change its value.

enum {
    AVAILABLE_LIMIT = 64,
    LEAST_OPERATIONS = 2, // fewer are hardly worth a variable
};

typedef struct {
    const Expr *expr;
    StatementId statement;
} Available;

typedef struct {
    guint operations, names;
} ExprSize;

static void measure(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                    void *context) {
    ExprSize *size = context;
    size->operations += expr->kind == EXPR_BINARY || expr->kind == EXPR_FUNCTION;
    size->names += expr_is_named(expr);
}

static bool is_worth_noting(const Expr *expr) {
    ExprSize size = {0};
    expr_visit_all(expr, measure, &size);
    return size.operations >= LEAST_OPERATIONS && size.names > 0 && expr->kind != EXPR_ELEMENT &&
           same_expression(expr, expr);
}

// Only the largest repeated expression is reported, and not its parts.
static void observe_expression(Observing *observing, const Expr *expr) {
    GArray *available = observing->available;
    bool is_worthy = expr && is_worth_noting(expr);
    for (guint i = 0; is_worthy && i < available->len; i++) {
        Available earlier = g_array_index(available, Available, i);
        if (!same_expression(earlier.expr, expr))
            continue;
        LineNumber line = line_of(observing->analysis, earlier.statement);
        const char *quote = phrase_quote(observing->analysis, expr->span);
        observe(
            observing, OBSERVATION_REPEATED, expr->span,
            line == line_of(observing->analysis, observing->id)
                ? g_strdup_printf("%s is worked out again, with the same result", quote)
                : g_strdup_printf("%s is worked out again, with the same result as on line %u", quote, line));
        return;
    }
    for (guint i = 0; expr && i < expr->operands.count; i++)
        observe_expression(observing, expr->operands.items[i]);
    if (is_worthy && available->len == AVAILABLE_LIMIT)
        g_array_remove_index(available, 0);
    if (is_worthy)
        g_array_append_vals(available, &(Available){expr, observing->id}, 1);
}

static void observe_root(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                         void *observing) {
    observe_expression(observing, expr);
}

static bool may_change(Analysis *analysis, StatementId id, const Expr *expr) {
    const Dataflow *dataflow = analysis_dataflow(analysis);
    VariableId variable = variable_of(analysis->variables, expr);
    bool may =
        variable != NO_VARIABLE &&
        (analysis->variables->items[variable].written_unseen || written_by_handler(dataflow, variable) ||
         variables_changed(dataflow, id, variable / 64) >> variable % 64 & 1);
    for (guint i = 0; expr && !may && i < expr->operands.count; i++)
        may = may_change(analysis, id, expr->operands.items[i]);
    return may;
}

// The earliest statement from which control comes straight here; NO_STATEMENT if a call or a later one leads
// here.
static StatementId earliest_source(const Graph *graph, StatementId id) {
    StatementId earliest = id;
    FOR_EACH_EDGE_TO(edge, graph, id) {
        if (edge->from >= id || !(edge->kind & EDGES_PLAIN))
            return NO_STATEMENT;
        earliest = MIN(earliest, edge->from);
    }
    return earliest;
}

static void drop_unavailable(Observing *observing) {
    Analysis *analysis = observing->analysis;
    StatementId id = observing->id, earliest = earliest_source(analysis_graph(analysis), id);
    for (guint i = observing->available->len; i-- > 0;) {
        Available available = g_array_index(observing->available, Available, i);
        StmtKind last = statement_at(analysis, id - 1)->kind;
        if (earliest == NO_STATEMENT || earliest < available.statement || last == STMT_NEXT ||
            last == STMT_INVALID || may_change(analysis, id - 1, available.expr))
            g_array_remove_index(observing->available, i);
    }
}

// The answers that a question tells apart

enum {
    PATH_LIMIT = 24, // statements after an INPUT
    ANSWER_LIMIT = 8,
};

typedef struct {
    Analysis *analysis;
    VariableId variable;
    GPtrArray *answers; // phrases
} Question;

typedef enum {
    OUTCOME_UNKNOWN,
    OUTCOME_FALSE,
    OUTCOME_TRUE,
} Outcome;

static bool is_answer(const Question *question, const Expr *expr) {
    return expr->kind == EXPR_VARIABLE &&
           variable_of(question->analysis->variables, expr) == question->variable;
}

// LEFT$(A$,n), against a string of that length.
static bool is_start_of_answer(const Question *question, const Expr *expr, const Expr *constant) {
    double length;
    return expr->kind == EXPR_FUNCTION && expr->call.function == FUNCTION_LEFT &&
           is_answer(question, expr->operands.items[0]) &&
           constant_value(question->analysis->dialect, expr->operands.items[1], &length) &&
           constant->kind == EXPR_STRING && length == constant->string.length;
}

static bool add_answer(Question *question, const Expr *subject, const Expr *constant) {
    Analysis *analysis = question->analysis;
    bool is_whole = is_answer(question, subject);
    if (!is_constant(analysis->dialect, constant) ||
        !(is_whole || is_start_of_answer(question, subject, constant)))
        return false;
    const char *quote = phrase_quote(analysis, constant->span);
    const char *phrase =
        is_whole ? quote : phrase_take(analysis, g_strconcat("one that starts with ", quote, NULL));
    if (!g_ptr_array_find_with_equal_func(question->answers, phrase, g_str_equal, NULL))
        g_ptr_array_add(question->answers, (char *)phrase);
    return true;
}

// Of a test, for an answer that is none of those that it names.
static Outcome outcome_for_others(Question *question, const Expr *test) {
    if (test->kind != EXPR_BINARY)
        return OUTCOME_UNKNOWN;
    const Expr *left = test->operands.items[0], *right = test->operands.items[1];
    if (test->op == OP_AND || test->op == OP_OR) {
        Outcome first = outcome_for_others(question, left);
        return first == outcome_for_others(question, right) ? first : OUTCOME_UNKNOWN;
    }
    if ((test->op != OP_EQUAL && test->op != OP_NOT_EQUAL) ||
        !(add_answer(question, left, right) || add_answer(question, right, left)))
        return OUTCOME_UNKNOWN;
    return test->op == OP_EQUAL ? OUTCOME_FALSE : OUTCOME_TRUE;
}

// Where any other answer goes from here; NO_STATEMENT if this is no test of it, and no mere PRINT or jump.
static StatementId follow_others(Question *question, StatementId id) {
    const Stmt *statement = statement_at(question->analysis, id);
    const Edge *jump = graph_edge_from(analysis_graph(question->analysis), id, EDGE_JUMP);
    guint known = question->answers->len;
    Outcome outcome = statement->kind == STMT_IF ? outcome_for_others(question, statement->branch.condition)
                                                 : OUTCOME_UNKNOWN;
    if (outcome != OUTCOME_UNKNOWN)
        return outcome == OUTCOME_TRUE ? id + 1 : statement->branch.otherwise;
    g_ptr_array_set_size(question->answers, (int)known);
    if (statement->kind == STMT_PRINT || statement->kind == STMT_REMARK)
        return id + 1;
    return jump && (statement->kind == STMT_GOTO || statement->kind == STMT_ELSE) ? jump->to : NO_STATEMENT;
}

static char *describe_question(const Question *question, bool asks_again, StatementId onward) {
    const Program *program = question->analysis->program;
    GString *text = g_string_new("any answer but ");
    for (guint i = 0; i < question->answers->len; i++)
        g_string_append_printf(text, "%s%s",
                               i == 0                           ? ""
                               : i + 1 < question->answers->len ? ", "
                                                                : " or ",
                               (const char *)question->answers->pdata[i]);
    if (asks_again)
        g_string_append(text, " is asked for again");
    else if (onward == program->statement_count || program->statements[onward].kind == STMT_END)
        g_string_append(text, " ends the program");
    else
        g_string_append_printf(text, " goes on to line %u", line_of(question->analysis, onward));
    return g_string_free(text, FALSE);
}

static void observe_question(Observing *observing, const Stmt *input) {
    Analysis *analysis = observing->analysis;
    if (input->input.file || input->keyword == KW_GET || input->input.targets.count != 1 ||
        input->input.targets.items[0]->kind != EXPR_VARIABLE)
        return;
    g_autoptr(GPtrArray) answers = g_ptr_array_new();
    Question question = {analysis, variable_of(analysis->variables, input->input.targets.items[0]), answers};
    StatementId at = observing->id + 1, onward = NO_STATEMENT; // the first after the last test, and its jump
    for (guint steps = 0; steps < PATH_LIMIT && at < analysis->program->statement_count; steps++) {
        StatementId next = follow_others(&question, at);
        StmtKind kind = statement_at(analysis, at)->kind;
        if (next == NO_STATEMENT)
            break;
        if (kind == STMT_IF || (onward == at && kind != STMT_PRINT))
            onward = next;
        at = next;
    }
    if (answers->len > 0 && answers->len <= ANSWER_LIMIT &&
        (at == observing->id || !value_may_be_read(analysis_dataflow(analysis), onward, question.variable)))
        observe(observing, OBSERVATION_ANSWERS, input->span,
                describe_question(&question, at == observing->id, onward));
}

static void observation_clear(gpointer observation) {
    g_free(((Observation *)observation)->text);
}

GArray *observations_of(Analysis *analysis) {
    g_autoptr(GArray) available = g_array_new(FALSE, FALSE, sizeof(Available));
    Observing observing = {analysis, g_array_new(FALSE, FALSE, sizeof(Observation)), available};
    g_array_set_clear_func(observing.found, observation_clear);
    for (; observing.id < analysis->program->statement_count; observing.id++) {
        const Stmt *statement = statement_at(analysis, observing.id);
        drop_unavailable(&observing);
        if (!graph_reaches(analysis_graph(analysis), observing.id))
            continue;
        if (statement->kind == STMT_LET)
            observe_assignment(&observing, statement);
        if (statement->kind == STMT_INPUT)
            observe_question(&observing, statement);
        else if (statement->kind != STMT_DEF_FN && statement->kind != STMT_READ)
            stmt_visit_roots(statement, observe_root, &observing);
    }
    return observing.found;
}

// Sections

enum {
    LEAP_STEPS = 3,    // the least gap before a section, in the listing's usual steps
    HEADING_LINES = 3, // remarks that are numbered just below its round number
    LEAST_ROUNDNESS = 100,
};

static int compare_gaps(gconstpointer left, gconstpointer right) {
    return *(const int *)left - *(const int *)right;
}

static guint usual_step(const Program *program) {
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 1; i < program->line_count; i++)
        g_array_append_vals(gaps, &(int){(int)(program->lines[i].number - program->lines[i - 1].number)}, 1);
    g_array_sort(gaps, compare_gaps);
    return gaps->len > 0 ? g_array_index(gaps, int, gaps->len / 2) : 1;
}

// The line at which a section would start, for one whose round number is that of line `index`.
static guint start_with_heading(const Program *program, guint index) {
    guint start = index;
    while (start > 0 && program->lines[index].number - program->lines[start - 1].number <= HEADING_LINES &&
           program->statements[program->lines[start - 1].first].kind == STMT_REMARK)
        start--;
    return start;
}

static void section_clear(gpointer section) {
    g_free(((Section *)section)->title);
}

static void add_section(GArray *sections, const Program *program, guint first, guint end) {
    StatementId opening = program->lines[first].first;
    bool has_heading = program->statements[program->lines[first].end - 1].kind == STMT_REMARK;
    g_array_append_vals(sections,
                        &(Section){first, end - 1, has_heading ? title_of_line(program, opening) : NULL}, 1);
}

GArray *sections_of(const Program *program) {
    GArray *sections = g_array_new(FALSE, FALSE, sizeof(Section));
    g_array_set_clear_func(sections, section_clear);
    guint step = usual_step(program),
          roundness = step * LEAP_STEPS > LEAST_ROUNDNESS ? LEAST_ROUNDNESS * 10 : LEAST_ROUNDNESS, first = 0;
    for (guint i = 1; i < program->line_count; i++) {
        guint start = program->lines[i].number % roundness == 0 ? start_with_heading(program, i) : 0;
        if (start <= first || program->lines[i].number - program->lines[start - 1].number < LEAP_STEPS * step)
            continue;
        add_section(sections, program, first, start);
        first = start;
    }
    if (first > 0)
        add_section(sections, program, first, program->line_count);
    return sections;
}
