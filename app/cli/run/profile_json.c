#include "app/cli/run/profile.h"

static JsonObject *add_entry(JsonArray *array, const Line *line, Cost cost) {
    JsonObject *entry = json_object_new();
    json_object_set_int_member(entry, "line", line->number);
    json_object_set_int_member(entry, "steps", cost.steps);
    json_object_set_int_member(entry, "microseconds", cost.microseconds);
    json_array_add_object_element(array, entry);
    return entry;
}

static JsonArray *list_lines(const ProgramProfile *profile) {
    JsonArray *lines = json_array_new();
    for (guint i = 0; i < profile->program->line_count; i++) {
        const Line *line = &profile->program->lines[i];
        LineCost cost = profile_line(profile, line);
        if (cost.cost.steps > 0)
            json_object_set_int_member(add_entry(lines, line, cost.cost), "runs", cost.runs);
    }
    return lines;
}

static JsonArray *list_subroutines(const ProgramProfile *profile) {
    JsonArray *subroutines = json_array_new();
    for (StatementId id = 0; id < profile->program->statement_count; id++) {
        const SubroutineCost *cost = &profile->subroutines[id];
        if (cost->calls == 0)
            continue;
        JsonObject *entry = add_entry(subroutines, program_line_of(profile->program, id), cost->total);
        json_object_set_int_member(entry, "calls", cost->calls);
        json_object_set_int_member(entry, "own_steps", cost->own.steps);
        json_object_set_int_member(entry, "own_microseconds", cost->own.microseconds);
    }
    return subroutines;
}

static JsonArray *list_numbers(const ProgramProfile *profile, LineCoverage wanted) {
    JsonArray *numbers = json_array_new();
    for (guint i = 0; i < profile->program->line_count; i++) {
        if (profile_line(profile, &profile->program->lines[i]).coverage == wanted)
            json_array_add_int_element(numbers, profile->program->lines[i].number);
    }
    return numbers;
}

JsonArray *profile_to_json(const Profile *profile) {
    const GPtrArray *programs = profile_programs(profile);
    JsonArray *array = json_array_new();
    for (guint i = 0; i < programs->len; i++) {
        JsonObject *object = json_object_new();
        json_object_set_array_member(object, "lines", list_lines(programs->pdata[i]));
        json_object_set_array_member(object, "subroutines", list_subroutines(programs->pdata[i]));
        json_object_set_array_member(object, "never_ran", list_numbers(programs->pdata[i], LINE_NEVER_RAN));
        json_object_set_array_member(object, "ran_in_part",
                                     list_numbers(programs->pdata[i], LINE_RAN_IN_PART));
        json_array_add_object_element(array, object);
    }
    return array;
}
