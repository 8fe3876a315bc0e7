// What would fail, or behave differently, if a listing were typed into another machine.
#pragma once

#include "analyzer/rules/analysis.h"

//  The listing as the target reads it, once run-together keywords have the spaces that it needs.
// Without them every line would be a syntax error, which would hide all else.
typedef struct {
    Program *program;
    GArray *spaces; // guint32: where each was added, as an offset in the original, in order
} TargetParse;

TargetParse target_parse_new(const Program *program, const Dialect *target);
void target_parse_clear(TargetParse *parse);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TargetParse, target_parse_clear)

// The same stretch of the original text.
Span target_parse_source_span(const TargetParse *parse, Span span);

typedef struct {
    Analysis *analysis; // of the listing in its own dialect, which takes the findings
    const Dialect *source, *target;
    const TargetParse *parse;
    const bool *is_faulty; // for each line, whether lint finds an error or a foreign word in it on the target
} Port;

void check_portability(const Port *port);
void check_traits(const Port *port);

// modern.c
void check_modern_traps(Analysis *analysis);
