foreach name : ['bus', 'json', 'session', 'text']
  unit_tests += {name: files(name + '.c')}
endforeach
