// Builds a Program a line at a time. Private to the parser.
//
// Building never stops at a fault. It notes the first and carries on, and the caller throws the result away.
#pragma once

#include "grammars/ast/program.h"
#include "grammars/parse/lexemes.h"
#include "grammars/parse/syntax_tree.h"

// Each item of a list takes at least a byte of its line.
enum {
    MAX_ITEMS = LINE_MAX_BYTES + 2
};

typedef struct {
    Program *program; // its `line_count` says how far the work has come
    const Lexicon *lexicon;
    SyntaxParser *parser; // borrowed
    GArray *statements;   // Stmt
    GPtrArray *names;     // Name
    GHashTable *names_by_text;
    TextStyle style;
    bool faulted;
    Fault fault;
} Builder;

Builder *builder_new(Listing *listing, const Dialect *dialect, SyntaxParser *parser);
void builder_free(Builder *builder);

bool builder_has_more_lines(const Builder *builder);
void builder_add_line(Builder *builder);

// Links the statements, frees the builder and hands over the program.
Program *builder_finish(Builder *builder);

void builder_fault(Builder *builder, Fault fault);
void builder_reject(Builder *builder, const Node *node);
void builder_require_extended(Builder *builder, const Node *node, Keyword subject);
// Faults if the word that starts `span` needs an add-on.
void builder_check_stub(Builder *builder, Keyword keyword, Span span);

const Word *builder_word(const Builder *builder, const Node *keyword);
ExprList builder_list(Builder *builder, const Expr *const *items, guint count);

// The machine's bytes for the text of a string or a DATA item. They last as long as the program.
Text builder_decode(Builder *builder, Span span);

// build_expression.c
bool node_is_expression(const Node *node);
Expr *build_expression(Builder *builder, const Node *node);
Expr *build_named(Builder *builder, ExprKind kind, Span name);
Expr *build_call(Builder *builder, Function function, Keyword keyword, ExprList arguments, Span span);

// NULL unless the node is a name that the dialect reserves.
const ReservedName *reserved_name_at(Builder *builder, const Node *node);

// A variable or an element that is written, and every one among `first` and the nodes after it.
const Expr *build_variable(Builder *builder, const Node *node);
ExprList build_variable_list(Builder *builder, const Node *first);

// As far as its spelling shows.
bool expr_is_string(const Expr *expr);

// The bracket after a function that takes no arguments, as in `PRINT ERR(1)`; otherwise NULL.
const Node *stray_arguments(const Builder *builder, const Node *node);

// Every expression among `first` and the nodes after it.
ExprList build_expression_list(Builder *builder, const Node *first);

// The argument for one parameter of a signature; `node` is an expression or a file number.
const Expr *build_argument(Builder *builder, const Node *node, ParameterKind kind);

// Faults unless `arguments` are as many as the signature asks. `call` is the whole call or statement.
void check_argument_count(Builder *builder, const Node *call, Keyword subject, Signature signature,
                          ExprList arguments);

// build_statement.c: appends the statements among the children of `line`.
void build_statements(Builder *builder, const Node *line);

// build_command.c: fills in a statement whose keyword and span are set.
void build_command(Builder *builder, const Node *node, Stmt *statement);

// build_data.c
void build_data(Builder *builder, Span items, Stmt *statement);

// recover.c: appends the statements of a line that doesn't parse as a whole.
void build_pieces(Builder *builder, Span body);

// Parses and appends the statements in `span`. If it can't, it appends nothing, sets `fault` and returns
// false.
bool builder_try(Builder *builder, Span span);

// The expression that is the whole of `span`, or NULL.
const Expr *builder_try_expression(Builder *builder, Span span);

// Whether the grammar allows an expression after `span`, which starts a statement.
bool builder_would_take_operand(const Builder *builder, Span span);

// A run of lexemes that should be one statement.
typedef struct {
    const Lexeme *first, *end;
    Span span;
} Piece;

// attempt.c: fills in the error, the prefix and the operand of an invalid statement whose fault is set.
void attempt_piece(Builder *builder, Piece piece, Stmt *statement);

// forms.c: the same, where the dialect has forms.
void attempt_by_form(Builder *builder, Piece piece, Stmt *statement);

// Appends a LINE that the grammar refuses only for the blank in `B F`. False for any other piece.
bool build_spaced_box(Builder *builder, Piece piece);

// Whether a word without a token is in small letters in a tokenised file, where that is a syntax error.
bool has_small_word(const Builder *builder, Span span);

// Faults if the statement's form is strict, and refuses it.
void check_strict_form(Builder *builder, const Stmt *statement);

// After ERL and operators the machine stores digits as a line number, so no other constant can stand there.
bool is_bad_line_number(const Builder *builder, Span span);

// link.c
void link_statements(Program *program);
