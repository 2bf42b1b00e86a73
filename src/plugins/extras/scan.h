/* Turns what is in Claude Code's own plugin format, or one of its kin, into a manifest's extras.
 * Only what cannot answer for the owner gets in; the rest is listed among the manifest's problems.
 */
#pragma once

#include "plugins/model/manifest.h"

#define RT_CLAUDE_MANIFEST ".claude-plugin/plugin.json"

/* Where the formats differ. All FALSE is Claude Code's. */
typedef struct
{
  gboolean only_declared;     /* No part has a usual place. */
  gboolean replaces_skills;   /* Declared skills stand instead of the usual ones. */
  gboolean replaces_programs; /* The same for hooks and servers. */
  gboolean lacks_agents;
  gboolean starts_in_root; /* A server's ./ paths start from the plugin's folder. */
  gboolean is_codex; /* Skills may lie deeper, and a path may start from the manifest's folder. */
  gboolean is_ghast; /* Hooks have three events, and a command's allowed-tools is a limit. */
} RtExtrasRules;

/* All of the folder `root`, which lies within the plugin's `folder`, by Claude Code's rules. */
gboolean rt_extras_scan (const char *folder, const char *root, RtManifest *manifest,
                         GError **error);

/* The parts of a whole plugin. `declared`, which may be NULL, is what `file` says about them. */
void rt_extras_scan_plugin (const char *folder, JsonObject *declared, const char *file,
                            const RtExtrasRules *rules, RtManifest *manifest);

/* One skill, command or agent. `path` is its folder or file, and `text` its Markdown. */
void rt_extras_add_markdown (RtManifest *manifest, RtExtraKind kind, const char *name,
                             const char *path, const char *text, const RtExtrasRules *rules);
