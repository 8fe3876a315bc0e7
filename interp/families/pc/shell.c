// SHELL, for the commands of DOS that deal with files. They work on the run's disk, and nothing else is run.
// A command that fails prints a message, and the program goes on.
#include "interp/builtins/files/files.h"
#include "interp/families/pc/hardware.h"

typedef struct {
    Call *call;
    char **arguments;
    GPtrArray *rows; // what it prints
} Job;

typedef struct {
    const char *names[2];
    guint least, most; // arguments
    BasicError (*run)(Job *job);
    const char *failure;
} DosCommand;

static BasicError erase(Job *job) {
    return dos_delete(job->call, text_of(job->arguments[0]));
}

static BasicError make_directory(Job *job) {
    return dos_make_folder(job->call, text_of(job->arguments[0]));
}

static BasicError change_directory(Job *job) {
    if (*job->arguments)
        return dos_change_folder(job->call, text_of(*job->arguments));
    const char *current = job->call->machine->disk.current.text;
    g_ptr_array_add(job->rows, g_strconcat("C:", *current ? current : "\\", NULL));
    return ERR_NONE;
}

static BasicError remove_directory(Job *job) {
    return dos_remove_folder(job->call, text_of(job->arguments[0]));
}

// The new name is in the folder of the old.
static BasicError rename_in_place(Job *job) {
    const DiskEntry *file = NULL;
    TRY(dos_find_file(job->call, text_of(job->arguments[0]), NULL, &file));
    DiskPath from = file->path;
    DiskPath folder = disk_path_parent(&from);
    g_autofree char *spelling = g_strconcat(folder.text, "\\", job->arguments[1], NULL);
    DiskPath to;
    return dos_find_path(job->call, text_of(spelling), PATH_PLAIN, NULL, &to)
               ?: dos_rename(job->call, &from, &to);
}

static BasicError read_file(Call *call, const DiskPath *path, bool stops_at_mark, GString *bytes) {
    TRY(check_not_refused(call, path));
    const GString *whole = disk_find(&call->machine->disk, path)->bytes;
    const char *mark = stops_at_mark ? memchr(whole->str, END_OF_FILE_MARK, whole->len) : NULL;
    g_string_append_len(bytes, whole->str, mark ? mark - whole->str : (gssize)whole->len);
    return bytes->len > DISK_CAPACITY ? ERR_DISK_FULL : ERR_NONE;
}

static BasicError put_file(Call *call, const DiskPath *target, const GString *bytes) {
    TRY(check_not_refused(call, target) ?: check_not_open(call, target));
    if (disk_has_folder(&call->machine->disk, target))
        return ERR_PATH_ACCESS;
    return disk_put(&call->machine->disk, target, ENTRY_FILE, (Text){bytes->str, bytes->len});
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
    return put_file(call, target, bytes);
}

static BasicError copy(Job *job) {
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(DiskPath));
    g_auto(GStrv) parts = g_strsplit(job->arguments[0], "+", -1);
    for (char **part = parts; *part; part++)
        TRY(dos_find_files(job->call, text_of(*part), found));
    const DiskPath *sources = (const DiskPath *)found->data;
    DiskPath target = parts[1] ? sources[0] : job->call->machine->disk.current;
    if (job->arguments[1])
        TRY(dos_find_path(job->call, text_of(job->arguments[1]), PATH_PLAIN, NULL, &target));
    if (!disk_has_folder(&job->call->machine->disk, &target))
        return copy_to(job->call, sources, found->len, &target);
    guint joined = parts[1] ? found->len : 1;
    for (guint i = 0; i < found->len; i += joined) {
        DiskPath inside = target;
        if (!disk_path_append(&inside, disk_path_name(&sources[i])))
            return ERR_PATH_NOT_FOUND;
        TRY(copy_to(job->call, &sources[i], joined, &inside));
    }
    return ERR_NONE;
}

static BasicError copy_and_count(Job *job) {
    TRY(copy(job));
    g_ptr_array_add(job->rows, g_strdup("        1 File(s) copied"));
    return ERR_NONE;
}

// `listed` is as disk_list() gives it. The disk has no dates.
static char *directory_row(const Disk *disk, DiskPath path, const char *listed) {
    int stem = strcspn(listed, ".\\");
    const char *extension = listed + stem + (listed[stem] == '.');
    bool is_file = !strchr(listed, '\\') && disk_path_append(&path, listed);
    const DiskEntry *entry = is_file ? disk_find(disk, &path) : NULL;
    g_autofree char *size = entry ? g_strdup_printf("%9zu", entry->kind == ENTRY_FILE ? entry->bytes->len : 0)
                                  : g_strdup(" <DIR>");
    return g_strdup_printf("%-8.*s %-3.*s%-9s   1-01-80  12:00a", stem, listed, (int)strcspn(extension, "\\"),
                           extension, size);
}

static BasicError list_directory(Job *job) {
    const Disk *disk = &job->call->machine->disk;
    DiskPath pattern;
    TRY(dos_find_path(job->call, text_of(*job->arguments ?: "*.*"), PATH_WITH_WILDCARDS, NULL, &pattern));
    bool is_whole = !strpbrk(pattern.text, "*?") && disk_has_folder(disk, &pattern);
    DiskPath folder = is_whole ? pattern : disk_path_parent(&pattern);
    const char *name = is_whole ? "*" : disk_path_name(&pattern);
    g_autofree char *wanted = g_strconcat(name, strchr(name, '.') ? "" : ".*", NULL);
    TRY(check_not_refused(job->call, &folder));
    g_ptr_array_add(job->rows, g_strdup(""));
    g_ptr_array_add(job->rows, g_strdup(" Volume in drive C has no label"));
    g_ptr_array_add(job->rows, g_strconcat(" Directory of  C:", *folder.text ? folder.text : "\\", NULL));
    g_ptr_array_add(job->rows, g_strdup(""));
    guint heading = job->rows->len;
    g_auto(GStrv) names = disk_list(disk, &folder);
    for (char **listed = names; *listed; listed++) {
        g_autofree char *bare = g_strndup(*listed, strcspn(*listed, "\\"));
        if (dos_name_matches(bare, wanted))
            g_ptr_array_add(job->rows, directory_row(disk, folder, *listed));
    }
    if (job->rows->len == heading)
        return ERR_FILE_NOT_FOUND;
    g_ptr_array_add(job->rows, g_strdup_printf("%9u File(s) %9zu bytes free", job->rows->len - heading,
                                               DISK_CAPACITY - disk->used));
    return ERR_NONE;
}

static const DosCommand dos_commands[] = {
    {{"CD", "CHDIR"}, 0, 1, change_directory, "Invalid directory"},
    {{"COPY", "COPY"}, 1, 2, copy_and_count, "        0 File(s) copied"},
    {{"DEL", "ERASE"}, 1, 1, erase, "File not found"},
    {{"DIR", "DIR"}, 0, 1, list_directory, "File not found"},
    {{"MD", "MKDIR"}, 1, 1, make_directory, "Unable to create directory"},
    {{"RD", "RMDIR"}, 1, 1, remove_directory, "Invalid path, not directory, or directory not empty"},
    {{"REN", "RENAME"}, 2, 2, rename_in_place, "Duplicate file name or File not found"},
};

// Switches, other pipes, devices and a new name with wildcards are beyond these commands.
static bool is_plain(const DosCommand *command, char **arguments) {
    for (guint i = 0; arguments[i]; i++) {
        bool may_be_several = i == 0 && (command->run == copy_and_count || command->run == erase ||
                                         command->run == list_directory);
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

static int compare_rows(const void *left, const void *right) {
    return g_ascii_strcasecmp(*(char *const *)left, *(char *const *)right);
}

static BasicError write_rows(const Job *job, const char *name) {
    DiskPath path;
    TRY(dos_find_path(job->call, text_of(name), PATH_PLAIN, NULL, &path));
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (guint i = 0; i < job->rows->len; i++)
        g_string_append_printf(bytes, "%s\r\n", (char *)job->rows->pdata[i]);
    return put_file(job->call, &path, bytes);
}

// `target` is what follows `>`, and may be empty.
static void send_rows(const Job *job, const char *target) {
    for (guint i = 0; !*target && i < job->rows->len; i++)
        machine_write_line(job->call->machine, text_of(job->rows->pdata[i]));
    if (*target && device_named(text_of(target)) == DEVICE_DISK && write_rows(job, target))
        machine_write_line(job->call->machine, text_of("File creation error"));
}

// Takes `| SORT` and `> FILE` off the end of the line. Returns the file's name, which may be empty.
static const char *cut_redirections(char *line, bool *sorts) {
    char *target = strchr(line, '>');
    if (target)
        *target++ = 0;
    char *filter = strchr(line, '|');
    *sorts = filter && g_str_equal(g_strstrip(filter + 1), "SORT");
    if (*sorts)
        *filter = 0;
    g_strstrip(line);
    return target ? g_strstrip(target) : "";
}

static BasicError shell(Call *call) {
    Text text = is_given(call, 0) ? take_text(call, 0) : text_of("");
    TRY(call->error);
    g_autofree char *typed = g_strndup(text.length ? text.bytes : "", text.length);
    g_autofree char *line = g_ascii_strup(typed, -1);
    bool sorts = false;
    const char *target = cut_redirections(line, &sorts);
    Device device = device_named(text_of(target));
    g_auto(GStrv) words = g_regex_split_simple(" +", line, G_REGEX_RAW, 0);
    const DosCommand *command = find_command(words);
    if (!command || strpbrk(target, "<>| ") || (device != DEVICE_DISK && device != DEVICE_NULL))
        return run_unsupported(call);
    TRY(require_disk(call));
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    Job job = {call, words + 1, rows};
    if (command->run(&job))
        g_ptr_array_add(rows, g_strdup(command->failure));
    if (sorts)
        g_ptr_array_sort(rows, compare_rows);
    send_rows(&job, target);
    g_clear_pointer(&call->machine->failure.explanation, g_free);
    return ERR_NONE;
}

const Builtin pc_shell_builtins[] = {
    {COMMAND(SHELL) = shell, .detail = UNSUPPORTED_SYSTEM, .work = DISK_WORK},
    {0},
};
