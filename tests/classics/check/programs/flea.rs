use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for case in numbers.chunks(5).take_while(|case| case[0] > 0) {
        let s = case[0];
        let mut path = (0..2 * s).map(|n| (n, case[1] + n * case[3], case[2] + n * case[4]));
        match path.find(|(_, x, y)| x % s > 0 && y % s > 0 && (x / s + y / s) % 2 == 1) {
            Some((n, x, y)) => println!("After {n} jumps the flea lands at ({x}, {y})."),
            None => println!("The flea cannot escape from black squares."),
        }
    }
}
