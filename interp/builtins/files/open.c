// OPEN and CLOSE, and what can be asked of an open file.
#include "interp/builtins/files/files.h"

enum {
    USUAL_RECORD_LENGTH = 128,
    BLOCK_LENGTH = 128, // what LOC counts in a sequential file
};

// Where the two forms of OPEN have their arguments.
typedef struct {
    FileMode mode;
    guint name, number, record_length;
} OpenForm;

static BasicError connect_device(Call *call, Channel *channel) {
    if (channel->device == DEVICE_CONSOLE)
        channel->device = channel->mode == MODE_INPUT ? DEVICE_KEYBOARD : DEVICE_SCREEN;
    if (channel->device == DEVICE_ABSENT)
        return explain_disk(call, ERR_DEVICE_UNAVAILABLE);
    bool is_read = channel->device == DEVICE_KEYBOARD;
    if (channel->device == DEVICE_NULL && channel->mode == MODE_RANDOM)
        channel->mode = MODE_OUTPUT;
    if (channel->device == DEVICE_NULL)
        return ERR_NONE;
    if (!(channel->mode & (is_read ? MODES_READ : MODES_WRITE)))
        return call_fail(call, ERR_BAD_FILE_MODE, "this device can only be %s", is_read ? "read" : "written");
    if (channel->mode == MODE_APPEND && channel->device == DEVICE_SCREEN)
        return call_fail(call, ERR_BAD_FILE_MODE, "the screen can't be appended to");
    channel->mode = is_read ? MODE_INPUT : MODE_OUTPUT;
    if (channel->device == DEVICE_PRINTER)
        channel->width = call->machine->printer.width;
    if (channel->device == DEVICE_SCREEN)
        channel->width = hardware_screen(call->machine->hardware).columns;
    return ERR_NONE;
}

static void start_reading(Channel *channel, Text file) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    channel->has_bare_line_feeds =
        !memchr(file.bytes, '\r', file.length) && !memchr(file.bytes, END_OF_FILE_MARK, file.length);
    channel->position = g_str_has_prefix(file.bytes, byte_order_mark) ? strlen(byte_order_mark) : 0;
}

// APPEND goes on from the end mark, and whatever follows that is lost.
static BasicError prepare_file(Disk *disk, Channel *channel, const DiskEntry *file) {
    Text text = disk_entry_text(file);
    if (channel->mode == MODE_INPUT) {
        start_reading(channel, text);
        return file->kind == ENTRY_FILE ? ERR_NONE : ERR_FILE_NOT_FOUND;
    }
    if (channel->mode == MODE_RANDOM && file->kind == ENTRY_FILE)
        return ERR_NONE;
    const char *mark = memchr(text.bytes, END_OF_FILE_MARK, text.length);
    if (channel->mode == MODE_APPEND)
        channel->position = mark ? (size_t)(mark - text.bytes) : text.length;
    return disk_put(disk, &channel->path, ENTRY_FILE, (Text){text.bytes, channel->position});
}

static BasicError connect_file(Call *call, guint name, Channel *channel) {
    Disk *disk = &call->machine->disk;
    TRY(take_path(call, name, PATH_PLAIN, NULL, &channel->path));
    if (disk_has_folder(disk, &channel->path))
        return call_fail(call, ERR_PATH_ACCESS, "that is a folder");
    TRY(check_sharing(call, channel));
    return explain_disk(call, prepare_file(disk, channel, disk_find(disk, &channel->path)));
}

static void make_record(Channel *channel) {
    size_t length = channel->mode == MODE_RANDOM ? MAX(channel->record_length, USUAL_RECORD_LENGTH) : 0;
    while (channel->record->len < length)
        g_string_append_c(channel->record, 0);
}

static BasicError open_file(Call *call, OpenForm form) {
    const Stmt *statement = call->site->statement;
    Text name = take_text(call, form.name);
    int number = take_byte(call, form.number);
    int length = is_given(call, form.record_length) ? take_ranged(call, form.record_length, 1, G_MAXINT16)
                                                    : USUAL_RECORD_LENGTH;
    TRY(call->error);
    if (!within(number, 1, CHANNEL_LIMIT))
        return call_fail(call, ERR_BAD_FILE_NUMBER, "a file's number is from 1 to %d", CHANNEL_LIMIT);
    if (name.length == 0)
        return call_fail(call, ERR_BAD_FILE_NUMBER, "the name is empty");
    Channel *channel = channels_at(&call->machine->channels, number);
    if (channel->mode != MODE_CLOSED)
        return call_fail(call, ERR_FILE_ALREADY_OPEN, "file #%d has not been closed", number);
    Channel opened = {form.mode,
                      device_named(name),
                      .access = statement->command.access,
                      .sharing = statement->command.sharing,
                      .width = UNLIMITED_WIDTH,
                      .record_length = length,
                      .record = channel->record,
                      .typed = channel->typed,
                      .fields = channel->fields,
                      .locks = channel->locks};
    TRY(opened.device == DEVICE_DISK ? connect_file(call, form.name, &opened)
                                     : connect_device(call, &opened));
    *channel = opened;
    make_record(channel);
    return ERR_NONE;
}

static FileMode mode_for_letter(char letter) {
    switch (g_ascii_toupper(letter)) {
    case 'I': return MODE_INPUT;
    case 'O': return MODE_OUTPUT;
    case 'A': return MODE_APPEND;
    case 'R': return MODE_RANDOM;
    default: return MODE_CLOSED;
    }
}

static BasicError check_access(Call *call, FileMode mode, FileRights access) {
    FileRights needed = mode == MODE_INPUT ? RIGHT_READ : mode == MODE_OUTPUT ? RIGHT_WRITE : RIGHTS_BOTH;
    if (!access || mode == MODE_RANDOM || access == needed)
        return ERR_NONE;
    return call_fail(call, mode == MODE_APPEND && access == RIGHT_WRITE ? ERR_PATH_ACCESS : ERR_SYNTAX,
                     "this ACCESS does not suit the mode");
}

// OPEN name FOR mode AS number LEN=length
static BasicError open_long(Call *call) {
    const Stmt *statement = call->site->statement;
    FileMode mode = mode_for_letter(keyword_spelling(statement->command.word)[0]);
    TRY(check_access(call, mode, statement->command.access));
    return open_file(call, (OpenForm){mode, .name = 0, .number = 1, .record_length = 2});
}

BasicError take_mode(Call *call, guint position, FileMode *mode) {
    Text letter = take_text(call, position);
    *mode = letter.length > 0 ? mode_for_letter(letter.bytes[0]) : MODE_CLOSED;
    if (call->error || *mode != MODE_CLOSED)
        return call->error;
    return call_fail(call, ERR_BAD_FILE_MODE, "the mode is \"I\", \"O\", \"A\" or \"R\"");
}

// OPEN mode, number, name, length
static BasicError open_short(Call *call) {
    FileMode mode = MODE_CLOSED;
    TRY(take_mode(call, 0, &mode));
    return open_file(call, (OpenForm){mode, .name = 2, .number = 1, .record_length = 3});
}

BasicError channel_connect(Call *call, Channel *channel, FileMode mode, const DiskPath *path, guint length) {
    Disk *disk = &call->machine->disk;
    const DiskEntry *file = disk_find(disk, path);
    Text text = disk_entry_text(file);
    if (disk_has_folder(disk, path))
        return call_fail(call, ERR_BAD_FILE_NAME, "that is a folder");
    if (mode == MODE_INPUT && file->kind != ENTRY_FILE)
        return explain_disk(call, ERR_FILE_NOT_FOUND);
    guint position = mode == MODE_APPEND ? text.length : 0;
    position -= position > 0 && text.bytes[position - 1] == END_OF_FILE_MARK;
    *channel = (Channel){mode,
                         DEVICE_DISK,
                         *path,
                         .has_bare_line_feeds = mode == MODE_INPUT && !memchr(text.bytes, '\r', text.length),
                         .position = position,
                         .width = UNLIMITED_WIDTH,
                         .record_length = length,
                         .record = channel->record,
                         .typed = channel->typed,
                         .fields = channel->fields,
                         .locks = channel->locks};
    while (mode == MODE_RANDOM && channel->record->len < length)
        g_string_append_c(channel->record, 0);
    BasicError error = mode == MODE_OUTPUT || file->kind != ENTRY_FILE
                           ? disk_put(disk, path, ENTRY_FILE, text_of(""))
                           : ERR_NONE;
    channel->mode = error ? MODE_CLOSED : mode;
    return explain_disk(call, error);
}

static BasicError close_files(Call *call) {
    Machine *machine = call->machine;
    if (call->site->count == 0)
        machine_close_files(machine);
    for (guint i = 0; i < call->site->count; i++) {
        if (!is_given(call, i))
            return call_fail(call, ERR_SYNTAX, "a file's number is left out");
        Channel *channel = channels_find(&machine->channels, take_byte(call, i));
        TRY(call->error);
        if (channel)
            channel_shut(channel, &machine->disk);
    }
    return ERR_NONE;
}

static BasicError take_measurable(Call *call, Channel **channel) {
    TRY(take_channel(call, 0, MODES_ALL, ERR_BAD_FILE_NUMBER, channel));
    if ((*channel)->device != DEVICE_SCREEN && (*channel)->device != DEVICE_PRINTER)
        return ERR_NONE;
    return call_fail(call, ERR_BAD_FILE_MODE, "this device has no length and no position");
}

static BasicError location(Call *call) {
    Channel *channel = NULL;
    TRY(take_measurable(call, &channel));
    if (channel->device != DEVICE_DISK)
        return give_single(call, 0);
    if (channel->mode == MODE_RANDOM)
        return give_single(call, channel->record_number);
    guint blocks = channel->mode == MODE_INPUT ? MAX((channel->position + BLOCK_LENGTH - 1) / BLOCK_LENGTH, 1)
                                               : channel->position / BLOCK_LENGTH;
    return give_single(call, blocks);
}

static BasicError length_of_file(Call *call) {
    Channel *channel = NULL;
    TRY(take_measurable(call, &channel));
    return give_single(call, channel->device == DEVICE_DISK
                                 ? disk_find(&call->machine->disk, &channel->path)->bytes->len
                                 : channel->device == DEVICE_KEYBOARD);
}

static BasicError set_width(Call *call) {
    Channel *channel = NULL;
    TRY(take_channel(call, 0, MODES_ALL, ERR_BAD_FILE_NUMBER, &channel));
    int width = take_byte(call, 1);
    if (!call->error)
        channel->width = width ?: UNLIMITED_WIDTH;
    return call->error;
}

static BasicError control_device(Call *call) {
    Channel *channel = NULL;
    TRY(take_channel(call, 0, MODES_ALL, ERR_BAD_FILE_NUMBER, &channel));
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "no device here takes control strings");
}

const Builtin file_builtins[] = {
    {COMMAND(CLOSE) = close_files},
    {FUNCTION(END_OF_FILE) = end_of_file},
    {COMMAND(IOCTL) = control_device},
    {FUNCTION(IOCTL) = control_device},
    {FUNCTION(LOC) = location},
    {FUNCTION(LOF) = length_of_file},
    {COMMAND(OPEN) = open_long, .work = DISK_WORK},
    {COMMAND(OPEN_SHORT) = open_short, .work = DISK_WORK},
    {COMMAND(RESET_FILES) = close_files},

    {COMMAND(WIDTH_FILE) = set_width},
    {0},
};
