// Every dialect and every file format, and what needs to know them all: from a file or a listing to a
// Program.
#pragma once

#include "base/text.h"
#include "grammars/ast/program.h"
#include "grammars/listing/format.h"

enum {
    DIALECT_COUNT = 11
};

// Those that are detected by parsing alone come first, oldest first, and then those that a family must guess.
const Dialect *dialect_at(guint index);
guint dialect_index(const Dialect *dialect);

// Whether it is detected only when its family's guess names it.
bool dialect_needs_guess(const Dialect *dialect);

// Puts each family's guess at its dialect's index, and returns the greatest weight. The caller frees the
// reasons.
guint dialect_guesses(const Listing *listing, DialectGuess guesses[DIALECT_COUNT]);

// NULL if there is none.
const Dialect *dialect_named(const char *name);

// "ms8k, mc10, ..."
char *dialect_list_names(void);

// Text is the first, and NULL follows the last.
const Format *format_at(guint index);

const Format *listing_format_of(const char *bytes, size_t size);

// A file as its machine would read it: text is the machine's own bytes. Error messages name the cause but not
// the file.
Listing *listing_from_bytes(const char *bytes, size_t size, GError **error);

// A file as people bring it: text may be Unicode, and have markup around it. `encoding` may be NULL.
Listing *listing_from_file(Text file, const Dialect *dialect, const char *encoding, GError **error);

// The bytes that the program takes in its machine's memory.
gsize program_stored_size(const Program *program);

// From a file or a listing to a Program.

// Never fails: what can't be parsed becomes STMT_INVALID. With a NULL `dialect` the listing is read as the
// one that it fits best, and as the oldest of those that fit equally well.
Program *program_parse(Listing *listing, const Dialect *dialect);
typedef struct SyntaxParser SyntaxParser;
Program *program_parse_with(SyntaxParser *parser, Listing *listing, const Dialect *dialect);

// The same for program text in memory.
Program *program_parse_text(const char *text, const Dialect *dialect);

typedef struct {
    const Dialect *dialect; // NULL to detect it
    const char *encoding;   // of a text file; NULL for Unicode or the machine's own bytes
    const char *library;    // see library.h; it is not added to the program, but counts in detection
} LoadOptions;

// `path` may be "-" for standard input. Error messages name the cause but not the file.
Program *program_load(const char *path, LoadOptions options, GError **error);

// The same for a file's bytes, but a listing that is in another dialect is read as if it were in one of ours.
Program *program_from_file(Text file, LoadOptions options, GError **error);

// The same for an editor's text. It never fails, so the result may have no lines.
Program *program_from_utf8(const char *text, const Dialect *dialect);

// The first that has a proofreader of this name, or NULL.
const Dialect *dialect_with_proofreader(const char *name);

// Words of other dialects, which a machine misreads as names.

// The keyword of another dialect that the text at `span.start` spells, or KW_NONE. `end` receives where it
// ends.
Keyword foreign_keyword_at(const Program *program, Span span, guint32 *end);

// The function of another dialect whose whole name this variable or element has, or KW_NONE: ATN(1) on the
// MC-10.
Keyword foreign_function_named(const Program *program, const Expr *variable);

// The keyword of another dialect that a machine which ignores blanks takes into this name, or KW_NONE: the
// MOD of `A MOD B`, or the ELSE of `PRINT A; ELSE B=1`.
Keyword foreign_word_in_name(const Program *program, const Expr *variable, bool is_written);

// "gw and pcjr"
char *dialects_with_keyword(Keyword keyword);
