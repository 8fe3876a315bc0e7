#include "analyzer/search/search.h"

#include "analyzer/search/generator.h"
#include "analyzer/search/state.h"

// Replaying what a search has found on new machines, to shorten it

enum {
    SLACK_STEPS = 20000, // a shorter witness may take a little longer to get there
    TURN_STEPS = 1 << 16,
};

typedef struct {
    const SearchState *found;
    SearchState *best;

    guint64 spending_limit;
    const SearchOptions *options;
} Shortener;

// Whether two lone machines have failed in the same way.
static bool search_states_fail_alike(const SearchState *left, const SearchState *right) {
    const Machine *a = left->machines[0];
    const Machine *b = right->machines[0];
    return machine_failure(a) && machine_failure(b) &&
           machine_failure(a)->error == machine_failure(b)->error &&
           machine_location(a).program == machine_location(b).program &&
           machine_location(a).statement == machine_location(b).statement;
}

// As `typein run` plays it: every key is there from the start, and after them each poll finds nothing.
static SearchState *replay(SearchContext *context, const Witness *witness, guint64 cost_limit) {
    SearchState *state = search_state_new(context, witness->seed);
    for (guint i = 0; i < witness->keys->len; i++)
        search_state_press(state, g_array_index(witness->keys, Key, i));
    context->overhead += witness->keys->len;
    for (guint answered = 0; state->cost < cost_limit;) {
        Need need = search_state_need(state);
        if (need == NEED_ANSWER && answered < witness->answers->len)
            search_state_answer(state, g_ptr_array_index(witness->answers, answered++));
        else if (need == NEED_KEY &&
                 machine_status(state->machines[search_state_asker(state)]) == MACHINE_READY)
            search_state_press(state, KEY_NONE);
        else if (need != NEED_TIME)
            break;
        search_state_take_turn(state, MIN(TURN_STEPS, cost_limit - state->cost));
    }
    return state;
}

static bool has_budget(const void *context) {
    const Shortener *shortener = context;
    return search_context_spent(shortener->found->context) < shortener->spending_limit;
}

static Witness *attempt(const Witness *candidate, void *context) {
    Shortener *shortener = context;
    const SearchState *model = shortener->best ?: shortener->found;
    g_autoptr(SearchState) state =
        replay(model->context, candidate, model->cost + model->cost / 2 + SLACK_STEPS);
    if (model->context->count > 1 ? !state->difference : !search_states_fail_alike(state, model))
        return NULL;
    if (shortener->options->is_goal &&
        !shortener->options->is_goal(state->machines[0], shortener->options->goal))
        return NULL;
    search_state_free(shortener->best);
    shortener->best = g_steal_pointer(&state);
    return search_state_witness(shortener->best);
}

// A state that ends as `found` does: with the same error in the same statement, or with machines that differ.
// It spends about `budget` steps beyond the first replay. NULL if even that ends otherwise.
static SearchState *shorten(const SearchState *found, const SearchOptions *options, guint64 budget) {
    Shortener shortener = {.found = found, .options = options};
    g_autoptr(Witness) whole = search_state_witness(found);
    Witness *replayed = attempt(whole, &shortener);
    if (!replayed)
        return NULL;
    shortener.spending_limit = search_context_spent(found->context) + budget;
    witness_free(witness_shorten(replayed, (WitnessTest){attempt, has_budget, &shortener}));
    return shortener.best;
}

// Exploring

enum {
    START_LIMIT = 400,
    START_CELL_LIMIT = 8 << 20, // of the arrays in all of them
    FIND_LIMIT = 40,
    MOVE_LIMIT = 20000,    // so that a witness fits on a command line
    LEAST_PATIENCE = 8000, // steps without input or a new jump
    LEAST_MOVES = 12,
    KEYS_PER_MOVE = 12,
    RETRY_LIMIT = 6,
    STALE_RUN_LIMIT = 20000, // a small program has shown all that it does long before the budget ends
};

// A place to play on from.
typedef struct {
    SearchState *state;
    guint visits;
} StartingPoint;

typedef struct {
    SearchContext context;
    SearchOptions options;
    guint64 budget;
    GRand *random;
    InputGenerator *generator;
    GArray *starts;   // StartingPoint
    GPtrArray *finds; // SearchState
    SearchResult *result;
} Search;

// One run, which may take back moves.
typedef struct {
    SearchState *state;
    SearchState *checkpoint; // before a recent move
    guint64 patience;
    guint moves_left;   // in keys
    guint unsaved;      // keys since the checkpoint
    guint retries_left; // before it gets anywhere again
    Novelty novelty;    // since it was last told of
} SearchRun;

static void starting_point_clear(gpointer start) {
    search_state_free(((StartingPoint *)start)->state);
}

static guint64 count_news(const SearchContext *context, bool only_edges) {
    guint64 news = 0;
    for (guint i = 0; i < context->count; i++)
        news += only_edges ? context->coverage[i].new_edges : context->coverage[i].news;
    return news;
}

static bool is_done(const Search *search) {
    return search_context_spent(&search->context) >= search->budget || search->result->is_exhaustive ||
           search->finds->len >= (search->context.count > 1 || search->options.is_goal ? 1 : FIND_LIMIT) ||
           g_cancellable_is_cancelled(search->options.cancellable);
}

// Each doubling is a little over half as likely, so long runs get a fair share of the budget.
static guint64 draw_length(Search *search, guint64 least) {
    const guint doubling_limit = 10;
    guint doublings = 0;
    while (doublings < doubling_limit && g_rand_int_range(search->random, 0, 100) < 52)
        doublings++;
    return least << doublings;
}

static guint draw_start(Search *search, bool wants_fresh) {
    guint first = g_rand_int_range(search->random, 0, search->starts->len);
    guint second = g_rand_int_range(search->random, 0, search->starts->len);
    const StartingPoint *starts = (const StartingPoint *)search->starts->data;
    return (starts[first].visits < starts[second].visits) == wants_fresh ? first : second;
}

static void keep_start(Search *search, const SearchState *state) {
    guint limit = CLAMP(START_CELL_LIMIT / (search_state_weight(state) + 1), 1, START_LIMIT);
    while (search->starts->len >= limit)
        g_array_remove_index_fast(search->starts, draw_start(search, false));
    StartingPoint start = {search_state_copy(state)};
    g_array_append_val(search->starts, start);
}

static bool is_random(const SearchContext *context) {
    return context->coverage[0].is_random || (context->count > 1 && context->coverage[1].is_random);
}

static SearchState *choose_start(Search *search) {
    SearchResult *result = search->result;
    if (search->starts->len == 0 || g_rand_int_range(search->random, 0, 100) < 15) {
        result->seeds = is_random(&search->context) ? result->seeds + 1 : 1;
        return search_state_new(&search->context, result->seeds - 1);
    }
    StartingPoint *start = &g_array_index(search->starts, StartingPoint, draw_start(search, true));
    start->visits++;
    return search_state_copy(start->state);
}

// A number too large to be typed in fails in every program.
static bool is_programs_fault(const Machine *machine) {
    if (!machine_failure(machine) || machine_lacks(machine))
        return false;
    Location location = machine_location(machine);
    return machine_failure(machine)->error != ERR_OVERFLOW ||
           location.program->statements[location.statement].kind != STMT_INPUT;
}

static bool is_wanted_crash(const Search *search, const Machine *machine) {
    const SearchOptions *options = &search->options;
    return is_programs_fault(machine) && (!options->is_goal || options->is_goal(machine, options->goal));
}

static void note_ending(Search *search, const SearchState *state) {
    for (guint i = 0; i < search->context.count; i++)
        search->result->unsupported = machine_lacks(state->machines[i]) ?: search->result->unsupported;
    search->result->is_exhaustive = state->move_count == 0 && !is_random(&search->context);
    if (search->options.played)
        return;
    if (search->context.count > 1 ? !state->difference : !is_wanted_crash(search, state->machines[0]))
        return;
    for (guint i = 0; i < search->finds->len; i++) {
        SearchState *known = g_ptr_array_index(search->finds, i);
        if (!search_states_fail_alike(known, state))
            continue;
        if (known->move_count <= state->move_count)
            return;
        g_ptr_array_remove_index(search->finds, i);
        break;
    }
    g_ptr_array_add(search->finds, search_state_copy(state));
}

static void make_move(Search *search, SearchRun *run) {
    bool is_key = search_state_need(run->state) == NEED_KEY;
    guint worth = is_key ? 1 : KEYS_PER_MOVE;
    run->unsaved += worth;
    if (!run->checkpoint || run->unsaved >= KEYS_PER_MOVE) {
        if (run->checkpoint && run->checkpoint->move_count < run->state->move_count)
            run->retries_left = RETRY_LIMIT;
        search_state_free(run->checkpoint);
        run->checkpoint = search_state_copy(run->state);
        run->unsaved = 0;
    }
    run->moves_left -= MIN(run->moves_left, worth);
    input_generator_move(search->generator, run->state);
    search->result->keys += is_key;
    search->result->answers += !is_key;
    search->result->longest = MAX(search->result->longest, run->state->move_count);
}

static void tell_of_run(const Search *search, SearchRun *run) {
    if (search->options.played) {
        g_autoptr(Witness) witness = search_state_witness(run->state);
        search->options.played(witness, machine_steps(run->state->machines[0]), run->novelty,
                               search->options.listener);
    }
    run->novelty = NOVELTY_NONE;
}

// False if the state is over, or is running on with no sign of getting anywhere.
static bool take_turn(Search *search, SearchRun *run) {
    const SearchContext *context = &search->context;
    guint64 news = count_news(context, false);
    guint64 edges = count_news(context, true);
    guint64 left = search->budget - MIN(search_context_spent(context), search->budget - 1);
    bool is_at_rest = search_state_take_turn(run->state, MIN(run->patience, left));
    bool is_over = search_state_need(run->state) == NEED_NOTHING;
    Novelty novelty = count_news(context, true) > edges   ? NOVELTY_JUMP
                      : count_news(context, false) > news ? NOVELTY_EXTREME
                                                          : NOVELTY_NONE;
    run->novelty = MAX(run->novelty, novelty);
    if (is_over) {
        note_ending(search, run->state);
    } else if (novelty != NOVELTY_NONE) {
        input_generator_reward(search->generator);
        keep_start(search, run->state);
    }
    return !is_over && (is_at_rest || novelty == NOVELTY_JUMP);
}

static bool take_back(Search *search, SearchRun *run) {
    if (!run->checkpoint || run->retries_left == 0)
        return false;
    run->retries_left--;
    input_generator_penalise(search->generator);
    search_state_free(run->state);
    run->state = search_state_copy(run->checkpoint);
    return true;
}

static void play(Search *search) {
    SearchRun run = {.state = choose_start(search), .retries_left = RETRY_LIMIT};
    run.patience = draw_length(search, LEAST_PATIENCE);
    run.moves_left = draw_length(search, (guint64)LEAST_MOVES * KEYS_PER_MOVE);
    input_generator_change_strategy(search->generator);
    search->result->runs++;
    while (run.moves_left > 0 && run.state->move_count < MOVE_LIMIT && !is_done(search)) {
        Need need = search_state_need(run.state);
        if (need == NEED_KEY || need == NEED_ANSWER)
            make_move(search, &run);
        if (take_turn(search, &run))
            continue;
        tell_of_run(search, &run);
        if (!take_back(search, &run))
            break;
    }
    tell_of_run(search, &run);
    search_state_free(run.state);
    search_state_free(run.checkpoint);
}

static void explore(Search *search) {
    for (guint stale = 0; stale < STALE_RUN_LIMIT && !is_done(search); stale++) {
        guint64 news = count_news(&search->context, false);
        play(search);
        if (count_news(&search->context, false) > news)
            stale = 0;
    }
    search->result->has_too_many_crashes = search->finds->len >= FIND_LIMIT;
    search->result->steps = search_context_spent(&search->context);
}

static void crash_clear(gpointer data) {
    Crash *crash = data;
    failure_clear(&crash->failure);
    witness_free(crash->witness);
    machine_free(crash->machine);
}

static int crash_compare(gconstpointer left, gconstpointer right) {
    const Crash *a = left;
    const Crash *b = right;
    return (a->statement > b->statement) - (a->statement < b->statement);
}

static void add_crash(GArray *crashes, const SearchState *state) {
    const Machine *machine = state->machines[0];
    Location location = machine_location(machine);
    bool is_own = location.program == state->context->coverage[0].program;
    Crash crash = {is_own ? location.statement : state->departure, *machine_failure(machine),
                   machine_steps(machine), search_state_witness(state), machine_copy(machine)};
    crash.failure.explanation = g_strdup(crash.failure.explanation);
    crash.failure.values = g_strdup(crash.failure.values);
    g_array_append_val(crashes, crash);
}

static void report_finds(Search *search) {
    for (guint i = 0; i < search->finds->len; i++) {
        g_autoptr(SearchState) state = shorten(g_ptr_array_index(search->finds, i), &search->options,
                                               search->budget / 2 / search->finds->len);
        if (state && search->context.count > 1)
            search->result->difference = search_state_witness(state);
        else if (state)
            add_crash(search->result->crashes, state);
    }
    g_array_sort(search->result->crashes, crash_compare);
}

static SearchResult *search_subjects(const SearchSubject *subjects, guint count, SearchOptions options) {
    Search search = {
        .context.count = count,
        .context.disk_use = options.played ? DISK_FOR_DATA : DISK_FOR_EVERYTHING,
        .options = options,
        .budget = options.budget ?: SEARCH_DEFAULT_BUDGET,
        .random = g_rand_new_with_seed(0),
        .starts = g_array_new(FALSE, FALSE, sizeof(StartingPoint)),
        .finds = g_ptr_array_new_with_free_func((GDestroyNotify)search_state_free),
        .result = g_new0(SearchResult, 1),
    };
    g_array_set_clear_func(search.starts, starting_point_clear);
    search.result->crashes = g_array_new(FALSE, FALSE, sizeof(Crash));
    g_array_set_clear_func(search.result->crashes, crash_clear);
    for (guint i = 0; i < count; i++)
        search.context.coverage[i] = coverage_new(subjects[i]);
    search.generator = input_generator_new(&search.context, options, search.random);

    explore(&search);
    if (!g_cancellable_is_cancelled(options.cancellable))
        report_finds(&search);

    g_debug("the search ran %" G_GUINT64_FORMAT " statements",
            search.context.statements_run); // for bench/confirm

    input_generator_free(search.generator);
    g_ptr_array_unref(search.finds);
    g_array_unref(search.starts);
    g_rand_free(search.random);
    for (guint i = 0; i < count; i++) {
        search.result->reached[i] = g_steal_pointer(&search.context.coverage[i].reached);
        coverage_clear(&search.context.coverage[i]);
    }
    return search.result;
}

SearchResult *search_crashes(SearchSubject subject, SearchOptions options) {
    return search_subjects(&subject, 1, options);
}

SearchResult *search_difference(SearchSubject left, SearchSubject right, SearchOptions options) {
    return search_subjects((SearchSubject[]){left, right}, 2, options);
}

void search_result_free(SearchResult *result) {
    g_array_unref(result->crashes);
    witness_free(result->difference);
    for (guint i = 0; i < SEARCH_SUBJECT_LIMIT; i++)
        g_free(result->reached[i]);
    g_free(result);
}

// Unlike count_of(), without separators: commas already divide the list.
static void append_count(GString *text, const char *before, guint64 count, const char *noun) {
    g_string_append_printf(text, "%s%" G_GUINT64_FORMAT " %s%s", before, count, noun, plural(count));
}

char *search_describe_effort(const SearchResult *result) {
    GString *text = g_string_new(NULL);
    append_count(text, "", result->runs, "run");
    append_count(text, " on ", result->seeds, "seed");
    append_count(text, ", with ", result->answers, "answer");
    append_count(text, " and ", result->keys, "key");
    if (result->longest > 0)
        append_count(text, "; the longest took ", result->longest, "move");
    if (result->has_too_many_crashes)
        g_string_append_printf(text, "; it stopped at %d crashes, and there may be more", FIND_LIMIT);
    return g_string_free(text, FALSE);
}
