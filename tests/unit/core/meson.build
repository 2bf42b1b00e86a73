foreach name : ['bad-input', 'bus', 'json', 'session', 'store', 'text']
  unit_tests += {name: files(name + '.c')}
endforeach
