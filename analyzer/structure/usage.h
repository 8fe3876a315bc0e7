// What each routine of a structure reads, gives back and only works with, and the names to show for it all.
#pragma once

#include "analyzer/structure/structure.h"
#include "analyzer/views/notes.h"

// A variable, or those of its live ranges that go by one name.
typedef guint32 SymbolId;

typedef struct {
    VariableId variable;
    char *note; // the user's name for it, or NULL
    char *name; // the same as an identifier that no other symbol has
} Symbol;

// Rows of bits, by SymbolId. Each takes in the routines that it calls, and the FN functions that it uses.
typedef enum {
    USAGE_INPUTS,  // may be read before it is written
    USAGE_OUTPUTS, // may be written, and a caller may then read it
    USAGE_WRITTEN,
    USAGE_KEPT,      // may come through unchanged
    USAGE_OWN_READS, // these two leave the routines that it calls out
    USAGE_OWN_WRITES,
    USAGE_KIND_COUNT
} UsageKind;

typedef struct {
    const Structure *structure;
    const Notes *notes;
    GArray *symbols;      // Symbol
    SymbolId *of_access;  // for each of the variables' accesses
    BitTable sets;        // for each routine and UsageKind
    BitTable reads;       // for each statement; for a DEF FN, what its calls read
    BitTable read_after;  // for each statement what may be read later; for a FOR, after its last pass
    char **routine_names; // distinct, of small letters, digits and underscores
} Usage;

// `notes` may be NULL. `for_functions` is for code that hands variables over: an output that may be kept is
// an input too, and an INPUT keeps its variables if the dialect's may.
Usage *usage_new(const Structure *structure, const Notes *notes, bool for_functions);
void usage_free(Usage *usage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Usage, usage_free)

// For a name in statement `id`.
SymbolId usage_symbol(const Usage *usage, StatementId id, const Expr *name);

static inline const Symbol *symbol_at(const Usage *usage, SymbolId id) {
    return &g_array_index(usage->symbols, Symbol, id);
}

static inline const Variable *symbol_variable(const Usage *usage, SymbolId id) {
    return &usage->structure->variables->items[symbol_at(usage, id)->variable];
}

static inline BitRow usage_set(const Usage *usage, guint routine, UsageKind kind) {
    return bit_row(usage->sets, routine * USAGE_KIND_COUNT + kind);
}

static inline bool usage_has(const Usage *usage, guint routine, UsageKind kind, SymbolId id) {
    return bit_test(usage_set(usage, routine, kind), id);
}

// RUN and CLEAR.
bool statement_forgets_variables(const Stmt *statement);
