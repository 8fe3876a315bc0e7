// The rules for arrays: their subscripts, a second DIM, and pictures that must fit an array or the screen.
#include "analyzer/core/constants.h"
#include "analyzer/rules/checks.h"
#include "grammars/number/convert.h"

enum {
    IMPLICIT_BOUND = 10,
    MOST_USES_TRIED = 3
};

// The size of each array, where the listing settles it.

static ArrayBounds find_shape(const Variable *array) {
    ArrayBounds shape = {true, NULL, {IMPLICIT_BOUND, IMPLICIT_BOUND, IMPLICIT_BOUND, IMPLICIT_BOUND}, true};
    for (guint i = 0; i < array->access_count; i++) {
        const Access *access = array->accesses[i];
        shape.known &= !access->vague && !(access->use == USE_DECLARE && shape.dim);
        if (access->use == USE_DECLARE)
            shape.dim = access;
    }
    // An array that nothing here fills or dimensions comes from another program, or is a slip for another
    // name.
    shape.known &= shape.dim || (array->write_count > 0 && !array->written_unseen);
    return shape;
}

static void measure(Analysis *analysis, ArrayBounds *shape) {
    ExprList bounds = shape->dim->expr->operands;
    shape->known &= bounds.count <= G_N_ELEMENTS(shape->bounds) &&
                    ranges_reach(analysis_ranges(analysis), shape->dim->statement);
    for (guint i = 0; i < bounds.count && shape->known; i++) {
        Range bound =
            ranges_evaluate_whole(analysis_ranges(analysis), shape->dim->statement, bounds.items[i]);
        shape->bounds[i] = range_high(bound);
        shape->is_exact &= range_is_single(bound);
    }
}

static int find_lowest(const Program *program) {
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        double base = 0;
        if (stmt_is_command(statement, COMMAND_OPTION_BASE))
            return constant_value(program->dialect, statement->command.arguments.items[0], &base) &&
                   base == 1;
    }
    return 0;
}

ArrayBounds *find_shapes(Analysis *analysis, int *lowest) {
    const Variables *variables = analysis_variables(analysis);
    ArrayBounds *shapes = g_new0(ArrayBounds, variables->count + 1);
    for (VariableId id = 0; id < variables->count; id++) {
        if (variables->items[id].kind != VARIABLE_ARRAY || is_misread_variable(analysis, id))
            continue;
        shapes[id] = find_shape(&variables->items[id]);
        if (shapes[id].dim)
            measure(analysis, &shapes[id]);
        else
            shapes[id].known &= !variables->is_fragment;
    }
    *lowest = find_lowest(analysis->program);
    return shapes;
}

void relate_shape(Analysis *analysis, Finding *finding, VariableId array, const ArrayBounds *shape) {
    const Access *dim = shape->dim;
    if (dim)
        finding_relate(finding, (Place){line_of(analysis, dim->statement), dim->expr->span},
                       "Line %u has `DIM %s`.", line_of(analysis, dim->statement),
                       phrase_quote(analysis, dim->expr->span));
    else
        finding_explain(finding, "%s has no DIM, so it ends at %d.", phrase_variable(analysis, array),
                        IMPLICIT_BOUND);
}

// A counter that goes up or down in a cycle that the player keeps going, and that nothing ever tests.

typedef struct {
    StatementId step; // NO_STATEMENT if the variable is no such counter
    bool is_forced;   // the player alone decides whether it goes round again
    bool falls;
} Runaway;

typedef struct {
    Analysis *analysis;
    const Expr *counter; // a scalar, or an element with constant subscripts
    StatementId step;
    StatementId use; // as a subscript
} Cycle;

bool is_tested_in(const Variables *variables, const Expr *expr, VariableId counter) {
    if (!expr || expr->kind == EXPR_ELEMENT)
        return false;
    bool tested = variable_of(variables, expr) == counter;
    for (guint i = 0; i < expr->operands.count && !tested; i++)
        tested = is_tested_in(variables, expr->operands.items[i], counter);
    return tested;
}

static bool is_fixed_cell(const Dialect *dialect, const Expr *expr) {
    bool is_fixed = expr->kind == EXPR_VARIABLE || expr->kind == EXPR_ELEMENT;
    for (guint i = 0; i < expr->operands.count && is_fixed; i++)
        is_fixed = is_constant(dialect, expr->operands.items[i]);
    return is_fixed;
}

static bool has_cell(const Expr *expr, const Expr *cell) {
    bool found = same_expression(expr, cell);
    for (guint i = 0; expr && i < expr->operands.count && !found; i++)
        found = has_cell(expr->operands.items[i], cell);
    return found;
}

static bool tests_counter(Analysis *analysis, const Stmt *statement, const Expr *counter) {
    const Variables *variables = analysis_variables(analysis);
    if (statement->kind != STMT_IF && statement->kind != STMT_WHILE)
        return false;
    return counter->kind == EXPR_ELEMENT
               ? has_cell(statement->branch.condition, counter)
               : is_tested_in(variables, statement->branch.condition, variable_of(variables, counter));
}

// Whether passing this statement may bring the count to an end.
static bool may_limit(StatementId id, void *context) {
    const Cycle *cycle = context;
    const Stmt *statement = statement_at(cycle->analysis, id);
    if (statement->kind == STMT_IF || statement->kind == STMT_WHILE)
        return tests_counter(cycle->analysis, statement, cycle->counter);
    if (statement->kind == STMT_LET && cycle->counter->kind == EXPR_ELEMENT)
        return id != cycle->step && same_expression(statement->let.target, cycle->counter);
    return statement->kind == STMT_READ || statement_clears(statement) ||
           (statement->kind == STMT_INPUT && statement->input.file) ||
           (id != cycle->step &&
            fact_may_change(analysis_dataflow(cycle->analysis), id,
                            variable_of(analysis_variables(cycle->analysis), cycle->counter), FACT_ASSIGNED,
                            true));
}

static bool follows_step(StatementId id, void *context) {
    return id == ((const Cycle *)context)->step + 1;
}

// Whether the step can come round again without a FOR's help, with an INPUT and the use on the way.
static bool comes_round(const Cycle *cycle) {
    const Graph *graph = analysis_graph(cycle->analysis);
    g_autofree bool *seen = g_new0(bool, graph->node_count);
    g_autofree StatementId *stack = g_new(StatementId, graph->node_count + 1);
    guint depth = 0;
    bool asks = false;
    for (stack[depth++] = cycle->step; depth;) {
        StatementId id = stack[--depth];
        if (id == graph->program->statement_count || may_limit(id, (void *)cycle))
            continue;
        asks |= statement_at(cycle->analysis, id)->kind == STMT_INPUT;
        FOR_EACH_EDGE_FROM(edge, graph, id) {
            if (edge->kind & ((EDGES_PLAIN & ~EDGE_REPEAT) | EDGE_CALL) && !edge->is_unlikely &&
                !seen[edge->to]) {
                seen[edge->to] = true;
                stack[depth++] = edge->to;
            }
        }
    }
    return asks && seen[cycle->step] && seen[cycle->use];
}

static bool is_ever_tested(Analysis *analysis, const Variable *variable, const Expr *counter) {
    for (guint i = 0; i < variable->access_count; i++) {
        if (tests_counter(analysis, statement_at(analysis, variable->accesses[i]->statement), counter))
            return true;
    }
    return false;
}

// The constant in `counter=counter+C`, or 0.
static double step_of(const Dialect *dialect, const Stmt *statement, const Expr *counter) {
    const Expr *value = statement->kind == STMT_LET ? statement->let.value : NULL;
    double step = 0;
    if (!value || value->kind != EXPR_BINARY || value->op > OP_SUBTRACT ||
        !same_expression(statement->let.target, counter) ||
        !same_expression(value->operands.items[0], counter) ||
        !constant_value(dialect, value->operands.items[1], &step))
        return 0;
    return value->op == OP_ADD ? step : -step;
}

static Runaway find_runaway(Analysis *analysis, const Expr *counter, StatementId use, bool may_rise,
                            bool may_fall) {
    enum {
        MOST_STEPS_TRIED = 4
    };
    const Variables *variables = analysis_variables(analysis);
    const Variable *variable = &variables->items[variable_of(variables, counter)];
    guint tried = 0;
    for (guint i = 0;
         i < variable->access_count && tried < MOST_STEPS_TRIED && ranges_known(analysis_ranges(analysis));
         i++) {
        Cycle cycle = {analysis, counter, variable->accesses[i]->statement, use};
        double step = step_of(analysis->dialect, statement_at(analysis, cycle.step), counter);
        if (variable->accesses[i]->use != USE_WRITE || !(step > 0 ? may_rise : step < 0 && may_fall))
            continue;
        tried++;
        if (!comes_round(&cycle))
            continue;
        PathSearchQuery query = {&cycle.step, 1, may_limit, follows_step, false, &cycle};
        bool is_forced = path_search_find(analysis_paths(analysis), &query).origin != NO_STATEMENT;
        if (is_forced || !is_ever_tested(analysis, variable, counter))
            return (Runaway){cycle.step, is_forced, step < 0};
    }
    return (Runaway){NO_STATEMENT};
}

// subscript

typedef struct {
    Analysis *analysis;
    ArrayBounds *shapes;
    int lowest;
    guint8 *tries; // for each variable, as a counter that may run away
} SubscriptCheck;

static bool check_rank(const SubscriptCheck *check, const Access *access) {
    Analysis *analysis = check->analysis;
    const ArrayBounds *shape = &check->shapes[access->variable];
    guint count = access->expr->operands.count;
    guint rank = shape->dim ? shape->dim->expr->operands.count : count;
    if (rank != count) {
        Finding *finding = report(analysis, RULE_SUBSCRIPT, SEVERITY_ERROR, access->statement,
                                  access->expr->span, "%s takes %u subscript%s, not %u",
                                  phrase_variable(analysis, access->variable), rank, plural(rank), count);
        explain_stop(analysis, finding, ERR_SUBSCRIPT);
        relate_shape(analysis, finding, access->variable, shape);
    }
    return rank == count && count <= G_N_ELEMENTS(shape->bounds);
}

static void report_violation(const SubscriptCheck *check, const Access *access, const Expr *subscript,
                             RangeViolation violation) {
    Analysis *analysis = check->analysis;
    Finding *finding =
        report(analysis, RULE_SUBSCRIPT, violation_severity(analysis, violation), access->statement,
               subscript->span, "this %s of %s %s", access->use == USE_DECLARE ? "bound" : "subscript",
               phrase_variable(analysis, access->variable), phrase_violation(analysis, violation));
    if (violation.side == HIGH)
        relate_shape(analysis, finding, access->variable, &check->shapes[access->variable]);
    else if (check->lowest > 0)
        finding_explain(finding, "OPTION BASE makes every array start at %d.", check->lowest);
    explain_violation(analysis, finding, violation,
                      violation.range.ends[violation.side].value < 0 ? ERR_ILLEGAL_FUNCTION_CALL
                                                                     : ERR_SUBSCRIPT);
}

static void check_runaway(const SubscriptCheck *check, const Access *access, const Expr *subscript,
                          bool may_rise, bool may_fall) {
    Analysis *analysis = check->analysis;
    VariableId counter = variable_of(analysis_variables(analysis), subscript);

    if (!is_fixed_cell(analysis->dialect, subscript) || check->tries[counter] == MOST_USES_TRIED)
        return;
    check->tries[counter]++;
    Runaway runaway = find_runaway(analysis, subscript, access->statement, may_rise, may_fall);
    if (runaway.step == NO_STATEMENT)
        return;
    check->tries[counter] = MOST_USES_TRIED;
    Finding *finding =
        report(analysis, RULE_SUBSCRIPT, runaway.is_forced ? SEVERITY_WARNING : SEVERITY_NOTE,
               access->statement, subscript->span, "nothing keeps %s within %s",
               phrase_quote(analysis, subscript->span), phrase_variable(analysis, access->variable));
    relate_shape(analysis, finding, access->variable, &check->shapes[access->variable]);
    relate_line(analysis, finding, runaway.step,
                "Line %u counts it %s for as long as the player goes on, and no test looks at it.",
                runaway.falls ? "down" : "up");
    finding_explain(finding, "%s then stops with %s.", analysis->dialect->machine,
                    phrase_error(analysis, runaway.falls ? ERR_ILLEGAL_FUNCTION_CALL : ERR_SUBSCRIPT));
}

static void check_subscript(const SubscriptCheck *check, const Access *access, guint position) {
    const ArrayBounds *shape = &check->shapes[access->variable];
    const Expr *subscript = access->expr->operands.items[position];
    Range range = ranges_evaluate_whole(analysis_ranges(check->analysis), access->statement, subscript);
    bool is_bounded = shape->known && access->use != USE_DECLARE;
    RangeViolation violation =
        find_violation(range, check->lowest, is_bounded ? shape->bounds[position] : INFINITY);
    if (violation.found && !violation.certain && violation.side == HIGH && !shape->is_exact)
        violation = find_violation(range, check->lowest, INFINITY);
    bool may_rise = is_bounded && shape->is_exact && isinf(range_high(range));
    bool may_fall = is_bounded && isinf(range_low(range));
    if (is_new_cause(check->analysis, violation))
        report_violation(check, access, subscript, violation);
    else if (!violation.found && (may_rise || may_fall))
        check_runaway(check, access, subscript, may_rise, may_fall);
}

void check_subscripts(Analysis *analysis) {
    const Variables *variables = analysis_variables(analysis);
    g_autofree guint8 *tries = g_new0(guint8, variables->count + 1);
    SubscriptCheck check = {analysis, .tries = tries};
    g_autofree ArrayBounds *shapes = check.shapes = find_shapes(analysis, &check.lowest);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (!is_judged_by_ranges(analysis, id))
            continue;
        FOR_EACH_ACCESS(access, variables, id) {
            if (access->expr->kind != EXPR_ELEMENT ||
                (shapes[access->variable].known && !check_rank(&check, access)))
                continue;
            for (guint i = 0;
                 i < access->expr->operands.count && is_read_as_statement_starts(analysis, access); i++)
                check_subscript(&check, access, i);
        }
    }
}

// redim

typedef struct {
    const Dataflow *flow;
    VariableId array;
} ArrayQuery;

static bool may_erase(StatementId id, void *context) {
    const ArrayQuery *query = context;
    return fact_may_change(query->flow, id, query->array, FACT_EXISTS, false);
}

static bool surely_exists(StatementId id, void *context) {
    const ArrayQuery *query = context;
    return fact_may_hold(query->flow, id, query->array, FACT_EXISTS) &&
           !fact_may_fail(query->flow, id, query->array, FACT_EXISTS);
}

static const Access *earlier_in_statement(const Variables *variables, const Access *dim) {
    FOR_EACH_ACCESS(access, variables, dim->statement) {
        if (access < dim && access->variable == dim->variable)
            return access;
    }
    return NULL;
}

static void relate_creation(Analysis *analysis, const Access *dim, Finding *finding) {
    const Variable *array = &analysis_variables(analysis)->items[dim->variable];
    const Access *other = NULL;
    for (guint i = 0; i < array->access_count; i++) {
        const Access *access = array->accesses[i];
        bool creates =
            access != dim && access->use != USE_MENTION &&
            graph_reaches(analysis_graph(analysis), access->statement) &&
            fact_may_fail(analysis_dataflow(analysis), access->statement, dim->variable, FACT_EXISTS);
        if (creates && !other)
            other = access;
    }
    if (other)
        finding_relate(finding, (Place){line_of(analysis, other->statement), other->expr->span},
                       other->use == USE_DECLARE ? "Line %u dimensions it first."
                                                 : "Line %u uses it first, which dimensions it to 10.",
                       line_of(analysis, other->statement));
}

// Returns whether it reported.
static bool check_dim(Analysis *analysis, const Access *dim) {
    ArrayQuery context = {analysis_dataflow(analysis), dim->variable};
    const char *error = phrase_error(analysis, ERR_DUPLICATE_DEFINITION);
    const char *name = phrase_variable(analysis, dim->variable);
    if (earlier_in_statement(analysis_variables(analysis), dim) || surely_exists(dim->statement, &context)) {
        Finding *finding = report(analysis, RULE_REDIM, SEVERITY_ERROR, dim->statement, dim->expr->span,
                                  "%s already exists", name);
        explain_stop(analysis, finding, ERR_DUPLICATE_DEFINITION);
        relate_creation(analysis, dim, finding);
        return true;
    }
    if (!fact_may_hold(context.flow, dim->statement, dim->variable, FACT_EXISTS))
        return false;
    PathSearchQuery query = {&dim->statement, 1, may_erase, surely_exists, true, &context};
    StatementId origin = path_search_find(analysis_paths(analysis), &query).origin;
    if (origin == NO_STATEMENT)
        return false;
    Finding *finding = report(analysis, RULE_REDIM, SEVERITY_WARNING, dim->statement, dim->expr->span,
                              "%s can be dimensioned a second time", name);
    relate_line(analysis, finding, origin,
                "The way from line %u gets here when it already exists, and %s then stops with %s.",
                analysis->dialect->machine, error);
    return true;
}

// The first DIM that fails stops the program, so those straight after it are not reported.
void check_redim(Analysis *analysis) {
    const Variables *variables = analysis_variables(analysis);
    bool after_failure = false;
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Graph *graph = analysis_graph(analysis);
        after_failure &= graph->first_in[id + 1] - graph->first_in[id] == 1 &&
                         graph->edges_in[graph->first_in[id]].from == id - 1;
        if (statement_at(analysis, id)->kind != STMT_DIM || !graph_reaches(graph, id))
            continue;
        FOR_EACH_ACCESS(access, variables, id) {
            if (access->use == USE_DECLARE && access->expr->kind == EXPR_ELEMENT && !after_failure)
                after_failure = check_dim(analysis, access);
        }
    }
}

// sprite-size and off-screen

GraphicsMode only_graphics_mode(Analysis *analysis) {
    const HardwareClass *hardware = hardware_class_of(analysis->dialect);
    GraphicsMode found = {0};
    for (StatementId id = 0; id < analysis->program->statement_count && hardware->graphics_mode; id++) {
        const Stmt *statement = statement_at(analysis, id);
        const Expr *argument =
            stmt_is_command(statement, COMMAND_SCREEN) ? expr_list_at(statement->command.arguments, 0) : NULL;
        double number = 0;
        if (argument &&
            (!constant_value(analysis->dialect, argument, &number) || number < 0 || number > G_MAXUINT8))
            return (GraphicsMode){0};
        GraphicsMode mode = number != 0 ? hardware->graphics_mode(analysis->dialect, (int)number) : found;
        if (number != 0 && (!mode.number || (found.number && mode.number != found.number)))
            return (GraphicsMode){0};
        found = mode;
    }
    return found;
}

// WINDOW and VIEW change what coordinates mean.
static bool moves_coordinates(const Program *program) {
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        if (statement->kind == STMT_COMMAND &&
            (statement->command.id == COMMAND_WINDOW || statement->command.id == COMMAND_VIEW))
            return true;
    }
    return false;
}

static bool is_drawing(Analysis *analysis, StatementId id) {
    const Stmt *statement = statement_at(analysis, id);
    return statement->kind == STMT_COMMAND && command_coordinate_count(statement->command.id) &&
           is_judged_by_ranges(analysis, id);
}

// off-screen

static void check_coordinate(Analysis *analysis, StatementId id, guint position, GraphicsMode mode) {
    const Stmt *statement = statement_at(analysis, id);
    const Expr *coordinate = expr_list_at(statement->command.arguments, position);
    if (!coordinate || statement->command.relative[position / 2])
        return;
    int last = (position % 2 ? mode.height : mode.width) - 1;
    RangeViolation violation =
        find_violation(ranges_evaluate_whole(analysis_ranges(analysis), id, coordinate), 0, last);
    bool fails = statement->command.id == COMMAND_GET_IMAGE || statement->command.id == COMMAND_PUT_IMAGE;
    if ((!fails && !violation.certain && violation.range.ends[violation.side].evidence == EVIDENCE_INPUT) ||
        !is_new_cause(analysis, violation))
        return;
    Finding *finding =
        report(analysis, RULE_OFF_SCREEN, fails ? violation_severity(analysis, violation) : SEVERITY_NOTE, id,
               coordinate->span, "this %c %s, and SCREEN %d has 0 to %d", position % 2 ? 'y' : 'x',
               phrase_violation(analysis, violation), mode.number, last);
    explain_violation(analysis, finding, violation, fails ? ERR_ILLEGAL_FUNCTION_CALL : ERR_NONE);
    if (!fails)
        finding_explain(finding, "What falls outside is not drawn.");
}

void check_off_screen(Analysis *analysis) {
    GraphicsMode mode = only_graphics_mode(analysis);
    if (!mode.number || moves_coordinates(analysis->program))
        return;
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        // A circle's centre may well be outside.
        if (!is_drawing(analysis, id) || statement->command.id == COMMAND_CIRCLE)
            continue;
        for (guint i = 0; i < command_coordinate_count(statement->command.id); i++)
            check_coordinate(analysis, id, i, mode);
    }
}

// sprite-size

// Zero if the rectangle's size is not fixed.
static double sprite_bytes(Analysis *analysis, StatementId id, GraphicsMode mode) {
    const Stmt *statement = statement_at(analysis, id);
    double size[2];
    for (guint axis = 0; axis < 2; axis++) {
        Range from =
            ranges_evaluate_whole(analysis_ranges(analysis), id, statement->command.arguments.items[axis]);
        Range to = ranges_evaluate_whole(analysis_ranges(analysis), id,
                                         statement->command.arguments.items[axis + 2]);
        if (statement->command.relative[1])
            from = range_single(0);
        size[axis] = fabs(range_low(to) - range_low(from)) + 1;
        if (!range_is_single(from) || !range_is_single(to) || size[axis] > mode.width)
            return 0;
    }
    return (double)hardware_class_of(analysis->dialect)
        ->sprite_bytes(analysis->dialect, mode.number, (int)size[0], (int)size[1]);
}

// Whether nothing but this GET and PUTs use the array, so that its size is theirs alone.
static bool holds_one_sprite(const Variable *array) {
    for (guint i = 0; i < array->access_count; i++) {
        if (array->accesses[i]->expr->kind == EXPR_ELEMENT && array->accesses[i]->use != USE_DECLARE)
            return false;
    }
    return array->write_count == 1;
}

static void check_sprite(Analysis *analysis, StatementId id, GraphicsMode mode, const ArrayBounds *shapes,
                         int lowest) {
    const Expr *argument = statement_at(analysis, id)->command.arguments.items[4];
    VariableId array = variable_of(analysis_variables(analysis), argument);
    const Variable *variable = &analysis_variables(analysis)->items[array];
    const ArrayBounds *shape = &shapes[array];
    double bytes = sprite_bytes(analysis, id, mode);
    if (bytes == 0 || argument->kind != EXPR_ARRAY || !shape->known || !shape->is_exact || !shape->dim ||
        shape->dim->expr->operands.count != 1)
        return;
    double needed =
        ceil(bytes / (double)number_stored_size(analysis->dialect->numbers, variable->type)) - 1 + lowest;
    bool too_small = shape->bounds[0] < needed;
    if (!too_small &&
        (shape->bounds[0] < 2 * needed || shape->bounds[0] - needed < 20 || !holds_one_sprite(variable)))
        return;
    Finding *finding =
        report(analysis, RULE_SPRITE_SIZE, too_small ? SEVERITY_ERROR : SEVERITY_NOTE, id, argument->span,
               too_small ? "%s is too small for this picture" : "%s is much larger than this picture needs",
               phrase_variable(analysis, array));
    relate_shape(analysis, finding, array, shape);
    finding_explain(finding, "In SCREEN %d the picture takes %g bytes, which is a bound of %g.", mode.number,
                    bytes, needed);
    if (too_small)
        explain_stop(analysis, finding, ERR_ILLEGAL_FUNCTION_CALL);
    finding_offer(finding, (Fix){shape->dim->expr->operands.items[0]->span, g_strdup_printf("%g", needed)});
}

void check_sprite_sizes(Analysis *analysis) {
    GraphicsMode mode = only_graphics_mode(analysis);
    if (!mode.number || moves_coordinates(analysis->program))
        return;
    int lowest = 0;
    g_autofree ArrayBounds *shapes = find_shapes(analysis, &lowest);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (is_drawing(analysis, id) && statement_at(analysis, id)->command.id == COMMAND_GET_IMAGE)
            check_sprite(analysis, id, mode, shapes, lowest);
    }
}
