#include "analyzer/guess/symptoms.h"

#include <math.h>

#include "analyzer/core/likeness.h"

// Of a listing's first note and first warning or error. A rule that is not listed has the usual weights.
typedef struct {
    double note, loud;
} Weights;

static Weights rule_weights(Rule rule) {
    switch (rule) {
    case RULE_SYNTAX_ERROR: return (Weights){0, 18};
    case RULE_TYPE_MISMATCH: return (Weights){0, 13};
    case RULE_LINE_ORDER: return (Weights){0, 11};
    case RULE_UNDEFINED_LINE: return (Weights){0, 9};
    case RULE_FOREIGN_KEYWORD:
    case RULE_NAME_CLASH: return (Weights){2, 6};
    case RULE_UNINITIALIZED: return (Weights){3.5, 5};
    case RULE_UNUSED_VARIABLE: return (Weights){1, 3.5};
    case RULE_UNREACHABLE: return (Weights){3, 6};
    case RULE_STRAY_COMPARISON: return (Weights){2, 8};
    case RULE_DEAD_STORE:
    case RULE_CONSTANT_CONDITION: return (Weights){4.5, 6};
    case RULE_STACK_LEAK: return (Weights){1, 5};
    case RULE_RETURN_WITHOUT_GOSUB:
    case RULE_NEXT_WITHOUT_FOR: return (Weights){2, 7};
    case RULE_STRAY_TEXT:
    case RULE_MISSING_CHARACTER:
    case RULE_GOTO_CHAIN:
    case RULE_DATA_SHAPE:
    case RULE_DATA_LOADER: return (Weights){0};
    default: return (Weights){2, 5};
    }
}

static bool starts_like_number(const char *text) {
    return g_ascii_isdigit(look_alike(text[0])) && g_ascii_isdigit(text[1]);
}

static const RuleSet WHY_INVALID = RULE_BIT(SYNTAX_ERROR) | RULE_BIT(NAME_CLASH) | RULE_BIT(FOREIGN_KEYWORD);

// It is often kept for form's sake.
static bool is_closing(const Stmt *statement) {
    return statement->kind == STMT_END || statement->kind == STMT_STOP;
}

static double first_weight(const Program *program, const Symptom *symptom) {
    enum {
        FAILED_TEST = 20,
        LOST_ROW = 12
    };
    const Finding *finding = symptom->finding;
    if (!finding)
        return oddity_weight(symptom->oddity.kind);
    if (finding->line_test)
        return FAILED_TEST;
    if (finding->rule == RULE_STRAY_TEXT && starts_like_number(program->text + finding->place.span.start))
        return LOST_ROW;
    const Stmt *statement =
        finding->statement == NO_STATEMENT ? NULL : &program->statements[finding->statement];
    if (statement && statement->kind == STMT_INVALID && rule_bit(finding->rule) & WHY_INVALID)
        return rule_weights(RULE_SYNTAX_ERROR).loud;
    if (statement && finding->rule == RULE_UNREACHABLE && !symptom_is_loud(symptom) && is_closing(statement))
        return 0;
    if (statement && !symptom_is_loud(symptom) && is_among_starting_values(program, finding->statement))
        return 0;
    Weights weights = rule_weights(finding->rule);
    return symptom_is_loud(symptom) ? weights.loud : weights.note;
}

// What a listing has often is its author's habit. Errors are nobody's habit.
static double nth_weight(const Symptom *symptom, double first, guint nth) {
    if (symptom_is_loud(symptom) && first >= rule_weights(RULE_UNDEFINED_LINE).loud)
        return first;
    return first / (1 + (symptom_is_loud(symptom) ? 0.15 : 0.55) * log(nth));
}

enum {
    KIND_COUNT = 2 * RULE_COUNT + ODD_COUNT
};

static int compare_symptoms(gconstpointer left_pointer, gconstpointer right_pointer) {
    const Symptom *left = left_pointer;
    const Symptom *right = right_pointer;
    if (symptom_is_loud(left) != symptom_is_loud(right))
        return symptom_is_loud(left) ? -1 : 1;
    return (left->weight < right->weight) - (left->weight > right->weight);
}

static bool needs_ranges(const Survey *survey, const Finding *finding) {
    const RuleSet of_text_and_flow =
        WHY_INVALID | RULE_BIT(TYPE_MISMATCH) | RULE_BIT(UNDEFINED_LINE) | RULE_BIT(LINE_ORDER) |
        RULE_BIT(STRAY_TEXT) | RULE_BIT(UNINITIALIZED) | RULE_BIT(UNUSED_VARIABLE) | RULE_BIT(DEAD_STORE) |
        RULE_BIT(NO_EXIT) | RULE_BIT(NEXT_WITHOUT_FOR) | RULE_BIT(FOR_WITHOUT_NEXT) |
        RULE_BIT(RETURN_WITHOUT_GOSUB) | RULE_BIT(STACK_LEAK) | RULE_BIT(STRAY_COMPARISON) | RULE_BIT(REDIM);
    if (finding && finding->rule == RULE_UNREACHABLE)
        return graph_reaches(analysis_graph(survey->analysis), finding->statement);
    return finding && !(rule_bit(finding->rule) & of_text_and_flow);
}

static void add_symptom(Survey *survey, const Program *own, Symptom symptom, guint *counts) {
    double first = symptom.oddity.span.end <= own->listing->text->len
                       ? first_weight(survey->analysis->program, &symptom)
                       : 0;
    if (first > 0) {
        double weight = nth_weight(&symptom, first, ++counts[symptom.kind]);
        survey->weight += symptom.finding && symptom.finding->line_test ? 0 : weight;
        symptom.needs_ranges = needs_ranges(survey, symptom.finding);
        survey->weight_without_ranges += symptom.needs_ranges ? 0 : weight;
        symptom.weight = first;
        g_array_append_val(survey->symptoms, symptom);
    }
}

Survey survey_take(const Program *own, Analysis *analysis) {
    Survey survey = {analysis, numbering_new(own, analysis_graph(analysis)),
                     g_array_new(FALSE, FALSE, sizeof(Symptom))};
    guint counts[KIND_COUNT] = {0};
    for (guint i = 0; i < analysis->findings->len; i++) {
        Finding *finding = analysis->findings->pdata[i];
        add_symptom(&survey, own,
                    (Symptom){finding,
                              {0, finding->statement, finding->place.span},
                              2 * finding->rule + (finding->severity > SEVERITY_NOTE)},
                    counts);
    }
    g_autoptr(GArray) oddities = g_array_new(FALSE, FALSE, sizeof(Oddity));
    find_odd_expressions(analysis->program, oddities);
    find_odd_flow(analysis, survey.numbering, oddities);
    for (guint i = 0; i < oddities->len; i++) {
        Oddity oddity = g_array_index(oddities, Oddity, i);
        add_symptom(&survey, own, (Symptom){NULL, oddity, 2 * RULE_COUNT + oddity.kind}, counts);
    }
    for (guint i = 0; i < survey.symptoms->len; i++) {
        Symptom *symptom = &g_array_index(survey.symptoms, Symptom, i);
        symptom->weight = nth_weight(symptom, symptom->weight, counts[symptom->kind]);
    }
    g_array_sort(survey.symptoms, compare_symptoms);
    return survey;
}

void survey_clear(Survey *survey) {
    g_clear_pointer(&survey->numbering, numbering_free);
    g_clear_pointer(&survey->symptoms, g_array_unref);
}

bool symptom_is_invalid(const Survey *survey, const Symptom *symptom) {
    StatementId id = symptom->oddity.statement;
    return symptom->finding && id != NO_STATEMENT &&
           statement_at(survey->analysis, id)->kind == STMT_INVALID &&
           rule_bit(symptom->finding->rule) & WHY_INVALID;
}
