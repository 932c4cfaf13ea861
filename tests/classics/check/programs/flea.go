package main

import "fmt"

func main() {
	var s, x, y, dx, dy, n int64
	for fmt.Scan(&s, &x, &y, &dx, &dy); s > 0; fmt.Scan(&s, &x, &y, &dx, &dy) {
		for n = 0; n < 2*s && (x%s == 0 || y%s == 0 || (x/s+y/s)%2 == 0); n++ {
			x, y = x+dx, y+dy
		}
		if n < 2*s {
			fmt.Printf("After %d jumps the flea lands at (%d, %d).\n", n, x, y)
		} else {
			fmt.Println("The flea cannot escape from black squares.")
		}
	}
}
