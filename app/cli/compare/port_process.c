// The port's input and its standard error are files in a private folder, so only its output needs watching.
#include <fcntl.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/cli/compare/port.h"
#include "app/cli/run/terminal.h"
#include "base/file.h"

enum {
    PRINTED_LIMIT = 16 << 20, // far more than a game's output, so only blanks can get there
    ERRORS_LIMIT = 1 << 20,
    ERROR_ROWS = 6,
    CHUNK_SIZE = 1 << 16,
};

struct PortCommand {
    GStrv words;
    gint64 time_limit; // in microseconds
    char *folder, *answers, *random_values, *errors;
};

PortCommand *port_command_new(const char *text, double seconds) {
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = NULL;
    char *folder =
        g_shell_parse_argv(text, NULL, &words, &error) ? g_dir_make_tmp("typein-XXXXXX", &error) : NULL;
    if (!folder) {
        command_fail("--command: %s", error->message);
        return NULL;
    }
    PortCommand *command = g_new(PortCommand, 1);
    *command = (PortCommand){g_steal_pointer(&words),
                             (gint64)(seconds * G_USEC_PER_SEC),
                             folder,
                             g_build_filename(folder, "answers", NULL),
                             g_build_filename(folder, "random", NULL),
                             g_build_filename(folder, "errors", NULL)};
    return command;
}

void port_command_free(PortCommand *command) {
    char *paths[] = {command->answers, command->random_values, command->errors, command->folder};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_remove(paths[i]);
        g_free(paths[i]);
    }
    g_strfreev(command->words);
    g_free(command);
}

char *game_answers(const Game *game) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < game->witness->answers->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)game->witness->answers->pdata[i]);
    return g_string_free(text, FALSE);
}

static void start_process_group(G_GNUC_UNUSED gpointer data) {
    setsid();
}

static bool start(const PortCommand *command, const Game *game, GPid *process, int *output, GError **error) {
    g_autofree char *answers = game_answers(game);
    g_autoptr(GBytes) values = format_random_log(game->random_values);
    FileContents files[] = {
        {command->answers, answers, strlen(answers)},
        {command->random_values, g_bytes_get_data(values, NULL), g_bytes_get_size(values)}};
    if (!files_write(files, G_N_ELEMENTS(files), error))
        return false;
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "TYPEIN_RANDOM", command->random_values, TRUE);
    int input = open(command->answers, O_RDONLY | O_CLOEXEC);
    int errors = open(command->errors, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    bool has_started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)command->words, (const char *const *)environment,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, start_process_group, NULL, input, -1, errors, NULL,
        NULL, 0, process, NULL, output, NULL, error);
    close(input);
    close(errors);
    return has_started;
}

static void watch(int output, gint64 deadline, const Expectation *expectation, PortRun *run) {
    g_autofree char *chunk = g_malloc(CHUNK_SIZE);
    for (gint64 left; run->match == MATCH_SO_FAR && !terminal_was_interrupted() &&
                      (left = deadline - g_get_monotonic_time()) > 0;) {
        if (poll(&(struct pollfd){output, POLLIN}, 1, (int)(left / G_TIME_SPAN_MILLISECOND) + 1) <= 0)
            continue;
        gssize count = read(output, chunk, CHUNK_SIZE);
        g_string_append_len(run->printed, chunk, MAX(count, 0));
        run->match =
            expectation_match(expectation, run->printed, count == 0 || run->printed->len > PRINTED_LIMIT);
    }
}

static char *read_errors(const char *path) {
    g_autoptr(GBytes) bytes = file_read_regular(path, ERRORS_LIMIT, NULL);
    g_autofree char *text = g_strchomp(g_strdup(bytes ? g_bytes_get_data(bytes, NULL) ?: "" : ""));
    g_auto(GStrv) rows = g_strsplit(text, "\n", 0);
    GString *last = g_string_new(NULL);
    for (guint count = g_strv_length(rows), i = count - MIN(count, ERROR_ROWS); i < count; i++) {
        g_autofree char *row = utf8_printable(rows[i]);
        g_string_append_printf(last, "%s\n", row);
    }
    return g_string_free(last, FALSE);
}

bool port_command_run(PortCommand *command, const Game *game, const Expectation *expectation, PortRun *run) {
    g_autoptr(GError) error = NULL;
    GPid process;
    int output;
    if (!start(command, game, &process, &output, &error)) {
        command_fail("--command: %s", error->message);
        return false;
    }
    *run = (PortRun){g_string_new(NULL), MATCH_SO_FAR};
    watch(output, g_get_monotonic_time() + command->time_limit, expectation, run);
    kill(-process, SIGKILL);
    waitpid(process, NULL, 0);
    close(output);
    run->errors = read_errors(command->errors);
    if (terminal_was_interrupted())
        command_fail("interrupted");
    return !terminal_was_interrupted();
}

void port_run_clear(PortRun *run) {
    if (run->printed)
        g_string_free(run->printed, TRUE);
    g_free(run->errors);
    *run = (PortRun){0};
}
