// The programs that a run loads from its disk, by CHAIN, MERGE or RUN. While the run is in one, a read-only
// view of it takes the listing's place. Each has a document for its breakpoints, which outlast a restart.
#include "app/common/locate.h"
#include "app/gui/window/private.h"
#include "interp/debug/breakpoints.h"

// A program that an earlier run began with has no origin.
static const char *name_of(const Program *program) {
    return program->origin ?: "the listing as it was";
}

static bool has_breakpoints(TypeinDocument *document) {
    g_autoptr(GArray) breakpoints = typein_document_list_breakpoints(document);
    return breakpoints->len > 0;
}

// NULL if the editor can't show it. Those that are no longer of use are dropped.
static TypeinDocument *document_for(TypeinWindow *self, Program *program) {
    for (guint i = self->loaded->len; i-- > 0;) {
        TypeinDocument *document = self->loaded->pdata[i];
        if (programs_match(typein_document_get_program(document), program))
            return document;
        if (!has_breakpoints(document))
            g_ptr_array_remove_index(self->loaded, i);
    }
    SourceFile *file = source_file_of_program(name_of(program), program, NULL);
    if (!file)
        return NULL;
    TypeinDocument *document = typein_document_new(file);
    g_signal_connect_object(document, "breakpoints-changed", G_CALLBACK(window_copy_breakpoints), self,
                            G_CONNECT_SWAPPED);
    g_ptr_array_add(self->loaded, document);
    return document;
}

static void bring_forward(TypeinWindow *self, TypeinListingView *view) {
    if (view == window_front_listing(self))
        return;
    bool has_focus = gtk_widget_is_focus(GTK_WIDGET(window_front_listing(self)));
    gtk_stack_set_visible_child_name(self->listings, view == self->listing ? "own" : "loaded");
    typein_search_bar_set_view(self->search, view);
    if (has_focus)
        gtk_widget_grab_focus(GTK_WIDGET(view));
}

TypeinListingView *window_front_listing(TypeinWindow *self) {
    return g_strcmp0(gtk_stack_get_visible_child_name(self->listings), "loaded") == 0 ? self->loaded_listing
                                                                                      : self->listing;
}

void window_show_own_listing(TypeinWindow *self) {
    bring_forward(self, self->listing);
}

TypeinListingView *window_show_running_program(TypeinWindow *self) {
    Program *program = machine_location(typein_run_get_machine(self->run)).program;
    if (program == debugger_program(typein_run_get_debugger(self->run))) {
        window_show_own_listing(self);
        return self->run_fits ? self->listing : NULL;
    }
    TypeinDocument *document = document_for(self, program);
    if (!document)
        return NULL;
    if (document != typein_listing_view_get_document(self->loaded_listing))
        typein_listing_view_set_document(self->loaded_listing, document);
    g_autofree char *notice = g_strdup_printf("The run is in %s, shown read-only", name_of(program));
    gtk_label_set_text(self->loaded_notice, notice);
    bring_forward(self, self->loaded_listing);
    return self->loaded_listing;
}

Program *window_program_in_run(TypeinWindow *self, TypeinDocument *document) {
    Debugger *debugger = typein_run_get_debugger(self->run);
    if (document == self->document)
        return self->run_fits ? debugger_program(debugger) : NULL;
    const Program *wanted = typein_document_get_program(document);
    Program *program = machine_location(debugger_machine(debugger)).program;
    if (!programs_match(program, wanted) && wanted->origin && !wanted->is_merged)
        program = debugger_find_program(debugger, wanted->origin, NULL);
    return program && programs_match(program, wanted) ? program : NULL;
}
