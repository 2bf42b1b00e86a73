/* The MCP servers of an installed plugin: the RT_EXTRA_SERVER extras of its manifest, by name. */
#pragma once

#include "plugins/plugin.h"

typedef enum
{
  RT_SERVER_IDLE,          /* No agent has tried it yet, or the plugin is off. */
  RT_SERVER_NEEDS_SETTING, /* Agents start without it. */
  RT_SERVER_CONNECTING,
  RT_SERVER_CONNECTED,
  RT_SERVER_NEEDS_SIGN_IN,
  RT_SERVER_FAILED,
} RtServerState;

/* As the last agent to try it has reported. The plugin's "changed" announces a new state. */
RtServerState rt_plugin_get_server_state (RtPlugin *self, const char *server);

/* Such as "Connected" or "Needs api-key". */
char *rt_plugin_dup_server_line (RtPlugin *self, const char *server);

/* [{"name", "state", "status", "url", "oauthRequired", "signedIn"}] */
JsonArray *rt_plugin_list_servers (RtPlugin *self);

/* Gives a remote server more headers, such as {"Authorization": "Bearer …"}, which win over the
 * plugin's own. NULL takes them away. They hold for later launches and for the agents that run
 * now: Claude Code reads them each time that it connects, and again when the server answers 401.
 *
 * They are kept only while the plugin is on and the engine runs. So call this from an RtPart: in
 * `update`, and whenever a token is renewed. Its `is_preparing` holds a launch until then. */
void rt_plugin_set_server_headers (RtPlugin *self, const char *server, JsonObject *headers);
