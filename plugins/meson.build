foreach folder : ['_template', 'check-on-finish', 'headroom', 'parallel-lanes', 'size-budget', 'stay-awake']
  install_subdir(folder, install_dir: pkgdatadir / 'plugins')
endforeach
install_data('GUIDE.md', 'ratchet-plugin.d.ts', 'ratchet-plugin.schema.json', install_dir: pkgdatadir / 'plugins')
