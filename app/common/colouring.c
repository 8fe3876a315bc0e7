#include "app/common/colouring.h"

#include <string.h>

#include "grammars/parse/lexemes.h"

static Colour token_colour(Token token) {
    switch (token) {
    case TOKEN_LINE_REFERENCE: return COLOUR_JUMP_TARGET;
    case TOKEN_NUMBER: return COLOUR_NUMBER;
    case TOKEN_STRING:
    case TOKEN_DATA_TEXT: return COLOUR_STRING;
    case TOKEN_COMMENT:
    case TOKEN_APOSTROPHE_COMMENT:
    case TOKEN_SKIPPED_TEXT: return COLOUR_REMARK;
    case TOKEN_FUNCTION:
    case TOKEN_SPACING:
    case TOKEN_MID:
    case TOKEN_LEN:
    case TOKEN_FN: return COLOUR_FUNCTION;
    case TOKEN_IF:
    case TOKEN_THEN:
    case TOKEN_ELSE:
    case TOKEN_FOR:
    case TOKEN_TO:
    case TOKEN_STEP:
    case TOKEN_NEXT:
    case TOKEN_GOTO:
    case TOKEN_GOSUB:
    case TOKEN_ON:
    case TOKEN_ON_ERROR:
    case TOKEN_RESUMING: return COLOUR_CONTROL;
    default: return token >= TOKEN_MOD && token < TOKEN_UNEXPECTED ? COLOUR_KEYWORD : COLOUR_PLAIN;
    }
}

static void add(GArray *spans, Span span, Colour colour) {
    ColouredSpan coloured = {span, colour};
    if (colour != COLOUR_PLAIN && span_length(span))
        g_array_append_val(spans, coloured);
}

static void colour_tree(GArray *spans, const Node *node) {
    for (const Node *child = node->child; child; child = child->next) {
        if (child->rule == RULE_NONE)
            add(spans, child->span, token_colour(child->token));
        else
            colour_tree(spans, child);
    }
}

static Colour lexeme_colour(const Lexicon *lexicon, const Lexeme *lexeme) {
    const Word *word = lexicon->by_keyword[lexeme->keyword];
    switch (lexeme->kind) {
    case LEXEME_KEYWORD:
        return word && word->token != TOKEN_NONE ? token_colour(word->token) : COLOUR_FUNCTION;
    case LEXEME_NUMBER: return COLOUR_NUMBER;
    case LEXEME_STRING:
    case LEXEME_DATA: return COLOUR_STRING;
    case LEXEME_REMARK: return COLOUR_REMARK;
    default: return COLOUR_PLAIN;
    }
}

static void colour_words(GArray *spans, const Lexicon *lexicon, const char *text, Span body) {
    g_autoptr(GArray) lexemes = lexemes_of(lexicon->dialect, text, body);
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *lexeme = &g_array_index(lexemes, Lexeme, i);
        add(spans, lexeme->span, lexeme_colour(lexicon, lexeme));
    }
}

GArray *colour_row(SyntaxParser *parser, const Dialect *dialect, const GString *row) {
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(ColouredSpan));
    guint32 indent = strspn(row->str, " \t");
    Span number = {indent, indent + strspn(row->str + indent, "0123456789")};
    Span body = span_trim(row->str, (Span){number.end, row->len});
    add(spans, number, COLOUR_LINE_NUMBER);
    if (span_length(body) == 0 || span_length(body) > LINE_MAX_BYTES)
        return spans;

    const Lexicon *lexicon = dialect_lexicon(dialect);
    guint32 failed_at = 0;
    const Node *tree = syntax_parse(parser, lexicon, row->str, body, &failed_at);
    if (tree)
        colour_tree(spans, tree);
    else
        colour_words(spans, lexicon, row->str, body);
    return spans;
}
