#include "app/gui/run/pacer.h"

enum {
    LAG_LIMIT = G_USEC_PER_SEC / 4
};

// Progress in a real second.
static const double rates[] = {
    [SPEED_CRAWL] = 3,
    [SPEED_SLOW_MOTION] = 20,
    [SPEED_QUARTER] = G_USEC_PER_SEC / 4.0,
    [SPEED_PERIOD] = G_USEC_PER_SEC,
    [SPEED_TENFOLD] = G_USEC_PER_SEC * 10.0,
};

static bool counts_statements(Speed speed) {
    return speed <= SPEED_SLOW_MOTION;
}

static gint64 progress_of(Speed speed, const Machine *machine) {
    return counts_statements(speed) ? (gint64)machine_steps(machine) : machine_clock(machine);
}

Pacer pacer_start(Speed speed, gint64 now, const Machine *machine) {
    return (Pacer){speed, now, progress_of(speed, machine)};
}

bool pacer_limit(Pacer *pacer, gint64 now, const Machine *machine, Slice *slice) {
    if (pacer->speed == SPEED_UNLIMITED)
        return true;
    double rate = rates[pacer->speed] / G_USEC_PER_SEC;
    gint64 progress = progress_of(pacer->speed, machine);
    gint64 due = pacer->progress + 1 + (gint64)((double)(now - pacer->real) * rate);
    gint64 furthest = progress + 1 + (gint64)(LAG_LIMIT * rate);
    if (due > furthest) {
        pacer->progress -= due - furthest;
        due = furthest;
    }
    if (counts_statements(pacer->speed))
        slice->steps = MAX(due - progress, 0);
    else
        slice->until_clock = due;
    return due > progress;
}
