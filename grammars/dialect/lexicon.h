// A dialect's words, completed with their usual values and sorted for the scanner. Built on first use.
#pragma once

#include "grammars/dialect/dialect.h"
#include "grammars/dialect/tokens.h"

typedef struct {
    const char *spelling;
    Keyword keyword;
    guint16 code;
    Token token; // as a statement, an operator or a joining word
    Function function;
    Command command;
    bool is_optional;
} Word;

struct Lexicon {
    const Dialect *dialect; // NULL until it is built

    Word words[KEYWORD_COUNT]; // by spelling
    guint count;
    bool has_optional_words;
    guint16 first_with_letter[27];
    const Word *by_keyword[KEYWORD_COUNT]; // NULL where the dialect lacks it
};

const Lexicon *dialect_lexicon(const Dialect *dialect);

bool dialect_has_keyword(const Dialect *dialect, Keyword keyword);

// The word with exactly this upper-case spelling, or NULL.
const Word *lexicon_find(const Lexicon *lexicon, const char *spelling);

// The word with the lowest token among those that start with these letters, or NULL.
const Word *lexicon_abbreviated(const Lexicon *lexicon, const char *letters, size_t length);

// The text that a token of a tokenised program stands for, or NULL. `symbol` is room for punctuation.
const char *lexicon_spell_code(const Lexicon *lexicon, guint16 code, char symbol[2]);

// Whether a word that is spelt just before `rest` is a keyword there. An optional one is only where a name
// would make no sense: a statement that is not shaped like an assignment, and a function before a bracket.
bool word_is_reserved(const Word *word, bool starts_statement, Text rest);

// The word of the dialect's later model that starts `text`, or NULL.
const WordEntry *later_word_at(const Dialect *dialect, Text text);

// The same, if only the later model could make sense of it after `previous`, which is KW_THEN at the start of
// any statement.
const WordEntry *later_word_needed(const Dialect *dialect, Keyword previous, Text text);

// Whether a number after this word is a line's.
bool keyword_takes_line(Keyword keyword);
