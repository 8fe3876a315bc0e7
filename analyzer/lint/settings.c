#include "analyzer/lint/settings.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "grammars/families/library.h"
#include "grammars/families/paths.h"
#include "grammars/listing/checksums.h"

enum {
    LARGEST_MEBIBYTES = 64
};

G_DEFINE_QUARK(typein - collection - error, collection_error)

bool collection_refuse(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(COLLECTION_ERROR, COLLECTION_ERROR_INVALID, format, arguments));
    va_end(arguments);
    return false;
}

static char *with_plain_line_ends(const char *text) {
    GString *plain = g_string_new(NULL);
    for (; *text; text++) {
        if (text[0] != '\r' || text[1] != '\n')
            g_string_append_c(plain, *text == '\r' ? '\n' : *text);
    }
    return g_string_free(plain, FALSE);
}

char *saved_text_read(const char *path, GError **error) {
    // These files come with downloaded folders, so one may be a link to a pipe or a device.
    g_autoptr(GBytes) file = file_read_regular(path, LARGEST_MEBIBYTES << 20, error);
    if (!file)
        return NULL;
    gsize size = g_bytes_get_size(file);
    const char *bytes = size > 0 ? g_bytes_get_data(file, NULL) : "";
    if (g_str_has_prefix(bytes, "\xff\xfe") || g_str_has_prefix(bytes, "\xfe\xff")) {
        g_autofree char *utf8 = g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
        if (utf8)
            return with_plain_line_ends(utf8);
    }
    if (strlen(bytes) < size) {
        collection_refuse(error, "the file is binary or UTF-16; save it as UTF-8");
        return NULL;
    }
    return with_plain_line_ends(bytes + (g_str_has_prefix(bytes, "\xef\xbb\xbf") ? 3 : 0));
}

char *path_from_folder(const char *folder, const char *path) {
    g_autofree char *whole_folder = g_canonicalize_filename(folder, NULL);
    g_autofree char *start = g_build_filename(whole_folder, "/", NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    gsize shared = 0;
    for (gsize i = 0; absolute[i] && absolute[i] == start[i]; i++)
        shared = absolute[i] == '/' ? i + 1 : shared;
    GString *relative = g_string_new(absolute + shared);
    for (const char *at = start + shared; (at = strchr(at, '/')); at++)
        g_string_prepend(relative, "../");
    return g_string_free(relative, FALSE);
}

bool saved_version_check(gint64 version, gint64 newest, GError **error) {
    if (version < 1)
        return collection_refuse(error, "its version is not a number from 1 up");
    if (version > newest)
        return collection_refuse(
            error, "it is in version %" G_GINT64_FORMAT " of the format, which needs a newer typein",
            version);
    return true;
}

#define GROUP "typein"

enum {
    FORMAT_VERSION = 1
};

static bool parse_dialect(const char *name, const Dialect **dialect, GError **error) {
    g_autofree char *names = dialect_list_names();
    *dialect = dialect_named(name);
    return *dialect || collection_refuse(error, "there is no dialect `%s`; the dialects are %s", name, names);
}

static bool parse_rules(const char *list, RuleSet *rules, GError **error) {
    g_auto(GStrv) names = g_strsplit_set(list, ",; \t", 0);
    for (char **name = names; *name; name++) {
        Rule rule = rule_named(*name);
        if (rule < RULE_COUNT)
            *rules |= rule_bit(rule);
        else if (**name)
            return collection_refuse(error, "there is no rule `%s`; `typein explain` lists them", *name);
    }
    return true;
}

static bool parse_severity(const char *name, Settings *settings, GError **error) {
    for (settings->least = SEVERITY_NOTE; settings->least <= SEVERITY_ERROR; settings->least++) {
        if (strcmp(name, severity_name(settings->least)) == 0)
            return settings->has_severity = true;
    }
    return collection_refuse(error, "there is no severity `%s`; the severities are note, warning and error",
                             name);
}

static bool load_library(const char *path, Settings *settings, GError **error) {
    g_autoptr(GBytes) file = path_read(path, LISTING_MAX_BYTES, error);
    Text bytes = file ? (Text){g_bytes_get_data(file, NULL), g_bytes_get_size(file)} : (Text){0};
    g_autoptr(Program) library =
        file ? program_from_file(bytes, (LoadOptions){settings->load.dialect}, error) : NULL;
    if (!library) {
        g_autofree char *name = g_filename_display_name(path);
        g_prefix_error(error, "the library %s: ", name);
        return false;
    }
    g_autofree char *text = library_text(library->listing);
    settings->load.library = g_intern_string(text);
    settings->library_path = g_intern_string(path);
    return true;
}

// Settings come with downloaded folders, and a run can show and save the library's lines.
static bool load_library_within(const char *folder, const char *name, Settings *settings, GError **error) {
    g_autofree char *path = g_canonicalize_filename(name, folder);
    g_autofree char *real_folder = realpath(folder, NULL), *real_path = NULL, *host = g_strdup(path);
    while (!(real_path = realpath(host, NULL)) && errno == ENOTDIR) // a member is where its container is
        *strrchr(host, '/') = '\0';
    g_autofree char *start = g_build_filename(real_folder ?: folder, "/", NULL);
    if (real_path && !g_str_has_prefix(real_path, start))
        return collection_refuse(error, "the library must be in the settings' folder or below it");
    return load_library(path, settings, error);
}

bool settings_set(Settings *settings, const char *key, const char *value, GError **error) {
    if (g_str_equal(key, "library"))
        return load_library(value, settings, error);
    if (g_str_equal(key, "dialect"))
        return parse_dialect(value, &settings->load.dialect, error);
    if (g_str_equal(key, "portable-to"))
        return (settings->portable_to = portability_target_named(value)) ||
               parse_dialect(value, &settings->portable_to, error);
    if (g_str_equal(key, "select"))
        return parse_rules(value, &settings->selected, error);
    if (g_str_equal(key, "ignore"))
        return parse_rules(value, &settings->ignored, error);
    if (g_str_equal(key, "severity"))
        return parse_severity(value, settings, error);
    if (g_str_equal(key, "encoding"))
        settings->load.encoding = g_intern_string(value);
    else if (g_str_equal(key, "baseline"))
        settings->baseline = g_intern_string(value);
    else
        return collection_refuse(
            error,
            "there is no setting `%s`; the settings are version, dialect, encoding, library, select, "
            "ignore, severity, portable-to and baseline",
            key);
    return true;
}

char *settings_find(const char *folder) {
    g_autofree char *at = g_canonicalize_filename(folder, NULL);
    for (;;) {
        g_autofree char *path = g_build_filename(at, SETTINGS_FILE_NAME, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
        char *parent = g_path_get_dirname(at);
        bool is_root = g_str_equal(parent, at);
        g_free(at);
        at = parent;
        if (is_root)
            return NULL;
    }
}

static bool load_keys(GKeyFile *keys, const char *path, GError **error) {
    g_autofree char *text = saved_text_read(path, error);
    if (!text)
        return false;
    g_autoptr(GError) problem = NULL;
    if (!g_key_file_load_from_data(keys, text, strlen(text), G_KEY_FILE_NONE, &problem) &&
        problem->code != G_KEY_FILE_ERROR_GROUP_NOT_FOUND)
        return collection_refuse(error, "%s", problem->message);
    gsize group_count = 0;
    g_auto(GStrv) groups = g_key_file_get_groups(keys, &group_count);
    if (group_count != 1 || !g_str_equal(groups[0], GROUP))
        return collection_refuse(error, "the settings belong under one heading, [" GROUP "]");
    g_autofree char *version = g_key_file_get_value(keys, GROUP, "version", NULL);
    return !version || saved_version_check(g_ascii_strtoll(version, NULL, 10), FORMAT_VERSION, error);
}

bool settings_read(const char *path, Settings *settings, GError **error) {
    *settings = (Settings){.path = g_intern_string(path)};
    g_autoptr(GKeyFile) keys = g_key_file_new();
    if (!load_keys(keys, path, error))
        return false;
    g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole_path);
    g_auto(GStrv) names = g_key_file_get_keys(keys, GROUP, NULL, NULL);
    for (char **name = names; *name; name++) {
        g_autofree char *value = g_strstrip(g_key_file_get_value(keys, GROUP, *name, NULL));
        if (!*value || g_str_equal(*name, "version"))
            continue;
        if (g_str_equal(*name, "library") ? !load_library_within(folder, value, settings, error)
                                          : !settings_set(settings, *name, value, error))
            return false;
    }
    if (settings->baseline) {
        g_autofree char *baseline = g_canonicalize_filename(settings->baseline, folder);
        settings->baseline = g_intern_string(baseline);
    }
    return true;
}

bool settings_read_sums(Settings *settings, const char *path, GError **error) {
    g_autofree char *text = saved_text_read(path, error);
    if (text && strlen(text) > LISTING_MAX_BYTES) {
        collection_refuse(error, "it is over the limit of 4 MiB");
    } else if (text) {
        g_autoptr(GArray) sums = printed_sums_read(text);
        if (sums->len > 0) {
            settings->sums = g_intern_string(text);
            return true;
        }
        collection_refuse(error, "it has no rows of a line's number and its sum, such as `100 XK`");
    }
    g_autofree char *name = g_filename_display_name(path);
    g_prefix_error(error, "the checksums in %s: ", name);
    return false;
}

bool settings_find_sums(Settings *settings, const char *listing_path, GError **error) {
    g_autofree char *path = g_strconcat(listing_path, SUMS_SUFFIX, NULL);
    return !g_file_test(path, G_FILE_TEST_IS_REGULAR) || settings_read_sums(settings, path, error);
}

Settings settings_overlay(Settings under, Settings over) {
    return (Settings){
        .load = {over.load.dialect ?: under.load.dialect, over.load.encoding ?: under.load.encoding,
                 over.load.library ?: under.load.library},
        .library_path = over.library_path ?: under.library_path,
        .selected = over.selected ?: under.selected,
        .ignored = over.ignored | (over.selected ? 0 : under.ignored),
        .has_severity = over.has_severity || under.has_severity,
        .least = over.has_severity ? over.least : under.least,
        .portable_to = over.portable_to ?: under.portable_to,
        .baseline = over.baseline ?: under.baseline,
        .sums = over.sums ?: under.sums,
        .path = over.path ?: under.path,
    };
}

Selection settings_selection(const Settings *settings) {
    return (Selection){(settings->selected ?: ALL_RULES) & ~settings->ignored, settings->least,
                       settings->load.library, settings->sums};
}

void settings_note_skipped(const Settings *settings, bool searches, Skipped *skipped) {
    RuleSet named = settings->selected & ~settings->ignored;
    skipped->rules[SKIP_PORTABILITY] = settings->portable_to ? 0 : named & RULE_BIT(PORTABILITY);
    skipped->rules[SKIP_SEARCH] = searches ? 0 : named & RULE_BIT(RUN_TIME_ERROR);
}
