// A dialect is data: its words, and the traits in which machines differ. Code asks for a trait, never for a
// name.
#pragma once

#include "base/text.h"
#include "grammars/dialect/builtins.h"
#include "grammars/dialect/charset.h"
#include "grammars/dialect/keywords.h"
#include "grammars/dialect/tokens.h"
#include "grammars/number/number.h"

typedef guint32 LineNumber;

// A keyword as one dialect has it. Fields left at zero take the keyword's usual value.
typedef struct {
    Keyword keyword;
    guint16 code; // in a tokenised program; zero for a phrase or another spelling
    Function function;
    Command command;
    const char *spelling;
    Token token;
    bool is_only_command; // without the function of the same name
    bool is_optional;     // came with an add-on, so listings have it in names too; see word_is_reserved()
} WordEntry;

// A name that reads as a function. Like any name, it may be spelt with more letters.
typedef struct {
    Keyword keyword; // spells it
    Function function;
    Command command; // what assigning to it does; none if that is a syntax error
} ReservedName;

// The conventions of one text file.
typedef enum {
    STYLE_LOWER_CASE = 1, // a small letter is the plain one, and a capital is shifted
    STYLE_BRACKETS = 2,   // escapes stand in square brackets too
} TextStyle;

// How a text file spells the characters of strings, DATA and remarks, where they are not simply its bytes.
// The listing keeps the file's text, so that every offset is the file's own.
typedef struct {
    TextStyle (*style_of)(const char *text, size_t length);
    // Appends what the character or the escape at the start of `text` stands for, and returns its length.
    size_t (*read)(TextStyle style, Text text, GString *out, bool *is_known);
} Notation;

enum {
    PI_BYTE = 0xFF
};

// The length of the ~, {pi}, {126}, {255} or PI_BYTE that starts `text`, or 0. Outside a string each is the
// number.
size_t pi_length(Text text);

// The length of the [5" "] or [8"[DOWN]"] that starts `text`, or 0. Its quotes don't end a string.
size_t repeat_length(Text text);

typedef struct {
    char symbol;
    guint16 code;
} SymbolCode;

typedef enum {
    RANDOM_SHUFFLED,       // multiplies and adds in floating point, and shuffles the result's bytes
    RANDOM_DICE,           // a 32-bit congruence; RND(6) is a whole number
    RANDOM_DICE_24_BITS,   // the same in 24 bits, from a seed of 0
    RANDOM_24_BITS,        // a 24-bit congruence
    RANDOM_REVERSED,       // multiplies and adds with a guard byte, and reverses the result's bytes
    RANDOM_REVERSED_EARLY, // the same, with a multiplier that runs on into the next constant
    RANDOM_ENDS_SWAPPED,   // the same again, but it swaps only the first byte and the last
} RandomKind;

// What the machine itself prints.
typedef struct {
    const char *(*error_name)(BasicError error); // NULL for an error that the machine lacks
    const char *before_error, *after_error;      // "?" and " ERROR"
    const char *in_line;                         // " IN "
    const char *stopped;                         // "BREAK"
    const char *redo;                            // after a bad answer to INPUT
    const char *error_gap;                       // before `after_error`, on the screen only; may be NULL
} Messages;

typedef enum {
    ADDRESS_OTHER,
    ADDRESS_PROGRAM,      // what it holds depends on the program's text or its line numbers
    ADDRESS_DATA_POINTER, // the same, and a POKE there moves READ
    ADDRESS_VIDEO,        // a POKE there changes which memory is drawn on or shown
    ADDRESS_LOADER,       // a routine that fills memory from a file
} AddressKind;

// Bytes that listings PEEK or POKE.
typedef struct {
    guint32 address, size;
    const char *name;
    AddressKind kind;
} NamedAddress;

typedef enum {
    REGION_NONE,
    REGION_RAM,     // holds no code until something loads it
    REGION_PROGRAM, // the same, beyond the program's own lines
    REGION_SCREEN,  // characters or their colours, with the spare bytes after them
    REGION_BITMAP,  // pixels, which the program and its variables may grow into
    REGION_CHIP,    // registers
    REGION_UNUSED,  // nothing, or a chip's registers over again
    REGION_ROM,
} RegionKind;

// A stretch of the memory map, as it is at power-on.
typedef struct {
    RegionKind kind;
    guint first, last;
} MemoryRegion;

// What PRINT moves whole to the next line when it doesn't fit on this one.
typedef enum {
    KEEP_NOTHING_WHOLE,
    KEEP_NUMBERS_WHOLE,
    KEEP_ITEMS_WHOLE,
} KeepWhole;

// In bytes. All zeros where the original's limit is not kept to.
typedef struct {
    guint room, per_gosub, per_loop;
} StackSize;

// How the interpreter behaves in small things that only a run shows.
typedef struct {
    guint zone_width;
    KeepWhole keep_whole;
    bool tab_wraps;            // TAB counts from 1, modulo the width, and starts a new line to go back
    bool comma_replaces_space; // a number just before a comma has no space after it
    bool prints_bare_numbers;  // with no space before or after, and STR$ too

    bool input_checks_whole_line;  // too few or too many items are a bad answer
    bool empty_answer_skips_input; // otherwise it is 0 or ""
    bool empty_answer_ends_run;
    bool trims_items; // unquoted items of DATA and INPUT lose their trailing blanks
    bool finishes_line_before_break;
    bool skips_line_before_break;
    bool skips_line_before_error;

    bool survives_overflow;    // and division by zero: it prints a message and carries on
    bool parameters_are_local; // otherwise FN borrows the variable, and other functions see it
    bool clear_resets_random;
    bool list_goes_on;              // otherwise LIST ends the run
    bool strings_share_free_memory; // so FRE("") is FRE(0)

    bool limits_memory;  // variables come into being in order, and the hardware says what is free
    bool limits_strings; // to `string_space`, but for those that lie in the program
    StackSize stack;
    guint string_temporaries; // that an expression may hold at once; 0 for any number

    bool newline_blanks_row;     // the one that it comes to
    bool misreads_compared_join; // `A$=B$+C$` in a test is a type mismatch, unless the join has brackets
    bool has_percent_fields;     // USING takes %  % for a string, and has no & and no _
    const char *trace_brackets;  // round the numbers that TRON shows; NULL for square ones

    bool negates_strings;          // -A$ is A$
    bool needs_existing_variables; // for VARPTR, and as the second of a SWAP
    guint work_microseconds;       // about a fifth of the time of a bare NEXT
} RuntimeTraits;

// A machine as it was sold.
typedef struct {
    const char *name; // "a 4K MC-10"
    guint free_bytes; // with no program, and the string space that it starts with
} MemorySize;

// A later model, whose words the dialect reads as names.
typedef struct {
    const char *name; // "a CoCo 3"
    // Each has a spelling and a code, until one that has none. The token is TOKEN_COMMAND for a statement,
    // and
    // TOKEN_EVENT for what follows ON.
    const WordEntry *words;
} LaterModel;

typedef struct Lexicon Lexicon;
typedef struct Manual Manual;
typedef struct SyntaxForm SyntaxForm;

typedef struct {
    const char *name;    // on the command line
    const char *title;   // in lists
    const char *machine; // inside a sentence

    // Spelling
    const WordEntry *words[2];      // each ends at KW_NONE; the second adds to the first and overrides it
    const SymbolCode *symbol_codes; // punctuation that is tokenised; ends at a zero symbol; may be NULL
    const char *symbols;            // punctuation beyond what every dialect has
    bool whole_words;               // otherwise a keyword is found anywhere, even inside a name
    bool names_hide_keywords; // none is looked for from a name's first letter to the end of its letters and
                              // digits
    bool blanks_inside_keywords;
    bool drops_blanks;        // outside strings, remarks and DATA, when it stores a line
    bool abbreviates;         // small letters and then a capital stand for the first keyword that starts so
    bool extended_statements; // RESTORE n, RETURN n, MID$()=, INPUT's variants, any number of FN parameters
    const Keyword
        *extended_keywords; // without that, those that have their part of it; ends at KW_NONE; may be NULL
    const Keyword
        *stub_keywords; // that are tokens, but fail without an add-on, as `&` then does; may be NULL
    bool then_is_optional;
    bool bracket_is_power; // `[` is the up arrow
    bool print_at_repeats; // @ may come again in a PRINT
    bool has_line_feeds;   // inside a line, which in a string take one byte
    guint significant_letters;
    LineNumber last_line_number;
    guint longest_typed_line; // in characters, with its number
    const Charset *charset;
    const Notation *notation;           // may be NULL
    const ReservedName *reserved_names; // ends at KW_NONE; may be NULL
    Lexicon *lexicon;                   // room for it; see dialect_lexicon()

    // Meaning
    NumberSystem numbers;
    RandomKind random;
    bool for_assigns_first;    // the variable is set before the limit and the step are read
    bool for_skips_empty_loop; // otherwise the body always runs once
    bool next_matched_by_text; // otherwise by the stack at run time
    bool has_missing_operand_error;
    bool has_boolean_logic;      // true is 1, not -1, and AND, OR and NOT take any number as true or false
    bool has_tight_prefixes;     // a sign and NOT bind tighter than any operator, so -2^2 is 4
    bool tests_strings;          // IF A$ asks whether it has any characters
    bool hides_data_after_then;  // READ looks only at the start of a line and after a colon
    bool data_runs_past_colon;   // READ takes the rest of a DATA statement's line for items
    bool print_needs_item;       // after the comma of PRINT@n, or PRINT#n, which may itself be left out
    const ArgumentRange *ranges; // those that differ from the usual ones; may be NULL
    const SyntaxForm *forms;     // see forms.h; may be NULL
    bool nul_ends_line;          // of a text file
    Messages messages;
    const Manual *manual; // its own help; may be NULL
    const RuntimeTraits *runtime;

    // Devices
    bool prints_on_paper;       // and so has no screen, and no way to poll for keys
    bool types_capitals;        // its keyboard starts with them locked, or has nothing else
    bool get_waits;             // for a key
    guint8 command_code;        // printed at the start of a line, it makes that line a command to DOS; or 0
    bool clear_sizes_video;     // CLEAR has a fourth argument
    const char *control_codes;  // that move the cursor or change colours in a string; may be NULL
    guint print_positions;      // of PRINT@
    const char *tape_extension; // of the files that stand for CSAVE*'s tapes
    const NamedAddress *addresses; // ends at one without a name; NULL if the memory map is not known
    const MemoryRegion *regions;   // ends at REGION_NONE, and may have gaps; may be NULL
    bool links_high_byte_first;    // and line numbers, in a stored program
    guint program_start;           // the address of the first line...
    bool program_start_varies;     // ...or the lowest that it may have

    const LaterModel *later_model; // may be NULL
    MemorySize memories[2];        // smallest first; an unused one has no name
    guint string_space; // set aside at the start, until CLEAR says otherwise; 0 if strings take what is free
    guint screen_modes; // bit n: SCREEN n exists
    bool has_sound_switches; // SOUND ON, BEEP OFF
} Dialect;

// Where the string that opens at the start of `text` ends: after its closing quote, or with the text.
size_t dialect_string_length(const Dialect *dialect, Text text);

bool dialect_has_symbol(const Dialect *dialect, char symbol);

bool dialect_has_stub(const Dialect *dialect, Keyword keyword);

// Whether the character ends a name, in a dialect that finds keywords anywhere.
static inline bool dialect_is_suffix(const Dialect *dialect, char character) {
    NumberSystem needed = character == '%'                       ? NUMBERS_INTEGERS
                          : character == '!' || character == '#' ? NUMBERS_DOUBLES
                                                                 : 0;
    return character == '$' || (dialect->numbers & needed && !dialect->whole_words);
}

// 49152 for -16384, where the dialect reads it so.
double dialect_unsigned_address(const Dialect *dialect, double address);

// NULL if nothing is known to be there.
const NamedAddress *dialect_address(const Dialect *dialect, double address);
const NamedAddress *named_address_in(const NamedAddress *table, double address);

// NULL where the map has a gap.
const MemoryRegion *dialect_region(const Dialect *dialect, double address);

// NULL if the argument has no fixed range. One of `function` and `command` is none.
const ArgumentRange *dialect_argument_range(const Dialect *dialect, Function function, Command command,
                                            guint position);

// "?SN ERROR" or "Syntax error"; NULL if the machine lacks the error.
char *dialect_word_error(const Dialect *dialect, BasicError error);
