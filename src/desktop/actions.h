/* The tray and notifications reach the window through a group with these actions. */
#pragma once

#define RT_ACTION_PRESENT "present"
#define RT_ACTION_SHOW_AGENT "show-agent"   /* (s) Its id. */
#define RT_ACTION_SHOW_PLUGIN "show-plugin" /* (s) Its name. */
#define RT_ACTION_SHOW_PAGE "show-page"     /* (s) Its id. */
#define RT_ACTION_NEW_TASK "new-task"
#define RT_ACTION_SET_AWAY "set-away" /* (s) "on" or "off". */
#define RT_ACTION_QUIT "quit"

/* (s) The desktop's proof of a click, without which the window may not take the focus. */
#define RT_ACTION_SET_TOKEN "set-activation-token"
