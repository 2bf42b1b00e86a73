/* The one plugin model: what a reader makes of a folder, whatever its format. It is plain data,
 * made on any thread and not changed afterwards. Its paths are relative to the plugin's folder. */
#pragma once

#include "plugins/model/consent.h"
#include "plugins/model/details.h"
#include "plugins/model/setting.h"

typedef struct
{
  GStrv command;
  JsonObject *env; /* These four may be NULL. */
  char *ready_url;
  char *required_program;
  char *install_hint;
} RtHelperSpec;

typedef enum
{
  RT_REACTION_NOTE,
  RT_REACTION_ALERT,
  RT_REACTION_RUN,
} RtReactionKind;

typedef struct
{
  char *event;
  RtReactionKind kind;
  char *text;
  GStrv command;
} RtReaction;

typedef enum
{
  RT_EXTRA_SKILL,   /* `path` is its folder. */
  RT_EXTRA_COMMAND, /* `path` is a Markdown file, as for an agent. */
  RT_EXTRA_AGENT,
  RT_EXTRA_HOOK,   /* `name` is the event, and `json` one handler in Claude Code's form. */
  RT_EXTRA_SERVER, /* `json` is an MCP server in Claude Code's form. */
} RtExtraKind;

/* What a remote server says about signing in. One that says nothing may still answer 401. */
typedef struct
{
  gboolean required;
  gboolean needs_client; /* The owner must bring a client registration. */
} RtOauthSpec;

/* One part of the generated copy that agents load. */
typedef struct
{
  RtExtraKind kind;
  char *name;
  char *path;
  JsonObject *json;
  char *matcher;         /* A hook's, or NULL. */
  gboolean blocks_start; /* A hook that may refuse the start of a session or subagent. */

  /* Of a server. A remote one has "type" ("http", "sse" or "ws") and "url" in `json`. */
  JsonObject *secrets; /* Variables or headers whose values use ${user_config.KEY}; or NULL. */
  GStrv needs;         /* The settings without which it is left out; or NULL. */
  RtOauthSpec oauth;

  /* Of a command or skill. Each may be NULL. */
  GStrv tools;  /* The only tools for its run. */
  GStrv shells; /* Its inline commands that must wait for the owner. */
} RtExtra;

typedef struct
{
  const char *format; /* The reader's name for it. */
  char *stamp;        /* Of the folder, when it was read: see rt_tree_stamp(). */
  char *name;
  char *version;
  char *description; /* NULL for none. */
  gboolean has_code;
  RtDetails details;
  JsonObject *entry; /* From its catalog, for the reader; or NULL. */

  /* Its format has no rule for versions or folder names, and a link out of it costs only that link.
   */
  gboolean is_foreign;

  GStrv permissions;   /* What it may ask of ratchet. */
  GPtrArray *consent;  /* RtConsent, in the order of the Allow dialog. */
  GPtrArray *settings; /* RtPluginSetting. */
  GPtrArray *problems; /* Strings: faults that cost only a part. */

  JsonObject *launch_env; /* These two may be NULL. */
  GStrv launch_args;

  char *extras_name;           /* What Claude Code calls the extras. NULL if there are none. */
  char *extras_root;           /* The folder that ${CLAUDE_PLUGIN_ROOT} stands for. */
  GPtrArray *extras;           /* RtExtra. */
  gboolean extras_are_literal; /* Its servers take nothing from the environment by ${NAME}. */

  RtHelperSpec *helper; /* NULL for none. */
  GPtrArray *reactions; /* RtReaction. */
  gboolean keeps_awake; /* While any agent works. */
  char *main;           /* The file of its code, or NULL. */

  JsonObject *snapshot; /* Of a CodeWork plugin, else NULL: see codework/private.h. */
} RtManifest;

RtManifest *rt_manifest_new (void);
RtManifest *rt_manifest_ref (RtManifest *self);
void rt_manifest_unref (RtManifest *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtManifest, rt_manifest_unref)

/* For readers. The caller fills in the rest of a new extra. */
RtExtra *rt_manifest_add_extra (RtManifest *self, RtExtraKind kind, const char *name);
void rt_manifest_add_problem (RtManifest *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

const RtExtra *rt_manifest_find_extra (const RtManifest *self, RtExtraKind kind, const char *name);
const RtPluginSetting *rt_manifest_find_setting (const RtManifest *self, const char *key);

/* A new table of each setting's default, or "", for rt_values_expand(). */
GHashTable *rt_manifest_dup_defaults (const RtManifest *self);

gboolean rt_manifest_changes_launch (const RtManifest *self);
gboolean rt_manifest_has_permission (const RtManifest *self, const char *permission);
gboolean rt_extra_is_remote_server (const RtExtra *extra);

/* The names of its extras of one kind, each once. */
GStrv rt_manifest_dup_extra_names (const RtManifest *self, RtExtraKind kind);

/* The command line's form of a plugin that is not installed. */
JsonObject *rt_manifest_to_json (const RtManifest *self);

/* Whether both are MAJOR.MINOR.PATCH, with or without a leading v, and `version` is higher. */
gboolean rt_version_is_higher (const char *version, const char *than);
