// Holds a run to a speed. The two slowest count statements; the others follow the machine's own clock.
//
// Real time is passed in, in microseconds.
#pragma once

#include "interp/debug/debugger.h"

typedef enum {
    SPEED_CRAWL,
    SPEED_SLOW_MOTION,
    SPEED_QUARTER,
    SPEED_PERIOD,
    SPEED_TENFOLD,
    SPEED_UNLIMITED,
} Speed;

typedef struct {
    Speed speed;
    gint64 real;
    gint64 progress; // at `real`: statements, or the machine's clock
} Pacer;

Pacer pacer_start(Speed speed, gint64 now, const Machine *machine);

// Limits `slice` to what is due by `now`, or returns false if nothing is. Time that was lost, as to a busy
// host, is not made up with a burst.
bool pacer_limit(Pacer *pacer, gint64 now, const Machine *machine, Slice *slice);
