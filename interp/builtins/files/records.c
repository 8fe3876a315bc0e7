// FIELD. The original points a variable into the record. Here the variable keeps its own bytes, and whatever
// changes the record stores them again, so that reading and assigning strings cost nothing extra. An
// assignment to a name that the program's FIELDs use says that it leaves its field. After a CHAIN there may
// be no such FIELD, so a variable that no longer holds its part of the record has left it too.
#include "interp/builtins/files/files.h"

static FieldVariable *field_at(const Channel *channel, guint index) {
    return &g_array_index(channel->fields, FieldVariable, index);
}

static Value field_value(const Channel *channel, const FieldVariable *field) {
    return value_of_text((Text){channel->record->str + field->offset, field->length});
}

static bool is_attached(const Machine *machine, const Channel *channel, const FieldVariable *field) {
    return workspace_holds(&machine->workspace, field->place) &&
           value_equal(workspace_get(&machine->workspace, field->place), field_value(channel, field));
}

static bool overlaps(const FieldVariable *field, size_t offset, size_t length) {
    return field->offset < offset + length && offset < field->offset + field->length;
}

void record_write(Machine *machine, Channel *channel, size_t offset, Text bytes) {
    for (guint i = channel->fields->len; i-- > 0;) {
        const FieldVariable *field = field_at(channel, i);
        if (overlaps(field, offset, bytes.length) && !is_attached(machine, channel, field))
            g_array_remove_index(channel->fields, i);
    }
    memcpy(channel->record->str + offset, bytes.bytes, bytes.length);
    for (guint i = 0; i < channel->fields->len; i++) {
        const FieldVariable *field = field_at(channel, i);
        if (overlaps(field, offset, bytes.length))
            machine_store(machine, field->place, field_value(channel, field));
    }
}

// The channel that has a field for the variable, or NULL.
static Channel *find_field(Machine *machine, ValuePlace place, guint *index) {
    for (guint number = 1; number <= channels_count(&machine->channels); number++) {
        Channel *channel = channels_at(&machine->channels, number);
        for (*index = 0; *index < channel->fields->len; ++*index) {
            ValuePlace other = field_at(channel, *index)->place;
            if (other.slot == place.slot && other.cell == place.cell)
                return channel;
        }
    }
    return NULL;
}

void store_in_place(Machine *machine, ValuePlace place, Text text) {
    guint index = 0;
    Channel *channel = find_field(machine, place, &index);
    if (channel && is_attached(machine, channel, field_at(channel, index))) {
        record_write(machine, channel, field_at(channel, index)->offset, text);
        return;
    }
    if (channel)
        g_array_remove_index(channel->fields, index);
    machine_store(machine, place, value_of_text(text));
}

static void detach(Machine *machine, ValuePlace place) {
    guint index = 0;
    Channel *channel = find_field(machine, place, &index);
    if (channel)
        g_array_remove_index(channel->fields, index);
}

BasicError run_leave_field(Call *call) {
    detach(call->machine, take_place(call, 0));
    return call->error;
}

BasicError run_swap_fields(Call *call) {
    ValuePlace places[] = {take_place(call, 0), take_place(call, 1)};
    FieldVariable *fields[G_N_ELEMENTS(places)];
    for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
        guint index = 0;
        Channel *channel = find_field(call->machine, places[i], &index);
        fields[i] = channel ? field_at(channel, index) : NULL;
    }
    for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
        if (fields[i])
            fields[i]->place = places[1 - i];
    }
    return call->error;
}

static void attach(Machine *machine, Channel *channel, FieldVariable field) {
    detach(machine, field.place);
    g_array_append_val(channel->fields, field);
    machine_store(machine, field.place, field_value(channel, &field));
}

// The arguments are the file, and then widths and variables by turns.
BasicError define_fields(Call *call) {
    Channel *channel = NULL;
    TRY(take_channel(call, 0, MODE_RANDOM, ERR_BAD_FILE_NUMBER, &channel));
    guint32 offset = 0;
    for (guint i = 1; i < call->site->count; i += 2) {
        guint32 length = take_byte(call, i);
        ValuePlace place = take_place(call, i + 1);
        TRY(call->error);
        if (offset + length > channel->record_length)
            return call_fail(call, ERR_FIELD_OVERFLOW, "the fields take %u bytes, and a record has %u",
                             offset + length, channel->record_length);
        attach(call->machine, channel, (FieldVariable){place, offset, length});
        offset += length;
    }
    return ERR_NONE;
}

// GET and PUT of a random file's records.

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

// Where the text of PRINT# and WRITE# goes. On a random file it goes into the record, for PUT to write.

static BasicError print_in_record(Call *call, Channel *channel, Text text) {
    size_t room = channel->record_length - channel->position;
    record_write(call->machine, channel, channel->position, (Text){text.bytes, MIN(text.length, room)});
    channel->position += MIN(text.length, room);
    if (text.length <= room)
        return ERR_NONE;
    return call_fail(call, ERR_FIELD_OVERFLOW, "a record has only %u bytes", channel->record_length);
}

static BasicError print_in_file(Call *call, Channel *channel, Text text) {
    TRY(check_stream_right(call, channel, RIGHT_WRITE));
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
