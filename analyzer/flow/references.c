#include "analyzer/flow/references.h"

#include <string.h>

#include "grammars/ast/walk.h"
#include "grammars/parse/lexemes.h"

typedef struct {
    const Program *program;
    GArray *references;
    StatementId statement;
} Finder;

const char *reference_kind_name(ReferenceKind kind) {
    static const char *const names[] = {"goto",    "gosub", "trap", "return",  "resume",
                                        "restore", "run",   "erl",  "editing", "broken"};
    return names[kind];
}

static void add(Finder *finder, ReferenceKind kind, Span span, LineNumber number, ReferenceReach reach) {
    LineReference reference = {kind, finder->statement, span, number, reach};
    g_array_append_val(finder->references, reference);
}

// Adds the text at `span` if it is a line number in plain digits, with or without a type's suffix.
static void add_spelt(Finder *finder, ReferenceKind kind, Span span, ReferenceReach reach) {
    g_autofree char *digits = program_spelling(finder->program, span);
    const char *start = digits + strspn(digits, "(");
    char *end = NULL;
    guint64 number = g_ascii_strtoull(start, &end, 10);
    bool is_plain = g_ascii_isdigit(*start) && end[strspn(end, "!#%)")] == '\0';
    if (!is_plain || number > finder->program->dialect->last_line_number ||
        (number == 0 && kind >= REFERENCE_ERL))
        return;
    while (!g_ascii_isdigit(finder->program->text[span.start]))
        span.start++;
    while (finder->program->text[span.end - 1] == ')')
        span.end--;
    add(finder, kind, span_trim(finder->program->text, span), number, reach);
}

static ReferenceKind kind_of_targets(const Stmt *statement) {
    switch (statement->kind) {
    case STMT_GOSUB:
    case STMT_ON_GOSUB: return REFERENCE_GOSUB;
    case STMT_ON_ERROR:
    case STMT_ON_EVENT: return REFERENCE_TRAP;
    case STMT_RETURN: return REFERENCE_RETURN;
    case STMT_RESUME: return REFERENCE_RESUME;
    case STMT_RESTORE: return REFERENCE_RESTORE;
    case STMT_RUN: return REFERENCE_RUN;
    default: return REFERENCE_GOTO;
    }
}

static void add_targets(Finder *finder, const Stmt *statement) {
    ReferenceKind kind = kind_of_targets(statement);
    for (guint i = 0; i < statement->targets.count; i++) {
        const Target *target = &statement->targets.items[i];
        if (!stmt_turns_trap_off(statement))
            add(finder, kind, target->span, target->number, REACH_EXACTLY);
    }
}

// ERL

static bool is_error_line(const Expr *expr) {
    return expr->kind == EXPR_FUNCTION && expr->call.function == FUNCTION_ERL;
}

// The number in `ERL=100` or `100<ERL`, or NULL.
static const Expr *number_beside_error_line(const Expr *expr) {
    if (expr->kind != EXPR_BINARY || !operator_compares(expr->op))
        return NULL;
    for (guint side = 0; side < 2; side++) {
        if (is_error_line(expr->operands.items[side]) && expr->operands.items[!side]->kind == EXPR_NUMBER)
            return expr->operands.items[!side];
    }
    return NULL;
}

static ReferenceReach reach_of_test(Operator op, bool number_is_first) {
    if (op == OP_LESS || op == OP_GREATER_EQUAL)
        return number_is_first ? REACH_DOWNWARDS : REACH_UPWARDS;
    if (op == OP_GREATER || op == OP_LESS_EQUAL)
        return number_is_first ? REACH_UPWARDS : REACH_DOWNWARDS;
    return REACH_EXACTLY;
}

static void add_error_test(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                           void *finder) {
    const Expr *number = number_beside_error_line(expr);
    if (number)
        add_spelt(finder, REFERENCE_ERL, number->span,
                  reach_of_test(expr->op, number == expr->operands.items[0]));
}

static void count_hidden(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                         void *count) {
    *(int *)count += is_error_line(expr) - (number_beside_error_line(expr) != NULL);
}

bool statement_hides_error_line(const Stmt *statement) {
    int count = 0;
    if (statement->kind != STMT_PRINT)
        stmt_visit_all(statement, count_hidden, &count);
    return count > 0;
}

// Text that the tree says nothing about

static bool is_editing_word(Keyword keyword) {
    return keyword == KW_LIST || keyword == KW_LLIST || keyword == KW_DELETE || keyword == KW_EDIT;
}

static ReferenceReach reach_in_range(const GArray *lexemes, int index) {
    const Lexeme *next = lexeme_at(lexemes, index + 1);
    if (lexeme_at(lexemes, index - 1)->symbol == '-')
        return REACH_DOWNWARDS;
    return next && next->symbol == '-' ? REACH_UPWARDS : REACH_EXACTLY;
}

// Adds the numbers that follow a word of the wanted sort, with only punctuation between.
static void add_after_words(Finder *finder, Span span, ReferenceKind kind,
                            bool (*is_wanted)(Keyword keyword)) {
    g_autoptr(GArray) lexemes = lexemes_of(finder->program->dialect, finder->program->text, span);
    bool is_expected = false;
    for (int i = 0; i < (int)lexemes->len; i++) {
        const Lexeme *lexeme = lexeme_at(lexemes, i);
        if (lexeme->kind == LEXEME_NUMBER && is_expected)
            add_spelt(finder, kind, lexeme->span, reach_in_range(lexemes, i));
        else if (!lexeme->symbol || !strchr(",-<=>", lexeme->symbol))
            is_expected = is_wanted(lexeme->keyword);
    }
}

static void find_in_statement(Finder *finder, const Stmt *statement) {
    if (statement->kind == STMT_INVALID) {
        add_after_words(finder, statement->span, REFERENCE_BROKEN, keyword_takes_line);
        return;
    }
    stmt_visit_all(statement, add_error_test, finder);
    add_targets(finder, statement);
    if (span_length(statement->skipped))
        add_after_words(finder, statement->skipped, REFERENCE_BROKEN, keyword_takes_line);
    if (statement->kind == STMT_COMMAND &&
        (statement->command.id == COMMAND_EDITING || statement->command.id == COMMAND_CHAIN))
        add_after_words(finder, statement->span, REFERENCE_EDITING, is_editing_word);
}

static int compare_places(gconstpointer left, gconstpointer right) {
    const LineReference *one = left;
    const LineReference *other = right;
    return one->statement != other->statement ? (int)one->statement - (int)other->statement
                                              : (int)one->span.start - (int)other->span.start;
}

GArray *line_references_of(const Program *program) {
    Finder finder = {program, g_array_new(FALSE, FALSE, sizeof(LineReference))};
    for (; finder.statement < program->statement_count; finder.statement++)
        find_in_statement(&finder, &program->statements[finder.statement]);
    g_array_sort(finder.references, compare_places);
    return finder.references;
}

GArray *line_references_in(const Program *program, StatementId statement) {
    Finder finder = {program, g_array_new(FALSE, FALSE, sizeof(LineReference)), statement};
    find_in_statement(&finder, &program->statements[statement]);
    return finder.references;
}

const Line *reference_line(const Program *program, const LineReference *reference) {
    const Line *line = program_find_line(program, reference->number);
    if (line || reference->reach == REACH_EXACTLY)
        return line;
    guint index = program_line_from(program, reference->number) - (reference->reach == REACH_DOWNWARDS);
    return index < program->line_count ? &program->lines[index] : NULL;
}
