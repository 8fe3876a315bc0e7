#include "app/cli/run/drive.h"

#include "app/cli/command.h"

Drive drive_open(const char *disk, const char *listing_path) {
    g_autofree char *beside = listing_folder(listing_path);
    return (Drive){host_folder_new(disk ?: beside), disk != NULL, g_get_monotonic_time()};
}

void drive_clear(Drive *drive) {
    g_clear_pointer(&drive->folder, host_folder_free);
    drive->is_written_through = false;
}

DiskSource *drive_source(const Drive *drive) {
    return host_folder_source(drive->folder);
}

bool drive_write(Drive *drive, const Machine *machine) {
    if (!drive->is_written_through)
        return true;
    g_autoptr(GError) error = NULL;
    g_autoptr(Machine) finished = machine_copy(machine);
    machine_close_files(finished);
    if (host_folder_write(drive->folder, machine_disk(finished), &error))
        return true;
    command_fail("%s", error->message);
    return false;
}

void drive_keep_up(Drive *drive, const Machine *machine) {
    if (!drive->is_written_through || (machine_status(machine) == MACHINE_READY &&
                                       g_get_monotonic_time() < drive->written_at + G_TIME_SPAN_SECOND))
        return;
    host_folder_write(drive->folder, machine_disk(machine), NULL);
    drive->written_at = g_get_monotonic_time();
}
