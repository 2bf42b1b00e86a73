foreach name : ['notices', 'parsers', 'portal']
  unit_tests += {'desktop-' + name: files(name + '.c')}
endforeach
