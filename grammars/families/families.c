// The lists to which a new family adds its dialects and its formats.
#include "grammars/families/families.h"

#include "grammars/families/altair/altair.h"
#include "grammars/families/apple/apple.h"
#include "grammars/families/coco/coco.h"
#include "grammars/families/commodore/commodore.h"
#include "grammars/families/commodore/images.h"
#include "grammars/families/mc10/mc10.h"
#include "grammars/families/paths.h"
#include "grammars/families/pc/pc.h"
#include "grammars/families/trs80/trs80.h"
#include "grammars/tree-sitter-basic/src/scanner.h"

static const Dialect *const dialects[] = {
    &dialect_ms8k, &dialect_mc10,      &dialect_gw,   &dialect_pcjr,  &dialect_c64,      &dialect_vic20,
    &dialect_pet,  &dialect_applesoft, &dialect_coco, &dialect_trs80, &dialect_trs80disk};
G_STATIC_ASSERT(G_N_ELEMENTS(dialects) == DIALECT_COUNT);

static const Format *const formats[] = {&format_text,
                                        &format_dos33,
                                        &format_prodos,
                                        &format_apple_disk,
                                        &format_coco,
                                        &format_coco_cassette,
                                        &format_coco_disk,
                                        &format_trs80_tokenised,
                                        &format_trs80_cassette,
                                        &format_tokenised,
                                        &format_protected,
                                        &format_cassette,
                                        &format_prg,
                                        &format_d64,
                                        &format_t64,
                                        NULL};

static DialectGuess (*const guessers[])(const Listing *listing) = {commodore_guess, apple_guess, coco_guess,
                                                                   trs80_guess};

bool dialect_needs_guess(const Dialect *dialect) {
    return dialect_index(dialect) > dialect_index(&dialect_pcjr);
}

guint dialect_guesses(const Listing *listing, DialectGuess guesses[DIALECT_COUNT]) {
    guint weightiest = 0;
    for (guint i = 0; i < G_N_ELEMENTS(guessers); i++) {
        DialectGuess guess = guessers[i](listing);
        if (guess.dialect)
            guesses[dialect_index(guess.dialect)] = guess;
        weightiest = MAX(weightiest, guess.weight);
    }
    return weightiest;
}

const Dialect *dialect_at(guint index) {
    return dialects[index];
}

guint dialect_index(const Dialect *dialect) {
    guint index = 0;
    while (index < DIALECT_COUNT - 1 && dialects[index] != dialect)
        index++;
    return index;
}

const Dialect *dialect_named(const char *name) {
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        if (g_ascii_strcasecmp(dialects[i]->name, name) == 0)
            return dialects[i];
    }
    return NULL;
}

char *dialect_list_names(void) {
    const char *names[DIALECT_COUNT + 1] = {0};
    for (guint i = 0; i < DIALECT_COUNT; i++)
        names[i] = dialects[i]->name;
    return g_strjoinv(", ", (char **)names);
}

const Dialect *scanner_default_dialect(void) {
    return &dialect_pcjr;
}

const Format *format_at(guint index) {
    return formats[index];
}

const ContainerFormat *const container_formats[] = {&container_zip,        &container_gzip,
                                                    &container_tar,        &container_fat,
                                                    &container_cassette,   &container_coco_text_cassette,
                                                    &container_coco_disk,  &container_d64,
                                                    &container_t64,        &container_dos33,
                                                    &container_prodos,     &container_trs80_tape,
                                                    &container_trs80_disk, NULL};
