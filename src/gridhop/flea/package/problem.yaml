name: A Flea on a Chessboard
source: Waterloo local contest, 2004-01-31 (UVa 10620)
uuid: 62263922-0bde-4613-b703-383bf93f1cc7
