// What each statement, and each of its edges, does to the ranges.
#include "analyzer/core/constants.h"
#include "analyzer/flow/printed_commands.h"
#include "analyzer/ranges/solver.h"

static ValueType type_of(const Ranges *ranges, const Expr *variable) {
    return ranges->variables->items[variable_of(ranges->variables, variable)].type;
}

void state_reset(const Ranges *ranges, State state, bool to_unknown) {
    for (guint cell = 0; cell < ranges->cell_count; cell++)
        state[cell] = to_unknown ? range_unknown(ranges->variables->items[ranges->variable_in[cell]].type)
                                 : range_single(0);
}

// No test can narrow a cell, so nothing about one counts as reached, except that a typed string may be long.
static void store_in_array(Ranges *ranges, VariableId array, Range value) {
    const Variable *variable = &ranges->variables->items[array];
    value.sources = 0;
    value.ends[LOW].evidence = EVIDENCE_NONE;
    if (variable->type != TYPE_STRING || value.ends[HIGH].evidence != EVIDENCE_INPUT)
        value.ends[HIGH].evidence = EVIDENCE_NONE;
    if (!join_widening(&ranges->facts[array].contents, &value, NULL))
        return;
    for (guint i = 0; i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        for (StatementId id = 0; access->deferred && id < ranges->program->statement_count; id++)
            revisit(ranges, id);
        if (access_reads(access))
            revisit(ranges, access->statement);
    }
}

static void store(const Scope *scope, const Expr *target, Range value) {
    Ranges *ranges = scope->ranges;
    ValueType type = type_of(ranges, target);
    value =
        type == TYPE_STRING ? range_clamp(range_floor(value), 0, 255) : as_stored(scope->ranges, value, type);
    value.growth = 0;
    Range *cell = scope_cell(scope, target);
    if (cell)
        *cell = value;
    else if (target->kind == EXPR_ELEMENT || target->kind == EXPR_ARRAY)
        store_in_array(ranges, variable_of(ranges->variables, target), value);
}

static bool is_peek(Function function) {
    return function == FUNCTION_PEEK;
}

// WAIT 198,1:GET A$ and its kin have a key ready.
static bool follows_wait_for_key(const Program *program, StatementId id) {
    enum {
        NEARBY = 3
    };
    for (StatementId before = id - MIN(id, NEARBY); before < id; before++) {
        const Stmt *statement = &program->statements[before];
        if (stmt_is_command(statement, COMMAND_WAIT) ||
            (statement->kind == STMT_IF && expr_calls(statement->branch.condition, is_peek)))
            return true;
    }
    return false;
}

// One character or none, or as a number, one digit.
static Range character_range(const Scope *scope, const Stmt *statement, ValueType type) {
    Range range = range_between(0, type == TYPE_STRING ? 1 : 9, true);
    if (statement_polls(statement) && !scope->ranges->program->dialect->get_waits &&
        !follows_wait_for_key(scope->ranges->program, scope->statement))
        range.ends[LOW] = range_with_evidence(range, EVIDENCE_INPUT, scope->statement).ends[LOW];
    return range;
}

static Range answer_range(const Scope *scope, const Stmt *statement, const Expr *target) {
    const Dialect *dialect = scope->ranges->program->dialect;
    ValueType type = type_of(scope->ranges, target);
    if (statement->keyword == KW_GET)
        return character_range(scope, statement, type);
    if (statement->input.file || input_comes_from_file(scope->ranges->variables, scope->statement))
        return range_unknown(type);
    Range answer = range_with_evidence(range_unknown(type), EVIDENCE_INPUT, scope->statement);
    const Range *old = scope_cell(scope, target);
    if (type == TYPE_STRING && (dialect->runtime->empty_answer_ends_run ||
                                (input_has_default(dialect, statement) && old && range_low(*old) > 0)))
        answer.ends[LOW].evidence = EVIDENCE_NONE;
    return answer;
}

static void apply_input(const Scope *scope, const Stmt *statement) {
    for (guint i = 0; i < statement->input.targets.count; i++) {
        const Expr *target = statement->input.targets.items[i];
        store(scope, target, answer_range(scope, statement, target));
    }
}

// When there is one READ, each of its variables takes its own column of the DATA.
static Range data_column(const Ranges *ranges, guint column, guint column_count) {
    Range numbers = range_between(INFINITY, -INFINITY, true);
    guint position = 0;
    for (StatementId id = 0; id < ranges->program->statement_count; id++) {
        const Stmt *statement = &ranges->program->statements[id];
        for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++) {
            Range item = range_with_evidence(
                range_single(data_item_number(ranges->program->dialect, &statement->data.items[i])),
                EVIDENCE_DATA, id);
            if (position++ % column_count == column)
                range_join(&numbers, &item);
        }
    }
    numbers.sparse = true;
    return range_is_empty(numbers) ? ranges->data_numbers : numbers;
}

// A test of one item of a row, for the end mark, guards the others too.
static Range data_range(const Ranges *ranges, ExprList targets, guint column, bool has_column) {

    Range range = has_column ? data_column(ranges, column, targets.count) : ranges->data_numbers;
    if (column > 0)
        range.sources |= source_bit(variable_of(ranges->variables, targets.items[0]));
    return range;
}

static void apply_read(const Scope *scope, const Stmt *statement) {
    Ranges *ranges = scope->ranges;
    ExprList targets = statement->variables;
    for (guint i = 0; i < targets.count; i++) {
        bool has_column = ranges->only_read == scope->statement && !ranges->variables->moves_data_pointer;
        ranges->work += has_column ? ranges->program->statement_count : 0;
        if (type_of(ranges, targets.items[i]) == TYPE_STRING)
            store(scope, targets.items[i],
                  ranges->variables->moves_data_pointer ? range_unknown(TYPE_STRING) : ranges->data_lengths);
        else
            store(scope, targets.items[i], data_range(ranges, targets, i, has_column));
    }
}

// Loops

static LoopFacts *loop_facts(const Ranges *ranges, StatementId loop) {
    return g_hash_table_lookup(ranges->loops, GUINT_TO_POINTER(loop));
}

static void capture(Ranges *ranges, StatementId id, Range start, Range limit, Range step) {
    LoopFacts *loop = loop_facts(ranges, id);
    bool grew = !loop->started;
    if (grew)
        *loop = (LoopFacts){true, loop->runs_to_its_end, start, limit, step};
    grew |= join_widening(&loop->start, &start, NULL);
    grew |= join_widening(&loop->limit, &limit, NULL);
    grew |= join_widening(&loop->step, &step, NULL);
    FOR_EACH_EDGE_TO(edge, ranges->graph, id + 1) {
        if (grew && edge->kind == EDGE_REPEAT)
            revisit(ranges, edge->from);
    }
}

static void apply_for(const Scope *scope, const Stmt *statement) {
    ValueType type = type_of(scope->ranges, statement->loop.variable);
    Range start = as_stored(scope->ranges, evaluate(scope, statement->loop.start), type);
    if (range_is_single(start))
        start = range_with_evidence(start, EVIDENCE_LOOP, scope->statement);
    if (scope->ranges->program->dialect->for_assigns_first)
        store(scope, statement->loop.variable, start);
    Range limit = as_stored(scope->ranges, evaluate(scope, statement->loop.limit), type);
    Range step = statement->loop.step ? as_stored(scope->ranges, evaluate(scope, statement->loop.step), type)
                                      : range_single(1);
    store(scope, statement->loop.variable, start);
    capture(scope->ranges, scope->statement, start, limit, step);
}

// The side that a loop moves towards; false if its step may be zero or of either sign.
static bool direction_of(const LoopFacts *loop, RangeEnd *side) {
    *side = range_low(loop->step) > 0 ? HIGH : LOW;
    return range_low(loop->step) > 0 || range_high(loop->step) < 0;
}

// The furthest that the variable gets inside the body.
static Bound last_value(const LoopFacts *loop, StatementId id, RangeEnd side) {
    Bound last = loop->limit.ends[side];
    bool is_regular = range_is_single(loop->step) && loop->step.whole && loop->start.whole;
    double step = range_low(loop->step);
    if (!loop->runs_to_its_end || !is_regular || (fabs(step) != 1 && !range_is_single(loop->start))) {
        last.evidence = EVIDENCE_NONE;
        return last;
    }
    if (range_is_single(loop->limit))
        last = range_with_evidence(loop->limit, EVIDENCE_LOOP, id).ends[side];
    if (fabs(step) != 1 && isfinite(last.value) && !last.open)
        last.value = range_low(loop->start) + step * floor((last.value - range_low(loop->start)) / step);
    return last;
}

// Going round again takes the variable all the way to its limit at once, which saves widening it.
static bool repeat_loop(const LoopFacts *loop, StatementId id, Range *counter, RangeEnd side) {
    Range next = *counter;
    range_cut(&next, side, loop->limit.ends[side], false);
    if (range_is_empty(next))
        return false;
    counter->ends[side] = range_unknown(TYPE_SINGLE).ends[side];
    Bound last = last_value(loop, id, side);
    range_cut(counter, side, last, false);
    counter->ends[side] = isinf(last.value) ? last : counter->ends[side];
    counter->sources |= loop->limit.sources;
    counter->sparse |= !range_is_single(loop->step) || fabs(range_low(loop->step)) != 1;
    return !range_is_empty(*counter);
}

static bool apply_next(const Scope *scope, StatementId id, bool repeats) {
    const LoopFacts *loop = loop_facts(scope->ranges, id);
    Range *counter = loop ? scope_cell(scope, scope->ranges->program->statements[id].loop.variable) : NULL;
    if (!counter || !loop->started)
        return !loop || loop->started;
    RangeEnd side = HIGH;
    *counter = range_add(*counter, loop->step);
    if (!direction_of(loop, &side)) {
        *counter = range_with_evidence(*counter, EVIDENCE_NONE, id);
        return true;
    }
    if (repeats)
        return repeat_loop(loop, id, counter, side);
    range_cut(counter, opposite(side), loop->limit.ends[opposite(side)], true);
    *counter = range_with_evidence(*counter, EVIDENCE_NONE, id);
    return !range_is_empty(*counter);
}

// Where an empty loop is skipped, the body starts only within the limit.
static bool enter_or_skip(const Scope *scope, const Stmt *statement, bool enters) {
    const LoopFacts *loop = loop_facts(scope->ranges, scope->statement);
    Range *counter = scope_cell(scope, statement->loop.variable);
    RangeEnd side = HIGH;
    if (!counter || !scope->ranges->program->dialect->for_skips_empty_loop || !direction_of(loop, &side))
        return true;
    Bound limit = loop->limit.ends[enters ? side : opposite(side)];
    limit.evidence = EVIDENCE_NONE;
    if (bound_passes(counter->ends[enters ? side : opposite(side)], enters ? side : opposite(side),
                     limit.value) ||
        !enters)
        range_cut(counter, enters ? side : opposite(side), limit, !enters);
    return !range_is_empty(*counter);
}

// ON

static bool may_select(const Scope *scope, const Edge *edge) {
    const Stmt *statement = &scope->ranges->program->statements[edge->from];
    Range selector = as_whole(scope->ranges, evaluate(scope, statement->selector));
    if (edge->kind == EDGE_ONWARD)
        return range_contains(selector, 0) || range_high(selector) > statement->targets.count;
    for (guint i = 0; i < statement->targets.count; i++) {
        if (range_contains(selector, i + 1) && (edge->kind & (EDGE_AFTER_CALL | EDGE_GUESS) ||
                                                statement->targets.items[i].statement == edge->to))
            return true;
    }
    return false;
}

void apply_statement(const Scope *scope) {
    const Stmt *statement = &scope->ranges->program->statements[scope->statement];
    switch (statement->kind) {
    case STMT_LET: store(scope, statement->let.target, evaluate(scope, statement->let.value)); return;
    case STMT_INPUT: apply_input(scope, statement); return;
    case STMT_READ: apply_read(scope, statement); return;
    case STMT_FOR: apply_for(scope, statement); return;
    default: break;
    }
    if (statement_clears(statement))
        state_reset(scope->ranges, scope->state, false);
    FOR_EACH_ACCESS(access, scope->ranges->variables, scope->statement) {
        if (access_writes(access) && access->expr->kind != EXPR_USER_FUNCTION)
            store(scope, access->expr, range_unknown(type_of(scope->ranges, access->expr)));
    }
}

bool apply_edge(const Scope *scope, const Edge *edge, StatementId loop) {
    const Stmt *statement = &scope->ranges->program->statements[edge->from];
    switch (statement->kind) {
    case STMT_IF:
    case STMT_WHILE:
        weaken_evidence(scope);
        return refine(scope, statement->branch.condition, edge->kind == EDGE_ONWARD);
    case STMT_ON_GOTO:
    case STMT_ON_GOSUB: weaken_evidence(scope); return may_select(scope, edge);
    case STMT_FOR: return enter_or_skip(scope, statement, edge->kind == EDGE_ONWARD);
    case STMT_NEXT:
        if (loop == NO_STATEMENT && statement->loop.variable)
            store(scope, statement->loop.variable, range_unknown(TYPE_SINGLE));
        return loop == NO_STATEMENT || apply_next(scope, loop, edge->kind == EDGE_REPEAT);
    default: return true;
    }
}
