// The doubles of Microsoft's first extended BASIC, the TRS-80's Level II, and how it reads and prints any
// number. They are stored as GW-BASIC's are, but their arithmetic cuts off at a guard byte and rounds ties
// up, and all scaling is by ten at a time. Its singles are the Altair's.
#pragma once

#include "grammars/number/number.h"

static inline bool numbers_are_early(NumberSystem system) {
    return (system & (NUMBERS_DOUBLES | NUMBERS_ROUND_TO_EVEN)) == NUMBERS_DOUBLES;
}

// After an error, `*result` means nothing.
BasicError early_add(MbfDouble left, MbfDouble right, MbfDouble *result);
BasicError early_multiply(MbfDouble left, MbfDouble right, MbfDouble *result);
BasicError early_divide(MbfDouble left, MbfDouble right, MbfDouble *result);

// Of a single or a double, in its own type.
BasicError early_times_ten(Number *number);
void early_drop_digit(Number *number);

// Scales a magnitude that is not zero until it has 6 or 16 digits before the point. Returns the power of ten
// that is left over.
int early_scale(Number *number);

// INT and FIX. A small double goes through a single, and comes out as an integer.
Number early_floor(Number number);
Number early_truncate(Number number);
