#include "ui/pages.h"

const RtPage *const rt_pages[] = { &rt_agents_page,  &rt_worktrees_page, &rt_machine_page,
                                   &rt_plugins_page, &rt_settings_page,  NULL };
