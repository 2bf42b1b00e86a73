/* The header bar of a page, or of one side of an RtSplit. By its place in the window, it shows the
 * window's buttons, a Back button or the button for the sidebar.
 *
 * Properties: "title" and "subtitle", in plain text; "back-action", for a view that has a Back
 * button at any width. Children have the type "start" or "end". */
#pragma once

#include <adwaita.h>

#define RT_TYPE_HEADER (rt_header_get_type ())
G_DECLARE_FINAL_TYPE (RtHeader, rt_header, RT, HEADER, AdwBin)
