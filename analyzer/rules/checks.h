// The checks: one function for each rule or family of rules.
#pragma once

#include "analyzer/analysis.h"

// X(name, the rules that it may report)
#define CHECKS(X)                                                                                            \
    X(invalid_statements, RULE_BIT(SYNTAX_ERROR) | RULE_BIT(FOREIGN_KEYWORD) | RULE_BIT(NAME_CLASH))         \
    X(swallowed_text, RULE_BIT(SYNTAX_ERROR) | RULE_BIT(FOREIGN_KEYWORD))                                    \
    X(foreign_names, RULE_BIT(FOREIGN_KEYWORD))                                                              \
    X(types, RULE_BIT(TYPE_MISMATCH))                                                                        \
    X(undefined_lines, RULE_BIT(UNDEFINED_LINE))                                                             \
    X(loading, RULE_BIT(LINE_ORDER) | RULE_BIT(STRAY_TEXT))                                                  \
    X(spellings, RULE_BIT(NAME_CLASH))                                                                       \
    X(uninitialized, RULE_BIT(UNINITIALIZED))                                                                \
    X(unused, RULE_BIT(UNUSED_VARIABLE) | RULE_BIT(DEAD_STORE))                                              \
    X(unreachable, RULE_BIT(UNREACHABLE))                                                                    \
    X(goto_chains, RULE_BIT(GOTO_CHAIN))                                                                     \
    X(endless_loops, RULE_BIT(NO_EXIT))                                                                      \
    X(for_self_bound, RULE_BIT(FOR_SELF_BOUND))                                                              \
    X(loop_pairing, RULE_BIT(NEXT_WITHOUT_FOR) | RULE_BIT(FOR_WITHOUT_NEXT))                                 \
    X(returns, RULE_BIT(RETURN_WITHOUT_GOSUB))                                                               \
    X(stack_leaks, RULE_BIT(STACK_LEAK))                                                                     \
    X(redim, RULE_BIT(REDIM))                                                                                \
    X(subscripts, RULE_BIT(SUBSCRIPT))

#define X(name, reports) void check_##name(Analysis *analysis);
CHECKS(X)
#undef X
