// What a variable can hold, and what part it plays, for a reader.
//
// The facts are about its values wherever they are read, and hold for every run: they come from the ranges,
// and from the constants that are assigned to it.
#pragma once

#include "analyzer/flow/live_ranges.h"
#include "analyzer/rules/analysis.h"

typedef enum {
    ROLE_NONE,
    ROLE_CONSTANT,
    ROLE_FLAG,         // it has two values
    ROLE_LOOP_COUNTER, // only FOR sets it
    ROLE_COUNTER,      // it only starts from a constant and goes by ones
    ROLE_ANSWER,       // only INPUT sets it
} VariableRole;

// "constant", "flag", "loop-counter", "counter" or "answer"; NULL for none.
const char *variable_role_name(VariableRole role);

enum {
    FEW_VALUES = 6
};

typedef struct {
    bool is_known; // false for an FN, and for a variable that is never read
    bool is_string;
    VariableRole role;
    Range range;       // of the number, or of the string's length; an end that is not known is infinite
    GPtrArray *values; // as BASIC would spell them, in order; NULL unless they are few
} ValueFacts;

// Of one live range, or with NO_LIVE_RANGE of the whole variable.
ValueFacts value_facts_of(Analysis *analysis, LiveRanges *live, VariableId variable, guint live_range);

// Of an expression's value in one statement. It has no role.
ValueFacts value_facts_in(Analysis *analysis, StatementId id, const Expr *expr);

void value_facts_clear(ValueFacts *facts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ValueFacts, value_facts_clear)

// "a flag: only ever 0 or 1", or "only ever 0 to 3, whole". NULL if there is nothing to say.
char *value_facts_describe(const ValueFacts *facts);

// The same without the role: "0 or 1", or "0 to 3, whole".
char *value_facts_describe_values(const ValueFacts *facts);
