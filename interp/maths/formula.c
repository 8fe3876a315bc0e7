#include "interp/maths/formula.h"

static void note(Formula *formula, BasicError error) {
    if (!formula->error)
        formula->error = error;
}

double formula_constant(const Formula *formula, double value) {
    guint64 unit = single_unit(formula->system);
    return ieee_value((ieee_bits(value) + unit / 2) & -unit);
}

double formula_add(Formula *formula, double left, double right) {
    double sum;
    note(formula, single_add(formula->system, left, right, &sum));
    return sum;
}

double formula_subtract(Formula *formula, double left, double right) {
    return formula_add(formula, left, -right);
}

double formula_multiply(Formula *formula, double left, double right) {
    double product;
    note(formula, single_multiply(formula->system, left, right, &product));
    return product;
}

double formula_divide(Formula *formula, double left, double right) {
    double quotient;
    note(formula, single_divide(formula->system, left, right, &quotient));
    return quotient;
}

double formula_polynomial(Formula *formula, const Polynomial *polynomial, double x) {
    double sum = formula_constant(formula, polynomial->coefficients[0]);
    for (int i = 1; i < polynomial->count; i++) {
        double coefficient = formula_constant(formula, polynomial->coefficients[i]);
        sum = formula_add(formula, coefficient, formula_multiply(formula, x, sum));
    }
    return sum;
}

double formula_odd_polynomial(Formula *formula, const Polynomial *polynomial, double x) {
    double square = formula_multiply(formula, x, x);
    return formula_multiply(formula, x, formula_polynomial(formula, polynomial, square));
}

double formula_fail(Formula *formula, BasicError error) {
    note(formula, error);
    return error == ERR_ILLEGAL_FUNCTION_CALL ? 0 : single_largest(formula->system);
}

double formula_exp_out_of_range(Formula *formula, double x) {
    return x > 0 ? formula_fail(formula, ERR_OVERFLOW) : 0;
}
