// A listing that is open: its file, its text, its dialect, its breakpoints, and what the analyzer says of it.
//
// Signals, all without arguments:
//   "edited"               the text or the dialect has changed, so the last LintResult no longer fits
//   "analysed"             there is a LintResult of the present text
//   "breakpoints-changed"
//   "annotations-changed"  emitted by whoever changes the annotations
//   "proofreader-changed"
//   "saved"
#pragma once

#include "analyzer/edit/renumber.h"
#include "app/common/lint_result.h"
#include "app/common/reader_facts.h"
#include "app/gui/listing/basic_buffer.h"
#include "app/gui/model/annotation_store.h"
#include "app/gui/model/draft.h"
#include "app/gui/model/source_file.h"
#include "grammars/listing/checksums.h"

#define TYPEIN_TYPE_DOCUMENT (typein_document_get_type())
G_DECLARE_FINAL_TYPE(TypeinDocument, typein_document, TYPEIN, DOCUMENT, GObject)

// Takes `file`.
TypeinDocument *typein_document_new(SourceFile *file);

TypeinBasicBuffer *typein_document_get_buffer(TypeinDocument *self);
const SourceFile *typein_document_get_file(TypeinDocument *self);
bool typein_document_is_modified(TypeinDocument *self);

typedef enum {
    SAVE_OVER_LISTING = 1 << 0,     // without it, a file that has changed outside is G_IO_ERROR_WRONG_ETAG
    SAVE_OVER_ANNOTATIONS = 1 << 1, // without it, annotations that would be lost are G_IO_ERROR_EXISTS
    SAVE_PLAINLY = 1 << 2, // without it, a file with text that is not read is G_IO_ERROR_INVALID_DATA
} SaveFlags;

// Writes the listing as text, with its annotations and its baseline, all or none, and makes `path` its file.
bool typein_document_save(TypeinDocument *self, const char *path, guint flags, GError **error);

// For just after the renumbering's edits have been made.
void typein_document_record_renumbering(TypeinDocument *self, Program *before,
                                        const Renumbering *renumbering);

bool typein_document_write_draft(TypeinDocument *self, Draft *draft, GError **error);

// Puts a claimed draft's text in place of its own, as one edit.
void typein_document_restore(TypeinDocument *self, const Draft *draft);

// The present text, parsed now if need be. It lasts until the next edit.
Program *typein_document_get_program(TypeinDocument *self);

// NULL between an edit and "analysed".
LintResult *typein_document_get_lint_result(TypeinDocument *self);

// Its annotations follow each new program.
AnnotationStore *typein_document_get_annotations(TypeinDocument *self);

// Of the present text, worked out when first asked for.
ReaderFacts *typein_document_get_facts(TypeinDocument *self);

// A file keeps the dialect that it was opened in, so that a typo can't change what counts as one. A new
// listing is detected again as it grows. Setting NULL detects it now.
const Dialect *typein_document_get_dialect(TypeinDocument *self);
void typein_document_set_dialect(TypeinDocument *self, const Dialect *dialect);

// NULL if the user chose the dialect.
const char *typein_document_get_dialect_reason(TypeinDocument *self);

// The dialect that the findings also check it against, or NULL. At first it is the one in its settings.
const Dialect *typein_document_get_portable_to(TypeinDocument *self);
void typein_document_set_portable_to(TypeinDocument *self, const Dialect *target);

// The one that the user chose, or NULL. It counts only while the dialect has it.
const Proofreader *typein_document_get_proofreader(TypeinDocument *self);
void typein_document_set_proofreader(TypeinDocument *self, const Proofreader *proofreader);

// That one, or else the one that the printed checksums fitted when the text was last parsed; or NULL.
const Proofreader *typein_document_get_shown_proofreader(TypeinDocument *self);

// Breakpoints stay with their statements as the text is edited.
typedef struct {
    StatementId statement;
    const char *condition; // NULL if it always stops
    const char *log;       // a log point's expressions, with commas between them; otherwise NULL
    guint stop_on_hit;     // 0 for every hit
    bool is_disabled;
} ListedBreakpoint;

// In the listing's order. Their texts are good until the breakpoints change.
GArray *typein_document_list_breakpoints(TypeinDocument *self);

// In place of any that the statement has.
void typein_document_set_breakpoint(TypeinDocument *self, ListedBreakpoint breakpoint);

// "logs X, Y if X>3", or "" for a plain one.
char *listed_breakpoint_describe(ListedBreakpoint breakpoint);

// Removes those on the statements from `first` up to `end`, and says whether there were any.
bool typein_document_remove_breakpoints(TypeinDocument *self, StatementId first, StatementId end);
