// Words of other dialects, which a machine misreads as names.
#pragma once

#include "grammars/ast/program.h"

// The keyword of another dialect that the text at `span.start` spells, or KW_NONE. `end` receives where it
// ends.
Keyword foreign_keyword_at(const Program *program, Span span, guint32 *end);

// The function of another dialect whose whole name this variable or element has, or KW_NONE: ATN(1) on the
// MC-10.
Keyword foreign_function_named(const Program *program, const Expr *variable);

// "gw and pcjr"
char *dialects_with_keyword(Keyword keyword);
