// Aligns two short stretches by dynamic programming over how alike their units are.
#include "analyzer/compare/aligner.h"

enum {
    CELL_LIMIT = 40000,
    BUCKETS = 64,
};

// How much of a unit falls into each bucket of atom keys: enough to tell how much two units share.
typedef struct {
    guint8 weights[BUCKETS];
    guint total;
} Sketch;

typedef struct {
    const Aligner *aligner;
    Stretch stretches[2];
    Sketch *sketches[2];
    double least_likeness;
} Gap;

// The head is left out, since only units with the same head are weighed.
static Sketch *sketch_all(const Aligner *aligner, Side side, Stretch stretch) {
    const Outline *outline = aligner->pairing->halves[side].outline;
    Sketch *sketches = g_new0(Sketch, stretch.count);
    for (guint i = 0; i < stretch.count; i++) {
        const Unit *unit = &outline->units[stretch.units[i]];
        for (guint at = unit->first_atom + 1; at < unit->first_atom + unit->atom_count; at++) {
            const Atom *atom = &outline->atoms[at];
            guint weight = span_length(atom->span) == 0 ? 0 : atom->kind == ATOM_SYMBOL ? 1 : 2;
            guint8 *bucket = &sketches[i].weights[aligner->atom_keys[side][at] % BUCKETS];
            weight = MIN(weight, (guint)G_MAXUINT8 - *bucket);
            *bucket += weight;
            sketches[i].total += weight;
        }
    }
    return sketches;
}

static double sketch_likeness(const Sketch *a, const Sketch *b) {
    guint shared = 0;
    for (guint i = 0; i < BUCKETS; i++)
        shared += MIN(a->weights[i], b->weights[i]);
    return (2.0 * shared + 1) / (a->total + b->total + 2);
}

// What tells apart units that are equally alike.
static double circumstance(const Outline *left, UnitId a, const Outline *right, UnitId b) {
    const Unit *x = &left->units[a];
    const Unit *y = &right->units[b];
    return 0.02 * (unit_starts_line(left, a) == unit_starts_line(right, b)) +
           0.04 * (x->is_target == y->is_target) + 0.04 * ((x->guard == NO_UNIT) == (y->guard == NO_UNIT)) +
           0.05 * (left->program->lines[x->line].number == right->program->lines[y->line].number);
}

// 0 if the two should not be paired. One equal pair is worth more than two that are merely alike.
static double pair_score(const Gap *gap, guint i, guint j) {
    const Aligner *aligner = gap->aligner;
    const Outline *left = aligner->pairing->halves[LEFT].outline;
    const Outline *right = aligner->pairing->halves[RIGHT].outline;
    UnitId a = gap->stretches[LEFT].units[i];
    UnitId b = gap->stretches[RIGHT].units[j];
    if (aligner->atom_keys[LEFT][left->units[a].first_atom] !=
        aligner->atom_keys[RIGHT][right->units[b].first_atom])
        return 0;
    const Sketch *sketch = &gap->sketches[LEFT][i];
    if (aligner->keys[LEFT][a] == aligner->keys[RIGHT][b])
        return 1.5 + 0.05 * MIN(sketch->total, 20) + circumstance(left, a, right, b);
    double likeness = sketch_likeness(sketch, &gap->sketches[RIGHT][j]);
    return likeness < gap->least_likeness
               ? 0
               : likeness * (0.7 + 0.04 * MIN(sketch->total, 20)) + circumstance(left, a, right, b);
}

bool align_by_likeness(Aligner *aligner, Stretch left, Stretch right, double least_likeness) {
    gint64 cells = (gint64)left.count * right.count;
    if (cells == 0)
        return true;
    if (cells > CELL_LIMIT || (cells > left.count + right.count && aligner->work_left <= 0))
        return false;
    aligner->work_left -= 4 * cells;
    g_autofree Sketch *left_sketches = sketch_all(aligner, LEFT, left);
    g_autofree Sketch *right_sketches = sketch_all(aligner, RIGHT, right);
    Gap gap = {aligner, {left, right}, {left_sketches, right_sketches}, least_likeness};

    // The best total for what is left of both stretches from (i, j) on.
    guint width = right.count + 1;
    g_autofree double *best = g_new0(double, (left.count + 1) * width);
    for (guint i = left.count; i-- > 0;) {
        for (guint j = right.count; j-- > 0;) {
            double *cell = &best[i * width + j];
            double paired = cell[width + 1] + pair_score(&gap, i, j);
            *cell = MAX(paired, MAX(cell[width], cell[1]));
        }
    }
    for (guint i = 0, j = 0; i < left.count && j < right.count;) {
        const double *cell = &best[i * width + j];
        double score = pair_score(&gap, i, j);
        if (score > 0 && *cell == cell[width + 1] + score)
            aligner_pair(aligner, left.units[i++], right.units[j++]);
        else if (*cell == cell[width])
            i++;
        else
            j++;
    }
    return true;
}
