# Each picture is one filled SVG path in a 24-unit square.
rock: m2 15 4-9 7-3 7 5 2 9-6 4H6z
girder: M3 3h18v4.5h-6.5v9H21V21H3v-4.5h6.5v-9H3z
barrel: M4 2h16v5.5H4zm1 7h14v6H5zm-1 7.5h16V22H4z
ingots: M8.5 4h7l2 7h-11zm-6 9h7l2 7H.5zm12 0h7l2 7h-11z
bowl: M1 13h22c0 4-3 6.5-6 7.5V22H7v-1.5c-3-1-6-3.5-6-7.5m2.5-1.5C5 0 19 0 20.5 11.5z
bomb: M10 6a8.5 8.5 0 1 0 .01 0M14.5 6l2-2 1 1 3-3.5L22 3l-3 3.5 1 1-2 2z
