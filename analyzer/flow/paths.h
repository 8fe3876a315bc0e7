// Tells "this can go wrong" from "can't prove it safe".
//
// Most paths through a graph never happen, because one test depends on another. So a fault on some paths is
// reported only if there is a place where its cause is certain, and from which the fault can be forced: the
// player and chance pick the way at the tests that they decide, and every other test must lead there
// whichever way it goes.
#pragma once

#include "analyzer/flow/graph.h"

typedef struct PathSearch PathSearch;

PathSearch *path_search_new(const Graph *graph);
void path_search_free(PathSearch *search);

// Whether the budget is spent.
bool path_search_gave_up(const PathSearch *search);

typedef struct {
    const StatementId *faults;
    guint fault_count;
    bool (*prevents)(StatementId id, void *context);   // passing this statement may put things right; or NULL
    bool (*is_certain)(StatementId id, void *context); // the cause holds whenever this statement is reached
    bool crosses_calls;                                // a GOSUB leads to the faults in its subroutine
    void *context;
} PathSearchQuery;

typedef struct {
    StatementId origin; // the nearest such place, or NO_STATEMENT
    StatementId fault;  // one that it leads to
} FaultPath;

// Finds nothing once the program's budget is spent.
FaultPath path_search_find(PathSearch *search, const PathSearchQuery *query);

// An array of FaultPath, one for each nearest place.
GArray *path_search_find_all(PathSearch *search, const PathSearchQuery *query);

// Whether every way from the start to any of these statements passes statement `id` first. It is paid for
// from the same budget, and is false once that is spent.
bool path_search_must_pass(PathSearch *search, StatementId id, const StatementId *ends, guint count);
