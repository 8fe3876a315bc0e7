// A state is one machine, or two in step, and the moves that have brought them here. Like a machine, it can
// be copied.
//
// The moves always replay exactly: a poll that finds no key on one machine becomes a KEY_NONE for all.
//
// Coverage is what the runs of one program have done so far, and what it cost.
//
// Three things are news: a jump that no run has made, a jump made twice as often in one turn as ever before,
// and a variable of a target statement that is higher or lower there than it has ever been.
#pragma once

#include "analyzer/core/cost.h"
#include "analyzer/search/output_diff.h"
#include "analyzer/search/search.h"
#include "interp/run/probes.h"

// The part of a coverage that belongs to one program: the subject, or one that its runs load.
typedef struct {
    const Program *program;
    CoveredStatement *statements;
    EdgeTally *edges;
    bool *polls; // by statement; a poll reads the keyboard without waiting
} ProgramCoverage;

typedef struct {
    Program *program;
    DiskSource *disk;
    GHashTable *by_program;   // ProgramCoverage
    ProgramCoverage *current; // whose arrays `counts` has
    Coverage counts;          // the part that the fast loop keeps
    bool *reached;            // by statement of `program`
    guint64 news, new_edges;  // each only goes up
    bool is_random;           // one of the programs is

    // During a turn
    CostMeter meter; // for the previous statement, if that needs one
    guint64 spending_limit;
    StatementId departure; // as in SearchState
} SearchCoverage;

SearchCoverage coverage_new(SearchSubject subject);
void coverage_clear(SearchCoverage *coverage);

// What the states of one search share.
typedef struct {
    SearchCoverage coverage[SEARCH_SUBJECT_LIMIT];
    guint count;
    DiskUse disk_use;
    guint64 statements_run;
    guint64 overhead; // in steps: making, copying and comparing machines
} SearchContext;

guint64 search_context_spent(const SearchContext *context);

typedef enum {
    NEED_TIME,
    NEED_KEY,
    NEED_ANSWER,
    NEED_NOTHING, // the run is over, or the machines differ
} Need;

// The inputs so far, latest first. Copies of a state share them.
typedef struct InputNode InputNode;

// Copies of a state share these too, as they do their code.
typedef struct SharedProbes SharedProbes;

typedef struct {
    SearchContext *context;
    Machine *machines[SEARCH_SUBJECT_LIMIT];
    SharedProbes *probes;
    guint32 seed;
    StatementId departure; // where the first machine last left its subject for another program
    InputNode *last_input;
    guint move_count;
    guint64 cost; // of running it this far
    OutputDiff diff;
    DifferenceKind difference;
    GBytes *prompt; // the end of what the first machine printed last; may be NULL
} SearchState;

SearchState *search_state_new(SearchContext *context, guint32 seed);
SearchState *search_state_copy(const SearchState *state);
void search_state_free(SearchState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SearchState, search_state_free)

Need search_state_need(const SearchState *state);

// Which machine a key or an answer is for.
guint search_state_asker(const SearchState *state);

void search_state_press(SearchState *state, Key key);
void search_state_answer(SearchState *state, const char *answer);

// Runs each machine to its next need, or for about `allowance` steps. False if that was not enough.
bool search_state_take_turn(SearchState *state, guint64 allowance);

// Without the keys that no machine has taken.
Witness *search_state_witness(const SearchState *state);

// A measure of the memory that a copy takes: the cells of its arrays, and the files it wrote.
guint64 search_state_weight(const SearchState *state);
