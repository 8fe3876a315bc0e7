#include "grammars/number/convert.h"

#include "grammars/number/single.h"
#include "grammars/number/wide.h"

Number number_floor(Number number) {
    if (number.type == TYPE_DOUBLE)
        return number_of_wide(wide_floor(number.wide));
    number.value = single_floor(number.value);
    return number;
}

Number number_truncate(Number number) {
    if (number.type == TYPE_DOUBLE)
        return number_of_wide(wide_truncate(number.wide));
    number.value = single_truncate(number.value);
    return number;
}

BasicError number_to_integer(NumberSystem system, Number number, int *result) {
    if (number.type == TYPE_DOUBLE && system & NUMBERS_ROUND_TO_WHOLE)
        return wide_to_integer(number.wide, result);
    number_convert(number, TYPE_SINGLE, &number);
    return single_to_integer(system, number.value, result);
}

BasicError number_to_word(NumberSystem system, Number number, guint16 *result) {
    int lowest = system & NUMBERS_WRAPPED_ADDRESSES    ? -G_MAXUINT16
                 : system & NUMBERS_NEGATIVE_ADDRESSES ? G_MININT16
                                                       : 0;
    int highest = system & NUMBERS_LARGE_ADDRESSES ? G_MAXUINT16 : G_MAXINT16;
    int whole;
    if (!(system & NUMBERS_ROUND_TO_WHOLE))
        number_convert(number, TYPE_SINGLE, &number);
    BasicError error = single_to_range(system, number_to_double(number), lowest, highest, &whole);
    *result = (guint16)whole;
    return error;
}

static BasicError convert_to_integer(Number number, Number *result) {
    int whole;
    BasicError error = number_to_integer(NUMBERS_EXTENDED, number, &whole);
    if (error)
        whole = number_sign(number) < 0 ? G_MININT16 : G_MAXINT16;
    *result = number_of_integer(whole);
    return error;
}

BasicError number_convert(Number number, ValueType type, Number *result) {
    if (type == TYPE_INTEGER)
        return convert_to_integer(number, result);
    if (type == TYPE_DOUBLE) {
        *result = number.type == TYPE_DOUBLE ? number : number_of_wide(wide_from_single(number.value));
        return ERR_NONE;
    }
    result->type = TYPE_SINGLE;
    if (number.type == TYPE_DOUBLE)
        return wide_to_single(number.wide, &result->value);
    result->value = number.value;
    return ERR_NONE;
}

// Every float is stored as the leading bytes of a double: exponent, then sign and mantissa.

size_t number_stored_size(NumberSystem system, ValueType type) {
    if (type == TYPE_STRING && system & NUMBERS_DOUBLES)
        return 3;
    if (type == TYPE_SINGLE || type == TYPE_STRING)
        return 1 + single_mantissa_bits(system) / 8;
    return type == TYPE_INTEGER ? 2 : NUMBER_MAX_BYTES;
}

// Where a stored byte sits in a word that is filled from the top.
static size_t shift_of_byte(NumberSystem system, size_t index, size_t size) {
    size_t from_top = system & NUMBERS_HIGH_BYTE_FIRST ? index : size - 1 - index;
    return 56 - 8 * from_top;
}

static guint64 word_of(NumberSystem system, Number number) {
    if (number.type == TYPE_INTEGER)
        return (guint64)(gint64)number.value << 48;
    if (number.type == TYPE_DOUBLE)
        return number.wide.bits;
    MbfDouble wide = wide_from_single(fabs(number.value));
    // GW-BASIC flips the sign bit even of a zero.
    bool negative = system & NUMBERS_ROUND_TO_EVEN ? signbit(number.value) != 0 : number.value < 0;
    return (negative ? wide_negate(wide) : wide).bits;
}

size_t number_to_bytes(NumberSystem system, Number number, guint8 bytes[NUMBER_MAX_BYTES]) {
    size_t size = number_stored_size(system, number.type);
    guint64 word = word_of(system, number);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (guint8)(word >> shift_of_byte(system, i, size));
    return size;
}

Number number_from_bytes(NumberSystem system, ValueType type, const guint8 *bytes) {
    size_t size = number_stored_size(system, type);
    guint64 word = 0;
    for (size_t i = 0; i < size; i++)
        word |= (guint64)bytes[i] << shift_of_byte(system, i, size);
    if (type == TYPE_INTEGER)
        return number_of_integer((gint16)(word >> 48));
    MbfDouble wide = {word};
    return type == TYPE_DOUBLE ? number_of_wide(wide) : number_of_single(wide_to_double(wide));
}
