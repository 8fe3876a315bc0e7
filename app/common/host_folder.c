#include "app/common/host_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "base/file.h"
#include "grammars/families/paths.h"
#include "interp/disk/catalogue.h"

#define DOS_ENCODING "CP437"

// What one folder held when it was first looked into.
typedef struct {
    char *host_path;
    GHashTable *names; // the host's, by DOS's
    GPtrArray *whole;  // the host's names that belong in the catalogue
    char *refusal;     // or NULL
} FolderScan;

// The source owns it, and may outlive the HostFolder.
typedef struct {
    char *root;
    GMutex lock;
    GHashTable *scans; // by the text of a DiskPath
} Survey;

struct HostFolder {
    Survey *survey;
    DiskSource *source;
};

static void scan_free(gpointer data) {
    FolderScan *scan = data;
    g_free(scan->host_path);
    g_hash_table_unref(scan->names);
    g_ptr_array_unref(scan->whole);
    g_free(scan->refusal);
    g_free(scan);
}

// Of host names that DOS can't tell apart, one that needs no cutting wins, and then the first in order.
static bool is_better_name(const char *name, const char *rival) {
    return strlen(name) != strlen(rival) ? strlen(name) < strlen(rival) : strcmp(name, rival) < 0;
}

static char *dos_spelling(const char *host_name) {
    return g_str_is_ascii(host_name) ? g_strdup(host_name)
                                     : g_convert(host_name, -1, DOS_ENCODING, "UTF-8", NULL, NULL, NULL);
}

char *disk_path_to_host(const DiskPath *path) {
    const char *text = path->text + (*path->text != 0);
    char *name = g_str_is_ascii(text) ? NULL : g_convert(text, -1, "UTF-8", DOS_ENCODING, NULL, NULL, NULL);
    return g_strdelimit(name ?: g_strdup(text), "\\", '/');
}

static void note_name(FolderScan *scan, const char *host_name) {
    g_autofree char *spelling = dos_spelling(host_name);
    DosName name;
    if (!spelling || !dos_name_parse(text_of(spelling), &name) || device_named(text_of(name.text)) ||
        g_str_has_suffix(name.text, ALIAS_EXTENSION))
        return;
    const char *rival = g_hash_table_lookup(scan->names, name.text);
    if (!rival || is_better_name(host_name, rival))
        g_hash_table_insert(scan->names, g_strdup(name.text), g_strdup(host_name));
}

// Outside an image, the catalogue has only what could have come from one.
static void note_whole_name(FolderScan *scan, const char *host_name, bool is_in_image) {
    const char *dot = strrchr(host_name, '.');
    bool is_typed = dot && *host_name != '.' &&
                    (!g_ascii_strcasecmp(dot, ".prg") || !g_ascii_strcasecmp(dot, ".seq") ||
                     !g_ascii_strcasecmp(dot, ".usr"));
    if ((is_in_image || is_typed || !dot) && g_str_is_ascii(host_name) && !strpbrk(host_name, "\t\n"))
        g_ptr_array_add(scan->whole, g_strdup(host_name));
}

static int typed_first(gconstpointer left, gconstpointer right) {
    const char *one = *(char *const *)left, *other = *(char *const *)right;
    return !strchr(one, '.') - !strchr(other, '.') ?: strcmp(one, other);
}

// That of the innermost container that a folder is, or is in.
static const ContainerFormat *format_around(const Container *container, const char *folder) {
    g_autofree char *path = g_strdup(folder);
    const Member *member = NULL;
    while (!(member = g_hash_table_lookup(container->by_path, path)))
        *(strrchr(path, '/') ?: path) = '\0';
    return member->format;
}

// Returns false unless the folder is a container, or is in one.
static bool scan_members(FolderScan *scan) {
    g_autofree char *inner = NULL;
    g_autoptr(Container) container = path_container(scan->host_path, &inner);
    g_autoptr(GPtrArray) members = container ? container_list(container, inner) : NULL;
    const ContainerFormat *format = members ? format_around(container, inner) : NULL;
    for (guint i = 0; members && i < members->len; i++) {
        const char *path = member_path_within(members->pdata[i], inner);
        g_autofree char *name = g_strndup(path, strcspn(path, "/"));
        note_name(scan, name);
        if (!strchr(path, '/'))
            note_whole_name(scan, name, format && (!format->has_folders || format->has_own_names));
    }
    return members != NULL;
}

static void scan_names(FolderScan *scan) {
    g_autoptr(GDir) dir = g_dir_open(scan->host_path, 0, NULL);
    if (!dir && scan_members(scan))
        return;
    if (!dir)
        scan->refusal = g_strdup("its folder can't be read");
    const char *name;
    for (guint count = 0; !scan->refusal && (name = g_dir_read_name(dir)); count++) {
        if (count == FOLDER_NAME_LIMIT)
            scan->refusal =
                g_strdup("its folder has over 20,000 names; give the listing a folder of its own");
        note_name(scan, name);
        note_whole_name(scan, name, false);
    }
    g_ptr_array_sort(scan->whole, typed_first);
}

// Its own name, if that leads to it uncut, or else an alias that stays the same from run to run.
static char *catalogue_name(const FolderScan *scan, const char *host_name) {
    g_autofree char *upper = g_ascii_strup(host_name, -1);
    if (g_strcmp0(g_hash_table_lookup(scan->names, upper), host_name) == 0)
        return g_steal_pointer(&upper);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, host_name, -1);
    g_autofree char *alias = g_strdup_printf("%.8s" ALIAS_EXTENSION, sum);
    return g_ascii_strup(alias, -1);
}

static void add_aliases(FolderScan *scan) {
    for (guint i = 0; i < scan->whole->len; i++)
        g_hash_table_insert(scan->names, catalogue_name(scan, scan->whole->pdata[i]),
                            g_strdup(scan->whole->pdata[i]));
}

// 0 if there is nothing there.
static mode_t type_at(const char *host_path) {
    GStatBuf status;
    if (g_lstat(host_path, &status) == 0)
        return status.st_mode & S_IFMT;
    g_autofree char *inner = NULL;
    g_autoptr(Container) container = errno == ENOTDIR ? path_container(host_path, &inner) : NULL;
    if (!container || g_hash_table_contains(container->by_path, inner))
        return container ? S_IFREG : 0;
    g_autoptr(GPtrArray) members = container_list(container, inner);
    return members ? S_IFDIR : 0;
}

static const FolderScan *scan_of(Survey *survey, const DiskPath *folder);

// Where it is, or would be if it were made.
static char *host_path_of(Survey *survey,
                          const DiskPath *path) { // NOLINT(misc-no-recursion): paths are short
    if (!*path->text)
        return g_strdup(survey->root);
    DiskPath parent = disk_path_parent(path);
    const FolderScan *scan = scan_of(survey, &parent);
    const char *known = g_hash_table_lookup(scan->names, disk_path_name(path));
    g_autofree char *whole = disk_path_to_host(path), *fresh = g_path_get_basename(whole);
    return g_build_filename(scan->host_path, known ?: fresh, NULL);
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

static const FolderScan *scan_of(Survey *survey, const DiskPath *folder) { // NOLINT(misc-no-recursion)
    FolderScan *scan = g_hash_table_lookup(survey->scans, folder->text);
    if (scan)
        return scan;
    scan = g_new0(FolderScan, 1);
    scan->host_path = host_path_of(survey, folder);
    scan->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    scan->whole = g_ptr_array_new_with_free_func(g_free);
    if (is_true_folder(survey, *folder))
        scan_names(scan);
    if (!*folder->text)
        add_aliases(scan);
    g_hash_table_insert(survey->scans, g_strdup(folder->text), scan);
    return scan;
}

static DiskEntry *refuse(const DiskPath *path, const char *reason) {
    return disk_entry_new(path, ENTRY_REFUSED, text_of(reason));
}

static DiskEntry *read_folder(Survey *survey, const DiskPath *path) {
    const FolderScan *scan = scan_of(survey, path);
    if (scan->refusal)
        return refuse(path, scan->refusal);
    DiskEntry *entry = disk_entry_new(path, ENTRY_FOLDER, text_of(""));
    GList *names = g_list_sort(g_hash_table_get_keys(scan->names), (GCompareFunc)strcmp);
    for (GList *name = names; name; name = name->next) {
        if (g_str_has_suffix(name->data, ALIAS_EXTENSION))
            continue;
        g_autofree char *host_path =
            g_build_filename(scan->host_path, g_hash_table_lookup(scan->names, name->data), NULL);
        g_string_append_printf(entry->bytes, "%s%s\n", (char *)name->data,
                               type_at(host_path) == S_IFDIR ? "\\" : "");
    }
    g_list_free(names);
    return entry;
}

static DiskEntry *read_catalogue(const FolderScan *scan, const DiskPath *path) {
    DiskEntry *entry = disk_entry_new(path, ENTRY_FILE, text_of(""));
    for (guint i = 0; i < scan->whole->len; i++) {
        g_autofree char *name = catalogue_name(scan, scan->whole->pdata[i]);
        g_string_append_printf(entry->bytes, "%s\t%s\n", name, (char *)scan->whole->pdata[i]);
    }
    return entry;
}

static DiskEntry *read_file(const char *host_path, const DiskPath *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = path_read(host_path, DISK_CAPACITY, &error);
    if (!bytes)
        return refuse(path, error->code == G_FILE_ERROR_NOMEM
                                ? "it is over 8 MB, which is more than the disk holds"
                                : "it can't be read");
    return disk_entry_new(path, ENTRY_FILE, (Text){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)});
}

static DiskEntry *read_entry(void *context, const DiskPath *path) {
    Survey *survey = context;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&survey->lock);
    if (!*path->text)
        return read_folder(survey, path);
    DiskPath parent = disk_path_parent(path);
    const FolderScan *scan = scan_of(survey, &parent);
    if (scan->refusal)
        return refuse(path, scan->refusal);
    if (g_str_equal(path->text, CATALOGUE_PATH))
        return read_catalogue(scan, path);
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
    HostFolder *folder = g_new(HostFolder, 1);
    *folder = (HostFolder){survey, disk_source_new((DiskHost){read_entry, survey, survey_unref})};
    return folder;
}

void host_folder_free(HostFolder *folder) {
    disk_source_unref(folder->source);
    g_free(folder);
}

DiskSource *host_folder_source(const HostFolder *folder) {
    return folder->source;
}

char *listing_folder(const char *listing_path) {
    g_autofree char *chosen =
        g_str_has_prefix(listing_path, "/dev/") ? g_strdup("-") : path_choose_program(listing_path, NULL);
    return g_path_get_dirname(chosen ?: listing_path);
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

// Writing

char *host_folder_locate(HostFolder *folder, const DiskPath *path) {
    return host_path_of(folder->survey, path);
}

bool host_folder_is_shortened(HostFolder *folder, const DiskPath *path) {
    for (DiskPath step = *path; *step.text; step = disk_path_parent(&step)) {
        DiskPath parent = disk_path_parent(&step);
        const char *name = disk_path_name(&step);
        const char *known = g_hash_table_lookup(scan_of(folder->survey, &parent)->names, name);
        g_autofree char *spelling = known ? dos_spelling(known) : NULL;
        if (spelling && g_ascii_strcasecmp(spelling, name) != 0)
            return true;
    }
    return false;
}

static bool fail_with(GError **error, int code) {
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
    return false;
}

static bool can_hold_changes(HostFolder *folder, const DiskPath *path) {
    return is_true_folder(folder->survey, *path) && !host_folder_is_shortened(folder, path);
}

// From then on the path is the file of that very name, and no longer one whose name was cut to it.
static char *claim_path(HostFolder *folder, const DiskPath *path, GError **error) {
    DiskPath parent = disk_path_parent(path);
    if (!can_hold_changes(folder, &parent)) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_ACCES,
                            "its folder is gone, or has a name that is too long for DOS");
        return NULL;
    }
    if (host_folder_is_shortened(folder, path))
        g_hash_table_remove(scan_of(folder->survey, &parent)->names, disk_path_name(path));
    return host_path_of(folder->survey, path);
}

bool host_folder_put(HostFolder *folder, const DiskEntry *entry, GError **error) {
    g_autofree char *host_path = claim_path(folder, &entry->path, error);
    if (!host_path)
        return false;
    mode_t type = type_at(host_path);
    mode_t wanted = entry->kind == ENTRY_FILE ? S_IFREG : entry->kind == ENTRY_FOLDER ? S_IFDIR : 0;
    if (type && type != S_IFREG && type != S_IFDIR)
        return fail_with(error, EACCES);
    if (type == S_IFREG && !file_check_writable(host_path, error))
        return false;
    if (type && type != wanted && g_remove(host_path) != 0)
        return fail_with(error, errno);
    if (wanted == S_IFDIR)
        return type == wanted || g_mkdir(host_path, 0777) == 0 || fail_with(error, errno);
    return !wanted || file_write(host_path, entry->bytes->str, entry->bytes->len, error);
}

bool host_folder_rename(HostFolder *folder, const DiskPath *from, const DiskPath *to) {
    g_autofree char *old = host_path_of(folder->survey, from), *new = claim_path(folder, to, NULL);
    return new && !host_folder_is_shortened(folder, from) && type_at(old) == S_IFREG && !type_at(new) &&
           file_check_writable(old, NULL) && g_rename(old, new) == 0;
}

static bool holds(const char *host_path, const DiskEntry *entry) {
    g_autoptr(DiskEntry) found = type_at(host_path) == S_IFREG ? read_file(host_path, &entry->path) : NULL;
    return found && disk_entry_equal(found, entry);
}

// A write keeps the mode of the file that it replaces.
static bool write_private(const char *host_path, const DiskEntry *file, GError **error) {
    int made = g_open(host_path, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    if (made >= 0)
        g_close(made, NULL);
    if (file_write(host_path, file->bytes->str, file->bytes->len, error))
        return true;
    if (made >= 0)
        g_unlink(host_path);
    return false;
}

bool host_folder_put_like(HostFolder *folder, const DiskEntry *file, const DiskPath *model, GError **error) {
    g_autofree char *old = host_path_of(folder->survey, model), *new = claim_path(folder, &file->path, NULL);
    GStatBuf status;
    bool is_private = new && !type_at(new) && g_lstat(old, &status) == 0 && !(status.st_mode & S_IROTH);
    return is_private ? write_private(new, file, error) : host_folder_put(folder, file, error);
}

char *host_folder_put_copy(HostFolder *folder, const DiskEntry *file, const DiskEntry *earlier,
                           GError **error) {
    DiskPath parent = disk_path_parent(&file->path);
    while (!can_hold_changes(folder, &parent))
        parent = disk_path_parent(&parent);
    g_autofree char *whole = disk_path_to_host(&file->path), *name = g_path_get_basename(whole);
    g_autofree char *place = host_path_of(folder->survey, &parent),
                    *stem = g_build_filename(place, name, NULL);
    for (guint number = 1;; number++) {
        g_autofree char *copy = g_strdup_printf(COPY_NAME_FORMAT, stem, number);
        if (type_at(copy) && !(earlier && holds(copy, earlier)))
            continue;
        return write_private(copy, file, error) ? g_steal_pointer(&copy) : NULL;
    }
}
