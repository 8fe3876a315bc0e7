// A cross-reference: variables by the lines that read and write them, lines by what refers to them,
// routines with what they read and change, named addresses, and facts for a reader.
#pragma once

#include "analyzer/flow/addresses.h"
#include "analyzer/flow/references.h"
#include "analyzer/rules/analysis.h"
#include "analyzer/views/observations.h"
#include "analyzer/views/routines.h"
#include "analyzer/views/user_names.h"
#include "analyzer/views/value_facts.h"

// One of a variable's live ranges.
typedef struct {
    LineRange lines;
    const char *note; // its own name, or NULL
    ValueFacts values;
} XrefUse;

typedef struct {
    VariableId id;
    const char *name; // "A$", "B()" or "FNC"
    // LineNumber, in order, each once. DEF writes a function, and a call reads it.
    GArray *declared, *written, *read;
    GArray *mentioned; // by NEXT, COMMON or ERASE, as a parameter, or in a statement that doesn't parse
    ValueFacts values;
    GArray *uses; // XrefUse; empty unless there are several
} XrefVariable;

typedef struct {
    LineNumber number;
    bool exists;
    GArray *references; // LineReference; one for each line and kind
} XrefLine;

// An address that the dialect has a name for. A block, such as the screen, is one entry.
typedef struct {
    const NamedAddress *named;
    GArray *lines[MEMORY_CALL + 1]; // for each MemoryAccessKind: LineNumber, in order, each once
} XrefAddress;

typedef struct {
    const Program *program;
    const Notes *notes; // may be NULL
    Analysis analysis;
    const char **names; // by VariableId
    GArray *variables;  // XrefVariable, by name
    GArray *lines;      // XrefLine, by number
    GArray *routines;   // Routine
    GArray *addresses;  // XrefAddress, by address
    GArray *sections;
    GArray *observations;
} Xref;

// `program` and `notes` must outlast it.
Xref *xref_new(const Program *program, const Notes *notes);
void xref_free(Xref *xref);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Xref, xref_free)

static inline LineNumber xref_line_of(const Xref *xref, StatementId id) {
    return line_of(&xref->analysis, id);
}

// Of the line that it starts in.
LineNumber xref_routine_line(const Xref *xref, guint routine);

// The comment on its first line, or else the listing's own title for it; or NULL.
const char *xref_routine_title(const Xref *xref, const ProgramRoutine *routine);

// The name that the notes give it, or NULL.
const char *xref_variable_note(const Xref *xref, VariableId id);

// Arrays of LineNumber, in order and each once.
GArray *xref_lines_of(const Xref *xref, const GArray *statements);

// The names of these variables, in alphabetical order. Only the array is the caller's.
GPtrArray *xref_names_of(const Xref *xref, const GArray *ids);

// A cross-reference in words, for people: the terminal and the window only lay these entries out.

typedef enum {
    XREF_VARIABLES,
    XREF_LINES,
    XREF_SUBROUTINES,
    XREF_ADDRESSES,
    XREF_FACTS,
    XREF_PART_COUNT
} XrefPart;

// "Variables", and so on.
const char *xref_part_title(XrefPart part);

typedef struct {
    char *text;      // "120", "400-480" or "A$"
    LineNumber line; // where it leads, or NO_LINE
} XrefItem;

typedef struct {
    const char *label; // "read in"
    GArray *items;     // XrefItem; never empty
} XrefRow;

// All text is safe to print, but is not markup.
typedef struct {
    XrefItem heading;
    char *remark; // its note, its title, or what is odd about it; may be NULL
    GArray *rows; // XrefRow
} XrefEntry;

guint xref_count(const Xref *xref, XrefPart part);

// An array of XrefEntry.
GArray *xref_entries(const Xref *xref, XrefPart part);
