# Each picture is one filled SVG path in a 24-unit square.
skull: M12 1.5c-9 0-13 10-5.5 15.5v5h3v-3h1v3h3v-3h1v3h3v-5C25 11.5 21 1.5 12 1.5M8 9a2.5 2.5 0 1 1 0 5 2.5 2.5 0 0 1 0-5m8 0a2.5 2.5 0 1 1 0 5 2.5 2.5 0 0 1 0-5
