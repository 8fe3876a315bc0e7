// What the routines for files share.
#pragma once

#include "interp/builtins/call.h"

enum {
    DISK_WORK = 200 // of a statement that moves the head
};

// arguments.c

// Stops the run if the host has given the machine no disk. That is no BASIC error, and is not trapped.
BasicError require_disk(Call *call);

// A path whose folder exists, and that the host does not refuse. `extension` is for a name that has no dot,
// and may be NULL.
BasicError dos_find_path(Call *call, Text spelling, PathForm form, const char *extension, DiskPath *path);
BasicError take_path(Call *call, guint position, PathForm form, const char *extension, DiskPath *path);

// The same for a file that exists.
BasicError dos_find_file(Call *call, Text spelling, const char *extension, const DiskEntry **file);
BasicError take_file(Call *call, guint position, const char *extension, const DiskEntry **file);

// Makes or replaces a whole file, which must not be open.
BasicError save_file(Call *call, guint position, const char *extension, Text bytes);

// Explains an error of the disk's, and passes ERR_NONE through.
BasicError explain_disk(Call *call, BasicError error);
BasicError check_not_refused(Call *call, const DiskPath *path);

// A file that is open in one of `modes`. `if_closed` is ERR_BAD_FILE_NUMBER or ERR_BAD_FILE_MODE.
BasicError find_channel(Call *call, guint number, FileMode modes, BasicError if_closed, Channel **channel);
BasicError take_channel(Call *call, guint position, FileMode modes, BasicError if_closed, Channel **channel);

// The file of the PRINT# or INPUT# in progress. A direct statement may have closed it while the statement
// waited.
BasicError selected_channel(Call *call, FileMode modes, Channel **channel);

// folders.c

// Adds the DiskPath of each file that a name with wildcards stands for. That there is none is an error.
BasicError dos_find_files(Call *call, Text spelling, GArray *paths);
BasicError dos_delete(Call *call, Text spelling);
BasicError dos_rename(Call *call, const DiskPath *from, const DiskPath *to);
BasicError dos_make_folder(Call *call, Text spelling);
BasicError dos_change_folder(Call *call, Text spelling);
BasicError dos_remove_folder(Call *call, Text spelling);

// open.c

// Opens a closed channel on a file of the disk, as the 8-bit BASICs do. `length` is that of a record.
BasicError channel_connect(Call *call, Channel *channel, FileMode mode, const DiskPath *path, guint length);

// The mode that the letter of OPEN's short form asks for.
BasicError take_mode(Call *call, guint position, FileMode *mode);

// print.c

void printer_write(Printer *printer, int width, guint8 byte);

// programs.c. Both go to the first line, and keep the variables and the open files.

BasicError restart_with_variables(Call *call);
BasicError overlay_program(Call *call, const DiskEntry *file);

// sharing.c

BasicError check_not_open(Call *call, const DiskPath *path);

// Whether the file may be opened so, given how it is open already.
BasicError check_sharing(Call *call, const Channel *wanted);

// Whether this channel may read or write now. `record` is 0 for a sequential file.
BasicError check_right(Call *call, const Channel *channel, FileRights right, guint record);

// The same for PRINT# and INPUT#, which on a random file use only its record.
BasicError check_stream_right(Call *call, const Channel *channel, FileRights right);
Routine lock_records, unlock_records;

// records.c

// Changes part of the record, and the variables that lie over it.
void record_write(Machine *machine, Channel *channel, size_t offset, Text bytes);

// Stores what LSET, RSET or MID$ has made of a string: through the record, if the variable lies over one.
void store_in_place(Machine *machine, ValuePlace place, Text text);
Routine define_fields;

// For a variable that FIELD may have named: after an assignment to it, and after a SWAP.
Routine run_leave_field, run_swap_fields;

// To a disk file, a record or NUL. A failure goes to `call->error`.
void channel_print(Call *call, Channel *channel, Text text);

// reading.c

// INPUT$ from anything but the keyboard.
BasicError give_characters(Call *call, Channel *channel, guint count);
Routine end_of_file;
