// One machine, or two in step, and the moves that have brought them here. Like a machine, it can be copied.
//
// The moves always replay exactly: a poll that finds no key on one machine becomes a KEY_NONE for all.
#pragma once

#include "analyzer/search/coverage.h"
#include "analyzer/search/sight.h"

// What the parties of one search share.
typedef struct {
    Coverage coverage[SEARCH_SUBJECT_LIMIT];
    guint count;
    guint64 overhead; // in steps: making, copying and comparing machines
} Stage;

guint64 stage_spent(const Stage *stage);

typedef enum {
    NEED_TIME,
    NEED_KEY,
    NEED_ANSWER,
    NEED_NOTHING, // the run is over, or the machines differ
} Need;

typedef struct Move Move;

typedef struct {
    Stage *stage;
    Machine *machines[SEARCH_SUBJECT_LIMIT];
    guint32 seed;
    Move *last_move; // shared with copies
    guint move_count;
    guint64 cost; // of running it this far
    Sight sight;
    Contrast contrast;
    GBytes *prompt; // the end of what the first machine printed last; may be NULL
} Party;

Party *party_new(Stage *stage, guint32 seed);
Party *party_copy(const Party *party);
void party_free(Party *party);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Party, party_free)

Need party_need(const Party *party);

// Which machine a key or an answer is for.
guint party_asker(const Party *party);

void party_press(Party *party, Key key);
void party_answer(Party *party, const char *answer);

// Runs each machine to its next need, or for about `allowance` steps. False if that was not enough.
bool party_take_turn(Party *party, guint64 allowance);

// Without the keys that no machine has taken.
Witness *party_witness(const Party *party);

// A measure of the memory that a copy takes: the cells of its arrays, and the files it wrote.
guint64 party_weight(const Party *party);
