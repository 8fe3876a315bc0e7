// The ways to write lint's results. Each file's part is made on a worker thread, and printed in order.
#pragma once

#include "analyzer/lint.h"

typedef struct {
    const char *path;
    const char *error; // if the file could not be read; then there is no program and there are no findings
    const Program *program;
    const GPtrArray *findings;
} FileResult;

typedef struct {
    guint files, unreadable, passed_over;
    guint64 lines;
    guint counts[RULE_COUNT][SEVERITY_ERROR + 1];
} Totals;

typedef struct {
    const char *name;
    const char *opening, *separator;
    void (*append_file)(GString *out, const FileResult *result, bool colour);
    void (*append_closing)(GString *out, const Totals *totals, bool colour);
} Format;

extern const Format format_text;
extern const Format format_json;
