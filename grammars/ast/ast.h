// The syntax tree that the analyzer and the interpreter share. Immutable; its Program owns all of it.
//
// Statements form one flat list, as they do on the machines: IF is a statement that knows where to go when it
// is false, ELSE is one that skips the rest of its line, `THEN 100` is an IF and a GOTO, and `NEXT Y,X` is
// two NEXTs. Arity is checked while parsing. Types are not, since DEFINT and its kin change them at run time.
#pragma once

#include "grammars/dialect/forms.h"
#include "grammars/listing/listing.h"

// An index into a Program's statements. `statement_count` itself stands for the end of the program.
typedef guint32 StatementId;
#define NO_STATEMENT ((StatementId)G_MAXUINT32)

// One for each different stem and suffix in a program. Scalars, arrays and FN functions are told apart by
// their use.
typedef struct {
    const char *stem; // the significant characters, in upper case; without FN
    char suffix;      // one of $ % ! #, or 0
    guint index;      // into the Program's names
} Name;

typedef enum {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_POWER,
    OP_INTEGER_DIVIDE,
    OP_MOD,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_ANY_ORDER, // `<=>`, which is always true
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_EQV,
    OP_IMP,
} Operator;

static inline bool operator_compares(Operator op) {
    return op >= OP_EQUAL && op <= OP_ANY_ORDER;
}

typedef struct Expr Expr;

typedef struct {
    const Expr *const *items;
    guint count;
} ExprList;

// NULL for an argument that is left out, in the middle or at the end.
static inline const Expr *expr_list_at(ExprList list, guint position) {
    return position < list.count ? list.items[position] : NULL;
}

typedef enum {
    EXPR_NUMBER,        // number
    EXPR_STRING,        // string
    EXPR_VARIABLE,      // named
    EXPR_ELEMENT,       // named, with the subscripts as operands
    EXPR_ARRAY,         // named: a whole array, as ERASE, GET, PUT and COMMON take it
    EXPR_USER_FUNCTION, // named, with the arguments as operands
    EXPR_FUNCTION,      // call, with the arguments as operands
    EXPR_NEGATE,        // one operand
    EXPR_NOT,           // one operand
    EXPR_BINARY,        // op, two operands
} ExprKind;

// Brackets and a unary plus leave no node; a bracketed expression's span includes them.
struct Expr {
    ExprKind kind;
    Span span;
    ExprList operands;
    union {
        struct {
            Number value;
            bool overflows; // too large for the machine; `value` is the largest there is
            gint16
                guard; // what the machine works with, less `value`, in 2^-41sts of the power of two above it
        } number;
        struct {
            const char *bytes; // the machine's, with escapes read; not terminated
            guint length;
            bool unclosed;
        } string;
        struct {
            const Name *name;
            Span span; // of the name as it is spelt
        } named;
        struct {
            Function function;
            Keyword keyword;
        } call;
        Operator op;
    };
};

typedef struct {
    LineNumber number;     // 0 when the span is empty: the machines read a missing number as 0
    StatementId statement; // the first of that line, or NO_STATEMENT if there is no such line
    Span span;
} Target;

typedef struct {
    const Target *items;
    guint count;
} TargetList;

typedef enum {
    PRINT_VALUE,
    PRINT_TAB,
    PRINT_SPC,
    PRINT_USING, // the values after it go through this format; the semicolon after it is no item
    PRINT_COMMA,
    PRINT_SEMICOLON,
} PrintItemKind;

typedef struct {
    PrintItemKind kind;
    const Expr *value; // NULL for a separator
} PrintItem;

typedef struct {
    const char *bytes; // without quotes and leading blanks; not terminated
    guint length;      // an unquoted item keeps its trailing blanks, which some dialects drop
    bool quoted;
    bool malformed; // text follows the closing quote: a syntax error when READ comes to it
    Span span;
} DataItem;

// Why a piece of a line is not a statement.
typedef enum {
    FAULT_UNEXPECTED,     // the text at `at` can't follow what precedes it
    FAULT_INCOMPLETE,     // the statement ends too soon
    FAULT_ARGUMENT_COUNT, // `subject` has too few or too many
    FAULT_NOT_IN_DIALECT, // a form of `subject` that only other dialects have
    FAULT_NEEDS_ADD_ON,   // `subject` is one of the dialect's stubs, or KW_NONE for `&`
    FAULT_LINE_TOO_LONG,
} FaultKind;

typedef struct {
    FaultKind kind;
    guint32 at;
    Keyword subject;
    Signature signature; // FAULT_ARGUMENT_COUNT
} Fault;

typedef enum {
    STMT_REMARK,   // REM, an apostrophe, or a line that holds only colons
    STMT_INVALID,  // invalid
    STMT_LET,      // let
    STMT_PRINT,    // print; the keyword is PRINT, LPRINT, WRITE or CMD
    STMT_INPUT,    // input; the keyword is INPUT, LINE INPUT or GET, which takes single characters
    STMT_READ,     // variables
    STMT_DIM,      // variables: elements whose subscripts are the bounds, or scalars
    STMT_COMMON,   // variables: scalars and whole arrays
    STMT_DATA,     // data
    STMT_DEF_FN,   // def_fn
    STMT_DEFTYPE,  // deftype
    STMT_IF,       // branch
    STMT_ELSE,     // reached only from the THEN part, and goes on at the next line
    STMT_FOR,      // loop
    STMT_NEXT,     // loop: `variable`, which may be NULL, and `partner`
    STMT_WHILE,    // branch, where `otherwise` is the WEND or NO_STATEMENT
    STMT_WEND,     // branch, where `otherwise` is the WHILE or NO_STATEMENT
    STMT_GOTO,     // one target
    STMT_GOSUB,    // one target
    STMT_ON_GOTO,  // selector, targets
    STMT_ON_GOSUB, // selector, targets
    STMT_ON_ERROR, // one target; see stmt_turns_trap_off(). ONERR skips the rest of its line
    STMT_ON_EVENT, // event, one target, where line 0 turns trapping off
    STMT_RETURN,   // at most one target
    STMT_RESUME,   // at most one target (RESUME 0 has none), and resumes_next
    STMT_RESTORE,  // at most one target
    STMT_RUN,      // at most one target; RUN "FILE" is a command
    STMT_END,
    STMT_STOP,
    STMT_COMMAND, // command
} StmtKind;

// What OPEN's ACCESS allows, or its LOCK denies to others. 0 if it does not say.
typedef enum {
    RIGHT_READ = 1,
    RIGHT_WRITE = 2,
    RIGHTS_BOTH = RIGHT_READ | RIGHT_WRITE,
    RIGHTS_SHARED = 4, // in place of a LOCK
} FileRights;

typedef struct {
    const Expr *value; // NULL for a check of the machine's state
    FormCheck check;
} CheckedOperand;

typedef struct Stmt Stmt;

struct Stmt {
    StmtKind kind;
    Keyword keyword; // the one it starts with; KW_NONE where that is implied, as in `A=1` and `THEN 100`
    guint32 line;    // index into the Program's lines
    Span span;
    TargetList targets; // for STMT_INVALID, the existing lines whose numbers are spelt in it
    Span skipped;       // text after the last target, which the machine passes over when it jumps
    union {
        struct {
            BasicError error;
            Fault fault;
            const Stmt *prefix;             // what the machine runs before it meets the fault, or NULL
            const CheckedOperand *operands; // what it then works out and checks, which may fail first
            guint operand_count;
            ExprList names;        // the variables and arrays spelt in it, without subscripts
            StatementId otherwise; // if it starts with IF, where a false test would go
        } invalid;
        struct {
            const Expr *target, *value;
        } let;
        struct {
            const Expr *file, *at; // PRINT#file, and PRINT@at; either may be NULL
            const PrintItem *items;
            guint item_count;
            bool ends_line; // false after a final separator, TAB or SPC, after `PRINT@n,` and in a prefix
        } print;
        struct {
            const Expr *file, *prompt; // either may be NULL
            bool question_mark;        // false when a comma follows the prompt
            bool stays_on_line;        // INPUT;
            ExprList targets;
        } input;
        ExprList variables;
        struct {
            const DataItem *items;
            guint count;
        } data;
        struct {
            const Expr *head; // an EXPR_USER_FUNCTION whose operands are the parameters
            const Expr *body;
        } def_fn;
        struct {
            ValueType type;
            guint32 letters; // bit 0 is A
        } deftype;
        struct {
            const Expr *condition;
            StatementId otherwise; // IF: just after its ELSE, or the start of the next line
        } branch;
        struct {
            const Expr *variable, *start, *limit, *step; // `step` may be NULL
            // The NEXT or FOR that the text pairs it with, or NO_STATEMENT. The variables may disagree.
            // It binds only where the dialect has next_matched_by_text.
            StatementId partner;
        } loop;
        const Expr *selector;
        struct {
            Keyword source;       // KEY, TIMER, PLAY, PEN, STRIG or COM
            const Expr *argument; // NULL for PEN
        } event;
        bool resumes_next;
        struct {
            Command id;
            ExprList arguments;     // as its signature lists them
            Keyword word;           // the option among them, or KW_NONE
            Keyword second_word;    // where it has two
            bool relative[2];       // STEP before the first point, and before the second
            guint8 access, sharing; // OPEN's FileRights
        } command;
    };
};

// ON ERROR GOTO 0 and ON KEY(1) GOSUB 0. To ONERR, 0 is a line like any other.
static inline bool stmt_turns_trap_off(const Stmt *statement) {
    return (statement->kind == STMT_ON_ERROR || statement->kind == STMT_ON_EVENT) &&
           statement->keyword != KW_ONERR && statement->targets.items[0].number == 0;
}

static inline bool stmt_is_command(const Stmt *statement, Command id) {
    return statement->kind == STMT_COMMAND && statement->command.id == id;
}
