/* The pages of the window's sidebar.
 *
 * Any widget in the window can use these actions:
 *   win.show-page (s)    A page, by its id.
 *   win.show-item (ss)   A page, and the thing on it that its `show` knows by that id.
 *   win.show-agent (s)   An agent, by its id.
 *   win.new-task         The New Task dialog.
 *   win.next-waiting     The next agent that needs the owner.
 *   win.shown-agent      Only a state: the id of the agent on screen, or "". */
#pragma once

#include "engine/engine.h"

#include <adwaita.h>

#define RT_RESOURCES "/app/ratchet/Ratchet"

typedef struct
{
  const char *id;
  const char *title; /* Marked with N_(). */
  const char *icon;

  /* Called on the first visit. The page brings its own RtHeader, or an RtSplit with one on each
   * side. */
  GtkWidget *(*create) (RtEngine *engine);

  /* Optional. Called at start-up, to keep the sidebar's count true: see ui/widgets/badge.h. */
  void (*bind_badge) (RtEngine *engine, GtkWidget *badge);

  /* Optional. Goes to one thing on the page. */
  void (*show) (GtkWidget *page, const char *id);
} RtPage;

extern const RtPage rt_agents_page;
extern const RtPage rt_worktrees_page;
extern const RtPage rt_machine_page;
extern const RtPage rt_plugins_page;
extern const RtPage rt_settings_page;

/* In the sidebar's order, up to a NULL. */
extern const RtPage *const rt_pages[];
