// The timer's priority is below input and drawing, and a slice is shorter than a frame, so no program can
// freeze the window.
#include "app/gui/compare/duet_run.h"

#include "app/gui/run/pacer.h"

enum {
    FRAME_MILLISECONDS = 16,
    SLICE_MICROSECONDS = 10000,
    TYPED_LIMIT = 4096,
    POLLING_BEATS =
        300, // a game that has not looked at the keyboard for this long is not waiting for a player
};

struct _TypeinDuetRun {
    GObject parent;
    Comparison *comparison;
    DuetHistory *history;
    DuetMotion motion;
    guint timer;
    guint64 sought;    // the earlier beat that it is on its way to, or 0
    bool is_replaying; // it is playing a script, which needs no time to react
    Pacer pacers[2];
    AnswerField answer;
    GArray *typed;             // Key: pressed since either machine last polled
    guint64 misses, polled_at; // how many polls have found no key, and the beat of the last
    bool is_polling;
    bool is_key_held;
};

G_DEFINE_FINAL_TYPE(TypeinDuetRun, typein_duet_run, G_TYPE_OBJECT)

static guint changed_signal, stopped_signal;

const Duet *typein_duet_run_get_duet(TypeinDuetRun *self) {
    return duet_history_now(self->history);
}

DuetMotion typein_duet_run_get_motion(TypeinDuetRun *self) {
    return self->motion;
}

bool typein_duet_run_is_busy(TypeinDuetRun *self) {
    return self->timer != 0;
}

const AnswerField *typein_duet_run_get_answer(TypeinDuetRun *self, Side side) {
    return machine_status(typein_duet_run_get_duet(self)->machines[side]) == MACHINE_WANTS_ANSWER
               ? &self->answer
               : NULL;
}

static bool wants_answer(TypeinDuetRun *self) {
    return typein_duet_run_get_answer(self, LEFT) || typein_duet_run_get_answer(self, RIGHT);
}

static void come_to_rest(TypeinDuetRun *self, DuetMotion motion) {
    g_clear_handle_id(&self->timer, g_source_remove);
    self->motion = motion;
    self->sought = 0;
    self->is_replaying = false;
    g_signal_emit(self, changed_signal, 0);
    g_signal_emit(self, stopped_signal, 0);
}

// The beat at which a motion ends, or 0 while that is not known.
static guint64 goal_of(const Duet *duet, DuetMotion motion) {
    return motion == DUET_TO_PARTING    ? duet->parting.beat
           : motion == DUET_TO_SIGHTING ? duet->sighting.beat
                                        : 0;
}

static guint64 count_misses(const Duet *duet) {
    return machine_keys_missed(duet->machines[LEFT]) + machine_keys_missed(duet->machines[RIGHT]);
}

static void restart_pace(TypeinDuetRun *self) {
    FOR_EACH_SIDE(side) {
        self->pacers[side] =
            pacer_start(SPEED_PERIOD, g_get_monotonic_time(), typein_duet_run_get_duet(self)->machines[side]);
    }
}

// The one that is behind sets the pace.
static bool is_due(TypeinDuetRun *self, gint64 now) {
    bool is_any_ready = false;
    FOR_EACH_SIDE(side) {
        const Machine *machine = typein_duet_run_get_duet(self)->machines[side];
        bool is_ready = machine_status(machine) == MACHINE_READY;
        if (is_ready && pacer_limit(&self->pacers[side], now, machine, &(Slice){0}))
            return true;
        is_any_ready |= is_ready;
    }
    return !is_any_ready;
}

// Answers can be typed ahead, and while one side is still on its way to its own INPUT.
static bool take_typed_answer(TypeinDuetRun *self) {
    while (wants_answer(self) && self->typed->len > 0) {
        Key key = g_array_index(self->typed, Key, 0);
        if (key == KEY_ENTER && self->timer &&
            !duet_awaits(typein_duet_run_get_duet(self), MACHINE_WANTS_ANSWER))
            return false;
        g_array_remove_index(self->typed, 0);
        if (key == KEY_ENTER) {
            duet_history_answer(self->history, (Text){self->answer.bytes, self->answer.length});
            self->answer = (AnswerField){0};
            return true;
        }
        field_edit(&self->answer, key);
    }
    return false;
}

static void note_polls(TypeinDuetRun *self) {
    const Duet *duet = typein_duet_run_get_duet(self);
    if (count_misses(duet) != self->misses) {
        self->misses = count_misses(duet);
        self->polled_at = duet->beats;
        g_array_set_size(self->typed, 0);
    }
    self->is_polling =
        self->polled_at > 0 && duet->beats < self->polled_at + POLLING_BEATS && !wants_answer(self);
    if (!self->is_polling)
        self->polled_at = 0;
}

static bool is_waiting(const Duet *duet) {
    return duet_awaits(duet, MACHINE_WANTS_ANSWER) || duet_awaits(duet, MACHINE_WANTS_KEY);
}

static bool needs_pacing(TypeinDuetRun *self) {
    return self->motion == DUET_PLAYING ||
           (self->is_polling && !self->is_replaying && duet_history_is_live(self->history));
}

static gboolean tick(gpointer data) {
    TypeinDuetRun *self = data;
    bool is_paced = needs_pacing(self);
    if (!is_paced)
        restart_pace(self);
    for (gint64 start = g_get_monotonic_time(), now = start;
         now < start + SLICE_MICROSECONDS && (!is_paced || is_due(self, now)); now = g_get_monotonic_time()) {
        bool has_moved = duet_history_advance(self->history) || take_typed_answer(self);
        const Duet *duet = typein_duet_run_get_duet(self);
        note_polls(self);
        if (!has_moved || goal_of(duet, self->motion)) {
            come_to_rest(self, !has_moved && is_waiting(duet) ? self->motion : DUET_PAUSED);
            return G_SOURCE_REMOVE;
        }
        is_paced |= needs_pacing(self);
    }
    g_signal_emit(self, changed_signal, 0);
    return G_SOURCE_CONTINUE;
}

static void set_off(TypeinDuetRun *self) {
    restart_pace(self);
    self->misses = count_misses(typein_duet_run_get_duet(self));
    if (!self->timer)
        self->timer = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, FRAME_MILLISECONDS, tick, self, NULL);
    g_signal_emit(self, changed_signal, 0);
}

static void forget_typing(TypeinDuetRun *self) {
    self->answer = (AnswerField){0};
    self->is_key_held = self->is_polling = false;
    self->polled_at = 0;
    g_array_set_size(self->typed, 0);
}

// The screens stay as they are until it gets there.
static gboolean catch_up(gpointer data) {
    TypeinDuetRun *self = data;
    gint64 end = g_get_monotonic_time() + SLICE_MICROSECONDS;
    while (typein_duet_run_get_duet(self)->beats < self->sought && duet_history_advance(self->history)) {
        if (g_get_monotonic_time() > end)
            return G_SOURCE_CONTINUE;
    }
    come_to_rest(self, DUET_PAUSED);
    return G_SOURCE_REMOVE;
}

static void rewind_to(TypeinDuetRun *self, guint64 beat) {
    g_clear_handle_id(&self->timer, g_source_remove);
    duet_history_rewind(self->history, beat);
    forget_typing(self);
    self->motion = DUET_PAUSED;
    self->sought = beat;
    if (catch_up(self))
        self->timer = g_idle_add(catch_up, self);
}

void typein_duet_run_move(TypeinDuetRun *self, DuetMotion motion) {
    if (self->sought)
        return;
    guint64 goal = goal_of(typein_duet_run_get_duet(self), motion);
    self->motion = motion;
    if (goal)
        rewind_to(self, goal);
    else if (motion == DUET_PAUSED)
        come_to_rest(self, DUET_PAUSED);
    else
        set_off(self);
}

void typein_duet_run_step(TypeinDuetRun *self) {
    if (self->sought)
        return;
    duet_history_advance(self->history);
    come_to_rest(self, DUET_PAUSED);
}

void typein_duet_run_step_back(TypeinDuetRun *self) {
    if (!self->sought)
        rewind_to(self, MAX(typein_duet_run_get_duet(self)->beats, 1) - 1);
}

static void load(TypeinDuetRun *self, const Witness *script) {
    g_clear_pointer(&self->history, duet_history_free);
    self->history = duet_history_new(self->comparison, script);
    forget_typing(self);
    come_to_rest(self, DUET_PAUSED);
}

void typein_duet_run_restart(TypeinDuetRun *self, guint32 seed) {
    g_autoptr(Witness) script = witness_new(seed);
    load(self, script);
}

void typein_duet_run_replay(TypeinDuetRun *self, const Witness *script) {
    load(self, script);
    self->is_replaying = true;
    typein_duet_run_move(self, DUET_TO_SIGHTING);
}

// Nobody knows yet whether a key is meant for a poll or for an INPUT, so it is kept for both.
void typein_duet_run_press_key(TypeinDuetRun *self, Key key) {
    if (self->sought || self->is_replaying)
        return;
    const Duet *duet = typein_duet_run_get_duet(self);
    bool is_stepping = duet->beats > 0 && duet_history_is_live(self->history);
    bool wants_key = duet_awaits(duet, MACHINE_WANTS_KEY);
    bool has_given = wants_key || (!wants_answer(self) && (self->timer || is_stepping));
    if (has_given) {
        duet_history_press_key(self->history, key);
        self->is_key_held = true;
    }
    if (!wants_key && self->typed->len < TYPED_LIMIT &&
        (wants_answer(self) || (self->timer && !self->is_polling))) {
        g_array_append_val(self->typed, key);
        has_given |= take_typed_answer(self);
    }
    if (has_given && self->motion != DUET_PAUSED && !self->timer)
        set_off(self);
    else
        g_signal_emit(self, changed_signal, 0);
}

void typein_duet_run_release_key(TypeinDuetRun *self) {
    if (self->is_key_held)
        duet_history_release_key(self->history);
    self->is_key_held = false;
}

static void finalize(GObject *object) {
    TypeinDuetRun *self = TYPEIN_DUET_RUN(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    duet_history_free(self->history);
    comparison_unref(self->comparison);
    g_array_unref(self->typed);
    G_OBJECT_CLASS(typein_duet_run_parent_class)->finalize(object);
}

static void typein_duet_run_class_init(TypeinDuetRunClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal = g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
    stopped_signal = g_signal_new("stopped", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void typein_duet_run_init(TypeinDuetRun *self) {
    self->typed = g_array_new(FALSE, FALSE, sizeof(Key));
}

TypeinDuetRun *typein_duet_run_new(Comparison *comparison) {
    TypeinDuetRun *self = g_object_new(TYPEIN_TYPE_DUET_RUN, NULL);
    self->comparison = comparison_ref(comparison);
    typein_duet_run_restart(self, 0);
    return self;
}
