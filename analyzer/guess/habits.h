// How like the rest of its listing a line looks.
#pragma once

#include "grammars/ast/program.h"

typedef struct Habits Habits;

// The program must outlast them.
Habits *habits_new(const Program *program);
void habits_free(Habits *habits);

typedef struct {
    guint64 identity; // equal for lines that differ only in their blanks and their case
    int unbalanced;   // statements whose brackets don't match, less the number that the line had before
    double fit;       // how much likelier the new line is than the old
} Resemblance;

// `edited` is to take the place of `line`. It starts with the line's number.
Resemblance habits_compare(Habits *habits, const Line *line, const GString *edited);
