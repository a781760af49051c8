// See obey.cpp.
fn descend(depth: u32) -> u32 {
    if depth == 0 {
        return 0;
    }
    let below = descend(depth - 1);
    unsafe { std::ptr::read_volatile(&below) + 1 }
}

fn main() {
    let mut word = String::new();
    std::io::stdin().read_line(&mut word).unwrap();
    match word.trim() {
        "fill" => eprintln!("{:p}", vec![1u8; 600_000_000].as_ptr()),
        "descend" => assert_eq!(descend(1_000_000), 1_000_000),
        "throw" => panic!("thrown"),
        _ => (),
    }
    println!("ok");
}
