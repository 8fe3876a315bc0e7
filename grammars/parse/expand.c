#include "grammars/parse/expand.h"

#include <string.h>

#include "grammars/parse/lexemes.h"

enum {
    NUMBER_WIDTH = 5,
    INDENT = 2,
    DEEPEST = 16
};

static bool is_any(const Lexeme *lexeme, const char *symbols) {
    return lexeme->symbol && strchr(symbols, lexeme->symbol);
}

static bool is_function(const Lexicon *lexicon, const Lexeme *lexeme) {
    const Word *word = lexeme->kind == LEXEME_KEYWORD ? lexicon->by_keyword[lexeme->keyword] : NULL;
    return word && word->function;
}

static bool ends_operand(const Lexicon *lexicon, const Lexeme *lexeme) {
    if (lexeme->kind == LEXEME_KEYWORD)
        return is_function(lexicon, lexeme);
    return lexeme->kind != LEXEME_SYMBOL || is_any(lexeme, ")]");
}

bool expand_wants_space(const Lexicon *lexicon, const GArray *lexemes, int index) {
    const Lexeme *earlier = lexeme_at(lexemes, index - 2);
    const Lexeme *left = lexeme_at(lexemes, index - 1);
    const Lexeme *right = lexeme_at(lexemes, index);
    if (!left || is_any(right, ",;)]") || is_any(left, "([#@"))
        return false;
    if (left->keyword == KW_FN || left->keyword == KW_TAB || left->keyword == KW_SPC)
        return false;
    if (is_any(right, "(["))
        return left->kind != LEXEME_NAME && !is_function(lexicon, left) &&
               !(is_any(left, "+-") && !(earlier && ends_operand(lexicon, earlier)));
    if (is_any(left, "+-"))
        return earlier && ends_operand(lexicon, earlier);
    return !(is_any(left, "<=>") && is_any(right, "<=>"));
}

void expand_lexeme(GString *out, const Program *program, const Lexeme *lexeme) {
    if (lexeme->kind == LEXEME_KEYWORD && lexeme->keyword != KW_USR && lexeme->keyword != KW_DEF_USR) {
        g_string_append(out, keyword_spelling(lexeme->keyword));
    } else if (lexeme->kind == LEXEME_KEYWORD || lexeme->kind == LEXEME_NAME ||
               lexeme->kind == LEXEME_NUMBER) {
        g_autofree char *spelling = program_spelling(program, lexeme->span);
        g_string_append(out, spelling);
    } else {
        g_string_append_len(out, program->text + lexeme->span.start, span_length(lexeme->span));
    }
}

static void append_statement(GString *out, const Program *program, const Stmt *statement) {
    if (statement->kind == STMT_INVALID) {
        g_string_append_len(out, program->text + statement->span.start, span_length(statement->span));
        return;
    }
    if (statement->kind == STMT_NEXT && !statement->keyword)
        g_string_append(out, "NEXT ");
    g_autoptr(GArray) lexemes = lexemes_of(program->dialect, program->text, statement->span);
    for (guint i = 0; i < lexemes->len; i++) {
        if (expand_wants_space(dialect_lexicon(program->dialect), lexemes, (int)i))
            g_string_append_c(out, ' ');
        expand_lexeme(out, program, &g_array_index(lexemes, Lexeme, i));
    }
}

// Only loops that the text pairs are indented, so a shared or a missing NEXT can't push the rest out of line.
static int loop_change(const Stmt *statement) {
    switch (statement->kind) {
    case STMT_FOR: return statement->loop.partner != NO_STATEMENT;
    case STMT_NEXT: return -(statement->loop.partner != NO_STATEMENT);
    case STMT_WHILE: return statement->branch.otherwise != NO_STATEMENT;
    case STMT_WEND: return -(statement->branch.otherwise != NO_STATEMENT);
    default: return 0;
    }
}

// How many IFs on its line govern a statement. An ELSE stands level with its own.
static int branch_depth(const Program *program, StatementId id) {
    const Line *line = program_line_of(program, id);
    int depth = 0;
    for (StatementId earlier = line->first; earlier < id; earlier++) {
        if (program->statements[earlier].kind != STMT_IF)
            continue;
        StatementId otherwise = program->statements[earlier].branch.otherwise;
        if (otherwise == id + 1 && program->statements[id].kind == STMT_ELSE)
            break;
        depth++;
        if (otherwise <= id)
            earlier = otherwise - 1;
    }
    return depth;
}

// `THEN 100` and `IF X GOTO 100` stay on the row of their IF.
static bool joins_previous(const Program *program, StatementId id) {
    const Stmt *statement = &program->statements[id];
    if (statement->kind != STMT_GOTO || id == program_line_of(program, id)->first)
        return false;
    return statement[-1].kind == STMT_IF || statement[-1].kind == STMT_ELSE;
}

GString *program_expand_placed(const Program *program, Span *places) {
    GString *out = g_string_new(NULL);
    int loop_depth = 0;
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        const Line *line = program_line_of(program, id);
        int change = loop_change(statement);
        loop_depth = MAX(loop_depth + MIN(change, 0), 0);
        if (joins_previous(program, id)) {
            out->str[out->len - 1] = ' ';
        } else {
            if (id == line->first)
                g_string_append_printf(out, "%*u", NUMBER_WIDTH, line->number);
            int indent = 1 + INDENT * MIN(loop_depth + branch_depth(program, id), DEEPEST);
            g_string_append_printf(out, "%*s", indent + (id == line->first ? 0 : NUMBER_WIDTH), "");
        }
        guint32 start = out->len;
        append_statement(out, program, statement);
        if (places)
            places[id] = (Span){start, out->len};
        g_string_append_c(out, '\n');
        loop_depth += MAX(change, 0);
    }
    return out;
}

GString *program_expand(const Program *program) {
    return program_expand_placed(program, NULL);
}
