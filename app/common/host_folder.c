#include "app/common/host_folder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define DOS_ENCODING "CP437"

// What one folder held when it was first looked into.
typedef struct {
    char *host_path;
    GHashTable *names; // the host's, by DOS's
    char *refusal;     // or NULL
} Scan;

// Shared by the source and the writer.
typedef struct {
    char *root;
    GMutex lock;
    GHashTable *scans; // by the text of a DiskPath
} Survey;

struct HostFolder {
    Survey *survey;
    Disk written;
};

static void scan_free(gpointer data) {
    Scan *scan = data;
    g_free(scan->host_path);
    g_hash_table_unref(scan->names);
    g_free(scan->refusal);
    g_free(scan);
}

// Of host names that DOS can't tell apart, one that needs no cutting wins, and then the first in order.
static bool is_better_name(const char *name, const char *rival) {
    return strlen(name) != strlen(rival) ? strlen(name) < strlen(rival) : strcmp(name, rival) < 0;
}

static void note_name(Scan *scan, const char *host_name) {
    g_autofree char *spelling = g_str_is_ascii(host_name)
                                    ? g_strdup(host_name)
                                    : g_convert(host_name, -1, DOS_ENCODING, "UTF-8", NULL, NULL, NULL);
    DosName name;
    if (!spelling || !dos_name_parse(text_of(spelling), &name) || device_named(text_of(name.text)))
        return;
    const char *rival = g_hash_table_lookup(scan->names, name.text);
    if (!rival || is_better_name(host_name, rival))
        g_hash_table_insert(scan->names, g_strdup(name.text), g_strdup(host_name));
}

static void scan_names(Scan *scan) {
    g_autoptr(GDir) dir = g_dir_open(scan->host_path, 0, NULL);
    if (!dir)
        scan->refusal = g_strdup("its folder can't be read");
    const char *name;
    for (guint count = 0; !scan->refusal && (name = g_dir_read_name(dir)); count++) {
        if (count == FOLDER_NAME_LIMIT)
            scan->refusal =
                g_strdup("its folder has over 20,000 names; give the listing a folder of its own");
        note_name(scan, name);
    }
}

// 0 if there is nothing there.
static mode_t type_at(const char *host_path) {
    GStatBuf status;
    return g_lstat(host_path, &status) == 0 ? status.st_mode & S_IFMT : 0;
}

static const Scan *scan_of(Survey *survey, const DiskPath *folder);

// Where it is, or would be if it were made.
static char *host_path_of(Survey *survey,
                          const DiskPath *path) { // NOLINT(misc-no-recursion): paths are short
    if (!*path->text)
        return g_strdup(survey->root);
    DiskPath parent = disk_path_parent(path);
    const Scan *scan = scan_of(survey, &parent);
    const char *name = disk_path_name(path);
    const char *known = g_hash_table_lookup(scan->names, name);
    g_autofree char *fresh =
        g_str_is_ascii(name) ? g_strdup(name) : g_convert(name, -1, "UTF-8", DOS_ENCODING, NULL, NULL, NULL);
    return g_build_filename(scan->host_path, known ?: fresh ?: name, NULL);
}

// Whether every step from the root down to the path is a true folder, as it is now.
static bool is_true_folder(Survey *survey, DiskPath path) { // NOLINT(misc-no-recursion)
    for (; *path.text; path = disk_path_parent(&path)) {
        g_autofree char *host_path = host_path_of(survey, &path);
        if (type_at(host_path) != S_IFDIR)
            return false;
    }
    return true;
}

static const Scan *scan_of(Survey *survey, const DiskPath *folder) { // NOLINT(misc-no-recursion)
    Scan *scan = g_hash_table_lookup(survey->scans, folder->text);
    if (scan)
        return scan;
    scan = g_new0(Scan, 1);
    scan->host_path = host_path_of(survey, folder);
    scan->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (is_true_folder(survey, *folder))
        scan_names(scan);
    g_hash_table_insert(survey->scans, g_strdup(folder->text), scan);
    return scan;
}

static DiskEntry *refuse(const DiskPath *path, const char *reason) {
    return disk_entry_new(path, ENTRY_REFUSED, text_of(reason));
}

static DiskEntry *read_folder(Survey *survey, const DiskPath *path) {
    const Scan *scan = scan_of(survey, path);
    if (scan->refusal)
        return refuse(path, scan->refusal);
    DiskEntry *entry = disk_entry_new(path, ENTRY_FOLDER, text_of(""));
    GList *names = g_list_sort(g_hash_table_get_keys(scan->names), (GCompareFunc)strcmp);
    for (GList *name = names; name; name = name->next) {
        g_autofree char *host_path =
            g_build_filename(scan->host_path, g_hash_table_lookup(scan->names, name->data), NULL);
        g_string_append_printf(entry->bytes, "%s%s\n", (char *)name->data,
                               type_at(host_path) == S_IFDIR ? "\\" : "");
    }
    g_list_free(names);
    return entry;
}

static DiskEntry *read_file(const char *host_path, const DiskPath *path) {
    GStatBuf status;
    if (g_lstat(host_path, &status) == 0 && status.st_size > DISK_CAPACITY)
        return refuse(path, "it is over 8 MB, which is more than the disk holds");
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(host_path, &bytes, &size, NULL))
        return refuse(path, "it can't be read");
    return disk_entry_new(path, ENTRY_FILE, (Text){bytes, size});
}

static DiskEntry *read_entry(void *context, const DiskPath *path) {
    Survey *survey = context;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&survey->lock);
    if (!*path->text)
        return read_folder(survey, path);
    DiskPath parent = disk_path_parent(path);
    const Scan *scan = scan_of(survey, &parent);
    if (scan->refusal)
        return refuse(path, scan->refusal);
    g_autofree char *host_path = host_path_of(survey, path);
    bool is_there =
        g_hash_table_contains(scan->names, disk_path_name(path)) && is_true_folder(survey, parent);
    switch (is_there ? type_at(host_path) : 0) {
    case 0: return disk_entry_new(path, ENTRY_ABSENT, text_of(""));
    case S_IFREG: return read_file(host_path, path);
    case S_IFDIR: return read_folder(survey, path);
    case S_IFLNK: return refuse(path, "it is a symbolic link, and links are never followed");
    default: return refuse(path, "it is not an ordinary file");
    }
}

static void survey_clear(gpointer data) {
    Survey *survey = data;
    g_free(survey->root);
    g_hash_table_unref(survey->scans);
    g_mutex_clear(&survey->lock);
}

static void survey_unref(gpointer survey) {
    g_atomic_rc_box_release_full(survey, survey_clear);
}

HostFolder *host_folder_new(const char *path) {
    Survey *survey = g_atomic_rc_box_new0(Survey);
    survey->root = g_strdup(path);
    survey->scans = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, scan_free);
    g_mutex_init(&survey->lock);
    g_autoptr(DiskSource) source = disk_source_new((DiskHost){read_entry, survey, survey_unref});
    HostFolder *folder = g_new(HostFolder, 1);
    *folder = (HostFolder){survey, disk_new(source)};
    return folder;
}

void host_folder_free(HostFolder *folder) {
    disk_clear(&folder->written);
    g_free(folder);
}

DiskSource *host_folder_source(const HostFolder *folder) {
    return folder->written.source;
}

char *listing_folder(const char *listing_path) {
    return g_path_get_dirname(g_str_has_prefix(listing_path, "/dev/") ? "-" : listing_path);
}

DiskSource *disk_source_in(const char *folder_path) {
    if (!folder_path)
        return disk_source_new((DiskHost){0});
    g_autoptr(HostFolder) folder = host_folder_new(folder_path);
    return disk_source_ref(host_folder_source(folder));
}

DiskSource *disk_source_beside(const char *listing_path) {
    g_autofree char *folder = listing_path ? listing_folder(listing_path) : NULL;
    return disk_source_in(folder);
}

static bool fail_on(const char *host_path, int code, GError **error) {
    g_autofree char *shown = g_filename_display_name(host_path);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), "%s: %s", shown, g_strerror(code));
    return false;
}

static bool write_file(const char *host_path, const DiskEntry *entry, GError **error) {
    GStatBuf status;
    bool exists = g_lstat(host_path, &status) == 0;
    return g_file_set_contents_full(host_path, entry->bytes->str, entry->bytes->len,
                                    G_FILE_SET_CONTENTS_CONSISTENT, exists ? status.st_mode & 0777 : 0666,
                                    error);
}

static bool write_entry(Survey *survey, const DiskEntry *entry, GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&survey->lock);
    g_autofree char *host_path = host_path_of(survey, &entry->path);
    if (!is_true_folder(survey, disk_path_parent(&entry->path)))
        return entry->kind == ENTRY_ABSENT || fail_on(host_path, ENOTDIR, error);
    mode_t type = type_at(host_path);
    mode_t wanted = entry->kind == ENTRY_FILE ? S_IFREG : entry->kind == ENTRY_FOLDER ? S_IFDIR : 0;
    if (type && (type == S_IFREG ? g_access(host_path, W_OK) != 0 : type != S_IFDIR))
        return fail_on(host_path, EACCES, error);
    if (type && type != wanted && g_remove(host_path) != 0)
        return fail_on(host_path, errno, error);
    if (wanted == S_IFDIR)
        return type == wanted || g_mkdir(host_path, 0777) == 0 || fail_on(host_path, errno, error);
    return !wanted || write_file(host_path, entry, error);
}

// The entries of `disk` that are not as in `written`, in order. A run that was rewound may have fewer
// changes.
static GPtrArray *differences(const Disk *written, const Disk *disk) {
    GPtrArray *entries = g_ptr_array_new();
    const Disk *sides[] = {written, disk};
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        for (guint i = 0; i < disk_change_count(sides[side]); i++) {
            const DiskPath *path = &disk_change_at(sides[side], i)->path;
            const DiskEntry *entry = disk_find(disk, path);
            if (!disk_entry_equal(entry, disk_find(written, path)) && !g_ptr_array_find(entries, entry, NULL))
                g_ptr_array_add(entries, (gpointer)entry);
        }
    }
    disk_entries_sort(entries);
    return entries;
}

typedef enum {
    STAGE_MAKE_WAY, // empty a folder whose name a file has taken
    STAGE_MAKE,
    STAGE_REMOVE, // last, and only if all else was written, so that a NAME that fails loses nothing
} Stage;

static Stage stage_of(const Disk *disk, const DiskEntry *entry) {
    if (entry->kind != ENTRY_ABSENT)
        return STAGE_MAKE;
    for (DiskPath path = disk_path_parent(&entry->path); *path.text; path = disk_path_parent(&path)) {
        if (disk_find(disk, &path)->kind == ENTRY_FILE)
            return STAGE_MAKE_WAY;
    }
    return STAGE_REMOVE;
}

bool host_folder_write(HostFolder *folder, const Disk *disk, GError **error) {
    g_autoptr(GPtrArray) entries = differences(&folder->written, disk);
    bool is_written = true;
    for (Stage stage = STAGE_MAKE_WAY; stage <= (is_written ? STAGE_REMOVE : STAGE_MAKE); stage++) {
        for (guint i = 0; i < entries->len; i++) {
            const DiskEntry *entry = entries->pdata[stage == STAGE_MAKE ? i : entries->len - 1 - i];
            if (stage_of(disk, entry) == stage)
                is_written &= write_entry(folder->survey, entry, is_written ? error : NULL);
        }
    }
    if (is_written) {
        disk_clear(&folder->written);
        folder->written = disk_copy(disk);
    }
    return is_written;
}
