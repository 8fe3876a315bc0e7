// The record of a run: its inputs, where it ends, and snapshots from which to replay it.
//
// Snapshots are spaced by the real time that the run took, since that is what a replay will cost, and where
// they fall changes nothing but speed. When they outgrow their limit, the one that goes is the one that
// leaves the smallest gap for its distance from the latest. So they stay dense where the user is, and thin
// out geometrically from there. A replay through a thin stretch fills it in again.
#pragma once

#include "interp/debug/cursor.h"

typedef struct {
    Cursor cursor; // before any input of its step
    guint64 step;
    size_t size;
    bool follows_gap; // the one before it has been thinned out
} Snapshot;

typedef struct {
    GArray *inputs; // Input, in order
    guint64 end_step;
    bool end_waits; // the statement at `end_step` has begun, and waits

    GArray *snapshots; // Snapshot, by step; the first is the start, and is always there
    size_t input_bytes, snapshot_bytes, snapshot_limit;
    gint64 least_spacing; // microseconds of work
} History;

History history_new(const Cursor *start);
void history_clear(History *history);

bool history_has_room(const History *history, const Input *input);

// Takes over the input's text.
void history_add_input(History *history, Input input);

// Whether a cursor has had all that is recorded.
bool history_ends_at(const History *history, const Cursor *cursor);

// Makes the cursor's moment the end, whether that lengthens the run or cuts it short.
void history_end_at(History *history, const Cursor *cursor);

static inline const Snapshot *history_snapshot(const History *history, guint index) {
    return &g_array_index(history->snapshots, Snapshot, index);
}

// The index of the last snapshot before `step`, or of the first.
guint history_find_before(const History *history, guint64 step);

// The work that a cursor has done since it was last at a snapshot.
typedef struct {
    gint64 microseconds;
    guint64 since_step;
} Effort;

bool history_wants_snapshot(const History *history, Effort effort, const Cursor *cursor);

// Unless the cursor has passed one on its way. It has been drained. Starts the effort again.
void history_snapshot_at(History *history, Effort *effort, const Cursor *cursor);

// Keeps to the limit, favouring the snapshots near `step`.
void history_thin(History *history, guint64 step);
