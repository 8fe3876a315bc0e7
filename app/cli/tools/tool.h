// What the tools' commands share.
#pragma once

#include "analyzer/edit/edits.h"
#include "analyzer/edit/renumber.h"
#include "analyzer/views/save.h"
#include "analyzer/views/xref.h"
#include "app/cli/common/command.h"

// The listing is readable, but the tool would harm it.
enum {
    STATUS_REFUSED = 1
};

// Each of these says on stderr what is wrong, if anything is.

// NULL is every line.
bool parse_range(const char *text, LineRange *range);

// What a statement that doesn't parse would have done is unknown, so a report on the listing lacks it.
void warn_of_syntax_errors(const char *path, const Program *program);

// Returns whether the tool may go on.
bool print_problems(const char *path, const Problems *problems);

// To standard output if `save.to` is NULL or "-". Returns a status.
int write_output(ListingSave save, bool overwrites);
