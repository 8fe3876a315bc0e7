// `typein run` and `typein debug` on a pseudo-terminal. A test waits for what is printed, never for a time.
#include <pty.h>
#include <stdbool.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/app/shell.h"

enum {
    PATIENCE_SECONDS = 60
};

static const char *typein;

typedef struct {
    int ours, theirs; // the two ends
    struct termios modes;
    GPid child;
    GString *shown;
    gsize seen;
} Game;

static void take_terminal(G_GNUC_UNUSED gpointer unused) {
    setsid();
    ioctl(STDIN_FILENO, TIOCSCTTY, 0);
}

static Game start_command(const char *command, const char *dialect, const char *listing) {
    Game game = {.shown = g_string_new(NULL)};
    g_autofree char *path = scratch_path("game.bas");
    g_assert_true(g_file_set_contents(path, listing, -1, NULL));
    g_assert_no_errno(openpty(&game.ours, &game.theirs, NULL, NULL, &(struct winsize){25, 80}));
    g_assert_no_errno(tcgetattr(game.theirs, &game.modes));
    const char *words[] = {typein, command, "--dialect", dialect, path, NULL};
    g_assert_true(g_spawn_async_with_fds(NULL, (char **)words, NULL, G_SPAWN_DO_NOT_REAP_CHILD, take_terminal,
                                         NULL, &game.child, game.theirs, game.theirs, game.theirs, NULL));
    return game;
}

static Game start(const char *dialect, const char *listing) {
    return start_command("run", dialect, listing);
}

static void expect(Game *game, const char *text) {
    const char *found;
    while (!(found = strstr(game->shown->str + game->seen, text))) {
        if (!g_poll(&(GPollFD){game->ours, G_IO_IN}, 1, PATIENCE_SECONDS * 1000))
            g_error("waited in vain for %s", g_strescape(text, NULL));
        char bytes[4096];
        ssize_t length = read(game->ours, bytes, sizeof bytes);
        g_assert_cmpint(length, >, 0);
        g_string_append_len(game->shown, bytes, length);
    }
    game->seen = found - game->shown->str + strlen(text);
}

static void type(const Game *game, const char *keys) {
    g_assert_cmpint(write(game->ours, keys, strlen(keys)), ==, strlen(keys));
}

// Returns the wait status, once it has checked that the terminal is as it was.
static int finish(Game *game) {
    int status;
    g_assert_no_errno(waitpid(game->child, &status, 0));
    struct termios modes;
    g_assert_no_errno(tcgetattr(game->theirs, &modes));
    g_assert_cmphex(modes.c_lflag, ==, game->modes.c_lflag);
    g_assert_cmphex(modes.c_iflag, ==, game->modes.c_iflag);
    close(game->ours);
    close(game->theirs);
    g_string_free(game->shown, TRUE);
    return status;
}

static void test_teletype(void) {
    Game game = start("ms8k", "10 INPUT \"NAME\";A$:PRINT \"<\";CHR$(27);A$;\">\"");
    expect(&game, "\rNAME? ");
    type(&game, "adx\177a\r");
    expect(&game, "<ADA>");
    g_assert_cmpint(finish(&game), ==, 0);
}

static void test_screen(void) {
    Game game = start("gw", "10 COLOR 4:INPUT \"NAME\";A$:PRINT \"<\";A$;\">\"\n20 K$=INKEY$:IF K$=\"\" THEN "
                            "20\n30 PRINT ASC(MID$(K$,2))");
    expect(&game, ";38;2;170;0;0;48;2;0;0;0mNAME? ");
    type(&game, "Aa\033[Dd\r");
    expect(&game, "<Ada>");
    type(&game, "\033[A");
    expect(&game, "\033[?1049l");
    expect(&game, " 72 ");
    g_assert_cmpint(finish(&game), ==, 0);
}

static void test_break(void) {
    Game game = start("mc10", "10 PRINT \"GO\"\n20 GOTO 20");
    expect(&game, "GO");
    type(&game, "\003");
    expect(&game, "BREAK IN 20");
    int status = finish(&game);
    g_assert_cmpint(WEXITSTATUS(status), ==, 130);
}

static void test_terminated_in_graphics(void) {
    Game game = start("gw", "10 SCREEN 1:LINE (0,0)-(319,1),2,BF\n20 GOTO 20");
    expect(&game, "▀▀▀▀");
    g_assert_no_errno(kill(game.child, SIGTERM));
    expect(&game, "\033[?1049l");
    int status = finish(&game);
    g_assert_cmpint(WTERMSIG(status), ==, SIGTERM);
}

static void test_answer_in_graphics(void) {
    Game game = start("gw", "10 SCREEN 2:LINE (0,100)-(639,199),1,BF:INPUT \"NAME\";A$");
    expect(&game, "NAME?");
    type(&game, "XYZ");
    expect(&game, "XYZ");
    type(&game, "\r");
    expect(&game, "\033[?1049l");
    expect(&game, "XYZ");
    g_assert_cmpint(finish(&game), ==, 0);
}

// Keys typed before the editor has set the terminal's modes would be cooked, so each waits for its prompt.
static void command(Game *game, const char *keys, const char *reply) {
    expect(game, "(typein) ");
    type(game, keys);
    expect(game, reply);
}

static void test_debugger_editing(void) {
    Game game = start_command("debug", "ms8k", "10 INPUT \"NAME\";A$:PRINT \"<\";A$;\">\"\n20 GOTO 20");
    command(&game, "cont\t\r", "\rNAME? ");
    type(&game, "ada\r");
    expect(&game, "<ADA>");
    type(&game, "\003");
    expect(&game, "Paused at line 20");
    command(&game, "seek 3\1772\r", "At line 20, step 2");
    command(&game, "back\r", "step 1");
    command(&game, "\r", "step 0");
    command(&game, "\033[A\033[A\r", "step 2");
    command(&game, "\004", "\n");
    g_assert_cmpint(finish(&game), ==, 0);
}

static void test_debugger_graphics(void) {
    Game game = start_command("debug", "gw", "10 SCREEN 1:PSET (0,0)\n20 K$=INKEY$:IF K$=\"\" THEN 20");
    command(&game, "run\r", "\033[?1049h");
    expect(&game, "▘");
    type(&game, "Z");
    expect(&game, "Ended at line 20");
    command(&game, "who K$\r", "from \"\" to \"Z\"");
    command(&game, "quit\r", "\n");
    g_assert_cmpint(finish(&game), ==, 0);
}

static void test_editrc(void) {
    g_autofree char *path = g_build_filename(g_get_home_dir(), ".editrc", NULL);
    g_assert_true(g_file_set_contents(path, "bind ^G ed-move-to-beg\n", -1, NULL));
    Game game = start_command("debug", "ms8k", "10 END");
    command(&game, "6*7\007print \r", "= 42");
    command(&game, "quit\r", "\n");
    g_assert_cmpint(finish(&game), ==, 0);
}

static void test_files_are_kept(void) {
    const char *listing = "10 OPEN \"R\",1,\"N\",1:FIELD 1,1 AS A$:PUT 1,LOF(1)+1:PRINT \"RUN\";LOF(1)";
    Game game = start("gw", listing);
    expect(&game, "wrote N in the listing's store");
    g_assert_cmpint(finish(&game), ==, 0);
    game = start_command("debug", "gw", listing);
    command(&game, "run\r", "RUN 2");
    command(&game, "run\r", "RUN 3");
    command(&game, "quit\r", "\n");
    g_assert_cmpint(finish(&game), ==, 0);
    g_autofree char *beside = scratch_path("N");
    g_assert_false(g_file_test(beside, G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv) {
    use_scratch_home();
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 2);
    typein = argv[1];
    g_setenv("TERM", "xterm", TRUE);
    g_setenv("COLORTERM", "truecolor", TRUE);
    g_unsetenv("NO_COLOR");
    g_unsetenv("EDITRC");
    g_test_add_func("/terminal/teletype", test_teletype);
    g_test_add_func("/terminal/screen", test_screen);
    g_test_add_func("/terminal/break", test_break);
    g_test_add_func("/terminal/terminated-in-graphics", test_terminated_in_graphics);
    g_test_add_func("/terminal/answer-in-graphics", test_answer_in_graphics);
    g_test_add_func("/terminal/debugger-editing", test_debugger_editing);
    g_test_add_func("/terminal/debugger-graphics", test_debugger_graphics);
    g_test_add_func("/terminal/editrc", test_editrc);
    g_test_add_func("/terminal/files-are-kept", test_files_are_kept);
    return g_test_run();
}
