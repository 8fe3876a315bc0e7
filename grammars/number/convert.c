#include "grammars/number/convert.h"

#include "grammars/number/wide.h"

Number number_floor(Number number) {
    if (number.type == TYPE_DOUBLE)
        return number_of_wide(wide_floor(number.wide));
    number.value = single_floor(number.value);
    return number;
}

Number number_truncate(Number number) {
    if (number.type == TYPE_DOUBLE)
        return number_of_wide(wide_truncate(number.wide));
    number.value = single_truncate(number.value);
    return number;
}

BasicError number_to_integer(NumberSystem system, Number number, int *result) {
    if (number.type == TYPE_DOUBLE)
        return wide_to_integer(number.wide, result);
    return single_to_integer(system, number.value, result);
}

BasicError number_to_word(NumberSystem system, Number number, guint16 *result) {
    int lowest = system == NUMBERS_9DIGIT ? 0 : G_MININT16;
    int highest = system == NUMBERS_8K ? G_MAXINT16 : G_MAXUINT16;
    int whole;
    BasicError error = single_to_range(system, number_to_double(number), lowest, highest, &whole);
    *result = (guint16)whole;
    return error;
}

static BasicError convert_to_integer(Number number, Number *result) {
    int whole;
    BasicError error = number_to_integer(NUMBERS_PC, number, &whole);
    if (error)
        whole = number_sign(number) < 0 ? G_MININT16 : G_MAXINT16;
    *result = number_of_integer(whole);
    return error;
}

BasicError number_convert(Number number, ValueType type, Number *result) {
    if (type == TYPE_INTEGER)
        return convert_to_integer(number, result);
    if (type == TYPE_DOUBLE) {
        *result = number.type == TYPE_DOUBLE ? number : number_of_wide(wide_from_single(number.value));
        return ERR_NONE;
    }
    result->type = TYPE_SINGLE;
    if (number.type == TYPE_DOUBLE)
        return wide_to_single(number.wide, &result->value);
    result->value = number.value;
    return ERR_NONE;
}
