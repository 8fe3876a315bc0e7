// Findings for programs. Each file is one row of the output, so a large batch is never held in memory.
#include <string.h>

#include "analyzer/lint/baseline.h"
#include "app/cli/lint/formats.h"
#include "grammars/listing/source.h"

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

static void set_span(JsonObject *object, const Program *program, Span span) {
    Position start = listing_span_position(program->listing, span);
    json_object_set_int_member(object, "row", start.row);
    json_object_set_int_member(object, "column", start.column);
    json_object_set_int_member(object, "length", span_length(span));
}

static void set_place(JsonObject *object, const Program *program, Place place) {
    if (place.line == NO_LINE)
        json_object_set_null_member(object, "line");
    else
        json_object_set_int_member(object, "line", place.line);
    set_span(object, program, place.span);
}

static void set_details(JsonObject *finding, const Program *program, const GArray *details) {
    json_object_set_array_member(finding, "details", json_array_new());
    for (guint i = 0; i < details->len; i++) {
        const Detail *detail = &g_array_index(details, Detail, i);
        JsonObject *object = add_element(finding, "details");
        json_object_set_string_member(object, "message", detail->text);
        if (detail->has_place)
            set_place(object, program, detail->place);
    }
}

static void describe_fix(JsonObject *object, const Program *program, const Fix *fix) {
    set_span(object, program, fix->span);
    g_autofree char *text = fix_unicode(program, fix);
    json_object_set_string_member(object, "text", text);
    json_object_set_boolean_member(object, "keeps_behaviour", fix->keeps_behaviour);
}

static void describe_finding(JsonObject *object, const FileResult *result, const Finding *finding) {
    const Program *program = result->program;
    json_object_set_string_member(object, "rule", rule_info(finding->rule)->name);
    json_object_set_string_member(object, "severity", severity_name(finding->severity));
    set_place(object, program, finding->place);
    json_object_set_string_member(object, "message", finding->message);
    set_details(object, program, finding->details);
    if (finding->fix.text)
        describe_fix(add_object(object, "fix"), program, &finding->fix);
    for (guint i = 0; i < finding->alternatives->len; i++)
        describe_fix(add_element(object, "alternatives"), program,
                     &g_array_index(finding->alternatives, Fix, i));
    set_witness(object, result, finding);
}

static void add_skipped(JsonObject *file, const Skipped *skipped) {
    FOR_EACH_SKIP(kind, skipped) {
        JsonArray *rules = json_array_new();
        for (Rule rule = 0; rule < RULE_COUNT; rule++) {
            if (skipped->rules[kind] & rule_bit(rule))
                json_array_add_string_element(rules, rule_info(rule)->name);
        }
        g_autofree char *message = skipped_describe(skipped, kind);
        JsonObject *object = add_element(file, "skipped");
        json_object_set_string_member(object, "analysis", skip_info(kind)->name);
        json_object_set_string_member(object, "message", message);
        json_object_set_array_member(object, "rules", rules);
    }
}

static void append_file(GString *out, const FileResult *result, G_GNUC_UNUSED Style style) {
    const Program *program = result->program;
    JsonObject *file = json_object_new();
    json_object_set_string_member(file, "path", result->path);
    g_autofree char *settings = describe_settings(result);
    if (settings)
        json_object_set_string_member(file, "settings", settings);
    if (result->error)
        json_object_set_string_member(file, "error", result->error);
    if (!program)
        json_object_set_string_member(file, "status", input_status_name(result->status));
    json_object_set_string_member(file, "dialect", program ? program->dialect->name : NULL);
    if (program && program->dialect_reason)
        json_object_set_string_member(file, "dialect_reason", program->dialect_reason);
    json_object_set_int_member(file, "lines", program ? program->line_count : 0);
    g_autofree char *search = result->proofs ? proofs_describe_search(result->proofs) : NULL;
    if (search)
        json_object_set_string_member(file, "search", search);
    if (result->totals.edits)
        json_object_set_int_member(file, "fixed", result->totals.edits);
    if (result->totals.known)
        json_object_set_int_member(file, "in_baseline", result->totals.known);
    add_skipped(file, &result->skipped);
    json_object_set_array_member(file, "findings", json_array_new());
    for (guint i = 0; program && i < result->findings->len; i++)
        describe_finding(add_element(file, "findings"), result, result->findings->pdata[i]);
    append_json(out, file);
}

static void append_passed_over_file(GString *aside, const FileResult *result) {
    if (!result->reason)
        return;
    JsonObject *file = json_object_new();
    json_object_set_string_member(file, "path", result->path);
    json_object_set_string_member(file, "reason", result->reason);
    g_string_append(aside, ",\n");
    append_json(aside, file);
}

static void append_closing(GString *out, G_GNUC_UNUSED const Totals *totals, const char *aside,
                           G_GNUC_UNUSED Style style) {
    if (*aside)
        g_string_append_printf(out, "\n],\"passed_over\":[%s", aside + 1);
    g_string_append(out, "\n]}\n");
}

const OutputFormat output_json = {"json",      "{\"version\":1,\"files\":[\n", ",\n",
                                  append_file, append_passed_over_file,        append_closing};

// SARIF 2.1.0, for code-scanning services and editors: one run, with a result on each row of the output.
//
// A region counts rows and characters as an editor does. A tokenised file or a cassette has no text to count
// in, so its results are all on row 1, since services need a region; the logical location has the BASIC line.

// One file's results, as they are written.
typedef struct {
    const FileResult *result;
    GArray *row_starts;       // guint32; NULL unless the file is text
    const TextSource *source; // the listing's
    GHashTable *occurrences;  // of each finding's key so far
} Artifact;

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

// These are the log's `newlineSequences`. Unlike the machines, they make two rows of an LF CR.
static GArray *find_rows(const GString *text) {
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_array_append_vals(starts, &(guint32){g_str_has_prefix(text->str, "\xef\xbb\xbf") ? 3 : 0}, 1);
    for (guint32 at = 0; at < text->len; at++) {
        if (text->str[at] == '\n' || (text->str[at] == '\r' && text->str[at + 1] != '\n'))
            g_array_append_vals(starts, &(guint32){at + 1}, 1);
    }
    return starts;
}

static Position character_position(const Artifact *artifact, guint32 offset) {
    const guint32 *starts = (const guint32 *)artifact->row_starts->data;
    guint row = 0;
    for (guint high = artifact->row_starts->len; high - row > 1;) {
        guint middle = (row + high) / 2;
        *(starts[middle] <= offset ? &row : &high) = middle;
    }
    Position position = {row + 1, 1};
    const TextSource *source = artifact->source;
    for (guint32 at = starts[row]; at < offset; at++)
        position.column += !source || !source->encoding || (source->text->str[at] & 0xC0) != 0x80;
    return position;
}

static void set_region(JsonObject *parent, const char *name, const Artifact *artifact, Span span) {
    JsonObject *region = add_object(parent, name);
    if (!artifact->row_starts) {
        json_object_set_int_member(region, "startLine", 1);
        return;
    }
    span = text_source_span(artifact->source, span);
    Position start = character_position(artifact, span.start);
    Position end = character_position(artifact, span.end);
    json_object_set_int_member(region, "startLine", start.row);
    json_object_set_int_member(region, "startColumn", start.column);
    json_object_set_int_member(region, "endLine", end.row);
    json_object_set_int_member(region, "endColumn", end.column);
}

static void set_location(JsonObject *location, const Artifact *artifact, Place place) {
    JsonObject *physical = add_object(location, "physicalLocation");
    set_artifact(physical, artifact->result->path);
    set_region(physical, "region", artifact, place.span);
    if (place.line != NO_LINE) {
        g_autofree char *name = g_strdup_printf("line %u", place.line);
        json_object_set_string_member(add_element(location, "logicalLocations"), "name", name);
    }
}

static void add_fix(JsonObject *object, const Artifact *artifact, const Fix *fix) {
    const FileResult *result = artifact->result;
    JsonObject *offer = add_element(object, "fixes");
    g_autofree char *description = fix_describe_offer(result->program, fix);
    set_message(offer, "description", description);
    json_object_set_boolean_member(add_object(offer, "properties"), "keepsBehaviour", fix->keeps_behaviour);
    JsonObject *change = add_element(offer, "artifactChanges");
    set_artifact(change, result->path);
    JsonObject *replacement = add_element(change, "replacements");
    set_region(replacement, "deletedRegion", artifact, fix->span);
    g_autofree char *text = fix_unicode(result->program, fix);
    json_object_set_string_member(add_object(replacement, "insertedContent"), "text", text);
}

static void add_details(JsonObject *object, const Artifact *artifact, const Finding *finding) {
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
            set_location(related, artifact, detail->place);
            set_message(related, "message", detail->text);
        }
    }
    set_message(object, "message", message->str);
}

// A finding is known as a baseline knows it, so it outlasts edits to other lines. Equal ones are counted.
static void set_fingerprint(JsonObject *object, const Artifact *artifact, const Finding *finding) {
    char *key = baseline_key(artifact->result->program, finding);
    guint occurrence = GPOINTER_TO_UINT(g_hash_table_lookup(artifact->occurrences, key)) + 1;
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    g_autofree char *fingerprint = g_strdup_printf("%.16s:%u", hash, occurrence);
    g_hash_table_replace(artifact->occurrences, key, GUINT_TO_POINTER(occurrence));
    json_object_set_string_member(add_object(object, "partialFingerprints"), "typeinFinding/v1", fingerprint);
}

static JsonObject *describe_result(const Artifact *artifact, const Finding *finding) {
    const FileResult *result = artifact->result;
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "ruleId", rule_info(finding->rule)->name);
    json_object_set_int_member(object, "ruleIndex", finding->rule);
    json_object_set_string_member(object, "level", severity_name(finding->severity));
    set_location(add_element(object, "locations"), artifact, finding->place);
    set_fingerprint(object, artifact, finding);
    add_details(object, artifact, finding);
    if (finding->fix.text && artifact->row_starts)
        add_fix(object, artifact, &finding->fix);
    JsonObject *properties = add_object(object, "properties");
    json_object_set_string_member(properties, "dialect", result->program->dialect->name);
    set_witness(properties, result, finding);
    return object;
}

static void append_results(GString *out, const FileResult *result, G_GNUC_UNUSED Style style) {
    if (!result->program)
        return;
    const Listing *listing = result->program->listing;
    g_autoptr(GArray) row_starts = listing->format == &format_text
                                       ? find_rows(listing->source ? listing->source->text : listing->text)
                                       : NULL;
    g_autoptr(GHashTable) occurrences = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Artifact artifact = {result, row_starts, listing->source, occurrences};
    for (guint i = 0; i < result->findings->len; i++) {
        g_string_append(out, i > 0 ? ",\n" : "");
        append_json(out, describe_result(&artifact, result->findings->pdata[i]));
    }
}

static void append_notification(GString *aside, Severity level, const char *path, const char *message) {
    JsonObject *notification = json_object_new();
    json_object_set_string_member(notification, "level", severity_name(level));
    set_message(notification, "message", message);
    set_artifact(add_object(add_element(notification, "locations"), "physicalLocation"), path);
    append_json(aside, notification);
    g_string_append_c(aside, '\n');
}

static void append_notifications(GString *aside, const FileResult *result) {
    if (result->reason)
        return;
    g_autofree char *settings = describe_settings(result);
    g_autofree char *applied = settings ? g_strdup_printf("Settings from %s apply.", settings) : NULL;
    if (settings)
        append_notification(aside, SEVERITY_NOTE, settings, applied);
    if (result->error)
        append_notification(aside, SEVERITY_ERROR, result->path, result->error);
    FOR_EACH_SKIP(kind, &result->skipped) {
        g_autofree char *sentence = skipped_describe(&result->skipped, kind);
        append_notification(aside, SEVERITY_WARNING, result->path, sentence);
    }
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

static void append_sarif_closing(GString *out, const Totals *totals, const char *aside,
                                 G_GNUC_UNUSED Style style) {
    g_autofree char *text = g_strdup(aside);
    g_autoptr(GPtrArray) rows = distinct_rows(text);
    g_ptr_array_add(rows, NULL);
    g_autofree char *notifications = g_strjoinv(",\n", (char **)rows->pdata);
    g_string_append_printf(
        out,
        "\n],\"invocations\":[{\"executionSuccessful\":%s,\"toolExecutionNotifications\":[%s]}],\n\"tool\":",
        totals->unreadable || totals->unfixed ? "false" : "true", notifications);
    append_json(out, describe_tool());
    g_string_append(out, "}]}\n");
}

static const char opening[] = "{\"$schema\":\"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                              "schemas/sarif-schema-2.1.0.json\","
                              "\"version\":\"2.1.0\",\"runs\":[{\"columnKind\":\"unicodeCodePoints\","
                              "\"newlineSequences\":[\"\\r\\n\",\"\\n\",\"\\r\"],\"results\":[\n";

const OutputFormat output_sarif = {
    "sarif", opening, ",\n", append_results, append_notifications, append_sarif_closing};
