// For a family's guess: counts the idioms and addresses by which its listings are known.
#pragma once

#include "grammars/listing/listing.h"

enum {
    SIGN_GROUP_LIMIT = 5,
    SIGN_WEIGHT_LIMIT = 4, // more statements than this that fail in one dialect alone outweigh any signs
    SURE_SIGN_WEIGHT = 3,  // more for a sign that no other machine shares
};

// Alternatives, each in a group of its own, that are matched against what listing_squeeze_line() leaves.
typedef struct {
    const char *pattern;
    GRegex *regex; // compiled on first use
} SignPattern;

// By group, from 0.
typedef struct {
    guint counts[SIGN_GROUP_LIMIT];
    char firsts[SIGN_GROUP_LIMIT][64]; // "line 10 has POKE65495"
} SignCounts;

SignCounts listing_count_signs(const Listing *listing, SignPattern *signs);
