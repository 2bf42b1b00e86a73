foreach folder : ['_template', 'headroom', 'stay-awake']
  install_subdir(folder, install_dir: pkgdatadir / 'plugins')
endforeach
install_data('GUIDE.md', 'ratchet-plugin.schema.json', install_dir: pkgdatadir / 'plugins')
