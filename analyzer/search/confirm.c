#include "analyzer/search/confirm.h"

#include <math.h>
#include <string.h>

#include "analyzer/core/failures.h"
#include "analyzer/lint/linked.h"
#include "analyzer/rules/analysis.h"
#include "grammars/families/library.h"
#include "interp/disk/source.h"

enum {
    USUAL_BUDGET = 100 * 1000 * 1000, // steps
    LONGEST_QUOTE = 32,

    // Answers that no player types by accident
    ABSURD_NUMBER = 1000 * 1000 * 1000,
    ABSURD_LENGTH = 100,
};

// A finding is known by its rule and place, since the caller may free it at any time.
typedef struct {
    Rule rule;
    Span span;
    const Witness *witness;
} Proof;

struct Proofs {
    SearchResult *result; // owns the witnesses
    GArray *proofs;       // Proof
    guint statement_count;
    bool has_used_disk; // so other files might give other runs
};

bool finding_may_crash(const Finding *finding) {
    return crashing_rules() & rule_bit(finding->rule) && finding->severity > SEVERITY_NOTE &&
           finding->statement != NO_STATEMENT;
}

// Searching

static SearchResult *search_at(Program *program, DiskSource *disk, const Finding *const *findings,
                               guint count, SearchOptions options) {
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(StatementId));
    g_autoptr(GArray) hints = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < count; i++) {
        if (finding_may_crash(findings[i]))
            g_array_append_val(targets, findings[i]->statement);
        if (findings[i]->has_hint)
            g_array_append_val(hints, findings[i]->hint);
    }
    options.hints = (const double *)hints->data;
    options.hint_count = hints->len;
    return search_crashes((SearchSubject){program, (const StatementId *)targets->data, targets->len, disk},
                          options);
}

// NULL unless the machine is in a program that the run has loaded.
static const char *loaded_file(const Machine *machine) {
    return machine_location(machine).program->origin;
}

static bool proves_finding(const Machine *failed, const void *finding) {
    return !loaded_file(failed) && failure_proves(failed, finding);
}

Witness *confirm_finding(Program *program, DiskSource *disk, const Finding *finding,
                         GCancellable *cancellable) {
    SearchOptions options = {USUAL_BUDGET, .is_goal = proves_finding, .goal = finding,
                             .cancellable = cancellable};
    g_autoptr(SearchResult) result = search_at(program, disk, &finding, 1, options);
    return result->crashes->len > 0 ? witness_copy(g_array_index(result->crashes, Crash, 0).witness) : NULL;
}

// Telling what was found

static void record(Proofs *proofs, const Finding *finding, const Crash *crash) {
    Proof proof = {finding->rule, finding->place.span, crash->witness};
    g_array_append_val(proofs->proofs, proof);
}

// The machine quotes its strings whole.
static const char *phrase_briefly(Analysis *analysis, const char *text) {
    g_auto(GStrv) parts = g_strsplit(text, "\"", 0);
    for (guint i = 0; parts[i]; i++) {
        if (i % 2 == 1 && g_utf8_strlen(parts[i], -1) > LONGEST_QUOTE)
            g_strlcpy(g_utf8_offset_to_pointer(parts[i], LONGEST_QUOTE - strlen("...")), "...", sizeof "...");
    }
    return phrase_take(analysis, g_strjoinv("\"", parts));
}

static const char *phrase_crash(Analysis *analysis, const Crash *crash) {
    const Failure *failure = &crash->failure;
    return phrase_take(analysis,
                       g_strdup_printf("a run stops %s with %s after %" G_GUINT64_FORMAT " step%s%s%s",
                                       loaded_file(crash->machine) ? "there" : "here",
                                       phrase_error(analysis, failure->error), crash->steps,
                                       plural(crash->steps), *failure->values ? ", when " : "",
                                       phrase_briefly(analysis, failure->values)));
}

static bool has_absurd_answer(const Witness *witness) {
    for (guint i = 0; i < witness->answers->len; i++) {
        g_auto(GStrv) items = g_strsplit(witness->answers->pdata[i], ",", 0);
        for (char **item = items; *item; item++) {
            if (fabs(g_ascii_strtod(*item, NULL)) >= ABSURD_NUMBER || strlen(*item) >= ABSURD_LENGTH)
                return true;
        }
    }
    return false;
}

// Nearly every program overflows on 1E38, or on an answer of 255 characters.
static Severity severity_of(const Proofs *proofs, const Crash *crash) {
    if (proofs->result->is_exhaustive && !proofs->has_used_disk)
        return SEVERITY_ERROR;
    bool overflows = crash->failure.error == ERR_OVERFLOW || crash->failure.error == ERR_STRING_TOO_LONG;
    return overflows && has_absurd_answer(crash->witness) ? SEVERITY_NOTE : SEVERITY_WARNING;
}

// An error is blamed on another line than its statement's if it comes from DATA or a function's body.
static Place place_of_failure(const Program *program, const Failure *failure) {
    const Line *line = program_find_line(program, failure->line);
    bool is_inside =
        !line || (failure->span.start >= line->span.start && failure->span.end <= line->span.end);
    return (Place){failure->line, is_inside ? failure->span : line->span};
}

// One in another program is reported where the run left this one.
static void report_crash(Analysis *analysis, Proofs *proofs, const Crash *crash) {
    Location location = machine_location(crash->machine);
    Rule rule = failure_rule(location.program, &crash->failure, location.statement);
    if (rule == RULE_COUNT)
        return;
    const char *explanation = phrase_briefly(analysis, crash->failure.explanation);
    const char *file = loaded_file(crash->machine);
    Finding *finding =
        file ? report(analysis, rule, severity_of(proofs, crash), crash->statement,
                      statement_at(analysis, crash->statement)->span,
                      "this leads to an error in line %u of %s: %s", crash->failure.line, file, explanation)
             : report_place(analysis, rule, severity_of(proofs, crash),
                            place_of_failure(analysis->program, &crash->failure), "%s", explanation);
    if (proofs_witness(proofs, finding)) { // another error of the same rule, at the same place
        finding_free(g_ptr_array_steal_index(analysis->findings, analysis->findings->len - 1));
        return;
    }
    finding->statement =
        crash->statement < analysis->program->statement_count ? crash->statement : NO_STATEMENT;
    finding_explain(finding, "Found by search: %s.", phrase_crash(analysis, crash));
    record(proofs, finding, crash);
}

// Returns whether a finding foretold it.
static bool credit_crash(Analysis *analysis, Proofs *proofs, const Crash *crash, const GPtrArray *findings) {
    bool is_foretold = false;
    for (guint i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        if (!proves_finding(crash->machine, finding))
            continue;
        is_foretold = true;
        if (proofs_witness(proofs, finding))
            continue;
        finding->severity = MAX(finding->severity, MIN(severity_of(proofs, crash), SEVERITY_WARNING));
        finding_explain(finding, "Confirmed: %s.", phrase_crash(analysis, crash));
        record(proofs, finding, crash);
    }
    return is_foretold;
}

static void explain_unproven(const Proofs *proofs, const GPtrArray *findings) {
    for (guint i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        if (finding_may_crash(finding) && !proofs_witness(proofs, finding))
            finding_explain(finding, "Not confirmed: %s.",
                            proofs->result->reached[0][finding->statement]
                                ? "the runs that came here did not stop with this error"
                                : "no run came here");
    }
}

Proofs *confirm_findings(Program *own, DiskSource *disk, Selection selection, double effort,
                         GPtrArray *findings) {
    g_autoptr(Program) program = program_link(own, selection.library);
    findings_renumber(own, program, findings);

    Proofs *proofs = g_new(Proofs, 1);
    *proofs = (Proofs){search_at(program, disk, (const Finding *const *)findings->pdata, findings->len,
                                 (SearchOptions){.budget = MAX(effort * USUAL_BUDGET, 1)}),
                       g_array_new(FALSE, FALSE, sizeof(Proof)), program->statement_count};
    g_autoptr(GPtrArray) files = disk ? disk_source_entries(disk) : NULL;
    proofs->has_used_disk = files && files->len > 0;
    g_auto(Analysis) analysis = analysis_start(program);
    for (guint i = 0; i < proofs->result->crashes->len; i++) {
        const Crash *crash = &g_array_index(proofs->result->crashes, Crash, i);
        if (!credit_crash(&analysis, proofs, crash, findings))
            report_crash(&analysis, proofs, crash);
    }
    explain_unproven(proofs, findings);
    findings_renumber(program, own, findings);
    findings_to_own(own, program, analysis.findings);
    lint_admit(own, selection, analysis.findings, findings);
    return proofs;
}

void proofs_free(Proofs *proofs) {
    search_result_free(proofs->result);
    g_array_unref(proofs->proofs);
    g_free(proofs);
}

const Witness *proofs_witness(const Proofs *proofs, const Finding *finding) {
    for (guint i = 0; proofs && i < proofs->proofs->len; i++) {
        const Proof *proof = &g_array_index(proofs->proofs, Proof, i);
        Span span = finding->place.span;
        if (proof->rule == finding->rule && proof->span.start == span.start && proof->span.end == span.end)
            return proof->witness;
    }
    return NULL;
}

char *proofs_describe_search(const Proofs *proofs) {
    static const char *const lacks[] = {
#define X(name, word, description) [UNSUPPORTED_##name] = (description),
        UNSUPPORTED_CAUSES(X)
#undef X
    };
    const SearchResult *result = proofs->result;
    guint reached = 0;
    for (StatementId id = 0; id < proofs->statement_count; id++)
        reached += result->reached[0][id];
    g_autofree char *effort = search_describe_effort(result);
    return g_strdup_printf("%s; %u of %u statements reached%s%s", effort, reached, proofs->statement_count,
                           result->unsupported ? "; typein can't run " : "",
                           result->unsupported ? lacks[result->unsupported] : "");
}
