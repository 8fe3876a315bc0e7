// GET and PUT of a random file's records.
#include "interp/builtins/files/files.h"

enum {
    LAST_RECORD = 1 << 25
};

// Moves to the record that the statement names, or else to the next.
static BasicError seek(Call *call, FileRights right, Channel **channel, size_t *offset) {
    TRY(take_channel(call, 0, MODE_RANDOM, ERR_BAD_FILE_MODE, channel));
    double wanted = is_given(call, 1) ? take_single(call, 1) + 0.5 : (*channel)->record_number + 1;
    TRY(call->error);
    if (wanted < 1 || wanted >= LAST_RECORD + 1)
        return call_fail(call, ERR_BAD_RECORD_NUMBER, "records count from 1 to %d", LAST_RECORD);
    TRY(check_right(call, *channel, right, wanted));
    (*channel)->record_number = wanted;
    (*channel)->position = (*channel)->column = 0;
    *offset = (size_t)((*channel)->record_number - 1) * (*channel)->record_length;
    return ERR_NONE;
}

// What lies past the end of the file reads as zeros.
static BasicError get_record(Call *call) {
    Channel *channel = NULL;
    size_t offset = 0;
    TRY(seek(call, RIGHT_READ, &channel, &offset));
    Text file = disk_entry_text(disk_find(&call->machine->disk, &channel->path));
    g_autofree char *record = g_malloc0(channel->record_length);
    if (offset < file.length)
        memcpy(record, file.bytes + offset, MIN(channel->record_length, file.length - offset));
    record_write(call->machine, channel, 0, (Text){record, channel->record_length});
    return ERR_NONE;
}

static BasicError put_record(Call *call) {
    Channel *channel = NULL;
    size_t offset = 0;
    TRY(seek(call, RIGHT_WRITE, &channel, &offset));
    Text record = {channel->record->str, channel->record_length};
    return explain_disk(call, disk_write(&call->machine->disk, &channel->path, offset, record));
}

const Builtin record_builtins[] = {
    {COMMAND(FIELD) = define_fields},   {COMMAND(GET_RECORD) = get_record, .work = DISK_WORK / 4},
    {COMMAND(LOCK) = lock_records},     {COMMAND(PUT_RECORD) = put_record, .work = DISK_WORK / 4},
    {COMMAND(UNLOCK) = unlock_records}, {0},
};
