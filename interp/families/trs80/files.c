// Disk BASIC's files where they differ from GW-BASIC's, its commands to the system, and data on tape.
//
// The tape is one file of the run's disk, with a line for each PRINT#-1. A run that starts to write it
// records over it, and one that changes to reading rewinds it.
#include "interp/builtins/files/files.h"
#include "interp/families/trs80/state.h"
#include "interp/state/inspect.h"

#define TAPE_FILE "\\TAPE.DAT"

enum {
    RECORD_BYTES = 256,
    SECONDS_PER_TAPE_RECORD = 4, // most of it the leader
};

// NAME/EXT.PASSWORD:DRIVE. A file that came from another machine may have a dot before its extension.
char *trs80_dos_name(Text spelling) {
    char *name = g_strndup(spelling.bytes, spelling.length);
    name[strcspn(name, strchr(name, '/') ? ".:" : ":")] = '\0';
    g_autofree char *dotted = g_strdelimit(name, "/", '.');
    return g_strconcat(dotted, *dotted && !strchr(dotted, '.') ? "." : "", NULL); // so that none is added
}

static FileMode mode_for(Text letter) {
    switch (letter.length > 0 ? g_ascii_toupper(*letter.bytes) : 0) {
    case 'I': return MODE_INPUT;
    case 'O': return MODE_OUTPUT;
    case 'E': return MODE_APPEND;
    case 'R': return MODE_RANDOM;
    default: return MODE_CLOSED;
    }
}

// OPEN mode, number, name, length
static BasicError open_file(Call *call) {
    FileMode mode = mode_for(take_text(call, 0));
    int number = take_byte(call, 1);
    int length = is_given(call, 3) ? take_ranged(call, 3, 0, RECORD_BYTES) : 0;
    TRY(call->error);
    if (mode == MODE_CLOSED)
        return call_fail(call, ERR_BAD_FILE_MODE, "the mode is \"I\", \"O\", \"E\" or \"R\"");
    if (!within(number, 1, CHANNEL_LIMIT))
        return call_fail(call, ERR_BAD_FILE_NUMBER, "a file's number is from 1 to %d", CHANNEL_LIMIT);
    Channel *channel = channels_at(&call->machine->channels, number);
    if (channel->mode != MODE_CLOSED)
        return call_fail(call, ERR_FILE_ALREADY_OPEN, "file #%d has not been closed", number);
    DiskPath path;
    TRY(take_path(call, 2, PATH_PLAIN, NULL, &path));
    TRY(mode & (MODE_OUTPUT | MODE_APPEND) ? check_not_open(call, &path) : ERR_NONE);
    return channel_connect(call, channel, mode, &path, length ?: RECORD_BYTES);
}

// The detail says whether it is LOF rather than LOC. Both count records.
static BasicError count_records(Call *call) {
    Channel *channel = NULL;
    TRY(take_channel(call, 0, MODES_ALL, ERR_BAD_FILE_NUMBER, &channel));
    if (!call->site->detail && channel->mode == MODE_RANDOM)
        return give_single(call, channel->record_number);
    size_t bytes = call->site->detail
                       ? disk_entry_text(disk_find(&call->machine->disk, &channel->path)).length
                       : channel->position;
    size_t records = (bytes + channel->record_length - 1) / channel->record_length;
    return give_single(call, (double)records);
}

BasicError trs80_select_file(Call *call) {
    Machine *machine = call->machine;
    int number = take_integer(call, 0);
    if (has_disk(machine) && number >= 0)
        return run_select_file(call);
    TRY(call->error ?: require_disk(call));
    if (number >= 0)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the recorders are #-1 and #-2");
    FileMode mode = call->site->detail & MODE_INPUT ? MODE_INPUT : MODE_OUTPUT;
    Channel *channel = channels_at(&machine->channels, TAPE_CHANNEL);
    DiskPath path = {TAPE_FILE};
    machine->channels.selected = TAPE_CHANNEL;
    machine_pass_time(machine, (gint64)SECONDS_PER_TAPE_RECORD * G_USEC_PER_SEC);
    if (channel->mode == mode)
        return ERR_NONE;
    TRY(check_not_refused(call, &path));
    if (mode == MODE_INPUT && disk_find(&machine->disk, &path)->kind != ENTRY_FILE)
        return call_fail(call, ERR_FILE_DATA, "there is no tape to read: PRINT#-1 makes the file TAPE.DAT");
    return channel_connect(call, channel, mode, &path, RECORD_BYTES);
}

// The system

static BasicError command_system(Call *call) {
    Text text = take_text(call, 0);
    TRY(call->error);
    g_autofree char *command = g_ascii_strup(text.bytes, (gssize)text.length);
    // These set the clock's interrupt, BREAK, the debugger and the printer, none of which a run here needs.
    if (g_regex_match_simple("^(?:[TRDBZ]|(?:BREAK|CLOCK|FORMS|LC|BLINK|VERIFY)\\b.*)$", command, G_REGEX_RAW,
                             0))
        return ERR_NONE;
    if (g_str_equal(command, "S") || g_str_equal(command, "A"))
        return call_end(call);
    call->machine->failure.unsupported = UNSUPPORTED_SYSTEM;
    return call_fail(call, ERR_ADVANCED_FEATURE, "typein does not support this command of the disk system");
}

static BasicError date_and_time(Call *call) {
    g_autoptr(GDateTime) start = g_date_time_new_utc(1980, 1, 1, 0, 0, 0);
    g_autoptr(GDateTime) now = g_date_time_add(start, call->machine->calendar + call->machine->clock);
    g_autofree char *text = g_date_time_format(now ?: start, "%m/%d/%y %H:%M:%S");
    return give_text(call, text_of(text));
}

const Builtin trs80_file_builtins[] = {
    {COMMAND(DOS_COMMAND) = command_system},
    {FUNCTION(LOC) = count_records, .detail = false},
    {FUNCTION(LOF) = count_records, .detail = true},
    {COMMAND(OPEN_SHORT) = open_file, .work = DISK_WORK},
    {FUNCTION(TIME) = date_and_time},
    {0},
};
