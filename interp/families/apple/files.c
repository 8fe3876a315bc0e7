// DOS 3.3's files, on a disk whose names are MS-DOS's.
//
// The host's files and an image's are found by their whole names, in the catalogue. A file that a run writes
// goes under its own name if that fits, and otherwise under a short one that ends in a checksum; from then on
// it hides the host's. The hardware notes whole names, locks and deletions for as long as the run lasts. A
// file's type is told from its contents.
#include "interp/builtins/files/files.h"
#include "grammars/families/apple/apple.h"
#include "interp/disk/catalogue.h"
#include "interp/families/apple/state.h"

#define PLAIN_CHARACTERS G_CSET_A_2_Z G_CSET_DIGITS "-_"

// Empty if MS-DOS would not take the name.
static DiskPath path_named(const char *name) {
    DiskPath path = {0};
    return strpbrk(name, ":\\") || disk_path_parse(text_of(name), &(DiskPath){0}, PATH_PLAIN, &path)
               ? (DiskPath){0}
               : path;
}

static DiskPath own_path(const char *name) {
    DiskPath plain = path_named(name);
    if (g_str_equal(disk_path_name(&plain), name))
        return plain;
    g_autofree char *stem = g_strdup_printf("%.3s_%04X", name, g_str_hash(name) % 65521);
    return path_named(g_strcanon(stem, PLAIN_CHARACTERS, '_'));
}

static const DiskEntry *file_at(const Machine *machine, DiskPath path) {
    const DiskEntry *entry = *path.text ? disk_find(&machine->disk, &path) : NULL;
    return entry && entry->kind == ENTRY_FILE ? entry : NULL;
}

// Pairs of a name on the machine's disk and a whole name.
static GStrv read_catalogue(const Machine *machine) {
    const DiskEntry *catalogue = file_at(machine, (DiskPath){CATALOGUE_PATH});
    return g_strsplit_set(catalogue ? catalogue->bytes->str : "", "\t\n", -1);
}

// An image's names reach us with these characters replaced.
static bool is_same_name(const char *host_name, const char *name) {
    for (; *name && *host_name; name++, host_name++) {
        bool is_replaced = !g_ascii_isprint(*name) || *name == '/' || *name == '\\';
        if (g_ascii_toupper(*host_name) != (is_replaced ? '_' : g_ascii_toupper(*name)))
            return false;
    }
    return !*name && !*host_name;
}

static const DiskEntry *find_catalogued(const Machine *machine, const char *name) {
    g_auto(GStrv) fields = read_catalogue(machine);
    for (char **field = fields; field[0] && field[1]; field += 2) {
        if (is_same_name(field[1], name))
            return file_at(machine, path_named(field[0]));
    }
    return NULL;
}

// With an empty name, one that is unused. NULL if there is none.
static NotedFile *find_noted(const Machine *machine, const char *name) {
    NotedFile *noted = apple_of(machine)->state.dos.noted;
    for (guint i = 0; i < NOTED_FILE_LIMIT; i++) {
        if (g_str_equal(noted[i].name, name))
            return &noted[i];
    }
    return NULL;
}

static void note(Machine *machine, const char *name, bool is_locked, bool is_deleted) {
    NotedFile *noted = find_noted(machine, name) ?: find_noted(machine, "");
    if (!noted)
        return;
    *noted = (NotedFile){.is_locked = is_locked, .is_deleted = is_deleted};
    g_strlcpy(noted->name, name, sizeof noted->name);
}

// A listing on the host has an extension, and one of ProDOS's paths may start with any volume.
const DiskEntry *files_find(const Machine *machine, const char *name) {
    const NotedFile *noted = find_noted(machine, name);
    if (noted && noted->is_deleted)
        return NULL;
    g_autofree char *listing = g_strconcat(name, ".BAS", NULL);
    const DiskEntry *file = file_at(machine, own_path(name)) ?: find_catalogued(machine, name);
    if (!file && (strchr(name, '/') || strchr(name, '.')))
        file = file_at(machine, path_named(name));
    if (!file)
        file = find_catalogued(machine, listing) ?: file_at(machine, path_named(listing));
    return file || !strchr(name, '/') || g_str_has_suffix(name, "/")
               ? file
               : files_find(machine, strchr(name, '/') + 1);
}

FileType files_type(const DiskEntry *file) {
    const guint8 *bytes = (const guint8 *)file->bytes->str;
    size_t size = file->bytes->len;
    if (size >= 4 && size == 4 + (size_t)(bytes[2] | bytes[3] << 8))
        return FILE_BINARY;
    if (format_dos33.recognise(bytes, size) || format_prodos.recognise(bytes, size) ||
        g_str_has_suffix(file->path.text, ".BAS"))
        return FILE_APPLESOFT;
    return size >= 2 && size == 2 + (size_t)(bytes[0] | bytes[1] << 8) ? FILE_INTEGER : FILE_TEXT;
}

bool files_is_locked(const Machine *machine, const char *name) {
    const NotedFile *noted = find_noted(machine, name);
    return noted && noted->is_locked;
}

void files_lock(Machine *machine, const char *name, bool is_locked) {
    note(machine, name, is_locked, false);
}

static BasicError put(Call *call, const char *name, EntryKind kind, Text bytes, DiskPath *path) {
    Machine *machine = call->machine;
    *path = own_path(name);
    EntryKind old = disk_find(&machine->disk, path)->kind;
    if (files_is_locked(machine, name))
        return call_fail(call, ERR_PERMISSION_DENIED, "the file is locked");
    if (old != ENTRY_FILE && old != ENTRY_ABSENT)
        return call_fail(call, ERR_PATH_ACCESS, "something that is no file has that name");
    if ((kind == ENTRY_FILE || old == ENTRY_FILE) && disk_put(&machine->disk, path, kind, bytes))
        return call_fail(call, ERR_DISK_FULL, "a run can change 1,024 files, of 8 MB in all");
    note(machine, name, false, kind == ENTRY_ABSENT);
    return ERR_NONE;
}

BasicError files_put(Call *call, const char *name, Text bytes, DiskPath *path) {
    return put(call, name, ENTRY_FILE, bytes, path);
}

BasicError files_delete(Call *call, const char *name) {
    return put(call, name, ENTRY_ABSENT, text_of(""), &(DiskPath){0});
}

static void list_once(const Machine *machine, GPtrArray *names, const char *name) {
    g_autofree char *upper = g_ascii_strup(name, MIN(strlen(name), FILE_NAME_SIZE - 2));
    if (files_find(machine, upper) && !g_ptr_array_find_with_equal_func(names, upper, g_str_equal, NULL))
        g_ptr_array_add(names, g_steal_pointer(&upper));
}

// Only an image's files, those of the host that have no extension, and the run's own.
GStrv files_list(const Machine *machine) {
    GPtrArray *names = g_ptr_array_new();
    g_auto(GStrv) fields = read_catalogue(machine);
    for (char **field = fields; field[0] && field[1]; field += 2)
        list_once(machine, names, field[1]);
    const NotedFile *noted = apple_of(machine)->state.dos.noted;
    for (guint i = 0; i < NOTED_FILE_LIMIT && *noted[i].name; i++)
        list_once(machine, names, noted[i].name);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}
