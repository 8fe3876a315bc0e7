// The variable that a suspect one was probably meant to be.
#include <stdlib.h>
#include <string.h>

#include "analyzer/core/likeness.h"
#include "analyzer/rules/checks.h"

// More variables than any real listing has; beyond it, comparing each with each would be slow.
enum {
    MOST_VARIABLES = 2000,
    NEARBY_LINES = 5,
    LEAST_SCORE = 5
};

static bool has_role(const Access *access, bool is_write) {
    return !access->vague && (is_write ? access_writes(access) : access_reads(access));
}

// In A=B, neither was meant to be the other.
static const Access *nearest_access(const Variable *variable, StatementId to, bool is_write) {
    const Access *nearest = NULL;
    for (guint i = 0; i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        if (has_role(access, is_write) && access->statement != to &&
            (!nearest || abs((int)access->statement - (int)to) < abs((int)nearest->statement - (int)to)))
            nearest = access;
        if (nearest && access->statement > to)
            break;
    }
    return nearest;
}

// Short names are often a slip apart by chance, and any two one-letter names are.
static int name_score(const Variable *suspect, const Variable *other) {
    bool same_kind = suspect->kind == other->kind;
    bool same_type = (suspect->type == TYPE_STRING) == (other->type == TYPE_STRING);
    if (strcmp(suspect->name->stem, other->name->stem) == 0)
        return same_kind || same_type ? 3 : 0;
    Slip slip = same_kind && same_type ? slip_between(suspect->name->stem, other->name->stem) : SLIP_NONE;
    if (slip == SLIP_NONE)
        return 0;
    guint length = MAX(strlen(suspect->name->stem), strlen(other->name->stem));
    if (slip == SLIP_LOOK_ALIKE || length > 3)
        return 5;
    return slip == SLIP_SWAPPED ? 4 : length == 1 ? 0 : slip == SLIP_CHANGED ? 2 : 1;
}

void suggest_similar_variable(Analysis *analysis, const Access *suspect, Finding *finding) {
    const Variables *variables = analysis_variables(analysis);
    bool wants_write = access_reads(suspect);
    const Access *best = NULL;
    int best_score = LEAST_SCORE - 1;
    for (VariableId id = 0; id < variables->count && variables->count <= MOST_VARIABLES; id++) {
        const Variable *other = &variables->items[id];
        int score = id == suspect->variable ? 0 : name_score(&variables->items[suspect->variable], other);
        const Access *access = score ? nearest_access(other, suspect->statement, wants_write) : NULL;
        if (!access)
            continue;
        int distance = abs((int)statement_at(analysis, access->statement)->line -
                           (int)statement_at(analysis, suspect->statement)->line);
        bool lacks_the_other_half = (wants_write ? other->read_count : other->write_count) == 0;
        score += 2 * (distance <= NEARBY_LINES) + (distance <= 1) + 3 * lacks_the_other_half;
        if (score >= best_score)
            best = score > best_score ? access : NULL;
        best_score = MAX(best_score, score);
    }
    if (!best)
        return;
    if (variables->items[best->variable].kind == variables->items[suspect->variable].kind)
        finding_offer(finding, (Fix){suspect->expr->named.span,
                                     program_spelling(analysis->program, best->expr->named.span)});
    finding_relate(finding, (Place){line_of(analysis, best->statement), best->expr->span},
                   "Did you mean %s, which line %u %s?", phrase_variable(analysis, best->variable),
                   line_of(analysis, best->statement), wants_write ? "sets" : "reads");
}
