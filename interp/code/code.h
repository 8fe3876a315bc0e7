// Bytecode: a program compiled for one table of default types. Immutable and counted by reference.
//
// An instruction is a call of a routine (builtins/) on typed slots, and the routine alone says what it means.
// A common instruction also has an opcode, which the fast loop tries first and abandons for the routine at
// anything unusual. So errors, watches and rare cases are written once, and never slow the loop.
//
// Every statement has at least one instruction, and an opcode that jumps is the last of its statement.
#pragma once

#include "grammars/ast/program.h"
#include "interp/code/symbols.h"

// Shortcuts that go on to the next instruction: X(opcode, its function in opcodes.h).
#define PLAIN_OPCODES(X)                                                                                     \
    X(NOTHING, nothing)                                                                                      \
    X(MOVE, move)                                                                                            \
    X(ROUND, round)                                                                                          \
    X(ADD, add)                                                                                              \
    X(SUBTRACT, subtract)                                                                                    \
    X(MULTIPLY, multiply)                                                                                    \
    X(DIVIDE, divide)                                                                                        \
    X(WHOLE_ADD, whole_add)                                                                                  \
    X(WHOLE_SUBTRACT, whole_subtract)                                                                        \
    X(WHOLE_MULTIPLY, whole_multiply)                                                                        \
    X(WHOLE_ROUND, whole_round)                                                                              \
    X(WIDE_ARITHMETIC, wide_arithmetic)                                                                      \
    X(CONVERT, convert)                                                                                      \
    X(GUARDED_ADD, guarded_add)                                                                              \
    X(GUARDED_SUBTRACT, guarded_subtract)                                                                    \
    X(GUARDED_MULTIPLY, guarded_multiply)                                                                    \
    X(GUARDED_DIVIDE, guarded_divide)                                                                        \
    X(DROP_GUARD, drop_guard)                                                                                \
    X(COMPARED, compared)                                                                                    \
    X(ALLOCATE, allocate)                                                                                    \
    X(INTEGER_DIVIDE, integer_divide)                                                                        \
    X(MOD, mod)                                                                                              \
    X(NEGATE, negate)                                                                                        \
    X(ABS, abs)                                                                                              \
    X(INT, int)                                                                                              \
    X(SGN, sgn)                                                                                              \
    X(FIX, fix)                                                                                              \
    X(SQR, sqr)                                                                                              \
    X(LOG, log)                                                                                              \
    X(EXP, exp)                                                                                              \
    X(SIN, sin)                                                                                              \
    X(COS, cos)                                                                                              \
    X(TAN, tan)                                                                                              \
    X(ATN, atn)                                                                                              \
    X(POWER, power)                                                                                          \
    X(RND, rnd)                                                                                              \
    X(COMPARE, compare)                                                                                      \
    X(AND, and)                                                                                              \
    X(OR, or)                                                                                                \
    X(XOR, xor)                                                                                              \
    X(NOT, not )                                                                                             \
    X(INTEGER_AND, integer_and)                                                                              \
    X(INTEGER_OR, integer_or)                                                                                \
    X(INTEGER_MOD, integer_mod)                                                                              \
    X(LOAD_1D, load_1d)                                                                                      \
    X(LOAD_2D, load_2d)                                                                                      \
    X(STORE_1D, store_1d)                                                                                    \
    X(STORE_2D, store_2d)                                                                                    \
    X(LOAD_STRING, load_string)                                                                              \
    X(STORE_STRING, store_string)                                                                            \
    X(PLACE_WHOLE, place_whole)                                                                              \
    X(PLACE_ELEMENT, place_element)                                                                          \
    X(SWAP, swap)                                                                                            \
    X(MOVE_STRING, move_string)                                                                              \
    X(JOIN, join)                                                                                            \
    X(LEN, len)                                                                                              \
    X(ASC, asc)                                                                                              \
    X(CHR, chr)                                                                                              \
    X(STR, str)                                                                                              \
    X(VAL, val)                                                                                              \
    X(INSTR, instr)                                                                                          \
    X(COMPARE_STRINGS, compare_strings)                                                                      \
    X(LEFT, left)                                                                                            \
    X(RIGHT, right)                                                                                          \
    X(MID, mid)

// Shortcuts for IF, which go to `target` unless their function holds.
#define TEST_OPCODES(X)                                                                                      \
    X(IF_TRUE, is_true)                                                                                      \
    X(IF_EQUAL, is_equal)                                                                                    \
    X(IF_NOT_EQUAL, is_not_equal)                                                                            \
    X(IF_LESS, is_less)                                                                                      \
    X(IF_LESS_EQUAL, is_less_equal)                                                                          \
    X(IF_STRINGS_EQUAL, strings_are_equal)                                                                   \
    X(IF_STRINGS_DIFFER, strings_differ)                                                                     \
    X(IF_WIDE, numbers_relate)                                                                               \
    X(IF_STRINGS, strings_relate)

// Shortcuts whose function gives the instruction to go to.
#define JUMP_OPCODES(X)                                                                                      \
    X(GOTO, goto)                                                                                            \
    X(GOSUB, gosub)                                                                                          \
    X(WHILE, while)                                                                                          \
    X(ON_GOTO, on_goto)                                                                                      \
    X(ON_GOSUB, on_gosub)                                                                                    \
X(FOR, for)                                                                                                  \
    X(RETURN, return )                                                                                       \
    X(NEXT, next)                                                                                            \
    X(NEXT_INNERMOST, next_innermost)                                                                        \
    X(WEND, wend)

// Shortcuts that go to an FN's body and back, inside one statement.
#define CALL_OPCODES(X) X(CALL_FN, call_fn) X(RETURN_FN, return_fn)

// What run/probes.c plants in its own copy of the code. Each leaves the loop if its function holds.
#define PROBE_OPCODES(X)                                                                                     \
    X(COUNT, count)                                                                                          \
    X(BREAK, always)                                                                                         \
    X(BREAK_AT_CELL, cell)                                                                                   \
    X(BREAK_AT_LOOP, loop)                                                                                   \
    X(BREAK_AT_RETURN, return )

// Probes before a statement. If its function holds, each calls the observer's `arrived` and skips the others.
#define ARRIVAL_OPCODES(X)                                                                                   \
    X(ARRIVE, always)                                                                                        \
    X(GAUGE_NUMBER, number)                                                                                  \
    X(GAUGE_STRING, string)                                                                                  \
    X(COVER, cover)

#define OPCODES(X)                                                                                           \
    PLAIN_OPCODES(X) TEST_OPCODES(X) JUMP_OPCODES(X) CALL_OPCODES(X) PROBE_OPCODES(X) ARRIVAL_OPCODES(X)

typedef enum {
    NO_OPCODE,
#define X(opcode, function) OPCODE_##opcode,
    OPCODES(X)
#undef X
    OPCODE_LIMIT
} Opcode;

static inline bool opcode_has_target(Opcode opcode) {
    return opcode >= OPCODE_IF_TRUE && opcode <= OPCODE_WHILE;
}

// The orders for which a comparison is true, as a set.
typedef enum {
    RELATION_LESS = 1,
    RELATION_EQUAL = 2,
    RELATION_GREATER = 4,
} Relation;

// `order` is -1, 0 or 1.
static inline bool relation_holds(Relation relation, int order) {
    return relation >> (order + 1) & 1;
}

typedef struct {
    SlotId slot; // NO_SLOT for an argument that is left out
    ValueType type;
    bool is_place;       // the slot holds the ValuePlace of a variable of `type`
    bool may_be_integer; // the sum or product of integers: an integer unless it overflows into a single
    bool may_be_narrow;  // a double that is an integer or a single for some values, as INT's is on a TRS-80
    const ArgumentRange *range; // of an argument of a built-in; may be NULL
} Operand;

#define NO_OPERAND ((Operand){.slot = NO_SLOT})

typedef struct Call Call;
typedef BasicError Routine(Call *call);

typedef struct {
    Routine *routine;
    const Stmt *statement;
    const Expr *expression; // NULL for the statement's own work
    Operand result;
    guint32 detail; // a constant whose meaning the routine gives
    guint position; // among its statement's instructions
    guint count;
    const Operand *arguments;
} CallSite;

// A meter reading: statements in the high half, and units of work, which make virtual time, in the low half.
// An instruction's mark is what the meter would read at its statement if the program ran straight from the
// top. The loop therefore counts nothing until a jump, and then only corrects by the difference of two marks.
typedef gint64 Mark;

enum {
    MARK_STEP_SHIFT = 32,
    STATEMENT_WORK_LIMIT = 1000, // so that the low half holds the work of any program
};

typedef struct Instruction Instruction;

struct Instruction {
    guint8 opcode;
    guint8 handler; // what the fast loop dispatches on; see pairs.h
    guint16 relation : 3;
    guint16 work : 13; // of its statement
    SlotId a, b, c;    // the site's result, if it has one, and then its arguments or NO_SLOT
    union {
        SlotId d;
        const Instruction *target;
        guint64 *counter; // of a probe
        void *tally;      // of an arrival probe
    };
    Mark mark;
    const CallSite *site;
};

static inline StatementId instruction_statement(const Instruction *instruction) {
    return instruction->mark >> MARK_STEP_SHIFT;
}

typedef struct {
    Program *program;
    TypeTable types;
    Instruction *instructions;
    const Instruction **entries; // by statement, and one more for the end
    const Instruction *end;
    guint longest_run; // of statements that can follow one another without a jump
    Arena arena;
} Code;

Code *code_ref(Code *code);
void code_unref(Code *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Code, code_unref)
