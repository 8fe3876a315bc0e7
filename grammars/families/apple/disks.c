// Disk images with DOS 3.3's file system or ProDOS's. A floppy's image has its sectors in the order of either
// system, whichever it holds, so both orders are tried and the one whose directory reads further is taken.
#include <string.h>

#include "grammars/families/apple/apple.h"

enum {
    SECTOR_BYTES = 256,
    BLOCK_BYTES = 512,
    SECTORS = 16,
    OLD_SECTORS = 13, // of DOS 3.2
    TRACKS = 35,
    TRACK_BYTES = SECTORS * SECTOR_BYTES,
    FLOPPY_BYTES = TRACKS * TRACK_BYTES,
    LARGEST_FLOPPY_BYTES = 40 * TRACK_BYTES,
    WRAPPER_BYTES = 64, // of a 2IMG file
};

typedef struct {
    const guint8 *bytes;
    size_t size;
    guint sectors;   // on a track
    bool is_swapped; // the image is in the other system's order
} Image;

static guint word_at(const guint8 *at) {
    return at[0] | at[1] << 8;
}

// NULL if the image has no such sector.
static const guint8 *sector_at(const Image *image, guint track, guint sector) {
    if (image->is_swapped && within(sector, 1, SECTORS - 2))
        sector = SECTORS - 1 - sector;
    size_t offset = ((size_t)track * image->sectors + sector) * SECTOR_BYTES;
    return sector < image->sectors && offset + SECTOR_BYTES <= image->size ? image->bytes + offset : NULL;
}

static void pad_to(GByteArray *file, guint size) {
    guint old = file->len;
    if (size > old)
        memset(g_byte_array_set_size(file, size)->data + old, 0, size - old);
}

// Takes `file`, which is NULL if it could not be read.
static bool add_file(Unpacker *unpacker, const char *name, GByteArray *file, bool is_text, GError **error) {
    for (guint i = 0; file && is_text && i < file->len; i++)
        file->data[i] &= 0x7F;
    return unpacker_add(unpacker, name, file ? g_byte_array_free_to_bytes(file) : NULL,
                        file ? NULL : "the image is damaged or cut short where this is stored", error);
}

// DOS 3.3

enum {
    CATALOG_TRACK = 17,
    CATALOG_LIMIT = 64, // sectors
    FIRST_ENTRY = 11,
    ENTRY_BYTES = 35,
    NAME_BYTES = 30,
    FIRST_PAIR = 12,
    PAIRS = 122,
    LIST_LIMIT = 16,
    DELETED = 255,
    LOCKED = 0x80,
    DOS_TEXT = 0,
    DOS_INTEGER = 1,
    DOS_APPLESOFT = 2,
    DOS_BINARY = 4,
};

// Each sector of a chain names the next in its bytes 1 and 2.
static const guint8 *next_sector(const Image *image, const guint8 *sector) {
    return sector && sector[1] ? sector_at(image, sector[1], sector[2]) : NULL;
}

static guint count_catalog_sectors(const Image *image) {
    const guint8 *sector = sector_at(image, CATALOG_TRACK, 0);
    if (!sector || (sector[0x27] != PAIRS && sector[0x34] != TRACKS) || sector[0x35] != image->sectors)
        return 0;
    guint count = 0;
    while (count < CATALOG_LIMIT && (sector = next_sector(image, sector)))
        count++;
    return count;
}

// A file of records may have holes.
static GByteArray *read_sectors(const Image *image, const guint8 *list) {
    g_autoptr(GByteArray) file = list ? g_byte_array_new() : NULL;
    for (guint done = 0; list && done < LIST_LIMIT * PAIRS; done += PAIRS, list = next_sector(image, list)) {
        for (guint i = 0; i < PAIRS; i++) {
            const guint8 *pair = list + FIRST_PAIR + (size_t)2 * i;
            const guint8 *sector = sector_at(image, pair[0], pair[1]);
            if (!sector)
                return file->len ? g_steal_pointer(&file) : NULL;
            if (pair[0] || pair[1]) {
                pad_to(file, (done + i) * SECTOR_BYTES);
                g_byte_array_append(file, sector, SECTOR_BYTES);
            }
        }
    }
    return g_steal_pointer(&file);
}

static void cut_padding(GByteArray *file, guint type) {
    guint size = file->len;
    while (type == DOS_TEXT && size > 0 && file->data[size - 1] == 0)
        size--;
    if (size > 0 && (type == DOS_APPLESOFT || type == DOS_INTEGER))
        size = MIN(size, 2 + word_at(file->data));
    else if (size > 0 && type == DOS_BINARY)
        size = MIN(size, 4 + word_at(file->data + 2));
    g_byte_array_set_size(file, size);
}

static bool add_dos_entry(Unpacker *unpacker, const Image *image, const guint8 *entry, GError **error) {
    if (entry[0] == 0 || entry[0] == DELETED)
        return true;
    char name[NAME_BYTES + 1] = "";
    for (guint i = 0; i < NAME_BYTES; i++)
        name[i] = (char)(entry[3 + i] & 0x7F ?: ' ');
    guint type = entry[2] & ~LOCKED;
    GByteArray *file = read_sectors(image, sector_at(image, entry[0], entry[1]));
    if (file)
        cut_padding(file, type);
    return add_file(unpacker, g_strchomp(name), file, type == DOS_TEXT, error);
}

static bool unpack_dos(Unpacker *unpacker, const Image *image, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const guint8 *sector = sector_at(image, CATALOG_TRACK, 0);
    while ((sector = next_sector(image, sector)) && g_hash_table_add(seen, (gpointer)sector)) {
        for (guint at = FIRST_ENTRY; at < SECTOR_BYTES; at += ENTRY_BYTES) {
            if (sector[at] == 0 && sector[at + 3] == 0) // no entry beyond has ever been used
                return true;
            if (!add_dos_entry(unpacker, image, sector + at, error))
                return false;
        }
    }
    return true;
}

// ProDOS

enum {
    VOLUME_BLOCK = 2,
    FIRST_RECORD = 4,
    RECORD_BYTES = 39,
    RECORDS = 13,
    FOLDER_DEPTH_LIMIT = 16,
    STORAGE_SEEDLING = 1,
    STORAGE_TREE = 3,
    STORAGE_FOLDER = 13,
    STORAGE_VOLUME = 15,
    PRODOS_TEXT = 0x04,
    PRODOS_BINARY = 0x06,
};

static bool read_block(const Image *image, guint number, guint8 block[BLOCK_BYTES]) {
    for (guint half = 0; half < 2; half++) {
        const guint8 *sector = sector_at(image, number / (SECTORS / 2), number % (SECTORS / 2) * 2 + half);
        if (!sector)
            return false;
        memcpy(block + (size_t)half * SECTOR_BYTES, sector, SECTOR_BYTES);
    }
    return true;
}

static bool has_volume(const Image *image) {
    guint8 block[BLOCK_BYTES];
    return image->sectors == SECTORS && read_block(image, VOLUME_BLOCK, block) && word_at(block) == 0 &&
           block[FIRST_RECORD] >> 4 == STORAGE_VOLUME && block[0x23] == RECORD_BYTES &&
           block[0x24] == RECORDS;
}

// A block of `depth` 0 is data, and any other is an index of those one less deep. Block 0 is a hole.
static bool read_tree(const Image *image, guint number, guint depth, GByteArray *file, guint size) {
    guint8 block[BLOCK_BYTES] = {0};
    if (number && !read_block(image, number, block))
        return false;
    if (depth == 0)
        g_byte_array_append(file, block, MIN(BLOCK_BYTES, size - file->len));
    for (guint i = 0; depth > 0 && i < SECTOR_BYTES && file->len < size; i++) {
        if (!read_tree(image, block[i] | block[SECTOR_BYTES + i] << 8, depth - 1, file, size))
            return false;
    }
    return true;
}

static bool add_prodos_file(Unpacker *unpacker, const Image *image, const char *path, const guint8 *record,
                            GError **error) {
    guint size = word_at(record + 21) | record[23] << 16;
    if (!unpacker_has_room(unpacker, size, error))
        return false;
    g_autoptr(GByteArray) file = g_byte_array_new();
    if (!read_tree(image, word_at(record + 17), (record[0] >> 4) - STORAGE_SEEDLING, file, size))
        return add_file(unpacker, path, NULL, false, error);
    pad_to(file, size);
    guint type = record[16];
    if (size <= G_MAXUINT16 && type == PRODOS_BINARY)
        g_byte_array_prepend(file, (guint8[]){record[31], record[32], size, size >> 8}, 4);
    return add_file(unpacker, path, g_steal_pointer(&file), type == PRODOS_TEXT, error);
}

typedef struct {
    Unpacker *unpacker;
    const Image *image;
    GHashTable *seen; // the directories' blocks
    GError **error;
} Walk;

static bool unpack_folder(const Walk *walk, guint number, const char *prefix, guint depth) {
    guint8 block[BLOCK_BYTES];
    for (; number && g_hash_table_add(walk->seen, GUINT_TO_POINTER(number)) &&
           read_block(walk->image, number, block);
         number = word_at(block + 2)) {
        for (guint i = 0; i < RECORDS; i++) {
            const guint8 *record = block + FIRST_RECORD + (size_t)i * RECORD_BYTES;
            guint storage = record[0] >> 4;
            g_autofree char *path =
                g_strdup_printf("%s%.*s%s", prefix, record[0] & 15, (const char *)record + 1,
                                storage == STORAGE_FOLDER ? "/" : "");
            if (within(storage, STORAGE_SEEDLING, STORAGE_TREE) &&
                !add_prodos_file(walk->unpacker, walk->image, path, record, walk->error))
                return false;
            if (storage == STORAGE_FOLDER && depth < FOLDER_DEPTH_LIMIT &&
                !(unpacker_skip(walk->unpacker, walk->error) &&
                  unpack_folder(walk, word_at(record + 17), path, depth + 1)))
                return false;
        }
    }
    return true;
}

// Either

typedef enum {
    SYSTEM_NONE,
    SYSTEM_DOS,
    SYSTEM_PRODOS,
} FileSystem;

static FileSystem open_image(const guint8 *bytes, size_t size, Image *image) {
    size_t skipped = size > WRAPPER_BYTES && memcmp(bytes, "2IMG", 4) == 0 ? WRAPPER_BYTES : 0;
    size -= skipped;
    *image =
        (Image){bytes + skipped, size, size == TRACKS * OLD_SECTORS * SECTOR_BYTES ? OLD_SECTORS : SECTORS};
    Image swapped = *image;
    swapped.is_swapped = image->sectors == SECTORS;
    if (has_volume(image) || has_volume(&swapped)) {
        image->is_swapped = !has_volume(image);
        return SYSTEM_PRODOS;
    }
    if (size > LARGEST_FLOPPY_BYTES + SECTOR_BYTES)
        return SYSTEM_NONE;
    image->is_swapped = count_catalog_sectors(&swapped) > count_catalog_sectors(image);
    return count_catalog_sectors(image) > 0 ? SYSTEM_DOS : SYSTEM_NONE;
}

static bool is_dos(const guint8 *bytes, size_t size) {
    return open_image(bytes, size, &(Image){0}) == SYSTEM_DOS;
}

static bool is_prodos(const guint8 *bytes, size_t size) {
    return open_image(bytes, size, &(Image){0}) == SYSTEM_PRODOS;
}

static bool unpack(Unpacker *unpacker, G_GNUC_UNUSED const char *name, GBytes *file, GError **error) {
    Image image;
    if (open_image(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &image) == SYSTEM_DOS)
        return unpack_dos(unpacker, &image, error);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return unpack_folder(&(Walk){unpacker, &image, seen, error}, VOLUME_BLOCK, "", 0);
}

const ContainerFormat container_dos33 = {"an Apple DOS 3.3 disk image", false, is_dos, unpack};
const ContainerFormat container_prodos = {"a ProDOS disk image", true, is_prodos, unpack,
                                          .has_own_names = true};

// Writing. The disk has no DOS of its own, so it can't start a machine.

enum {
    FREE_MAP = 0x38,
    VOLUME = 254,
};

static guint8 *own_sector(guint8 *disk, guint track, guint sector) {
    return disk + (size_t)track * TRACK_BYTES + (size_t)sector * SECTOR_BYTES;
}

static void format_disk(guint8 *disk) {
    guint8 *contents = own_sector(disk, CATALOG_TRACK, 0);
    memcpy(contents, (guint8[]){4, CATALOG_TRACK, SECTORS - 1, 3, 0, 0, VOLUME}, 7);
    contents[0x27] = PAIRS;
    memcpy(contents + 0x30, (guint8[]){CATALOG_TRACK, 1, 0, 0, TRACKS, SECTORS, 0, 1}, 8);
    for (size_t track = 3; track < TRACKS; track++)
        memset(contents + FREE_MAP + 4 * track, track == CATALOG_TRACK ? 0 : 0xFF, 2);
    for (guint sector = 2; sector < SECTORS; sector++)
        memcpy(own_sector(disk, CATALOG_TRACK, sector) + 1, (guint8[]){CATALOG_TRACK, sector - 1}, 2);
}

// Takes the next sector beyond the catalog, and writes its track and number at `pair`.
static guint8 *claim_sector(guint8 *disk, guint *used, guint8 *pair) {
    pair[0] = CATALOG_TRACK + 1 + *used / SECTORS;
    pair[1] = SECTORS - 1 - *used % SECTORS;
    ++*used;
    own_sector(disk, CATALOG_TRACK, 0)[FREE_MAP + 4 * pair[0] + (pair[1] < 8)] &= ~(1 << pair[1] % 8);
    return own_sector(disk, pair[0], pair[1]);
}

// A name starts with a letter, and has no comma.
static void put_name(guint8 *to, const char *name) {
    g_autofree char *whole = g_strconcat(g_ascii_isalpha(*name) ? "" : "PROGRAM ", name, NULL);
    g_strcanon(whole, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS " .", '-');
    for (size_t i = 0; i < NAME_BYTES; i++)
        to[i] = (i < strlen(whole) ? g_ascii_toupper(whole[i]) : ' ') | 0x80;
}

GBytes *apple_disk_write(GBytes *program, const char *name, GError **error) {
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(program, &size);
    if (size > G_MAXUINT16) {
        g_set_error_literal(error, LISTING_ERROR, LISTING_ERROR_TOO_LARGE, format_apple_disk.too_large);
        return NULL;
    }
    guint8 *disk = g_malloc0(FLOPPY_BYTES);
    format_disk(disk);
    guint8 *entry = own_sector(disk, CATALOG_TRACK, SECTORS - 1) + FIRST_ENTRY;
    guint8 *list = NULL;
    guint used = 0;
    for (size_t i = 0; i * SECTOR_BYTES < size; i++) {
        if (i % PAIRS == 0) {
            list = claim_sector(disk, &used, list ? list + 1 : entry);
            list[5] = i;
        }
        memcpy(claim_sector(disk, &used, list + FIRST_PAIR + 2 * (i % PAIRS)), bytes + i * SECTOR_BYTES,
               MIN(SECTOR_BYTES, size - i * SECTOR_BYTES));
    }
    entry[2] = DOS_APPLESOFT;
    put_name(entry + 3, name);
    memcpy(entry + 3 + NAME_BYTES, (guint8[]){used, used >> 8}, 2);
    return g_bytes_new_take(disk, FLOPPY_BYTES);
}
