// subscript, for constant subscripts and for those that follow a loop with constant bounds.
#include <math.h>

#include "analyzer/constants.h"
#include "analyzer/rules/checks.h"
#include "analyzer/rules/foreign_names.h"

enum {
    IMPLICIT_BOUND = 10,
    LONGEST_BODY = 500
};

// What is known of an array's size.
typedef struct {
    bool known;
    const Access *dim; // NULL if it has none
} Shape;

typedef struct {
    Analysis *analysis;
    const Variables *variables;
    const Graph *graph;
    Shape *shapes;
    bool *reported; // for each array
    int lowest;     // OPTION BASE
} Check;

static Shape find_shape(const Variable *array) {
    Shape shape = {!array->written_unseen || array->accesses[0]->use == USE_DECLARE};
    for (guint i = 0; i < array->access_count; i++) {
        const Access *access = array->accesses[i];
        shape.known &= !access->vague && !(access->use == USE_DECLARE && shape.dim);
        if (access->use == USE_DECLARE)
            shape.dim = access;
    }
    // An array that nothing here fills or dimensions comes from another program, or is a slip for another
    // name.
    shape.known &= shape.dim || array->write_count > 0;
    return shape;
}

static int find_lowest(const Program *program) {
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        double base = 0;
        if (statement->kind == STMT_COMMAND && statement->command.id == COMMAND_OPTION_BASE)
            return constant_value(program->dialect, statement->command.arguments.items[0], &base) &&
                   base == 1;
    }
    return 0;
}

static bool find_bound(const Check *check, Shape shape, guint dimension, double *bound) {
    *bound = IMPLICIT_BOUND;
    if (shape.dim &&
        !constant_value(check->analysis->dialect, shape.dim->expr->operands.items[dimension], bound))
        return false;
    *bound = whole_value(check->analysis->dialect, *bound);
    return true;
}

static void relate_shape(const Check *check, VariableId array, Finding *finding) {
    Analysis *analysis = check->analysis;
    const Access *dim = check->shapes[array].dim;
    if (dim)
        finding_relate(finding, (Place){line_of(analysis, dim->statement), dim->expr->span},
                       "Line %u has `DIM %s`.", line_of(analysis, dim->statement),
                       phrase_quote(analysis, dim->expr->span));
    else
        finding_explain(finding, "%s has no DIM, so it ends at %d.", phrase_variable(analysis, array),
                        IMPLICIT_BOUND);
}

// Returns the finding, if `value` is out of range.
static Finding *check_value(const Check *check, const Access *access, guint dimension, double value,
                            Severity severity) {
    Analysis *analysis = check->analysis;
    double bound = 0;
    bool is_bounded = find_bound(check, check->shapes[access->variable], dimension, &bound);
    value = whole_value(analysis->dialect, value);
    if (check->reported[access->variable] || (value >= check->lowest && (!is_bounded || value <= bound)))
        return NULL;
    check->reported[access->variable] = severity != SEVERITY_ERROR;
    const char *name = phrase_variable(analysis, access->variable);
    Finding *finding = report(analysis, RULE_SUBSCRIPT, severity, access->statement,
                              access->expr->operands.items[dimension]->span, "this subscript %s %g, %s of %s",
                              severity == SEVERITY_ERROR ? "is" : "reaches", value,
                              value < check->lowest ? "before the start" : "past the end", name);
    finding_explain(finding, "%s stops here with %s.", analysis->dialect->machine,
                    phrase_error(analysis, value < 0 ? ERR_ILLEGAL_FUNCTION_CALL : ERR_SUBSCRIPT));
    if (value >= check->lowest)
        relate_shape(check, access->variable, finding);
    return finding;
}

static bool is_checkable(const Check *check, const Access *access) {
    return access->expr->kind == EXPR_ELEMENT && access->use != USE_DECLARE &&
           check->shapes[access->variable].known && graph_reaches(check->graph, access->statement);
}

static bool has_right_rank(const Check *check, const Access *access) {
    const Access *dim = check->shapes[access->variable].dim;
    return !dim || dim->expr->operands.count == access->expr->operands.count;
}

static void check_element(const Check *check, const Access *access) {
    Analysis *analysis = check->analysis;
    ExprList subscripts = access->expr->operands;
    if (!has_right_rank(check, access)) {
        guint rank = check->shapes[access->variable].dim->expr->operands.count;
        Finding *finding =
            report(analysis, RULE_SUBSCRIPT, SEVERITY_ERROR, access->statement, access->expr->span,
                   "%s takes %u subscript%s, not %u", phrase_variable(analysis, access->variable), rank,
                   rank == 1 ? "" : "s", subscripts.count);
        finding_explain(finding, "%s stops here with %s.", analysis->dialect->machine,
                        phrase_error(analysis, ERR_SUBSCRIPT));
        relate_shape(check, access->variable, finding);
        return;
    }
    double value = 0;
    for (guint i = 0; i < subscripts.count; i++) {
        if (constant_value(analysis->dialect, subscripts.items[i], &value) &&
            check_value(check, access, i, value, SEVERITY_ERROR))
            return;
    }
}

// Loops

typedef struct {
    StatementId id;
    VariableId variable;
    double ends[2]; // its first and last values
} Loop;

static bool describe_loop(const Check *check, StatementId id, Loop *loop) {
    const Dialect *dialect = check->analysis->dialect;
    const Stmt *statement = statement_at(check->analysis, id);
    double start = 0;
    double limit = 0;
    double step = 1;
    if (!constant_value(dialect, statement->loop.start, &start) ||
        !constant_value(dialect, statement->loop.limit, &limit) ||
        (statement->loop.step && !constant_value(dialect, statement->loop.step, &step)) ||
        step != floor(step) || (limit - start) * step <= 0)
        return false;
    *loop = (Loop){id,
                   variable_of(check->variables, statement->loop.variable),
                   {start, start + step * floor((limit - start) / step)}};
    return true;
}

// The value of an expression in the loop's variable and constants.
static bool value_at(const Check *check, const Expr *expr, VariableId variable, double at, double *value) {
    double left = 0;
    double right = 0;
    *value = at;
    if (variable_of(check->variables, expr) == variable ||
        constant_value(check->analysis->dialect, expr, value))
        return true;
    if (expr->kind != EXPR_BINARY || !value_at(check, expr->operands.items[0], variable, at, &left) ||
        !value_at(check, expr->operands.items[1], variable, at, &right))
        return false;
    *value = expr->op == OP_ADD ? left + right : expr->op == OP_SUBTRACT ? left - right : left * right;
    return expr->op == OP_ADD || expr->op == OP_SUBTRACT || expr->op == OP_MULTIPLY;
}

static void check_in_loop(const Check *check, const Loop *loop, const Access *access, guint end) {
    Analysis *analysis = check->analysis;
    for (guint i = 0; i < access->expr->operands.count; i++) {
        const Expr *subscript = access->expr->operands.items[i];
        double value = 0;
        if (!expr_mentions(check->variables, subscript, loop->variable) ||
            !value_at(check, subscript, loop->variable, loop->ends[end], &value))
            continue;
        Finding *finding = check_value(check, access, i, value, SEVERITY_WARNING);
        if (finding)
            finding_relate(finding, place_of(analysis, loop->id),
                           "The loop on line %u takes %s from %g to %g.", line_of(analysis, loop->id),
                           phrase_variable(analysis, loop->variable), loop->ends[0], loop->ends[1]);
    }
}

// Whether nothing in the body can leave the loop early or change its variable.
static bool runs_to_its_end(const Check *check, const Loop *loop, StatementId next) {
    for (StatementId id = loop->id + 1; id < next; id++) {
        if (fact_may_change(analysis_dataflow(check->analysis), id, loop->variable, FACT_ASSIGNED, true) ||
            statement_at(check->analysis, id)->kind == STMT_RETURN)
            return false;
        FOR_EACH_EDGE_FROM(edge, check->graph, id) {
            if (edge->kind != EDGE_CALL && (edge->to <= loop->id || edge->to > next))
                return false;
        }
    }
    return !check->graph->has_traps;
}

// The first statement after `id` that a branch at `id` can't pass over.
static StatementId end_of_branch(const Check *check, StatementId id) {
    StatementId end = id + 1;
    FOR_EACH_EDGE_FROM(edge, check->graph, id) {
        if (edge->kind & (EDGE_JUMP | EDGE_OTHERWISE))
            end = MAX(end, edge->to > id ? edge->to : NO_STATEMENT);
    }
    return end;
}

// Only statements that run on every pass are checked, since a test may be there to keep the subscript in
// range.
static void check_loop(const Check *check, const Loop *loop) {
    StatementId next = statement_at(check->analysis, loop->id)->loop.partner;
    if (next == NO_STATEMENT || next - loop->id > LONGEST_BODY ||
        !graph_edge_from(check->graph, next, EDGE_REPEAT) ||
        statement_at(check->analysis, next)->kind != STMT_NEXT)
        return;
    guint ends = runs_to_its_end(check, loop, next) ? 2 : 1;
    StatementId unconditional_from = loop->id + 1;
    for (StatementId id = loop->id + 1; id < next; id++) {
        FOR_EACH_ACCESS(access, check->variables, id) {
            for (guint end = 0; end < ends && id >= unconditional_from && is_checkable(check, access) &&
                                has_right_rank(check, access);
                 end++)
                check_in_loop(check, loop, access, end);
        }
        if (fact_may_change(analysis_dataflow(check->analysis), id, loop->variable, FACT_ASSIGNED, true) ||
            statement_at(check->analysis, id)->kind == STMT_RETURN)
            return;
        unconditional_from = MAX(unconditional_from, end_of_branch(check, id));
    }
}

void check_subscripts(Analysis *analysis) {
    const Variables *variables = analysis_variables(analysis);
    g_autofree Shape *shapes = g_new0(Shape, variables->count + 1);
    g_autofree bool *reported = g_new0(bool, variables->count + 1);
    Check check = {analysis, variables, analysis_graph(analysis),
                   shapes,   reported,  find_lowest(analysis->program)};
    for (VariableId id = 0; id < variables->count; id++) {
        if (variables->items[id].kind == VARIABLE_ARRAY && !is_misread_variable(analysis, id))
            shapes[id] = find_shape(&variables->items[id]);
    }
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        FOR_EACH_ACCESS(access, variables, id) {
            if (is_checkable(&check, access))
                check_element(&check, access);
        }
        Loop loop;
        if (statement_at(analysis, id)->kind == STMT_FOR && describe_loop(&check, id, &loop))
            check_loop(&check, &loop);
    }
}
