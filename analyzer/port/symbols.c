// The variables of a port: their names, and which are handed to functions.
//
// A scalar is local to each function, as a parameter and a result where values flow in and out. If that would
// give a function too many, the scalar that the most functions share becomes global, until none has. Even
// then it stays local to a function that only works with it. Arrays are global.
#include "analyzer/core/constants.h"
#include "analyzer/port/porter.h"

enum {
    MOST_PARAMETERS = 5,
    MOST_RESULTS = 4,
    MOST_FREE_VARIABLES = 3 // of an FN function
};

static const char RESERVED[] =
    "False None True and as assert async await break class continue def del elif else except finally for "
    "from global "
    "if import in is lambda nonlocal not or pass raise return try while with yield "
    "abs callable chr float format input int isinstance len map max min next open ord print range round str "
    "type zip "
    "EOFError CONTROL_CODES DATA _ choice goto main where";

SymbolId symbol_in(const Porter *porter, const Expr *name) {
    return usage_symbol(porter->usage, porter->statement, name);
}

static guint symbol_count(const Porter *porter) {
    return porter->usage->symbols->len;
}

// Names

const char *unique_name(Porter *porter, const char *wish) {
    const char *name = wish;
    for (guint count = 1; g_hash_table_contains(porter->taken_names, name); count++)
        name = count == 1 ? formatted(porter, "%s_", wish) : formatted(porter, "%s_%u", wish, count);
    g_hash_table_add(porter->taken_names, g_strdup(name));
    return name;
}

// Python takes letters of any script, and compares names in their compatibility form.
static const char *python_identifier(Porter *porter, const char *name) {
    g_autofree char *normal = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = normal; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_letter =
            g_unichar_isalpha(character) && g_unichar_type(character) != G_UNICODE_MODIFIER_LETTER;
        if (is_letter || (text->len && g_ascii_isdigit(*at)))
            g_string_append_unichar(text, character);
        else if (!g_str_has_suffix(text->str, "_"))
            g_string_append_c(text, '_');
    }
    return formatted(porter, "%s", text->str);
}

static const char *plain_name(Porter *porter, SymbolId id) {
    const Variable *variable = symbol_variable(porter->usage, id);
    g_autofree char *spelling = program_spelling(porter->program, variable->accesses[0]->expr->named.span);
    g_autofree char *stem =
        g_strdelimit(g_ascii_strdown(spelling, (gssize)strcspn(spelling, "$%!#")), ".", '_');
    const char *name = formatted(porter, "%s%s%s", variable->kind == VARIABLE_FUNCTION ? "fn_" : "", stem,
                                 variable->type == TYPE_STRING ? "_str" : "");
    bool is_shared = false;
    for (SymbolId other = 0; other < symbol_count(porter) && g_hash_table_contains(porter->taken_names, name);
         other++)
        is_shared |= g_strcmp0(porter->symbols[other].name, name) == 0;
    if (!is_shared)
        return name;
    return formatted(porter, "%s_%s", name,
                     variable->kind == VARIABLE_ARRAY ? "list"
                     : variable->type == TYPE_INTEGER ? "int"
                                                      : "var");
}

// The user's names come first, and scalars before arrays.
static void name_symbols(Porter *porter) {
    g_auto(GStrv) reserved = g_strsplit(RESERVED, " ", -1);
    for (char **name = reserved; *name; name++)
        g_hash_table_add(porter->taken_names, g_strdup(*name));
    reserve_helper_names(porter->taken_names);
    for (int round = 0; round < 3; round++) {
        for (SymbolId id = 0; id < symbol_count(porter); id++) {
            const char *given = symbol_at(porter->usage, id)->name;
            if (round == (given ? 0 : symbol_variable(porter->usage, id)->kind == VARIABLE_SCALAR ? 1 : 2))
                porter->symbols[id].name =
                    unique_name(porter, given ? python_identifier(porter, given) : plain_name(porter, id));
        }
    }
    for (guint i = 1; i < porter->structure->routines->len; i++) {
        g_autofree char *wish = porter->usage->routine_names[i];
        porter->usage->routine_names[i] = g_strdup(unique_name(porter, wish));
    }
}

// Scopes

StatementId definition_of(const Variable *function) {
    for (guint i = 0; i < function->access_count; i++) {
        if (function->accesses[i]->use == USE_WRITE)
            return function->accesses[i]->statement;
    }
    return NO_STATEMENT;
}

static bool is_scalar(const Porter *porter, SymbolId id) {
    return symbol_variable(porter->usage, id)->kind == VARIABLE_SCALAR;
}

static bool is_free_in(const Porter *porter, StatementId definition, SymbolId id) {
    return is_scalar(porter, id) && !porter->symbols[id].stays_global &&
           bit_test(bit_row(porter->usage->reads, definition), id);
}

void add_free_variables(Porter *porter, StatementId definition, GPtrArray *names) {
    ExprList parameters = stmt_at(porter, definition)->def_fn.head->operands;
    for (SymbolId id = 0; id < symbol_count(porter); id++) {
        bool is_free = is_free_in(porter, definition, id);
        for (guint i = 0; i < parameters.count; i++)
            is_free &= usage_symbol(porter->usage, definition, parameters.items[i]) != id;
        if (is_free)
            g_ptr_array_add(names, (char *)porter->symbols[id].name);
    }
}

static void plan_function(Porter *porter, StatementId definition) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    add_free_variables(porter, definition, names);
    for (SymbolId id = 0; names->len > MOST_FREE_VARIABLES && id < symbol_count(porter); id++) {
        if (is_free_in(porter, definition, id))
            porter->symbols[id].is_global = porter->symbols[id].stays_global = true;
    }
}

static void plan_array(Porter *porter, SymbolId id) {
    const Variable *variable = symbol_variable(porter->usage, id);
    PySymbol *symbol = &porter->symbols[id];
    symbol->is_global = symbol->stays_global = true;
    for (guint i = 0; i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        if (access->use != USE_DECLARE || !porter->structure->is_placed[access->statement])
            continue;
        symbol->has_late_dim |= symbol->bounds != NULL;
        symbol->bounds = access->expr;
        for (guint j = 0; j < access->expr->operands.count; j++)
            symbol->has_late_dim |= !is_constant(porter->dialect, operand(access->expr, j));
    }
    symbol->bounds = symbol->has_late_dim ? NULL : symbol->bounds;
}

static bool is_handed(const Porter *porter, guint routine, UsageKind kind, SymbolId id) {
    return is_scalar(porter, id) && !porter->symbols[id].is_global &&
           usage_has(porter->usage, routine, kind, id);
}

static bool is_shared_with(const Porter *porter, guint routine, SymbolId id) {
    return usage_has(porter->usage, routine, USAGE_INPUTS, id) ||
           usage_has(porter->usage, routine, USAGE_OUTPUTS, id);
}

// A function that only passes a variable on counts double.
static guint sharing_of(const Porter *porter, SymbolId id) {
    guint count = 0;
    for (guint i = 1; i < porter->structure->routines->len; i++) {
        bool is_own = usage_has(porter->usage, i, USAGE_OWN_READS, id) ||
                      usage_has(porter->usage, i, USAGE_OWN_WRITES, id);
        count += is_shared_with(porter, i, id) ? 2 - is_own : 0;
    }
    return count;
}

static void limit_handing(Porter *porter, const guint *sharing, guint routine, UsageKind kind, guint most) {
    for (;;) {
        guint count = 0;
        SymbolId widest = 0;
        for (SymbolId id = 0; id < symbol_count(porter); id++) {
            if (is_handed(porter, routine, kind, id) && (count++ == 0 || sharing[id] > sharing[widest]))
                widest = id;
        }
        if (count <= most)
            return;
        porter->symbols[widest].is_global = true;
    }
}

static void plan_scopes(Porter *porter) {
    g_autofree guint *sharing = g_new0(guint, symbol_count(porter) + 1);
    for (SymbolId id = 0; id < symbol_count(porter); id++) {
        const Variable *variable = symbol_variable(porter->usage, id);
        sharing[id] = sharing_of(porter, id);
        if (variable->kind == VARIABLE_ARRAY)
            plan_array(porter, id);
        else if (variable->kind == VARIABLE_FUNCTION && definition_of(variable) != NO_STATEMENT)
            plan_function(porter, definition_of(variable));
    }
    // A function that may leave for a line returns that line.
    for (guint i = 1; i < porter->structure->routines->len; i++) {
        if (structure_routine(porter->structure, i)->exits->len)
            limit_handing(porter, sharing, i, USAGE_OUTPUTS, 0);
    }
    for (guint i = 1; i < porter->structure->routines->len; i++) {
        limit_handing(porter, sharing, i, USAGE_OUTPUTS, MOST_RESULTS);
        limit_handing(porter, sharing, i, USAGE_INPUTS, MOST_PARAMETERS);
    }
}

typedef struct {
    const Porter *porter;
    SymbolId id;
    bool is_shared;
} Sharing;

static void check_call(const Item *item, void *context) {
    Sharing *sharing = context;
    sharing->is_shared |=
        item->kind == ITEM_CALL && is_shared_with(sharing->porter, item->routine, sharing->id);
}

bool is_local(const Porter *porter, guint routine, SymbolId id) {
    const PySymbol *symbol = &porter->symbols[id];
    Sharing sharing = {porter, id,
                       symbol->stays_global || (symbol->is_global && is_shared_with(porter, routine, id))};
    if (symbol->is_global && !sharing.is_shared)
        items_visit(structure_routine(porter->structure, routine)->items, check_call, &sharing);
    return !sharing.is_shared;
}

const char *handed_over(Porter *porter, guint routine, UsageKind kind) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (SymbolId id = 0; id < symbol_count(porter); id++) {
        if (is_handed(porter, routine, kind, id))
            g_ptr_array_add(names, (char *)porter->symbols[id].name);
    }
    return joined(porter, names);
}

void symbols_plan(Porter *porter) {
    name_symbols(porter);
    plan_scopes(porter);
}
