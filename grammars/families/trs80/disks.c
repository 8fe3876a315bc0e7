// Floppy disks of the Model I and III: JV1, JV3 and DMK images, of TRSDOS, NEWDOS and LDOS.
//
// No image has a mark, and no disk says how its system counts sectors. So each kind of image is tried with
// each layout, and the first in which a directory makes sense is taken.
#include <string.h>

#include "grammars/families/trs80/trs80.h"

enum {
    SECTOR = 256,
    MOST_TRACKS = 96,
    MOST_SECTORS = 32, // on one side of a track
    SINGLE_DENSITY_SECTORS = 10,
    SMALLEST_IMAGE = 18 * SINGLE_DENSITY_SECTORS * SECTOR,
    LARGEST_IMAGE = 4 << 20,
};

typedef struct {
    const guint8 *bytes;
    size_t size;
    guint32 offsets[MOST_TRACKS][2][MOST_SECTORS];   // 1 more than where a sector is, or 0
    guint8 is_doubled[MOST_TRACKS][2][MOST_SECTORS]; // each of its bytes is stored twice
} Image;

static void place_sector(Image *image, guint track, guint side, guint sector, size_t offset,
                         bool is_doubled) {
    if (track >= MOST_TRACKS || sector >= MOST_SECTORS ||
        offset + ((size_t)SECTOR << is_doubled) > image->size)
        return;
    image->offsets[track][side][sector] = offset + 1;
    image->is_doubled[track][side][sector] = is_doubled;
}

// Sectors in order, and nothing else.
static void map_jv1(Image *image) {
    for (guint i = 0; image->size % SECTOR == 0 && i < image->size / SECTOR; i++)
        place_sector(image, i / SINGLE_DENSITY_SECTORS, 0, i % SINGLE_DENSITY_SECTORS, (size_t)i * SECTOR,
                     false);
}

// A table of tracks, sectors and flags, and then the sectors in its order.
static void map_jv3(Image *image) {
    enum {
        ENTRIES = 2901,
        UNUSED = 0xFF,
        SECOND_SIDE = 0x10
    };
    static const size_t sizes[] = {256, 128, 1024, 512};
    size_t offset = 3 * ENTRIES + 1;
    for (const guint8 *entry = image->bytes; entry < image->bytes + (size_t)3 * ENTRIES; entry += 3) {
        size_t size = sizes[(entry[0] == UNUSED ? ~entry[2] : entry[2]) & 3];
        if (size == SECTOR)
            place_sector(image, entry[0], (entry[2] & SECOND_SIDE) != 0, entry[1], offset, false);
        offset += size;
    }
}

// A sector's ID field is a mark, its track, side, number and size, and a checksum. Its data follows the next
// mark.
static void map_dmk_sector(Image *image, guint track, guint side, size_t at, size_t step) {
    enum {
        ID_MARK = 0xFE,
        FIRST_DATA_MARK = 0xF8,
        LAST_DATA_MARK = 0xFB,
        ID_BYTES = 7,
        LONGEST_GAP = 60
    };
    const guint8 *id = image->bytes + at;
    if (at + LONGEST_GAP * step > image->size || *id != ID_MARK)
        return;
    for (size_t i = ID_BYTES; i < LONGEST_GAP; i++) {
        if (id[i * step] >= FIRST_DATA_MARK && id[i * step] <= LAST_DATA_MARK) {
            place_sector(image, track, side, id[3 * step], at + (i + 1) * step, step > 1);
            return;
        }
    }
}

// A header, and then whole tracks as the controller saw them, each after a table of its sectors' ID fields.
static void map_dmk(Image *image) {
    enum {
        HEADER = 16,
        TABLE = 128,
        ONE_SIDE = 0x10,
        NEVER_DOUBLED = 0xC0,
        DOUBLE_DENSITY = 0x8000,
        OFFSET = 0x3FFF
    };
    const guint8 *bytes = image->bytes;
    size_t length = bytes[2] | bytes[3] << 8;
    guint sides = bytes[4] & ONE_SIDE ? 1 : 2;
    for (guint i = 0; i < bytes[1] * sides && length > TABLE && HEADER + i * length + TABLE <= image->size;
         i++) {
        const guint8 *table = bytes + HEADER + i * length;
        for (guint k = 0, entry; k < TABLE && (entry = table[k] | table[k + 1] << 8); k += 2)
            map_dmk_sector(image, i / sides, i % sides, table - bytes + (entry & OFFSET),
                           entry & DOUBLE_DENSITY || bytes[4] & NEVER_DOUBLED ? 1 : 2);
    }
}

// File systems

// Sectors count on through sides and tracks. An extent starts at a granule of a lump, which but for NEWDOS is
// a whole track.
typedef struct {
    const Image *image;
    guint first_track, sides, track_sectors;
    guint first_sector; // 1 on Model III TRSDOS, which has its own kind of entry too
    guint lump_sectors, granule_sectors;
    guint directory; // its first sector of entries
} Volume;

enum {
    ENTRY_FLAGS = 0,
    ENTRY_LAST_BYTES = 3,
    ENTRY_NAME = 5,
    ENTRY_EXTENSION = 13,
    ENTRY_NAME_END = 16,
    ENTRY_SECTORS = 20,
    ENTRY_EXTENTS = 22,
    LARGEST_ENTRY = 48,

    IN_USE = 0x10,
    IS_CONTINUATION = 0x80,
    CONTINUED = 0xFE, // in place of an extent's lump
    MOST_DIRECTORY_SECTORS = 32,
};

static bool read_sector(const Volume *volume, guint number, guint8 bytes[SECTOR]) {
    guint surface = number / volume->track_sectors,
          sector = volume->first_sector + number % volume->track_sectors;
    guint track = volume->first_track + surface / volume->sides, side = surface % volume->sides;
    const Image *image = volume->image;
    guint32 offset = track < MOST_TRACKS && sector < MOST_SECTORS ? image->offsets[track][side][sector] : 0;
    for (size_t i = 0; offset && i < SECTOR; i++)
        bytes[i] = image->bytes[offset - 1 + (i << image->is_doubled[track][side][sector])];
    return offset != 0;
}

static guint entry_size(const Volume *volume) {
    return volume->first_sector ? LARGEST_ENTRY : 32;
}

static bool read_entry(const Volume *volume, guint sector, guint index, guint8 entry[LARGEST_ENTRY]) {
    guint8 bytes[SECTOR];
    if ((index + 1) * entry_size(volume) > SECTOR || !read_sector(volume, volume->directory + sector, bytes))
        return false;
    memcpy(entry, bytes + (size_t)index * entry_size(volume), entry_size(volume));
    return true;
}

static bool is_file(const guint8 *entry) {
    return (entry[ENTRY_FLAGS] & (IN_USE | IS_CONTINUATION)) == IN_USE;
}

static bool has_name(const guint8 *entry) {
    bool is_padding = false;
    for (guint i = ENTRY_NAME; i < ENTRY_NAME_END; i++) {
        is_padding = (is_padding && i != ENTRY_EXTENSION) || entry[i] == ' ';
        if (is_padding ? entry[i] != ' ' : !g_ascii_isalnum(entry[i]))
            return false;
    }
    return entry[ENTRY_NAME] != ' ';
}

// A directory is one lump, unless its own entry, which is the first of its second sector, says more.
static guint directory_sectors(const Volume *volume) {
    guint8 entry[LARGEST_ENTRY];
    guint sectors = volume->lump_sectors;
    if (!volume->first_sector && read_entry(volume, 1, 0, entry) &&
        memcmp(entry + ENTRY_NAME, "DIR     SYS", 11) == 0)
        sectors = MAX(entry[ENTRY_SECTORS], SINGLE_DENSITY_SECTORS);
    return MIN(sectors - 2, (guint)MOST_DIRECTORY_SECTORS);
}

static bool has_directory(const Volume *volume) {
    guint8 entry[LARGEST_ENTRY];
    guint named = 0, others = 0;
    for (guint sector = 0; sector < SINGLE_DENSITY_SECTORS - 2; sector++) {
        for (guint i = 0; read_entry(volume, sector, i, entry); i++)
            *(has_name(entry) ? &named : &others) += is_file(entry);
    }
    return named > 3 * others;
}

static guint count_sectors(const Image *image, guint track, guint side) {
    guint count = 0;
    for (guint i = 0; i < MOST_SECTORS; i++)
        count += image->offsets[track][side][i] != 0;
    return count;
}

static bool try_layout(Volume *volume, guint lump, guint lump_sectors, guint granule_sectors) {
    volume->lump_sectors = lump_sectors;
    volume->granule_sectors = granule_sectors;
    volume->directory = lump * lump_sectors + 2;
    return lump > 0 && has_directory(volume);
}

// The first sector names the directory's lump. The first track may have another density than the rest.
static bool find_volume(const Image *image, Volume *volume) {
    guint sectors = count_sectors(image, 1, 0);
    *volume = (Volume){image, 0, count_sectors(image, 1, 1) ? 2 : 1, sectors, !image->offsets[1][0][0]};
    guint8 boot[SECTOR];
    if (sectors < SINGLE_DENSITY_SECTORS || !read_sector(volume, 0, boot))
        return false;
    if (volume->first_sector)
        return try_layout(volume, boot[1] & 0x7F, sectors, 3);
    guint lump = boot[2] & 0x7F, granule = sectors % 6 == 0 ? 6 : sectors % 8 == 0 ? 8 : 5;
    for (; volume->sides > 0; volume->sides--) {
        if (try_layout(volume, lump, sectors * volume->sides, granule))
            return true;
        for (guint i = 0; i < 2 * 7;
             i++) { // NEWDOS may leave out the first track, and has 2 to 8 granules a lump
            volume->first_track = i % 2;
            if (try_layout(volume, lump, 5 * (2 + i / 2), 5))
                return true;
        }
        volume->first_track = 0;
    }
    return false;
}

// NULL if it is no such disk.
static Image *open_image(const guint8 *bytes, size_t size, Volume *volume) {
    static void (*const mappers[])(Image *) = {map_dmk, map_jv3, map_jv1};
    for (guint i = 0; i < G_N_ELEMENTS(mappers) && size >= SMALLEST_IMAGE && size <= LARGEST_IMAGE; i++) {
        g_autofree Image *image = g_new0(Image, 1);
        image->bytes = bytes;
        image->size = size;
        mappers[i](image);
        if (find_volume(image, volume))
            return g_steal_pointer(&image);
    }
    return NULL;
}

static size_t file_size(const Volume *volume, const guint8 *entry) {
    size_t sectors = entry[ENTRY_SECTORS] | entry[ENTRY_SECTORS + 1] << 8;
    bool counts_last_part = !volume->first_sector && entry[ENTRY_LAST_BYTES] && sectors > 0;
    return (sectors - counts_last_part) * SECTOR + entry[ENTRY_LAST_BYTES];
}

// An extent is a lump, and then its first granule in three bits and its length in five.
static bool append_extent(const Volume *volume, const guint8 *extent, size_t size, GByteArray *file) {
    guint first = extent[0] * volume->lump_sectors + (extent[1] >> 5) * volume->granule_sectors;
    guint count = ((extent[1] & 31) + !volume->first_sector) * volume->granule_sectors;
    guint8 bytes[SECTOR];
    for (guint i = 0; i < count && file->len < size; i++) {
        if (!read_sector(volume, first + i, bytes))
            return false;
        g_byte_array_append(file, bytes, MIN(size - file->len, SECTOR));
    }
    return true;
}

// Entries that continue one another could make a circle, so they are counted.
static GByteArray *read_file(const Volume *volume, guint8 entry[LARGEST_ENTRY], size_t size) {
    GByteArray *file = g_byte_array_new();
    for (guint at = ENTRY_EXTENTS, links = 0;
         at < entry_size(volume) && file->len < size && links < 8 * MOST_DIRECTORY_SECTORS;) {
        if (entry[at] == CONTINUED && read_entry(volume, entry[at + 1] & 31, entry[at + 1] >> 5, entry)) {
            at = ENTRY_EXTENTS;
            links++;
        } else if (entry[at] < CONTINUED && append_extent(volume, entry + at, size, file)) {
            at += 2;
        } else {
            break;
        }
    }
    return file;
}

// The system's own files and its commands, which could pass for another machine's programs.
static bool is_machine_code(const guint8 *entry) {
    return memcmp(entry + ENTRY_EXTENSION, "SYS", 3) == 0 || memcmp(entry + ENTRY_EXTENSION, "CMD", 3) == 0;
}

static bool add_file(Unpacker *unpacker, const Volume *volume, guint8 entry[LARGEST_ENTRY], GError **error) {
    g_autofree char *stem = g_strchomp(g_strndup((char *)entry + ENTRY_NAME, ENTRY_EXTENSION - ENTRY_NAME));
    g_autofree char *extension =
        g_strchomp(g_strndup((char *)entry + ENTRY_EXTENSION, ENTRY_NAME_END - ENTRY_EXTENSION));
    g_autofree char *name = g_strconcat(stem, *extension ? "." : "", extension, NULL);
    size_t size = file_size(volume, entry);
    GByteArray *file = read_file(volume, entry, MIN(size, volume->image->size));
    const char *problem = file->len < size ? "some of its sectors are missing" : NULL;
    return unpacker_add(unpacker, name, g_byte_array_free_to_bytes(file), problem, error);
}

static bool is_disk(const guint8 *bytes, size_t size) {
    Volume volume;
    g_autofree Image *image = open_image(bytes, size, &volume);
    return image != NULL;
}

static bool unpack_disk(Unpacker *unpacker, G_GNUC_UNUSED const char *name, GBytes *file, GError **error) {
    Volume volume;
    g_autofree Image *image = open_image(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &volume);
    guint8 entry[LARGEST_ENTRY];
    for (guint sector = 0; image && sector < directory_sectors(&volume); sector++) {
        for (guint i = 0; read_entry(&volume, sector, i, entry); i++) {
            if (is_file(entry) && has_name(entry) && !is_machine_code(entry) &&
                !add_file(unpacker, &volume, entry, error))
                return false;
        }
    }
    return true;
}

const ContainerFormat container_trs80_disk = {"a TRS-80 disk", false, is_disk, unpack_disk};
