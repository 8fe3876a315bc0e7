#include "tests/analyzer/port/tangle.h"

enum {
    SUBROUTINES = 3,
    SUBROUTINE_LINES = 5,
    FIRST_LINE = 10,
    DEEPEST = 2,
    LONG_PROGRAM = 70 // lines, which is enough to be divided into sections
};

// In a pattern, a small letter stands for: s a statement, p a plain one, c a condition, v a variable, i a
// loop's variable, l a line of this part, n a line near by, a any line, and g a subroutine.
typedef struct {
    GString *out;
    GRand *random;
    bool is_extended;
    guint main_lines, line, first_line, line_count;
} Writer;

static const char *const statements[] = {
    "p",
    "p:p",
    "p:s",
    "p:s",
    "IF c THEN s",
    "IF c THEN p:s",
    "IF c THEN n",
    "IF c THEN n",
    "IF c THEN l",
    "IF c THEN IF c THEN n",
    "p:GOTO n",
    "GOSUB g",
    "GOSUB g:p",
    "ON v GOTO n,l,n",
    "ON v-2 GOSUB g,g:p",
    "FOR i=v TO 4:p:NEXT",
    "FOR i=3 TO v STEP -2:s",
    "IF c THEN IF c THEN a",
    "IF c THEN IF c THEN RETURN",
    "IF c THEN IF c THEN IF c THEN END",
    "IF c THEN IF c THEN IF c THEN RUN",
    "REM",
};
static const char *const extended[] = {"IF c THEN p ELSE s", "IF c THEN n ELSE p",
                                       "IF c THEN IF c THEN p ELSE n ELSE s"};
static const char *const plain[] = {"PRINT v;",        "PRINT i;",    "PRINT v;:A=A*5+3:A=A-INT(A/7)*7",
                                    "v=INT(RND(1)*5)", "B=6-B",       "C=ABS(A-B)",
                                    "PRINT:INPUT C",   "PRINT \"X\"", "Z(A)=v:PRINT Z(B);"};
static const char *const conditions[] = {"v<3", "v=2",        "RND(1)<.5",         "RND(1)<.3",
                                         "v>v", "v=1 OR i=2", "v<5 AND RND(1)<.5", "v"};
static const char *const variables[] = {"A", "B", "C"};
static const char *const counters[] = {"I", "J", "K"};

static guint pick(Writer *writer, guint count) {
    return g_rand_int_range(writer->random, 0, (gint32)count);
}

static guint line_near_by(Writer *writer) {
    guint line = writer->line + pick(writer, 7) - 2;
    return CLAMP(line, writer->first_line, writer->first_line + writer->line_count);
}

static guint any_line(Writer *writer) {
    return pick(writer, 2) ? FIRST_LINE + pick(writer, writer->main_lines)
                           : 100 * (1 + pick(writer, SUBROUTINES)) + pick(writer, SUBROUTINE_LINES);
}

#define EXPAND_ANY(choices) expand(writer, (choices)[pick(writer, G_N_ELEMENTS(choices))], depth + 1)

static void expand(Writer *writer, const char *pattern, guint depth) {
    for (; *pattern; pattern++) {
        switch (*pattern == 's' && depth > DEEPEST ? 'p' : *pattern) {
        case 's':
            writer->is_extended &&pick(writer, 8) == 0 ? EXPAND_ANY(extended) : EXPAND_ANY(statements);
            break;
        case 'p': EXPAND_ANY(plain); break;
        case 'c': EXPAND_ANY(conditions); break;
        case 'v': EXPAND_ANY(variables); break;
        case 'i': EXPAND_ANY(counters); break;
        case 'l':
            g_string_append_printf(writer->out, "%u",
                                   writer->first_line + pick(writer, writer->line_count + 1));
            break;
        case 'n': g_string_append_printf(writer->out, "%u", line_near_by(writer)); break;
        case 'a': g_string_append_printf(writer->out, "%u", any_line(writer)); break;
        case 'g':
            g_string_append_printf(writer->out, "%u",
                                   100 * (1 + pick(writer, SUBROUTINES)) + 2 * pick(writer, 2));
            break;
        default: g_string_append_c(writer->out, *pattern);
        }
    }
}

// Most loops of several lines are paired in the text. `open` holds their variables, or W for a WHILE.
static void write_line(Writer *writer, GString *open, guint lines_left) {
    char innermost = open->len ? open->str[open->len - 1] : '\0';
    guint choice = pick(writer, 12);
    g_string_append_printf(writer->out, "%u ", writer->line);
    if (innermost && (choice < 3 || lines_left <= open->len)) {
        g_string_append_printf(writer->out,
                               innermost == 'W'  ? "WEND"
                               : pick(writer, 2) ? "NEXT"
                                                 : "NEXT %c",
                               innermost);
        g_string_truncate(open, open->len - 1);
    } else if (choice < 5 && open->len < G_N_ELEMENTS(counters) && lines_left > open->len + 2) {
        bool is_while = writer->is_extended && pick(writer, 2);
        g_string_append_c(open, is_while ? 'W' : *counters[open->len]);
        g_autofree char *loop = g_strdup_printf("FOR %c=1 TO v", open->str[open->len - 1]);
        expand(writer, is_while ? "WHILE c" : loop, 0);
    } else if (choice == 5 && innermost && !writer->is_extended) {
        g_autofree char *early =
            g_strdup_printf(pick(writer, 2) ? "IF c THEN NEXT %c:GOTO n" : "IF c THEN %c=3", innermost);
        expand(writer, early, 0);
    } else {
        expand(writer, "s", 0);
    }
    g_string_append_c(writer->out, '\n');
}

static void write_part(Writer *writer, guint first_line, guint line_count, const char *ending) {
    g_autoptr(GString) open = g_string_new(NULL);
    writer->first_line = first_line;
    writer->line_count = line_count;
    for (writer->line = first_line; writer->line < first_line + line_count; writer->line++)
        write_line(writer, open, first_line + line_count - writer->line);
    g_string_append_printf(writer->out, "%u %s\n", writer->line, ending);
}

char *generate_tangle(GRand *random, const Dialect *dialect) {
    Writer writer = {g_string_new("1 A=1:B=2\n"), random, dialect->next_matched_by_text};
    writer.main_lines = pick(&writer, 10) ? 6 + pick(&writer, 16) : LONG_PROGRAM;
    write_part(&writer, FIRST_LINE, writer.main_lines, "PRINT A;B;C;I;J:END");
    for (guint i = 1; i <= SUBROUTINES; i++)
        write_part(&writer, 100 * i, SUBROUTINE_LINES,
                   i < SUBROUTINES && pick(&writer, 6) == 0 ? "REM" : "RETURN");
    return g_string_free(writer.out, FALSE);
}
