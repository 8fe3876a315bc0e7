// What a hover tells a reader about the variable, expression or line at an offset: for the window and the
// language server. All of it is plain text.
#pragma once

#include "grammars/ast/program.h"

typedef struct ReaderFacts ReaderFacts;

ReaderFacts *reader_facts_new(Program *program);
void reader_facts_free(ReaderFacts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReaderFacts, reader_facts_free)

const Program *reader_facts_program(const ReaderFacts *facts);

// A row for each fact; NULL if there is none.
char *reader_facts_at(ReaderFacts *facts, guint32 offset);
