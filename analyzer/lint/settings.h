// How a listing is to be linted: by the command line, and where that is silent by the nearest `.typein` file
// in the listing's folder or above it. docs/lint.md has the format.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "analyzer/lint/lint.h"
#include "grammars/families/families.h"

#define SETTINGS_FILE_NAME ".typein"

// A plain value, whose strings are interned. What is zero is not set.
typedef struct {
    LoadOptions load;
    RuleSet selected, ignored;
    bool has_severity;
    Severity least;
    const Dialect *portable_to;
    const char *library_path; // whose text is in `load`
    const char *baseline;     // a path
    const char *sums;         // the text of the listing's file of printed checksums
    const char *path;         // of the file that they were read from
} Settings;

// Sets one key, whose name and value are the same in the file and on the command line.
bool settings_set(Settings *settings, const char *key, const char *value, GError **error);

// The path of the file that governs `folder`, or NULL.
char *settings_find(const char *folder);

// Error messages name the cause but not the file.
bool settings_read(const char *path, Settings *settings, GError **error);

#define SUMS_SUFFIX ".sums"

// Reads a file of printed checksums, or the one that is named after a listing, if there is one. Error
// messages name the file.
bool settings_read_sums(Settings *settings, const char *path, GError **error);
bool settings_find_sums(Settings *settings, const char *listing_path, GError **error);

// `over` wins. Its `selected` replaces all that `under` says of rules, and its `ignored` adds to that.
Settings settings_overlay(Settings under, Settings over);

Selection settings_selection(const Settings *settings);

// Records the rules that are selected by name but can't run, for want of a target or of a search for crashes.
void settings_note_skipped(const Settings *settings, bool searches, Skipped *skipped);

// Reads the small text files that people keep beside their listings, however their editor saved them.

#define COLLECTION_ERROR collection_error_quark()
GQuark collection_error_quark(void);

enum {
    COLLECTION_ERROR_INVALID
};

// Sets `error`, and returns false.
bool collection_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The text without a byte-order mark and with LF line ends. UTF-16 that starts with a mark becomes UTF-8.
// Error messages name the cause but not the file.
char *saved_text_read(const char *path, GError **error);

// The relative path that leads from `folder` to `path`. Links are not followed.
char *path_from_folder(const char *folder, const char *path);

// Refuses a format version that this typein doesn't know.
bool saved_version_check(gint64 version, gint64 newest, GError **error);
