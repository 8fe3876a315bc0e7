#include "grammars/listing/signs.h"

#include "grammars/listing/format.h"

static void count_in_line(SignCounts *found, const GRegex *regex, const GString *code, LineNumber line) {
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, code->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int group = g_match_info_get_match_count(match) - 2;
        if (found->counts[group]++ > 0)
            continue;
        g_autofree char *sample = g_match_info_fetch(match, 0);
        g_snprintf(found->firsts[group], sizeof found->firsts[group], "line %u has %.32s", line, sample);
    }
}

SignCounts listing_count_signs(const Listing *listing, SignPattern *signs) {
    if (g_once_init_enter(&signs->regex))
        g_once_init_leave(&signs->regex,
                          g_regex_new(signs->pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
    SignCounts found = {0};
    g_autoptr(GString) code = g_string_new(NULL);
    for (guint i = 0; i < listing->lines->len; i++) {
        SourceLine line = g_array_index(listing->lines, SourceLine, i);
        listing_squeeze_line(listing, line, code);
        count_in_line(&found, signs->regex, code, line.number);
    }
    return found;
}
