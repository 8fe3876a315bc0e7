// Toasts, dialogs and file choosers. There is one toast and one chooser at a time. Nothing here blocks: an
// answer goes to a handler, by when the document may be another or none.
#include "app/gui/model/wording.h"
#include "app/gui/widgets/widgets.h"
#include "app/gui/window/private.h"

enum {
    TOAST_CHARS = 36 // that a toast has room for before it wraps
};

static AdwToast *toast_new(TypeinWindow *self, const char *text, guint seconds) {
    if (self->toast)
        adw_toast_dismiss(self->toast);
    g_autofree char *sentence = sentence_capitalise(text), *markup = prose_to_markup(sentence);
    g_set_weak_pointer(&self->toast, adw_toast_new(""));
    adw_toast_set_custom_title(self->toast,
                               g_object_new(GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup, "wrap", TRUE,
                                            "width-chars", (int)MIN(g_utf8_strlen(sentence, -1), TOAST_CHARS),
                                            "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0,
                                            "max-width-chars", 100, NULL));
    adw_toast_set_timeout(self->toast, self->options.keeps_toasts ? 0 : seconds);
    return self->toast;
}

void window_toast(TypeinWindow *self, const char *text) {
    const guint seconds = 5;
    window_toast_with_button(self, text, NULL, NULL, seconds);
}

void window_toast_printf(TypeinWindow *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    window_toast(self, text);
}

void window_toast_with_button(TypeinWindow *self, const char *text, const char *label, const char *action,
                              guint seconds) {
    AdwToast *toast = toast_new(self, text, seconds);
    g_object_set(toast, "button-label", label, "action-name", action, NULL);
    adw_toast_overlay_add_toast(self->document ? self->toasts : self->start_toasts, toast);
}

// An answer may close the window while GTK still holds the dialog, which would then point at freed memory.
static void leave_parent(GtkWindow *dialog) {
    gtk_window_set_transient_for(dialog, NULL);
}

AdwMessageDialog *window_dialog_new(TypeinWindow *self, const char *heading, const char *body,
                                    const DialogButton *buttons) {
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), heading, NULL));
    g_autofree char *markup = prose_to_markup(body ?: "");
    g_object_set(dialog, "body-use-markup", TRUE, "body", markup, NULL);
    g_signal_connect(dialog, "unrealize", G_CALLBACK(leave_parent), NULL);
    for (const DialogButton *button = buttons; button->id; button++) {
        adw_message_dialog_add_response(dialog, button->id, button->label);
        adw_message_dialog_set_response_appearance(dialog, button->id, button->appearance);
        if (button->appearance == ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, button->id);
        g_autofree char *signal = g_strconcat("response::", button->id, NULL);
        if (button->handle)
            g_signal_connect_object(dialog, signal, G_CALLBACK(button->handle), self, G_CONNECT_SWAPPED);
    }
    return dialog;
}

void window_alert(TypeinWindow *self, const char *heading, const char *body) {
    AdwMessageDialog *dialog = WINDOW_DIALOG(self, heading, body, {"close", "_Close"});
    adw_message_dialog_set_default_response(dialog, "close");
    gtk_window_present(GTK_WINDOW(dialog));
}

void window_dialog_set_rows(AdwMessageDialog *dialog, GStrv rows) {
    g_autofree char *text = g_strjoinv("\n", rows);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "yalign", 0.0F,
                                    "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    gtk_widget_add_css_class(label, "rows");
    adw_message_dialog_set_extra_child(dialog, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", label,
                                                            "has-frame", TRUE, "hscrollbar-policy",
                                                            GTK_POLICY_NEVER, "propagate-natural-height",
                                                            TRUE, "max-content-height", 220, NULL));
}

void window_report_failure(TypeinWindow *self, const char *verb, const char *path, const GError *error) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *heading = g_strdup_printf("Can’t %s “%s”", verb, name);
    g_autofree char *whole = g_filename_display_name(path), *prefix = g_strconcat(whole, ": ", NULL);
    // The heading names the file already.
    const char *rest = error->message + (g_str_has_prefix(error->message, prefix) ? strlen(prefix) : 0);
    g_autofree char *cause = g_str_has_prefix(rest, name) ? g_strdup(rest) : sentence_capitalise(rest);
    window_alert(self, heading, cause);
}

static void on_text_given(AdwMessageDialog *dialog, G_GNUC_UNUSED const char *response, TypeinWindow *self) {
    TextHandler handle = g_object_get_data(G_OBJECT(dialog), "handler");
    handle(self, gtk_editable_get_text(GTK_EDITABLE(adw_message_dialog_get_extra_child(dialog))));
}

AdwMessageDialog *window_ask_text(TypeinWindow *self, const char *heading, const char *body,
                                  const char *initial, TextHandler handle) {
    AdwMessageDialog *dialog =
        WINDOW_DIALOG(self, heading, body, {"close", "_Cancel"}, {"accept", "_OK", ADW_RESPONSE_SUGGESTED});
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", initial, "activates-default", TRUE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, heading, -1);
    adw_message_dialog_set_extra_child(dialog, entry);
    g_object_set_data(G_OBJECT(dialog), "handler", handle);
    g_signal_connect_object(dialog, "response::accept", G_CALLBACK(on_text_given), self, 0);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(entry);
    return dialog;
}

static void on_path_given(TypeinWindow *self, int response) {
    g_autoptr(GtkNativeDialog) chooser = g_steal_pointer(&self->chooser);
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser)) : NULL;
    TextHandler handle = g_object_get_data(G_OBJECT(chooser), "handler");
    if (file && g_file_peek_path(file))
        handle(self, g_file_peek_path(file));
    else if (file)
        window_toast(self, "typein reads and writes only local files");
}

static void ask_path(TypeinWindow *self, const char *title, GtkFileChooserAction action,
                     const char *suggested_name, TextHandler handle) {
    if (self->chooser)
        return;
    const char *path = self->document ? file_of(self)->path : NULL;
    g_autofree char *directory = path ? g_path_get_dirname(path) : g_get_current_dir();
    while (!g_file_test(directory, G_FILE_TEST_IS_DIR) && strchr(directory + 1, '/')) // in an archive
        *strrchr(directory, '/') = '\0';
    if (self->options.choose_path) {
        g_autofree char *chosen = self->options.choose_path(directory, suggested_name);
        handle(self, chosen);
        return;
    }
    const char *verb = action == GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER ? "_Select" : NULL;
    self->chooser =
        GTK_NATIVE_DIALOG(gtk_file_chooser_native_new(title, GTK_WINDOW(self), action, verb, NULL));
    g_autoptr(GFile) folder = g_file_new_for_path(directory);
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(self->chooser), folder, NULL);
    if (suggested_name)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(self->chooser), suggested_name);
    g_object_set_data(G_OBJECT(self->chooser), "handler", handle);
    g_signal_connect_swapped(self->chooser, "response", G_CALLBACK(on_path_given), self);
    gtk_native_dialog_set_modal(self->chooser, TRUE);
    gtk_native_dialog_show(self->chooser);
}

void window_ask_path(TypeinWindow *self, const char *title, const char *suggested_name, TextHandler handle) {
    ask_path(self, title, suggested_name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN,
             suggested_name, handle);
}

void window_ask_folder(TypeinWindow *self, const char *title, TextHandler handle) {
    ask_path(self, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, handle);
}
