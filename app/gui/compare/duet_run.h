// Two versions running in the window: a DuetHistory, a timer and one keyboard.
//
// "changed" is emitted whenever there is something new to show, and "stopped" when it comes to rest somewhere
// worth looking at.
#pragma once

#include <glib-object.h>

#include "analyzer/compare/history.h"
#include "app/common/field.h"

#define TYPEIN_TYPE_DUET_RUN (typein_duet_run_get_type())
G_DECLARE_FINAL_TYPE(TypeinDuetRun, typein_duet_run, TYPEIN, DUET_RUN, GObject)

typedef enum {
    DUET_PAUSED,
    DUET_PLAYING,    // at the machine's own speed
    DUET_TO_PARTING, // and these at full speed, unless a player has to keep up
    DUET_TO_SIGHTING,
} DuetMotion;

TypeinDuetRun *typein_duet_run_new(Comparison *comparison);

// Starts again, paused.
void typein_duet_run_restart(TypeinDuetRun *self, guint32 seed);

// Starts again with the script's seed, keys and answers, and runs until a difference shows.
void typein_duet_run_replay(TypeinDuetRun *self, const Witness *script);

// A motion goes on by itself after a wait for input. One whose goal lies in the past goes back to it.
void typein_duet_run_move(TypeinDuetRun *self, DuetMotion motion);
void typein_duet_run_step(TypeinDuetRun *self);
void typein_duet_run_step_back(TypeinDuetRun *self);

void typein_duet_run_press_key(TypeinDuetRun *self, Key key);
void typein_duet_run_release_key(TypeinDuetRun *self);

const Duet *typein_duet_run_get_duet(TypeinDuetRun *self);
DuetMotion typein_duet_run_get_motion(TypeinDuetRun *self);

// What is being typed at one side's INPUT, or NULL.
const AnswerField *typein_duet_run_get_answer(TypeinDuetRun *self, Side side);

// Whether it is under way, and not waiting for input.
bool typein_duet_run_is_busy(TypeinDuetRun *self);
