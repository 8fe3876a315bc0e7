#include "grammars/number/parts.h"

#include "grammars/number/single.h"

enum {
    IEEE_BIAS = 1022, // for a mantissa between 1/2 and 1
    IEEE_SPARE_BITS = 11,
};

static const Parts ZERO = {0};

Parts parts_from_double(double value) {
    if (value == 0)
        return ZERO;
    guint64 bits = ieee_bits(value);
    return (Parts){
        .mantissa = bits << IEEE_SPARE_BITS | PARTS_TOP_BIT,
        .exponent = (int)(bits << 1 >> 53) - IEEE_BIAS + EXPONENT_BIAS,
        .negative = value < 0,
    };
}

double parts_to_double(Parts parts) {
    if (parts.mantissa == 0)
        return 0;
    guint64 exponent = parts.exponent - EXPONENT_BIAS + IEEE_BIAS;
    guint64 fraction = (parts.mantissa & ~PARTS_TOP_BIT) >> IEEE_SPARE_BITS;
    return ieee_value((guint64)parts.negative << 63 | exponent << 52 | fraction);
}

// The exponent is the top byte, and the sign stands in for the mantissa's leading one.
Parts parts_from_wide(MbfDouble wide) {
    int exponent = (int)(wide.bits >> WIDE_BITS);
    if (exponent == 0)
        return ZERO;
    guint64 stored = wide.bits << 8;
    return (Parts){.mantissa = stored | PARTS_TOP_BIT, .exponent = exponent, .negative = stored >> 63};
}

MbfDouble parts_to_wide(Parts parts) {
    guint64 stored = (parts.mantissa & ~PARTS_TOP_BIT) | (guint64)parts.negative << 63;
    return (MbfDouble){(guint64)parts.exponent << WIDE_BITS | stored >> 8};
}

Parts parts_normalize(Parts parts) {
    if (parts.mantissa == 0)
        return ZERO;
    int shift = __builtin_clzll(parts.mantissa);
    parts.mantissa <<= shift;
    parts.exponent -= shift;
    return parts;
}

static Parts add_magnitude(Parts parts, guint64 addend) {
    parts.mantissa += addend;
    if (parts.mantissa < addend) {
        parts.mantissa = parts.mantissa >> 1 | PARTS_TOP_BIT;
        parts.exponent++;
    }
    return parts;
}

Parts parts_add(Parts larger, guint64 addend, bool addend_negative) {
    if (larger.negative == addend_negative)
        return add_magnitude(larger, addend);
    if (addend > larger.mantissa)
        return parts_normalize((Parts){addend - larger.mantissa, larger.exponent, addend_negative});
    larger.mantissa -= addend;
    return parts_normalize(larger);
}

Parts parts_multiply(Parts left, Parts right) {
    Uint128 product = (Uint128)left.mantissa * right.mantissa;
    return parts_normalize((Parts){
        .mantissa = (guint64)(product >> 64) | ((guint64)product != 0),
        .exponent = left.exponent + right.exponent - EXPONENT_BIAS,
        .negative = left.negative != right.negative,
    });
}

Parts parts_divide(Parts left, Parts right) {
    Uint128 dividend = (Uint128)left.mantissa << 63;
    guint64 quotient = (guint64)(dividend / right.mantissa);
    return parts_normalize((Parts){
        .mantissa = quotient | ((Uint128)quotient * right.mantissa != dividend),
        .exponent = left.exponent - right.exponent + EXPONENT_BIAS + 1,
        .negative = left.negative != right.negative,
    });
}

static Parts round_with(Parts parts, int bits, guint64 increment) {
    if (parts.exponent <= 0)
        return ZERO;
    parts = add_magnitude(parts, increment);
    parts.mantissa &= G_MAXUINT64 << (64 - bits);
    return parts;
}

Parts parts_round_away(Parts parts, int bits) {
    return round_with(parts, bits, PARTS_TOP_BIT >> bits);
}

Parts parts_round_even(Parts parts, int bits) {
    guint64 odd = parts.mantissa >> (64 - bits) & 1;
    return round_with(parts, bits, (PARTS_TOP_BIT >> bits) - 1 + odd);
}

Parts parts_largest(bool negative, int bits) {
    return (Parts){G_MAXUINT64 << (64 - bits), EXPONENT_MAX, negative};
}
