// Liveness over the routines' blocks. A call applies its routine's summary, so nothing leaks between callers.
#include "analyzer/structure/usage.h"

#include "analyzer/flow/dataflow.h"
#include "analyzer/structure/blocks.h"
#include "analyzer/views/user_names.h"

enum {
    MOST_NAME_WORDS = 5,
    LONGEST_WORD = 20
};

typedef struct {
    Usage *usage;
    const Program *program;
    guint words;
    BitTable writes, kills; // for each statement
    BitTable read_by_callers;
    bool grew;
} Solver;

// Names

// The second variable to take a name keeps its own spelling after it.
static void add_symbol(Usage *usage, VariableId id, const char *note, GHashTable *taken) {
    Symbol symbol = {id, g_strdup(note), note ? user_name_identifier(note) : NULL};
    while (symbol.name && g_hash_table_contains(taken, symbol.name)) {
        g_autofree char *name = symbol.name;
        symbol.name = g_strconcat(name, "_", usage->structure->variables->items[id].name->stem, NULL);
    }
    if (symbol.name)
        g_hash_table_add(taken, symbol.name);
    g_array_append_val(usage->symbols, symbol);
}

static void find_symbols(Usage *usage) {
    const Variables *variables = usage->structure->variables;
    g_autoptr(UserNames) names = user_names_new(variables->program, usage->notes);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    usage->of_access = g_new(SymbolId, variables->first_access[variables->program->statement_count] + 1);
    for (VariableId id = 0; id < variables->count; id++) {
        const Variable *variable = &variables->items[id];
        SymbolId first = usage->symbols->len;
        for (guint i = 0; i < variable->access_count; i++) {
            const Access *access = variable->accesses[i];
            const char *note = user_name_in(names, access->statement, access->expr);
            SymbolId symbol = first;
            while (symbol < usage->symbols->len && g_strcmp0(symbol_at(usage, symbol)->note, note) != 0)
                symbol++;
            if (symbol == usage->symbols->len)
                add_symbol(usage, id, note, taken);
            usage->of_access[access - variables->accesses] = symbol;
        }
    }
}

static SymbolId symbol_of(const Usage *usage, const Access *access) {
    return usage->of_access[access - usage->structure->variables->accesses];
}

SymbolId usage_symbol(const Usage *usage, StatementId id, const Expr *name) {
    const Variables *variables = usage->structure->variables;
    const Access *access = variables->accesses + variables->first_access[id];
    while (access->expr != name)
        access++;
    return symbol_of(usage, access);
}

static bool ends_badly(const char *word) {
    static const char *const words[] = {"and", "at", "begins", "by", "for", "from", "here", "if",
                                        "in",  "is", "of",     "on", "or",  "to",   "with", NULL};
    return g_strv_contains(words, word) || (g_ascii_isalpha(word[0]) && !word[1]);
}

// The first few words of its first clause, without articles. It may be empty.
static char *name_from_title(const char *title) {
    g_autofree char *ascii = g_str_to_ascii(title, "C");
    g_autofree char *clause = g_ascii_strdown(ascii, (gssize)strcspn(ascii, ",;:(&"));
    g_auto(GStrv) words = g_strsplit(g_strcanon(clause, G_CSET_a_2_z G_CSET_DIGITS, ' '), " ", -1);
    char *kept[MOST_NAME_WORDS + 1] = {0};
    guint count = 0;
    for (char **word = words; *word && count < MOST_NAME_WORDS; word++) {
        if (strlen(*word) <= LONGEST_WORD &&
            !g_strv_contains((const char *[]){"", "a", "an", "s", "the", NULL}, *word))
            kept[count++] = *word;
    }
    while (count > 1 && ends_badly(kept[count - 1]))
        kept[--count] = NULL;
    return g_strjoinv("_", kept);
}

static void name_routines(Usage *usage) {
    static const char *const kinds[] = {[BODY_SUBROUTINE] = "sub",
                                        [BODY_HANDLER] = "handler",
                                        [BODY_SHARED] = "shared",
                                        [BODY_SECTION] = "section"};
    const Structure *structure = usage->structure;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    usage->routine_names = g_new0(char *, structure->routines->len + 1);
    for (guint i = 0; i < structure->routines->len; i++) {
        const Body *body = structure_routine(structure, i);
        LineNumber line = program_line_of(structure->program, body->entry)->number;
        const char *title = notes_line(usage->notes, line) ?: body->title;
        char *name = i == 0 ? g_strdup("main") : name_from_title(title ?: "");
        g_autofree char *stem = g_strdup(g_ascii_isalpha(*name) ? name : kinds[body->kind]);
        for (guint count = 1; !g_ascii_isalpha(*name) || g_hash_table_contains(taken, name); count++) {
            g_free(name);
            name = count == 1 ? g_strdup_printf("%s_%u", stem, line)
                              : g_strdup_printf("%s_%u_%u", stem, line, count);
        }
        g_hash_table_add(taken, usage->routine_names[i] = name);
    }
}

// What each statement does

bool statement_forgets_variables(const Stmt *statement) {
    return statement_clears(statement) || statement->kind == STMT_RUN;
}

static void note_statement(Solver *solver, StatementId id, bool for_functions) {
    const Stmt *statement = &solver->program->statements[id];
    bool may_keep = for_functions && input_has_default(solver->program->dialect, statement);
    BitRow kills = bit_row(solver->kills, id);
    FOR_EACH_ACCESS(access, solver->usage->structure->variables, id) {
        SymbolId symbol = symbol_of(solver->usage, access);
        VariableKind kind = symbol_variable(solver->usage, symbol)->kind;
        if (access_reads(access) && !bit_test(kills, symbol))
            bit_set(bit_row(solver->usage->reads, id), symbol);
        if (kind != VARIABLE_FUNCTION &&
            (access_writes(access) || (access->use == USE_DECLARE && kind == VARIABLE_ARRAY)))
            bit_set(bit_row(solver->writes, id), symbol);
        bool is_kept = may_keep &&
                       fact_may_hold(solver->usage->structure->dataflow, id, access->variable, FACT_ASSIGNED);
        if (kind == VARIABLE_SCALAR && access->use == USE_WRITE && !is_kept)
            bit_set(kills, symbol);
    }
    if (statement_forgets_variables(statement)) {
        memset(kills, 0xFF, solver->words * sizeof *kills);
        memset(bit_row(solver->writes, id), 0xFF, solver->words * sizeof *kills);
    }
}

// Adds to a statement's reads those of the functions that it calls. Returns whether they grew.
static bool add_function_reads(Solver *solver, StatementId id) {
    const Variables *variables = solver->usage->structure->variables;
    bool grew = false;
    FOR_EACH_ACCESS(access, variables, id) {
        const Variable *function = &variables->items[access->variable];
        for (guint i = 0;
             function->kind == VARIABLE_FUNCTION && access_reads(access) && i < function->access_count; i++) {
            if (function->accesses[i]->use == USE_WRITE)
                grew |=
                    bit_merge(bit_row(solver->usage->reads, id),
                              bit_row(solver->usage->reads, function->accesses[i]->statement), solver->words);
        }
    }
    return grew;
}

static void note_statements(Solver *solver, bool for_functions) {
    guint count = solver->program->statement_count;
    for (StatementId id = 0; id < count; id++)
        note_statement(solver, id, for_functions);
    for (bool grew = true; grew;) {
        grew = false;
        for (StatementId id = 0; id < count; id++)
            grew |= solver->program->statements[id].kind == STMT_DEF_FN && add_function_reads(solver, id);
    }
    for (StatementId id = 0; id < count; id++)
        add_function_reads(solver, id);
}

// One routine, backwards

typedef enum {
    PASS_KEPT,   // which values may reach its end
    PASS_INPUTS, // which it may read itself
    PASS_CALLERS // which it or its callers may read; tells the routines that it calls
} PassKind;

typedef struct {
    Solver *solver;
    PassKind kind;
    guint routine;
    BitRow row;
} Pass;

static void note_own(const Pass *pass, UsageKind kind, ConstBitRow more) {
    bit_merge(usage_set(pass->solver->usage, pass->routine, kind), more, pass->solver->words);
}

static void pass_statement(const Pass *pass, StatementId id) {
    Solver *solver = pass->solver;
    if (id == NO_STATEMENT || solver->program->statements[id].kind == STMT_DEF_FN)
        return;
    if (pass->kind == PASS_CALLERS && solver->program->statements[id].kind != STMT_FOR)
        bit_merge(bit_row(solver->usage->read_after, id), pass->row, solver->words);
    for (guint i = 0; i < solver->words; i++)
        pass->row[i] &= ~bit_row(solver->kills, id)[i];
    if (pass->kind != PASS_KEPT) {
        bit_merge(pass->row, bit_row(solver->usage->reads, id), solver->words);
        return;
    }
    note_own(pass, USAGE_OWN_READS, bit_row(solver->usage->reads, id));
    note_own(pass, USAGE_OWN_WRITES, bit_row(solver->writes, id));
    solver->grew |= bit_merge(usage_set(solver->usage, pass->routine, USAGE_WRITTEN),
                              bit_row(solver->writes, id), solver->words);
}

static void pass_loop_variable(const Pass *pass, StatementId loop) {
    const Expr *variable = pass->solver->program->statements[loop].loop.variable;
    if (pass->kind != PASS_KEPT)
        bit_set(pass->row, usage_symbol(pass->solver->usage, loop, variable));
}

static void pass_condition(const Pass *pass, const Condition *condition) {
    if (condition->left) {
        pass_condition(pass, condition->right);
        pass_condition(pass, condition->left);
    } else if (condition->kind == CONDITION_TEST) {
        pass_statement(pass, condition->statement);
    }
}

static void pass_call(const Pass *pass, guint callee) {
    Solver *solver = pass->solver;
    const Usage *usage = solver->usage;
    if (pass->kind == PASS_CALLERS)
        solver->grew |= bit_merge(bit_row(solver->read_by_callers, callee), pass->row, solver->words);
    for (guint i = 0; i < solver->words; i++)
        pass->row[i] &= usage_set(usage, callee, USAGE_KEPT)[i];
    if (pass->kind == PASS_KEPT)
        solver->grew |= bit_merge(usage_set(usage, pass->routine, USAGE_WRITTEN),
                                  usage_set(usage, callee, USAGE_WRITTEN), solver->words);
    else
        bit_merge(pass->row, usage_set(usage, callee, USAGE_INPUTS), solver->words);
}

static bool goes_anywhere(const Program *program, const Block *block) {
    StmtKind kind = block->statement == NO_STATEMENT ? STMT_END : program->statements[block->statement].kind;
    return block->ending == ENDS_STOP && (kind == STMT_RESUME || kind == STMT_RETURN);
}

static void pass_ending(const Pass *pass, const Block *block) {
    Solver *solver = pass->solver;
    bool ends = block->ending == ENDS_RETURN || block->ending == ENDS_LEAVE;
    if ((ends && pass->kind == PASS_KEPT) ||
        (goes_anywhere(solver->program, block) && pass->kind == PASS_CALLERS))
        memset(pass->row, 0xFF, solver->words * sizeof *pass->row);
    else if (ends && pass->kind == PASS_CALLERS)
        bit_merge(pass->row, bit_row(solver->read_by_callers, pass->routine), solver->words);
    switch (block->ending) {
    case ENDS_BRANCH: pass_condition(pass, block->condition); break;
    case ENDS_CALL: pass_call(pass, block->routine); break;
    case ENDS_FOR: pass_loop_variable(pass, block->statement); break;
    case ENDS_STEP: pass_loop_variable(pass, block->partner); break;
    default: pass_statement(pass, block->statement);
    }
}

// Adds what holds at the routine's start to `result`, which may be NULL.
static void run_pass(Solver *solver, guint routine, PassKind kind, const Order *order, BitRow result) {
    const Blocks *blocks = structure_routine(solver->usage->structure, routine)->blocks;
    g_auto(BitTable) before = bit_table_new(block_count(blocks) + 1, solver->usage->symbols->len);
    Pass pass = {solver, kind, routine, bit_row(before, block_count(blocks))};
    for (bool grew = true; grew;) {
        grew = false;
        for (guint i = order->count; i-- > 0;) {
            BlockId id = order->blocks[i];
            const Block *block = block_at(blocks, id);
            memset(pass.row, 0, solver->words * sizeof *pass.row);
            FOR_EACH_LINK(link, blocks, id) {
                bit_merge(pass.row, bit_row(before, link->to), solver->words);
            }
            if (block->ending == ENDS_FOR && kind == PASS_CALLERS)
                bit_merge(bit_row(solver->usage->read_after, block->statement),
                          bit_row(before, links_of(blocks, id)[1].to), solver->words);
            pass_ending(&pass, block);
            for (StatementId statement = block->end; statement-- > block->first;)
                pass_statement(&pass, statement);
            grew |= bit_merge(bit_row(before, id), pass.row, solver->words);
        }
    }
    solver->grew |= result && bit_merge(result, bit_row(before, 0), solver->words);
}

// The whole

// A handler may run between any two statements.
static void note_handlers(Solver *solver) {
    const Structure *structure = solver->usage->structure;
    for (guint i = 0; i < structure->routines->len; i++) {
        if (structure_routine(structure, i)->kind != BODY_HANDLER)
            continue;
        for (guint other = 0; other < structure->routines->len; other++) {
            bit_merge(bit_row(solver->read_by_callers, other), usage_set(solver->usage, i, USAGE_INPUTS),
                      solver->words);
            if (other != i)
                bit_merge(bit_row(solver->read_by_callers, i),
                          usage_set(solver->usage, other, USAGE_OWN_READS), solver->words);
        }
    }
}

// Returns whether any is new.
static bool add_kept_outputs(Usage *usage) {
    bool grew = false;
    for (guint i = 0; i < usage->structure->routines->len; i++) {
        for (guint word = 0; word < usage->sets.row_words; word++) {
            guint64 kept = usage_set(usage, i, USAGE_OUTPUTS)[word] & usage_set(usage, i, USAGE_KEPT)[word];
            grew |= bit_merge(usage_set(usage, i, USAGE_INPUTS) + word, &kept, 1);
        }
    }
    return grew;
}

static void solve(Solver *solver) {
    Usage *usage = solver->usage;
    guint count = usage->structure->routines->len;
    g_autofree Order *orders = g_new0(Order, count + 1);
    for (guint i = 0; i < count; i++)
        orders[i] = order_of(structure_routine(usage->structure, i)->blocks);
    for (PassKind kind = PASS_KEPT; kind <= PASS_CALLERS; kind++) {
        if (kind == PASS_CALLERS)
            note_handlers(solver);
        for (solver->grew = true; solver->grew;) {
            solver->grew = false;
            for (guint n = 0; n < count; n++) {
                guint i = kind == PASS_CALLERS ? n : count - 1 - n;
                run_pass(solver, i, kind, &orders[i],
                         kind == PASS_CALLERS
                             ? NULL
                             : usage_set(usage, i, kind == PASS_KEPT ? USAGE_KEPT : USAGE_INPUTS));
            }
        }
    }
    for (guint i = 0; i < count; i++) {
        for (guint word = 0; word < solver->words; word++)
            usage_set(usage, i, USAGE_OUTPUTS)[word] =
                usage_set(usage, i, USAGE_WRITTEN)[word] & bit_row(solver->read_by_callers, i)[word];
        order_clear(&orders[i]);
    }
}

Usage *usage_new(const Structure *structure, const Notes *notes, bool for_functions) {
    Usage *usage = g_new0(Usage, 1);
    *usage = (Usage){structure, notes, g_array_new(FALSE, FALSE, sizeof(Symbol))};
    find_symbols(usage);
    name_routines(usage);
    if (structure->routines->len == 0)
        return usage;
    guint bits = usage->symbols->len;
    guint count = structure->program->statement_count;
    usage->sets = bit_table_new(structure->routines->len * USAGE_KIND_COUNT, bits);
    usage->reads = bit_table_new(count, bits);
    usage->read_after = bit_table_new(count, bits);
    g_auto(BitTable) writes = bit_table_new(count, bits);
    g_auto(BitTable) kills = bit_table_new(count, bits);
    g_auto(BitTable) read_by_callers = bit_table_new(structure->routines->len, bits);
    Solver solver = {usage, structure->program, bit_words(bits), writes, kills, read_by_callers};
    note_statements(&solver, for_functions);
    solve(&solver);
    while (for_functions && add_kept_outputs(usage))
        solve(&solver);
    return usage;
}

void usage_free(Usage *usage) {
    for (SymbolId id = 0; id < usage->symbols->len; id++) {
        g_free(symbol_at(usage, id)->note);
        g_free(symbol_at(usage, id)->name);
    }
    g_array_unref(usage->symbols);
    g_free(usage->of_access);
    bit_table_clear(&usage->sets);
    bit_table_clear(&usage->reads);
    bit_table_clear(&usage->read_after);
    g_strfreev(usage->routine_names);
    g_free(usage);
}
