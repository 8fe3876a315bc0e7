// The rule that compares the lines with the checksums that a magazine printed for them.
#include "grammars/listing/checksums.h"

#include "analyzer/rules/checks.h"
#include "grammars/families/families.h"

// What a LineTest needs, in a finding's `wanted`.
static guint32 pack_test(const Analysis *analysis, const Proofreading *proofreading, guint8 sum) {
    guint32 index = proofreading->proofreader - dialect_proofreaders(analysis->dialect);
    return proofreading->style << 16 | index << 8 | sum;
}

static bool has_sum(const Program *program, Text line, guint32 wanted) {
    const Proofreader *proofreader = &dialect_proofreaders(program->dialect)[(guint8)(wanted >> 8)];
    return proofreader_sum(proofreader, program->dialect, wanted >> 16, line) == (guint8)wanted;
}

static const SourceLine *line_at(const Analysis *analysis, guint index) {
    return &g_array_index(analysis->program->listing->lines, SourceLine, index);
}

static Place place_at(const Analysis *analysis, guint index) {
    return (Place){line_at(analysis, index)->number, line_at(analysis, index)->span};
}

static const char *phrase_sum(Analysis *analysis, const Proofreading *proofreading, guint8 sum) {
    char text[SUM_TEXT_SIZE];
    proofreader_spell(proofreading->proofreader, sum, text);
    return phrase_take(analysis, g_strdup(text));
}

// The only one of the lines that has an error, or else -1.
static int find_faulty_line(const Analysis *analysis, guint first, guint last) {
    int found = -1;
    for (guint i = 0; i < analysis->findings->len; i++) {
        const Finding *finding = analysis->findings->pdata[i];
        const Line *line = finding->severity == SEVERITY_ERROR
                               ? program_find_line(analysis->program, finding->place.line)
                               : NULL;
        int index = line ? (int)(line - analysis->program->lines) : -1;
        if (index < (int)first || index > (int)last)
            continue;
        if (found >= 0 && found != index)
            return -1;
        found = index;
    }
    return found;
}

static void report_difference(Analysis *analysis, const Proofreading *proofreading, guint last) {
    const LineSum *sums = (const LineSum *)proofreading->lines->data, *sum = &sums[last];
    const char *printed = phrase_sum(analysis, proofreading, sum->printed);
    const char *typed = phrase_sum(analysis, proofreading, sum->printed - sum->shortfall);
    int culprit = sum->first == last ? (int)last : find_faulty_line(analysis, sum->first, last);
    Place place = place_at(analysis, culprit < 0 ? last : (guint)culprit);
    Finding *finding = sum->first == last
                           ? report_place(analysis, RULE_CHECKSUM, SEVERITY_WARNING, place,
                                          "the printed checksum is %s, but the line gives %s", printed, typed)
                           : report_place(analysis, RULE_CHECKSUM, SEVERITY_WARNING, place,
                                          "the checksum printed for lines %u to %u is %s, but they give %s",
                                          line_at(analysis, sum->first)->number,
                                          line_at(analysis, last)->number, printed, typed);
    finding_explain(finding, "That is by %s. %s", proofreading->proofreader->title,
                    sum->first == last ? "The line is not as it was printed, or the sum is miscopied."
                    : culprit >= 0     ? "Of those lines, only this one has an error."
                                       : "One of those lines is not as it was printed, or one is missing.");
    if (culprit >= 0) {
        finding->line_test = has_sum;
        finding->wanted = pack_test(analysis, proofreading, sums[culprit].own + sum->shortfall);
    }
}

// Lines that are missing together are one finding, at the line before them.
static void report_missing(Analysis *analysis, const GArray *missing) {
    const Program *program = analysis->program;
    const PrintedSum *sums = (const PrintedSum *)missing->data;
    for (guint first = 0, end = 0; first < missing->len; first = end) {
        guint next = program_line_from(program, sums[first].line);
        while (end < missing->len && program_line_from(program, sums[end].line) == next)
            end++;
        Place place = place_at(analysis, MAX(next, 1) - 1);
        place.span.start = place.span.end = next > 0 ? place.span.end : place.span.start;
        if (end - first == 1)
            report_place(analysis, RULE_CHECKSUM, SEVERITY_WARNING, place,
                         "line %u has a printed checksum, but is not in the listing", sums[first].line);
        else
            report_place(analysis, RULE_CHECKSUM, SEVERITY_WARNING, place,
                         "lines %u to %u have printed checksums, but are not in the listing",
                         sums[first].line, sums[end - 1].line);
    }
}

static bool explain_other_machine(const Analysis *analysis, Finding *finding) {
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        g_auto(Proofreading) other =
            proofread(analysis->program->listing, dialect_at(i), NULL, analysis->sums_file);
        if (proofreading_fits(&other)) {
            finding_explain(finding, "They fit %s, so the dialect may be `%s`.", other.proofreader->title,
                            dialect_at(i)->name);
            return true;
        }
    }
    return false;
}

static void report_misfit(Analysis *analysis) {
    Finding *finding =
        report_place(analysis, RULE_CHECKSUM, SEVERITY_WARNING, place_at(analysis, 0),
                     "the printed checksums fit no proofreader for %s, so no line was checked against them",
                     analysis->dialect->machine);
    if (!explain_other_machine(analysis, finding))
        finding_explain(
            finding, "The dialect may be wrong, the sums may be another listing's or an unknown magazine's, "
                     "or the listing was renumbered since.");
}

// Tidying a line would make it differ.
static void withhold_fixes(const Analysis *analysis) {
    for (guint i = 0; i < analysis->findings->len; i++) {
        Finding *finding = analysis->findings->pdata[i];
        if (finding->fix.text && finding->fix.keeps_behaviour && !finding->fix.title) {
            finding_offer(finding, (Fix){0});
            finding_explain(finding, "No fix is offered while the listing is checked against printed sums.");
        }
    }
}

void check_checksums(Analysis *analysis) {
    const Listing *listing = analysis->program->listing;
    if ((listing->sums->len == 0 && !analysis->sums_file) || listing->lines->len == 0)
        return;
    g_auto(Proofreading) proofreading = proofread(listing, analysis->dialect, NULL, analysis->sums_file);
    if (!proofreading_is_plausible(&proofreading)) {
        report_misfit(analysis);
        return;
    }
    withhold_fixes(analysis);
    for (guint i = 0; i < proofreading.lines->len; i++) {
        if (g_array_index(proofreading.lines, LineSum, i).shortfall != 0)
            report_difference(analysis, &proofreading, i);
    }
    report_missing(analysis, proofreading.missing);
}
