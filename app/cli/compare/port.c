// Plays the games on a port, shortens the first on which it differs, and reports.
#include "app/cli/compare/port.h"

#include <unistd.h>

#include "app/cli/run/terminal.h"
#include "app/common/host_folder.h"

enum {
    SHORTENING_RUNS = 300,
    TIMEOUT_COST = 100, // in runs
    SHOWN_LINES = 20,
    ANSWER_LIMIT = 100000, // for --run, whose input may be endless
};

typedef struct {
    const char *path;
    const PortOptions *options;
    const RunOptions *run;
    SearchSubject subject;
    PortCommand *command;
    guint game_count, answer_count, key_count; // played, and of those games, cut at the keyboard
    guint runs_left;                           // for shortening
    bool is_given, has_trouble;

    // The shortest game so far on which the port differs
    Game *game;
    PortRun difference;
} PortCheck;

// A game that was cut for its length may be in an endless loop, and so may the port.
static bool differs(const Game *game, const PortRun *run) {
    return run->match == MATCH_DIFFERS || (run->match == MATCH_SO_FAR && game->ending != GAME_TOO_LONG);
}

// Returns whether the port differs, and then keeps the game.
static bool play(PortCheck *check, const Witness *witness, guint64 max_steps) {
    g_autoptr(Game) game =
        game_record(check->subject, witness, max_steps, check->is_given ? ANSWERS_ALL : ANSWERS_PLAIN);
    g_autoptr(Expectation) expectation =
        expectation_new(game, check->subject.program->dialect, check->options->is_loose);
    g_auto(PortRun) run = {0};
    check->has_trouble = !port_command_run(check->command, game, expectation, &run);
    check->runs_left -= MIN(check->runs_left, run.match == MATCH_SO_FAR ? TIMEOUT_COST : 1);
    if (!check->game) {
        check->game_count++;
        check->answer_count += game->witness->answers->len;
        check->key_count += game->ending == GAME_WANTS_KEY;
    }
    if (check->has_trouble || !differs(game, &run))
        return false;
    game_free(check->game);
    port_run_clear(&check->difference);
    check->game = g_steal_pointer(&game);
    check->difference = run;
    run = (PortRun){0};
    return true;
}

static Witness *try_shorter(const Witness *candidate, void *context) {
    PortCheck *check = context;
    return play(check, candidate, check->game->max_steps) ? witness_copy(check->game->witness) : NULL;
}

static bool has_runs_left(const void *context) {
    const PortCheck *check = context;
    return check->runs_left > 0 && !check->has_trouble;
}

// The answers after a difference can't matter, so they go first, by halving.
static void drop_late_answers(PortCheck *check) {
    for (guint least = 0; least < check->game->witness->answers->len && has_runs_left(check);) {
        g_autoptr(Witness) candidate = witness_copy(check->game->witness);
        guint middle = (least + candidate->answers->len) / 2;
        g_ptr_array_set_size(candidate->answers, (int)middle);
        if (!play(check, candidate, check->game->max_steps))
            least = middle + 1;
    }
}

static void play_all(PortCheck *check, const GameSet *games) {
    for (guint i = 0; i < games->covering->len + games->others->len && !check->game && !check->has_trouble;
         i++) {
        const Game *covering = i < games->covering->len ? games->covering->pdata[i] : NULL;
        GameScript script = covering ? (GameScript){covering->witness, covering->max_steps}
                                     : g_array_index(games->others, GameScript, i - games->covering->len);
        play(check, script.witness, script.max_steps);
    }
    if (!check->game)
        return;
    check->runs_left = SHORTENING_RUNS;
    drop_late_answers(check);
    witness_free(witness_shorten(witness_copy(check->game->witness),
                                 (WitnessTest){try_shorter, has_runs_left, check}));
}

// Nobody at a terminal could answer prompts that are not shown.
static void play_given(PortCheck *check) {
    const RunOptions *run = check->run;
    FILE *answers = run->answers ?: isatty(STDIN_FILENO) ? NULL : stdin;
    guint64 max_steps = run->text.max_steps ? run->max_steps : GAME_STEP_LIMIT;
    g_autoptr(Witness) witness = witness_new(run->seed);
    for (char *answer; answers && witness->answers->len < ANSWER_LIMIT && (answer = answer_read(answers));)
        g_ptr_array_add(witness->answers, answer);
    play(check, witness, max_steps);
}

// Reporting

static Mismatch locate(const PortCheck *check) {
    g_autoptr(Expectation) expectation =
        expectation_new(check->game, check->subject.program->dialect, check->options->is_loose);
    return expectation_locate(expectation, check->difference.printed);
}

static char *replay_command(const PortCheck *check) {
    const char *pairs[][2] = {
        {"--dialect", check->options->names_dialect ? check->subject.program->dialect->name : NULL},
        {"--disk", check->run->disk},
        {"--library", check->run->library},
        {"--command", check->options->command},
    };
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (check->options->is_loose)
        g_strv_builder_add(builder, "--loose");
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        if (pairs[i][1])
            g_strv_builder_add_many(builder, pairs[i][0], pairs[i][1], NULL);
    }
    if (check->path[0] == '-')
        g_strv_builder_add(builder, "--");
    g_strv_builder_add(builder, check->path);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *command =
        witness_command(check->game->witness, "compare --run", (const char *const *)words);
    return utf8_printable(command);
}

static const char *difference_kind(const PortCheck *check, const Mismatch *mismatch) {
    return check->difference.match == MATCH_SO_FAR  ? "timeout"
           : mismatch->rows[0] && mismatch->rows[1] ? "output"
                                                    : "ending";
}

static LineNumber line_of(const PortCheck *check, const Mismatch *mismatch) {
    Program *program = check->subject.program;
    return location_line((Location){program, MIN(mismatch->statement, program->statement_count)});
}

static JsonObject *describe_divergence(const PortCheck *check) {
    Mismatch mismatch = locate(check);
    JsonObject *divergence = json_object_new(), *values = json_object_new();
    json_object_set_string_member(divergence, "kind", difference_kind(check, &mismatch));
    json_object_set_int_member(divergence, "left", line_of(check, &mismatch));
    json_object_set_int_member(divergence, "row", mismatch.row);
    json_object_set_string_member(values, "left", mismatch.rows[0]);
    json_object_set_string_member(values, "right", mismatch.rows[1]);
    json_object_set_object_member(divergence, "values", values);
    json_object_set_string_member(divergence, "stderr", check->difference.errors);
    json_object_set_member(divergence, "witness", witness_to_json(check->game->witness));
    mismatch_clear(&mismatch);
    return divergence;
}

static void print_json(const PortCheck *check, const GameSet *games) {
    g_autoptr(JsonObject) root = json_object_new();
    JsonObject *left = json_object_new();
    json_object_set_int_member(root, "version", 1);
    json_object_set_string_member(left, "path", check->path);
    json_object_set_string_member(left, "dialect", check->subject.program->dialect->name);
    json_object_set_int_member(left, "lines", check->subject.program->line_count);
    json_object_set_object_member(root, "left", left);
    json_object_set_string_member(root, "command", check->options->command);
    json_object_set_object_member(root, "divergence", check->game ? describe_divergence(check) : NULL);
    if (games) {
        JsonObject *search = json_object_new();
        g_autofree char *replay = check->game ? replay_command(check) : NULL;
        json_object_set_int_member(search, "runs", check->game_count);
        json_object_set_int_member(search, "answers", check->answer_count);
        json_object_set_string_member(search, "replay", replay);
        game_set_describe_coverage(games, search);
        json_object_set_object_member(root, "search", search);
    }
    command_print_json(root);
}

static void print_indented(const char *indent, const char *rows) {
    for (const char *row = rows; *row; row += strcspn(row, "\n") + 1)
        printf("%s%.*s\n", indent, (int)strcspn(row, "\n"), row);
}

static void print_difference(const PortCheck *check) {
    const Program *program = check->subject.program;
    Mismatch mismatch = locate(check);
    g_autofree char *answers = count_of(check->game->witness->answers->len, "answer");
    printf("With %s, ", check->game->witness->answers->len > 0 ? answers : "no answers");
    if (check->difference.match == MATCH_SO_FAR)
        printf("the port's %g seconds ran out while the original was at", check->options->seconds);
    else
        fputs(!mismatch.rows[0]   ? "the port goes on where the original ends, at"
              : !mismatch.rows[1] ? "the port ends where the original goes on, at"
                                  : "they print different text at",
              stdout);
    printf(" line %u.\n", line_of(check, &mismatch));
    if (mismatch.statement < program->statement_count) {
        g_autofree char *line = program_quote(program, program_line_of(program, mismatch.statement)->span);
        printf("  %s\n", line);
    }
    putchar('\n');
    print_indented("           | ", mismatch.before);
    if (mismatch.rows[0])
        printf("  original | %s\n", mismatch.rows[0]);
    if (mismatch.rows[1])
        printf("  port     | %s\n", mismatch.rows[1]);
    if (mismatch.rows[0] && mismatch.rows[1] && !check->options->is_loose)
        printf("%*s\n", (int)(strlen("  port     | ") + mismatch.column), "^");
    if (*check->difference.errors)
        puts("\nThe port's standard error ends with:");
    print_indented("  ", check->difference.errors);
    mismatch_clear(&mismatch);
}

static void print_coverage(const GameSet *games) {
    const GArray *lines = games->missed_lines;
    if (games->branch_count > 0)
        printf("They take %u of the listing's %u branches.", games->taken_count, games->branch_count);
    for (guint i = 0; i < MIN(lines->len, SHOWN_LINES); i++)
        printf("%s %u",
               i > 0            ? ","
               : lines->len > 1 ? " The rest are on lines"
                                : " The rest are on line",
               g_array_index(lines, LineNumber, i));
    if (lines->len > SHOWN_LINES)
        printf(" and %u more", lines->len - SHOWN_LINES);
    fputs(lines->len > 0 ? ".\n" : games->branch_count > 0 ? "\n" : "", stdout);
}

static void print_text(const PortCheck *check, const GameSet *games) {
    if (check->options->tests)
        printf("Saved %u game%s in %s.\n", games->covering->len, plural(games->covering->len),
               check->options->tests);
    if (check->game) {
        print_difference(check);
    } else if (check->command) {
        g_autofree char *played = count_of(check->game_count, "game"),
                        *answers = count_of(check->answer_count, "answer");
        printf("The port prints what the original does in %s, with %s.\n", played, answers);
    }
    if (!check->game && check->key_count > 0)
        printf("%u stopped where the listing reads the keyboard, which a port can't be given.\n",
               check->key_count);
    if (games && check->game) {
        g_autofree char *command = replay_command(check);
        printf("\nTo see it again:\n  %s\n", command);
    } else if (games) {
        print_coverage(games);
    }
}

static int check_with(PortCheck *check) {
    const PortOptions *options = check->options;
    g_autoptr(GameSet) games =
        check->is_given ? NULL : games_search(check->subject, options->budget, options->game_limit);
    if (options->tests && !port_tests_write(options->tests, games, check->subject.program))
        return STATUS_TROUBLE;
    g_autoptr(PortCommand) command = check->command =
        options->command ? port_command_new(options->command, options->seconds) : NULL;
    if (options->command && !command)
        return STATUS_TROUBLE;
    terminal_catch_interrupts();
    if (check->is_given)
        play_given(check);
    else if (command)
        play_all(check, games);
    if (check->has_trouble)
        return STATUS_TROUBLE;
    (options->is_json ? print_json : print_text)(check, games);
    return check->game != NULL;
}

int port_check(const char *path, LoadOptions load, const PortOptions *options, RunOptions *run,
               bool is_given) {
    if (!run_options_find_library(run, path, &load) ||
        (options->tests && !port_tests_check_folder(options->tests)))
        return STATUS_TROUBLE;
    g_autoptr(Program) program = command_load_runnable(path, load);
    if (!program || !run_options_prepare(run, path))
        return STATUS_TROUBLE;
    g_autoptr(DiskSource) disk = run->disk ? disk_source_in(run->disk) : disk_source_beside(path);
    PortCheck check = {path, options, run, {.program = program, .disk = disk}, .is_given = is_given};
    int status = check_with(&check);
    game_free(check.game);
    port_run_clear(&check.difference);
    return status;
}
