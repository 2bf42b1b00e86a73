engine_sources += files('agent-budget.c', 'allowance.c', 'overview.c')
