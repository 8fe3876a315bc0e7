// FIELD. The original points a variable into the record. Here the variable keeps its own bytes, and whatever
// changes the record stores them again, so that reading and assigning strings cost nothing extra. A variable
// that no longer holds its part of the record must have been assigned to, and has left the field.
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

static void attach(Machine *machine, Channel *channel, FieldVariable field) {
    guint index = 0;
    Channel *former = find_field(machine, field.place, &index);
    if (former)
        g_array_remove_index(former->fields, index);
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
        if (offset + length > channel->record->len)
            return call_fail(call, ERR_FIELD_OVERFLOW, "the fields take %u bytes, and a record has %u",
                             offset + length, channel->record_length);
        attach(call->machine, channel, (FieldVariable){place, offset, length});
        offset += length;
    }
    return ERR_NONE;
}
