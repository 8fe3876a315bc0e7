// An Applesoft listing is known by statements that only it has, and by its negative addresses. Integer BASIC
// shares some of both, so they count for less.
#include <string.h>

#include "grammars/families/apple/apple.h"

enum {
    WEIGHT_LIMIT = 4, // more statements than this that fail here and not elsewhere outweigh any signs
    SURE_WEIGHT = 4,  // more for a sign that no other machine shares
    SAMPLE_LIMIT = 32,
};

// These are matched against a line without blanks. The first group is the sure signs.
// clang-format off
#define START "(?<=^|:|THEN)"
#define ALONE(words) START "(?:" words ")(?=:|$)"
#define NO_ASSIGNMENT "(?=[^:=]+(?::|$))"
static const char signs_pattern[] =
    "(" ALONE("HOME|HGR2?|INVERSE|NORMAL|NOTRACE")
    "|" START "(?:(?:HTAB|HPLOT|XDRAW)" NO_ASSIGNMENT "|HCOLOR=|ONERRGOTO|HIMEM:|LOMEM:)"
    ")|" ALONE("TEXT|GR|FLASH|POP")
    "|" START "(?:VTAB" NO_ASSIGNMENT "|[HV]LIN(?=[^:]+,[^:]+AT)|(?:PR|IN)#\\d|CALL-?\\d{3,5}(?=[:,]|$)|&(?=[A-Z\"\\d:]|$)"
    "|(?:PRINT|\\?)CHR\\$\\(4\\)(?=;?\")|D\\$=CHR\\$\\(4\\))"
    "|(?:PEEK\\(|POKE|WAIT)(?:-16[23]\\d\\d|492(?:00|3[2-9]|49|50)|49168)(?=[,)])|SCRN\\(|PDL\\(";
// clang-format on

static const GRegex *signs_regex(void) {
    static GRegex *regex;
    if (g_once_init_enter(&regex))
        g_once_init_leave(&regex, g_regex_new(signs_pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
    return regex;
}

DialectGuess apple_guess(const Listing *listing) {
    if (listing->format == &format_dos33 || listing->format == &format_prodos)
        return (DialectGuess){&dialect_applesoft, WEIGHT_LIMIT, g_strdup(listing->format->evidence)};
    if (!format_suits_dialect(listing->format, &dialect_applesoft))
        return (DialectGuess){0};
    DialectGuess guess = {0};
    bool is_sure = false;
    g_autoptr(GString) code = g_string_new(NULL);
    for (guint i = 0; i < listing->lines->len; i++) {
        SourceLine line = g_array_index(listing->lines, SourceLine, i);
        listing_squeeze_line(listing, line, code);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(signs_regex(), code->str, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *sample = g_match_info_fetch(match, 0);
            if (guess.weight++ == 0)
                guess.reason = g_strdup_printf("line %u has %.*s, as Applesoft programs do", line.number,
                                               SAMPLE_LIMIT, sample);
            is_sure |= g_match_info_get_match_count(match) > 1;
        }
    }
    guess.dialect = guess.weight ? &dialect_applesoft : NULL;
    guess.weight = MIN(guess.weight, WEIGHT_LIMIT) + is_sure * SURE_WEIGHT;
    return guess;
}
