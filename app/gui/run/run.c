#include "app/gui/run/run.h"

#include "grammars/families/families.h"
#include "interp/debug/breakpoints.h"

enum {
    TONE_LIMIT = 1 << 20,
    COUNTING_MICROSECONDS = 5000,
    SETTLE_MICROSECONDS = 200000,
};

struct _TypeinRun {
    TypeinDriver driver;
    Debugger *debugger;
    RunState state;
    Speed speed;
    bool is_paced; // a single step is not
    guint counter;
    gint64 settled_at, waiting_since;
    Recent *recent;
    char *question;
    InputGuard guard;
    void *guard_context;

    Speaker *speaker;
    GArray *tones;         // of the whole run
    guint64 furthest_step; // when it last settled
    Drive *drive;          // or NULL
    UserNames *names;      // or NULL
};

G_DEFINE_FINAL_TYPE(TypeinRun, typein_run, typein_driver_get_type())

// The debugger, for a call that outdates what was asked of it before.
static Debugger *changing(TypeinRun *self) {
    g_clear_pointer(&self->recent, recent_free);
    return self->debugger;
}

static bool count_some(TypeinRun *self) {
    bool has_hits = debugger_count_hits(self->debugger, COUNTING_MICROSECONDS);
    return debugger_count(self->debugger, COUNTING_MICROSECONDS) && has_hits;
}

static gboolean count_on(gpointer data) {
    TypeinRun *self = data;
    if (!count_some(self))
        return G_SOURCE_CONTINUE;
    self->counter = 0;
    driver_emit(&self->driver, SIGNAL_SETTLED);
    return G_SOURCE_REMOVE;
}

void typein_run_take_names(TypeinRun *self, const Notes *notes) {
    g_clear_pointer(&self->names, user_names_free);
    self->names = user_names_new(debugger_program(self->debugger), notes);
}

// A program that the listing has loaded has variables of its own.
static const UserNames *present_names(TypeinRun *self) {
    return machine_location(typein_run_get_machine(self)).program->origin ? NULL : self->names;
}

const char *typein_run_get_name(TypeinRun *self, const NamedVariable *variable) {
    Location location = machine_location(typein_run_get_machine(self));
    StatementId statement =
        location.program == debugger_program(self->debugger) ? location.statement : NO_STATEMENT;
    return user_name_at(present_names(self), statement, variable->name, variable->type, variable->is_array);
}

char *typein_run_resolve(TypeinRun *self, const char *typed) {
    return user_names_resolve(present_names(self), typed);
}

void typein_run_flush(TypeinRun *self) {
    if (self->drive && debugger_is_live(self->debugger))
        drive_flush(self->drive, typein_run_get_machine(self));
}

void typein_run_set_drive(TypeinRun *self, Drive *drive) {
    typein_run_flush(self);
    g_clear_pointer(&self->drive, drive_free);
    self->drive = drive;
}

Drive *typein_run_get_drive(TypeinRun *self) {
    return self->drive;
}

static void forget_future_tones(TypeinRun *self) {
    guint count = self->tones->len;
    while (debugger_furthest_step(self->debugger) < self->furthest_step && count > 0 &&
           g_array_index(self->tones, Tone, count - 1).start >= machine_clock(typein_run_get_machine(self)))
        count--;
    g_array_set_size(self->tones, count);
    self->furthest_step = debugger_furthest_step(self->debugger);
}

static void settle(TypeinRun *self) {
    forget_future_tones(self);
    drive_follow(self->drive, self->debugger);
    g_clear_handle_id(&self->counter, g_source_remove);
    if (!count_some(self) && self->state != RUN_MOVING)
        self->counter = g_idle_add_full(G_PRIORITY_LOW, count_on, self, NULL);
    driver_emit(&self->driver, SIGNAL_CHANGED);
    driver_emit(&self->driver, SIGNAL_SETTLED);
    self->settled_at = g_get_monotonic_time();
}

// Answers

static bool wants_answer(TypeinRun *self) {
    return machine_status(typein_run_get_machine(self)) == MACHINE_WANTS_ANSWER &&
           debugger_is_live(self->debugger);
}

// The time that the user took passes for the machine too, since programs seed RND from it.
static void end_wait(TypeinRun *self) {
    if (self->state == RUN_WAITING)
        debugger_pass_time(changing(self), g_get_monotonic_time() - self->waiting_since);
}

static Key take_buffered_key(void *self) {
    return debugger_take_typed_key(changing(self));
}

// True if the keys completed the answer.
static bool take_answer_keys(TypeinRun *self) {
    if (!wants_answer(self) || !typed_input_fill_answer(&self->driver.typed, take_buffered_key, self))
        return false;
    AnswerField answer = typed_input_take_answer(&self->driver.typed);
    end_wait(self);
    debugger_answer(changing(self), (Text){answer.bytes, answer.length});
    return true;
}

// Moving

static void play_sound(TypeinRun *self, gint64 clock) {
    g_autoptr(GArray) tones = debugger_take_sound(self->debugger);
    g_array_append_vals(self->tones, tones->data, MIN(tones->len, TONE_LIMIT - self->tones->len));
    bool is_audible = self->state == RUN_MOVING && (!self->is_paced || self->speed == SPEED_PERIOD);
    if (self->speaker && is_audible)
        speaker_play(self->speaker, tones, clock);
}

static void restart_pace(TypeinRun *self) {
    driver_set_pace(&self->driver, self->speed, typein_run_get_machine(self), NULL);
}

static void stop_moving(TypeinRun *self, RunState state) {
    driver_stop(&self->driver);
    self->state = state;
    self->waiting_since = g_get_monotonic_time();
    settle(self);
    driver_emit(&self->driver, state == RUN_WAITING ? SIGNAL_WAITING : SIGNAL_STOPPED);
}

static gboolean tick(gpointer data) {
    TypeinRun *self = data;
    Slice slice = {.microseconds = DRIVER_SLICE_MICROSECONDS};
    if (self->state == RUN_MOVING && self->is_paced &&
        !driver_limit(&self->driver, typein_run_get_machine(self), NULL, &slice))
        return G_SOURCE_CONTINUE;
    forget_future_tones(self);
    gint64 clock = machine_clock(typein_run_get_machine(self));
    Progress progress = debugger_advance(changing(self), slice);
    play_sound(self, clock);
    if (progress == PROGRESS_STOPPED)
        stop_moving(self, RUN_STOPPED);
    else if (progress == PROGRESS_WAITING && !take_answer_keys(self))
        stop_moving(self, RUN_WAITING);
    else if (!typein_run_is_racing(self) || g_get_monotonic_time() - self->settled_at > SETTLE_MICROSECONDS)
        settle(self);
    else
        driver_emit(&self->driver, SIGNAL_CHANGED);
    return G_SOURCE_CONTINUE;
}

// The first slice is done at once, so that a short motion is over when its caller returns.
static void start_moving(TypeinRun *self, RunState state) {
    self->state = state;
    restart_pace(self);
    driver_start(&self->driver, tick);
    self->settled_at = 0;
    tick(self);
}

static void silence(TypeinRun *self) {
    if (self->speaker)
        speaker_hush(self->speaker);
}

static void search(TypeinRun *self) {
    typed_input_clear(&self->driver.typed);
    silence(self);
    start_moving(self, RUN_SEARCHING);
}

void typein_run_start(TypeinRun *self, Motion motion) {
    typein_run_flush(self);
    debugger_start(changing(self), motion);
    self->is_paced = motion != MOTION_STEP && motion != MOTION_INSTRUCTION;
    if (motion >= MOTION_CONTINUE_BACK)
        search(self);
    else
        start_moving(self, RUN_MOVING);
}

void typein_run_to(TypeinRun *self, Location location) {
    debugger_start_run_to(changing(self), location);
    self->is_paced = true;
    start_moving(self, RUN_MOVING);
}

void typein_run_seek(TypeinRun *self, guint64 step) {
    typein_run_flush(self);
    debugger_start_seek(changing(self), step);
    search(self);
}

void typein_run_who_wrote(TypeinRun *self, const WatchTarget *watched) {
    g_free(self->question);
    self->question = watch_target_describe(watched, typein_run_get_machine(self));
    typein_run_flush(self);
    debugger_start_who_wrote(changing(self), watched);
    search(self);
}

void typein_run_pause(TypeinRun *self) {
    if (self->state == RUN_STOPPED)
        return;
    debugger_pause(changing(self));
    silence(self);
    stop_moving(self, RUN_STOPPED);
}

// Input

static void resume_after_input(TypeinRun *self) {
    if (self->state == RUN_WAITING)
        start_moving(self, RUN_MOVING);
    else if (self->state == RUN_STOPPED)
        settle(self);
}

void typein_run_guard_input(TypeinRun *self, InputGuard guard, void *context) {
    self->guard = guard;
    self->guard_context = context;
}

static bool is_input_refused(TypeinRun *self) {
    return self->state == RUN_WAITING && self->guard && !self->guard(self->guard_context);
}

void typein_run_type_answers(TypeinRun *self, const Key *keys, guint count) {
    if (is_input_refused(self))
        return;
    for (guint i = 0; i < count; i++)
        typed_input_push(&self->driver.typed, keys[i]);
    if (take_answer_keys(self))
        resume_after_input(self);
    else
        driver_emit(&self->driver, SIGNAL_CHANGED);
}

// A teletype's program has no way to poll for keys, so whatever is typed while it runs is for its next INPUT.
static bool is_typing_ahead(TypeinRun *self) {
    return self->state == RUN_MOVING && debugger_is_live(self->debugger) &&
           debugger_program(self->debugger)->dialect->prints_on_paper;
}

void typein_run_press_key(TypeinRun *self, Key key) {
    if (is_input_refused(self))
        return;
    if (wants_answer(self) || is_typing_ahead(self)) {
        typein_run_type_answers(self, &key, 1);
    } else if (self->state == RUN_MOVING || (debugger_is_live(self->debugger) &&
                                             self->state != RUN_SEARCHING && !typein_run_is_over(self))) {
        end_wait(self);
        debugger_press_key(changing(self), key);
        resume_after_input(self);
    }
}

void typein_run_release_key(TypeinRun *self) {
    if (self->state == RUN_MOVING || self->state == RUN_WAITING)
        debugger_release_key(changing(self));
}

const AnswerField *typein_run_get_answer(TypeinRun *self) {
    return wants_answer(self) ? &self->driver.typed.field : NULL;
}

// Changes by hand

static void pause_unless_waiting(TypeinRun *self) {
    if (self->state != RUN_WAITING)
        typein_run_pause(self);
}

bool typein_run_execute(TypeinRun *self, const char *statements, GError **error) {
    pause_unless_waiting(self);
    bool is_done = debugger_execute(changing(self), statements, error);
    settle(self);
    return is_done;
}

bool typein_run_assign(TypeinRun *self, ValuePlace place, const char *expression, GError **error) {
    pause_unless_waiting(self);
    g_autofree char *resolved = typein_run_resolve(self, expression);
    bool is_done = debugger_assign(changing(self), place, resolved, error);
    settle(self);
    return is_done;
}

// A wait goes on. If its statement has changed, that runs again.
bool typein_run_edit(TypeinRun *self, Listing *listing, EditChoice choice, GError **error) {
    pause_unless_waiting(self);
    bool was_waiting = self->state == RUN_WAITING;
    bool is_done = debugger_edit(changing(self), listing, choice, error);
    settle(self);
    if (was_waiting && is_done) {
        if (!debugger_is_moving(self->debugger))
            debugger_start(changing(self), MOTION_CONTINUE);
        if (machine_status(typein_run_get_machine(self)) == MACHINE_READY)
            start_moving(self, RUN_MOVING);
    }
    return is_done;
}

void typein_run_recount(TypeinRun *self) {
    if (self->state != RUN_MOVING && !self->counter)
        self->counter = g_idle_add_full(G_PRIORITY_LOW, count_on, self, NULL);
}

void typein_run_jump(TypeinRun *self, StatementId statement) {
    typein_run_pause(self);
    debugger_jump(changing(self), statement);
    settle(self);
}

void typein_run_forget_future(TypeinRun *self) {
    typein_run_pause(self);
    debugger_forget_future(changing(self));
    settle(self);
}

void typein_run_break_on_change(TypeinRun *self, const WatchTarget *watched) {
    debugger_break_on_change(self->debugger, watched, NULL, NULL);
    settle(self);
}

void typein_run_delete_breakpoint(TypeinRun *self, guint id) {
    debugger_delete_breakpoint(self->debugger, id);
    settle(self);
}

// The object

static void finalize(GObject *object) {
    TypeinRun *self = TYPEIN_RUN(object);
    g_clear_handle_id(&self->counter, g_source_remove);
    typein_run_set_drive(self, NULL);
    debugger_free(changing(self));
    g_array_unref(self->tones);
    g_free(self->question);
    g_clear_pointer(&self->names, user_names_free);
    G_OBJECT_CLASS(typein_run_parent_class)->finalize(object);
}

static void typein_run_class_init(TypeinRunClass *class) {

    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void typein_run_init(TypeinRun *self) {
    g_autoptr(Program) empty = program_parse_text("", NULL);
    self->debugger = debugger_new(empty, 0);
    self->speed = SPEED_PERIOD;
    self->tones = debugger_take_sound(self->debugger);
}

TypeinRun *typein_run_new(void) {
    return g_object_new(TYPEIN_TYPE_RUN, NULL);
}

static void carry_stops_on_change(const Debugger *from, Debugger *to) {
    while (debugger_breakpoint_count(to) > 0)
        debugger_delete_breakpoint(to, debugger_breakpoint(to, 0)->id);
    for (guint i = 0; i < debugger_breakpoint_count(from); i++) {
        const Breakpoint *breakpoint = debugger_breakpoint(from, i);
        if (breakpoint->kind == BREAK_ON_CHANGE)
            debugger_enable_breakpoint(
                to, debugger_break_on_change(to, &breakpoint->watched, breakpoint->condition, NULL),
                !breakpoint->is_disabled);
        else if (breakpoint->kind == BREAK_AT_ADDRESS)
            debugger_enable_breakpoint(to, debugger_break_at_address(to, breakpoint->address, NULL, NULL),
                                       !breakpoint->is_disabled);
    }
}

void typein_run_load(TypeinRun *self, Debugger *debugger) {
    debugger_free(typein_run_exchange(self, debugger));
}

Debugger *typein_run_exchange(TypeinRun *self, Debugger *debugger) {
    carry_stops_on_change(self->debugger, debugger);
    typein_run_set_drive(self, NULL);
    Debugger *old = changing(self);
    debugger_pause(old);
    self->debugger = debugger;
    g_array_unref(self->tones);
    self->tones = debugger_take_sound(debugger); // or all that it has run would be heard at once
    self->furthest_step = 0;
    self->state = RUN_STOPPED;
    typed_input_clear(&self->driver.typed);
    driver_stop(&self->driver);
    silence(self);
    driver_emit(&self->driver, SIGNAL_LOADED);
    if (debugger_is_moving(debugger))
        search(self);
    else
        settle(self);
    return old;
}

Debugger *typein_run_get_debugger(TypeinRun *self) {
    return self->debugger;
}

const Machine *typein_run_get_machine(TypeinRun *self) {
    return debugger_machine(self->debugger);
}

RunState typein_run_get_state(TypeinRun *self) {
    return self->state;
}

const Recent *typein_run_get_recent(TypeinRun *self) {
    if (!self->recent)
        self->recent = recent_new(self->debugger);
    return self->recent;
}

const guint64 *typein_run_get_counts(TypeinRun *self) {
    return debugger_counts(self->debugger);
}

const GArray *typein_run_get_tones(TypeinRun *self) {
    return self->tones;
}

bool typein_run_is_over(TypeinRun *self) {
    MachineStatus status = machine_status(typein_run_get_machine(self));
    return (status == MACHINE_ENDED || status == MACHINE_FAILED) && debugger_is_live(self->debugger);
}

bool typein_run_is_racing(TypeinRun *self) {
    return self->state == RUN_SEARCHING || (self->state == RUN_MOVING && self->speed > SPEED_SLOW_MOTION);
}

const char *typein_run_get_question(TypeinRun *self) {
    return self->question;
}

Speed typein_run_get_speed(TypeinRun *self) {
    return self->speed;
}

void typein_run_set_speed(TypeinRun *self, Speed speed) {
    self->speed = speed;
    restart_pace(self);
    driver_emit(&self->driver, SIGNAL_CHANGED);
}

void typein_run_set_speaker(TypeinRun *self, Speaker *speaker) {
    silence(self);
    self->speaker = speaker;
}
