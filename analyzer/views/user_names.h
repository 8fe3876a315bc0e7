// The names that the user has given to a program's variables, wherever they show.
//
// A variable with several live ranges may have a name for each. One that has none goes by the variable's
// name. A UserNames is a copy of those names, and does not follow later changes to the notes. Lookups take
// NULL for none.
#pragma once

#include "analyzer/flow/live_ranges.h"
#include "analyzer/views/notes.h"

// The name of one live range, without falling back on the variable's; or NULL.
const char *notes_live_range(const Notes *notes, LiveRanges *ranges, const Variables *variables,
                             VariableId variable, guint range);
void notes_set_live_range(Notes *notes, LiveRanges *ranges, const Variables *variables, VariableId variable,
                          guint range, const char *text);

typedef struct UserNames UserNames;

// NULL if the notes name nothing. It keeps a reference to `program`.
UserNames *user_names_new(const Program *program, const Notes *notes);
void user_names_free(UserNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UserNames, user_names_free)

// For a variable, element, array or FN in this statement; or NULL.
const char *user_name_in(const UserNames *names, StatementId id, const Expr *named);

// For a machine's variable, as the run stands at this statement; or NULL. If its value there belongs to no
// live range, that is the variable's own name. Any suffix after the stem is ignored.
const char *user_name_at(const UserNames *names, StatementId id, const char *stem, ValueType type,
                         bool is_array);

// "best score, so far" as best_score_so_far. Letters and digits of any script are kept.
char *user_name_identifier(const char *name);

// Statements or an expression that the user has typed, with each name put back as the listing spells its
// variable. A name is typed in either case, with blanks or as an identifier. The listing's own variables, and
// the keywords that can stand in that place, come first.
char *user_names_resolve(const UserNames *names, const char *typed);
