#include "interp/disk/names.h"

static const struct {
    const char *name;
    Device device;
    bool needs_colon; // BASIC's own, which DOS does not know
} devices[] = {
    {"SCRN", DEVICE_SCREEN, true}, {"KYBD", DEVICE_KEYBOARD, true}, {"CONS", DEVICE_SCREEN, true},
    {"CAS1", DEVICE_ABSENT, true}, {"CON", DEVICE_CONSOLE},         {"NUL", DEVICE_NULL},
    {"PRN", DEVICE_PRINTER},       {"LPT1", DEVICE_PRINTER},        {"LPT2", DEVICE_ABSENT},
    {"LPT3", DEVICE_ABSENT},       {"AUX", DEVICE_ABSENT},          {"COM1", DEVICE_ABSENT},
    {"COM2", DEVICE_ABSENT},       {"COM3", DEVICE_ABSENT},         {"COM4", DEVICE_ABSENT},
};

static bool is_one_of(char character, const char *set) {
    return character != 0 && strchr(set, character);
}

// The length of the start of `text` that has none of `stops`.
static size_t span_before(Text text, const char *stops) {
    size_t length = 0;
    while (length < text.length && !is_one_of(text.bytes[length], stops))
        length++;
    return length;
}

static Text after(Text text, size_t count) {
    count = MIN(count, text.length);
    return (Text){text.bytes + count, text.length - count};
}

static Text trimmed(Text text) {
    while (text.length > 0 && text.bytes[0] == ' ')
        text = after(text, 1);
    while (text.length > 0 && text.bytes[text.length - 1] == ' ')
        text.length--;
    return text;
}

static Device find_device(Text name, bool has_colon) {
    name = trimmed(name);
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++) {
        if (name.length == strlen(devices[i].name) && (has_colon || !devices[i].needs_colon) &&
            g_ascii_strncasecmp(name.bytes, devices[i].name, name.length) == 0)
            return devices[i].device;
    }
    return DEVICE_DISK;
}

Device device_named(Text spelling) {
    size_t colon = span_before(spelling, ":");
    Device device = colon < spelling.length ? find_device((Text){spelling.bytes, colon}, true) : DEVICE_DISK;
    for (size_t end; (end = span_before(spelling, ":\\/")) < spelling.length;)
        spelling = after(spelling, end + 1);
    return device ?: find_device((Text){spelling.bytes, span_before(spelling, ".")}, false);
}

// Returns the end of what it wrote, or NULL for a character that no name may have.
static char *write_part(char *to, Text part, size_t limit, PathForm form) {
    for (size_t i = 0; i < part.length; i++) {
        char character = part.bytes[i];
        if (g_ascii_iscntrl(character) || is_one_of(character, "\"+,./:;<=>[\\]|") ||
            (form == PATH_PLAIN && is_one_of(character, "*?")))
            return NULL;
    }
    part = trimmed(part);
    part = trimmed((Text){part.bytes, MIN(part.length, limit)});
    for (size_t i = 0; i < part.length; i++)
        *to++ = g_ascii_toupper(part.bytes[i]);
    return to;
}

static bool parse_name(Text spelling, PathForm form, DosName *name) {
    *name = (DosName){0};
    size_t dot = span_before(spelling, ".");
    Text extension = trimmed(after(spelling, dot + 1));
    char *end = write_part(name->text, (Text){spelling.bytes, dot}, DOS_STEM_LENGTH, form);
    if (!end || end == name->text)
        return false;
    if (extension.length > 0)
        *end++ = '.';
    return write_part(end, extension, DOS_EXTENSION_LENGTH, form) != NULL;
}

bool dos_name_parse(Text spelling, DosName *name) {
    return parse_name(spelling, PATH_PLAIN, name);
}

// A `?` also matches the blanks that pad a short name, and a `*` everything up to the dot.
static bool part_matches(const char *name, const char *pattern) {
    for (; *pattern && *pattern != '.' && *pattern != '*'; pattern++) {
        bool has_more = *name && *name != '.';
        if (*pattern != '?' && (!has_more || *name != *pattern))
            return false;
        name += has_more;
    }
    return *pattern == '*' || !*name || *name == '.';
}

static const char *extension_of(const char *name) {
    const char *dot = strchr(name, '.');
    return dot ? dot + 1 : "";
}

bool dos_name_matches(const char *name, const char *pattern) {
    return part_matches(name, pattern) && part_matches(extension_of(name), extension_of(pattern));
}

bool disk_path_append(DiskPath *path, const char *name) {
    size_t length = strlen(path->text);
    if (length + strlen(name) + 2 > sizeof path->text)
        return false;
    g_snprintf(path->text + length, sizeof path->text - length, "\\%s", name);
    return true;
}

DiskPath disk_path_parent(const DiskPath *path) {
    DiskPath parent = *path;
    char *last = strrchr(parent.text, '\\');
    if (last)
        *last = 0;
    return parent;
}

const char *disk_path_name(const DiskPath *path) {
    const char *last = strrchr(path->text, '\\');
    return last ? last + 1 : "";
}

static BasicError follow(DiskPath *path, Text step, PathForm form) {
    DosName name;
    if (text_compare(step, text_of(".")) == 0)
        return ERR_NONE;
    if (text_compare(step, text_of("..")) == 0) {
        bool is_at_top = !*path->text;
        *path = disk_path_parent(path);
        return is_at_top ? ERR_PATH_NOT_FOUND : ERR_NONE;
    }
    if (!parse_name(step, form, &name) || device_named(text_of(name.text)))
        return ERR_BAD_FILE_NAME;
    return disk_path_append(path, name.text) ? ERR_NONE : ERR_PATH_NOT_FOUND;
}

BasicError disk_path_parse(Text spelling, const DiskPath *current, PathForm form, DiskPath *path) {
    Text rest = trimmed(spelling);
    if (rest.length >= 2 && g_ascii_isalpha(rest.bytes[0]) && rest.bytes[1] == ':')
        rest = after(rest, 2);
    bool is_absolute = rest.length > 0 && is_one_of(rest.bytes[0], "\\/");
    *path = is_absolute ? (DiskPath){0} : *current;
    for (rest = after(rest, is_absolute); rest.length > 0;) {
        size_t length = span_before(rest, "\\/");
        bool is_last = length == rest.length;
        BasicError error = follow(path, (Text){rest.bytes, length}, is_last ? form : PATH_PLAIN);
        if (error)
            return is_last ? error : ERR_PATH_NOT_FOUND;
        rest = after(rest, length + 1);
    }
    return ERR_NONE;
}
