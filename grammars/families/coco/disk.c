// The image of a Disk BASIC disk (.dsk): tracks of 18 sectors, after a header that is shorter than a sector.
//
// Track 17 has the table of granules and the directory. A granule is half a track, and the table gives the
// next of a file, or $C0 plus the sectors that the last one uses. Disk BASIC uses one side, so in the image
// of two each track is followed by one to skip.
#include <string.h>

#include "grammars/families/coco/coco.h"

enum {
    SECTOR = 256,
    TRACK = 18 * SECTOR,
    GRANULE = TRACK / 2,
    USUAL_TRACKS = 35,
    MOST_TRACKS = 80,
    DIRECTORY_TRACK = 17,
    USUAL_GRANULES = 2 * (USUAL_TRACKS - 1),
    LAST_GRANULE = 0xC0,
    UNUSED = 0xFF, // in the table, and at the start of the entry that ends the directory
    ENTRY_COUNT = 72,
};

typedef struct {
    char name[8], extension[3];
    guint8 type, is_text, first_granule;
    guint8 last_bytes[2]; // used in the last sector
    guint8 spare[16];
} Entry;

typedef struct {
    const guint8 *tracks;
    size_t size, track_step;
} DiskImage;

static size_t granule_offset(size_t track_step, guint granule) {
    return (granule / 2 + (granule / 2 >= DIRECTORY_TRACK)) * track_step + (size_t)(granule % 2) * GRANULE;
}

static const guint8 *table_of(DiskImage disk) {
    return disk.tracks + DIRECTORY_TRACK * disk.track_step + SECTOR;
}

static const Entry *entries_of(DiskImage disk) {
    return (const Entry *)(table_of(disk) + SECTOR);
}

static bool is_granule(guint8 byte) {
    return byte < 2 * (MOST_TRACKS - 1);
}

static bool is_last(guint8 byte) {
    return byte >= LAST_GRANULE && byte <= LAST_GRANULE + GRANULE / SECTOR;
}

static bool is_file(const Entry *entry) {
    return g_ascii_isprint(entry->name[0]) && entry->type <= 3 && is_granule(entry->first_granule) &&
           (entry->last_bytes[0] << 8 | entry->last_bytes[1]) <= SECTOR;
}

// The table makes sense, and so does a file.
static bool has_directory(DiskImage disk) {
    if (disk.size < DIRECTORY_TRACK * disk.track_step + TRACK)
        return false;
    const guint8 *table = table_of(disk);
    bool has_last = false;
    for (guint i = 0; i < USUAL_GRANULES; i++) {
        if (!is_granule(table[i]) && !is_last(table[i]) && table[i] != UNUSED)
            return false;
        has_last |= is_last(table[i]);
    }
    for (guint i = 0; has_last && i < ENTRY_COUNT && (guint8)entries_of(disk)[i].name[0] != UNUSED; i++) {
        if (is_file(&entries_of(disk)[i]))
            return true;
    }
    return false;
}

// `tracks` is NULL if it is no such disk.
static DiskImage open_disk(const guint8 *bytes, size_t size) {
    for (size_t sides = 1; sides <= 2 && size <= 2 * MOST_TRACKS * TRACK + SECTOR; sides++) {
        DiskImage disk = {bytes + size % SECTOR, size - size % SECTOR, sides * TRACK};
        if (has_directory(disk))
            return disk;
    }
    return (DiskImage){0};
}

static bool recognise(const guint8 *bytes, size_t size) {
    return open_disk(bytes, size).tracks != NULL;
}

// Returns what is wrong, or NULL.
static const char *read_chain(DiskImage disk, const Entry *entry, GByteArray *file) {
    bool seen[G_MAXUINT8 + 1] = {false};
    for (guint8 granule = entry->first_granule;; granule = table_of(disk)[granule]) {
        size_t offset = granule_offset(disk.track_step, granule);
        if (!is_granule(granule) || seen[granule])
            return "its chain of granules is broken";
        seen[granule] = true;
        guint8 next = table_of(disk)[granule];
        size_t length = GRANULE;
        if (is_last(next))
            length = next == LAST_GRANULE ? 0
                                          : (next - LAST_GRANULE - 1) * SECTOR +
                                                (entry->last_bytes[0] << 8 | entry->last_bytes[1]);
        if (offset + length > disk.size)
            return "it runs past the end of the image";
        g_byte_array_append(file, disk.tracks + offset, length);
        if (is_last(next))
            return NULL;
    }
}

static bool add_file(Unpacker *unpacker, DiskImage disk, const Entry *entry, GError **error) {
    g_autofree char *stem = g_strchomp(g_strndup(entry->name, sizeof entry->name));
    g_autofree char *extension = g_strchomp(g_strndup(entry->extension, sizeof entry->extension));
    g_autofree char *name = g_strconcat(stem, *extension ? "." : "", extension, NULL);
    GByteArray *file = g_byte_array_new();
    const char *problem = read_chain(disk, entry, file);
    return unpacker_add(unpacker, name, g_byte_array_free_to_bytes(file), problem, error);
}

static bool unpack(Unpacker *unpacker, G_GNUC_UNUSED const char *own_name, GBytes *image, GError **error) {
    DiskImage disk = open_disk(g_bytes_get_data(image, NULL), g_bytes_get_size(image));
    for (guint i = 0; disk.tracks && i < ENTRY_COUNT && (guint8)entries_of(disk)[i].name[0] != UNUSED; i++) {
        if (is_file(&entries_of(disk)[i]) && !add_file(unpacker, disk, &entries_of(disk)[i], error))
            return false;
    }
    return true;
}

const ContainerFormat container_coco_disk = {"a Color Computer disk image", false, recognise, unpack};

static Entry entry_for(const char *name, size_t size) {
    Entry entry = {.extension = {'B', 'A', 'S'}};
    memset(entry.name, ' ', sizeof entry.name);
    for (size_t length = 0; *name && length < sizeof entry.name; name++) {
        if (g_ascii_isgraph(*name) && !strchr("\"./:", *name))
            entry.name[length++] = g_ascii_toupper(*name);
    }
    if (entry.name[0] == ' ')
        memcpy(entry.name, "PROGRAM ", sizeof entry.name);
    size_t last_bytes = (size - 1) % SECTOR + 1;
    entry.last_bytes[0] = last_bytes >> 8;
    entry.last_bytes[1] = last_bytes;
    return entry;
}

GBytes *coco_disk_wrap(GBytes *file, const char *name, GError **error) {
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(file, &size);
    if (size > (gsize)USUAL_GRANULES * GRANULE) {
        listing_damaged(error, "the program does not fit on a disk");
        return NULL;
    }
    guint8 *image = memset(g_malloc((gsize)USUAL_TRACKS * TRACK), UNUSED, (gsize)USUAL_TRACKS * TRACK);
    guint8 *table = image + (size_t)DIRECTORY_TRACK * TRACK + SECTOR;
    memset(table + USUAL_GRANULES, 0, SECTOR - USUAL_GRANULES);
    for (size_t granule = 0; granule * GRANULE < size; granule++) {
        size_t left = size - granule * GRANULE;
        memcpy(image + granule_offset(TRACK, granule), bytes + granule * GRANULE, MIN(left, GRANULE));
        table[granule] = left > GRANULE ? granule + 1 : LAST_GRANULE + (left + SECTOR - 1) / SECTOR;
    }
    Entry entry = entry_for(name, size);
    memcpy(table + SECTOR, &entry, sizeof entry);
    return g_bytes_new_take(image, (gsize)USUAL_TRACKS * TRACK);
}
