// The search. Each symptom nominates the corrections that might cure it, and they pass through three filters,
// each dearer than the last:
//
//   1. the cost of the slip, against how much more like the rest of the listing the line becomes;
//   2. parsing that line alone;
//   3. a trial: every check, on the whole corrected listing.
//
// A correction's gain is the weight of the symptoms that it cures, less that of those it brings, plus the
// first filter's figure. It is offered as the guess only if it gains, and clearly more than any other.
#include "analyzer/guess/guess.h"

#include <math.h>

#include "analyzer/edit/edits.h"
#include "analyzer/guess/habits.h"
#include "analyzer/guess/symptoms.h"
#include "analyzer/rules/checks.h"
#include "grammars/families/families.h"
#include "grammars/families/library.h"
#include "grammars/parse/syntax_tree.h"

static const double CLEAR_LEAD = 0.9;   // over all the others together
static const double CLOSE_BEHIND = 2;   // for a runner-up
static const double GAIN_TO_WARN = 2.5; // of a slip that nothing above a note shows
static const double HOPE_TO_TRY = 2.5;  // how far short an estimate may fall

enum {
    MOST_ALTERNATIVES = 3,
    TRIALS_FOR_SYMPTOM = 3,
    PARSES_FOR_SYMPTOM = 150,
    // For a listing, in bytes of text that are analysed, parsed or compared. Most listings have warnings and
    // notes that are no slips, so those get less time than errors.
    TRIAL_BUDGET = 24000,
    DOUBT_BUDGET = 6000,
    PARSE_BUDGET = 300000,
    COMPARISON_BUDGET = 8000000,
    LEAST_TRIAL = 1000, // what it costs to start one
    SMALL_LISTING = 3000,
    LARGEST_LISTING = 200000,
};

typedef enum {
    STAGE_NOMINATED,
    STAGE_PARSED,
    STAGE_TRIED,
    STAGE_REJECTED,
} Stage;

typedef struct {
    Correction correction;
    const Line *line; // NULL for a new line number
    Stage stage;
    int unbalanced;
    double fit;
    double hope;       // the weight of the symptoms that nominated it
    guint nominator;   // the last of them, counted from 1
    double gain;       // an estimate until it is tried
    int faults;        // how many more statements of its line are broken
    int mismatches;    // and how many more mix their types
    bool needs_ranges; // for one of those symptoms
    bool *cures;       // for each symptom, once it is tried
} Candidate;

typedef struct {
    const Program *own;
    const char *library;
    RunChecks run_checks;
    Survey survey;
    Habits *habits;
    SyntaxParser *parser;   // NULL until a correction is parsed
    GHashTable *candidates; // by identity
    GPtrArray **nominees;   // for each symptom
    bool *is_explained;     // for each symptom
    gsize compared, parsed, tried, most_tried;
} Search;

static Symptom *symptom_at(const Survey *survey, guint index) {
    return &g_array_index(survey->symptoms, Symptom, index);
}

static void candidate_free(gpointer data) {
    Candidate *candidate = data;
    g_free(candidate->cures);
    g_free(candidate);
}

static double prior_of(const Candidate *candidate) {
    static const double trust = 0.85; // in the listing's habits, and less the more they claim
    static const double doubt_from = 12;
    return trust * doubt_from * asinh(candidate->fit / doubt_from) - candidate->correction.cost;
}

// The first filter

static const Line *line_holding(const Program *program, Span span, const Line *likely) {
    if (likely && span.start > likely->span.start && span.end <= likely->span.end)
        return likely;
    for (const Line *line = program->lines; line < program->lines + program->line_count; line++) {
        if (span.start > line->span.start && span.end <= line->span.end)
            return line;
    }
    return NULL;
}

static Resemblance compare_with_habits(Search *search, const Line *line, const Correction *correction) {
    if (correction->kind == TYPO_LINE_NUMBER)
        return (Resemblance){(guint64)correction->span.start << 32 | g_str_hash(correction->text)};
    if (!search->habits)
        search->habits = habits_new(search->own);
    g_autoptr(GString) edited = correction_apply(search->own, correction, line->span);
    search->compared += edited->len;
    Resemblance resemblance = habits_compare(search->habits, line, edited);
    if (correction->kind == TYPO_CALL) // its cost allows for the code around it
        resemblance.fit /= 3;
    return resemblance;
}

static void admit(Search *search, guint index, const Line *line, const Correction *correction) {
    Resemblance resemblance = compare_with_habits(search, line, correction);
    if (resemblance.unbalanced > 0)
        return;
    Candidate *candidate = g_hash_table_lookup(search->candidates, &resemblance.identity);
    if (!candidate) {
        candidate = g_new(Candidate, 1);
        *candidate = (Candidate){*correction, line, STAGE_NOMINATED, resemblance.unbalanced, resemblance.fit};
        g_hash_table_insert(search->candidates, g_memdup2(&resemblance.identity, sizeof(guint64)), candidate);
    } else if (correction->cost < candidate->correction.cost) {
        candidate->correction = *correction;
    }
    if (candidate->nominator != index + 1) {
        candidate->nominator = index + 1;
        candidate->needs_ranges |= symptom_at(&search->survey, index)->needs_ranges;
        candidate->hope += symptom_at(&search->survey, index)->weight;
        g_ptr_array_add(search->nominees[index], candidate);
    }
    candidate->gain = candidate->hope + prior_of(candidate);
}

// A rule that offers an edit of its own knows better.
static bool is_worth_nominating(const Symptom *symptom) {
    static const double least_weight = 1.5;
    return symptom->weight >= least_weight &&
           (symptom->finding ? !symptom->finding->fix.text : oddity_is_reported(symptom->oddity.kind));
}

// TIME=0 is no slip for T1ME=0. Where the rule has found a cause, only a common slip of another sort
// overrules it.
static bool may_answer(const Search *search, const Symptom *symptom, const Correction *correction) {
    static const double common = 6.7;
    if (!symptom_is_invalid(&search->survey, symptom) || symptom->finding->rule == RULE_SYNTAX_ERROR)
        return true;
    return correction->cost < common &&
           (correction->kind == TYPO_KEYWORD || !g_ascii_isalnum(*correction->text));
}

static void nominate(Search *search, guint index) {
    search->nominees[index] = g_ptr_array_new();
    const Symptom *symptom = symptom_at(&search->survey, index);
    if (!is_worth_nominating(symptom) || search->compared > COMPARISON_BUDGET)
        return;
    g_autoptr(GArray) corrections = g_array_new(FALSE, FALSE, sizeof(Correction));
    nominate_corrections(search->own, &search->survey, symptom, corrections);
    search->compared += search->own->listing->text->len / 10;
    const Line *line = NULL;
    for (guint i = 0; i < corrections->len; i++) {
        const Correction *correction = &g_array_index(corrections, Correction, i);
        if (!may_answer(search, symptom, correction))
            continue;
        line =
            correction->kind == TYPO_LINE_NUMBER ? NULL : line_holding(search->own, correction->span, line);
        if (correction->kind == TYPO_LINE_NUMBER || (line && span_length(line->span) <= LINE_MAX_BYTES))
            admit(search, index, line, correction);
    }
}

static Program *parse_corrected(Search *search, Text text) {
    search->parser = search->parser ?: syntax_parser_new_caching();
    g_autoptr(Listing) listing = listing_from_text(text.bytes, text.length);
    return program_parse_with(search->parser, listing, search->own->dialect);
}

// The second filter

typedef struct {
    int faults, mismatches;
    double weight; // of what else is wrong with it
} LineCheck;

static LineCheck check_line(Search *search, Text text) {
    static const double mismatch = 6; // low, since a DEFSTR elsewhere may cure it
    search->parsed += text.length;
    g_autoptr(Program) program = parse_corrected(search, text);
    g_auto(Analysis) analysis = analysis_start(program);
    LineCheck check = {0};
    for (StatementId id = 0; id < program->statement_count; id++) {
        check.faults +=
            program->statements[id].kind == STMT_INVALID || span_length(program->statements[id].skipped) > 0;
        check.mismatches += has_type_mismatch(&analysis, id);
    }
    check.weight = mismatch * check.mismatches;
    g_autoptr(GArray) oddities = g_array_new(FALSE, FALSE, sizeof(Oddity));
    find_odd_expressions(program, oddities);
    for (guint i = 0; i < oddities->len; i++)
        check.weight += oddity_weight(g_array_index(oddities, Oddity, i).kind) / 2;
    return check;
}

static void parse_candidate(Search *search, Candidate *candidate, const Line **checked, LineCheck *before) {
    const Line *line = candidate->line;
    candidate->stage = STAGE_PARSED;
    if (!line)
        return;
    if (*checked != line)
        *before = check_line(search, (Text){search->own->text + line->span.start, span_length(line->span)});
    *checked = line;
    g_autoptr(GString) edited = correction_apply(search->own, &candidate->correction, line->span);
    LineCheck after = check_line(search, (Text){edited->str, edited->len});
    candidate->faults = after.faults - before->faults;
    candidate->mismatches = after.mismatches - before->mismatches;
    candidate->gain -= MAX(after.weight - before->weight, 0);
    if (candidate->faults > 0)
        candidate->stage = STAGE_REJECTED;
}

// The third filter

// Where an offset of the corrected text was before.
static guint32 offset_before(const Correction *correction, guint32 offset) {
    guint32 end = correction->span.start + strlen(correction->text);
    return offset >= end && offset > correction->span.start ? offset - end + correction->span.end
                                                            : MIN(offset, correction->span.start);
}

static bool touches(const Correction *correction, const Symptom *after) {
    Span span = after->oddity.span;
    return span.start <= correction->span.start + strlen(correction->text) &&
           span.end >= correction->span.start;
}

static bool is_same_symptom(const Correction *correction, const Symptom *before, const Symptom *after,
                            bool may_move) {
    if (before->kind != after->kind)
        return false;
    if (may_move)
        return before->finding && g_str_equal(before->finding->message, after->finding->message);
    Span span = before->oddity.span;
    return offset_before(correction, after->oddity.span.start) == span.start ||
           (touches(correction, after) && span.start <= correction->span.end &&
            span.end >= correction->span.start);
}

// A statement that parses at last may show faults that it had all along, but not in the name or the number
// that was just made.
static bool is_brought_by(const Candidate *candidate, const Symptom *symptom) {
    if (!symptom_is_loud(symptom))
        return false;
    Rule rule = symptom->finding->rule;
    if (candidate->faults < 0)
        return touches(&candidate->correction, symptom) && g_ascii_isalnum(*candidate->correction.text) &&
               candidate->correction.kind != TYPO_KEYWORD &&
               (rule == RULE_UNINITIALIZED || rule == RULE_UNDEFINED_LINE);
    return touches(&candidate->correction, symptom) && candidate->correction.kind != TYPO_LINE_NUMBER;
}

// Returns whether the correction is free of a warning or an error of its own making.
static bool match_symptoms(const Survey *before, const Survey *after, Candidate *candidate) {
    candidate->cures = g_new(bool, before->symptoms->len + 1);
    memset(candidate->cures, true, before->symptoms->len);
    g_autofree bool *is_old = g_new0(bool, after->symptoms->len + 1);
    for (int may_move = false; may_move <= true; may_move++) {
        for (guint k = 0; k < after->symptoms->len; k++) {
            for (guint i = 0; !is_old[k] && i < before->symptoms->len; i++) {
                is_old[k] =
                    candidate->cures[i] && is_same_symptom(&candidate->correction, symptom_at(before, i),
                                                           symptom_at(after, k), may_move);
                candidate->cures[i] &= !is_old[k];
            }
        }
    }
    for (guint k = 0; k < after->symptoms->len; k++) {
        const Symptom *symptom = symptom_at(after, k);
        if (!is_old[k] && is_brought_by(candidate, symptom))
            return false;
    }
    return true;
}

// What a line is tested against is not in the text, so a trial can't tell.
static void run_line_tests(const Search *search, Candidate *candidate) {
    for (guint i = 0; i < search->survey.symptoms->len; i++) {
        const Symptom *symptom = symptom_at(&search->survey, i);
        if (symptom->finding && symptom->finding->line_test) {
            candidate->cures[i] = passes_line_test(search->own, symptom->finding, &candidate->correction);
            candidate->gain += candidate->cures[i] * symptom->weight;
        }
    }
}

static void try_candidate(Search *search, Candidate *candidate) {
    const Program *own = search->own;
    g_autoptr(GString) text =
        correction_apply(own, &candidate->correction, (Span){0, own->listing->text->len});
    g_autoptr(Program) corrected = parse_corrected(search, (Text){text->str, text->len});
    g_autoptr(Program) linked = program_link(corrected, search->library);
    search->tried += MAX(linked->listing->text->len, LEAST_TRIAL);
    g_auto(Analysis) analysis = analysis_start(linked);
    bool has_ranges = candidate->needs_ranges || text->len < SMALL_LISTING; // they take half the time
    if (!has_ranges)
        analysis.ranges = ranges_unknown(analysis_graph(&analysis), analysis_dataflow(&analysis));
    search->run_checks(&analysis, corrected, search->library);
    g_ptr_array_set_free_func(analysis.findings,
                              (GDestroyNotify)finding_free); // a check frees those it withdraws
    g_auto(Survey) survey = survey_take(corrected, &analysis);
    candidate->gain = prior_of(candidate) +
                      (has_ranges ? search->survey.weight - survey.weight
                                  : search->survey.weight_without_ranges - survey.weight_without_ranges);
    candidate->stage = match_symptoms(&search->survey, &survey, candidate) ? STAGE_TRIED : STAGE_REJECTED;
    for (guint i = 0; !has_ranges && i < search->survey.symptoms->len; i++)
        candidate->cures[i] &= !symptom_at(&search->survey, i)->needs_ranges;
    run_line_tests(search, candidate);
}

// Choosing

static int compare_by_gain(gconstpointer left_pointer, gconstpointer right_pointer) {
    const Candidate *left = *(const Candidate *const *)left_pointer;
    const Candidate *right = *(const Candidate *const *)right_pointer;
    return (left->gain < right->gain) - (left->gain > right->gain);
}

static double least_gain(const Search *search, const Symptom *symptom) {
    if (!symptom_is_loud(symptom))
        return GAIN_TO_WARN;
    if (symptom_is_invalid(&search->survey, symptom))
        return 7.5;
    return symptom_is_certain(symptom) ? 0 : 1;
}

// Returns those that pass, the likeliest first.
static GPtrArray *parse_nominees(Search *search, guint index, double floor) {
    static const double out_of_sight = 12;
    const Symptom *symptom = symptom_at(&search->survey, index);
    bool must_mend = symptom_is_invalid(&search->survey, symptom);
    GPtrArray *nominees = search->nominees[index];
    GPtrArray *passed = g_ptr_array_new();
    g_ptr_array_sort(nominees, compare_by_gain);
    int best_balance = 0;
    for (guint i = 0; i < nominees->len && must_mend; i++)
        best_balance = MIN(best_balance, ((Candidate *)nominees->pdata[i])->unbalanced);
    const Line *checked = NULL;
    LineCheck before = {0};
    for (guint i = 0, parses = 0; i < nominees->len && parses < PARSES_FOR_SYMPTOM; i++) {
        Candidate *candidate = nominees->pdata[i];
        if (candidate->gain < floor || (best_balance < 0 && candidate->unbalanced == 0))
            continue;
        if (candidate->stage == STAGE_NOMINATED && search->parsed < PARSE_BUDGET) {
            parse_candidate(search, candidate, &checked, &before);
            parses++;
        }
        if (candidate->stage != STAGE_NOMINATED && candidate->stage != STAGE_REJECTED &&
            (!must_mend || candidate->faults < 0 || !candidate->line)) {
            g_ptr_array_add(passed, candidate);
            floor = MAX(floor, candidate->gain - out_of_sight);
        }
    }
    g_ptr_array_sort(passed, compare_by_gain);
    return passed;
}

// Another number for the same line, which no more symptoms ask for, would fare as the first did.
static bool borrow_trial(const Search *search, Candidate *candidate, const Candidate *tried) {
    if (!tried || tried->line || candidate->line ||
        tried->correction.span.start != candidate->correction.span.start ||
        !g_ascii_isdigit(*candidate->correction.text) || candidate->hope != tried->hope)
        return false;
    candidate->stage = STAGE_TRIED;
    candidate->gain = tried->gain - prior_of(tried) + prior_of(candidate);
    candidate->cures = g_memdup2(tried->cures, search->survey.symptoms->len);
    return true;
}

// Without a trial, whether it at least removes an error.
static bool mends_on_its_face(const Search *search, const Symptom *symptom, const Candidate *candidate) {
    Rule rule = symptom_is_certain(symptom) ? symptom->finding->rule : RULE_COUNT;
    if (rule == RULE_UNDEFINED_LINE || rule == RULE_LINE_ORDER)
        return candidate->correction.kind >= TYPO_TARGET;
    if (rule == RULE_TYPE_MISMATCH)
        return candidate->mismatches < 0;
    return symptom_is_invalid(&search->survey, symptom) ||
           (rule != RULE_COUNT && symptom->finding->line_test);
}

// Returns those that cure the symptom, the best first.
static GPtrArray *find_cures(Search *search, guint index) {
    const Symptom *symptom = symptom_at(&search->survey, index);
    double floor = least_gain(search, symptom) - (symptom_is_certain(symptom) ? HOPE_TO_TRY : 0);
    g_autoptr(GPtrArray) passed = parse_nominees(search, index, floor);
    GPtrArray *cures = g_ptr_array_new();
    bool has_time = search->tried < search->most_tried;
    for (guint i = 0, trials = 0; i < passed->len; i++) {
        Candidate *candidate = passed->pdata[i];
        guint most_trials = TRIALS_FOR_SYMPTOM - (cures->len == 0 && !symptom_is_certain(symptom));
        if (candidate->stage == STAGE_PARSED && candidate->gain >= floor && has_time &&
            !borrow_trial(search, candidate, cures->len ? cures->pdata[0] : NULL) && trials++ < most_trials)
            try_candidate(search, candidate);
        if (candidate->stage == STAGE_TRIED ? candidate->cures[index]
                                            : !has_time && mends_on_its_face(search, symptom, candidate)) {
            g_ptr_array_add(cures, candidate);
            floor = MAX(floor, MIN(candidate->gain, candidate->hope + prior_of(candidate)) - CLOSE_BEHIND);
        }
    }
    g_ptr_array_sort(cures, compare_by_gain);
    return cures;
}

static bool has_clear_winner(const GPtrArray *cures) {
    double others = 0;
    for (guint i = 1; i < cures->len; i++)
        others += exp(((Candidate *)cures->pdata[i])->gain - ((Candidate *)cures->pdata[0])->gain);
    return others <= exp(-CLEAR_LEAD);
}

// Whether the close ones agree on what was lost, and differ only in where.
static bool lose_the_same(const GPtrArray *cures) {
    const Candidate *best = cures->pdata[0];
    for (guint i = 0; i < cures->len; i++) {
        const Candidate *other = cures->pdata[i];
        if (other->gain >= best->gain - CLOSE_BEHIND &&
            (other->correction.kind != TYPO_LOST ||
             !g_str_equal(other->correction.text, best->correction.text)))
            return false;
    }
    return true;
}

// Whether a warning or an error points there already.
static bool is_pointed_at(const Survey *survey, const Symptom *symptom) {
    Span span = symptom->oddity.span;
    for (guint i = 0; i < survey->symptoms->len; i++) {
        Span other = symptom_at(survey, i)->oddity.span;
        if (symptom_is_loud(symptom_at(survey, i)) && other.start < span.end && span.start < other.end)
            return true;
    }
    return false;
}

static void make_loud(Search *search, Symptom *symptom) {
    Analysis *analysis = search->survey.analysis;
    if (!symptom->finding) {
        g_autofree char *message = oddity_describe(analysis, &symptom->oddity);
        symptom->finding = report(analysis, RULE_LIKELY_SLIP, SEVERITY_WARNING, symptom->oddity.statement,
                                  symptom->oddity.span, "%s", message);
    }
    symptom->finding->severity = MAX(symptom->finding->severity, SEVERITY_WARNING);
}

// One slip gets one guess.
static void explain_consequences(Search *search, guint index, const Candidate *best, bool is_clear) {
    for (guint i = 0; best->cures && i < search->survey.symptoms->len; i++) {
        const Symptom *other = symptom_at(&search->survey, i);
        if (i == index || !best->cures[i] || search->is_explained[i])
            continue;
        search->is_explained[i] = true;
        if (!other->finding || other->finding->fix.keeps_behaviour)
            continue;
        finding_offer(other->finding, (Fix){0});
        if (is_clear)
            explain_same_slip(&search->survey, other->finding, &best->correction);
    }
}

static void solve(Search *search, guint index) {
    Symptom *symptom = symptom_at(&search->survey, index);
    if (!symptom_is_loud(symptom) && is_pointed_at(&search->survey, symptom))
        return;
    g_autoptr(GPtrArray) cures = find_cures(search, index);
    const Candidate *best = cures->len ? cures->pdata[0] : NULL;
    double least = least_gain(search, symptom);
    if (!best || best->gain < least - (symptom_is_loud(symptom) ? 1.5 : 0))
        return;
    make_loud(search, symptom);
    bool is_clear = best->gain >= least && has_clear_winner(cures);
    search->is_explained[index] = true;
    finding_offer(symptom->finding, (Fix){0});
    if (is_clear)
        explain_correction(&search->survey, symptom, &best->correction);
    else if (lose_the_same(cures))
        explain_lost(&search->survey, symptom, best->correction.text);
    for (guint i = is_clear; i < cures->len && i < MOST_ALTERNATIVES; i++) {
        const Candidate *other = cures->pdata[i];
        if (other->gain >= best->gain - CLOSE_BEHIND)
            explain_alternative(&search->survey, symptom->finding, &other->correction);
    }
    if (best->gain >= least)
        explain_consequences(search, index, best, is_clear);
}

// The symptom whose best nominee promises most, or G_MAXUINT.
static guint most_promising(const Search *search, const bool *is_done) {
    static const double bytes_for_margin = 6000; // the dearer the trial, the more it must promise
    guint best = G_MAXUINT;
    double best_margin = search->own->listing->text->len / bytes_for_margin;
    for (guint i = 0; i < search->survey.symptoms->len; i++) {
        double least = least_gain(search, symptom_at(&search->survey, i));
        for (guint k = 0; !is_done[i] && !search->is_explained[i] && k < search->nominees[i]->len; k++) {
            const Candidate *candidate = search->nominees[i]->pdata[k];
            if (candidate->stage != STAGE_REJECTED && candidate->gain - least > best_margin) {
                best = i;
                best_margin = candidate->gain - least;
            }
        }
    }
    return best;
}

static void solve_all(Search *search) {
    enum {
        MOST_DOUBTS = 50
    };
    guint count = search->survey.symptoms->len;
    g_autofree bool *is_done = g_new0(bool, count);
    search->most_tried = TRIAL_BUDGET;
    for (guint i = 0; i < count && symptom_is_certain(symptom_at(&search->survey, i)); i++) {
        is_done[i] = true;
        if (!search->is_explained[i])
            solve(search, i);
    }
    search->most_tried = MIN(search->tried, TRIAL_BUDGET) + DOUBT_BUDGET;
    for (guint i = 0, next = 0; i < MOST_DOUBTS && (next = most_promising(search, is_done)) != G_MAXUINT;
         i++) {
        is_done[next] = true;
        solve(search, next);
    }
}

bool guess_is_wanted(Analysis *analysis, RuleSet rules) {
    return analysis->program->listing->text->len <= LARGEST_LISTING &&
           (rules & RULE_BIT(LIKELY_SLIP) || analysis->findings->len > 0);
}

void guess_slips(Analysis *analysis, const Program *own, const char *library, RunChecks run_checks) {
    Search search = {own, library, run_checks, survey_take(own, analysis),
                     .candidates =
                         g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, candidate_free)};
    guint count = search.survey.symptoms->len;
    search.nominees = g_new(GPtrArray *, count);
    search.is_explained = g_new0(bool, count);
    for (guint i = 0; i < count; i++)
        nominate(&search, i);
    solve_all(&search);
    explain_lost_lines(&search.survey, search.is_explained);
    for (guint i = 0; i < count; i++)
        g_ptr_array_unref(search.nominees[i]);
    g_free(search.nominees);
    g_free(search.is_explained);
    g_hash_table_unref(search.candidates);
    g_clear_pointer(&search.habits, habits_free);
    g_clear_pointer(&search.parser, syntax_parser_free);
    survey_clear(&search.survey);
}
