// Partial evaluation: the value of an expression when only a few variables are known.
//
// The ranges say what may happen. This says what does happen for one answer, so it sees through formulas and
// into strings. Its arithmetic is the host's, which is exact for the small numbers that it is asked about.
#pragma once

#include "analyzer/flow/variables.h"

enum {
    LONGEST_PARTIAL_TEXT = 22,
    MOST_ASSUMPTIONS = 32
};

typedef struct {
    double number;
    bool is_known, is_text;
    bool is_derived; // from a value that the caller marked so
    guint8 length;
    char text[LONGEST_PARTIAL_TEXT];
} PartialValue;

typedef struct Assumptions Assumptions;

struct Assumptions {
    const Variables *variables;
    PartialValue (*look_up)(Assumptions *assumptions, const Expr *scalar); // for any other; may be NULL
    guint count;
    VariableId ids[MOST_ASSUMPTIONS];
    PartialValue values[MOST_ASSUMPTIONS];
};

static inline PartialValue partial_number(double number) {
    return (PartialValue){number, .is_known = true};
}

// Unknown if it is too long.
PartialValue partial_text(const char *bytes, guint length);

// Gives a scalar a value, which may be unknown. Returns false if there is no room for it.
bool assume(Assumptions *assumptions, VariableId scalar, PartialValue value);

// Unknown where the expression would fail.
PartialValue partial_evaluate(Assumptions *assumptions, const Expr *expr);

// Negative, zero or positive, for two known values of one type.
int partial_compare(PartialValue left, PartialValue right);

// Whether a comparison holds for operands in this order.
bool order_satisfies(int order, Operator op);
