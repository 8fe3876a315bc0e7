// PRINT USING. The format is read a field at a time, from where the last value left off, and from its start
// again when it runs out. Text between the fields is printed as it is passed.
#include "grammars/number/decimal.h"
#include "grammars/number/early.h"
#include "interp/builtins/call.h"

enum {
    FIELD_DIGIT_LIMIT = 24,
    WHOLE_STRING = -1,
};

typedef struct {
    Text format;
    size_t at;
    const Dialect *dialect;
} Reader;

typedef struct {
    NumberSystem system;
    bool is_text;
    int width; // of a text field, or WHOLE_STRING; of a number, its whole field

    int before, after; // positions on each side of the point; those of **, $$ and commas count
    bool has_point, has_commas, has_dollar, has_stars, has_exponent;
    bool has_leading_sign;
    char trailing_sign; // +, - or 0
} Field;

static bool looking_at(const Reader *reader, const char *text) {
    size_t length = strlen(text);
    return reader->at + length <= reader->format.length &&
           memcmp(reader->format.bytes + reader->at, text, length) == 0;
}

static bool accept(Reader *reader, const char *text) {
    bool found = looking_at(reader, text);
    reader->at += found ? strlen(text) : 0;
    return found;
}

// `!`, `&`, or two backslashes around blanks; or else `!`, or two percent signs.
static bool read_text_field(Reader *reader, Field *field) {
    size_t start = reader->at;
    bool has_percent = reader->dialect->runtime->has_percent_fields;
    const char *edge = has_percent ? "%" : "\\";
    *field = (Field){.is_text = true, .width = looking_at(reader, "&") ? WHOLE_STRING : 1};
    if (accept(reader, "!") || (!has_percent && accept(reader, "&")))
        return true;
    if (!accept(reader, edge))
        return false;
    while (accept(reader, " "))
        field->width++;
    field->width++;
    if (accept(reader, edge))
        return true;
    reader->at = start;
    return false;
}

static void read_whole_part(Reader *reader, Field *field) {
    field->has_stars = accept(reader, "**");
    field->has_dollar = accept(reader, field->has_stars ? "$" : "$$");
    field->before = field->has_stars ? 2 : field->has_dollar;
    while (looking_at(reader, "#") || (field->before > 0 && looking_at(reader, ","))) {
        field->has_commas |= looking_at(reader, ",");
        field->before++;
        reader->at++;
    }
}

// +? (** | $$ | **$)? [#,]* (. #*)? (^^^^)? [+-]?
static bool read_number_field(Reader *reader, Field *field) {
    size_t start = reader->at;
    *field = (Field){reader->dialect->numbers, .has_leading_sign = accept(reader, "+")};
    read_whole_part(reader, field);
    if (field->before == 0 && !looking_at(reader, ".#")) {
        reader->at = start;
        return false;
    }
    field->has_point = accept(reader, ".");
    while (field->has_point && accept(reader, "#"))
        field->after++;
    field->has_exponent =
        accept(reader, "^^^^") || (reader->dialect->bracket_is_power && accept(reader, "[[[["));
    if (!field->has_leading_sign && (accept(reader, "+") || accept(reader, "-")))
        field->trailing_sign = reader->format.bytes[reader->at - 1];
    field->width = reader->at - start;
    return true;
}

static bool read_field(Reader *reader, Field *field) {
    return read_text_field(reader, field) || read_number_field(reader, field);
}

// Prints up to the next field. False at the end of the format.
static bool advance_to_field(Call *call, Reader *reader) {
    while (reader->at < reader->format.length) {
        if (read_field(&(Reader){reader->format, reader->at, reader->dialect}, &(Field){0}))
            return true;
        if (reader->at + 1 < reader->format.length && !call_traits(call)->has_percent_fields)
            accept(reader, "_");
        print_text(call, (Text){reader->format.bytes + reader->at++, 1});
    }
    return false;
}

static void append_fraction(GString *digits, const Field *field, const Decimal *decimal, int shift) {
    if (field->has_point)
        g_string_append_c(digits, '.');
    for (int place = 1; place <= field->after; place++)
        g_string_append_c(digits, decimal_digit(decimal, shift - place));
}

static void append_fixed(GString *digits, const Field *field, Number number) {
    Decimal decimal = decimal_to_places(field->system, number, field->after);
    for (int power = decimal.point - 1; power >= 0; power--) {
        g_string_append_c(digits, decimal_digit(&decimal, power));
        if (field->has_commas && power > 0 && power % 3 == 0)
            g_string_append_c(digits, ',');
    }
    if (decimal.point <= 0 && !field->has_point)
        g_string_append_c(digits, '0');
    append_fraction(digits, field, &decimal, 0);
}

// The digits fill the field from the left, but for a place that is kept for the sign if the field has no
// other.
static void append_scientific(GString *digits, const Field *field, Number number) {
    bool has_sign = field->has_leading_sign || field->trailing_sign;
    int before = MAX(field->before - !(has_sign || field->has_dollar), 0);
    Decimal decimal = decimal_to_digits(field->system, number, MAX(before + field->after, 1));
    bool is_zero = number_sign(number) == 0;
    int exponent = is_zero ? 0 : decimal.point - before;
    for (int power = before - 1; power >= 0 && !is_zero; power--)
        g_string_append_c(digits, decimal_digit(&decimal, exponent + power));
    append_fraction(digits, field, &decimal, exponent);
    g_string_append_printf(digits, "%c%+03d", number.type == TYPE_DOUBLE ? 'D' : 'E', exponent);
}

// The places before the point, with those of a sign and a dollar.
static int places_before(const Field *field) {
    return field->before + field->has_dollar + field->has_leading_sign;
}

// Level II keeps no place for the dollar, and settles the exponent before it rounds.
static void append_early_scientific(GString *digits, const Field *field, Number number) {
    int before = places_before(field) - !field->trailing_sign;
    Decimal decimal = decimal_to_digits(field->system, number, before + field->after);
    int exponent = number_sign(number) == 0 ? 0 : decimal_from_number(field->system, number).point - before;
    for (int power = decimal.point - 1; power >= exponent && *decimal.digits; power--)
        g_string_append_c(digits, decimal_digit(&decimal, power));
    if (field->after > 0 || before <= decimal_precision(field->system, number.type))
        append_fraction(digits, field, &decimal, exponent);
    g_string_append_printf(digits, "%c%+03d", number.type == TYPE_DOUBLE ? 'D' : 'E', exponent);
}

// The same gives up on a number of more digits than it has.
static GString *format_huge_number(const Field *field, Number number) {
    char digits[NUMBER_TEXT_SIZE];
    number_print(field->system, number_abs(number), digits);
    return g_string_append(g_string_new("%"), digits);
}

static GString *format_number(const Field *field, Number number) {
    bool is_early = !(field->system & NUMBERS_ROUND_TO_EVEN);
    // The stars take the place of a trailing blank, or on the Color Computer drop it.
    bool stars_sign = is_early && field->has_stars && field->trailing_sign == '-' && number_sign(number) >= 0;
    if (is_early && !field->has_exponent &&
        fabs(number_to_double(number)) >= (field->system & NUMBERS_DOUBLES ? 1e16 : 1e9))
        return format_huge_number(field, number);
    bool is_negative = number_sign(number) < 0;
    GString *text = g_string_new(NULL);
    if (field->has_leading_sign || (is_negative && !field->trailing_sign))
        g_string_append_c(text, is_negative ? '-' : '+');
    if (field->has_dollar)
        g_string_append_c(text, '$');
    size_t first_digit = text->len;
    (!field->has_exponent ? append_fixed
     : is_early           ? append_early_scientific
                          : append_scientific)(text, field, number);
    if (field->trailing_sign)
        g_string_append_c(text, is_negative                   ? '-'
                                : field->trailing_sign == '+' ? '+'
                                : stars_sign                  ? '*'
                                                              : ' ');

    bool needs_zero = is_early && field->after == 0;
    if (strchr(".ED", text->str[first_digit]) &&
        (needs_zero || (text->str[first_digit] == '.' && (int)text->len < field->width)))
        g_string_insert_c(text, first_digit, '0');
    if ((int)text->len > field->width)
        g_string_prepend_c(text, '%');
    while ((int)text->len < field->width)
        g_string_prepend_c(text, field->has_stars ? '*' : ' ');
    return g_string_truncate(text, text->len - (stars_sign && !numbers_are_early(field->system)));
}

static GString *format_string(const Field *field, Text value) {
    size_t width = field->width == WHOLE_STRING ? value.length : (size_t)field->width;
    GString *text = g_string_new_len(value.bytes, MIN(value.length, width));
    while (text->len < width)
        g_string_append_c(text, ' ');
    return text;
}

BasicError run_start_format(Call *call) {
    call->machine->format_position = 0;
    return ERR_NONE;
}

// Before a value is worked out.
BasicError run_seek_field(Call *call) {
    Reader reader = {take_text(call, 0), call->machine->format_position, call->machine->dialect};
    bool found = advance_to_field(call, &reader);
    if (!found && call->machine->format_position > 0) {
        reader.at = 0;
        found = advance_to_field(call, &reader);
    }
    call->machine->format_position = reader.at;
    return found ? call->error
                 : call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the format has no field for a value");
}

// The arguments are the format and a value.
BasicError run_print_formatted(Call *call) {
    Field field;
    Reader reader = {take_text(call, 0), call->machine->format_position, call->machine->dialect};
    if (!read_field(&reader, &field)) // a debugger has changed the format meanwhile
        return ERR_ILLEGAL_FUNCTION_CALL;
    call->machine->format_position = reader.at;
    Value value = take_value(call, 1);
    if (value.is_text != field.is_text)
        return call_fail(call, ERR_TYPE_MISMATCH, "the format's next field is for a %s",
                         field.is_text ? "string" : "number");
    int before =
        numbers_are_early(call_system(call)) ? places_before(&field) + field.has_point : field.before;
    if (before + field.after > FIELD_DIGIT_LIMIT)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "a field can have %d digits at most",
                         FIELD_DIGIT_LIMIT);
    g_autoptr(GString) text =
        value.is_text ? format_string(&field, value.text) : format_number(&field, value.number);
    print_text(call, (Text){text->str, text->len});
    return call->error;
}

BasicError run_finish_format(Call *call) {
    Reader reader = {take_text(call, 0), call->machine->format_position, call->machine->dialect};
    advance_to_field(call, &reader);
    return call->error;
}
