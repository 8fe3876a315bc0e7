#include "analyzer/lint/linked.h"

#include "analyzer/core/failures.h"

static bool is_in_library(const Program *own, Span span) {
    return span.start >= own->listing->text->len && span.end > own->listing->text->len;
}

static void renumber_statement(Finding *finding, const Program *from, const Program *to) {
    if (finding->statement < from->statement_count)
        finding->statement = program_counterpart(from, finding->statement, to);
}

void findings_renumber(const Program *from, const Program *to, GPtrArray *findings) {
    for (guint i = 0; i < findings->len; i++)
        renumber_statement(findings->pdata[i], from, to);
}

static bool move_to_cause(const Program *own, Finding *finding) {
    if (!(crashing_rules() & rule_bit(finding->rule)) || finding->severity == SEVERITY_NOTE)
        return false;
    for (guint i = 0; i < finding->details->len; i++) {
        const Detail *detail = &g_array_index(finding->details, Detail, i);
        if (detail->has_place && !is_in_library(own, detail->place.span)) {
            g_autofree char *message = finding->message;
            finding->message = g_strdup_printf("in line %u of the library, %s", finding->place.line, message);
            finding->place = detail->place;
            finding->statement = NO_STATEMENT;
            finding_offer(finding, (Fix){0});
            return true;
        }
    }
    return false;
}

// Where a library's entry point leads is the library's own business.
static bool bypasses_library(const Program *own, const Finding *finding) {
    if (finding->rule != RULE_GOTO_CHAIN || finding->statement == NO_STATEMENT)
        return false;
    TargetList targets = own->statements[finding->statement].targets;
    for (guint i = 0; i < targets.count; i++) {
        if (targets.items[i].span.start == finding->place.span.start)
            return targets.items[i].statement == NO_STATEMENT;
    }
    return false;
}

static bool adapt(const Program *own, const Program *linked, Finding *finding) {
    if (is_in_library(own, finding->place.span) && !move_to_cause(own, finding))
        return false;
    renumber_statement(finding, linked, own);
    finding->place.span.end = MIN(finding->place.span.end, own->listing->text->len);
    if (finding->fix.span.end > own->listing->text->len)
        finding_offer(finding, (Fix){0});
    for (guint i = 0; i < finding->details->len; i++) {
        Detail *detail = &g_array_index(finding->details, Detail, i);
        if (is_in_library(own, detail->place.span))
            *detail = (Detail){detail->text};
    }
    return !bypasses_library(own, finding);
}

void findings_to_own(const Program *own, const Program *linked, GPtrArray *findings) {
    guint kept = 0;
    for (guint i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        if (own == linked || adapt(own, linked, finding))
            findings->pdata[kept++] = finding;
        else
            finding_free(finding);
    }
    g_ptr_array_set_size(findings, (int)kept);
}
