// FILES, KILL and NAME, and the statements for folders.
#include "interp/builtins/files/files.h"

enum {
    LISTED_NAME_WIDTH = 18
};

static bool is_folder_name(const char *listed) {
    return g_str_has_suffix(listed, "\\");
}

// The names, as disk_list() gives them, that match the last name of `pattern`.
static BasicError find_matches(Call *call, const DiskPath *pattern, GPtrArray *matches) {
    DiskPath folder = disk_path_parent(pattern);
    TRY(check_not_refused(call, &folder));
    g_auto(GStrv) names = disk_list(&call->machine->disk, &folder);
    for (char **name = names; *name; name++) {
        g_autofree char *bare = g_strndup(*name, strcspn(*name, "\\"));
        if (dos_name_matches(bare, disk_path_name(pattern)))
            g_ptr_array_add(matches, g_strdup(*name));
    }
    return ERR_NONE;
}

static void show_name(Machine *machine, const char *listed) {
    int stem = strcspn(listed, ".\\");
    const char *extension = listed + stem;
    g_autofree char *shown = g_strdup_printf("%-8.*s%-4.*s%-5s", stem, listed, (int)strcspn(extension, "\\"),
                                             extension, is_folder_name(listed) ? "<DIR>" : "");
    if (hardware_screen(machine->hardware).cursor_column + LISTED_NAME_WIDTH >
        hardware_screen(machine->hardware).columns)
        hardware_newline(machine->hardware);
    if (hardware_screen(machine->hardware).cursor_column > 0)
        machine_write(machine, text_of(" "));
    machine_write(machine, text_of(shown));
}

// A drive alone, or a path that ends in a backslash, stands for all that is there.
static BasicError take_listing_pattern(Call *call, DiskPath *pattern) {
    Text spelling = is_given(call, 0) ? take_text(call, 0) : text_of(":");
    *pattern = call->machine->disk.current;
    TRY(is_given(call, 0) ? take_path(call, 0, PATH_WITH_WILDCARDS, NULL, pattern) : require_disk(call));
    if (*pattern->text && !strchr(":\\/", spelling.bytes[spelling.length - 1]))
        return ERR_NONE;
    TRY(check_not_refused(call, pattern));
    bool is_there = disk_has_folder(&call->machine->disk, pattern) && disk_path_append(pattern, "*.*");
    return explain_disk(call, is_there ? ERR_NONE : ERR_FILE_NOT_FOUND);
}

static BasicError list_files(Call *call) {
    Machine *machine = call->machine;
    DiskPath pattern;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    TRY(take_listing_pattern(call, &pattern) ?: find_matches(call, &pattern, names));
    if (*disk_path_parent(&pattern).text && strcmp(disk_path_name(&pattern), "*.*") == 0) {
        g_ptr_array_insert(names, 0, g_strdup(".\\"));
        g_ptr_array_insert(names, 1, g_strdup("..\\"));
    }
    g_autofree char *heading =
        g_strconcat("C:", *machine->disk.current.text ? machine->disk.current.text : "\\", NULL);
    machine_finish_line(machine);
    machine_write_line(machine, text_of(heading));
    if (names->len == 0)
        return explain_disk(call, ERR_FILE_NOT_FOUND);
    for (guint i = 0; i < names->len; i++)
        show_name(machine, names->pdata[i]);
    g_autofree char *room = g_strdup_printf(" %zu Bytes free", DISK_CAPACITY - machine->disk.used);
    machine_finish_line(machine);
    machine_write_line(machine, text_of(room));
    hardware_newline(machine->hardware);
    return ERR_NONE;
}

static BasicError remove_entry(Call *call, const DiskPath *path) {
    return explain_disk(call, disk_put(&call->machine->disk, path, ENTRY_ABSENT, text_of("")));
}

BasicError dos_find_files(Call *call, Text spelling, GArray *paths) {
    DiskPath pattern;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    TRY(dos_find_path(call, spelling, PATH_WITH_WILDCARDS, NULL, &pattern)
            ?: find_matches(call, &pattern, names));
    BasicError outcome = ERR_FILE_NOT_FOUND;
    for (guint i = 0; i < names->len; i++) {
        DiskPath path = disk_path_parent(&pattern);
        if (is_folder_name(names->pdata[i]) || !disk_path_append(&path, names->pdata[i]))
            continue;
        g_array_append_val(paths, path);
        outcome = ERR_NONE;
    }
    return explain_disk(call, outcome);
}

BasicError dos_delete(Call *call, Text spelling) {
    g_autoptr(GArray) paths = g_array_new(false, false, sizeof(DiskPath));
    TRY(dos_find_files(call, spelling, paths));
    for (guint i = 0; i < paths->len; i++) {
        const DiskPath *path = &g_array_index(paths, DiskPath, i);
        TRY(check_not_refused(call, path) ?: check_not_open(call, path) ?: remove_entry(call, path));
    }
    return ERR_NONE;
}

static bool exists(const Call *call, const DiskPath *path) {
    return !*path->text || disk_find(&call->machine->disk, path)->kind != ENTRY_ABSENT;
}

BasicError dos_rename(Call *call, const DiskPath *from, const DiskPath *to) {
    TRY(check_not_open(call, from));
    if (exists(call, to))
        return call_fail(call, ERR_FILE_ALREADY_EXISTS, "the new name is taken");
    return explain_disk(call, disk_rename(&call->machine->disk, from, to));
}

BasicError dos_make_folder(Call *call, Text spelling) {
    DiskPath path;
    TRY(dos_find_path(call, spelling, PATH_PLAIN, NULL, &path));
    if (exists(call, &path))
        return call_fail(call, ERR_PATH_ACCESS, "the name is taken");
    return explain_disk(call, disk_put(&call->machine->disk, &path, ENTRY_FOLDER, text_of("")));
}

static BasicError find_folder(Call *call, Text spelling, DiskPath *path) {
    BasicError error = dos_find_path(call, spelling, PATH_PLAIN, NULL, path);
    if (error == ERR_FILE_NOT_FOUND || (error == ERR_BAD_FILE_NAME && spelling.length > 0))
        return explain_disk(call, ERR_PATH_NOT_FOUND);
    TRY(error);
    return explain_disk(call, disk_has_folder(&call->machine->disk, path) ? ERR_NONE : ERR_PATH_NOT_FOUND);
}

BasicError dos_change_folder(Call *call, Text spelling) {
    DiskPath path;
    TRY(find_folder(call, spelling, &path));
    call->machine->disk.current = path;
    return ERR_NONE;
}

BasicError dos_remove_folder(Call *call, Text spelling) {
    const Disk *disk = &call->machine->disk;
    DiskPath path;
    TRY(find_folder(call, spelling, &path));
    if (!*path.text || disk_path_equal(&path, &disk->current))
        return call_fail(call, ERR_PATH_ACCESS, "neither the top folder nor the current one can be removed");
    g_auto(GStrv) names = disk_list(disk, &path);
    return *names ? call_fail(call, ERR_PATH_ACCESS, "the folder is not empty") : remove_entry(call, &path);
}

static BasicError run_name(Call *call) {
    const DiskEntry *file = NULL;
    DiskPath to;
    TRY(take_file(call, 0, NULL, &file) ?: take_path(call, 1, PATH_PLAIN, NULL, &to));
    DiskPath from = file->path;
    return dos_rename(call, &from, &to);
}

static BasicError run_kill(Call *call) {
    return dos_delete(call, take_text(call, 0));
}

static BasicError run_make_folder(Call *call) {
    return dos_make_folder(call, take_text(call, 0));
}

static BasicError run_change_folder(Call *call) {
    return dos_change_folder(call, take_text(call, 0));
}

static BasicError run_remove_folder(Call *call) {
    return dos_remove_folder(call, take_text(call, 0));
}

const Builtin folder_builtins[] = {
    {COMMAND(CHDIR) = run_change_folder, .work = DISK_WORK},
    {COMMAND(FILES) = list_files, .work = DISK_WORK},
    {COMMAND(KILL) = run_kill, .work = DISK_WORK},
    {COMMAND(MKDIR) = run_make_folder, .work = DISK_WORK},
    {COMMAND(NAME) = run_name, .work = DISK_WORK},
    {COMMAND(RMDIR) = run_remove_folder, .work = DISK_WORK},
    {0},
};
