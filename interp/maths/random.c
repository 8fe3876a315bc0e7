// The Altair multiplies and adds in floating point and then shuffles the result's bytes. The MC-10 and
// GW-BASIC use linear congruences. In all three a negative argument sets the seed.
#include "interp/maths/random.h"

#include "grammars/number/convert.h"
#include "grammars/number/parts.h"
#include "interp/maths/formula.h"

enum {
    SEED_24_BITS = 0x4FC752, // the Altair's and GW-BASIC's
    SEED_32_BITS = 0x4FC75259,
    NUDGE_PERIOD = 171, // the Altair upsets its bytes this often, to break short cycles
};

Random random_initial(const Dialect *dialect) {
    Random random = {dialect->random, dialect->numbers};
    if (random.kind == RANDOM_SHUFFLED)
        random.last = (SEED_24_BITS | 0x800000) * 0x1p-24;
    else if (random.kind == RANDOM_REVERSED || random.kind == RANDOM_REVERSED_EARLY)
        random.last = 3485946456 * 0x1p-32;
    else if (random.kind == RANDOM_ENDS_SWAPPED)
        random.last = 3485946623 * 0x1p-32; // the ROM leaves the last byte as it finds it
    else if (random.kind != RANDOM_DICE_24_BITS)
        random.seed = random.kind == RANDOM_24_BITS ? SEED_24_BITS : SEED_32_BITS;
    return random;
}

static guint32 mantissa_of(NumberSystem system, double value) {
    int exponent;
    return (guint32)ldexp(frexp(fabs(value), &exponent), single_mantissa_bits(system));
}

// The bytes of `value`, lowest first, become a fraction with the highest first.
static double shuffle(Random *random, double value) {
    guint64 stored = parts_to_wide(parts_from_double(value)).bits;
    guint8 bytes[] = {stored >> 32 ^ 0x4F, stored >> 40, stored >> 48, stored >> 56};
    if (++random->calls == NUDGE_PERIOD) {
        random->calls = 0;
        bytes[0]++;
        bytes[1]--;
        bytes[2]++;
    }
    guint32 fraction = (guint32)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    return single_round(0, fraction * 0x1p-32);
}

static double step_shuffled(Random *random) {
    static const double multipliers[] = {-26514538, 16129081,  -11769122, 13098250,
                                         -20161190, -10426890, -13483109, 12482518};
    static const double addends[] = {1627693 * 0x1p-45, -9628057 * 0x1p-47, 1006865 * 0x1p-44};
    random->multiplier_index = (random->multiplier_index + 1) % G_N_ELEMENTS(multipliers);
    random->addend_index = MAX((random->addend_index + 1) % 4, 1);
    Formula f = {.system = 0}; // 24 bits, as a constant so that each step folds
    double product = formula_multiply(&f, random->last, multipliers[random->multiplier_index]);
    return formula_add(&f, product, addends[random->addend_index - 1]);
}

static double next_shuffled(Random *random, double argument) {
    if (argument < 0) {
        random->multiplier_index = random->addend_index = random->calls = G_MAXUINT8;
        random->last = shuffle(random, argument);
    } else if (argument > 0) {
        random->last = shuffle(random, step_shuffled(random));
    }
    return random->last;
}

static double throw_die(const Random *random, double sides, double fraction) {
    Formula f = {.system = random->system};
    return single_floor(formula_add(&f, 1, formula_multiply(&f, single_floor(sides), fraction)));
}

static double next_short_dice(Random *random, double argument) {
    if (argument < 0)
        random->seed = mantissa_of(random->system, argument);
    random->seed = (random->seed * 0x40E64D + 0x05B065) & 0xFFFFFF;
    return argument < 1 ? random->seed * 0x1p-24 : throw_die(random, argument, random->seed * 0x1p-24);
}

// RND(n) is a whole number in 1..n; RND(0) is a fraction.
static double next_dice(Random *random, double argument) {
    if (argument < 0)
        random->seed = mantissa_of(random->system, argument);
    guint64 product = (guint64)random->seed * 0x40E64DAB;
    random->seed = (guint32)product + 0x05B0658B;
    guint8 guard = (guint8)(product >> 40);
    double fraction = single_nearest(random->system, random->seed * 0x1p-32 + guard * 0x1p-40).value;
    return argument <= 0 ? fraction : throw_die(random, argument, fraction);
}

// The bytes of the mantissa, lowest first, and then the exponent become a fraction. RND(0) reads the
// machine's timers, for which a congruence stands in.
static double next_reversed(Random *random, double argument) {
    Formula f = {.system = random->system};
    double value = argument;
    if (argument > 0) {
        double multiplier = random->kind == RANDOM_REVERSED ? 11879546 : 11879546.40625;
        value = formula_add(&f, 11055430 * 0x1p-48, formula_multiply(&f, multiplier, random->last));
    } else if (argument == 0) {
        random->seed = (random->seed + mantissa_of(random->system, random->last)) * 1664525 + 1013904223;
        value = random->seed | 1U << 31;
    }
    int exponent;
    frexp(value, &exponent);
    double fraction =
        GUINT32_SWAP_LE_BE(mantissa_of(random->system, value)) * 0x1p-32 + (exponent + 128) * 0x1p-40;
    random->last = formula_round(&f, fraction);
    return random->last;
}

// Each constant runs on into the byte after it. The mantissa's first and last bytes change places.
static double next_swapped(Random *random, double argument) {
    if (argument == 0)
        return random->last;
    Formula f = {.system = random->system};
    double value = argument < 0 ? argument
                                : formula_add(&f, 2830190112 * 0x1p-56,
                                              formula_multiply(&f, 11879546.40625, random->last));
    int exponent;
    frexp(value, &exponent);
    guint32 bytes = mantissa_of(random->system, value);
    bytes = bytes << 24 | (bytes & 0xFFFF00) | bytes >> 24;
    random->last = formula_round(&f, bytes * 0x1p-32 + (exponent + 128) * 0x1p-40);
    return random->last;
}

static void step_24_bits(Random *random) {
    random->seed = (random->seed * 214013 + 2531011) & 0xFFFFFF;
}

static double next_24_bits(Random *random, double argument) {
    if (argument < 0)
        random->seed = mantissa_of(random->system, argument);
    if (argument != 0)
        step_24_bits(random);
    return random->seed * 0x1p-24;
}

double random_next(Random *random, double argument) {
    switch (random->kind) {
    case RANDOM_SHUFFLED: return next_shuffled(random, argument);
    case RANDOM_REVERSED:
    case RANDOM_REVERSED_EARLY: return next_reversed(random, argument);
    case RANDOM_ENDS_SWAPPED: return next_swapped(random, argument);
    case RANDOM_DICE: return next_dice(random, argument);
    case RANDOM_DICE_24_BITS: return next_short_dice(random, argument);
    case RANDOM_24_BITS: return next_24_bits(random, argument);
    }
    g_assert_not_reached();
}

// An integer is taken as it is; a float gives its top two words, folded together.
static guint32 seed_word(Number seed) {
    guint8 bytes[NUMBER_MAX_BYTES];
    size_t size = number_to_bytes(NUMBERS_EXTENDED, seed, bytes);
    guint32 word = bytes[size - 1] << 8 | bytes[size - 2];
    return seed.type == TYPE_INTEGER ? word : word ^ (bytes[size - 3] << 8 | bytes[size - 4]);
}

// The low byte of the old seed stays, so the same RANDOMIZE twice gives two sequences.
void random_randomize(Random *random, Number seed) {
    random->seed = seed_word(seed) << 8 | (random->seed & 0xFF);
    step_24_bits(random);
}
