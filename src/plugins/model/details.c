#include "plugins/model/details.h"

#include <glib/gi18n.h>

void
rt_details_clear (RtDetails *self)
{
  g_free (self->display_name);
  g_free (self->author);
  g_free (self->license);
  g_free (self->overview);
  g_strfreev (self->starter_prompts);
  for (guint i = 0; i < RT_N_LINKS; i++)
    g_free (self->links[i]);
  g_free (self->icon);
}

const char *
rt_link_kind_get_label (RtLinkKind kind)
{
  static const char *const labels[RT_N_LINKS] = { N_ ("Website"), N_ ("Repository"),
                                                  N_ ("Documentation"), N_ ("Privacy policy"),
                                                  N_ ("Terms of service") };

  return _ (labels[kind]);
}

JsonObject *
rt_details_to_json (const RtDetails *self)
{
  JsonArray *links = json_array_new ();

  for (guint i = 0; i < RT_N_LINKS; i++)
    if (self->links[i] != NULL)
      json_array_add_object_element (
          links, rt_json_build ("label", rt_json_of_string (rt_link_kind_get_label (i)), "url",
                                rt_json_of_string (self->links[i]), NULL));
  return rt_json_build ("displayName", rt_json_of_string (self->display_name), "author",
                        rt_json_of_string (self->author), "license",
                        rt_json_of_string (self->license), "overview",
                        rt_json_of_string (self->overview), "starterPrompts",
                        rt_json_of_strv ((const char *const *) self->starter_prompts), "links",
                        rt_json_take_array (links), NULL);
}

const char *
rt_details_pick_language (JsonNode *node)
{
  JsonObject *texts = rt_json_node_object (node);

  if (texts == NULL)
    return rt_json_node_string (node);
  for (const char *const *name = g_get_language_names (); *name != NULL; name++)
    {
      /* Ghast has one Chinese, for every Chinese locale. */
      g_autofree char *tag =
          g_strdelimit (g_strdup (g_str_equal (*name, "zh") ? "zh-CN" : *name), "_", '-');

      if (rt_json_string (texts, tag) != NULL)
        return rt_json_string (texts, tag);
    }
  return rt_json_string (texts, "en");
}
