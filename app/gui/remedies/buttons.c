#include "app/gui/remedies/buttons.h"

#include "analyzer/confirm/confirm.h"
#include "analyzer/fixes/edits.h"
#include "app/gui/paint.h"

static GVariant *target_of(const Finding *finding) {
    return g_variant_new("(uu)", finding->rule, finding->place.span.start);
}

const Finding *remedy_finding(const Reading *reading, GVariant *target) {
    guint32 rule = 0;
    guint32 offset = 0;
    g_variant_get(target, "(uu)", &rule, &offset);
    for (guint i = 0; reading && i < reading->findings->len; i++) {
        const Finding *finding = reading->findings->pdata[i];
        if (finding->rule == rule && finding->place.span.start == offset)
            return finding;
    }
    return NULL;
}

static GtkWidget *button_new(const char *text, const char *tooltip, const char *action,
                             const Finding *finding) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    label_set_prose(GTK_LABEL(label), text);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "tooltip-text", tooltip,
                                     "action-target", target_of(finding), "action-name", action, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
    return button;
}

static GtkWidget *fix_button_new(const Program *program, const Finding *finding) {
    g_autofree char *offer = fix_describe_offer(program, &finding->fix);
    return button_new(offer,
                      finding->fix.keeps_behaviour
                          ? "Make this edit. The program behaves as before."
                          : "Make this edit. It is a guess, and changes what the program does.",
                      "win.apply-fix", finding);
}

GtkWidget *remedy_buttons_new(const Program *program, const Finding *finding) {
    if (!finding_may_crash(finding) && !finding->fix.text)
        return NULL;
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-top", 3, "margin-bottom", 3, NULL);
    if (finding_may_crash(finding))
        gtk_box_append(box,
                       button_new("Show Me", "Search for input that makes this fail, and stop the run there",
                                  "win.show-me", finding));
    if (finding->fix.text)
        gtk_box_append(box, fix_button_new(program, finding));
    return GTK_WIDGET(box);
}
