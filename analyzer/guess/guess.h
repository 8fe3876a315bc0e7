// Guesses at the typing slips behind a listing's findings, and notices some slips that cause no finding.
#pragma once

#include "analyzer/rules/analysis.h"

// Runs every check on `analysis`, which is of `own` with its library.
typedef void (*RunChecks)(Analysis *analysis, const Program *own, const char *library);

// Whether the search could add to the findings of `rules`, which `analysis` has, and the listing is not too
// large.
bool guess_is_wanted(Analysis *analysis, RuleSet rules);

// `analysis` has been through `run_checks`. Its findings gain guesses, a note that gives a slip away becomes
// a warning, and those of `likely-slip` are added.
void guess_slips(Analysis *analysis, const Program *own, const char *library, RunChecks run_checks);
