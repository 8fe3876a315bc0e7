#include "app/common/editor_text.h"

#include <string.h>

#include "grammars/listing/checksums.h"
#include "grammars/listing/listing.h"
#include "grammars/parse/lexemes.h"

static bool is_layout(char byte) {
    return byte == '\n' || byte == '\r' || byte == '\t';
}

char *editor_text_from_bytes(const Dialect *dialect, const char *bytes, size_t length) {
    GString *text = g_string_sized_new(length);
    for (size_t i = 0; i < length; i++) {
        guint8 byte = bytes[i];
        g_string_append_unichar(text,
                                is_layout(bytes[i]) ? byte : charset_to_unicode(dialect->charset, byte));
    }
    return g_string_free(text, FALSE);
}

GString *editor_text_to_bytes(const Dialect *dialect, const char *text, size_t length, GError **error) {
    g_autoptr(GString) bytes = g_string_sized_new(length);
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        guint8 byte = 0;
        if (!charset_from_unicode(dialect->charset, character, &byte)) {
            g_autofree char *name = character_describe(character);
            g_set_error(error, LISTING_ERROR, LISTING_ERROR_ENCODING, "The text has %s, which %s lacks", name,
                        dialect->machine);
            return NULL;
        }
        g_string_append_c(bytes, byte);
    }
    return g_steal_pointer(&bytes);
}

const char *line_end_of(const GString *bytes) {
    for (size_t i = 0; i < bytes->len && bytes->str[i] != '\n'; i++) {
        if (bytes->str[i] == '\r')
            return bytes->str[i + 1] == '\n' ? "\r\n" : "\r";
    }
    return "\n";
}

void line_ends_replace(GString *bytes, const char *line_end) {
    g_autoptr(GString) original = g_string_new_len(bytes->str, (gssize)bytes->len);
    g_string_truncate(bytes, 0);
    for (size_t i = 0; i < original->len; i++) {
        char byte = original->str[i];
        if (byte == '\r' && original->str[i + 1] == '\n')
            continue;
        if (byte == '\r' || byte == '\n')
            g_string_append(bytes, line_end);
        else
            g_string_append_c(bytes, byte);
    }
}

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
    Span line = {strspn(row->str, " \t"), row->len};
    add(spans, row_cut_sum(row->str, SUMS_BEFORE, &line), COLOUR_REMARK);
    guint32 indent = line.start;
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
