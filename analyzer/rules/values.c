// The rules for values that stop a run. A range that only may be wrong is reported if there is evidence that
// a run gets there, and once for each origin.
#include "analyzer/rules/checks.h"
#include "grammars/dialect/keywords.h"

// A range against the limits that the machine puts on it.

static bool is_convincing(Bound end, double overshoot) {
    // Nobody types a string of 254 characters.
    if (end.evidence == EVIDENCE_INPUT && fabs(end.value) > 200)
        return overshoot > 50;
    // A test that stops a counter one step late is a slip. One that is far out is there for something else.
    return end.evidence == EVIDENCE_STEPPED ? overshoot <= 1 : end.evidence != EVIDENCE_NONE;
}

RangeViolation find_violation(Range range, double low, double high) {
    const double limits[2] = {low, high};
    for (RangeEnd side = LOW; side <= HIGH; side++) {
        if (bound_passes(range.ends[opposite(side)], side, limits[side]))
            return (RangeViolation){true, true, side, range, limits[side]};
    }
    for (int side = HIGH; side >= LOW; side--) {
        Bound end = range.ends[side];
        if (bound_passes(end, side, limits[side]) && is_convincing(end, fabs(end.value - limits[side])))
            return (RangeViolation){true, false, side, range, limits[side]};
    }
    return (RangeViolation){false};
}

bool is_new_cause(Analysis *analysis, RangeViolation violation) {
    return violation.found &&
           (violation.certain ||
            g_hash_table_add(analysis->causes,
                             GUINT_TO_POINTER(violation.range.ends[violation.side].origin)));
}

bool is_fault_reported(const Analysis *analysis, StatementId id) {
    for (guint i = 0; i < analysis->findings->len; i++) {
        const Finding *finding = analysis->findings->pdata[i];
        if (finding->statement == id && finding->severity > SEVERITY_NOTE &&
            finding->rule != RULE_STACK_LEAK && rule_bit(finding->rule) & RUN_TIME_RULES)
            return true;
    }
    return false;
}

Severity violation_severity(Analysis *analysis, RangeViolation violation) {
    return (violation.certain ? SEVERITY_ERROR : SEVERITY_WARNING) - analysis_graph(analysis)->traps_errors;
}

const char *phrase_violation(Analysis *analysis, RangeViolation violation) {
    Bound far = violation.range.ends[violation.side];
    bool is_high = violation.side == HIGH;
    if (range_is_single(violation.range))
        return phrase_take(analysis, g_strdup_printf("is %g", far.value));
    if (violation.certain)
        return phrase_take(analysis, g_strdup_printf("is always %g or %s",
                                                     violation.range.ends[opposite(violation.side)].value,
                                                     is_high ? "more" : "less"));
    if (isinf(far.value) || (far.evidence == EVIDENCE_INPUT && fabs(far.value) > 1))
        return is_high ? "can be too large" : "can be too small";
    return phrase_take(analysis, g_strdup_printf("can reach %g", far.value));
}

static void explain_origin(Analysis *analysis, Finding *finding, Bound end) {
    static const char *const sentences[] = {
        [EVIDENCE_CONSTANT] = "The value comes from line %u: `%s`.",
        [EVIDENCE_STEPPED] = "Line %u lets the count go that far: `%s`.",
        [EVIDENCE_DATA] = "The value is in the DATA on line %u: `%s`.",
        [EVIDENCE_LOOP] = "The value comes from the loop on line %u: `%s`.",
        [EVIDENCE_CHANCE] = "The value comes from RND on line %u: `%s`.",
        [EVIDENCE_GUARD] = "The value comes from the player on line %u: `%s`.",
        [EVIDENCE_INPUT] =
            "The value comes from the player on line %u, and nothing limits it that way: `%s`.",
    };
    if (end.evidence == EVIDENCE_NONE || end.origin == NO_STATEMENT || end.origin == finding->statement)
        return;
    finding_relate(finding, place_of(analysis, end.origin),
                   statement_polls(statement_at(analysis, end.origin))
                       ? "Line %u does not wait for a key, and may find none: `%s`."
                       : sentences[end.evidence],
                   line_of(analysis, end.origin),
                   phrase_quote(analysis, statement_at(analysis, end.origin)->span));
}

void explain_violation(Analysis *analysis, Finding *finding, RangeViolation violation, BasicError error) {
    Bound end = violation.range.ends[violation.certain ? opposite(violation.side) : violation.side];
    if (!violation.certain || range_is_single(violation.range))
        explain_origin(analysis, finding, end);
    if (end.guard != NO_STATEMENT && (end.guard != end.origin || violation.certain))
        relate_line(analysis, finding, end.guard, "The test on line %u lets it through: `%s`.",
                    phrase_quote(analysis, statement_at(analysis, end.guard)->branch.condition->span));
    if (error)
        finding_explain(finding, "%s %s with %s%s.", analysis->dialect->machine,
                        violation.certain ? "stops here" : "then stops", phrase_error(analysis, error),
                        analysis_graph(analysis)->traps_errors ? ", unless ON ERROR catches it" : "");
    finding->passes_limit = violation.side == HIGH ? 1 : -1;
    finding->limit = violation.limit;
    finding->has_hint = end.evidence >= EVIDENCE_GUARD;
    finding->hint = CLAMP(end.value, -1000, 1000);
}

static bool sets_before_it_reads(Analysis *analysis, const Stmt *statement) {
    const Variables *variables = analysis_variables(analysis);
    VariableId counter =
        statement->kind == STMT_FOR ? variable_of(variables, statement->loop.variable) : NO_VARIABLE;
    return counter != NO_VARIABLE && analysis->dialect->for_assigns_first &&
           (expr_mentions(variables, statement->loop.limit, counter) ||
            expr_mentions(variables, statement->loop.step, counter));
}

bool is_judged_by_ranges(Analysis *analysis, StatementId id) {
    const Stmt *statement = statement_at(analysis, id);
    return ranges_reach(analysis_ranges(analysis), id) && statement->kind != STMT_DEF_FN &&
           statement->kind != STMT_INVALID && !sets_before_it_reads(analysis, statement) &&
           !has_type_mismatch(analysis, id) && !statement_misreads_keyword(analysis, id);
}

bool is_read_as_statement_starts(Analysis *analysis, const Access *access) {
    const Variables *variables = analysis_variables(analysis);
    FOR_EACH_ACCESS(earlier, variables, access->statement) {
        if (earlier < access && access_writes(earlier) && earlier->variable != access->variable &&
            expr_mentions(variables, access->expr, earlier->variable))
            return false;
    }
    return true;
}

// illegal-argument

typedef struct {
    Analysis *analysis;
    StatementId id;
} StatementCheck;

static void check_range(const StatementCheck *check, const Expr *argument, const char *owner,
                        ArgumentRange limit) {
    Analysis *analysis = check->analysis;
    if (!argument)
        return;
    RangeViolation violation = find_violation(
        ranges_evaluate_whole(analysis_ranges(analysis), check->id, argument), limit.low, limit.high);
    if (!is_new_cause(analysis, violation))
        return;
    Finding *finding = report(analysis, RULE_ILLEGAL_ARGUMENT, violation_severity(analysis, violation),
                              check->id, argument->span, "this %s %s, and %s takes %d to %d", limit.role,
                              phrase_violation(analysis, violation), owner, limit.low, limit.high);
    explain_violation(analysis, finding, violation, ERR_ILLEGAL_FUNCTION_CALL);
}

static void check_listed(const StatementCheck *check, Function function, Command command, Keyword keyword,
                         ExprList arguments) {
    for (guint i = 0; i < arguments.count; i++) {
        const ArgumentRange *range = dialect_argument_range(check->analysis->dialect, function, command, i);
        if (range)
            check_range(check, arguments.items[i], keyword_spelling(keyword), *range);
    }
}

// LOG, SQR and ASC, which need an argument above zero, from zero, and with a character in it.
static void check_sign(const StatementCheck *check, const Expr *call, const char *fault) {
    Analysis *analysis = check->analysis;
    const Expr *argument = call->operands.items[0];
    Range range = ranges_evaluate(analysis_ranges(analysis), check->id, argument);
    Bound low = range.ends[LOW];
    // A fraction by chance is exactly zero once in millions of times.
    bool takes_zero = call->call.function == FUNCTION_SQR ||
                      (low.value == 0 && (low.open || (low.evidence == EVIDENCE_CHANCE && !range.whole)));
    RangeViolation violation = find_violation(range, takes_zero ? 0 : G_MINDOUBLE, INFINITY);
    if (!is_new_cause(analysis, violation))
        return;
    Finding *finding =
        report(analysis, RULE_ILLEGAL_ARGUMENT, violation_severity(analysis, violation), check->id,
               argument->span, "the argument of %s %s %s", keyword_spelling(call->call.keyword),
               violation.certain ? "is" : "can be", fault);
    explain_violation(analysis, finding, violation, ERR_ILLEGAL_FUNCTION_CALL);
}

static void check_call(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                       void *check) {
    if (expr->kind != EXPR_FUNCTION)
        return;
    switch (expr->call.function) {
    case FUNCTION_ASC: check_sign(check, expr, "empty"); break;
    case FUNCTION_LOG: check_sign(check, expr, "zero or less"); break;
    case FUNCTION_SQR: check_sign(check, expr, "negative"); break;
    default:
        check_listed(check, expr->call.function, COMMAND_NONE, expr->call.keyword, expr->operands);
        break;
    }
}

static void check_print(const StatementCheck *check, const Stmt *statement) {
    check_range(
        check, statement->print.at, "PRINT@",
        (ArgumentRange){.high = (int)check->analysis->dialect->print_positions - 1, .role = "position"});
    for (guint i = 0; i < statement->print.item_count && !check->analysis->dialect->runtime->tab_wraps; i++) {
        if (statement->print.items[i].kind == PRINT_TAB)
            check_range(check, statement->print.items[i].value, "TAB",
                        (ArgumentRange){.high = 255, .role = "column"});
    }
}

// Where storing floors a number, one that is too large is an illegal argument and not an overflow.
static void check_whole_variable(const StatementCheck *check, const Stmt *assignment) {
    Analysis *analysis = check->analysis;
    const Expr *target = assignment->let.target;
    if (analysis->dialect->numbers & NUMBERS_ROUND_TO_WHOLE || !expr_is_named(target) ||
        target->named.name->suffix != '%')
        return;
    Range range = ranges_evaluate_whole(analysis_ranges(analysis), check->id, assignment->let.value);
    if (range.ends[LOW].evidence != EVIDENCE_INPUT && range.ends[HIGH].evidence != EVIDENCE_INPUT)
        check_range(check, assignment->let.value, "a % variable",
                    (ArgumentRange){.low = G_MININT16, .high = G_MAXINT16, .role = "value"});
}

void check_arguments(Analysis *analysis) {
    for (StatementCheck check = {analysis, 0}; check.id < analysis->program->statement_count; check.id++) {
        const Stmt *statement = statement_at(analysis, check.id);
        if (!is_judged_by_ranges(analysis, check.id) || statement->kind == STMT_READ ||
            statement->kind == STMT_INPUT)
            continue;
        stmt_visit_all(statement, check_call, &check);
        if (statement->kind == STMT_COMMAND)
            check_listed(&check, FUNCTION_NONE, statement->command.id, statement->keyword,
                         statement->command.arguments);
        else if (statement->kind == STMT_PRINT)
            check_print(&check, statement);
        else if (statement->kind == STMT_LET)
            check_whole_variable(&check, statement);
    }
}

// division-by-zero

// A test for zero can't cut it out of the middle of a range, but it does make both ends fragile.
static RangeViolation find_zero(Range divisor) {
    if (range_is_single(divisor) || !range_contains(divisor, 0))
        return (RangeViolation){range_low(divisor) == 0 && range_high(divisor) == 0, true, LOW, divisor};
    RangeEnd side = range_high(divisor) == 0 ? HIGH : LOW;
    Bound end = divisor.ends[side];
    bool is_hit = end.evidence >= EVIDENCE_GUARD || (end.evidence >= EVIDENCE_LOOP && divisor.whole);
    bool runs_through =
        bound_is_solid(divisor.ends[LOW]) && bound_is_solid(divisor.ends[HIGH]) && !divisor.sparse;
    return (RangeViolation){is_hit && (end.value == 0 || runs_through), false, side, divisor};
}

// In 1/(X*X+1) or 1/(X+.001) the player can't simply type the zero.
static bool is_plain(const Expr *divisor) {
    if (divisor->kind == EXPR_BINARY && (divisor->op == OP_MULTIPLY || divisor->op == OP_DIVIDE))
        return is_plain(divisor->operands.items[0]) && is_plain(divisor->operands.items[1]);
    return divisor->kind != EXPR_BINARY;
}

void explain_survived_division(Analysis *analysis, Finding *finding) {
    finding_explain(finding, "%s prints `Division by zero`, and carries on with its largest number.",
                    analysis->dialect->machine);
}

static void check_division(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                           void *context) {
    const StatementCheck *check = context;
    Analysis *analysis = check->analysis;
    if (expr->kind != EXPR_BINARY ||
        (expr->op != OP_DIVIDE && expr->op != OP_INTEGER_DIVIDE && expr->op != OP_MOD))
        return;
    const Expr *divisor = expr->operands.items[1];
    RangeViolation violation = find_zero((expr->op == OP_DIVIDE ? ranges_evaluate : ranges_evaluate_whole)(
        analysis_ranges(analysis), check->id, divisor));
    bool is_unchecked_answer =
        !violation.certain && violation.range.ends[violation.side].evidence == EVIDENCE_INPUT;
    if ((is_unchecked_answer && !is_plain(divisor)) || !is_new_cause(analysis, violation))
        return;
    bool carries_on = analysis->dialect->runtime->survives_overflow;
    Severity severity = !carries_on           ? violation_severity(analysis, violation)
                        : is_unchecked_answer ? SEVERITY_NOTE
                                              : SEVERITY_WARNING;
    Finding *finding = report(analysis, RULE_DIVISION_BY_ZERO, severity, check->id, divisor->span,
                              "this divisor %s zero", violation.certain ? "is" : "can be");
    explain_violation(analysis, finding, violation, carries_on ? ERR_NONE : ERR_DIVISION_BY_ZERO);
    if (carries_on)
        explain_survived_division(analysis, finding);
    finding->hint = 0;
    finding->passes_limit = 0; // the fault is a value, not an end of a range
}

void check_divisions(Analysis *analysis) {
    for (StatementCheck check = {analysis, 0}; check.id < analysis->program->statement_count; check.id++) {
        if (is_judged_by_ranges(analysis, check.id))
            stmt_visit_all(statement_at(analysis, check.id), check_division, &check);
    }
}
