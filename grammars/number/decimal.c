#include "grammars/number/decimal.h"

#include <string.h>

#include "grammars/number/convert.h"
#include "grammars/number/early.h"
#include "grammars/number/guarded.h"
#include "grammars/number/parts.h"
#include "grammars/number/wide.h"

enum {
    SINGLE_DIGITS = 7,
    LARGEST_STEP = 38,
};

// The magnitude is number * 10^power.
typedef struct {
    Number number;
    int power;
} Scaled;

// The 8-bit machines scale until the number is above `low` and no more than `high`.
typedef struct {
    double low;
    double high;
} Bracket;

static const Bracket SIX_DIGITS = {99999.9375, 999999.4375};
static const Bracket NINE_DIGITS = {99999999.90625, 999999999.25};

int decimal_precision(NumberSystem system, ValueType type) {
    if (type == TYPE_DOUBLE)
        return DECIMAL_MAX_DIGITS;
    if (system & NUMBERS_ROUND_TO_EVEN)
        return SINGLE_DIGITS;
    return system & NUMBERS_32_BITS ? 9 : 6;
}

static Scaled scale_with_guard_byte(double value) {
    int power = 0;
    if (value < 1) {
        value = guarded_multiply(1e9, value).value;
        power = -9;
    }
    for (; guarded_compared(value) > NINE_DIGITS.high; power++)
        value = guarded_divide(value, 10).value;
    for (; guarded_compared(value) <= NINE_DIGITS.low; power--)
        value = guarded_times_ten(value).value;
    return (Scaled){number_of_single(single_floor(guarded_add(0.5, value).value)), power};
}

static Scaled scale_by_tens(NumberSystem system, double value) {
    if (system & NUMBERS_GUARD_BYTE)
        return scale_with_guard_byte(value);
    Bracket bracket = system & NUMBERS_32_BITS ? NINE_DIGITS : SIX_DIGITS;
    int power = 0;
    if (system & NUMBERS_32_BITS && value < 1) {
        single_multiply(system, value, 1e9, &value);
        power = -9;
    }
    for (; value > bracket.high; power++)
        single_divide(system, value, 10, &value);
    for (; value <= bracket.low; power--)
        single_multiply(system, value, 10, &value);
    return (Scaled){number_of_single(value), power};
}

static MbfDouble wide_of(Number number) {
    number_convert(number, TYPE_DOUBLE, &number);
    return number.wide;
}

// Works in double precision, then rounds back to the number's own type.
static void scale_up(Scaled *scaled, int power) {
    MbfDouble wide;
    wide_scale(wide_of(scaled->number), power, &wide);
    number_convert(number_of_wide(wide), scaled->number.type, &scaled->number);
    scaled->power -= power;
}

// A power of ten that leaves every number with this binary exponent under 10^7. GW-BASIC looks it up in a
// table that is one row out for nearly all tiny numbers, and the extra step shows in their last digit.
static int step_towards_seven_digits(Number number) {
    int exponent = parts_from_wide(wide_of(number)).exponent - EXPONENT_BIAS;
    if (exponent <= -57 && exponent != -74)
        exponent++;
    int step = SINGLE_DIGITS - 1 - (int)floor(exponent * (G_LN2 / G_LN10));
    return MIN(step, LARGEST_STEP);
}

// GW-BASIC multiplies by a tenth, rounded to the number's own type.
static void drop_digit(Scaled *scaled) {
    Number tenth = {.type = TYPE_DOUBLE};
    wide_scale(wide_from_single(1), -1, &tenth.wide);
    number_convert(tenth, scaled->number.type, &tenth);
    number_multiply(NUMBERS_EXTENDED, scaled->number, tenth, &scaled->number);
    scaled->power++;
}

// Adding a half must not carry into a seventeenth digit.
static void scale_to_sixteen_digits(Scaled *scaled) {
    scale_up(scaled, DECIMAL_MAX_DIGITS - SINGLE_DIGITS);
    MbfDouble highest;
    wide_subtract(wide_from_single(1e16), wide_from_single(0.75), &highest);
    if (wide_compare(scaled->number.wide, highest) > 0)
        drop_digit(scaled);
}

static Scaled scale_at_once(Number number) {
    Scaled scaled = {number, 0};
    scaled.number.type = MAX(number.type, TYPE_SINGLE);
    for (int step; (step = step_towards_seven_digits(scaled.number)) != 0;)
        scale_up(&scaled, step);
    if (number_compare(scaled.number, number_of_single(1e6)) < 0) {
        number_multiply(NUMBERS_EXTENDED, scaled.number, number_of_integer(10), &scaled.number);
        scaled.power--;
    }
    if (number.type == TYPE_DOUBLE)
        scale_to_sixteen_digits(&scaled);
    return scaled;
}

static guint64 nearest_whole(NumberSystem system, Number number) {
    if (number_compare(number_floor(number), number) != 0)
        number_add(system, number, number_of_single(0.5), &number);
    Parts parts = parts_from_wide(wide_of(number_floor(number)));
    return parts.mantissa == 0 ? 0 : parts.mantissa >> (64 - (parts.exponent - EXPONENT_BIAS));
}

static Decimal spell(NumberSystem system, Scaled scaled, bool negative) {
    Decimal decimal = {.negative = negative};
    guint64 whole = nearest_whole(system, scaled.number);
    if (whole == 0)
        return decimal;
    for (; whole % 10 == 0; whole /= 10)
        scaled.power++;
    int count = g_snprintf(decimal.digits, sizeof decimal.digits, "%" G_GUINT64_FORMAT, whole);
    decimal.point = count + scaled.power;
    return decimal;
}

static Scaled scale(NumberSystem system, Number number) {
    Scaled scaled = {number_abs(number), 0};
    if (system & NUMBERS_ROUND_TO_EVEN)
        return scale_at_once(scaled.number);
    if (number.type != TYPE_DOUBLE)
        return scale_by_tens(system, scaled.number.value);
    scaled.power = early_scale(&scaled.number);
    return scaled;
}

Decimal decimal_from_number(NumberSystem system, Number number) {
    if (number_sign(number) == 0)
        return (Decimal){0};
    return spell(system, scale(system, number), number_sign(number) < 0);
}

// PRINT USING drops the digits it has no room for one by one, before anything is rounded to a whole number.
static Decimal spell_without(NumberSystem system, Scaled scaled, int surplus, bool negative) {
    for (; surplus > 0 && system & NUMBERS_ROUND_TO_EVEN; surplus--)
        drop_digit(&scaled);
    for (; surplus > 0; surplus--, scaled.power++)
        number_divide(system, scaled.number, number_of_integer(10), &scaled.number);
    return spell(system, scaled, negative);
}

Decimal decimal_to_places(NumberSystem system, Number number, int places) {
    if (number_sign(number) == 0)
        return (Decimal){0};
    Scaled scaled = scale(system, number);
    return spell_without(system, scaled, -scaled.power - places, number_sign(number) < 0);
}

Decimal decimal_to_digits(NumberSystem system, Number number, int count) {
    if (number_sign(number) == 0)
        return (Decimal){0};
    int surplus = decimal_precision(system, number.type) - count;
    return spell_without(system, scale(system, number), surplus, number_sign(number) < 0);
}

char decimal_digit(const Decimal *decimal, int power) {
    int index = decimal->point - 1 - power;
    return index >= 0 && index < (int)strlen(decimal->digits) ? decimal->digits[index] : '0';
}

// Number to text: lays out the digits from decimal.c in fixed or scientific form.

// GW-BASIC uses the fixed form whenever it needs no more places than the type has digits; the 8-bit machines
// from .01 up.
static bool suits_fixed_form(NumberSystem system, const Decimal *decimal, int precision) {
    if (decimal->point > precision)
        return false;
    if (system & NUMBERS_ROUND_TO_EVEN)
        return (int)strlen(decimal->digits) - decimal->point <= precision;
    return decimal->point >= -1;
}

// Returns the end of the text.
static char *write_fixed(const Decimal *decimal, char *out) {
    int last = MIN(decimal->point - (int)strlen(decimal->digits), 0);
    for (int power = MAX(decimal->point, 0) - 1; power >= last; power--) {
        if (power == -1)
            *out++ = '.';
        *out++ = decimal_digit(decimal, power);
    }
    *out = '\0';
    return out;
}

static void write_scientific(Decimal decimal, char letter, char *out) {
    int exponent = decimal.point - 1;
    decimal.point = 1;
    g_snprintf(write_fixed(&decimal, out), sizeof "E+00", "%c%+03d", letter, exponent);
}

// Every system scales a whole number of up to six digits exactly, so its digits are its own.
static bool print_small_whole(Number number, char *text) {
    if (number.type == TYPE_DOUBLE || fabs(number.value) >= 1e6 ||
        single_truncate(number.value) != number.value)
        return false;
    guint whole = (guint)fabs(number.value);
    *text = number.value < 0 ? '-' : ' ';
    char *digit =
        text + 1 + (whole >= 10) + (whole >= 100) + (whole >= 1000) + (whole >= 10000) + (whole >= 100000);
    for (digit[1] = '\0'; digit > text; whole /= 10)
        *digit-- = (char)('0' + whole % 10);
    return true;
}

void number_print(NumberSystem system, Number number, char text[NUMBER_TEXT_SIZE]) {
    if (print_small_whole(number, text))
        return;
    Decimal decimal = decimal_from_number(system, number);
    text[0] = decimal.negative ? '-' : ' ';
    if (decimal.digits[0] == '\0')
        g_strlcpy(text + 1, "0", NUMBER_TEXT_SIZE - 1);
    else if (suits_fixed_form(system, &decimal, decimal_precision(system, number.type)))
        write_fixed(&decimal, text + 1);
    else
        write_scientific(decimal, number.type == TYPE_DOUBLE ? 'D' : 'E', text + 1);
}

static const char *type_suffix(ValueType type, const char *digits) {
    if (type == TYPE_DOUBLE)
        return strchr(digits, 'D') ? "" : "#";
    return type == TYPE_SINGLE && !strpbrk(digits, ".E") ? "!" : "";
}

void number_list(Number number, char text[NUMBER_TEXT_SIZE]) {
    char printed[NUMBER_TEXT_SIZE];
    number_print(NUMBERS_EXTENDED, number, printed);
    const char *digits = printed[0] == ' ' ? printed + 1 : printed;
    g_snprintf(text, NUMBER_TEXT_SIZE, "%s%s", digits, type_suffix(number.type, digits));
}
