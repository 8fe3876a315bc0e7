#include "analyzer/search/games.h"

#include "analyzer/flow/graph.h"
#include "analyzer/search/generator.h"

const char *game_ending_name(GameEnding ending) {
    static const char *const names[] = {[GAME_ENDED] = "end",
                                        [GAME_WAITING] = "input",
                                        [GAME_FAILED] = "error",
                                        [GAME_WANTS_KEY] = "key",
                                        [GAME_TOO_LONG] = "steps"};
    return names[ending];
}

// Branches

enum {
    WAY_LIMIT = 64,
    NO_WAY = WAY_LIMIT,
};

// For each statement, a bit for each of its ways.
typedef guint64 Ways;

// Targets that are the same line are one way. Running off an ON list is none, since few listings can.
static guint way_taken(const Program *program, StatementId from, StatementId to) {
    const Stmt *statement = &program->statements[from];
    if (statement->kind == STMT_IF || statement->kind == STMT_WHILE || statement->kind == STMT_NEXT)
        return to != from + 1;
    bool is_on = statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB;
    for (guint way = 0; is_on && way < MIN(statement->targets.count, WAY_LIMIT); way++) {
        if (statement->targets.items[way].statement == to)
            return way;
    }
    return NO_WAY;
}

static Ways possible_ways(const Graph *graph, StatementId id) {
    Ways ways = 0;
    FOR_EACH_EDGE_FROM(edge, graph, id) {
        guint way =
            edge->kind & (EDGE_AFTER_CALL | EDGE_GUESS) ? NO_WAY : way_taken(graph->program, id, edge->to);
        ways |= way == NO_WAY ? 0 : (Ways)1 << way;
    }
    return graph_reaches(graph, id) ? ways : 0;
}

// Whether it was not there yet.
static bool add_way(Ways *taken, StatementId from, guint way) {
    bool is_new = !(taken[from] >> way & 1);
    taken[from] |= (Ways)1 << way;
    return is_new;
}

// Recording

enum {
    OUTPUT_LIMIT = 1 << 20
};

typedef struct {
    Game *game;
    const Program *program;
    Ways *taken;
} Recorder;

static void take_output(Game *game, Machine *machine, bool is_echo) {
    if (hardware_transcript_size(machine_hardware(machine)) == 0)
        return;
    g_autoptr(GBytes) printed = hardware_take_transcript(machine_hardware(machine));
    g_string_append_len(game->output, g_bytes_get_data(printed, NULL), (gssize)g_bytes_get_size(printed));
    g_array_append_vals(game->pieces, &(OutputPiece){game->output->len, game->last, is_echo}, 1);
}

static void note_branch(Recorder *recorder, const Machine *machine, StatementId to) {
    Game *game = recorder->game;
    guint way = game->last == NO_STATEMENT ? NO_WAY : way_taken(recorder->program, game->last, to);
    if (way != NO_WAY && add_way(recorder->taken, game->last, way))
        g_array_append_vals(
            game->branches,
            &(TakenBranch){game->last, way, game->witness->answers->len, machine_steps(machine)}, 1);
}

static bool arrive(void *context, Machine *machine, StatementId statement) {
    Recorder *recorder = context;
    Game *game = recorder->game;
    if (machine_keys_missed(machine) > 0)
        return true;
    take_output(game, machine, false);
    note_branch(recorder, machine, statement);
    bool is_own = machine_location(machine).program == recorder->program &&
                  statement < recorder->program->statement_count;
    game->last = is_own ? statement : NO_STATEMENT;
    return game->output->len >= OUTPUT_LIMIT;
}

static GameEnding ending_of(const Machine *machine) {
    if (machine_keys_missed(machine) > 0)
        return GAME_WANTS_KEY;
    switch (machine_status(machine)) {
    case MACHINE_ENDED: return GAME_ENDED;
    case MACHINE_WANTS_ANSWER: return GAME_WAITING;
    case MACHINE_WANTS_KEY: return GAME_WANTS_KEY;
    case MACHINE_READY: return GAME_TOO_LONG;
    default: return GAME_FAILED;
    }
}

Game *game_record(SearchSubject subject, const Witness *witness, guint64 max_steps, AnswerChoice choice) {
    Game *game = g_new(Game, 1);
    *game = (Game){witness_new(witness->seed),
                   max_steps,
                   .last = subject.program->statement_count > 0 ? 0 : NO_STATEMENT,
                   .output = g_string_new(NULL),
                   .pieces = g_array_new(FALSE, FALSE, sizeof(OutputPiece)),
                   .random_values = g_array_new(FALSE, FALSE, sizeof(double)),
                   .branches = g_array_new(FALSE, FALSE, sizeof(TakenBranch))};
    g_autofree Ways *taken = g_new0(Ways, subject.program->statement_count + 1);
    Recorder recorder = {game, subject.program, taken};
    Observer observer = {.arrived = arrive, .context = &recorder, .random_log = game->random_values};
    g_autoptr(Machine) machine = witness_start(game->witness, subject.program, subject.disk);
    GPtrArray *given = game->witness->answers;
    Variables *variables = variables_new(subject.program);
    while (machine_run(machine, max_steps - machine_steps(machine), &observer) == MACHINE_WANTS_ANSWER &&
           given->len < witness->answers->len) {
        const char *answer = witness->answers->pdata[given->len];
        if (choice == ANSWERS_PLAIN && game->last != NO_STATEMENT &&
            !answer_is_plain(variables, &subject.program->statements[game->last], answer))
            break;
        take_output(game, machine, false);
        machine_answer(machine, text_of(answer));
        take_output(game, machine, true);
        g_ptr_array_add(given, g_strdup(answer));
    }
    variables_free(variables);
    game->ending = ending_of(machine);
    game->steps = machine_steps(machine);
    if (game->ending == GAME_ENDED || game->ending == GAME_WAITING)
        take_output(game, machine, false);
    if (machine_status(machine) == MACHINE_ENDED)
        note_branch(&recorder, machine, machine_location(machine).statement);
    return game;
}

void game_free(Game *game) {
    if (!game)
        return;
    witness_free(game->witness);
    g_string_free(game->output, TRUE);
    g_array_unref(game->pieces);
    g_array_unref(game->random_values);
    g_array_unref(game->branches);
    g_free(game);
}

// Gathering the search's runs

enum {
    SPARE_STEPS = 20000, // to show what follows a branch
    START_COST = 20,     // in steps for each statement, to make a machine
    SHORTENING_SHARE = 3,
    OTHER_STEP_LIMIT = 100000, // for each of the many games that cover no branch
};

typedef struct {
    GArray *scripts[NOVELTY_JUMP + 1]; // GameScript: all that found a jump, and a fair sample of the others
    guint offered[NOVELTY_JUMP + 1];
    guint limit;
    GHashTable *seen; // hashes of witnesses
    GRand *random;
} Sampler;

static void script_clear(gpointer script) {
    witness_free(((GameScript *)script)->witness);
}

static GArray *scripts_new(void) {
    GArray *scripts = g_array_new(FALSE, FALSE, sizeof(GameScript));
    g_array_set_clear_func(scripts, script_clear);
    return scripts;
}

static guint hash_answers(const Witness *witness) {
    guint hash = witness->seed;
    for (guint i = 0; i < witness->answers->len; i++)
        hash = (hash ^ g_str_hash(witness->answers->pdata[i])) * 16777619U;
    return hash;
}

static void offer(const Witness *witness, guint64 steps, Novelty novelty, void *listener) {
    Sampler *sampler = listener;
    GArray *scripts = sampler->scripts[novelty];
    if (!g_hash_table_add(sampler->seen, GUINT_TO_POINTER(hash_answers(witness))) && novelty != NOVELTY_JUMP)
        return;
    guint place = g_rand_int_range(sampler->random, 0, (gint32)++sampler->offered[novelty]);
    if (novelty != NOVELTY_JUMP && scripts->len == sampler->limit) {
        if (place >= scripts->len)
            return;
        g_array_remove_index_fast(scripts, place);
    }
    g_array_append_vals(
        scripts,
        &(GameScript){witness_copy(witness),
                      MIN(steps + SPARE_STEPS, novelty == NOVELTY_JUMP ? GAME_STEP_LIMIT : OTHER_STEP_LIMIT)},
        1);
}

static int compare_scripts(gconstpointer left, gconstpointer right) {
    const GameScript *a = left, *b = right;
    return a->witness->answers->len != b->witness->answers->len
               ? (int)a->witness->answers->len - (int)b->witness->answers->len
               : (a->max_steps > b->max_steps) - (a->max_steps < b->max_steps);
}

static void move_scripts(GArray *from, GArray *to, guint limit) {
    for (guint i = 0; i < from->len && to->len < limit; i++) {
        GameScript *script = &g_array_index(from, GameScript, i);
        g_array_append_vals(to, &(GameScript){g_steal_pointer(&script->witness), script->max_steps}, 1);
    }
}

// Choosing the games that cover the branches

// Adds the game's branches to `taken`. Returns the last that was not there, or NULL.
static const TakenBranch *add_branches(const Game *game, Ways *taken) {
    const TakenBranch *last = NULL;
    for (guint i = 0; i < game->branches->len; i++) {
        const TakenBranch *branch = &g_array_index(game->branches, TakenBranch, i);
        last = add_way(taken, branch->from, branch->way) ? branch : last;
    }
    return last;
}

typedef struct {
    SearchSubject subject;
    Game *game;
    const Ways *by_others; // the branches that it need not take
    guint64 budget;        // in steps, that is left
} GameShortener;

static guint count_own_branches(const Game *game, const Ways *by_others) {
    guint count = 0;
    for (guint i = 0; i < game->branches->len; i++) {
        TakenBranch branch = g_array_index(game->branches, TakenBranch, i);
        count += !(by_others[branch.from] >> branch.way & 1);
    }
    return count;
}

static bool keeps_own_branches(const GameShortener *shortener, const Game *shorter) {
    g_autofree Ways *taken =
        g_memdup2(shortener->by_others, (shortener->subject.program->statement_count + 1) * sizeof(Ways));
    add_branches(shorter, taken);
    return count_own_branches(shortener->game, taken) == 0;
}

static Witness *try_shorter(const Witness *candidate, void *context) {
    GameShortener *shortener = context;
    g_autoptr(Game) game =
        game_record(shortener->subject, candidate, shortener->game->max_steps, ANSWERS_PLAIN);
    shortener->budget -= MIN(shortener->budget,
                             game->steps + (guint64)START_COST * shortener->subject.program->statement_count);
    if (!keeps_own_branches(shortener, game))
        return NULL;
    game_free(shortener->game);
    shortener->game = g_steal_pointer(&game);
    return witness_copy(shortener->game->witness);
}

static bool has_budget(const void *context) {
    return ((const GameShortener *)context)->budget > 0;
}

// Drops each game that the others make needless, and shortens the rest.
static void prune(SearchSubject subject, GPtrArray *games, guint64 budget) {
    for (guint i = games->len; i-- > 0;) {
        g_autofree Ways *by_others = g_new0(Ways, subject.program->statement_count + 1);
        for (guint other = 0; other < games->len; other++) {
            if (other != i)
                add_branches(games->pdata[other], by_others);
        }
        if (games->len > 1 && count_own_branches(games->pdata[i], by_others) == 0) {
            g_ptr_array_remove_index(games, i);
            continue;
        }
        GameShortener shortener = {subject, games->pdata[i], by_others, budget / games->len};
        if (shortener.game->branches->len > 0)
            witness_free(witness_shorten(witness_copy(shortener.game->witness),
                                         (WitnessTest){try_shorter, has_budget, &shortener}));
        games->pdata[i] = shortener.game;
    }
}

// Each ends soon after the last branch that it adds.
static GPtrArray *choose_covering(SearchSubject subject, GArray *scripts) {
    GPtrArray *games = g_ptr_array_new_with_free_func((GDestroyNotify)game_free);
    g_autofree Ways *taken = g_new0(Ways, subject.program->statement_count + 1);
    g_array_sort(scripts, compare_scripts);
    for (guint i = 0; i < scripts->len; i++) {
        const GameScript *script = &g_array_index(scripts, GameScript, i);
        g_autoptr(Game) whole = game_record(subject, script->witness, script->max_steps, ANSWERS_PLAIN);
        const TakenBranch *last = add_branches(whole, taken);
        if (last) {
            g_ptr_array_set_size(whole->witness->answers, (int)last->answers);
            g_ptr_array_add(games,
                            game_record(subject, whole->witness,
                                        MIN(last->steps + SPARE_STEPS, script->max_steps), ANSWERS_PLAIN));
        } else if (games->len == 0 && i + 1 == scripts->len) {
            g_ptr_array_add(games, g_steal_pointer(&whole));
        }
    }
    return games;
}

static void count_branches(GameSet *set, const Program *program) {
    g_autofree Ways *taken = g_new0(Ways, program->statement_count + 1);
    for (guint i = 0; i < set->covering->len; i++)
        add_branches(set->covering->pdata[i], taken);
    Variables *variables = variables_new(program);
    Graph *graph = graph_new(variables);
    for (guint i = 0; i < program->line_count; i++) {
        bool is_missed = false;
        for (StatementId id = program->lines[i].first; id < program->lines[i].end; id++) {
            Ways possible = possible_ways(graph, id) | taken[id];
            set->branch_count += __builtin_popcountll(possible);
            set->taken_count += __builtin_popcountll(taken[id]);
            is_missed |= possible != taken[id];
        }
        if (is_missed)
            g_array_append_val(set->missed_lines, program->lines[i].number);
    }
    graph_free(graph);
    variables_free(variables);
}

static void find_element(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                         void *found) {
    *(bool *)found |= expr->kind == EXPR_ELEMENT;
}

// Ports go wrong most at the limits of loops and subscripts.
static GArray *list_targets(const Program *program) {
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(StatementId));
    for (StatementId id = 0; id < program->statement_count; id++) {
        bool is_target = program->statements[id].kind == STMT_FOR;
        stmt_visit_all(&program->statements[id], find_element, &is_target);
        if (is_target)
            g_array_append_val(targets, id);
    }
    return targets;
}

GameSet *games_search(SearchSubject subject, guint64 budget, guint other_limit) {
    g_autoptr(GArray) plain = scripts_new(), extreme = scripts_new(), jumping = scripts_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    g_autoptr(GArray) targets = list_targets(subject.program);
    Sampler sampler = {{plain, extreme, jumping}, .limit = other_limit, .seen = seen, .random = random};
    subject.targets = (const StatementId *)targets->data;
    subject.target_count = targets->len;
    search_result_free(search_crashes(subject, (SearchOptions){budget, .gives_plain_answers = true,
                                                               .played = offer, .listener = &sampler}));
    if (jumping->len == 0)
        g_array_append_vals(jumping, &(GameScript){witness_new(0), SPARE_STEPS}, 1);

    GameSet *set = g_new(GameSet, 1);
    *set = (GameSet){choose_covering(subject, jumping), scripts_new(),
                     .missed_lines = g_array_new(FALSE, FALSE, sizeof(LineNumber))};
    prune(subject, set->covering, (budget ?: SEARCH_DEFAULT_BUDGET) / SHORTENING_SHARE);
    count_branches(set, subject.program);
    move_scripts(extreme, set->others, other_limit - MIN(plain->len, other_limit / 2));
    move_scripts(plain, set->others, other_limit);
    move_scripts(jumping, set->others, other_limit);
    g_array_sort(set->others, compare_scripts);
    return set;
}

void game_set_free(GameSet *set) {
    g_ptr_array_unref(set->covering);
    g_array_unref(set->others);
    g_array_unref(set->missed_lines);
    g_free(set);
}
