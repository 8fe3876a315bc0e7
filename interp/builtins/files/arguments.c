// Names and numbers of files as arguments, and the reasons for what can be wrong with them.
#include "interp/builtins/files/files.h"

BasicError require_disk(Call *call) {
    if (call->machine->disk.source)
        return ERR_NONE;
    call->machine->failure.unsupported = UNSUPPORTED_FILES;
    return call_fail(call, ERR_DISK_NOT_READY, "this run has no disk");
}

static const char *reason_for(BasicError error) {
    switch (error) {
    case ERR_BAD_FILE_NAME: return "DOS has no such name for a file";
    case ERR_FILE_NOT_FOUND: return "the disk has no such file";
    case ERR_PATH_NOT_FOUND: return "the disk has no such folder; its top is the listing's folder, or --disk";
    case ERR_DISK_FULL: return "the files that a run writes can hold 8 MB in all";
    case ERR_TOO_MANY_FILES: return "a run can make, change or remove 1,024 files and folders at most";
    case ERR_DEVICE_UNAVAILABLE: return "no such device is connected";
    default: return basic_error_message(error);
    }
}

BasicError explain_disk(Call *call, BasicError error) {
    return error ? call_fail(call, error, "%s", reason_for(error)) : ERR_NONE;
}

BasicError check_not_refused(Call *call, const DiskPath *path) {
    const DiskEntry *entry = disk_find(&call->machine->disk, path);
    if (entry->kind != ENTRY_REFUSED)
        return ERR_NONE;
    g_autofree char *name =
        machine_describe_value(call->machine, value_of_text(text_of(path->text + !!*path->text)));
    g_autofree char *reason = g_strescape(entry->bytes->str, NULL);
    return call_fail(call, ERR_PERMISSION_DENIED, "%s is off limits: %s", *path->text ? name : "the disk",
                     reason);
}

static bool has_dot(Text spelling) {
    for (size_t i = spelling.length; i-- > 0 && spelling.bytes[i] != '\\' && spelling.bytes[i] != '/';) {
        if (spelling.bytes[i] == '.')
            return true;
    }
    return false;
}

// From the top down, so that the host is never asked about what lies beyond a link.
static BasicError check_folders(Call *call, const DiskPath *path) {
    for (const char *end = path->text; *end && (end = strchr(end + 1, '\\'));) {
        DiskPath folder = *path;
        folder.text[end - path->text] = 0;
        TRY(check_not_refused(call, &folder));
        if (!disk_has_folder(&call->machine->disk, &folder))
            return explain_disk(call, ERR_PATH_NOT_FOUND);
    }
    return ERR_NONE;
}

BasicError dos_find_path(Call *call, Text spelling, PathForm form, const char *extension, DiskPath *path) {
    TRY(call->error ?: require_disk(call));
    const HardwareClass *klass = call->machine->hardware->klass;
    g_autofree char *translated = klass->dos_name ? klass->dos_name(spelling) : NULL;
    spelling = translated ? text_of(translated) : spelling;
    if (spelling.length == 0)
        return call_fail(call, extension && !translated ? ERR_BAD_FILE_NUMBER : ERR_BAD_FILE_NAME,
                         "the name is empty");
    const char *colon = memchr(spelling.bytes, ':', spelling.length);
    if (colon && colon - spelling.bytes > 1) {
        bool is_opened = extension || call->site->statement->keyword == KW_OPEN;
        bool is_unknown = is_opened && device_named(spelling) == DEVICE_DISK;
        return call_fail(call, is_unknown ? ERR_BAD_FILE_NUMBER : ERR_DEVICE_UNAVAILABLE,
                         "no drive has that name");
    }
    g_autoptr(GString) whole = g_string_new_len(spelling.bytes, spelling.length);
    if (extension && !has_dot(spelling))
        g_string_append_printf(whole, ".%s", extension);
    BasicError error =
        disk_path_parse((Text){whole->str, whole->len}, &call->machine->disk.current, form, path);
    if (spelling.bytes[0] == ' ' || (error && form == PATH_WITH_WILDCARDS))
        error = ERR_FILE_NOT_FOUND;
    TRY(explain_disk(call, error) ?: check_folders(call, path));
    return form == PATH_PLAIN && *path->text ? check_not_refused(call, path) : ERR_NONE;
}

BasicError take_path(Call *call, guint position, PathForm form, const char *extension, DiskPath *path) {
    return dos_find_path(call, take_text(call, position), form, extension, path);
}

BasicError dos_find_file(Call *call, Text spelling, const char *extension, const DiskEntry **file) {
    DiskPath path;
    TRY(dos_find_path(call, spelling, PATH_PLAIN, extension, &path));
    *file = disk_find(&call->machine->disk, &path);
    return explain_disk(call, (*file)->kind == ENTRY_FILE ? ERR_NONE : ERR_FILE_NOT_FOUND);
}

BasicError take_file(Call *call, guint position, const char *extension, const DiskEntry **file) {
    return dos_find_file(call, take_text(call, position), extension, file);
}

BasicError save_file(Call *call, guint position, const char *extension, Text bytes) {
    DiskPath path;
    TRY(take_path(call, position, PATH_PLAIN, extension, &path) ?: check_not_open(call, &path));
    if (disk_has_folder(&call->machine->disk, &path))
        return call_fail(call, ERR_PATH_ACCESS, "that is a folder");
    return explain_disk(call, disk_put(&call->machine->disk, &path, ENTRY_FILE, bytes));
}

static const char *mode_word(FileMode mode) {
    return mode == MODE_INPUT    ? "INPUT"
           : mode == MODE_OUTPUT ? "OUTPUT"
           : mode == MODE_APPEND ? "APPEND"
                                 : "RANDOM";
}

BasicError find_channel(Call *call, guint number, FileMode modes, BasicError if_closed, Channel **channel) {
    *channel = channels_find(&call->machine->channels, number);
    if (!*channel) {
        BasicError error =
            number > 0 && if_closed == ERR_BAD_FILE_MODE ? ERR_BAD_FILE_MODE : ERR_BAD_FILE_NUMBER;
        call_fail(call, error, "file #%u is not open", number);
        return error;
    }
    if ((*channel)->mode & modes)
        return ERR_NONE;
    return call_fail(call, ERR_BAD_FILE_MODE, "file #%u is open for %s", number, mode_word((*channel)->mode));
}

BasicError take_channel(Call *call, guint position, FileMode modes, BasicError if_closed, Channel **channel) {
    int number = take_byte(call, position);
    return call->error ?: find_channel(call, number, modes, if_closed, channel);
}

BasicError selected_channel(Call *call, FileMode modes, Channel **channel) {
    return find_channel(call, call->machine->channels.selected, modes, ERR_BAD_FILE_NUMBER, channel);
}

BasicError run_select_file(Call *call) {
    call->machine->channels.selected = take_byte(call, 0);
    Channel *channel = NULL;
    return call->error ?: selected_channel(call, call->site->detail, &channel);
}
