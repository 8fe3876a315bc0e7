#include "app/gui/compare/wording.h"

enum {
    LISTED_LIMIT = 40
};

static const char *const side_names[] = {"left", "right"};

static void append_lines(GString *text, LineNumber left, LineNumber right) {
    if (left == right)
        g_string_append_printf(text, "line %u", left);
    else
        g_string_append_printf(text, "lines %u and %u", left, right);
}

char *change_describe(const Comparison *comparison, guint index) {
    const Change *change = &g_array_index(comparison->changes, Change, index);
    LineNumber numbers[2];
    FOR_EACH_SIDE(side) {
        Side from = change->lines[side] != NO_LINE_INDEX ? side : !side;
        numbers[side] = comparison->programs[from]->lines[change->lines[from]].number;
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u of %u: line %u %s", index + 1, comparison->changes->len, numbers[LEFT],
                    change_kind_name(change->kind));
    if (numbers[LEFT] != numbers[RIGHT])
        g_string_append_printf(text, ", now %u", numbers[RIGHT]);
    if (change->is_rescoped)
        g_string_append(text, "; not the same statements depend on an IF");
    if (change->is_redirected)
        g_string_append(text, "; a jump's number leads to something else");
    return g_string_free(text, FALSE);
}

static void append_findings(GString *text, const char *heading, const GPtrArray *findings) {
    if (findings->len > 0)
        g_string_append_printf(text, "\n\n%s", heading);
    for (guint i = 0; i < MIN(findings->len, LISTED_LIMIT); i++) {
        const Finding *finding = findings->pdata[i];
        g_string_append(text, "\n• ");
        if (finding->place.line != NO_LINE)
            g_string_append_printf(text, "Line %u: ", finding->place.line);
        g_string_append(text, finding->message);
    }
    if (findings->len > LISTED_LIMIT)
        g_string_append_printf(text, "\n• and %u more", findings->len - LISTED_LIMIT);
}

static void append_renamings(GString *text, const GArray *renamings) {
    for (guint i = 0; i < MIN(renamings->len, LISTED_LIMIT); i++) {
        const Renaming *renaming = &g_array_index(renamings, Renaming, i);
        const char *brackets = renaming->kind == VARIABLE_ARRAY ? "()" : "";
        g_string_append_printf(text, "%s%s%s\u00a0→\u00a0%s%s", i == 0 ? "\n\nRenamed: " : ", ",
                               renaming->names[LEFT], brackets, renaming->names[RIGHT], brackets);
    }
    if (renamings->len > LISTED_LIMIT)
        g_string_append_printf(text, ", and %u more", renamings->len - LISTED_LIMIT);
}

char *comparison_describe(const Comparison *comparison, const FindingChanges *findings) {
    GString *text = g_string_new(NULL);
    guint count = comparison->changes->len;
    int percent = (int)MIN(comparison->share * 100, 99);
    if (count == 0)
        g_string_append(text, "The same statements, apart from numbering, layout and names at most.");
    else if (comparison_is_unrelated(comparison))
        g_string_printf(text, "These look like unrelated programs: only %d%% is shared.", percent);
    else
        g_string_printf(text, "%u change%s; %d%% is shared.", count, count == 1 ? "" : "s", percent);
    if (comparison->hides_remarks)
        g_string_append(text, " The remarks differ too, and are not compared.");
    append_renamings(text, comparison->renamings);
    append_findings(text, "Fixed:", findings->only[LEFT]);
    append_findings(text, "Introduced:", findings->only[RIGHT]);
    return g_string_free(text, FALSE);
}

static void append_place(GString *text, const Duet *duet, const char *lead, const StatementId statements[2],
                         const char *how) {
    Program *const *programs = duet->comparison->programs;
    g_string_append(text, lead);
    append_lines(text, location_line((Location){programs[LEFT], statements[LEFT]}),
                 location_line((Location){programs[RIGHT], statements[RIGHT]}));
    g_string_append_printf(text, ": %s", how);
}

static const char *describe_activity(const Duet *duet, bool is_busy) {
    if (duet_awaits(duet, MACHINE_WANTS_ANSWER))
        return "Waiting for an answer: type it on either screen";
    if (duet_awaits(duet, MACHINE_WANTS_KEY))
        return "Waiting for a key";
    if (machine_status(duet->machines[LEFT]) >= MACHINE_ENDED &&
        machine_status(duet->machines[RIGHT]) >= MACHINE_ENDED)
        return "Both have stopped";
    return is_busy ? "Running" : duet->beats > 0 ? "Paused" : "Ready to run both on one keyboard";
}

char *duet_describe(const Duet *duet, bool is_busy) {
    GString *text = g_string_new(describe_activity(duet, is_busy));
    g_string_append(text, duet->beats > 0 && !duet->parting.kind ? ". They have kept in step." : ".");
    if (duet->parting.kind) {
        append_place(text, duet, " They parted at ", duet->parting.statements,
                     parting_describe(duet->parting.kind));
        if (duet->parting.kind == PARTING_STATE)
            g_string_append_printf(text, " (%s against %s)", duet->parting.values[LEFT],
                                   duet->parting.values[RIGHT]);
        g_string_append_c(text, '.');
    }
    if (duet->sighting.contrast) {
        append_place(text, duet, " It showed at ", duet->sighting.statements,
                     contrast_describe(duet->sighting.contrast));
        g_string_append_c(text, '.');
    }
    FOR_EACH_SIDE(side) {
        const Failure *failure = machine_failure(duet->machines[side]);
        if (failure)
            g_string_append_printf(text, " The %s failed in line %u: %s.", side_names[side], failure->line,
                                   failure->explanation);
    }
    return g_string_free(text, FALSE);
}

static char *describe_witness(const Witness *witness) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "They differ with seed %u", witness->seed);
    g_autofree char *keys =
        keys_spell((const Key *)witness->keys->data, MIN(witness->keys->len, LISTED_LIMIT));
    if (*keys)
        g_string_append_printf(text, ", the keys %s%s", keys, witness->keys->len > LISTED_LIMIT ? "…" : "");
    for (guint i = 0; i < MIN(witness->answers->len, LISTED_LIMIT); i++)
        g_string_append_printf(text, "%s “%s”", i == 0 ? " and the answers" : "",
                               (char *)witness->answers->pdata[i]);
    return g_string_free(g_string_append(text, witness->answers->len > LISTED_LIMIT ? "…" : "."), FALSE);
}

char *search_describe(const Comparison *comparison, const SearchResult *result) {
    if (result->difference)
        return describe_witness(result->difference);
    g_autofree char *effort = search_describe_effort(result);
    g_autofree char *left = search_describe_coverage(comparison, result, LEFT);
    g_autofree char *right = search_describe_coverage(comparison, result, RIGHT);
    return g_strdup_printf("The search found no difference, which is no proof that there is none. It tried "
                           "%s. The left %s. The right %s.%s",
                           effort, left, right,
                           result->unsupported ? " Some runs were cut short by what typein can’t run." : "");
}
