// What the parts of the window share. window.c ties the panes to the document and the run; files.c and each
// *_actions.c hold the actions; dialogs.c has the toasts and dialogs.
#pragma once

#include "app/common/lint_result.h"
#include "app/gui/findings/findings_pane.h"
#include "app/gui/inspect/arrays_pane.h"
#include "app/gui/inspect/immediate_pane.h"
#include "app/gui/inspect/memory_button.h"
#include "app/gui/inspect/variables_pane.h"
#include "app/gui/inspect/viewers_pane.h"
#include "app/gui/listing/search_bar.h"
#include "app/gui/model/state_file.h"
#include "app/gui/run/breakpoint_list.h"
#include "app/gui/run/log_view.h"
#include "app/gui/run/toolbar.h"
#include "app/gui/screen/screen_pane.h"
#include "app/gui/widgets/widgets.h"
#include "app/gui/window/start_page.h"
#include "app/gui/window/window.h"
#include "interp/debug/program_map.h"
#include "interp/debug/replay.h"

struct _TypeinWindow {
    AdwApplicationWindow parent;
    AdwWindowTitle *title;
    GtkWidget *listing_tools, *inspection;
    GtkMenuButton *main_menu, *dialect;
    AdwToastOverlay *toasts, *start_toasts;
    GtkPaned *listing_split, *findings_split, *inspection_split, *screen_split;
    GtkStack *pages, *listings;
    TypeinSearchBar *search;
    GtkRevealer *stale_notice;
    TypeinListingView *listing, *loaded_listing;
    int narrow_listing_width; // from before the structured view was shown
    GtkLabel *stale_text, *loaded_notice, *cursor_row;
    GtkPopoverMenu *listing_menu;
    GtkBuilder *menus;
    TypeinMemoryButton *memory;
    TypeinFindingsPane *findings;
    TypeinScreenPane *screen;
    TypeinImmediatePane *immediate;
    TypeinVariablesPane *variables;
    TypeinArraysPane *arrays;
    TypeinViewersPane *viewers;
    GtkWidget *under_screen; // holds those two, and shows one
    GtkMenuButton *palette;
    const Dialect *palette_dialect;
    TypeinToolbar *toolbar;
    TypeinBreakpointList *breakpoints;
    TypeinLogView *log;
    GtkWidget *edit_here;

    WindowOptions options;
    TypeinDocument *document; // NULL on the start page
    GSignalGroup *document_signals, *buffer_signals;
    GPtrArray *loaded;      // TypeinDocument: programs that a run has loaded
    DiskSource *saved_disk; // that of a saved run, or NULL
    TypeinRun *run;
    Location followed;               // where the listing last followed the run to
    bool run_fits;                   // its program is the document's, so their statements agree
    const Program *fitted;           // the run's program when that was last checked; NULL after an edit
    ProgramMap *to_listing, *to_run; // between the two, while they differ
    const char *edit_action;         // that waits for an answer about an edit
    TypeinDocument *earlier; // the text before an edit, or NULL; its breakpoints mirror the document's
    bool is_mirroring, holds_scroll;
    GArray *breakpoint_ids; // guint: the debugger's, for the breakpoints of the documents in turn
    Debugger *previous_run; // or NULL
    guint saved_inputs;     // how many the run had when it was saved
    Replay *replay;
    guint replaying;
    Speaker *speaker;
    GCancellable *opening, *quickfix_job, *closing;
    char *store_key;             // of the store that the run began with, or NULL
    StateFile *state, *layout;   // `state` is the listing's, or NULL
    const char *state_path;      // interned: the listing's path when `state` was opened
    const Dialect *kept_dialect; // that `state` gave, or NULL
    guint state_timer;
    bool has_saved, has_dividers, has_reported_state;
    GtkWidget *last_focus; // weak: outside any menu
    guint focus_check;
    Draft *draft; // NULL until there are unsaved edits
    guint draft_timer;
    GPtrArray *offered_drafts; // Draft: left by other windows, and not yet answered for
    GtkNativeDialog *chooser;
    AdwToast *toast;
    GtkWindow *xref;
    const Format *conversion_format;
    char *postponed; // the action that waits until the edits are saved or given up
    GVariant *postponed_parameter;
    bool has_arrays; // the listing, when it was last analysed
    bool may_drop_edits, has_reported_silence, has_reported_draft, has_reported_files;
};

static inline const SourceFile *file_of(TypeinWindow *self) {
    return typein_document_get_file(self->document);
}

static inline Program *program_of(TypeinWindow *self) {
    return typein_document_get_program(self->document);
}

static inline Debugger *debugger_of(TypeinWindow *self) {
    return typein_run_get_debugger(self->run);
}

// Defines a handler for a GActionEntry, with the window as `self` and the action's `parameter`.
#define WINDOW_ACTION(name)                                                                                  \
    static void name##_body(TypeinWindow *self, GVariant *parameter);                                        \
    static void name(G_GNUC_UNUSED GSimpleAction *action, GVariant *parameter, gpointer window) {            \
        name##_body(window, parameter);                                                                      \
    }                                                                                                        \
    static void name##_body(TypeinWindow *self, G_GNUC_UNUSED GVariant *parameter)

// window.c

// Takes both. Without a `file` it shows the start page, and without a `debugger` it makes one.
void window_show_file(TypeinWindow *self, SourceFile *file, Debugger *debugger);
void window_restart(TypeinWindow *self);
bool window_run_has_begun(TypeinWindow *self);
void window_enable(TypeinWindow *self, const char *action, bool is_enabled);

// Each ends with an empty entry. All but the first need a document.
extern const GActionEntry window_start_actions[], window_file_actions[], window_listing_actions[],
    window_quickfix_actions[], window_run_actions[], window_tool_actions[], window_editing_actions[],
    window_export_actions[], window_structure_actions[], window_breakpoint_actions[],
    window_live_edit_actions[], window_typing_actions[];

// The view that is on show, and whose cursor the actions go by.
TypeinListingView *window_front_listing(TypeinWindow *self);
void window_show_own_listing(TypeinWindow *self);
TypeinListingView *window_show_document(TypeinWindow *self, TypeinDocument *document);

// Returns the view that it brings forward, or NULL if none has the text that is running.
TypeinListingView *window_show_running_program(TypeinWindow *self);

// A new reference. A run's program has the library's lines too, so its statements are numbered differently
// from the document's.
Program *window_linked_program(TypeinWindow *self);

// The run's own copy of a document's program, which is the one that its Locations name; or NULL.
Program *window_program_in_run(TypeinWindow *self, TypeinDocument *document);

// files.c

// For after each change to the document.
void window_update_draft(TypeinWindow *self);
void window_delete_draft(TypeinWindow *self);

// Brings it up to date, and leaves it for the next start.
void window_release_draft(TypeinWindow *self);

// Never over the listing or its annotations. It says how that went, with `summary` unless that is NULL.
// True if the file is written.
bool window_export(TypeinWindow *self, const char *path, GBytes *contents, const char *summary);

// The same for another form of the listing, which gets a copy of its annotations.
void window_export_listing(TypeinWindow *self, const char *path, GBytes *contents, const char *summary);

// Tries again what a question about unsaved work has put off, or forgets it.
void window_retry_postponed(TypeinWindow *self);
void window_forget_postponed(TypeinWindow *self);

// True if the window must stay open for now.
gboolean window_on_close_request(GtkWindow *window);
gboolean window_on_drop(TypeinWindow *self, const GValue *value);

// The listing's name with `suffix` in place of its own.
char *window_suggest_name(TypeinWindow *self, const char *suffix);

// member_chooser.c: opens the one of `names` that is chosen, from the container at `path`.
void window_ask_member(TypeinWindow *self, const char *path, GStrv names);

// run_actions.c

// For the actions that depend on where the run is.
void window_add_run_actions(TypeinWindow *self);
void window_update_run_actions(TypeinWindow *self);
void window_run_immediate(TypeinWindow *self, const char *line);

// For the end of a run and the start of the next. The drive is NULL if that run's files can't be kept.
void window_leave_store(TypeinWindow *self);
Drive *window_enter_store(TypeinWindow *self);

// For a run whose files are not kept: the listing's store over its folder, or what a saved run read.
DiskSource *window_disk_new(TypeinWindow *self);
void window_report_files(TypeinWindow *self);

// live_edit.c

// The first is for when the text changes, and the second for when it has been parsed or the run has another.
void window_forget_fit(TypeinWindow *self);
void window_check_fit(TypeinWindow *self);
void window_show_edit_notice(TypeinWindow *self);

// Across any edits. NO_STATEMENT, or a NULL program, if the other text lacks it.
StatementId window_statement_in_listing(TypeinWindow *self, Location location);
Location window_location_in_run(TypeinWindow *self, TypeinDocument *document, StatementId statement);

// For before the run goes forwards. False if it must not; `action`, unless it is NULL, is then activated once
// the user has chosen how to make the edit.
bool window_take_edits(TypeinWindow *self, const char *action);
bool window_guard_input(void *window);

// A numbered line, as at BASIC's prompt.
bool window_enter_line(TypeinWindow *self, const char *line, GError **error);

// Takes `debugger`, and keeps the run that it replaces. `summary` may be NULL.
void window_replace_run(TypeinWindow *self, Debugger *debugger, const char *summary);
void window_cancel_replay(TypeinWindow *self);

// How many answers, keys and changes the run has, or 0 if it is trivial or saved.
guint window_unsaved_inputs(TypeinWindow *self);
void window_mark_run_saved(TypeinWindow *self);

// exports.c
void window_save_run(TypeinWindow *self);

// breakpoints.c
void window_add_breakpoint_pages(TypeinWindow *self);
void window_copy_breakpoints(TypeinWindow *self);
void window_show_breakpoints(TypeinWindow *self);

// Gives another version of a text the same breakpoints, on the statements that the two share.
void window_mirror_breakpoints(TypeinWindow *self, TypeinDocument *from, TypeinDocument *to);

// remembering.c

// For a new document: the first before its run is made, and the second after.
void window_restore_dialects(TypeinWindow *self);
void window_restore_debugging(TypeinWindow *self);
void window_remember_soon(TypeinWindow *self);
void window_remember_saved(TypeinWindow *self);
void window_leave_state(TypeinWindow *self);

void window_restore_size(TypeinWindow *self);
void window_restore_dividers(TypeinWindow *self);
void window_reset_layout(TypeinWindow *self);
void window_store_layout(TypeinWindow *self);

// editing.c
void window_set_up_editing(TypeinWindow *self);

// typing.c
void window_set_up_typing(TypeinWindow *self);
void window_show_proofreader(TypeinWindow *self);

// tool_actions.c
bool window_report_unreadable_annotations(TypeinWindow *self);
void window_close_xref(TypeinWindow *self);

// listing_actions.c
void window_show_dialect(TypeinWindow *self);
StatementId window_cursor_statement(TypeinWindow *self);

// quickfix_actions.c: for when the text changes or goes.
void window_cancel_quickfix(TypeinWindow *self);

// As one step of the undo history. `edits` are as in edits.h, and there is at least one.
void window_make_edits(TypeinWindow *self, const GArray *edits, const char *summary);

// palette.c
void window_show_palette(TypeinWindow *self);

// paste.c

void window_watch_pastes(TypeinWindow *self);

// dialogs.c. No text is read as markup.

void window_toast(TypeinWindow *self, const char *text);
void window_toast_printf(TypeinWindow *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

// With 0 seconds it stays until it is dismissed.
void window_toast_with_button(TypeinWindow *self, const char *text, const char *label, const char *action,
                              guint seconds);

typedef struct {
    const char *id, *label;
    AdwResponseAppearance appearance;   // a suggested button is the default
    void (*handle)(TypeinWindow *self); // may be NULL
} DialogButton;

// The caller presents it. The macro takes the buttons as its last arguments.
AdwMessageDialog *window_dialog_new(TypeinWindow *self, const char *heading, const char *body,
                                    const DialogButton *buttons);
#define WINDOW_DIALOG(self, heading, body, ...)                                                              \
    window_dialog_new(self, heading, body, (const DialogButton[]){__VA_ARGS__, {NULL}})

void window_alert(TypeinWindow *self, const char *heading, const char *body);
void window_dialog_set_rows(AdwMessageDialog *dialog, GStrv rows);
void window_report_failure(TypeinWindow *self, const char *verb, const char *path, const GError *error);

typedef void (*TextHandler)(TypeinWindow *self, const char *text);
AdwMessageDialog *window_ask_text(TypeinWindow *self, const char *heading, const char *body,
                                  const char *initial, TextHandler handle);

// Opens a file if `suggested_name` is NULL, and otherwise saves one.
void window_ask_path(TypeinWindow *self, const char *title, const char *suggested_name, TextHandler handle);
void window_ask_folder(TypeinWindow *self, const char *title, TextHandler handle);
