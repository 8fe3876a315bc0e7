#include "interp/machine/value.h"

Value value_initial(ValueType type) {
    return type == TYPE_STRING ? value_of_text(text_of("")) : value_of_number((Number){.type = type});
}

bool value_is_initial(Value value) {
    return value.is_text ? value.text.length == 0 : number_sign(value.number) == 0;
}

bool value_equal(Value left, Value right) {
    if (left.is_text != right.is_text)
        return false;
    return (left.is_text ? text_compare(left.text, right.text) : number_compare(left.number, right.number)) ==
           0;
}
