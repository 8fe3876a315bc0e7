// GW-BASIC's own files. After a mark byte, each line is a link, a number, tokens and a zero; a zero link ends
// them. Words have their low byte first.
#include <string.h>

#include "grammars/families/pc/pc.h"
#include "grammars/number/convert.h"
#include "grammars/parse/lexemes.h"

typedef enum {
    CODE_OCTAL = 0x0B,
    CODE_HEXADECIMAL = 0x0C,
    CODE_LINE_POINTER = 0x0D,
    CODE_LINE_NUMBER = 0x0E,
    CODE_BYTE = 0x0F,
    CODE_ZERO = 0x11,
    CODE_TEN = 0x1B,
    CODE_INTEGER = 0x1C,
    CODE_SINGLE = 0x1D,
    CODE_DOUBLE = 0x1F,
    CODE_DATA = 0x84,
    CODE_REM = 0x8F,
    CODE_ELSE = 0xA1,
    CODE_WHILE = 0xB1,
    CODE_APOSTROPHE = 0xD9,
    CODE_PLUS = 0xE9,
    CODE_FIRST_PREFIX = 0xFD,
} TokenCode;

enum {
    MARK_TOKENISED = 0xFF,
    MARK_PROTECTED = 0xFE
};

typedef struct {
    Listing *listing;
    const guint8 *at, *end;
    bool after_prefix_word; // FN and USR join what follows them
} Reader;

// -1 past the end.
static int peek(const Reader *reader, size_t ahead) {
    return ahead < (size_t)(reader->end - reader->at) ? reader->at[ahead] : -1;
}

static guint read_word(const guint8 *bytes) {
    return bytes[0] | bytes[1] << 8;
}

// The bytes after a number's code, or -1 if it is not one.
static int operand_size(int code) {
    switch (code) {
    case CODE_OCTAL:
    case CODE_HEXADECIMAL:
    case CODE_LINE_POINTER:
    case CODE_LINE_NUMBER:
    case CODE_INTEGER: return 2;
    case CODE_BYTE: return 1;
    case CODE_SINGLE: return 4;
    case CODE_DOUBLE: return 8;
    default: return code >= CODE_ZERO && code <= CODE_TEN ? 0 : -1;
    }
}

static void list_float(Listing *listing, const guint8 *bytes, size_t size) {
    StoredConstant constant = {
        listing->text->len,
        number_from_bytes(NUMBERS_EXTENDED, size == 4 ? TYPE_SINGLE : TYPE_DOUBLE, bytes)};
    char text[NUMBER_TEXT_SIZE];
    number_list(constant.value, text);
    g_string_append(listing->text, text);
    g_array_append_val(listing->constants, constant);
}

static void list_number(Reader *reader) {
    GString *text = reader->listing->text;
    int code = *reader->at++;
    int size = operand_size(code);
    if (size > reader->end - reader->at) {
        reader->at = reader->end;
        return;
    }
    switch (code) {
    case CODE_OCTAL: g_string_append_printf(text, "&O%o", read_word(reader->at)); break;
    case CODE_HEXADECIMAL: g_string_append_printf(text, "&H%X", read_word(reader->at)); break;
    case CODE_LINE_POINTER:
    case CODE_LINE_NUMBER: g_string_append_printf(text, "%u", read_word(reader->at)); break;
    case CODE_INTEGER: g_string_append_printf(text, "%d", (gint16)read_word(reader->at)); break;
    case CODE_BYTE: g_string_append_printf(text, "%u", *reader->at); break;
    case CODE_SINGLE:
    case CODE_DOUBLE: list_float(reader->listing, reader->at, size); break;
    default: g_string_append_printf(text, "%d", code - CODE_ZERO); break;
    }
    reader->at += size;
}

static void copy_byte(Reader *reader) {
    char byte = (char)*reader->at++;
    g_string_append_c(reader->listing->text, byte);
}

static void copy_string(Reader *reader) {
    do
        copy_byte(reader);
    while (peek(reader, 0) > 0 && peek(reader, 0) != '"');
    if (peek(reader, 0) == '"')
        copy_byte(reader);
}

// Remarks and DATA are stored as they were typed.
static void copy_verbatim(Reader *reader, bool to_colon) {
    while (peek(reader, 0) > 0 && !(to_colon && peek(reader, 0) == ':')) {
        if (peek(reader, 0) == '"')
            copy_string(reader);
        else
            copy_byte(reader);
    }
}

// LIST keeps a keyword apart from a name or a number beside it.
static void append_keyword(Reader *reader, const char *spelling) {
    GString *text = reader->listing->text;
    bool is_word = g_ascii_isalpha(spelling[0]);
    if (is_word && g_ascii_isalnum(text->str[text->len - 1]) && !reader->after_prefix_word)
        g_string_append_c(text, ' ');
    g_string_append(text, spelling);

    reader->after_prefix_word = strcmp(spelling, "FN") == 0 || strcmp(spelling, "USR") == 0;
    int next = peek(reader, 0);
    bool joins = reader->after_prefix_word || text->str[text->len - 1] == '(';
    bool operand_follows =
        next > 0 && (g_ascii_isalnum(next) || next == '.' || next == '&' || operand_size(next) >= 0);
    if (is_word && !joins && operand_follows)
        g_string_append_c(text, ' ');
}

static void list_keyword(Reader *reader) {
    guint16 code = *reader->at++;
    if (code >= CODE_FIRST_PREFIX && peek(reader, 0) > 0)
        code = code << 8 | *reader->at++;
    if (code == CODE_WHILE && peek(reader, 0) == CODE_PLUS)
        reader->at++;
    char symbol[2];
    const char *spelling = lexicon_spell_code(dialect_lexicon(&dialect_pcjr), code, symbol);
    if (!spelling) {
        g_string_append_c(reader->listing->text, (char)code);
        return;
    }
    append_keyword(reader, spelling);
    if (code == CODE_REM || code == CODE_APOSTROPHE || code == CODE_DATA)
        copy_verbatim(reader, code == CODE_DATA);
}

static void list_item(Reader *reader) {
    // An apostrophe is stored as :REM' and ELSE as :ELSE.
    if (peek(reader, 0) == ':' && peek(reader, 1) == CODE_REM && peek(reader, 2) == CODE_APOSTROPHE)
        reader->at += 2;
    else if (peek(reader, 0) == ':' && peek(reader, 1) == CODE_ELSE)
        reader->at++;

    int byte = peek(reader, 0);
    if (byte >= 128) {
        list_keyword(reader);
        return;
    }
    reader->after_prefix_word = false;
    if (byte == '"')
        copy_string(reader);
    else if (operand_size(byte) >= 0)
        list_number(reader);
    else
        copy_byte(reader);
    if (byte == '\n')
        g_string_append_c(reader->listing->text, '\r');
}

// Some files lack the final link, or have DOS's ^Z in its place.
static bool at_last_link(const Reader *reader) {
    return peek(reader, 1) < 0 || read_word(reader->at) == 0 || (peek(reader, 0) == 0 && peek(reader, 2) < 0);
}

static bool read_tokenised(Listing *listing, const guint8 *bytes, size_t size, GError **error) {
    Reader reader = {listing, bytes + 1, bytes + size};
    while (!at_last_link(&reader)) {
        if (peek(&reader, 3) < 0)
            return listing_cut_short(listing, error);
        listing_note_origin(listing, reader.at - bytes);
        SourceLine line = listing_begin_line(listing, read_word(reader.at + 2));
        reader.at += 4;
        while (peek(&reader, 0) > 0) {
            listing_note_origin(listing, reader.at - bytes);
            list_item(&reader);
        }
        listing_note_origin(listing, reader.at - bytes);
        if (peek(&reader, 0) < 0)
            return listing_cut_short(listing, error);
        reader.at++;
        listing_end_line(listing, line);
    }
    return true;
}

// SAVE "NAME",P scrambles each byte but the mark, with two short keys and its place in each.
static guint8 key_at(size_t place) {
    static const guint8 long_key[13] = {0xA9, 0x84, 0x8D, 0xCD, 0x75, 0x83, 0x43,
                                        0x63, 0x24, 0x83, 0x19, 0xF7, 0x9A};
    static const guint8 short_key[11] = {0x1E, 0x1D, 0xC4, 0x77, 0x26, 0x97, 0xE0, 0x74, 0x59, 0x88, 0x7C};
    return long_key[place % 13] ^ short_key[place % 11];
}

static void tokenised_protect(guint8 *bytes, size_t size) {
    bytes[0] = MARK_PROTECTED;
    for (size_t i = 0; i + 1 < size; i++)
        bytes[i + 1] = ((guint8)(bytes[i + 1] - (13 - i % 13)) ^ key_at(i)) + (11 - i % 11);
}

static void tokenised_unprotect(guint8 *bytes, size_t size) {
    bytes[0] = MARK_TOKENISED;
    for (size_t i = 0; i + 1 < size; i++)
        bytes[i + 1] = ((guint8)(bytes[i + 1] - (11 - i % 11)) ^ key_at(i)) + (13 - i % 13);
}

static bool read_protected(Listing *listing, const guint8 *bytes, size_t size, GError **error) {
    g_autofree guint8 *plain = g_memdup2(bytes, size);
    tokenised_unprotect(plain, size);
    return read_tokenised(listing, plain, size, error);
}

// Crunches lines as GW-BASIC does when they are typed. Blanks stay, words become tokens, and numbers become
// binary.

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
    const Listing *listing;
    const char *text;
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

static void tokenised_append_line_number(GByteArray *bytes, LineNumber number) {
    put(bytes, CODE_LINE_NUMBER);
    put_word(bytes, number);
}

static void tokenised_append_constant(GByteArray *bytes, Number number) {
    static const TokenCode codes[] = {
        [TYPE_INTEGER] = CODE_INTEGER, [TYPE_SINGLE] = CODE_SINGLE, [TYPE_DOUBLE] = CODE_DOUBLE};
    guint8 stored[NUMBER_MAX_BYTES];
    size_t size = number_to_bytes(NUMBERS_EXTENDED, number, stored);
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
    const char *text = cruncher->text;
    for (guint32 at = span.start; at < span.end; at++) {
        if (text[at] != '\r' || text[at - 1] != '\n')
            put(cruncher->bytes, folds_case ? g_ascii_toupper(text[at]) : text[at]);
    }
}

static void put_name(Cruncher *cruncher, Span span) {
    put_text(cruncher, span, true);
    cruncher->digits = g_ascii_isalnum(cruncher->text[span.end - 1]) ? DIGITS_TEXT : DIGITS_CONSTANT;
}

static void put_number(Cruncher *cruncher, Span span) {
    g_autofree char *spelling = listing_spelling(cruncher->listing, span);
    const Number *stored = listing_constant_at(cruncher->listing, span.start);
    guint64 line = 0;
    Number number;
    bool overflows = number_read(NUMBERS_EXTENDED, spelling, strlen(spelling), &number, NULL) != ERR_NONE;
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
    const char *text = cruncher->text;
    for (Span part = {span.start}; part.start < span.end; part.start = part.end) {
        part.end = part.start + 1;
        while (g_ascii_isalpha(text[part.start]) && part.end < span.end && g_ascii_isalpha(text[part.end]))
            part.end++;
        g_autofree char *spelling = listing_spelling(cruncher->listing, part);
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
    const SymbolCode *entry = cruncher->lexicon->dialect->symbol_codes;
    while (entry->symbol && entry->symbol != symbol)
        entry++;
    put(cruncher->bytes, entry->symbol ? entry->code : symbol);
    if (cruncher->digits != DIGITS_LINE || (!entry->symbol && !strchr(",;#()[", symbol)))
        cruncher->digits = DIGITS_CONSTANT;
}

static void put_lexeme(Cruncher *cruncher, const Lexeme *lexeme) {
    switch (lexeme->kind) {
    case LEXEME_KEYWORD: put_keyword(cruncher, lexeme); break;
    case LEXEME_NAME: put_name(cruncher, lexeme->span); break;
    case LEXEME_NUMBER: put_number(cruncher, lexeme->span); break;
    case LEXEME_REMARK: put_remark(cruncher, lexeme); break;
    case LEXEME_SYMBOL: put_symbol(cruncher, cruncher->text[lexeme->span.start]); break;
    default: put_text(cruncher, lexeme->span, false); break;
    }
}

// One blank after the number is LIST's own.
static void put_line(Cruncher *cruncher, const SourceLine *line) {
    const char *text = cruncher->text;
    guint32 at = line->body + (line->body < line->span.end && text[line->body] == ' ');
    g_autoptr(GArray) lexemes = lexemes_of(cruncher->lexicon->dialect, text, (Span){at, line->span.end});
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

static GByteArray *crunch(const Listing *listing, const Dialect *dialect) {
    GByteArray *bytes = g_byte_array_new();
    Cruncher cruncher = {listing, listing->text->str, dialect_lexicon(dialect), bytes};
    put(bytes, MARK_TOKENISED);
    for (guint i = 0; i < listing->lines->len; i++) {
        guint link = bytes->len;
        put_word(bytes, 0);
        put_line(&cruncher, &g_array_index(listing->lines, SourceLine, i));
        guint16 next = (guint16)(PROGRAM_START + bytes->len - 1) ?: 1; // a zero link would end the program
        memcpy(bytes->data + link, (guint8[]){next, next >> 8}, 2);
    }
    put_word(bytes, 0);
    return bytes;
}

static GBytes *end_file(GByteArray *file) {
    return g_byte_array_free_to_bytes(g_byte_array_append(file, (const guint8 *)"\x1a", 1));
}

static GBytes *write_tokenised(const Listing *listing, const Dialect *dialect,
                               G_GNUC_UNUSED const char *name) {
    return end_file(crunch(listing, dialect));
}

static GBytes *write_protected(const Listing *listing, const Dialect *dialect,
                               G_GNUC_UNUSED const char *name) {
    GByteArray *file = crunch(listing, dialect);
    tokenised_protect(file->data, file->len);
    return end_file(file);
}

static gsize stored_size(const Listing *listing, const Dialect *dialect) {
    g_autoptr(GByteArray) file = crunch(listing, dialect);
    return file->len - 1;
}

static void write_reference(GByteArray *memory, const NumberPatch *patch, guint8 old) {
    if (span_length(patch->span) == 0 || old == CODE_LINE_NUMBER || old == CODE_LINE_POINTER)
        tokenised_append_line_number(memory, patch->number);
    else if (patch->number <= G_MAXINT16) // the plain constant of `100=ERL`
        tokenised_append_constant(memory, number_of_integer((int)patch->number));
    else
        tokenised_append_constant(memory, number_of_single(patch->number));
}

static GBytes *patch_file(const Listing *listing, const GArray *patches) {
    g_autoptr(GByteArray) plain = g_bytes_unref_to_array(g_bytes_ref(listing->file));
    if (listing->format == &format_protected)
        tokenised_unprotect(plain->data, plain->len);
    GByteArray *patched = listing_patch_memory(listing, plain, patches, write_reference);
    if (listing->format == &format_protected)
        tokenised_protect(patched->data, patched->len);
    return g_byte_array_free_to_bytes(patched);
}

static bool is_tokenised(const guint8 *bytes, size_t size) {
    return size > 0 && bytes[0] == MARK_TOKENISED;
}

static bool is_protected(const guint8 *bytes, size_t size) {
    return size > 0 && bytes[0] == MARK_PROTECTED;
}

#define PC_FORMAT                                                                                            \
    .evidence = "the file is in GW-BASIC's own format", .patch = patch_file, .stored_size = stored_size,     \
    .dialects = (const Dialect *const[]) {                                                                   \
        &dialect_gw, &dialect_pcjr, NULL                                                                     \
    }

const Format format_tokenised = {"tokenised",
                                 "Tokenised GW-BASIC",
                                 "tokenised GW-BASIC",
                                 .extension = ".bas",
                                 .shares_extension = true,
                                 .recognise = is_tokenised,
                                 .read = read_tokenised,
                                 .write = write_tokenised,
                                 PC_FORMAT};

const Format format_protected = {"protected",
                                 "Protected GW-BASIC",
                                 "protected GW-BASIC",
                                 .recognise = is_protected,
                                 .read = read_protected,
                                 .write = write_protected,
                                 PC_FORMAT};
