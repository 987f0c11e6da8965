format_version: 1
robot: khepera2
wheels: {scale: 1.04, base: 0.054}
light: {dark: 480.0, bright: 70.0, inverted: false}
