// The decimal digits of a number, as the original works them out: it scales the number by tens in its own
// arithmetic until all the digits are before the point. That is why GW-BASIC prints 1/3 as .3333334.
#pragma once

#include "grammars/number/number.h"

enum {
    DECIMAL_MAX_DIGITS = 16
};

// The magnitude is 0.digits * 10^point. `digits` has no zeros at either end, so zero is "" with point 0.
typedef struct {
    char digits[DECIMAL_MAX_DIGITS + 2];
    int point;
    bool negative; // stays set when the digits round to zero: PRINT USING shows -0.00
} Decimal;

// How many digits PRINT shows: 6, 9, 7 or 16.
int decimal_precision(NumberSystem system, ValueType type);

// All the digits that PRINT shows.
Decimal decimal_from_number(NumberSystem system, Number number);

// For PRINT USING: rounded to `places` after the point, or to `count` significant digits.
Decimal decimal_to_places(NumberSystem system, Number number, int places);
Decimal decimal_to_digits(NumberSystem system, Number number, int count);

// The digit that counts 10^power, as a character.
char decimal_digit(const Decimal *decimal, int power);
