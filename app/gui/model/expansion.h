// A listing laid out a statement a row, with the way between its offsets and the original's. It lets every
// mark, click and hover work in the expanded view too.
#pragma once

#include "grammars/ast/program.h"

typedef struct {
    GString *text; // in the machine's character set
    GArray *pairs; // the bytes that correspond, in the order of `text`
    GArray *pairs_by_source;
} Expansion;

Expansion *expansion_new(const Program *program);
void expansion_free(Expansion *expansion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expansion, expansion_free)

// Empty for text that the expansion leaves out.
Span expansion_from_source(const Expansion *expansion, Span source);

// A blank counts as what follows it, and the end of a row as the end of its statement.
guint32 expansion_to_source(const Expansion *expansion, guint32 offset);
