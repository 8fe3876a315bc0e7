// Replays the recent steps once, and keeps the last few accesses to each slot. The replay has a machine of
// its own, whose slots may differ from the debugger's, so a question goes from one to the other by name.
#include "interp/debug/recent.h"

#include "interp/debug/state.h"
#include "interp/state/hardware.h"

enum {
    SNAPSHOTS_BACK = 4, // bounds the time, where statements are slow
};

typedef struct {
    CellAccess access;
    double value; // for a write of a number
} RecentAccess;

struct Recent {
    const Debugger *debugger;
    Cursor cursor;
    guint64 first_step;
    Machine *first;    // as it was then
    GPtrArray *events; // by the cursor's slots: a GArray of RecentAccesses, or NULL
    GArray *marks;     // ScreenMark
    Hardware *before;  // the last statement, or NULL
    guint64 step;      // of the statement being replayed
    Location location;
};

static void keep_last(GArray *list, guint count) {
    if (list->len > count)
        g_array_remove_range(list, 0, list->len - count);
}

static bool get_number(const Machine *machine, ValuePlace place, double *number) {
    Value value;
    if (!machine_get(machine, place, &value) || value.is_text)
        return false;
    *number = number_to_double(value.number);
    return true;
}

static GArray *events_of(const Recent *recent, SlotId slot) {
    return slot < recent->events->len ? g_ptr_array_index(recent->events, slot) : NULL;
}

static void note_access(void *context, const Machine *machine, ValuePlace place, AccessKind kind) {
    Recent *recent = context;
    if (place.cell == NO_CELL && kind == ACCESS_READ)
        return;
    if (place.slot >= recent->events->len)
        g_ptr_array_set_size(recent->events, place.slot + 1);
    if (!events_of(recent, place.slot))
        g_ptr_array_index(recent->events, place.slot) = g_array_new(FALSE, FALSE, sizeof(RecentAccess));
    RecentAccess event = {{recent->step, place.cell, kind}};
    if (kind == ACCESS_WRITE)
        get_number(machine, place, &event.value);
    GArray *events = events_of(recent, place.slot);
    g_array_append_val(events, event);
    if (events->len >= 2 * RECENT_STEPS) // a GET or a PUT uses thousands of cells
        keep_last(events, RECENT_STEPS);
}

static void note_touch(void *context, ScreenTouch touch) {
    Recent *recent = context;
    ScreenMark mark = {touch.is_seed ? MARK_SEED : MARK_PROBE,
                       recent->step,
                       recent->location,
                       touch.x,
                       touch.y,
                       touch.colour};
    g_array_append_val(recent->marks, mark);
}

static const Snapshot *choose_start(const History *history, guint64 step) {
    guint index = history_find_before(history, step);
    for (guint back = 0; back < SNAPSHOTS_BACK && index > 0; back++, index--) {
        const Snapshot *snapshot = history_snapshot(history, index);
        if (snapshot->follows_gap || step - snapshot->step >= RECENT_STEPS)
            break;
    }
    return history_snapshot(history, index);
}

// Marks are about the picture that they were made on.
static bool has_cleared_screen(const Recent *recent, ScreenInfo before) {
    ScreenInfo after = hardware_screen(machine_hardware(recent->cursor.machine));
    Location at = recent->location;
    return after.columns != before.columns || after.is_graphics != before.is_graphics ||
           after.pixel_aspect != before.pixel_aspect ||
           (at.statement < at.program->statement_count &&
            at.program->statements[at.statement].keyword == KW_CLS);
}

// Leaves the cursor before any input of `step`.
static void replay_to(Recent *recent, guint64 step, const Observer *observer) {
    Cursor *cursor = &recent->cursor;
    const History *history = &recent->debugger->history;
    while ((recent->step = cursor_step(cursor)) < step) {
        guint64 count = observer ? 1 : step - recent->step;
        recent->location = machine_location(cursor->machine);
        bool has_marks = recent->marks->len > 0;
        ScreenInfo before = has_marks ? hardware_screen(machine_hardware(cursor->machine)) : (ScreenInfo){0};
        if (!cursor_move(cursor, history, (StepRange){count, count}, observer))
            break;
        if (has_marks && has_cleared_screen(recent, before))
            g_array_set_size(recent->marks, 0);
    }
}

static void free_events(gpointer events) {
    if (events)
        g_array_unref(events);
}

Recent *recent_new(const Debugger *debugger) {
    guint64 end = debugger_step(debugger);
    const Snapshot *start = choose_start(&debugger->history, end);
    Recent *recent = g_new0(Recent, 1);
    recent->debugger = debugger;
    recent->cursor = cursor_copy(start->state);
    recent->first_step = end - MIN(end - start->step, RECENT_STEPS);
    recent->events = g_ptr_array_new_with_free_func(free_events);
    recent->marks = g_array_new(FALSE, FALSE, sizeof(ScreenMark));

    Observer observer = {.accessed = note_access, .touched = note_touch, .context = recent};
    replay_to(recent, recent->first_step, NULL);
    cursor_drain(&recent->cursor, NULL);
    recent->first = machine_copy(recent->cursor.machine);
    if (end > 0) {
        replay_to(recent, end - 1, &observer);
        cursor_drain(&recent->cursor, NULL);
        recent->before = hardware_copy(machine_hardware(recent->cursor.machine));
        replay_to(recent, end, &observer);
    }
    keep_last(recent->marks, RECENT_LIMIT);
    return recent;
}

void recent_free(Recent *recent) {
    cursor_clear(&recent->cursor);
    machine_free(recent->first);
    g_ptr_array_unref(recent->events);
    g_array_unref(recent->marks);
    hardware_free(recent->before);
    g_free(recent);
}

static void add_sample(GArray *samples, NumberSample sample) {
    if (samples->len == 0 || g_array_index(samples, NumberSample, samples->len - 1).value != sample.value)
        g_array_append_val(samples, sample);
}

static void sample_machine(GArray *samples, const WatchTarget *watched, const Machine *machine) {
    ValuePlace place;
    NumberSample sample = {machine_steps(machine)};
    if (watch_target_find(watched, machine, &place) && get_number(machine, place, &sample.value))
        add_sample(samples, sample);
}

static void sample_writes(GArray *samples, const WatchTarget *watched, const Recent *recent) {
    ValuePlace place;
    const GArray *events =
        watch_target_find(watched, recent->cursor.machine, &place) ? events_of(recent, place.slot) : NULL;
    for (guint i = 0; events && i < events->len; i++) {
        const RecentAccess *event = &g_array_index(events, RecentAccess, i);
        if (event->access.kind == ACCESS_WRITE && event->access.cell == place.cell)
            add_sample(samples, (NumberSample){event->access.step, event->value});
    }
}

GArray *recent_values(const Recent *recent, ValuePlace place) {
    const History *history = &recent->debugger->history;
    const Machine *machine = debugger_machine(recent->debugger);
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(NumberSample));
    double now = 0;
    if (!get_number(machine, place, &now))
        return samples;
    WatchTarget watched = watch_target_of_place(machine, place);
    for (guint i = 0; i < history->snapshots->len && history_snapshot(history, i)->step < recent->first_step;
         i++)
        sample_machine(samples, &watched, ((const Cursor *)history_snapshot(history, i)->state)->machine);
    sample_machine(samples, &watched, recent->first);
    sample_writes(samples, &watched, recent);
    add_sample(samples, (NumberSample){machine_steps(machine), now});
    keep_last(samples, RECENT_LIMIT);
    return samples;
}

GArray *recent_accesses(const Recent *recent, SlotId array) {
    const Machine *machine = debugger_machine(recent->debugger);
    GArray *accesses = g_array_new(FALSE, FALSE, sizeof(CellAccess));
    const ArrayShape *shape = machine_array_shape(machine, array);
    if (!shape)
        return accesses;
    WatchTarget watched = watch_target_of_place(machine, (ValuePlace){array, 0});
    const GArray *events = events_of(recent, watch_target_slot(&watched, recent->cursor.machine));
    for (guint i = events ? events->len - MIN(events->len, RECENT_LIMIT) : 0; events && i < events->len;
         i++) {
        CellAccess access = g_array_index(events, RecentAccess, i).access;
        if ((guint)access.cell < shape->cell_count) // it may have been erased and made smaller since
            g_array_append_val(accesses, access);
    }
    return accesses;
}

const ScreenMark *recent_marks(const Recent *recent, guint *count) {
    *count = recent->marks->len;
    return (const ScreenMark *)recent->marks->data;
}

static void add_pixel(Drawing *drawing, int x, int y) {
    drawing->is_changed[y * drawing->width + x] = true;
    drawing->left = MIN(drawing->left, x);
    drawing->top = MIN(drawing->top, y);
    drawing->right = MAX(drawing->right, x);
    drawing->bottom = MAX(drawing->bottom, y);
}

Drawing *recent_drawing(const Recent *recent) {
    const Hardware *hardware = machine_hardware(recent->cursor.machine);
    if (!recent->before || hardware_equal(recent->before, hardware))
        return NULL;
    g_autofree Framebuffer *before = hardware_render(recent->before);
    g_autofree Framebuffer *after = hardware_render(hardware);
    if (before->width != after->width || before->height != after->height)
        return NULL;
    g_autofree Drawing *drawing = g_malloc0(sizeof *drawing + after->width * after->height);
    *drawing = (Drawing){after->width, after->height, after->width, after->height, -1, -1};
    for (int i = 0; i < after->width * after->height; i++) {
        if (before->pixels[i] != after->pixels[i])
            add_pixel(drawing, i % after->width, i / after->width);
    }
    return drawing->right >= 0 ? g_steal_pointer(&drawing) : NULL;
}
