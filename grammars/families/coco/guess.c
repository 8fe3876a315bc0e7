// A Color Computer's listing is known by its graphics and its addresses. It shares its text screen and its
// sound with the MC-10, so those only let it take part, and the statements that fail then decide.
#include "grammars/families/coco/coco.h"
#include "grammars/listing/signs.h"

// clang-format off
#define START "(?<=^|:|THEN|ELSE)"
#define AT "(?:POKE|PEEK\\()"
#define END "(?![\\d.A-F])"
#define LWASM_LOADER "^READD:POKEC,D$"
#define SURE_SIGNS \
    START "(?:PMODE[\\w,]+(?=:|$)|PCLEAR\\d|PCLS\\d?(?=:|$)|PCOPY\\dTO|AUDIOO(?:N|FF)|HSCREEN\\d|HPRINT\\(|ONBRKGOTO" \
    "|(?:LOAD|C?SAVE)M\"|DSK[IO]\\$|TIMER=|EXEC(?:44539|43345|41393|40999|&HADFB))|JOYSTK\\(|PPOINT\\(|\\),P(?:RE)?SET(?=,BF?(?::|$))" \
    "|" AT "(?:6549[4-7]|65280|65314|65535|&HFFD[6-9]|&HFF22|&HFF00)" END "|(?:PRINT|\\?)#-2|OPEN\"[IO]\",#?-1" \
    "|PEEK\\((?:33[89]|34[0-5])\\)=(?:247|223)"
#define SIGNS \
    AT "(?:1(?:02[4-9]|0[3-9]\\d|[1-4]\\d\\d|5[0-3]\\d)|33[789]|34[0-5]|13[5-7]|28[2]|27[45]|359|113|150|17[89]|65344|&H[45][\\dA-F]{2})" END \
    "|" LWASM_LOADER "|POKE25,|PEEK\\((?:2[579]|3[1359]|&H1[9BDF]|&H2[137])\\)\\*256|(?<![\\d.])1535(?![\\d.])|=(?:1024(?=TO|\\+|:|$)|&H400)|RND\\(-TIMER\\)(?=:|$)" \
    "|" START "(?:LINE[-(][^:]*,P(?:RE)?SET|OPEN\"D\"|WIDTH32|PALETTE(?:RGB|CMP)|ATTR\\d,|MOTORO(?:N|FF))"
#define SHARED_SIGNS "(?:PRINT|\\?)@|" START "(?:CLS\\(?[0-8]|SOUND\\d+,\\d+(?=:|$)|SET\\(|EXEC[\\d&])|RND\\((?:[2-9]|[1-9]\\d+)\\)"
#define MC10_SIGNS "(?<![\\d.])(?:1702[345]|1692[56]|169(?:4[5-9]|5[0-2])|49151|16384|16895)(?![\\d.])|PEEK\\([29]\\)|LPRINT|C(?:LOAD|SAVE)\\*"
static SignPattern signs = {"(" SURE_SIGNS ")|(" SIGNS ")|(" SHARED_SIGNS ")|(" MC10_SIGNS ")"};
// clang-format on

enum {
    GROUP_SURE,
    GROUP_SIGN,
    GROUP_SHARED,
    GROUP_AGAINST,
};

DialectGuess coco_guess(const Listing *listing) {
    if (listing->format == &format_coco || listing->format == &format_coco_cassette)
        return (DialectGuess){&dialect_coco, SIGN_WEIGHT_LIMIT, g_strdup(listing->format->evidence)};
    if (!format_suits_dialect(listing->format, &dialect_coco))
        return (DialectGuess){0};
    SignCounts found = listing_count_signs(listing, &signs);
    const guint *counts = found.counts;
    guint own = counts[GROUP_SURE] + counts[GROUP_SIGN];
    // A listing that is half ported to the MC-10 is a draft for that, and its leftovers are what lint is for.
    if (counts[GROUP_AGAINST] > own)
        return (DialectGuess){0};
    if (counts[GROUP_SURE] == 0 && (own == 0 || counts[GROUP_AGAINST] > 0))
        return (DialectGuess){&dialect_coco, 0, g_strdup("more of it fails in other BASICs"),
                              counts[GROUP_SHARED] ? 0 : 1};
    return (DialectGuess){&dialect_coco,
                          MIN(own, SIGN_WEIGHT_LIMIT) + (counts[GROUP_SURE] ? SURE_SIGN_WEIGHT : 0),
                          g_strdup_printf("%s, as Color Computer programs do",
                                          found.firsts[counts[GROUP_SURE] ? GROUP_SURE : GROUP_SIGN])};
}
