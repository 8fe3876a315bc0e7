// Where the text of PRINT# and WRITE# goes. On a random file it goes into the record, for PUT to write.
#include "interp/builtins/files/files.h"

static BasicError print_in_record(Call *call, Channel *channel, Text text) {
    size_t room = channel->record_length - channel->position;
    record_write(call->machine, channel, channel->position, (Text){text.bytes, MIN(text.length, room)});
    channel->position += MIN(text.length, room);
    if (text.length <= room)
        return ERR_NONE;
    return call_fail(call, ERR_FIELD_OVERFLOW, "a record has only %u bytes", channel->record_length);
}

static BasicError print_in_file(Call *call, Channel *channel, Text text) {
    TRY(explain_disk(call, disk_write(&call->machine->disk, &channel->path, channel->position, text)));
    channel->position += text.length;
    return ERR_NONE;
}

// The column is a byte, and control characters take none.
void channel_print(Call *call, Channel *channel, Text text) {
    if (channel->device == DEVICE_DISK && !call->error)
        call->error = (channel->mode == MODE_RANDOM ? print_in_record : print_in_file)(call, channel, text);
    for (size_t i = 0; i < text.length; i++)
        channel->column =
            text.bytes[i] == '\r' ? 0 : (guint8)(channel->column + ((guint8)text.bytes[i] >= ' '));
}
