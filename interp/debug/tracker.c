#include "interp/debug/tracker.h"

#include "interp/devices/render/sample.h"

void tracker_init(Tracker *tracker, const Spot *spot) {
    *tracker = (Tracker){.spot = *spot, .slot = NO_SLOT};
}

static int row_height(const Spot *spot, Scrolling scrolling) {
    return spot->kind == SPOT_PIXEL ? scrolling.row_height : 1;
}

void tracker_follow_scrolling(Tracker *tracker, const Cursor *cursor) {
    if (tracker->spot.kind != SPOT_CHARACTER && tracker->spot.kind != SPOT_PIXEL)
        return;
    Scrolling scrolling = sample_scrolling(machine_console(cursor->machine));
    int row = tracker->spot.screen.y / row_height(&tracker->spot, scrolling);
    tracker->follows_scrolling = row >= scrolling.top && row <= scrolling.bottom;
    tracker->scroll_count = scrolling.count;
}

static guint32 read_screen(const Tracker *tracker, const Console *console) {
    int y = tracker->spot.screen.y;
    if (tracker->follows_scrolling) {
        Scrolling scrolling = sample_scrolling(console);
        int height = row_height(&tracker->spot, scrolling);
        guint64 rows_to_rise = tracker->scroll_count - scrolling.count;
        if (rows_to_rise > (guint64)MAX(scrolling.bottom - y / height, 0))
            return SAMPLE_OFF_SCREEN;
        y += (int)rows_to_rise * height;
    }
    return (tracker->spot.kind == SPOT_PIXEL ? sample_pixel : sample_character)(console,
                                                                                tracker->spot.screen.x, y);
}

static bool locate(Tracker *tracker, const Machine *machine, ValuePlace *place) {
    if (tracker->slot == NO_SLOT)
        tracker->slot = spot_slot(&tracker->spot, machine);
    return spot_find_in_slot(&tracker->spot, machine, tracker->slot, place);
}

static Value read_spot(Tracker *tracker, Cursor *cursor, Roll *roll) {
    if (tracker->spot.kind == SPOT_TRANSCRIPT) {
        cursor_take_transcript(cursor, roll);
        return value_of_number(number_of_integer(cursor->printed.length > tracker->spot.offset));
    }
    if (tracker->spot.kind != SPOT_VARIABLE)
        return value_of_number(number_of_single(read_screen(tracker, machine_console(cursor->machine))));
    ValuePlace place;
    Value value;
    bool exists = locate(tracker, cursor->machine, &place) && machine_get(cursor->machine, place, &value);
    return exists ? value : value_initial(tracker->spot.variable.type);
}

static void reading_set(Reading *reading, Value value) {
    reading->value = value;
    if (value.is_text && value.text.length > 0)
        memcpy(reading->bytes, value.text.bytes, value.text.length);
}

static Value reading_value(const Reading *reading) {
    return reading->value.is_text ? value_of_text((Text){reading->bytes, reading->value.text.length})
                                  : reading->value;
}

void tracker_attach(Tracker *tracker, Cursor *cursor, Roll *roll) {
    tracker->slot = NO_SLOT;
    reading_set(&tracker->now, read_spot(tracker, cursor, roll));
}

bool tracker_update(Tracker *tracker, Cursor *cursor, Roll *roll) {
    Value value = read_spot(tracker, cursor, roll);
    if (value_equal(value, reading_value(&tracker->now)))
        return false;
    tracker->before = tracker->now;
    reading_set(&tracker->now, value);
    return true;
}

bool tracker_is_at(Tracker *tracker, const Machine *machine, ValuePlace place) {
    ValuePlace own;
    return (tracker->slot == NO_SLOT || tracker->slot == place.slot) && locate(tracker, machine, &own) &&
           own.slot == place.slot && own.cell == place.cell;
}

char *tracker_describe(const Tracker *tracker, const Reading *reading, const Machine *machine) {
    bool is_colour = tracker->spot.kind == SPOT_PIXEL && reading->value.number.value < SAMPLE_COLOUR_LIMIT;
    return tracker->spot.kind == SPOT_VARIABLE || is_colour
               ? machine_describe_value(machine, reading_value(reading))
               : NULL;
}
