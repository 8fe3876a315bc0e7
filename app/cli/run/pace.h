// Keeps a machine's virtual time in step with the player's.
#pragma once

#include "app/cli/run/session.h"

enum {
    FRAME_MICROSECONDS = 16667
};

// A real time and a virtual time that belong together.
typedef struct {
    gint64 real, virtual;
} Pace;

Pace pace_start(const Session *session);

// Runs the statements that are due, for a frame at most. Returns how long the machine should then rest.
gint64 pace_run(Pace *pace, Session *session);

// After the machine has waited for the player. Its clock counts the wait unless --seed has fixed it.
void pace_resume(Pace *pace, Session *session);
