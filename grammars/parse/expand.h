// Laying a crunched listing out for reading: a statement a row, with loops and IFs indented and words spaced.
#pragma once

#include "grammars/ast/program.h"
#include "grammars/parse/lexemes.h"

// The result is in the machine's character set. Strings, remarks and DATA keep their bytes.
GString *program_expand(const Program *program);

// The same, and says in `places` where each statement lies in the result.
GString *program_expand_placed(const Program *program, Span *places);

// For laying out part of a statement in the same way.
bool expand_wants_space(const Lexicon *lexicon, const GArray *lexemes, int index);
void expand_lexeme(GString *out, const Program *program, const Lexeme *lexeme);
