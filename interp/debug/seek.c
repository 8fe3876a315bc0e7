// Goes to a step: a scout replays from the nearest place before it, and then becomes the debugger's moment.
#include "interp/debug/state.h"

// It starts strictly before the step even where a snapshot is exactly there. That leaves a snapshot a short
// way behind every moment visited, which the next step back and recent.c both need.
void seek_begin(Debugger *debugger, guint64 step) {
    const History *history = &debugger->history;
    guint64 goal = MIN(step, history->end_step);
    const Snapshot *snapshot = history_snapshot(history, history_find_before(history, goal));
    guint64 current = debugger_step(debugger);
    bool is_on_the_way = current >= snapshot->step && (current < goal || step == G_MAXUINT64);
    cursor_clear(&debugger->scout);
    debugger->scout = cursor_copy(is_on_the_way ? &debugger->here : &snapshot->cursor);
    debugger->scout_effort = is_on_the_way ? debugger->here_effort : (Effort){0, snapshot->step};
    debugger->seek_step = step;
    debugger->phase = PHASE_SEEK;
}

static bool has_arrived(const Debugger *debugger) {
    const History *history = &debugger->history;
    const Cursor *scout = &debugger->scout;
    if (debugger->seek_step != G_MAXUINT64)
        return cursor_step(scout) >= debugger->seek_step && !cursor_due_input(scout, history->inputs);
    bool is_yet_to_wait = history->end_waits && cursor_step(scout) == history->end_step &&
                          machine_status(scout->machine) == MACHINE_READY;
    return history_ends_at(history, scout) && !is_yet_to_wait;
}

static bool replay(Debugger *debugger, Meter *meter) {
    History *history = &debugger->history;
    Cursor *scout = &debugger->scout;
    guint64 start = cursor_step(scout);
    guint64 goal = MIN(debugger->seek_step, history->end_step);
    if (!cursor_move(scout, history->inputs, (Stride){meter->left, goal - MIN(goal, start)}, NULL))
        return false;
    debugger->scout_effort.microseconds += meter_count(meter, cursor_step(scout) - start);
    if (history_wants_snapshot(history, debugger->scout_effort, scout)) {
        cursor_drain(scout, &debugger->roll);
        history_snapshot_at(history, &debugger->scout_effort, scout);
    }
    return true;
}

static void adopt_scout(Debugger *debugger, StopReason reason) {
    cursor_drain(&debugger->scout, &debugger->roll);
    cursor_clear(&debugger->here);
    debugger->here = debugger->scout;
    debugger->here_effort = debugger->scout_effort;
    debugger->scout = (Cursor){0};
    debugger->is_fresh &= debugger_step(debugger) == 0;
    debugger_halt(debugger, reason);
}

void seek_advance(Debugger *debugger, Meter *meter) {
    while (!has_arrived(debugger)) {
        if (meter->is_spent)
            return;
        if (!replay(debugger, meter)) {
            adopt_scout(debugger, STOP_DIVERGED);
            debugger_forget_future(debugger);
            return;
        }
    }
    adopt_scout(debugger, debugger->stop.reason);
    if (debugger->seek_step == G_MAXUINT64)
        history_end_at(&debugger->history, &debugger->here);
}
