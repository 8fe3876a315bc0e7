#include "grammars/number/early.h"

#include "grammars/number/convert.h"
#include "grammars/number/parts.h"
#include "grammars/number/wide.h"

enum {
    NEGLIGIBLE_DISTANCE = 57,
    SMALL_EXPONENT = EXPONENT_BIAS + 16, // numbers below it are under 32768
};

// A double is scaled until it lies between these two, which are just under 10^15 and 10^16.
static const MbfDouble LOWEST_SCALED = {0xB2635FA9319FFFFD};
static const MbfDouble HIGHEST_SCALED = {0xB60E1BC9BF03FFFE};

static BasicError round_and_pack(Parts parts, MbfDouble *result) {
    parts = parts_round_away(parts, WIDE_BITS);
    *result = parts_to_wide(parts.exponent > EXPONENT_MAX ? parts_largest(parts.negative, WIDE_BITS) : parts);
    return parts.exponent > EXPONENT_MAX ? ERR_OVERFLOW : ERR_NONE;
}

// A subtraction leaves the smaller operand's guard byte as it is, and so adds it.
BasicError early_add(MbfDouble left, MbfDouble right, MbfDouble *result) {
    Parts first = parts_from_wide(left), second = parts_from_wide(right);
    Parts larger = first.exponent >= second.exponent ? first : second;
    Parts smaller = first.exponent >= second.exponent ? second : first;
    int distance = larger.exponent - smaller.exponent;
    if (smaller.mantissa == 0 || distance >= NEGLIGIBLE_DISTANCE)
        return round_and_pack(larger, result);
    guint64 addend = smaller.mantissa >> distance;
    if (larger.negative != smaller.negative)
        addend -= 2 * (addend & G_MAXUINT8) * (distance > 0);
    if (larger.negative != smaller.negative && distance > 0) {
        larger.mantissa -= addend;
        return round_and_pack(parts_normalize(larger), result);
    }
    return round_and_pack(parts_add(larger, addend, smaller.negative), result);
}

BasicError early_multiply(MbfDouble left, MbfDouble right, MbfDouble *result) {
    Parts first = parts_from_wide(left), second = parts_from_wide(right);
    int exponent = first.exponent + second.exponent - EXPONENT_BIAS;
    if (first.mantissa == 0 || second.mantissa == 0)
        return round_and_pack((Parts){0}, result);
    if (exponent > EXPONENT_MAX)
        return ERR_OVERFLOW;
    guint64 product = (guint64)((Uint128)first.mantissa * second.mantissa >> 64);
    return round_and_pack(parts_normalize((Parts){product, exponent, first.negative != second.negative}),
                          result);
}

// As with the Altair's singles, a small quotient is given up early, and a large one's exponent may wrap.
BasicError early_divide(MbfDouble left, MbfDouble right, MbfDouble *result) {
    Parts dividend = parts_from_wide(left), divisor = parts_from_wide(right);
    int distance = dividend.exponent - divisor.exponent;
    if (divisor.mantissa == 0)
        return ERR_DIVISION_BY_ZERO;
    if (dividend.mantissa == 0 || distance <= 1 - EXPONENT_BIAS)
        return round_and_pack((Parts){0}, result);
    Parts quotient = parts_divide(dividend, divisor);
    if (distance <= EXPONENT_BIAS && quotient.exponent > distance + EXPONENT_BIAS)
        quotient.exponent &= EXPONENT_MAX;
    return round_and_pack(quotient, result);
}

// Four times it, and itself, and that doubled.
BasicError early_times_ten(Number *number) {
    if (number->type != TYPE_DOUBLE)
        return single_deliver(single_nearest(0, number->value * 10), &number->value);
    Parts four_times = parts_from_wide(number->wide);
    if (four_times.mantissa == 0)
        return ERR_NONE;
    four_times.exponent += 2;
    MbfDouble sum;
    if (four_times.exponent > EXPONENT_MAX || early_add(number->wide, parts_to_wide(four_times), &sum))
        return ERR_OVERFLOW;
    return early_add(sum, sum, &number->wide);
}

void early_drop_digit(Number *number) {
    if (number->type == TYPE_DOUBLE)
        early_divide(number->wide, wide_from_single(10), &number->wide);
    else
        single_divide(0, number->value, 10, &number->value);
}

static bool reaches(Number number, double single, MbfDouble wide) {
    return number.type == TYPE_DOUBLE ? wide_compare(number.wide, wide) >= 0 : number.value >= single;
}

int early_scale(Number *number) {
    int power = 0;
    MbfDouble ten_digits = {0xA21502F900000000};
    for (; number->type == TYPE_DOUBLE && wide_compare(number->wide, wide_from_single(65536)) < 0;
         power -= 10)
        early_multiply(number->wide, ten_digits, &number->wide);
    bool is_large = reaches(*number, 999999.5, HIGHEST_SCALED);
    for (; reaches(*number, 999999.5, HIGHEST_SCALED); power++)
        early_drop_digit(number);
    for (; !is_large && !reaches(*number, 99999.9453125, LOWEST_SCALED); power--)
        early_times_ten(number);
    return power;
}

Number early_floor(Number number) {
    if (number.type != TYPE_DOUBLE || parts_from_wide(number.wide).exponent >= SMALL_EXPONENT)
        return number_floor(number);
    double single = 0;
    wide_to_single(number.wide, &single);
    return (Number){.type = single > G_MAXINT16 ? TYPE_SINGLE : TYPE_INTEGER, .value = single_floor(single)};
}

Number early_truncate(Number number) {
    return number_sign(number) < 0 ? number_negate(early_floor(number_negate(number))) : early_floor(number);
}
