i18n.gettext('ratchet', preset: 'glib')
