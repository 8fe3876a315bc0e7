// TIMER, TIME$ and DATE$, on virtual time.
#include "grammars/number/single.h"
#include "interp/builtins/call.h"

enum {
    FIRST_YEAR = 1980,
    LAST_YEAR = 2099,
    TIMER_GRAIN = 50000, // microseconds
    PART_LIMIT = 3,
};

static guint32 first_day(void) {
    GDate date = {0};
    g_date_set_dmy(&date, 1, G_DATE_JANUARY, FIRST_YEAR);
    return g_date_get_julian(&date);
}

static BasicError timer(Call *call) {
    gint64 now = machine_time_of_day(call->machine);
    return give_single(
        call, single_nearest(call_system(call), (double)(now - now % TIMER_GRAIN) / G_USEC_PER_SEC).value);
}

static BasicError time_now(Call *call) {
    int seconds = machine_time_of_day(call->machine) / G_USEC_PER_SEC;
    g_autofree char *text =
        g_strdup_printf("%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    return give_text(call, text_of(text));
}

static gint64 days_passed(const Machine *machine) {
    return (machine->calendar + machine->clock) / G_TIME_SPAN_DAY;
}

static BasicError date_now(Call *call) {
    GDate date = {0};
    g_date_set_julian(&date, first_day() + days_passed(call->machine) % G_MAXUINT16);
    g_autofree char *text = g_strdup_printf("%02d-%02d-%d", g_date_get_month(&date), g_date_get_day(&date),
                                            g_date_get_year(&date));
    return give_text(call, text_of(text));
}

// Returns how many numbers the argument holds between separators, or 0 if it holds anything else.
static guint take_parts(Call *call, const char *separators, guint parts[PART_LIMIT]) {
    Text text = take_text(call, 0);
    g_autofree char *terminated = g_strndup(text.bytes, text.length);
    g_auto(GStrv) words = g_strsplit_set(terminated, separators, PART_LIMIT);
    guint count = 0;
    for (guint64 part; words[count]; parts[count++] = part) {
        if (!g_ascii_string_to_unsigned(g_strstrip(words[count]), 10, 0, LAST_YEAR, &part, NULL))
            return 0;
    }
    return count;
}

static BasicError set_time(Call *call) {
    guint parts[PART_LIMIT] = {0};
    if (take_parts(call, ":.", parts) == 0 || parts[0] > 23 || parts[1] > 59 || parts[2] > 59)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "a time is HH, HH:MM or HH:MM:SS");
    gint64 wanted =
        parts[0] * G_TIME_SPAN_HOUR + parts[1] * G_TIME_SPAN_MINUTE + parts[2] * G_TIME_SPAN_SECOND;
    call->machine->calendar += wanted - machine_time_of_day(call->machine);
    return ERR_NONE;
}

static BasicError set_date(Call *call) {
    guint parts[PART_LIMIT] = {0};
    guint count = take_parts(call, "-/", parts);
    guint year = parts[2] + (parts[2] < 78 ? 2000 : parts[2] < 100 ? 1900 : 0);
    if (count != PART_LIMIT || year < FIRST_YEAR || parts[1] > 31 ||
        !g_date_valid_dmy(parts[1], parts[0], year))
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL,
                         "a date is MM-DD-YY or MM-DD-YYYY, from 1980 to 2099");
    GDate date = {0};
    g_date_set_dmy(&date, parts[1], parts[0], year);
    call->machine->calendar +=
        (g_date_get_julian(&date) - first_day() - days_passed(call->machine)) * G_TIME_SPAN_DAY;
    return ERR_NONE;
}

const Builtin clock_builtins[] = {
    {COMMAND(DATE) = set_date},  {FUNCTION(DATE) = date_now},          {COMMAND(TIME) = set_time},
    {FUNCTION(TIME) = time_now}, {FUNCTION(TIMER) = timer, .work = 4}, {0},
};
