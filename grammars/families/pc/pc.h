// GW-BASIC, and the PCjr's Cartridge BASIC, which adds its sound chip and its video modes.
#pragma once

#include "grammars/dialect/forms.h"
#include "grammars/dialect/lexicon.h"
#include "grammars/listing/format.h"

extern const Dialect dialect_gw, dialect_pcjr;
extern const Format format_tokenised, format_protected;

extern const SyntaxForm pc_forms[];
extern const Manual gw_manual, pcjr_manual;
