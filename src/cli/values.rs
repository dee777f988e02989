//! The values of flags, from their text. An error says what was expected.

use std::num::NonZeroUsize;
use std::time::Duration;

use tempter::{MAX_CELLS, Position};

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds above 0, such as 0.5 or 10")
}

pub fn bytes(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size such as 500MB, 8GB or 1.5GiB (a bare number is MB)";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit.to_ascii_lowercase().as_str() {
        "b" => 1.0,
        "k" | "kb" => 1e3,
        "" | "m" | "mb" => 1e6,
        "g" | "gb" => 1e9,
        "t" | "tb" => 1e12,
        "kib" => 1024_f64,
        "mib" => 1024_f64.powi(2),
        "gib" => 1024_f64.powi(3),
        _ => return Err(EXPECTED),
    };
    let bytes = number.trim().parse::<f64>().map_err(|_| EXPECTED)? * unit;
    if bytes >= 1.0 { Ok(bytes as usize) } else { Err(EXPECTED) }
}

pub fn position(text: &str) -> Result<Position, &'static str> {
    let number = |text: &str| text.trim().parse().ok().map(NonZeroUsize::get);
    let pair = text.split_once(',').and_then(|(row, column)| number(row).zip(number(column)));
    pair.map(|(row, column)| Position::new(row, column))
        .ok_or("expected a row and a column from 1, such as 3,14")
}

pub fn size(text: &str) -> Result<(usize, usize), String> {
    let side = |text: &str| text.trim().parse().ok().map(NonZeroUsize::get);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(r, c)| side(r).zip(side(c)));
    let (rows, columns) = sides.ok_or("expected rows and columns, such as 6x6")?;
    if !(2..=MAX_CELLS).contains(&rows.saturating_mul(columns)) {
        return Err(format!("a maze has from 2 to {MAX_CELLS} cells"));
    }
    Ok((rows, columns))
}

/// One size, or `5x5..9x9` for those from the first to the last. Each side that differs grows by one.
pub fn sizes(text: &str) -> Result<Vec<(usize, usize)>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let (first, last) = (size(first)?, size(last.trim_start_matches('='))?);
    if first.0 > last.0 || first.1 > last.1 {
        return Err("a range must grow in rows and in columns, such as 5x5..9x9".into());
    }
    let next = |&(rows, columns): &(usize, usize)| {
        ((rows, columns) != last).then(|| (last.0.min(rows + 1), last.1.min(columns + 1)))
    };
    Ok(std::iter::successors(Some(first), next).collect())
}

pub fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..1.0).contains(share));
    share.ok_or("expected a share from 0 to below 1, such as 0.2")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_of_sizes_grows_by_one() {
        assert_eq!(sizes("5x6"), Ok(vec![(5, 6)]));
        assert_eq!(sizes("3x3..4x5"), Ok(vec![(3, 3), (4, 4), (4, 5)]));
        assert!(sizes("4x4..3x9").is_err() && sizes("4x4..").is_err());
    }

    #[test]
    fn sizes_and_times_are_read_or_refused() {
        assert_eq!(bytes("2GB"), Ok(2_000_000_000));
        assert_eq!(bytes("1.5 GiB"), Ok(3 << 29));
        assert_eq!(bytes("500"), Ok(500_000_000));
        assert_eq!(seconds("0.25"), Ok(Duration::from_millis(250)));
        for bad in ["", "0", "-1", "nan", "inf", "1 parsec"] {
            assert!(bytes(bad).is_err() && seconds(bad).is_err(), "{bad}");
        }
    }
}
