// A teletype on a terminal: the output scrolls, and answers are typed with libedit.
#include <histedit.h>

#include "app/cli/run/answers.h"
#include "app/cli/run/pace.h"
#include "app/cli/run/paper.h"
#include "app/cli/run/terminal.h"

enum {
    HISTORY_LINES = 100,
    PROMPT_LIMIT = 256,
};

typedef struct {
    Session *session;
    EditLine *editor;
    History *history;
    GString *open_line; // what is printed after the last line end, which the editor redraws as its prompt
} Teletypist;

static char *prompt_of(EditLine *editor) {
    Teletypist *typist = NULL;
    el_get(editor, EL_CLIENTDATA, &typist);
    return typist->open_line->str;
}

static void open_editor(Teletypist *typist) {
    HistEvent event;
    typist->history = history_init();
    history(typist->history, &event, H_SETSIZE, HISTORY_LINES);
    typist->editor = el_init("typein", stdin, stdout, stderr);
    el_set(typist->editor, EL_CLIENTDATA, typist);
    el_set(typist->editor, EL_PROMPT, prompt_of);
    el_set(typist->editor, EL_SIGNAL, 1);
    el_set(typist->editor, EL_EDITOR, "emacs");
    el_set(typist->editor, EL_HIST, history, typist->history);
}

static void print_transcript(Teletypist *typist) {
    g_autoptr(GString) text = paper_take(typist->session->machine, PAPER_FOR_TERMINAL);
    fputs(text->str, stdout);
    fflush(stdout);
    for (const char *at = text->str; *at; at++) {
        if (*at == '\n' || *at == '\r')
            g_string_truncate(typist->open_line, 0);
        else if (!g_ascii_iscntrl(*at) && typist->open_line->len < PROMPT_LIMIT)
            g_string_append_c(typist->open_line, *at);
    }
}

// False at the end of the input or at Ctrl-C. The terminal has echoed the answer, so the machine's echo is
// dropped.
static bool ask_player(Teletypist *typist) {
    Machine *machine = typist->session->machine;
    int length = 0;
    putchar('\r');
    const char *line = el_gets(typist->editor, &length);
    if (!line || terminal_was_interrupted())
        return false;
    HistEvent event;
    history(typist->history, &event, H_ENTER, line);
    g_autofree char *capitals = g_ascii_strup(line, -1);
    answer_with_line(machine, capitals, strlen(capitals));
    g_bytes_unref(console_take_transcript(machine_console(machine)));
    g_string_truncate(typist->open_line, 0);
    return true;
}

static void play(Teletypist *typist) {
    Session *session = typist->session;
    Pace pace = pace_start(session);
    while (session_can_go_on(session)) {
        gint64 rest = pace_run(&pace, session);
        print_transcript(typist);
        g_usleep(rest);
        if (machine_status(session->machine) == MACHINE_READY || session_answer(session))
            continue;
        if (machine_status(session->machine) != MACHINE_WANTS_ANSWER || !ask_player(typist))
            return;
        pace_resume(&pace, session);
    }
}

void session_play_teletype(Session *session) {
    g_autoptr(GString) open_line = g_string_new(NULL);
    Teletypist typist = {session, .open_line = open_line};
    terminal_acquire(TERMINAL_SCROLLING);
    open_editor(&typist);
    play(&typist);
    if (terminal_was_interrupted())
        machine_break(session->machine);
    print_transcript(&typist);
    if (open_line->len > 0)
        putchar('\n');
    el_end(typist.editor);
    history_end(typist.history);
    terminal_release();
}
