#include "analyzer/flow/dataflow.h"

#include <string.h>

// In words of bit rows. The largest real listing needs under a hundredth of either.
enum {
    MOST_TABLE_WORDS = 2 << 20,
    MOST_WORK = 600 << 20
};

// One "may" problem. A bit is a variable's FACT_ASSIGNED, or after those its FACT_EXISTS.
typedef struct {
    BitTable makes, ends; // by the statement itself
    BitTable kept, made;  // from just before the statement to its frame's RETURN
    BitTable before;
} Problem;

struct Dataflow {
    const Graph *graph;
    bool known;
    guint words;
    gsize work;
    guint *exists_bit;
    BitTable sets, clears, reads;
    Problem holds, fails;
    BitTable read_ahead;        // before it is written, and before the frame's RETURN
    BitTable read_after_return; // by the callers
    BitTable handlers;          // what they read, and what they write
    BitRow scratch;
};

enum {
    HANDLER_READS,
    HANDLER_WRITES
};

static guint bit_of(const Dataflow *flow, VariableId variable, VariableFact fact) {
    return fact == FACT_EXISTS ? flow->exists_bit[variable] : variable;
}

static void fill(BitRow row, guint words) {
    memset(row, 0xFF, words * sizeof *row);
}

static bool spend(Dataflow *flow) {
    flow->work += 4 * flow->words + 8;
    return flow->work < MOST_WORK;
}

// What each statement does

bool statement_clears(const Stmt *statement) {
    return statement->kind == STMT_COMMAND &&
           (statement->command.id == COMMAND_CLEAR || statement->command.id == COMMAND_CLEAR_EXTENDED ||
            statement->command.id == COMMAND_PCLEAR || statement->command.id == COMMAND_FILE_BUFFERS);
}

static void note_access(Dataflow *flow, const Access *access) {
    const Stmt *statement = &flow->graph->program->statements[access->statement];
    BitRow sets = bit_row(flow->sets, access->statement);
    VariableId variable = access->variable;
    bool is_array = flow->graph->variables->items[variable].kind == VARIABLE_ARRAY;
    bool is_default = access_writes(access) && input_has_default(flow->graph->program->dialect, statement);
    if ((access_reads(access) || is_default) && !bit_test(sets, variable))
        bit_set(bit_row(flow->reads, access->statement), variable);
    if (access_writes(access))
        bit_set(sets, variable);
    if (is_array && statement->keyword == KW_ERASE) {
        bit_set(bit_row(flow->clears, access->statement), variable);
        bit_set(bit_row(flow->clears, access->statement), flow->exists_bit[variable]);
    } else if (is_array && access->use != USE_MENTION && !access->vague) {
        bit_set(sets, flow->exists_bit[variable]);
    }
}

static void note_statement(Dataflow *flow, StatementId id) {
    const Graph *graph = flow->graph;
    const Stmt *statement = &graph->program->statements[id];
    FOR_EACH_ACCESS(access, graph->variables, id) {
        if (!access->deferred)
            note_access(flow, access);
    }
    if (statement_clears(statement))
        fill(bit_row(flow->clears, id), flow->words);
    FOR_EACH_EDGE_FROM(edge, graph, id) {
        const Stmt *loop = edge->kind == EDGE_REPEAT ? &graph->program->statements[edge->to - 1] : NULL;
        if (loop && loop->kind == STMT_FOR)
            bit_set(bit_row(flow->reads, id), variable_of(graph->variables, loop->loop.variable));
    }
    if (graph->nodes[id].in_handler) {
        bit_merge(bit_row(flow->handlers, HANDLER_READS), bit_row(flow->reads, id), flow->words);
        bit_merge(bit_row(flow->handlers, HANDLER_WRITES), bit_row(flow->sets, id), flow->words);
    }
    bool goes_anywhere = statement->kind == STMT_RESUME ||
                         (statement->kind == STMT_GOTO && !graph_edge_from(graph, id, EDGE_JUMP));
    if (goes_anywhere)
        fill(bit_row(flow->reads, id), flow->words);
}

// Summaries, found backwards

// A call's summary: one word of what some subroutine of `call` keeps or makes on its way to RETURN.
static guint64 across_call(const Dataflow *flow, BitTable summary, StatementId call, guint word) {
    guint64 bits = 0;
    FOR_EACH_EDGE_FROM(edge, flow->graph, call) {
        if (edge->kind == EDGE_CALL)
            bits |= bit_row(summary, edge->to)[word];
    }
    return bits;
}

typedef bool (*Update)(Dataflow *flow, Problem *problem, StatementId id);

static bool update_summary(Dataflow *flow, Problem *problem, StatementId id) {
    const Stmt *statement = &flow->graph->program->statements[id];
    bool returns = statement->kind == STMT_RETURN && statement->targets.count == 0;
    guint64 grown = 0;
    for (guint word = 0; word < flow->words; word++) {
        guint64 kept = returns ? G_MAXUINT64 : 0;
        guint64 made = 0;
        FOR_EACH_EDGE_FROM(edge, flow->graph, id) {
            if (!(edge->kind & EDGES_SAME_FRAME))
                continue;
            guint64 later = bit_row(problem->kept, edge->to)[word];
            bool is_call = edge->kind == EDGE_AFTER_CALL;
            kept |= is_call ? later & across_call(flow, problem->kept, id, word) : later;
            made |= bit_row(problem->made, edge->to)[word] |
                    (is_call ? later & across_call(flow, problem->made, id, word) : 0);
        }
        made |= kept & bit_row(problem->makes, id)[word];
        kept &= ~bit_row(problem->ends, id)[word];
        grown |= (kept ^ bit_row(problem->kept, id)[word]) | (made ^ bit_row(problem->made, id)[word]);
        bit_row(problem->kept, id)[word] = kept;
        bit_row(problem->made, id)[word] = made;
    }
    return grown != 0;
}

// A value outlives a stretch of code just where "may be unassigned" does, so `problem` is that one.
static bool update_read_ahead(Dataflow *flow, Problem *problem, StatementId id) {
    for (guint word = 0; word < flow->words; word++) {
        guint64 later = 0;
        FOR_EACH_EDGE_FROM(edge, flow->graph, id) {
            guint64 ahead = edge->kind == EDGE_RESTART ? 0 : bit_row(flow->read_ahead, edge->to)[word];
            later |=
                edge->kind == EDGE_AFTER_CALL ? ahead & across_call(flow, problem->kept, id, word) : ahead;
        }
        later &= ~(bit_row(flow->sets, id)[word] | bit_row(flow->clears, id)[word]);
        flow->scratch[word] = later | bit_row(flow->reads, id)[word];
    }
    return bit_merge(bit_row(flow->read_ahead, id), flow->scratch, flow->words);
}

static void solve_backwards(Dataflow *flow, Problem *problem, Update update) {
    guint count = flow->graph->program->statement_count;
    g_auto(Worklist) work = worklist_new(count, true);
    for (StatementId id = 0; id < count; id++)
        worklist_add(&work, id);
    for (StatementId id = 0; spend(flow) && worklist_take(&work, &id);) {
        if (!update(flow, problem, id))
            continue;
        FOR_EACH_EDGE_TO(edge, flow->graph, id) {
            worklist_add(&work, edge->from);
        }
    }
}

// States, found forwards

// One word of what an edge hands to its destination.
typedef guint64 (*Carry)(const Dataflow *flow, const Problem *problem, const Edge *edge, guint word);

static guint64 carry_facts(const Dataflow *flow, const Problem *problem, const Edge *edge, guint word) {
    bool holds = problem == &flow->holds;
    if (edge->kind == EDGE_RESTART)
        return holds ? 0 : G_MAXUINT64;
    if (edge->kind & (EDGE_TRAP | EDGE_UNWIND))
        return G_MAXUINT64;
    guint64 bits = bit_row(problem->before, edge->from)[word];
    bits = (bits & ~bit_row(problem->ends, edge->from)[word]) | bit_row(problem->makes, edge->from)[word];
    if (edge->kind != EDGE_AFTER_CALL)
        return bits;
    return (bits & across_call(flow, problem->kept, edge->from, word)) |
           across_call(flow, problem->made, edge->from, word);
}

static guint64 live_word(const Dataflow *flow, StatementId id, guint word) {
    return bit_row(flow->read_ahead, id)[word] |
           (bit_row(flow->read_after_return, id)[word] & bit_row(flow->fails.kept, id)[word]);
}

static guint64 carry_callers_reads(const Dataflow *flow, G_GNUC_UNUSED const Problem *problem,
                                   const Edge *edge, guint word) {
    switch (edge->kind) {
    case EDGE_CALL:
        return bit_row(flow->read_ahead, edge->from + 1)[word] |
               (bit_row(flow->read_after_return, edge->from)[word] &
                bit_row(flow->fails.kept, edge->from + 1)[word]);
    case EDGE_RESTART: return 0;
    case EDGE_GUESS:
    case EDGE_TRAP:
    case EDGE_UNWIND: return G_MAXUINT64;
    default: return bit_row(flow->read_after_return, edge->from)[word];
    }
}

static void solve_forwards(Dataflow *flow, const Problem *problem, BitTable states, Carry carry) {
    const Graph *graph = flow->graph;
    g_auto(Worklist) work = worklist_new(graph->node_count, false);
    for (StatementId id = 0; id < graph->node_count; id++) {
        if (graph_reaches(graph, id))
            worklist_add(&work, id);
    }
    for (StatementId id = 0; spend(flow) && worklist_take(&work, &id);) {
        FOR_EACH_EDGE_FROM(edge, graph, id) {
            for (guint word = 0; word < flow->words; word++)
                flow->scratch[word] = carry(flow, problem, edge, word);
            if (spend(flow) && bit_merge(bit_row(states, edge->to), flow->scratch, flow->words))
                worklist_add(&work, edge->to);
        }
    }
}

static void solve(Dataflow *flow, guint bits) {
    guint rows = flow->graph->node_count;
    BitTable *tables[] = {&flow->sets,       &flow->clears,           &flow->reads,
                          &flow->holds.kept, &flow->holds.made,       &flow->holds.before,
                          &flow->fails.kept, &flow->fails.made,       &flow->fails.before,
                          &flow->read_ahead, &flow->read_after_return};
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] = bit_table_new(rows, bits);
    flow->holds.makes = flow->fails.ends = flow->sets;
    flow->holds.ends = flow->fails.makes = flow->clears;
    for (StatementId id = 0; id < flow->graph->program->statement_count; id++)
        note_statement(flow, id);

    solve_backwards(flow, &flow->holds, update_summary);
    solve_backwards(flow, &flow->fails, update_summary);
    solve_backwards(flow, &flow->fails, update_read_ahead);
    fill(bit_row(flow->fails.before, 0), flow->words);
    solve_forwards(flow, &flow->holds, flow->holds.before, carry_facts);
    solve_forwards(flow, &flow->fails, flow->fails.before, carry_facts);
    solve_forwards(flow, NULL, flow->read_after_return, carry_callers_reads);
    flow->known = flow->work < MOST_WORK;
}

Dataflow *dataflow_new(const Graph *graph) {
    const Variables *variables = graph->variables;
    Dataflow *flow = g_new0(Dataflow, 1);
    flow->graph = graph;
    flow->exists_bit = g_new0(guint, variables->count + 1);
    guint bits = variables->count;
    for (VariableId id = 0; id < variables->count; id++)
        flow->exists_bit[id] = variables->items[id].kind == VARIABLE_ARRAY ? bits++ : id;
    flow->words = bit_words(bits);
    flow->scratch = g_new(guint64, flow->words);
    flow->handlers = bit_table_new(2, bits);
    if ((gsize)graph->node_count * flow->words <= MOST_TABLE_WORDS)
        solve(flow, bits);
    return flow;
}

void dataflow_free(Dataflow *dataflow) {
    BitTable *tables[] = {&dataflow->sets,
                          &dataflow->clears,
                          &dataflow->reads,
                          &dataflow->holds.kept,
                          &dataflow->holds.made,
                          &dataflow->holds.before,
                          &dataflow->fails.kept,
                          &dataflow->fails.made,
                          &dataflow->fails.before,
                          &dataflow->read_ahead,
                          &dataflow->read_after_return,
                          &dataflow->handlers};
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        bit_table_clear(tables[i]);
    g_free(dataflow->exists_bit);
    g_free(dataflow->scratch);
    g_free(dataflow);
}

bool dataflow_known(const Dataflow *dataflow) {
    return dataflow->known;
}

bool fact_may_hold(const Dataflow *dataflow, StatementId id, VariableId variable, VariableFact fact) {
    return !dataflow->known ||
           bit_test(bit_row(dataflow->holds.before, id), bit_of(dataflow, variable, fact));
}

bool fact_may_fail(const Dataflow *dataflow, StatementId id, VariableId variable, VariableFact fact) {
    return !dataflow->known ||
           bit_test(bit_row(dataflow->fails.before, id), bit_of(dataflow, variable, fact));
}

bool fact_may_change(const Dataflow *dataflow, StatementId id, VariableId variable, VariableFact fact,
                     bool to) {
    const Problem *problem = to ? &dataflow->holds : &dataflow->fails;
    guint bit = bit_of(dataflow, variable, fact);
    return !dataflow->known || bit_test(bit_row(problem->makes, id), bit) ||
           across_call(dataflow, problem->made, id, bit / 64) >> bit % 64 & 1;
}

guint64 variables_changed(const Dataflow *dataflow, StatementId id, guint word) {
    if (!dataflow->known)
        return G_MAXUINT64;
    return bit_row(dataflow->holds.makes, id)[word] | bit_row(dataflow->fails.makes, id)[word] |
           across_call(dataflow, dataflow->holds.made, id, word) |
           across_call(dataflow, dataflow->fails.made, id, word);
}

bool value_may_be_read(const Dataflow *dataflow, StatementId id, VariableId variable) {
    return !dataflow->known || live_word(dataflow, id, variable / 64) >> variable % 64 & 1 ||
           bit_test(bit_row(dataflow->handlers, HANDLER_READS), variable);
}

bool written_by_handler(const Dataflow *dataflow, VariableId variable) {
    return dataflow->known ? bit_test(bit_row(dataflow->handlers, HANDLER_WRITES), variable)
                           : dataflow->graph->has_traps;
}
