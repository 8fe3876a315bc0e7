// Microsoft's numbers: reading, printing and arithmetic, bit for bit.
//
// An integer or a single is held in a C double, which has room for every 24- and 32-bit mantissa. GW-BASIC's
// double has 56 bits, so it keeps its own bytes.
//
// This header deals in tagged numbers. Code that knows its types can use single.h and wide.h instead.
// Conversions and stored bytes are in convert.h, and digits for PRINT USING in decimal.h.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "base/errors.h"

// A set of the traits in which the originals' arithmetic differs.
typedef enum {
    NUMBERS_32_BITS = 1 << 0, // in a single's mantissa, and nine digits; otherwise 24 bits
    NUMBERS_ROUND_TO_EVEN =
        1 << 1, // and a number is scaled at once; otherwise ties go up, and scaling is by tens
    NUMBERS_ROUND_TO_WHOLE = 1 << 2, // A(2.5) is A(3), and a misfit is an overflow; otherwise A(2)
    NUMBERS_INTEGERS = 1 << 3,       // variables such as A%
    NUMBERS_DOUBLES = 1 << 4,        // of 56 bits; literals and results then have types too
    NUMBERS_HIGH_BYTE_FIRST = 1 << 5,
    NUMBERS_NEGATIVE_ADDRESSES = 1 << 6, // the upper half of memory is -32768..-1...
    NUMBERS_LARGE_ADDRESSES = 1 << 7,    // ...or 32768..65535, or either
    NUMBERS_EXPONENT_FAULT = 1 << 8,     // adding keeps the exponents' difference in a signed byte
    NUMBERS_VAL_SIGN_FAULT = 1 << 9,     // VAL looks for a sign only in the very first character

    NUMBERS_UNSIGNED_RADIX = 1 << 15, // &H and &O without NUMBERS_DOUBLES, where &HFFFF is 65535

    NUMBERS_GUARD_BYTE = 1 << 10, // a result keeps eight more bits until it is stored; see guarded.h

    NUMBERS_WRAPPED_ADDRESSES = 1 << 20,  // any address may be written less 65536
    NUMBERS_SYMMETRIC_INTEGERS = 1 << 21, // an integer can't be -32768

    NUMBERS_DECIMAL_ONLY = 1 << 14, // no &H or &O, though it has doubles

    NUMBERS_6502 = NUMBERS_32_BITS | NUMBERS_INTEGERS | NUMBERS_HIGH_BYTE_FIRST | NUMBERS_LARGE_ADDRESSES |
                   NUMBERS_GUARD_BYTE,

    // GW-BASIC's. Doubles without NUMBERS_ROUND_TO_EVEN are those of early.h.
    NUMBERS_EXTENDED = NUMBERS_ROUND_TO_EVEN | NUMBERS_ROUND_TO_WHOLE | NUMBERS_INTEGERS | NUMBERS_DOUBLES |
                       NUMBERS_NEGATIVE_ADDRESSES | NUMBERS_LARGE_ADDRESSES,
} NumberSystem;

// Numeric types are in order of width.
typedef enum {
    TYPE_INTEGER,
    TYPE_SINGLE, // the only numeric type of most dialects
    TYPE_DOUBLE,
    TYPE_STRING,
} ValueType;

// The eight bytes in memory, read as a little-endian word.
typedef struct {
    guint64 bits;
} MbfDouble;

typedef struct {
    ValueType type;
    union {
        double value;   // TYPE_INTEGER, TYPE_SINGLE
        MbfDouble wide; // TYPE_DOUBLE
    };
} Number;

enum {
    NUMBER_TEXT_SIZE = 32
};

static inline Number number_of_integer(int value) {
    return (Number){.type = TYPE_INTEGER, .value = value};
}

static inline Number number_of_single(double value) {
    return (Number){.type = TYPE_SINGLE, .value = value};
}

static inline Number number_of_wide(MbfDouble wide) {
    return (Number){.type = TYPE_DOUBLE, .wide = wide};
}

// Reads as much of `text` as makes a number, as a literal, READ and INPUT do: sign, blanks inside, either
// case, and with NUMBERS_DOUBLES &H, &O and a type suffix. No digits read as zero. `used` may be NULL. On
// ERR_OVERFLOW, `number` is the largest of its type.
BasicError number_read(NumberSystem system, const char *text, size_t length, Number *number, size_t *used);

// The same for a literal, which keeps its guard byte where the system has one.
BasicError number_read_unrounded(NumberSystem system, const char *text, size_t length, Number *number);

// The same, as GW-BASIC's READ and INPUT do for a double variable: "0.1" gets all 56 bits.
BasicError number_read_wide(NumberSystem system, const char *text, size_t length, Number *number,
                            size_t *used);

// VAL. GW-BASIC reads as for a double variable, so only &H, &O and ! give another type.
BasicError number_read_val(NumberSystem system, const char *text, size_t length, Number *number);

// As STR$ gives it: a space or a minus, then digits.
void number_print(NumberSystem system, Number number, char text[NUMBER_TEXT_SIZE]);

// As GW-BASIC's LIST spells a constant: no leading space, and ! or # where the digits alone give another
// type.
void number_list(Number number, char text[NUMBER_TEXT_SIZE]);

// The nearest C double.
double number_to_double(Number number);

// The result has the type that the dialect gives it. On an error it is the largest value of that type and
// sign.
BasicError number_add(NumberSystem system, Number left, Number right, Number *result);
BasicError number_subtract(NumberSystem system, Number left, Number right, Number *result);
BasicError number_multiply(NumberSystem system, Number left, Number right, Number *result);
BasicError number_divide(NumberSystem system, Number left, Number right, Number *result);
Number number_negate(Number number);
Number number_abs(Number number);

// -1, 0 or 1.
int number_sign(Number number);
int number_compare(Number left, Number right);
