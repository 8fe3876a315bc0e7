// A port prints what its listing prints: for the cases of ports.txt, and for generated programs.
#include <glib/gstdio.h>

#include "analyzer/port/port.h"
#include "grammars/families/families.h"
#include "interp/run/run.h"
#include "interp/state/hardware.h"
#include "tests/analyzer/port/tangle.h"

enum {
    PROGRAMS = 200,
    STEPS = 3000,
    CASE_STEPS = 20000
};

typedef struct {
    char *listing, *port, *printed;
} Game;

typedef struct {
    char *folder;
    GArray *games;
} Batch;

static char *path_of(const Batch *batch, guint index, const char *extension) {
    return g_strdup_printf("%s/%u.%s", batch->folder, index, extension);
}

static void write_file(const Batch *batch, const char *extension, const char *text) {
    g_autofree char *path = path_of(batch, batch->games->len, extension);
    g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static char *printed_by(Machine *machine, const Dialect *dialect) {
    g_autoptr(GBytes) bytes = hardware_take_transcript(machine_hardware(machine));
    GString *text = g_string_new(NULL);
    gsize size = 0;
    const char *transcript = g_bytes_get_data(bytes, &size);
    for (gsize i = 0; i < size; i++) {
        if (g_ascii_isprint(transcript[i]) || transcript[i] == '\n' || dialect->prints_on_paper)
            g_string_append_c(text, transcript[i]);
        else
            charset_append_glyphs(dialect->charset, text, &transcript[i], 1);
    }
    return g_string_free(text, FALSE);
}

// Plays the listing, and leaves its port for Python to play. Returns that; or NULL if the run goes on, or if
// it fails and is no case.
static const char *add_game(Batch *batch, const char *listing, const Dialect *dialect, const char *answers,
                            bool is_case) {
    g_autoptr(Program) program = program_parse_text(listing, dialect);
    g_autoptr(Machine) machine = machine_new(program, 1);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    MachineStatus status = MACHINE_READY;
    for (const char *answer = answers;
         (status = machine_run(machine, is_case ? CASE_STEPS : STEPS, &(Observer){.random_log = numbers})) ==
             MACHINE_WANTS_ANSWER &&
         *answer;
         answer = strchr(answer, '\n') + 1)
        machine_answer(machine, (Text){answer, strcspn(answer, "\n")});
    if (status == MACHINE_READY || (status == MACHINE_FAILED && !is_case))
        return NULL;
    g_autoptr(GPtrArray) refusals = g_ptr_array_new_with_free_func(g_free);
    GString *port = port_to_python(program, (PortOptions){"game.bas"}, refusals);
    if (!port)
        return NULL;
    g_autoptr(GString) log = g_string_new(NULL);
    for (guint i = 0; i < numbers->len; i++)
        g_string_append_printf(log, "%.17g\n", g_array_index(numbers, double, i));
    write_file(batch, "py", port->str);
    write_file(batch, "in", answers);
    write_file(batch, "random", log->str);
    Game game = {g_strdup_printf("%s:\n%s", dialect->name, listing), g_string_free(port, FALSE),
                 printed_by(machine, dialect)};
    g_array_append_val(batch->games, game);
    return game.port;
}

static Batch batch_start(void) {
    return (Batch){g_dir_make_tmp("typein-port-XXXXXX", NULL), g_array_new(FALSE, FALSE, sizeof(Game))};
}

// Blanks at the ends of rows can't be seen, and a screen's transcript has only some of them.
static char *trimmed(const char *text) {
    g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
    for (char **row = rows; *row; row++)
        g_strchomp(*row);
    return g_strchomp(g_strjoinv("\n", rows));
}

static void batch_finish(Batch *batch) {
    int status = 0;
    char script[] = SOURCE_ROOT "/tests/analyzer/port/play.py";
    g_assert_true(g_spawn_sync(NULL, (char *[]){PYTHON, "-I", script, batch->folder, NULL}, NULL, 0, NULL,
                               NULL, NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    for (guint i = 0; i < batch->games->len; i++) {
        Game *game = &g_array_index(batch->games, Game, i);
        g_autofree char *path = path_of(batch, i, "out");
        g_autofree char *output = NULL;
        g_assert_true(g_file_get_contents(path, &output, NULL, NULL));
        g_autofree char *got = trimmed(output);
        g_autofree char *wanted = trimmed(game->printed);
        if (!g_str_equal(got, wanted)) {
            g_printerr("%s\nprints:\n%s\nbut its port:\n%s\n%s\n", game->listing, wanted, got, game->port);
            g_test_fail();
        }
        for (const char *const *extension = (const char *[]){"py", "in", "random", "out", NULL}; *extension;
             extension++) {
            g_autofree char *file = path_of(batch, i, *extension);
            g_remove(file);
        }
        g_free(game->listing);
        g_free(game->port);
        g_free(game->printed);
    }
    g_rmdir(batch->folder);
    g_free(batch->folder);
    g_array_unref(batch->games);
}

static void add_case(Batch *batch, char **rows, const Dialect *dialect) {
    g_autoptr(GString) listing = g_string_new(NULL);
    g_autoptr(GString) answers = g_string_new(NULL);
    for (char **row = rows + 1; *row; row++) {
        if (g_ascii_isdigit(**row) || **row == '<')
            g_string_append_printf(**row == '<' ? answers : listing, "%s\n", *row + (**row == '<'));
    }
    const char *port = add_game(batch, listing->str, dialect, answers->str, true);
    if (!port)
        g_error("%s: on %s it is refused, or does not end", rows[0], dialect->name);
    for (char **row = rows + 1; *row; row++) {
        if ((**row == '+' || **row == '-') && (strstr(port, *row + 2) != NULL) != (**row == '+'))
            g_error("%s: `%s` does not hold for:\n%s", rows[0], *row, port);
    }
}

static void test_cases(void) {
    g_autofree char *file = NULL;
    g_assert_true(g_file_get_contents(SOURCE_ROOT "/tests/analyzer/port/ports.txt", &file, NULL, NULL));
    g_auto(GStrv) cases = g_strsplit(file, "\n=== ", -1);
    Batch batch = batch_start();
    for (char **one = cases + 1; *one; one++) {
        g_auto(GStrv) rows = g_strsplit(*one, "\n", -1);
        g_autofree char *heading = g_strndup(*one, strcspn(*one, " "));
        g_auto(GStrv) names = g_strsplit(heading, ",", -1);
        for (guint i = 0; i < DIALECT_COUNT; i++) {
            if (g_str_equal(heading, "all") ||
                g_strv_contains((const char *const *)names, dialect_at(i)->name))
                add_case(&batch, rows, dialect_at(i));
        }
    }
    g_assert_cmpuint(batch.games->len, >, g_strv_length(cases));
    batch_finish(&batch);
}

static void test_generated_programs(void) {
    guint count = g_test_thorough() ? 50 * PROGRAMS : PROGRAMS;
    Batch batch = batch_start();
    for (guint seed = 0; seed < count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const Dialect *dialect = dialect_at(seed % DIALECT_COUNT);
        g_autofree char *text = generate_tangle(random, dialect);
        add_game(&batch, text, dialect, "1\n3\n0\n2\n5\n4\n1\n2\n", false);
    }
    g_assert_cmpuint(batch.games->len, >, count / 5);
    batch_finish(&batch);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/port/cases", test_cases);
    g_test_add_func("/port/generated", test_generated_programs);
    return g_test_run();
}
