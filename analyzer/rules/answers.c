// What particular answers do. From each INPUT or key, a few likely answers are followed through the
// statements after it by partial evaluation, for as long as they decide every jump. This finds the faults
// that the ranges lose in a formula or a string, and each finding names its answer.
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/flow/printed_commands.h"
#include "analyzer/ranges/partial.h"
#include "analyzer/rules/checks.h"
#include "grammars/dialect/keywords.h"

enum {
    LONGEST_TRIAL = 60, // statements
    DEEPEST_CALL = 4,
    MOST_QUESTIONS = 3,    // in one trial
    FURTHEST_QUESTION = 6, // from the start of a subroutine that asks it
    MOST_TRIALS = 20000,
};

// The ends of a board, and numbers with a large digit, which get past a test of the whole number.
static const double NUMBERS[] = {1, 2, 0, 5, 9, 10, 19, 20, 99, 199, 399};
static const char *const WORDS[] = {"A1", "Z1", "A9", "A0", "11", "99", "1A", "1Z", "A", "Z", "9", "0", ""};
static const char *const KEYS[] = {"A", "Z", "9", "0", " "};

typedef struct {
    Assumptions assumptions; // first, for look_up()
    Analysis *analysis;
    const ArrayBounds *shapes;
    int lowest;
    StatementId start, at;
    PartialValue answer; // to every question
    StatementId questions[MOST_QUESTIONS];
    guint question_count, item_count;
    VariableId alike; // a variable that chance or the player may give the same value, if one was needed
    StatementId returns[DEEPEST_CALL];
    guint questions_before_call; // the outermost
    guint depth;
    bool has_passed_call; // so any scalar may have changed since the start
    bool has_fault;
} Trial;

// Questions

static bool is_key_function(const Expr *value) {
    return value->kind == EXPR_FUNCTION && value->call.function == FUNCTION_INKEY;
}

static bool takes_key(const Stmt *statement) {
    return statement_polls(statement) ||
           (statement->kind == STMT_LET && is_key_function(statement->let.value));
}

// The variables that the player fills, if any.
static ExprList question_targets(const Stmt *statement) {
    if (statement->kind == STMT_INPUT && !statement->input.file)
        return statement->input.targets;
    return takes_key(statement) ? (ExprList){&statement->let.target, 1} : (ExprList){0};
}

// The question that a statement asks, itself or at the start of its subroutine; or NULL.
static const Stmt *question_at(const Program *program, StatementId id) {
    const Stmt *statement = &program->statements[id];
    if (statement->kind != STMT_GOSUB)
        return question_targets(statement).count ? statement : NULL;
    StatementId entry = statement->targets.items[0].statement;
    for (id = entry; id < program->statement_count && id - entry <= FURTHEST_QUESTION; id++) {
        if (question_targets(&program->statements[id]).count)
            return &program->statements[id];
        if (program->statements[id].kind == STMT_RETURN)
            break;
    }
    return NULL;
}

static bool is_text(const Trial *trial, const Expr *target) {
    const Variables *variables = trial->assumptions.variables;
    return variables->items[variable_of(variables, target)].type == TYPE_STRING;
}

static bool set(Trial *trial, const Expr *target, PartialValue value) {
    return target->kind != EXPR_VARIABLE ||
           assume(&trial->assumptions, variable_of(trial->assumptions.variables, target), value);
}

// A question that comes again has refused the answer.
static bool give_answer(Trial *trial, const Stmt *question) {
    for (guint i = 0; i < trial->question_count; i++) {
        if (trial->questions[i] == trial->at)
            return false;
    }
    if (trial->question_count == MOST_QUESTIONS || (trial->question_count && trial->answer.is_text))
        return false;
    trial->questions[trial->question_count++] = trial->at;
    ExprList targets = question_targets(question);
    trial->item_count += targets.count;
    for (guint i = 0; i < targets.count; i++) {
        if (is_text(trial, targets.items[i]) != trial->answer.is_text ||
            !set(trial, targets.items[i], trial->answer))
            return false;
    }
    return true;
}

// A scalar that the trial has not set is a constant, or may happen to equal the answer.
static PartialValue look_up(Assumptions *assumptions, const Expr *scalar) {
    Trial *trial = (Trial *)assumptions;
    VariableId variable = variable_of(assumptions->variables, scalar);
    Range range = ranges_evaluate(analysis_ranges(trial->analysis), trial->start, scalar);
    bool is_free = !range.sparse && range.whole && !trial->answer.is_text && trial->question_count &&
                   range_contains(range, trial->answer.number);
    for (RangeEnd side = LOW; side <= HIGH; side++)
        is_free &= bound_is_solid(range.ends[side]) && range.ends[side].evidence == EVIDENCE_CHANCE;
    PartialValue value = {0};
    if (!is_text(trial, scalar) && !trial->has_passed_call && (is_free || range_is_single(range)))
        value = partial_number(is_free ? trial->answer.number : range_low(range));
    if (is_free && !range_is_single(range))
        trial->alike = variable;
    assume(assumptions, variable, value);
    return value;
}

// Faults

static const char *phrase_answer(const Trial *trial) {
    PartialValue answer = trial->answer;
    bool is_key = takes_key(statement_at(trial->analysis, trial->questions[0]));
    char *text = !answer.is_text         ? g_strdup_printf("the answer %g", answer.number)
                 : !answer.length        ? g_strdup("an empty answer")
                 : answer.text[0] == ' ' ? g_strdup("the space bar")
                                         : g_strdup_printf("the %s `%.*s`", is_key ? "key" : "answer",
                                                           answer.length, answer.text);
    return phrase_take(trial->analysis, text);
}

// The ranges may have traced a fault to the same question.
static bool is_new_fault(Trial *trial) {
    trial->has_fault = true;
    bool is_new = !is_fault_reported(trial->analysis, trial->at);
    for (guint i = 0; i < trial->question_count; i++)
        is_new &= g_hash_table_add(trial->analysis->causes, GUINT_TO_POINTER(trial->questions[i]));
    return is_new;
}

static void explain_answer(const Trial *trial, Finding *finding, BasicError error) {
    Analysis *analysis = trial->analysis;
    const char *alike = trial->alike == NO_VARIABLE
                            ? ""
                            : phrase_take(analysis, g_strdup_printf(", if RND has made %s the same",
                                                                    phrase_variable(analysis, trial->alike)));
    relate_line(analysis, finding, trial->questions[0], "Line %u takes %s%s, and no test stops it%s.",
                phrase_answer(trial), trial->item_count > 1 ? " for each number" : "", alike);
    if (error)
        finding_explain(finding, "%s then stops with %s.", analysis->dialect->machine,
                        phrase_error(analysis, error));
    finding->has_hint = true;
    finding->hint = trial->answer.number;
}

// NAN unless the answer settles it. For a string, its length.
static double derived_value(Trial *trial, const Expr *expr) {
    PartialValue value = expr ? partial_evaluate(&trial->assumptions, expr) : (PartialValue){0};
    return !value.is_known || !value.is_derived ? NAN : value.is_text ? value.length : value.number;
}

static void check_element(Trial *trial, const Expr *element) {
    Analysis *analysis = trial->analysis;
    VariableId array = variable_of(trial->assumptions.variables, element);
    const ArrayBounds *shape = &trial->shapes[array];
    for (guint i = 0; i < MIN(element->operands.count, G_N_ELEMENTS(shape->bounds)) && !trial->has_fault;
         i++) {
        double value = whole_value(analysis->dialect, derived_value(trial, element->operands.items[i]));
        bool is_high = shape->known && value > shape->bounds[i];
        if ((!is_high && !(value < trial->lowest)) || !is_new_fault(trial))
            continue;
        Finding *finding =
            report(analysis, RULE_SUBSCRIPT, SEVERITY_WARNING, trial->at, element->operands.items[i]->span,
                   "this subscript of %s can reach %g", phrase_variable(analysis, array), value);
        if (is_high)
            relate_shape(analysis, finding, array, shape);
        explain_answer(trial, finding, value < 0 ? ERR_ILLEGAL_FUNCTION_CALL : ERR_SUBSCRIPT);
    }
}

static void check_divisor(Trial *trial, const Expr *divisor) {
    Analysis *analysis = trial->analysis;
    if (derived_value(trial, divisor) != 0 || !is_new_fault(trial))
        return;
    bool carries_on = analysis->dialect->runtime->survives_overflow;
    bool is_odd_answer = !trial->answer.is_text && trial->answer.number == 0;
    Finding *finding = report(analysis, RULE_DIVISION_BY_ZERO,
                              carries_on && is_odd_answer ? SEVERITY_NOTE : SEVERITY_WARNING, trial->at,
                              divisor->span, "this divisor can be zero");
    explain_answer(trial, finding, carries_on ? ERR_NONE : ERR_DIVISION_BY_ZERO);
    if (carries_on)
        explain_survived_division(analysis, finding);
}

static void check_arguments_of(Trial *trial, const Expr *call) {
    Analysis *analysis = trial->analysis;
    Function function = call->call.function;
    for (guint i = 0; i < call->operands.count && !trial->has_fault; i++) {
        const ArgumentRange *range = dialect_argument_range(analysis->dialect, function, COMMAND_NONE, i);
        if (!range && function != FUNCTION_ASC && function != FUNCTION_LOG && function != FUNCTION_SQR)
            continue;
        double value = derived_value(trial, call->operands.items[i]);
        double whole = whole_value(analysis->dialect, value);
        bool fails = range                      ? whole < range->low || whole > range->high
                     : function == FUNCTION_SQR ? value < 0
                                                : value <= 0;
        if (!fails || !is_new_fault(trial))
            continue;
        Finding *finding = report(
            analysis, RULE_ILLEGAL_ARGUMENT, SEVERITY_WARNING, trial->at, call->operands.items[i]->span,
            "the argument of %s can be %s", keyword_spelling(call->call.keyword),
            function == FUNCTION_ASC ? "empty" : phrase_take(analysis, g_strdup_printf("%g", value)));
        explain_answer(trial, finding, ERR_ILLEGAL_FUNCTION_CALL);
    }
}

static void check_expression(const Expr *expr, Use use, G_GNUC_UNUSED ParameterKind wanted, void *context) {
    Trial *trial = context;
    if (trial->has_fault)
        return;
    if (expr->kind == EXPR_ELEMENT && use != USE_DECLARE)
        check_element(trial, expr);
    else if (expr->kind == EXPR_BINARY && expr->op == OP_DIVIDE)
        check_divisor(trial, expr->operands.items[1]);
    else if (expr->kind == EXPR_FUNCTION)
        check_arguments_of(trial, expr);
}

// Statements. Each of these returns the next, or NO_STATEMENT if the trial ends.

static bool forget_writes(Trial *trial, StatementId id) {
    bool has_room = true;
    FOR_EACH_ACCESS(access, trial->assumptions.variables, id) {
        has_room &= !access_writes(access) || set(trial, access->expr, (PartialValue){0});
    }
    return has_room;
}

// A test that the answer does not decide is passed if both ways meet again on the next line.
static StatementId pass_test(Trial *trial, const Stmt *test) {
    PartialValue value = partial_evaluate(&trial->assumptions, test->branch.condition);
    if (value.is_known && !value.is_text)
        return value.number != 0 ? trial->at + 1 : test->branch.otherwise;
    StatementId end = trial->analysis->program->lines[test->line].end;
    for (StatementId id = trial->at + 1; id < end; id++) {
        StmtKind kind = statement_at(trial->analysis, id)->kind;
        if ((kind != STMT_LET && kind != STMT_PRINT && kind != STMT_IF && kind != STMT_ELSE) ||
            !forget_writes(trial, id))
            return NO_STATEMENT;
    }
    return end;
}

static StatementId pass_list(Trial *trial, const Stmt *list) {
    PartialValue value = partial_evaluate(&trial->assumptions, list->selector);
    double choice = whole_value(trial->analysis->dialect, value.number);
    if (!value.is_known || choice < 0 || choice > G_MAXUINT8)
        return NO_STATEMENT;
    return choice >= 1 && choice <= list->targets.count ? list->targets.items[(int)choice - 1].statement
                                                        : trial->at + 1;
}

// Only the first pass is followed.
static StatementId enter_loop(Trial *trial, const Stmt *loop) {
    PartialValue start = partial_evaluate(&trial->assumptions, loop->loop.start);
    PartialValue limit = partial_evaluate(&trial->assumptions, loop->loop.limit);
    if (loop->loop.partner == trial->at + 1)
        return forget_writes(trial, trial->at) ? trial->at + 2 : NO_STATEMENT;
    bool may_skip = trial->analysis->dialect->for_skips_empty_loop &&
                    (loop->loop.step || !start.is_known || !limit.is_known || start.number > limit.number);
    return !may_skip && set(trial, loop->loop.variable, start) ? trial->at + 1 : NO_STATEMENT;
}

static StatementId call(Trial *trial, const Stmt *gosub) {
    if (trial->depth == DEEPEST_CALL)
        return NO_STATEMENT;
    if (trial->depth == 0)
        trial->questions_before_call = trial->question_count;
    trial->returns[trial->depth++] = trial->at + 1;
    return gosub->targets.items[0].statement;
}

static bool is_used_in_subroutine(const Trial *trial, VariableId id) {
    const Graph *graph = analysis_graph(trial->analysis);
    const Variable *variable = &graph->variables->items[id];
    StatementId entry = statement_at(trial->analysis, trial->returns[0] - 1)->targets.items[0].statement;
    for (guint i = 0; i < variable->access_count; i++) {
        StatementId at = variable->accesses[i]->statement;
        if (graph->nodes[at].can_return && at >= entry && at - entry <= LONGEST_TRIAL)
            return true;
    }
    return false;
}

// A subroutine that can't be followed is taken to return, if it asks nothing and can have no use for the
// answer.
static StatementId pass_call(Trial *trial) {
    Assumptions *assumptions = &trial->assumptions;
    StatementId gosub = trial->returns[0] - 1;
    const Dataflow *dataflow = analysis_dataflow(trial->analysis);
    if (trial->has_fault || !trial->question_count || trial->question_count != trial->questions_before_call ||
        !graph_edge_from(analysis_graph(trial->analysis), gosub, EDGE_AFTER_CALL))
        return NO_STATEMENT;
    for (guint i = 0; i < assumptions->count; i++) {
        if (assumptions->values[i].is_derived && is_used_in_subroutine(trial, assumptions->ids[i]))
            return NO_STATEMENT;
        if (fact_may_change(dataflow, gosub, assumptions->ids[i], FACT_ASSIGNED, true))
            assumptions->values[i] = (PartialValue){0};
    }
    trial->depth = 0;
    trial->has_passed_call = true;
    return gosub + 1;
}

static StatementId step(Trial *trial, const Stmt *statement) {
    if (question_targets(statement).count)
        return give_answer(trial, statement) ? trial->at + 1 : NO_STATEMENT;
    if (trial->question_count && statement->kind != STMT_READ && statement->kind != STMT_INPUT)
        stmt_visit_all(statement, check_expression, trial);
    switch (statement->kind) {
    case STMT_LET:
        return set(trial, statement->let.target, partial_evaluate(&trial->assumptions, statement->let.value))
                   ? trial->at + 1
                   : NO_STATEMENT;
    case STMT_IF: return pass_test(trial, statement);
    case STMT_ELSE: return trial->analysis->program->lines[statement->line].end;
    case STMT_GOTO: return statement->targets.items[0].statement;
    case STMT_ON_GOTO: return pass_list(trial, statement);
    case STMT_GOSUB: return call(trial, statement);
    case STMT_RETURN:
        return trial->depth && !statement->targets.count ? trial->returns[--trial->depth] : NO_STATEMENT;
    case STMT_FOR: return enter_loop(trial, statement);
    case STMT_REMARK:
    case STMT_DATA:
    case STMT_PRINT:
    case STMT_DIM:
    case STMT_COMMAND:
        return graph_edge_from(analysis_graph(trial->analysis), trial->at, EDGE_ONWARD) &&
                       !statement_clears(statement) && forget_writes(trial, trial->at)
                   ? trial->at + 1
                   : NO_STATEMENT;
    default: return NO_STATEMENT;
    }
}

// Returns whether the answer leads to a fault.
static bool try_answer(Trial *trial, PartialValue answer) {
    Analysis *analysis = trial->analysis;
    answer.is_derived = true;
    trial->answer = answer;
    trial->assumptions.count = trial->question_count = trial->item_count = trial->depth = 0;
    trial->alike = NO_VARIABLE;
    trial->has_fault = trial->has_passed_call = false;
    trial->at = trial->start;
    for (guint steps = 0;
         steps < LONGEST_TRIAL && !trial->has_fault && trial->at < analysis->program->statement_count &&
         !has_type_mismatch(analysis, trial->at);
         steps++) {
        trial->at = step(trial, statement_at(analysis, trial->at));
        if (trial->depth && (trial->at == NO_STATEMENT || steps == LONGEST_TRIAL / 2))
            trial->at = pass_call(trial);
    }
    return trial->has_fault;
}

static void try_question(Trial *trial, const Stmt *question) {
    const RuntimeTraits *runtime = trial->analysis->dialect->runtime;
    bool is_key = takes_key(question);
    if (!is_text(trial, question_targets(question).items[0])) {
        for (guint i = 0; i < G_N_ELEMENTS(NUMBERS) && (!is_key || NUMBERS[i] <= 9); i++) {
            if (try_answer(trial, partial_number(NUMBERS[i])))
                return;
        }
        return;
    }
    guint count =
        is_key ? G_N_ELEMENTS(KEYS)
               : G_N_ELEMENTS(WORDS) - (runtime->empty_answer_ends_run || runtime->empty_answer_skips_input);
    for (guint i = 0; i < count; i++) {
        const char *text = (is_key ? KEYS : WORDS)[i];
        if (try_answer(trial, partial_text(text, strlen(text))))
            return;
    }
}

void check_answers(Analysis *analysis) {
    if (analysis_graph(analysis)->traps_errors || !ranges_known(analysis_ranges(analysis)))
        return;
    Trial trial = {{analysis_variables(analysis), look_up}, analysis};
    g_autofree ArrayBounds *shapes = find_shapes(analysis, &trial.lowest);
    trial.shapes = shapes;
    for (guint tries = 0; trial.start < analysis->program->statement_count; trial.start++) {
        const Stmt *question = question_at(analysis->program, trial.start);
        if (question && ranges_reach(analysis_ranges(analysis), trial.start) &&
            !input_comes_from_file(analysis_variables(analysis), question - analysis->program->statements) &&
            analysis_may_try(analysis, SKIP_PATHS, &tries, MOST_TRIALS / G_N_ELEMENTS(WORDS)))
            try_question(&trial, question);
    }
}

// negative-answer

typedef struct {
    Analysis *analysis;
    StatementId question;
    VariableId stake;
} Stake;

// The variable that a test compares the stake with, as in B>M and N*P<=M; or NO_VARIABLE.
static VariableId find_funds(const Stake *check, const Expr *test) {
    const Variables *variables = analysis_variables(check->analysis);
    if (test->kind != EXPR_BINARY || test->op < OP_LESS || test->op > OP_GREATER_EQUAL)
        return NO_VARIABLE;
    for (guint side = 0; side < 2; side++) {
        const Expr *funds = test->operands.items[1 - side];
        if (expr_mentions(variables, test->operands.items[side], check->stake) &&
            (funds->kind == EXPR_VARIABLE || funds->kind == EXPR_ELEMENT) &&
            !expr_mentions(variables, funds, check->stake))
            return variable_of(variables, funds);
    }
    return NO_VARIABLE;
}

// M=M-B, with a B that no test has bounded below.
static bool pays_negative(const Stake *check, const Access *read, VariableId funds) {
    const Variables *variables = analysis_variables(check->analysis);
    const Stmt *statement = statement_at(check->analysis, read->statement);
    if (statement->kind != STMT_LET || variable_of(variables, statement->let.target) != funds)
        return false;
    const Expr *value = statement->let.value;
    if (value->kind != EXPR_BINARY || value->op != OP_SUBTRACT ||
        !same_expression(value->operands.items[0], statement->let.target) ||
        value->operands.items[1] != read->expr || !is_judged_by_ranges(check->analysis, read->statement))
        return false;
    return isinf(range_low(ranges_evaluate(analysis_ranges(check->analysis), read->statement, read->expr)));
}

// Any other test may be the one that keeps it positive.
static StatementId find_only_limit(const Stake *check, VariableId *funds) {
    const Variable *stake = &analysis_variables(check->analysis)->items[check->stake];
    StatementId limit = NO_STATEMENT;
    for (guint i = 0; i < stake->access_count; i++) {
        StatementId id = stake->accesses[i]->statement;
        const Stmt *statement = statement_at(check->analysis, id);
        if (statement->kind == STMT_ON_GOTO || (access_writes(stake->accesses[i]) && id != check->question))
            return NO_STATEMENT;
        if (statement->kind != STMT_IF)
            continue;
        const Expr *test = statement->branch.condition;
        if (test->kind == EXPR_BINARY && (test->op == OP_EQUAL || test->op == OP_NOT_EQUAL) &&
            test->operands.items[0] == stake->accesses[i]->expr &&
            is_constant(check->analysis->dialect, test->operands.items[1]))
            continue;
        *funds = find_funds(check, test);
        if (*funds == NO_VARIABLE || limit != NO_STATEMENT)
            return NO_STATEMENT;
        limit = id;
    }
    return limit;
}

static void check_stake(const Stake *check) {
    Analysis *analysis = check->analysis;
    const Variable *stake = &analysis_variables(analysis)->items[check->stake];
    VariableId funds = NO_VARIABLE;
    StatementId limit = find_only_limit(check, &funds);
    for (guint i = 0; i < stake->access_count && limit != NO_STATEMENT; i++) {
        if (!pays_negative(check, stake->accesses[i], funds))
            continue;
        Finding *finding =
            report(analysis, RULE_NEGATIVE_ANSWER, SEVERITY_WARNING, limit,
                   statement_at(analysis, limit)->branch.condition->span,
                   "this test lets a negative %s through", phrase_variable(analysis, check->stake));
        relate_line(analysis, finding, check->question, "It comes from the player on line %u.");
        relate_line(analysis, finding, stake->accesses[i]->statement,
                    "Line %u takes it from %s, which then grows by as much as the player likes.",
                    phrase_variable(analysis, funds));
        finding->has_hint = true;
        finding->hint = -1;
        return;
    }
}

void check_negative_answers(Analysis *analysis) {
    const Variables *variables = analysis_variables(analysis);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        if (statement->kind != STMT_INPUT || statement->keyword != KW_INPUT || statement->input.file ||
            !ranges_known(analysis_ranges(analysis)))
            continue;
        FOR_EACH_ACCESS(access, variables, id) {
            const Variable *variable = &variables->items[access->variable];
            if (access_writes(access) && variable->write_count == 1 && variable->type != TYPE_STRING)
                check_stake(&(Stake){analysis, id, access->variable});
        }
    }
}
