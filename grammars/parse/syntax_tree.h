// Runs the generated parser on part of one line, and copies its tree into plain nodes.
#pragma once

#include "grammars/dialect/lexicon.h"
#include "grammars/listing/listing.h"

// X(name, name in the grammar)
#define SYNTAX_RULES(X)                                                                                      \
    X(ARGUMENTS, "arguments")                                                                                \
    X(ASSIGNMENT, "assignment")                                                                              \
    X(BINARY, "binary_expression")                                                                           \
    X(BRACKETED, "bracketed_expression")                                                                     \
    X(CALL_COMMAND, "call_command")                                                                          \
    X(CHAIN_COMMAND, "chain_command")                                                                        \
    X(COMMAND, "command")                                                                                    \
    X(COMMON, "common_statement")                                                                            \
    X(COORDINATES, "coordinates")                                                                            \
    X(DATA, "data_statement")                                                                                \
    X(DEF, "def_statement")                                                                                  \
    X(DEFTYPE, "deftype_statement")                                                                          \
    X(EDITING_COMMAND, "editing_command")                                                                    \
    X(ELEMENT, "element")                                                                                    \
    X(FIELD_COMMAND, "field_command")                                                                        \
    X(FILE_NUMBER, "file_number")                                                                            \
    X(FOR, "for_statement")                                                                                  \
    X(FUNCTION_CALL, "function_call")                                                                        \
    X(GOSUB, "gosub_statement")                                                                              \
    X(GOTO, "goto_statement")                                                                                \
    X(GRAPHICS_COMMAND, "graphics_command")                                                                  \
    X(IF, "if_statement")                                                                                    \
    X(IMPLIED_GOTO, "implied_goto")                                                                          \
    X(INPUT, "input_statement")                                                                              \
    X(JUSTIFY_COMMAND, "justify_command")                                                                    \
    X(LETTER_RANGE, "letter_range")                                                                          \
    X(MID_COMMAND, "mid_command")                                                                            \
    X(NAME, "name")                                                                                          \
    X(NEXT, "next_statement")                                                                                \
    X(ON, "on_statement")                                                                                    \
    X(ON_ERROR, "on_error_statement")                                                                        \
    X(ON_EVENT, "on_event_statement")                                                                        \
    X(OPEN_COMMAND, "open_command")                                                                          \
    X(PRINT, "print_statement")                                                                              \
    X(PRINT_POSITION, "print_position")                                                                      \
    X(RANGE_COMMAND, "range_command")                                                                        \
    X(RESUMING, "resuming_statement")                                                                        \
    X(SETTING_COMMAND, "setting_command")                                                                    \
    X(SPACING, "spacing")                                                                                    \
    X(SWITCH_COMMAND, "switch_command")                                                                      \
    X(UNARY, "unary_expression")                                                                             \
    X(USER_FUNCTION_CALL, "user_function_call")                                                              \
    X(USING, "using")                                                                                        \
    X(VARIABLES, "variables_statement")                                                                      \
    X(WHOLE_ARRAY, "whole_array")

typedef enum {
    RULE_NONE,
#define X(name, text) RULE_##name,
    SYNTAX_RULES(X)
#undef X
} SyntaxRule;

// A leaf has a token and RULE_NONE; any other node has a rule and TOKEN_NONE.
typedef struct Node {
    SyntaxRule rule;
    Token token;
    Span span;
    const struct Node *child, *next;
} Node;

typedef struct SyntaxParser SyntaxParser;

SyntaxParser *syntax_parser_new(void);

// For many versions of one listing: it parses each different text once.
SyntaxParser *syntax_parser_new_caching(void);
void syntax_parser_free(SyntaxParser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SyntaxParser, syntax_parser_free)

// Parses `span`, at most LINE_MAX_BYTES long, as statements. Returns a node whose children are the statements
// and their separators, valid until the next call. For text that doesn't parse it returns NULL, and sets
// `failed_at` to the first token that can't be there, or to the end of the span.
const Node *syntax_parse(SyntaxParser *parser, const Lexicon *lexicon, const char *text, Span span,
                         guint32 *failed_at);

// The one item of a PRINT that `span` makes, or NULL. It too is valid until the next call.
const Node *syntax_parse_expression(SyntaxParser *parser, const Lexicon *lexicon, const char *text,
                                    Span span);
