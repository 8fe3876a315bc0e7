// Level II is known by its addresses, its wide screen and a few words. Disk BASIC's words choose between the
// two dialects.
#include <string.h>

#include "grammars/families/trs80/trs80.h"
#include "grammars/listing/signs.h"

enum {

    UNSIGNED_HANDICAP = 2, // so that a slip or two, such as a lost THEN, never bring a listing here
};

// These are matched against a squeezed line.
// clang-format off
#define START "(?<=^|:|THEN|ELSE)"
#define ARGUMENT "(?:[^(),]|\\((?:[^()]|\\([^()]*\\))*\\))+"
#define SURE_SIGNS \
    "(?:(?:POKE|PEEK\\(|[=(]|TO)(?:15360|14400)|(?:POKE|PEEK\\()(?:16396|1652[67]|16553|1656[12]))(?![\\d.])" \
    "|" START "(?:CMD\"|OUT255,|RANDOM(?=$|:))|ERR/2"
#define SIGNS \
    "(?<![A-Z])(?:THEN|ELSE)?SET\\(" ARGUMENT "," ARGUMENT "\\)" \
    "|(?:PRINT|\\?)@(?:5[2-9]\\d|[6-9]\\d\\d|10[0-2]\\d)(?=[,+-])|(?:PRINT|\\?)CHR\\$\\((?:23|28|31)\\)" \
    "|(?:POKE|PEEK\\()(?:14[34]\\d\\d|15[4-9]\\d\\d|16[0-2]\\d\\d|16383|1641[67])(?![\\d.])|(?<=[\\w)])\\[(?=[\\d.(]+(?:$|[^\\],\\d.+-]))(?!.*\\])"
// GW-BASIC has these too, but no PRINT@.
#define TYPE_WORDS START "DEF(?:INT|STR|DBL|SNG)|C(?:INT|SNG|DBL)\\("
#define DISK_WORDS \
    START "(?:OPEN[\"A-Z]|CLOSE|CMD[\"A-Z]|DEF(?:FN|USR)|LINEINPUT|FIELD[#\\d]|[LR]SET|KILL|LOAD\"|RUN\"|SAVE\"|MID\\$)" \
    "|INSTR\\(|TIME\\$|&H|USR\\d|(?:CV[ISD]|MK[ISD]\\$|EOF|LOF)\\("
static SignPattern pattern = {"(" SURE_SIGNS ")|(" SIGNS ")|(" DISK_WORDS ")|(" TYPE_WORDS ")|(@)"};
// clang-format on

enum {
    GROUP_SURE,
    GROUP_SIGN,
    GROUP_DISK,
    GROUP_TYPE,
    GROUP_AT,
};

DialectGuess trs80_guess(const Listing *listing) {
    if (!format_suits_dialect(listing->format, &dialect_trs80))
        return (DialectGuess){0};
    SignCounts signs = listing_count_signs(listing, &pattern);
    const char *first = signs.firsts[signs.counts[GROUP_SURE] ? GROUP_SURE : GROUP_SIGN];
    const Dialect *dialect = signs.counts[GROUP_DISK] ? &dialect_trs80disk : &dialect_trs80;
    const char *disk = signs.counts[GROUP_DISK] ? ", and it has Disk BASIC's words" : "";
    if (listing->format != &format_text)
        return (DialectGuess){dialect, SIGN_WEIGHT_LIMIT, g_strconcat(listing->format->evidence, disk, NULL)};
    if (!*first && signs.counts[GROUP_TYPE] && signs.counts[GROUP_AT])
        return (DialectGuess){dialect, 0, g_strdup("it has both PRINT@ and types of number"), 1};
    if (!*first)
        return (DialectGuess){dialect, 0, g_strdup("much more of it fails in other BASICs"),
                              UNSIGNED_HANDICAP};
    guint count = signs.counts[GROUP_SURE] + signs.counts[GROUP_SIGN];
    return (DialectGuess){dialect,
                          MIN(count, SIGN_WEIGHT_LIMIT) + (signs.counts[GROUP_SURE] ? SURE_SIGN_WEIGHT : 0),
                          g_strdup_printf("%s, as TRS-80 programs do%s", first, disk)};
}
