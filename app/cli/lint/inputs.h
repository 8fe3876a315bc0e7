// The files that a command line's paths stand for.
#pragma once

#include "analyzer/lint/baseline.h"
#include "analyzer/lint/settings.h"

typedef struct {
    char *path;
    guint name_offset; // where the path leaves the folder that was named, or else where its last part starts
    bool is_found;     // in a folder or a container, and not named by the user
    bool is_packed;    // in a container
    char *problem;     // why it can't be read at all, or NULL

    // From folders_configure()
    Settings settings;
    Baseline *baseline; // or NULL
} LintInput;

// Returns an array of LintInput. A folder gives every file at any depth, sorted by name, and a container its
// members in their own order. Hidden entries, annotations, checksums and links to folders are left out.
GArray *inputs_from_paths(char *const *paths, int count);

// A folder, or anything with a slash after it, such as a container or a folder that is yet to be made.
static inline bool operand_is_folder(const char *path) {
    return g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR);
}

typedef enum {
    INPUT_READ,
    INPUT_SKIPPED, // it was found, and is no listing
    INPUT_FOREIGN,
    INPUT_DAMAGED,
    INPUT_UNREADABLE,
} InputStatus;

const char *input_status_name(InputStatus status);

// NULL, with the reason in `error`, unless the status is INPUT_READ.
Program *input_load(const LintInput *input, LoadOptions load, InputStatus *status, GError **error);

// Calls `handle` on each listing in turn, with progress under `verb`, and says on stderr what can't be read.
// Returns the highest status.
typedef int InputHandler(const LintInput *input, Program *program, void *context);
int inputs_for_each(const GArray *inputs, LoadOptions load, const char *verb, InputHandler *handle,
                    void *context);

// Gives each input the settings of its folder, and their baseline. Every such file is read once.

typedef struct {
    Settings given; // on the command line
    bool reads_settings, reads_baselines;
    GHashTable *settings;  // by folder
    GHashTable *baselines; // by path
} Folders;

// The inputs borrow the baselines. At a bad file it names it and the cause on stderr, and returns false.
bool folders_configure(Folders *folders, GArray *inputs);

void folders_clear(Folders *folders);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Folders, folders_clear)
