// GW-BASIC's doubles. A zero exponent means zero, whatever the other bytes hold.
//
// After ERR_OVERFLOW or ERR_DIVISION_BY_ZERO, `*result` is the largest value of that sign.
#pragma once

#include "grammars/number/number.h"

BasicError wide_add(MbfDouble left, MbfDouble right, MbfDouble *result);
BasicError wide_subtract(MbfDouble left, MbfDouble right, MbfDouble *result);
BasicError wide_multiply(MbfDouble left, MbfDouble right, MbfDouble *result);
BasicError wide_divide(MbfDouble left, MbfDouble right, MbfDouble *result);
MbfDouble wide_negate(MbfDouble wide);

// -1, 0 or 1.
int wide_sign(MbfDouble wide);
int wide_compare(MbfDouble left, MbfDouble right);

// INT and FIX.
MbfDouble wide_floor(MbfDouble wide);
MbfDouble wide_truncate(MbfDouble wide);

// CDBL of an integer or a single, which is exact.
MbfDouble wide_from_single(double value);

// CSNG: halves round away from zero.
BasicError wide_to_single(MbfDouble wide, double *result);

// CINT. The error is ERR_OVERFLOW.
BasicError wide_to_integer(MbfDouble wide, int *result);

// The nearest C double.
double wide_to_double(MbfDouble wide);

MbfDouble wide_largest(void);

// Multiplies or divides by a power of ten, as GW-BASIC does to read and print every float.
BasicError wide_scale(MbfDouble wide, int power, MbfDouble *result);
