// The dialects' tables, for the registry and for file formats that belong to one machine.
#pragma once

#include "grammars/dialect/dialect.h"

extern const Dialect dialect_ms8k;
extern const Dialect dialect_mc10;
extern const Dialect dialect_gw;
extern const Dialect dialect_pcjr;
