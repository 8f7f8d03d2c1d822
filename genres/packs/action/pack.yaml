Plugins: [action]
