#include "grammars/parse/lexemes.h"

#include "grammars/tree-sitter-basic/src/scanner.h"

// Stands in for tree-sitter's lexer, so that the scanner's own functions decide where a word or a number
// ends.
typedef struct {
    TSLexer lexer;
    const char *text;
    guint32 at, marked, end;
} TextLexer;

static void look_at(TextLexer *reader, guint32 at) {
    reader->at = at;
    reader->lexer.lookahead = at < reader->end ? scanner_byte(reader->text[at]) : 0;
}

static void advance(TSLexer *lexer, G_GNUC_UNUSED bool skip) {
    TextLexer *reader = (TextLexer *)lexer;
    look_at(reader, MIN(reader->at + 1, reader->end));
}

static void mark_end(TSLexer *lexer) {
    TextLexer *reader = (TextLexer *)lexer;
    reader->marked = reader->at;
}

static TextLexer text_lexer(const char *text, Span span) {
    TextLexer reader = {{.advance = advance, .mark_end = mark_end}, text, .end = span.end};
    look_at(&reader, span.start);
    return reader;
}

static bool is_blank(char byte) {
    return scanner_byte(byte) == ' ' || byte == '\t';
}

Span span_trim(const char *text, Span span) {
    while (span.start < span.end && is_blank(text[span.start]))
        span.start++;
    while (span.start < span.end && is_blank(text[span.end - 1]))
        span.end--;
    return span;
}

const Word *word_at(const Lexicon *lexicon, const char *text, Span span) {
    if (text[span.start] == '?')
        return lexicon->by_keyword[KW_PRINT];
    TextLexer reader = text_lexer(text, span);
    return g_ascii_isalpha(reader.lexer.lookahead) ? basic_scan_word(&reader.lexer, lexicon) : NULL;
}

static guint32 end_of_string(const Dialect *dialect, const char *text, Span rest) {
    return rest.start + dialect_string_length(dialect, (Text){text + rest.start, span_length(rest)});
}

static guint32 end_of_data(const Dialect *dialect, const char *text, Span rest) {
    while (rest.start < rest.end && text[rest.start] != ':')
        rest.start = text[rest.start] == '"' ? end_of_string(dialect, text, rest) : rest.start + 1;
    return rest.start;
}

// Where keywords are found anywhere, a name runs over blanks until a keyword starts.
static guint32 end_of_crunched_name(const Lexicon *lexicon, const char *text, Span rest) {
    guint32 end = rest.start + 1;
    bool is_hiding = lexicon->dialect->names_hide_keywords;
    for (guint32 at = end; at < rest.end; at++) {
        is_hiding = is_hiding && g_ascii_isalnum(text[at]);
        if (dialect_is_suffix(lexicon->dialect, text[at]))
            return at + 1;
        if (is_blank(text[at]))
            continue;
        if (!g_ascii_isalnum(text[at]) || (!is_hiding && word_at(lexicon, text, (Span){at, rest.end})))
            break;
        is_hiding |= lexicon->dialect->names_hide_keywords && g_ascii_isalpha(text[at]);
        end = at + 1;
    }
    return end;
}

static Lexeme read_word(const Lexicon *lexicon, const char *text, Span rest, bool starts_statement) {
    TextLexer reader = text_lexer(text, rest);
    const Word *word = basic_scan_word(&reader.lexer, lexicon);
    if (word && word->keyword == KW_REM)
        return (Lexeme){LEXEME_REMARK, rest, KW_REM};
    if (word &&
        word_is_reserved(word, starts_statement, (Text){text + reader.marked, rest.end - reader.marked}))
        return (Lexeme){LEXEME_KEYWORD, {rest.start, reader.marked}, word->keyword};
    guint32 end = lexicon->dialect->whole_words ? reader.marked : end_of_crunched_name(lexicon, text, rest);
    return (Lexeme){LEXEME_NAME, {rest.start, end}};
}

static Lexeme read_lexeme(const Lexicon *lexicon, const char *text, Span rest, bool starts_statement) {
    char first = text[rest.start];
    bool special = dialect_has_symbol(lexicon->dialect, first);
    if (g_ascii_isalpha(first))
        return read_word(lexicon, text, rest, starts_statement);
    if (g_ascii_isdigit(first) || first == '.' || (first == '&' && special)) {
        TextLexer reader = text_lexer(text, rest);
        basic_scan_number(&reader.lexer, lexicon);
        return (Lexeme){LEXEME_NUMBER, {rest.start, reader.marked}};
    }
    guint32 pi = special ? pi_length((Text){text + rest.start, span_length(rest)}) : 0;
    if (pi > 0)
        return (Lexeme){LEXEME_NUMBER, {rest.start, rest.start + pi}};
    if (first == '"')
        return (Lexeme){LEXEME_STRING, {rest.start, end_of_string(lexicon->dialect, text, rest)}};
    if (first == '\'' && special)
        return (Lexeme){LEXEME_REMARK, rest};
    if (first == '?' || (first == '&' && lexicon->by_keyword[KW_AMPERSAND]))
        return (Lexeme){LEXEME_KEYWORD, {rest.start, rest.start + 1}, first == '?' ? KW_PRINT : KW_AMPERSAND};
    return (Lexeme){LEXEME_SYMBOL,
                    {rest.start, rest.start + 1},
                    .symbol = first == '[' && lexicon->dialect->bracket_is_power ? '^' : scanner_byte(first)};
}

GArray *lexemes_of(const Dialect *dialect, const char *text, Span span) {
    const Lexicon *lexicon = dialect_lexicon(dialect);
    GArray *lexemes = g_array_new(FALSE, FALSE, sizeof(Lexeme));
    Lexeme lexeme = {0};
    for (; span.start < span.end; span.start++) {
        if (is_blank(text[span.start]))
            continue;
        if (lexeme.keyword == KW_DATA && text[span.start] != ':')
            lexeme = (Lexeme){LEXEME_DATA, {span.start, end_of_data(dialect, text, span)}};
        else
            lexeme = read_lexeme(lexicon, text, span, lexemes->len == 0 || lexeme_ends_statement(&lexeme));
        g_array_append_val(lexemes, lexeme);
        span.start = lexeme.span.end - 1;
    }
    return lexemes;
}
