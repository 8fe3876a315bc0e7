#include "interp/debug/history.h"

#include <math.h>

enum {
    SNAPSHOT_BYTES_LIMIT = 160 << 20,
    SNAPSHOT_COUNT_LIMIT = 512,
    INPUT_BYTES_LIMIT = 16 << 20,

    // The larger a machine, the more work it does between two copies, up to a point.
    LEAST_SPACING = 2000,
    MOST_ADDED_SPACING = 10000,
    BYTES_A_MICROSECOND = 64,
};

static void snapshot_clear(gpointer snapshot) {
    cursor_clear(&((Snapshot *)snapshot)->cursor);
}

static void insert_snapshot(History *history, guint index, const Cursor *cursor) {
    Snapshot snapshot = {cursor_copy(cursor), cursor_step(cursor), machine_size(cursor->machine)};
    g_array_insert_val(history->snapshots, index, snapshot);
    history->snapshot_bytes += snapshot.size;
}

static void remove_snapshot(History *history, guint index) {
    history->snapshot_bytes -= history_snapshot(history, index)->size;
    g_array_remove_index(history->snapshots, index);
    if (index < history->snapshots->len)
        g_array_index(history->snapshots, Snapshot, index).follows_gap = true;
}

History history_new(const Cursor *start) {
    History history = {
        .inputs = g_array_new(FALSE, FALSE, sizeof(Input)),
        .snapshots = g_array_new(FALSE, FALSE, sizeof(Snapshot)),
        .snapshot_limit = SNAPSHOT_BYTES_LIMIT,
        .least_spacing = LEAST_SPACING,
    };
    g_array_set_clear_func(history.inputs, (GDestroyNotify)input_clear);
    g_array_set_clear_func(history.snapshots, snapshot_clear);
    insert_snapshot(&history, 0, start);
    return history;
}

void history_clear(History *history) {
    g_array_unref(history->inputs);
    g_array_unref(history->snapshots);
}

bool history_has_room(const History *history, const Input *input) {
    return history->input_bytes + input_size(input) <= INPUT_BYTES_LIMIT;
}

void history_add_input(History *history, Input input) {
    history->input_bytes += input_size(&input);
    g_array_append_val(history->inputs, input);
}

bool history_ends_at(const History *history, const Cursor *cursor) {
    return cursor->inputs_given == history->inputs->len && cursor_step(cursor) >= history->end_step;
}

void history_end_at(History *history, const Cursor *cursor) {
    history->end_step = cursor_step(cursor);
    history->end_waits = cursor_waits(cursor);
    while (history->inputs->len > cursor->inputs_given) {
        history->input_bytes -= input_size(&g_array_index(history->inputs, Input, history->inputs->len - 1));
        g_array_remove_index(history->inputs, history->inputs->len - 1);
    }
    while (history_snapshot(history, history->snapshots->len - 1)->step > history->end_step)
        remove_snapshot(history, history->snapshots->len - 1);
}

guint history_find_before(const History *history, guint64 step) {
    guint low = 0;
    guint high = history->snapshots->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        if (history_snapshot(history, middle)->step < step)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static bool has_had_input_of_its_step(const History *history, const Cursor *cursor) {
    return cursor->inputs_given > 0 &&
           g_array_index(history->inputs, Input, cursor->inputs_given - 1).step == cursor_step(cursor);
}

bool history_wants_snapshot(const History *history, Effort effort, const Cursor *cursor) {
    if (effort.microseconds < history->least_spacing)
        return false;
    size_t size = history_snapshot(history, history_find_before(history, cursor_step(cursor)))->size;
    gint64 added =
        MIN(size / BYTES_A_MICROSECOND, MOST_ADDED_SPACING) * history->least_spacing / LEAST_SPACING;
    return effort.microseconds >= history->least_spacing + added &&
           machine_status(cursor->machine) == MACHINE_READY && !has_had_input_of_its_step(history, cursor);
}

void history_snapshot_at(History *history, Effort *effort, const Cursor *cursor) {
    guint64 step = cursor_step(cursor);
    guint previous = history_find_before(history, step + 1);
    guint64 previous_step = history_snapshot(history, previous)->step;
    if (previous_step <= effort->since_step && previous_step < step) {
        insert_snapshot(history, previous + 1, cursor);
        history_thin(history, step);
    }
    *effort = (Effort){0, step};
}

// Neither the first nor the last.
static guint least_missed(const History *history, guint64 step) {
    guint least = 1;
    double least_loss = INFINITY;
    for (guint i = 1; i + 1 < history->snapshots->len; i++) {
        const Snapshot *snapshot = history_snapshot(history, i);
        double gap = snapshot[1].step - snapshot[-1].step;
        double loss = gap / (fabs((double)snapshot->step - (double)step) + 1);
        if (loss < least_loss) {
            least = i;
            least_loss = loss;
        }
    }
    return least;
}

void history_thin(History *history, guint64 step) {
    while (history->snapshots->len > 2 && (history->snapshots->len > SNAPSHOT_COUNT_LIMIT ||
                                           history->snapshot_bytes > history->snapshot_limit))
        remove_snapshot(history, least_missed(history, step));
}
