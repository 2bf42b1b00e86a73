engine_deps += dependency('libqrencode')
engine_sources += files(
  'alerts.c',
  'certificate.c',
  'devices.c',
  'exchange.c',
  'files.c',
  'forwarder.c',
  'listener.c',
  'messages.c',
  'ntfy.c',
  'operations.c',
  'outbox.c',
  'pairing.c',
  'phone.c',
  'reach.c',
  'site.c',
  'tailscale.c',
)
engine_sources += gnome.compile_resources(
  'phone-resources',
  'phone.gresource.xml',
  source_dir: 'page',
  c_name: 'rt_phone_page',
)

executable(
  'ratchet-certificate',
  'make-certificate.c',
  dependencies: dependency('gnutls'),
  install: true,
  install_dir: libexecdir,
)
