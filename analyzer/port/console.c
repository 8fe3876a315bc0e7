// How a machine prints and asks, as traits and values for the helpers, and its characters as Python's.
//
// What the dialect's table does not say is found by trying it on a new machine, so that a port follows
// `typein run`.
#include "analyzer/core/constants.h"
#include "analyzer/port/porter.h"
#include "grammars/families/families.h"
#include "grammars/number/decimal.h"
#include "grammars/number/single.h"
#include "interp/run/run.h"
#include "interp/state/hardware.h"
#include "interp/state/machine.h"

enum {
    PROBE_STEPS = 1000,
    CHARACTERS_A_ROW = 16
};

// Trying things

static Machine *machine_for(const Dialect *dialect, const char *text) {
    g_autoptr(Program) program = program_parse_text(text, dialect);
    return machine_new(program, 0);
}

static char *take_transcript(Hardware *hardware) {
    g_autoptr(GBytes) bytes = hardware_take_transcript(hardware);
    return g_bytes_get_size(bytes) ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))
                                   : g_strdup("");
}

// What a listing prints, if it is given `answer` for each of two questions.
static char *printed_by(const Dialect *dialect, const char *text, const char *answer) {
    g_autoptr(Machine) machine = machine_for(dialect, text);
    for (int asked = 0; machine_run(machine, PROBE_STEPS, NULL) == MACHINE_WANTS_ANSWER && asked < 2; asked++)
        machine_answer(machine, text_of(answer));
    return take_transcript(machine_hardware(machine));
}

static bool prints(const Porter *porter, const char *text, const char *part) {
    g_autofree char *printed = printed_by(porter->dialect, text, "q");
    return strstr(printed, part) != NULL;
}

// `start` has its cursor after a few characters, a few rows down.
static ByteEffect effect_of(const Hardware *start, char byte) {
    g_autoptr(Hardware) hardware = hardware_copy(start);
    ScreenInfo before = hardware_screen(hardware);
    hardware_write(hardware, &byte, 1);
    ScreenInfo after = hardware_screen(hardware);
    g_autofree char *printed = take_transcript(hardware);
    int right = after.cursor_column - before.cursor_column;
    int down = after.cursor_row - before.cursor_row;
    if (down == 0 && right == 1)
        return *printed ? BYTE_PRINTS : BYTE_MOVES_RIGHT;
    if (down == 0 && right == 0)
        return BYTE_DOES_NOTHING;
    if (down == 1 && (right == 0 || after.cursor_column == 0))
        return right == 0 ? BYTE_MOVES_DOWN : BYTE_ENDS_LINE;
    bool has_erased = hardware_sample_cell(hardware, 0, before.cursor_row) !=
                      hardware_sample_cell(start, 0, before.cursor_row);
    return has_erased && after.cursor_column == 0 && after.cursor_row == 0 ? BYTE_CLEARS : BYTE_NEEDS_SCREEN;
}

static void examine_bytes(Porter *porter) {
    g_autoptr(Machine) machine = machine_for(porter->dialect, "1 CLS\n");
    Hardware *hardware = machine_hardware(machine);
    porter->console.width = hardware_screen(hardware).columns;
    for (int row = 0; row < 3; row++)
        hardware_newline(hardware);
    hardware_write(hardware, "ABC", 3);
    g_free(take_transcript(hardware));
    for (int byte = 0; byte < 256; byte++) {
        if (porter->dialect->prints_on_paper)
            porter->console.effects[byte] = byte < ' ' ? BYTE_DOES_NOTHING : BYTE_PRINTS;
        else if (!g_ascii_isprint(byte))
            porter->console.effects[byte] = effect_of(hardware, (char)byte);
    }
}

static void note_bytes(PrintStyle *console, const char *bytes, guint length) {
    for (guint i = 0; i < length; i++)
        console->is_used[(guint8)bytes[i]] = true;
}

static void note_expression(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                            void *context) {
    Porter *porter = context;
    if (expr->kind == EXPR_STRING)
        note_bytes(&porter->console, expr->string.bytes, expr->string.length);
    bool is_call = expr->kind == EXPR_FUNCTION;
    const Expr *code = is_call && expr->call.function == FUNCTION_CHR      ? operand(expr, 0)
                       : is_call && expr->call.function == FUNCTION_STRING ? operand(expr, 1)
                                                                           : NULL;
    if (!code || type_of(porter, code) == PY_TEXT)
        return;
    Range range = range_of(porter, code);
    for (int byte = 0; byte < 256; byte++)
        porter->console.is_used[byte] |= byte + 1 > range_low(range) && byte - 0.5 <= range_high(range);
}

void console_examine(Porter *porter) {
    examine_bytes(porter);
    porter->console.prompt_replaces_mark = !prints(porter, "1 INPUT \"P\";A$\n", "P?");
    for (StatementId id = 0; id < porter->program->statement_count; id++) {
        const Stmt *statement = stmt_at(porter, id);
        porter->statement = id;
        if (porter->structure->is_placed[id])
            stmt_visit_all(statement, note_expression, porter);
        for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++)
            note_bytes(&porter->console, statement->data.items[i].bytes, statement->data.items[i].length);
    }
    for (int byte = 0; byte < ' '; byte++) {
        if (porter->console.is_used[byte] && porter->console.effects[byte] == BYTE_DOES_NOTHING &&
            !prints(porter, formatted(porter, "1 PRINT:PRINT CHR$(%d);\"QQQ\"\n", byte), "QQ"))
            porter->console.effects[byte] = BYTE_STARTS_COMMAND;
    }
}

// Characters

static gunichar character_for(const Porter *porter, guint8 byte) {
    bool is_picture = !g_ascii_isprint(byte) && porter->console.effects[byte] == BYTE_PRINTS;
    return is_picture && !porter->dialect->prints_on_paper ? charset_glyph(porter->dialect->charset, byte)
                                                           : byte;
}

const char *python_string(Porter *porter, Text bytes) {
    char quote =
        memchr(bytes.bytes, '"', bytes.length) && !memchr(bytes.bytes, '\'', bytes.length) ? '\'' : '"';
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < bytes.length; i++) {
        gunichar character = character_for(porter, bytes.bytes[i]);
        const char *named = character && character < ' ' ? strchr("\aa\tt\nn\rr", (int)character) : NULL;
        if (named || character == '\\' || character == (gunichar)quote)
            g_string_append_printf(text, "\\%c", named ? named[1] : (char)character);
        else if (character == ' ' || (g_unichar_isgraph(character) && !g_unichar_isspace(character) &&
                                      g_unichar_type(character) != G_UNICODE_PRIVATE_USE))
            g_string_append_unichar(text, character);
        else
            g_string_append_printf(text, character < 0x100 ? "\\x%02x" : "\\u%04x", character);
    }
    return formatted(porter, "%c%s%c", quote, text->str, quote);
}

bool console_needs_table(const Porter *porter) {
    for (int byte = 0; byte < 256; byte++) {
        if (porter->console.is_used[byte] && character_for(porter, byte) != (gunichar)byte)
            return true;
    }
    return false;
}

// Traits and values

static void set_value(Porter *porter, const char *name, const char *value) {
    g_hash_table_insert(porter->values, (char *)name, (char *)value);
}

static void set_trait(Porter *porter, const char *name, bool holds) {
    if (holds)
        want(porter, name);
}

static void describe_characters(Porter *porter) {
    static const char *const effects[] = {
        [BYTE_DOES_NOTHING] = "nothing",  [BYTE_ENDS_LINE] = "new line", [BYTE_CLEARS] = "clear",
        [BYTE_MOVES_DOWN] = "down",       [BYTE_MOVES_RIGHT] = "right",  [BYTE_NEEDS_SCREEN] = "nothing",
        [BYTE_STARTS_COMMAND] = "nothing"};
    g_autoptr(GString) codes = g_string_new(NULL);
    g_autoptr(GString) table = g_string_new(NULL);
    char bytes[256];
    for (int byte = 0, count = 0; byte < 256; byte++) {
        bytes[byte] = (char)byte;
        if (porter->console.is_used[byte] && porter->console.effects[byte] != BYTE_PRINTS)
            g_string_append_printf(codes, "%s%s: \"%s\",", count++ % 4 ? " " : "\n    ",
                                   python_string(porter, (Text){&bytes[byte], 1}),
                                   effects[porter->console.effects[byte]]);
    }
    for (int byte = 0; byte < 256; byte += CHARACTERS_A_ROW)
        g_string_append_printf(table, "%s    %s", byte ? "\n" : "",
                               python_string(porter, (Text){&bytes[byte], CHARACTERS_A_ROW}));
    set_trait(porter, porter->dialect->prints_on_paper ? "paper_codes" : "screen_codes", codes->len);
    set_value(porter, "CONTROL_CODES", formatted(porter, "%s\n", codes->str));
    set_value(porter, "CHARACTERS", formatted(porter, "%s", table->str));
}

// The first column from which a comma starts a new line, without first filling this one; or the width.
static int last_zone(Porter *porter) {
    int column = 1;
    while (column < porter->console.width && is_wanted(porter, "next_zone") &&
           !prints(porter, formatted(porter, "1 FOR I=1 TO %d:PRINT \"X\";:NEXT:PRINT ,\"Y\"\n", column),
                   "X\nY"))
        column++;
    return column;
}

// Whether a number that is printed from this column goes whole to the next line.
static bool moves_number(Porter *porter, int column) {
    return prints(porter, formatted(porter, "1 FOR I=1 TO %d:PRINT \"X\";:NEXT:PRINT 123\n", column),
                  "X\n 123");
}

static void describe_layout(Porter *porter) {
    const RuntimeTraits *runtime = porter->dialect->runtime;
    int width = porter->console.width;
    const char *full_row = formatted(porter, "1 FOR I=1 TO %d:PRINT \"X\";:NEXT\n", width);
    set_trait(porter, "wraps", prints(porter, formatted(porter, "%s2 PRINT \"Y\"\n", full_row), "X\nY"));
    set_trait(porter, "wraps_early",
              prints(porter, formatted(porter, "%s2 PRINT:PRINT \"Y\"\n", full_row), "X\n\nY"));
    int last = last_zone(porter);
    set_trait(porter, "last_zone_ends_line", last < width);
    set_value(porter, "LAST_ZONE",
              is_wanted(porter, "set_width")
                  ? formatted(porter, "(width // %u - 1) * %u", runtime->zone_width, runtime->zone_width)
                  : formatted(porter, "%d", last));
    set_trait(porter, "tab_wraps", runtime->tab_wraps);
    set_trait(porter, "tab_from_one", prints(porter, "1 PRINT \"X\";TAB(3);\"Y\"\n", "X Y"));
    set_trait(porter, "moves", is_wanted(porter, "tab") || is_wanted(porter, "next_zone"));
    set_trait(porter, "tight_comma", runtime->comma_replaces_space && is_wanted(porter, "next_zone"));
    set_trait(porter, "keeps_numbers",
              runtime->keep_whole != KEEP_ITEMS_WHOLE && moves_number(porter, width - 3));
    set_value(porter, "OVERHANGS", moves_number(porter, width - (int)strlen(" 123 ")) ? ">=" : ">");
    set_trait(porter, "keeps_items", runtime->keep_whole == KEEP_ITEMS_WHOLE);
    set_value(porter, "WIDTH", formatted(porter, "%d", width));
    set_value(porter, "W", is_wanted(porter, "set_width") ? "width" : "WIDTH");
    set_value(porter, "ZONE", formatted(porter, "%u", runtime->zone_width));
}

// What the machine prints on a row, between any prompt P and any answer 7.
static const char *prompt_of(Porter *porter, const char *listing, const char *answer, guint row) {
    g_autofree char *printed = printed_by(porter->dialect, listing, answer);
    g_auto(GStrv) rows = g_strsplit(printed, "\n", -1);
    const char *text = row < g_strv_length(rows) ? rows[row] + (*rows[row] == 'P') : "";
    return python_string(porter, (Text){text, strcspn(text, "7")});
}

static void describe_questions(Porter *porter) {
    set_value(porter, "MARK", prompt_of(porter, "1 INPUT A\n", "7", 0));
    set_trait(porter, "prompt_replaces_mark", porter->console.prompt_replaces_mark);
    set_value(porter, "MORE", prompt_of(porter, "1 INPUT A,B\n", "7", 1));
    set_value(porter, "EXTRA", prompt_of(porter, "1 INPUT A\n", "7,7", 1));
    g_autofree char *printed = printed_by(porter->dialect, "1 INPUT A\n", "");
    set_trait(porter, "empty_is_no_number", strstr(printed, porter->dialect->messages.redo));
}

static void describe_messages(Porter *porter) {
    const RuntimeTraits *runtime = porter->dialect->runtime;
    const Messages *messages = &porter->dialect->messages;
    set_trait(porter, "keeps_defaults", runtime->empty_answer_skips_input);
    set_trait(porter, "empty_ends_run", runtime->empty_answer_ends_run);
    set_trait(porter, "whole_line", runtime->input_checks_whole_line);
    set_trait(porter, "capitals", prints(porter, "1 INPUT A$:PRINT ASC(A$)\n", "81"));
    set_trait(porter, "finishes_before_break", runtime->finishes_line_before_break);
    set_trait(porter, "skips_before_break", runtime->skips_line_before_break);
    set_trait(porter, "skips_before_error", runtime->skips_line_before_error);
    set_value(porter, "REDO", python_string(porter, text_of(messages->redo)));
    set_value(
        porter, "BREAK",
        python_string(porter, text_of(formatted(porter, "%s%s", messages->stopped, messages->in_line))));
    set_value(porter, "DIVISION_BY_ZERO",
              python_string(porter, text_of(messages->error_name(ERR_DIVISION_BY_ZERO))));
}

void console_describe(Porter *porter) {
    NumberSystem system = porter->dialect->numbers;
    describe_characters(porter);
    describe_layout(porter);
    describe_questions(porter);
    describe_messages(porter);
    set_trait(porter, "bare_numbers", porter->dialect->runtime->prints_bare_numbers);
    set_trait(porter, "small_fixed", prints(porter, "1 PRINT 1/512+1/512+1/256\n", ".007"));
    set_trait(porter, "ties_to_even", system & NUMBERS_ROUND_TO_EVEN);
    set_trait(porter, "nine_digits", system & NUMBERS_32_BITS);
    set_trait(porter, "guard_byte", system & NUMBERS_GUARD_BYTE);
    set_trait(porter, "skips_loops", porter->dialect->for_skips_empty_loop);
    set_trait(porter, "exact", porter->options.rounds_everywhere);
    set_value(porter, "BITS", formatted(porter, "%d", single_mantissa_bits(system)));
    set_value(porter, "DIGITS", formatted(porter, "%d", decimal_precision(system, TYPE_SINGLE)));
}
