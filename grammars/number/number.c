// Arithmetic on tagged numbers: the wider operand's type decides, and an integer that outgrows 16 bits
// becomes a single.
#include "grammars/number/number.h"

#include "grammars/number/early.h"
#include "grammars/number/single.h"
#include "grammars/number/wide.h"

typedef SingleResult SingleOperation(NumberSystem system, double left, double right);
typedef BasicError WideOperation(MbfDouble left, MbfDouble right, MbfDouble *result);

static MbfDouble widen(Number number) {
    return number.type == TYPE_DOUBLE ? number.wide : wide_from_single(number.value);
}

static Number promote_if_needed(ValueType type, double value) {
    bool fits = value >= G_MININT16 && value <= G_MAXINT16;
    return (Number){.type = fits ? type : TYPE_SINGLE, .value = value};
}

static BasicError operate(NumberSystem system, SingleOperation *on_singles, WideOperation *on_wides,
                          Number left, Number right, Number *result) {
    ValueType type = MAX(left.type, right.type);
    if (type == TYPE_DOUBLE) {
        result->type = TYPE_DOUBLE;
        return on_wides(widen(left), widen(right), &result->wide);
    }
    SingleResult outcome = on_singles(system, left.value, right.value);
    *result = promote_if_needed(type, outcome.value);
    return outcome.error;
}

BasicError number_add(NumberSystem system, Number left, Number right, Number *result) {
    return operate(system, single_add_stepwise, numbers_are_early(system) ? early_add : wide_add, left, right,
                   result);
}

BasicError number_subtract(NumberSystem system, Number left, Number right, Number *result) {
    if (right.type == TYPE_DOUBLE)
        right.wide = wide_negate(right.wide);
    else
        right.value = -right.value; // number_negate would make a single of -32768
    return number_add(system, left, right, result);
}

BasicError number_multiply(NumberSystem system, Number left, Number right, Number *result) {
    return operate(system, single_multiply_stepwise,
                   numbers_are_early(system) ? early_multiply : wide_multiply, left, right, result);
}

BasicError number_divide(NumberSystem system, Number left, Number right, Number *result) {
    left.type = MAX(left.type, TYPE_SINGLE);
    return operate(system, single_divide_stepwise, numbers_are_early(system) ? early_divide : wide_divide,
                   left, right, result);
}

Number number_negate(Number number) {
    if (number.type == TYPE_DOUBLE)
        return number_of_wide(wide_negate(number.wide));
    if (number.type == TYPE_INTEGER)
        return promote_if_needed(TYPE_INTEGER, -(int)number.value);
    return number_of_single(-number.value);
}

Number number_abs(Number number) {
    return number_sign(number) < 0 ? number_negate(number) : number;
}

int number_sign(Number number) {
    return number.type == TYPE_DOUBLE ? wide_sign(number.wide) : single_compare(number.value, 0);
}

int number_compare(Number left, Number right) {
    if (left.type == TYPE_DOUBLE || right.type == TYPE_DOUBLE)
        return wide_compare(widen(left), widen(right));
    return single_compare(left.value, right.value);
}

double number_to_double(Number number) {
    return number.type == TYPE_DOUBLE ? wide_to_double(number.wide) : number.value;
}
