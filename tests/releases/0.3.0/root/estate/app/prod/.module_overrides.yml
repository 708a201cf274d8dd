modules:
  a:
    size: 2
    name: {_raw: path.module}
skipped_outputs:
  c: {id: none}
