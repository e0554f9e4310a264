# Each picture is one filled SVG path in a 24-unit square.
house: m12 1.5 11 10.5h-3v10h-5.5v-7h-5v7H4V12H1z
fish: M1 12c4-8 11-8 16-2l6-4.5v13L17 14C12 20 5 20 1 12m6-2.5a1.4 1.4 0 1 0 .01 0
key: M12.2 10H23v8h-3v-4h-2v3h-3v-3h-2.8a6 6 0 1 1 0-4M6.5 9.7a2.3 2.3 0 1 0 .01 0
bell: M12 1.5c9 0 5 12 10 16.5H2C7 13.5 3 1.5 12 1.5M9 19.5h6a3 3 0 0 1-6 0
boat: M13 1l8 14h-8zm-2 4v10H4zM1 16.5h22L19 22H5z
umbrella: M1 13a11 11 0 0 1 22 0h-9.7v6.5a3.8 3.8 0 0 1-7.6 0h2.6a1.2 1.2 0 0 0 2.4 0V13z
apple: M12 8C26 1 23 25 12 22 1 25-2 1 12 8m0-1.5C12 3 14 1 17 1c0 3-2 5.5-5 5.5
