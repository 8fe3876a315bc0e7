// A float taken apart, and the steps that the arithmetic of every width shares. Private to this folder.
//
// The value is mantissa / 2^64 * 2^(exponent - 128). The mantissa's top bit is set, except in zero, which is
// all zeros. Between an operation and its rounding the exponent may lie outside 1..255.
#pragma once

#include "grammars/number/number.h"

__extension__ typedef unsigned __int128 Uint128;

enum {
    EXPONENT_BIAS = 128,
    EXPONENT_MAX = 255,
    GUARD_BITS = 8,    // the originals work with one byte more than they store
    STICKY_BIT = 0x20, // where in that byte GW-BASIC notes that it has shifted something out
    WIDE_BITS = 56,
};

typedef struct {
    guint64 mantissa;
    int exponent;
    bool negative;
} Parts;

#define PARTS_TOP_BIT (G_GUINT64_CONSTANT(1) << 63)
#define WIDE_SIGN_BIT (G_GUINT64_CONSTANT(1) << 55)

Parts parts_from_double(double value);
Parts parts_from_wide(MbfDouble wide);

// Both take parts that are rounded and in range.
double parts_to_double(Parts parts);
MbfDouble parts_to_wide(Parts parts);

// `addend` is the other mantissa, already shifted to the exponent of `larger`.
Parts parts_add(Parts larger, guint64 addend, bool addend_negative);

// Both are exact to 63 bits, and set the last bit if anything lies beyond. No operand is zero.
Parts parts_multiply(Parts left, Parts right);
Parts parts_divide(Parts left, Parts right);

// Both give zero on underflow, which the originals judge before they round.
Parts parts_round_away(Parts parts, int bits);
Parts parts_round_even(Parts parts, int bits);

Parts parts_normalize(Parts parts);
Parts parts_largest(bool negative, int bits);

// GW-BASIC's right shift of a mantissa that ends in its guard byte.
static inline guint64 shift_sticky(guint64 mantissa, int count) {
    return mantissa >> count | (mantissa & STICKY_BIT);
}
