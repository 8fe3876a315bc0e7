// Microsoft's numbers: reading, printing and arithmetic, bit for bit.
//
// An integer or a single is held in a C double, which has room for every 24- and 32-bit mantissa. GW-BASIC's
// double has 56 bits, so it keeps its own bytes.
//
// This header deals in tagged numbers. Code that knows its types can use single.h and wide.h instead.
// Conversions are in convert.h, bytes in stored.h and digits for PRINT USING in decimal.h.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "grammars/dialect/errors.h"

typedef enum {
    NUMBERS_8K,     // 24 bits, 6 digits
    NUMBERS_9DIGIT, // 32 bits, 9 digits
    NUMBERS_PC,     // integers, 24-bit singles and 56-bit doubles
} NumberSystem;

// Numeric types are in order of width.
typedef enum {
    TYPE_INTEGER,
    TYPE_SINGLE, // the only numeric type outside NUMBERS_PC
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
// case, and in NUMBERS_PC &H, &O and a type suffix. No digits read as zero. `used` may be NULL. On
// ERR_OVERFLOW, `number` is the largest of its type.
BasicError number_read(NumberSystem system, const char *text, size_t length, Number *number, size_t *used);

// The same, as GW-BASIC's READ and INPUT do for a double variable: "0.1" gets all 56 bits.
BasicError number_read_wide(const char *text, size_t length, Number *number, size_t *used);

// VAL. GW-BASIC reads as for a double variable, so only &H, &O and ! give another type.
BasicError number_read_val(NumberSystem system, const char *text, size_t length, Number *number);

// As STR$ gives it: a space or a minus, then digits.
void number_print(NumberSystem system, Number number, char text[NUMBER_TEXT_SIZE]);

// As GW-BASIC's LIST spells a constant: no leading space, and ! or # where the digits alone give another
// type.
void number_list(Number number, char text[NUMBER_TEXT_SIZE]);

// From the 2, 4 or 8 bytes that GW-BASIC stores.
Number number_from_pc_bytes(const guint8 *bytes, size_t size);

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
