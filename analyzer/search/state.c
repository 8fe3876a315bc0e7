#include "analyzer/search/state.h"

#include "analyzer/flow/variables.h"
#include "analyzer/search/generator.h"
#include "grammars/ast/walk.h"
#include "interp/disk/disk.h"
#include "interp/run/history.h"
#include "interp/state/inspect.h"

enum {
    GAUGE_LIMIT = 4,
    NEW_PROGRAM_COST = 100000, // in steps: parsing it, and the memory for its coverage
};

static void add_gauge(GArray *gauges, const Name *name) {
    for (guint i = 0; i < gauges->len; i++) {
        if (g_array_index(gauges, Gauge, i).name == name)
            return;
    }
    Gauge gauge = {name, G_MAXDOUBLE, -G_MAXDOUBLE};
    if (gauges->len < GAUGE_LIMIT)
        g_array_append_val(gauges, gauge);
}

static void gauge_variable(const Expr *expr, Use use, G_GNUC_UNUSED ParameterKind wanted, void *gauges) {
    if (expr->kind == EXPR_VARIABLE && use == USE_READ)
        add_gauge(gauges, expr->named.name);
}

static GArray *gauges_of(const Stmt *statement) {
    GArray *gauges = g_array_new(FALSE, FALSE, sizeof(Gauge));
    if (statement->kind == STMT_READ)
        add_gauge(gauges, NULL);
    stmt_visit_all(statement, gauge_variable, gauges);
    return gauges;
}

static void find_poll(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                      void *polls) {
    *(bool *)polls |= expr->kind == EXPR_FUNCTION && expr->call.function == FUNCTION_INKEY;
}

static ProgramCoverage *add_program(SearchCoverage *coverage, SearchSubject subject) {
    guint count = subject.program->statement_count;
    g_autofree guint *costs = statement_costs(subject.program);
    CoveredStatement *all = g_new0(CoveredStatement, count + 1);
    bool *polls = g_new0(bool, count + 1);
    for (guint i = 0; i < subject.target_count; i++) {
        StatementId id = subject.targets[i];
        if (id < count && !all[id].gauges)
            all[id].gauges = gauges_of(&subject.program->statements[id]);
    }
    for (StatementId id = 0; id < count; id++) {
        polls[id] = statement_polls(&subject.program->statements[id]) && !subject.program->dialect->get_waits;
        stmt_visit_all(&subject.program->statements[id], find_poll, &polls[id]);
        all[id].cost = costs[id] + (all[id].gauges ? all[id].gauges->len : 0);
    }
    ProgramCoverage *added = g_new(ProgramCoverage, 1);
    *added = (ProgramCoverage){subject.program, all, g_new0(EdgeTally, 1U << EDGE_BITS), polls};
    g_hash_table_insert(coverage->by_program, subject.program, added);
    coverage->is_random |= program_is_random(subject.program);
    return added;
}

static void program_coverage_free(gpointer data) {
    ProgramCoverage *covered = data;
    for (StatementId id = 0; id < covered->program->statement_count; id++)
        g_clear_pointer(&covered->statements[id].gauges, g_array_unref);
    g_free(covered->statements);
    g_free(covered->edges);
    g_free(covered->polls);
    g_free(covered);
}

// A loaded program lasts as long as the disk.
static void enter_program(SearchCoverage *coverage, Program *program) {
    if (coverage->current && coverage->current->program == program)
        return;
    coverage->current = g_hash_table_lookup(coverage->by_program, program);
    if (!coverage->current) {
        coverage->current = add_program(coverage, (SearchSubject){program});
        coverage->counts.spent += NEW_PROGRAM_COST;
    }
    coverage->counts.statements = coverage->current->statements;
    coverage->counts.edges = coverage->current->edges;
    coverage->counts.previous = program->statement_count;
}

SearchCoverage coverage_new(SearchSubject subject) {
    SearchCoverage coverage = {subject.program, subject.disk,
                               g_hash_table_new_full(NULL, NULL, NULL, program_coverage_free),
                               .reached = g_new0(bool, subject.program->statement_count + 1)};
    add_program(&coverage, subject);
    enter_program(&coverage, subject.program);
    return coverage;
}

void coverage_clear(SearchCoverage *coverage) {
    g_hash_table_unref(coverage->by_program);
    g_free(coverage->reached);
}

static void plan_probes(void *context, Program *program, ProbePlan *plan) {
    enter_program(context, program);
    plan->reports_arrivals = true;
    plan->coverage = &((SearchCoverage *)context)->counts;
}

static double read_gauge(const Gauge *gauge, const Machine *machine) {
    if (!gauge->name) {
        DataPointer pointer = machine_data_pointer(machine);
        return (double)pointer.statement * LINE_MAX_BYTES + pointer.item;
    }
    Value value;
    SlotId slot = machine_find_variable(machine, gauge->name, false);
    if (slot == NO_SLOT || !machine_get(machine, (ValuePlace){slot, NO_CELL}, &value))
        return 0;
    return value.is_text ? value.text.length : number_to_double(value.number);
}

static void note_extremes(SearchCoverage *coverage, GArray *gauges, const Machine *machine) {
    for (guint i = 0; i < gauges->len; i++) {
        Gauge *gauge = &g_array_index(gauges, Gauge, i);
        double value = read_gauge(gauge, machine);
        coverage->news += value < gauge->lowest || value > gauge->highest;
        gauge->lowest = MIN(gauge->lowest, value);
        gauge->highest = MAX(gauge->highest, value);
    }
}

static void note_edge(SearchCoverage *coverage, StatementId to) {
    EdgeTally *edge = coverage_edge(&coverage->counts, to);
    if (++edge->hits >= edge->record) {
        coverage->new_edges += edge->record == 0;
        coverage->news++;
        edge->record = 2 * edge->hits;
    }
}

// Which PEEKs read the keyboard shows only when they run.
static void note_missed_poll(SearchCoverage *coverage, const Machine *machine) {
    Coverage *counts = &coverage->counts;
    guint64 misses = machine_keys_missed(machine);
    if (misses != counts->misses) {
        coverage->current->polls[counts->previous] = true;
        counts->statements[counts->previous].is_routine = false;
    }
    counts->misses = misses;
}

// A statement that needs a meter is not routine, and nor is the one after it, at which the meter is read.
static void begin_statement(SearchCoverage *coverage, const Machine *machine, StatementId statement) {
    if (coverage->current->program == coverage->program)
        coverage->reached[statement] = true;
    coverage->meter = cost_meter_start(machine, coverage->current->program, statement);
    bool is_metered = cost_meter_is_needed(&coverage->meter, machine);
    coverage->counts.previous = statement;
    coverage->counts.statements[statement].is_routine = !is_metered && !coverage->current->polls[statement];
    coverage->counts.routine_limit = is_metered ? 0 : coverage->spending_limit;
}

static bool arrive(void *context, Machine *machine, StatementId statement) {
    SearchCoverage *coverage = context;
    Program *program = machine_location(machine).program;
    note_missed_poll(coverage, machine);
    if (program != coverage->program && coverage->current->program == coverage->program)
        coverage->departure = coverage->counts.previous;
    enter_program(coverage, program);
    const CoveredStatement *covered = &coverage->counts.statements[statement];
    note_edge(coverage, statement);
    if (covered->gauges)
        note_extremes(coverage, covered->gauges, machine);
    coverage->counts.spent += covered->cost + cost_meter_read(&coverage->meter, machine);
    begin_statement(coverage, machine, statement);
    return coverage->current->polls[statement] || coverage->counts.spent >= coverage->spending_limit;
}

// Runs a machine that is ready until it stops, comes to a poll, or has spent about `allowance`.
static void coverage_run(SearchCoverage *coverage, Machine *machine, Probes *probes, guint64 allowance) {
    enter_program(coverage, machine_location(machine).program);
    coverage->counts.turn++;
    coverage->counts.misses = machine_keys_missed(machine);
    coverage->spending_limit = coverage->counts.spent + allowance;
    begin_statement(coverage, machine, machine_location(machine).statement);
    machine_run_probed(machine, allowance, &(Observer){.arrived = arrive, .context = coverage}, probes);
    coverage->counts.spent += cost_meter_read(&coverage->meter, machine);
}

static bool coverage_is_at_poll(const SearchCoverage *coverage, const Machine *machine) {
    Location location = machine_location(machine);
    const ProgramCoverage *covered = coverage->current->program == location.program
                                         ? coverage->current
                                         : g_hash_table_lookup(coverage->by_program, location.program);
    return machine_status(machine) == MACHINE_READY && covered && covered->polls[location.statement];
}

// States

// What things cost, in steps.
enum {
    TURN_COST = 12,
    COPY_COST = 100,
    CELLS_PER_STEP = 32,
    COMPILE_COST = 20, // for each statement
    RENDERING_COST = 20000,
};

enum {
    PROMPT_LIMIT = 200
};

struct SharedProbes {
    Probes *of_machine[SEARCH_SUBJECT_LIMIT];
};

static void shared_probes_clear(gpointer data) {
    SharedProbes *shared = data;
    for (guint i = 0; i < SEARCH_SUBJECT_LIMIT; i++)
        g_clear_pointer(&shared->of_machine[i], probes_free);
}

struct InputNode {
    grefcount references;
    InputNode *before;
    Input input; // a scripted key or an answer, which needs no step
    guint count; // how many times it came
};

static void input_node_unref(InputNode *node) {
    while (node && g_ref_count_dec(&node->references)) {
        InputNode *before = node->before;
        input_clear(&node->input);
        g_free(node);
        node = before;
    }
}

// Records an input and gives it to each machine but `skipped`, which may be NULL.
static void give(SearchState *state, Input input, guint count, const Machine *skipped) {
    InputNode *node = g_new(InputNode, 1);
    *node = (InputNode){.before = state->last_input, .input = input, .count = count};
    g_ref_count_init(&node->references);
    state->last_input = node;
    state->move_count += count;
    for (guint i = 0; i < state->context->count; i++) {
        for (guint n = 0; state->machines[i] != skipped && n < count; n++)
            input_apply(&input, state->machines[i]);
    }
}

guint64 search_context_spent(const SearchContext *context) {
    guint64 spent = context->overhead;
    for (guint i = 0; i < context->count; i++)
        spent += context->coverage[i].counts.spent;
    return spent;
}

SearchState *search_state_new(SearchContext *context, guint32 seed) {
    SearchState *state = g_new(SearchState, 1);
    *state = (SearchState){
        .context = context, .probes = g_rc_box_new0(SharedProbes), .seed = seed, .diff = output_diff_new()};
    for (guint i = 0; i < context->count; i++) {
        Program *program = context->coverage[i].program;
        state->machines[i] = machine_new(program, seed);
        state->probes->of_machine[i] = probes_new(plan_probes, &context->coverage[i]);
        machine_insert_disk(state->machines[i], context->coverage[i].disk, context->disk_use);
        context->overhead += COPY_COST + (guint64)COMPILE_COST * program->statement_count;
    }
    return state;
}

guint64 search_state_weight(const SearchState *state) {
    guint64 cells = 0;
    for (guint i = 0; i < state->context->count; i++)
        cells +=
            machine_cell_count(state->machines[i]) + machine_disk(state->machines[i])->used / sizeof(double);
    return cells;
}

SearchState *search_state_copy(const SearchState *state) {
    SearchState *copy = g_memdup2(state, sizeof *state);
    for (guint i = 0; i < state->context->count; i++)
        copy->machines[i] = machine_copy(state->machines[i]);
    copy->probes = g_rc_box_acquire(state->probes);
    if (copy->last_input)
        g_ref_count_inc(&copy->last_input->references);
    copy->diff = output_diff_copy(&state->diff);
    copy->prompt = state->prompt ? g_bytes_ref(state->prompt) : NULL;
    state->context->overhead +=
        COPY_COST * state->context->count + search_state_weight(state) / CELLS_PER_STEP;
    return copy;
}

void search_state_free(SearchState *state) {
    if (!state)
        return;
    for (guint i = 0; i < state->context->count; i++)
        machine_free(state->machines[i]);
    g_rc_box_release_full(state->probes, shared_probes_clear);
    input_node_unref(state->last_input);
    output_diff_clear(&state->diff);
    g_bytes_unref(state->prompt);
    g_free(state);
}

static Need machine_need(const SearchState *state, guint index) {
    const Machine *machine = state->machines[index];
    switch (machine_status(machine)) {
    case MACHINE_WANTS_ANSWER: return NEED_ANSWER;
    case MACHINE_WANTS_KEY: return NEED_KEY;
    case MACHINE_READY:
        return coverage_is_at_poll(&state->context->coverage[index], machine) &&
                       machine_keys_left(machine) == 0
                   ? NEED_KEY
                   : NEED_TIME;
    default: return NEED_NOTHING;
    }
}

// An answer waits until every machine is ready for one.
guint search_state_asker(const SearchState *state) {
    guint asker = 0;
    for (guint i = 1; i < state->context->count; i++) {
        if (machine_need(state, i) < machine_need(state, asker))
            asker = i;
    }
    return asker;
}

Need search_state_need(const SearchState *state) {
    for (guint i = 0; i < state->context->count; i++) {
        if (machine_lacks(state->machines[i]))
            return NEED_NOTHING;
    }
    return state->difference ? NEED_NOTHING : machine_need(state, search_state_asker(state));
}

void search_state_press(SearchState *state, Key key) {
    give(state, (Input){INPUT_SCRIPTED_KEY, .number = key}, 1, NULL);
}

void search_state_answer(SearchState *state, const char *answer) {
    give(state, (Input){INPUT_ANSWER, .text = g_bytes_new(answer, strlen(answer))}, 1, NULL);
}

// False if it used up its allowance.
static bool run_one(SearchState *state, guint index, guint64 allowance) {
    SearchCoverage *coverage = &state->context->coverage[index];
    Machine *machine = state->machines[index];
    guint64 missed = machine_keys_missed(machine);
    if (machine_need(state, index) != NEED_TIME)
        return true;
    guint64 steps = machine_steps(machine);
    coverage->departure = state->departure;
    coverage_run(coverage, machine, state->probes->of_machine[index], allowance);
    if (index == 0)
        state->departure = coverage->departure;
    state->context->statements_run += machine_steps(machine) - steps;
    if (machine_keys_missed(machine) > missed)
        give(state, (Input){INPUT_SCRIPTED_KEY, .number = KEY_NONE}, machine_keys_missed(machine) - missed,
             machine);
    return machine_status(machine) != MACHINE_READY || coverage_is_at_poll(coverage, machine);
}

// The devices' logs would otherwise grow, and be copied with the machine.
static void drain(SearchState *state, Machine *machine) {
    replay_discard_effects(machine);
    if (state->context->count > 1 || hardware_transcript_size(machine_hardware(machine)) == 0)
        return;
    g_autoptr(GBytes) printed = hardware_take_transcript(machine_hardware(machine));
    size_t size;
    const char *bytes = g_bytes_get_data(printed, &size);
    g_bytes_unref(state->prompt);
    state->prompt = g_bytes_new(bytes + size - MIN(size, PROMPT_LIMIT), MIN(size, PROMPT_LIMIT));
}

static void look(SearchState *state, bool is_at_rest) {
    guint renderings = state->diff.renderings;
    bool are_level =
        is_at_rest && (machine_keys_left(state->machines[0]) == machine_keys_left(state->machines[1]) ||
                       search_state_need(state) != NEED_TIME);
    state->difference = output_diff_look(&state->diff, state->machines, are_level);
    state->context->overhead += (guint64)RENDERING_COST * (state->diff.renderings - renderings) +
                                (are_level ? screen_cost(state->machines[0]) : 0);
}

bool search_state_take_turn(SearchState *state, guint64 allowance) {
    SearchContext *context = state->context;
    guint64 spent = search_context_spent(context);
    bool is_at_rest = true;
    for (guint i = 0; i < context->count; i++) {
        is_at_rest &= run_one(state, i, allowance);
        drain(state, state->machines[i]);
        context->overhead += TURN_COST;
    }
    if (context->count > 1)
        look(state, is_at_rest);
    state->cost += search_context_spent(context) - spent;
    return is_at_rest;
}

static void witness_add(Witness *witness, const Input *input) {
    Key key = input->number;
    if (input->text)
        g_ptr_array_add(witness->answers,
                        g_strndup(g_bytes_get_data(input->text, NULL) ?: "", g_bytes_get_size(input->text)));
    else
        g_array_append_val(witness->keys, key);
}

static void drop_idle_keys(const SearchState *state, GArray *keys) {
    guint untaken = keys->len;
    for (guint i = 0; i < state->context->count; i++)
        untaken = MIN(untaken, machine_keys_left(state->machines[i]));
    guint count = keys->len - untaken;
    while (count > 0 && g_array_index(keys, Key, count - 1) == KEY_NONE)
        count--;
    g_array_set_size(keys, count);
}

Witness *search_state_witness(const SearchState *state) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (InputNode *node = state->last_input; node; node = node->before)
        g_ptr_array_add(nodes, node);
    Witness *witness = witness_new(state->seed);
    for (guint i = nodes->len; i-- > 0;) {
        const InputNode *node = nodes->pdata[i];
        for (guint n = 0; n < node->count; n++)
            witness_add(witness, &node->input);
    }
    drop_idle_keys(state, witness->keys);
    return witness;
}
