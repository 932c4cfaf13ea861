name: Puzzle
source: ACM ICPC World Finals 1993 (UVa 227)
uuid: 6a3848ae-7196-4eb1-84f2-b0db421723aa
