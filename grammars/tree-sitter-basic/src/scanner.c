// The scanner: every token comes from here, because what is a keyword depends on the dialect.
//
// It keeps no state. When the next token is one that the parser can't take, it gives `unexpected` for the
// rest of the line instead, so the tree shows exactly where the line went wrong and recovery has nothing to
// search. A lexer can look ahead but not go back, so each function marks the end of its token before it peeks
// further.
#include "scanner.h"

#include <string.h>

static _Thread_local const Lexicon *current_lexicon;

void basic_scanner_use(const Lexicon *lexicon) {
    current_lexicon = lexicon;
}

// In upper case; DEL stands for anything outside ASCII.
static char peek(const TSLexer *lexer) {
    int32_t c = lexer->lookahead;
    if (c >= 'a' && c <= 'z')
        return (char)(c - 'a' + 'A');
    return c >= 0 && c < 128 ? (char)c : '\x7f';
}

static bool at_any(const TSLexer *lexer, const char *characters) {
    return lexer->lookahead && strchr(characters, peek(lexer));
}

static bool at_blank(const TSLexer *lexer) {
    return lexer->lookahead == ' ' || lexer->lookahead == '\t';
}

static bool at_line_end(const TSLexer *lexer) {
    return lexer->lookahead == '\n' || lexer->lookahead == '\r' || (!lexer->lookahead && lexer->eof(lexer));
}

static bool at_name_character(const TSLexer *lexer) {
    return g_ascii_isalnum(peek(lexer)) || lexer->lookahead == '.';
}

static bool at_small_letter(const TSLexer *lexer) {
    return lexer->lookahead >= 'a' && lexer->lookahead <= 'z';
}

static bool at_capital(const TSLexer *lexer) {
    return lexer->lookahead >= 'A' && lexer->lookahead <= 'Z';
}

static void pass(TSLexer *lexer) {
    lexer->advance(lexer, false);
}

static void pass_blanks(TSLexer *lexer) {
    while (at_blank(lexer))
        pass(lexer);
}

static void take(TSLexer *lexer) {
    pass(lexer);
    lexer->mark_end(lexer);
}

static Token take_as(TSLexer *lexer, Token token) {
    take(lexer);
    return token;
}

static Token take_rest_of_line(TSLexer *lexer, Token token) {
    while (!at_line_end(lexer))
        pass(lexer);
    lexer->mark_end(lexer);
    return token;
}

// Words

// The words that start with the `depth` characters read so far.
typedef struct {
    const Word *first, *end;
    guint depth;
} Candidates;

static bool narrow(Candidates *candidates, char c) {
    const Word *first = candidates->first;
    while (first < candidates->end && first->spelling[candidates->depth] < c)
        first++;
    const Word *end = first;
    while (c && end < candidates->end && end->spelling[candidates->depth] == c)
        end++;
    if (first == end)
        return false;
    *candidates = (Candidates){first, end, candidates->depth + 1};
    return true;
}

// Whether a word whose last character has just been read stands on its own.
static bool word_ends_here(const TSLexer *lexer, const Lexicon *lexicon, const Word *word, guint length) {
    if (word->keyword == KW_AT) // ATN, and A TO
        return !at_any(lexer, "NO");
    if (!lexicon->dialect->whole_words || !g_ascii_isalpha(word->spelling[length - 1]))
        return true;
    return !at_name_character(lexer) || word->keyword == KW_FN || word->keyword == KW_USR ||
           word->keyword == KW_DEF_USR;
}

static void take_rest_of_whole_name(TSLexer *lexer) {
    while (at_name_character(lexer))
        pass(lexer);
    if (at_any(lexer, "$%!#"))
        pass(lexer);
    lexer->mark_end(lexer);
}

static void take_letters_and_digits(TSLexer *lexer) {
    while (g_ascii_isalnum(peek(lexer)))
        pass(lexer);
    lexer->mark_end(lexer);
}

// AS is reserved only where it is wanted, and needs no blank after it. `read_ahead` tells whether the lexer
// has gone past the marked end of a name.
static const Word *scan_word(TSLexer *lexer, const Lexicon *lexicon, bool wants_as, bool *read_ahead) {
    const Dialect *dialect = lexicon->dialect;
    const guint16 *bounds = &lexicon->first_with_letter[peek(lexer) - 'A'];
    Candidates candidates = {lexicon->words + bounds[0], lexicon->words + bounds[1], 1};
    const Word *longest = NULL;
    bool after_blank = false;
    bool may_abbreviate = dialect->abbreviates && at_small_letter(lexer);
    take(lexer);
    for (;;) {
        if (at_blank(lexer)) {
            if (dialect->whole_words && !longest && !after_blank)
                lexer->mark_end(lexer);
            if (!dialect->blanks_inside_keywords && !narrow(&candidates, ' '))
                break;
            pass(lexer);
            if (dialect->whole_words && at_blank(lexer) && candidates.first->keyword == KW_GOSUB)
                candidates.first++; // GO TO may have more blanks than one, and GO SUB may not
            pass_blanks(lexer);
            after_blank = true;
        }
        if (!narrow(&candidates, peek(lexer)))
            break;
        if (may_abbreviate && !after_blank && at_capital(lexer)) {
            take(lexer);
            return lexicon_abbreviated(lexicon, candidates.first->spelling, candidates.depth);
        }
        const Word *word = candidates.first;
        if (peek(lexer) == '(' &&
            word->function) { // SCRN( is a word only with its bracket, which is a token too
            lexer->mark_end(lexer);
            return word;
        }
        pass(lexer);
        if (!word->spelling[candidates.depth] &&
            (word->keyword == KW_AS ? wants_as : word_ends_here(lexer, lexicon, word, candidates.depth))) {
            longest = word;
            lexer->mark_end(lexer);
            if (word->keyword == KW_AT) // so AT N is not ATN
                break;
        }
    }
    if (longest) {
        if ((longest->keyword == KW_USR || longest->keyword == KW_DEF_USR) &&
            lexicon->by_keyword[KW_DEF_USR] && at_any(lexer, "0123456789"))
            take(lexer);
    } else if (dialect->names_hide_keywords) {
        take_letters_and_digits(lexer);
    } else if (!dialect->whole_words) {
        *read_ahead = after_blank || candidates.depth > 1;
    } else if (!after_blank) {
        take_rest_of_whole_name(lexer);
    }
    return longest;
}

const Word *basic_scan_word(TSLexer *lexer, const Lexicon *lexicon) {
    bool read_ahead = false;
    return scan_word(lexer, lexicon, false, &read_ahead);
}

// One letter has been read, in a dialect that ignores blanks inside names. Most names end here, as one token.
static Token crunched_name(TSLexer *lexer, const Lexicon *lexicon, const bool *valid, bool read_ahead) {
    if (valid[TOKEN_NAME_MORE])
        return TOKEN_NAME_MORE;
    if (read_ahead)
        return TOKEN_NAME_START;
    while (g_ascii_isdigit(peek(lexer)))
        take(lexer);
    pass_blanks(lexer);
    if (dialect_is_suffix(lexicon->dialect, peek(lexer)))
        return take_as(lexer, TOKEN_NAME_WHOLE);
    return g_ascii_isalnum(peek(lexer)) ? TOKEN_NAME_START : TOKEN_NAME_WHOLE;
}

// The token for a keyword's second role, or TOKEN_NONE.
static Token other_role(const Dialect *dialect, Keyword keyword) {
    switch (keyword) {
    case KW_COM:
    case KW_KEY:
    case KW_PEN:
    case KW_PLAY:
    case KW_STRIG:
    case KW_TIMER: return dialect->extended_statements ? TOKEN_EVENT : TOKEN_NONE;
    case KW_LIST:
    case KW_OFF:
    case KW_ON:
    case KW_STOP: return TOKEN_SWITCH;
    case KW_AND:
    case KW_OR:
    case KW_PRESET:
    case KW_PSET:
    case KW_XOR: return TOKEN_ACTION;
    default: return TOKEN_NONE;
    }
}

static bool is_valid(const bool *valid, Token token) {
    return token != TOKEN_NONE && valid[token];
}

static bool passes(TSLexer *lexer, const char *letters) {
    for (; *letters; letters++) {
        if (peek(lexer) != *letters)
            return false;
        pass(lexer);
    }
    return true;
}

static bool passes_to_statement_end(TSLexer *lexer) {
    pass_blanks(lexer);
    return at_line_end(lexer) || at_any(lexer, ":'") || passes(lexer, "ELSE");
}

static Token word_token(TSLexer *lexer, const Lexicon *lexicon, const bool *valid) {
    bool read_ahead = false;
    const Word *word = scan_word(lexer, lexicon, valid[TOKEN_AS], &read_ahead);
    if (!word && !lexicon->dialect->whole_words)
        return crunched_name(lexer, lexicon, valid, read_ahead);
    if (!word)
        return valid[TOKEN_OPEN_OPTION] ? TOKEN_OPEN_OPTION : TOKEN_NAME_WHOLE;
    if (word->keyword == KW_GOTO && valid[TOKEN_THEN] && lexicon->dialect->extended_statements) {
        pass_blanks(lexer);
        if (g_ascii_isalpha(peek(lexer))) // on a PC, IF takes a statement after either word
            return TOKEN_THEN;
    }
    if (word->keyword == KW_NOT && valid[TOKEN_ACTION] && passes_to_statement_end(lexer))
        return TOKEN_ACTION;
    Token other = other_role(lexicon->dialect, word->keyword);
    if (is_valid(valid, other))
        return other;
    if (is_valid(valid, word->token))
        return word->token == TOKEN_COMMENT ? take_rest_of_line(lexer, TOKEN_COMMENT) : word->token;
    return word->function ? TOKEN_FUNCTION : TOKEN_OPEN_OPTION;
}

// Numbers

static void take_digits(TSLexer *lexer) {
    for (pass_blanks(lexer); g_ascii_isdigit(peek(lexer)); pass_blanks(lexer))
        take(lexer);
}

// Returns whether a letter gives the radix.
static bool take_radix_number(TSLexer *lexer) {
    take(lexer);
    bool hexadecimal = peek(lexer) == 'H';
    bool has_letter = at_any(lexer, "HO");
    if (has_letter)
        take(lexer);
    while (hexadecimal ? g_ascii_isxdigit(peek(lexer)) : at_any(lexer, "01234567"))
        take(lexer);
    return has_letter;
}

static void take_exponent(TSLexer *lexer) {
    pass(lexer);
    if (g_ascii_isalpha(peek(lexer)) || at_any(lexer, "$%(")) // 1ELSE, and `PRINT 1 D$`
        return;
    lexer->mark_end(lexer);
    pass_blanks(lexer);
    if (at_any(lexer, "+-"))
        take(lexer);
    take_digits(lexer);
}

void basic_scan_number(TSLexer *lexer, const Lexicon *lexicon) {
    bool typed = lexicon->dialect->numbers & NUMBERS_DOUBLES;
    if (lexer->lookahead == '&') {
        take_radix_number(lexer);
        return;
    }
    take_digits(lexer);
    if (lexer->lookahead == '.') {
        take(lexer);
        take_digits(lexer);
    }
    if (at_any(lexer, typed ? "ED" : "E"))
        take_exponent(lexer);
    else if (typed && at_any(lexer, "%!#"))
        take(lexer);
}

// The H of &H starts a name for a tokeniser, so it may hide the keyword in `&H400TO`.
static Token number_token(TSLexer *lexer, const Lexicon *lexicon) {
    if (lexer->lookahead != '&' || !lexicon->dialect->names_hide_keywords) {
        basic_scan_number(lexer, lexicon);
        return TOKEN_NUMBER;
    }
    return take_radix_number(lexer) && g_ascii_isalpha(peek(lexer)) ? TOKEN_NONE : TOKEN_NUMBER;
}

static Token digit_token(TSLexer *lexer, const Lexicon *lexicon, const bool *valid) {
    static const Token whole_numbers[] = {TOKEN_NAME_MORE, TOKEN_LINE_NUMBER, TOKEN_LINE_REFERENCE};
    for (guint i = 0; i < G_N_ELEMENTS(whole_numbers); i++) {
        if (valid[whole_numbers[i]]) {
            take_digits(lexer);
            return whole_numbers[i];
        }
    }
    return number_token(lexer, lexicon);
}

// Text

// What follows the first quote of a repeat, as repeat_length() reads it.
static bool passes_repeated(TSLexer *lexer) {
    bool is_named = lexer->lookahead == '[';
    if (at_line_end(lexer))
        return false;
    do
        pass(lexer);
    while (is_named && lexer->lookahead != '"' && !at_line_end(lexer));
    return passes(lexer, "\"]");
}

// The end of the line closes a string too.
static void take_string(TSLexer *lexer, const Lexicon *lexicon) {
    pass(lexer);
    while (lexer->lookahead != '"' && !at_line_end(lexer)) {
        bool may_repeat = lexer->lookahead == '[' && lexicon->dialect->notation;
        pass(lexer);
        if (!may_repeat || !g_ascii_isdigit(peek(lexer)))
            continue;
        while (g_ascii_isdigit(peek(lexer)))
            pass(lexer);
        if (lexer->lookahead != '"')
            continue;
        take(lexer);
        if (!passes_repeated(lexer))
            return;
    }
    if (lexer->lookahead == '"')
        pass(lexer);
    lexer->mark_end(lexer);
}

static Token take_data(TSLexer *lexer, const Lexicon *lexicon) {
    while (lexer->lookahead != ':' && !at_line_end(lexer)) {
        if (lexer->lookahead == '"')
            take_string(lexer, lexicon);
        else
            take(lexer);
    }
    return TOKEN_DATA_TEXT;
}

static bool passes_else(TSLexer *lexer) {
    return passes(lexer, "ELSE") && !at_name_character(lexer);
}

// To the end of the statement, as the machine passes over it.
static Token take_skipped_text(TSLexer *lexer, const Lexicon *lexicon) {
    const char *ends = dialect_has_symbol(lexicon->dialect, '\'') ? ":'" : ":";
    while (!at_line_end(lexer) && !at_any(lexer, ends)) {
        if (lexer->lookahead == '"') {
            take_string(lexer, lexicon);
        } else if (at_blank(lexer)) {
            pass_blanks(lexer);
            if (lexicon->by_keyword[KW_ELSE] && passes_else(lexer))
                break;
        } else {
            take(lexer);
        }
    }
    return TOKEN_SKIPPED_TEXT;
}

// Punctuation

// Any of <, = and >, each at most once, in any order.
static Token take_comparison(TSLexer *lexer, const bool *valid) {
    char seen[4] = {0};
    guint count = 0;
    do {
        seen[count++] = peek(lexer);
        take(lexer);
        pass_blanks(lexer);
    } while (valid[TOKEN_COMPARISON] && at_any(lexer, "<=>") && !strchr(seen, peek(lexer)));
    return strcmp(seen, "=") == 0 ? TOKEN_EQUALS : TOKEN_COMPARISON;
}

static Token take_pi(TSLexer *lexer) {
    char spelling[sizeof "{126}"] = {0};
    for (size_t length = 0; length < sizeof spelling - 1 && !at_line_end(lexer) && lexer->lookahead != ':';) {
        spelling[length++] = peek(lexer);
        take(lexer);
        if (pi_length((Text){spelling, length}))
            return TOKEN_NUMBER;
    }
    return TOKEN_NONE;
}

static Token dialect_symbol_token(TSLexer *lexer, const Lexicon *lexicon) {
    switch (dialect_has_symbol(lexicon->dialect, peek(lexer)) ? peek(lexer) : 0) {
    case '#': return take_as(lexer, TOKEN_HASH);
    case '@': return take_as(lexer, TOKEN_AT);
    case '\\': return take_as(lexer, TOKEN_BACKSLASH);
    case '[': return take_as(lexer, TOKEN_OPEN_BRACKET);
    case ']': return take_as(lexer, TOKEN_CLOSE_BRACKET);
    case '\'': return take_rest_of_line(lexer, TOKEN_APOSTROPHE_COMMENT);
    case '~':
    case '{': return take_pi(lexer);
    case '&': return number_token(lexer, lexicon);
    default: return take_as(lexer, TOKEN_NONE);
    }
}

static Token symbol_token(TSLexer *lexer, const Lexicon *lexicon, const bool *valid) {
    switch (peek(lexer)) {
    case ':': return take_as(lexer, TOKEN_COLON);
    case ',': return take_as(lexer, TOKEN_COMMA);
    case ';': return take_as(lexer, TOKEN_SEMICOLON);
    case '(': return take_as(lexer, TOKEN_OPEN_BRACKET);
    case ')': return take_as(lexer, TOKEN_CLOSE_BRACKET);
    case '+': return take_as(lexer, TOKEN_PLUS);
    case '-': return take_as(lexer, TOKEN_MINUS);
    case '*': return take_as(lexer, TOKEN_TIMES);
    case '/': return take_as(lexer, TOKEN_SLASH);
    case '^': return take_as(lexer, TOKEN_CARET);
    case '?': return take_as(lexer, TOKEN_PRINT);
    case '$':
    case '%':
    case '!':
    case '#':
        if (valid[TOKEN_NAME_SUFFIX] && dialect_is_suffix(lexicon->dialect, peek(lexer)))
            return take_as(lexer, TOKEN_NAME_SUFFIX);
        return dialect_symbol_token(lexer, lexicon);
    case '[':
        return lexicon->dialect->bracket_is_power ? take_as(lexer, TOKEN_CARET)
                                                  : dialect_symbol_token(lexer, lexicon);
    case '<':
    case '=':
    case '>': return take_comparison(lexer, valid);
    case '"': take_string(lexer, lexicon); return TOKEN_STRING;
    case '.': return number_token(lexer, lexicon);
    default: return dialect_symbol_token(lexer, lexicon);
    }
}

// After an operand, where `*` could come, a sign is an operator.
static bool is_tight_prefix(const Lexicon *lexicon, Token token, const bool *valid) {
    return lexicon->dialect->has_tight_prefixes &&
           (token == TOKEN_NOT || ((token == TOKEN_MINUS || token == TOKEN_PLUS) && !valid[TOKEN_TIMES])) &&
           valid[TOKEN_TIGHT_PREFIX];
}

static Token next_token(TSLexer *lexer, const Lexicon *lexicon, const bool *valid) {
    if (at_line_end(lexer))
        return take_as(lexer, TOKEN_NEWLINE);
    if (valid[TOKEN_UNEXPECTED]) // only during recovery, when every token is
        return take_rest_of_line(lexer, TOKEN_UNEXPECTED);
    if (valid[TOKEN_DATA_TEXT] && lexer->lookahead != ':')
        return take_data(lexer, lexicon);

    char first = peek(lexer);
    Token token = g_ascii_isalpha(first)   ? word_token(lexer, lexicon, valid)
                  : g_ascii_isdigit(first) ? digit_token(lexer, lexicon, valid)
                                           : symbol_token(lexer, lexicon, valid);
    if (is_tight_prefix(lexicon, token, valid))
        return TOKEN_TIGHT_PREFIX;
    if (is_valid(valid, token))
        return token;
    return valid[TOKEN_SKIPPED_TEXT] ? take_skipped_text(lexer, lexicon)
                                     : take_rest_of_line(lexer, TOKEN_UNEXPECTED);
}

// The interface that tree-sitter calls

void *tree_sitter_basic_external_scanner_create(void);
void tree_sitter_basic_external_scanner_destroy(void *state);
unsigned tree_sitter_basic_external_scanner_serialize(void *state, char *buffer);
void tree_sitter_basic_external_scanner_deserialize(void *state, const char *buffer, unsigned length);
bool tree_sitter_basic_external_scanner_scan(void *state, TSLexer *lexer, const bool *valid);

void *tree_sitter_basic_external_scanner_create(void) {
    return NULL;
}

void tree_sitter_basic_external_scanner_destroy(G_GNUC_UNUSED void *state) {
}

unsigned tree_sitter_basic_external_scanner_serialize(G_GNUC_UNUSED void *state, G_GNUC_UNUSED char *buffer) {
    return 0;
}

void tree_sitter_basic_external_scanner_deserialize(G_GNUC_UNUSED void *state,
                                                    G_GNUC_UNUSED const char *buffer,
                                                    G_GNUC_UNUSED unsigned length) {
}

bool tree_sitter_basic_external_scanner_scan(G_GNUC_UNUSED void *state, TSLexer *lexer, const bool *valid) {
    while (at_blank(lexer))
        lexer->advance(lexer, true);
    if (!lexer->lookahead && lexer->eof(lexer))
        return false;
    const Lexicon *lexicon = current_lexicon ? current_lexicon : dialect_lexicon(scanner_default_dialect());
    lexer->result_symbol = next_token(lexer, lexicon, valid);
    return true;
}
