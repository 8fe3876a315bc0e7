// An archive, a disk image or a tape, unpacked into memory with whatever containers it holds in turn.
//
// Members lie in one flat list. Each has a unique path such as `GAMES/DISK1.IMG/MENU.BAS`, which is printable
// UTF-8 and has no empty, `.` or `..` part, whatever the file claimed. Damage and the limits end the
// unpacking, and what came before them is kept. A container is immutable and counted by reference; nothing
// ever writes one.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Nested containers count towards the limits of the outermost.
enum {
    CONTAINER_MAX_BYTES = 256 << 20, // of the file, and again of all that is unpacked from it
    CONTAINER_MAX_MEMBERS = 50000,
    CONTAINER_MAX_DEPTH = 4,
    MEMBER_PATH_MAX_BYTES = 512, // within its own container; a longer one is cut
};

typedef struct ContainerFormat ContainerFormat;

typedef struct {
    char *path;                    // empty for the file itself
    GBytes *bytes;                 // NULL if it can't be read
    const ContainerFormat *format; // NULL unless it is a container, whose members then follow it
    char *problem;                 // why it has no bytes, or why not all its members are there; or NULL
} Member;

typedef struct {
    GPtrArray *members;  // Member: the file itself, and then the others in their own order
    GHashTable *by_path; // the same
    gsize size;          // unpacked
} Container;

typedef struct Unpacker Unpacker;

struct ContainerFormat {
    const char *description; // inside a sentence
    bool has_folders;        // otherwise a slash is part of a name
    bool (*recognise)(const guint8 *bytes, size_t size);
    // Calls unpacker_add() for each file. `name` is the container's own, without its folder.
    bool (*unpack)(Unpacker *unpacker, const char *name, GBytes *file, GError **error);
    bool has_own_names; // which are a machine's and not a host's, although it has folders
};

// `formats` ends in NULL. The result is NULL if the bytes are in none of them.
const ContainerFormat *container_format_of(const ContainerFormat *const *formats, GBytes *file);
Container *container_new(const ContainerFormat *const *formats, const char *name, GBytes *file);
Container *container_ref(Container *container);
void container_unref(Container *container);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Container, container_unref)

// The member's path from `folder`, or NULL if it doesn't lie within that.
const char *member_path_within(const Member *member, const char *folder);

// For ContainerFormat.unpack

// Takes `bytes`. With a `problem` they are whatever was read before it, or NULL. A name that is not UTF-8 is
// read as DOS's. Returns false past a limit.
bool unpacker_add(Unpacker *unpacker, const char *name, GBytes *bytes, const char *problem, GError **error);

// Whether `size` more bytes would be within the limit, for a format that can grow them from few.
bool unpacker_has_room(const Unpacker *unpacker, gsize size, GError **error);

// Counts an entry that is no file, such as a folder, towards the limit.
bool unpacker_skip(Unpacker *unpacker, GError **error);

// The formats that belong to no family.
extern const ContainerFormat container_zip, container_tar, container_gzip, container_fat, container_cassette;
