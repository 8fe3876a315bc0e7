// Random programs that are all control flow: jumps anywhere, loops that are left, shared and entered, and
// subroutines that share lines or never return. Their arithmetic is exact, and they print as they go.
#pragma once

#include "grammars/dialect/dialect.h"

char *generate_tangle(GRand *random, const Dialect *dialect);
