// A stretch of a line as words, numbers and punctuation, found by the scanner's rules but with no grammar.
// For text that doesn't parse, and for laying text out.
#pragma once

#include "grammars/dialect/lexicon.h"
#include "grammars/listing/listing.h"

typedef enum {
    LEXEME_KEYWORD,
    LEXEME_NAME,
    LEXEME_NUMBER,
    LEXEME_STRING,
    LEXEME_SYMBOL, // one byte
    LEXEME_REMARK, // from REM or an apostrophe to the end
    LEXEME_DATA,   // the items after DATA
} LexemeKind;

typedef struct {
    LexemeKind kind;
    Span span;
    Keyword keyword; // KW_NONE unless it is a keyword or starts with REM; `?` is PRINT
    char symbol;     // 0 unless it is a symbol
} Lexeme;

// Returns an array of Lexeme.
GArray *lexemes_of(const Dialect *dialect, const char *text, Span span);

// NULL past either end.
static inline const Lexeme *lexeme_at(const GArray *lexemes, int index) {
    return index >= 0 && (guint)index < lexemes->len ? &g_array_index(lexemes, Lexeme, index) : NULL;
}

static inline bool lexeme_ends_statement(const Lexeme *lexeme) {
    return lexeme->symbol == ':' || lexeme->keyword == KW_THEN || lexeme->keyword == KW_ELSE;
}

// The keyword that starts at `span`, or NULL.
const Word *word_at(const Lexicon *lexicon, const char *text, Span span);

// A byte as the scanner sees it. Line ends inside a line are blanks; NUL and non-ASCII bytes would upset the
// runtime.
static inline char scanner_byte(char byte) {
    if (byte == '\n' || byte == '\r')
        return ' ';
    return byte == '\0' || (guint8)byte >= 128 ? '\x7f' : byte;
}

// Without blanks at either end.
Span span_trim(const char *text, Span span);
