// Reads a command line: finds the command that it names in the table of commands.h, and parses its operands.
// Help comes from the same table.
#include <stdlib.h>

#include "analyzer/core/likeness.h"
#include "app/cli/debug/commands.h"
#include "interp/state/hardware.h"

// Finds the command that a line names, and explains the commands.

enum {
    USAGE_COLUMNS = 27
};

typedef struct {
    void (*execute)(DebugSession *session, const char *operands);
    const char *word, *short_form, *operands, *summary, *more;
} DebugCommand;

#define X(function, ...) {cmd_##function, __VA_ARGS__},
static const DebugCommand commands[] = {DEBUG_COMMANDS(NO_HEADING, X)};
#undef X

#define X(function, word, ...) word,
const char *const debug_command_words[] = {DEBUG_COMMANDS(NO_HEADING, X) NULL};
#undef X

// What other debuggers, and BASIC itself, call them; and starts that two commands share.
static const char *const synonyms[][2] = {
    {"?", "print"},     {"let", "set"},   {"eval", "exec"},         {"exit", "quit"},
    {"system", "quit"}, {"load", "open"}, {"backtrace", "stack"},   {"reverse-step", "back"},
    {"rs", "back"},     {"e", "exec"},    {"di", "display"},        {"dis", "display"},
    {"see", "seek"},    {"pr", "print"},  {"disas", "disassemble"}, {"disa", "disable"},
    {"ste", "step"},    {"ne", "next"},   {"nex", "next"},          {"ba", "back"},
    {"bac", "back"},
};

G_GNUC_PRINTF(2, 0)
static void print_line(FILE *out, const char *format, va_list arguments) {
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    g_autofree char *printable = utf8_printable(line);
    fprintf(out, "%s\n", printable);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, format, arguments);
    va_end(arguments);
}

bool print_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    print_line(stderr, format, arguments);
    va_end(arguments);
    return false;
}

bool print_error_in(const char *typed, const GError *error) {
    g_autofree char *lead = g_strconcat(typed, ": ", NULL);
    return print_error("%s%s", strstr(error->message, lead) ? "" : lead, error->message);
}

static const DebugCommand *find_exactly(const char *word) {
    for (guint i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        if (strcmp(word, synonyms[i][0]) == 0)
            word = synonyms[i][1];
    }
    for (guint i = 0; *word && i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(word, commands[i].word) == 0 || strcmp(word, commands[i].short_form) == 0)
            return &commands[i];
    }
    return NULL;
}

static void print_unknown_command(const char *word) {
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (slip_between(word, commands[i].word) != SLIP_NONE) {
            print_error("There is no command `%s`. Did you mean `%s`?", word, commands[i].word);
            return;
        }
    }
    if (strcmp(word, "goto") == 0)
        print_error(
            "`jump LINE` makes a line the next, `until LINE` runs to it, and `seek STEP` goes to a step.");
    else
        print_error("There is no command `%.40s`. `help` lists them, and `exec` runs BASIC.", word);
}

// Any start of a name will do if it is the start of no other. Otherwise it prints an error, and gives NULL.
static const DebugCommand *find_command(const char *word) {
    if (find_exactly(word))
        return find_exactly(word);
    g_autoptr(GString) matches = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_has_prefix(commands[i].word, word))
            g_string_append_printf(matches, "%s%s", matches->len > 0 ? " or " : "", commands[i].word);
    }
    if (matches->len == 0)
        print_unknown_command(word);
    else if (!find_exactly(matches->str))
        print_error("`%s` could be %s.", word, matches->str);
    return find_exactly(matches->str);
}

static bool takes(const DebugCommand *command, const char *operands) {
    if (!*operands && *command->operands && *command->operands != '[')
        return print_error("Usage: %s %s", command->word, command->operands);
    return !*operands || *command->operands || print_error("`%s` takes nothing after it.", command->word);
}

// As in BASIC, no blank is needed in `LIST100` or `?X`.
static size_t word_length(const char *line) {
    size_t length = 0;
    while (g_ascii_isalpha(line[length]) || (length > 0 && line[length] == '-'))
        length++;
    return *line == '?' ? 1 : length > 0 ? length : strcspn(line, " ");
}

// `S=1` and `B(2)=1` must not be taken for `s` and `b`.
static bool looks_like_assignment(const char *line) {
    return g_regex_match_simple("^[A-Z][A-Z0-9.]*[$%!#]?(\\(.*\\))? *=", line, G_REGEX_CASELESS | G_REGEX_RAW,
                                0);
}

static bool takes_expressions(const DebugCommand *command) {
    static const char *const words[] = {"array", "break", "display",   "dump",  "exec", "log",
                                        "print", "set",   "undisplay", "watch", "who",  NULL};
    return g_strv_contains(words, command->word);
}

void debug_session_execute(DebugSession *session, const char *line) {
    g_autofree char *word = g_ascii_strdown(line, word_length(line));
    const char *operands = line + strlen(word) + strspn(line + strlen(word), " ");
    if (g_ascii_isdigit(*line)) {
        edit_line(session, line);
        return;
    }
    if (looks_like_assignment(line)) {
        print_error("To change a variable, type `set %s`.", line);
        return;
    }
    const DebugCommand *command = find_command(word);
    if (!command || !takes(command, operands))
        return;
    debug_session_follow_notes(session);
    bool is_own = debug_session_location(session).program == session->annotated;
    g_autofree char *typed =
        g_strconcat(operands, command->execute == cmd_array && !strchr(operands, '(') ? "()" : "", NULL);
    g_autofree char *resolved =
        user_names_resolve(is_own && takes_expressions(command) ? session->names : NULL, typed);
    command->execute(session, resolved);
}

static void list_command(const DebugCommand *command) {
    g_autofree char *usage = g_strjoin(" ", command->word, command->operands, NULL);
    say("  %-*s%s", USAGE_COLUMNS - 2, usage, command->summary);
}

static void list_commands(void) {
#define X(function, word, ...) list_command(find_exactly(word));
#define HEADING(text) puts(text);
    DEBUG_COMMANDS(HEADING, X)
#undef HEADING
#undef X
    puts("\nLINE is 360, or 360:5 for its fifth statement. TARGET is a variable, a cell,\n"
         "`PEEK(ADDRESS)`, `char COLUMN,ROW` or `pixel X,Y`. A command can be cut short,\n"
         "and an empty line repeats a step. A numbered line edits the listing.\n"
         "`help COMMAND` says more.");
}

static void explain_command(const DebugCommand *command) {
    printf("%s%s%s", command->word, *command->operands ? " " : "", command->operands);
    if (*command->short_form)
        printf("    (or `%s`)", command->short_form);
    printf("\n%s.\n%s%s", command->summary, command->more, *command->more ? "\n" : "");
}

void cmd_help(G_GNUC_UNUSED DebugSession *session, const char *operands) {
    g_autofree char *word = g_ascii_strdown(operands, -1);
    const DebugCommand *command = *word ? find_command(word) : NULL;
    if (command)
        explain_command(command);
    else if (!*word)
        list_commands();
}

void cmd_quit(DebugSession *session, G_GNUC_UNUSED const char *operands) {
    if (session->has_unwritten_edits && debug_session_has_terminal(session))
        say("The edits have not been written. `write` keeps them, and `quit` again leaves without them.");
    else
        session->is_over = true;
    session->has_unwritten_edits &= session->is_over;
}

// Operands

#define POINT_PATTERN "\\(? *(\\d{1,4}) *[, ] *(\\d{1,4}) *\\)?$"

static int number_in(const char *digits) {
    return (int)strtol(digits, NULL, 10);
}

bool parse_count(const char *text, guint64 *count) {
    return !*text || g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT64, count, NULL) ||
           print_error("`%s` is not a count.", text);
}

bool parse_location(const DebugSession *session, const char *text, Location *location) {
    g_auto(GStrv) parts = match_typed("^(\\d.*?) +of +\"?([^\"]+)\"?$", text);
    g_autoptr(GError) error = NULL;
    Program *program = debug_session_location(session).program;
    if (parts && !(program = debugger_find_program(session->debugger, parts[2], &error)))
        return print_error_in(parts[2], error);
    return location_parse(program, parts ? parts[1] : text, location, &error) ||
           print_error("%s.", error->message);
}

bool parse_address(DebugSession *session, const char *text, MemoryAddress *address) {
    g_autoptr(GError) error = NULL;
    return debugger_parse_address(session->debugger, text, address, &error) || print_error_in(text, error);
}

bool parse_watch_target(DebugSession *session, const char *text, WatchTarget *watched) {
    g_auto(GStrv) byte = match_typed("^(?:PEEK *\\((.*)\\)|([0-9$&].*|[0-9A-F]+:.*))$", text);
    if (byte && dialect_has_memory_map(debug_session_location(session).program->dialect)) {
        *watched = watch_target_of_address((MemoryAddress){0});
        return parse_address(session, *byte[1] ? byte[1] : byte[2], &watched->address);
    }
    g_auto(GStrv) parts = match_typed("^(char|character|pixel) +" POINT_PATTERN, text);
    if (parts) {
        bool is_pixel = g_ascii_tolower(*text) == 'p';
        *watched = (is_pixel ? watch_target_of_pixel : watch_target_of_character)(number_in(parts[2]),
                                                                                  number_in(parts[3]));
        return true;
    }
    g_autoptr(GError) error = NULL;
    if (debugger_parse_watch_target(session->debugger, text, watched, &error))
        return true;
    if (error->code == DEBUGGER_ERROR_SYNTAX)
        return print_error("`%s` is not a variable, a cell, `char COLUMN,ROW` or `pixel X,Y`.", text);
    return print_error_in(text, error);
}

bool parse_pixel(const char *text, WatchTarget *watched) {
    g_auto(GStrv) parts = match_typed("^" POINT_PATTERN, text);
    if (parts)
        *watched = watch_target_of_pixel(number_in(parts[1]), number_in(parts[2]));
    else
        print_error("`%s` is not a pixel, such as 160,99.", text);
    return parts != NULL;
}

bool check_on_screen(const DebugSession *session, const WatchTarget *watched) {
    if (watched->kind == WATCH_VARIABLE || watched->kind == WATCH_MEMORY)
        return true;
    const Hardware *hardware = machine_hardware(debug_session_machine(session));
    g_autofree CellGrid *grid = hardware_cells(hardware);
    g_autofree Framebuffer *frame = hardware_render(hardware);
    int width = watched->kind == WATCH_PIXEL ? frame->width : grid->columns;
    int height = watched->kind == WATCH_PIXEL ? frame->height : grid->rows;
    return (watched->screen.x < width && watched->screen.y < height) ||
           print_error("That is off the screen, which at this step goes from 0,0 to %d,%d.", width - 1,
                       height - 1);
}

bool parse_force(const char **text) {
    bool is_forced = strcmp(*text, FORCE) == 0 || g_str_has_prefix(*text, FORCE " ");
    *text += is_forced ? strlen(FORCE) : 0;
    *text += strspn(*text, " ");
    return is_forced;
}

char *parse_path(const char *text) {
    size_t length = strlen(text);
    bool is_quoted = length > 2 && strchr("\"'", *text) && text[length - 1] == *text;
    g_autofree char *path = is_quoted ? g_strndup(text + 1, length - 2) : g_strdup(text);
    return g_str_has_prefix(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL)
                                        : g_steal_pointer(&path);
}
