// The colours of one row of a listing, from its tree-sitter parse.
//
// A row that doesn't parse, such as one that is being typed, is coloured by the scanner's words alone.
#pragma once

#include "grammars/parse/syntax_tree.h"

typedef enum {
    COLOUR_PLAIN,
    COLOUR_LINE_NUMBER,
    COLOUR_JUMP_TARGET,
    COLOUR_CONTROL,
    COLOUR_KEYWORD,
    COLOUR_FUNCTION,
    COLOUR_NUMBER,
    COLOUR_STRING,
    COLOUR_REMARK,
    COLOUR_COUNT,
} Colour;

typedef struct {
    Span span;
    Colour colour;
} ColouredSpan;

// Returns an array of ColouredSpan, without the plain stretches. `row` has no line end.
GArray *colour_row(SyntaxParser *parser, const Dialect *dialect, const GString *row);
