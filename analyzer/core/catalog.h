// The rules: their stable names, and what `typein explain` and the manual say about each.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    RULE_SYNTAX_ERROR,
    RULE_FOREIGN_KEYWORD,
    RULE_TYPE_MISMATCH,
    RULE_UNDEFINED_LINE,
    RULE_LINE_ORDER,
    RULE_STRAY_TEXT,
    RULE_MISSING_CHARACTER,
    RULE_CHECKSUM,
    RULE_NAME_CLASH,
    RULE_HIDDEN_KEYWORD,
    RULE_LATER_MODEL,
    RULE_UNINITIALIZED,
    RULE_UNUSED_VARIABLE,
    RULE_DEAD_STORE,
    RULE_UNREACHABLE,
    RULE_GOTO_CHAIN,
    RULE_NO_EXIT,
    RULE_FOR_SELF_BOUND,
    RULE_FOR_RANGE,
    RULE_REUSED_COUNTER,
    RULE_NEXT_WITHOUT_FOR,
    RULE_FOR_WITHOUT_NEXT,
    RULE_RETURN_WITHOUT_GOSUB,
    RULE_STACK_LEAK,
    RULE_FALL_THROUGH,
    RULE_REDIM,
    RULE_SUBSCRIPT,
    RULE_ILLEGAL_ARGUMENT,
    RULE_DIVISION_BY_ZERO,
    RULE_OUT_OF_DATA,
    RULE_DATA_SHAPE,
    RULE_STATEMENT_AFTER_DATA,
    RULE_CONSTANT_CONDITION,
    RULE_STRAY_COMPARISON,
    RULE_FIXED_RANDOM,
    RULE_ODD_ONE_OUT,
    RULE_NEGATIVE_ANSWER,
    RULE_SPRITE_SIZE,
    RULE_OFF_SCREEN,
    RULE_HIDDEN_GRAPHICS,
    RULE_PAGE_OVERLAP,
    RULE_DOS_COMMAND,
    RULE_FOREIGN_OPERATOR,
    RULE_ERASED_ROW,
    RULE_STRING_SPACE,
    RULE_WRONG_ADDRESS,
    RULE_MISSING_CODE,
    RULE_DATA_LOADER,
    RULE_LIKELY_SLIP,
    RULE_RUN_TIME_ERROR,
    RULE_PORTABILITY,
    RULE_COUNT,
} Rule;

typedef guint64 RuleSet;

#define RULE_BIT(name) ((RuleSet)1 << RULE_##name)
#define ALL_RULES (RULE_BIT(COUNT) - 1)

static inline RuleSet rule_bit(Rule rule) {
    return (RuleSet)1 << rule;
}

typedef struct {
    const char *name;
    const char *summary;
    const char *severity;
    const char *reason;
    const char *option;  // of `typein lint`, without which the rule is silent; usually NULL
    const char *dialect; // of the two listings
    const char *example; // which the rule reports
    const char *fixed;   // which no rule reports
} RuleInfo;

const RuleInfo *rule_info(Rule rule);

// RULE_COUNT if there is none.
Rule rule_named(const char *name);
