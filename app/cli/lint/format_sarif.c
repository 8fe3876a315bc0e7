// SARIF 2.1.0, for code-scanning services and editors: one run, with a result on each row of the output.
//
// A region counts characters of the file. A tokenised file or a cassette has no text to count in, so its
// results have only the file and a logical location, the BASIC line.
#include <string.h>

#include "app/cli/lint/formats.h"

static JsonObject *add_object(JsonObject *parent, const char *name) {
    JsonObject *child = json_object_new();
    json_object_set_object_member(parent, name, child);
    return child;
}

// To the array called `name`, which is made if need be.
static JsonObject *add_element(JsonObject *parent, const char *name) {
    if (!json_object_has_member(parent, name))
        json_object_set_array_member(parent, name, json_array_new());
    JsonObject *child = json_object_new();
    json_array_add_object_element(json_object_get_array_member(parent, name), child);
    return child;
}

// In a message, braces mark a placeholder and [text](uri) is a link. A listing gets to make neither.
static void set_message(JsonObject *parent, const char *name, const char *text) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "{", "{{", 0);
    g_string_replace(escaped, "}", "}}", 0);
    if (strstr(text, "](")) {
        g_string_replace(escaped, "\\", "\\\\", 0);
        g_string_replace(escaped, "[", "\\[", 0);
        g_string_replace(escaped, "]", "\\]", 0);
    }
    json_object_set_string_member(add_object(parent, name), "text", escaped->str);
}

static void set_artifact(JsonObject *parent, const char *path) {
    while (g_str_has_prefix(path, "./"))
        path += 1 + strspn(path + 1, "/");
    g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
    g_autofree char *uri = g_strconcat(g_path_is_absolute(path) ? "file://" : "", escaped, NULL);
    json_object_set_string_member(add_object(parent, "artifactLocation"), "uri", uri);
}

// A row that a modern editor has touched is UTF-8. In any other, a byte is a character.
static Position character_position(const FileResult *result, guint32 offset) {
    const Program *program = result->program;
    Position position = listing_position(program->listing, offset);
    const char *row = program->text + offset - (position.column - 1);
    if (!result->load.encoding && g_utf8_validate_len(row, position.column - 1, NULL)) {
        bool has_mark = row == program->text && offset > 0 && g_str_has_prefix(row, "\xef\xbb\xbf");
        position.column = g_utf8_strlen(row, position.column - 1) + 1 - has_mark;
    }
    return position;
}

static void set_region(JsonObject *parent, const char *name, const FileResult *result, Span span) {
    Position start = character_position(result, span.start);
    Position end = character_position(result, span.end);
    JsonObject *region = add_object(parent, name);
    json_object_set_int_member(region, "startLine", start.row);
    json_object_set_int_member(region, "startColumn", start.column);
    json_object_set_int_member(region, "endLine", end.row);
    json_object_set_int_member(region, "endColumn", end.column);
}

static bool is_text(const FileResult *result) {
    return result->program->listing->format == FORMAT_TEXT;
}

static void set_location(JsonObject *location, const FileResult *result, Place place) {
    JsonObject *physical = add_object(location, "physicalLocation");
    set_artifact(physical, result->path);
    if (is_text(result))
        set_region(physical, "region", result, place.span);
    if (place.line != NO_LINE) {
        g_autofree char *name = g_strdup_printf("line %u", place.line);
        json_object_set_string_member(add_element(location, "logicalLocations"), "name", name);
    }
}

static void add_fix(JsonObject *object, const FileResult *result, const Fix *fix) {
    JsonObject *offer = add_element(object, "fixes");
    g_autofree char *description = fix_describe_offer(result->program, fix);
    set_message(offer, "description", description);
    json_object_set_boolean_member(add_object(offer, "properties"), "keepsBehaviour", fix->keeps_behaviour);
    JsonObject *change = add_element(offer, "artifactChanges");
    set_artifact(change, result->path);
    JsonObject *replacement = add_element(change, "replacements");
    set_region(replacement, "deletedRegion", result, fix->span);
    g_autofree char *text = fix_unicode(result->program, fix);
    json_object_set_string_member(add_object(replacement, "insertedContent"), "text", text);
}

static void add_details(JsonObject *object, const FileResult *result, const Finding *finding) {
    g_autoptr(GString) message = g_string_new(NULL);
    if (finding->place.line != NO_LINE)
        g_string_append_printf(message, "Line %u: ", finding->place.line);
    g_string_append_printf(message, "%s.", finding->message);
    for (guint i = 0; i < finding->details->len; i++) {
        const Detail *detail = &g_array_index(finding->details, Detail, i);
        g_string_append_printf(message, " %s", detail->text);
        if (detail->has_place) {
            JsonObject *related = add_element(object, "relatedLocations");
            json_object_set_int_member(related, "id", i);
            set_location(related, result, detail->place);
            set_message(related, "message", detail->text);
        }
    }
    set_message(object, "message", message->str);
}

static JsonObject *describe_finding(const FileResult *result, const Finding *finding) {
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "ruleId", rule_info(finding->rule)->name);
    json_object_set_int_member(object, "ruleIndex", finding->rule);
    json_object_set_string_member(object, "level", severity_name(finding->severity));
    set_location(add_element(object, "locations"), result, finding->place);
    add_details(object, result, finding);
    if (finding->fix.text && is_text(result))
        add_fix(object, result, &finding->fix);
    JsonObject *properties = add_object(object, "properties");
    json_object_set_string_member(properties, "dialect", result->program->dialect->name);
    set_witness(properties, result, finding);
    return object;
}

static void append_file(GString *out, const FileResult *result, G_GNUC_UNUSED Style style) {
    for (guint i = 0; result->program && i < result->findings->len; i++) {
        g_string_append(out, i > 0 ? ",\n" : "");
        append_json(out, describe_finding(result, result->findings->pdata[i]));
    }
}

// Each comes after a comma, which the closing takes from the first.
static void append_notification(GString *aside, const FileResult *result) {
    if (!result->error)
        return;
    JsonObject *notification = json_object_new();
    json_object_set_string_member(notification, "level", "error");
    set_message(notification, "message", result->error);
    set_artifact(add_object(add_element(notification, "locations"), "physicalLocation"), result->path);
    g_string_append(aside, ",\n");
    append_json(aside, notification);
}

static JsonObject *describe_tool(void) {
    JsonObject *tool = json_object_new();
    JsonObject *driver = add_object(tool, "driver");
    json_object_set_string_member(driver, "name", "typein");
    json_object_set_string_member(driver, "version", TYPEIN_VERSION);
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        const RuleInfo *info = rule_info(rule);
        JsonObject *descriptor = add_element(driver, "rules");
        json_object_set_string_member(descriptor, "id", info->name);
        set_message(descriptor, "shortDescription", info->summary);
        set_message(descriptor, "fullDescription", info->reason);
        g_autofree char *help = g_strdup_printf("%s\n\nIn %s, this is reported:\n\n%s\nThis is not:\n\n%s",
                                                info->reason, info->dialect, info->example, info->fixed);
        set_message(descriptor, "help", help);
    }
    return tool;
}

static void append_closing(GString *out, G_GNUC_UNUSED const Totals *totals, const char *aside,
                           G_GNUC_UNUSED Style style) {
    g_string_append_printf(
        out,
        "\n],\"invocations\":[{\"executionSuccessful\":%s,\"toolExecutionNotifications\":[%s]}],\n\"tool\":",
        *aside ? "false" : "true", *aside ? aside + 1 : "");
    append_json(out, describe_tool());
    g_string_append(out, "}]}\n");
}

static const char opening[] = "{\"$schema\":\"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                              "schemas/sarif-schema-2.1.0.json\","
                              "\"version\":\"2.1.0\",\"runs\":[{\"columnKind\":\"unicodeCodePoints\","
                              "\"newlineSequences\":[\"\\r\\n\",\"\\n\",\"\\r\"],\"results\":[\n";

const Format format_sarif = {"sarif", opening, ",\n", append_file, append_notification, append_closing};
