// The one of a kind that differs from the rest: a copied statement with one name left unchanged
// (odd-one-out), and the one case of a choice that runs on into the next (fall-through).
//
// Two stretches are parallel if they have the same statements and operators, so that their variables pair up
// by position. A variable that stays the same is suspect only if the listing shows which one it should be.
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/rules/checks.h"

enum {
    MOST_PAIRS = 24,
    MOST_VARIABLES = 2000, // more than any real listing has
    LONGEST_BODY = 60
};

typedef struct {
    const Expr *first, *second;
    StatementId statement; // of the second
    bool is_argument;      // or a subscript
} Pair;

typedef struct {
    Analysis *analysis;
    const Variables *variables;
    StatementId first, second; // where each stretch starts
    Pair pairs[MOST_PAIRS];
    guint count;
} Parallel;

// Pairing

static bool is_sum(const Expr *expr) {
    return expr->op == OP_ADD || expr->op == OP_SUBTRACT;
}

static bool pair_expressions(Parallel *parallel, StatementId id, const Expr *one, const Expr *other,
                             bool is_argument) {
    if (!one || !other || one->kind != other->kind || one->operands.count != other->operands.count)
        return !one && !other;
    if ((one->kind == EXPR_BINARY && one->op != other->op && !(is_sum(one) && is_sum(other))) ||
        parallel->count == MOST_PAIRS)
        return false;
    if (expr_is_named(one))
        parallel->pairs[parallel->count++] = (Pair){one, other, id, is_argument};
    for (guint i = 0; i < one->operands.count; i++) {
        if (!pair_expressions(parallel, id, one->operands.items[i], other->operands.items[i],
                              is_argument || one->kind != EXPR_BINARY))
            return false;
    }
    return true;
}

static bool pair_statements(Parallel *parallel, StatementId first, StatementId second) {
    const Stmt *one = statement_at(parallel->analysis, first);
    const Stmt *other = statement_at(parallel->analysis, second);
    if (one->kind != other->kind)
        return false;
    if (one->kind == STMT_LET)
        return pair_expressions(parallel, second, one->let.target, other->let.target, false) &&
               pair_expressions(parallel, second, one->let.value, other->let.value, false);
    if (one->kind == STMT_IF)
        return pair_expressions(parallel, second, one->branch.condition, other->branch.condition, false);
    return one->kind == STMT_GOTO || one->kind == STMT_GOSUB || one->kind == STMT_RETURN ||
           one->kind == STMT_REMARK;
}

static VariableId id_of(const Parallel *parallel, const Expr *expr) {
    return variable_of(parallel->variables, expr);
}

static bool is_unchanged(const Parallel *parallel, const Pair *pair) {
    return id_of(parallel, pair->first) == id_of(parallel, pair->second);
}

static bool mentions(const Parallel *parallel, VariableId variable) {
    for (guint i = 0; i < parallel->count; i++) {
        if (id_of(parallel, parallel->pairs[i].first) == variable ||
            id_of(parallel, parallel->pairs[i].second) == variable)
            return true;
    }
    return false;
}

// `meant` is a use of the variable that belongs at `odd`.
static Finding *report_odd(const Parallel *parallel, StatementId id, const Expr *odd, const Expr *meant) {
    Analysis *analysis = parallel->analysis;
    Finding *finding = report(analysis, RULE_ODD_ONE_OUT, SEVERITY_WARNING, id, odd->named.span,
                              "%s is probably a slip for %s", phrase_variable(analysis, id_of(parallel, odd)),
                              phrase_variable(analysis, id_of(parallel, meant)));
    offer_copy(analysis, finding, odd->named.span, meant->named.span);
    return finding;
}

// X=X+DX:Y=Y+DX, in a listing that has a DY.

static bool is_other_axis(const char *from, const char *to, char axis, char other_axis) {
    guint changes = 0;
    for (; *from && *to; from++, to++) {
        if (*from != *to && (*from != axis || *to != other_axis))
            return false;
        changes += *from != *to;
    }
    return !*from && !*to && changes == 1;
}

static const Variable *find_other_axis(const Parallel *parallel, const Variable *like, char axis,
                                       char other_axis) {
    for (VariableId id = 0;
         id < MIN(parallel->variables->count, MOST_VARIABLES) && strchr(like->name->stem, axis); id++) {
        const Variable *other = &parallel->variables->items[id];
        if (other->kind == like->kind && other->type == like->type && other->write_count &&
            is_other_axis(like->name->stem, other->name->stem, axis, other_axis))
            return other;
    }
    return NULL;
}

static bool check_axes(const Parallel *parallel) {
    const Pair *lead = &parallel->pairs[0];
    if (!is_other_axis(lead->first->named.name->stem, lead->second->named.name->stem, 'X', 'Y'))
        return false;
    const Pair *odd = NULL;
    const Variable *meant = NULL;
    guint changed = 0;
    for (const Pair *pair = lead; pair < lead + parallel->count; pair++) {
        changed += is_other_axis(pair->first->named.name->stem, pair->second->named.name->stem, 'X', 'Y');
        const Variable *other =
            is_unchanged(parallel, pair)
                ? find_other_axis(parallel, &parallel->variables->items[id_of(parallel, pair->first)], 'X',
                                  'Y')
                : NULL;
        if (other && odd)
            return false;
        odd = other ? pair : odd;
        meant = other ?: meant;
    }
    // A lone X may be a counter or a sign, and X and Y together are a point.
    if (!odd || changed < 2 || mentions(parallel, meant - parallel->variables->items) ||
        (!meant->name->stem[1] && odd->is_argument))
        return false;
    Finding *finding = report_odd(parallel, odd->statement, odd->second, meant->accesses[0]->expr);
    relate_line(parallel->analysis, finding, parallel->first,
                "Line %u does for %s what this does for %s, and this name alone is unchanged.",
                phrase_variable(parallel->analysis, id_of(parallel, lead->first)),
                phrase_variable(parallel->analysis, id_of(parallel, lead->second)));
    return true;
}

// P=R+V:Q=C+V, inside FOR U and FOR V, where nothing is worked out from U.

static bool is_calculated_with(const Parallel *parallel, const Stmt *loop, StatementId id) {
    for (StatementId at = id + 1; at < loop->loop.partner; at++) {
        const Stmt *statement = statement_at(parallel->analysis, at);
        if (statement->kind == STMT_GOSUB && at < parallel->first)
            return true;
        FOR_EACH_ACCESS(access, parallel->variables, at) {
            if (access->variable == id_of(parallel, loop->loop.variable) && statement->kind != STMT_IF &&
                statement->kind != STMT_NEXT)
                return true;
        }
    }
    return false;
}

// The FOR around the stretches, before statement `before`; or NO_STATEMENT.
static StatementId enclosing_loop(const Parallel *parallel, StatementId before) {
    for (StatementId id = before; id-- > 0 && parallel->first - id <= LONGEST_BODY;) {
        const Stmt *loop = statement_at(parallel->analysis, id);
        if (loop->kind == STMT_FOR && loop->loop.partner != NO_STATEMENT &&
            loop->loop.partner > parallel->second)
            return loop->loop.partner - id <= 2 * LONGEST_BODY ? id : NO_STATEMENT;
    }
    return NO_STATEMENT;
}

static bool have_same_bounds(const Stmt *one, const Stmt *other) {
    return same_expression(one->loop.start, other->loop.start) &&
           same_expression(one->loop.limit, other->loop.limit);
}

// The first stretch goes with the outer loop, and the second with the inner.
static bool check_counters(const Parallel *parallel) {
    Analysis *analysis = parallel->analysis;
    const Pair *odd = NULL;
    for (const Pair *pair = parallel->pairs; pair < parallel->pairs + parallel->count; pair++) {
        if (is_unchanged(parallel, pair) && odd)
            return false;
        odd = is_unchanged(parallel, pair) ? pair : odd;
    }
    StatementId inner = odd ? enclosing_loop(parallel, parallel->first) : NO_STATEMENT;
    StatementId loops[2] = {inner == NO_STATEMENT ? NO_STATEMENT : enclosing_loop(parallel, inner), inner};
    for (guint idle = 0; idle < 2 && loops[0] != NO_STATEMENT; idle++) {
        const Stmt *loop = statement_at(analysis, loops[idle]);
        const Stmt *busy = statement_at(analysis, loops[1 - idle]);
        if (id_of(parallel, busy->loop.variable) != id_of(parallel, odd->first) ||
            !have_same_bounds(loop, busy) || mentions(parallel, id_of(parallel, loop->loop.variable)) ||
            is_calculated_with(parallel, loop, loops[idle]))
            continue;
        Finding *finding = report_odd(parallel, idle ? parallel->second : parallel->first,
                                      idle ? odd->second : odd->first, loop->loop.variable);
        relate_line(analysis, finding, loops[idle],
                    "Line %u counts both, but %s is used twice here, and nothing is worked out from %s.",
                    phrase_variable(analysis, id_of(parallel, odd->first)),
                    phrase_variable(analysis, id_of(parallel, loop->loop.variable)));
        return true;
    }
    return false;
}

// IF A>9 THEN A=A-9, and then IF B>9 THEN B=A-9.
static bool check_renaming(const Parallel *parallel) {
    const Pair *end = parallel->pairs + parallel->count;
    for (const Pair *odd = parallel->pairs; odd < end; odd++) {
        const Pair *renamed = NULL;
        guint changed = 0;
        guint others = 0;
        bool follows_change = false;
        for (const Pair *pair = parallel->pairs; pair < end && is_unchanged(parallel, odd); pair++) {
            if (pair == odd || id_of(parallel, pair->first) != id_of(parallel, odd->first))
                continue;
            bool agrees = !is_unchanged(parallel, pair) &&
                          (!renamed || id_of(parallel, renamed->second) == id_of(parallel, pair->second));
            renamed = agrees ? pair : renamed;
            changed += agrees;
            follows_change |= agrees && pair < odd;
            others += !agrees;
        }
        // With other changes, or before any, it is a different formula.
        for (const Pair *pair = parallel->pairs; pair < end && renamed; pair++)
            others +=
                id_of(parallel, pair->first) != id_of(parallel, odd->first) && !is_unchanged(parallel, pair);
        // In G=G+G:Y=Y+G, the second uses what the first has just worked out.
        bool may_use_result = parallel->second == parallel->first + 1 &&
                              id_of(parallel, parallel->pairs[0].first) == id_of(parallel, odd->first);
        // Where the first has both names, as in A(X,Y), they are two things.
        for (const Pair *pair = parallel->pairs; pair < end && renamed; pair++)
            others += id_of(parallel, pair->first) == id_of(parallel, renamed->second);
        if (changed < 2U + may_use_result || others || !follows_change)
            continue;
        Finding *finding = report_odd(parallel, odd->statement, odd->second, renamed->second);
        relate_line(parallel->analysis, finding, parallel->first,
                    "Line %u does the same with %s, which is changed in every other place.",
                    phrase_variable(parallel->analysis, id_of(parallel, odd->first)));
        return true;
    }
    return false;
}

static bool check_stretches(Analysis *analysis, StatementId first, guint length) {
    Parallel parallel = {analysis, analysis_variables(analysis), first, first + length};
    for (guint i = 0; i < length; i++) {
        if (!pair_statements(&parallel, first + i, first + length + i))
            return false;
    }
    return parallel.count > 2 &&
           (check_axes(&parallel) || (length == 1 && check_counters(&parallel)) || check_renaming(&parallel));
}

// M(R+V,C+V)
static void check_subscripts_of(Analysis *analysis, StatementId id) {
    FOR_EACH_ACCESS(access, analysis_variables(analysis), id) {
        ExprList subscripts = access->expr->operands;
        if (access->expr->kind != EXPR_ELEMENT || subscripts.count != 2)
            continue;
        Parallel parallel = {analysis, analysis_variables(analysis), id, id};
        if (pair_expressions(&parallel, id, subscripts.items[0], subscripts.items[1], true) &&
            check_counters(&parallel))
            return;
    }
}

void check_parallels(Analysis *analysis) {
    const Program *program = analysis->program;
    for (const Line *line = program->lines; line < program->lines + program->line_count; line++) {
        guint length = line->end - line->first;
        if (!graph_reaches(analysis_graph(analysis), line->first) ||
            (length > 1 && line->end < program->statement_count && line[1].end - line[1].first == length &&
             check_stretches(analysis, line->first, length)))
            continue;
        for (StatementId id = line->first; id < line->end; id++) {
            if (statement_at(analysis, id)->kind != STMT_LET || id + 1 == program->statement_count ||
                !check_stretches(analysis, id, 1))
                check_subscripts_of(analysis, id);
        }
    }
}

// fall-through

enum {
    FEWEST_CASES = 3,
    MOST_CASES = 32
};

typedef struct {
    Analysis *analysis;
    StatementId first, last;        // that choose
    StatementId starts[MOST_CASES]; // ascending
    guint count;
} Choice;

static void add_case(Choice *choice, StatementId start) {
    guint at = 0;
    while (at < choice->count && choice->starts[at] < start)
        at++;
    if (start == NO_STATEMENT || start <= choice->last || choice->count == MOST_CASES ||
        (at < choice->count && choice->starts[at] == start))
        return;
    memmove(choice->starts + at + 1, choice->starts + at, (choice->count++ - at) * sizeof start);
    choice->starts[at] = start;
}

// The variable of `IF V=1 THEN 100`, or NULL.
static const Expr *case_subject(const Program *program, StatementId id) {
    const Stmt *test = id + 1 < program->statement_count ? &program->statements[id] : NULL;
    if (!test || test->kind != STMT_IF || test[1].kind != STMT_GOTO || test->branch.otherwise != id + 2)
        return NULL;
    const Expr *condition = test->branch.condition;
    return condition->kind == EXPR_BINARY && condition->op == OP_EQUAL &&
                   is_constant(program->dialect, condition->operands.items[1])
               ? condition->operands.items[0]
               : NULL;
}

static bool starts_with_message(const Choice *choice, guint index) {
    StatementId id = choice->starts[index];
    StatementId end =
        index + 1 < choice->count ? choice->starts[index + 1] : choice->analysis->program->statement_count;
    while (id + 1 < end && statement_at(choice->analysis, id)->kind == STMT_REMARK)
        id++;
    const Stmt *statement = statement_at(choice->analysis, id);
    return statement->kind == STMT_PRINT && statement_message(statement);
}

// Anything else that leads there makes it common code.
static bool is_only_a_case(const Choice *choice, StatementId start) {
    FOR_EACH_EDGE_TO(edge, analysis_graph(choice->analysis), start) {
        if (edge->kind != EDGE_ONWARD && (edge->from < choice->first || edge->from > choice->last))
            return false;
    }
    return true;
}

static void check_cases(const Choice *choice) {
    Analysis *analysis = choice->analysis;
    const Graph *graph = analysis_graph(analysis);
    guint open = 0;
    for (guint i = 1; i < choice->count; i++) {
        StatementId before = choice->starts[i] - 1;
        if (!graph_reaches(graph, before) || !graph_edge_from(graph, before, EDGE_ONWARD | EDGE_AFTER_CALL))
            continue;
        if (open)
            return;
        open = i;
    }
    if (!open || choice->count < FEWEST_CASES || !is_only_a_case(choice, choice->starts[open]) ||
        !starts_with_message(choice, open) || !starts_with_message(choice, open - 1))
        return;
    StatementId last = choice->starts[open] - 1;
    const Stmt *statement = statement_at(analysis, last);
    // A sentence may be finished by the next case, and an ON that misses its list has its own finding.
    if ((statement->kind == STMT_PRINT && !statement->print.ends_line) || statement->kind == STMT_ON_GOTO ||
        statement->kind == STMT_INVALID)
        return;
    Finding *finding = report_statement(analysis, RULE_FALL_THROUGH, SEVERITY_WARNING, last,
                                        "the case at line %u runs on into the next",
                                        line_of(analysis, choice->starts[open - 1]));
    relate_line(analysis, finding, choice->starts[open],
                "Line %u starts another case, so the player sees both.");
    relate_line(
        analysis, finding, choice->first,
        "Line %u chooses between them, and no other case runs on. A GOTO or a RETURN may be missing.");
}

void check_open_cases(Analysis *analysis) {
    const Program *program = analysis->program;
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        const Expr *subject = case_subject(program, id);
        Choice choice = {analysis, id, id};
        if (statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB) {
            for (guint i = 0; i < statement->targets.count; i++)
                add_case(&choice, statement->targets.items[i].statement);
        }
        for (; subject && same_expression(case_subject(program, id), subject); id += 2) {
            choice.last = id + 1;
            add_case(&choice, program->statements[id + 1].targets.items[0].statement);
        }
        id = choice.last;
        if (choice.count && graph_reaches(analysis_graph(analysis), choice.first))
            check_cases(&choice);
    }
}
