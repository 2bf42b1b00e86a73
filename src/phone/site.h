/* The web server: who is let in, and where a request goes.
 *
 *   GET /FILE             The page.
 *   POST /pair            {"code", "name"}: the item {"check"}, and then the result {"token"}.
 *   POST /api/OPERATION   Its arguments, with "Authorization: Bearer TOKEN". */
#pragma once

#include "engine/engine.h"
#include "phone/pairing.h"
#include "phone/reach.h"

#define RT_TYPE_SITE (rt_site_get_type ())
G_DECLARE_FINAL_TYPE (RtSite, rt_site, RT, SITE, GObject)

/* `reach` is listening. All four must outlive it. Dropping it closes every connection. */
RtSite *rt_site_new (RtEngine *engine, RtDevices *devices, RtPairing *pairing,
                     const RtReach *reach);
