// What lies at an offset in a program's text. An offset just past a word still counts as on it, as a
// cursor there does.
#pragma once

#include "grammars/ast/program.h"

static inline bool span_touches(Span span, guint32 offset) {
    return offset >= span.start && offset <= span.end;
}

// Each gives NULL or NO_STATEMENT if there is none.
const Line *locate_line(const Program *program, guint32 offset);

// Between two statements it is the next one, and at the end of a line the last.
StatementId locate_statement(const Program *program, guint32 offset);
const Target *locate_target(const Program *program, guint32 offset);

// The variable, element, array or FN whose name is there.
const Expr *locate_name(const Program *program, guint32 offset);

// The smallest expression there that is not a constant.
const Expr *locate_expression(const Program *program, guint32 offset);

Span line_number_span(const Program *program, const Line *line);

// Whether the two are the same text in the same dialect, so that their spans and statements agree.
bool programs_match(const Program *left, const Program *right);
