#include "analyzer/views/value_facts.h"

#include <math.h>

#include "analyzer/core/constants.h"

enum {
    COPY_DEPTH = 2,   // how many assignments of one variable to another are followed
    MOST_WRITES = 64, // of a variable that is copied
    HUGE_BOUND = 1000000000,
};

const char *variable_role_name(VariableRole role) {
    static const char *const names[] = {[ROLE_CONSTANT] = "constant",
                                        [ROLE_FLAG] = "flag",
                                        [ROLE_LOOP_COUNTER] = "loop-counter",
                                        [ROLE_COUNTER] = "counter",
                                        [ROLE_ANSWER] = "answer"};
    return names[role];
}

typedef struct {
    Analysis *analysis;
    LiveRanges *live;
    VariableId id;
    guint live_range;
} Subject;

static const Variable *variable_at(Subject subject) {
    return &analysis_variables(subject.analysis)->items[subject.id];
}

static bool counts(Subject subject, const Access *access) {
    return graph_reaches(analysis_graph(subject.analysis), access->statement) &&
           (subject.live_range == NO_LIVE_RANGE ||
            live_range_in(subject.live, subject.id, access->statement) == subject.live_range);
}

#define FOR_EACH_USE(access, subject)                                                                        \
    for (const Access **at = variable_at(subject)->accesses, *access; /* NOLINT */                           \
         at < variable_at(subject)->accesses + variable_at(subject)->access_count && ((access) = *at); at++) \
        if (counts(subject, access))

// The range

static Range unknown_range(bool is_string) {
    return range_between(is_string ? 0 : -INFINITY, INFINITY, is_string);
}

// The limits of a type say nothing about the program.
static Range without_limits(Range range, ValueType type) {
    Range widest = range_unknown(type);
    bool has_low =
        type == TYPE_STRING || (range_low(range) > range_low(widest) && range_low(range) > -HUGE_BOUND);
    bool has_high = range_high(range) < range_high(widest) && range_high(range) < HUGE_BOUND;
    range.ends[LOW].value = has_low || range_is_single(range) ? range_low(range) : -INFINITY;
    range.ends[HIGH].value = has_high || range_is_single(range) ? range_high(range) : INFINITY;
    return range;
}

// The ranges know a statement's start, so not what an FN or the later half of a READ sees.
static bool is_read_at_start(Subject subject, const Access *access) {
    StmtKind kind = statement_at(subject.analysis, access->statement)->kind;
    return variable_at(subject)->kind == VARIABLE_ARRAY ||
           (!access->deferred && (kind == STMT_LET || !statement_writes(subject.analysis->variables,
                                                                        access->statement, subject.id)));
}

// False if it is never read.
static bool find_range(Subject subject, Range *range) {
    Ranges *ranges = analysis_ranges(subject.analysis);
    ValueType type = variable_at(subject)->type;
    bool is_read = false;
    FOR_EACH_USE(access, subject) {
        if (!access_reads(access) || !ranges_reach(ranges, access->statement))
            continue;
        Range found = is_read_at_start(subject, access) && access->expr->kind != EXPR_ARRAY && !access->vague
                          ? ranges_evaluate(ranges, access->statement, access->expr)
                          : range_unknown(type);
        if (is_read)
            range_join(range, &found);
        else
            *range = found;
        is_read = true;
    }
    *range = is_read ? without_limits(*range, type) : unknown_range(type == TYPE_STRING);
    return is_read;
}

// Its few values

typedef struct {
    double number;
    Text text;
} Constant;

static int compare_constants(gconstpointer left, gconstpointer right) {
    const Constant *a = left, *b = right;
    return (a->number > b->number) - (a->number < b->number) ?: text_compare(a->text, b->text);
}

static bool add_constant(GArray *constants, Constant constant) {
    for (guint i = 0; i < constants->len; i++) {
        if (compare_constants(&g_array_index(constants, Constant, i), &constant) == 0)
            return true;
    }
    return g_array_append_val(constants, constant)->len <= FEW_VALUES;
}

static bool add_constants_of(Subject subject, GArray *constants, guint depth);

static bool add_assigned(Subject subject, const Access *write, GArray *constants, guint depth) {
    const Stmt *statement = statement_at(subject.analysis, write->statement);
    if (statement->kind != STMT_LET || statement->let.target != write->expr)
        return false;
    const Expr *value = statement->let.value;
    const Variables *variables = subject.analysis->variables;
    VariableId source = variable_of(variables, value);
    ValueType type = variable_at(subject)->type;
    double number;
    if (value->kind == EXPR_STRING)
        return add_constant(constants, (Constant){.text = {value->string.bytes, value->string.length}});
    if (constant_value(subject.analysis->dialect, value, &number))
        return (type != TYPE_INTEGER || number == floor(number)) &&
               add_constant(constants, (Constant){number});
    if (source == subject.id && subject.live_range == NO_LIVE_RANGE)
        return true;
    return source != NO_VARIABLE && value->kind != EXPR_USER_FUNCTION && depth > 0 &&
           variables->items[source].type == type && variables->items[source].write_count <= MOST_WRITES &&
           add_constants_of((Subject){subject.analysis, subject.live, source,
                                      live_range_in(subject.live, source, write->statement)},
                            constants, depth - 1);
}

static bool may_be_initial(Subject subject, const Access *read) {
    return variable_at(subject)->kind == VARIABLE_ARRAY || read->deferred ||
           fact_may_fail(analysis_dataflow(subject.analysis), read->statement, subject.id, FACT_ASSIGNED);
}

// False unless they are few.
static bool add_constants_of(Subject subject, GArray *constants, guint depth) {
    const Variables *variables = subject.analysis->variables;
    bool are_few =
        !variable_at(subject)->written_unseen && !variables->is_partial && !variables->types_change;
    subject.live_range = live_range_count(subject.live, subject.id) > 1 ? subject.live_range : NO_LIVE_RANGE;
    FOR_EACH_USE(access, subject) {
        are_few = are_few && !access->vague &&
                  (!access_writes(access) || add_assigned(subject, access, constants, depth)) &&
                  (!access_reads(access) || !may_be_initial(subject, access) ||
                   add_constant(constants, (Constant){0}));
    }
    return are_few;
}

static char *spell_number(double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(
        g_ascii_formatd(digits, sizeof digits, number == floor(number) ? "%.10g" : "%.6g", number + 0.0));
}

static char *spell_text(const Dialect *dialect, Text text) {
    GString *spelling = g_string_new("\"");
    charset_append_glyphs(dialect->charset, spelling, text.bytes, text.length);
    return g_string_free(g_string_append_c(spelling, '"'), FALSE);
}

// The whole numbers of a short range; NULL for any other.
static GPtrArray *values_of_range(Range range) {
    if (!range_is_single(range) && (!range.whole || range_high(range) - range_low(range) != 1))
        return NULL;
    GPtrArray *values = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(values, spell_number(range_low(range)));
    if (!range_is_single(range))
        g_ptr_array_add(values, spell_number(range_high(range)));
    return values;
}

static GPtrArray *find_values(Subject subject, const ValueFacts *facts) {
    g_autoptr(GArray) constants = g_array_new(FALSE, FALSE, sizeof(Constant));
    if (!add_constants_of(subject, constants, COPY_DEPTH) || constants->len == 0)
        return facts->is_string ? NULL : values_of_range(facts->range);
    g_array_sort(constants, compare_constants);
    GPtrArray *values = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < constants->len; i++) {
        Constant constant = g_array_index(constants, Constant, i);
        g_ptr_array_add(values, facts->is_string ? spell_text(subject.analysis->dialect, constant.text)
                                                 : spell_number(constant.number));
    }
    return values;
}

// Its role

static VariableRole role_of_writes(Subject subject) {
    guint writes = 0, loops = 0, answers = 0, steps = 0, starts = 0;
    FOR_EACH_USE(access, subject) {
        const Stmt *statement = statement_at(subject.analysis, access->statement);
        double step = 0;
        if (!access_writes(access))
            continue;
        writes++;
        loops += statement->kind == STMT_FOR;
        answers += statement->kind == STMT_INPUT && statement->keyword != KW_GET && !statement->input.file;
        steps += statement_steps(subject.analysis->variables, statement, &step) && fabs(step) == 1;
        starts += statement->kind == STMT_LET && is_constant(subject.analysis->dialect, statement->let.value);
    }
    return writes == 0                             ? ROLE_NONE
           : loops == writes                       ? ROLE_LOOP_COUNTER
           : answers == writes                     ? ROLE_ANSWER
           : steps > 0 && steps + starts == writes ? ROLE_COUNTER
                                                   : ROLE_NONE;
}

ValueFacts value_facts_of(Analysis *analysis, LiveRanges *live, VariableId variable, guint live_range) {
    Subject subject = {analysis, live, variable, live_range};
    ValueFacts facts = {.is_string = variable_at(subject)->type == TYPE_STRING};
    if (variable_at(subject)->kind == VARIABLE_FUNCTION)
        return facts;
    facts.role = variable_at(subject)->written_unseen ? ROLE_NONE : role_of_writes(subject);
    facts.is_known = find_range(subject, &facts.range);
    facts.values = facts.is_known ? find_values(subject, &facts) : NULL;
    if (facts.values && facts.role == ROLE_NONE && variable_at(subject)->kind == VARIABLE_SCALAR)
        facts.role = facts.values->len == 1                       ? ROLE_CONSTANT
                     : facts.values->len == 2 && !facts.is_string ? ROLE_FLAG
                                                                  : ROLE_NONE;
    return facts;
}

ValueFacts value_facts_in(Analysis *analysis, StatementId id, const Expr *expr) {
    Ranges *ranges = analysis_ranges(analysis);
    StmtKind kind = statement_at(analysis, id)->kind;
    ParameterKind type = expression_kind(analysis->variables, id, expr);
    bool is_plain = kind == STMT_LET || kind == STMT_IF || kind == STMT_PRINT || kind == STMT_ON_GOTO ||
                    kind == STMT_ON_GOSUB || kind == STMT_WHILE || kind == STMT_DIM;
    if (!is_plain || type != PARAMETER_NUMBER || !ranges_reach(ranges, id))
        return (ValueFacts){0};
    Range range = without_limits(ranges_evaluate(ranges, id, expr), TYPE_SINGLE);
    return (ValueFacts){true, .range = range, .values = values_of_range(range)};
}

void value_facts_clear(ValueFacts *facts) {
    g_clear_pointer(&facts->values, g_ptr_array_unref);
}

// In words

static char *list_values(const GPtrArray *values) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < values->len; i++)
        g_string_append_printf(text, "%s%s",
                               i == 0                ? ""
                               : i + 1 < values->len ? ", "
                                                     : " or ",
                               (const char *)values->pdata[i]);
    return g_string_free(text, FALSE);
}

static bool is_bounded(const ValueFacts *facts) {
    return facts->values || (isfinite(range_low(facts->range)) && isfinite(range_high(facts->range)));
}

char *value_facts_describe_values(const ValueFacts *facts) {
    Range range = facts->range;
    if (facts->values || !facts->is_known)
        return facts->values ? list_values(facts->values) : NULL;
    g_autofree char *low = spell_number(range_low(range)), *high = spell_number(range_high(range));
    const char *whole = range.whole ? ", whole" : "";
    if (facts->is_string)
        return !is_bounded(facts) ? NULL
               : range_is_single(range)
                   ? g_strdup_printf("%s character%s long", high, plural(range_high(range)))
                   : g_strdup_printf("%s to %s characters long", low, high);
    if (is_bounded(facts))
        return g_strdup_printf("%s to %s%s%s", low, range.ends[HIGH].open ? "under " : "", high, whole);
    if (isfinite(range_low(range)))
        return g_strdup_printf("%s or more%s, with no known upper bound", low, whole);
    if (isfinite(range_high(range)))
        return g_strdup_printf("%s or less%s, with no known lower bound", high, whole);
    return g_strdup(range.whole ? "whole, with no known bounds" : "any number");
}

char *value_facts_describe(const ValueFacts *facts) {
    static const char *const roles[] = {[ROLE_NONE] = "",
                                        [ROLE_CONSTANT] = "a constant",
                                        [ROLE_FLAG] = "a flag",
                                        [ROLE_LOOP_COUNTER] = "a loop's counter",
                                        [ROLE_COUNTER] = "a counter",
                                        [ROLE_ANSWER] = "an answer"};
    g_autofree char *values = value_facts_describe_values(facts);
    if (!values)
        return facts->role == ROLE_NONE ? NULL : g_strdup(roles[facts->role]);
    return g_strconcat(roles[facts->role], facts->role == ROLE_NONE ? "" : ": ",
                       is_bounded(facts) && facts->role != ROLE_CONSTANT ? "only ever " : "", values, NULL);
}
