// What the parts of the port share.
#pragma once

#include "analyzer/port/port.h"
#include "analyzer/structure/usage.h"

// What Python holds. The numbers are in order, each taking in those before it.
typedef enum {
    PY_INT,
    PY_INT_IF_WHOLE,
    PY_NUMBER,
    PY_TEXT,
} PyType;

// Python's, loosest first.
typedef enum {
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN,
    BINDS_POWER,
    BINDS_ATOM,
} Binding;

// A Python expression. Its text lasts as long as the porter.
typedef struct {
    const char *text;
    Binding binding;
} Code;

// What printing a byte does.
typedef enum {
    BYTE_PRINTS,
    BYTE_DOES_NOTHING,
    BYTE_ENDS_LINE,
    BYTE_CLEARS,
    BYTE_MOVES_DOWN,
    BYTE_MOVES_RIGHT,
    BYTE_NEEDS_SCREEN,
    BYTE_STARTS_COMMAND, // to the disk
} ByteEffect;

typedef struct {
    int width;
    bool prompt_replaces_mark; // INPUT prints no question mark after a prompt
    ByteEffect effects[256];
    bool is_used[256]; // by a string of the listing, or perhaps by CHR$
} PrintStyle;

typedef struct {
    const char *name;
    bool is_global;     // otherwise it is handed from function to function
    bool stays_global;  // even in a function that only works with it
    const Expr *bounds; // of an array: its only DIM, if that is constant; or NULL
    bool has_late_dim;  // it has others
    guint8 type,
        argument_type; // PyTypes: of an array's cells or an FN function's result, and of its arguments
} PySymbol;

// A FOR's limit and step, for the rows that need them again.
typedef struct {
    const char *limit, *step;
} LoopValues;

typedef struct {
    const Program *program;
    const Dialect *dialect;
    PortOptions options;
    Structure *structure;
    const Variables *variables;
    Usage *usage;
    GStringChunk *texts;
    GHashTable *wanted; // the helpers that are used, and the traits that are set
    GHashTable *values; // for the helpers' text
    PrintStyle console;

    // symbols.c
    PySymbol *symbols;
    GHashTable *taken_names;
    GHashTable *kept_names; // by the expression of a FOR that each holds

    // types.c
    guint8 *access_types; // the PyType of each access to a scalar; NULL if there were too many to follow
    guint8 data_type;
    bool reads_text;

    // The function in hand
    GString *out;
    guint routine, depth;
    StatementId statement;
    bool has_marked_subscript; // once is enough
    bool rounds;               // each inexact step of the expression in hand
    const Line *line;          // the last whose number was shown
    const char *quirk;         // to mark on the next row, or NULL
    LoopValues *loops;         // for each statement
    bool *is_assigned;         // for each symbol
    bool *is_shown;            // for each statement
    bool *is_commented;        // for each line
    bool is_suite_empty;       // so far
    bool is_too_deep;          // for Python
} Porter;

static inline const Stmt *stmt_at(const Porter *porter, StatementId id) {
    return &porter->program->statements[id];
}

static inline LineNumber line_number(const Porter *porter, StatementId id) {
    return program_line_of(porter->program, MIN(id, porter->program->statement_count - 1))->number;
}

static inline const Expr *operand(const Expr *expr, guint position) {
    return expr->operands.items[position];
}

// port.c: text and rows

const char *formatted(Porter *porter, const char *layout, ...) G_GNUC_PRINTF(2, 3);

// The texts with ", " between them.
const char *joined(Porter *porter, const GPtrArray *texts);

// A row of code at the present depth, with the statement's line number if that is new.
void emit_row(Porter *porter, const char *layout, ...) G_GNUC_PRINTF(2, 3);

// Any UTF-8.
void emit_comment(Porter *porter, const char *text);

// Makes `id` the statement in hand, after any remarks above it and the user's comment on its line.
void start_statement(Porter *porter, StatementId id);

// refusals.c

typedef enum {
    COMMAND_REFUSED,
    COMMAND_LEFT_OUT, // sound, colours and sizes of memory
    COMMAND_PORTED,
} CommandSupport;

CommandSupport command_support(const Porter *porter, const Stmt *statement);

// Returns whether there are any.
bool find_refusals(Porter *porter, GPtrArray *refusals);

// console.c

// Finds how the machine prints, and which bytes the listing may print.
void console_examine(Porter *porter);

// Sets the helpers' traits and values.
void console_describe(Porter *porter);

const char *python_string(Porter *porter, Text bytes);

// Whether Python's codes for the characters that it may use are not the machine's.
bool console_needs_table(const Porter *porter);

// helpers.c

// Notes a helper or a trait, and returns its name.
const char *want(Porter *porter, const char *name);
bool is_wanted(const Porter *porter, const char *name);
void reserve_helper_names(GHashTable *names);
void write_helpers(Porter *porter, GString *imports, GString *helpers);

// symbols.c

void symbols_plan(Porter *porter);

// A name like `wish` that nothing else has.
const char *unique_name(Porter *porter, const char *wish);

// For a name of the statement in hand.
SymbolId symbol_in(const Porter *porter, const Expr *name);

bool is_local(const Porter *porter, guint routine, SymbolId id);

// The names of a routine's parameters (USAGE_INPUTS) or results (USAGE_OUTPUTS); empty if there are none.
const char *handed_over(Porter *porter, guint routine, UsageKind kind);

// The first DEF of a function, or NO_STATEMENT.
StatementId definition_of(const Variable *function);

// The names of the variables that a function's body reads and that it must be given.
void add_free_variables(Porter *porter, StatementId definition, GPtrArray *names);

// types.c

void infer_types(Porter *porter);

// These take an expression of the statement in hand.
Range range_of(Porter *porter, const Expr *expr);
PyType type_of(Porter *porter, const Expr *expr);
bool is_int(Porter *porter, const Expr *expr);

// expressions.c

// In brackets if it binds more loosely than `binding`.
const char *bracketed(Porter *porter, Code code, Binding binding);
Code infix(Porter *porter, Code left, const char *symbol, Code right, Binding binding);
Code value_code(Porter *porter, const Expr *expr);
Code test_code(Porter *porter, const Expr *expr, bool negated);

// A subscript or a count, plus `offset`.
Code whole_code(Porter *porter, const Expr *expr, int offset);

// The value as a variable like `target` holds it.
Code stored_code(Porter *porter, const Expr *target, const Expr *value);
Code to_whole(Porter *porter, Code code, bool may_be_negative);
Code number_code(Porter *porter, double value, bool is_single);
Code number_text_code(Porter *porter, const Expr *expr);

// `expr` less the whole number that it adds, which goes to `offset`.
const Expr *split_offset(const Porter *porter, const Expr *expr, double *offset);

bool uses_chance(const Porter *porter, const Expr *expr);
bool is_double(const Porter *porter, const Expr *expr);

// statements.c

// Returns the last item that it has dealt with.
const Item *emit_statement(Porter *porter, const Item *item);

void emit_remark(Porter *porter, const Stmt *statement);

// A call that prints the machine's message and stops.
const char *failure_code(Porter *porter, BasicError error);

// The name of a variable or an element that is about to be assigned.
const char *target_code(Porter *porter, const Expr *target);

// What a variable holds at first. `dim` gives an array's bounds, or is NULL.
const char *initial_code(Porter *porter, SymbolId id, const Expr *dim);

// control.c

void emit_body(Porter *porter, const Item *items);
