#include "analyzer/core/ranking.h"

// These show a line that is wrong as it is written, whatever the player does.
static const RuleSet MISTYPED = RULE_BIT(SYNTAX_ERROR) | RULE_BIT(FOREIGN_KEYWORD) | RULE_BIT(TYPE_MISMATCH) |
                                RULE_BIT(HIDDEN_KEYWORD) | RULE_BIT(UNDEFINED_LINE) | RULE_BIT(LINE_ORDER) |
                                RULE_BIT(STRAY_TEXT) | RULE_BIT(FOR_SELF_BOUND) |
                                RULE_BIT(CONSTANT_CONDITION) | RULE_BIT(STRAY_COMPARISON) |
                                RULE_BIT(FIXED_RANDOM) | RULE_BIT(WRONG_ADDRESS) | RULE_BIT(DATA_LOADER) |
                                RULE_BIT(OUT_OF_DATA) | RULE_BIT(DATA_SHAPE) | RULE_BIT(LIKELY_SLIP);

// These are often true of a program that plays as it should.
static const RuleSet OFTEN_HARMLESS =
    RULE_BIT(UNUSED_VARIABLE) | RULE_BIT(DEAD_STORE) | RULE_BIT(UNREACHABLE) | RULE_BIT(GOTO_CHAIN) |
    RULE_BIT(NO_EXIT) | RULE_BIT(STACK_LEAK) | RULE_BIT(MISSING_CHARACTER) | RULE_BIT(PORTABILITY);

enum {
    RANK_NEEDS_ODD_ANSWER,
    RANK_OFTEN_HARMLESS,
    RANK_USUAL,
    RANK_MISTYPED,
    RANK_FOR_GUESS = 2, // added when one small edit explains it
    RANKS_IN_SEVERITY = RANK_MISTYPED + RANK_FOR_GUESS + 1
};

int finding_rank(const Finding *finding) {
    RuleSet rule = rule_bit(finding->rule);
    int rank = finding->has_hint       ? RANK_NEEDS_ODD_ANSWER
               : rule & MISTYPED       ? RANK_MISTYPED
               : rule & OFTEN_HARMLESS ? RANK_OFTEN_HARMLESS
                                       : RANK_USUAL;
    bool has_guess = finding->fix.text && !finding->fix.keeps_behaviour;
    return (int)finding->severity * RANKS_IN_SEVERITY + rank + (has_guess ? RANK_FOR_GUESS : 0);
}

int compare_by_rank(gconstpointer left, gconstpointer right) {
    return finding_rank(*(const Finding *const *)right) - finding_rank(*(const Finding *const *)left);
}
