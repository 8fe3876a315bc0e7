#include "app/cli/run/pace.h"

enum {
    LAG_LIMIT = G_USEC_PER_SEC / 4 // time lost beyond this, as to Ctrl-Z, is not made up
};

Pace pace_start(const Session *session) {
    return (Pace){g_get_monotonic_time(), machine_clock(session->machine)};
}

// The real time until the machine's next statement is due; negative if it is late.
static gint64 lead(const Pace *pace, const Session *session) {
    double speed = session->options->speed;
    if (speed == 0)
        return 0;
    return pace->real + (gint64)((double)(machine_clock(session->machine) - pace->virtual) / speed) -
           g_get_monotonic_time();
}

gint64 pace_run(Pace *pace, Session *session) {
    if (lead(pace, session) < -LAG_LIMIT)
        *pace = pace_start(session);
    gint64 frame_end = g_get_monotonic_time() + FRAME_MICROSECONDS;
    guint64 steps = session->options->speed == 0 ? SLICE_STEPS : 1;
    while (lead(pace, session) <= 0 && g_get_monotonic_time() < frame_end) {
        if (session_run(session, steps) != MACHINE_READY || !session_has_steps_left(session))
            return 0;
    }
    return lead(pace, session) > 0 ? MAX(frame_end - g_get_monotonic_time(), 0) : 0;
}

void pace_resume(Pace *pace, Session *session) {
    if (!session->options->text.seed)
        machine_pass_time(session->machine, -lead(pace, session));
    *pace = pace_start(session);
}
