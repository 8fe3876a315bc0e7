// An interval of numbers, or of a string's length, whose ends say whether they are really reached.
//
// The interval is sound: no run leaves it. That alone can't tell "some input fails" from "can't prove it
// safe", so each end also carries evidence that a run gets there. Rules warn only on an end that has some.
// Evidence is a judgement and not a proof, and anything that might have an influence on it takes it away.
#pragma once

#include <math.h>

#include "grammars/ast/ast.h"

typedef enum {
    EVIDENCE_NONE,
    EVIDENCE_CONSTANT, // assigned on some path
    EVIDENCE_STEPPED,  // a counter that goes by ones as far as a test lets it
    EVIDENCE_DATA,
    EVIDENCE_LOOP,
    EVIDENCE_CHANCE,
    EVIDENCE_GUARD, // the edge of what a test lets the player enter
    EVIDENCE_INPUT, // whatever the player enters
} Evidence;

typedef struct {
    double value;
    StatementId origin; // where the evidence comes from
    StatementId guard;  // the test that set this end, or NO_STATEMENT
    guint8 evidence;    // Evidence
    bool open;          // the value itself is excluded
    bool by_chance;     // and stays so in arithmetic, where rounding brings RND there about once in a million
                        // times
    bool fragile;       // a later test of something else, such as a flag, may be there to keep it out
    bool shared;        // it came into a subroutine from one of several callers
    guint8 zeros[3];    // in place of padding, since bounds are compared as bytes
} Bound;

G_STATIC_ASSERT(sizeof(Bound) == offsetof(Bound, zeros) + 3);

typedef enum {
    LOW,
    HIGH
} RangeEnd;

typedef struct {
    Bound ends[2];   // by Side
    guint64 sources; // a bit, shared by several, for each variable that it was worked out from
    bool whole;
    bool sparse;   // it takes only some of the values between its ends
    bool examined; // on some path, a test has had an influence on it
    guint8 growth; // how often it has grown at a loop's head
} Range;

static inline RangeEnd opposite(RangeEnd side) {
    return side == LOW ? HIGH : LOW;
}

// +1 for HIGH and -1 for LOW.
static inline int outward(RangeEnd side) {
    return side == HIGH ? 1 : -1;
}

static inline double range_low(Range range) {
    return range.ends[LOW].value;
}

static inline double range_high(Range range) {
    return range.ends[HIGH].value;
}

static inline bool range_is_single(Range range) {
    return range_low(range) == range_high(range);
}

// A loop's counter has one value on the analysis's first pass, but is no constant.
static inline bool range_is_constant(Range range) {
    return range_is_single(range) && range.ends[LOW].evidence != EVIDENCE_LOOP;
}

static inline bool bound_is_solid(Bound bound) {
    return bound.evidence != EVIDENCE_NONE && !bound.fragile;
}

// Whether an end lets the range go strictly beyond `limit`, on its side.
static inline bool bound_passes(Bound bound, RangeEnd side, double limit) {
    return (bound.value - limit) * outward(side) > 0;
}

Range range_between(double low, double high, bool whole);
Range range_single(double value);
Range range_unknown(ValueType type);

// The same interval with this evidence at both ends.
Range range_with_evidence(Range range, Evidence evidence, StatementId origin);

bool range_is_empty(Range range);
bool range_contains(Range range, double value);

// Grows `range` to take in `more`. Returns whether it changed.
bool range_join(Range *range, const Range *more);

// Arithmetic, with room for the machine's rounding wherever a result is not exact.
Range range_add(Range left, Range right);
Range range_negate(Range range);
Range range_multiply(Range left, Range right);
Range range_divide(Range left, Range right);
Range range_abs(Range range);
Range range_floor(Range range);
Range range_round(Range range);
Range range_truncate(Range range);

// Each end is the lower of the two.
Range range_minimum(Range left, Range right);
Range range_clamp(Range range, double low, double high);
