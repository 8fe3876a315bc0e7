// What lint reports. All text is UTF-8 without control characters, but it quotes the listing, so it is never
// markup.
#pragma once

#include "analyzer/core/catalog.h"
#include "base/text.h"
#include "grammars/ast/program.h"

typedef enum {
    SEVERITY_NOTE,    // harmless
    SEVERITY_WARNING, // probably not what the author meant, or some input makes it fail
    SEVERITY_ERROR,   // fails whenever it is reached
} Severity;

#define NO_LINE ((LineNumber)G_MAXUINT32)

typedef struct {
    LineNumber line; // or NO_LINE
    Span span;
} Place;

// A sentence after the message: what follows from it, what to try, or what another place has to do with it.
typedef struct {
    char *text;
    bool has_place;
    Place place;
} Detail;

// An edit that answers a finding: `text` in place of `span`.
typedef struct {
    Span span;
    char *text; // in the machine's character set; NULL if there is no fix
    bool
        keeps_behaviour; // otherwise it is a guess at what was meant, to be offered and never applied unasked
    const char *title;   // static. Only a fix that rewrites the listing as it should read has one
} Fix;

// Whether a whole line, from its number on, is as something outside the listing says it should be.
typedef bool (*LineTest)(const Program *program, Text line, guint32 wanted);

typedef struct {
    Rule rule;
    Severity severity;
    Place place;
    StatementId statement; // or NO_STATEMENT
    char *message;
    GArray *details; // Detail
    Fix fix;
    GArray *alternatives; // Fix: guesses that came close to `fix`, or to each other if there is none
    bool has_hint;
    double hint; // an answer to INPUT that should lead to the fault

    // If it says that the expression at its place is out of range: 1 for above `limit`, -1 for below
    int passes_limit;
    double limit;

    // If it says that its line fails a test, such as a printed checksum. A guess must then pass it.
    LineTest line_test;
    guint32 wanted;
} Finding;

const char *severity_name(Severity severity);

// Takes `message`.
Finding *finding_new(Rule rule, Severity severity, Place place, char *message);
void finding_free(Finding *finding);

// Both capitalise the sentence, so that it may start with a machine's name.
void finding_explain(Finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
void finding_relate(Finding *finding, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Both take `fix.text`. The first also withdraws the alternatives.
void finding_offer(Finding *finding, Fix fix);
void finding_offer_alternative(Finding *finding, Fix fix);

// The fix among the findings' that puts another text in place of the whole listing's, or NULL.
const Fix *findings_repair(const Program *program, const GPtrArray *findings);

// What lint left unchecked, so that "no findings" never stands for "did not look".

typedef enum {
    SKIP_RANGES_SIZE,
    SKIP_RANGES_SOME_VARIABLES,
    SKIP_RANGES_ERROR_HANDLER,
    SKIP_RANGES_TYPES,
    SKIP_DATAFLOW,
    SKIP_LOOPS,
    SKIP_PATHS,
    SKIP_DATA_ROWS,
    SKIP_MACROS,
    SKIP_UNCLOSED_STRINGS,
    SKIP_SYNTAX_CAUSES,
    SKIP_PORTABILITY,
    SKIP_SEARCH,
    SKIP_COUNT,
} SkipKind;

// For each kind, the selected rules that may have missed something; none if it was not skipped.
typedef struct {
    RuleSet rules[SKIP_COUNT];
} Skipped;

typedef struct {
    const char *name;   // stable, for JSON; several kinds may share one
    const char *what;   // "the values of variables were not followed"
    const char *reason; // "the listing is too large"
    RuleSet rules;      // all that it can affect
} SkipInfo;

const SkipInfo *skip_info(SkipKind kind);

// Every rule that may have missed something.
RuleSet skipped_rules(const Skipped *skipped);

// One sentence, the same in every front end: what was skipped, why, and the rules affected.
char *skipped_describe(const Skipped *skipped, SkipKind kind);

#define FOR_EACH_SKIP(kind, skipped)                                                                         \
    for (SkipKind kind = 0; (kind) < SKIP_COUNT; (kind)++) /* NOLINT */                                      \
        if ((skipped)->rules[kind])
