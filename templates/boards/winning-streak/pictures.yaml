throw-rock: M8 4l8-1 6 7 1 7-5 4H6l-5-5 2-7z
throw-paper: M4 1h10v7h6v15H4zM15.5 1L20 6.5h-4.5z
throw-scissors: M6 1l11 15-2 1.5L5 3.5zM18 1l1 2.5-10 14L7 16zM6 15a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm0 2a2 2 0 1 1 0 4 2 2 0 0 1 0-4zM18 15a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm0 2a2 2 0 1 1 0 4 2 2 0 0 1 0-4z
