// Laying a crunched listing out for reading: a statement a row, with loops and IFs indented and words spaced.
#pragma once

#include "grammars/ast/program.h"

// The result is in the machine's character set. Strings, remarks and DATA keep their bytes.
GString *program_expand(const Program *program);

// The same, and says in `places` where each statement lies in the result.
GString *program_expand_placed(const Program *program, Span *places);
