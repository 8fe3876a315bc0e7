// Facts about statements that help a reader and are no faults, and the sections that the numbering marks.
#pragma once

#include "analyzer/rules/analysis.h"

typedef enum {
    OBSERVATION_NO_CHANGE, // an assignment of the value that is there already
    OBSERVATION_REPEATED,  // an expression that has just been worked out
    OBSERVATION_ANSWERS,   // the only answers that a question tells apart
} ObservationKind;

// "no-change", "repeated" or "answers"
const char *observation_kind_name(ObservationKind kind);

typedef struct {
    ObservationKind kind;
    StatementId statement;
    Span span;
    char *text; // safe to print
} Observation;

// An array of Observation, by statement.
GArray *observations_of(Analysis *analysis);

typedef struct {
    guint first, last; // indexes into the Program's lines
    char *title;       // its opening remark, safe to print; or NULL
} Section;

// An array of Section, which is empty unless there are several. One starts where the numbers leap to a round
// one.
GArray *sections_of(const Program *program);

static inline LineRange section_lines(const Program *program, const Section *section) {
    return (LineRange){program->lines[section->first].number, program->lines[section->last].number};
}
