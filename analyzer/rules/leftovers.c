// Tells a slip from a left-over. Most unused variables and dead lines are harmless remains of an earlier
// version, so each is a note unless one of the signs here is present. A sign adds the sentence that gives it.
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/core/likeness.h"
#include "analyzer/rules/checks.h"

// Text that the player should have seen

// Words, as against a table of codes, a picture or a tune.
static bool is_prose(const Expr *literal) {
    enum {
        SHORTEST_WORD = 3,
        FEWEST_LETTERS = 5
    };
    guint letters = 0;
    guint digits = 0;
    guint run = 0;
    bool has_word = false;
    for (guint i = 0; i < literal->string.length; i++) {
        char character = literal->string.bytes[i];
        bool goes_on = g_ascii_isalpha(character) && (run == 0 || character != literal->string.bytes[i - 1]);
        run = goes_on ? run + 1 : g_ascii_isalpha(character);
        letters += run > 0;
        digits += g_ascii_isdigit(character);
        has_word |= run >= SHORTEST_WORD;
    }
    return has_word && letters >= FEWEST_LETTERS && letters > 2 * digits;
}

static void note_prose(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                       void *context) {
    const Expr **found = context;
    if (!*found && expr->kind == EXPR_STRING && is_prose(expr))
        *found = expr;
}

const Expr *statement_message(const Stmt *statement) {
    const Expr *found = NULL;
    if ((statement->kind == STMT_PRINT && !statement->print.file) || statement->kind == STMT_INPUT ||
        (statement->kind == STMT_LET && statement->let.value->kind != EXPR_FUNCTION))
        stmt_visit_all(statement, note_prose, &found);
    return found;
}

static char *message_text(const Expr *literal) {
    return g_strstrip(g_strndup(literal->string.bytes, literal->string.length));
}

bool is_shown_elsewhere(Analysis *analysis, StatementId id) {
    const Graph *graph = analysis_graph(analysis);
    if (!analysis->messages) {
        analysis->messages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (StatementId at = 0; at < analysis->program->statement_count; at++) {
            const Expr *shown =
                graph_reaches(graph, at) ? statement_message(statement_at(analysis, at)) : NULL;
            char *text = shown ? message_text(shown) : NULL;
            if (text)
                g_hash_table_insert(
                    analysis->messages, text,
                    GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(analysis->messages, text)) + 1));
        }
    }
    g_autofree char *text = message_text(statement_message(statement_at(analysis, id)));
    return GPOINTER_TO_UINT(g_hash_table_lookup(analysis->messages, text)) > (guint)graph_reaches(graph, id);
}

// An unused variable

enum {
    MOST_VARIABLES = 2000, // beyond which comparing each with each would be slow
    NEXT_LINES = 2,
    NEARBY_LINES = 8,
};

typedef struct {
    Analysis *analysis;
    const Access *write;
    const Variable *unused;
    const Stmt *statement;
    Finding *finding;
} UnusedWrite;

// One key apart. Any two one-letter names are, so it is for the caller to ask for more.
static bool is_similar(const Variable *one, const Variable *other) {
    bool same_type = (one->type == TYPE_STRING) == (other->type == TYPE_STRING);
    if (strcmp(one->name->stem, other->name->stem) == 0)
        return one != other && (same_type || one->kind == other->kind);
    return same_type && one->kind == other->kind && slip_between(one->name->stem, other->name->stem);
}

// They differ in one character, and the two have a similar shape in print.
static bool look_similar(const Variable *one, const Variable *other) {
    static const char *const shapes[] = {"O0DQCG", "I1L", "S5", "B8R", "Z2", "UV", "MNH", "EF", "PR"};
    const char *left = one->name->stem;
    const char *right = other->name->stem;
    while (*left && *left == *right) {
        left++;
        right++;
    }
    for (guint i = 0; i < G_N_ELEMENTS(shapes) && *left && *right; i++) {
        if (strchr(shapes[i], *left) && strchr(shapes[i], *right))
            return strcmp(left + 1, right + 1) == 0;
    }
    return false;
}

static bool are_single_letters(const Variable *one, const Variable *other) {
    return !one->name->stem[1] && !other->name->stem[1] && one->name->stem[0] != other->name->stem[0];
}

// The first read of `other` in the statements after the write, up to so many lines on; or NULL.
static const Access *read_after(const UnusedWrite *check, const Variable *other, guint lines) {
    for (guint i = 0; i < other->access_count; i++) {
        const Access *access = other->accesses[i];
        if (access->statement > check->write->statement && !access->vague && access->use != USE_DECLARE)
            return access_reads(access) &&
                           statement_at(check->analysis, access->statement)->line - check->statement->line <=
                               lines
                       ? access
                       : NULL;
    }
    return NULL;
}

static const Access *read_while_unset(const UnusedWrite *check, const Variable *other) {
    for (guint i = 0; i < other->access_count; i++) {
        const Access *access = other->accesses[i];
        if (access->use == USE_READ && graph_reaches(analysis_graph(check->analysis), access->statement) &&
            fact_may_fail(analysis_dataflow(check->analysis), access->statement, access->variable,
                          FACT_ASSIGNED))
            return access;
    }
    return NULL;
}

static bool is_ever_reset(const UnusedWrite *check, const Variable *other) {
    for (guint i = 0; i < other->access_count; i++) {
        const Stmt *statement = statement_at(check->analysis, other->accesses[i]->statement);
        if (access_writes(other->accesses[i]) &&
            (statement->kind != STMT_LET || is_constant(check->analysis->dialect, statement->let.value)))
            return true;
    }
    return false;
}

static bool is_only_mention(const UnusedWrite *check) {
    return check->unused->access_count == 1 && check->statement->kind == STMT_LET;
}

// A list of starting values has many names that are alike.
static bool is_worked_out(const UnusedWrite *check) {
    return !is_constant(check->analysis->dialect, check->statement->let.value) ||
           is_conditional(check->analysis->program, check->write->statement);
}

// A similar variable lacks the value, or the start, that this one is given.
static const Access *find_unset_read(const UnusedWrite *check, const Variable *other) {
    const Access *nearby = read_after(check, other, NEARBY_LINES);
    bool is_short = are_single_letters(check->unused, other);
    bool looks_similar = look_similar(check->unused, other);
    bool is_twin = strcmp(check->unused->name->stem, other->name->stem) == 0;
    // Any two letters are a key apart, so a constant needs more to go on.
    if (is_short && !looks_similar && check->statement->kind == STMT_LET && !is_worked_out(check))
        return NULL;
    if (variable_is_never_set(other))
        return nearby ?: (looks_similar && !is_short) || is_twin ? read_while_unset(check, other) : NULL;
    if (!is_only_mention(check) || other->kind != VARIABLE_SCALAR || other->written_unseen || !looks_similar)
        return NULL;
    const Access *unset = read_while_unset(check, other);
    return !is_short || (unset == nearby && !is_ever_reset(check, other)) ? unset : NULL;
}

// S1=S-B, where S goes on being used. V1=V+1 is only the name of an address, if V never changes.
static bool updates(const UnusedWrite *check, VariableId other) {
    const Variables *variables = analysis_variables(check->analysis);
    const Expr *value = check->statement->let.value;
    const Expr *first = value;
    while (first->kind == EXPR_BINARY && (first->op == OP_ADD || first->op == OP_SUBTRACT))
        first = first->operands.items[0];
    return first != value && variable_of(variables, first) == other &&
           (variables->items[other].write_count > 1 ||
            !is_constant(check->analysis->dialect, value->operands.items[1]));
}

static bool explain_by_other(const UnusedWrite *check, VariableId id) {
    Analysis *analysis = check->analysis;
    const Variable *other = &analysis_variables(analysis)->items[id];
    if (!other->read_count || check->unused->read_count || !is_similar(check->unused, other))
        return false;
    const Access *unset = find_unset_read(check, other);
    if (unset && !is_misread_variable(analysis, id)) {
        relate_line(analysis, check->finding, unset->statement, "Line %u reads %s, which %s.",
                    phrase_variable(analysis, id),
                    variable_is_never_set(other) ? "nothing sets" : "need not have a value yet");
        return true;
    }
    if (!is_only_mention(check))
        return false;
    if (updates(check, id)) {
        finding_explain(check->finding, "It looks like a new value for %s, which stays as it was.",
                        phrase_variable(analysis, id));
        return true;
    }

    const Access *next = read_after(check, other, NEXT_LINES);
    if (!next || !look_similar(check->unused, other) || are_single_letters(check->unused, other) ||
        !is_worked_out(check) ||

        expr_mentions(analysis_variables(analysis), check->statement->let.value, id))
        return false;
    relate_line(analysis, check->finding, next->statement, "Line %u goes on with %s instead.",
                phrase_variable(analysis, id));
    return true;
}

// HP() beside H(), or I$(2) beside I2$.
static bool has_similar_array(const UnusedWrite *check) {
    const Variables *variables = analysis_variables(check->analysis);
    const char *stem = check->unused->name->stem;
    for (VariableId id = 0; id < MIN(variables->count, MOST_VARIABLES); id++) {
        const Variable *other = &variables->items[id];
        bool is_numbered = other->name->stem[0] == stem[0] && g_ascii_isdigit(other->name->stem[1]) &&
                           is_constant(check->analysis->dialect, check->write->expr->operands.items[0]);
        if (other->read_count &&
            (stem[1] ? other->kind == VARIABLE_ARRAY && is_similar(check->unused, other) : is_numbered))
            return true;
    }
    return false;
}

static bool is_sentence(const Expr *message) {
    g_autofree char *text = message_text(message);
    const char *blank = strchr(text, ' ');
    return blank && strchr(blank + 1, ' ');
}

bool explain_unused_as_slip(Analysis *analysis, const Access *write, Finding *finding) {
    const Variables *variables = analysis_variables(analysis);
    UnusedWrite check = {analysis, write, &variables->items[write->variable],
                         statement_at(analysis, write->statement), finding};
    for (VariableId id = 0; id < variables->count && variables->count <= MOST_VARIABLES; id++) {
        if (explain_by_other(&check, id))
            return true;
    }
    if (check.statement->kind != STMT_LET)
        return false;
    const Expr *message = statement_message(check.statement);
    const char *sign =
        message && is_sentence(message) ? "The player never sees this text."
        : !is_only_mention(&check)      ? NULL
        : check.unused->kind == VARIABLE_ARRAY
            ? has_similar_array(&check) ? "The array has no DIM, and is named nowhere else." : NULL
        : is_conditional(analysis->program, write->statement) &&
                is_constant(analysis->dialect, check.statement->let.value)
            ? "A test sets it, and it is named nowhere else."
            : NULL;
    if (sign)
        finding_explain(finding, "%s", sign);
    return sign != NULL;
}

// Dead code

typedef struct {
    Analysis *analysis;
    StatementId first, last;
    Finding *finding;
} DeadCode;

static bool explain_lost_message(const DeadCode *code) {
    for (StatementId id = code->first; id <= code->last; id++) {
        const Expr *message = statement_message(statement_at(code->analysis, id));
        if (message && !is_shown_elsewhere(code->analysis, id)) {
            finding_relate(code->finding, (Place){line_of(code->analysis, id), message->span},
                           "The player never sees `%s`.", phrase_quote(code->analysis, message->span));
            return true;
        }
    }
    return false;
}

// A read that can run, of a variable that only dead code sets; or NULL.
static const Access *read_without_write(const Graph *graph, const Variable *variable) {
    const Access *read = NULL;
    for (guint i = 0; i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        if (graph_reaches(graph, access->statement) && access_writes(access))
            return NULL;
        if (graph_reaches(graph, access->statement) && access->use == USE_READ)
            read = read ?: access;
    }
    return read;
}

static bool explain_lost_value(const DeadCode *code) {
    const Graph *graph = analysis_graph(code->analysis);
    for (StatementId id = code->first; id <= code->last; id++) {
        FOR_EACH_ACCESS(access, graph->variables, id) {
            const Variable *variable = &graph->variables->items[access->variable];
            const Access *read = access_writes(access) && variable->last_write == id
                                     ? read_without_write(graph, variable)
                                     : NULL;
            if (read) {
                relate_line(code->analysis, code->finding, read->statement,
                            "Line %u reads %s, which only code that never runs sets.",
                            phrase_variable(code->analysis, access->variable));
                return true;
            }
        }
    }
    return false;
}

static bool have_same_text(const Program *program, StatementId one, StatementId other) {
    Span left = program->statements[one].span;
    Span right = program->statements[other].span;
    return span_length(left) == span_length(right) &&
           memcmp(program->text + left.start, program->text + right.start, span_length(left)) == 0;
}

// A line that would run on into the target of a jump. A GOTO just before it skips it on purpose.
static bool explain_near_miss(const DeadCode *code) {
    enum {
        WIDEST_MISS = 20 // in line numbers
    };
    const Program *program = code->analysis->program;
    const Graph *graph = analysis_graph(code->analysis);
    const Edge *onward = graph_edge_from(graph, code->last, EDGE_ONWARD | EDGE_AFTER_CALL);
    if (!onward || program->statements[code->first].line != program->statements[code->last].line)
        return false;
    StatementId landing = code->last + 1;
    while (landing < program->statement_count && !graph_reaches(graph, landing))
        landing++;
    if (landing == program->statement_count ||
        line_of(code->analysis, landing) - line_of(code->analysis, code->last) > WIDEST_MISS)
        return false;
    if (have_same_text(program, code->first, landing))
        return false;
    StatementId jump = NO_STATEMENT;
    FOR_EACH_EDGE_TO(edge, graph, landing) {
        if (!(edge->kind & (EDGE_JUMP | EDGE_CALL)) || !graph_reaches(graph, edge->from))
            continue;
        if (edge->from + 1 == code->first && !program_follows_then(program, edge->from))
            return false;
        jump = MIN(jump, edge->from);
    }
    if (jump != NO_STATEMENT)
        relate_line(code->analysis, code->finding, jump, "Line %u jumps just past it, to line %u.",
                    line_of(code->analysis, landing));
    return jump != NO_STATEMENT;
}

static bool explain_missing_call(const DeadCode *code, StatementId blocker) {
    const Graph *graph = analysis_graph(code->analysis);
    const Edge *jump = graph_edge_from(graph, blocker, EDGE_JUMP);
    if (!jump || statement_at(code->analysis, blocker)->kind != STMT_GOTO || blocker + 1 != code->first ||
        statement_at(code->analysis, code->first)->kind == STMT_GOTO)
        return false;
    FOR_EACH_EDGE_TO(edge, graph, jump->to) {
        if (edge->kind == EDGE_CALL && graph->nodes[jump->to].can_return) {
            relate_line(code->analysis, code->finding, edge->from,
                        "Line %u has GOSUB for line %u, which would come back here.",
                        line_of(code->analysis, jump->to));
            return true;
        }
    }
    return false;
}

bool explain_dead_code_as_slip(Analysis *analysis, StatementId blocker, StatementId last, Finding *finding) {
    DeadCode code = {analysis, finding->statement, last, finding};
    const Stmt *first = statement_at(analysis, code.first);
    const Stmt *before = statement_at(analysis, blocker);
    // Nobody writes a statement after a jump on its line and means it never to run.
    bool is_cut_off = first->line == before->line && first->kind != STMT_GOTO &&
                      (before->kind == STMT_GOTO || before->kind == STMT_RETURN);
    return explain_lost_message(&code) || is_cut_off || explain_lost_value(&code) ||
           explain_near_miss(&code) || explain_missing_call(&code, blocker);
}
