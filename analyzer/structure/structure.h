// A listing as routines of nested loops and branches. The structured view and the port both print this tree.
//
// It does what the listing does, except where the machine would stop with NEXT without FOR because a loop
// that was left by a jump is still on its stack. A statement may appear more than once: a few shared
// statements are copied if that saves a jump, and so is code that runs both inside and outside a FOR loop.
#pragma once

#include "analyzer/ranges/ranges.h"

typedef enum {
    CONDITION_TEST,      // that of `statement`, an IF or a WHILE
    CONDITION_LAST_PASS, // the NEXT `statement` would end the FOR `loop`
    CONDITION_AND,       // `right` is worked out only if `left` does not decide
    CONDITION_OR,
} ConditionKind;

typedef struct Condition Condition;

struct Condition {
    ConditionKind kind;
    bool negated; // never for AND and OR
    StatementId statement, loop;
    const Condition *left, *right;
};

typedef struct {
    StatementId statement;
    const char *name; // its line's number, with ".2" and so on where a routine has several labels on one line
} Label;

typedef enum {
    ITEM_STATEMENT, // one that goes on to the next. A FOR here only assigns, and RUN only clears
    ITEM_STEP,      // the NEXT `statement` adds the step of the FOR `partner` for the last time
    ITEM_IF,        // condition, body, otherwise
    ITEM_CASE,      // the arms of the ON `statement`, and otherwise
    ITEM_CALL,      // routine. An arm for each place that it may leave for, and `otherwise` if it returns
    ITEM_FOR,       // body; `otherwise` runs if no jump left the loop, and lies outside it
    ITEM_LOOP,      // body, without end
    ITEM_WHILE,     // condition, body
    ITEM_REPEAT,    // body, until the condition holds; it has no continue
    ITEM_BREAK,     // of the loop that has `label`, or without one of the innermost
    ITEM_CONTINUE,
    ITEM_GOTO, // forwards to `label`: in a list that holds this item, or in the body of a loop of such a list
    ITEM_LABEL,
    ITEM_RETURN, // in the main program this is an error
    ITEM_LEAVE,  // ends the routine, and its caller takes the arm for `partner`
    ITEM_STOP, // END, STOP, a statement that must fail, or one such as RESUME that goes where no item can say
} ItemKind;

typedef struct Item Item;
typedef struct Arm Arm;

struct Arm {
    const guint *values; // ON's, from 1; for a call, the StatementId that the routine leaves for
    guint value_count;
    const Item *body;
    const Arm *next;
};

// A list of items is its first, or NULL.
struct Item {
    ItemKind kind;
    StatementId statement; // NO_STATEMENT for what the listing implies, such as the end of the program
    StatementId partner;   // also the NEXT of a FOR, and the jump that closes another loop
    const Condition *condition;
    const Item *body, *otherwise;
    const Arm *arms;
    const Label *label; // a loop has one if a jump names it
    guint routine;
    bool has_break; // some break ends this loop
    const Item *next;
};

typedef enum {
    BODY_MAIN,
    BODY_SUBROUTINE,
    BODY_HANDLER,
    BODY_SHARED,  // lines that several routines, or several places in one, jump to
    BODY_SECTION, // a large part of the main program that has one way in
} BodyKind;

typedef struct Blocks Blocks;

typedef struct {
    BodyKind kind;
    StatementId entry;
    char *title; // from a remark, safe to print; or NULL
    const Item *items;
    GArray *exits; // StatementId: where it may leave for, in order
    bool returns;
    Blocks *blocks; // its flow graph, for usage.h
} Body;

typedef struct {
    const Program *program;
    Variables *variables;
    Graph *graph;
    Dataflow *dataflow;
    Ranges *ranges;   // NULL until structure_ranges() is called
    GArray *routines; // Body: the main program, then the others by line. Empty if the listing is too large
    bool *is_placed;  // for each statement: a routine holds it, perhaps as a jump that needs no item

    guint jump_count;     // the GOTOs and the targets of ON GOTO that can run
    guint labelled_count; // the items that name a line: gotos, leaves, and breaks and continues with a label
    Arena arena;
} Structure;

// The program must outlive it.
Structure *structure_new(const Program *program);
void structure_free(Structure *structure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Structure, structure_free)

Ranges *structure_ranges(Structure *structure);

static inline Body *structure_routine(const Structure *structure, guint index) {
    return &g_array_index(structure->routines, Body, index);
}

static inline bool item_is_loop(const Item *item) {
    return item->kind >= ITEM_FOR && item->kind <= ITEM_REPEAT;
}

// The first of the remarks that nothing runs and that stand just above statement `id`; or `id`.
StatementId structure_remarks_above(const Structure *structure, StatementId id);

// Visits a list and all that its items hold, each item before its parts.
void items_visit(const Item *items, void (*visit)(const Item *item, void *context), void *context);

// Whether a comparison, or AND, OR and NOT of such: its value is -1 or 0.
bool expr_is_truth_value(const Expr *expr);

// The comparison that holds just when `op` does not. `op` must not be OP_ANY_ORDER.
Operator operator_opposite(Operator op);
