// The list of checks, and what they ask of each other. A check is one function that reports through
// `Analysis`. They run in the order of the list, each only if one of its rules is selected.
#pragma once

#include "analyzer/rules/analysis.h"
#include "interp/run/run.h"

// The checks: one function for each rule or family of rules.

// These run together, since the start-up run adds only what none of them has found.
#define RUN_TIME_RULES                                                                                       \
    (RULE_BIT(SUBSCRIPT) | RULE_BIT(ILLEGAL_ARGUMENT) | RULE_BIT(DIVISION_BY_ZERO) | RULE_BIT(OUT_OF_DATA) | \
     RULE_BIT(SPRITE_SIZE) | RULE_BIT(OFF_SCREEN) | RULE_BIT(STACK_LEAK) | RULE_BIT(WRONG_ADDRESS) |         \
     RULE_BIT(MISSING_CODE) | RULE_BIT(STRING_SPACE) | RULE_BIT(DATA_SHAPE))

// X(name, the rules that need it)
#define CHECKS(X)                                                                                            \
    X(invalid_statements, RULE_BIT(SYNTAX_ERROR) | RULE_BIT(FOREIGN_KEYWORD) | RULE_BIT(NAME_CLASH))         \
    X(swallowed_text, RULE_BIT(SYNTAX_ERROR) | RULE_BIT(FOREIGN_KEYWORD))                                    \
    X(foreign_names, RULE_BIT(FOREIGN_KEYWORD))                                                              \
    X(types, RULE_BIT(TYPE_MISMATCH))                                                                        \
    X(undefined_lines, RULE_BIT(UNDEFINED_LINE))                                                             \
    X(loading, RULE_BIT(LINE_ORDER) | RULE_BIT(STRAY_TEXT))                                                  \
    X(copying, RULE_BIT(STRAY_TEXT))                                                                         \
    X(characters, RULE_BIT(MISSING_CHARACTER))                                                               \
    X(spellings, RULE_BIT(NAME_CLASH))                                                                       \
    X(uninitialized, RULE_BIT(UNINITIALIZED) | RULE_BIT(NAME_CLASH))                                         \
    X(unused, RULE_BIT(UNUSED_VARIABLE) | RULE_BIT(DEAD_STORE))                                              \
    X(unreachable, RULE_BIT(UNREACHABLE))                                                                    \
    X(goto_chains, RULE_BIT(GOTO_CHAIN))                                                                     \
    X(endless_loops, RULE_BIT(NO_EXIT))                                                                      \
    X(for_self_bound, RULE_BIT(FOR_SELF_BOUND))                                                              \
    X(loop_pairing, RULE_BIT(NEXT_WITHOUT_FOR) | RULE_BIT(FOR_WITHOUT_NEXT))                                 \
    X(returns, RULE_BIT(RETURN_WITHOUT_GOSUB))                                                               \
    X(stack_leaks, RUN_TIME_RULES)                                                                           \
    X(redim, RULE_BIT(REDIM))                                                                                \
    X(for_ranges, RULE_BIT(FOR_RANGE))                                                                       \
    X(empty_loops, RULE_BIT(FOR_RANGE))                                                                      \
    X(reused_counters, RULE_BIT(REUSED_COUNTER))                                                             \
    X(stray_comparisons, RULE_BIT(STRAY_COMPARISON))                                                         \
    X(fixed_randoms, RULE_BIT(FIXED_RANDOM))                                                                 \
    X(parallels, RULE_BIT(ODD_ONE_OUT))                                                                      \
    X(negative_answers, RULE_BIT(NEGATIVE_ANSWER))                                                           \
    X(fall_through, RULE_BIT(FALL_THROUGH))                                                                  \
    X(open_cases, RULE_BIT(FALL_THROUGH))                                                                    \
    X(conditions, RULE_BIT(CONSTANT_CONDITION))                                                              \
    X(merged_tests, RULE_BIT(SYNTAX_ERROR))                                                                  \
    X(compared_joins, RULE_BIT(TYPE_MISMATCH))                                                               \
    X(cleared_types, RULE_BIT(DEAD_STORE))                                                                   \
    X(erased_rows, RULE_BIT(ERASED_ROW))                                                                     \
    X(string_space, RUN_TIME_RULES)                                                                          \
    X(signed_addresses, RUN_TIME_RULES)                                                                      \
    X(subscripts, RUN_TIME_RULES)                                                                            \
    X(arguments, RUN_TIME_RULES)                                                                             \
    X(macros, RUN_TIME_RULES)                                                                                \
    X(divisions, RUN_TIME_RULES)                                                                             \
    X(answers, RUN_TIME_RULES)                                                                               \
    X(data_supply, RUN_TIME_RULES)                                                                           \
    X(data_shape, RUN_TIME_RULES)                                                                            \
    X(sprite_sizes, RUN_TIME_RULES)                                                                          \
    X(off_screen, RUN_TIME_RULES)                                                                            \
    X(addresses, RUN_TIME_RULES)                                                                             \
    X(loaders, RULE_BIT(DATA_LOADER))                                                                        \
    X(page_counts, RUN_TIME_RULES)                                                                           \
    X(rectangle_sizes, RUN_TIME_RULES)                                                                       \
    X(dos_commands, RULE_BIT(DOS_COMMAND))                                                                   \
    X(page_overlap, RULE_BIT(PAGE_OVERLAP))                                                                  \
    X(numeric_keys, RULE_BIT(TYPE_MISMATCH))                                                                 \
    X(seeding, RULE_BIT(FIXED_RANDOM))                                                                       \
    X(operators, RULE_BIT(FOREIGN_OPERATOR))                                                                 \
    X(hidden_graphics, RULE_BIT(HIDDEN_GRAPHICS))                                                            \
    X(after_data, RULE_BIT(STATEMENT_AFTER_DATA))                                                            \
    X(startup_run, RUN_TIME_RULES)                                                                           \
    X(bare_prints, RULE_BIT(SYNTAX_ERROR))                                                                   \
    X(later_model, RULE_BIT(LATER_MODEL) | RULE_BIT(HIDDEN_KEYWORD) | RULE_BIT(SYNTAX_ERROR))                \
    X(hidden_keywords, RULE_BIT(HIDDEN_KEYWORD))                                                             \
    X(checksums, RULE_BIT(CHECKSUM))

#define X(name, reports) void check_##name(Analysis *analysis);
CHECKS(X)
#undef X

// syntax.c: characters that a word processor or a web page put into a listing.

typedef struct {
    gunichar character; // 0 if there is none
    Span span;
} Pasted;

// The character that starts at `rest.start`, if it is valid UTF-8 beyond ASCII or one of Windows' quotes and
// spaces.
Pasted pasted_at(const Program *program, Span rest);

// Adds what to type instead.
void explain_pasted(Finding *finding, Pasted pasted);

// Whether the text is one or more valid statements in `dialect`.
bool text_parses(const Dialect *dialect, const char *text, size_t length);

// names.c: names that are another dialect's keywords, or have the wrong type. Other rules leave them alone.

bool statement_misreads_keyword(Analysis *analysis, StatementId id);

// Whether the variable exists only because a keyword is misread.
bool is_misread_variable(Analysis *analysis, VariableId variable);

// The name in statement `id` that a type mismatch is blamed on, or NULL. Other rules leave that name alone.
const Expr *mistyped_name(Analysis *analysis, StatementId id);

bool has_type_mismatch(Analysis *analysis, StatementId id);

// uninitialized.c: machine code can find any variable, though little of it does. So a warning becomes a note
// if the listing calls any, until a guess raises it again.
void allow_for_machine_code(Analysis *analysis, Finding *finding, const char *verb);

// leftovers.c: whether something suggests a slip. If so, they add what it is to the finding.

bool explain_unused_as_slip(Analysis *analysis, const Access *write, Finding *finding);

// For the code from the finding's statement to `last`, which `blocker` does not go on to.
bool explain_dead_code_as_slip(Analysis *analysis, StatementId blocker, StatementId last, Finding *finding);

// The first literal with words in it that the statement prints or stores, or NULL.
const Expr *statement_message(const Stmt *statement);

// Whether another statement that can be reached has the same message as statement `id`.
bool is_shown_elsewhere(Analysis *analysis, StatementId id);

// arrays.c: the size of each array, where the listing settles it.

typedef struct {
    bool known;        // it has one DIM, or none and needs none
    const Access *dim; // NULL if it has none
    double bounds[4];  // the highest that each of the first bounds can be
    bool is_exact;     // and they never differ from that
} ArrayBounds;

// One for each variable. `lowest` receives the OPTION BASE.
ArrayBounds *find_shapes(Analysis *analysis, int *lowest);

// Adds the DIM, or says that there is none.
void relate_shape(Analysis *analysis, Finding *finding, VariableId array, const ArrayBounds *shape);

// Whether the counter is anywhere in a test but inside a subscript.
bool is_tested_in(const Variables *variables, const Expr *expr, VariableId counter);

// data_supply.c: for each statement, whether a RESTORE may lie ahead of it.
bool *find_rewinders(const Graph *graph);

// counters.c: whether some statement adds 1 to the variable.
bool is_counted_up(const Variables *variables, VariableId id);

// arrays.c: which screen a listing draws on.

// Its number is 0 unless every SCREEN statement that sets a graphics mode sets the same one.
GraphicsMode only_graphics_mode(Analysis *analysis);

// jumps.c: adds how many GOSUBs and loops fit, where the stack is small.
void explain_stack_size(Analysis *analysis, Finding *finding);

// startup.c: real runs, on a machine that has just been switched on.

typedef struct {
    Machine *machine;
    guint presses, answers;
    guint slices_in_code; // in a row
    guint64 polls_at_last_press;
    bool has_idled; // it was left because it had read no DATA for a while
} ColdRun;

void cold_run_clear(ColdRun *run);

// Gives a few likely answers, and goes on for as long as the listing goes on reading its DATA.
ColdRun run_through_data(const Program *program, const Observer *observer);

// Adds how the run failed, and what it was given.
void explain_cold_run(Analysis *analysis, Finding *finding, const ColdRun *run);

// The start of a real run, `scale` times as long as the start-up run. `observer` may be NULL.
Machine *run_from_cold(const Program *program, guint scale, const Observer *observer);

// values.c: a range against the limits that the machine puts on it, for the rules about run-time errors.

typedef struct {
    bool found;
    bool certain;  // no value in the range is allowed
    RangeEnd side; // of the limits, which it passes
    Range range;
    double limit;
} RangeViolation;

// Finds nothing unless the range is wholly outside the limits, or has evidence of reaching beyond one.
RangeViolation find_violation(Range range, double low, double high);

// Whether this is the first violation that its origin causes, under any rule.
bool is_new_cause(Analysis *analysis, RangeViolation violation);

// A step lower in a program that traps its errors.
Severity violation_severity(Analysis *analysis, RangeViolation violation);

// "is 12", "can reach 12" or "can be as high as the player likes".
const char *phrase_violation(Analysis *analysis, RangeViolation violation);

// Adds the chain: where the value comes from, the test that lets it through, and how the machine stops.
void explain_violation(Analysis *analysis, Finding *finding, RangeViolation violation, BasicError error);

// Adds what a machine that carries on after a division by zero does.
void explain_survived_division(Analysis *analysis, Finding *finding);

// Whether the statement has a warning or an error about a value that stops the run.
bool is_fault_reported(const Analysis *analysis, StatementId id);

// Whether the statement can be reached, and has no fault that makes its values meaningless.
bool is_judged_by_ranges(Analysis *analysis, StatementId id);

// False for A(I) in `READ I,A(I)`, where the statement has already changed a variable.
bool is_read_as_statement_starts(Analysis *analysis, const Access *access);

// machine_traits.c

// Points at the CLEAR, or says that there is none, and offers a larger one.
void explain_string_space(Analysis *analysis, Finding *finding);

// One finding for all the statements that have `TAB 10)`. Returns a flag for each statement, or NULL if it
// reports nothing.
bool *report_lost_tab_brackets(Analysis *analysis);
