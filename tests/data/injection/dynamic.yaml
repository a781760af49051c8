languages: {c: {static: []}}
problems: [{path: cases}]
