// Number to text: lays out the digits from decimal.c in fixed or scientific form.
#include <string.h>

#include "grammars/number/decimal.h"

// GW-BASIC uses the fixed form whenever it needs no more places than the type has digits; the 8-bit machines
// from .01 up.
static bool suits_fixed_form(NumberSystem system, const Decimal *decimal, int precision) {
    if (decimal->point > precision)
        return false;
    if (system == NUMBERS_PC)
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

void number_print(NumberSystem system, Number number, char text[NUMBER_TEXT_SIZE]) {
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
    number_print(NUMBERS_PC, number, printed);
    const char *digits = printed[0] == ' ' ? printed + 1 : printed;
    g_snprintf(text, NUMBER_TEXT_SIZE, "%s%s", digits, type_suffix(number.type, digits));
}
