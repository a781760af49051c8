languages: {shell: {}}
problems: [{name: twice, path: cases}]
