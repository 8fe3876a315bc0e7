// The annotations of a listing that is open. Something else may write their file too. Error messages name the
// annotations' file and the cause.
//
// That file must always suit the listing's file. So a change is written at once only if it holds for the
// saved listing as well; otherwise it is unsaved, and goes out with the listing.
#pragma once

#include "analyzer/views/user_names.h"

// Only the functions below change it.
typedef struct {
    char *listing_path;
    char *etag;         // of the annotations' file as it was last read or written; NULL if there was none
    Notes *notes;       // NULL if there are none, or if they can't be read
    GError *load_error; // why they can't
    bool is_modified;   // they hold a change of the user's that their file lacks
    bool has_moved;     // a comment is on another line than the file says
} AnnotationStore;

// `listing_path` is NULL for a listing without a file, which can have no annotations yet.
AnnotationStore *annotation_store_new(const char *listing_path);
void annotation_store_free(AnnotationStore *store);

// Whether their file can be read and written.
bool annotation_store_check_writable(const AnnotationStore *store, GError **error);

// The first call reads them.
void annotation_store_follow(AnnotationStore *store, const Program *program);

// Blank text removes the annotation. `saved` is the program in the listing's file. An annotation that can't
// be written stays, unsaved.
bool annotation_store_set_line(AnnotationStore *store, const Program *program, const Program *saved,
                               LineNumber line, const char *text, GError **error);
bool annotation_store_set_variable(AnnotationStore *store, const Variables *variables, VariableId variable,
                                   const char *text, GError **error);

bool annotation_store_set_use(AnnotationStore *store, const Variables *variables, LiveRanges *ranges,
                              const Program *saved, VariableId variable, guint range, const char *text,
                              GError **error);

// What to write beside a listing that is saved at `listing_path`; `text` is NULL if there is no need. Without
// `overwrite`, annotations there that would be lost are G_IO_ERROR_EXISTS.
bool annotation_store_render(const AnnotationStore *store, const char *listing_path, bool overwrite,
                             char **text, GError **error);

// For when the listing and that text have been written.
void annotation_store_set_saved(AnnotationStore *store, const char *listing_path, const Program *program);

// For a draft: NULL unless they differ from their file.
const Notes *annotation_store_unsaved_notes(const AnnotationStore *store);

// Takes `notes`.
void annotation_store_restore(AnnotationStore *store, Notes *notes, const char *etag);
