/* Holds buttons that must not be hit by accident. Its child takes no clicks for a moment after it
 * appears, moves or changes size, since such a click was aimed at what was there before. */
#pragma once

#include <adwaita.h>

#define RT_TYPE_STEADY (rt_steady_get_type ())
G_DECLARE_FINAL_TYPE (RtSteady, rt_steady, RT, STEADY, AdwBin)

/* For a change of content, which may leave its size as it was. */
void rt_steady_disturb (RtSteady *self);
