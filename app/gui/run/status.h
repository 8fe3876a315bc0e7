// What a run is doing, or why it has stopped, in words.
#pragma once

#include "app/gui/run/run.h"

typedef struct {
    char *headline; // "Breakpoint at line 380"
    char *detail;   // may be empty
    bool is_trouble;
} Status;

Status status_of(TypeinRun *run);
void status_clear(Status *status);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Status, status_clear)
