// What a reader has worked out about a listing, kept in a file beside it: names for its variables, and
// comments on its lines. The listing itself is never touched.
//
// Notes belong to one program at a time. Their text is UTF-8 on one row without control characters, but
// anyone may have written it, so it is never markup. Lookups take NULL for no notes at all.
#pragma once

#include "analyzer/flow/variables.h"

typedef struct Notes Notes;

Notes *notes_new(void);
void notes_free(Notes *notes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Notes, notes_free)

// "GAME.BAS.notes"
char *notes_path(const char *listing_path);

// The notes beside a listing, which are empty if there is no such file, made to follow `program`. Error
// messages name the notes' file and the cause.
Notes *notes_load(const char *listing_path, const Program *program, GError **error);

// The text to write to the notes' file of a listing. NULL if nothing needs writing, and NULL with an error if
// the file that is there can't be read, and so must not be replaced.
char *notes_render(const Notes *notes, const char *listing_path, GError **error);

// Writes that text, if there is any.
bool notes_save(const Notes *notes, const char *listing_path, GError **error);

// That check alone.
bool notes_may_copy_to(const char *listing_path, GError **error);

// Finds each commented line again in `program`, which may have been edited or renumbered since. Returns
// whether a comment has moved.
bool notes_follow(Notes *notes, const Program *program);

bool notes_are_empty(const Notes *notes);

// NULL if there is none.
const char *notes_line(const Notes *notes, LineNumber line);
const char *notes_variable(const Notes *notes, const Variables *variables, VariableId variable);

// Blank text removes the note. The file's `#` rows stay.
void notes_set_line(Notes *notes, const Program *program, LineNumber line, const char *text);
void notes_set_variable(Notes *notes, const Variables *variables, VariableId variable, const char *text);

// One use of a variable that has several can have a name of its own, which is kept with a line, as a comment
// is. user_names.h knows which lines belong to a use.
typedef struct {
    LineNumber line;
    guint ordinal; // among the variable's uses on that line, from 1
} UsePlace;

bool notes_name_uses(const Notes *notes);
const char *notes_use(const Notes *notes, const Variables *variables, VariableId variable, UsePlace place);
void notes_set_use(Notes *notes, const Variables *variables, VariableId variable, UsePlace place,
                   const char *text);
