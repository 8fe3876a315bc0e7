// Text to number. Every original gathers the digits as a whole number, rounding as it goes, and then scales
// it: the 8-bit machines by ten at a time, GW-BASIC at once and in double precision.
#include "grammars/number/convert.h"
#include "grammars/number/early.h"
#include "grammars/number/guarded.h"
#include "grammars/number/wide.h"

enum {
    EXPONENT_CAP = 32767,
    EARLY_EXPONENT_CAP = 50, // for any of three digits
    SEVEN_DIGITS = 1000000,
};

typedef struct {
    NumberSystem system;
    const char *text;
    size_t length;
    size_t used; // just past the last character taken, so never past trailing blanks
    Number number;
    int power; // of ten, still to be applied to `number`
    BasicError error;
} Reader;

static bool is_blank(const Reader *reader, char c) {
    return c == ' ' || (reader->system & NUMBERS_DOUBLES && (c == '\t' || c == '\n'));
}

static size_t skip_blanks(const Reader *reader, size_t at) {
    while (at < reader->length && is_blank(reader, reader->text[at]))
        at++;
    return at;
}

static char char_at(const Reader *reader, size_t at) {
    return at < reader->length ? g_ascii_toupper(reader->text[at]) : '\0';
}

static char peek(const Reader *reader) {
    return char_at(reader, skip_blanks(reader, reader->used));
}

static char take(Reader *reader) {
    reader->used = skip_blanks(reader, reader->used) + 1;
    return char_at(reader, reader->used - 1);
}

static bool accept(Reader *reader, char wanted) {
    return peek(reader) == wanted && take(reader);
}

// Returns whether there was a minus.
static bool accept_sign(Reader *reader) {
    return !accept(reader, '+') && accept(reader, '-');
}

static void note(Reader *reader, BasicError error) {
    if (error)
        reader->error = error;
}

static void convert(Reader *reader, ValueType type) {
    note(reader, number_convert(reader->number, type, &reader->number));
}

static void widen_to(Reader *reader, ValueType type) {
    if (reader->number.type < type)
        convert(reader, type);
}

// The 8-bit machines do this by shifting and adding, which reaches higher than their multiplication does.
static void multiply_by_ten(Reader *reader) {
    Number *number = &reader->number;
    if (reader->system & NUMBERS_ROUND_TO_EVEN)
        note(reader, number_multiply(NUMBERS_EXTENDED, *number, number_of_integer(10), number));
    else if (number->type == TYPE_DOUBLE)
        note(reader, early_times_ten(number));
    else if (reader->system & NUMBERS_GUARD_BYTE)
        note(reader, single_deliver(guarded_times_ten(number->value), &number->value));
    else
        note(reader, single_deliver(single_nearest(reader->system, number->value * 10), &number->value));
}

static void append_digit(Reader *reader, int digit) {
    Number *number = &reader->number;
    if (reader->system & NUMBERS_DOUBLES && number->type == TYPE_SINGLE && number->value >= SEVEN_DIGITS)
        convert(reader, TYPE_DOUBLE);
    multiply_by_ten(reader);
    if (reader->system & NUMBERS_GUARD_BYTE)
        note(reader, single_deliver(guarded_add(number->value, digit), &number->value));
    else
        note(reader, number_add(reader->system, *number, number_of_integer(digit), number));
}

// digits [ "." digits ]
static void read_digits(Reader *reader) {
    while (g_ascii_isdigit(peek(reader)))
        append_digit(reader, take(reader) - '0');
    if (!accept(reader, '.'))
        return;
    widen_to(reader, TYPE_SINGLE);
    for (; g_ascii_isdigit(peek(reader)); reader->power--)
        append_digit(reader, take(reader) - '0');
}

// [ sign ] digits. The 8-bit machines count in one byte.
static void read_exponent(Reader *reader) {
    bool negative = accept_sign(reader);
    int exponent = 0;
    while (g_ascii_isdigit(peek(reader))) {
        bool is_capped = numbers_are_early(reader->system) && exponent >= 10;
        exponent = exponent * 10 + take(reader) - '0';
        exponent = is_capped ? EARLY_EXPONENT_CAP : exponent;
        exponent = reader->system & NUMBERS_ROUND_TO_EVEN ? MIN(exponent, EXPONENT_CAP) : exponent & 0xFF;
    }
    reader->power += negative ? -exponent : exponent;
}

static void scale_by_tens(Reader *reader) {
    int power = ((reader->power + 128) & 0xFF) - 128;
    for (; power > 0; power--)
        multiply_by_ten(reader);
    for (; power < 0 && reader->system & NUMBERS_GUARD_BYTE; power++)
        reader->number.value = guarded_divide(reader->number.value, 10).value;
    for (; power < 0; power++)
        number_divide(reader->system, reader->number, number_of_integer(10), &reader->number);
}

static void scale_at_once(Reader *reader) {
    ValueType type = reader->number.type;
    if (reader->power == 0)
        return;
    convert(reader, TYPE_DOUBLE);
    note(reader, wide_scale(reader->number.wide, reader->power, &reader->number.wide));
    convert(reader, type);
}

static bool at_else_or_eqv(const Reader *reader) {
    Reader ahead = *reader;
    return accept(&ahead, 'E') && (peek(&ahead) == 'L' || peek(&ahead) == 'Q');
}

// "E" exponent | "D" exponent | "!" | "#" | "%" | nothing
static void read_typed_ending(Reader *reader) {
    if (!at_else_or_eqv(reader) && accept(reader, 'E')) {
        widen_to(reader, TYPE_SINGLE);
        read_exponent(reader);
    } else if (accept(reader, 'D')) {
        convert(reader, TYPE_DOUBLE);
        read_exponent(reader);
    } else if (accept(reader, '!')) {
        convert(reader, TYPE_SINGLE);
    } else if (accept(reader, '#')) {
        convert(reader, TYPE_DOUBLE);
    } else {
        accept(reader, '%'); // changes nothing: 1.5% is 1.5
    }
}

// GW-BASIC fetches text as it fetches a program, so these bytes pass for the start of a stored constant, and
// the digits so far are lost.
static bool at_constant_token(const Reader *reader) {
    char next = peek(reader);
    return next == '\x1C' || next == '\x1D' || next == '\x1F';
}

static void negate(Reader *reader) {
    reader->number = number_negate(reader->number);
    if (reader->system & NUMBERS_DOUBLES && reader->number.type == TYPE_SINGLE &&
        reader->number.value == G_MININT16)
        reader->number.type = TYPE_INTEGER;
}

// "E" exponent | "D" exponent | "!" | "#" | "%" | nothing. Even a letter with no exponent sets the type.
static void read_early_ending(Reader *reader) {
    char mark = peek(reader);
    if (!mark || !strchr("ED!#%", mark))
        return;
    take(reader);
    if (mark != '%')
        convert(reader, mark == 'E' || mark == '!' ? TYPE_SINGLE : TYPE_DOUBLE);
    else if (reader->number.type != TYPE_INTEGER)
        note(reader, ERR_SYNTAX);
    if (g_ascii_isalpha(mark))
        read_exponent(reader);
}

static void read_decimal(Reader *reader) {
    bool negative = accept_sign(reader);
    read_digits(reader);
    if (numbers_are_early(reader->system)) {
        read_early_ending(reader);
        scale_by_tens(reader);
    } else if (reader->system & NUMBERS_DOUBLES) {
        if (at_constant_token(reader))
            reader->number = number_of_integer(0);
        read_typed_ending(reader);
        scale_at_once(reader);
    } else {
        if (accept(reader, 'E'))
            read_exponent(reader);
        scale_by_tens(reader);
    }
    if (reader->error) // scaling down may have followed the overflow
        reader->number = reader->number.type == TYPE_DOUBLE
                             ? number_of_wide(wide_largest())
                             : number_of_single(single_largest(reader->system));
    if (negative)
        negate(reader);
}

// The value of the next character in this radix, or -1. A blank ends a hexadecimal number.
static int radix_digit(const Reader *reader, int radix) {
    int digit = g_ascii_xdigit_value(radix == 16 ? char_at(reader, reader->used) : peek(reader));
    return digit < radix ? digit : -1;
}

// After "&": "H" hex digits | [ "O" ] octal digits
static void read_word(Reader *reader) {
    int radix = accept(reader, 'H') ? 16 : 8;
    if (radix == 8)
        accept(reader, 'O');
    int word = 0;
    for (int digit; (digit = radix_digit(reader, radix)) >= 0; take(reader))
        word = MIN(word * radix + digit, G_MAXUINT16 + 1);
    if (reader->system & NUMBERS_UNSIGNED_RADIX) {
        reader->error = word > G_MAXUINT16 ? ERR_OVERFLOW : ERR_NONE;
        reader->number = number_of_single(word);
        return;
    }
    if (word > G_MAXUINT16)
        reader->error = ERR_OVERFLOW;
    reader->number = number_of_integer(reader->error ? G_MAXINT16 : (gint16)word);
}

static BasicError read_from(Reader reader, Number *number, size_t *used) {
    if (reader.system & (NUMBERS_DOUBLES | NUMBERS_UNSIGNED_RADIX) &&
        !(reader.system & NUMBERS_DECIMAL_ONLY) && accept(&reader, '&'))
        read_word(&reader);
    else
        read_decimal(&reader);
    *number = reader.number;
    if (used)
        *used = reader.used;
    return reader.error;
}

static Reader reader_of(NumberSystem system, const char *text, size_t length) {
    Number zero = system & NUMBERS_DOUBLES ? number_of_integer(0) : number_of_single(0);
    return (Reader){.system = system, .text = text, .length = length, .number = zero};
}

BasicError number_read(NumberSystem system, const char *text, size_t length, Number *number, size_t *used) {
    BasicError error = read_from(reader_of(system, text, length), number, used);
    if (error || !(system & NUMBERS_GUARD_BYTE))
        return error;
    return single_deliver(single_nearest(system, number->value), &number->value);
}

BasicError number_read_unrounded(NumberSystem system, const char *text, size_t length, Number *number) {
    return read_from(reader_of(system, text, length), number, NULL);
}

BasicError number_read_wide(NumberSystem system, const char *text, size_t length, Number *number,
                            size_t *used) {
    Number zero = number_of_wide((MbfDouble){0});
    return read_from((Reader){.system = system, .text = text, .length = length, .number = zero}, number,
                     used);
}

// Blanks and up to six digits, which every system reads exactly.
static bool read_small_whole(const char *text, size_t length, double *value) {
    size_t at = 0;
    while (at < length && text[at] == ' ')
        at++;
    if (length - at > 6)
        return false;
    int whole = 0;
    for (; at < length && text[at] >= '0' && text[at] <= '9'; at++)
        whole = whole * 10 + text[at] - '0';
    *value = whole;
    return at == length;
}

BasicError number_read_val(NumberSystem system, const char *text, size_t length, Number *number) {

    double whole;
    if (read_small_whole(text, length, &whole)) {
        *number =
            system & NUMBERS_DOUBLES ? number_of_wide(wide_from_single(whole)) : number_of_single(whole);
        return ERR_NONE;
    }
    Reader ahead = {.system = system, .text = text, .length = length};
    if (system & NUMBERS_VAL_SIGN_FAULT && char_at(&ahead, 0) == ' ' &&
        (peek(&ahead) == '-' || peek(&ahead) == '+'))
        length = 0;
    if (system & NUMBERS_DOUBLES)
        return number_read_wide(system, text, length, number, NULL);
    return number_read_unrounded(system, text, length, number);
}
