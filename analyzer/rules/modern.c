// portability, to a modern language: what a porter who copies a listing line for line would get wrong.
//
// Each trap is reported where it lies, unless the ranges prove that it can't matter there. It is a warning
// where some run is known to meet it. The conventions that run through a whole listing are reported once.
#include <math.h>

#include "analyzer/core/constants.h"
#include "analyzer/rules/portability.h"

typedef enum {
    CONVENTION_NUMBERS,
    CONVENTION_ZONES,
    CONVENTION_TAB,
    CONVENTION_POSITIONS,
    CONVENTION_VAL,
    CONVENTION_BOUNDS,
    CONVENTION_RANDOM,
    CONVENTION_COUNT,
} Convention;

typedef struct {
    Analysis *analysis;
    StatementId id;
    bool has_convention[CONVENTION_COUNT];
    guint32 fraction_line; // one more than the index of the last line with a fraction reported
    bool *has_start;       // by variable: its first value has been reported
} Traps;

#define TRAP(traps, is_met, span, ...)                                                                       \
    report((traps)->analysis, RULE_PORTABILITY, (is_met) ? SEVERITY_WARNING : SEVERITY_NOTE, (traps)->id,    \
           span, __VA_ARGS__)

#define CONVENTION(traps, kind, span, ...)                                                                   \
    do {                                                                                                     \
        if (!(traps)->has_convention[kind])                                                                  \
            finding_explain(TRAP(traps, false, span, __VA_ARGS__),                                           \
                            "Only the first such place is reported.");                                       \
        (traps)->has_convention[kind] = true;                                                                \
    } while (0)

static Range range_of(const Traps *traps, const Expr *expr) {
    return ranges_evaluate(analysis_ranges(traps->analysis), traps->id, expr);
}

static const char *quote(const Traps *traps, const Expr *expr) {
    return phrase_quote(traps->analysis, expr->span);
}

static bool is_number(const Traps *traps, const Expr *expr) {
    return expression_kind(traps->analysis->variables, traps->id, expr) == PARAMETER_NUMBER;
}

// Loops

// X+2 is X with an offset of 2.
static const Expr *split_offset(const Dialect *dialect, const Expr *expr, double *offset) {
    bool is_sum = expr->kind == EXPR_BINARY && (expr->op == OP_ADD || expr->op == OP_SUBTRACT) &&
                  constant_value(dialect, expr->operands.items[1], offset);
    *offset = !is_sum ? 0 : expr->op == OP_ADD ? *offset : -*offset;
    return is_sum ? expr->operands.items[0] : expr;
}

// As in FOR I=X-1 TO X+1, which intervals can't tell from an empty loop.
static bool runs_over_offsets(const Dialect *dialect, const Stmt *loop, RangeEnd onward) {
    double from, to;
    return same_expression(split_offset(dialect, loop->loop.start, &from),
                           split_offset(dialect, loop->loop.limit, &to)) &&
           (to - from) * outward(onward) >= 0;
}

static void check_first_pass(Traps *traps, const Stmt *loop, Range step) {
    Range start = range_of(traps, loop->loop.start), limit = range_of(traps, loop->loop.limit);
    RangeEnd onward = range_high(step) < 0 ? LOW : HIGH;
    Bound from = start.ends[onward], to = limit.ends[opposite(onward)];
    bool may_turn = range_low(step) < 0 && range_high(step) > 0;
    Range distance = range_add(limit, range_negate(start));
    bool shares_variable = start.sources & limit.sources;
    if (traps->analysis->dialect->for_skips_empty_loop ||
        (!may_turn && !bound_passes(distance.ends[opposite(onward)], opposite(onward), 0)) ||
        runs_over_offsets(traps->analysis->dialect, loop, onward))
        return;
    bool is_met = !may_turn && !shares_variable && bound_is_solid(from) && bound_is_solid(to);
    finding_explain(TRAP(traps, is_met, loop->span, "this loop runs once even when %s is below %s",
                         quote(traps, onward == HIGH ? loop->loop.limit : loop->loop.start),
                         quote(traps, onward == HIGH ? loop->loop.start : loop->loop.limit)),
                    "NEXT makes the test, so port it as a loop that tests at its end.");
}

static bool may_change_inside(const Traps *traps, const Stmt *loop, VariableId variable, StatementId *where) {
    for (*where = traps->id + 1; loop->loop.partner != NO_STATEMENT && *where < loop->loop.partner;
         (*where)++) {
        if (fact_may_change(analysis_dataflow(traps->analysis), *where, variable, FACT_ASSIGNED, true))
            return true;
    }
    return false;
}

static void check_changes_inside(Traps *traps, const Stmt *loop) {
    const Variables *variables = traps->analysis->variables;
    VariableId counter = variable_of(variables, loop->loop.variable);
    StatementId where;
    if (may_change_inside(traps, loop, counter, &where))
        relate_line(traps->analysis,
                    TRAP(traps, false, loop->loop.variable->span,
                         "%s is changed inside its loop, and NEXT goes on from the new value",
                         quote(traps, loop->loop.variable)),
                    where, "Line %u may change it.");
    FOR_EACH_ACCESS(access, variables, traps->id) {
        if (access->variable == counter || access->expr->kind != EXPR_VARIABLE ||
            !expr_mentions(variables, loop->loop.limit, access->variable) ||
            !may_change_inside(traps, loop, access->variable, &where))
            continue;
        relate_line(traps->analysis,
                    TRAP(traps, false, loop->loop.limit->span,
                         "the limit is worked out once, though %s is changed inside the loop",
                         quote(traps, access->expr)),
                    where, "Line %u may change it.");
        return;
    }
}

static void check_loop(Traps *traps, const Stmt *loop) {
    Range step = loop->loop.step ? range_of(traps, loop->loop.step) : range_single(1);
    StatementId next = loop->loop.partner;
    check_first_pass(traps, loop, step);
    if (dataflow_known(analysis_dataflow(traps->analysis)))
        check_changes_inside(traps, loop);
    if (loop->loop.step && range_is_single(step) && !step.whole)
        TRAP(traps, false, loop->loop.step->span,
             "a fractional step adds up its rounding errors, which decide the last pass");
    if (next != NO_STATEMENT && dataflow_known(analysis_dataflow(traps->analysis)) &&
        value_may_be_read(analysis_dataflow(traps->analysis), next + 1,
                          variable_of(traps->analysis->variables, loop->loop.variable)))
        relate_line(traps->analysis,
                    TRAP(traps, false, loop->loop.variable->span,
                         "%s may be read after its loop, when it is one step past the limit",
                         quote(traps, loop->loop.variable)),
                    next, "The loop ends on line %u.");
}

// Numbers

static bool is_sure_fraction(Range range) {
    return (bound_is_solid(range.ends[LOW]) && range.ends[LOW].evidence < EVIDENCE_GUARD) ||
           (bound_is_solid(range.ends[HIGH]) && range.ends[HIGH].evidence < EVIDENCE_GUARD);
}

static void check_whole(Traps *traps, const Expr *expr, const char *what) {
    Range range = range_of(traps, expr);
    guint32 line = statement_at(traps->analysis, traps->id)->line + 1;
    if (range.whole || !is_number(traps, expr) || line == traps->fraction_line)
        return;
    traps->fraction_line = line;
    TRAP(traps, is_sure_fraction(range), expr->span, "%s %s may have a fraction, which is %s", what,
         quote(traps, expr),
         traps->analysis->dialect->numbers & NUMBERS_ROUND_TO_WHOLE ? "rounded" : "cut off");
}

static bool is_truth(const Expr *expr) {
    bool is = expr_is_logic(expr);
    for (guint i = 0; is && i < expr->operands.count; i++)
        is = is_truth(expr->operands.items[i]);
    return is || (expr->kind == EXPR_BINARY && operator_compares(expr->op));
}

static void check_truth_as_number(Traps *traps, const Expr *expr) {
    if (is_truth(expr) && !traps->analysis->dialect->has_boolean_logic)
        TRAP(traps, true, expr->span, "%s is used as a number, and true is -1", quote(traps, expr));
}

static bool is_truth_value(const Traps *traps, const Expr *expr) {
    Range range = range_of(traps, expr);
    return is_truth(expr) || (range.whole && range_low(range) >= -1 && range_high(range) <= 0);
}

static void check_logic(Traps *traps, const Expr *expr) {
    const Expr *first = expr->operands.items[0], *last = expr->operands.items[expr->operands.count - 1];
    if (!traps->analysis->dialect->has_boolean_logic &&
        !(is_truth_value(traps, first) && is_truth_value(traps, last)))
        TRAP(traps, false, expr->span, "%s works on the bits of 16-bit integers, not on true and false",
             quote(traps, expr));
    else if (first != last && expr_calls(last, function_is_random))
        TRAP(traps, true, last->span,
             "both sides are always worked out, so this takes a random number even when the first decides");
}

static void check_operator(Traps *traps, const Expr *expr) {
    if (expr_is_logic(expr)) {
        check_logic(traps, expr);
        return;
    }
    const Expr *left = expr->operands.items[0], *right = expr->operands.items[expr->operands.count - 1];
    check_truth_as_number(traps, is_truth(left) ? left : right);
    if (expr->kind != EXPR_BINARY)
        return;
    bool is_equality = expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL;
    double constant;
    if (is_equality &&
        (constant_value(traps->analysis->dialect, right, &constant) ||
         constant_value(traps->analysis->dialect, left, &constant)) &&
        constant != floor(constant) && constant * 256 != floor(constant * 256))
        TRAP(traps, false, expr->span, "%s tests a fraction for equality, which depends on %s's precision",
             quote(traps, expr), traps->analysis->dialect->machine);
    if ((expr->op == OP_INTEGER_DIVIDE || expr->op == OP_MOD) && range_low(range_of(traps, left)) < 0)
        TRAP(traps, false, expr->span, "%s goes towards zero when %s is negative", quote(traps, expr),
             quote(traps, left));
}

static void check_call(Traps *traps, const Expr *call) {
    const Expr *argument = expr_list_at(call->operands, 0);
    Range range = argument ? range_of(traps, argument) : range_single(1);
    switch (call->call.keyword) {
    case KW_INT:
        if (!range.whole && range_low(range) < 0 &&
            (isfinite(range_low(range)) || bound_is_solid(range.ends[LOW])))
            TRAP(traps, is_sure_fraction(range) && bound_is_solid(range.ends[LOW]), call->span,
                 "INT rounds down, not towards zero, and its argument may be negative");
        break;
    case KW_RND:
        if (range_high(range) <= 0 && (range_high(range) < 0 || call->call.function != FUNCTION_RND_WHOLE))
            TRAP(traps, false, call->span,
                 range_high(range) < 0
                     ? "a negative argument seeds RND"
                     : "RND(0) is not an ordinary random number; `typein explain RND` says what it is");
        else if (call->call.function == FUNCTION_RND_WHOLE && range_high(range) >= 1)
            CONVENTION(traps, CONVENTION_RANDOM, call->span, "RND(N) is a whole number from 1 to N");
        break;
    case KW_MID:
    case KW_INSTR:
        CONVENTION(traps, CONVENTION_POSITIONS, call->span,
                   "a string's positions count from 1, and past its end is no error");
        break;
    case KW_VAL:
        CONVENTION(traps, CONVENTION_VAL, call->span,
                   "VAL reads as much as is a number, and gives 0 for the rest");
        break;
    case KW_STR:
        if (!traps->analysis->dialect->runtime->prints_bare_numbers && range_high(range) >= 0)
            TRAP(traps, true, call->span, "STR$ starts with a space unless the number is negative");
        break;
    default: break;
    }
}

// Variables

static void check_start(Traps *traps, const Access *access) {
    Analysis *analysis = traps->analysis;
    const Variable *variable = &analysis->variables->items[access->variable];
    bool is_array = variable->kind == VARIABLE_ARRAY;
    if (traps->has_start[access->variable] || access->deferred || variable->kind == VARIABLE_FUNCTION ||
        variable->written_unseen || !dataflow_known(analysis_dataflow(analysis)) ||
        (is_array ? access->use == USE_DECLARE : !access_reads(access)))
        return;
    VariableFact fact = is_array ? FACT_EXISTS : FACT_ASSIGNED;
    if (!fact_may_fail(analysis_dataflow(analysis), traps->id, access->variable, fact))
        return;
    traps->has_start[access->variable] = true;
    TRAP(traps, false, access->expr->named.span,
         is_array                        ? "%s may have no DIM yet, and then has the subscripts 0 to 10"
         : variable->type == TYPE_STRING ? "%s may be read before it is set, and is then empty"
                                         : "%s may be read before it is set, and is then 0",
         phrase_variable(analysis, access->variable));
}

static void check_expression(const Expr *expr, Use use, G_GNUC_UNUSED ParameterKind wanted, void *context) {
    Traps *traps = context;
    if (expr->kind == EXPR_ELEMENT && use == USE_DECLARE)
        CONVENTION(traps, CONVENTION_BOUNDS, expr->span,
                   "DIM gives the last subscript, not the size, and every cell starts as 0 or empty");
    for (guint i = 0; expr->kind == EXPR_ELEMENT && i < expr->operands.count; i++)
        check_whole(traps, expr->operands.items[i], "the subscript");
    for (guint i = 0; (expr->kind == EXPR_ELEMENT || expr->kind == EXPR_FUNCTION) && i < expr->operands.count;
         i++) {
        if (expr->operands.items[i])
            check_truth_as_number(traps, expr->operands.items[i]);
    }
    if (expr->kind == EXPR_FUNCTION)
        check_call(traps, expr);
    else if (expr->kind >= EXPR_NEGATE)
        check_operator(traps, expr);
}

// Statements

static void check_selector(Traps *traps, const Stmt *statement) {
    Range range = ranges_evaluate_whole(analysis_ranges(traps->analysis), traps->id, statement->selector);
    bool is_low = range_low(range)<1, is_high = range_high(range)> statement->targets.count;
    check_whole(traps, statement->selector, "the selector");
    if (is_low || is_high)
        TRAP(traps,
             (is_low && bound_is_solid(range.ends[LOW])) || (is_high && bound_is_solid(range.ends[HIGH])),
             statement->selector->span, "ON goes on to the next statement when %s is 0 or above %u",
             quote(traps, statement->selector), statement->targets.count);
}

static void check_print(Traps *traps, const Stmt *statement) {
    const RuntimeTraits *runtime = traps->analysis->dialect->runtime;
    for (guint i = 0; i < statement->print.item_count; i++) {
        const PrintItem *item = &statement->print.items[i];
        if (item->kind == PRINT_USING)
            return;
        if (item->kind == PRINT_VALUE && is_number(traps, item->value))
            CONVENTION(traps, CONVENTION_NUMBERS, item->value->span,
                       "PRINT writes .5 for 0.5, with no point after a whole number%s",
                       runtime->prints_bare_numbers ? ""
                                                    : ", a space or a minus before it, and a space after");
        if (item->kind == PRINT_VALUE)
            check_truth_as_number(traps, item->value);
        if (item->kind == PRINT_COMMA)
            CONVENTION(traps, CONVENTION_ZONES, statement->span,
                       "a comma moves to the next zone of %u columns", (guint)runtime->zone_width);
        if (item->kind == PRINT_TAB)
            CONVENTION(traps, CONVENTION_TAB, item->value->span,
                       "TAB moves to a column of the row, so a port has to count what it has printed");
    }
}

static void check_assignment(Traps *traps, const Stmt *statement) {
    const Variables *variables = traps->analysis->variables;
    if (variables->items[variable_of(variables, statement->let.target)].type == TYPE_INTEGER)
        check_whole(traps, statement->let.value, "the integer's value");
    check_truth_as_number(traps, statement->let.value);
}

static void check_statement(Traps *traps) {
    const Stmt *statement = statement_at(traps->analysis, traps->id);
    FOR_EACH_ACCESS(access, traps->analysis->variables, traps->id) {
        check_start(traps, access);
    }
    switch (statement->kind) {
    case STMT_FOR: check_loop(traps, statement); break;
    case STMT_ON_GOTO:
    case STMT_ON_GOSUB: check_selector(traps, statement); break;
    case STMT_PRINT: check_print(traps, statement); break;
    case STMT_LET: check_assignment(traps, statement); break;
    case STMT_DEF_FN: return; // the ranges here are not those at its calls
    default: break;
    }
    stmt_visit_all(statement, check_expression, traps);
}

void check_modern_traps(Analysis *analysis) {
    g_autofree bool *has_start = g_new0(bool, analysis_variables(analysis)->count + 1);
    Traps traps = {analysis, .has_start = has_start};
    for (; traps.id < analysis->program->statement_count; traps.id++) {
        if (graph_reaches(analysis_graph(analysis), traps.id) &&
            ranges_reach(analysis_ranges(analysis), traps.id))
            check_statement(&traps);
    }
}
