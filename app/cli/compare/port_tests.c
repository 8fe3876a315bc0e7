// The games that cover a listing's branches, as files that any project's tests can use without typein.
#include <errno.h>
#include <glib/gstdio.h>

#include "app/cli/compare/port.h"
#include "base/file.h"

enum {
    SUITE_VERSION = 1
};

static const char runner[] =
    "#!/bin/sh\n"
    "# Usage: sh run.sh COMMAND [ARGUMENT...]\n"
    "# Gives the command each game's answers and random numbers, and compares what it prints with the "
    "original.\n"
    "# NAME.out is a whole game. NAME.start is one that goes on, so the command may print more.\n"
    "folder=$(dirname \"$0\") status=0\n"
    "for answers in \"$folder\"/*.in; do\n"
    "    game=${answers%.in} wanted=${answers%.in}.out spare=1\n"
    "    [ -e \"$wanted\" ] || wanted=$game.start spare=0\n"
    "    TYPEIN_RANDOM=$game.random timeout 10 \"$@\" <\"$answers\" 2>/dev/null |\n"
    "        head -c $(($(wc -c <\"$wanted\") + spare)) | diff -u \"$wanted\" - || status=1\n"
    "done\n"
    "exit $status\n";

bool port_tests_check_folder(const char *folder) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, &error);
    if (entries ? !g_dir_read_name(entries) : g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        return true;
    command_fail("%s: --save-tests needs a folder that is new or empty", folder);
    return false;
}

void game_set_describe_coverage(const GameSet *games, JsonObject *object) {
    JsonArray *lines = json_array_new();
    for (guint i = 0; i < games->missed_lines->len; i++)
        json_array_add_int_element(lines, g_array_index(games->missed_lines, LineNumber, i));
    json_object_set_int_member(object, "branches", games->branch_count);
    json_object_set_int_member(object, "taken", games->taken_count);
    json_object_set_array_member(object, "missed_lines", lines);
}

static void contents_clear(gpointer data) {
    FileContents *file = data;
    g_free((char *)file->path);
    g_free((char *)file->bytes);
}

static void add_file(GArray *files, const char *stem, const char *extension, const char *bytes, gsize size) {
    FileContents file = {g_strconcat(stem, extension, NULL), g_memdup2(bytes, size), size};
    g_array_append_val(files, file);
}

static JsonObject *add_game(GArray *files, const char *folder, guint number, const Game *game,
                            const Dialect *dialect) {
    g_autofree char *name = g_strdup_printf("%03u", number), *stem = g_build_filename(folder, name, NULL);
    g_autofree char *answers = game_answers(game);
    g_autoptr(GBytes) values = format_random_log(game->random_values);
    g_autoptr(GString) transcript = game_transcript(game, dialect, true);
    if (game->ending == GAME_ENDED && transcript->len > 0 && !g_str_has_suffix(transcript->str, "\n"))
        g_string_append_c(transcript, '\n');
    add_file(files, stem, ".in", answers, strlen(answers));
    add_file(files, stem, ".random", g_bytes_get_data(values, NULL), g_bytes_get_size(values));
    add_file(files, stem, game->ending == GAME_ENDED ? ".out" : ".start", transcript->str, transcript->len);

    JsonObject *entry = json_object_new();
    json_object_set_string_member(entry, "name", name);
    json_object_set_int_member(entry, "seed", game->witness->seed);
    json_object_set_string_member(entry, "stop", game_ending_name(game->ending));
    return entry;
}

bool port_tests_write(const char *folder, const GameSet *games, const Program *program) {
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(FileContents));
    g_array_set_clear_func(files, contents_clear);
    JsonArray *entries = json_array_new();
    for (guint i = 0; i < games->covering->len; i++)
        json_array_add_object_element(
            entries, add_game(files, folder, i + 1, games->covering->pdata[i], program->dialect));

    g_autoptr(JsonObject) index = json_object_new();
    json_object_set_int_member(index, "version", SUITE_VERSION);
    json_object_set_string_member(index, "dialect", program->dialect->name);
    game_set_describe_coverage(games, index);
    json_object_set_array_member(index, "games", entries);
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), index);
    g_autofree char *json = json_write(root, JSON_INDENTED), *text = g_strconcat(json, "\n", NULL);
    add_file(files, folder, "/index.json", text, strlen(text));
    add_file(files, folder, "/run.sh", runner, strlen(runner));

    g_autoptr(GError) error = NULL;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        command_fail("%s: %s", folder, g_strerror(errno));
    else if (!files_write((const FileContents *)files->data, files->len, &error))
        command_fail("%s", error->message);
    else
        return true;
    return false;
}
