// Games of one listing, recorded so that a port can be held to them: the answers, RND's values, and what was
// printed by which statement.
//
// A port has only its standard input, so a game is cut where the listing reads the keyboard. It is also cut
// before an error or a STOP, whose messages belong to the machine.
#pragma once

#include "analyzer/search/search.h"

typedef enum {
    GAME_ENDED,
    GAME_WAITING, // for one more answer
    GAME_FAILED,  // by an error or a STOP, or at something that typein lacks
    GAME_WANTS_KEY,
    GAME_TOO_LONG,
} GameEnding;

// "end", "input", "error", "key" or "steps"
const char *game_ending_name(GameEnding ending);

typedef struct {
    guint end;             // in the output, where it starts at the end of the piece before
    StatementId statement; // NO_STATEMENT in another program
    bool is_echo;          // of an answer
} OutputPiece;

// The first time that a game went one way at an IF, ON, WHILE or NEXT.
typedef struct {
    StatementId from;
    guint way;
    guint answers; // given until then
    guint64 steps;
} TakenBranch;

typedef struct {
    Witness *witness; // without the answers that were not asked for
    guint64 max_steps, steps;
    GameEnding ending;
    StatementId last; // as in an OutputPiece
    GString *output;  // the transcript, in the machine's bytes
    GArray *pieces;   // OutputPiece
    GArray *random_values;
    GArray *branches; // TakenBranch
} Game;

enum {
    GAME_STEP_LIMIT = 2 * 1000 * 1000 // a port in a slow language has to keep up
};

typedef enum {
    ANSWERS_ALL,
    ANSWERS_PLAIN, // the game waits at the first for which answer_is_plain() is false
} AnswerChoice;

Game *game_record(SearchSubject subject, const Witness *witness, guint64 max_steps, AnswerChoice choice);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

// What it takes to record a game.
typedef struct {
    Witness *witness;
    guint64 max_steps;
} GameScript;

typedef struct {
    GPtrArray *covering; // Game: a few short ones, which together take every branch that the search took
    GArray *others;      // GameScript, shortest first; many bring a loop or a subscript to an extreme
    guint branch_count, taken_count;
    GArray *missed_lines; // LineNumber: those with a branch that no game takes
} GameSet;

// `others` has at most `other_limit` scripts. `budget` is as in SearchOptions.
GameSet *games_search(SearchSubject subject, guint64 budget, guint other_limit);
void game_set_free(GameSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GameSet, game_set_free)
