/* The "plugins" section of settings.json:
 *
 *   {"order": [NAME], "checkedAt", "installed": {NAME: RECORD}}
 *
 * A plugin's record has, each only where it applies:
 *
 *   "origin"                          Where it came from: see RtFetched.
 *   "allowed": [KEY], "allowedAt"     The keys of the consent that the owner has given.
 *   "on", "switchedAt"
 *   "offIn": {PROJECT: true}, "skillsOff": {SKILL: true}
 *   "settings": {KEY: value}
 *   "secrets": {KEY: PLACE}           "keyring" or "file". Never the value.
 *   "credentialsAt"                   When a secret or a sign-in last changed.
 *   "failures", "failedAt"            In a row; and when they turned it off.
 *   "starts"                          The agents that it has started without the owner.
 *   "update"                          "available", or "waiting" for Allow.
 *   "incoming"                        That update's {"origin", "stamp", "label"}.
 *   "seen": {PATH: stamp}             The code that CodeWork's settings last named in each
 * checkout. "failedDownload"                  {"digest", "error"} of a pending snapshot.
 */
#include "plugins/host/host.h"

#define SECTION "plugins"

static void
merge_member_cb (JsonObject *changes, const char *key, JsonNode *value, gpointer merged)
{
  if (JSON_NODE_HOLDS_NULL (value))
    json_object_remove_member (merged, key);
  else
    json_object_set_member (merged, key, json_node_copy (value));
}

/* A changed copy of `base`, which may be NULL. Takes `changes`. */
static JsonObject *
merge (JsonObject *base, JsonObject *changes)
{
  JsonObject *merged = rt_json_copy (base);

  json_object_foreach_member (changes, merge_member_cb, merged);
  json_object_unref (changes);
  return merged;
}

JsonObject *
rt_records_get (RtPlugins *host)
{
  return rt_settings_get_section (host->services.settings, SECTION);
}

gboolean
rt_records_save (RtPlugins *host, JsonObject *changes, GError **error)
{
  g_autoptr (JsonObject) section = merge (rt_records_get (host), changes);

  return rt_settings_set_section (host->services.settings, SECTION, section, error);
}

void
rt_records_save_later (RtPlugins *host, JsonObject *changes)
{
  g_autoptr (JsonObject) section = merge (rt_records_get (host), changes);

  rt_settings_set_section_later (host->services.settings, SECTION, section);
}

/* The change to `parent` that sets one key of its member `object`. Takes `value`. */
static JsonObject *
change_entry (JsonObject *parent, const char *object, const char *key, JsonNode *value)
{
  JsonObject *entry = rt_json_build (key, value != NULL ? value : rt_json_null (), NULL);

  return rt_json_build (object,
                        rt_json_take_object (merge (rt_json_object (parent, object), entry)), NULL);
}

static JsonObject *
change_record (RtPlugins *host, const char *name, JsonObject *record)
{
  return change_entry (rt_records_get (host), "installed", name,
                       record != NULL ? rt_json_take_object (record) : NULL);
}

gboolean
rt_records_replace (RtPlugins *host, const char *name, JsonObject *record, GError **error)
{
  return rt_records_save (host, change_record (host, name, record), error);
}

void
rt_records_forget (RtPlugins *host, const char *name)
{
  if (!rt_records_replace (host, name, NULL, NULL))
    rt_records_save_later (host, change_record (host, name, NULL));
}

JsonObject *
rt_plugin_get_record (RtPlugin *self)
{
  return rt_json_object (rt_json_object (rt_records_get (self->host), "installed"), self->name);
}

JsonObject *
rt_plugin_get_origin (RtPlugin *self)
{
  return rt_json_object (rt_plugin_get_record (self), "origin");
}

gboolean
rt_plugin_save (RtPlugin *self, JsonObject *changes, GError **error)
{
  g_autoptr (JsonObject) record = merge (rt_plugin_get_record (self), changes);

  return rt_plugin_check_listed (self, error)
         && rt_records_replace (self->host, self->name, g_steal_pointer (&record), error);
}

void
rt_plugin_save_later (RtPlugin *self, JsonObject *changes)
{
  rt_records_save_later (self->host, change_record (self->host, self->name,
                                                    merge (rt_plugin_get_record (self), changes)));
}

gboolean
rt_plugin_save_entry (RtPlugin *self, const char *object, const char *key, JsonNode *value,
                      GError **error)
{
  return rt_plugin_save (self, change_entry (rt_plugin_get_record (self), object, key, value),
                         error);
}
