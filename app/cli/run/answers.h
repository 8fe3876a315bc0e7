// Lines for INPUT, from the host's text to the machine's.
#pragma once

#include <stdio.h>

#include "interp/machine/machine.h"

// UTF-8 is mapped onto the machine's character set, and any other text is taken as its bytes.
void answer_with_line(Machine *machine, const char *line, size_t length);

// The next line, without the control characters that a machine would drop. NULL at the end of the file.
char *answer_read(FILE *file);

// False at the end of the file.
bool answer_from_file(Machine *machine, FILE *file);
