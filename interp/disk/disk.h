// A machine's disk: its source, and what the run has changed. It is a value, like the machine.
//
// Copies share their entries, and the first write to a shared file duplicates that file alone. Until a run
// changes something, a copy is one reference.
#pragma once

#include "interp/disk/source.h"

enum {
    DISK_CHANGE_LIMIT = 1024 // files and folders that a run has made, changed or removed
};

// All zeros is no disk at all.
typedef struct Disk {
    DiskSource *source;
    GPtrArray *changes; // DiskEntry, by path; may be NULL
    size_t used;        // by the changes
    DiskPath current;   // CHDIR
} Disk;

Disk disk_new(DiskSource *source);
Disk disk_copy(const Disk *disk);
void disk_clear(Disk *disk);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Disk, disk_clear)

// Whether the two have made the same changes.
bool disk_equal(const Disk *left, const Disk *right);

guint disk_change_count(const Disk *disk);
const DiskEntry *disk_change_at(const Disk *disk, guint index);

// Never NULL, and good until the disk changes.
const DiskEntry *disk_find(const Disk *disk, const DiskPath *path);

// Whether a folder is there. The top one is not read to find out.
bool disk_has_folder(const Disk *disk, const DiskPath *path);

// The names in a folder, in order, with a backslash after a folder's.
GStrv disk_list(const Disk *disk, const DiskPath *folder);

// These fail with ERR_DISK_FULL or ERR_TOO_MANY_FILES, and then change nothing.

// Replaces whatever is at the path.
BasicError disk_put(Disk *disk, const DiskPath *path, EntryKind kind, Text bytes);

// Into a file, which grows with zeros as needed.
BasicError disk_write(Disk *disk, const DiskPath *path, size_t offset, Text bytes);
BasicError disk_rename(Disk *disk, const DiskPath *from, const DiskPath *to);
