// A duet that can go back as well as forward: it records the input, and replays from snapshots.
//
// Going forward from the past repeats the input that was given then. New input forgets that future.
#pragma once

#include "analyzer/compare/duet.h"
#include "analyzer/search/witness.h"

typedef struct DuetHistory DuetHistory;

// The script's answers are given as they are asked for, until the host gives some input of its own.
DuetHistory *duet_history_new(Comparison *comparison, const Witness *script);
void duet_history_free(DuetHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DuetHistory, duet_history_free)

// Good until the history next changes.
const Duet *duet_history_now(const DuetHistory *history);

// Whether there is no future to repeat.
bool duet_history_is_live(const DuetHistory *history);

// One beat. False if the machines are over, or wait for input that has not been given.
bool duet_history_advance(DuetHistory *history);

// To a beat at or before an earlier one. In a long run the rest of the way is long too, so the caller
// advances over it at its own pace.
void duet_history_rewind(DuetHistory *history, guint64 goal);

// Both machines get each of these.
void duet_history_answer(DuetHistory *history, Text answer);
void duet_history_press_key(DuetHistory *history, Key key);
void duet_history_release_key(DuetHistory *history);
