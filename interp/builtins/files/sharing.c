// One file under several numbers: OPEN's ACCESS and LOCK, and LOCK and UNLOCK of records, as under SHARE.
#include "interp/builtins/files/files.h"

enum {
    LAST_LOCKED_RECORD = (1 << 25) - 2,
    LOCK_LIMIT = 256,
};

static const RecordRange whole_file = {0, G_MAXUINT32};

// The next channel above `*number` that has the file open, or NULL.
static const Channel *next_holder(const Call *call, const DiskPath *path, guint *number) {
    const Channels *channels = &call->machine->channels;
    while (++*number <= channels_count(channels)) {
        const Channel *channel = channels_find(channels, *number);
        if (channel && channel->device == DEVICE_DISK && disk_path_equal(&channel->path, path))
            return channel;
    }
    return NULL;
}

BasicError check_not_open(Call *call, const DiskPath *path) {
    guint number = 0;
    if (!next_holder(call, path, &number))
        return ERR_NONE;
    return call_fail(call, ERR_FILE_ALREADY_OPEN, "the file is open as #%u", number);
}

// Either both say how they share the file or neither does, and neither locks what the other does with it.
static bool can_share(const Channel *wanted, const Channel *holder) {
    FileRights barred = holder->sharing & RIGHTS_BOTH;
    return !wanted->sharing == !holder->sharing && !(wanted->sharing & (holder->access ?: RIGHTS_BOTH)) &&
           wanted->sharing != RIGHTS_BOTH && barred != RIGHTS_BOTH && !(barred & wanted->access);
}

BasicError check_sharing(Call *call, const Channel *wanted) {
    if (wanted->mode & (MODE_OUTPUT | MODE_APPEND))
        return check_not_open(call, &wanted->path);
    guint number = 0;
    for (const Channel *holder; (holder = next_holder(call, &wanted->path, &number));) {
        if (!can_share(wanted, holder))
            return call_fail(call, ERR_PERMISSION_DENIED, "the file is open as #%u, and not shared so",
                             number);
    }
    return ERR_NONE;
}

static bool locks_any_of(const Channel *channel, RecordRange range) {
    for (guint i = 0; i < channel->locks->len; i++) {
        RecordRange locked = g_array_index(channel->locks, RecordRange, i);
        if (range.first <= locked.last && locked.first <= range.last)
            return true;
    }
    return false;
}

BasicError check_right(Call *call, const Channel *channel, FileRights right, guint record) {
    if (channel->access && !(channel->access & right))
        return call_fail(call, ERR_PATH_ACCESS, "the ACCESS of its OPEN does not allow this");
    guint number = 0;
    for (const Channel *holder; (holder = next_holder(call, &channel->path, &number));) {
        if (holder != channel && holder->sharing & right)
            return call_fail(call, ERR_PATH_ACCESS, "the OPEN of #%u locks the file against this", number);
        bool binds = record > 0 && holder != channel && (right == RIGHT_WRITE || holder->mode & MODES_READ);
        if (binds && locks_any_of(holder, (RecordRange){record, record}))
            return call_fail(call, ERR_PERMISSION_DENIED, "#%u has locked record %u", number, record);
    }
    return ERR_NONE;
}

BasicError check_stream_right(Call *call, const Channel *channel, FileRights right) {
    bool is_shared = channel->sharing && channel->device == DEVICE_DISK && channel->mode != MODE_RANDOM;
    return is_shared ? check_right(call, channel, right, 0) : ERR_NONE;
}

// A sequential file is locked whole.
static BasicError take_range(Call *call, const Channel *channel, RecordRange *range) {
    double first = is_given(call, 1) ? take_single(call, 1) + 0.5 : 1;
    double last = is_given(call, 2) ? take_single(call, 2) + 0.5 : first;
    TRY(call->error);
    if (MIN(first, last) < 1 || MAX(first, last) > LAST_LOCKED_RECORD)
        return call_fail(call, ERR_BAD_RECORD_NUMBER, "records count from 1 to %d", LAST_LOCKED_RECORD);
    *range = channel->mode == MODE_RANDOM && call->site->count > 1 ? (RecordRange){first, last} : whole_file;
    return ERR_NONE;
}

BasicError lock_records(Call *call) {
    Channel *channel = NULL;
    RecordRange range = whole_file;
    TRY(take_channel(call, 0, MODES_ALL, ERR_BAD_FILE_NUMBER, &channel) ?: take_range(call, channel, &range));
    if (channel->device != DEVICE_DISK || channel->locks->len == LOCK_LIMIT)
        return call_fail(call, ERR_PERMISSION_DENIED, "only a disk file has locks, and %d at most",
                         LOCK_LIMIT);
    guint number = 0;
    for (const Channel *holder; (holder = next_holder(call, &channel->path, &number));) {
        if (locks_any_of(holder, range))
            return call_fail(call, ERR_PERMISSION_DENIED, "#%u has locked some of that already", number);
    }
    g_array_append_val(channel->locks, range);
    return ERR_NONE;
}

BasicError unlock_records(Call *call) {
    Channel *channel = NULL;
    RecordRange range = whole_file;
    TRY(take_channel(call, 0, MODES_ALL, ERR_BAD_FILE_NUMBER, &channel) ?: take_range(call, channel, &range));
    for (guint i = 0; i < channel->locks->len; i++) {
        RecordRange locked = g_array_index(channel->locks, RecordRange, i);
        if (locked.first == range.first && locked.last == range.last) {
            g_array_remove_index(channel->locks, i);
            return ERR_NONE;
        }
    }
    return call_fail(call, ERR_PERMISSION_DENIED, "no LOCK has named just these records");
}
