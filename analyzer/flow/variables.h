// The program's variables, and every place that touches one.
//
// DEFINT and its kin act at run time. Here the last of them in the text decides which variable a bare name
// means.
#pragma once

#include "analyzer/flow/absent.h"
#include "grammars/ast/program.h"
#include "grammars/ast/walk.h"

typedef guint32 VariableId;
#define NO_VARIABLE ((VariableId)G_MAXUINT32)

typedef enum {
    VARIABLE_SCALAR,
    VARIABLE_ARRAY,
    VARIABLE_FUNCTION,
} VariableKind;

typedef struct {
    VariableId variable;
    StatementId statement;
    const Expr *expr;
    Use use;
    bool vague;    // spelt in an invalid statement, which may have been meant to read it or to write it
    bool deferred; // in the body of a DEF FN, so it happens at the calls
} Access;

typedef struct {
    const Name *name;
    VariableKind kind;
    ValueType type;
    const Access **accesses; // in the order of the statements; never empty
    guint access_count;
    guint read_count, write_count;
    StatementId last_write; // in the text
    bool read_unseen; // where no statement shows it: by a DRAW string, a DEF FN, machine code or a chained
                      // program
    bool
        written_unseen; // through its address, by a file's record, or by the program that chained to this one
    bool known_by_name; // to a DRAW or PLAY string, or to a chained program
} Variable;

typedef struct {
    const Program *program;
    Variable *items;
    guint count;
    Access *accesses;    // in the order in which each statement makes them
    guint *first_access; // for each statement, and one more

    bool is_fragment; // so many are never set that another program must set them, and chain to this one
    bool is_partial;  // it merges or calls lines that are not here, which may jump anywhere and set anything
    GArray *absent_lines;     // those that it calls
    bool types_change;        // a bare name comes before a DEFINT or the like for its letter
    bool moves_data_pointer;  // by POKE, so that READ may take any item
    GArray *memory;           // MemoryAccess
    StatementId machine_code; // the first call of code that may use any variable, or NO_STATEMENT

    ValueType letter_types[26];
    StatementId letter_settled[26]; // from here on it is certain whether the letter means a string
    VariableId *by_name;            // for each Name and VariableKind
    const Access **grouped;
} Variables;

Variables *variables_new(const Program *program);
void variables_free(Variables *variables);

static inline bool expr_is_named(const Expr *expr) {
    return expr->kind >= EXPR_VARIABLE && expr->kind <= EXPR_USER_FUNCTION;
}

// NO_VARIABLE for NULL and for an expression that is not a name.
VariableId variable_of(const Variables *variables, const Expr *expr);

// The variable that differs from `like` only in being of this kind and in being a string or not; or
// NO_VARIABLE.
VariableId variable_twin(const Variables *variables, VariableId like, VariableKind kind, bool is_string);

bool expr_mentions(const Variables *variables, const Expr *expr, VariableId variable);
bool expr_calls(const Expr *expr, bool (*is_wanted)(Function function));

static inline bool access_reads(const Access *access) {
    return access->use == USE_READ || access->use == USE_UPDATE;
}

static inline bool access_writes(const Access *access) {
    return access->use == USE_WRITE || access->use == USE_UPDATE;
}

#define FOR_EACH_ACCESS(access, variables, id)                                                               \
    for (const Access *access = (variables)->accesses + (variables)->first_access[id]; /* NOLINT */          \
         (access) < (variables)->accesses + (variables)->first_access[(id) + 1]; (access)++)

bool statement_writes(const Variables *variables, StatementId id, VariableId variable);

// A LOAD after which the program in memory starts again from its first line, with the variables as they are.
static inline bool statement_reloads(const Stmt *statement) {
    return stmt_is_command(statement, COMMAND_LOAD_DEVICE) && statement->keyword == KW_LOAD;
}

// GET, which takes a key if there is one. It waits only where the dialect has `get_waits`.
static inline bool statement_polls(const Stmt *statement) {
    return statement->kind == STMT_INPUT && statement->keyword == KW_GET && !statement->input.file;
}

// An INPUT whose variables keep their values if the answer is empty.
static inline bool input_has_default(const Dialect *dialect, const Stmt *statement) {
    return statement->kind == STMT_INPUT && statement->keyword == KW_INPUT && !statement->input.file &&
           dialect->runtime->empty_answer_skips_input;
}

// V=V+c or V=V-c. `step` receives the signed constant.
bool statement_steps(const Variables *variables, const Stmt *statement, double *step);

// PARAMETER_NUMBER or PARAMETER_STRING; PARAMETER_ANY where DEFSTR leaves it open.
ParameterKind expression_kind(const Variables *variables, StatementId id, const Expr *expr);

static inline bool variable_is_never_set(const Variable *variable) {
    return variable->write_count == 0 && variable->read_count > 0 && !variable->written_unseen;
}
