// A comparison and its runs in words. Every result is plain UTF-8, never markup.
#pragma once

#include "analyzer/compare/duet.h"
#include "analyzer/compare/findings.h"
#include "analyzer/compare/searching.h"

// "2 of 5: line 360 changed"
char *change_describe(const Comparison *comparison, guint index);

// The renamings, and the findings that were fixed and introduced, in paragraphs.
char *comparison_describe(const Comparison *comparison, const FindingChanges *findings);

// What the two are doing, where they parted, and where that showed.
char *duet_describe(const Duet *duet, bool is_busy);

// The input that was found, or else what was tried.
char *search_describe(const Comparison *comparison, const SearchResult *result);
