// Every float is stored as the leading bytes of a double: exponent, then sign and mantissa. The Intel
// machines put the low byte first, the MC-10 the high byte.
#include "grammars/number/stored.h"

#include "grammars/number/single.h"
#include "grammars/number/wide.h"

size_t number_stored_size(NumberSystem system, ValueType type) {
    if (type == TYPE_SINGLE)
        return 1 + single_mantissa_bits(system) / 8;
    return type == TYPE_INTEGER ? 2 : NUMBER_MAX_BYTES;
}

// Where a stored byte sits in a word that is filled from the top.
static size_t shift_of_byte(NumberSystem system, size_t index, size_t size) {
    size_t from_top = system == NUMBERS_9DIGIT ? index : size - 1 - index;
    return 56 - 8 * from_top;
}

static guint64 word_of(NumberSystem system, Number number) {
    if (number.type == TYPE_INTEGER)
        return (guint64)(gint64)number.value << 48;
    if (number.type == TYPE_DOUBLE)
        return number.wide.bits;
    MbfDouble wide = wide_from_single(fabs(number.value));
    // GW-BASIC flips the sign bit even of a zero.
    bool negative = system == NUMBERS_PC ? signbit(number.value) != 0 : number.value < 0;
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

Number number_from_pc_bytes(const guint8 *bytes, size_t size) {
    g_return_val_if_fail(size == 2 || size == 4 || size == 8, number_of_integer(0));
    ValueType float_type = size == 4 ? TYPE_SINGLE : TYPE_DOUBLE;
    return number_from_bytes(NUMBERS_PC, size == 2 ? TYPE_INTEGER : float_type, bytes);
}
