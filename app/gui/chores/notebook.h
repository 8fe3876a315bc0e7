// The notes of a listing that is open. Every change is written at once, and something else may write their
// file too. Error messages name the notes' file and the cause.
#pragma once

#include "analyzer/notes/notes.h"

typedef struct Notebook Notebook;

// `listing_path` is NULL for a listing without a file, which can have no notes yet.
Notebook *notebook_new(const char *listing_path);
void notebook_free(Notebook *notebook);

// NULL if there are none, or if they can't be read. They last until the next call below.
const Notes *notebook_notes(const Notebook *notebook);

// Why they can't be read, or NULL.
const GError *notebook_trouble(const Notebook *notebook);

// The first call reads them.
void notebook_follow(Notebook *notebook, const Program *program);

// Blank text removes the note.
bool notebook_set_line(Notebook *notebook, const Program *program, LineNumber line, const char *text,
                       GError **error);
bool notebook_set_variable(Notebook *notebook, const Variables *variables, VariableId variable,
                           const char *text, GError **error);

// For when the listing has been saved. If that was under a new name, the notes are copied there.
bool notebook_save(Notebook *notebook, const char *listing_path, const Program *program, GError **error);
