// SHELL, for the commands of DOS that change files. They work on the run's disk, and nothing else is run.
// A command that fails prints a message, and the program goes on.
#include "interp/builtins/files/files.h"
#include "interp/families/pc/hardware.h"

typedef struct {
    const char *names[2];
    guint least, most; // arguments
    BasicError (*run)(Call *call, char **arguments);
    const char *success, *failure; // what it prints
} DosCommand;

static BasicError erase(Call *call, char **arguments) {
    return dos_delete(call, text_of(arguments[0]));
}

static BasicError make_directory(Call *call, char **arguments) {
    return dos_make_folder(call, text_of(arguments[0]));
}

static BasicError change_directory(Call *call, char **arguments) {
    return dos_change_folder(call, text_of(arguments[0]));
}

static BasicError remove_directory(Call *call, char **arguments) {
    return dos_remove_folder(call, text_of(arguments[0]));
}

// The new name is in the folder of the old.
static BasicError rename_in_place(Call *call, char **arguments) {
    const DiskEntry *file = NULL;
    TRY(dos_find_file(call, text_of(arguments[0]), NULL, &file));
    DiskPath from = file->path;
    DiskPath folder = disk_path_parent(&from);
    g_autofree char *spelling = g_strconcat(folder.text, "\\", arguments[1], NULL);
    DiskPath to;
    return dos_find_path(call, text_of(spelling), PATH_PLAIN, NULL, &to) ?: dos_rename(call, &from, &to);
}

static BasicError read_file(Call *call, const DiskPath *path, bool stops_at_mark, GString *bytes) {
    TRY(check_not_refused(call, path));
    const GString *whole = disk_find(&call->machine->disk, path)->bytes;
    const char *mark = stops_at_mark ? memchr(whole->str, END_OF_FILE_MARK, whole->len) : NULL;
    g_string_append_len(bytes, whole->str, mark ? mark - whole->str : (gssize)whole->len);
    return bytes->len > DISK_CAPACITY ? ERR_DISK_FULL : ERR_NONE;
}

// Several files are joined as text.
static BasicError copy_to(Call *call, const DiskPath *sources, guint count, const DiskPath *target) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        TRY(read_file(call, &sources[i], count > 1, bytes));
    if (count > 1)
        g_string_append_c(bytes, END_OF_FILE_MARK);
    else if (disk_path_equal(sources, target))
        return ERR_FILE_ALREADY_EXISTS;
    TRY(check_not_refused(call, target) ?: check_not_open(call, target));
    if (disk_has_folder(&call->machine->disk, target))
        return ERR_PATH_ACCESS;
    return disk_put(&call->machine->disk, target, ENTRY_FILE, (Text){bytes->str, bytes->len});
}

static BasicError copy(Call *call, char **arguments) {
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(DiskPath));
    g_auto(GStrv) parts = g_strsplit(arguments[0], "+", -1);
    for (char **part = parts; *part; part++)
        TRY(dos_find_files(call, text_of(*part), found));
    const DiskPath *sources = (const DiskPath *)found->data;
    DiskPath target = parts[1] ? sources[0] : call->machine->disk.current;
    if (arguments[1])
        TRY(dos_find_path(call, text_of(arguments[1]), PATH_PLAIN, NULL, &target));
    if (!disk_has_folder(&call->machine->disk, &target))
        return copy_to(call, sources, found->len, &target);
    guint joined = parts[1] ? found->len : 1;
    for (guint i = 0; i < found->len; i += joined) {
        DiskPath inside = target;
        if (!disk_path_append(&inside, disk_path_name(&sources[i])))
            return ERR_PATH_NOT_FOUND;
        TRY(copy_to(call, &sources[i], joined, &inside));
    }
    return ERR_NONE;
}

static const DosCommand dos_commands[] = {
    {{"CD", "CHDIR"}, 1, 1, change_directory, NULL, "Invalid directory"},
    {{"COPY", "COPY"}, 1, 2, copy, "        1 File(s) copied", "        0 File(s) copied"},
    {{"DEL", "ERASE"}, 1, 1, erase, NULL, "File not found"},
    {{"MD", "MKDIR"}, 1, 1, make_directory, NULL, "Unable to create directory"},
    {{"RD", "RMDIR"}, 1, 1, remove_directory, NULL, "Invalid path, not directory, or directory not empty"},
    {{"REN", "RENAME"}, 2, 2, rename_in_place, NULL, "Duplicate file name or File not found"},
};

// Switches, pipes, devices and a new name with wildcards are beyond these commands.
static bool is_plain(const DosCommand *command, char **arguments) {
    for (guint i = 0; arguments[i]; i++) {
        bool may_be_several = i == 0 && (command->run == copy || command->run == erase);
        if (strpbrk(arguments[i], may_be_several ? "/<>|" : "/<>|*?") ||
            device_named(text_of(arguments[i])) != DEVICE_DISK)
            return false;
    }
    return g_strv_length(arguments) >= command->least && g_strv_length(arguments) <= command->most;
}

static const DosCommand *find_command(char **words) {
    for (guint i = 0; *words && i < G_N_ELEMENTS(dos_commands); i++) {
        const DosCommand *command = &dos_commands[i];
        if (g_str_equal(*words, command->names[0]) || g_str_equal(*words, command->names[1]))
            return is_plain(command, words + 1) ? command : NULL;
    }
    return NULL;
}

static BasicError shell(Call *call) {
    Text text = is_given(call, 0) ? take_text(call, 0) : text_of("");
    TRY(call->error);
    g_autofree char *typed = g_strndup(text.length ? text.bytes : "", text.length);
    g_autofree char *line = g_strstrip(g_ascii_strup(typed, -1));
    g_auto(GStrv) halves = g_regex_split_simple(" *> *NUL$", line, G_REGEX_RAW, 0);
    g_auto(GStrv) words = g_regex_split_simple(" +", *halves ?: "", G_REGEX_RAW, 0);
    const DosCommand *command = find_command(words);
    if (!command)
        return run_unsupported(call);
    TRY(require_disk(call));
    const char *message = command->run(call, words + 1) ? command->failure : command->success;
    g_clear_pointer(&call->machine->failure.explanation, g_free);
    if (message && !halves[1])
        machine_write_line(call->machine, text_of(message));
    return ERR_NONE;
}

const Builtin pc_shell_builtins[] = {
    {COMMAND(SHELL) = shell, .detail = UNSUPPORTED_SYSTEM, .work = DISK_WORK},
    {0},
};
