// The dialects that typein lacks, and the words and forms by which a listing shows that it is in one.
#pragma once

#include <glib.h>
#include <stdbool.h>

// X(id, short name, title). The earlier wins a tie.
#define FOREIGN_DIALECTS(X)                                                                                  \
    X(SPECTRUM, "Spectrum", "Sinclair Spectrum or ZX81 BASIC")                                               \
    X(ZX81, "ZX81", "ZX81 BASIC, the forerunner of the Spectrum's")                                          \
    X(BBC, "BBC", "BBC BASIC")                                                                               \
    X(MSX, "MSX", "MSX BASIC")                                                                               \
    X(DEC, "DEC", "DEC BASIC")                                                                               \
    X(HP, "HP", "HP BASIC")                                                                                  \
    X(INTEGER, "Apple Integer", "Apple Integer BASIC")                                                       \
    X(ATARI, "Atari", "Atari BASIC")                                                                         \
    X(AMSTRAD, "Amstrad", "Amstrad CPC BASIC")                                                               \
    X(TI, "TI", "TI-99 BASIC")                                                                               \
    X(QUICK, "QuickBASIC", "QuickBASIC")                                                                     \
    X(CBM7, "Commodore 3.5/7", "Commodore BASIC 3.5, 7 or Super Expander")                                   \
    X(SIMONS, "Simons", "Simons' BASIC")                                                                     \
    X(ORIC, "Oric", "Oric BASIC")                                                                            \
    X(SHARP, "Sharp", "Sharp BASIC")                                                                         \
    X(ATOM, "Atom", "Acorn Atom BASIC")

typedef enum {
#define X(id, name, title) FOREIGN_##id,
    FOREIGN_DIALECTS(X)
#undef X
    FOREIGN_COUNT
} ForeignDialect;

typedef guint32 ForeignSet; // a bit for each ForeignDialect

typedef enum {
    SIGN_FAULT,    // counts only on a line that fails as the listing was read
    SIGN_ANYWHERE, // ours may misread it without a fault
    SIGN_HINT,     // ours have it too, so it only chooses between others
    SIGN_AGAINST,  // these dialects lack it, and one of ours has it
} SignKind;

// A pattern is matched against a statement on a row of its own, in capitals and without remarks or DATA. A
// string keeps only its first few letters, in lower case. A blank in a pattern is optional, and \h is not.
typedef struct {
    ForeignSet dialects;
    const char *pattern;
    SignKind kind;
    const char *description; // NULL to quote what matched
} Sign;

extern const Sign foreign_signs[];
extern const guint foreign_sign_count;
