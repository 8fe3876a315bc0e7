// Looks for input on which a program fails, or on which two programs look different.
//
// The search plays the program over and over. Whenever a move leads somewhere new, it keeps a copy of the
// machine to play on from; when a move ends the run, it takes the move back and tries another, which is how
// it learns to say YES to "play again?" forty times. The work is counted in steps and the random choices are
// fixed, so the same question always gets the same answer. Finding nothing proves nothing.
//
// generator.h chooses each move, state.h runs the machines and says what counts as new, and output_diff.h
// says whether two of them look alike.
#pragma once

#include "analyzer/search/witness.h"

enum {
    SEARCH_DEFAULT_BUDGET = 60 * 1000 * 1000
};

typedef struct {
    Program *program;
    const StatementId
        *targets; // the search favours runs that come to these with new extremes of their variables
    guint target_count;
    DiskSource *disk; // for its data files, and the programs that it loads; may be NULL
} SearchSubject;

// The most that a run has added to what the search has seen.
typedef enum {
    NOVELTY_NONE,
    NOVELTY_EXTREME, // of a loop's count, or of a target's variable
    NOVELTY_JUMP,
} Novelty;

typedef struct {
    guint64 budget;      // in steps, or 0 for the default; shortening may take half as much again
    const double *hints; // numbers that are worth typing, beside the listing's own
    guint hint_count;
    bool gives_plain_answers;  // see answer_is_plain()
    GCancellable *cancellable; // may be NULL; a cancelled search reports nothing

    // If this is set, other crashes are passed over, and the search ends at the first that it accepts.
    bool (*is_goal)(const Machine *failed, const void *goal);
    const void *goal;

    // If this is set, the search only explores, and loads no other program. It tells of each run, or part
    // that it takes back, as it leaves it.
    void (*played)(const Witness *witness, guint64 steps, Novelty novelty, void *listener);
    void *listener;
} SearchOptions;

// One for each statement and error. Its witness has been replayed on a new machine.
typedef struct {
    StatementId statement; // of the subject: for a crash in a program that it loads, the one that left it
    Failure failure;
    guint64 steps; // that the replay takes
    Witness *witness;
    Machine *machine; // as it failed
} Crash;

enum {
    SEARCH_SUBJECT_LIMIT = 2
};

typedef struct {
    GArray *crashes;     // Crash, by statement; from search_crashes()
    Witness *difference; // or NULL; from search_difference()

    // What was tried
    guint64 steps;
    guint runs, seeds;
    guint64 answers, keys;
    guint longest;                       // the most answers and keys in one run
    bool is_exhaustive;                  // there is only one run: it ends, and takes no input and no chance
    bool has_too_many_crashes;           // so it stopped early
    Unsupported unsupported;             // something that cut a run short
    bool *reached[SEARCH_SUBJECT_LIMIT]; // for each subject, by statement
} SearchResult;

SearchResult *search_crashes(SearchSubject subject, SearchOptions options);
SearchResult *search_difference(SearchSubject left, SearchSubject right, SearchOptions options);

void search_result_free(SearchResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SearchResult, search_result_free)

// "412 runs on 37 seeds, with 9120 answers and 0 keys; the longest took 230 moves"
char *search_describe_effort(const SearchResult *result);
