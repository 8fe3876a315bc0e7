#include "interp/disk/disk.h"

Disk disk_new(DiskSource *source) {
    return (Disk){disk_source_ref(source)};
}

static gpointer share_entry(gconstpointer entry, G_GNUC_UNUSED gpointer unused) {
    return disk_entry_ref(entry);
}

Disk disk_copy(const Disk *disk) {
    Disk copy = *disk;
    if (disk->source)
        disk_source_ref(disk->source);
    if (disk->changes)
        copy.changes = g_ptr_array_copy(disk->changes, share_entry, NULL);
    return copy;
}

void disk_clear(Disk *disk) {
    g_clear_pointer(&disk->source, disk_source_unref);
    g_clear_pointer(&disk->changes, g_ptr_array_unref);
}

guint disk_change_count(const Disk *disk) {
    return disk->changes ? disk->changes->len : 0;
}

const DiskEntry *disk_change_at(const Disk *disk, guint index) {
    return g_ptr_array_index(disk->changes, index);
}

bool disk_equal(const Disk *left, const Disk *right) {
    if (disk_change_count(left) != disk_change_count(right) || left->used != right->used)
        return false;
    for (guint i = 0; i < disk_change_count(left); i++) {
        if (!disk_entry_equal(disk_change_at(left, i), disk_change_at(right, i)))
            return false;
    }
    return disk_path_equal(&left->current, &right->current);
}

// NULL if the path is unchanged; `*index` is where its change is or would be.
static DiskEntry *find_change(const Disk *disk, const DiskPath *path, guint *index) {
    *index = 0;
    for (guint end = disk_change_count(disk); *index < end;) {
        guint middle = (*index + end) / 2;
        int order = strcmp(disk_change_at(disk, middle)->path.text, path->text);
        if (order == 0) {
            *index = middle;
            return g_ptr_array_index(disk->changes, middle);
        }
        if (order < 0)
            *index = middle + 1;
        else
            end = middle;
    }
    return NULL;
}

const DiskEntry *disk_find(const Disk *disk, const DiskPath *path) {
    guint index;
    return find_change(disk, path, &index) ?: disk_source_find(disk->source, path);
}

bool disk_has_folder(const Disk *disk, const DiskPath *path) {
    return !*path->text || disk_find(disk, path)->kind == ENTRY_FOLDER;
}

static void list_unchanged(const Disk *disk, const DiskPath *folder, GPtrArray *names) {
    const DiskEntry *original = disk_source_find(disk->source, folder);
    g_auto(GStrv) lines = g_strsplit(original->kind == ENTRY_FOLDER ? original->bytes->str : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        DosName name;
        DiskPath path = *folder;
        guint index;
        size_t length = strcspn(*line, "\\");
        if (dos_name_parse((Text){*line, length}, &name) && disk_path_append(&path, name.text) &&
            !find_change(disk, &path, &index))
            g_ptr_array_add(names, g_strconcat(name.text, (*line)[length] ? "\\" : "", NULL));
    }
}

static int by_name(gconstpointer left, gconstpointer right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GStrv disk_list(const Disk *disk, const DiskPath *folder) {
    GPtrArray *names = g_ptr_array_new();
    list_unchanged(disk, folder, names);
    for (guint i = 0; i < disk_change_count(disk); i++) {
        const DiskEntry *entry = disk_change_at(disk, i);
        DiskPath parent = disk_path_parent(&entry->path);
        if (entry->kind != ENTRY_ABSENT && disk_path_equal(&parent, folder))
            g_ptr_array_add(names, g_strconcat(disk_path_name(&entry->path),
                                               entry->kind == ENTRY_FOLDER ? "\\" : "", NULL));
    }
    g_ptr_array_sort(names, by_name);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

BasicError disk_put(Disk *disk, const DiskPath *path, EntryKind kind, Text bytes) {
    guint index;
    const DiskEntry *old = find_change(disk, path, &index);
    size_t used = disk->used - (old ? old->bytes->len : 0) + bytes.length;
    if (used > DISK_CAPACITY)
        return ERR_DISK_FULL;
    if (!old && disk_change_count(disk) >= DISK_CHANGE_LIMIT)
        return ERR_TOO_MANY_FILES;
    // The source is asked in any case, so that it knows the original before a host overwrites it.
    bool is_as_before = disk_source_find(disk->source, path)->kind == ENTRY_ABSENT && kind == ENTRY_ABSENT;
    if (!disk->changes)
        disk->changes = g_ptr_array_new_with_free_func((GDestroyNotify)disk_entry_unref);
    if (!is_as_before)
        g_ptr_array_insert(disk->changes, index + (old != NULL), disk_entry_new(path, kind, bytes));
    if (old)
        g_ptr_array_remove_index(disk->changes, index);
    disk->used = used;
    return ERR_NONE;
}

BasicError disk_write(Disk *disk, const DiskPath *path, size_t offset, Text bytes) {
    guint index;
    DiskEntry *change = find_change(disk, path, &index);
    Text old = disk_entry_text(change ?: disk_source_find(disk->source, path));
    size_t size = MAX(old.length, offset + bytes.length);
    if (disk->used - (change ? old.length : 0) + size > DISK_CAPACITY)
        return ERR_DISK_FULL;
    if (!change || !g_atomic_ref_count_compare(&change->references, 1)) {
        BasicError error = disk_put(disk, path, ENTRY_FILE, old);
        if (error)
            return error;
    }
    GString *file = disk_change_at(disk, index)->bytes;
    g_string_set_size(file, size);
    memset(file->str + old.length, 0, size - old.length);
    memcpy(file->str + offset, bytes.bytes, bytes.length);
    disk->used += size - old.length;
    return ERR_NONE;
}

BasicError disk_rename(Disk *disk, const DiskPath *from, const DiskPath *to) {
    g_auto(Disk) trial = disk_copy(disk);
    BasicError error = disk_put(&trial, from, ENTRY_ABSENT, text_of(""))
                           ?: disk_put(&trial, to, ENTRY_FILE, disk_entry_text(disk_find(disk, from)));
    if (!error) {
        disk_clear(disk);
        *disk = disk_copy(&trial);
    }
    return error;
}
