#pragma once

#include "api/call.h"
#include "projects/place.h"

typedef JsonNode *(*RtPlaceOperation) (RtCall *call, const RtPlace *place, GError **error);

/* Inspects the folder in the argument "folder", and then runs `operation` as a row's would be run.
 * Always gives NULL, for a row to return. */
JsonNode *rt_call_with_place (RtCall *call, RtPlaceOperation operation, GError **error);
