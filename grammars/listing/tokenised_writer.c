// Crunches lines as GW-BASIC does when they are typed. Blanks stay, words become tokens, and numbers become
// binary.
#include <string.h>

#include "grammars/listing/tokenised.h"
#include "grammars/number/stored.h"
#include "grammars/parse/lexemes.h"

enum {
    PROGRAM_START = 0x126E // LOAD makes new links, so any address will do
};

// What digits mean at this point of a line.
typedef enum {
    DIGITS_CONSTANT,
    DIGITS_LINE,
    DIGITS_TEXT, // after a word that has no token, as in OPTION BASE 1, which reads the character
} Digits;

typedef struct {
    const Program *program;
    const Lexicon *lexicon;
    GByteArray *bytes;
    Digits digits;
} Cruncher;

static void put(GByteArray *bytes, guint8 byte) {
    g_byte_array_append(bytes, &byte, 1);
}

static void put_word(GByteArray *bytes, guint word) {
    g_byte_array_append(bytes, (guint8[]){word, word >> 8}, 2);
}

void tokenised_append_line_number(GByteArray *bytes, LineNumber number) {
    put(bytes, CODE_LINE_NUMBER);
    put_word(bytes, number);
}

void tokenised_append_constant(GByteArray *bytes, Number number) {
    static const Code codes[] = {
        [TYPE_INTEGER] = CODE_INTEGER, [TYPE_SINGLE] = CODE_SINGLE, [TYPE_DOUBLE] = CODE_DOUBLE};
    guint8 stored[NUMBER_MAX_BYTES];
    size_t size = number_to_bytes(NUMBERS_PC, number, stored);
    bool is_byte = number.type == TYPE_INTEGER && stored[1] == 0;
    if (is_byte && stored[0] < 10) {
        put(bytes, CODE_ZERO + stored[0]);
        return;
    }
    put(bytes, is_byte ? CODE_BYTE : codes[number.type]);
    g_byte_array_append(bytes, stored, is_byte ? 1 : size);
}

// LF CR is how a text file spells a line feed.
static void put_text(Cruncher *cruncher, Span span, bool folds_case) {
    const char *text = cruncher->program->text;
    for (guint32 at = span.start; at < span.end; at++) {
        if (text[at] != '\r' || text[at - 1] != '\n')
            put(cruncher->bytes, folds_case ? g_ascii_toupper(text[at]) : text[at]);
    }
}

static void put_name(Cruncher *cruncher, Span span) {
    put_text(cruncher, span, true);
    cruncher->digits = g_ascii_isalnum(cruncher->program->text[span.end - 1]) ? DIGITS_TEXT : DIGITS_CONSTANT;
}

static void put_number(Cruncher *cruncher, Span span) {
    g_autofree char *spelling = program_spelling(cruncher->program, span);
    const Number *stored = listing_constant_at(cruncher->program->listing, span.start);
    guint64 line = 0;
    Number number;
    bool overflows = number_read(NUMBERS_PC, spelling, strlen(spelling), &number, NULL) != ERR_NONE;
    if (stored) {
        tokenised_append_constant(cruncher->bytes, *stored);
    } else if (cruncher->digits == DIGITS_LINE &&
               g_ascii_string_to_unsigned(spelling, 10, 0, G_MAXUINT16, &line, NULL)) {
        tokenised_append_line_number(cruncher->bytes, line);
    } else if (overflows || cruncher->digits == DIGITS_TEXT ||
               (cruncher->digits == DIGITS_LINE && g_str_equal(spelling, "."))) {
        put_text(cruncher, span, true);
    } else if (spelling[0] == '&') {
        put(cruncher->bytes, spelling[1] == 'H' ? CODE_HEXADECIMAL : CODE_OCTAL);
        put_word(cruncher->bytes, (int)number.value);
    } else {
        tokenised_append_constant(cruncher->bytes, number);
    }
}

static void put_token(Cruncher *cruncher, const Word *word) {
    if (word->code == CODE_ELSE)
        put(cruncher->bytes, ':');
    if (word->code > G_MAXUINT8)
        put(cruncher->bytes, word->code >> 8);
    put(cruncher->bytes, word->code);
    if (word->code == CODE_WHILE)
        put(cruncher->bytes, CODE_PLUS);
    cruncher->digits = keyword_takes_line(word->keyword) ? DIGITS_LINE : DIGITS_CONSTANT;
}

// A phrase such as DEF SEG or INPUT$ is stored a word at a time.
static void put_phrase(Cruncher *cruncher, Span span) {
    const char *text = cruncher->program->text;
    for (Span part = {span.start}; part.start < span.end; part.start = part.end) {
        part.end = part.start + 1;
        while (g_ascii_isalpha(text[part.start]) && part.end < span.end && g_ascii_isalpha(text[part.end]))
            part.end++;
        g_autofree char *spelling = program_spelling(cruncher->program, part);
        const Word *word = lexicon_find(cruncher->lexicon, spelling);
        if (word && word->code)
            put_token(cruncher, word);
        else if (g_ascii_isalpha(*spelling))
            put_name(cruncher, part);
        else if (g_ascii_isdigit(*spelling))
            put_number(cruncher, part);
        else
            put_text(cruncher, part, false);
    }
}

static void put_keyword(Cruncher *cruncher, const Lexeme *lexeme) {
    const Word *word = cruncher->lexicon->by_keyword[lexeme->keyword];
    if (word->code && word->keyword != KW_USR)
        put_token(cruncher, word);
    else
        put_phrase(cruncher, lexeme->span);
}

static void put_remark(Cruncher *cruncher, const Lexeme *lexeme) {
    if (lexeme->keyword == KW_REM)
        put(cruncher->bytes, CODE_REM);
    else
        g_byte_array_append(cruncher->bytes, (guint8[]){':', CODE_REM, CODE_APOSTROPHE}, 3);
    guint32 words = lexeme->span.start + (lexeme->keyword == KW_REM ? strlen("REM") : 1);
    put_text(cruncher, (Span){words, lexeme->span.end}, false);
}

// Line numbers go on through commas and operators, as in ON lists, ERL=100 and LIST 10-20.
static void put_symbol(Cruncher *cruncher, char symbol) {
    const SymbolCode *entry = cruncher->program->dialect->symbol_codes;
    while (entry->symbol && entry->symbol != symbol)
        entry++;
    put(cruncher->bytes, entry->symbol ? entry->code : symbol);
    if (cruncher->digits != DIGITS_LINE || (!entry->symbol && symbol != ',' && symbol != '('))
        cruncher->digits = DIGITS_CONSTANT;
}

static void put_lexeme(Cruncher *cruncher, const Lexeme *lexeme) {
    switch (lexeme->kind) {
    case LEXEME_KEYWORD: put_keyword(cruncher, lexeme); break;
    case LEXEME_NAME: put_name(cruncher, lexeme->span); break;
    case LEXEME_NUMBER: put_number(cruncher, lexeme->span); break;
    case LEXEME_REMARK: put_remark(cruncher, lexeme); break;
    case LEXEME_SYMBOL: put_symbol(cruncher, cruncher->program->text[lexeme->span.start]); break;
    default: put_text(cruncher, lexeme->span, false); break;
    }
}

// One blank after the number is LIST's own.
static void put_line(Cruncher *cruncher, const SourceLine *line) {
    const char *text = cruncher->program->text;
    guint32 at = line->body + (line->body < line->span.end && text[line->body] == ' ');
    g_autoptr(GArray) lexemes = lexemes_of(cruncher->program->dialect, text, (Span){at, line->span.end});
    cruncher->digits = DIGITS_CONSTANT;
    put_word(cruncher->bytes, line->number);
    for (int i = 0; i < (int)lexemes->len; i++) {
        const Lexeme *lexeme = lexeme_at(lexemes, i);
        put_text(cruncher, (Span){at, lexeme->span.start}, false);
        put_lexeme(cruncher, lexeme);
        at = lexeme->span.end;
    }
    put_text(cruncher, (Span){at, line->span.end}, false);
    put(cruncher->bytes, 0);
}

GByteArray *tokenised_write(const Program *program) {
    GByteArray *bytes = g_byte_array_new();
    Cruncher cruncher = {program, dialect_lexicon(program->dialect), bytes};
    put(bytes, MARK_TOKENISED);
    for (const Line *line = program->lines; line < program->lines + program->line_count; line++) {
        guint link = bytes->len;
        put_word(bytes, 0);
        put_line(&cruncher, program_source_line(program, line));
        guint16 next = (guint16)(PROGRAM_START + bytes->len - 1) ?: 1; // a zero link would end the program
        memcpy(bytes->data + link, (guint8[]){next, next >> 8}, 2);
    }
    put_word(bytes, 0);
    return bytes;
}
