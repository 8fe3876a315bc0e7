#include "grammars/families/coco/coco.h"

DialectGuess coco_guess(const Listing *listing) {
    if (listing->format == &format_coco || listing->format == &format_coco_cassette)
        return (DialectGuess){&dialect_coco, 4, g_strdup(listing->format->evidence)};
    return (DialectGuess){0};
}
