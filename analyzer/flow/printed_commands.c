#include "analyzer/flow/printed_commands.h"

#include "analyzer/core/constants.h"

enum {
    LONGEST_START = 12,
    MOST_ACCESSES = 2000, // of a variable, that are searched for its value
    FURTHEST_INPUT = 40,  // statements from its READ
};

// What a PRINT surely starts with, without blanks.
typedef struct {
    const Variables *variables;
    char text[LONGEST_START + 1];
    guint length;
    const Expr *empty; // a variable that gave nothing, at the very start
} Start;

static void append(Start *start, char character) {
    if (character != ' ' && start->length < LONGEST_START)
        start->text[start->length++] = character;
}

static bool read_start(Start *start, const Expr *expr, bool follows_variables);

// All its assignments must agree.
static bool read_variable(Start *start, const Expr *expr) {
    const Variable *variable = &start->variables->items[variable_of(start->variables, expr)];
    const Expr *value = NULL;
    for (guint i = 0, found = 0;
         i < MIN(variable->access_count, MOST_ACCESSES) && found < variable->write_count; i++) {
        const Stmt *statement = &start->variables->program->statements[variable->accesses[i]->statement];
        if (!access_writes(variable->accesses[i]))
            continue;
        if (statement->kind != STMT_LET || (value && !same_expression(value, statement->let.value)))
            return false;
        value = statement->let.value;
        found++;
    }
    guint before = start->length;
    if (variable->type != TYPE_STRING || (value && !read_start(start, value, false)))
        return false;
    start->empty = before == 0 && start->length == 0 ? expr : start->empty;
    return true;
}

// Returns whether all of the value is known.
static bool read_start(Start *start, const Expr *expr, bool follows_variables) {
    double code = 0;
    switch (expr->kind) {
    case EXPR_STRING:
        for (guint i = 0; i < expr->string.length; i++)
            append(start, expr->string.bytes[i]);
        return true;
    case EXPR_FUNCTION:
        if (expr->call.function != FUNCTION_CHR ||
            !constant_value(start->variables->program->dialect, expr->operands.items[0], &code) || code < 1 ||
            code > G_MAXUINT8)
            return false;
        append(start, (char)((int)code & 0x7F));
        return true;
    case EXPR_BINARY:
        return expr->op == OP_ADD && read_start(start, expr->operands.items[0], follows_variables) &&
               read_start(start, expr->operands.items[1], follows_variables);
    default: return expr->kind == EXPR_VARIABLE && follows_variables && read_variable(start, expr);
    }
}

static bool find_effect(const char *text, CommandEffect *effect) {
    static const struct {
        const char *word;
        CommandEffect effect;
    } words[] = {
        {"RUN", PRINTED_ENDS_RUN},
        {"LOAD", PRINTED_ENDS_RUN},
        {"FP", PRINTED_ENDS_RUN},
        {"PR#6", PRINTED_ENDS_RUN},
        {"CHAIN", PRINTED_ENDS_RUN},
        {"BYE", PRINTED_ENDS_RUN},
        {"BLOAD", PRINTED_LOADS_MEMORY},
        {"BRUN", PRINTED_RUNS_CODE},
        {"READ", PRINTED_READS_FILE},
        {"PREFIX", PRINTED_SETS_PREFIX},
        {"OPEN"},
        {"CLOSE"},
        {"WRITE"},
        {"APPEND"},
        {"BSAVE"},
        {"DELETE"},
        {"CATALOG"},
        {"EXEC"},
        {"NOMON"},
        {"PR#"},
        {"MAXFILES"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_str_has_prefix(text, words[i].word)) {
            *effect = words[i].effect;
            return true;
        }
    }
    *effect = *text == '-' ? PRINTED_RUNS_ANY : PRINTED_OTHER;
    return false;
}

PrintedCommand printed_command(const Variables *variables, const Stmt *statement) {
    char code = (char)variables->program->dialect->command_code;
    if (!code || statement->kind != STMT_PRINT || statement->print.item_count == 0)
        return (PrintedCommand){0};
    Start start = {variables};
    for (guint i = 0; i < statement->print.item_count && start.length < LONGEST_START; i++) {
        PrintItem item = statement->print.items[i];
        if (item.kind != PRINT_SEMICOLON &&
            (item.kind != PRINT_VALUE || !read_start(&start, item.value, true)))
            break;
    }
    const char *text = start.text + strspn(start.text, "\r");
    PrintedCommand command = {.code = statement->print.items[0].value};
    bool is_known = find_effect(text + (*text == code), &command.effect);
    if (*text == code)
        command.lead = text > start.text ? LEAD_RETURN_FIRST : LEAD_CODE;
    else if (is_known && start.empty)
        return (PrintedCommand){LEAD_EMPTY, command.effect, start.empty};
    return command;
}

StatementId find_printed_command(const Variables *variables, CommandEffect effect) {
    const Program *program = variables->program;
    for (StatementId id = 0; program->dialect->command_code && id < program->statement_count; id++) {
        PrintedCommand command = printed_command(variables, &program->statements[id]);
        if (command.lead && command.effect == effect)
            return id;
    }
    return NO_STATEMENT;
}

bool input_comes_from_file(const Variables *variables, StatementId id) {
    for (StatementId at = id;
         variables->program->dialect->command_code && at-- > id - MIN(id, FURTHEST_INPUT);) {
        PrintedCommand command = printed_command(variables, &variables->program->statements[at]);
        if (command.lead)
            return command.effect == PRINTED_READS_FILE;
    }
    return false;
}
