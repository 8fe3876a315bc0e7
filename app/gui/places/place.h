// One entry of a list that leads into the listing: a finding, a jump, or a use of a variable.
#pragma once

#include <glib-object.h>

#include "app/common/reading.h"

#define TYPEIN_TYPE_PLACE (typein_place_get_type())
G_DECLARE_FINAL_TYPE(TypeinPlace, typein_place, TYPEIN, PLACE, GObject)

struct _TypeinPlace {
    GObject parent;
    Reading *reading;
    Place place;
    const Finding *finding; // NULL for a reference
    char *text;
    const char *label; // the rule, or the reference's role
};

TypeinPlace *typein_place_of_finding(Reading *reading, const Finding *finding);
TypeinPlace *typein_place_of_reference(Reading *reading, const Reference *reference);
