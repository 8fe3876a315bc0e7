// One set of algorithms for each family of originals. Private to this folder.
//
// maths.c has dealt with the cases that all treat alike: `sqr` and `log` get a positive x, `atn` one that is
// not negative, and `power` a base and an exponent that are not zero and have a real result.
#pragma once

#include "interp/maths/formula.h"

typedef double Algorithm(Formula *formula, double x);

typedef struct {
    Algorithm *sqr;
    Algorithm *log;
    Algorithm *exp;
    Algorithm *sin;
    Algorithm *cos;
    Algorithm *tan;
    Algorithm *atn;
    double (*power)(Formula *formula, double base, double exponent);
} Algorithms;

extern const Algorithms ALGORITHMS_8K;
extern const Algorithms ALGORITHMS_9DIGIT;
extern const Algorithms ALGORITHMS_PC;
