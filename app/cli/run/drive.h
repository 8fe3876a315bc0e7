// The folder that is a run's disk. It is written to only if --disk named it.
#pragma once

#include "app/common/host_folder.h"
#include "interp/machine/machine.h"

typedef struct {
    HostFolder *folder;
    bool is_written_through;
    gint64 written_at; // by the monotonic clock
} Drive;

// `disk` is the option, and may be NULL.
Drive drive_open(const char *disk, const char *listing_path);
void drive_clear(Drive *drive);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Drive, drive_clear)

DiskSource *drive_source(const Drive *drive);

// For a machine at the live end of a run that has stopped: its files are written as if it had closed them.
// Says what could not be written, and then returns false.
bool drive_write(Drive *drive, const Machine *machine);

// Writes when the machine waits, and once a second while it runs. What fails is left for drive_write().
void drive_keep_up(Drive *drive, const Machine *machine);
