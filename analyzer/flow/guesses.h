// Which line a jump to a missing one was meant for.
#pragma once

#include "analyzer/flow/graph.h"

// The first statement of the likeliest line, or NO_STATEMENT if none stands out. A line that nothing else
// leads to is the best candidate.
StatementId guess_intended_line(const Graph *graph, StatementId jump, const Target *missing);

// Whether the program has a MERGE, whose lines can only be guessed at: they may jump anywhere and set
// anything.
bool merges_lines(const Program *program);
