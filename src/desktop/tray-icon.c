/* A ratchet wheel: hollow and grey at rest, blue around an arrow at work, and orange around an
 * exclamation mark when the owner is needed. The colours hold on light and dark panels. */
#include "desktop/tray-icon.h"

#include <math.h>

#define TEETH 8
#define SAMPLES 4

static const guint8 colors[][3] = {
  [RT_GROUP_NEEDS_YOU] = { 0xff, 0x78, 0x00 },
  [RT_GROUP_WORKING] = { 0x35, 0x84, 0xe4 },
  [RT_GROUP_DONE] = { 0x8e, 0x8d, 0x92 },
};

/* Coordinates run from -1 to 1, with y downwards. */
static gboolean
is_on_wheel (RtAgentGroup group, double x, double y)
{
  double along_tooth = fmod ((atan2 (y, x) + G_PI) * TEETH / (2 * G_PI), 1);
  double radius = hypot (x, y);

  return radius < 0.72 + 0.26 * along_tooth && (group != RT_GROUP_DONE || radius > 0.38);
}

static gboolean
is_on_mark (RtAgentGroup group, double x, double y)
{
  if (group == RT_GROUP_WORKING)
    return x > -0.26 && fabs (y) < (0.44 - x) * 0.58;
  return group == RT_GROUP_NEEDS_YOU
         && (hypot (x, y - CLAMP (y, -0.38, 0.02)) < 0.13 || hypot (x, y - 0.39) < 0.14);
}

static void
draw_pixel (RtAgentGroup group, int size, int column, int row, guint8 *argb)
{
  int wheel = 0;
  int mark = 0;

  for (int i = 0; i < SAMPLES; i++)
    for (int j = 0; j < SAMPLES; j++)
      {
        double x = (column + (i + 0.5) / SAMPLES) * 2 / size - 1;
        double y = (row + (j + 0.5) / SAMPLES) * 2 / size - 1;

        wheel += is_on_wheel (group, x, y);
        mark += is_on_mark (group, x, y);
      }
  argb[0] = 255 * wheel / (SAMPLES * SAMPLES);
  for (int i = 0; i < 3; i++)
    argb[i + 1] = colors[group][i] + (255 - colors[group][i]) * mark / (SAMPLES * SAMPLES);
}

static GVariant *
draw (RtAgentGroup group)
{
  static const int sizes[] = { 22, 48 };
  GVariantBuilder pictures = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(iiay)"));

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      int size = sizes[i];
      gsize length = (gsize) size * size * 4;
      g_autofree guint8 *pixels = g_malloc (length);

      for (gsize at = 0; at < length; at += 4)
        draw_pixel (group, size, (int) (at / 4) % size, (int) (at / 4) / size, pixels + at);
      g_variant_builder_add (&pictures, "(ii@ay)", size, size,
                             g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, pixels, length, 1));
    }
  return g_variant_builder_end (&pictures);
}

GVariant *
rt_tray_icon_get (RtAgentGroup group)
{
  static GVariant *drawn[G_N_ELEMENTS (colors)];

  if (drawn[group] == NULL)
    drawn[group] = g_variant_ref_sink (draw (group));
  return drawn[group];
}
