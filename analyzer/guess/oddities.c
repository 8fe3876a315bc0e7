#include "analyzer/guess/oddities.h"

#include "analyzer/core/constants.h"
#include "analyzer/core/likeness.h"

enum {
    MOST_VARIABLES = 1000 // beyond which comparing each with each would be slow
};

double oddity_weight(OddityKind kind) {
#define X(name, weight, words) weight,
    static const double weights[] = {ODDITIES(X)};
#undef X
    return weights[kind];
}

#define X(name, weight, words) words,
static const char *const WORDS[] = {ODDITIES(X)};
#undef X

bool oddity_is_reported(OddityKind kind) {
    return WORDS[kind] != NULL;
}

char *oddity_describe(Analysis *analysis, const Oddity *oddity) {
    GString *text = g_string_new(WORDS[oddity->kind]);
    g_string_replace(text, "%s", phrase_quote(analysis, oddity->span), 1);
    return g_string_free(text, FALSE);
}

// Expressions

typedef struct {
    const Program *program;
    StatementId id;
    GArray *oddities;
} OddCheck;

static void note(const OddCheck *check, OddityKind kind, Span span) {
    g_array_append_val(check->oddities, ((Oddity){kind, check->id, span}));
}

static bool is_operation(const Expr *expr, Operator op) {
    return expr->kind == EXPR_BINARY && expr->op == op;
}

static bool is_arithmetic(const Expr *expr) {
    return expr->kind == EXPR_BINARY && expr->op < OP_EQUAL;
}

static bool is_bracketed(const OddCheck *check, const Expr *expr) {
    return check->program->text[expr->span.start] == '(' &&
           (expr->kind != EXPR_BINARY || expr->operands.items[0]->span.start > expr->span.start);
}

static bool is_literal(const Expr *expr, double value) {
    return expr->kind == EXPR_NUMBER && number_to_double(expr->number.value) == value;
}

static bool has_comparison(const Expr *expr) {
    for (guint i = 0; expr_is_logic(expr) && i < expr->operands.count; i++) {
        if (has_comparison(expr->operands.items[i]))
            return true;
    }
    return expr_is_comparison(expr);
}

static void check_whole(const OddCheck *check, const Expr *expr) {
    if (expr && expr->kind == EXPR_NUMBER &&
        memchr(check->program->text + expr->span.start + 1, '.', span_length(expr->span) - 1))
        note(check, ODD_FRACTION, expr->span);
}

static void check_arithmetic(const OddCheck *check, const Expr *expr) {
    const Expr *left = expr->operands.items[0];
    const Expr *right = expr->operands.items[1];
    bool adds = expr->op == OP_ADD || expr->op == OP_SUBTRACT;
    if (is_literal(right, adds ? 0 : 1) || (expr->op == OP_MULTIPLY && is_literal(left, 1)) ||
        (expr->op == OP_ADD && is_literal(left, 0)))
        note(check, ODD_IDLE_OPERATION, expr->span);
    else if (left->kind == EXPR_NUMBER && right->kind == EXPR_NUMBER && expr->op <= OP_MULTIPLY)
        note(check, ODD_CONSTANT_SUM, expr->span);
}

static bool is_scaled_seed(const Expr *call) {
    const Expr *argument = expr_list_at(call->operands, 0);
    if (call->kind != EXPR_FUNCTION || call->call.keyword != KW_RND || !argument || !is_arithmetic(argument))
        return false;
    while (is_arithmetic(argument))
        argument = argument->operands.items[0];
    return argument->kind == EXPR_NUMBER;
}

static bool is_worked_out(const Expr *expr) {
    return is_arithmetic(expr) || (expr->kind == EXPR_FUNCTION && expr->call.keyword == KW_INT);
}

// X=X-(K=2) is an idiom. What a slip makes of a sum has `=`, and often more of the sum on one side.
static void check_truth_value(const OddCheck *check, const Expr *expr, const Expr *parent) {
    if (parent && expr_is_logic(parent))
        return;
    bool is_factor = parent && is_arithmetic(parent) && parent->op >= OP_MULTIPLY &&
                     (parent->op != OP_MULTIPLY ||
                      (is_bracketed(check, parent->operands.items[parent->operands.items[0] == expr]) &&
                       is_arithmetic(parent->operands.items[parent->operands.items[0] == expr])));
    bool of_numbers = expr->op == OP_EQUAL &&
                      !memchr(check->program->text + expr->span.start, '$', span_length(expr->span));
    bool is_added = parent && (parent->kind == EXPR_NEGATE || is_operation(parent, OP_ADD) ||
                               is_operation(parent, OP_SUBTRACT));
    if (of_numbers && !is_added &&
        (is_worked_out(expr->operands.items[0]) || is_worked_out(expr->operands.items[1])))
        note(check, ODD_COMPARED_SUM, expr->span);
    else if (!is_bracketed(check, expr))
        note(check, ODD_BARE_COMPARISON, expr->span);
    else if (of_numbers && is_factor)
        note(check, ODD_BRACKETED_COMPARISON, expr->span);
}

static bool takes_whole_numbers(const Expr *expr) {
    Keyword keyword = expr->kind == EXPR_FUNCTION ? expr->call.keyword : KW_NONE;
    return expr->kind == EXPR_ELEMENT || keyword == KW_LEFT || keyword == KW_RIGHT || keyword == KW_MID ||
           keyword == KW_POINT;
}

// `parent` is NULL for a whole expression.
static void check_value(const OddCheck *check, const Expr *expr, const Expr *parent) {
    bool is_operand =
        parent && (parent->kind == EXPR_BINARY || parent->kind == EXPR_NEGATE || parent->kind == EXPR_NOT);
    bool has_brackets = is_bracketed(check, expr);
    if (has_brackets && (!is_operand || (expr->kind != EXPR_BINARY && expr->kind != EXPR_NEGATE)) &&
        !has_comparison(expr))
        note(check, ODD_NEEDLESS_BRACKETS, expr->span);
    if (expr_is_comparison(expr))
        check_truth_value(check, expr, parent);
    if (is_arithmetic(expr))
        check_arithmetic(check, expr);
    if (is_scaled_seed(expr))
        note(check, ODD_SCALED_SEED, expr->span);
    for (guint i = 0; i < expr->operands.count; i++) {
        if (expr->operands.items[i])
            check_value(check, expr->operands.items[i], expr);
        if (takes_whole_numbers(expr))
            check_whole(check, expr->operands.items[i]);
    }
}

static void check_test(const OddCheck *check, const Expr *expr, bool is_beside_comparison) {
    if (expr_is_logic(expr) && (is_beside_comparison || has_comparison(expr))) {
        for (guint i = 0; i < expr->operands.count; i++)
            check_test(check, expr->operands.items[i], true);
    } else if (expr_is_comparison(expr)) {
        const Expr *left = expr->operands.items[0];
        if (left->kind == EXPR_NUMBER && expr->operands.items[1]->kind == EXPR_NUMBER)
            note(check, ODD_CONSTANT_CHOICE, expr->span);
        else if (left->kind == EXPR_NUMBER)
            note(check, ODD_CONSTANT_FIRST, left->span);
        check_value(check, expr->operands.items[0], expr);
        check_value(check, expr->operands.items[1], expr);
    } else {
        if (is_arithmetic(expr))
            note(check, is_operation(expr, OP_SUBTRACT) ? ODD_DIFFERENCE_AS_TEST : ODD_SUM_AS_TEST,
                 expr->span);
        else if (expr->kind == EXPR_NUMBER && check->program->statements[check->id].kind == STMT_IF)
            note(check, ODD_CONSTANT_CHOICE, expr->span);
        check_value(check, expr, NULL);
    }
}

static void check_root(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                       void *context) {
    check_value(context, expr, NULL);
}

// PRINT 1O, and PRINT "A"."B". Strings are often run together with names on purpose.
static void check_print(const OddCheck *check, const Stmt *statement) {
    const PrintItem *items = statement->print.items;
    check_whole(check, statement->print.at);
    for (guint i = 0; i < statement->print.item_count; i++) {
        if (items[i].kind == PRINT_TAB || items[i].kind == PRINT_SPC)
            check_whole(check, items[i].value);
        if (i == 0 || items[i].kind != PRINT_VALUE || items[i - 1].kind != PRINT_VALUE)
            continue;
        const char *text = check->program->text;
        Span left = items[i - 1].value->span;
        Span right = items[i].value->span;
        bool is_string_beside =
            text[left.end - 1] == '"' || text[left.end - 1] == '$' || text[right.start] == '"';
        if (text[left.end - 1] == '.' || text[right.start] == '.' ||
            (!is_string_beside && g_ascii_isalnum(text[left.end - 1]) &&
             items[i].value->kind != EXPR_FUNCTION))
            note(check, ODD_RUN_TOGETHER, (Span){left.start, right.end});
    }
}

static bool takes_fractions(const Stmt *statement) {
    return statement->keyword == KW_CIRCLE || statement->keyword == KW_SOUND ||
           statement->keyword == KW_WINDOW || command_coordinate_count(statement->command.id) > 0;
}

void find_odd_expressions(const Program *program, GArray *oddities) {
    for (OddCheck check = {program, 0, oddities}; check.id < program->statement_count; check.id++) {
        const Stmt *statement = &program->statements[check.id];
        if (statement->kind == STMT_IF || statement->kind == STMT_WHILE)
            check_test(&check, statement->branch.condition, false);
        else
            stmt_visit_roots(statement, check_root, &check);
        if (statement->kind == STMT_PRINT)
            check_print(&check, statement);
        if ((statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB) &&
            statement->selector->kind == EXPR_NUMBER)
            note(&check, ODD_CONSTANT_CHOICE, statement->selector->span);
        for (guint i = 0; statement->kind == STMT_COMMAND && !takes_fractions(statement) &&
                          i < statement->command.arguments.count;
             i++)
            check_whole(&check, statement->command.arguments.items[i]);
    }
}

// Loop counters that look like digits

static bool is_read_between(const Variable *variable, StatementId first, StatementId last) {
    for (guint i = 0; i < variable->access_count; i++) {
        if (variable->accesses[i]->statement > first && variable->accesses[i]->statement < last)
            return true;
    }
    return false;
}

typedef struct {
    OddCheck check;
    char digit;
    const Expr *found;
} DigitSearch;

static void find_digit(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                       void *context) {
    DigitSearch *search = context;
    for (guint i = 0; expr->kind == EXPR_ELEMENT && i < expr->operands.count; i++) {
        if (is_literal(expr->operands.items[i], search->digit - '0'))
            search->found = expr;
    }
}

static void check_loop_body(const Program *program, const Variable *counter, StatementId loop,
                            GArray *oddities) {
    enum {
        LONGEST_BODY = 8
    };
    StatementId next = program->statements[loop].loop.partner;
    if (next == NO_STATEMENT || next - loop > LONGEST_BODY || is_read_between(counter, loop, next))
        return;
    DigitSearch search = {{program, loop + 1, oddities}, look_alike(counter->name->stem[0])};
    for (; search.check.id < next && program->statements[search.check.id].kind != STMT_GOSUB;
         search.check.id++) {
        stmt_visit_all(&program->statements[search.check.id], find_digit, &search);
        if (search.found) {
            note(&search.check, ODD_IDLE_COUNTER, search.found->span);
            return;
        }
    }
}

static void leave_loop_at(const Graph *graph, StatementId id, VariableId counter, bool *is_inside,
                          GArray *pending) {
    const Stmt *statement = id < graph->program->statement_count ? &graph->program->statements[id] : NULL;
    const Stmt *loop = statement && statement->kind == STMT_NEXT && statement->loop.partner != NO_STATEMENT
                           ? &graph->program->statements[statement->loop.partner]
                           : NULL;
    if (!statement || is_inside[id])
        return;
    is_inside[id] = true;
    bool ends =
        loop && loop->kind == STMT_FOR && variable_of(graph->variables, loop->loop.variable) == counter;
    if (!ends && !statement_writes(graph->variables, id, counter))
        g_array_append_val(pending, id);
}

// The statements that some way from a write reaches without passing the NEXT of the variable's loop.
static bool *find_live_reads(const Graph *graph, VariableId id) {
    const Variable *variable = &graph->variables->items[id];
    bool *is_inside = g_new0(bool, graph->node_count);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(StatementId));
    for (guint i = 0; i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        if (access->vague ||
            (access_writes(access) && graph->program->statements[access->statement].kind != STMT_NEXT))
            g_array_append_val(pending, access->statement);
    }
    for (guint i = 0; i < pending->len; i++) {
        StatementId from = g_array_index(pending, StatementId, i);
        FOR_EACH_EDGE_FROM(edge, graph, from) {
            if (edge->kind != EDGE_OTHERWISE || graph->program->statements[from].kind != STMT_FOR)
                leave_loop_at(graph, edge->to, id, is_inside, pending);
        }
    }
    return is_inside;
}

static void check_counter(const Graph *graph, VariableId id, GArray *oddities) {
    const Variable *variable = &graph->variables->items[id];
    const Program *program = graph->program;
    bool counts = false;
    for (guint i = 0; i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        if (access->use == USE_WRITE && program->statements[access->statement].kind == STMT_FOR) {
            counts = true;
            check_loop_body(program, variable, access->statement, oddities);
        }
    }
    g_autofree bool *is_inside = counts ? find_live_reads(graph, id) : NULL;
    for (guint i = 0; counts && i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        if (access->use == USE_READ && !access->vague && !access->deferred && !is_inside[access->statement] &&
            graph_reaches(graph, access->statement))
            note(&(OddCheck){program, access->statement, oddities}, ODD_COUNTER_OUTSIDE, access->expr->span);
    }
}

static bool is_stem(const Program *program, const char *stem, gsize length) {
    for (guint i = 0; i < program->name_count; i++) {
        if (strncmp(program->names[i]->stem, stem, length) == 0 && !program->names[i]->stem[length])
            return true;
    }
    return false;
}

static void check_dots(const Program *program, const Variable *variable, GArray *oddities) {
    const char *stem = variable->name->stem;
    const char *dot = strchr(stem, '.');
    const Access *only = variable->accesses[0];
    if (dot && variable->access_count == 1 && is_stem(program, stem, dot - stem) &&
        (!g_ascii_isalpha(dot[1]) || is_stem(program, dot + 1, strlen(dot + 1))))
        note(&(OddCheck){program, only->statement, oddities}, ODD_DOTTED_NAME, only->expr->named.span);
}

static bool sets_constant(const Program *program, StatementId id) {
    return id < program->statement_count && program->statements[id].kind == STMT_LET &&
           is_constant(program->dialect, program->statements[id].let.value);
}

bool is_among_starting_values(const Program *program, StatementId id) {
    return sets_constant(program, id) && sets_constant(program, id - 1) + sets_constant(program, id + 1) +
                                                 sets_constant(program, id - 2) +
                                                 sets_constant(program, id + 2) >
                                             1;
}

// A subroutine may be run into from one that ends in it, but hardly from just after its own call.
static bool is_run_into_soon(const Graph *graph, const Numbering *numbering, StatementId call) {
    enum {
        NEARBY_LINES = 12
    };
    const Stmt *statements = graph->program->statements;
    StatementId to = statements[call].targets.items[0].statement;
    if (to == NO_STATEMENT || !graph->nodes[to].can_return)
        return to != NO_STATEMENT && ways_into(numbering, to).calls == 1;
    WaysIn ways = ways_into(numbering, to);
    return ways.calls == 1 && (ways.is_run_into || ways.jumps) && to > call &&
           statements[to].line - statements[call].line <= NEARBY_LINES;
}

void find_odd_flow(Analysis *analysis, const Numbering *numbering, GArray *oddities) {
    static const double least_odds = 2;
    const Graph *graph = analysis_graph(analysis);
    for (VariableId id = 0; id < graph->variables->count && graph->variables->count <= MOST_VARIABLES; id++) {
        const Variable *variable = &graph->variables->items[id];
        if (variable->kind == VARIABLE_SCALAR && variable->type != TYPE_STRING && !variable->name->stem[1] &&
            look_alike(variable->name->stem[0]))
            check_counter(graph, id, oddities);
        check_dots(analysis->program, variable, oddities);
    }
    for (OddCheck check = {analysis->program, 0, oddities}; check.id < analysis->program->statement_count;
         check.id++) {
        const Stmt *statement = statement_at(analysis, check.id);
        bool calls = statement->kind == STMT_GOSUB && is_run_into_soon(graph, numbering, check.id);
        if ((calls || statement->kind == STMT_GOTO) &&
            odds_of_other_word(numbering, check.id) >= least_odds && graph_reaches(graph, check.id) &&
            statement->keyword)
            note(&check, calls ? ODD_CALL_RUN_INTO : ODD_JUMP_TO_SUBROUTINE, statement->span);
    }
}
