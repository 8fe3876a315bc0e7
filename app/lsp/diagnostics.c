// Findings, as the protocol's diagnostics.
#include <string.h>

#include "analyzer/edit/fixes.h"
#include "app/lsp/protocol.h"
#include "grammars/parse/lexemes.h"

enum {
    MOST_DIAGNOSTICS = 1000
};

// Some editors never show related places, so every sentence is in the message too.
static char *whole_message(const Finding *finding) {
    GString *message = g_string_new(finding->message);
    for (guint i = 0; i < finding->details->len; i++)
        g_string_append_printf(message, "\n%s", g_array_index(finding->details, Detail, i).text);
    return g_string_free(message, FALSE);
}

static GVariant *related_places(const OpenDocument *document, const Finding *finding) {
    GVariantBuilder list = JSON_LIST_INIT;
    for (guint i = 0; i < finding->details->len; i++) {
        const Detail *detail = &g_array_index(finding->details, Detail, i);
        if (detail->has_place)
            json_list_add(&list,
                          g_variant_new_parsed("{'location': %v, 'message': <%s>}",
                                               json_location(document, detail->place.span), detail->text));
    }
    return g_variant_builder_end(&list);
}

static int severity_code(Severity severity) {
    static const int codes[] = {[SEVERITY_ERROR] = 1, [SEVERITY_WARNING] = 2, [SEVERITY_NOTE] = 3};
    return codes[severity];
}

static GVariant *json_notice(const OpenDocument *document, Span span, Severity severity,
                             const char *message) {
    return g_variant_new_parsed("{'range': %v, 'severity': <%i>, 'source': <'typein'>, 'message': <%s>}",
                                json_range(document, span), severity_code(severity), message);
}

static GVariant *json_diagnostic(const OpenDocument *document, const Finding *finding) {
    g_autofree char *message = whole_message(finding);
    GVariant *diagnostic = json_with(json_notice(document, finding->place.span, finding->severity, message),
                                     "code", g_variant_new_string(rule_info(finding->rule)->name));
    if (document->client->related_information)
        diagnostic = json_with(diagnostic, "relatedInformation", related_places(document, finding));
    bool is_unnecessary = finding->rule == RULE_UNREACHABLE || finding->rule == RULE_UNUSED_VARIABLE;
    if (document->client->diagnostic_tags && is_unnecessary)
        diagnostic = json_with(diagnostic, "tags", g_variant_new_parsed("[1]")); // which editors fade
    return diagnostic;
}

GVariant *json_diagnostics(OpenDocument *document) {
    const GPtrArray *findings = document_findings(document);
    GVariantBuilder list = JSON_LIST_INIT;
    if (document->problem)
        json_list_add(&list, json_notice(document, (Span){0}, SEVERITY_WARNING, document->problem));
    FOR_EACH_SKIP(kind, &document->skipped) {
        g_autofree char *sentence = skipped_describe(&document->skipped, kind);
        json_list_add(&list, json_notice(document, (Span){0}, SEVERITY_NOTE, sentence));
    }
    for (guint i = 0; i < MIN(findings->len, MOST_DIAGNOSTICS); i++)
        json_list_add(&list, json_diagnostic(document, findings->pdata[i]));
    if (findings->len > MOST_DIAGNOSTICS) {
        g_autofree char *message = g_strdup_printf(
            "%u more from here on are left out; `typein lint` lists them", findings->len - MOST_DIAGNOSTICS);
        const Finding *next = findings->pdata[MOST_DIAGNOSTICS];
        json_list_add(&list, json_notice(document, next->place.span, SEVERITY_WARNING, message));
    }
    return g_variant_builder_end(&list);
}

// Quick fixes: a finding's own edit, a remark that suppresses it, and all the safe fixes at once.

enum {
    MOST_FINDINGS_ANSWERED = 20 // each costs a parse of the whole listing
};

// The kind "source" takes in "source.fixAll".
static bool is_wanted(GVariant *params, const char *kind, bool by_default) {
    g_autoptr(GVariant) only = json_member(params, "context.only", "av");
    bool found = !only && by_default;
    for (gsize i = 0; only && i < g_variant_n_children(only); i++) {
        g_autoptr(GVariant) item = NULL;
        g_variant_get_child(only, i, "v", &item);
        found |= g_variant_is_of_type(item, G_VARIANT_TYPE_STRING) &&
                 g_str_has_prefix(kind, g_variant_get_string(item, NULL));
    }
    return found;
}

static GVariant *json_action(const OpenDocument *document, const char *title, const char *kind,
                             const GArray *edits) {
    GVariant *edit = json_edits(document, edits);
    if (document->client->action_literals)
        return g_variant_new_parsed("{'title': <%s>, 'kind': <%s>, 'edit': %v}", title, kind, edit);
    return g_variant_new_parsed("{'title': <%s>, 'command': <%s>, 'arguments': <[%v]>}", title,
                                APPLY_EDIT_COMMAND, edit);
}

static GVariant *quick_fix(const OpenDocument *document, const Finding *finding, const char *title,
                           const Fix *fix) {
    g_autoptr(GArray) edits = edits_new();
    edits_add(edits, fix);
    GVariant *action = json_action(document, title, "quickfix", edits);
    if (!document->client->action_literals)
        return action;
    if (document->client->preferred_actions)
        action = json_with(action, "isPreferred", g_variant_new_boolean(fix->keeps_behaviour));
    return json_with(action, "diagnostics", g_variant_new_parsed("[%v]", json_diagnostic(document, finding)));
}

static void offer_if_sound(GVariantBuilder *list, const OpenDocument *document, const Finding *finding,
                           const Fix *fix, char *(*describe)(const Program *, const Fix *)) {
    if (!fix->text || !fix_is_sound(document->program, fix))
        return;
    g_autofree char *title = describe(document->program, fix);
    json_list_add(list, quick_fix(document, finding, title, fix));
}

static void offer_fix(GVariantBuilder *list, const OpenDocument *document, const Finding *finding) {
    offer_if_sound(list, document, finding, &finding->fix, fix_describe_offer);
    for (guint i = 0; i < finding->alternatives->len; i++)
        offer_if_sound(list, document, finding, &g_array_index(finding->alternatives, Fix, i),
                       fix_describe_alternative);
}

// An open string, or a remark that is there already, would swallow it.
static bool takes_remark(const Program *program, const Line *line, const char *remark) {
    g_autoptr(GString) text = g_string_new_len(program->text + line->span.start, span_length(line->span));
    g_string_append(text, remark);
    g_autoptr(GArray) lexemes = lexemes_of(program->dialect, text->str, (Span){0, text->len});
    const Lexeme *last = lexeme_at(lexemes, (int)lexemes->len - 1);
    return text->len <= LONGEST_TYPABLE_LINE && last->kind == LEXEME_REMARK &&
           last->span.start > span_length(line->span);
}

static void offer_suppression(GVariantBuilder *list, const OpenDocument *document, const Finding *finding) {
    const Line *line = program_find_line(document->program, finding->place.line);
    g_autofree char *rule = g_ascii_strup(rule_info(finding->rule)->name, -1);
    g_autofree char *remark = g_strconcat(":REM TYPEIN IGNORE ", rule, NULL);
    if (!line || !takes_remark(document->program, line, remark))
        return;
    g_autofree char *title =
        g_strdup_printf("Silence %s on line %u with a remark", rule_info(finding->rule)->name, line->number);
    json_list_add(list,
                  quick_fix(document, finding, title, &(Fix){{line->span.end, line->span.end}, remark}));
}

static void offer_for_findings(GVariantBuilder *list, OpenDocument *document, Span span,
                               void (*offer)(GVariantBuilder *, const OpenDocument *, const Finding *)) {
    const GPtrArray *findings = document_findings(document);
    for (guint i = 0, answered = 0; i < findings->len && answered < MOST_FINDINGS_ANSWERED; i++) {
        const Finding *finding = findings->pdata[i];
        if (finding->place.span.start <= span.end && finding->place.span.end >= span.start) {
            offer(list, document, finding);
            answered++;
        }
    }
}

static void offer_all_fixes(GVariantBuilder *list, OpenDocument *document) {
    g_auto(AppliedFixes) fixed = apply_fixes(document->program, (FixOptions){document_lint, document});
    if (fixed.edits->len > 0)
        json_list_add(list, json_action(document, "Apply every fix that keeps behaviour", "source.fixAll",
                                        fixed.edits));
}

// A cursor is seldom right on a finding, so its whole row counts.
static Span whole_rows(const TextMap *map, Span span) {
    guint first = text_map_position(map, span.start).row;
    return (Span){text_map_offset(map, (TextPosition){first}),
                  text_map_row_end(map, text_map_position(map, span.end).row)};
}

GVariant *answer_actions(const FeatureRequest *request, GError **error) {
    OpenDocument *document = request->document;
    Span span = {0};
    if (!json_member_offset(request->params, "range.start", document, &span.start, error) ||
        !json_member_offset(request->params, "range.end", document, &span.end, error))
        return NULL;
    if (!document->client->action_literals && !document->client->apply_edit)
        return NULL;
    GVariantBuilder list = JSON_LIST_INIT;
    if (is_wanted(request->params, "quickfix", true)) {
        offer_for_findings(&list, document, whole_rows(document->map, span), offer_fix);
        offer_for_findings(&list, document, whole_rows(document->map, span), offer_suppression);
    }
    if (is_wanted(request->params, "source.fixAll", false))
        offer_all_fixes(&list, document);
    return g_variant_builder_end(&list);
}
