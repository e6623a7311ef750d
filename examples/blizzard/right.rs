//! Blizzard, on a flat list of marbles.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let numbers: Result<Vec<usize>, _> = text.split_ascii_whitespace().map(str::parse).collect();
    let numbers = numbers?;
    let n = numbers[0];
    let (board, spells) = numbers[2..].split_at(n * n);

    let (mut line, mut cell) = (Vec::new(), n * n / 2);
    for leg in 0..2 * n - 1 {
        for _ in 0..(leg / 2 + 1).min(n - 1) {
            cell = cell.wrapping_add_signed([-1, n as isize, 1, -(n as isize)][leg % 4]);
            line.push(board[cell]);
        }
    }
    line.retain(|&number| number > 0);

    let mut score = 0;
    for spell in spells.chunks(2) {
        for k in (1..=spell[1]).rev() {
            let struck = 4 * k * k + [6, 2, 0, 4][spell[0] - 1] * k - 3 * k - 1;
            if struck < line.len() {
                line.remove(struck);
            }
        }
        loop {
            let runs = line.chunk_by(|a, b| a == b);
            let (gone, kept): (Vec<&[usize]>, Vec<_>) = runs.partition(|run| run.len() >= 4);
            if gone.is_empty() {
                break;
            }
            score += gone.concat().iter().sum::<usize>();
            line = kept.concat();
        }
        let runs = line.chunk_by(|a, b| a == b);
        let pairs = runs.flat_map(|run| [run.len(), run[0]]);
        line = pairs.take(n * n - 1).collect();
    }
    println!("{score}");
    Ok(())
}
