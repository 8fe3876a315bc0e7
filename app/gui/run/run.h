// A debugger that moves by itself on the main loop, a slice each frame, at a chosen speed. It needs no GTK.
//
// Signals, all without arguments:
//   "loaded"    it has another debugger
//   "changed"   anything has, up to once a frame: for what is cheap to show
//   "settled"   it has stopped, waits, or was edited; also a few times a second while it moves
//   "stopped"   a motion has ended; see debugger_stop()
//   "waiting"   it has begun to wait for an answer or a key
#pragma once

#include "analyzer/views/user_names.h"
#include "app/common/drive.h"
#include "app/gui/run/driver.h"
#include "app/gui/run/speaker.h"
#include "interp/debug/edit.h"
#include "interp/debug/recent.h"

#define TYPEIN_TYPE_RUN (typein_run_get_type())
G_DECLARE_FINAL_TYPE(TypeinRun, typein_run, TYPEIN, RUN, TypeinDriver)

typedef enum {
    RUN_STOPPED,
    RUN_MOVING,    // forwards
    RUN_WAITING,   // on its way forwards, for an answer or a key
    RUN_SEARCHING, // for another moment; the machine stays as it is until that is found
} RunState;

// It starts with an empty program, at period speed.
TypeinRun *typein_run_new(void);

// Takes `debugger`, and goes on with any seek that it has under way. Stops on changes are carried over.
void typein_run_load(TypeinRun *self, Debugger *debugger);

// The same, but it returns the debugger that it had instead of freeing it.
Debugger *typein_run_exchange(TypeinRun *self, Debugger *debugger);

// It is asked before a key ends a wait. The key is dropped if it says no.
typedef bool (*InputGuard)(void *context);
void typein_run_guard_input(TypeinRun *self, InputGuard guard, void *context);

// Takes `drive`, which keeps what this debugger writes from now on. The one before is brought up to date
// first. With NULL, as after a load, nothing is kept.
void typein_run_set_drive(TypeinRun *self, Drive *drive);
Drive *typein_run_get_drive(TypeinRun *self);

// Brings the drive up to date now. That is done anyway whenever the run stops or waits.
void typein_run_flush(TypeinRun *self);

// Takes the user's names from notes that fit the program which it now runs. `notes` may be NULL.
void typein_run_take_names(TypeinRun *self, const Notes *notes);

// The user's name for the value that a variable now holds, or NULL.
const char *typein_run_get_name(TypeinRun *self, const NamedVariable *variable);

// What the user has typed, with the listing's spellings in place of those names.
char *typein_run_resolve(TypeinRun *self, const char *typed);

// For questions and breakpoints. Move it and give it input only through the functions below.
Debugger *typein_run_get_debugger(TypeinRun *self);
const Machine *typein_run_get_machine(TypeinRun *self);
RunState typein_run_get_state(TypeinRun *self);

// Good until the next "changed".
const Recent *typein_run_get_recent(TypeinRun *self);

// By statement; they catch up in the background, as do the hits and the log, with a "settled" when they have.
const guint64 *typein_run_get_counts(TypeinRun *self);

// The Tones from the start to the live end, or the first million.
const GArray *typein_run_get_tones(TypeinRun *self);

// Whether it has ended or failed, with nothing ahead.
bool typein_run_is_over(TypeinRun *self);

// Whether it moves too fast for the eye to follow its statements.
bool typein_run_is_racing(TypeinRun *self);

// What the last "who wrote" asked about, as text.
const char *typein_run_get_question(TypeinRun *self);

Speed typein_run_get_speed(TypeinRun *self);
void typein_run_set_speed(TypeinRun *self, Speed speed);

// NULL is silence. The run does not own it.
void typein_run_set_speaker(TypeinRun *self, Speaker *speaker);

void typein_run_start(TypeinRun *self, Motion motion);
void typein_run_to(TypeinRun *self, Location location);
void typein_run_seek(TypeinRun *self, guint64 step);
void typein_run_who_wrote(TypeinRun *self, const WatchTarget *watched);
void typein_run_pause(TypeinRun *self);
void typein_run_forget_future(TypeinRun *self);
void typein_run_jump(TypeinRun *self, StatementId statement);

// As the debugger's.
bool typein_run_execute(TypeinRun *self, const char *statements, GError **error);
bool typein_run_assign(TypeinRun *self, ValuePlace place, const char *expression, GError **error);
bool typein_run_edit(TypeinRun *self, Listing *listing, EditChoice choice, GError **error);
void typein_run_break_on_change(TypeinRun *self, const WatchTarget *watched);
void typein_run_delete_breakpoint(TypeinRun *self, guint id);

// For after breakpoints were changed in the debugger itself.
void typein_run_recount(TypeinRun *self);

// While an INPUT waits, keys edit its answer and KEY_ENTER gives it. A key in the middle of a replay takes
// over from that moment; one while stopped in the past is ignored.
void typein_run_press_key(TypeinRun *self, Key key);
void typein_run_release_key(TypeinRun *self);

// Types many keys at once, as a paste does. Those after a KEY_ENTER wait for the next INPUT.
void typein_run_type_answers(TypeinRun *self, const Key *keys, guint count);

// NULL unless an INPUT waits.
const AnswerField *typein_run_get_answer(TypeinRun *self);
