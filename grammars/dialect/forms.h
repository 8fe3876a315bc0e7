// The order in which a machine reads a statement or a function and checks its arguments. The grammar says
// whether a statement is sound; its form says which error comes first when it is not.
//
// A form is a list of terms, with a blank between them:
//
//     number, byte, 1..32   An expression, and the check that follows it; see FORM_CHECKS
//     byte?                 The same, but it is left out if a comma comes first
//     byte@0                Reads nothing, and checks an argument that has been read. They count from 0
//     graphics              Reads nothing, and checks the machine's state
//     _                     A place in the signature that holds no expression
//     (  TO  ON|OFF         Punctuation or a word, or one of several; otherwise a syntax error
//     .                     The end of the statement
//     ?(                    The same as `(`, but it stays unread. `?$` asks for a string, and `?%` for digits
//     AS/5                  The same as `AS`, with another error. `/22` is always that error
//     [ , byte ]            Optional, as its first term decides. With `]*` it repeats
//     !                     What has been read is carried out. So is a form that is read to its end
//     ^                     Until here a mismatch tries the keyword's next form
#pragma once

#include "grammars/dialect/dialect.h"

// X(name, term). Those before CHECK_ANY read no argument.
#define FORM_CHECKS(X)                                                                                       \
    X(GRAPHICS, "graphics") /* the screen is in a graphics mode */                                           \
    X(GOSUB, "gosub")       /* one is open */                                                                \
    X(HANDLER, "handler")   /* an error is being handled */                                                  \
    X(ANY, "any")           /* only worked out */                                                            \
    X(NUMBER, "number")     /* that fits a single */                                                         \
    X(STRING, "string")                                                                                      \
    X(INTEGER, "integer") /* or one in a range */                                                            \
    X(BYTE, "byte")                                                                                          \
    X(ADDRESS, "address")             /* -32768 to 65535 */                                                  \
    X(RADIUS, "radius")               /* not negative */                                                     \
    X(ANGLE, "angle")                 /* a turn at most */                                                   \
    X(TICKS, "ticks")                 /* 65535 at most, either way */                                        \
    X(TILE, "tile")                   /* a byte, or a string that is not empty */                            \
    X(ONLY_NUMBER, "only-number")     /* a string is an illegal function call */                             \
    X(ONLY_STRING, "only-string")     /* and here a number is */                                             \
    X(MODE, "mode")                   /* OPEN's letter */                                                    \
    X(FILE, "file")                   /* the number of an open one... */                                     \
    X(INPUT_FILE, "input-file")       /* ...that can be read */                                              \
    X(OUTPUT_FILE, "output-file")     /* ...that can be written */                                           \
    X(RANDOM_FILE, "random-file")     /* ...that has records */                                              \
    X(RECORD_FILE, "record-file")     /* as the last, but a closed one has the wrong mode */                 \
    X(READ_FILE, "read-file")         /* as input-file, likewise */                                          \
    X(EXISTING_NAME, "existing-name") /* of a file that is not open */                                       \
    X(VARIABLE, "variable")           /* its subscripts are checked */                                       \
    X(STRING_VARIABLE, "string-variable")                                                                    \
    X(FUNCTION, "function")       /* FN's name, which has been defined */                                    \
    X(NAME, "name")               /* this and the rest are only read */                                      \
    X(DECLARATION, "declaration") /* a name, with or without subscripts */                                   \
    X(LETTER, "letter")                                                                                      \
    X(LITERAL, "literal") /* a string in quotes */                                                           \
    X(LINE, "line")

typedef enum {
    CHECK_NONE,
#define X(name, term) CHECK_##name,
    FORM_CHECKS(X)
#undef X
} CheckKind;

typedef struct {
    CheckKind kind;
    gint16 low, high; // of CHECK_INTEGER
} FormCheck;

// A table of them ends at a row without terms. What has no row takes its signature's arguments in brackets,
// or, for a statement, is a syntax error.
struct SyntaxForm {
    Keyword keyword;
    const char *terms;
    Command command;   // whose arguments its terms follow in order...
    Function function; // ...or this; both may be none
    bool is_call;      // of the keyword in an expression
    bool is_strict;    // it refuses some of what the grammar allows
};

typedef struct {
    Text text;       // without its marks
    FormCheck check; // CHECK_NONE for punctuation and words
    int subject;     // the argument after `@`, or -1
    bool is_skipped; // `byte?`
    bool is_peek;
    BasicError error; // if it does not match
} FormTerm;

// Reads the term at `*terms`, and moves past it. False at the end.
bool form_next_term(const char **terms, FormTerm *term);

static inline bool term_is(const FormTerm *term, const char *text) {
    return text_compare(term->text, text_of(text)) == 0;
}

static inline bool term_reads_argument(const FormTerm *term) {
    return term->check.kind >= CHECK_ANY && term->subject < 0;
}

// One of `function` and `command` is none. NULL if there is no such row.
const SyntaxForm *dialect_form(const Dialect *dialect, Function function, Command command);
