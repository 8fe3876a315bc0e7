// From the AST to Code. compiler.c emits and links, and the other files each know a kind of node.
#pragma once

#include "interp/builtins/routines.h"

// Never fails: what is wrong with a statement is raised when it is reached. Adds to `*symbols`.
Code *code_compile(Program *program, const HardwareClass *hardware, TypeTable types, Symbols **symbols);

// For direct mode: statements that run against another program's variables, perhaps while that program is in
// the middle of one of its own. Those that would move it raise ERR_ILLEGAL_DIRECT.
Code *code_compile_direct(Program *direct, const HardwareClass *hardware, TypeTable types, Symbols **symbols);

// Direct mode whose first entry computes `expression` into `*result`.
Code *code_compile_expression(Program *direct, const HardwareClass *hardware, const Expr *expression,
                              TypeTable types, Symbols **symbols, Operand *result);

// The rest is for the compiler's own files.

typedef struct {
    guint32
        owner; // a function's body and direct mode have their own, since they run inside another statement
    guint32 used;
} Temporaries;

enum {
    MADE_STRING_LIMIT = 15
};

typedef struct {
    Code *code;
    const Dialect *dialect;
    const HardwareClass *hardware;
    Symbols **symbols;
    GArray *instructions;
    bool is_direct;
    bool tracks_presence;
    bool *may_be_field; // by Name: a FIELD has it. NULL if there are none
    bool *has_fraction; // by Name; see whole.c. NULL for a lone expression

    // The statement in hand
    StatementId id;
    const Stmt *statement;
    guint first_instruction;
    guint work;
    Temporaries temporaries;
    guint depth;                         // of the expression in hand
    guint made_count;                    // of the temporaries in string space that are in use...
    Operand made[MADE_STRING_LIMIT + 1]; // ...and those
    guint strings_held;                  // by the operators that wait for the expression in hand
    ExprList parameters;                 // of the function whose body this is, if they are local
    const Operand *parameter_slots;      // by position
} Compiler;

// Operands

ValueType type_of_name(const Compiler *compiler, const Name *name);
Operand named_operand(Compiler *compiler, SymbolKind kind, const Name *name);
Operand number_operand(Compiler *compiler, Number number);
Operand string_operand(Compiler *compiler, Text text);
Operand new_temporary(Compiler *compiler, ValueType type);

// Whether an opcode can do arithmetic on it.
static inline bool is_narrow(Operand operand) {
    return operand.type <= TYPE_SINGLE;
}

// Instructions

// In the initializer of a CallSite.
#define ARGUMENTS(...)                                                                                       \
    .arguments = (Operand[]){__VA_ARGS__}, .count = G_N_ELEMENTS(((Operand[]){__VA_ARGS__}))

// Both copy the site. The instruction may be adjusted until the next is emitted.
Instruction *emit(Compiler *compiler, Opcode opcode, CallSite site);
Instruction *emit_into(Compiler *compiler, Operand result, Opcode opcode, CallSite site);

// `culprit` may be NULL.
void emit_failure(Compiler *compiler, BasicError error, const Expr *culprit);

// Converts between numeric types.
void emit_move(Compiler *compiler, Operand to, Operand from);

// Finds the scalars whose existence matters.
void track_presence(Compiler *compiler);

// Notes that the scalar in `slot`, if it is one of those, exists from here on.
void emit_presence(Compiler *compiler, SlotId slot);
void emit_creation(Compiler *compiler, const Expr *variable);

// Expressions. Each reports a type mismatch by emitting its failure, and gives an operand of the type asked
// for.

// A result of the type of `wanted`, which may be NO_OPERAND, goes straight there if it can.
Operand compile_towards(Compiler *compiler, const Expr *expression, Operand wanted);
Operand compile_expression(Compiler *compiler, const Expr *expression);
Operand compile_number(Compiler *compiler, const Expr *expression);
Operand compile_string(Compiler *compiler, const Expr *expression);
Operand compile_as(Compiler *compiler, const Expr *expression, ValueType type);
void compile_into(Compiler *compiler, const Expr *expression, Operand destination);
Operand result_operand(Compiler *compiler, ValueType type, Operand wanted);

Operand narrowable_operand(Compiler *compiler);
Operand compile_operator(Compiler *compiler, const Expr *expression, Operand wanted);

// Goes to `otherwise` unless the condition holds.
void compile_test(Compiler *compiler, const Expr *condition, StatementId otherwise);

// An element's array and then its subscripts, with room for one more operand.
Operand *compile_subscripts(Compiler *compiler, const Expr *element);
Operand compile_place(Compiler *compiler, const Expr *variable);
void compile_assignment(Compiler *compiler, const Expr *target, const Expr *value);

// Assigns what `source` gives, as READ and INPUT do.
void compile_fetch(Compiler *compiler, const Expr *target, Routine *source, guint32 detail);

Operand compile_function(Compiler *compiler, const Expr *call, Operand wanted);
Operand compile_user_function(Compiler *compiler, const Expr *call);

// Statements

void compile_statement(Compiler *compiler, const Stmt *statement);
void compile_command(Compiler *compiler, const Stmt *statement);
void compile_definition(Compiler *compiler, const Stmt *statement);

// What an invalid statement does after its prefix.
void compile_fault(Compiler *compiler, const Stmt *statement);

// For an invalid DEF FN. False if the fault is not in its body.
bool compile_broken_definition(Compiler *compiler, const Stmt *statement);

// Sets `may_be_field`, which the caller frees.
void find_field_variables(Compiler *compiler);

static inline bool may_be_field(const Compiler *compiler, const Expr *variable) {
    return compiler->may_be_field && compiler->may_be_field[variable->named.name->index];
}

// Whether the original would need one of its few descriptors to hold it.
bool is_temporary_string(const Expr *expression, Operand value);

// Where the dialect has `limits_memory`, makes room for a scalar or a function; otherwise does nothing.
void emit_allocation(Compiler *compiler, const Expr *variable);

// checks.c

bool gives_string(const Compiler *compiler, const Expr *expression);
void compile_checks(Compiler *compiler, const CheckedOperand *operands, guint count);

// If an argument is of the wrong kind, and the call has a form, emits the failure and returns true. One of
// `function` and `command` is none.
bool compile_mismatch(Compiler *compiler, Function function, Command command, ExprList arguments);

// whole.c

// Sets `has_fraction`, which the caller frees.
void find_fractions(Compiler *compiler);
bool seems_whole(const Compiler *compiler, const Expr *expression);

// rounding.c

bool may_have_guard(const Compiler *compiler, const Expr *expression);

// The `value` of an expression as it is stored, and as the right side of a comparison. Each may be `value`
// itself.
Operand emit_rounding(Compiler *compiler, const Expr *expression, Operand value, Operand wanted);
Operand emit_compared(Compiler *compiler, const Expr *expression, Operand value);
