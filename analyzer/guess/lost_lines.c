// A line that was left out can't be guessed, but where a listing is numbered in even steps it leaves a gap.
// Authors delete lines too, so a gap alone is reported only if it is the one flaw in the numbering.
#include <stdlib.h>

#include "analyzer/guess/symptoms.h"

enum {
    LEAST_EVEN_STEPS = 12, // on the two sides of a gap together
    LONG_RUN = 30,
    MOST_GAPS = 3,
    NEARBY_LINES = 3,
};

typedef struct {
    LineNumber missing;
    guint after; // the index of the line
    guint even_steps;
} Gap;

static LineNumber step_to(const Program *program, guint line) {
    return program->lines[line].number - program->lines[line - 1].number;
}

static GArray *find_gaps(const Program *program) {
    GArray *gaps = g_array_new(FALSE, FALSE, sizeof(Gap));
    for (guint line = 1; line < program->line_count; line++) {
        LineNumber width = step_to(program, line);
        guint before = 0;
        guint after = 0;
        while (line - before > 1 && 2 * step_to(program, line - before - 1) == width)
            before++;
        while (line + after + 1 < program->line_count && 2 * step_to(program, line + after + 1) == width)
            after++;
        if (before && after && before + after >= LEAST_EVEN_STEPS)
            g_array_append_val(gaps, ((Gap){program->lines[line].number - width / 2, line, before + after}));
    }
    return gaps;
}

static guint distance_to(const Program *program, const Gap *gap, StatementId id) {
    guint line = program->statements[id].line;
    return line >= gap->after ? line - gap->after : gap->after - 1 - line;
}

static bool may_lack_a_line(const Finding *finding) {
    const RuleSet rules = RULE_BIT(UNINITIALIZED) | RULE_BIT(UNUSED_VARIABLE) | RULE_BIT(DEAD_STORE) |
                          RULE_BIT(CONSTANT_CONDITION) | RULE_BIT(UNREACHABLE) | RULE_BIT(NEXT_WITHOUT_FOR) |
                          RULE_BIT(FOR_WITHOUT_NEXT) | RULE_BIT(OUT_OF_DATA) | RULE_BIT(SUBSCRIPT) |
                          RULE_BIT(NO_EXIT);
    return finding && rule_bit(finding->rule) & rules && finding->statement != NO_STATEMENT &&
           !finding->fix.text;
}

static const Gap *nearest_gap(const Program *program, const GArray *gaps, StatementId id) {
    const Gap *nearest = &g_array_index(gaps, Gap, 0);
    for (guint i = 1; i < gaps->len; i++) {
        if (distance_to(program, &g_array_index(gaps, Gap, i), id) < distance_to(program, nearest, id))
            nearest = &g_array_index(gaps, Gap, i);
    }
    return nearest;
}

static Place place_after(const Program *program, const Gap *gap) {
    const SourceLine *line = program_source_line(program, &program->lines[gap->after]);
    return (Place){line->number, {line->span.start, line->body}};
}

void explain_lost_lines(const Survey *survey, const bool *is_explained) {
    Analysis *analysis = survey->analysis;
    const Program *program = analysis->program;
    g_autoptr(GArray) gaps = find_gaps(program);
    if (gaps->len == 0 || gaps->len > MOST_GAPS || program->listing->events->len > 0)
        return;
    const Gap *only = gaps->len == 1 && g_array_index(gaps, Gap, 0).even_steps >= LONG_RUN
                          ? &g_array_index(gaps, Gap, 0)
                          : NULL;
    bool is_reported = false;
    for (guint i = 0; i < survey->symptoms->len; i++) {
        Finding *finding = g_array_index(survey->symptoms, Symptom, i).finding;
        is_reported |= finding && finding->rule == RULE_UNDEFINED_LINE;
        if (is_explained[i] || !may_lack_a_line(finding))
            continue;
        const Gap *gap = nearest_gap(program, gaps, finding->statement);
        bool is_near = distance_to(program, gap, finding->statement) < NEARBY_LINES;
        if (only && is_near && !is_reported)
            finding->severity = MAX(finding->severity, SEVERITY_WARNING);
        if (finding->severity > SEVERITY_NOTE && (only || is_near)) {
            finding_relate(finding, place_after(program, gap),
                           "The numbering skips %u, so that line may have been left out.", gap->missing);
            is_reported = true;
        }
    }
    if (only && !is_reported && only->even_steps + 2 == program->line_count)
        finding_explain(report_place(analysis, RULE_LIKELY_SLIP, SEVERITY_WARNING, place_after(program, only),
                                     "line %u may have been left out before this one", only->missing),
                        "All the other lines go up in steps of %u.", step_to(program, only->after) / 2);
}
