#include "grammars/dialect/lexicon.h"

#include <stdlib.h>
#include <string.h>

static const Word usual_words[KEYWORD_COUNT] = {[KW_NONE] = {""},
#define X(name, spelling, token, function, command)                                                          \
    [KW_##name] = {spelling, KW_##name, 0, TOKEN_##token, FUNCTION_##function, COMMAND_##command},
                                                KEYWORDS(X)
#undef X
};

const char *keyword_spelling(Keyword keyword) {
    return usual_words[keyword].spelling;
}

static Word complete_entry(const WordEntry *entry) {
    Word word = usual_words[entry->keyword];
    word.code = entry->code;
    word.is_optional = entry->is_optional;
    if (entry->spelling)
        word.spelling = entry->spelling;
    if (entry->function || entry->is_only_command)
        word.function = entry->function;
    if (entry->command)
        word.command = entry->command;
    if (entry->token)
        word.token = entry->token;
    if (word.command && command_coordinate_count(word.command))
        word.token = TOKEN_GRAPHICS;
    return word;
}

static void add_word(Lexicon *lexicon, Word word, bool may_override) {
    guint place = may_override ? 0 : lexicon->count;
    while (place < lexicon->count && strcmp(lexicon->words[place].spelling, word.spelling) != 0)
        place++;
    lexicon->words[place] = word;
    lexicon->count = MAX(lexicon->count, place + 1);
}

static int compare_spellings(const void *left, const void *right) {
    return strcmp(((const Word *)left)->spelling, ((const Word *)right)->spelling);
}

static void build(Lexicon *lexicon, const Dialect *dialect) {

    for (guint table = 0; table < G_N_ELEMENTS(dialect->words); table++) {
        for (const WordEntry *entry = dialect->words[table]; entry && entry->keyword; entry++)
            add_word(lexicon, complete_entry(entry), table > 0);
    }
    qsort(lexicon->words, lexicon->count, sizeof(Word), compare_spellings);
    for (guint i = 0; i < lexicon->count; i++) {
        const Word *word = &lexicon->words[i];
        lexicon->by_keyword[word->keyword] = word; // GOTO sorts after GO TO, and so wins
        lexicon->has_optional_words |= word->is_optional;
        for (int letter = MAX(word->spelling[0] - 'A' + 1, 0); letter <= 26; letter++)
            lexicon->first_with_letter[letter] = i + 1;
    }
}

const Lexicon *dialect_lexicon(const Dialect *dialect) {
    Lexicon *lexicon = dialect->lexicon;
    if (g_once_init_enter(&lexicon->dialect)) {
        build(lexicon, dialect);
        g_once_init_leave(&lexicon->dialect, dialect);
    }
    return lexicon;
}

bool dialect_has_keyword(const Dialect *dialect, Keyword keyword) {
    return dialect_lexicon(dialect)->by_keyword[keyword] != NULL;
}

const Word *lexicon_find(const Lexicon *lexicon, const char *spelling) {
    Word wanted = {spelling};
    return bsearch(&wanted, lexicon->words, lexicon->count, sizeof(Word), compare_spellings);
}

const Word *lexicon_abbreviated(const Lexicon *lexicon, const char *letters, size_t length) {
    const Word *first = NULL;
    for (const Word *word = lexicon->words; word < lexicon->words + lexicon->count; word++) {
        if (word->code && g_ascii_strncasecmp(word->spelling, letters, length) == 0 &&
            (!first || word->code < first->code))
            first = word;
    }
    return first;
}

const char *lexicon_spell_code(const Lexicon *lexicon, guint16 code, char symbol[2]) {
    for (const SymbolCode *entry = lexicon->dialect->symbol_codes; entry && entry->symbol; entry++) {
        if (entry->code == code) {
            symbol[0] = entry->symbol;
            symbol[1] = '\0';
            return symbol;
        }
    }
    for (guint i = 0; i < lexicon->count; i++) {
        const Word *word = &lexicon->words[i], *usual = lexicon->by_keyword[word->keyword];
        if (word->code == code)
            return (usual->code == code ? usual : word)->spelling;
    }
    const LaterModel *later = lexicon->dialect->later_model;
    for (const WordEntry *entry = later ? later->words : NULL; entry && entry->spelling; entry++) {
        if (entry->code == code)
            return entry->spelling;
    }
    return NULL;
}

// name? subscripts? '='
static bool leads_to_equals(Text rest) {
    int depth = 0;
    for (size_t at = 0; at < rest.length; at++) {
        char next = rest.bytes[at];
        if (next == ':' || (depth == 0 && !g_ascii_isalnum(next) && !strchr(" $(", next)))
            return next == '=';
        depth += (next == '(') - (next == ')');
    }
    return false;
}

bool word_is_reserved(const Word *word, bool starts_statement, Text rest) {
    if (!word->is_optional)
        return true;
    if (!word->function)
        return starts_statement && (word->token == TOKEN_JUSTIFY || !leads_to_equals(rest));
    size_t at = 0;
    while (at < rest.length && rest.bytes[at] == ' ')
        at++;
    return at < rest.length && rest.bytes[at] == '(';
}

const WordEntry *later_word_at(const Dialect *dialect, Text text) {
    const LaterModel *later = dialect->later_model;
    for (const WordEntry *entry = later ? later->words : NULL; entry && entry->spelling; entry++) {
        size_t length = strlen(entry->spelling);
        if (length <= text.length && g_ascii_strncasecmp(text.bytes, entry->spelling, length) == 0)
            return entry;
    }
    return NULL;
}

const WordEntry *later_word_needed(const Dialect *dialect, Keyword previous, Text text) {
    const WordEntry *entry = previous == KW_THEN || previous == KW_ON ? later_word_at(dialect, text) : NULL;
    if (!entry || previous == KW_ON)
        return entry && entry->token == TOKEN_EVENT ? entry : NULL;
    return entry->token == TOKEN_COMMAND && !leads_to_equals(text) ? entry : NULL;
}

bool keyword_takes_line(Keyword keyword) {
    switch (keyword) {
    case KW_AUTO:
    case KW_DEL:
    case KW_DELETE:
    case KW_EDIT:
    case KW_ELSE:
    case KW_ERL:
    case KW_GOSUB:
    case KW_GOTO:
    case KW_LIST:
    case KW_LLIST:
    case KW_RENUM:
    case KW_RESTORE:
    case KW_RESUME:
    case KW_RETURN:
    case KW_RUN:
    case KW_THEN: return true;
    default: return false;
    }
}
