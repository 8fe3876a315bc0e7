// Resolves every name to a variable as the dialect does, and lists the accesses by statement and by variable.
#include "analyzer/flow/variables.h"

#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/flow/addresses.h"
#include "analyzer/flow/printed_commands.h"
#include "grammars/dialect/lexicon.h"

// The ways in which a variable is read or written without a statement that shows it.

static bool runs_macros(const Stmt *statement) {
    return stmt_is_command(statement, COMMAND_DRAW) || stmt_is_command(statement, COMMAND_PLAY) ||
           stmt_is_command(statement, COMMAND_PLAY_VOICES);
}

// A third argument makes LOAD fill other memory, and leave the program.
static bool hands_over_everything(const Stmt *statement) {
    if (statement_reloads(statement))
        return !expr_list_at(statement->command.arguments, 2);
    return stmt_is_command(statement, COMMAND_CHAIN) &&
           (statement->command.word == KW_ALL || statement->keyword == KW_CHAIN_MERGE);
}

// DRAW and PLAY strings name variables as `=A;`, `=A(I);` and `XA$;`.
static void note_macro_names(GHashTable *stems, const char *bytes, guint length) {
    for (guint at = 0; at < length; at++) {
        if (!bytes[at] || !strchr("=Xx(,", bytes[at]))
            continue;
        guint start = at + 1;
        while (start < length && bytes[start] == ' ')
            start++;
        guint end = start;
        while (end < length && end - start < 40 && (g_ascii_isalnum(bytes[end]) || bytes[end] == '.'))
            end++;
        if (end > start && end < length && bytes[end] && strchr("$%!#;(), ", bytes[end]))
            g_hash_table_add(stems, g_ascii_strup(bytes + start, end - start));
    }
}

static void note_string(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                        void *stems) {
    if (expr->kind == EXPR_STRING)
        note_macro_names(stems, expr->string.bytes, expr->string.length);
}

static void mark_macro_variables(Variables *variables) {
    const Program *program = variables->program;
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const Stmt *statement = program->statements;
         statement < program->statements + program->statement_count; statement++) {
        if (statement->kind != STMT_PRINT)
            stmt_visit_all(statement, note_string, stems);
        for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++)
            note_macro_names(stems, statement->data.items[i].bytes, statement->data.items[i].length);
    }
    for (VariableId id = 0; id < variables->count; id++)
        variables->items[id].known_by_name |= g_hash_table_contains(stems, variables->items[id].name->stem);
}

// SWAP, LSET and MID$ change a variable there and then. Every other update lends it out for good.
static bool lends_variable(const Stmt *statement, const Access *access) {
    if (statement->kind == STMT_COMMON)
        return true;
    if (access->use != USE_UPDATE || access->vague)
        return false;
    return !stmt_is_command(statement, COMMAND_SWAP) && !stmt_is_command(statement, COMMAND_LSET) &&
           !stmt_is_command(statement, COMMAND_RSET) && !stmt_is_command(statement, COMMAND_MID);
}

static bool is_fragment(const Variables *variables) {
    enum {
        FEWEST = 6
    };
    guint unset = 0;
    for (VariableId id = 0; id < variables->count; id++)
        unset += variable_is_never_set(&variables->items[id]);
    const Dialect *dialect = variables->program->dialect;
    const Word *load = dialect_lexicon(dialect)->by_keyword[KW_LOAD];
    return (dialect_has_keyword(dialect, KW_CHAIN) || (load && load->command == COMMAND_LOAD_DEVICE)) &&
           unset >= FEWEST && 4 * unset >= variables->count;
}

// Machine code finds variables where the original keeps them. It is handed its arguments and whole numbers
// to change, and the rest of what it may do only softens the findings.
static void note_memory_accesses(Variables *variables) {
    const Dialect *dialect = variables->program->dialect;
    variables->memory = memory_accesses_of(variables);
    variables->machine_code = find_printed_command(variables, PRINTED_RUNS_CODE);
    FOR_EACH_MEMORY_ACCESS(use, variables->memory) {
        const NamedAddress *named = use->is_fixed ? dialect_address(dialect, use->value) : NULL;
        variables->moves_data_pointer |=
            use->use == MEMORY_WRITE && named && named->kind == ADDRESS_DATA_POINTER;
        if (!dialect->runtime->limits_memory || !calls_own_code(dialect, use))
            continue;
        variables->machine_code = MIN(variables->machine_code, use->statement);
        FOR_EACH_ACCESS(access, variables, use->statement) {
            variables->items[access->variable].written_unseen |=
                access->expr->span.start >= use->address->span.end;
        }
    }
    for (VariableId id = 0; id < variables->count && variables->machine_code != NO_STATEMENT; id++) {
        variables->items[id].written_unseen |= variables->items[id].type == TYPE_INTEGER;
        variables->items[id].read_unseen |= variables->items[id].written_unseen;
    }
}

// Sets the variables' flags, and what is known of the program's other parts.
static void variables_mark_unseen(Variables *variables) {
    const Program *program = variables->program;
    bool has_macros = false;
    bool hands_over = false;
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        has_macros |= runs_macros(statement);

        hands_over |= hands_over_everything(statement);
        FOR_EACH_ACCESS(access, variables, id) {
            Variable *variable = &variables->items[access->variable];
            variable->known_by_name |= statement->kind == STMT_COMMON;
            variable->written_unseen |= lends_variable(statement, access);
            variable->read_unseen |=
                lends_variable(statement, access) || (access->deferred && access_reads(access));
        }
    }
    note_memory_accesses(variables);
    variables->absent_lines = absent_lines_find(program);
    variables->is_partial = variables->absent_lines->len > 0 || merges_lines(program);
    variables->is_fragment = is_fragment(variables);
    if (has_macros)
        mark_macro_variables(variables);
    for (Variable *variable = variables->items; variable < variables->items + variables->count; variable++) {
        variable->known_by_name |= hands_over;
        variable->read_unseen |= variable->known_by_name || variables->absent_lines->len > 0;
        variable->written_unseen |= variables->is_partial;
    }
}

// Names and accesses

enum {
    KIND_COUNT = VARIABLE_FUNCTION + 1
};

typedef struct {
    Variables *variables;
    GArray *items, *accesses;
    GHashTable *by_identity;
    StatementId statement;
    const Expr *head; // of the DEF FN that is being read
} AccessCollector;

static void note_bare_letter(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                             void *letters) {
    if (expr_is_named(expr) && !expr->named.name->suffix)
        *(guint32 *)letters |= 1U << (expr->named.name->stem[0] - 'A');
}

static void settle_letter_types(Variables *variables) {
    const Program *program = variables->program;
    guint32 ever_string = 0;
    guint32 used = 0;
    for (guint letter = 0; letter < 26; letter++)
        variables->letter_types[letter] = TYPE_SINGLE;
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        if (program->dialect->numbers & NUMBERS_INTEGERS)
            stmt_visit_all(statement, note_bare_letter, &used);
        if (statement->kind != STMT_DEFTYPE)
            continue;
        variables->types_change |= (used & statement->deftype.letters) != 0;
        if (statement->deftype.type == TYPE_STRING)
            ever_string |= statement->deftype.letters;
        for (guint letter = 0; letter < 26; letter++) {
            if (statement->deftype.letters >> letter & 1) {
                variables->letter_types[letter] = statement->deftype.type;
                variables->letter_settled[letter] = ever_string >> letter & 1 ? id : 0;
            }
        }
    }
}

static ValueType type_of_name(const Variables *variables, const Name *name) {
    switch (name->suffix) {
    case '$': return TYPE_STRING;
    case '%': return TYPE_INTEGER;
    case '!': return TYPE_SINGLE;
    case '#': return TYPE_DOUBLE;
    default: return variables->letter_types[name->stem[0] - 'A'];
    }
}

static VariableKind kind_of(const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE)
        return VARIABLE_SCALAR;
    return expr->kind == EXPR_USER_FUNCTION ? VARIABLE_FUNCTION : VARIABLE_ARRAY;
}

static VariableId *slot_of(const Variables *variables, const Expr *expr) {
    return &variables->by_name[expr->named.name->index * KIND_COUNT + kind_of(expr)];
}

VariableId variable_of(const Variables *variables, const Expr *expr) {
    return expr && expr_is_named(expr) ? *slot_of(variables, expr) : NO_VARIABLE;
}

// A and A! are two names for one variable.
static VariableId identify(AccessCollector *collector, const Expr *expr) {
    VariableId *slot = slot_of(collector->variables, expr);
    if (*slot != NO_VARIABLE)
        return *slot;
    Variable variable = {expr->named.name, kind_of(expr),
                         type_of_name(collector->variables, expr->named.name)};
    char *identity = g_strdup_printf("%d%d%s", variable.kind, variable.type, variable.name->stem);
    *slot = GPOINTER_TO_UINT(g_hash_table_lookup(collector->by_identity, identity)) - 1;
    if (*slot == NO_VARIABLE) {
        *slot = collector->items->len;
        g_array_append_val(collector->items, variable);
    }
    g_hash_table_insert(collector->by_identity, identity, GUINT_TO_POINTER(*slot + 1));
    return *slot;
}

static bool is_parameter(const Expr *head, const Expr *expr) {
    for (guint i = 0; head && expr->kind == EXPR_VARIABLE && i < head->operands.count; i++) {
        if (strcmp(head->operands.items[i]->named.name->stem, expr->named.name->stem) == 0 &&
            (head->operands.items[i]->named.name->suffix == '$') == (expr->named.name->suffix == '$'))
            return true;
    }
    return false;
}

static void add_access(AccessCollector *collector, Access access) {
    access.variable = identify(collector, access.expr);
    access.statement = collector->statement;
    g_array_append_val(collector->accesses, access);
}

// Where FOR sets its variable first, the limit and the step read that new value and not the old one.
static bool reads_new_loop_value(const AccessCollector *collector, const Expr *expr, Use use) {
    const Program *program = collector->variables->program;
    const Stmt *loop = &program->statements[collector->statement];
    return loop->kind == STMT_FOR && program->dialect->for_assigns_first && use == USE_READ &&
           expr->kind == EXPR_VARIABLE && expr->named.name == loop->loop.variable->named.name &&
           expr->span.start >= loop->loop.start->span.end;
}

static void collect(const Expr *expr, Use use, G_GNUC_UNUSED ParameterKind wanted, void *context) {
    AccessCollector *collector = context;
    if (expr == collector->head)
        add_access(collector, (Access){.expr = expr, .use = USE_WRITE});
    else if (expr_is_named(expr) &&
             collector->variables->program->statements[collector->statement].keyword == KW_AMPERSAND)
        add_access(collector,
                   (Access){.expr = expr, .use = USE_UPDATE, .vague = true}); // it may be no name at all
    else if (expr_is_named(expr) && is_parameter(collector->head, expr))
        add_access(collector, (Access){.expr = expr, .use = USE_MENTION, .deferred = true});
    else if (reads_new_loop_value(collector, expr, use))
        add_access(collector, (Access){.expr = expr, .use = USE_MENTION});
    else if (expr_is_named(expr))
        add_access(collector, (Access){.expr = expr, .use = use, .deferred = collector->head != NULL});
}

static void collect_statement(AccessCollector *collector, const Stmt *statement) {
    collector->head = statement->kind == STMT_DEF_FN ? statement->def_fn.head : NULL;
    stmt_visit_all(statement, collect, collector);
    for (guint i = 0; statement->kind == STMT_INVALID && i < statement->invalid.names.count; i++)
        add_access(collector,
                   (Access){.expr = statement->invalid.names.items[i], .use = USE_UPDATE, .vague = true});
}

static void group_accesses(Variables *variables, guint total) {
    variables->grouped = g_new(const Access *, total + 1);
    for (guint i = 0; i < total; i++)
        variables->items[variables->accesses[i].variable].access_count++;
    const Access **next = variables->grouped;
    for (Variable *variable = variables->items; variable < variables->items + variables->count; variable++) {
        variable->accesses = next;
        next += variable->access_count;
        variable->access_count = 0;
    }
    for (const Access *access = variables->accesses; access < variables->accesses + total; access++) {
        Variable *variable = &variables->items[access->variable];
        variable->accesses[variable->access_count++] = access;
        variable->read_count += access_reads(access);
        variable->write_count += access_writes(access);
        variable->last_write = access_writes(access) ? access->statement : variable->last_write;
    }
}

Variables *variables_new(const Program *program) {
    Variables *variables = g_new0(Variables, 1);
    variables->program = program;
    variables->first_access = g_new(guint, program->statement_count + 1);
    variables->by_name = g_new(VariableId, program->name_count * KIND_COUNT + 1);
    for (guint i = 0; i < program->name_count * KIND_COUNT; i++)
        variables->by_name[i] = NO_VARIABLE;
    settle_letter_types(variables);

    g_autoptr(GHashTable) by_identity = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    AccessCollector collector = {variables, g_array_sized_new(FALSE, FALSE, sizeof(Variable), 1),
                                 g_array_sized_new(FALSE, FALSE, sizeof(Access), 1), by_identity};
    for (; collector.statement < program->statement_count; collector.statement++) {
        variables->first_access[collector.statement] = collector.accesses->len;
        collect_statement(&collector, &program->statements[collector.statement]);
    }
    guint total = variables->first_access[program->statement_count] = collector.accesses->len;
    variables->count = collector.items->len;
    variables->items = (Variable *)g_array_free(collector.items, FALSE);
    variables->accesses = (Access *)g_array_free(collector.accesses, FALSE);
    group_accesses(variables, total);
    variables_mark_unseen(variables);
    return variables;
}

void variables_free(Variables *variables) {
    g_array_unref(variables->absent_lines);
    g_array_unref(variables->memory);
    g_free(variables->items);
    g_free(variables->accesses);
    g_free(variables->first_access);
    g_free(variables->by_name);
    g_free(variables->grouped);
    g_free(variables);
}

VariableId variable_twin(const Variables *variables, VariableId like, VariableKind kind, bool is_string) {
    enum {
        MOST_SEARCHED = 2000
    }; // keeps a generated listing from taking quadratic time
    for (VariableId id = 0; id < MIN(variables->count, (guint)MOST_SEARCHED); id++) {
        const Variable *other = &variables->items[id];
        if (id != like && other->kind == kind && (other->type == TYPE_STRING) == is_string &&
            strcmp(other->name->stem, variables->items[like].name->stem) == 0)
            return id;
    }
    return NO_VARIABLE;
}

bool expr_mentions(const Variables *variables, const Expr *expr, VariableId variable) {
    if (!expr)
        return false;
    bool found = expr_is_named(expr) && variable_of(variables, expr) == variable;
    for (guint i = 0; i < expr->operands.count && !found; i++)
        found = expr_mentions(variables, expr->operands.items[i], variable);
    return found;
}

bool expr_calls(const Expr *expr, bool (*is_wanted)(Function function)) {
    if (!expr)
        return false;
    bool found = expr->kind == EXPR_FUNCTION && is_wanted(expr->call.function);
    for (guint i = 0; i < expr->operands.count && !found; i++)
        found = expr_calls(expr->operands.items[i], is_wanted);
    return found;
}

bool statement_writes(const Variables *variables, StatementId id, VariableId variable) {
    FOR_EACH_ACCESS(access, variables, id) {
        if (access->variable == variable && access_writes(access))
            return true;
    }
    return false;
}

ParameterKind expression_kind(const Variables *variables, StatementId id, const Expr *expr) {
    if (expr_is_named(expr)) {
        const Name *name = expr->named.name;
        if (!name->suffix && id < variables->letter_settled[name->stem[0] - 'A'])
            return PARAMETER_ANY;
        return variables->items[variable_of(variables, expr)].type == TYPE_STRING ? PARAMETER_STRING
                                                                                  : PARAMETER_NUMBER;
    }
    if (expr->kind == EXPR_FUNCTION && expr->call.function == FUNCTION_USR)
        return PARAMETER_ANY;
    if (expr->kind == EXPR_FUNCTION)
        return function_result(expr->call.function) == RESULT_STRING ? PARAMETER_STRING : PARAMETER_NUMBER;
    if (expr->kind == EXPR_BINARY && expr->op == OP_ADD) {
        ParameterKind right = expression_kind(variables, id, expr->operands.items[1]);
        return right != PARAMETER_ANY ? right : expression_kind(variables, id, expr->operands.items[0]);
    }
    return expr->kind == EXPR_STRING ? PARAMETER_STRING : PARAMETER_NUMBER;
}

bool statement_steps(const Variables *variables, const Stmt *statement, double *step) {
    const Expr *value = statement->kind == STMT_LET ? statement->let.value : NULL;
    if (!value || statement->let.target->kind != EXPR_VARIABLE || value->kind != EXPR_BINARY ||
        (value->op != OP_ADD && value->op != OP_SUBTRACT) ||
        variable_of(variables, value->operands.items[0]) != variable_of(variables, statement->let.target) ||
        !constant_value(variables->program->dialect, value->operands.items[1], step))
        return false;
    *step = value->op == OP_ADD ? *step : -*step;
    return true;
}
