// A folder of the host's as a disk. This is the only code that touches the host's files for a run, and no
// machine calls it but through its DiskSource.
//
// A host name is never built from a program's text: it is found by scanning a folder, or for a new file is a
// DosName. Links and special files are refused, and names that DOS can't spell, such as `.git`, are not seen.
#pragma once

#include "interp/disk/disk.h"

enum {
    FOLDER_NAME_LIMIT = 20000
};

typedef struct HostFolder HostFolder;

// Nothing is read until a program asks.
HostFolder *host_folder_new(const char *path);
void host_folder_free(HostFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HostFolder, host_folder_free)

// It may outlive the folder.
DiskSource *host_folder_source(const HostFolder *folder);

// Makes the folder hold what the disk does, which must have this folder's source. Each file is replaced
// whole or not at all. It writes all that it can, and reports the first failure, with the file's name.
bool host_folder_write(HostFolder *folder, const Disk *disk, GError **error);

// The folder that a listing is in. Standard input, under any of its names, is in the current one.
char *listing_folder(const char *listing_path);

// To be read and never written. With a NULL path the disk is empty.
DiskSource *disk_source_in(const char *folder_path);
DiskSource *disk_source_beside(const char *listing_path);
