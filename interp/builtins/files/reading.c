// INPUT#, LINE INPUT#, INPUT$ and EOF. They read a sequential file, a random file's record, or a line that
// has been gathered from the keyboard.
//
// A line ends at CR or CR LF. LF CR continues it, and so does a lone LF, unless the file has no CR at all.
#include "interp/builtins/files/files.h"

enum {
    END = -1
};

typedef struct {
    Channel *channel;
    Text text;
} Reader;

typedef struct {
    char bytes[STRING_LIMIT];
    size_t length;
} Item;

static Reader reader_of(const Call *call, Channel *channel) {
    if (channel->mode == MODE_RANDOM)
        return (Reader){channel, {channel->record->str, channel->record_length}};
    if (channel->device == DEVICE_DISK)
        return (Reader){channel, disk_entry_text(disk_find(&call->machine->disk, &channel->path))};
    return (Reader){channel, {channel->typed->str, channel->typed->len}};
}

static int peek_byte(const Reader *reader) {
    guint position = reader->channel->position;
    int byte = position < reader->text.length ? (guint8)reader->text.bytes[position] : END;
    return byte == END_OF_FILE_MARK && reader->channel->mode != MODE_RANDOM ? END : byte;
}

static int peek(const Reader *reader) {
    int byte = peek_byte(reader);
    return byte == '\n' && reader->channel->has_bare_line_feeds ? '\r' : byte;
}

static bool skip(Reader *reader, int wanted) {
    bool is_there = peek(reader) == wanted;
    reader->channel->position += is_there;
    return is_there;
}

static int next(Reader *reader) {
    int byte = peek(reader);
    reader->channel->position += byte != END;
    return byte;
}

static bool skip_line_end(Reader *reader) {
    if (!skip(reader, '\r'))
        return false;
    skip(reader, '\n');
    return true;
}

static BasicError fail_past_end(Call *call, const Channel *channel) {
    if (channel->mode == MODE_RANDOM)
        return call_fail(call, ERR_FIELD_OVERFLOW, "the record has been read to its end");
    return call_fail(call, ERR_INPUT_PAST_END, "the file has been read to its end; EOF() tells when");
}

// INPUT# and LINE INPUT# overflow as soon as they have read a record's last byte.
static bool has_used_up_record(const Reader *reader) {
    return reader->channel->mode == MODE_RANDOM && peek(reader) == END;
}

// Gathers keys, unseen, until there is a line to read.
static BasicError await_line(Call *call, Channel *channel) {
    GString *typed = channel->typed;
    g_string_erase(typed, 0, channel->position);
    channel->position = 0;
    while (typed->len < STRING_LIMIT && !memchr(typed->str, '\r', typed->len)) {
        if (keyboard_is_empty(&call->machine->keyboard))
            return call_wait(call, MACHINE_WANTS_KEY);
        Key key = machine_next_key(call->machine);
        if (key != KEY_NONE && key < KEY_SPECIAL)
            g_string_append_c(typed, key);
    }
    return ERR_NONE;
}

static BasicError start_reading(Call *call, Reader *reader) {
    Channel *channel = NULL;
    TRY(selected_channel(call, MODES_READ, &channel));
    TRY(check_stream_right(call, channel, RIGHT_READ));
    if (channel->device == DEVICE_KEYBOARD)
        TRY(await_line(call, channel));
    *reader = reader_of(call, channel);
    return ERR_NONE;
}

// Returns the last character that it passed, or END.
static int skip_blanks(Reader *reader) {
    int last = END;
    while (peek(reader) == ' ' || peek(reader) == '\n' || peek(reader) == 0) {
        last = next(reader);
        if (last == '\n')
            skip(reader, '\r');
    }
    return last;
}

static void skip_separator(Reader *reader) {
    while (skip(reader, ' ')) {
    }
    if (!skip(reader, ','))
        skip_line_end(reader);
}

static void read_quoted(Reader *reader, Item *item) {
    while (item->length < STRING_LIMIT) {
        int byte = next(reader);
        if (byte == '"')
            skip_separator(reader);
        if (byte == '"' || byte == END)
            return;
        if (byte != 0)
            item->bytes[item->length++] = byte;
    }
}

// A blank ends a number.
static void read_unquoted(Reader *reader, bool is_number, Item *item) {
    while (item->length < STRING_LIMIT) {
        int byte = peek(reader);
        if (byte == END || byte == ',' || byte == '\r' || (byte == ' ' && is_number)) {
            skip_separator(reader);
            return;
        }
        if (next(reader) == '\n')
            skip(reader, '\r');
        else if (byte != 0)
            item->bytes[item->length++] = byte;
    }
}

// As VAL does, it takes what it can of a number and ignores the rest.
static BasicError give_item(Call *call, const Item *item, bool is_quoted) {
    ValueType type = call->site->result.type;
    Value value;
    DataItem data = {item->bytes, item->length, is_quoted};
    BasicError error = convert_item(call->machine->dialect, data, type, &value);
    TRY(call_survive(call, error == ERR_SYNTAX ? ERR_NONE : error));
    return give_value(call, value);
}

BasicError run_file_item(Call *call) {
    Reader reader = {0};
    TRY(start_reading(call, &reader));
    bool is_number = call->site->result.type != TYPE_STRING;
    int blank = skip_blanks(&reader);
    bool is_escaped = blank == '\n' || blank == 0;
    if (peek(&reader) == END && !is_escaped)
        return fail_past_end(call, reader.channel);
    Item item = {.length = 0};
    bool is_quoted = !is_number && !is_escaped && skip(&reader, '"');
    if (is_quoted)
        read_quoted(&reader, &item);
    else
        read_unquoted(&reader, is_number, &item);
    if (has_used_up_record(&reader))
        return fail_past_end(call, reader.channel);
    return give_item(call, &item, is_quoted);
}

BasicError run_file_line(Call *call) {
    if (call->site->result.type != TYPE_STRING)
        return ERR_TYPE_MISMATCH;
    Reader reader = {0};
    TRY(start_reading(call, &reader));
    if (peek(&reader) == END)
        return fail_past_end(call, reader.channel);
    Item line = {.length = 0};
    for (int last = END; line.length < STRING_LIMIT && peek(&reader) != END;) {
        if (last != '\n' && skip_line_end(&reader))
            break;
        last = next(&reader);
        line.bytes[line.length++] = last;
    }
    if (has_used_up_record(&reader))
        return fail_past_end(call, reader.channel);
    return give_text(call, (Text){line.bytes, line.length});
}

BasicError give_characters(Call *call, Channel *channel, guint count) {
    TRY(check_stream_right(call, channel, RIGHT_READ));
    Reader reader = reader_of(call, channel);
    guint start = channel->position;
    for (; channel->position < start + count; channel->position++) {
        if (peek_byte(&reader) == END)
            return fail_past_end(call, channel);
    }
    return give_text(call, (Text){reader.text.bytes + start, count});
}

// A random file has ended once GET has gone past its last byte.
BasicError end_of_file(Call *call) {
    if (take_integer(call, 0) == 0)
        return give_integer(call, 0);
    Channel *channel = NULL;
    TRY(take_channel(call, 0, MODES_READ, ERR_BAD_FILE_NUMBER, &channel));
    if (channel->mode == MODE_RANDOM) {
        size_t size = disk_find(&call->machine->disk, &channel->path)->bytes->len;
        return give_integer(call, -((size_t)channel->record_number * channel->record_length > size));
    }
    Reader reader = reader_of(call, channel);
    return give_integer(call, -(channel->device != DEVICE_KEYBOARD && peek(&reader) == END));
}
