#include "app/cli/run/answers.h"

enum {
    LINE_LIMIT = 1 << 16 // so that a file with no line ends is still read in pieces
};

void answer_with_line(Machine *machine, const char *line, size_t length) {
    if (!g_utf8_validate_len(line, length, NULL)) {
        machine_answer(machine, (Text){line, length});
        return;
    }
    const Charset *charset = machine_location(machine).program->dialect->charset;
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (const char *at = line; at < line + length; at = g_utf8_next_char(at)) {
        guint8 byte;
        g_string_append_c(bytes, charset_from_unicode(charset, g_utf8_get_char(at), &byte) ? byte : '?');
    }
    machine_answer(machine, (Text){bytes->str, bytes->len});
}

char *answer_read(FILE *file) {
    int next = getc(file);
    if (next == EOF)
        return NULL;
    GString *line = g_string_new(NULL);
    for (guint taken = 0; next != EOF && next != '\n' && taken < LINE_LIMIT; next = getc(file), taken++) {
        if (!g_ascii_iscntrl(next))
            g_string_append_c(line, next);
    }
    return g_string_free(line, FALSE);
}

bool answer_from_file(Machine *machine, FILE *file) {
    g_autofree char *line = answer_read(file);
    if (line)
        answer_with_line(machine, line, strlen(line));
    return line != NULL;
}
