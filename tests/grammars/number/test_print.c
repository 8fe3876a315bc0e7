// Number to text: PRINT, LIST, and the digits for PRINT USING.
#include <math.h>

#include "grammars/number/decimal.h"
#include "tests/grammars/number/support.h"

static void check(NumberSystem system, const char *text, const char *expected) {
    assert_prints(system, parse(system, text), expected);
}

static void test_eight_bit(void) {
    check(ALTAIR_NUMBERS, "-0", " 0");
    check(ALTAIR_NUMBERS, "250000", " 250000");
    check(ALTAIR_NUMBERS, "999999.7", " 1E+06");
    check(ALTAIR_NUMBERS, "-0.0250", "-.025");
    check(ALTAIR_NUMBERS, ".0025", " 2.5E-03");
    check(MC10_NUMBERS, "987654321", " 987654321");
    check(MC10_NUMBERS, "9876543210", " 9.87654321E+09");
    check(MC10_NUMBERS, "3.14159265358", " 3.14159266"); // each digit read is rounded
}

static void test_pc(void) {
    check(NUMBERS_EXTENDED, "1E7", " 1E+07");
    check(NUMBERS_EXTENDED, "1E-7", " .0000001");
    check(NUMBERS_EXTENDED, "1.5E-7", " 1.5E-07");
    check(NUMBERS_EXTENDED, "1.234E-4", " .0001234");
    check(NUMBERS_EXTENDED, "1.2345E-4", " 1.2345E-04");
    check(NUMBERS_EXTENDED, "9999999999999999", " 9999999999999999");
    check(NUMBERS_EXTENDED, "1D16", " 1D+16");
    check(NUMBERS_EXTENDED, "1D-16", " .0000000000000001");
    assert_prints(NUMBERS_EXTENDED, number_of_single((double)(1.0F / 3)), " .3333334");
}

// Scaling by tens loses a little at each step, but never more than the last digit or two.
static void check_close(NumberSystem system, Number number) {
    char text[NUMBER_TEXT_SIZE];
    number_print(system, number, text);
    double ratio = g_ascii_strtod(g_strdelimit(text, "D", 'E'), NULL) / number_to_double(number);
    g_assert_cmpfloat_with_epsilon(ratio, 1, 2 * pow(10, 1 - decimal_precision(system, number.type)));
}

static void test_every_exponent(void) {
    for (int exponent = -127; exponent <= 127; exponent++) {
        for (int sixteenths = 8; sixteenths < 16; sixteenths++) {
            Number single = number_of_single(ldexp(sixteenths, exponent - 4));
            Number wide;
            number_multiply(NUMBERS_EXTENDED, single, pc("1#"), &wide);
            check_close(ALTAIR_NUMBERS, single);
            check_close(MC10_NUMBERS, single);
            check_close(NUMBERS_EXTENDED, single);
            check_close(NUMBERS_EXTENDED, wide);
        }
    }
}

static void test_list(void) {
    static const char *const spellings[] = {"7", "7!", "7#", "1.5", "1.5#", "65536!", "1E+20", "1D+20", "-3"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        char text[NUMBER_TEXT_SIZE];
        number_list(pc(spellings[i]), text);
        g_assert_cmpstr(text, ==, spellings[i]);
    }
}

static void check_digits(Decimal decimal, const char *digits, int point) {
    g_assert_cmpstr(decimal.digits, ==, digits);
    g_assert_cmpint(decimal.point, ==, point);
}

static void test_using(void) {
    check_digits(decimal_to_places(NUMBERS_EXTENDED, pc("1.005"), 2), "101", 1);
    check_digits(decimal_to_places(NUMBERS_EXTENDED, pc("99.996"), 2), "1", 3);
    check_digits(decimal_to_places(NUMBERS_EXTENDED, pc(".006"), 2), "1", -1);
    check_digits(decimal_to_places(NUMBERS_EXTENDED, pc("2.5"), 0), "3", 1);
    check_digits(decimal_to_places(NUMBERS_EXTENDED, pc("-32768"), 1), "32768", 5);
    check_digits(decimal_to_places(NUMBERS_EXTENDED, pc(".1"), 12), "1", 0);
    check_digits(decimal_to_places(NUMBERS_EXTENDED, pc("1E-30"), 2), "", 0);
    check_digits(decimal_to_digits(NUMBERS_EXTENDED, pc("12345.678"), 3), "123", 5);
    check_digits(decimal_to_digits(NUMBERS_EXTENDED, pc("999.9"), 3), "1", 4);
    g_assert_true(decimal_to_places(NUMBERS_EXTENDED, pc("-.001"), 2).negative);
}

static void test_digit_by_power(void) {
    Decimal decimal = decimal_from_number(NUMBERS_EXTENDED, pc("20.5"));
    for (int power = 2; power >= -2; power--)
        g_assert_cmpint(decimal_digit(&decimal, power), ==, "02050"[2 - power]);
}

// Printing and VAL have short cuts for these, which decimal_from_number() and number_read() don't take.
static void test_small_wholes(void) {
    static const NumberSystem systems[] = {ALTAIR_NUMBERS, MC10_NUMBERS, NUMBERS_6502, NUMBERS_EXTENDED};
    for (guint i = 0; i < G_N_ELEMENTS(systems); i++) {
        for (int whole = 999999; whole > 0; whole -= g_test_thorough() || whole < 2000 ? 1 : 97) {
            char text[NUMBER_TEXT_SIZE];
            number_print(systems[i], number_of_single(whole), text);
            Decimal decimal = decimal_from_number(systems[i], number_of_single(whole));
            g_assert_cmpint(strlen(text), ==, 1 + decimal.point);
            for (int power = 0; power < decimal.point; power++)
                g_assert_cmpint(text[decimal.point - power], ==, decimal_digit(&decimal, power));
            Number value;
            g_assert_cmpint(number_read_val(systems[i], text, strlen(text), &value), ==, ERR_NONE);
            g_assert_cmpint(number_compare(value, parse(systems[i], text)), ==, 0);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/print/eight-bit", test_eight_bit);
    g_test_add_func("/print/pc", test_pc);
    g_test_add_func("/print/every-exponent", test_every_exponent);
    g_test_add_func("/print/list", test_list);
    g_test_add_func("/print/using", test_using);
    g_test_add_func("/print/digit-by-power", test_digit_by_power);
    g_test_add_func("/print/small-wholes", test_small_wholes);
    return g_test_run();
}
