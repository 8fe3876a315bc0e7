// Conversions between the numeric types and to and from bytes, and the operators that work on integers.
//
// GW-BASIC makes an integer by rounding, halves away from zero, and calls a misfit an overflow. The 8-bit
// machines round down, and those without doubles call it an illegal function call.
#pragma once

#include "grammars/number/number.h"
#include "grammars/number/single.h"

// FIX.
SINGLE_INLINE double single_truncate(double value) {
    return G_LIKELY(fabs(value) < 0x1p52) ? (double)(gint64)value : value;
}

// INT. Inline, because floor() is a call on the baseline x86-64.
SINGLE_INLINE double single_floor(double value) {
    double whole = single_truncate(value);
    return G_UNLIKELY(whole > value) ? whole - 1 : whole;
}

// Makes a whole number by the system's rule, which must lie in lowest..highest; otherwise `*result` is 0.
SINGLE_INLINE BasicError single_to_range(NumberSystem system, double value, int lowest, int highest,
                                         int *result) {
    *result = 0;
    if (system & NUMBERS_ROUND_TO_WHOLE) {
        if (G_UNLIKELY(value <= lowest - 0.5 || value >= highest + 0.5))
            return ERR_OVERFLOW;
        *result = (int)(value + copysign(0.5, value));
        return ERR_NONE;
    }
    if (G_UNLIKELY(value < lowest || value >= highest + 1.0))
        return system & NUMBERS_DOUBLES ? ERR_OVERFLOW : ERR_ILLEGAL_FUNCTION_CALL;
    *result = (int)value - ((int)value > value);
    return ERR_NONE;
}

// CINT, a subscript, an operand of AND: -32768..32767.
SINGLE_INLINE BasicError single_to_integer(NumberSystem system, double value, int *result) {
    if (system & NUMBERS_SYMMETRIC_INTEGERS && value <= G_MININT16)
        value = -G_MAXUINT16;
    return single_to_range(system, value, G_MININT16, G_MAXINT16, result);
}

// \ and MOD. The result is an integer, except for -32768\-1 and the largest single after an error.
SINGLE_INLINE BasicError integer_divide(int left, int right, double *result) {
    if (G_UNLIKELY(right == 0))
        return single_deliver(single_divide_stepwise(NUMBERS_EXTENDED, left, 0), result);
    int quotient = left / right;
    *result = quotient;
    return ERR_NONE;
}

SINGLE_INLINE BasicError integer_modulo(int left, int right, double *result) {
    if (G_UNLIKELY(right == 0))
        return single_deliver(single_divide_stepwise(NUMBERS_EXTENDED, left, 0), result);
    *result = left % right;
    return ERR_NONE;
}

// INT and FIX, which keep the type.
Number number_floor(Number number);
Number number_truncate(Number number);

// -32768..32767.
BasicError number_to_integer(NumberSystem system, Number number, int *result);

// An address, or the argument of HEX$.
BasicError number_to_word(NumberSystem system, Number number, guint16 *result);

// CINT, CSNG, CDBL and assignment in GW-BASIC. After ERR_OVERFLOW, `*result` is the largest of its type
// and sign.
BasicError number_convert(Number number, ValueType type, Number *result);

// Numbers as they lie in memory: for MKS$, CVS and their kin, and for PEEK and POKE of a variable.

enum {
    NUMBER_MAX_BYTES = 8
};

// For a string, that of its descriptor.
size_t number_stored_size(NumberSystem system, ValueType type);

// Returns the number of bytes written.
size_t number_to_bytes(NumberSystem system, Number number, guint8 bytes[NUMBER_MAX_BYTES]);

// Reads number_stored_size() bytes.
Number number_from_bytes(NumberSystem system, ValueType type, const guint8 *bytes);
