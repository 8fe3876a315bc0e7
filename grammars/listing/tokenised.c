#include "grammars/listing/tokenised.h"

#include <string.h>

#include "grammars/dialect/lexicon.h"
#include "grammars/dialect/tables.h"
#include "grammars/listing/readers.h"

typedef struct {
    Listing *listing;
    const guint8 *at, *end;
    bool after_prefix_word; // FN and USR join what follows them
} Reader;

// -1 past the end.
static int peek(const Reader *reader, size_t ahead) {
    return ahead < (size_t)(reader->end - reader->at) ? reader->at[ahead] : -1;
}

static guint word_at(const guint8 *bytes) {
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
    StoredConstant constant = {listing->text->len, number_from_pc_bytes(bytes, size)};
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
    case CODE_OCTAL: g_string_append_printf(text, "&O%o", word_at(reader->at)); break;
    case CODE_HEXADECIMAL: g_string_append_printf(text, "&H%X", word_at(reader->at)); break;
    case CODE_LINE_POINTER:
    case CODE_LINE_NUMBER: g_string_append_printf(text, "%u", word_at(reader->at)); break;
    case CODE_INTEGER: g_string_append_printf(text, "%d", (gint16)word_at(reader->at)); break;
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
    return peek(reader, 1) < 0 || word_at(reader->at) == 0 || (peek(reader, 0) == 0 && peek(reader, 2) < 0);
}

bool read_tokenised(Listing *listing, const guint8 *bytes, size_t size, GError **error) {
    Reader reader = {listing, bytes + 1, bytes + size};
    while (!at_last_link(&reader)) {
        if (peek(&reader, 3) < 0)
            return listing_cut_short(listing, error);
        listing_note_origin(listing, reader.at - bytes);
        SourceLine line = listing_begin_line(listing, word_at(reader.at + 2));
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

// Each byte is scrambled with two short keys and its place in each.
static guint8 key_at(size_t place) {
    static const guint8 long_key[13] = {0xA9, 0x84, 0x8D, 0xCD, 0x75, 0x83, 0x43,
                                        0x63, 0x24, 0x83, 0x19, 0xF7, 0x9A};
    static const guint8 short_key[11] = {0x1E, 0x1D, 0xC4, 0x77, 0x26, 0x97, 0xE0, 0x74, 0x59, 0x88, 0x7C};
    return long_key[place % 13] ^ short_key[place % 11];
}

void tokenised_protect(guint8 *bytes, size_t size) {
    bytes[0] = MARK_PROTECTED;
    for (size_t i = 0; i + 1 < size; i++)
        bytes[i + 1] = ((guint8)(bytes[i + 1] - (13 - i % 13)) ^ key_at(i)) + (11 - i % 11);
}

void tokenised_unprotect(guint8 *bytes, size_t size) {
    bytes[0] = MARK_TOKENISED;
    for (size_t i = 0; i + 1 < size; i++)
        bytes[i + 1] = ((guint8)(bytes[i + 1] - (11 - i % 11)) ^ key_at(i)) + (13 - i % 13);
}

bool read_protected(Listing *listing, const guint8 *bytes, size_t size, GError **error) {
    g_autofree guint8 *plain = g_memdup2(bytes, size);
    tokenised_unprotect(plain, size);
    return read_tokenised(listing, plain, size, error);
}
