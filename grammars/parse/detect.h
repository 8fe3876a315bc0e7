// Finding the dialect that a listing fits best. Private to the parser.
#pragma once

#include "grammars/parse/builder.h"

// Returns the winning builder, with every line added and the program's `dialect_reason` set.
Builder *detect_dialect(Listing *listing, SyntaxParser *parser);
