// What help says of a dialect's keywords, macro languages and addresses.
//
// manual.c words what Microsoft's BASICs share. A family's folder words the rest, and where it differs. The
// ranges of arguments are not repeated here, since they are in the ArgumentRange tables.
#pragma once

#include "grammars/dialect/dialect.h"

// A table of them ends at KW_NONE.
typedef struct {
    Keyword keyword;
    const char *form; // a row for each, with brackets around what may be left out; NULL to keep the usual
    const char *text; // follows the usual text if `form` is NULL
} KeywordHelp;

typedef enum {
    MACRO_BARE,
    MACRO_NUMBER,
    MACRO_NUMBER_OR_ONE,
    MACRO_PAIR,
    MACRO_VARIABLE,
    MACRO_NOTE, // a sharp or a flat, a length and dots may follow
} MacroOperand;

// A command of a string such as DRAW's. A table of them has longer spellings first, and ends at a NULL one.
typedef struct {
    const char *spelling;
    MacroOperand operand;
    const char *meaning;        // @ stands for the operand
    const char *signed_meaning; // for an operand that starts with a sign; may be NULL
} MacroCommand;

typedef enum {
    MODIFIER_SHIFT,
    MODIFIER_LOGO, // the key with the maker's mark
} KeyModifier;

typedef struct {
    const char *title;
    const char *codes;
    bool are_graphics; // otherwise they do something, and have names
} CodeGroup;

// A keyboard that also types control codes and graphics characters, and has a key that stops the program.
typedef struct {
    const CodeGroup *groups;                         // ends at one without a title
    void (*spell)(GString *text, guint8 code);       // as a listing writes it
    guint8 (*chord)(KeyModifier modifier, char key); // 0 if it types nothing
    guint8 shifted_home;
} Keycaps;

typedef struct Proofreader Proofreader; // see listing/checksums.h

struct Manual {
    const KeywordHelp *keywords[2]; // the second overrides the first; either may be NULL
    const MacroCommand *draw, *play;
    const NamedAddress *far_addresses; // by absolute address, for a dialect with DEF SEG
    const Keycaps *keycaps;
    const Proofreader *proofreaders; // that magazines printed sums for, the usual one first; ends at no name
};

// NULL for a plain keyboard.
static inline const Keycaps *dialect_keycaps(const Dialect *dialect) {
    return dialect->manual ? dialect->manual->keycaps : NULL;
}

// NULL if there are none.
static inline const Proofreader *dialect_proofreaders(const Dialect *dialect) {
    return dialect->manual ? dialect->manual->proofreaders : NULL;
}

// The keyword's forms, what it does and its limits, as rows. NULL if nothing is written for it.
char *manual_describe(const Dialect *dialect, Keyword keyword);
