// What is wrong with a listing: its findings and its oddities, each weighed by how seldom a listing that was
// typed correctly has one.
#pragma once

#include "analyzer/guess/guess.h"
#include "analyzer/guess/oddities.h"

typedef struct {
    Finding *finding;  // NULL for an oddity
    Oddity oddity;     // for a finding, only its statement and its span
    guint kind;        // equal for symptoms of one rule and severity, or one kind of oddity
    double weight;     // what curing it would gain
    bool needs_ranges; // to be seen
} Symptom;

typedef struct {
    Analysis *analysis; // of the listing with its library
    Numbering *numbering;
    GArray *symptoms; // Symptom, the weightiest first
    double weight;    // of them all, but for the failed tests of lines
    double weight_without_ranges;
} Survey;

// `analysis` has the findings of every check.
Survey survey_take(const Program *own, Analysis *analysis);
void survey_clear(Survey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

static inline bool symptom_is_loud(const Symptom *symptom) {
    return symptom->finding && symptom->finding->severity > SEVERITY_NOTE;
}

// Whether a listing that works hardly ever has it.
static inline bool symptom_is_certain(const Symptom *symptom) {
    return symptom_is_loud(symptom) && symptom->weight > 8;
}

// Whether it is about a statement that does not parse.
bool symptom_is_invalid(const Survey *survey, const Symptom *symptom);

// nominate.c: adds to an array of Correction those that might cure the symptom.
void nominate_corrections(const Program *own, const Survey *survey, const Symptom *symptom,
                          GArray *corrections);

// nominate.c: whether the correction is to the line of a finding that has a `line_test`, and makes it pass.
bool passes_line_test(const Program *own, const Finding *finding, const Correction *correction);

// lost_lines.c: points the symptoms that have no guess at a gap in the numbering, if one stands out.
void explain_lost_lines(const Survey *survey, const bool *is_explained);

// wording.c: makes a finding say what was probably meant.
void explain_correction(const Survey *survey, const Symptom *symptom, const Correction *correction);
void explain_lost(const Survey *survey, const Symptom *symptom,
                  const char *text); // from one place or another
void explain_alternative(const Survey *survey, Finding *finding, const Correction *correction);
void explain_same_slip(const Survey *survey, Finding *finding, const Correction *correction);
