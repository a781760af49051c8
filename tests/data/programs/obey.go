// See obey.cpp.
package main

import "fmt"

var kept [][]int64

func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return descend(depth-1) + 1
}

func hold(count, steps int) {
	kept = make([][]int64, count)
	for i := 0; i < steps; i++ {
		row := make([]int64, 100)
		row[0] = 1
		kept[i*7919%count] = row
	}
}

func main() {
	var word string
	fmt.Scan(&word)
	switch word {
	case "fill":
		hold(700000, 700000)
	case "churn":
		hold(140000, 1500000)
	case "descend":
		descend(1000000)
	case "throw":
		panic("thrown")
	}
	fmt.Println("ok")
}
