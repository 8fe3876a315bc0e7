// The search for input, aimed at a comparison's changes.
#pragma once

#include "analyzer/compare/comparison.h"
#include "analyzer/search/search.h"

// Looks for input on which the two look different, favouring runs that come to the changes.
SearchResult *comparison_search(const Comparison *comparison, SearchOptions options);

// The LineNumbers of the changes that it never came to.
GArray *search_unreached_lines(const Comparison *comparison, const SearchResult *result, Side side);
guint search_count_reached(const Comparison *comparison, const SearchResult *result, Side side);

// "ran 2 of 3 statements, but never the changes in line 20"
char *search_describe_coverage(const Comparison *comparison, const SearchResult *result, Side side);
