// What the rules know about one program. Each analysis is run when a rule first asks for it.
#pragma once

#include "analyzer/core/finding.h"
#include "analyzer/flow/dataflow.h"
#include "analyzer/flow/paths.h"
#include "analyzer/ranges/ranges.h"

typedef struct {
    const Program *program;
    const Dialect *dialect;
    GPtrArray *findings; // which it does not free
    GStringChunk *phrases;
    GHashTable *messages;     // how often each text can be shown; see is_shown_elsewhere()
    GHashTable *causes;       // the statements that a run-time fault has been traced to
    bool skipped[SKIP_COUNT]; // by a rule that reached a limit of its own
    const char *sums_file;    // the text of a file of printed checksums, or NULL

    Variables *variables;
    Graph *graph;
    Dataflow *dataflow;
    PathSearch *paths;
    Ranges *ranges;
} Analysis;

Analysis analysis_start(const Program *program);
void analysis_clear(Analysis *analysis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Analysis, analysis_clear)

const Variables *analysis_variables(Analysis *analysis);
const Graph *analysis_graph(Analysis *analysis);
const Dataflow *analysis_dataflow(Analysis *analysis);
PathSearch *analysis_paths(Analysis *analysis);
Ranges *analysis_ranges(Analysis *analysis);

// Whether a rule, or an analysis that has been run, gave up in this way.
bool analysis_has_skipped(const Analysis *analysis, SkipKind kind);

// Counts one more costly try, and returns whether it is within `limit`. If not, that is recorded as `kind`.
bool analysis_may_try(Analysis *analysis, SkipKind kind, guint *tries, guint limit);

static inline const Stmt *statement_at(const Analysis *analysis, StatementId id) {
    return &analysis->program->statements[id];
}

static inline LineNumber line_of(const Analysis *analysis, StatementId id) {
    return program_line_of(analysis->program, id)->number;
}

static inline Place place_of(const Analysis *analysis, StatementId id) {
    return (Place){line_of(analysis, id), statement_at(analysis, id)->span};
}

// Whether an IF comes before the statement on its line.
bool is_conditional(const Program *program, StatementId id);

// Reports `span`, which lies in statement `id`.
Finding *report(Analysis *analysis, Rule rule, Severity severity, StatementId id, Span span,
                const char *format, ...) G_GNUC_PRINTF(6, 7);

Finding *report_place(Analysis *analysis, Rule rule, Severity severity, Place place, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

// Reports the whole of statement `id`.
#define report_statement(analysis, rule, severity, id, ...)                                                  \
    report(analysis, rule, severity, id, statement_at(analysis, id)->span, __VA_ARGS__)

// Adds a detail that points at statement `id`, whose line number fills the first %u of `format`.
#define relate_line(analysis, finding, id, format, ...)                                                      \
    finding_relate(finding, place_of(analysis, id), format, line_of(analysis, id), ##__VA_ARGS__)

// Adds "The machine stops here with ?SN ERROR.", and returns the finding.
Finding *explain_stop(Analysis *analysis, Finding *finding, BasicError error);

// Offers the listing's own text at `source` in place of `span`.
void offer_copy(const Analysis *analysis, Finding *finding, Span span, Span source);

// Phrases for messages. They last as long as the analysis.

// Takes `text`.
const char *phrase_take(Analysis *analysis, char *text);

// The listing's own text, cut short if it is long.
const char *phrase_quote(Analysis *analysis, Span span);

// "A$", "A()" or "FNA", as it is first spelt.
const char *phrase_variable(Analysis *analysis, VariableId variable);

// "?SN ERROR" or "`Syntax error`", as the machine says it.
const char *phrase_error(Analysis *analysis, BasicError error);
