/* A card with one figure of the PC above its recent history. Property: "title". */
#pragma once

#include <adwaita.h>

#define RT_TYPE_TILE (rt_tile_get_type ())
G_DECLARE_FINAL_TYPE (RtTile, rt_tile, RT, TILE, AdwBin)

/* `history` holds doubles; see rt_graph_set() for `least_top`. */
void rt_tile_set (RtTile *self, const char *figure, const char *caption, GArray *history,
                  double least_top);
