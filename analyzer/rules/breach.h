// A range against the limits that the machine puts on it, for the rules about run-time errors.
#pragma once

#include "analyzer/analysis.h"

typedef struct {
    bool found;
    bool certain; // no value in the range is allowed
    Side side;    // of the limits, which it passes
    Range range;
} Breach;

// Finds nothing unless the range is wholly outside the limits, or has evidence of reaching beyond one.
Breach find_breach(Range range, double low, double high);

// Whether this is the first breach that its origin causes, under any rule.
bool is_new_cause(Analysis *analysis, Breach breach);

// A step lower in a program that traps its errors.
Severity breach_severity(Analysis *analysis, Breach breach);

// "is 12", "can reach 12" or "can be as high as the player likes".
const char *phrase_breach(Analysis *analysis, Breach breach);

// Adds the chain: where the value comes from, the test that lets it through, and how the machine stops.
void explain_breach(Analysis *analysis, Finding *finding, Breach breach, BasicError error);

// Whether the statement can be reached, and has no fault that makes its values meaningless.
bool is_judged_by_ranges(Analysis *analysis, StatementId id);

// False for A(I) in `READ I,A(I)`, where the statement has already changed a variable.
bool is_read_as_statement_starts(Analysis *analysis, const Access *access);
